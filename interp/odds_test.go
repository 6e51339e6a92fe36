package interp_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

func jsonOf(v interp.Value) string {
	text, _ := v.MarshalJSON()
	return string(text)
}

func weigh(t failer, game *interp.Game, q interp.Query) interp.Odds {
	t.Helper()
	answers, err := game.Odds(context.Background(), q)
	if err != nil {
		t.Fatalf("%s: %v", q.What, err)
	}
	return answers[0]
}

const loops = `
state turn: 0.. = 0
record tally
  count = 0
end
state kept = tally()
table loot on d6
  | roll | find     |
  | 1-2  | gold     |
  | 3-5  | nothing  |
  | 6    | {loot()} |
end
formula open_ended = if d6 is 6 then 1 + open_ended() else 0
formula deeper(n) = if d2 is 1 then n else deeper(n + 1)
formula ruin(n) = if n is 0 or n is 10 then n is 10 else ruin(n + 2 * d2 - 3)
procedure duel
  while yes
    set turn += 1
    set kept.count += 1
    say "Turn {turn} of {kept}" when turn > 2
    return yes when d6 is 6
    return no when d6 >= 5
  end
end
procedure stuck
  let place = d3
  while place > 1
    set place = 5 - place when place is 2 or d2 is 1
  end
  return place
end
procedure idle
  let n = d4
  while n is 4
    set turn += 1
  end
  return n
end
procedure capped
  let n = 0
  while n < 60 and d6 is 6
    set n += 1
  end
  return n is 60
end
procedure doubling
  let pot = 1
  while d2 is 2
    set pot = pot * 2
  end
  return pot
end
procedure walk
  let x = 3
  let y = 3
  while x in 1..5 and y in 1..5
    if d2 is 1
      set x += 2 * d2 - 3
    else
      set y += 2 * d2 - 3
    end
  end
  return x is 0
end
procedure named(n)
  let pool = roll(n, d6)
  return count(pool, it >= 4) + count(pool, it is 6)
end
procedure paired(n, pairs)
  let ours = roll(n, d10)
  let theirs = roll(n, d10)
  return count(1..pairs, ours[it] > theirs[it]) - count(1..pairs, ours[it] < theirs[it])
end
procedure chained(n)
  let thrown = roll(n, d10)
  let again = map(thrown, if it is 1 then d10 else it)
  let hits = x in again where x >= 8
  return 2 * count(hits)
end
procedure nested
  let ours = roll(2, d2)
  let theirs = roll(2, d2)
  return count(theirs, it > count(ours, it is 2))
end
procedure aces(dealt)
  let cards = shuffle(map(1..52, mod(it, 13) is 1))
  return count(1..dealt, cards[it])
end
formula rare = 1 / (if d100 is 100 and 3d6 is 18 then 0 else 1)
`

func TestLoopsAreSolved(t *testing.T) {
	game := gameOf(t, t.TempDir(), loops, interp.Setup{})
	for what, want := range map[string]string{
		"loot()":                 `"gold" 2/5, "nothing" 3/5`,
		"duel()":                 `true 3/8, false 5/8`,
		"stuck()":                `1 1/3, "never ends" 2/3`,
		"idle()":                 `1 1/4, 2 1/4, 3 1/4, "never ends" 1/4`,
		"ruin(3)":                `true 3/10, false 7/10`,
		"walk()":                 `true 1/4, false 3/4`,
		"roll_until(d6, it > 6)": `"never ends" 1/1`,
		"capped()":               "true 1/" + pow(6, 60).String() + ", false " + new(big.Int).Sub(pow(6, 60), pow(1, 1)).String() + "/" + pow(6, 60).String(),
	} {
		var got []string
		for _, outcome := range weigh(t, game, interp.Query{What: what, Exact: true}).Outcomes {
			got = append(got, jsonOf(outcome.Value)+" "+outcome.Fraction)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %v; want %s", what, got, want)
		}
	}
}

func pow(base, n int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil) }

func TestEndlessLoopsReportTheirRemainder(t *testing.T) {
	game := gameOf(t, t.TempDir(), loops, interp.Setup{})
	for what, mean := range map[string]float64{
		"open_ended()": 0.2, "deeper(1)": 2, "min(doubling(), 4)": 2, "sum(roll(10, explode(d6, it is 6)))": 42,
		"explode(d6, it is 6) - explode(d4, it is 4)": 4.2 - 10.0/3, "min(roll(2, explode(d2, it is 2)))": 5.0 / 3,
	} {
		got, total := weigh(t, game, interp.Query{What: what, Exact: true}), 0.0
		for _, outcome := range got.Outcomes {
			if total += outcome.P; outcome.Fraction != "" {
				t.Errorf("%s gives a fraction, though it has a remainder", what)
			}
		}
		if got.Remainder <= 0 || got.Remainder >= 1e-12 || math.Abs(total+got.Remainder-1) > 1e-13 || math.Abs(*got.Mean-mean) > 1e-9 {
			t.Errorf("%s has the mean %v and the remainder %g, and adds up to %v; want the mean %v", what, *got.Mean, got.Remainder, total, mean)
		}
	}
}

func TestAnErrorFailsTheQuestionWithDiceThatReachIt(t *testing.T) {
	game := gameOf(t, t.TempDir(), loops, interp.Setup{Seed: 1})
	for _, q := range []interp.Query{{What: "d4 + rare()", Exact: true}, {What: "d4 + rare()", Runs: 1_000_000}} {
		_, err := game.Odds(t.Context(), q)
		list, _ := errors.AsType[lang.Diagnostics](err)
		if len(list) != 1 || !regexp.MustCompile(`^\[\d 100 6 6 6\]$`).MatchString(fmt.Sprint(list[0].Advice.Dice)) {
			t.Errorf("%+v fails with %v", q, err)
		}
	}
}

func TestSimulationIsTheSameOnAnyNumberOfCores(t *testing.T) {
	game, q := gameOf(t, t.TempDir(), loops, interp.Setup{Seed: 5}), interp.Query{What: "3d6 / 2", Runs: 7777}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := weigh(t, game, q)
	runtime.GOMAXPROCS(5)
	if shared := weigh(t, game, q); !reflect.DeepEqual(alone, shared) || shared.Runs != q.Runs {
		t.Errorf("one core gives %+v, and five give %+v", alone, shared)
	}
}

func TestAStoppedSimulationGivesWhatItHas(t *testing.T) {
	game := gameOf(t, t.TempDir(), "", interp.Setup{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	answers, err := game.Odds(ctx, interp.Query{What: "d6", Runs: 1 << 50, Progress: func(int64) func(int64) { return func(int64) { stop() } }})
	if !errors.Is(err, context.Canceled) || len(answers) != 1 || !answers[0].Interrupted || len(answers[0].Outcomes) != 6 {
		t.Errorf("got %+v, %v", answers, err)
	}
}

func TestANamedPoolIsNotListed(t *testing.T) {
	game := gameOf(t, t.TempDir(), loops, interp.Setup{})
	for what, mean := range map[string]string{"named(60)": "40/1", "chained(50)": "33/1", "nested()": "1/1", "count(map(1..30, d6), it >= 5)": "10/1"} {
		if got := weigh(t, game, interp.Query{What: what, Exact: true, MaxStates: 100_000}); got.MeanFraction != mean {
			t.Errorf("the mean of %s is %s; want %s", what, got.MeanFraction, mean)
		}
	}
}

func TestOnlyTheDiceAndCardsThatAreLookedAtAreToldApart(t *testing.T) {
	game := gameOf(t, t.TempDir(), loops, interp.Setup{})
	for what, mean := range map[string]string{
		"aces(5)":                  "5/13",
		"first(shuffle(1..52))":    "53/2",
		"paired(40, 2)":            "0/1",
		"min(roll(50, d20)[1], 2)": new(big.Int).Sub(new(big.Int).Lsh(pow(20, 50), 1), pow(1, 1)).String() + "/" + pow(20, 50).String(),
		"roll(40, d2)[40]":         new(big.Int).Add(pow(2, 40), pow(1, 1)).String() + "/" + pow(2, 40).String(),
	} {
		if got := weigh(t, game, interp.Query{What: what, Exact: true, MaxStates: 100_000}); got.MeanFraction != mean {
			t.Errorf("the mean of %s is %s; want %s", what, got.MeanFraction, mean)
		}
	}
	for what, want := range map[string]string{"paired(2, 3)": "no item 3 in a list of 2", "paired(3, 1.5)": "whole number", "shuffle(1..3)[4]": "no item 4 in a list of 3", "roll(3, d6)[d2 - 1]": "no item 0 in a list of 3"} {
		if _, err := game.Odds(t.Context(), interp.Query{What: what, Exact: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s fails with %v; want %q", what, err, want)
		}
	}
}

func TestARefusalStaysOnItsOwnBranch(t *testing.T) {
	game := gameOf(t, t.TempDir(), `
state turn = 0
procedure advance
  let throw = d6
  set turn += 1
  require throw > 2 "Halted"
  return turn
end`, interp.Setup{})
	got := weigh(t, game, interp.Query{What: "advance()", Exact: true}).Outcomes
	if len(got) != 2 || got[0].Fraction != "2/3" || jsonOf(got[1].Value) != `"refused"` {
		t.Errorf("got %+v", got)
	}
}

func TestAMeanThatDoesNotSettleIsNotGiven(t *testing.T) {
	if got := weigh(t, gameOf(t, t.TempDir(), loops, interp.Setup{}), interp.Query{What: "doubling()", Exact: true}); got.Mean != nil {
		t.Errorf("the mean is given as %v", *got.Mean)
	}
}
