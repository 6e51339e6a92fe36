package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// effectColumns returns the columns in which some layer has an effect.
func (s *scope) effectColumns(grids []*syntax.Grid) (columns []int) {
	if s.rule.def.Across != nil || len(grids) == 0 || len(grids[0].Rows) == 0 {
		return nil
	}
	width := len(grids[0].Rows[0].Cells)
	for i := 1; i < width; i++ {
		acts := func(row *syntax.Row) bool { return len(row.Cells) == width && s.isEffect(row.Cells[i]) }
		if slices.ContainsFunc(grids, func(grid *syntax.Grid) bool { return slices.ContainsFunc(grid.Rows, acts) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// isEffect reports whether a cell is a `set`, or a call of a procedure that gives no result. It goes by
// what is written, and not by types, since the procedure's type may be waiting on this table's.
func (s *scope) isEffect(cell source.Span) bool {
	if syntax.IsSet(cell) {
		return true
	}
	statement := syntax.ParseEffect(cell, new(diag.List))
	if conditional, ok := statement.(*syntax.If); ok {
		statement = conditional.Branches[0].Body[0]
	}
	do, ok := statement.(*syntax.Do)
	if !ok {
		return false
	}
	call, ok := do.Call.(*syntax.Call)
	if !ok {
		return false
	}
	def := s.merged.Find(layers.Called, syntax.Name{Text: call.Fun.Span().Text(), Span: call.Span()})
	return def != nil && def.Keyword == "procedure" && def.Type == nil && !givesResult(def.Body)
}

func givesResult(body []syntax.Stmt) bool {
	return slices.ContainsFunc(body, func(statement syntax.Stmt) bool {
		switch x := statement.(type) {
		case *syntax.Return:
			return x.Value != nil
		case *syntax.If:
			return slices.ContainsFunc(x.Branches, func(b *syntax.Branch) bool { return givesResult(b.Body) })
		case *syntax.For:
			return givesResult(x.Body)
		case *syntax.Repeat:
			return givesResult(x.Body)
		case *syntax.While:
			return givesResult(x.Body)
		case *syntax.Secret:
			return givesResult(x.Body)
		}
		return false
	})
}

// effects checks a chart's columns of effects.
func (s *scope) effects(chart *ir.Chart, rows []*chartRow) {
	l := s.layout()
	for _, i := range l.effects {
		column := ir.EffectColumn{Heading: "effect"}
		if header := l.whole[0].Header; header != nil {
			column.Heading = header.Cells[i].Text()
		}
		for _, row := range rows {
			step := s.effect(row.whole.Cells[i])
			if step != nil {
				labelThrows(step, column.Heading)
			}
			column.Steps = append(column.Steps, step)
		}
		chart.Effects = append(chart.Effects, column)
	}
}

// effectAcross reports an effect in a table whose columns are keys, which has no place for one.
func (s *scope) effectAcross(rows []*chartRow) bool {
	for _, row := range rows {
		if i := slices.IndexFunc(row.Cells[1:], s.isEffect); i >= 0 {
			s.errorf(diag.OutOfPlace, row.Cells[i+1], "a table with `across` cannot hold effects").
				Hintf("Give a result here, and act on it in a second table that is looked up on this one.")
			return true
		}
	}
	return false
}

func (s *scope) effect(cell source.Span) *ir.Node {
	if syntax.ShapeOf(cell) == syntax.Empty {
		return nil
	}
	before := len(*s.diags)
	statement := syntax.ParseEffect(cell, s.diags)
	switch {
	case len(*s.diags) > before || s.diags.Full():
		return ir.At(cell).Broken()
	case statement == nil:
		return s.fail(diag.WrongType.Errorf(cell, "this column holds effects, and %s is not one",
			names.Quote(cell.Text())).
			Hintf("Write - for none, or in braces a `set` or a call, as in {set crowns += 1}. " +
				"Words for the players go in a column of their own."))
	}
	return s.statement(statement)
}

// doEffect does what a column holds for the row at an index.
func doEffect(at ir.At, row *ir.Node, column ir.EffectColumn) *ir.Node {
	cases := []*ir.Node{row}
	for _, step := range column.Steps {
		if step == nil {
			step = at.Do()
		}
		cases = append(cases, step)
	}
	return at.Node(ir.Switch, value.Nothing, cases...)
}
