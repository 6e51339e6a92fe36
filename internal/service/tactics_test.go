package service

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// pressOn writes a game of a few rounds. In each, a die is seen, and a side chooses how to use it.
func pressOn(t *rapid.T) string {
	number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "number") }
	oneOf := func(all ...string) string { return rapid.SampledFrom(all).Draw(t, "text") }
	return fmt.Sprintf(`words way = road, track, marsh
procedure game
  let total = 0
  let rounds = %d
  while rounds > 0
    let score = d%d - %d
    let wet = d2 is 1
    choose route from way "Which way?" by "Blue" default %s
    set total += if route is road then score else if route is track then %s else %s
    choose halt "Halt?" by "%s" default %s
    set total += %d when halt
    stop when halt
    set rounds -= 1
  end
  return %s
end
`, number(1, 3), number(2, 6), number(0, 3), oneOf("road", "marsh", "if wet then road else track"),
		oneOf("1", "d3 - 1", "-score"), oneOf("(if wet then -2 else 2)", "d4 - 2", "rounds - 1"),
		oneOf("Blue", "Red"), oneOf("no", "total > 2"), number(-1, 2),
		oneOf("total", "total >= 3", "abs(total - 2)", "total * rounds"))
}

// passes reads one printed test as a player would.
func passes(test, value string) bool {
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return math.NaN()
		}
		return n
	}
	if most, ok := strings.CutSuffix(test, " or less"); ok {
		return number(value) <= number(most)
	}
	if least, ok := strings.CutSuffix(test, " or more"); ok {
		return number(value) >= number(least)
	}
	if least, most, ok := strings.Cut(test, " to "); ok {
		return number(least) <= number(value) && number(value) <= number(most)
	}
	return test == "any" || slices.Contains(strings.Split(test, " or "), value)
}

// asRule writes one printed test in the language.
func asRule(name, test string) string {
	if most, ok := strings.CutSuffix(test, " or less"); ok {
		return name + " <= " + most
	}
	if least, ok := strings.CutSuffix(test, " or more"); ok {
		return name + " >= " + least
	}
	if least, most, ok := strings.Cut(test, " to "); ok {
		return fmt.Sprintf("%s >= %s and %s <= %s", name, least, name, most)
	}
	if test == "any" || test == "otherwise" || test == "" {
		return "yes"
	}
	return "(" + name + " is " + strings.ReplaceAll(test, " or ", " or "+name+" is ") + ")"
}

// printedTactic returns the names and rows that a player is given: those on the screen or, if it is long, in the CSV.
// The last cell of a row is its option.
func printedTactic(r *render.SolveReport, i int) (by []string, rows [][]string) {
	t, f := r.Tactics[i], r.Figures()[i+1]
	if len(f.Headings) == len(t.By)+1 {
		return f.Headings[:len(t.By)], f.Cells()
	}
	if always, ok := strings.CutPrefix(f.Notes[0], "Always choose "); ok {
		return nil, [][]string{{strings.TrimSuffix(always, ".")}}
	}
	records := r.Records()
	for _, record := range records[1:] {
		var row []string
		for n, cell := range record[2 : len(record)-1] {
			if cell.Text != "" && record[0].Text == t.Choice {
				row = append(row, cell.Text)
				if len(rows) == 0 {
					by = append(by, records[0][n+2].Text)
				}
			}
		}
		if row != nil {
			rows = append(rows, row)
		}
	}
	return by[:len(by)-1], rows
}

// lookUp returns the option of each row that a position is in.
func lookUp(d *interp.Decision, p interp.ChoicePosition, by []string, rows [][]string) (options []string) {
	for _, row := range rows {
		holds := true
		for n, name := range by {
			i := slices.IndexFunc(d.Facts, func(f *interp.Fact) bool { return f.Name == name })
			holds = holds && passes(row[n], d.Facts[i].Values[p.Facts[i]].String())
		}
		if holds || row[0] == "otherwise" && options == nil {
			options = append(options, row[len(by)])
		}
	}
	return options
}

func TestThePrintedTacticIsBestEverywhereAndEarnsThePrintedValue(t *testing.T) {
	check(t, 60, func(t *rapid.T) {
		s := &Service{Files: fstest.MapFS{"game.rules": {Data: []byte(pressOn(t))}}}
		open := func(choose map[string]string) *Session {
			session, err := s.Open(t.Context(), OpenRequest{Source: Source{Name: "game.rules", Choose: choose}})
			if err != nil {
				t.Fatal(err)
			}
			return session
		}
		best, err := open(nil).Solve(t.Context(), Goal{What: "game", Player: "Blue", Min: rapid.Bool().Draw(t, "min")})
		if err != nil {
			t.Fatal(err)
		}
		choose := map[string]string{}
		for i, tactic := range best.Tactics {
			by, rows := printedTactic(best, i)
			isIt := func(d *interp.Decision) bool { return d.Choice.Name == tactic.Choice }
			d := best.Decisions[slices.IndexFunc(best.Decisions, isIt)]
			for _, p := range d.Positions {
				var want []string
				for _, o := range p.Options {
					if math.Abs(o.Value-p.Options[p.Best].Value) < 1e-9 {
						want = append(want, d.Options[o.Index].String())
					}
				}
				if got := lookUp(d, p, by, rows); len(got) != 1 || !slices.Contains(want, got[0]) {
					t.Fatalf("%v by %v gives %v at %v, and not one of %v", rows, by, got, p.Facts, want)
				}
			}
			for _, row := range rows {
				tests := []string{"yes"}
				for n, name := range by {
					tests = append(tests, asRule(name, row[n]))
				}
				choose[tactic.Choice] += "if " + strings.Join(tests, " and ") + " then " + row[len(by)] + " else "
			}
			choose[tactic.Choice] += rows[0][len(by)]
		}
		what := "game()"
		if best.YesNo {
			what = "if game() then 1 else 0"
		}
		earned := func() float64 {
			odds, err := open(choose).Odds(t.Context(), Query{What: what, Exact: true})
			if err != nil {
				t.Fatal(err)
			}
			return *odds.Questions[0].Mean
		}
		if got := earned(); math.Abs(got-best.Value) > 1e-9 {
			t.Fatalf("%v earns %v, and not %v", choose, got, best.Value)
		}
		if best.Tactics[len(best.Tactics)-1].Side != "Red" {
			return
		}
		// Blue's table must earn no less if Red strays from its own.
		choose["halt"] = rapid.SampledFrom([]string{"no", "total < 1", "rounds is 2"}).Draw(t, "straying")
		if got := earned(); best.Goal == "max" && got < best.Value-1e-9 || best.Goal == "min" && got > best.Value+1e-9 {
			t.Fatalf("%v earns %v, which is worse than %v", choose, got, best.Value)
		}
	})
}
