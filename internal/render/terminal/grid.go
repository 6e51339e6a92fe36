package terminal

import (
	"cmp"
	"math"
	"strings"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"

	"rulesrun/internal/render"
)

const (
	cellFrame = 3   // the columns that a cell's padding and one of its rules take
	cellHang  = " " // goes before the rest of a broken line, to tell it from the next item in the cell
)

// A gridColumn is a heading and the cells under it.
type gridColumn []string

// Grid writes ruled cells, which may have several lines. It fits the page by breaking lines between
// words and, if that is not enough, by going on in another grid with the same first column.
func (s Screen) Grid(indent string, headings []string, rows [][]string) {
	columns := make([]gridColumn, len(headings))
	for _, row := range append([][]string{headings}, rows...) {
		for i, cell := range row {
			columns[i] = append(columns[i], render.CleanLines(strings.ReplaceAll(cell, "\t", " ")))
		}
	}
	room := min(pageWidth, cmp.Or(s.Width, pageWidth)) - render.Width(indent)
	side, rest := columns[0], columns[1:]
	sideWidth := 1 + side.brokenAt(0).width()
	for first := true; first || len(rest) > 0; first = false {
		part, least := []gridColumn{side}, sideWidth
		for ; len(rest) > 0; rest = rest[1:] {
			if least += rest[0].brokenAt(0).width(); least > room && len(part) > 1 {
				break
			}
			part = append(part, rest[0])
		}
		for line := range strings.SplitSeq(s.ruled(fitted(part, room)), "\n") {
			s.Line(indent, line)
		}
	}
}

// width returns how much of the page a column takes.
func (c gridColumn) width() int { return lipgloss.Width(strings.Join(c, "\n")) + cellFrame }

// clutter weighs a column's lines. It is better to break a heading than what is under it.
func (c gridColumn) clutter() int {
	return strings.Count(c[0], "\n") + 3*strings.Count(strings.Join(c[1:], ""), "\n")
}

// brokenAt returns a column with its lines broken to take no more than a width, as far as their words allow.
func (c gridColumn) brokenAt(width int) gridColumn {
	broken := make(gridColumn, len(c))
	for i, cell := range c {
		hang := strings.Repeat(cellHang, min(i, 1))
		var lines []string
		for line := range strings.SplitSeq(cell, "\n") {
			if line == "" || render.Width(line) <= width-cellFrame {
				lines = append(lines, line)
			} else {
				lines = append(lines, breakLines(line, width-cellFrame, hang)...)
			}
		}
		broken[i] = strings.Join(lines, "\n")
	}
	return broken
}

// fitted narrows columns until they fit some room, each time taking the one that gains most for the least clutter.
func fitted(columns []gridColumn, room int) []gridColumn {
	type narrowing struct {
		column gridColumn
		gain   int
		price  float64
	}
	now, next := make([]gridColumn, len(columns)), make([]narrowing, len(columns))
	take := func(i int, c gridColumn) {
		now[i] = c
		narrower := columns[i].brokenAt(min(c.width(), room) - 1)
		next[i] = narrowing{column: narrower, gain: c.width() - narrower.width(), price: math.Inf(1)}
		if next[i].gain > 0 {
			next[i].price = float64(narrower.clutter()-c.clutter()) / float64(next[i].gain)
		}
	}
	total := 1
	for i, c := range columns {
		take(i, c)
		total += c.width()
	}
	for total > room {
		best := 0
		for i := range next {
			if next[i].price < next[best].price {
				best = i
			}
		}
		if next[best].gain <= 0 {
			break // a word is wider than the page
		}
		total -= next[best].gain
		take(best, next[best].column)
	}
	return now
}

func (s Screen) ruled(columns []gridColumn) string {
	rows := make([][]string, len(columns[0]))
	for x, c := range columns {
		for y, cell := range c {
			if x == 0 || y == 0 {
				cell = strings.Join(s.paintAll(Strong, strings.Split(cell, "\n")), "\n")
			}
			rows[y] = append(rows[y], cell)
		}
	}
	// The headings are given as a row, since the library would cut a heading to one line.
	padded := lipgloss.NewStyle().Padding(0, 1)
	return table.New().BorderRow(true).Rows(rows...).StyleFunc(func(int, int) Style { return padded }).String()
}
