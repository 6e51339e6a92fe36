package render

import (
	"cmp"
	"slices"

	"rulesrun/interp"
)

// Methods reports whether any answer in a report was simulated, and whether that was for want of room to be exact.
func Methods(r Report) (simulated, tooLarge bool) {
	for _, o := range answersIn(r) {
		simulated = simulated || o.Method == interp.Simulated
		tooLarge = tooLarge || o.TooLarge
	}
	return simulated, tooLarge
}

func answersIn(r Printable) (answers []interp.Odds) {
	switch r := r.(type) {
	case OddsReport:
		return r.Questions
	case Comparison:
		for _, q := range r.Questions {
			for _, side := range []*interp.Odds{q.First, q.Second} {
				if side != nil {
					answers = append(answers, *side)
				}
			}
		}
	}
	return answers
}

// OtherOutcome returns an outcome that a report could follow in place of one that it does, or else "".
func OtherOutcome(r Report) string {
	if !slices.ContainsFunc(answersIn(r), func(o interp.Odds) bool { return o.Measure != nil }) {
		return ""
	}
	return cmp.Or(each(r.Figures(), func(f Figure) string { return f.Other })...)
}
