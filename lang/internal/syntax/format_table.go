package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// table draws the lines of the table in hand, which run up to an offset, as barred rows. If bars
// would change how they read, as they would make a ruler of a row of "--" cells, they stay as typed.
func (f *formatter) table(read *rowReader, end int) {
	rows, start := allRows(f.decl), f.drawn
	if f.barred(read, rows, end); f.readsAs(f.out[f.body:], rows) {
		return
	}
	for f.out, f.drawn = f.out[:f.body], start; f.drawn < end; {
		if physical := f.next(); physical.Trim().Text() != "" {
			f.out = append(f.out, printed{text: physical.Text()})
		} else {
			f.addBlank()
		}
	}
}

// allRows returns a table's header, if it has one, and then its rows.
func allRows(table *Decl) []*Row {
	grid := table.Grids[0]
	if grid.Header == nil {
		return grid.Rows
	}
	return slices.Concat([]*Row{grid.Header}, grid.Rows)
}

// barred draws rows with the comments and rulers among them, and titles as comments.
// Where tidying has moved cells between lines, the blank lines and rulers part nothing, and are dropped.
func (f *formatter) barred(read *rowReader, rows []*Row, end int) {
	columns, titles, list := columnsOf(rows), read.titles, isList(f.decl)
	moved := len(titles)+len(rows) != len(read.lines) || len(rows) > 1 && rows[0].Span.Line() == rows[1].Span.Line()
	draw := func(text string) { f.out = append(f.out, printed{depth: 1, text: text}) }
	for f.drawn < end {
		physical := f.next()
		text := physical.Trim().Text()
		reached := func(rows []*Row) bool { return len(rows) > 0 && rows[0].Span.Start <= physical.End }
		switch {
		case reached(titles):
			draw("# " + strings.Join(names.Of(titles[0].filled(), source.Span.Text), " "))
			titles = titles[1:]
		case reached(rows):
			for ; reached(rows); rows = rows[1:] {
				if list {
					draw(rows[0].Span.Text())
				} else {
					draw(barredRow(rows[0], columns))
				}
			}
		case strings.HasPrefix(text, "#"):
			draw(text)
		case moved:
		case rulerPattern.MatchString(text):
			draw(ruler(columns))
		default:
			f.addBlank()
		}
	}
}

func columnsOf(rows []*Row) []column {
	var columns []column
	for _, row := range rows {
		for i, cell := range row.Cells {
			if i == len(columns) {
				columns = append(columns, 1)
			}
			columns[i].fit(cell.Text())
		}
	}
	return columns
}

func barredRow(row *Row, columns []column) string {
	var text strings.Builder
	for i, cell := range row.Cells {
		text.WriteString("| " + columns[i].pad(cell.Text()) + " ")
	}
	return text.String() + "|"
}

func ruler(columns []column) string {
	var text strings.Builder
	for _, width := range columns {
		text.WriteString("|" + strings.Repeat("-", int(width)+2))
	}
	return text.String() + "|"
}

// readsAs reports whether the parser finds these same cells in the drawn lines of the table in hand.
func (f *formatter) readsAs(drawn page, rows []*Row) bool {
	var diags diag.List
	alone := &source.File{Text: f.head.Text() + "\n" + drawn.String() + "end\n"}
	again := Parse(alone.InPart("", anyPart), &diags)
	if diags.Failed() || (again.Decls[0].Grids[0].Header == nil) != (f.decl.Grids[0].Header == nil) {
		return false
	}
	return slices.EqualFunc(allRows(again.Decls[0]), rows, func(a, b *Row) bool {
		return slices.EqualFunc(a.Cells, b.Cells, func(x, y source.Span) bool { return x.Text() == y.Text() })
	})
}
