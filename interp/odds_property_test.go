package interp_test

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

const preamble = `
words mood = low, level, high
die skewed = 0, 3, 3
die portent = high, low, high
setting burst: dice = d2*2-1
state total = 0
state idle = 0
state bag = [10, 20, 10]
record unit
  name: text
  hits = 0
  damage: dice = d2+1
end
input units: list of unit = [unit("A"), unit("B")]
table chart(bonus) on d3 + bonus
  | score     | mood  | gain |
  | 1 or less | low   | 0    |
  | 2-3       | level | d2   |
  | 4+        | high  | 3    |
end
table band(n)
  | when      | gain    | effect           |
  | n > total | d2      | -                |
  | n is 1    | 2       | {set total += n} |
  | otherwise | {n - 1} | -                |
end
table omen
  0
  d2
  0
end
table prize(n)
  | weight           | mood  | gain |
  | 2                | low   | 1    |
  | {clamp(n, 0, 1)} | level | d2   |
  | 1                | high  | {n}  |
end
table event(n)
  | gain | effect                                  |
  | 1    | {set total += d2}                       |
  | 2    | {wound(n)}                              |
  | 2    | {set units[1].hits += 1 when total > n} |
end
procedure wound(n)
  set units[2].hits += n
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
procedure deal(n)
  let deck = [10, 30, 20]
  return sum(draw(deck, n)) + first(deck)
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

var (
	holePattern   = regexp.MustCompile(`<[nbs]>`)
	changePattern = regexp.MustCompile(`(draw|event|band|bump)\(`)
)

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
	if strings.HasPrefix(form, "sum(k in") { // its hole is worked out six times, too often for any dice
		const often = 6
		w.loops += often
		defer func() { w.loops -= often }()
	}
	filled := holePattern.ReplaceAllStringFunc(form, func(hole string) string {
		return map[string]func(int) string{"<n>": w.number, "<b>": w.condition, "<s>": w.statement}[hole](depth - 1)
	})
	if strings.Contains(form, "choose") && changePattern.MatchString(filled) { // a default may change nothing
		return "set a += 1"
	}
	return filled
}

func (w *writer) number(depth int) string {
	return w.pick(depth,
		[]string{"a", "b", "total", "1", "2", "units[1].hits", "wounded()", `units["B"].hits`, "sum(bag)", "first(hand)"},
		[]string{"(<n> + <n>)", "(<n> - <n>)", "max(<n>, <n>)", "(if <b> then <n> else <n>)", "bump(<n>)", "(<n> / 2)", `unit("C", <n>).hits`,
			"copy(units[2]).hits", "share_out(<n>, 1..4, [a, 5, b])", "shift(b, floor(<n>), [a, b, 7])", "count(hand - [<n>, 10])",
			"most(units, it.hits, it.name).hits", "sum(k in 1..2, count(hand, it > k * a))",
		},
		[]string{
			"d3", "2d2", "sum(roll(2, d3))", "count(roll(3, d2), it > a)", "sum(highest(roll(3, d2), 2))", "sum(lowest(roll(3, d2 + a), 2))",
			"max(roll(2, d3))", "roll(2, d3)[2]", "reroll(d3, it is 1)", "chart(floor(a)).gain", "shifts(b)", "help()", "stack(2)", "pick([a, b, 2])",
			"shuffle([a, b, 3])[2]", "sum(roll(d2, d2))", "count(roll(2, chart(0).mood), it is low)", "sum(roll(2, d2), it * d2)",
			"highest(roll(2, d3 - b), 3)[2]", "count(unique(roll(3, d2)))", "pick(units).hits", "successes(roll(3, d2), b)", "count(x in roll(2, d3) where x > b)",
			"contest(2, 1, floor(b))", "roll(3, d2)[1]", "first(shuffle([b, 3, a]))", "first(roll(2, d3))",
			"count(map(roll(2, d2), if it is 1 then d2 else it + a), it > 1)", "sum(x in map(roll(2, d3), it - b) where x > a)",
			"first(shuffle(roll(2, d2)))",
			"draw(bag)", "draw(hand)", "first(draw(bag, 2))", "sum(draw(hand, d2))", "deal(2)", "sum(hand - [draw(hand)])",
			"hand[draw(hand) / 10]", "count(map(1..2, draw(hand)), it >= first(hand))", "count(roll(2, d2), it * 10 < draw(hand))",
			"first(sets(roll(3, d2)))", "count(sets(roll(2, d3), it > a))", "sum(roll(3, d2)[2..3])", "sum(roll(3, d2) - [2, a])",
			"share_out(d3 + b, 1..3, [a, 4])", "shift(a, d3 - 2, [0, a, 9])", "least(roll(2, d3), abs(it - 2), -it)",
			"most([a, b], d2, it)", "sort(roll(2, d3), mod(it, 2), it)[1]", "reroll(r in d3, r is a)", "copy(pick(units)).hits",
			"band(a)", "band(d2 - b)", "omen()", "sum(roll(2, omen()))", "prize(floor(b)).gain", "event(a)",
			"count(roll(2, prize(0).mood), it is low)", "(0 * event(b))",
			"skewed()", "sum(highest(roll(2, skewed()), 1))", "count(roll(2, portent()), it is high)", "reroll(skewed(), it is 0)",
			"throw(burst)", "throw(units[2].damage)", "sum(roll(2, throw(burst)))", "throw(if a > b then d2-d2 else 2)",
		})
}

func (w *writer) condition(depth int) string {
	return w.pick(depth,
		[]string{"a > b", "total is 0", "any(units, it.hits > 1)"},
		[]string{"<n> >= <n>", "(<b> and <b>)", "(<b> or <b>)", "not (<b>)"},
		[]string{
			"d3 > a", "d2 is d2", "all(roll(2, d2), it is 2)", "help.on_turn(2)", "chart(1).mood is high", "low in roll(2, chart(0).mood)",
			"draw(hand) > 10", "draw(bag) is draw(hand)",
		})
}

func (w *writer) statement(depth int) string {
	return w.pick(depth,
		[]string{"set a = <n>", "set b += <n>", "set total += <n>", "set idle += <n>", "set units[2].hits += <n>",
			"set units[2].damage = if a > b then d3 else 0", `say "{idle} {a}" when idle > 1`},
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
			"if yes\nlet pool = [hand, bag]\ndraw(pool[2])\n<s>\nset b = first(pool[2])\nend",
			"if yes\nlet pool = roll(3, 10 * d2)\nset a = count(pool, it is 20)\nset b = draw(pool) + count(pool, it is 20)\nend",
			"if yes\nlet pool = shuffle([10, 20, 30])\ndraw(pool)\nset b = pool[1]\nend",
			"if yes\nlet twin = copy(units[2])\nset twin.hits += <n>\n<s>\nset b = twin.hits - units[2].hits\nend",
			"set hand[1] = 20", "set hand -= [20]",
			"set a = count(map([a, b], bump(it)), it >= total)",
			"if yes\nchoose c default <b>\nset a += 1 when c\nend",
		},
		nil)
}

var (
	nextDiePattern = regexp.MustCompile(`too few dice: \d*d(\d+)`)
	noItemPattern  = regexp.MustCompile(`no item|empty list|cannot draw|is not in the list|cannot have|cannot throw|must be|cannot divide|no row`)
)

// nextSides returns how many ways the throw after some dice can fall, or 0 if err is not for want of one.
// The bags hold no number under 10, so a draw can be given by its place, and has as many ways as it accepts.
func nextSides(fresh func() *interp.Game, dice []string, err error) (sides int64) {
	if next := nextDiePattern.FindStringSubmatch(err.Error()); next != nil {
		sides, _ = strconv.ParseInt(next[1], 10, 64)
	}
	for drawing := strings.Contains(err.Error(), "too few dice: draw"); drawing; sides++ {
		_, err := fresh().Run(interp.Command{What: "play()", Faces: append(slices.Clip(dice), fmt.Sprint(sides+1))})
		if err != nil && strings.Contains(err.Error(), "holds none") {
			break
		}
	}
	return sides
}

// nextFaces is what each of those ways shows.
func nextFaces(fresh func() *interp.Game, dice []string, err error) (faces []string) {
	switch {
	case strings.Contains(err.Error(), "too few dice: skewed"):
		return []string{"0", "3", "3"}
	case strings.Contains(err.Error(), "too few dice: portent"):
		return []string{"high", "low", "high"}
	}
	for face := range nextSides(fresh, dice, err) {
		faces = append(faces, fmt.Sprint(face+1))
	}
	return faces
}

const missingItem = "an error"

// mostGames keeps the property tests quick. A program that needs more is passed over, and does not count as a check.
const mostGames = 1500

// enumerate plays every sequence of dice that follows some, adding its chance to its outcome's.
func enumerate(t *rapid.T, fresh func() *interp.Game, dice []string, p *big.Rat, found map[string]*big.Rat) {
	report, err := fresh().Run(interp.Command{What: "play()", Faces: dice})
	outcome := `"refused"`
	if err == nil {
		text, _ := report.Result.MarshalJSON()
		outcome = string(text)
	} else if faces := nextFaces(fresh, dice, err); len(faces) > 0 {
		share := new(big.Rat).Mul(p, big.NewRat(1, int64(len(faces))))
		for _, face := range faces {
			enumerate(t, fresh, append(slices.Clip(dice), face), share, found)
		}
		return
	} else if noItemPattern.MatchString(err.Error()) {
		outcome = missingItem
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
		text := "procedure play\nlet a = 1\nlet b = 0\nlet hand = [10, 20, 30]\n" + w.statement(2) + "\n" + w.statement(2) + "\n" + w.statement(2) + "\nreturn " + w.number(2) + " + a + total + sum(hand)\nend"
		agree(t, folder, text)
	})
}

// A lister makes up a procedure that names some lists, each perhaps made from those before, and then looks into them.
type lister struct {
	*rapid.T
	names []string
	dice  int
}

var (
	pools     = []string{"roll(2, d2)", "roll(2, d3)", "roll(3, d2)", "roll(2, d2 + a)", "shuffle([1, 2, a])"}
	listForms = []string{
		"<l>", "map(<l>, it + <n>)", "(x# in <l> where x# > <n>)", "highest(<l>, 2)", "lowest(<l>, 1)", "map(<l>, if it is 1 then <d> else it)",
		"(<l> - [<n>])", "(<l> - <l>)", "<l>[1..2]", "sets(<l>)", "sets(<l>, it > <n>)", "sort(<l>, it > <n>, -it)", "map(y# in <l>, y# + <n>)",
	}
	numberForms = []string{
		"a", "total", "count(<l>)", "sum(<l>)", "count(<l>, it > <n>)", "sum(<l>, it * <n>)", "<l>[1]", "<l>[2]", "first(<l>)", "sum(1..2, <l>[it])", "bump(1)",
		"least(<l>, it > <n>, -it)", "most(<l>, -it)", "share_out(<n>, 1..4, <l>)", "sum(z# in <l>, count(<l>, it > z#))",
	}
	steps      = []string{"set a += <n>", "set total += 1", "let n# = <n>\nset a += n#", "repeat 2 times\nset a += <n>\nend", "return <n> when <n> > 2", `require <n> < 4 "No"`}
	listerHole = regexp.MustCompile(`<[lnd]>`)
)

func (l *lister) fill(forms []string, depth int) string {
	form := strings.ReplaceAll(rapid.SampledFrom(forms).Draw(l.T, "form"), "#", fmt.Sprint(len(l.names), "_", depth))
	return listerHole.ReplaceAllStringFunc(form, func(hole string) string {
		switch {
		case hole == "<d>" && l.dice > 0 && depth == 3:
			l.dice--
			return "d2"
		case hole == "<l>" && depth > 1 && rapid.IntRange(0, 3).Draw(l.T, "nests") == 0:
			return l.fill(listForms, depth-1)
		case hole == "<l>":
			return rapid.SampledFrom(l.names).Draw(l.T, "list")
		case hole == "<n>" && depth > 1:
			return l.fill(numberForms, depth-1)
		}
		return rapid.SampledFrom([]string{"1", "2", "a"}).Draw(l.T, "number")
	})
}

func TestRewritingListsLeavesTheOddsAlone(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		l, lines := &lister{T: t, dice: 1}, []string{"procedure play", "let a = 1"}
		for i := range rapid.IntRange(1, 4).Draw(t, "lists") {
			forms := listForms
			if i == 0 || l.dice > 0 && rapid.Bool().Draw(t, "throws") {
				forms, l.dice = pools, l.dice-min(i, 1)
			}
			name := fmt.Sprint("list", i)
			lines, l.names = append(lines, "let "+name+" = "+l.fill(forms, 3)), append(l.names, name)
			if rapid.IntRange(0, 2).Draw(t, "pauses") == 0 {
				lines = append(lines, l.fill(steps, 3))
			}
		}
		agree(t, folder, strings.Join(append(lines, l.fill([]string{"return <n>", "return <n> + 10 * <n> + 100 * a"}, 3), "end"), "\n"))
	})
}

// agree holds the exact and simulated odds of the procedure play to those of every sequence of dice.
func agree(t *rapid.T, folder, text string) {
	t.Log(text)
	game := gameOf(t, folder, preamble+text, interp.Setup{Seed: 1})
	want := map[string]*big.Rat{}
	games := 0
	fresh := func() *interp.Game {
		if games++; games > mostGames {
			t.Skip("it has too many sequences")
		}
		return new(*game)
	}
	enumerate(t, fresh, []string{}, big.NewRat(1, 1), want)
	if want[missingItem] != nil {
		if _, err := game.Odds(t.Context(), interp.Query{What: "play()", Exact: true}); err == nil {
			t.Fatal("some dice reach an error, but the odds do not")
		}
		return
	}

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
}
