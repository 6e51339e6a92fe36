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

// Sheet writes a quick-reference sheet in a format: text, markdown or html.
func Sheet(s Screen, format string, sheet interp.Sheet) error {
	p := layOut(sheet)
	switch format {
	case "html":
		return page(s.Out, "sheet.html", p)
	case "markdown":
		s.markdownSheet(p)
	default:
		s.textSheet(p)
	}
	return nil
}

// A sheetPage is a sheet as every format draws it.
type sheetPage struct {
	Title  string
	About  []string
	Panels []panel
}

type panel struct {
	Title    string
	Changed  bool
	Lead     string // what to throw or look up
	Headings []string
	Rows     []interp.Row
	Right    []bool // the columns that are set to the right
	Help     []string
}

func layOut(sheet interp.Sheet) sheetPage {
	p := sheetPage{Title: sheet.Title, About: paragraphs(sheet.About)}
	for _, c := range sheet.Charts {
		p.Panels = append(p.Panels, chartPanel(c))
	}
	if len(sheet.Settings) > 0 {
		p.Panels = append(p.Panels, panel{Title: "Distances, numbers and options", Rows: marked(sheet.Settings), Right: []bool{false, true}})
	}
	if slices.ContainsFunc(p.Panels, panel.hasChange) {
		p.About = append(p.About, "A † marks what the variant changes or adds.")
	}
	if len(p.Panels) == 0 {
		p.About = append(p.About, "These rules have no tables, ladders, modifiers, arrivals or titled settings to show.")
	}
	return p
}

func (p panel) hasChange() bool {
	return p.Changed || slices.ContainsFunc(p.Rows, func(r interp.Row) bool { return r.Changed })
}

func paragraphs(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func chartPanel(c interp.Chart) panel {
	p := panel{Title: c.Title, Changed: c.Changed, Lead: lead(c), Headings: slices.Clone(c.Headings), Rows: marked(c.Rows), Help: paragraphs(c.Help)}
	if c.Changed {
		p.Title += changeMark
	}
	p.Right = make([]bool, len(c.Headings))
	if c.Kind == "modifiers" {
		p.Headings, p.Right[1] = nil, true
	} else if strings.Join(c.Headings, "") == "" {
		p.Headings = nil
	}
	if slices.ContainsFunc(c.Rows, func(r interp.Row) bool { return r.Chance != nil }) {
		p.Headings, p.Right = append(p.Headings, "Chance"), append(p.Right, true)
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

func (p panel) cells() [][]string {
	cells := make([][]string, len(p.Rows))
	for i, row := range p.Rows {
		cells[i] = row.Cells
	}
	return cells
}

// padded returns the cells with the first column filled out, so that long labels stay in line.
func (p panel) padded() [][]string {
	const widest = 80
	rows, width := p.cells(), 0
	for _, row := range rows {
		width = max(width, min(Width(row[0]), widest))
	}
	for i, row := range rows {
		rows[i] = slices.Concat([]string{row[0] + Pad(row[0], width)}, row[1:])
	}
	return rows
}

// ShortKeys reports whether the first column is narrow enough to keep each cell on one line.
func (p panel) ShortKeys() bool {
	const widest = 14
	return !slices.ContainsFunc(p.Rows, func(r interp.Row) bool { return Width(r.Cells[0]) > widest })
}

// Wide reports whether a panel's table needs the whole width of a page.
func (p panel) Wide() bool {
	const room = 58 // characters in one of a page's two columns
	widths := make([]int, len(p.Right))
	for _, row := range append(p.cells(), p.Headings) {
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
	return needed > room
}

func (s Screen) textSheet(p sheetPage) {
	s.Line(s.Paint(Strong, p.Title))
	s.Wrap("", strings.Join(p.About, "\n"))
	for _, panel := range p.Panels {
		s.Line()
		s.Line(s.Paint(Strong, panel.Title))
		s.Wrap("  ", panel.Lead)
		if len(panel.Rows) > 0 {
			s.Table("    ", panel.Headings, panel.padded(), panel.Right)
		}
		s.Wrap("  ", strings.Join(panel.Help, "\n"))
	}
}

func (s Screen) markdownSheet(p sheetPage) {
	s.Line("# ", Markdown(p.Title))
	s.markdownParagraphs(p.About...)
	for _, panel := range p.Panels {
		s.Line("\n## ", Markdown(panel.Title))
		s.markdownParagraphs(panel.Lead)
		if len(panel.Rows) > 0 {
			s.Line()
			s.MarkdownTable(panel.Headings, panel.cells())
		}
		s.markdownParagraphs(panel.Help...)
	}
}

func (s Screen) markdownParagraphs(paragraphs ...string) {
	for _, text := range paragraphs {
		if text = Markdown(text); text != "" {
			s.Line("\n", text)
		}
	}
}
