package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// Fill implements worksheet.Writer.
func (w Writer) Fill(sheet *worksheet.Sheet) {
	for _, c := range sheet.Charts {
		r := rule{w, w.Rules.Top(layers.Called, c.Name)}
		switch c.Kind {
		case ir.ModifiersKind:
			for i, m := range r.def.Modifiers {
				r.fillModifier(c.Rows[i], m)
			}
		case ir.ArrivalKind:
			r.fillArrival(c)
		default:
			r.fillTable(c)
		}
	}
}

// A rule is the top version of a chart's declaration.
type rule struct {
	Writer
	def *layers.Def
}

func (r rule) fillTable(c *worksheet.Chart) {
	holding := map[source.Span]*syntax.Row{}
	for _, grid := range r.def.Grids {
		for _, row := range append(slices.Clip(grid.Rows), grid.Header) { // the checker may take a header for a row
			if row == nil {
				continue
			}
			holding[row.Span.Slice(0, 0)] = row // the key of a row that is drawn by lot
			for _, cell := range row.Cells {
				holding[cell] = row
				if syntax.ShapeOf(cell) == syntax.Braced { // a condition's place leaves its braces out
					holding[cell.Slice(1, len(cell.Text())-1).Trim()] = row
				}
			}
		}
	}
	for _, row := range c.Rows {
		if written := holding[row.Cells[0].At]; written != nil {
			r.fillRow(row, written, c.Axis.Picking)
		}
	}
}

// fillRow places a row's key and results. The cells that are left are its effects, which a sheet puts last.
func (r rule) fillRow(row *worksheet.Row, written *syntax.Row, picking ir.Picking) {
	row.Line = written.Span
	taken := make([]bool, len(written.Cells))
	for i := range row.Cells {
		cell, place, isCode := &row.Cells[i], 0, picking == ir.ByCondition
		switch {
		case i == 0 && picking == ir.ByLot:
			continue
		case i > 0:
			isCode = cell.At.File == nil
			for place < len(taken)-1 && (taken[place] || !isCode && written.Cells[place] != cell.At) {
				place++
			}
		}
		taken[place] = true
		cell.Place = place + 1
		cell.At = written.Cells[place]
		if isCode {
			cell.Written = r.code(cell.At)
		} else {
			cell.Written = cmp.Or(cell.Written, r.prose(cell.At))
		}
		if row.Idle {
			cell.Shown = cell.Written
		}
	}
}

func (r rule) fillModifier(row *worksheet.Row, m *syntax.Modifier) {
	label := m.Label.Span()
	amount := label.File.Span(lines(m.Amount.Span()).Start, label.Start).Trim() // with any braces
	row.Line = amount.To(label)
	row.Cells[worksheet.Label].At = label
	row.Cells[worksheet.Label].Written = unquoted(r.prose(label))
	place := func(column int, at source.Span) {
		row.Cells[column].At = at
		row.Cells[column].Written = r.code(at)
		row.Line = row.Line.To(at)
	}
	place(worksheet.Amount, amount)
	if m.Per != nil {
		place(worksheet.Per, m.Per.Span())
	}
	if m.When != nil {
		place(worksheet.When, m.When.Span())
	}
}

func (r rule) fillArrival(c *worksheet.Chart) {
	for _, row := range c.Rows {
		for _, clause := range r.def.Clauses {
			if clause.Name.Key() == row.Cells[0].Written {
				row.Cells[1].At = clause.Value.Span()
				row.Cells[1].Written = r.code(clause.Value.Span())
				row.Line = clause.Name.Span.To(clause.Value.Span())
			}
		}
	}
}

func unquoted(label string) string {
	letters := []rune(label)
	return strings.ReplaceAll(string(letters[1:len(letters)-1]), `\"`, `"`)
}

func quoted(label string) string { return `"` + strings.ReplaceAll(label, `"`, `\"`) + `"` }

var (
	bracesPattern = pattern.New(`\{[^{}]*\}`)
	// A name comes with the dot before it, if it is a field, and with the bracket or colon after it.
	tokenPattern = pattern.New(`"(?:[^"\\]|\\.)*"|\.*[\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*)*[(:]?`)
)

// code returns an expression as the main file must write it, where a part's names are longer.
func (r rule) code(at source.Span) string { return r.lengthened(oneLine(at.Text()), at) }

// prose is code for text, in which only what stands in braces is an expression.
func (r rule) prose(at source.Span) string { return r.lengthenedInBraces(at.Text(), at) }

func (r rule) lengthenedInBraces(text string, at source.Span) string {
	return bracesPattern.ReplaceAllStringFunc(text, func(braced string) string { return r.lengthened(braced, at) })
}

func (r rule) lengthened(text string, at source.Span) string {
	part := layers.PartAt(at)
	if part == "" {
		return text
	}
	return tokenPattern.ReplaceAllStringFunc(text, func(token string) string {
		name := strings.TrimPrefix(token, "..")
		switch {
		case token[0] == '"':
			return r.lengthenedInBraces(token, at)
		case name[0] == '.' || strings.HasSuffix(name, ":") || !r.declares(name, at):
			return token
		}
		return strings.TrimSuffix(token, name) + names.Full(part, name)
	})
}

// declares reports whether a run of names with dots between starts with something that is declared.
func (r rule) declares(token string, at source.Span) bool {
	name, called := strings.CutSuffix(token, "(")
	if called && r.Rules.Find(layers.Called, syntax.Name{Text: name, Span: at}) != nil {
		return true
	}
	steps := strings.Split(name, ".")
	if slices.ContainsFunc(r.def.Params, func(p *syntax.Field) bool { return p.Name.Key() == names.Fold(steps[0]) }) {
		return false
	}
	for i := range steps {
		start := syntax.Name{Text: strings.Join(steps[:i+1], "."), Span: at}
		if i+1 < len(steps) && r.Rules.Find(layers.Called, start) != nil || // as in NAME.on_turn(3)
			(!called || i+1 < len(steps)) && r.Rules.Find(layers.Values, start) != nil {
			return true
		}
	}
	return false
}

// heading returns a column's heading as the main file must write it, with the type that it may end in.
func (r rule) heading(at source.Span) string {
	text := r.prose(at)
	start := strings.LastIndexAny(text, ": ") + 1
	if def := r.Rules.Find(layers.Types, syntax.Name{Text: text[start:], Span: at}); def != nil &&
		strings.Contains(text, ":") {
		return text[:start] + def.Name.Text
	}
	return text
}
