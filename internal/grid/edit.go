package grid

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/xlsx"
)

// Heading stands for the header, where a row is counted from the first one under it.
const Heading = -1

// An Edit is what someone does to a sheet by hand. Unlike [Grid.Write], it alters nothing else in the file.
type Edit struct {
	// Cells has values by row and column. Rows are counted in [Grid.Body], and those past its end are added.
	Cells map[int]map[int]Value
	// Before the row At, so many empty rows are put in, or from it so many are taken out.
	At, Insert, Remove int
}

// ErrFixedRows finishes the sentence "cannot change NAME: ". Formulas and formats would be left behind by a move.
var ErrFixedRows = errors.New("a workbook's rows cannot be moved from here, so add the row at the end, or in Excel")

// Body returns the rows under the header as a spreadsheet shows them: a workbook's empty ones are there, as nil.
func (g *Grid) Body() []Row {
	rows := g.Rows(new(diag.List))
	if g.Sheet == "" || len(rows) == 0 {
		return rows
	}
	body := make([]Row, g.Line(rows[len(rows)-1])-g.headerLine)
	for _, row := range rows {
		body[g.Line(row)-g.headerLine-1] = row
	}
	return body
}

// EditWorkbook returns the bytes of the workbook after an edit. A row that is taken out is left empty.
func (g *Grid) EditWorkbook(e Edit) ([]byte, error) {
	if e.Insert > 0 {
		return nil, ErrFixedRows
	}
	var changes []Change
	for i, row := range g.Body()[e.At : e.At+e.Remove] {
		for column := range row {
			changes = append(changes, Change{Line: g.headerLine + 1 + e.At + i, Column: column})
		}
	}
	for row, values := range e.Cells {
		for column, value := range values {
			changes = append(changes, Change{g.headerLine + 1 + row, column, value})
		}
	}
	return g.Write(g.File.Name, changes)
}

// EditText returns the text of a CSV or TSV file after an edit.
func (g *Grid) EditText(e Edit) string {
	text := g.File.Text
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	var out strings.Builder
	done := 0
	put := func(from, to int, with string) {
		out.WriteString(text[done:max(done, from)] + with)
		done = max(done, to)
	}
	rows := g.Body()
	if len(g.Header) == 0 {
		put(len(text), len(text), g.newLine(e.Cells[Heading]))
	} else {
		g.editRow(g.Header, e.Cells[Heading], put)
	}
	for i, row := range rows {
		start := g.File.Line(g.Line(row)).Start
		if i == e.At {
			put(start, start, strings.Repeat(g.newLine(nil), e.Insert))
		}
		if i >= e.At && i < e.At+e.Remove {
			_, end := g.extent(row[len(row)-1])
			put(start, end+strings.IndexByte(text[end:], '\n')+1, "")
		} else {
			g.editRow(row, e.Cells[i], put)
		}
	}
	put(len(text), len(text), "")
	count := len(rows)
	if e.At == count {
		count += e.Insert
	}
	for row := range e.Cells {
		count = max(count, row+1)
	}
	for i := len(rows); i < count; i++ {
		out.WriteString(g.newLine(e.Cells[i]))
	}
	return out.String()
}

func (g *Grid) editRow(row Row, values map[int]Value, put func(from, to int, text string)) {
	_, end := g.extent(row[len(row)-1])
	width := len(row)
	for _, column := range slices.Sorted(maps.Keys(values)) {
		text := g.spell(values[column])
		if column >= len(row) {
			put(end, end, strings.Repeat(string(g.Separator), column+1-width)+text)
			width = column + 1
			continue
		}
		if len(row) == 1 {
			text = cmp.Or(text, emptyCell)
		}
		from, to := g.extent(row[column])
		put(from, to, text)
	}
}

// emptyCell keeps a row of one cell from being an empty line, which is no row.
const emptyCell = `""`

func (g *Grid) newLine(values map[int]Value) string {
	texts := make([]string, len(g.Header))
	for column, value := range values {
		texts = append(texts, make([]string, max(0, column+1-len(texts)))...)
		texts[column] = g.spell(value)
	}
	return cmp.Or(strings.Join(texts, string(g.Separator)), emptyCell) + "\n"
}

// extent returns where a cell stands in a text file, with its quotes.
func (g *Grid) extent(cell Cell) (from, to int) {
	at := g.Span(cell)
	if !cell.quoted {
		return at.Start, at.End
	}
	open := strings.LastIndexByte(g.File.Text[:at.Start], '"')
	return open, min(closingQuote(g.File.Text, open)+1, len(g.File.Text))
}

func (g *Grid) spell(v Value) string {
	text := v.Text
	if v.cell().Kind == xlsx.Text && (!v.Figure || formula.MatchString(text)) {
		text = Inert(text)
	}
	if strings.ContainsAny(text, string(g.Separator)+"\"\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
