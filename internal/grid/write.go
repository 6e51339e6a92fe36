package grid

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/xlsx"
)

// A Value is what to write in a cell.
type Value struct {
	Text string
	// Figure says that it is a number or a percent, with a point for decimals. Any other value stays text,
	// whatever it looks like, and so does a figure that a spreadsheet has no number for, such as 1/3.
	Figure bool
}

// A Change gives a cell a value. A column from [Grid.Width] on, or a line from [Grid.End] on, adds to the sheet.
type Change struct {
	Line   int // as [Grid.Line] gives it, for the header or another row
	Column int // from 0
	Value
}

// Width returns the first column, from 0, that no row has anything in.
func (g *Grid) Width() (width int) {
	for _, row := range append(g.Rows(new(diag.List)), g.Header) {
		for i, cell := range row {
			if cell.Text != "" {
				width = max(width, i+1)
			}
		}
	}
	return width
}

// End returns the first line under all the rows.
func (g *Grid) End() int { return strings.Count(strings.TrimSuffix(g.File.Text, "\n"), "\n") + 2 }

// New returns the bytes of a file of some rows, in the form that its name ends in: .csv, .tsv or .xlsx.
func New(name string, rows [][]Value) ([]byte, error) {
	var changes []Change
	for i, row := range rows {
		for j, value := range row {
			changes = append(changes, Change{i + 1, j, value})
		}
	}
	blank := &Grid{File: &source.File{Form: source.Form{LineEnd: "\r\n"}}, Separator: ','}
	return blank.Write(name, changes)
}

// Write returns the bytes of the sheet with some changes, in the form that a name ends in: .csv, .tsv or .xlsx.
// Where that is the sheet's own form, the rest of the file is kept as it was saved.
func (g *Grid) Write(name string, changes []Change) ([]byte, error) {
	cells := map[xlsx.Ref]xlsx.Cell{}
	for _, change := range changes {
		cells[xlsx.Ref{Row: change.Line, Column: change.Column}] = change.cell()
	}
	switch ending := strings.ToLower(filepath.Ext(name)); {
	case ending == ".xlsx" && g.File.Form.Workbook != nil:
		g.keepMerged(cells)
		return xlsx.Change(g.File.Form.Workbook, g.Sheet, cells)
	case ending == ".xlsx":
		var rows []xlsx.Row
		for _, r := range g.records(cells) {
			rows = append(rows, xlsx.Row{Number: r.line - r.wrapped, Cells: r.cells})
		}
		return xlsx.New(cmp.Or(g.Sheet, "Sheet1"), rows)
	case ending == ".tsv":
		return g.writeText('\t', cells), nil
	case ending != ".csv":
		return nil, errors.New("its name must end in .csv, .tsv or .xlsx")
	case g.Sheet != "" || strings.EqualFold(filepath.Ext(g.File.Name), ".tsv"):
		return g.writeText(',', cells), nil
	}
	return g.writeText(g.Separator, cells), nil
}

func (v Value) cell() xlsx.Cell {
	digits, percent := strings.CutSuffix(v.Text, "%")
	whole, part, pointed := strings.Cut(strings.TrimPrefix(digits, "-"), ".")
	switch {
	case !v.Figure || !isDigits(whole, 1, 20) || pointed && !isDigits(part, 1, 40):
		return xlsx.Cell{Kind: xlsx.Text, Text: v.Text}
	case percent:
		return xlsx.Cell{Kind: xlsx.Percent, Text: v.Text}
	}
	return xlsx.Cell{Kind: xlsx.Number, Text: v.Text}
}

// keepMerged adds the other cells of each merged block that is changed, since the block will be taken apart.
func (g *Grid) keepMerged(changes map[xlsx.Ref]xlsx.Cell) {
	rows := map[int]Row{}
	for _, row := range g.rows {
		rows[g.Line(row)] = row
	}
	for _, block := range g.merged {
		others, changed := map[xlsx.Ref]xlsx.Cell{}, false
		for line := block.First.Row; line <= min(block.Last.Row, g.Line(g.rows[len(g.rows)-1])); line++ {
			for column := block.First.Column; column <= min(block.Last.Column, len(rows[line])-1); column++ {
				at, cell := xlsx.Ref{Row: line, Column: column}, rows[line][column]
				if _, given := changes[at]; given {
					changed = true
				} else {
					others[at] = xlsx.Cell{Kind: cell.Kind, Text: cell.Text}
				}
			}
		}
		if changed {
			maps.Copy(changes, others)
		}
	}
}

// A record is a row on its way out.
type record struct {
	line    int
	wrapped int // how many line ends there are within the cells above it
	cells   []xlsx.Cell
	own     Row // as it was read, with a cell for each that is not changed
	changed map[int]bool
}

// records returns every row of the sheet, titles too, with the changes made.
func (g *Grid) records(changes map[xlsx.Ref]xlsx.Cell) []*record {
	rows := g.allRows()
	notation := g.notation(rows)
	byLine := map[int]*record{}
	for _, row := range rows {
		r := &record{line: g.Line(row), own: row, changed: map[int]bool{}}
		for _, cell := range row {
			r.cells = append(r.cells, g.typed(cell, notation))
		}
		byLine[r.line] = r
	}
	for at, cell := range changes {
		if byLine[at.Row] == nil {
			byLine[at.Row] = &record{line: at.Row, changed: map[int]bool{}}
		}
		r := byLine[at.Row]
		r.cells = append(r.cells, make([]xlsx.Cell, max(0, at.Column+1-len(r.cells)))...)
		r.cells[at.Column], r.changed[at.Column] = cell, true
	}
	records := slices.SortedFunc(maps.Values(byLine), func(a, b *record) int { return a.line - b.line })
	wrapped := 0
	for _, r := range records {
		r.wrapped = wrapped
		for _, cell := range r.own {
			if cell.quoted {
				wrapped += strings.Count(g.written(cell), "\n")
			}
		}
	}
	return records
}

// allRows has the titles above the header too.
func (g *Grid) allRows() (rows []Row) {
	if g.Sheet != "" || len(g.Header) == 0 {
		return g.rows
	}
	for line := 1; line < g.headerLine; line++ {
		rows = append(rows, g.cells(g.File.Line(line), g.Separator, 1, new(diag.List))...)
	}
	return slices.Concat(rows, []Row{g.Header}, g.Rows(new(diag.List)))
}

// notation works out how a text file writes its numbers.
func (g *Grid) notation(rows []Row) numeral.Notation {
	seen := numeral.Notations{}
	for _, row := range rows {
		for _, cell := range row {
			if strings.ContainsAny(cell.Text, ".,") && strings.Trim(cell.Text, "0123456789.,-%\"") == "" {
				seen.Add(cell.Text)
			}
		}
	}
	if g.Separator == ',' {
		return seen.Or(numeral.DecimalPoint)
	}
	return seen.Or(numeral.EitherNotation)
}

// typed tells the numbers of a text file from its text. One that would not come back as it is, such as 007 or 1.10,
// stays text, unless only this file's notation tells what it means.
func (g *Grid) typed(cell Cell, notation numeral.Notation) xlsx.Cell {
	if g.Sheet != "" {
		return xlsx.Cell{Kind: cell.Kind, Text: cell.Text}
	}
	text := xlsx.Cell{Kind: xlsx.Text, Text: cell.Text}
	digits := strings.TrimSuffix(cell.Text, "%")
	if digits == "" || strings.Trim(digits, "0123456789.,-") != "" || strings.HasPrefix(g.Span(cell).Text(), "'") {
		return text
	}
	n, err := numeral.Reader{Notation: notation}.Number(digits)
	_, unsure := numeral.Reader{Notation: numeral.EitherNotation}.Number(digits)
	if err != nil || unsure == nil && value.Decimal(n) != strings.Replace(digits, ",", ".", 1) {
		return text
	}
	return Value{value.Decimal(n) + cell.Text[len(digits):], true}.cell()
}
