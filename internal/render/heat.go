package render

import (
	"cmp"
	"math"
	"slices"

	"rulesrun/internal/names"
	"rulesrun/interp"
)

// A spot is one cell of a grid of two sweeps.
type spot struct {
	swept []interp.Swept
	text  string
	// size decides its shade. It is nil if there is no figure.
	size *float64
}

// isGrid reports whether an answer is a cell of a grid.
func isGrid(o interp.Odds) bool { return len(o.Swept) == 2 && o.Measure != nil }

// layOutGrid gives f a row for each value of the first name and a column for each of the second.
// A cell that has yet to be answered is blank.
func (f *Figure) layOutGrid(spots []spot, shade func(size float64) float64) {
	var down, across []string
	for _, s := range spots {
		if !slices.Contains(down, s.swept[0].Value) {
			down = append(down, s.swept[0].Value)
		}
		if !slices.Contains(across, s.swept[1].Value) {
			across = append(across, s.swept[1].Value)
		}
	}
	first := spots[0].swept
	f.Headings = append([]string{first[0].Name + " ↓  " + first[1].Name + " →"}, across...)
	f.BarsAfter = len(f.Headings)
	for _, label := range down {
		row := FigureRow{Cells: make([]string, len(f.Headings)), Heat: make([]float64, len(across))}
		row.Cells[0] = label
		f.Rows = append(f.Rows, row)
	}
	for _, s := range spots {
		row, column := f.Rows[slices.Index(down, s.swept[0].Value)], slices.Index(across, s.swept[1].Value)
		row.Cells[column+1] = s.text
		if s.size != nil {
			row.Heat[column] = shade(*s.size)
		}
	}
}

// extent returns the least and the greatest size.
func extent(spots []spot) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, s := range spots {
		if s.size != nil {
			least = min(least, *s.size)
			most = max(most, *s.size)
		}
	}
	return least, most
}

// alike is the least gap between figures that is more than rounding.
const alike = 1e-9

// gridFigure lays out two sweeps, shaded from the lowest figure to the highest.
func gridFigure(answers []interp.Odds) Figure {
	f := measuredFrame(answers)
	spots := each(answers, func(o interp.Odds) spot { return spot{o.Swept, measureText(o), o.Measure.Value} })
	least, most := extent(spots)
	f.layOutGrid(spots, func(size float64) float64 { return (size - least) / max(most-least, alike) })
	return f
}

// measuredFigure lays out a sweep of which only one outcome is wanted.
func measuredFigure(answers []interp.Odds) Figure {
	f := measuredFrame(answers)
	f.Headings = []string{"", cmp.Or(answers[0].Measure.Outcome, "mean")}
	f.BarsAfter = 2
	for _, o := range answers {
		row := FigureRow{Cells: []string{o.Sweep, measureText(o)}}
		if o.Measure.Value != nil {
			row.Bars = []float64{*o.Measure.Value}
		}
		f.Rows = append(f.Rows, row)
	}
	f.stretch(answers[0].Measure.Outcome == "")
	return f
}

// measuredFrame returns a figure for the measures of a sweep, without its rows.
func measuredFrame(answers []interp.Odds) Figure {
	f := Figure{Title: answers[0].Title, Method: sweepMethod(answers), Other: otherOutcome(answers)}
	if slices.ContainsFunc(answers, func(o interp.Odds) bool { return o.Measure.Value != nil }) {
		f.Notes = []string{"Each figure is " + measureName(answers) + "."}
	}
	f.Notes = slices.Concat(f.Notes, strangerNote(answers), refusalNotes(answers), heldNotes(answers))
	f.Notes = append(f.Notes, methodNotes(answers...)...)
	return f
}

// measureName says what the measures of some answers are.
func measureName(answers []interp.Odds) string {
	for _, o := range answers {
		if o.Measure.Outcome != "" {
			return "the chance of " + o.Measure.Outcome
		}
	}
	return "the mean"
}

// strangerNote points out an outcome that was asked for but never comes up, which may be a slip.
func strangerNote(answers []interp.Odds) []string {
	outcomes := allOutcomes(slices.DeleteFunc(slices.Clone(answers), alwaysRefused))
	comesUp := func(o interp.Odds) bool { return o.Measure.Value != nil && *o.Measure.Value > 0 }
	if len(outcomes) == 0 || answers[0].Measure.Outcome == "" || slices.ContainsFunc(answers, comesUp) {
		return nil
	}
	seen := names.Of(outcomes, func(o interp.Outcome) string { return o.Value.String() })
	return []string{"That never comes up. What does is " + names.Some(seen, "or") + "."}
}

// otherOutcome returns an outcome that comes up in some answers, besides the one that they measure.
// It returns "" for a mean and for yes or no, which tell all that another would.
func otherOutcome(answers []interp.Odds) string {
	followed := answers[0].Measure.Outcome
	if followed == "" || followed == "yes" {
		return ""
	}
	for _, outcome := range allOutcomes(answers) {
		if name := outcome.Value.String(); names.Fold(name) != names.Fold(followed) && name != refusedText {
			return name
		}
	}
	return ""
}

// measureText prints an answer's measure, with any margin.
func measureText(o interp.Odds) string {
	switch m := o.Measure; {
	case m.Value == nil && alwaysRefused(o):
		return refusedText
	case m.Value == nil:
		return "-"
	case m.Outcome == "":
		return mean(o)
	case o.Runs > 0:
		return Percent(*m.Value) + " " + marginText(m.Margin)
	default:
		return Percent(*m.Value)
	}
}

// measureScale is what a difference in a measure is multiplied by, so that a chance's is in points.
func measureScale(m *interp.Measure) float64 {
	if m.Outcome == "" {
		return 1
	}
	return 100
}

// grid lays out how far a measure moves, for two sweeps. Rises and falls are shaded apart.
func (c Comparison) grid(questions []Compared) Figure {
	f := c.measuredFrame(questions)
	f.Series = nil
	spots := each(questions, func(q Compared) spot {
		if q.Measure == nil {
			return spot{swept: q.First.Swept, text: q.unmeasured()}
		}
		words := q.Measure.describe(measureScale(q.First.Measure))
		s := spot{swept: q.First.Swept, text: joinFilled(" ", words...)}
		if !q.Measure.WithinMargin {
			s.size = &q.Measure.Difference
		}
		return s
	})
	least, most := extent(spots)
	f.layOutGrid(spots, func(size float64) float64 { return size / max(most, -least, alike) })
	what := measureName(each(questions, func(q Compared) interp.Odds { return *q.First }))
	note := "Each figure is the change in " + what + ", from " + c.Rules[0] + " to " + c.Rules[1] + "."
	f.Notes = append([]string{note}, f.Notes...)
	return f
}

// measuredFrame returns a figure for the measures of a sweep, without its rows.
func (c Comparison) measuredFrame(questions []Compared) Figure {
	f, answers := c.frame(questions...), answersIn(Comparison{Questions: questions})
	f.Other = otherOutcome(answers)
	notes := strangerNote(answers)
	moves := func(q Compared) bool { return q.Measure != nil && !q.Measure.WithinMargin }
	hides := func(q Compared) bool { return q.Measure != nil && q.Measure.Margin == 0 && q.changed() }
	if !slices.ContainsFunc(questions, moves) && slices.ContainsFunc(questions, hides) {
		notes = append(notes, "That stays the same, but the chances of other outcomes do not.")
	}
	f.Notes = append(notes, f.Notes...)
	return f
}

// measured lays out a sweep of which only one outcome is wanted.
func (c Comparison) measured(questions []Compared) Figure {
	f := c.measuredFrame(questions)
	for _, q := range questions {
		switch {
		case q.Measure == nil:
			f.Rows = append(f.Rows, q.measureless())
		case q.First.Measure.Outcome == "":
			f.Rows = append(f.Rows, q.meanRow(q.Sweep+": mean"))
		default:
			f.Rows = append(f.Rows, q.Measure.row(q.Sweep+": "+q.First.Measure.Outcome))
		}
	}
	if !f.HasBars() {
		f.Series = nil
	}
	f.stretch(false)
	return f
}

// measureless is the row of a sweep that cannot be compared.
func (q Compared) measureless() FigureRow {
	return FigureRow{Cells: []string{q.Sweep, "", "", q.unmeasured(), ""}}
}

// plainChart draws a figure as it stands.
func (f Figure) plainChart() Chart {
	chart := f.chart()
	if len(f.Rows) == 0 {
		chart.Views = []ChartView{}
		return chart
	}
	view := f.view()
	for i, row := range f.Rows {
		for j, heat := range row.Heat {
			view.Rows[i].Cells[j].Heat = heat
			view.Corner = f.Headings[0]
		}
	}
	chart.Views = []ChartView{view}
	return chart
}
