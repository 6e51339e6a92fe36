package solve

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// property checks something on the same inputs every time, unless -rapid.seed asks for others.
func property(t *testing.T, check func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1991"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, check)
}

func pick(t *rapid.T, forms ...string) string { return rapid.SampledFrom(forms).Draw(t, "form") }

// finiteGame writes a game of two rounds. Each prompt shows all the values, so that a tactic can be followed.
func finiteGame(t *rapid.T) string {
	by := func() string { return pick(t, "", `by "Blue"`, `by "Red"`) }
	number := func() string { return pick(t, "d2", "d3 - 2", "a", "b", "1", "2d2 - 3", "count(roll(2, d2), it > a)") }
	test := func() string { return pick(t, "a > b", "a is 1", "d2 is 1", "b < 2", "round is 1") }
	const prompt = `"a={a} b={b} round={round} score={score} tally={tally}"`
	var body strings.Builder
	for i := range rapid.IntRange(2, 3).Draw(t, "steps") {
		c := fmt.Sprint("c", i)
		fmt.Fprintln(&body, pick(t,
			fmt.Sprintf("choose %s %s %s default %s\nset a = %s when %[1]s", c, prompt, by(), test(), number()),
			fmt.Sprintf("choose %s from 0..2 %s %s default 1\nset b += %[1]s\nrequire %[1]s < 2 or %[4]s \"No.\"",
				c, prompt, by(), test()),
			fmt.Sprintf("choose %s %s %s default no\nset score += if %[1]s then %[4]s else %[5]s",
				c, prompt, by(), number(), number()),
			fmt.Sprintf("choose %s %s %s default yes\nset tally -= %s when %[1]s", c, prompt, by(), number()),
			"set b = b + "+number(), "stop when "+test(), "set score = score * 2 when "+test(),
		))
	}
	result := pick(t, "score + a", "2 * score - tally", "tally + score / 2 - b", "score + tally > a",
		"a * b", "score + leg() * leg()")
	return fmt.Sprintf(`state tally = 0
procedure leg
  choose fast %s default no
  return if fast then d3 - 1 else 1
end
procedure game
  let a = d2
  let b = 0
  let score = 1
  let round = 0
  while round < 2
    set round += 1
%s  end
  return %s
end
`, by(), body.String(), result)
}

func TestBestPlayIsThatOfExpectimax(t *testing.T) {
	property(t, func(t *rapid.T) {
		text := finiteGame(t)
		q := questionOf(t, text)
		q.Min, q.AgainstDefaults = rapid.Bool().Draw(t, "min"), rapid.Bool().Draw(t, "defaults")
		want := oracle{Question: q}.solve()
		answer, err := Solve(t.Context(), q)
		if want == nil && err != nil && diag.From(err)[0].Code == diag.NoLegalPlay {
			return
		}
		if want == nil || err != nil || answer.Fraction.Cmp(want) != 0 {
			t.Fatalf("got %+v and %v, want %v\n%s", answer, err, want, text)
		}
		if strings.Contains(text, "leg() *") { // its prompt cannot show its caller's half-finished sum
			return
		}
		earned := oracle{q, func(c machine.Choice) value.Value {
			given := map[string]string{}
			for pair := range strings.FieldsSeq(c.Prompt) {
				name, shown, _ := strings.Cut(pair, "=")
				given[name] = shown
			}
			best := lookUp(t, answer, func(other *ir.Choice) bool { return other == c.Choice }, given)
			return c.Options[slices.Index(value.Heap(nil).PrintAll(c.Type, c.Options), best.String())]
		}}.solve()
		if earned == nil || earned.Cmp(want) != 0 {
			t.Fatalf("the tactic earns %v, and not %v\n%s", earned, want, text)
		}
	})
}

// A maze is a game with cycles. In each room one side picks one of two doors, and a coin one of that door's two
// ways on. Past the rooms come a loss and a win.
type maze []struct {
	red   bool
	doors [2][2]int
}

func (m maze) rules() string {
	var rooms strings.Builder
	for i, room := range m {
		side := map[bool]string{false: "Blue", true: "Red"}[room.red]
		fmt.Fprintf(&rooms, "if at is %d\nchoose door%[1]d from 1..2 by %q default 1\n", i, side)
		fmt.Fprintf(&rooms, "set next = [[%d, %d], [%d, %d]][door%d][d2]\nend\n",
			room.doors[0][0], room.doors[0][1], room.doors[1][0], room.doors[1][1], i)
	}
	const game = "procedure game\nlet at = 0\nwhile at < %d\nlet next = 0\n%sset at = next\nend\nreturn at > %[1]d\nend\n"
	return fmt.Sprintf(game, len(m), rooms.String())
}

// reaches returns the chance of coming to an end, when each room's door is a bit of doors.
// It squares the matrix of moves, and so plays many thousands of them.
func (m maze) reaches(end, doors int) float64 {
	var moves [7][7]float64
	moves[len(m)][len(m)], moves[len(m)+1][len(m)+1] = 1, 1
	for i, room := range m {
		for _, to := range room.doors[doors>>i&1] {
			moves[i][to] += 0.5
		}
	}
	for range 16 {
		var twice [7][7]float64
		for i := range moves {
			for j := range moves {
				for k := range moves {
					twice[i][k] += moves[i][j] * moves[j][k]
				}
			}
		}
		moves = twice
	}
	return moves[0][end]
}

func (m maze) neverEnds() bool {
	for doors := range 1 << len(m) {
		if m.reaches(len(m), doors)+m.reaches(len(m)+1, doors) > 0 {
			return false
		}
	}
	return true
}

// best tries each of Blue's tactics against each of Red's, for Blue's chance of coming to an end.
func (m maze) best(end int) (best float64) {
	reds := 0
	for i, room := range m {
		if room.red {
			reds |= 1 << i
		}
	}
	for blue := range 1 << len(m) {
		worst := 1.0
		for red := range 1 << len(m) {
			if blue&reds == 0 && red&^reds == 0 {
				worst = min(worst, m.reaches(end, blue|red))
			}
		}
		if blue&reds == 0 {
			best = max(best, worst)
		}
	}
	return best
}

func TestBestPlayInCyclesIsThatOfEveryTactic(t *testing.T) {
	property(t, func(t *rapid.T) {
		m := make(maze, rapid.IntRange(1, 5).Draw(t, "rooms"))
		for i := range m {
			m[i].red = rapid.Bool().Draw(t, "red")
			for way := range 4 {
				m[i].doors[way/2][way%2] = len(m) + 1 - rapid.IntRange(0, len(m)+1).Draw(t, "way")
			}
		}
		q := questionOf(t, m.rules())
		q.Min = rapid.Bool().Draw(t, "min")
		// Whatever does not come to the end that Blue wants counts against Blue.
		end, asAsked := len(m)+1, func(p float64) float64 { return p }
		if q.Min {
			end, asAsked = len(m), func(p float64) float64 { return 1 - p }
		}
		answer, err := Solve(t.Context(), q)
		if err != nil && diag.From(err)[0].Code == diag.NoBestPlay && m.neverEnds() {
			return
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, m.rules())
		}
		doors := 0
		for _, d := range answer.Decisions {
			room, _ := strconv.Atoi(strings.TrimPrefix(d.Choice.Name, "door"))
			if lookUp(t, answer, func(c *ir.Choice) bool { return c == d.Choice }, nil).String() == "2" {
				doors |= 1 << room
			}
		}
		for what, pair := range map[string][2]float64{
			"value":   {answer.Value, asAsked(m.best(end))},
			"earned":  {answer.Value, asAsked(m.reaches(end, doors))},
			"default": {*answer.Default, asAsked(m.reaches(end, 0))},
			"endless": {answer.Endless, 1 - m.reaches(len(m), doors) - m.reaches(len(m)+1, doors)},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-9 {
				t.Fatalf("%s: got %v, want %v\n%s", what, pair[0], pair[1], m.rules())
			}
		}
	})
}

func TestPositionsNameTheirValuesAndSayHowOftenTheyComeUp(t *testing.T) {
	answer, err := Solve(t.Context(), questionOf(t, `
record hand
  die: number
end
procedure offer(h: hand)
  choose again default no
  return again
end
procedure game
  let mine = hand(die: d2)
  while offer(mine)
    set mine.die = d2
  end
  return mine.die
end
`))
	if err != nil || answer.Fraction.Cmp(big.NewRat(2, 1)) != 0 {
		t.Fatal(answer, err)
	}
	var got []string
	d := answer.Decisions[0]
	for _, p := range d.Positions {
		fact, best := d.Facts[0], d.Options[p.Options[p.Best].Index]
		got = append(got, fmt.Sprintf("%s %s=%s: %s, %.3f", fact.Rule, fact.Name, fact.Values[p.Facts[0]],
			best, p.Visits))
	}
	slices.Sort(got)
	if want := []string{"game mine.die=1: yes, 1.000", "game mine.die=2: no, 1.000"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
