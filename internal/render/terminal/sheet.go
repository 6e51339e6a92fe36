package terminal

import (
	"slices"
	"strings"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// Sheet draws a quick-reference sheet.
func (s Screen) Sheet(sheet interp.Sheet) {
	p := render.LayOutSheet(sheet)
	s.Line(s.Paint(Strong, p.Title))
	s.Wrap("", strings.Join(p.About, "\n"))
	for _, panel := range p.Panels {
		if part := panel.Part; part != nil {
			s.Line()
			s.PartHeading(part.Title)
			s.Wrap("", strings.Join(part.About, "\n"))
		}
		s.Line()
		s.Line(s.Paint(Strong, panel.Title))
		s.Wrap("  ", panel.Lead)
		if len(panel.Rows) > 0 {
			s.Table("    ", panel.Headings, padded(panel.Cells()), panel.Right)
		}
		for _, entry := range panel.Entries {
			s.Wrap("  ", entry.Cells[0])
			s.Wrap("      ", entry.Cells[1])
		}
		s.Wrap("  ", strings.Join(panel.Help, "\n"))
	}
}

// PartHeading begins what belongs to one part of a game.
func (s Screen) PartHeading(title string) { s.Line(s.Paint(Strong, "══ "+title+" ══")) }

// padded returns the cells with the first column filled out, so that long labels stay in line.
func padded(rows [][]string) [][]string {
	const widest = 80
	width := 0
	for _, row := range rows {
		width = max(width, min(render.Width(row[0]), widest))
	}
	for i, row := range rows {
		rows[i] = slices.Concat([]string{row[0] + render.Pad(row[0], width)}, row[1:])
	}
	return rows
}
