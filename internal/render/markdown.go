package render

import (
	"regexp"
	"slices"
	"strings"
)

var (
	markdownMarks = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#!$]|://|^[-+=]")
	markdownCount = regexp.MustCompile(`^(\d+)([.)])( |$)`)
)

// Markdown returns one line of text with nothing in it that Markdown would act on.
func Markdown(text string) string {
	text = markdownMarks.ReplaceAllString(strings.TrimSpace(Clean(text)), `\$0`)
	return markdownCount.ReplaceAllString(text, `$1\$2$3`)
}

// MarkdownTable writes rows of plain text under their headings, which may be nil.
func (s Screen) MarkdownTable(headings []string, rows [][]string) {
	if headings == nil {
		headings = make([]string, len(rows[0]))
	}
	write := func(cells []string) {
		safe := make([]string, len(cells))
		for i, cell := range cells {
			safe[i] = Markdown(cell)
		}
		s.Line("| ", strings.Join(safe, " | "), " |")
	}
	write(headings)
	s.Line("|", strings.Join(slices.Repeat([]string{"---"}, len(headings)), "|"), "|")
	for _, row := range rows {
		write(row)
	}
}
