package terminal

import (
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
)

// Playtest draws what a playtest found. The failures come last, where they stay on the screen.
// Brief leaves out what did come up.
func (s Screen) Playtest(p *render.Playtest, brief bool) {
	if !brief {
		s.cameUp(p.Coverage)
	}
	s.missed(p.Coverage, render.NotSeen, "Not seen", "more games or another scenario may bring these up")
	s.missed(p.Coverage, render.CannotHappen, "Cannot happen", "proved, for these settings")
	if unplayed := withStatus(p.Coverage, render.NotPlayed); len(unplayed) > 0 {
		s.Line(s.Paint(Strong, "Not played"), " (neither the start nor any command uses these)")
		s.Wrap("  ", strings.Join(names.Of(unplayed, func(c render.Covered) string { return c.Rule }), ", "))
		s.Line()
	}
	for _, f := range p.Failures {
		s.Line(s.Paint(Strong, f.Heading))
		s.Diagnostics(f.Problem)
		s.Line()
		s.Say("To see it again, paste this at the end of the rules, and test them:")
		s.Line()
		for line := range strings.SplitSeq(f.Example, "\n") {
			s.Say("%s", line)
		}
	}
	style := Good
	if !p.Passed {
		style = Bad
	}
	s.Line(s.Paint(style, p.Rules+": "+p.Summary))
}

func withStatus(all []render.Covered, status string) []render.Covered {
	return slices.DeleteFunc(slices.Clone(all), func(c render.Covered) bool { return c.Status != status })
}

// brieflyPut is the most of a row or a line that is shown.
const brieflyPut = 70

func label(c render.Covered) string {
	text := []rune(c.Text)
	if len(text) > brieflyPut {
		text = append(text[:brieflyPut-1], '…')
	}
	if c.Kind == "row" || c.Kind == "modifier" {
		return string(text)
	}
	return c.Kind + " " + string(text)
}

// cameUp lists each rule that has parts, with how often each came up, and then the other rules together.
func (s Screen) cameUp(all []render.Covered) {
	seen := withStatus(all, render.Seen)
	if len(seen) == 0 {
		return
	}
	var rows [][]string
	var others []string
	for i, c := range seen {
		switch times := names.Thousands(c.Times); {
		case c.Kind != render.WholeRule:
			rows = append(rows, []string{times, "  " + label(c)})
		case i+1 < len(seen) && seen[i+1].Kind != render.WholeRule:
			rows = append(rows, []string{times, s.Paint(Strong, c.Rule)})
		default:
			others = append(others, c.Rule+"×"+times)
		}
	}
	s.Line(s.Paint(Strong, "How often each came up"), " (the dice favoured the edges, so these are not odds)")
	s.Columns("  ", rows, true)
	if len(others) > 0 {
		s.Wrap("  ", "Other rules: "+strings.Join(others, ", "))
	}
	s.Line()
}

func (s Screen) missed(all []render.Covered, status, heading, meaning string) {
	var rows [][]string
	for _, c := range withStatus(all, status) {
		what := "the whole rule"
		if c.Kind != render.WholeRule {
			what = label(c)
		}
		rows = append(rows, []string{s.Paint(Faint, fmt.Sprintf("%s:%d", c.File, c.Line)), render.Clean(c.Rule), what})
	}
	if len(rows) > 0 {
		s.Line(s.Paint(Strong, heading), " (", meaning, ")")
		s.Columns("  ", rows)
		s.Line()
	}
}
