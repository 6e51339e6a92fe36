package render

import (
	"encoding/csv"
	"math"
	"slices"
	"strings"
)

// A Report is some figures that can be drawn in any format.
type Report interface {
	heading() string
	figures() []Figure
	records() [][]string
}

// Draw writes a report in a format: text, json, csv, markdown or html.
func Draw(s Screen, format string, r Report) error {
	switch format {
	case "json":
		return JSON(s.Out, r)
	case "csv":
		return csv.NewWriter(s.Out).WriteAll(r.records())
	case "html":
		return page(s.Out, "figures.html", figuresPage{r.heading(), r.figures()})
	case "markdown":
		s.Line("# ", Markdown(r.heading()))
	}
	for i, f := range r.figures() {
		if format == "markdown" {
			s.markdownFigure(f)
			continue
		}
		if i > 0 {
			s.Line()
		}
		s.figure(f)
	}
	return nil
}

type figuresPage struct {
	Title   string
	Figures []Figure
}

// Inert keeps text from being taken for a formula when a spreadsheet opens it.
func Inert(text string) string {
	if text = Clean(text); strings.IndexAny(strings.TrimLeft(text, " "), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

// bar draws a share of a width in eighths of a character.
func bar(share float64, width int) string {
	eighths := int(math.Round(share * float64(8*width)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func (s Screen) figure(f Figure) {
	var rows [][]string
	if f.Headings != nil {
		rows = append(rows, s.paintAll(Faint, f.Headings))
	}
	for _, row := range f.Rows {
		rows = append(rows, Screen{}.paintAll(Faint, row.Cells))
	}
	var right []bool
	if len(rows) > 0 {
		right = slices.Repeat([]bool{!f.Words}, len(rows[0]))
		right[0] = f.Headings != nil && !f.Words && f.Headings[1] == "chance"
	}
	if f.HasBars() && len(f.Series) == 0 {
		right = s.addBars(f, rows, right)
	}
	var body strings.Builder
	Screen{Out: &body}.Columns("  ", rows, right...)
	title, width := s.Paint(Strong, f.Title), 0
	for line := range strings.Lines(body.String()) {
		width = max(width, Width(strings.TrimSuffix(line, "\n")))
	}
	s.Line(title, "  ", Pad(title+"  "+f.Method, width), s.Paint(Faint, f.Method))
	if body.Len() > 0 {
		s.Line(strings.TrimSuffix(body.String(), "\n"))
	}
	for _, note := range f.Notes {
		s.Wrap("  ", note)
	}
}

// addBars puts a column of bars into a figure's rows, as long as the terminal has room for.
func (s Screen) addBars(f Figure, rows [][]string, right []bool) []bool {
	used := 2
	for i := range rows[0] {
		used += 2 + Width(slices.MaxFunc(rows, func(a, b []string) int { return Width(a[i]) - Width(b[i]) })[i])
	}
	width, top := min(40, max(10, max(s.Width, 80)-used)), len(rows)-len(f.Rows)
	for i := range rows {
		drawn := ""
		if i >= top && len(f.Rows[i-top].Bars) > 0 {
			drawn = s.Paint(Accent, bar(f.Rows[i-top].Bars[0], width))
		}
		rows[i] = slices.Insert(rows[i], f.BarsAfter, drawn)
	}
	return slices.Insert(right, f.BarsAfter, false)
}

func (s Screen) markdownFigure(f Figure) {
	s.Line("\n## ", Markdown(f.Title), "\n")
	if len(f.Rows) > 0 {
		rows := make([][]string, len(f.Rows))
		for i, row := range f.Rows {
			rows[i] = row.Cells
		}
		s.MarkdownTable(f.Headings, rows)
		s.Line()
	}
	for _, note := range slices.Concat([]string{f.Method}, f.Notes) {
		if note != "" {
			s.Line("- ", Markdown(note))
		}
	}
}
