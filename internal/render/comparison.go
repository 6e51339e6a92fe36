package render

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
	"rulesrun/interp"
)

// A Comparison is what `compare` found.
type Comparison struct {
	Rules       [2]string           `json:"rules"`
	Seed        uint64              `json:"seed"`
	Differences []interp.Difference `json:"differences"`
	Questions   []Compared          `json:"questions"`
	// Stopped says that it was interrupted, so a side may lack an answer that it could have given.
	Stopped bool `json:"stopped,omitempty"`
}

// Compared is one question, asked of two rulesets. A side that lacks it is nil.
type Compared struct {
	Title    string       `json:"title"`
	Sweep    string       `json:"sweep,omitempty"`
	First    *interp.Odds `json:"first"`
	Second   *interp.Odds `json:"second"`
	Mean     *Change      `json:"mean,omitempty"`
	Outcomes []Change     `json:"outcomes"`
	// Measure is there if both sides have one, of the same outcome.
	Measure *Change `json:"measure,omitempty"`
}

// A Change is one figure on both sides.
type Change struct {
	Value      interp.Value `json:"value,omitzero"`
	First      float64      `json:"first"`
	Second     float64      `json:"second"`
	Difference float64      `json:"difference"`
	// Margin is 0 if both are exact.
	Margin       float64 `json:"margin"`
	WithinMargin bool    `json:"within_margin"`
}

func change(first, second, margin float64) Change {
	difference := second - first
	return Change{
		First:        first,
		Second:       second,
		Difference:   difference,
		Margin:       margin,
		WithinMargin: math.Abs(difference) <= max(margin, 1e-12),
	}
}

// Compare lines up two rulesets' answers.
func Compare(rules [2]string, differences []interp.Difference, answers [2][]interp.Odds, seed uint64) Comparison {
	c := Comparison{Rules: rules, Seed: seed, Differences: differences, Questions: []Compared{}}
	key := func(o interp.Odds) string { return names.Fold(o.Name + " " + o.Sweep) }
	for _, pair := range pairs.Match(answers[0], answers[1], key) {
		q := Compared{
			Title:    cmp.Or(pair[0].Title, pair[1].Title),
			Sweep:    cmp.Or(pair[0].Sweep, pair[1].Sweep),
			Outcomes: []Change{},
		}
		if pair[0].Method != "" {
			q.First = &pair[0]
		}
		if pair[1].Method != "" {
			q.Second = &pair[1]
		}
		if q.First != nil && q.Second != nil && q.comparable() {
			q.lineUp()
		}
		c.Questions = append(c.Questions, q)
	}
	return c
}

func (q *Compared) lineUp() {
	first, second := byOutcome(*q.First), byOutcome(*q.Second)
	for _, outcome := range allOutcomes([]interp.Odds{*q.First, *q.Second}) {
		c := q.change(first[outcomeKey(outcome)].P, second[outcomeKey(outcome)].P)
		c.Value = outcome.Value
		q.Outcomes = append(q.Outcomes, c)
	}
	if q.First.Mean != nil && q.Second.Mean != nil {
		q.Mean = new(change(*q.First.Mean, *q.Second.Mean, math.Hypot(q.First.MeanMargin, q.Second.MeanMargin)))
	}
	a, b := q.First.Measure, q.Second.Measure
	if a != nil && b != nil && a.Value != nil && b.Value != nil && names.Fold(a.Outcome) == names.Fold(b.Outcome) {
		q.Measure = new(change(*a.Value, *b.Value, math.Hypot(a.Margin, b.Margin)))
	}
}

func (q *Compared) change(first, second float64) Change {
	return change(first, second, math.Hypot(interp.Margin(first, q.First.Runs), interp.Margin(second, q.Second.Runs)))
}

// Heading names both rulesets.
func (c Comparison) Heading() string { return c.Rules[0] + " and " + c.Rules[1] + " compared" }

// Figures gives the rules that differ, and then the answers side by side.
func (c Comparison) Figures() []Figure {
	figures := []Figure{c.rulesFigure()}
	if len(c.Questions) > 1 && c.Questions[0].Sweep == "" {
		figures = append(figures, c.glance())
	}
	for _, run := range runs(c.Questions, Compared.isSweptWith) {
		switch {
		case len(run) == 1:
			figures = append(figures, c.figure(run[0]))
		case isGrid(*run[0].First):
			figures = append(figures, c.grid(run))
		case run[0].First.Measure != nil:
			figures = append(figures, c.measured(run))
		default:
			figures = append(figures, c.sweep(run))
		}
	}
	return figures
}

func (q Compared) sweptByBoth() bool { return q.Sweep != "" && q.First != nil && q.Second != nil }

// isSweptWith reports whether two questions are rows of one sweep.
func (q Compared) isSweptWith(other Compared) bool {
	return q.sweptByBoth() && other.sweptByBoth() && q.First.Name == other.First.Name
}

func arrow(from, to string) string { return from + " → " + to }

func (c Comparison) rulesFigure() Figure {
	f := Figure{Title: "Rules that differ", Method: arrow(c.Rules[0], c.Rules[1]), Words: true, BarsAfter: 2}
	previous := ""
	for _, d := range c.Differences {
		cells := []string{d.Kind + " " + d.Name, inWords(d)}
		if cells[0] == previous {
			cells[0] = ""
		}
		previous = d.Kind + " " + d.Name
		f.Rows = append(f.Rows, FigureRow{Cells: cells})
	}
	if len(f.Rows) == 0 {
		f.Notes = []string{"None."}
	}
	return f
}

// inWords says what the second ruleset does to the first.
func inWords(d interp.Difference) string {
	detail := ": " + d.First + d.Second
	if only := d.First + d.Second; only == d.Part || d.Part == "" && only == d.Kind {
		detail = ""
	}
	switch {
	case d.First == d.Second:
		return "rewritten"
	case d.Part == "" && d.First == "":
		return "added" + detail
	case d.Part == "" && d.Second == "":
		return "dropped" + detail
	case d.Part == "":
		return arrow(d.First, d.Second)
	case d.First == "":
		return "adds " + d.Part + detail
	case d.Second == "":
		return "drops " + d.Part + detail
	}
	return d.Part + ": " + arrow(d.First, d.Second)
}

// glance gives each question a line.
func (c Comparison) glance() Figure {
	f := Figure{Title: "At a glance", Words: true, BarsAfter: 2, Summary: true}
	for _, q := range c.Questions {
		f.Rows = append(f.Rows, FigureRow{Cells: []string{q.Title, c.headline(q)}})
	}
	return f
}

// headline gives the change in the mean or, failing that, the greatest change in a chance.
func (c Comparison) headline(q Compared) string {
	if q.First == nil || q.Second == nil {
		return c.oneSided(q)
	}
	if !q.comparable() && (alwaysRefused(*q.First) || alwaysRefused(*q.Second)) {
		return "nothing to compare: " + q.unmeasured()
	}
	if !q.comparable() {
		return "nothing to compare: the condition does not hold"
	}
	about := ""
	if q.First.Runs+q.Second.Runs > 0 {
		about = " (simulated)"
	}
	if q.Mean != nil && !q.Mean.WithinMargin {
		return "mean " + arrow(q.means()) + about
	}
	moved := q.moved()
	switch {
	case len(moved) == 0 && about != "":
		return "no change beyond the margin"
	case len(moved) == 0:
		return "no change"
	}
	size := func(c Change) float64 { return math.Round(1e9 * math.Abs(c.Difference)) } // so that rounding breaks no tie
	most := slices.MaxFunc(moved, func(a, b Change) int { return cmp.Compare(size(a), size(b)) })
	return most.Value.String() + ": " + arrow(Percent(most.First), Percent(most.Second)) + about
}

func (q Compared) moved() []Change {
	return slices.DeleteFunc(slices.Clone(q.Outcomes), func(c Change) bool { return c.WithinMargin })
}

func (q Compared) means() (first, second string) {
	return decimal(q.Mean.First) + unit(*q.First), decimal(q.Mean.Second) + unit(*q.Second)
}

func (c Comparison) oneSided(q Compared) string {
	switch {
	case q.First == nil && c.Stopped:
		return "Stopped before " + c.Rules[0] + " had answered."
	case q.First == nil:
		return "Only " + c.Rules[1] + " answers this."
	case c.Stopped:
		return "Stopped before " + c.Rules[1] + " had answered."
	}
	return "Only " + c.Rules[0] + " answers this."
}

func (c Comparison) figure(q Compared) Figure {
	var f Figure
	switch {
	case q.First == nil || q.Second == nil:
		f = spreadFigure(*cmp.Or(q.First, q.Second))
		f.Notes = append(f.Notes, c.oneSided(q))
	default:
		f = c.sideBySide(q)
	}
	if q.Sweep != "" {
		f.Title += ", " + q.Sweep
	}
	return f
}

// frame returns a figure for some questions, without its rows.
func (c Comparison) frame(questions ...Compared) Figure {
	var answers []interp.Odds
	var methods []string
	for _, q := range questions {
		answers = append(answers, *q.First, *q.Second)
	}
	for _, o := range answers {
		if !slices.Contains(methods, method(o)) {
			methods = append(methods, method(o))
		}
	}
	notes := append(c.heldNotes(questions), methodNotes(answers...)...)
	return Figure{
		Title: questions[0].Title, Method: strings.Join(methods, "; "), Notes: notes,
		Headings: []string{"", c.Rules[0], c.Rules[1], "change", ""}, Series: c.Rules[:], BarsAfter: 5,
	}
}

func (c Comparison) sideBySide(q Compared) Figure {
	f := c.frame(q)
	outcomes := q.Outcomes
	numbers := q.numbers()
	first := func(i int) float64 { return outcomes[i].First }
	second := func(i int) float64 { return outcomes[i].Second }
	for _, g := range groups(len(outcomes), numbers, func(i int) float64 { return max(first(i), second(i)) }) {
		both := q.change(g.total(first), g.total(second))
		f.Rows = append(f.Rows, both.row(g.label(numbers, func(i int) string { return outcomes[i].Value.String() })))
	}
	if q.Mean != nil {
		f.Rows = append(f.Rows, q.meanRow("mean"))
	}
	f.stretch(false)
	return f
}

// sweep gives each value a row for its mean, and one for each outcome that is not a number.
func (c Comparison) sweep(questions []Compared) Figure {
	f := c.frame(questions...)
	for _, q := range questions {
		if !q.comparable() {
			f.Rows = append(f.Rows, q.measureless())
		}
		rest := q.Outcomes
		if q.Mean != nil {
			row := q.meanRow(q.Sweep + ": mean")
			if q.Mean.Margin == 0 && q.Mean.WithinMargin && len(q.moved()) > 0 {
				row.Cells[4] = "but the chances differ"
			}
			f.Rows = append(f.Rows, row)
			rest = rest[q.numbers():]
		}
		for _, outcome := range rest {
			f.Rows = append(f.Rows, outcome.row(q.Sweep+": "+outcome.Value.String()))
		}
	}
	if !f.HasBars() {
		f.Series = nil
	}
	f.stretch(false)
	return f
}

// numbers returns how many outcomes are numbers. They come first.
func (q Compared) numbers() int {
	for i, c := range q.Outcomes {
		if _, ok := amountOf(interp.Outcome{Value: c.Value}); !ok {
			return i
		}
	}
	return len(q.Outcomes)
}

func (q Compared) meanRow(label string) FigureRow {
	first, second := q.means()
	return FigureRow{Cells: append([]string{label, first, second}, q.Mean.describe(1)...)}
}

func (c Change) row(label string) FigureRow {
	cells := []string{label, orNever(c.First), orNever(c.Second)}
	return FigureRow{Cells: append(cells, c.describe(100)...), Bars: []float64{c.First, c.Second}}
}

func orNever(p float64) string {
	if p == 0 {
		return "-"
	}
	return Percent(p)
}

// describe returns the difference, in units of 1/scale, and whether it can be trusted.
func (c Change) describe(scale float64) []string {
	difference := decimal(scale * c.Difference)
	if c.Difference > 0 && difference != "0.00" {
		difference = "+" + difference
	}
	switch {
	case c.Margin == 0 && c.WithinMargin:
		return []string{"same", ""}
	case c.Margin == 0 && difference == "0.00" && c.Difference > 0:
		return []string{"up <0.01", ""}
	case c.Margin == 0 && difference == "0.00":
		return []string{"down <0.01", ""}
	case c.Margin == 0:
		return []string{difference, ""}
	case c.WithinMargin:
		return []string{difference, "within ±" + decimal(scale*c.Margin)}
	}
	return []string{difference, "beyond ±" + decimal(scale*c.Margin)}
}
