package interp_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
	"rulesrun/lang"
)

const preamble = `
words mood = low, level, high
state total = 0
state idle = 0
record unit
  name: text
  hits = 0
end
input units: list of unit = [unit("A"), unit("B")]
table chart(bonus) on d3 + bonus
  | score     | mood  | gain |
  | 1 or less | low   | 0    |
  | 2-3       | level | d2   |
  | 4+        | high  | 3    |
end
modifiers shifts(n)
  +1 "Lucky" when d2 is 2
  -1 "Worn"  per n
  limit -1 to +1
end
arrival help on d3
  needs 3 or more
  eases by 1
end
formula wounded = count(units, it.hits > 0)
formula successes(pool: list of number, target) = count(pool, it >= target)
formula stack(n) = if n <= 0 then 0 else d2 + stack(n - 1)
procedure contest(ours, theirs, most)
  let mine = roll(ours, d2)
  let yours = roll(theirs, d2)
  let pairs = min(ours, theirs, most)
  return count(1..pairs, mine[it] > yours[it]) + mine[1]
end
procedure bump(n)
  set total += n
  return total
end
`

// A writer makes up a small procedure, which throws few enough dice for every sequence to be tried.
type writer struct {
	*rapid.T
	dice  int // how many more throws it may write
	loops int
}

var holePattern = regexp.MustCompile(`<[nbs]>`)

// pick fills in one of some forms, in which <n> is a number, <b> a condition and <s> a statement.
func (w *writer) pick(depth int, plain, nested, throwing []string) string {
	forms := plain
	if depth > 0 {
		forms = append(forms, nested...)
	}
	form := rapid.SampledFrom(forms).Draw(w.T, "form")
	if len(throwing) > 0 && w.dice > w.loops && rapid.Bool().Draw(w.T, "throws") {
		form, w.dice = rapid.SampledFrom(throwing).Draw(w.T, "throw"), w.dice-1-w.loops
	}
	if strings.Contains(form, "let pool") {
		if w.dice <= w.loops {
			return "set a += 1"
		}
		w.dice -= 1 + w.loops
	}
	if strings.HasPrefix(form, "for") || strings.HasPrefix(form, "repeat") {
		w.loops++
		defer func() { w.loops-- }()
	}
	return holePattern.ReplaceAllStringFunc(form, func(hole string) string {
		return map[string]func(int) string{"<n>": w.number, "<b>": w.condition, "<s>": w.statement}[hole](depth - 1)
	})
}

func (w *writer) number(depth int) string {
	return w.pick(depth,
		[]string{"a", "b", "total", "1", "2", "units[1].hits", "wounded()", `units["B"].hits`},
		[]string{"(<n> + <n>)", "(<n> - <n>)", "max(<n>, <n>)", "(if <b> then <n> else <n>)", "bump(<n>)", "(<n> / 2)", `unit("C", <n>).hits`},
		[]string{
			"d3", "2d2", "sum(roll(2, d3))", "count(roll(3, d2), it > a)", "sum(highest(roll(3, d2), 2))", "sum(lowest(roll(3, d2 + a), 2))",
			"max(roll(2, d3))", "roll(2, d3)[2]", "reroll(d3, it is 1)", "chart(floor(a)).gain", "shifts(b)", "help()", "stack(2)", "pick([a, b, 2])",
			"shuffle([a, b, 3])[2]", "sum(roll(d2, d2))", "count(roll(2, chart(0).mood), it is low)", "sum(roll(2, d2), it * d2)",
			"highest(roll(2, d3 - b), 3)[2]", "count(unique(roll(3, d2)))", "pick(units).hits", "successes(roll(3, d2), b)", "count(x in roll(2, d3) where x > b)",
			"contest(2, 1, floor(b))", "roll(3, d2)[1]", "first(shuffle([b, 3, a]))", "first(roll(2, d3))",
			"count(map(roll(2, d2), if it is 1 then d2 else it + a), it > 1)", "sum(x in map(roll(2, d3), it - b) where x > a)", "count(map([a, b], bump(d2)), it >= total)",
			"first(shuffle(roll(2, d2)))",
		})
}

func (w *writer) condition(depth int) string {
	return w.pick(depth,
		[]string{"a > b", "total is 0", "any(units, it.hits > 1)"},
		[]string{"<n> >= <n>", "(<b> and <b>)", "(<b> or <b>)", "not (<b>)"},
		[]string{"d3 > a", "d2 is d2", "all(roll(2, d2), it is 2)", "help.on_turn(2)", "chart(1).mood is high", "low in roll(2, chart(0).mood)"})
}

func (w *writer) statement(depth int) string {
	return w.pick(depth,
		[]string{"set a = <n>", "set b += <n>", "set total += <n>", "set idle += <n>", "set units[2].hits += <n>", `say "{idle} {a}" when idle > 1`},
		[]string{
			"if <b>\n<s>\nelse\n<s>\nend", "repeat 2 times\n<s>\nstop when <b>\nend", "for u in units where <b>\nset u.hits += <n>\nend",
			"return <n> when <b>", `require <b> or a > 0 "No"`, "secret\n<s>\nend", `set units += [unit("N{count(units)}", <n>)]`,
			"if yes\nlet pool = roll(3, d2)\n<s>\nset a = count(pool, it > b) - 2 * count(pool, it is 2)\nend",
			"if yes\nlet bar = <n>\nlet pool = roll(2, d3)\nset total += 1\nset b = count(pool, it > bar) + successes(pool, total)\nend",
			"if yes\nlet pool = roll(3, d2)\n<s>\nfor i in 1..2\nset a += i * pool[i]\nend\nend",
			"if yes\nlet pool = roll(3, d2)\nlet last = 1\nset last = 3 when <b>\nset b = sum(1..last, pool[it])\nend",
			"if yes\nlet pool = shuffle([a, b, a])\n<s>\nset b = 2 * first(pool) - pool[2]\nend",
			"if yes\nlet pool = shuffle(units)\n<s>\nset pool[1].hits += 1\nend",
			"if yes\nlet pool = roll(2, d3)\nlet hits = x in pool where x > a\n<s>\nset b += count(hits)\nend",
			"if yes\nlet pool = roll(2, d2)\nlet again = map(pool, if it is 1 then d2 else b)\nrepeat 2 times\nset a += sum(again)\nend\nend",
			"if yes\nlet pool = roll(2, d2)\nlet other = roll(2, d2)\nset a = count(other, it > count(pool, it > 1))\nend",
			"if yes\nlet pool = roll(2, d2)\nlet other = roll(2, d2)\nset a = count(other, it > count(pool)) + count(other, it is 1)\nend",
			"if yes\nlet pool = roll(2, d2)\nlet sure = count(pool, bump(it) > 2)\nset b = sure\nend",
			"if yes\nchoose c default <b>\nset a += 1 when c\nend",
		},
		nil)
}

var nextDiePattern = regexp.MustCompile(`too few dice: \d*d(\d+)`)

// enumerate plays every sequence of dice that follows some, adding its chance to its outcome's.
func enumerate(t *rapid.T, fresh func() *interp.Game, dice []int64, p *big.Rat, found map[string]*big.Rat) {
	report, err := fresh().Run(interp.Command{What: "play()", Dice: dice})
	outcome := `"refused"`
	if err == nil {
		text, _ := report.Result.MarshalJSON()
		outcome = string(text)
	} else if next := nextDiePattern.FindStringSubmatch(err.Error()); next != nil {
		sides, _ := strconv.ParseInt(next[1], 10, 64)
		for face := range sides {
			enumerate(t, fresh, append(dice[:len(dice):len(dice)], face+1), new(big.Rat).Mul(p, big.NewRat(1, sides)), found)
		}
		return
	} else if !strings.Contains(err.Error(), "refused: No") {
		t.Fatalf("dice %v: %v", dice, err)
	}
	if found[outcome] == nil {
		found[outcome] = new(big.Rat)
	}
	found[outcome].Add(found[outcome], p)
}

func TestExactOddsAreThoseOfEveryDiceSequence(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		w := &writer{T: t, dice: 3}
		text := "procedure play\nlet a = 1\nlet b = 0\n" + w.statement(2) + "\n" + w.statement(2) + "\n" + w.statement(2) + "\nreturn " + w.number(2) + " + a + total\nend"
		t.Log(text)
		game := gameOf(t, folder, preamble+text, interp.Setup{Seed: 1})
		want := map[string]*big.Rat{}
		enumerate(t, func() *interp.Game { return new(*game) }, []int64{}, big.NewRat(1, 1), want)

		exact, sum := weigh(t, game, interp.Query{What: "play()", Exact: true}), new(big.Rat)
		simulated := map[string]interp.Outcome{}
		const runs = 2000
		for _, outcome := range weigh(t, game, interp.Query{What: "play()", Runs: runs}).Outcomes {
			simulated[jsonOf(outcome.Value)] = outcome
		}
		for _, outcome := range exact.Outcomes {
			key := jsonOf(outcome.Value)
			if want[key] == nil || outcome.Fraction != want[key].String() {
				t.Fatalf("%s has the chance %s; every sequence gives %v", key, outcome.Fraction, want[key])
			}
			if math.Abs(simulated[key].P-outcome.P) > 2.5*interp.Margin(outcome.P, runs) {
				t.Fatalf("%s has the chance %g, but came up in %g of the runs", key, outcome.P, simulated[key].P)
			}
			sum.Add(sum, want[key])
			delete(simulated, key)
		}
		if sum.String() != "1/1" || len(simulated) > 0 {
			t.Fatalf("the chances add up to %v, and simulation also gave %v", sum, simulated)
		}
	})
}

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
		if len(list) != 1 || !regexp.MustCompile(`--dice \d,100,6,6,6$`).MatchString(strings.Join(list[0].Notes, " ")) {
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

func TestANamedPoolIsFolded(t *testing.T) {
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
