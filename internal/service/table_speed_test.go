package service

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"rulesrun/interp"
)

var marchRound = []Order{
	{What: "next_turn"},
	{What: `set units["Old Guard"].enters = turn + 5`},
	{What: `set units["Old Guard"].enters = turn`},
}

// A hall is a march-on game with twenty screens watching it.
type hall struct {
	table   *Table
	arrived chan struct{} // has a value for each screen that is sent
	played  int
	// The times taken by each command until every screen has it, and by each save alone.
	commands, saves []time.Duration
	// allocated is how many allocations the commands made, less the saves'. It does not depend on the host.
	allocated int64
}

func allocations() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.Mallocs)
}

const screensInHall = 20

func openHall(ctx context.Context, b *testing.B, watchers *sync.WaitGroup, commands int) *hall {
	name := fmt.Sprint(commands, ".game")
	session, err := new(Service).Open(ctx, OpenRequest{Source: Source{Name: "marchon", Seed: 1}, SaveAs: name})
	if err == nil {
		_, err = session.game.Run(interp.Command{})
	}
	h := &hall{arrived: make(chan struct{}, screensInHall)}
	for ; err == nil && session.game.Commands() < commands; h.played++ {
		_, err = session.game.Run(interp.Command{What: marchRound[h.played%len(marchRound)].What})
	}
	if err == nil {
		err = session.Save(ctx)
	}
	if err == nil {
		h.table, err = new(Service).OpenTable(ctx, name)
	}
	if err != nil {
		b.Fatal(err)
	}
	seats := append(session.Sides(), Umpire, "")
	for i := range screensInHall {
		watchers.Go(func() {
			_ = h.table.Watch(ctx, seats[i%len(seats)], func(*Screen) error { // it ends with the benchmark
				h.arrived <- struct{}{}
				return nil
			})
		})
	}
	h.waitForScreens()
	return h
}

func (h *hall) waitForScreens() {
	for range screensInHall {
		<-h.arrived
	}
}

func (h *hall) play(ctx context.Context, b *testing.B) {
	screen, err := h.table.Screen(ctx, Umpire)
	if err != nil {
		b.Fatal(err)
	}
	order := marchRound[h.played%len(marchRound)]
	order.Position = screen.Position
	h.played++
	before := allocations()
	began := time.Now()
	if outcome, err := h.table.Order(ctx, Umpire, order); err != nil || outcome.Number == 0 {
		b.Fatal(outcome, err)
	}
	h.waitForScreens()
	h.commands = append(h.commands, time.Since(began))

	between := allocations()
	began = time.Now()
	if err := h.table.With(ctx, Umpire, func(s *Session) error { return s.change(ctx, s.save) }); err != nil {
		b.Fatal(err)
	}
	h.saves = append(h.saves, time.Since(began))
	h.allocated += (between - before) - (allocations() - between)
}

// bestMilliseconds returns the mean, over the commands of a round, of each one's best time.
func bestMilliseconds(times []time.Duration) float64 {
	best := slices.Clone(times[:min(len(times), len(marchRound))])
	for i, taken := range times {
		best[i%len(best)] = min(best[i%len(best)], taken)
	}
	var sum time.Duration
	for _, taken := range best {
		sum += taken
	}
	return sum.Seconds() * 1000 / float64(len(best))
}

// BenchmarkTable plays a game of 5,000 commands and one of 50 turn about, each with twenty screens.
// The short one has just enough to fill a screen's log, so that the two send as much.
func BenchmarkTable(b *testing.B) {
	b.Chdir(b.TempDir())
	ctx, cancel := context.WithCancel(b.Context())
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer cancel()
	short, long := openHall(ctx, b, &watchers, 50), openHall(ctx, b, &watchers, 5000)
	for b.Loop() {
		short.play(ctx, b)
		long.play(ctx, b)
	}
	report := func(name string, h *hall) (lessSave float64) {
		command, save := bestMilliseconds(h.commands), bestMilliseconds(h.saves)
		b.ReportMetric(command, name+"-ms")
		b.ReportMetric(save, name+"-save-ms")
		return command - save
	}
	b.ReportMetric(report("long", long)/report("short", short), "ratio-less-save")
	b.ReportMetric(float64(long.allocated)/float64(short.allocated), "allocation-ratio")
}
