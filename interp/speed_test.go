package interp_test

import (
	"math/big"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rulesrun/interp"
	"rulesrun/lang"
)

// race runs two things turn about, and reports the time of each and their ratio. The best of
// each is compared, since other work on the machine can only ever slow one down.
func race(b *testing.B, names [2]string, first, second func()) {
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, run := range []func(){first, second} {
			start := time.Now()
			run()
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0].Seconds()*1000, names[0]+"-ms")
	b.ReportMetric(best[1].Seconds()*1000, names[1]+"-ms")
	b.ReportMetric(float64(best[0])/float64(best[1]), "ratio")
}

var againstGo = [2]string{"rulesrun", "go"}

// A solved is a question with a Go program for it alone, which gives the chance of each outcome in rising order.
type solved struct {
	name, file, what string
	inGo             func() []*big.Rat
}

var solvedInGo = []solved{
	{"battle", "risk.rules", "battle(50, 50)", func() []*big.Rat { return battleInGo(50, 50) }},
	{"pools", "volley.rules", "pools(200)", func() []*big.Rat { return poolsInGo(200) }},
	{"best", "best_three.rules", "sum(highest(roll(30, d6), 10))", func() []*big.Rat { return bestInGo(30, 10) }},
}

func TestTheGoSolutionsAgree(t *testing.T) {
	for _, s := range solvedInGo {
		got, want := weigh(t, load(t, "testdata/odds/"+s.file), interp.Query{What: s.what, Exact: true}).Outcomes, s.inGo()
		if len(got) != len(want) {
			t.Fatalf("%s has %d outcomes, and %d in Go", s.what, len(got), len(want))
		}
		for i, outcome := range got {
			if outcome.Fraction != want[i].String() {
				t.Errorf("%s: %s is %s, and %v in Go", s.what, outcome.Value, outcome.Fraction, want[i])
			}
		}
	}
}

func BenchmarkExact(b *testing.B) {
	for _, s := range solvedInGo {
		b.Run(s.name, func(b *testing.B) {
			game := load(b, "testdata/odds/"+s.file)
			race(b, againstGo, func() { weigh(b, game, interp.Query{What: s.what, Exact: true}) }, func() {
				for _, p := range s.inGo() {
					_ = p.String() // the answer includes its fractions as text
				}
			})
		})
	}
}

func over(weights []big.Int, total *big.Int) []*big.Rat {
	chances := make([]*big.Rat, len(weights))
	for i := range weights {
		chances[i] = new(big.Rat).SetFrac(&weights[i], total)
	}
	return chances
}

func topTwo(dice int, face func() int) (first, second int) {
	for range dice {
		d := face()
		first, second = max(first, d), max(second, min(first, d))
	}
	return first, second
}

func defenderLosses(attack, defence int, face func() int) (lost int) {
	a1, a2 := topTwo(attack, face)
	d1, d2 := topTwo(defence, face)
	if a1 > d1 {
		lost++
	}
	if min(attack, defence) > 1 && a2 > d2 {
		lost++
	}
	return lost
}

// battleInGo works in whole numbers: each entry is the attacker's chance times 6^(4(a+d)).
func battleInGo(attackers, defenders int) []*big.Rat {
	var ways [4][3][3]big.Int
	for a := 1; a <= 3; a++ {
		for d := 1; d <= 2; d++ {
			var counts [3]int64
			for throw := range int(pow(6, int64(a+d)).Int64()) {
				counts[defenderLosses(a, d, func() int { face := throw % 6; throw /= 6; return face + 1 })]++
			}
			for lost, n := range counts {
				ways[a][d][lost].SetInt64(n * pow(6, int64(4*min(a, d)-a-d)).Int64())
			}
		}
	}
	wins := make([]big.Int, (attackers+1)*(defenders+1))
	at := func(a, d int) *big.Int { return &wins[a*(defenders+1)+d] }
	var term big.Int
	for a := 1; a <= attackers; a++ {
		at(a, 0).Set(pow(6, int64(4*a)))
		for d := 1; d <= defenders; d++ {
			pairs := min(a, d, 2)
			for lost := 0; lost <= pairs; lost++ {
				at(a, d).Add(at(a, d), term.Mul(&ways[min(a, 3)][min(d, 2)][lost], at(a-pairs+lost, d-lost)))
			}
		}
	}
	total, won := pow(6, int64(4*(attackers+defenders))), at(attackers, defenders)
	return over([]big.Int{*won, *new(big.Int).Sub(total, won)}, total)
}

// poolsInGo throws the three pools one after another, as the rules do.
func poolsInGo(n int) []*big.Rat {
	weights, total := make([]big.Int, n+1), big.NewInt(1)
	weights[n].SetInt64(1)
	var term big.Int
	for _, odds := range [][2]int64{{7, 2}, {1, 1}, {1, 1}} {
		pass, fail, sides := big.NewInt(odds[0]), big.NewInt(odds[1]), odds[0]+odds[1]
		next, row := make([]big.Int, n+1), make([]big.Int, n+1) // row is Pascal's, weighted
		row[0].SetInt64(1)
		for dice := 0; dice <= n; dice++ {
			weight := new(big.Int).Mul(&weights[dice], pow(sides, int64(n-dice)))
			for k := dice; k >= 0; k-- {
				if dice > 0 {
					row[k].Mul(&row[k], fail)
				}
				if k > 0 {
					row[k].Add(&row[k], term.Mul(&row[k-1], pass))
				}
				next[k].Add(&next[k], term.Mul(weight, &row[k]))
			}
		}
		weights = next
		total.Mul(total, pow(sides, int64(n)))
	}
	return over(weights, total)
}

// bestInGo takes the faces from 6 down. ways[have][sum] counts the throws that have kept so many dice, with that sum.
func bestInGo(dice, keep int) []*big.Rat {
	ways := make([][]big.Int, keep+1)
	for have := range ways {
		ways[have] = make([]big.Int, 6*keep+1)
	}
	ways[0][0].SetInt64(1)
	var term big.Int
	for face := 6; face >= 1; face-- {
		for have := keep - 1; have >= 0; have-- {
			factors, choose := make([]big.Int, keep-have+1), big.NewInt(1)
			for m, left := 1, dice-have; m <= left; m++ {
				choose.Quo(choose.Mul(choose, big.NewInt(int64(left-m+1))), big.NewInt(int64(m)))
				if last := &factors[keep-have]; m >= keep-have {
					last.Add(last.Mul(last, big.NewInt(int64(face-1))), choose)
				} else {
					factors[m].Set(choose)
				}
			}
			for sum := range ways[have] {
				for m := 1; m <= keep-have && ways[have][sum].Sign() > 0; m++ {
					to := &ways[have+m][sum+m*face]
					to.Add(to, term.Mul(&ways[have][sum], &factors[m]))
				}
			}
		}
	}
	return over(ways[keep][keep:], pow(6, int64(dice)))
}

func entryTurnInGo(r *rand.Rand) int {
	if r.IntN(100) < 65 {
		return 0
	}
	switch throw := r.IntN(100); {
	case throw < 50:
		return 1
	case throw < 80:
		return 2
	case throw < 90:
		return 3
	}
	turn := 1
	for turn < 6 && r.IntN(100) >= 40+10*turn {
		turn++
	}
	return turn + 1
}

func riskInGo(r *rand.Rand) int {
	a, d := 10, 10
	for a > 0 && d > 0 {
		pairs, lost := min(a, d, 2), defenderLosses(min(a, 3), min(d, 2), func() int { return r.IntN(6) + 1 })
		a, d = a-pairs+lost, d-lost
	}
	return min(a, 1)
}

var simulated = []struct {
	name, rules, what string
	runs              int64
	inGo              func(*rand.Rand) int
}{
	{"entry", "marchon", "entry_turn(centre)", 1_000_000, entryTurnInGo},
	{"risk", "testdata/odds/risk.rules", "battle(10, 10)", 50_000, riskInGo},
}

// BenchmarkSimulation compares one core with one core.
func BenchmarkSimulation(b *testing.B) {
	for _, s := range simulated {
		b.Run(s.name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			game, counts := load(b, s.rules), make([]int, 8)
			race(b, againstGo, func() { weigh(b, game, interp.Query{What: s.what, Runs: s.runs}) }, func() {
				r := rand.New(rand.NewPCG(1, 2))
				for range s.runs {
					counts[s.inGo(r)]++
				}
			})
		})
	}
}

// A paddedSource shares no cache line with another.
type paddedSource struct {
	rand.PCG
	_ [128]byte
}

// BenchmarkCores has a control, a plain Go loop that shares nothing, to show how much the machine's second core is worth.
func BenchmarkCores(b *testing.B) {
	b.Run("control", func(b *testing.B) {
		on := func(cores int) func() {
			return func() {
				var group sync.WaitGroup
				for range cores {
					group.Go(func() {
						r := rand.New(&paddedSource{PCG: *rand.NewPCG(1, 2)})
						for range 300_000 / cores {
							riskInGo(r)
						}
					})
				}
				group.Wait()
			}
		}
		race(b, [2]string{"one", "two"}, on(1), on(2))
	})
	for _, s := range simulated {
		b.Run(s.name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
			game := load(b, s.rules)
			on := func(cores int) func() {
				return func() {
					runtime.GOMAXPROCS(cores)
					weigh(b, game, interp.Query{What: s.what, Runs: s.runs})
				}
			}
			race(b, [2]string{"one", "two"}, on(1), on(2))
		})
	}
}

// BenchmarkMemory reports the most memory in use during ten times as many runs, and during the usual number.
func BenchmarkMemory(b *testing.B) {
	s := simulated[1]
	game := load(b, s.rules)
	peak := func(runs int64) float64 {
		var most atomic.Uint64
		runtime.GC()
		weigh(b, game, interp.Query{What: s.what, Runs: runs, Progress: func(int64) func(int64) {
			return func(int64) {
				var stats runtime.MemStats
				runtime.ReadMemStats(&stats)
				most.Store(max(most.Load(), stats.HeapAlloc))
			}
		}})
		return float64(most.Load()) / (1 << 20)
	}
	for b.Loop() {
		b.ReportMetric(peak(10*s.runs), "tenfold-MB")
		b.ReportMetric(peak(s.runs), "usual-MB")
	}
}

// BenchmarkStart loads, checks and sets up each shipped ruleset.
func BenchmarkStart(b *testing.B) {
	for _, name := range lang.Builtin()[:5] {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				load(b, name)
			}
		})
	}
}
