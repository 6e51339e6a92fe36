package interp_test

import (
	"cmp"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// load starts a game of a built-in ruleset or a file.
func load(t failer, name string) *interp.Game {
	t.Helper()
	rules, diags := lang.Load(name, lang.Options{})
	if diags.Failed() {
		t.Fatalf("%v", diags)
	}
	game, err := interp.NewGame(rules, interp.Setup{Seed: 1})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return game
}

// Each rule file in testdata/odds says where its figures come from.
func TestOddsOfOtherGames(t *testing.T) {
	checkFigures(t, "testdata/odds/expected.tsv")
}

func TestOddsOfPoolsAndHands(t *testing.T) { checkFigures(t, "testdata/odds/pools.tsv") }

func checkFigures(t *testing.T, path string) {
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		odds := weigh(t, load(t, filepath.Join("testdata/odds", cells[0])), interp.Query{What: cells[1], Exact: true})
		got := new(big.Rat)
		if cells[2] == "mean" {
			got = exactly(odds.MeanFraction, *odds.Mean)
		}
		for _, outcome := range odds.Outcomes {
			if jsonOf(outcome.Value) == cells[2] {
				got = exactly(outcome.Fraction, outcome.P)
			}
		}
		want, tolerance, _ := strings.Cut(cells[3], "~")
		if miss := new(big.Rat).Sub(got, exactly(want, 0)); miss.Abs(miss).Cmp(exactly(cmp.Or(tolerance, "0"), 0)) > 0 {
			t.Errorf("%s: got %s", line, got.RatString())
		}
	}
}

func exactly(fraction string, otherwise float64) *big.Rat {
	if r, ok := new(big.Rat).SetString(fraction); ok {
		return r
	}
	return new(big.Rat).SetFloat64(otherwise)
}
