package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"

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
}

// Compared is one question, asked of two rulesets. A side that lacks it is nil.
type Compared struct {
	Title    string       `json:"title"`
	Sweep    string       `json:"sweep,omitempty"`
	First    *interp.Odds `json:"first"`
	Second   *interp.Odds `json:"second"`
	Mean     *Change      `json:"mean,omitempty"`
	Outcomes []Change     `json:"outcomes"`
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
	return Change{First: first, Second: second, Difference: difference, Margin: margin, WithinMargin: math.Abs(difference) <= max(margin, 1e-12)}
}

// Compare lines up two rulesets' answers.
func Compare(rules [2]string, differences []interp.Difference, answers [2][]interp.Odds, seed uint64) Comparison {
	c := Comparison{Rules: rules, Seed: seed, Differences: differences, Questions: []Compared{}}
	for _, pair := range pairs.Match(answers[0], answers[1], func(o interp.Odds) string { return names.Fold(o.Name + " " + o.Sweep) }) {
		q := Compared{Title: cmp.Or(pair[0].Title, pair[1].Title), Sweep: cmp.Or(pair[0].Sweep, pair[1].Sweep), Outcomes: []Change{}}
		if pair[0].Method != "" {
			q.First = &pair[0]
		}
		if pair[1].Method != "" {
			q.Second = &pair[1]
		}
		if q.First != nil && q.Second != nil {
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
}

func (q *Compared) change(first, second float64) Change {
	return change(first, second, math.Hypot(interp.Margin(first, q.First.Runs), interp.Margin(second, q.Second.Runs)))
}

func (c Comparison) heading() string { return c.Rules[0] + " and " + c.Rules[1] + " compared" }

func (c Comparison) figures() []Figure {
	rules := Figure{Title: "Rules that differ", Headings: []string{"", c.Rules[0], c.Rules[1]}, Words: true, BarsAfter: 3}
	for _, d := range c.Differences {
		what := d.Kind + " " + d.Name
		if d.Part != "" {
			what += ": " + d.Part
		}
		rules.Rows = append(rules.Rows, FigureRow{Cells: []string{what, names.Short(cmp.Or(d.First, "-")), names.Short(cmp.Or(d.Second, "-"))}})
	}
	if len(rules.Rows) == 0 {
		rules.Headings, rules.Notes = nil, []string{"None."}
	}
	figures := []Figure{rules}
	for _, q := range c.Questions {
		figures = append(figures, c.figure(q))
	}
	return figures
}

func (c Comparison) figure(q Compared) Figure {
	var f Figure
	switch {
	case q.Second == nil:
		f = spreadFigure(*q.First)
		f.Notes = append(f.Notes, "Only "+c.Rules[0]+" answers this.")
	case q.First == nil:
		f = spreadFigure(*q.Second)
		f.Notes = append(f.Notes, "Only "+c.Rules[1]+" answers this.")
	default:
		f = c.sideBySide(q)
	}
	if q.Sweep != "" {
		f.Title += ", " + q.Sweep
	}
	return f
}

func (c Comparison) sideBySide(q Compared) Figure {
	f := Figure{Title: q.Title, Method: method(*q.First), Series: c.Rules[:], BarsAfter: 5, Notes: methodNotes(*q.First, *q.Second)}
	f.Headings = []string{"", c.Rules[0], c.Rules[1], "change", ""}
	if other := method(*q.Second); other != f.Method {
		f.Method += "; " + other
	}
	outcomes := q.Outcomes
	numbers := slices.IndexFunc(append(slices.Clip(outcomes), Change{}), func(c Change) bool { _, ok := amountOf(interp.Outcome{Value: c.Value}); return !ok })
	for _, g := range groups(len(outcomes), numbers, func(i int) float64 { return max(outcomes[i].First, outcomes[i].Second) }) {
		both := q.change(g.total(func(i int) float64 { return outcomes[i].First }), g.total(func(i int) float64 { return outcomes[i].Second }))
		label := g.label(numbers, func(i int) string { return outcomes[i].Value.String() })
		f.Rows = append(f.Rows, FigureRow{
			Cells: append([]string{label, orNever(both.First), orNever(both.Second)}, both.describe(100)...), Bars: []float64{both.First, both.Second},
		})
	}
	if q.Mean != nil {
		f.Rows = append(f.Rows, FigureRow{Cells: append([]string{"mean", decimal(q.Mean.First) + unit(*q.First), decimal(q.Mean.Second) + unit(*q.Second)}, q.Mean.describe(1)...)})
	}
	f.stretch(false)
	return f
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
	case c.Margin == 0:
		return []string{difference, ""}
	case c.WithinMargin:
		return []string{difference, "within the margin of ±" + decimal(scale*c.Margin)}
	}
	return []string{difference, "beyond the margin of ±" + decimal(scale*c.Margin)}
}

func (c Comparison) records() [][]string {
	records := [][]string{{"question", "sweep", "outcome", Inert(c.Rules[0]), Inert(c.Rules[1]), "difference", "margin", "within_margin"}}
	for _, q := range c.Questions {
		add := func(outcome string, c Change) {
			records = append(records, []string{Inert(q.Title), Inert(q.Sweep), outcome, number(c.First), number(c.Second), number(c.Difference), number(c.Margin), strconv.FormatBool(c.WithinMargin)})
		}
		for _, outcome := range q.Outcomes {
			add(outcomeCell(outcome.Value), outcome)
		}
		if q.Mean != nil {
			add("mean", *q.Mean)
		}
	}
	return records
}
