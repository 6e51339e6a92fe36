package sheet

import (
	"cmp"
	"context"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/odds"
)

// A Chart is a table, a ladder, a list of modifiers or an arrival, in words, with the settings filled in.
type Chart struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Part  string `json:"part,omitempty"`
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
func (r Rules) Charts() []Chart {
	var charts []Chart
	w := r.wording()
	for _, rule := range r.Program.Rules {
		w.part = rule.Part
		if c, ok := w.chart(rule); ok {
			charts = append(charts, c)
		}
	}
	return charts
}

// chart lays a rule out, and reports whether it is of a kind that has rows.
func (w *wording) chart(rule *ir.Func) (Chart, bool) {
	c := Chart{Kind: string(rule.Kind), Name: rule.Name, Part: rule.Part, Help: rule.Help}
	c.Title = cmp.Or(rule.Title, names.Label(rule.Bare()))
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
	// A change is marked once: on the rows that show it, or else on the chart.
	spans := w.written(rule).Spans
	whole := w.inVariant(spans[0])
	amended := w.inVariant(spans[len(spans)-1])
	c.Changed = c.Changed || whole || amended && !slices.ContainsFunc(c.Rows, func(r Row) bool { return r.Changed })
	for i := range c.Rows {
		c.Rows[i].Changed = c.Rows[i].Changed && !whole
	}
	return c, true
}

var dicePattern = pattern.New(`^d[0-9%]`)

// heading gives a column's heading a capital, unless it is a die.
func heading(text string) string {
	if dicePattern.MatchString(text) {
		return text
	}
	return names.Label(text)
}

func throws(n *ir.Node) bool { return n.Effects()&ir.Throws != 0 }

// sheetStates is the budget for the odds beside one chart.
const sheetStates = 20_000

// spread weighs an expression that only settings and dice decide. It returns nil for any other.
func (w *wording) spread(n *ir.Node) *odds.Answer {
	f := ir.Wrap(n)
	if len(f.Params) > 0 || f.Effects&(ir.Throws|ir.ReadsState) != ir.Throws {
		return nil
	}
	question := odds.Question{Program: w.Program, Func: f, World: w.Start.World, MaxSteps: w.MaxSteps}
	answer, _ := odds.Exact(context.Background(), question, sheetStates)
	return answer // with none, the chart simply shows no chances
}

// Label returns a modifier's label, with the settings filled in.
func (r Rules) Label(line *ir.Modifier) string { return r.wording().phrase(line.Label) }

func (w *wording) modifiers(c *Chart, m *ir.Modifiers) {
	c.Headings = []string{"Modifier", ""}
	for _, line := range m.Lines {
		amount := w.signed(line.Amount)
		if line.Per != nil {
			amount += " each"
		}
		cells := []string{w.phrase(line.Label), amount}
		c.Rows = append(c.Rows, Row{Cells: cells, Changed: w.varied(line.Label, line.Amount)})
	}
	if m.Low != nil {
		c.Note = "The total is held between " + w.signed(m.Low) + " and " + w.signed(m.High) + "."
		c.Changed = w.varied(m.Low, m.High)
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
