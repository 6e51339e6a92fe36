package interp

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/odds"
)

// A Chart is a table, a ladder, a list of modifiers or an arrival, in words, with the settings filled in.
type Chart struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Title string `json:"title"`
	Help  string `json:"help,omitempty"`
	// On is what is thrown or looked up, and Across what picks the column.
	On     string `json:"on,omitempty"`
	Across string `json:"across,omitempty"`
	// Thrown says that On has dice in it.
	Thrown bool `json:"thrown,omitempty"`
	// Note is a ladder's rounding, or the limit of some modifiers.
	Note     string   `json:"note,omitempty"`
	Headings []string `json:"headings"`
	Rows     []Row    `json:"rows"`
	// Changed says that a variant wrote the whole of it, or altered it in a way that no row shows.
	Changed bool `json:"changed,omitempty"`
}

// A Row is a line of a Chart. Its first cell tells it from the others.
type Row struct {
	Cells []string `json:"cells"`
	// Chance is how often it comes up, if plain dice decide that.
	Chance *float64 `json:"chance,omitempty"`
	// Changed says that it comes from a variant, or shows a setting that one sets.
	Changed bool `json:"changed,omitempty"`
}

// Charts returns the tables, ladders, modifiers and arrivals, in the order of declaration.
func (g *Game) Charts() []Chart {
	var charts []Chart
	w := g.wording()
	for _, rule := range g.program.Rules {
		if c, ok := w.chart(rule); ok {
			charts = append(charts, c)
		}
	}
	return charts
}

// chart lays a rule out, and reports whether it is of a kind that has rows.
func (w *wording) chart(rule *ir.Func) (Chart, bool) {
	c := Chart{Kind: string(rule.Kind), Name: rule.Name, Title: cmp.Or(rule.Title, names.Label(rule.Name)), Help: rule.Help}
	switch {
	case rule.Chart != nil:
		w.table(&c, rule.Chart)
	case rule.Modifiers != nil:
		w.modifiers(&c, rule.Modifiers)
	case rule.Arrival != nil:
		w.arrival(&c, rule.Arrival)
	default:
		return c, false
	}
	spans := w.written(rule).Spans
	whole, amended := w.inVariant(spans[0]), w.inVariant(spans[len(spans)-1])
	c.Changed = c.Changed || whole || amended && !slices.ContainsFunc(c.Rows, func(r Row) bool { return r.Changed })
	for i := range c.Rows {
		c.Rows[i].Changed = c.Rows[i].Changed && !whole
	}
	return c, true
}

func (w *wording) written(rule *ir.Func) ir.Written {
	return w.program.Written[slices.IndexFunc(w.program.Written, func(d ir.Written) bool { return d.Name == rule.Name && d.Keyword == string(rule.Kind) })]
}

func (w *wording) inVariant(at source.Span) bool { return w.program.Layer(at.File) > 0 }

// varied reports whether a variant wrote any of some nodes, or had a hand in a value that they show.
func (w *wording) varied(nodes ...*ir.Node) bool {
	return slices.ContainsFunc(nodes, func(n *ir.Node) bool {
		return n != nil && (w.inVariant(n.Span) || n.Contains(func(n *ir.Node) bool {
			if n.Op != ir.GetGlobal && n.Op != ir.Call {
				return false
			}
			_, shown := w.fixed(n)
			return shown && w.restsOnVariant(n)
		}))
	})
}

// restsOnVariant reports whether a variant wrote any rule or setting that an expression is worked out from.
func (w *wording) restsOnVariant(n *ir.Node) (found bool) {
	seen := map[*ir.Global]bool{}
	for todo := []*ir.Func{ir.Wrap(n)}; len(todo) > 0 && !found; todo = todo[1:] {
		todo[0].Reach(func(n *ir.Node) {
			found = found || w.inVariant(n.Span) || n.Op == ir.GetGlobal && w.inVariant(n.Global.Span)
			if n.Op == ir.GetGlobal && !seen[n.Global] && n.Global.Init != nil {
				seen[n.Global], todo = true, append(todo, n.Global.Init)
			}
		})
	}
	return found
}

// lookedUp words what picks a row or a column. A setting keeps its name, since the other rows are shown too.
func (w *wording) lookedUp(on *ir.Node) string {
	if _, fixed := w.fixed(on); fixed && on.Op == ir.GetGlobal {
		return names.Spaced(on.Global.Name) + " (" + w.phrase(on) + " in this game)"
	}
	return w.phrase(on)
}

func (w *wording) table(c *Chart, chart *ir.Chart) {
	down := chart.Down
	c.On, c.Headings = w.lookedUp(down.On), names.Of(chart.Headings, heading)
	c.Thrown, c.Changed = throws(down.On), w.varied(down.On, down.Shift)
	if len(c.Headings) == 0 {
		c.Headings = []string{"Score", "Result"}[:1+len(chart.Cells[0])]
	}
	if chart.Across != nil {
		c.Across, c.Headings = w.lookedUp(chart.Across.On), append(c.Headings[:1], names.Of(w.keys(chart.Across), heading)...)
	}
	if down.Rounding != "" {
		c.Note = roundings[down.Rounding]
		if down.Shift.Op != ir.Const || down.Shift.Value.Sign() != 0 {
			c.Note += " Then shift by " + w.phrase(down.Shift) + "."
		}
	}
	chances, labels := w.chances(down), w.keys(down)
	for _, i := range w.keyOrder(down) {
		if labels[i] == "" {
			continue // a variant has covered all of it
		}
		key := down.Keys[i]
		row := Row{Cells: []string{labels[i]}, Changed: w.inVariant(key.Span) || w.trimmed(down, i) || w.varied(slices.Concat(chart.Cells[i], movingIn(down, key))...)}
		for _, cell := range chart.Cells[i] {
			row.Cells = append(row.Cells, w.cell(cell))
		}
		if chances != nil {
			row.Chance = &chances[i]
		}
		c.Rows = append(c.Rows, row)
	}
}

var dicePattern = regexp.MustCompile(`^d[0-9%]`)

// heading gives a column's heading a capital, unless it is a die.
func heading(text string) string {
	if dicePattern.MatchString(text) {
		return text
	}
	return names.Label(text)
}

func throws(n *ir.Node) bool { return n.Effects()&ir.Throws != 0 }

// trimmed reports whether a variant's rows have taken some of a key's values.
func (w *wording) trimmed(a *ir.Axis, i int) bool {
	if a.Keys[len(a.Keys)-1].Layer == a.Keys[i].Layer {
		return false
	}
	moving, known := w.moving(a)
	return known && a.WholeLabel(i, moving) != a.Label(i, moving)
}

var roundings = map[ir.Rounding]string{
	ir.Down: "Take the highest rung reached.", ir.Up: "Take the lowest rung not passed.", ir.Nearest: "Take the nearest rung, or the lower on a tie.",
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
	values, known = make([]value.Value, len(a.Moving)), true
	for i, bound := range a.Moving {
		var fixed bool
		values[i], fixed = w.fixed(bound)
		known = known && fixed
	}
	return values, known
}

func (w *wording) keys(a *ir.Axis) []string {
	moving, known := w.moving(a)
	labels := make([]string, len(a.Keys))
	for i, key := range a.Keys {
		if known {
			labels[i] = a.Label(i, moving)
		} else {
			labels[i] = w.fillIn(key.Span, movingIn(a, key))
		}
	}
	return labels
}

// keyOrder puts the rows that variants added among the base's, each by the lowest value that it still has.
func (w *wording) keyOrder(a *ir.Axis) []int {
	order := make([]int, len(a.Keys))
	for i := range order {
		order[i] = i
	}
	moving, known := w.moving(a)
	if !known || a.Rounding != "" || a.Type.Kind == value.TextKind || !slices.ContainsFunc(a.Keys, func(k *ir.Key) bool { return k.Layer > 0 }) {
		return order
	}
	lowest := make([]float64, len(order))
	var base []float64 // the base's rows that keep some values, which show the way that the table runs
	for i, key := range a.Keys {
		if lowest[i] = a.Lowest(i, moving); key.Layer == 0 && !math.IsInf(lowest[i], 1) {
			base = append(base, lowest[i])
		}
	}
	direction := 1
	if len(base) > 1 && base[1] < base[0] {
		direction = -1
	}
	slices.SortStableFunc(order, func(i, j int) int { return direction * cmp.Compare(lowest[i], lowest[j]) })
	return order
}

// sheetStates is the budget for the odds beside one chart.
const sheetStates = 20_000

// spread weighs an expression that only settings and dice decide. It returns nil for any other.
func (w *wording) spread(n *ir.Node) *odds.Answer {
	f := ir.Wrap(n)
	if len(f.Params) > 0 || f.Effects&(ir.Throws|ir.ReadsState) != ir.Throws {
		return nil
	}
	answer, _ := odds.Exact(context.Background(), odds.Question{Program: w.program, Func: f, World: w.start.World, MaxSteps: w.setup.MaxSteps}, sheetStates)
	return answer // with none, the chart simply shows no chances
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

func (w *wording) modifiers(c *Chart, m *ir.Modifiers) {
	c.Headings = []string{"Modifier", ""}
	for _, line := range m.Lines {
		amount := w.signed(line.Amount)
		if line.Per != nil {
			amount += " each"
		}
		c.Rows = append(c.Rows, Row{Cells: []string{w.phrase(line.Label), amount}, Changed: w.varied(line.Label, line.Amount)})
	}
	if m.Low != nil {
		c.Note, c.Changed = "The total is held between "+w.signed(m.Low)+" and "+w.signed(m.High)+".", w.varied(m.Low, m.High)
	}
}

// signed words the amount of a modifier, or sends the player to the chart that gives it.
func (w *wording) signed(n *ir.Node) string {
	if v, fixed := w.fixed(n); fixed {
		return value.Signed(n.Type, v)
	}
	if from := cmp.Or(spelt(n), n); from.Op == ir.Call && (from.Func.Chart != nil || from.Func.Modifiers != nil) {
		return "see " + w.phrase(from)
	}
	return w.phrase(n)
}

// arrival lays out what is needed turn by turn or, if that depends on parameters, the rule for it.
func (w *wording) arrival(c *Chart, a *ir.Arrival) {
	const mostTurns = 8
	c.On, c.Thrown, c.Headings = w.phrase(a.On), throws(a.On), []string{"Turn", "Needs"}
	c.Changed = w.varied(a.On)
	side, changed := map[bool]string{true: " or less", false: " or more"}[a.OrLess], w.varied(a.Needs, a.Eases, a.Best, a.From, a.Certain)
	at := ir.At(a.On.Span)
	first, known := w.fixed(cmp.Or(a.From, at.Int(1)))
	certain, ends := w.fixed(cmp.Or(a.Certain, at.Broken()))
	onAttempt := func(attempt int64, n *ir.Node) *ir.Node {
		return at.Node(ir.Block, n.Type, at.Set(a.Attempt, at.Int(attempt)), n)
	}
	if _, fixed := w.fixed(onAttempt(1, a.Target)); !fixed || !known || a.Certain != nil && !ends {
		w.arrivalRule(c, a, side, changed)
		return
	}
	for attempt := int64(1); attempt <= mostTurns; attempt++ {
		turn := value.Int(first.N + attempt - 1)
		if ends && turn.N >= certain.N {
			break
		}
		target, _ := w.fixed(onAttempt(attempt, a.Target))
		row := Row{Cells: []string{value.Decimal(turn), value.Heap(nil).Print(a.Target.Type, target) + side}, Changed: changed}
		row.Chance = w.passes(onAttempt(attempt, a.Test(a.On, a.Target)))
		if c.Rows = append(c.Rows, row); row.Chance != nil && *row.Chance == 1 {
			return // no later turn is reached
		}
	}
	c.Rows = joinAlike(c.Rows, !ends || certain.N > first.N+mostTurns)
	if ends {
		row := Row{Cells: []string{value.Decimal(value.Int(max(certain.N, first.N))), "certain"}, Changed: changed}
		if len(c.Rows) > 0 && c.Rows[0].Chance != nil {
			row.Chance = new(1.0)
		}
		c.Rows = append(c.Rows, row)
	}
}

func (w *wording) passes(test *ir.Node) *float64 {
	answer := w.spread(test)
	switch {
	case answer == nil:
		return nil
	case len(answer.Outcomes) > 0 && answer.Outcomes[0].Value.String() == "yes":
		return &answer.Outcomes[0].P
	}
	return new(0.0)
}

// joinAlike makes one row of the last turns of an arrival, if they are all alike. More says that others follow.
func joinAlike(rows []Row, more bool) []Row {
	alike := func(a, b Row) bool {
		return a.Cells[1] == b.Cells[1] && (a.Chance == nil || b.Chance != nil && *a.Chance == *b.Chance)
	}
	n := len(rows)
	for n > 1 && alike(rows[n-2], rows[n-1]) {
		n--
	}
	switch {
	case n < len(rows) && more:
		rows[n-1].Cells[0] += "+"
	case n < len(rows):
		rows[n-1].Cells[0] += "-" + rows[len(rows)-1].Cells[0]
	case more:
		return append(rows, Row{Cells: []string{"later", "and so on"}})
	}
	return rows[:n]
}

func (w *wording) arrivalRule(c *Chart, a *ir.Arrival, side string, changed bool) {
	c.Headings = []string{"", ""}
	c.Rows = []Row{{Cells: []string{"Needs", w.phrase(a.Needs) + side}, Changed: changed}}
	for i, clause := range []*ir.Node{a.Eases, a.Best, a.From, a.Certain} {
		if label := []string{"Easier each turn by", "At best", "From turn", "Certain on turn"}[i]; clause != nil {
			c.Rows = append(c.Rows, Row{Cells: []string{label, w.phrase(clause)}, Changed: w.varied(clause)})
		}
	}
}
