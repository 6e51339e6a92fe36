package service

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// TestTheScoutingPageGivesTheBestTactic reads the page's table, and follows it in every position of each duel.
func TestTheScoutingPageGivesTheBestTactic(t *testing.T) {
	session, err := new(Service).Open(t.Context(), OpenRequest{Source: Source{Name: "scouting"}})
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(read(t, "../../docs/rulesets/scouting.md"), "## Best play")
	for _, odds := range []string{"1:1", "4:3", "3:2", "2:1", "3:1", "4:1", "5:1", "6:1"} {
		_, row, _ := strings.Cut(section, "\n| "+odds+" | ")
		row, _, _ = strings.Cut(row, " |\n")
		cells := strings.Split(row, " | ")
		what := fmt.Sprintf("die_difference(%s) > 0", strings.Replace(odds, ":", ", ", 1))
		best, err := session.Solve(t.Context(), Goal{What: what, Player: "Blue"})
		if err != nil {
			t.Fatal(err)
		}
		want := []string{render.Percent(best.Value), render.Percent(*best.DefaultValue)}
		if len(cells) != 4 || !slices.Equal(cells[2:], want) {
			t.Fatalf("at %s the page has %q, and the chances are %q", odds, cells, want)
		}
		for _, d := range best.Decisions {
			advice := cells[slices.Index([]string{"Blue", "Red"}, d.Side)]
			for _, p := range d.Positions {
				stick := sticks(d, p, strings.Split(advice, ", "))
				i := slices.IndexFunc(p.Options, func(o interp.ChoiceOption) bool {
					return (d.Options[o.Index].String() == "yes") == stick
				})
				if math.Abs(p.Options[i].Value-p.Options[p.Best].Value) > 1e-12 {
					t.Errorf("at %s, %s should not follow %s at %v", odds, d.Side, advice, p.Facts)
				}
			}
		}
	}
}

// sticks follows the page's advice, which has the least die to keep on each throw.
func sticks(d *interp.Decision, p interp.ChoicePosition, advice []string) bool {
	fact := func(name, otherwise string) string { // a fact that never varies is not listed
		if i := slices.IndexFunc(d.Facts, func(f *interp.Fact) bool { return f.Name == name }); i >= 0 {
			return d.Facts[i].Values[p.Facts[i]].String()
		}
		return otherwise
	}
	die, enemy := fact("h.die", ""), map[string]string{"Blue": "d", "Red": "a"}[d.Side]
	if fact(enemy+".stuck", "no") == "yes" {
		theirs := fact(enemy+".die", "")
		return die > theirs || die == theirs && d.Side == "Red"
	}
	spare, _ := strconv.Atoi(fact("spare", "1"))
	return die >= advice[len(advice)-spare][:1]
}
