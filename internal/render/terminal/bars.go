package terminal

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"rulesrun/internal/render"
)

const (
	// usualWidth is what bars and words are fitted to when there is no terminal to measure.
	usualWidth = 80
	// gap is the space before each column.
	gap = 2
)

// Report draws each of a report's figures.
func (s Screen) Report(r render.Printable) { s.ReportFrom(r, 0, true) }

// ReportFrom goes on with a report of which some figures have been drawn, and returns how many then have.
// Any summary comes last, and only once the report is finished.
func (s Screen) ReportFrom(r render.Printable, drawn int, finished bool) int {
	var figures, summaries []render.Figure
	for _, f := range r.Figures() {
		if !f.Summary {
			figures = append(figures, f)
		} else if finished {
			summaries = append(summaries, f)
		}
	}
	for figures = append(figures, summaries...); drawn < len(figures); drawn++ {
		if drawn > 0 {
			s.Line()
		}
		s.figure(figures[drawn])
	}
	return drawn
}

// figure draws a Figure as text.
func (s Screen) figure(f render.Figure) {
	var body strings.Builder
	inner := s
	inner.Out = &body
	switch {
	case f.Words && f.Headings != nil:
		inner.Table("  ", f.Headings, f.Cells(), nil)
	case f.Words:
		inner.wordRows(f)
	default:
		inner.numberRows(f)
	}
	room := cmp.Or(s.Width, pageWidth)
	title, method := s.Paint(Strong, f.Title), s.Paint(Faint, f.Method)
	if both := title + "  " + method; render.Width(both) > room && method != "" {
		s.Line(title)
		s.Line("  ", method)
	} else {
		s.Line(title, "  ", render.Pad(both, min(room, lipgloss.Width(body.String()))), method)
	}
	if body.Len() > 0 {
		s.Line(strings.TrimSuffix(body.String(), "\n"))
	}
	for _, note := range f.Notes {
		s.Wrap("  ", note)
	}
}

// wordRows writes two columns of words, each wrapped to fit.
func (s Screen) wordRows(f render.Figure) {
	room := max(40, min(cmp.Or(s.Width, usualWidth), pageWidth)) - 2*gap
	left := 0
	for _, row := range f.Rows {
		left = min(max(left, render.Width(render.Clean(row.Cells[0]))), room*3/5)
	}
	for _, row := range f.Rows {
		first, second := breakLines(row.Cells[0], left, "  "), breakLines(row.Cells[1], room-left, "  ")
		for i := range max(len(first), len(second), 1) {
			first, second = append(first, ""), append(second, "")
			s.Line("  ", first[i], render.Pad(first[i], left), "  ", second[i])
		}
	}
}

// A column is the safe cells of one column of a Figure, from its heading down.
type column struct {
	cells []string
	width int
	right bool
}

func (c *column) add(cell string) {
	c.cells, c.width = append(c.cells, cell), max(c.width, render.Width(cell))
}

func widthOf(columns ...column) (width int) {
	for _, c := range columns {
		width += gap + c.width
	}
	return width
}

// numberRows writes a figure's columns and bars. Columns that do not fit go in another block below.
func (s Screen) numberRows(f render.Figure) {
	if len(f.Rows) == 0 {
		return
	}
	f.Rows = withLabelsWrapped(f.Rows)
	columns := s.withBars(f, s.columnsOf(f))
	for rest := columns[1:]; len(rest) > 0; {
		n := 1
		for n < len(rest) && widthOf(columns[0])+widthOf(rest[:n+1]...) <= cmp.Or(s.Width, pageWidth) {
			n++
		}
		if widthOf(columns[0]) > usualWidth/2 { // another block would gain too little
			n = len(rest)
		}
		s.block(append(columns[:1:1], rest[:n]...))
		if rest = rest[n:]; len(rest) > 0 {
			s.Line()
		}
	}
}

// withLabelsWrapped carries each long label over to rows of its own, so that the figures keep to their columns.
func withLabelsWrapped(rows []render.FigureRow) (wrapped []render.FigureRow) {
	const widest = 48
	for _, row := range rows {
		if render.Width(render.Clean(row.Cells[0])) <= widest {
			wrapped = append(wrapped, row)
			continue
		}
		row.Cells = slices.Clone(row.Cells)
		for _, line := range breakLines(row.Cells[0], widest, "  ") {
			row.Cells[0] = line
			wrapped = append(wrapped, row)
			row = render.FigureRow{Cells: make([]string, len(row.Cells))}
		}
	}
	return wrapped
}

func (s Screen) columnsOf(f render.Figure) []column {
	columns := make([]column, len(f.Rows[0].Cells))
	for i := range columns {
		c := &columns[i]
		c.right = i > 0 || f.Headings != nil && f.Headings[1] == "chance"
		if f.Headings != nil {
			c.add(s.Paint(Faint, f.Headings[i]))
		}
		for _, row := range f.Rows {
			c.add(render.Clean(row.Cells[i]))
		}
	}
	if last := len(columns) - 1; widthOf(columns[last]) == gap && last >= 2 {
		return columns[:last]
	}
	return columns
}

// withBars adds a column for each series of bars, after its figures, if there is room.
func (s Screen) withBars(f render.Figure, columns []column) []column {
	const shortest, longest = 6, 40
	series := max(1, len(f.Series))
	width := min(longest/series, (cmp.Or(s.Width, usualWidth)-widthOf(columns...))/series-gap)
	if !f.HasBars() || width < shortest {
		return columns
	}
	for i := series - 1; i >= 0; i-- {
		bars := column{cells: make([]string, len(columns[0].cells)-len(f.Rows))}
		for _, row := range f.Rows {
			drawn, colour := "", Accent
			if i > 0 || row.Fall {
				colour = secondSeries
			}
			if len(row.Bars) > 0 {
				drawn = s.Paint(colour, bar(row.Bars[i], width))
			}
			bars.add(drawn)
		}
		at := f.BarsAfter
		if series > 1 {
			at = 2 + i
		}
		columns = slices.Insert(columns, min(at, len(columns)), bars)
	}
	return columns
}

var secondSeries = lipgloss.NewStyle().Foreground(lipgloss.Yellow)

// bar draws a share of a width in eighths of a character.
func bar(share float64, width int) string {
	eighths := int(math.Round(share * float64(8*width)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func (s Screen) block(columns []column) {
	rows := make([][]string, len(columns[0].cells))
	right := make([]bool, len(columns))
	for i, c := range columns {
		right[i] = c.right
		for j, cell := range c.cells {
			rows[j] = append(rows[j], cell)
		}
	}
	s.Columns("  ", rows, right...)
}
