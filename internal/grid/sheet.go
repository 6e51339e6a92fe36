package grid

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/xlsx"
)

// A tab is a sheet of a workbook, with the row that is likeliest to be its header.
type tab struct {
	xlsx.Sheet
	header int // among the rows
	known  int // how many of its headings are known
	room   int // how many more cells its merged blocks may fill
}

func openWorkbook(file *source.File, options Options, diags *diag.List) *Grid {
	sheets, err := xlsx.FromTranscript(file.Text)
	if err != nil {
		diags.Add(diag.Unreadable.Errorf(options.SheetAt, "cannot read %s: %s", file.Name, err))
		return nil
	}
	chosen, problem := choose(file, sheets, options)
	if problem != nil {
		diags.Add(problem)
		return nil
	}
	chosen.spread()
	if chosen.room < 0 {
		diags.Add(diag.OverLimit.Errorf(options.SheetAt, "the merged cells of %s take it over the limit of %s values",
			file.Name, names.Thousands(limit.Values))).
			Hintf("Unmerge them.")
		return nil
	}
	return chosen.grid(file)
}

// choose returns the sheet that is named, or else the only one that could be meant.
func choose(file *source.File, sheets []xlsx.Sheet, options Options) (*tab, *diag.Diagnostic) {
	var all []string
	var tabs []*tab
	exact := slices.ContainsFunc(sheets, func(s xlsx.Sheet) bool { return s.Name == options.Sheet })
	for _, sheet := range sheets {
		all = append(all, sheet.Name)
		named := sheet.Name == options.Sheet || !exact && names.Loose(sheet.Name) == names.Loose(options.Sheet)
		if options.Sheet != "" && named || options.Sheet == "" && !sheet.Hidden && len(sheet.Rows) > 0 {
			tabs = append(tabs, newTab(sheet, options.Known))
		}
	}
	switch {
	case len(tabs) == 0 && options.Sheet != "":
		return nil, diag.WhichSheet.Errorf(options.SheetAt, "%s has no sheet called %s",
			file.Name, names.Quote(options.Sheet)).
			Advise(names.SuggestOrList(options.Sheet, all, "Its sheets are"))
	case len(tabs) == 0:
		return nil, diag.WhichSheet.Errorf(options.SheetAt, "%s has no sheet in view with anything on it", file.Name).
			Hintf("Fill one in and save it, or name a hidden one with `sheet:`.")
	}
	// A sheet of notes may chance to have a heading or two. One with over half as many as the best is a rival.
	best := slices.MaxFunc(tabs, func(a, b *tab) int { return a.known - b.known })
	tabs = slices.DeleteFunc(tabs, func(t *tab) bool { return best.known > 0 && 2*t.known <= best.known })
	if len(tabs) == 1 {
		return best, nil
	}
	return nil, diag.WhichSheet.Errorf(options.SheetAt, "%s has several sheets that could be meant: %s",
		file.Name, names.Some(names.Of(tabs, func(t *tab) string { return names.Quote(t.Name) }), "and")).
		Hintf("In a scenario, name the file with `from:`, and put `sheet: %s` under that. "+
			"To use them all, copy their rows onto one sheet.", names.Quote(tabs[0].Name))
}

func newTab(sheet xlsx.Sheet, known func([]string) int) *tab {
	t := &tab{Sheet: sheet, room: limit.Values}
	for _, row := range t.Rows {
		for i, cell := range row.Cells {
			row.Cells[i].Text = strings.TrimFunc(cell.Text, source.IsSpace)
		}
	}
	t.fillDown()
	best := 0
	for i, row := range t.Rows[:min(titleLines, len(t.Rows))] {
		cells := make(Row, len(row.Cells))
		for j, cell := range row.Cells {
			cells[j].Text = cell.Text
		}
		if score, named := headerScore(cells, known); score > best {
			best, t.header, t.known = score, i, named
		}
	}
	return t
}

// within returns the rows that a merged block crosses, and its value.
func (t *tab) within(block xlsx.Range) (rows []xlsx.Row, value xlsx.Cell) {
	byNumber := func(row xlsx.Row, number int) int { return cmp.Compare(row.Number, number) }
	from, found := slices.BinarySearchFunc(t.Rows, block.First.Row, byNumber)
	to, _ := slices.BinarySearchFunc(t.Rows, block.Last.Row+1, byNumber)
	if !found || block.First.Column >= len(t.Rows[from].Cells) || t.room < 0 {
		return nil, value
	}
	return t.Rows[from:to], t.Rows[from].Cells[block.First.Column]
}

func (t *tab) set(row *xlsx.Row, column int, value xlsx.Cell) {
	const cellSize = 8 // a long text that is repeated counts as many cells
	more := max(0, column+1-len(row.Cells))
	if t.room -= max(more, 1) + len(value.Text)/cellSize; t.room >= 0 {
		row.Cells = append(row.Cells, make([]xlsx.Cell, more)...)
		row.Cells[column] = value
	}
}

// fillDown gives a merged block's value to each row that it crosses, unless that row has nothing of its own.
func (t *tab) fillDown() {
	for _, block := range t.Merged {
		rows, value := t.within(block)
		for i := 1; i < len(rows); i++ {
			t.set(&rows[i], block.First.Column, value)
		}
	}
}

// spread gives a merged block's value to each heading that it lies under. One that is alone on its row is a
// banner, and stays one cell. What a block hides is never read.
func (t *tab) spread() {
	for _, block := range t.Merged {
		rows, value := t.within(block)
		for i := range rows {
			row, header := &rows[i], t.Rows[t.header]
			shown := row.Number > header.Number && t.hasMore(row.Cells, block)
			last := min(block.Last.Column, max(len(row.Cells), len(header.Cells))-1)
			for column := block.First.Column + 1; column <= last && t.room >= 0; column++ {
				if shown && column < len(header.Cells) && header.Cells[column].Text != "" {
					t.set(row, column, value)
				} else {
					t.set(row, column, xlsx.Cell{})
				}
			}
		}
	}
}

// hasMore reports whether a row has anything outside a block.
func (t *tab) hasMore(cells []xlsx.Cell, block xlsx.Range) bool {
	for i, cell := range cells {
		if cell.Text != "" && (i < block.First.Column || i > block.Last.Column) {
			return true
		}
		t.room--
	}
	return false
}

// grid draws the sheet as a file with a line for each row, so that a message can show a cell among its neighbours.
func (t *tab) grid(workbook *source.File) *Grid {
	g := &Grid{Sheet: t.Name, Recognised: t.known > 0, merged: t.Merged, headerLine: 1}
	oneLine := strings.NewReplacer("\n", " ", "\t", " ", source.CellBar, "|")
	var text strings.Builder
	line := 1
	for _, row := range t.Rows {
		text.WriteString(strings.Repeat("\n", row.Number-line))
		line = row.Number
		cells := make(Row, len(row.Cells))
		for i, cell := range row.Cells {
			if i > 0 {
				text.WriteString(" " + source.CellBar + " ")
			}
			shown := oneLine.Replace(cell.Text)
			cells[i] = newCell(cell.Text, text.Len(), len(shown))
			cells[i].Kind = cell.Kind
			text.WriteString(shown)
		}
		g.rows = append(g.rows, cells)
	}
	g.File = workbook.OneSheet(t.Name, text.String())
	if len(g.rows) > 0 {
		g.Header, g.headerLine = g.rows[t.header], t.Rows[t.header].Number
	}
	return g
}
