package interp_test

import (
	"slices"
	"strings"
	"testing"

	"rulesrun/interp"
)

// In scramble, no two runs of throws give the same number until there are more runs than the modulus.
const crowdedRules = `
procedure scramble(throws, modulus)
  let so_far = d2
  repeat throws times
    set so_far = mod(so_far * 10 + d10, modulus)
  end
  return mod(so_far, 7) is 0
end
formula party = [roll(6, d12), roll(6, d12), roll(6, d12)][d3] is []
question one_die = d6
`

// spent asks a question, and returns the shares of its budget that it told of.
func spent(t *testing.T, query interp.Query) (answers []interp.Odds, shares []float64, err error) {
	query.Searching = func(share float64) { shares = append(shares, share) }
	answers, err = gameOf(t, t.TempDir(), crowdedRules, interp.Setup{}).Odds(t.Context(), query)
	if len(shares) > 0 && (!slices.IsSorted(shares) || slices.Index(shares, 1) != len(shares)-1) {
		t.Errorf("progress should rise and end with one 1; it was %v", shares)
	}
	return answers, shares, err
}

func TestAHopelessSearchIsGivenUpEarlyAndItsLineNamed(t *testing.T) {
	answers, shares, err := spent(t, interp.Query{What: "scramble(9, 1000000007)"})
	if err != nil || !answers[0].TooLarge || len(shares) < 2 {
		t.Fatalf("got %+v, %v, after %v", answers, err, shares)
	}
	if reached := shares[len(shares)-2]; reached > 0.2 {
		t.Errorf("it spent %.2f of its budget", reached)
	}
	if cause := answers[0].Cause; cause.Line != 5 || cause.Text != "set so_far = mod(so_far * 10 + d10, modulus)" {
		t.Errorf("the cause is %+v", cause)
	}
}

func TestASearchOfVeryWideThrowsIsGivenUpEarly(t *testing.T) {
	for _, what := range []string{"party()", "roll(16, d10) is []"} {
		answers, shares, err := spent(t, interp.Query{What: what})
		if err != nil || !answers[0].TooLarge || len(shares) > 1 && shares[len(shares)-2] > 0.3 {
			t.Errorf("%s: got %+v, %v, after %v", what, answers, err, shares)
		}
	}
}

func TestExactOddsAreTriedToTheLimit(t *testing.T) {
	_, shares, err := spent(t, interp.Query{What: "scramble(9, 1000000007)", Exact: true, MaxStates: 200_000})
	if err == nil || !strings.Contains(err.Error(), "too large") || shares[len(shares)-2] < 0.9 {
		t.Errorf("got %v, after %v", err, shares)
	}
}

// Its states multiply tenfold at each throw at first, just as the hopeless one's do.
func TestASearchThatOnlyJustFitsIsNotGivenUp(t *testing.T) {
	answers, shares, err := spent(t, interp.Query{What: "scramble(8, 10007)", MaxStates: 200_000})
	if err != nil || answers[0].Method != interp.Exact || answers[0].Cause != nil || shares[len(shares)-2] < 0.6 {
		t.Errorf("got %+v, %v, after %v", answers, err, shares)
	}
}

func TestAShortSearchShowsNoProgress(t *testing.T) {
	if _, shares, err := spent(t, interp.Query{}); err != nil || shares != nil {
		t.Errorf("got %v, after %v", err, shares)
	}
}
