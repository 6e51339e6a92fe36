package solve

import "testing"

// A long loop gets a node every so many rounds. The search and the naming of positions must agree on where.
func TestLongLoopsOnEachSideOfAReturn(t *testing.T) {
	answer, err := Solve(t.Context(), questionOf(t, `
procedure turn(bonus)
  let score = d6
  choose again "Again?" default no
  set score = d6 when again
  let i = 0
  while i < 600
    set i += 1
  end
  return score + bonus + i
end
procedure game()
  let first = turn(0)
  let i = 0
  while i < 1500
    set i += 1
  end
  return max(first, turn(1)) + i
end
`))
	if err != nil || answer.Fraction.RatString() != "1364521/648" {
		t.Fatal(answer, err)
	}
	// Six scores in the first turn, and six in the second for each of the first's results.
	if got := len(answer.Decisions[0].Positions); got != 6+6*6 {
		t.Errorf("got %d positions", got)
	}
}
