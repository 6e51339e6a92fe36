package sheet

import (
	"cmp"
	"math"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

const firstThatApplies = "Take the first row that applies."

// table lays out a table or a ladder.
func (w *wording) table(c *Chart, chart *ir.Chart) {
	down := chart.Down
	w.owners = ownersOf(down.Owner)
	defer func() { w.owners = nil }()
	c.Headings = names.Of(chart.Headings, heading)
	if len(c.Headings) == 0 {
		c.Headings = []string{"Score", "Result"}[:1+len(chart.Cells[0])]
	}
	if down.Picking == ir.ByCondition {
		c.Note = firstThatApplies
	} else {
		c.On = w.lookedUp(down.On)
		c.Thrown = throws(down.On)
		c.Changed = w.varied(down.On, down.Shift)
	}
	if down.Picking.SharesDie() {
		c.Headings[0] = "Score" // the sheet gives each row its faces, and not its weight
	}
	for _, column := range chart.Effects {
		c.Headings = append(c.Headings, heading(column.Heading))
	}
	if chart.Across != nil {
		c.Across = w.lookedUp(chart.Across.On)
		c.Headings = append(c.Headings[:1], names.Of(w.keys(chart.Across), heading)...)
	}
	if down.Rounding != "" {
		c.Note = roundings[down.Rounding]
		if down.Shift.Op != ir.Const || down.Shift.Value.Sign() != 0 {
			c.Note += " Then shift by " + w.phrase(down.Shift) + "."
		}
	}
	c.Rows = w.rows(chart)
}

func (w *wording) rows(chart *ir.Chart) []Row {
	down := chart.Down
	chances := w.chances(down)
	labels := w.keys(down)
	var rows []Row
	for _, i := range w.shownKeys(down, labels) {
		key := down.Keys[i]
		row := Row{Cells: append([]string{labels[i]}, names.Of(chart.Cells[i], w.cell)...)}
		values := slices.Concat(chart.Cells[i], movingIn(down, key), []*ir.Node{key.When})
		for _, column := range chart.Effects {
			row.Cells = append(row.Cells, w.effect(column.Steps[i]))
			values = append(values, column.Steps[i])
		}
		row.Changed = w.inVariant(key.Span) || w.trimmed(down, i) || w.varied(values...)
		if chances != nil {
			row.Chance = &chances[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// shownKeys returns the index of each key that gets a row. One with no label has been wholly covered by a variant.
func (w *wording) shownKeys(a *ir.Axis, labels []string) []int {
	return slices.DeleteFunc(w.keyOrder(a), func(i int) bool { return labels[i] == "" })
}

// lookedUp words what picks a row or a column. A setting keeps its name, since the other rows are shown too.
func (w *wording) lookedUp(on *ir.Node) string {
	if _, fixed := w.fixed(on); fixed && on.Op == ir.GetGlobal {
		return names.Spaced(on.Global.Bare()) + " (" + w.phrase(on) + " in this game)"
	}
	return w.phrase(on)
}

var roundings = map[ir.Rounding]string{
	ir.Down:    "Take the highest rung reached.",
	ir.Up:      "Take the lowest rung not passed.",
	ir.Nearest: "Take the nearest rung, or the lower on a tie.",
}

func movingIn(a *ir.Axis, key *ir.Key) (nodes []*ir.Node) {
	for _, band := range key.Bands {
		for _, bound := range []*ir.Bound{band.Low, band.High} {
			if bound != nil && bound.Moving > 0 {
				nodes = append(nodes, a.Moving[bound.Moving-1])
			}
		}
	}
	return nodes
}

// moving works out an axis's moving bounds, and reports whether settings alone decide them.
func (w *wording) moving(a *ir.Axis) (values []value.Value, known bool) {
	values = make([]value.Value, len(a.Moving))
	known = true
	for i, bound := range a.Moving {
		var fixed bool
		values[i], fixed = w.fixed(bound)
		known = known && fixed
	}
	return values, known
}

func (w *wording) keys(a *ir.Axis) []string {
	if a.Picking == ir.ByCondition {
		return w.conditions(a)
	}
	moving, known := w.moving(a)
	labels := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		switch {
		case known:
			labels[i] = a.Label(i, moving)
		case key.Weight != nil:
			labels[i] = "faces: " + w.phrase(key.Weight)
		default:
			labels[i] = w.fillIn(key.Span, movingIn(a, key))
		}
	}
	return labels
}

// conditions words the keys of a `when` table. A row that the settings put out of reach gets no label.
func (w *wording) conditions(a *ir.Axis) []string {
	outer := w.owners
	w.owners, w.testing = ownersOf(a.Owner), true
	defer func() { w.owners, w.testing = outer, false }()
	labels, last := make([]string, len(a.Keys)), "always"
	for i, key := range a.Keys {
		if key.When != nil && w.never(key.When, 0) {
			continue
		}
		if key.When == nil || w.always(key.When) {
			labels[i] = last
			break
		}
		labels[i], last = w.phrase(key.When), "otherwise"
	}
	return labels
}

func (w *wording) always(test *ir.Node) bool {
	v, fixed := w.fixed(test)
	return fixed && v == value.Yes
}

// ownersOf returns a table's parameters if several are records, so that a field must say whose it is.
func ownersOf(table *ir.Func) []*ir.Local {
	records := slices.DeleteFunc(slices.Clone(table.Params), func(p *ir.Local) bool {
		return p.Type.Kind != value.RecordKind
	})
	if len(records) < 2 {
		return nil
	}
	return records
}

// keyOrder puts the rows that variants added among the base's, each by the lowest value that it still has.
func (w *wording) keyOrder(a *ir.Axis) []int {
	order := make([]int, len(a.Keys))
	for i := range order {
		order[i] = i
	}
	moving, known := w.moving(a)
	amended := slices.ContainsFunc(a.Keys, func(k *ir.Key) bool { return k.Layer > 0 })
	if !known || !amended || a.Rounding != "" || a.Type.Kind == value.TextKind {
		return order
	}
	lowest := make([]float64, len(order))
	var base []float64 // the base's rows that keep some values, which show the way that the table runs
	for i, key := range a.Keys {
		lowest[i] = a.Lowest(i, moving)
		if key.Layer == 0 && !math.IsInf(lowest[i], 1) {
			base = append(base, lowest[i])
		}
	}
	way := 1
	if len(base) > 1 && base[1] < base[0] {
		way = -1
	}
	slices.SortStableFunc(order, func(i, j int) int { return way * cmp.Compare(lowest[i], lowest[j]) })
	return order
}

func (w *wording) chances(a *ir.Axis) []float64 {
	args := []*ir.Node{a.On}
	if a.Shift != nil {
		args = append(args, a.Shift)
	}
	answer := w.spread(ops.Lookup(ir.At(a.On.Span), a, append(args, a.Moving...)))
	if answer == nil {
		return nil
	}
	chances := make([]float64, len(a.Keys))
	for _, outcome := range answer.Outcomes {
		row, _, _ := value.Amount(outcome.Value)
		chances[row.N] = outcome.P
	}
	return chances
}
