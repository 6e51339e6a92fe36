package interp_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const poolRules = `
record symbols
  good = 0
  bad = 0
end
record card
  rank = 1
  red = no
end
state pile = [10, 20, 10, 30]
state cards = [card(1, yes), card(2), card(1), card(3, yes)]
formula symbol_die = pick([symbols(), symbols(1, 1), symbols(2, -1)])
formula gapped(x) = [4, 2][floor(x)]
record throw_of
  dice: list of number
end
table score(x) on x
  | x | effect |
  | 1 or less | {set total -= 1} |
  | 2 | - |
  | otherwise | {set total += x} |
end
state tray: list of number = []
procedure add_dice(n)
  set tray += roll(n, d3)
end
formula handful(n) = roll(n, d2)
procedure top(n)
  let deck = shuffle([3, 1, 2, 1])
  return map(1..n, deck[it])
end
procedure grade(dice: list of number)
  return 9 when count(dice, it is 2) > 1
  return max(dice + [0])
end
`

// A pooler makes up a procedure that throws pools and deals hands, makes others of them, and looks at them.
// In its forms, <p> is a pool, <P> a pool's name, <n> a number and <k> a number that is no look.
type pooler struct {
	*rapid.T
	names []string
	made  int
}

var (
	// Each names the pool p#, and perhaps q#.
	poolSources = []string{
		"let p# = roll(3, d2)", "let p# = roll(4, d2)", "let p# = roll(2, d3)", "let p# = roll(a + 1, d2)", "let p# = roll(b, d3)",
		"let p# = handful(2)", "let p# = roll(2, d2 + a)", "let p# = roll(2, skewed())", "let p# = roll(2, d2 / 2)",
		"let p# = roll(2, d2 + total)", "let p# = [d3, d2, d2]", "let p# = [d3, 2, d2 - 2]",
		"let p# = map([2, 3], die(it))", "let p# = roll(1, d3) + roll(2, d2)", "let p# = roll(2, reroll(d2, it is 1))",
		"let p# = map(roll(2, symbol_die()), it.good)", "let p# = top(2)",
		"let s# = roll(1, symbol_die()) + roll(1, symbol_die())\nlet p# = map(s#, it.good)\nlet q# = map(s#, it.bad)",
		"let deck# = shuffle([1, 2, 2, 3])\nlet p# = deck#[1..2]\nlet q# = map(a + 1..3, deck#[it])",
		"let deck# = shuffle([1, 2, a])\nlet p# = deck#[1..<k>]\nset b += deck#[3] + sum(2..3, deck#[it])",
		"let deck# = shuffle(cards)\nlet h# = deck#[1..2]\nlet p# = map(h#, it.rank)",
		"let deck# = shuffle(cards)\nlet p# = map(1..2, deck#[it].rank)\nlet q# = map(3..3, deck#[it].rank)",
		"let bag# = [10, 20, 20, 30]\nlet p# = draw(bag#, 2)\nlet q# = draw(bag#, <k>)",
		"let q# = [10, 20, 10]\nlet p# = draw(q#, <k>)", "let p# = map(draw(pile, 2), it / 10)",
		"let bag# = [10, 20, 30]\nset b = sum(draw(bag#, 1))\nlet p# = draw(bag#, a)",
		"let p# = [2]\nfor s in [2, 3]\nset p# += [die(s)]\nend",
		"let p# = [a]\nrepeat 2 times\nset p# += [d2 + a]\nend",
		"let deck# = shuffle([1, 2, 2, 3])\nlet p# = deck#[1..2]\nfor i in a + 1..<k> + 3\nset b += deck#[i]\nend",
		"let deck# = shuffle([1, 2, 3])\nlet p# = [2]\nfor i in 2..<k> + 2\nset b += deck#[i] when a > 1\nend",
		"let p# = roll(2, d2)\nlet q# = roll(2, d2)",
		"let u# = d3\nlet v# = d2\nlet w# = d2 + a\nset a += 1\nlet p# = [u#, v#, w#]",
		"let u# = d3\nlet v# = d2\nlet p# = [1]\nrepeat a + 1 times\nset p# += [u#, 2]\nend\nset p# += [v#, 1] when a > b",
		"add_dice(2)\nadd_dice(1)\nlet p# = tray", "let p# = shuffle([1, 2, 2, 3])",
		"let deck# = shuffle([1, 2, 2, 3])\nlet h# = deck#[1..a + 1]\nset a = <k>\nlet p# = h#[2..a + 1]",
		"let t# = throw_of([1])\nset t#.dice = roll(2, d3)\nset t#.dice += [d2] when a > b\nlet p# = t#.dice",
		"let p# = [1]\nlet q# = [3]\nfor s in [2, a + 1]\nset p# += [die(s)]\nset q# += [die(s)]\nend",
		"let p# = [2]\nrepeat 2 times\nset p# += roll(d2 - a + 1, d2)\nset p# = [d2] when b is 1\nset b += 1\nend",
		"let bag# = [10, 20, 20, 30]\nlet h# = draw(bag#, 3)\nlet p# = h#[1..<k>]\nlet q# = h#[2..3]\nset b += h#[a + 1]",
		"let t# = throw_of(roll(3, d3))\nlet p# = t#.dice", "let p# = [d3]\nlet x# = d3\nset p# += [x#] when x# > a",
		"let deck# = shuffle([1, 2, 2, 3])\nlet p# = map(1..<k>, deck#[2 * it])\nlet q# = map(1..2, deck#[it * 2 - 1])",
		"let deck# = shuffle([1, 2, 3, 4])\nlet p# = deck#[1..2]\nset b += sum(0..<k>, deck#[a + 3 * it])",
		"let p# = roll(2, d3)\nif count(p#, it is 3) is 0\nset p# = map(p#, if it is 1 then it else d3)\nend",
		"let p# = roll(2, d3)\nfor x in roll(1, d3)\nset p# = without(p#, x)\nend",
		"let deck# = shuffle(cards)\nlet h# = deck#[1..3]\nlet p# = [1]\n" +
			"for r in 1..3\nset b = max(b, count(h#, it.rank is r))\nend",
	}
	poolForms = []string{
		"<P>", "<P>", "(<p> + <p>)", "(<p> - <p>)", "(<p> + [<k>])", "([1, 2, 2] - <p>)", "(<p> - [<k>])",
		"without(<p>, <k>)", "unique(<p>)", "highest(<p>, <k>)", "lowest(<p>, <k>)", "highest(<p>, 2)",
		"(x# in <p> where x# > <k>)", "(x# in <p> where x# in <P>)", "map(y# in <p>, y# + <k>)",
		"map(y# in <p>, min(y#, 2))", "sets(<p>)", "sort(<p>)", "sort(<p>, -it)",
		"reverse(<p>)", "reverse(sort(<p>))", "without(<P>, max(<P>))", "without(<p>, min(<P>))", "map(<p>, gapped(it))",
		"(x# in <p> where gapped(x#) > 2)", "(x# in <P> where x# is not max(<P>))",
		"lowest(map(y# in <p>, count(<P>, it is y#) - y#), <k>)",
	}
	poolLooks = []string{
		"count(<p>)", "sum(<p>)", "count(<p>, it > <k>)", "count(<p>, it is <k>)", "sum(<p>, it / 2)", "max(<p> + [0])",
		"min(<p>)", "max(<p>)", "count(<p>, it in <P>)", "count(<p>, not (it in <P>))", "count(sets(<p>))",
		"sum(sets(<p>), it * it)", "sum(highest(<p>, 2))", "sum(lowest(<p>, <k>))", "(if <k> in <p> then 1 else 0)",
		"first(<p>)", "last(<p>)", "<P>[a - 1 + <k>]", "sum(<P>[1..2])", "sum(z# in <p>, count(<P>, it is z#))",
		"count(z# in <p>, z# >= max(<P> + [1]))", "sum(z# in 1..3, floor(count(<P>, it is z#) / 2))",
		"count(z# in [2, 1, 20] where z# in <P>)", "grade(<p>)", "max(map(z# in 1..3, count(<P>, it is z#)))",
		"sum(lowest(map(z# in a..2, count(<P>, it is z#)), 2))", "sum(z# in [1, 2, 1], count(<P>, it is z#))",
		"count(<p>, mod(it, 2) is <k>)", "sum(<p>, 6 / max(it, 1))", "sum(<P>[a - 1 + <k>..<k> + 1])", "<P>[4]",
		"count(<P>, it is max(<P>))", "count(<p>, min(<P>) is it)", "sum(<p>, gapped(it))", "sum(<p>, 6 / (it - 1))",
		"(if a > 1 then sum(<p>, gapped(it)) else 0)", "count(unique(<p>))", "position(<p>, 2)", "(if 3 in <p> then 1 else 0)",
		"sum(i# in 1..count(<F>), <F>[i#])", "sum(i# in 1..count(<F>), <F>[i#] * i#)", "count(z# in 1..2, z# + 1 in <P>)",
		"count(z# in 1..3 where count(<F>, it is z#) > count(<L>, it is z#) - 1)", "first((z# in 1..3 where z# in <P>) + [0])",
		"max(map(y# in <P>, gapped(count(<P>, it is y#))))",
		"sum(1..<k>, <P>[it + 1])", "max(<P>[2..3])", "first(sets(<P>, mod(it, 2)) + [0])", "sum(sets(<P>, it > 1), it * it)",
	}
	poolSteps = []string{
		"set a += 1", "set total += 1", "set b += <n>", "set a = min(<n>, 2)\nset a = max(floor(a), 0)",
		"set total += <n>", "let n# = a + 1\nset b += count(<P>, it >= n#)", "return <n> when <n> > 2",
		"return 7 when a > 1", `require <n> < 4 "No"`, "set <P> = <p>", "set <P> = <p> when a is 1",
		"repeat 2 times\nset b += <n>\nset a += 1\nend", "for x in <P>\nset <P> = without(<P>, x)\nend",
		"for x in <p>\nset <L> = without(<L>, x)\nend",
		"for x in <P>\nif x in <L>\nset <L> = without(<L>, x)\nset <F> = without(<F>, x)\nend\nend",
		"for x in <P>\nif count(<L>, it is x) < 2 and x > a\nset <L> += [x]\nelse\nset <F> -= [x]\nend\nend",
		"for x in <p>\nset b += x * a when x > <k>\nend",
		"for x in unique(<P>)\nset b += floor(count(<F>, it is x) / 2)\nend",
		"for x in <p>\nif x in <L>\nset <L> = without(<L>, x)\nelse\nset b += 1\nend\nend",
		"for x in <p>\nset b += x + b\nend", "for x in <p>\nset b -= x\nset a += 1 when x > b\nend",
		"for x in <P>\nset a += 1 when x > 1\nset b = b + x\nend", "let n# = a + 1\nfor x in <p>\nset a += n#\nend",
		"for x in <p>\nset b = max(b, count(<P>, it is x))\nend", "for i in 1..2\nset b += <P>[i]\nend",
		"for x in <p>\nlet w = x + a\nset w += 1 when x > 1\nset b += w\nend",
		"set b += sum(1..2, <P>[it])", "for i in <k>..2\nset b += <P>[i] * i\nend",
		"for face in 1..3\nset b = 2 * b + count(<P>, it is face)\nend",
		"for face in [3, 2, 10]\nreturn face when count(<F>, it is face) > 1\nset a += count(<F>, it is face)\nend",
		"let top# = max(<P>)\nset <L> = without(<L>, top#)", "let low# = min(<P>)\nset b += count(<P>, it is low#)",
		"let top# = max(<P>)\nset top# -= 1\nset b += count(<P>, it is top#)", "let unused# = map(<p>, gapped(it))",
		"for x in <p>\nset b += gapped(x)\nend", "for x in <p>\nlet w = gapped(x)\nend",
		"for i in 1..count(<F>)\nset b += 1 when <F>[i] > 1\nend", "for i in 1..count(<F>)\nset b += <F>[i]\nset <F> = [1]\nend",
		"for face in reverse(1..2)\nset b = 3 * b + count(<F>, it is face) - count(<L>, it is face)\nend",
		"if a > b\nlet r# = <p>\nset b += count(r#) + sum(r#, it * a)\nend", "repeat 2 times\nlet r# = <p>\nset a += sum(r#, 1)\nend",
		"let k# = [2]\nfor x in <P>\nif x in <L>\nset <L> = without(<L>, x)\nelse\nset k# += [x]\nend\nend\nset b += max(k#) + sum(k#)",
		"let k# = [2]\nfor x in <P>\nset k# += [x] when x > 1\nend\nset b += last(k#)", "for x in <p>\nscore(x)\nend",
		"for x in sort(<P>)\nset b = 3 * b + x\nset a += 1\nstop when x > 1\nend", "for x in reverse(<F>)\nreturn x + b when x > a\nset b += 1\nend",
		"for x in <p>\nset given = 0 when x > 1\nset b += given\nend", "set others = <p> when a > b + 1\nset b += sum(others)",
		"for face in 0..1\nset b = 3 * b + count(<P>, mod(it, 2) is face)\nset total += 1\nend",
	}
	poolHole = regexp.MustCompile(`<[pPLFnk]>`)
)

func (p *pooler) fill(forms []string, depth int) string {
	p.made++
	form := strings.ReplaceAll(rapid.SampledFrom(forms).Draw(p.T, "form"), "#", fmt.Sprint(p.made))
	return poolHole.ReplaceAllStringFunc(form, func(hole string) string {
		switch {
		case hole == "<k>":
			return rapid.SampledFrom([]string{"1", "2", "a", "0", "a + 1"}).Draw(p.T, "number")
		case hole == "<n>":
			return p.fill(poolLooks, depth)
		case hole == "<p>" && depth > 0:
			return p.fill(poolForms, depth-1)
		case hole == "<F>":
			return p.names[0]
		case hole == "<L>":
			return p.names[len(p.names)-1]
		}
		return rapid.SampledFrom(p.names).Draw(p.T, "pool")
	})
}

const poolStart = `procedure play
return game(5, [3, 3])
end
procedure game(given, others: list of number)
let a = 1
let b = 0`

var poolName = regexp.MustCompile(`let ([pq]\d+)`)

func TestPoolsAndHandsHaveTheOddsOfEveryDiceSequence(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		p, lines := &pooler{T: t}, []string{poolStart}
		add := func(forms ...string) {
			lines = append(lines, p.fill(forms, rapid.IntRange(0, 2).Draw(t, "depth")))
			for _, name := range poolName.FindAllStringSubmatch(lines[len(lines)-1], -1) {
				p.names = append(p.names, name[1])
			}
		}
		add(poolSources...)
		// More dice come only once, and then only a few, or there would be too many sequences.
		more := []string{"let p# = roll(2, d2)", "let p# = [d3]", "set b += d2", "let p# = map(<P>[1..1], it + d2)"}
		if strings.Contains(lines[len(lines)-1], "let p1 = roll(2, d3)") {
			more = append(more, "let p# = map(<F>, if it is 1 then d2 else it)", "set b += count(<F>, it > d2)",
				"for x in <F>\nset b += d2 when x > 1\nend")
		}
		for range rapid.IntRange(0, 3).Draw(t, "steps") {
			switch kind := rapid.IntRange(0, 3).Draw(t, "kind"); {
			case kind == 0 && more != nil:
				add(more...)
				more = nil
			case kind == 1:
				add("let p# = <p>")
			default:
				add(poolSteps...)
			}
		}
		add("return <n> + 10 * b + total", "return <n> + 10 * <n> + 100 * b", "return b + 10 * a")
		agree(t, folder, poolRules+strings.Join(append(lines, "end"), "\n"))
	})
}

const partyRules = `
record hero
  low = 0
  high = 0
end
procedure made
  let dice = roll(2, d2)
  return hero(min(dice), max(dice))
end
procedure play
let a = 1
let b = 0
`

// Each program gathers some results one by one, in a list, a record or running values, and then asks about them.
var partyForms = grammar{
	"<few>":  {"2", "2", "a", "0", "a + 1"},
	"<pool>": {"roll(2, d2)", "roll(a, d3)", "[d2, b]", "roll(d2 - 1, d2)"},
	"<end>":  {"min", "max", "sum", "count", "first"},
	"<all>":  {"<end>(got)", "sum(highest(got, 2))", "count(got, it > 1)", "count(got, it > a)", "sum(got, 6 / it)"},
	"<gain>": {"set lo = min(lo, d3)", "set hi += d2 * a", "set lo = d2 when hi > 1", "set b += d2", "stop when d2 > hi"},
	"<game>": {
		"let got = [1]\nrepeat <few> times\nlet s = <pool>\nset got += [<end>(s)]\nset a += 1\nend\nreturn <all> + 10 * <all>",
		"let got = [2]\nrepeat <few> times\nset got += <pool>\nset b += <all>\nset got = [] when b > 3\nend\nreturn b",
		"let party = map(1..<few>, <pool>)\nreturn max(map(party, <end>(it))) + 10 * sum(party, <end>(it)) + count(party)",
		"let party = roll(<few>, <pool>)\nreturn <end>(map(party, <end>(it)))",
		"let party = roll(<few>, made())\nreturn max(map(party, it.low)) - <end>(map(party, it.high))",
		"let party = map(1..2, made())\nset party[1].low = 5\nreturn max(map(party, it.low))",
		"repeat 2 times\nlet lo = 3\nlet hi = 0\nrepeat <few> times\n<gain>\n<gain>\nend\nset a = max(a, lo + hi)\nend\nreturn a + b",
		"repeat 2 times\nlet h = hero(d2, a)\nset h.low += h.high + d2\nset b += h.low + bump(h.high) * total\nend\nreturn b",
		"let h = hero(d2)\nlet twin = h\nset twin.low += d2\nset h = hero(d2) when h.low > 3\nreturn h.low + 10 * twin.low",
	},
}

func TestResultsGatheredAnyWayHaveTheOddsOfEveryDiceSequence(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) { agree(t, folder, partyRules+partyForms.fill(t, "<game>\nend", 9)) })
}
