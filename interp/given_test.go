package interp_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

const volleyRules = `state first_die = 0
procedure volley(needs)
  set first_die = d4
  return count([first_die] + roll(2, d4), it >= needs)
end
`

// countVolleys goes through the 64 throws of volley, and counts by their hits those that meet a condition.
func countVolleys(needs, leastHits, mostFirst int) (counts map[string]int64, held int64) {
	counts = map[string]int64{}
	for throw := range 64 {
		dice, hits := []int{throw%4 + 1, throw/4%4 + 1, throw/16 + 1}, 0
		for _, die := range dice {
			if die >= needs {
				hits++
			}
		}
		if hits >= leastHits && dice[0] <= mostFirst {
			counts[fmt.Sprint(hits)]++
			held++
		}
	}
	return counts, held
}

func TestConditionsAgreeWithEnumeration(t *testing.T) {
	game := gameOf(t, t.TempDir(), volleyRules, interp.Setup{})
	property(t, func(t *rapid.T) {
		needs := rapid.IntRange(1, 5).Draw(t, "needs")
		leastHits := rapid.IntRange(0, 3).Draw(t, "least hits")
		mostFirst := rapid.IntRange(1, 4).Draw(t, "most on the first die")
		answers, err := game.Odds(context.Background(), interp.Query{
			What: "volley", Args: []string{fmt.Sprint("needs=", needs)},
			Given: fmt.Sprintf("result >= %d and first_die <= %d", leastHits, mostFirst),
		})
		if err != nil {
			t.Fatal(err)
		}
		counts, held := countVolleys(needs, leastHits, mostFirst)
		got := answers[0]
		if got.Given.Fraction != big.NewRat(held, 64).String() || len(got.Outcomes) != len(counts) {
			t.Fatalf("got %v and %v, but it holds %d times, with %v", got.Given, got.Outcomes, held, counts)
		}
		for _, outcome := range got.Outcomes {
			if want := big.NewRat(counts[outcome.Value.String()], held).String(); outcome.Fraction != want {
				t.Fatalf("%s has %s, and should have %s", outcome.Value, outcome.Fraction, want)
			}
		}
	})
}

// The condition holds 1 time in 16, so margins that were taken from all the runs would be four times too narrow.
func TestAConditionsMarginsHold(t *testing.T) {
	game := gameOf(t, t.TempDir(), volleyRules, interp.Setup{})
	const trials = 100
	within := 0
	for seed := range uint64(trials) {
		query := interp.Query{What: "d2", Given: "d16 is 1", Runs: 1600, Seed: seed}
		answers, err := game.Odds(context.Background(), query)
		if err != nil {
			t.Fatal(err)
		}
		if first := answers[0].Outcomes[0]; math.Abs(first.P-0.5) <= first.Margin {
			within++
		}
	}
	if within < 88 {
		t.Errorf("only %d of %d figures are within their margins", within, trials)
	}
}

func TestAnOutcomeMayBeABand(t *testing.T) {
	game := gameOf(t, t.TempDir(), volleyRules, interp.Setup{})
	for _, c := range []struct {
		what, wording string
		typed         []string
		faces         float64
	}{
		{"d10", "3", []string{"3", " 3.0 "}, 1},
		{"d10", "3 or more", []string{"3+", "3 or more", ">=3", "≥ 3", "At least 3"}, 8},
		{"d10", "3 or less", []string{"3 or less", "3 or fewer", "<= 3", "at most 3", "up to 3"}, 3},
		{"d10", "more than 3", []string{">3", "more than 3"}, 7},
		{"d10", "less than 3", []string{"< 3", "less than 3"}, 2},
		{"d10", "2 to 5", []string{"2-5", "2 – 5", "2..5", "2 to 5"}, 4},
		{"d10 - 5", "-2", []string{"-2"}, 1},
		{"d10 - 5", "-3 to -1", []string{"-3..-1", "-3 to -1"}, 3},
		{"pick([1:1, 3:1])", "3:1", []string{"3:1", "3 to 1"}, 5},
	} {
		for _, typed := range c.typed {
			answers, err := game.Odds(context.Background(), interp.Query{What: c.what, Outcome: typed})
			if err != nil {
				t.Fatalf("%q: %v", typed, err)
			}
			if m := answers[0].Measure; m.Outcome != c.wording || math.Abs(*m.Value-c.faces/10) > 1e-12 {
				t.Errorf("%q is read as %s, with a chance of %v", typed, m.Outcome, *m.Value)
			}
		}
	}
	if _, err := game.Odds(context.Background(), interp.Query{What: "d10", Outcome: "3 or so"}); err == nil {
		t.Error("3 or so is taken for an outcome")
	}
}
