package render

import (
	"encoding/csv"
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
