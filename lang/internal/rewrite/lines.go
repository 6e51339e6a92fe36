package rewrite

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/syntax"
)

// This file writes the single lines of a chart's declaration.

// head writes the first line. A replacement keeps its base's title and parameters without saying so.
func (x writing) head(mode syntax.Mode) string {
	head := string(mode) + " " + x.def.Keyword + " " + x.def.Name.Text
	if x.decl != nil && x.decl.Title != "" && x.decl.Mode == syntax.Amend {
		head += " " + value.QuoteText(x.decl.Title)
	}
	if mode == syntax.Amend {
		return head
	}
	clause := func(word string, e syntax.Expr) {
		if e != nil {
			head += " " + word + " " + x.code(e.Span())
		}
	}
	clause("on", x.base.Value)
	clause("across", x.base.Across)
	if x.base.Rounding.Text != "" {
		head += " round " + x.base.Rounding.Text
	}
	clause("shift", x.base.Shift)
	return head
}

// help returns the base's comments, which a replacement must repeat if the sheet is to keep them.
func (x writing) help(mode syntax.Mode) string {
	if mode != syntax.Replace || x.base == nil {
		return ""
	}
	var help strings.Builder
	for _, at := range x.base.Written {
		for line := range strings.Lines(at.Text()) {
			if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") {
				break
			}
			help.WriteString(line + "\n")
		}
	}
	return help.String()
}

// header returns the line of a table's headings, if it has one.
func (x writing) header() []string {
	if len(x.base.Grids) == 0 || x.base.Grids[0].Header == nil {
		return nil
	}
	header := x.base.Grids[0].Header
	isHeader := func(r *draftRow) bool { return r.Base != nil && r.Base.Line.Text() == header.Span.Text() }
	if slices.ContainsFunc(x.rows, isHeader) {
		return nil // the checker took it for a row
	}
	return []string{barred(names.Of(header.Cells, x.heading))}
}

// limit returns the line that limits some modifiers, if a replacement must repeat one.
func (x writing) limit(mode syntax.Mode) []string {
	if mode != syntax.Replace || x.chart.Kind != ir.ModifiersKind || len(x.base.Clauses) == 0 {
		return nil
	}
	limit := x.base.Clauses[0]
	return []string{"limit " + x.code(limit.Value.Span()) + " to " + x.code(limit.To.Span())}
}

func barred(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

var arrivalWords = map[string]string{
	"needs": "needs", "eases": "eases by", "at": "at best", "from": "from turn", "certain": "certain on turn",
}

// line writes a row. It is empty for a line that an arrival does without.
func (x writing) line(row *draftRow) string {
	cells := names.Of(row.Cells, func(c worksheet.Cell) string { return c.Written })
	switch x.chart.Kind {
	case ir.ModifiersKind:
		return cells[worksheet.Amount] + " " + quoted(cells[worksheet.Label]) +
			after(" per ", cells[worksheet.Per]) + after(" when ", cells[worksheet.When])
	case ir.ArrivalKind:
		line := after(arrivalWords[cells[0]]+" ", cells[1])
		switch {
		case line == "" || cells[0] != "needs":
			return line
		case slices.ContainsFunc(x.def.Clauses, func(c *syntax.Clause) bool { return c.OrLess }):
			return line + " or less"
		}
		return line + " or more"
	}
	placed := slices.DeleteFunc(slices.Clone(row.Cells), func(c worksheet.Cell) bool { return c.Place == 0 })
	slices.SortFunc(placed, func(a, b worksheet.Cell) int { return a.Place - b.Place })
	return barred(names.Of(placed, func(c worksheet.Cell) string { return c.Written }))
}

// after puts some words before a text, unless that is empty.
func after(words, text string) string {
	if text == "" {
		return ""
	}
	return words + text
}
