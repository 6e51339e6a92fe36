package interp_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"rulesrun/interp"
)

const spinning = `
procedure spin
  let n = 1
  while n > 0
    set n += 1
  end
  return n
end
example "first"
  expect 1 + 1 is 2
end
`

// soon returns a context that ends while some endless work is going on.
func soon(t *testing.T) context.Context {
	ctx, stop := context.WithTimeout(t.Context(), 50*time.Millisecond)
	t.Cleanup(stop)
	return ctx
}

func TestAnEndlessExampleCanBeStopped(t *testing.T) {
	for _, expectation := range []string{"spin() > 0", "odds(spin() > 0) > 0%"} {
		rules := spinning + "example \"second\"\n expect " + expectation + "\nend"
		verdicts, err := gameOf(t, t.TempDir(), rules, interp.Setup{MaxSteps: math.MaxInt64}).TestContext(soon(t))
		if !errors.Is(err, context.DeadlineExceeded) || len(verdicts) > 1 {
			t.Errorf("%s gives %+v, %v", expectation, verdicts, err)
		}
	}
}

func TestOddsCanBeStoppedInsideOneRun(t *testing.T) {
	game := gameOf(t, t.TempDir(), spinning, interp.Setup{MaxSteps: math.MaxInt64})
	for _, runs := range []int64{0, 10} {
		answers, err := game.Odds(soon(t), interp.Query{What: "spin", Runs: runs})
		if !errors.Is(err, context.DeadlineExceeded) || len(answers) > 0 {
			t.Errorf("%d runs give %+v, %v", runs, answers, err)
		}
	}
}
