package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/ide"
	"rulesrun/internal/render"
)

func (s *server) hover(ctx context.Context, p positionParams) (*hover, error) {
	d, offset, err := s.askedAt(ctx, p)
	if err != nil {
		return nil, err
	}
	found := d.analysis.Hover(ctx, offset)
	if found == nil {
		return nil, nil
	}
	markdown := slices.Contains(s.client.TextDocument.Hover.ContentFormat, "markdown")
	return &hover{explain(found, markdown), d.ruler.span(found.Range)}, nil
}

func explain(h *ide.Hover, markdown bool) markup {
	var paragraphs []string
	add := func(text string, mark func(string) string) {
		if text = strings.TrimSpace(text); text == "" {
			return
		}
		if markdown {
			text = mark(text)
		}
		paragraphs = append(paragraphs, text)
	}
	add(h.Signature, fenced)
	add(h.Title, func(title string) string { return "**" + escaped(title) + "**" })
	for line := range strings.Lines(h.Help) {
		add(line, escaped)
	}
	add(table(h), fenced)
	if h.From != "" {
		add("From "+filepath.Base(h.From), escaped)
	}
	if markdown {
		return markup{"markdown", strings.Join(paragraphs, "\n\n")}
	}
	return markup{"plaintext", strings.Join(paragraphs, "\n\n")}
}

// fenced returns a block of code, whose fence is longer than any in it.
func fenced(code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + "rules\n" + code + "\n" + fence
}

// escaped keeps a user's text from being taken for links, pictures or HTML.
func escaped(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>&#|~", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// table lines a table up as a rule file would, with its chances in a last column.
func table(h *ide.Hover) string {
	if len(h.Rows) == 0 {
		return ""
	}
	rows := [][]string{slices.Clone(h.Headings)}
	for _, row := range h.Rows {
		rows = append(rows, slices.Clone(row.Cells))
	}
	if slices.ContainsFunc(h.Rows, func(row ide.Row) bool { return row.Chance != "" }) {
		rows[0] = append(rows[0], "Chance")
		for i, row := range h.Rows {
			rows[i+1] = append(rows[i+1], row.Chance)
		}
	}
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], render.Width(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			out.WriteString("| " + cell + strings.Repeat(" ", widths[i]-render.Width(cell)+1))
		}
		out.WriteString("|\n")
	}
	return out.String()
}
