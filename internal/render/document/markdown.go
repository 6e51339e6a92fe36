package document

import (
	"io"
	"slices"
	"strings"

	"rulesrun/internal/pattern"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A markdown is a Markdown document as far as it has been written.
type markdown struct{ text strings.Builder }

// writeMarkdown writes whatever draw makes of some data.
func writeMarkdown[T any](out io.Writer, draw func(*markdown, T), data T) error {
	var m markdown
	draw(&m, data)
	_, err := io.WriteString(out, m.text.String())
	return err
}

// line adds a line that has been made of escaped parts.
func (m *markdown) line(parts ...string) {
	m.text.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

var (
	markdownMarks = pattern.New("[\\\\`*_\\[\\]<>|&~#!$]|://|^[-+=]")
	markdownCount = pattern.New(`^(\d+)([.)])( |$)`)
)

// escape returns one line of text with nothing in it that Markdown would act on.
func escape(text string) string {
	text = markdownMarks.ReplaceAllString(strings.TrimSpace(render.Clean(text)), `\$0`)
	return markdownCount.ReplaceAllString(text, `$1\$2$3`)
}

// table writes rows of plain text under their headings, which may be nil.
func (m *markdown) table(headings []string, rows [][]string) {
	if headings == nil {
		headings = make([]string, len(rows[0]))
	}
	write := func(cells []string) {
		safe := make([]string, len(cells))
		for i, cell := range cells {
			safe[i] = escape(cell)
		}
		m.line("| ", strings.Join(safe, " | "), " |")
	}
	write(headings)
	m.line("|", strings.Join(slices.Repeat([]string{"---"}, len(headings)), "|"), "|")
	for _, row := range rows {
		write(row)
	}
}

func (m *markdown) report(r render.Printable) {
	m.line("# ", escape(r.Heading()))
	m.paragraphs(warnings(r)...)
	for _, f := range r.Figures() {
		m.figure(f)
	}
}

func (m *markdown) figure(f render.Figure) {
	m.line("\n## ", escape(f.Title), "\n")
	if len(f.Rows) > 0 {
		rows := make([][]string, len(f.Rows))
		for i, row := range f.Rows {
			rows[i] = row.Cells
		}
		m.table(f.Headings, rows)
		m.line()
	}
	for _, note := range slices.Concat([]string{f.Method}, f.Notes) {
		if note != "" {
			m.line("- ", escape(note))
		}
	}
}

func (m *markdown) sheet(p render.SheetPage) {
	m.line("# ", escape(p.Title))
	m.paragraphs(p.About...)
	level := "\n## "
	for _, panel := range p.Panels {
		if part := panel.Part; part != nil {
			m.line("\n## ", escape(part.Title))
			m.paragraphs(part.About...)
			level = "\n### "
		}
		m.line(level, escape(panel.Title))
		m.paragraphs(panel.Lead)
		if len(panel.Rows) > 0 {
			m.line()
			m.table(panel.Headings, panel.Cells())
		}
		for _, entry := range panel.Entries {
			m.line("\n**", escape(entry.Cells[0]), ":** ", escape(entry.Cells[1]))
		}
		m.paragraphs(panel.Help...)
	}
}

func (m *markdown) paragraphs(paragraphs ...string) {
	for _, text := range paragraphs {
		if text = escape(text); text != "" {
			m.line("\n", text)
		}
	}
}

func (m *markdown) handout(p handoutPage) {
	m.line("# ", escape(p.Title))
	m.paragraphs(p.Scenario, p.For)
	for _, part := range p.Parts {
		if part.Label != "" {
			m.line("\n---\n\n**", escape(part.Label), "**")
		}
		if part.IsSaid() {
			m.paragraphs(part.Text)
		} else {
			m.shown(part.Event)
		}
	}
	if len(p.SmallPrint) > 0 {
		m.line("\n## The working\n")
	}
	for _, line := range p.SmallPrint {
		m.line("    ", line) // an indented block is taken as it stands
	}
}

func (m *markdown) shown(e interp.Event) {
	if e.Text != "" {
		m.line("\n## ", escape(e.Text))
	}
	if len(e.Rows) == 0 {
		m.line("\nNone.")
		return
	}
	rows := make([][]string, len(e.Rows))
	for i, row := range e.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], strings.ReplaceAll(cell, "\n", "; "))
		}
	}
	m.line()
	m.table(e.Headings, rows)
}
