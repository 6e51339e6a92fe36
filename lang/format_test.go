package lang_test

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rulesrun/lang"
)

func TestFormatSavesAFileAsItWasSaved(t *testing.T) {
	const typed, laid = "# Légère\nrecord unit\nname:text=“é”\nend", "# Légère\nrecord unit\n  name: text = “é”\nend\n"
	encodings := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE with a mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with a mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for name, codec := range encodings {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			save := func(text string) []byte {
				data, err := codec.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", lineEnd)))
				if err != nil {
					t.Fatal(err)
				}
				return data
			}
			if got, diags := lang.Format("club.rules", save(typed)); !bytes.Equal(got, save(laid)) {
				t.Errorf("%s with %q: got %q, %v", name, lineEnd, got, diags)
			}
		}
	}
}

func TestFormatRefusesToSpoilAFile(t *testing.T) {
	for want, data := range map[string]string{
		"would not all survive": "\xff\xfe \x00#\x00\x00\xd8\n\x00", // half of a UTF-16 pair
		"grow past the limit":   "table t on d6\n1|" + strings.Repeat("x", 100) + strings.Repeat("\n2|y", 10_000) + "\nend",
		"not plain text":        "%PDF-1.7",
		"has no `end`":          "procedure p\nstop",
	} {
		if got, diags := lang.Format("club.rules", []byte(data)); got != nil || !strings.Contains(diags.Error(), want) {
			t.Errorf("got %d bytes and %v, but want an error that says %q", len(got), diags, want)
		}
	}
}
