// Package terminal draws reports, working and diagnostics as text for a terminal, in colour or not.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"rulesrun/internal/render"
)

// A Screen draws text, in colour or not.
type Screen struct {
	Out    io.Writer
	Colour bool
	Width  int // of the terminal, or 0 if there is none
}

// A Style is a way of setting text apart.
type Style = lipgloss.Style

// The styles.
var (
	Strong  = lipgloss.NewStyle().Bold(true)
	Faint   = lipgloss.NewStyle().Faint(true)
	Bad     = lipgloss.NewStyle().Foreground(lipgloss.Red).Bold(true)
	Doubt   = lipgloss.NewStyle().Foreground(lipgloss.Yellow).Bold(true)
	Good    = lipgloss.NewStyle().Foreground(lipgloss.Green)
	Accent  = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
	Private = lipgloss.NewStyle().Foreground(lipgloss.Magenta)
)

// Paint returns one line of text in a style, safe to print.
func (s Screen) Paint(style Style, text string) string {
	if text = render.Clean(text); s.Colour && text != "" {
		return style.Render(text)
	}
	return text
}

// Line writes a line that has been made of safe parts.
func (s Screen) Line(parts ...string) {
	fmt.Fprintln(s.Out, strings.TrimRight(strings.Join(parts, ""), " "))
}

// Say writes one line of plain text.
func (s Screen) Say(format string, args ...any) { s.Line(render.Clean(fmt.Sprintf(format, args...))) }

// pageWidth is where prose is wrapped.
const pageWidth = 100

// Wrap writes paragraphs with an indent. One that is itself indented is a line to be copied, and is kept whole.
func (s Screen) Wrap(indent, text string) {
	room := min(pageWidth, cmp.Or(s.Width, pageWidth)) - render.Width(indent)
	for paragraph := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(paragraph, "  ") {
			s.Line(indent, render.Clean(paragraph))
			continue
		}
		for _, line := range breakLines(paragraph, room, "") {
			s.Line(indent, line)
		}
	}
}

// Beside writes a paragraph after the safe start of a line, and keeps it in its own column.
func (s Screen) Beside(start, paragraph string) {
	lines := breakLines(paragraph, min(pageWidth, cmp.Or(s.Width, pageWidth))-render.Width(start), "")
	if len(lines) == 0 {
		s.Line(start)
	}
	for _, line := range lines {
		s.Line(start, line)
		start = render.Pad("", render.Width(start))
	}
}

// breakLines breaks text between words into lines of a width, and puts hang before those after the first.
func breakLines(text string, width int, hang string) (lines []string) {
	for word := range strings.FieldsSeq(render.Clean(text)) {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, word)
		case render.Width(lines[last])+1+render.Width(word) <= width:
			lines[last] += " " + word
		default:
			lines = append(lines, hang+word)
		}
	}
	return lines
}

// Columns writes rows of safe cells in columns without lines. Right says which are set to the right.
func (s Screen) Columns(indent string, rows [][]string, right ...bool) {
	const widest = 60 // a longer cell pushes its own row along, and no other
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if w := render.Width(cell); w <= widest {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, row := range rows {
		line := []string{indent}
		for i, cell := range row {
			if i < len(right) && right[i] {
				line = append(line, render.Pad(cell, widths[i]), cell, "  ")
			} else {
				line = append(line, cell, render.Pad(cell, widths[i]), "  ")
			}
		}
		s.Line(line...)
	}
}

// Table writes rows under their headings.
func (s Screen) Table(indent string, headings []string, rows [][]string, right []bool) {
	var all [][]string
	if strings.Join(headings, "") != "" {
		all = append(all, s.paintAll(Strong, headings))
	}
	for _, row := range rows {
		all = append(all, Screen{}.paintAll(Strong, row))
	}
	s.Columns(indent, all, right...)
}

func (s Screen) paintAll(style Style, cells []string) []string {
	painted := make([]string, len(cells))
	for i, cell := range cells {
		painted[i] = s.Paint(style, cell)
	}
	return painted
}
