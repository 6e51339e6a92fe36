// Package playtest plays many whole games with no help, to find what breaks the rules and what never comes up.
//
// It drives the one machine, on a copy of the rules that stops at each row, branch and change of state (marks.go).
// A game that reaches something for the first time is kept as a lead, and later games set out from the rarest
// leads, so that a fault behind several rare throws or commands is reached one step at a time.
//
// Games are played in rounds. Each game's dice come from the seed and its own number, and it knows only what
// earlier rounds found, so the result does not depend on how many cores share a round.
package playtest

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/prove"
)

// Options say how much to play.
type Options struct {
	// Games is how many to play. With 0 it is as many as take a few seconds, which is counted in work and not in time.
	Games int
	Seed  uint64
	// Progress, if it is not nil, is told from time to time how many games have been played, and what share that is.
	Progress func(games int, share float64)
}

// Rules are what is to be tested.
type Rules struct {
	Program *ir.Program
	World   machine.World
	Known   []bool // which of the world's globals have values
	// Givens are the lines that an example needs in order to start in that world.
	Givens   []string
	MaxSteps int64
}

// A Report is what some games found.
type Report struct {
	Games, Commands int
	Failures        []Failure
	Items           []Item
}

// A Kind is a way in which a game can go wrong.
type Kind string

// The kinds of Failure.
const (
	Error   Kind = "error"
	Endless Kind = "endless_loop"
	Stuck   Kind = "no_legal_command"
)

// A Failure is one fault, with the shortest game that was found to show it.
type Failure struct {
	Kind Kind
	// Problem is the error or, where no command is legal, one of the refusals.
	Problem *diag.Diagnostic
	// Games is how many games ran into it.
	Games int
	// Example is the game, as text to paste into the rules, and Events is its working.
	Example string
	Events  []machine.Event
}

const (
	usualGames   = 20_000
	usualWork    = 40_000_000
	largestRound = 64
	mostFailures = 20
	mostStuck    = 3 // a game's proper end may be reached in many ways
)

// A tester holds what the games so far have found. It changes only between rounds.
type tester struct {
	Rules
	ctx      context.Context
	seed     uint64
	reach    *prove.Reach
	marks    *marks
	start    *command // nil if the rules have none
	commands []*command
	roll     *roll // the records at the start

	times    []int64 // for each cell, how often it was reached
	games    []int   // and in how many games
	leads    []lead
	findings []*finding
	report   Report
	work     int64
	longest  int64 // the most steps that a command has taken to finish
}

// A lead is a game as far as the moment when it first reached a cell.
type lead struct {
	cell  int
	moves []move
}

// A finding is a fault, with the shortest game so far that ends in it.
type finding struct {
	fault
	moves []move
	games int
	// The game in which it was first met, which was given all its steps, and its error.
	first   []move
	problem *diag.Diagnostic
}

// Run plays games. If ctx is cancelled, it returns what has been found so far with the context's error.
func Run(ctx context.Context, rules Rules, o Options) (*Report, error) {
	t := &tester{Rules: rules, ctx: ctx, seed: o.Seed}
	t.prepare()
	games := cmp.Or(o.Games, usualGames)
	for share := 0.0; share < 1 && ctx.Err() == nil; {
		// Early rounds are small, since a loop is slow to meet until it is known.
		t.round(min(max(t.report.Games, 2), largestRound, games-t.report.Games))
		share = float64(t.report.Games) / float64(games)
		if o.Games == 0 {
			share = max(share, float64(t.work)/usualWork)
		}
		if o.Progress != nil {
			o.Progress(t.report.Games, min(share, 1))
		}
	}
	t.report.Failures = make([]Failure, len(t.findings))
	inParallel(len(t.findings), func(i int) { t.report.Failures[i] = t.describe(t.findings[i]) })
	slices.SortStableFunc(t.report.Failures, func(a, b Failure) int { return cmp.Compare(rank[a.Kind], rank[b.Kind]) })
	t.report.Items = t.items()
	return &t.report, ctx.Err()
}

var rank = map[Kind]int{Error: 0, Endless: 1, Stuck: 2}

// claimRoom takes the spare room of the lists that all games share. Otherwise the first game to add to one
// would take it, and so be a few steps quicker than if another had come first.
func claimRoom(values []value.Value) {
	for _, v := range values {
		if v.IsList() {
			v.Append()
			claimRoom(v.Items())
		}
	}
}

func (t *tester) prepare() {
	claimRoom(t.World.Globals)
	claimRoom(t.World.Heap)
	t.reach = prove.NewReach(t.ctx, t.Program, t.World, t.Known)
	t.marks = newMarks(t.reach)
	t.roll = new(roll).with(t.Program, t.World, t.Known)
	t.prepareCommands()
	t.times = make([]int64, t.marks.cells)
	t.games = make([]int, t.marks.cells)
}

// suspectSteps is how far a command goes before it is looked at as a loop that may be known already.
func (t *tester) suspectSteps() int64 { return min(10_000+4*t.longest, t.MaxSteps) }

// round plays some games at once, and then learns from them in order.
func (t *tester) round(size int) {
	played := make([]*game, size)
	inParallel(size, func(i int) {
		played[i] = t.newGame(t.ctx, uint64(t.report.Games+i))
		played[i].explore()
	})
	if t.ctx.Err() != nil {
		return
	}
	for _, g := range played {
		t.learn(g)
	}
}

func inParallel(jobs int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(jobs, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < jobs; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

func (t *tester) learn(g *game) {
	t.report.Games++
	t.report.Commands += len(g.moves)
	t.work += g.work
	t.longest = max(t.longest, g.longest)
	for _, first := range g.firsts {
		if t.games[first.cell] == 0 {
			t.leads = append(t.leads, lead{first.cell, g.upTo(first)})
		}
	}
	for cell, times := range g.reached {
		if times > 0 {
			t.times[cell] += int64(times)
			t.games[cell]++
		}
	}
	if g.fault.kind != "" {
		t.note(g)
	}
}

func (t *tester) note(g *game) {
	f := t.finding(g.fault)
	if f == nil {
		if !t.hasRoomFor(g.fault.kind) {
			return
		}
		f = &finding{fault: g.fault, problem: problemOf(&g.machine), moves: g.moves, first: g.moves}
		t.findings = append(t.findings, f)
	}
	f.games++
	if simpler(g.moves, f.moves) {
		f.moves = g.moves
	}
}

func (t *tester) hasRoomFor(kind Kind) bool {
	alike := 0
	for _, f := range t.findings {
		if f.kind == kind {
			alike++
		}
	}
	return alike < mostStuck || kind != Stuck && alike < mostFailures
}

func (t *tester) finding(of fault) *finding {
	for _, f := range t.findings {
		if f.fault == of {
			return f
		}
	}
	return nil
}
