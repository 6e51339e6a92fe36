package interp

import (
	"cmp"
	"context"
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
)

// A Weighing answers a query one step at a time, so that each answer can be shown as it comes.
// A step is a question, one value of a sweep, or one of the changes that are tried for sensitivity.
type Weighing struct {
	query   Query
	left    []step
	answers []Odds
	gauges  []*gauge // that of each answer, or nil
}

// A step is a question or, if it has a nudge, a change to the question that was last answered.
type step struct {
	*question
	nudge *nudge
}

// Weigh works out what a query asks, and answers none of it yet.
func (g *Game) Weigh(q Query) (*Weighing, error) {
	asked, err := g.questions(q)
	if err != nil {
		return nil, failure(err)
	}
	w := &Weighing{query: q}
	for _, next := range asked {
		w.left = append(w.left, step{question: next})
		if !q.Sensitivity {
			continue
		}
		for _, n := range slices.Concat(next.droppedModifiers(), next.steppedSettings()) {
			w.left = append(w.left, step{next, &n})
		}
	}
	return w, nil
}

// Beside readies two weighings for a comparison, before either has begun: they come to take their questions in one
// order, and to measure the same outcome. For each question in turn it says which of them ask it, 0 being w.
func (w *Weighing) Beside(other *Weighing) (turns [][]int) {
	both := pairs.Match(w.left, other.left, func(s step) string { return names.Fold(s.name + " " + s.sweep()) })
	other.left = nil
	for _, pair := range both {
		var sides []int
		if pair[0].question != nil {
			sides = append(sides, 0)
		}
		if pair[1].question != nil {
			sides = append(sides, 1)
			other.left = append(other.left, pair[1])
		}
		turns = append(turns, sides)
	}
	open := map[string]*gauge{}
	for _, s := range slices.Concat(w.left, other.left) {
		if s.gauge != nil && s.gauge.open {
			s.gauge = cmp.Or(open[s.name], s.gauge)
			open[s.name] = s.gauge
		}
	}
	return turns
}

// Left returns how many steps are yet to be taken.
func (w *Weighing) Left() int { return len(w.left) }

// Next says what the next step is, or returns "" if there is none.
func (w *Weighing) Next() string {
	if len(w.left) == 0 {
		return ""
	}
	switch next := w.left[0]; {
	case next.nudge != nil:
		return next.nudge.Change
	case len(next.swept) > 0:
		return next.sweep() + " in " + next.title
	default:
		return next.title
	}
}

// Midway reports whether the next step goes on with a sweep, or with a list of changes, that has been begun.
func (w *Weighing) Midway() bool {
	if len(w.left) == 0 || len(w.answers) == 0 {
		return false
	}
	next, last := w.left[0], w.answers[len(w.answers)-1]
	if next.nudge != nil {
		return len(last.Sensitivity) > 0
	}
	return next.name == last.Name
}

// Answers returns the answers so far, which later steps leave as they are.
func (w *Weighing) Answers() []Odds {
	cloned := false
	for i, g := range w.gauges {
		if g == nil || g.outcome == w.answers[i].Measure.Outcome {
			continue
		}
		// A later answer has moved the gauge, so this one is measured again.
		if !cloned {
			w.answers = slices.Clone(w.answers)
			cloned = true
		}
		w.answers[i].Measure = g.read(w.answers[i])
	}
	return slices.Clip(w.answers)
}

// Step takes the next step, if there is one. A simulation that is cancelled keeps the runs that it has made.
func (w *Weighing) Step(ctx context.Context) error {
	if len(w.left) == 0 {
		return nil
	}
	next := w.left[0]
	w.left = w.left[1:]
	if next.nudge != nil {
		w.answers = slices.Clone(w.answers)
		next.try(ctx, w.query, *next.nudge, &w.answers[len(w.answers)-1])
		return ctx.Err()
	}
	answer, err := next.weigh(ctx, w.query)
	if err == nil && (answer.Runs > 0 || answer.Method == Exact || answer.Given != nil && answer.Given.Runs > 0) {
		w.keep(&answer, next.gauge)
	}
	if answer.Measure == nil || answer.Measure.Value == nil { // there is no figure for a change to move
		for len(w.left) > 0 && w.left[0].nudge != nil {
			w.left = w.left[1:]
		}
	}
	// The last question's failure stands if there is no answer at all, so that something is said of why.
	spare := w.query.What == "" && next.partOf(next.name) != "" && len(w.left)+len(w.answers) > 0
	if err != nil && ctx.Err() == nil && !answer.TooLarge && spare && w.query.PassOver != nil {
		w.query.PassOver(next.name)
		return nil
	}
	return cmp.Or(ctx.Err(), next.explain(failure(err)))
}

// keep measures an answer, if there is a gauge, and adds it to the rest.
func (w *Weighing) keep(answer *Odds, g *gauge) {
	if g != nil {
		g.see(*answer)
		answer.Measure = g.read(*answer)
	}
	if w.query.Sensitivity {
		answer.Sensitivity = []Effect{}
	}
	w.answers = append(w.answers, *answer)
	w.gauges = append(w.gauges, g)
}
