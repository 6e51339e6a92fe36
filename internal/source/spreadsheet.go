package source

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"

	"rulesrun/internal/limit"
	"rulesrun/internal/xlsx"
)

// A Form is what a roster's text leaves out, and writing it back needs. Saved games keep it.
type Form struct {
	Encoding string `json:"encoding,omitempty"` // empty for UTF-8 with no byte-order mark
	LineEnd  string `json:"line_end,omitempty"` // empty for "\n"
	Workbook []byte `json:"workbook,omitempty"` // the whole file, which a saved game leaves out if it is large
}

// kept returns as much of the form as a saved game holds, in each of its chapters.
func (f Form) kept() Form {
	if len(f.Workbook) > limit.KeptBook {
		f.Workbook = nil
	}
	return f
}

// The encodings of a Form.
const (
	markedUTF8  = "utf-8 marked"
	littleUTF16 = "utf-16le"
	bigUTF16    = "utf-16be"
	windows1252 = "windows-1252"
)

// IsWorkbook reports whether a name is that of an Excel workbook.
func IsWorkbook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".xlsx") }

// IsOtherSpreadsheet reports whether a name is that of a spreadsheet in a form that is not read.
func IsOtherSpreadsheet(name string) bool {
	endings := []string{".xls", ".xlsm", ".xlsb", ".xltx", ".ods", ".fods", ".numbers", ".gsheet"}
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}

// FromBytes reads a file of any kind, by the ending of its name.
func FromBytes(name string, data []byte) (*File, error) {
	file := &File{Name: name}
	if IsWorkbook(name) {
		sheets, err := xlsx.Read(data)
		if err != nil {
			return nil, err
		}
		file.Text = xlsx.Transcribe(sheets)
		file.Form.Workbook = data
		return file, nil
	}
	if Roster.Fits(name) && xlsx.IsPacked(data) {
		if _, err := xlsx.Read(data); err != nil {
			return nil, err
		}
		return nil, errors.New("it is an Excel workbook, not plain text: change its name to end in .xlsx")
	}
	var err error
	if file.Text, err = Decode(data); err != nil {
		return nil, err
	}
	if Roster.Fits(name) {
		file.Form = formOf(data)
	}
	return file, nil
}

func formOf(data []byte) (form Form) {
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		form.Encoding = markedUTF8
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		form.Encoding = littleUTF16
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		form.Encoding = bigUTF16
	case !utf8.Valid(data):
		form.Encoding = windows1252
	}
	const sample = 1 << 16
	start, _ := encodingOf(data).NewDecoder().Bytes(data[:min(len(data), sample)])
	if end := commonestLineEnd(string(start)); end != "\n" {
		form.LineEnd = end
	}
	return form
}

// IsASCII reports whether a text reads the same in UTF-8 and Windows-1252.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Encode saves text in the form, or as UTF-8 if its letters would not survive that. Excel reads UTF-8 as such only
// after a byte-order mark, so text that needs one gets it, unless the original is known to have done without.
func (f Form) Encode(text string, didWithout bool) []byte {
	data := []byte(text)
	if f.LineEnd != "" {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte(f.LineEnd))
	}
	marked := append([]byte("\ufeff"), data...)
	var err error
	switch f.Encoding {
	case littleUTF16:
		data, err = utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().Bytes(data)
	case bigUTF16:
		data, err = utf.UTF16(utf.BigEndian, utf.UseBOM).NewEncoder().Bytes(data)
	case windows1252:
		data, err = charmap.Windows1252.NewEncoder().Bytes(data)
	default:
		if f.Encoding == markedUTF8 || !didWithout && !IsASCII(text) {
			return marked
		}
	}
	if again, _ := Decode(data); err != nil || again != text {
		return marked
	}
	return data
}

// CellBar stands between the cells in the drawing of a sheet, and nowhere else in it.
const CellBar = "│"

// OneSheet returns a file that stands for a sheet of a workbook. Its text has a line for each row.
func (f *File) OneSheet(name, drawing string) *File {
	sheet := f.InPart(f.Part, f.HasPart)
	sheet.Sheet, sheet.Text = name, drawing
	return sheet
}

// Cell returns a span's place in a workbook, as in B7. It returns "" for one that is in no sheet, or in several cells.
func (s Span) Cell() string {
	if s.File == nil || s.File.Sheet == "" || strings.Contains(s.Text(), CellBar) {
		return ""
	}
	before := s.File.Text[s.File.Line(s.Line()).Start:s.Start]
	return xlsx.Ref{Row: s.Line(), Column: strings.Count(before, CellBar)}.String()
}
