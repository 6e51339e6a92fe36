package check

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// A chartRow is a row of a table or ladder, from whichever layer.
type chartRow struct {
	*syntax.Row
	whole *syntax.Row // with its effects
	layer int
	key   *ir.Key
}

// chart lowers a table or ladder to a look-up and a switch over its rows.
func (s *scope) chart() *ir.Node {
	def, at := s.rule.def, ir.At(s.rule.Span)
	chart := &ir.Chart{}
	if def.Value != nil {
		chart.Down = s.axis(def.Value)
		s.restoreRows(chart.Down)
	}
	rows, header := s.chartRows()
	chart.Down, rows = s.down(chart.Down, rows)
	if len(rows) == 0 || def.Across != nil && s.effectAcross(rows) {
		return at.Broken()
	}
	for _, row := range rows {
		row.key.Results = row.Cells[1:]
		chart.Down.Keys = append(chart.Down.Keys, row.key)
	}
	if header != nil {
		chart.Headings = names.Of(header.Cells, s.headingText)
	}
	if def.Across != nil {
		chart.Across = s.axis(def.Across)
		noteOdds(chart.Across, header.Cells[1:])
		for _, cell := range header.Cells[1:] {
			chart.Across.Keys = append(chart.Across.Keys, s.key(chart.Across, cell, 0))
		}
		stackCeilings(chart.Across)
		partSlashes(chart.Across)
	}
	stackCeilings(chart.Down)
	partSlashes(chart.Down)
	t := s.results(chart, header, rows)
	if s.trial {
		return at.Broken().As(t)
	}
	s.rule.Chart = chart
	if header != nil && def.Value != nil {
		s.checkHeadingDice(chart, header.Cells[0])
	}
	s.effects(chart, rows)
	if t.IsUnknown() || chart.Down.Doubtful || chart.Across != nil && chart.Across.Doubtful {
		return at.Broken()
	}
	return s.fit(lookUp(at, chart, t), s.rule.Result, "the result of "+s.rule.Name)
}

// down checks what picks a row. It returns the rows that are left, in their order, each with its key.
// A is the axis of a table that has an `on`.
func (s *scope) down(a *ir.Axis, rows []*chartRow) (*ir.Axis, []*chartRow) {
	switch picking := s.layout().picking; {
	case picking == ir.ByCondition:
		return s.conditions(rows)
	case picking.SharesDie():
		return s.shares(picking, rows)
	}
	keys := make([]source.Span, len(rows))
	for i, row := range rows {
		keys[i] = row.Cells[0]
	}
	noteOdds(a, keys)
	for _, row := range rows {
		row.key = s.key(a, row.Cells[0], row.layer)
	}
	if s.rule.Kind == ir.LadderKind {
		rows = s.rungs(a, rows)
	}
	return a, rows
}

// chartRows gathers the rows of the table and of each amendment that fits it.
func (s *scope) chartRows() (rows []*chartRow, header *syntax.Row) {
	l := s.layout()
	if len(l.grids) == 0 || len(l.grids[0].Rows) == 0 || s.lacksOn() {
		return nil, nil
	}
	for layer, grid := range l.grids {
		if len(grid.Rows) == 0 || layer > 0 && !s.sameColumns(l.whole[0], l.whole[layer]) {
			continue
		}
		for i, row := range grid.Rows {
			rows = append(rows, &chartRow{Row: row, layer: layer, whole: l.whole[layer].Rows[i]})
		}
	}
	if s.rule.Kind == ir.TableKind && len(rows[0].whole.Cells) < 2 {
		s.errorf(diag.WrongColumns, rows[0].Span, "this table has keys but no results").
			Hintf("Put a bar after each key, then its result, as in: | 1-3 | Miss |")
		return nil, nil
	}
	return rows, l.grids[0].Header
}

// sameColumns checks an amendment's header against the table's.
func (s *scope) sameColumns(base, change *syntax.Grid) bool {
	same := len(change.Rows[0].Cells) == len(base.Rows[0].Cells)
	if same && base.Header != nil && change.Header != nil {
		same = slices.EqualFunc(base.Header.Cells[1:], change.Header.Cells[1:], func(a, b source.Span) bool {
			return names.FromHeading(s.headingText(a)) == names.FromHeading(s.headingText(b))
		})
	}
	if !same {
		model := cmp.Or(base.Header, base.Rows[0])
		d := s.errorf(diag.WrongColumns, cmp.Or(change.Header, change.Rows[0]).Span,
			"an amendment must have the same columns as %s", s.rule.Name).
			See(model.Span, "its columns").Hintf("Copy its header, or use `replace` to change the columns.")
		if base.Header == nil && s.layout().picking == ir.ByLot {
			d.Hintf("Each line is one row. If it starts with a number, put a bar at each end of it.")
		}
	}
	return same
}

// results fills in the chart's cells, and returns the type that calling it gives.
func (s *scope) results(chart *ir.Chart, header *syntax.Row, rows []*chartRow) *value.Type {
	width := len(rows[0].Cells) - 1
	chart.Cells = make([][]*ir.Node, len(rows))
	for i := range rows {
		chart.Cells[i] = make([]*ir.Node, width)
	}
	known := s.rule.Result
	heading := func(i int) source.Span {
		if header == nil {
			return source.Span{}
		}
		return header.Cells[i]
	}
	switch {
	case width == 0 && s.rule.Kind == ir.TableKind: // it has only effects
		return value.Nothing
	case width == 0:
		return rungType(chart.Down)
	case chart.Across != nil:
		return s.column(chart, rows, 0, width, heading(0), known)
	case width == 1:
		return s.column(chart, rows, 0, 1, heading(1), known)
	}
	row := &value.Record{Part: s.rule.Part, Name: s.rule.Name, Span: s.rule.Span}
	for i := range width {
		field := &value.Field{Name: names.FromHeading(chart.Headings[i+1]), Title: chart.Headings[i+1], Span: heading(i + 1)}
		if field.Name == "" || !row.Add(field) {
			return s.fail(diag.RepeatedName.Errorf(heading(i+1), "each result needs a heading of its own").
				Hintf("A row's results are told apart by their headings.")).Type
		}
		var t *value.Type
		if known != nil && known.Kind == value.RowKind && i < len(known.Record.Fields) {
			t = known.Record.Fields[i].Type
		}
		field.Type = s.column(chart, rows, i, i+1, heading(i+1), t)
	}
	t := s.rowType(row)
	s.noteColumns(t, row)
	return t
}

// rowType returns the type of the table's rows, which is the old one wherever a variant keeps the columns.
func (s *scope) rowType(row *value.Record) *value.Type {
	old := cmp.Or(s.rule.Result, s.hint)
	if old != nil && old.Kind == value.RowKind && slices.EqualFunc(old.Record.Fields, row.Fields, func(a, b *value.Field) bool {
		return a.Name == b.Name && value.Common(a.Type, b.Type) != nil
	}) {
		keepPrinting(old.Record, row)
		return old
	}
	return &value.Type{Kind: value.RowKind, Record: row}
}

func rungType(a *ir.Axis) *value.Type {
	if a.Ratios && a.Type.IsNumber() {
		return value.Ratio
	}
	return a.Type
}

// lookUp builds the code of a chart that gives a t.
func lookUp(at ir.At, chart *ir.Chart, t *value.Type) *ir.Node {
	steps := at.Steps()
	row, found := find(steps, chart.Down)
	var column *ir.Node
	if chart.Across != nil {
		var across *ir.Node
		column, across = find(steps, chart.Across)
		found = ops.Format(at, found, at.Text(" under "), across)
	}
	tell := at.Tell(ir.Found, found)
	tell.Axis = chart.Down
	steps.Add(tell)
	cases := []*ir.Node{row}
	for i, cells := range chart.Cells {
		switch {
		case column != nil:
			cases = append(cases, at.Node(ir.Switch, t, append([]*ir.Node{column}, cells...)...))
		case t.Kind == value.NothingKind:
		case len(cells) == 0:
			cases = append(cases, rungValue(at, chart.Down, i).As(t))
		case len(cells) == 1:
			cases = append(cases, cells[0])
		default:
			cases = append(cases, ops.Listing(at, t, cells...))
		}
	}
	result, told := at.Do(), at.Text("")
	if t.Kind != value.NothingKind {
		result = steps.Hold(at.Node(ir.Switch, t, cases...))
		told = result
	}
	outcome := at.Tell(ir.Outcome, told)
	outcome.Axis = chart.Down
	steps.Add(outcome)
	for _, column := range chart.Effects {
		steps.Add(doEffect(at, row, column))
	}
	return steps.Give(result)
}

func rungValue(at ir.At, a *ir.Axis, i int) *ir.Node {
	rung := a.Keys[i].Bands[0].Low
	if rung.Moving > 0 {
		return a.Moving[rung.Moving-1]
	}
	return at.Const(a.Type, rung.Value)
}

// find adds the steps that work out an axis's key. It returns the index found, and words for it.
func find(steps *ir.Steps, a *ir.Axis) (index, explanation *ir.Node) {
	args := []*ir.Node{steps.Hold(itemised(a.On))}
	if a.Shift != nil {
		args = append(args, steps.Hold(a.Shift))
	}
	for _, bound := range a.Moving {
		args = append(args, steps.Hold(bound))
	}
	at := ir.At(a.On.Span)
	return steps.Hold(ops.Lookup(at, a, args)), ops.Explain(at, a, args)
}
