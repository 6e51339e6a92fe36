package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// A bigGame is some commands of a shipped ruleset, with armies of any number of units.
type bigGame struct {
	name, rules string
	scenario    func(units int) string
	commands    []string
}

// listed writes one of a scenario's lists, whose items are numbered from 0.
func listed(key string, n int, item func(i int) string) string {
	var text strings.Builder
	text.WriteString(key + ":\n")
	for i := range n {
		text.WriteString("  - {" + item(i) + "}\n")
	}
	return text.String()
}

// inTurn takes each of some words in turn, as i rises.
func inTurn(i int, words ...string) string { return words[i%len(words)] }

func marchonArmies(groupsFor func(units int) int) func(int) string {
	return func(units int) string {
		groups := groupsFor(units)
		return "armies: [{name: Red}, {name: Blue}]\n" +
			listed("groups", groups, func(i int) string {
				return fmt.Sprintf("name: G%d, number: %[1]d, army: %s, role: %s",
					i, inTurn(i, "Red", "Blue"), inTurn(i/2, "centre", "centre", "centre", "flank", "reserve"))
			}) +
			listed("units", units, func(i int) string {
				return fmt.Sprintf("name: U%d, group: G%d, arm: %s",
					i, i%groups, inTurn(i, "infantry", "infantry", "cavalry"))
			})
	}
}

func scoutingArmies(columnsFor func(units int) int) func(int) string {
	return func(units int) string {
		columns := columnsFor(units)
		return "attacker: Blue\narmies: [{name: Red}, {name: Blue}]\n" +
			listed("columns", columns, func(i int) string {
				return fmt.Sprintf("name: C%d, army: %s", i, inTurn(i, "Red", "Blue"))
			}) +
			listed("units", units, func(i int) string {
				duty := inTurn(i/columns, "post: patrol", "post: front", "post: left", "post: right", "area: centre",
					"area: left flank", "area: right flank", "area: reserve", "area: centre", "area: centre")
				return fmt.Sprintf("name: U%d, column: C%d, men: 500, %s", i, i%columns, duty)
			})
	}
}

func bivouacArmies(units int) string {
	return "divisions: [{name: Red, side: Red}, {name: Blue, side: Blue}]\n" +
		listed("brigades", units/5, func(i int) string {
			return fmt.Sprintf("name: B%d, division: %s", i, inTurn(i, "Red", "Blue"))
		}) +
		listed("units", units, func(i int) string { return fmt.Sprintf("name: U%d, brigade: B%d, stands: 8", i, i/5) })
}

func simonArmies(units int) string {
	return listed("corps", units/25, func(i int) string {
		return fmt.Sprintf("name: C%d, side: %s", i, inTurn(i, "Red", "Blue"))
	}) + listed("divisions", units/5, func(i int) string {
		return fmt.Sprintf("name: D%d, corps: C%d", i, i/5)
	}) + listed("units", units, func(i int) string {
		return fmt.Sprintf("name: U%d, division: D%d, figures: 2, arm: %s",
			i, i/5, inTurn(i, "infantry", "infantry", "infantry", "cavalry", "artillery"))
	})
}

func nbscaleArmies(units int) string {
	brigade := func(i int) string { return fmt.Sprintf("brigade: B%d, side: %s", i, inTurn(i, "Red", "Blue")) }
	return listed("units", units, func(i int) string {
		return fmt.Sprintf("name: U%d, strength: 600, %s", i, brigade(i/5))
	}) + listed("generals", units/5, func(i int) string {
		return fmt.Sprintf("name: G%d, rank: brigade, nb_radius: 3, %s", i, brigade(i))
	})
}

func always(n int) func(int) int   { return func(int) int { return n } }
func oneIn(size int) func(int) int { return func(units int) int { return units / size } }

var (
	marching = []string{
		"", "place_figures", "next_turn", "next_turn", "march_on(first(armies))", "march_on(last(armies))",
	}
	scouting = []string{"diagram(first(columns))", "", "overnight"}
)

var bigGames = []bigGame{
	{"marchon, ten groups", "marchon", marchonArmies(always(10)), marching},
	{"marchon, groups of ten", "marchon", marchonArmies(oneIn(10)), marching},
	{"marchon, groups of one", "marchon", marchonArmies(oneIn(1)), marching},
	{"scouting, two columns", "scouting", scoutingArmies(always(2)), scouting},
	{"scouting, columns of ten", "scouting", scoutingArmies(oneIn(10)), scouting},
	{"bivouac", "bivouac", bivouacArmies, []string{"", "look"}},
	{"simon", "simon", simonArmies, []string{"", "rosters"}},
	{"nbscale", "nbscale", nbscaleArmies, []string{"", "next_turn", "status", "rosters"}},
}

// at loads the rules and writes the scenario for so many units. It returns the work of reading that and playing.
func (g bigGame) at(t testing.TB, units int) func() {
	path := filepath.Join(t.TempDir(), "armies.yaml")
	if err := os.WriteFile(path, []byte(g.scenario(units)), 0o666); err != nil {
		t.Fatal(err)
	}
	rules, _ := lang.Load(g.rules, lang.Options{})
	return func() {
		game, err := interp.NewGame(rules, interp.Setup{Scenario: path, Seed: 7})
		if err != nil {
			t.Fatal(err)
		}
		for _, what := range g.commands {
			if _, err := game.Run(interp.Command{What: what}); err != nil {
				t.Fatalf("%q with %d units: %v", what, units, err)
			}
		}
	}
}

// BenchmarkBigArmies sets one game of 1,000 units against ten of 100, so a ratio near 1 is in step.
func BenchmarkBigArmies(b *testing.B) {
	for _, g := range bigGames {
		b.Run(g.name, func(b *testing.B) {
			small := g.at(b, 100)
			race(b, [2]string{"thousand", "ten-hundreds"}, g.at(b, 1000), func() {
				for range 10 {
					small()
				}
			})
		})
	}
}
