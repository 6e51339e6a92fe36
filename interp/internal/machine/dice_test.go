package machine

import (
	"slices"
	"testing"
)

// A seed's dice are a promise. If this fails, the change is wrong, not the test.
func TestSeedsKeepTheirDice(t *testing.T) {
	for _, c := range []struct {
		seed, stream uint64
		sides        int
		want         []int
	}{
		{7, 0, 100, []int{83, 60, 92, 58, 41, 73, 39, 13}},
		{0, 0, 6, []int{1, 3, 1, 1, 3, 2, 2, 6}},
		{7, 1, 1_000_000, []int{642348, 295130, 650132}},
	} {
		var r Random
		r.Seed(c.seed, c.stream)
		got := make([]int, len(c.want))
		for i := range got {
			got[i] = r.Face(c.sides)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("seed %d, stream %d threw %v; want %v", c.seed, c.stream, got, c.want)
		}
	}
}
