package xlsx

import (
	"fmt"
	"strconv"
	"strings"
)

// A transcript is a workbook's cells as text. Saved games hold it, so its form never changes, and a game does not
// depend on how a later release unpacks a workbook. Each line has parts with tabs between them:
//
//	sheet	Union          or "hidden", and the name
//	7	'Guards		=3   a row's number and its cells, each after the mark of its Kind
//	merged	A2:A5

var (
	escaped   = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`)
	unescaped = strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n")
)

// Transcribe returns the transcript of some sheets.
func Transcribe(sheets []Sheet) string {
	var out strings.Builder
	for _, sheet := range sheets {
		word := "sheet"
		if sheet.Hidden {
			word = "hidden"
		}
		fmt.Fprintf(&out, "%s\t%s\n", word, escaped.Replace(sheet.Name))
		for _, row := range sheet.Rows {
			out.WriteString(strconv.Itoa(row.Number))
			for _, cell := range row.Cells {
				out.WriteByte('\t')
				if cell.Text != "" {
					out.WriteByte(byte(cell.Kind))
					out.WriteString(escaped.Replace(cell.Text))
				}
			}
			out.WriteByte('\n')
		}
		for _, block := range sheet.Merged {
			fmt.Fprintf(&out, "merged\t%s\n", block)
		}
	}
	return out.String()
}

// FromTranscript undoes Transcribe.
func FromTranscript(text string) ([]Sheet, error) {
	var sheets []Sheet
	left := fullRoom()
	for line := range strings.Lines(text) {
		if err := left.take(strings.Count(line, "\t"), 0); err != nil {
			return nil, err
		}
		word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if word == "sheet" || word == "hidden" {
			sheets = append(sheets, Sheet{Name: unescaped.Replace(rest), Hidden: word == "hidden"})
		} else if len(sheets) == 0 || !sheets[len(sheets)-1].addLine(word, rest) {
			return nil, errDamaged
		}
	}
	return sheets, nil
}

func (s *Sheet) addLine(word, rest string) (ok bool) {
	if word == "merged" {
		block, ok := parseRange(rest)
		s.Merged = append(s.Merged, block)
		return ok
	}
	number, _ := strconv.Atoi(word)
	row := Row{number, make([]Cell, 0, strings.Count(rest, "\t")+1)}
	for part := range strings.SplitSeq(rest, "\t") {
		var cell Cell
		if part != "" {
			cell = Cell{Kind(part[0]), part[1:]}
		}
		if strings.Contains(part, `\`) {
			cell.Text = unescaped.Replace(cell.Text)
		}
		row.Cells = append(row.Cells, cell)
	}
	inOrder := len(s.Rows) == 0 || s.Rows[len(s.Rows)-1].Number < number
	s.Rows = append(s.Rows, row)
	return inOrder && Ref{number, len(row.Cells) - 1}.valid()
}
