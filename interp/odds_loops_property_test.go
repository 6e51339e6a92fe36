package interp_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

// A grammar has the forms that each kind of hole, such as <n>, may take. Those with no holes of their own come first.
type grammar map[string][]string

var grammarHole = regexp.MustCompile(`<[a-z]+>`)

func (g grammar) fill(t *rapid.T, text string, depth int) string {
	return grammarHole.ReplaceAllStringFunc(text, func(hole string) string {
		forms := g[hole]
		if nested := slices.IndexFunc(forms, grammarHole.MatchString); depth <= 0 && nested > 0 {
			forms = forms[:nested]
		}
		return g.fill(t, rapid.SampledFrom(forms).Draw(t, hole), depth-1)
	})
}

func chancesOf(odds interp.Odds) map[string]float64 {
	chances := map[string]float64{}
	for _, outcome := range odds.Outcomes {
		chances[jsonOf(outcome.Value)] = outcome.P
	}
	return chances
}

// agreeToADepth holds some odds between what the likeliest sequences of dice give, and that plus all the rest.
func agreeToADepth(t *rapid.T, game *interp.Game, odds interp.Odds) {
	const mostPlayed, rounding = 100, 1e-11
	type sequence struct {
		dice []string
		p    float64
	}
	fresh := func() *interp.Game { return new(*game) }
	found, rest, todo := map[string]float64{}, 1.0, []sequence{{[]string{}, 1}}
	for i := 0; i < min(len(todo), mostPlayed); i++ {
		next, outcome := todo[i], `"refused"`
		report, err := fresh().Run(interp.Command{What: "play()", Faces: next.dice})
		if err == nil {
			outcome = jsonOf(report.Result)
		} else if faces := nextFaces(fresh, next.dice, err); len(faces) > 0 {
			for _, face := range faces {
				todo = append(todo, sequence{append(slices.Clip(next.dice), face), next.p / float64(len(faces))})
			}
			continue
		} else if strings.Contains(err.Error(), "past the limit") {
			outcome = `"never ends"`
		} else if !strings.Contains(err.Error(), "refused: No") {
			t.Fatalf("dice %v: %v", next.dice, err)
		}
		found[outcome] += next.p
		rest -= next.p
	}
	exact, total := chancesOf(odds), odds.Remainder
	for outcome, p := range found {
		if exact[outcome] < p-rounding {
			t.Fatalf("%s has the chance %g, but some sequences alone give %g", outcome, exact[outcome], p)
		}
	}
	for outcome, p := range exact {
		if total += p; p > found[outcome]+rest+rounding {
			t.Fatalf("%s has the chance %g, but the sequences leave it only %g", outcome, p, found[outcome]+rest)
		}
	}
	if math.Abs(total-1) > rounding {
		t.Fatalf("the chances add up to %v", total)
	}
}

// agreeWithTheLongWay holds odds to those of a wording that must be searched state by state.
func agreeWithTheLongWay(t *rapid.T, odds, long interp.Odds) {
	got, want := chancesOf(odds), chancesOf(long)
	for _, chances := range []map[string]float64{got, want} {
		for outcome := range chances {
			if math.Abs(got[outcome]-want[outcome]) > 1e-11 {
				t.Fatalf("%s has the chance %g, and the long way gives %g", outcome, got[outcome], want[outcome])
			}
		}
	}
	if long.Remainder == 0 && odds.Remainder > 0 {
		t.Fatal("only the long way gives fractions")
	}
}

var races = grammar{
	"<counter>": {"n", "n", "turns", "runner.laps", "runner.laps", "rival.laps", "leader.laps"},
	"<who>":     {"runner", "leader"},
	"<gain>":    {"1", "2", "d2", "at", "-1", "d2 - 1", "1/2", "1/7", "noted()"},
	"<test>":    {"d2 is 1", "at is 1", "at > 1", "d3 > at"},
	"<step>": {
		"set at = mod(at + d2, 3)", "set at = 0", "set n += 1", "set turns += 1", "tick()", "set flag = not flag",
		"lap(runner)", "set leader = rival", "swap()", "if yes\nlet was = runner\nset runner = rival\nset rival = was\nend",
		"set leader.laps += overtaken()", "set rival.laps = runner.laps + 1", `set at = 1 when "{runner}" is "4"`,
		"set <counter> += <gain>", "set <counter> -= <gain>", "set n = <gain> + n + 1", "set turns = turns + d2 - at",
		"if <test>\n<step>\nelse\n<step>\nend", "repeat 2 times\n<step>\nstop when <test>\nend",
		"return <result> when <test>", "stop when <test>",
		"while at is 2\nset n += 1\nend", `require <test> or flag "No"`, "set n = 0 when <test>",
		"if <test>\nset at = mod(floor(<counter>), 3)\nstop\nend", "set at = 2 when <counter> is 2",
	},
	"<result>": {
		"n", "turns", "n + turns", "(if n > 3 then 1 else 0)", "10 * n + at", "if flag then n else -turns", "min(turns, 3) + d2",
		"runner.laps", "runner.laps - rival.laps", "leader.laps + n",
	},
	"<loop>": {
		"while d4 is 1\n<step>\n#set n += <gain>\n<step>\nend", "while yes\ntick()\n<step>\n#stop when d4 > 1\nend",
		"while d4 is 1\n<step>\n#lap(<who>)\nend", "while d4 is 1\n#set <who>.laps += <gain>\n<step>\nend",
		"while at < 2 and d2 is 1\n#set <counter> += <gain>\n<step>\nend",
	},
}

const racePreamble = `
state turns: number = 1
state flag = no
procedure tick
  set turns += d2
end
procedure noted
  set flag = yes
  return 1
end
record horse
  laps = 0
end
state leader = horse()
state second = horse()
procedure lap(h: horse)
  set h.laps += 1
end
procedure swap
  let was = leader
  set leader = second
  set second = was
end
procedure overtaken
  swap()
  return d2
end
procedure play
let runner = horse()
let rival = horse()
let at = d2 - 1
let n = at
`

func TestACounterKeptApartLeavesTheOddsAlone(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		text := racePreamble + races.fill(t, "<loop>\nreturn <result>\nend", 3)
		t.Log(text)
		query := interp.Query{What: "play()", Exact: true, MaxStates: 10_000}
		game := gameOf(t, folder, strings.ReplaceAll(text, "#", ""), interp.Setup{Seed: 1, MaxSteps: 20_000})
		answers := weighUnlessTooLarge(t, game, query)
		if len(answers) == 0 {
			return
		}
		agreeToADepth(t, game, answers[0])
		seen := strings.ReplaceAll(text, "#", "require n + turns + runner.laps < 999999999 \"Never\"\n")
		for _, long := range weighUnlessTooLarge(t, gameOf(t, folder, seen, interp.Setup{Seed: 1}), query) {
			agreeWithTheLongWay(t, answers[0], long)
		}
	})
}

var tooMuch = regexp.MustCompile(`too large for exact odds|past the limit of .* steps`)

func weighUnlessTooLarge(t *rapid.T, game *interp.Game, query interp.Query) []interp.Odds {
	answers, err := game.Odds(t.Context(), query)
	if err != nil && !tooMuch.MatchString(err.Error()) {
		t.Fatal(err)
	}
	return answers
}

var knots = grammar{
	"<arg>":  {"x", "0", "1 - x", "d2 - 1"},
	"<leaf>": {"0", "1", "x", "d2", "checked()"},
	"<call>": {"f(<arg>#)", "f(<arg>#)", "g(<arg>#)"},
	"<deed>": {
		"set gold += <leaf>", "set gold = 1 + gold - x", "hoard(<arg>#)", "hoard(<arg>#)\nhoard(<arg>#)",
		"return when d2 > x", "repeat d2 times\nhoard(<arg>#)\nend", "set gold += 1 when gold < 3", "set gold += <call>",
	},
	"<more>": {
		"<call>", "<call> + <call>", "1 + <call>", "max(<call>, <call>)", "min(<call> + <leaf>, 3)", "sum(roll(2, <call>))",
		"(if <call> > 0 then <call> else <leaf>)", "mod(<call> - <call>, 3)", "f(min(<call>, 1)#)", "max(roll(d2, <call>))",
	},
}

const knotted = `
procedure checked
  require d3 > 1 "No"
  return 2
end
formula f(x@): number = $if d6 > 1 then <leaf> else <more>
formula g(x@): number = $if d4 > 1 + x then <leaf> else <call> + 1
state gold = 1
procedure hoard(x@)
  ^set gold += x
  if d6 is 1
    <deed>
    hoard(<arg>#)
    <deed>
  end
end
procedure play
  hoard(1%)~
  return f(0%) + gold
end
`

func TestARuleThatCallsItselfIsSolvedFromItsOwnSpread(t *testing.T) {
	folder := t.TempDir()
	// The long way stops at a depth that next to nothing reaches, and is rough there so that its fractions stay short.
	endless := strings.NewReplacer("#", "", "@", "", "$", "", "%", "", "^", "")
	bounded := strings.NewReplacer("#", ", depth - 1", "@", ", depth", "%", ", 60",
		"^", "if depth <= 0 or gold > 9999\nset gold += min(explode(d2, it is 2), 2)\nreturn\nend\n",
		"$", "if depth <= 0 then min(explode(d2, it is 2), 2) else ")
	property(t, func(t *rapid.T) {
		text := knots.fill(t, knotted, 3)
		text = strings.Replace(text, "hoard(1%)~", rapid.SampledFrom([]string{"hoard(1%)", ""}).Draw(t, "hoards"), 1)
		t.Log(text)
		query := interp.Query{What: "play()", Exact: true, MaxStates: 15_000}
		game := gameOf(t, folder, endless.Replace(text), interp.Setup{Seed: 1})
		answers := weighUnlessTooLarge(t, game, query)
		if len(answers) == 0 {
			return
		}
		odds := answers[0]
		agreeToADepth(t, game, odds)
		for _, long := range weighUnlessTooLarge(t, gameOf(t, folder, bounded.Replace(text), interp.Setup{}), query) {
			long.Remainder = 1 // its rough end may not have been reached
			agreeWithTheLongWay(t, odds, long)
		}
	})
}

var campaigns = grammar{
	"<who>":  {"f", "f", "f", "f", "f", "crew[1]", "crew[2]"},
	"<test>": {"d2 is 1", "d3 <= danger", "f.alive", "f.hurt > 0", "d2 > f.grit", "<who>.hurt is 1", "total > 0"},
	"<deed>": {
		"set f.hurt += d2 - 1", "set f.alive = d2 is 1", "wound(f)", "set f.hurt = 0", "set total += 1", "set a += f.hurt",
		"set f.kit += [d2]", "if <test>\n<deed>\nelse\n<deed>\nend", "if <test>\n<deed>\nend", "wound(<who>)",
		"swap(f, <who>)", "set <who>.hurt += 1", `require <test> or f.alive "No"`, "stop when <test>",
		"return <result> when <test>",
	},
	"<list>": {"crew", "crew", "[crew[1], crew[2], crew[1]]", "(g in crew where g.alive)", "[pick(crew)]"},
	"<step>": {
		"set danger = d2", "wound(crew[2])", "set a += count(crew, it.alive)", "set crew += [copy(crew[1])]",
		"for f in <list>\n<deed>\nend", "for f in <list> where <test>\n<deed>\n<deed>\nend",
	},
	"<result>": {
		"count(crew, it.alive)", "sum(crew, it.hurt)", "crew[1].hurt * crew[1].hurt + a", `crew["B"].hurt + total`,
		"most(crew, it.hurt).grit", "sum(crew, sum(it.kit))", "sum(<list>, it.hurt)", "<result> + 10 * <result>",
		"sum(<list>, wound(it))",
	},
}

const campaignPreamble = `
record figure
  name: text
  grit = 0
  hurt = 0
  alive = yes
  kit: list of number = []
end
state crew = [figure("A", 1), figure("B")]
state total = 0
procedure wound(who: figure)
  return 0 when not who.alive
  set who.hurt += d2
  set who.alive = who.hurt < 3
  return who.hurt
end
procedure swap(one: figure, other: figure)
  set one.hurt = other.hurt + 1
end
procedure play
let a = 0
let danger = 1
`

func TestFiguresKeptApartLeaveTheOddsAlone(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		const turns = "repeat 2 times\n<step>\nfor f in crew\n<deed>\nend\nend\n<step>\nreturn <result>\nend"
		text := campaignPreamble + campaigns.fill(t, turns, 3)
		t.Log(text)
		game := gameOf(t, folder, text, interp.Setup{Seed: 1})
		// Figures are kept apart only once a search has used some of its budget, which the second never does.
		for _, odds := range weighUnlessTooLarge(t, game, interp.Query{What: "play()", Exact: true, MaxStates: 1500}) {
			agreeToADepth(t, game, odds)
			long := weigh(t, game, interp.Query{What: "play()", Exact: true, MaxStates: 1 << 30})
			if fmt.Sprint(fractionsOf(odds)) != fmt.Sprint(fractionsOf(long)) {
				t.Fatalf("the odds are %v, and the long way gives %v", fractionsOf(odds), fractionsOf(long))
			}
		}
	})
}

func fractionsOf(odds interp.Odds) map[string]string {
	fractions := map[string]string{}
	for _, outcome := range odds.Outcomes {
		fractions[jsonOf(outcome.Value)] = outcome.Fraction
	}
	return fractions
}

var hoards = grammar{
	"<gain>": {"1", "x", "d2", "checked()"},
	"<deed>": {
		"set gold += <gain>", "set gold = 1 + gold - <gain>", "hoard(x - 1)", "hoard(x - d2)", "helper(x)",
		"return when d2 > x", "set gold += 1 when gold < 3", "repeat 2 times\n<deed>\nend", "if d2 is 1\n<deed>\nend",
	},
}

const hoarding = `
state gold = 1
procedure checked
  require d2 > 1 "No"
  return 2
end
procedure helper(x)
  set gold -= 3
  hoard(x - 2)
end
procedure hoard(x)
  return when x <= 0
  #<deed>
  hoard(x - 1)
  <deed>
end
procedure play
  hoard(2)
  return gold
end
`

func TestARuleThatOnlyAddsToAStateGivesTheSameTotals(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		text, query := hoards.fill(t, hoarding, 2), interp.Query{What: "play()", Exact: true}
		t.Log(text)
		game := gameOf(t, folder, strings.Replace(text, "#", "", 1), interp.Setup{Seed: 1})
		odds := weigh(t, game, query)
		agreeToADepth(t, game, odds)
		seen := strings.Replace(text, "#", "return when gold > 9999\n", 1)
		agreeWithTheLongWay(t, odds, weigh(t, gameOf(t, folder, seen, interp.Setup{}), query))
	})
}

var retries = grammar{
	"<pool>": {
		"roll(2, d2)", "roll(3, d2)", "roll(2, d3)", "roll(a, d2 + a)", "(roll(1, d2) + roll(1, d3))", "shuffle([1, 2, a])",
	},
	"<look>": {
		"sum(@)", "count(@, it > a)", "max(@)", "@[1]", "count(@, it is 1)", "sum(highest(@, 2))", "count(unique(@))",
	},
	"<test>": {"<look> > 1", "<look> is 2", "<look> < d2 + a", "<look> >= <look>"},
	"<step>": {"", "set b += 1", "set a = 2", "set total += d2", "set b += <look>", "return 7 when <test>"},
	"<retry>": {
		"let @ = roll_until($, @ in <test>)", "let @ = reroll($, @ in <test>)",
		"let @ = $\n<step>\nwhile not (<test>)\n<step>\nset @ = $\n<step>\nend",
	},
}

func TestAPoolThrownUntilItPassesHasTheOddsOfItsListedDice(t *testing.T) {
	folder := t.TempDir()
	inTest := regexp.MustCompile(`@ in .*`)
	property(t, func(t *rapid.T) {
		text := retries.fill(t, "<retry>\n<step>\nreturn <look> + 10 * (b + total)", 9)
		text = inTest.ReplaceAllStringFunc(text, func(test string) string { return strings.ReplaceAll(test[5:], "@", "it") })
		text = strings.NewReplacer("@", "pool", "$", retries.fill(t, "<pool>", 1)).Replace(text)
		text = "state total = 0\nprocedure play\nlet a = d2\nlet b = 0\n" + text + "\nend"
		t.Log(text)
		query := interp.Query{What: "play()", Exact: true, MaxStates: 10_000}
		game := gameOf(t, folder, text, interp.Setup{Seed: 1})
		// A rule that gives a pool after a loop hides where it came from.
		listed := strings.NewReplacer("reroll(", "reroll(", "roll(", "listed(", "shuffle(", "dealt(").Replace(text) + listedPools
		listed = regexp.MustCompile(`listed\((\w), d(\d)( \+ a)?\)`).ReplaceAllString(listed, "listed($1, $2, 0$3)")
		for _, odds := range weighUnlessTooLarge(t, game, query) {
			agreeToADepth(t, game, odds)
			for _, long := range weighUnlessTooLarge(t, gameOf(t, folder, listed, interp.Setup{}), query) {
				agreeWithTheLongWay(t, odds, long)
			}
		}
	})
}

const listedPools = `
procedure listed(dice, sides, plus)
  let faces: list of number = []
  while count(faces) < dice
    set faces += [pick(1..sides) + plus]
  end
  return highest(faces, dice)
end
procedure dealt(cards: list of number)
  let rest = cards
  let hand: list of number = []
  while count(rest) > 0
    set hand += [draw(rest)]
  end
  return hand
end
`

var walks = grammar{
	"<move>": {"d3 - 2", "2 * d2 - 3", "d4 - 2", "d2 - d2", "(if y > x then d2 else -d2)"},
	"<odd>": {
		"", `require x + y < 7 or d2 is 1 "No"`, "set y = 0 when x is 3", "while x is 4 and y is 4\nset y = 4 * min(d2, 1)\nend",
		"return d2 when x is -y - 6",
	},
	"<end>": {"x", "min(x - y, 0)", "abs(x) + abs(y)"},
}

func TestDrainingAWideCycleLeavesTheOddsAlone(t *testing.T) {
	const walk = "procedure play\nlet x = 0\nlet y = 0\nwhile abs(x) < 5 and abs(y) < 5\n" +
		"set x += <move>\n<odd>\nset y += <move>\nend\nreturn <end>\nend"
	folder, drained := t.TempDir(), 0
	property(t, func(t *rapid.T) {
		text := walks.fill(t, walk, 1)
		t.Log(text)
		game := gameOf(t, folder, text, interp.Setup{Seed: 1})
		for _, odds := range weighUnlessTooLarge(t, game, interp.Query{What: "play()", Exact: true, MaxStates: 1000}) {
			if odds.Remainder > 0 {
				drained++
				solved := weigh(t, game, interp.Query{What: "play()", Exact: true})
				solved.Remainder = odds.Remainder
				agreeWithTheLongWay(t, odds, solved)
			}
		}
	})
	if drained == 0 {
		t.Error("no cycle was drained")
	}
}
