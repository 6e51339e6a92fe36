package playtest

import (
	"context"
	"errors"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A move is one command as it was played, or as it is to be. Where its dice or answers run out, more are made up.
type move struct {
	command *command
	args    []argument
	dice    []int // a face for each die
	answers []int // an option for each choice, from 1, or 0 for the default
}

// An argument is a parameter's value, unless it is left to its default.
type argument struct {
	given bool
	value value.Value
}

// A fault is what makes two failures the same one.
type fault struct {
	kind     Kind
	code     diag.Code
	place    source.Span
	refusals string // where each command is refused, if none is legal
}

// A moment is when in a game a cell was reached.
type moment struct{ cell, move, dice, answers int }

// An outcome is how a move went. One that is refused leaves the game as it was.
type outcome uint8

const (
	played outcome = iota
	refused
	failed
)

const (
	// mostCounted is the most that one command adds to a count, or a loop would swamp the rest.
	mostCounted = 10_000
	// mostKept is how many of an endless command's dice and answers are kept.
	mostKept = 300
	// The work of a command, a stop and an endless loop, in the machine's steps.
	commandWork, stopWork = 40, 2
	loopWork              = 50_000
)

// A game is one game under way. It is for one goroutine.
type game struct {
	tester *tester
	luck
	machine machine.Machine
	world   machine.World
	roll    *roll
	rolled  int // the size of the heap when the roll was made
	moves   []move
	fault   fault
	work    int64
	longest int64 // the most steps that a command has taken to finish

	reached []int32  // for each cell, how often
	firsts  []moment // the cells that no earlier round reached
	// The same for the move in hand, which count only if it is not refused.
	pending []int32
	touched []moment

	scribe *scribe // nil unless the game is being written down
}

func (t *tester) newGame(ctx context.Context, number uint64) *game {
	g := &game{tester: t, world: t.World, roll: t.roll, rolled: len(t.World.Heap)}
	g.machine.Context = ctx
	g.random.Seed(t.seed, number)
	g.reached = make([]int32, t.marks.cells)
	g.pending = make([]int32, t.marks.cells)
	g.work = int64(t.marks.cells / 32)
	return g
}

// play tries a move, and adds it to the game unless it is refused.
func (g *game) play(plan move) outcome {
	before, work, limit := g.luck, g.work, g.tester.suspectSteps()
	done, stop := g.run(plan, limit)
	if stop == machine.Failed && g.machine.Steps < 0 && g.tester.finding(g.faultAtHand()) == nil {
		// It is in no loop that is known to be endless, so it must be given all its steps.
		g.luck = before
		limit = g.tester.MaxSteps
		done, stop = g.run(plan, limit)
	}
	if g.machine.Steps < 0 { // one loop must not use up the work that would find other faults
		g.work = min(g.work, work+loopWork)
	} else {
		g.longest = max(g.longest, limit-g.machine.Steps)
	}
	if stop == machine.Failed && (g.machine.Refused() || g.machine.Context.Err() != nil) {
		return refused
	}
	if stop == machine.Done {
		g.world = g.machine.World()
		g.reach(g.tester.marks.position(g.world), &done)
		g.keepCounts()
		g.moves = append(g.moves, done)
		return played
	}
	g.keepCounts()
	g.fault = g.faultAtHand()
	if g.fault.kind == Endless && len(done.dice)+len(done.answers) > mostKept {
		// They cannot all be listed, so keep only those that lead into the loop.
		done.dice, done.answers = leadIn(plan.dice, done.dice, g.fair), leadIn(plan.answers, done.answers, g.fair)
	}
	g.moves = append(g.moves, done)
	return failed
}

func leadIn(planned, used []int, replaying bool) []int {
	if replaying {
		return planned
	}
	return slices.Clone(used[:min(len(used), mostKept)])
}

func (g *game) faultAtHand() fault {
	d := problemOf(&g.machine)
	if g.machine.Steps < 0 {
		return fault{kind: Endless, place: d.Span}
	}
	return fault{kind: Error, code: d.Code, place: d.Span}
}

func problemOf(m *machine.Machine) *diag.Diagnostic {
	err := m.Fault()
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return d
	}
	return diag.At(source.Span{}, err)
}

// run does a move on the machine, and returns it with the dice and answers that it took.
func (g *game) run(plan move, steps int64) (done move, stop machine.Stop) {
	g.dropCounts()
	done = move{command: plan.command, args: plan.args}
	args := make([]value.Value, 0, 2*len(plan.args))
	for _, arg := range plan.args {
		args = append(args, value.Bool(arg.given), arg.value)
	}
	m, proc := &g.machine, plan.command.marked
	if g.scribe != nil {
		proc = plan.command.plain
		m.Watcher = g.scribe.begin(g.world)
	}
	m.Start(proc, g.world, steps, args...)
	var thrownFor []string // the choices that have been left to a default which throws dice
	for {
		g.work += stopWork
		switch stop = m.Run(); stop {
		case machine.AtScript:
			g.count(&done)
		case machine.AtThrow:
			g.throw(plan, &done)
		case machine.AtChoice:
			g.choose(plan, &done, &thrownFor)
		default:
			g.work += commandWork + steps - m.Steps
			return done, stop
		}
	}
}

func (g *game) count(done *move) {
	m := &g.machine
	mark := &g.tester.marks.all[m.Node().Value.N]
	cell := mark.first
	if mark.pick != nil {
		cell += mark.pick(m.Args()[0])
	}
	g.reach(cell, done)
	m.Give(value.Value{})
}

func (g *game) reach(cell int, done *move) {
	if g.pending[cell] == 0 {
		g.touched = append(g.touched, moment{cell, len(g.moves), len(done.dice), len(done.answers)})
	}
	g.pending[cell]++
}

func (g *game) keepCounts() {
	for _, at := range g.touched {
		if g.reached[at.cell] == 0 && g.tester.games[at.cell] == 0 {
			g.firsts = append(g.firsts, at)
		}
		g.reached[at.cell] += min(g.pending[at.cell], mostCounted)
	}
}

func (g *game) dropCounts() {
	for _, at := range g.touched {
		g.pending[at.cell] = 0
	}
	g.touched = g.touched[:0]
}

func (g *game) throw(plan move, done *move) {
	m := &g.machine
	t, from := m.Throw(), len(done.dice)
	if t.Certain() {
		g.scribe.threw(m, []int{1})
		m.Fall([]int{1})
		return
	}
	done.dice = append(done.dice, make([]int, t.Count)...)
	faces := done.dice[from:]
	if len(done.dice) > len(plan.dice) {
		g.makeUp(faces, t, g.tester.marks.numbers[m.Node()], from)
	}
	for i := from; i < min(len(done.dice), len(plan.dice)); i++ {
		done.dice[i] = min(plan.dice[i], t.Sides)
	}
	g.scribe.threw(m, faces)
	m.Fall(faces)
}

func (g *game) choose(plan move, done *move, thrownFor *[]string) {
	m := &g.machine
	c, option := m.Choice(), 0
	switch next := len(done.answers); {
	case slices.Contains(*thrownFor, c.Name): // an example could not answer this one, having left the last unanswered
	case next < len(plan.answers):
		option = min(plan.answers[next], len(c.Options))
	default:
		option = g.option(len(c.Options), next)
	}
	done.answers = append(done.answers, option)
	g.scribe.chose(m, c, option)
	if option > 0 {
		m.Answer(c.Options[option-1])
		return
	}
	if m.Node().Args[3].Effects()&ir.Throws != 0 && !slices.Contains(*thrownFor, c.Name) {
		*thrownFor = append(*thrownFor, c.Name)
	}
	m.Pass()
}

// records returns the roll as things stand.
func (g *game) records() *roll {
	if len(g.world.Heap) != g.rolled {
		g.rolled = len(g.world.Heap)
		g.roll = g.roll.with(g.tester.Program, g.world, g.tester.Known)
		g.work += int64(10 * len(g.roll.kinds))
	}
	return g.roll
}

// replay plays moves until one fails. It passes over any that is refused, or names a record that is not there.
func (g *game) replay(moves []move) {
	for _, m := range moves {
		if g.canName(m) && g.play(m) == failed {
			return
		}
	}
}

func (g *game) canName(m move) bool {
	for i, arg := range m.args {
		if t := m.command.rule.Params[i].Type; arg.given && holdsRecords(t) && !g.records().has(t, arg.value) {
			return false
		}
	}
	return true
}

// upTo returns the game as far as a moment.
func (g *game) upTo(at moment) []move {
	moves := slices.Clone(g.moves[:at.move+1])
	last := &moves[at.move]
	last.dice = last.dice[:min(at.dice, len(last.dice))]
	last.answers = last.answers[:min(at.answers, len(last.answers))]
	return moves
}
