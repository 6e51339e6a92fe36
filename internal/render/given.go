package render

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/interp"
)

// neverHeld reports whether an answer has no odds, for want of any game that meets its condition.
func neverHeld(o interp.Odds) bool { return o.Given != nil && len(o.Outcomes) == 0 }

// heldText says how often an answer's condition holds.
func heldText(o interp.Odds) string {
	if o.Given.Runs > 0 {
		return Percent(o.Given.P) + " " + marginText(o.Given.Margin)
	}
	return Percent(o.Given.P)
}

// heldCell is heldText for a row of a sweep.
func heldCell(o interp.Odds) string {
	switch {
	case alwaysRefused(o):
		return refusedText
	case neverHeld(o) && o.Method == interp.Exact:
		return "never"
	}
	return heldText(o)
}

// heldInWords follows "The condition".
func heldInWords(o interp.Odds) string {
	switch {
	case neverHeld(o) && o.Given.Runs > 0:
		return "held in none of " + names.Count(int(o.Given.Runs), "run") + ", so there are no odds to give"
	case neverHeld(o) && o.Remainder > 0:
		return "holds in no game that was followed, so there are no odds to give"
	case neverHeld(o):
		return "never holds, so there are no odds to give"
	}
	if exact := readable(o.Given.Fraction); strings.Contains(exact, "/") {
		return "holds in " + heldText(o) + " of games (" + exact + ")"
	}
	return "holds in " + heldText(o) + " of games"
}

// heldNotes say how often the condition of some answers holds, if they have one.
func heldNotes(answers []interp.Odds) (notes []string) {
	answers = slices.DeleteFunc(slices.Clone(answers), alwaysRefused) // no condition is to blame for those
	if len(answers) == 0 || slices.ContainsFunc(answers, func(o interp.Odds) bool { return o.Given == nil }) {
		return nil
	}
	held := slices.DeleteFunc(slices.Clone(answers), neverHeld)
	if len(held) == 0 {
		return []string{"The condition " + heldInWords(answers[0]) + "."}
	}
	byChance := func(a, b interp.Odds) int { return cmp.Compare(a.Given.P, b.Given.P) }
	if least, most := slices.MinFunc(held, byChance), slices.MaxFunc(held, byChance); least.Given.P == most.Given.P {
		notes = []string{"The condition " + heldInWords(least) + "."}
	} else {
		notes = []string{"The condition holds in " + heldText(least) + " to " + heldText(most) + " of games."}
	}
	if len(held) < len(answers) {
		notes = append(notes, "Where there is no figure, it did not hold at all.")
	}
	return notes
}

// heldNotes say what is refused under each ruleset, and how often the condition holds.
func (c Comparison) heldNotes(questions []Compared) (notes []string) {
	sides := [2][]interp.Odds{
		each(questions, func(q Compared) interp.Odds { return *q.First }),
		each(questions, func(q Compared) interp.Odds { return *q.Second }),
	}
	var said [2][]string
	for i, answers := range sides {
		said[i] = heldNotes(answers)
	}
	first, second := refusalNotes(sides[0]), refusalNotes(sides[1])
	if slices.Equal(first, second) {
		notes = first
	} else {
		said = [2][]string{append(first, said[0]...), append(second, said[1]...)}
	}
	for i, its := range said {
		if its != nil {
			notes = append(notes, "With "+c.Rules[i]+": "+strings.Join(its, " "))
		}
	}
	return notes
}

// comparable reports whether both sides have odds.
func (q Compared) comparable() bool { return !neverHeld(*q.First) && !neverHeld(*q.Second) }

// Warnings returns, once each, the ways in which a report's questions may not be those that were meant.
func Warnings(r Printable) (warnings diag.List) {
	for _, o := range answersIn(r) {
		for _, warning := range o.Warnings {
			if !slices.ContainsFunc(warnings, func(d *diag.Diagnostic) bool { return d.Message == warning.Message }) {
				warnings.Add(warning.Diagnostic)
			}
		}
	}
	return warnings
}
