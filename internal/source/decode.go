package source

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// IsSpace reports whether r leaves no mark on the page.
func IsSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\u2060' || r == '\u200e' || r == '\u200f'
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n")

// Decode turns the bytes of a text file, however it was saved, into UTF-8 with "\n" line ends.
func Decode(data []byte) (string, error) {
	if kind := notText(data); kind != "" {
		return "", errors.New("it is " + kind + ", not plain text")
	}
	if from := encodingOf(data); from != nil {
		decoded, err := from.NewDecoder().Bytes(data)
		if err != nil {
			return "", errors.New("its letters are in an encoding that cannot be read: save it as UTF-8")
		}
		data = decoded
	}
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("it has a NUL character in it, which plain text does not: save it again as UTF-8")
	case !utf8.Valid(data):
		return "", errors.New("it mixes UTF-8 with another encoding: look over its accented letters and save it as UTF-8")
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	return unfenced(lineEnds.Replace(text)), nil
}

var fencePattern = regexp.MustCompile("^(\\s*)```[^`\\n]*\\n((?s:.*)\\n)```\\s*$")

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

// encodingOf returns nil for UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range data[:min(len(data), 512)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	often := min(len(data), 512) / 8
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > often && zeros[1] > 4*zeros[0]:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > often && zeros[0] > 4*zeros[1]:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case utf8.Valid(data), mostlyUTF8(data):
		return nil
	}
	return charmap.Windows1252
}

// mostlyUTF8 tells damaged UTF-8 from Windows-1252, whose bytes seldom happen to form a UTF-8 letter.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}
