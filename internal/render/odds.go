package render

import (
	"cmp"

	"rulesrun/interp"
)

// An OddsReport is what `odds` found.
type OddsReport struct {
	Rules     string        `json:"rules"`
	Title     string        `json:"-"`
	Seed      uint64        `json:"seed"`
	Questions []interp.Odds `json:"questions"`
	// Unfinished says that there was more to do, so the last question's changes may not all have been tried.
	Unfinished bool `json:"-"`
}

// Heading names the rules.
func (r OddsReport) Heading() string { return "Odds: " + cmp.Or(r.Title, r.Rules) }

// Figures gives one figure to each question, or to each sweep.
func (r OddsReport) Figures() (figures []Figure) {
	for _, run := range runs(r.Questions, isSweptWith) {
		switch first := run[0]; {
		case first.Sweep == "":
			figures = append(figures, spreadFigure(first))
		case isGrid(first):
			figures = append(figures, gridFigure(run))
		case first.Measure != nil:
			figures = append(figures, measuredFigure(run))
		default:
			figures = append(figures, sweepFigure(run))
		}
		if r.showsChanges(run[0]) {
			figures = append(figures, sensitivityFigure(run[0]))
		}
	}
	return figures
}

// showsChanges reports whether there is anything to say of an answer's sensitivity.
func (r OddsReport) showsChanges(o interp.Odds) bool {
	awaited := r.Unfinished && len(o.Sensitivity) == 0 && o.Name == r.Questions[len(r.Questions)-1].Name
	return o.Sensitivity != nil && !neverHeld(o) && !alwaysRefused(o) && !awaited
}

func isSweptWith(first, other interp.Odds) bool { return other.Sweep != "" && other.Name == first.Name }

// runs cuts a list into runs, in each of which every item goes with the first.
func runs[T any](rest []T, goesWith func(first, other T) bool) (all [][]T) {
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && goesWith(rest[0], rest[n]) {
			n++
		}
		all = append(all, rest[:n])
		rest = rest[n:]
	}
	return all
}
