package interp_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

func TestEveryFigureIsFinite(t *testing.T) {
	folder := t.TempDir()
	amounts := []string{"9", "0", "-7", "1/3", "0.1", "35%", "3:2", "9000000000000000000", "1/9000000000000000000"}
	spreads := []string{"", " / d3", " / explode(d2, it is 2)", " / (if d1000 is 1 then 2 else 1)"}
	property(t, func(t *rapid.T) {
		amount := rapid.SampledFrom(amounts).Draw(t, "amount")
		spread := rapid.SampledFrom(spreads).Draw(t, "spread")
		sides := rapid.IntRange(2, 9).Draw(t, "sides")
		passes := rapid.IntRange(0, sides).Draw(t, "passes")
		rules := fmt.Sprintf("procedure f\n require d%d <= %d \"no\"\n return (%s)%s\nend", sides, passes, amount, spread)
		game := gameOf(t, folder, rules, interp.Setup{})
		query := interp.Query{What: "f", Seed: rapid.Uint64().Draw(t, "seed")}
		query.Runs = rapid.SampledFrom([]int64{0, 1, 2, 7, 1000}).Draw(t, "runs")
		got := weigh(t, game, query)
		if _, err := json.Marshal(got); err != nil { // it takes neither NaN nor infinity, in any field
			t.Fatalf("%v in %+v", err, got)
		}
		if spread == "" && got.MeanMargin != 0 {
			t.Fatalf("the mean of a constant may be out by %g", got.MeanMargin)
		}
	})
}

func TestAConstantIsItsOwnMean(t *testing.T) {
	game := gameOf(t, t.TempDir(), "procedure f\n require d2 is 1 \"no\"\n return 9\nend", interp.Setup{})
	for seed := range uint64(50) {
		got := weigh(t, game, interp.Query{What: "f", Runs: 1000, Seed: seed})
		if *got.Mean != 9 || got.MeanMargin != 0 {
			t.Errorf("with seed %d the mean is %v ± %v", seed, *got.Mean, got.MeanMargin)
		}
	}
}

func TestAMarginIsAlwaysANumber(t *testing.T) {
	property(t, func(t *rapid.T) {
		margin := interp.Margin(rapid.Float64Range(-0.1, 1.1).Draw(t, "p"), rapid.Int64().Draw(t, "runs"))
		if math.IsNaN(margin) || margin < 0 || margin > 1 {
			t.Fatalf("the margin is %g", margin)
		}
	})
}
