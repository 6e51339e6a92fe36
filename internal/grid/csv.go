package grid

import (
	"encoding/csv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// cells reads the rows from a line on, or at most so many of them.
func (g *Grid) cells(separator rune, line, most int, diags *diag.List) (rows []Row) {
	text := g.File.Text[g.File.Line(line).Start:]
	if most == 1 {
		text = g.File.Line(line).Text() + "\n" + g.File.Line(line+1).Text() // a heading may be wrapped
	}
	in := csv.NewReader(strings.NewReader(text))
	in.Comma = separator
	in.FieldsPerRecord = -1
	in.LazyQuotes = true // for 18"
	in.TrimLeadingSpace = separator != '\t'
	in.ReuseRecord = true
	for len(rows) != most && !diags.Full() {
		texts, err := in.Read()
		if err != nil {
			break
		}
		row := make(Row, len(texts))
		for i, text := range texts {
			down, across := in.FieldPos(i)
			row[i] = g.cell(g.File.Line(line+down-1), across-1, text, diags)
		}
		rows = append(rows, row)
	}
	return rows
}

func (g *Grid) cell(line source.Span, offset int, text string, diags *diag.List) Cell {
	at := line.From(min(offset, line.End-line.Start))
	if raw := g.File.Text[at.Start:]; strings.HasPrefix(raw, `"`) {
		if at = at.From(1); !strings.HasPrefix(raw[1:], strings.ReplaceAll(text, `"`, `""`)+`"`) {
			diags.Add(diag.BadCSV.Errorf(g.File.Span(at.Start-1, at.Start), "this quote is not closed at the end of its cell")).
				Hintf(`Close it, or take it out. A quote inside a quoted cell is written twice: "The ""Old"" Guard".`)
			text = ""
		}
	}
	at = at.Slice(0, min(len(text), at.End-at.Start)).Trim()
	return Cell{Text: strings.TrimFunc(text, source.IsSpace), start: int32(at.Start), end: int32(at.End)}
}

// findHeader tries each separator on each of the first lines, and takes whichever has the most known headings.
func (g *Grid) findHeader(known func([]string) int) {
	const titleLines = 50
	best := 0
	g.Separator, g.headerLine = ',', 1
	for n := 1; n <= min(titleLines, strings.Count(g.File.Text, "\n")+1); n++ {
		for _, separator := range "\t;|," {
			if text := g.File.Line(n).Trim().Text(); text == "" || len(text) > 1<<16 {
				break
			}
			for _, row := range g.cells(separator, n, 1, new(diag.List)) {
				named := 0
				if known != nil {
					named = known(row.Texts())
				}
				// Of two rows that name as many, the wider is the header, and the other a title.
				if score := 1000*named + min(row.Filled(), 999); score > best {
					best = score
					g.headerLine, g.Separator, g.Header, g.Recognised = n, separator, row, named > 0
				}
			}
		}
	}
}
