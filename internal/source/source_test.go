package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{"é\n", "\ufeffé\r\n", "\xe9\r", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if text, err := Decode([]byte(data)); text != "é\n" || err != nil {
			t.Errorf("%q is read as %q, %v", data, text, err)
		}
	}
	for data, want := range map[string]string{
		"a\x00\n\x00":  "UTF-16 with no byte-order mark",
		"\ufeffé \xe9": "mixes UTF-8",
		"PK\x03\x04":   "word processor",
		`{\rtf1`:       "RTF",
		"%PDF-1.7":     "PDF",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, but want %q", data, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"é\r\n", "\xe9", "\xff\xfea\x00", "\xef\xbb\xbfa"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if err == nil && (strings.ContainsAny(text, "\x00\r") || strings.ToValidUTF8(text, "") != text) {
			t.Errorf("%q is read as %q", data, text)
		}
	})
}

func TestAnArchiveMarksItsOwnFilesAndListsThoseOnDisk(t *testing.T) {
	path := filepath.Join(t.TempDir(), "army.csv")
	if err := os.WriteFile(path, []byte("name\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	inner := &Archive{Fallback: Library{}}
	outer := &Archive{Fallback: inner, Reading: FirstReading, Kept: []Kept{{Name: "old.csv", As: []Use{{Name: "old.csv"}}}}}
	for _, name := range []string{path, "old.csv"} {
		file, err := outer.Open(nil, name, Roster)
		if err != nil || file.Reading != FirstReading {
			t.Fatalf("%s: got %v, %v", name, file, err)
		}
		if again, _ := outer.Open(nil, name, Roster); again != file {
			t.Errorf("%s is another file the second time", name)
		}
	}
	if file, _ := inner.Open(nil, path, Roster); file.Reading != 0 {
		t.Error("the inner archive's file was marked too")
	}
	if got := outer.Paths(); !slices.Equal(got, []string{fullPath(path)}) {
		t.Errorf("the paths are %v", got)
	}
}
