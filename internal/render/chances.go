package render

import (
	"math/big"

	"rulesrun/interp"
)

// A reading is one way to take the chance of a number.
type reading string

const (
	exactly reading = "exactly"
	atLeast reading = "at least"
	atMost  reading = "at most"
)

// readings returns those that tell something of so many numbers.
func readings(numbers int) []reading {
	if numbers < 3 {
		return []reading{exactly}
	}
	return []reading{exactly, atLeast, atMost}
}

// span returns the outcomes that count towards a row, and what the row is called.
func (r reading) span(row group, numbers int, name func(i int) string) (group, string) {
	switch {
	case row.from >= numbers || r == exactly:
		return row, row.label(numbers, name)
	case r == atLeast:
		return group{row.from, numbers}, name(row.from) + " or more"
	}
	return group{0, row.to}, name(row.to-1) + " or less"
}

// A spread is an answer, lined up with a list of outcomes that may hold others too.
type spread struct {
	interp.Odds
	// lined has an item for each of the list, which is empty if the answer lacks it.
	lined []interp.Outcome
}

func lineUp(o interp.Odds, outcomes []interp.Outcome) spread {
	s := spread{o, make([]interp.Outcome, len(outcomes))}
	found := byOutcome(o)
	for i, outcome := range outcomes {
		s.lined[i] = found[outcomeKey(outcome)]
	}
	return s
}

func (s spread) p(i int) float64 { return s.lined[i].P }

// chance adds up some outcomes. The sum is certain only if it is known to be.
func (s spread) chance(r reading, g group) (float64, ChartCell) {
	var held []interp.Outcome
	for _, o := range s.lined[g.from:g.to] {
		if o.Value.Exists() {
			held = append(held, o)
		}
	}
	if len(held) == 0 {
		return 0, ChartCell{Text: "-"}
	}
	p := min(g.total(s.p), nearlyCertain)
	if len(held) == len(s.Outcomes) && (s.Remainder == 0 || r == atLeast || len(held) == 1) {
		p = 1
	}
	if s.Runs > 0 {
		return p, ChartCell{Text: Percent(p), Detail: marginText(interp.Margin(p, s.Runs))}
	}
	return p, ChartCell{Text: Percent(p), Detail: fractionOf(held)}
}

// fractionOf returns the exact sum of some chances, if it is short enough to read and quick to find.
func fractionOf(outcomes []interp.Outcome) string {
	if len(outcomes) > mostRows {
		return ""
	}
	sum := new(big.Rat)
	for _, o := range outcomes {
		if len(o.Fraction) > 3*mostDigits {
			return ""
		}
		share, ok := new(big.Rat).SetString(o.Fraction)
		if !ok {
			return ""
		}
		sum.Add(sum, share)
	}
	if sum.IsInt() {
		return ""
	}
	return readable(sum.String())
}
