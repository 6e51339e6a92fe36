package odds

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/reshape"
)

// batch is how many runs share one stream of the seed's dice. The batches are the same
// however many cores take them, so the figures are too.
const batch = 500

type simulation struct {
	Question
	ctx      context.Context
	proc     *machine.Proc
	seed     uint64
	runs     int64
	next     atomic.Int64 // the next batch to take
	failed   atomic.Bool  // no more batches are to be started
	progress func(runs int64)
}

// Simulate plays a question some number of times on every core. If it is called off, the
// answer is of the runs so far. Progress, which may be nil, is told of each batch, from any goroutine.
func Simulate(ctx context.Context, q Question, runs int64, seed uint64, progress func(runs int64)) (*Answer, error) {
	return simulate(ctx, q.withOverflows(), runs, seed, progress)
}

func simulate(ctx context.Context, q Question, runs int64, seed uint64, progress func(runs int64)) (*Answer, error) {
	proc := machine.NewCompiler(machine.Unattended).Compile(reshape.ForSimulation(q.Func, q.World))
	s := &simulation{Question: q, ctx: ctx, proc: proc, seed: seed, runs: runs, progress: progress}
	counters := make([]*counter, min(int64(runtime.GOMAXPROCS(0)), max(runs, 0)/batch+1))
	var group sync.WaitGroup
	for i := range counters {
		group.Go(func() {
			counters[i] = &counter{simulation: s, others: map[string]*count{}, plain: map[int64]*count{}}
			counters[i].work()
		})
	}
	group.Wait()
	var first *counter
	for _, c := range counters {
		if c.err != nil && (first == nil || c.batch < first.batch) {
			first = c
		}
	}
	if first != nil {
		return nil, first.err
	}
	return gather(counters)
}

func tooManyOutcomes() error {
	return value.Overflow("this question is over the limit of %s different outcomes", names.Thousands(limit.Outcomes)).
		Hintf("Ask about a count or a yes/no.")
}

type count struct {
	datum value.Datum
	n     int64
}

// A counter is one core's share of a simulation.
type counter struct {
	*simulation
	m       machine.Machine
	random  machine.Random
	batch   int64
	err     error
	done    int64
	refused int64
	small   [64]int64 // the counts of the lowest plain values, which are the commonest
	plain   map[int64]*count
	others  map[string]*count
	key     []byte
}

func (c *counter) work() {
	c.m.Random = &c.random
	c.m.Context = c.ctx
	c.m.Start(c.proc, c.World, c.MaxSteps)
	for c.err == nil && !c.failed.Load() {
		c.batch = c.next.Add(1) - 1
		runs := min(batch, c.runs-c.batch*batch)
		if runs <= 0 {
			return
		}
		c.random.Seed(c.seed, uint64(c.batch))
		for i := int64(0); i < runs && c.err == nil; i++ {
			c.err = c.play()
		}
		if c.progress != nil {
			c.progress(runs)
		}
	}
	c.failed.Store(true)
	if machine.Cancelled(c.err) { // the runs so far still count
		c.err = nil
	}
}

func (c *counter) play() error {
	before := c.random
	c.m.Again(&c.World, c.MaxSteps, c.Args)
	stop := c.m.Run()
	v := c.m.Result()
	switch {
	case stop == machine.Done && v.Plain() && uint64(v.N) < uint64(len(c.small)):
		c.small[v.N]++
	case stop == machine.Done:
		if c.tally(v, 1); len(c.others) > limit.Outcomes {
			return tooManyOutcomes()
		}
	case c.m.Refused():
		c.refused++
	case c.ctx.Err() != nil:
		return c.ctx.Err()
	default:
		return &Fault{Err: c.m.Fault(), Dice: c.replay(before), Traced: true}
	}
	c.done++
	return nil
}

func (c *counter) tally(v value.Value, n int64) {
	found := c.plain[v.N]
	if found == nil || !v.Plain() {
		datum := c.m.World().Heap.Outcome(c.Func.Result, v)
		c.key = value.AppendKey(c.key[:0], datum)
		if found = c.others[string(c.key)]; found == nil {
			found = &count{datum: datum}
			c.others[string(c.key)] = found
		}
		if v.Plain() {
			c.plain[v.N] = found
		}
	}
	found.n += n
}

// replay returns the dice of a run that failed.
func (c *counter) replay(random machine.Random) (dice []int) {
	m := machine.Machine{Context: c.ctx}
	for m.Start(c.proc, c.World, c.MaxSteps, c.Args...); m.Run() == machine.AtThrow; {
		t, first := m.Throw(), len(dice)
		if t.Certain() {
			m.Fall([]int{1})
			continue
		}
		for range t.Count {
			dice = append(dice, random.Face(t.Sides))
		}
		m.Fall(dice[first:])
	}
	return dice
}

func gather(counters []*counter) (*Answer, error) {
	a, all, refused := &Answer{}, map[string]*count{}, int64(0)
	for _, c := range counters {
		a.Runs, refused = a.Runs+c.done, refused+c.refused
		for v, n := range c.small {
			if n > 0 {
				c.tally(value.Int(int64(v)), n)
			}
		}
		for key, found := range c.others {
			if all[key] == nil {
				all[key] = &count{datum: found.datum}
			}
			all[key].n += found.n
		}
	}
	if len(all) > limit.Outcomes { // though no one core saw so many
		return nil, tooManyOutcomes()
	}
	for _, found := range all {
		a.Outcomes = append(a.Outcomes, Outcome{found.datum, Share{P: float64(found.n) / float64(a.Runs)}})
	}
	if refused > 0 {
		a.Refused.P = float64(refused) / float64(a.Runs)
	}
	slices.SortFunc(a.Outcomes, func(a, b Outcome) int { return value.CompareData(a.Value, b.Value) })
	return a, nil
}
