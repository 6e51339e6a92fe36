package render

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/interp"
)

// changeMark follows whatever a variant has changed. It needs no colour.
const changeMark = " †"

// A SheetPage is a sheet as every format draws it.
type SheetPage struct {
	Title  string
	About  []string
	Panels []Panel
}

// A SheetPart heads the panels of one part of a game.
type SheetPart struct {
	Title string
	About []string
}

// A Panel is one chart of a sheet, or its settings.
type Panel struct {
	// Part, unless it is nil, is the part of the game that begins with this panel.
	Part     *SheetPart
	Title    string
	Changed  bool
	Lead     string // what to throw or look up
	Headings []string
	Rows     []interp.Row
	Right    []bool       // the columns that are set to the right
	Entries  []interp.Row // paragraphs, each a title and then its text
	Help     []string
}

// LayOutSheet arranges a quick-reference sheet in panels.
func LayOutSheet(sheet interp.Sheet) SheetPage {
	p := SheetPage{Title: sheet.Title, About: paragraphs(sheet.About), Panels: panelsOf(sheet)}
	for _, part := range sheet.Parts {
		if panels := panelsOf(part); len(panels) > 0 {
			panels[0].Part = &SheetPart{part.Title, paragraphs(part.About)}
			p.Panels = append(p.Panels, panels...)
		}
	}
	switch changed := slices.ContainsFunc(p.Panels, Panel.hasChange); {
	case changed && len(sheet.Parts) > 0:
		p.About = append(p.About, "A † marks what this game changes or adds.")
	case changed:
		p.About = append(p.About, "A † marks what the variant changes or adds.")
	}
	if len(p.Panels) == 0 {
		const nothing = "These rules have no tables, ladders, modifiers, arrivals or titled settings to show."
		p.About = append(p.About, nothing)
	}
	return p
}

func panelsOf(sheet interp.Sheet) (panels []Panel) {
	for _, c := range sheet.Charts {
		panels = append(panels, chartPanel(c))
	}
	if len(sheet.Commands) > 0 {
		panels = append(panels, Panel{Title: "What you can do", Entries: marked(sheet.Commands)})
	}
	if len(sheet.Settings) > 0 {
		settings := Panel{
			Title: "Distances, numbers and options",
			Rows:  marked(sheet.Settings),
			Right: []bool{false, true},
		}
		panels = append(panels, settings)
	}
	return panels
}

func (p Panel) hasChange() bool {
	return p.Changed || slices.ContainsFunc(slices.Concat(p.Rows, p.Entries), func(r interp.Row) bool { return r.Changed })
}

func paragraphs(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func chartPanel(c interp.Chart) Panel {
	p := Panel{
		Title:    c.Title,
		Changed:  c.Changed,
		Lead:     lead(c),
		Headings: slices.Clone(c.Headings),
		Rows:     marked(c.Rows),
		Help:     paragraphs(c.Help),
	}
	if c.Changed {
		p.Title += changeMark
	}
	p.Right = make([]bool, len(c.Headings))
	if c.Kind == "modifiers" {
		p.Headings = nil
		p.Right[1] = true
	} else if strings.Join(c.Headings, "") == "" {
		p.Headings = nil
	}
	if slices.ContainsFunc(c.Rows, func(r interp.Row) bool { return r.Chance != nil }) {
		p.Headings = append(p.Headings, "Chance")
		p.Right = append(p.Right, true)
		for i, row := range p.Rows {
			p.Rows[i].Cells = append(row.Cells, shortPercent(row.Chance))
		}
	}
	return p
}

// lead says how a chart is read, leaving out what its first heading says already.
func lead(c interp.Chart) string {
	var parts []string
	switch {
	case c.Thrown:
		parts = append(parts, "Throw "+c.On+".")
	case c.On != "" && names.Loose(c.On) != names.Loose(c.Headings[0]):
		parts = append(parts, "Rows: "+c.On+".")
	}
	if c.Across != "" {
		parts = append(parts, "Columns: "+c.Across+".")
	}
	return strings.TrimSpace(strings.Join(append(parts, c.Note), " "))
}

// marked copies rows, with a mark after the first cell of each that is changed.
func marked(rows []interp.Row) []interp.Row {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if rows[i].Cells = slices.Clone(row.Cells); row.Changed {
			rows[i].Cells[0] += changeMark
		}
	}
	return rows
}

// shortPercent prints a chance to one decimal place at most, and never rounds one to impossible or certain.
func shortPercent(p *float64) string {
	switch {
	case p == nil:
		return ""
	case *p > 0 && *p < 0.0005:
		return "<0.1%"
	case *p < nearlyCertain && *p >= 0.9995:
		return ">99.9%"
	}
	return strings.TrimSuffix(strconv.FormatFloat(100**p, 'f', 1, 64), ".0") + "%"
}

// Cells returns the text of each row.
func (p Panel) Cells() [][]string {
	cells := make([][]string, len(p.Rows))
	for i, row := range p.Rows {
		cells[i] = row.Cells
	}
	return cells
}

// ShortKeys reports whether the first column is narrow enough to keep each cell on one line.
func (p Panel) ShortKeys() bool {
	const widest = 14
	return !slices.ContainsFunc(p.Rows, func(r interp.Row) bool { return Width(r.Cells[0]) > widest })
}

// Long reports whether a panel may run on into the next column. Kept whole, it would leave a large gap
// before it, or a whole page if it fitted on none.
func (p Panel) Long() bool {
	const mostLines = 20
	lines := 0
	for _, row := range slices.Concat(p.Rows, p.Entries) {
		lines += 1 + Width(strings.Join(row.Cells, "  "))/columnRoom
	}
	return lines+Width(strings.Join(p.Help, " "))/columnRoom > mostLines
}

// columnRoom is how many characters fit across one of a page's two columns.
const columnRoom = 58

// Wide reports whether a panel's table needs the whole width of a page.
func (p Panel) Wide() bool {
	widths := make([]int, len(p.Right))
	for _, row := range append(p.Cells(), p.Headings) {
		for i, cell := range row {
			for word := range strings.FieldsSeq(cell) {
				widths[i] = max(widths[i], Width(word))
			}
		}
	}
	needed := 0
	for _, width := range widths {
		needed += width + 2
	}
	return needed > columnRoom
}
