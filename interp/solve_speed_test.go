package interp_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"rulesrun/interp"
)

// pigAlone is two-player Pig by value iteration, a pair of scores at a time from the highest total down, as
// Neller and Presser (2004) describe. It returns the first player's chance.
func pigAlone() float64 {
	const goal = 100
	wins := new([goal][goal][goal]float64) // by the mover's score, the other's, and the turn's total
	improve := func(mine, theirs int) (change float64) {
		row, bust := &wins[mine][theirs], 1-wins[theirs][mine][0]
		for total := goal - 1 - mine; total >= 0; total-- {
			best := bust
			for face := 2; face <= 6; face++ {
				if mine+total+face >= goal {
					best++
				} else {
					best += row[total+face]
				}
			}
			if best /= 6; total > 0 {
				best = max(best, 1-wins[theirs][mine+total][0])
			}
			change, row[total] = max(change, math.Abs(best-row[total])), best
		}
		return change
	}
	for sum := 2 * (goal - 1); sum >= 0; sum-- {
		for mine := max(0, sum-goal+1); 2*mine <= sum; mine++ {
			for max(improve(mine, sum-mine), improve(sum-mine, mine)) > 1e-12 {
			}
		}
	}
	return wins[0][0][0]
}

func BenchmarkSolvePig(b *testing.B) {
	game := load(b, "testdata/solve/large_pig.rules")
	var ours, alone time.Duration
	for b.Loop() {
		began := time.Now()
		want := pigAlone()
		alone += time.Since(began)
		began = time.Now()
		s, err := game.Solve(b.Context(), interp.Goal{What: "blue_wins(100)", Player: "blue"})
		ours += time.Since(began)
		if err != nil || math.Abs(s.Value-want) > 1e-9 {
			b.Fatalf("got %+v and %v, want %v", s, err, want)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
	b.ReportMetric(alone.Seconds()/float64(b.N), "s-alone")
	b.ReportMetric(float64(ours)/float64(alone), "x-alone")
}
