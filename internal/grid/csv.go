package grid

import (
	"encoding/csv"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
)

// cells reads the rows in some whole lines, or at most so many of them.
func (g *Grid) cells(lines source.Span, separator rune, most int, diags *diag.List) (rows []Row) {
	line := lines.Line()
	in := csv.NewReader(strings.NewReader(lines.Text()))
	in.Comma = separator
	in.FieldsPerRecord = -1
	in.LazyQuotes = true // for 18"
	in.TrimLeadingSpace = separator != '\t'
	in.ReuseRecord = true
	// Rows are cut from one block, since a million small ones would each be rounded up, and their list regrown.
	var block Row
	if most < 0 {
		ends := strings.Count(lines.Text(), "\n") + 1
		rows = make([]Row, 0, min(ends, limit.Values))
		block = make(Row, 0, min(ends+strings.Count(lines.Text(), string(separator)), limit.Values))
	}
	for len(rows) != most && !diags.Full() {
		texts, err := in.Read()
		if err != nil {
			break
		}
		for i, text := range texts {
			down, across := in.FieldPos(i)
			block = append(block, g.cell(g.File.Line(line+down-1), across-1, text, diags))
		}
		rows = append(rows, slices.Clip(block))
		block = block[len(block):]
	}
	return rows
}

func (g *Grid) cell(line source.Span, offset int, text string, diags *diag.List) Cell {
	at := line.From(min(offset, line.End-line.Start))
	raw := g.File.Text[at.Start:]
	quoted := strings.HasPrefix(raw, `"`)
	if quoted {
		if at = at.From(1); !strings.HasPrefix(raw[1:], strings.ReplaceAll(text, `"`, `""`)+`"`) {
			quote := g.File.Span(at.Start-1, at.Start)
			diags.Add(diag.BadCSV.Errorf(quote, "this quote is not closed at the end of its cell")).
				Hintf(`Close it, or take it out. A quote inside a quoted cell is written twice: "The ""Old"" Guard".`)
			text, quoted = "", false
		}
	}
	at = at.Slice(0, min(len(text), at.End-at.Start)).Trim()
	cell := newCell(strings.TrimFunc(text, source.IsSpace), at.Start, at.End-at.Start)
	cell.quoted = quoted
	if cell.Text == at.Text() {
		cell.Text = at.Text() // which shares the file's memory
	}
	if g.File.ReadAs(source.PrintedReading) {
		cell.Text = strings.TrimFunc(unguarded(cell.Text), source.IsSpace)
	}
	return cell
}

// findHeader tries each separator on each of the first lines, and takes whichever has the most known headings.
func (g *Grid) findHeader(known func([]string) int) {
	best := 0
	g.Separator, g.headerLine = ',', 1
	for n := 1; n <= min(titleLines, strings.Count(g.File.Text, "\n")+1); n++ {
		for _, separator := range "\t;|," {
			if text := g.File.Line(n).Trim().Text(); text == "" || len(text) > 1<<16 {
				break
			}
			lines := g.File.Line(n).To(g.File.Line(n + 1)) // a heading may be wrapped
			for _, row := range g.cells(lines, separator, 1, new(diag.List)) {
				if score, named := headerScore(row, known); score > best {
					best = score
					g.headerLine, g.Separator, g.Header, g.Recognised = n, separator, row, named > 0
				}
			}
		}
	}
}
