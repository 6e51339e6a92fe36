package source

import (
	"bytes"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/pattern"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// IsSpace reports whether r leaves no mark on the page.
func IsSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\u2060' || r == '\u200e' || r == '\u200f'
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085",
	"\n")

// Decode turns the bytes of a text file into UTF-8 with "\n" line ends. A byte-order mark says what
// they are. Without one they are UTF-8 or, if they cannot be, Windows-1252.
func Decode(data []byte) (string, error) {
	if kind := notText(data); kind != "" {
		return "", errors.New("it is " + kind + ", not plain text")
	}
	data, _, err := transform.Bytes(utf.BOMOverride(unmarkedEncoding(data).NewDecoder()), data)
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("it has a NUL character in it, so it is damaged, or is UTF-16 with no byte-order mark: " +
			"save it again as UTF-8")
	case err != nil, !utf8.Valid(data): // what follows a UTF-8 mark is passed through unchecked
		return "", errors.New("it mixes UTF-8 with another encoding: " +
			"look over its accented letters and save it as UTF-8")
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	return unfenced(plainLineEnds(text)), nil
}

// plainLineEnds makes room for its result at the start, since a file may be large.
func plainLineEnds(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	_, _ = lineEnds.WriteString(&out, text) // a builder takes all that it is given
	return out.String()
}

var fencePattern = pattern.New("^(\\s*)```[^`\\n]*\\n((?s:.*)\\n)```\\s*$")

// unfenced blanks the marks round a file that was copied whole from a Markdown page, keeping its line numbers.
func unfenced(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "```") {
		return text
	}
	return fencePattern.ReplaceAllString(text, "$1\n$2")
}

func notText(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "a word processor's or spreadsheet's own file"
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		return "rich text (RTF)"
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return "a PDF"
	}
	return ""
}

// unmarkedEncoding returns the encoding of a file that has no byte-order mark.
func unmarkedEncoding(data []byte) encoding.Encoding {
	if utf8.Valid(data) {
		return encoding.Nop
	}
	return charmap.Windows1252
}
