package solve

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/odds"
)

// An explorer builds a question's graph.
type explorer struct {
	Question
	graph
	parts
	rules  *rules
	proc   *machine.Proc
	budget *budget

	keyer     machine.Keyer
	cells     machine.Cells
	cellsRead map[*ir.Func]*machine.Cells
	key       []byte
	index     odds.Index // the node of each state that is kept whole
	results   odds.Index // and of each result
	ends      bool       // there is some result
	latestIn  []int32    // for each node, the last edge that was made to it
	waiting   []pending
	spare     []*run
	throws    map[machine.Throw][]fall
	calls     map[string][]fall

	sides     sides
	solved    audience // everyone, until a side is named
	choosers  []audience
	positions int
	refusal   source.Span // the first that was met
	shuffle   *ir.Node    // the first that a choice came after
}

// A run is a machine on its way through the game.
type run struct {
	machine.Machine
	sight
	stop  machine.Stop
	falls []fall // if it has stopped for dice
	node  int32
}

// A pending is a node whose edges are yet to be made. It has a run or a split.
type pending struct {
	run   *run
	at    split
	node  int32
	bytes int32 // that it is taken to hold while it waits
}

// The costs, in the budget's units. A node's bytes include all that solving it will need.
const (
	workPerRun   = 20
	bytesPerNode = 160
	bytesPerEdge = 24
	bytesPerRun  = 400
)

func newExplorer(q Question, r *rules, b *budget) *explorer {
	x := &explorer{
		Question: q, rules: r, budget: b, proc: machine.NewCompiler(machine.Solved).Compile(r.root),
		graph:     graph{figures: newFigures(), totals: r.totals},
		keyer:     machine.Keyer{Base: len(q.World.Heap), Records: q.Program.Records},
		parts:     newParts(),
		cellsRead: map[*ir.Func]*machine.Cells{},
		throws:    map[machine.Throw][]fall{}, calls: map[string][]fall{},
	}
	if q.Side != "" {
		x.sides.names, x.solved = []string{q.Side}, 1
	}
	for _, g := range q.Program.Globals {
		if r.changed[g] {
			x.cells.Globals = append(x.cells.Globals, g.Index)
		}
	}
	for record, t := range x.records() {
		for _, field := range t.Record.Fields {
			if r.written[field] {
				x.cells.Heap = append(x.cells.Heap, int(record.N)+field.Index)
			}
		}
	}
	return x
}

// records lists those that there were when the question began.
func (x *explorer) records() iter.Seq2[value.Value, *value.Type] {
	return x.World.Heap.Records(x.Program.Records)
}

func (x *explorer) start() *run {
	r := &run{} // it needs no context, since it soon stops and the budget asks
	r.Start(x.proc, x.World, x.MaxSteps)
	return r
}

func (x *explorer) copy(r *run) *run {
	var copied *run
	if last := len(x.spare) - 1; last >= 0 {
		copied, x.spare = x.spare[last], x.spare[:last]
	} else {
		copied = &run{}
	}
	r.CopyTo(&copied.Machine)
	copied.sight, copied.Steps = r.sight, x.MaxSteps // a game may go on for any number of turns
	copied.stop, copied.falls = r.stop, r.falls
	return copied
}

func (x *explorer) explore() error {
	x.addNode(node{kind: chance, end: 1}) // origin
	x.addNode(node{kind: ending})         // refused
	first, err := x.reach(x.start())
	x.edges = append(x.edges, edge{first, one})
	for err == nil && len(x.waiting) > 0 {
		p := x.waiting[len(x.waiting)-1]
		x.waiting = x.waiting[:len(x.waiting)-1]
		if err = x.expand(p); p.run != nil {
			x.spare = append(x.spare, p.run)
		}
		x.budget.bytes -= int64(p.bytes)
	}
	x.latestIn = nil
	return err
}

func (x *explorer) addNode(n node) int32 {
	x.nodes, x.latestIn = append(roomy(x.nodes), n), append(roomy(x.latestIn), 0)
	x.budget.bytes += bytesPerNode
	return int32(len(x.nodes) - 1)
}

// roomy makes a full slice much larger. Append would take smaller steps, and touch memory that may never be used.
func roomy[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	grown := make([]T, len(items), max(2*len(items), min(4*len(items), 1<<23), 16))
	copy(grown, items)
	return grown
}

// A fork is the ways on from a stop. Its kind is ending until it has been worked out.
type fork struct {
	kind  kind
	gain  figure
	falls []fall
	// These are for a choice. Usual is Absent if the default is no option, or if it is thrown for.
	options, usual int32
	thrown         bool
}

func (x *explorer) forkAt(r *run) (fork, error) {
	if r.stop != machine.AtChoice {
		err := x.findFalls(r)
		f := fork{kind: chance, falls: r.falls}
		if r.stop == machine.AtScript {
			f.gain = x.gain(product(r.Args()[0].Rat(), r.Node().Value.Rat()))
		}
		return f, err
	}
	args := r.Args()
	options := args[0].Items()
	f := fork{kind: ours, options: int32(len(options)), usual: Absent, thrown: len(args) < 4}
	if x.opposes(x.sideOf(args[2])) {
		f.kind = theirs
	}
	if !f.thrown {
		f.usual = int32(slices.IndexFunc(options, func(option value.Value) bool { return value.Equal(option, args[3]) }))
	}
	return f, nil
}

// expand makes the edges that leave a node.
func (x *explorer) expand(p pending) (err error) {
	var f fork
	if p.run != nil {
		f, err = x.forkAt(p.run)
	} else {
		in := &x.inners[p.at.inner]
		if in.fork.kind == ending {
			in.fork, err = x.forkAt(in.sample)
		}
		f = in.fork
	}
	if err != nil {
		return err
	}
	n := node{kind: f.kind, gain: f.gain, first: int32(len(x.edges))}
	if n.isChoice() {
		err = x.expandChoice(&p, &f, &n)
	} else {
		err = x.expandChance(&p, f.falls, &n)
	}
	n.end = int32(len(x.edges))
	x.nodes[p.node] = n
	x.budget.bytes += int64(n.end-n.first) * bytesPerEdge
	return err
}

// expandChance makes an edge for each node that the dice can lead to.
func (x *explorer) expandChance(p *pending, falls []fall, n *node) error {
	for way, f := range falls {
		to, err := x.step(p.run, p.at, way)
		if err != nil {
			return err
		}
		if in := x.latestIn[to]; in >= n.first {
			x.edges[in].p = x.figures.sum(x.edges[in].p, f.p)
		} else {
			x.latestIn[to] = int32(len(x.edges))
			x.edges = append(roomy(x.edges), edge{to, f.p})
		}
	}
	return nil
}

// certain is the one way on from a stop at which nothing is thrown.
var certain = []fall{{value.Int(0), one}}

// findFalls gives a run its ways on from a stop at which nothing is chosen.
func (x *explorer) findFalls(r *run) (err error) {
	switch {
	case r.stop == machine.AtLoop || r.stop == machine.AtScript:
		r.falls = certain
	case r.stop == machine.AtThrow && r.falls == nil:
		r.falls, err = x.throw(r.Throw())
	}
	return err
}

// take goes one way on: by a fall, by an option or, past the last option, by a default that dice decide.
func (r *run) take(way int) *run {
	switch r.stop {
	case machine.AtLoop:
		r.Pass()
	case machine.AtChoice:
		r.witness(r.Node())
		if options := r.Args()[0].Items(); way < len(options) {
			r.Give(options[way])
		} else {
			r.Pass()
		}
	default:
		r.Give(r.falls[way].value)
	}
	return r
}

// expandChoice makes an edge for each option, in order, and one more for a default that is none of them.
func (x *explorer) expandChoice(p *pending, f *fork, n *node) error {
	for way := range int(f.options) {
		to, err := x.step(p.run, p.at, way)
		if err != nil {
			return err
		}
		x.edges = append(roomy(x.edges), edge{to, one})
	}
	if n.usual = n.first + f.usual; f.usual != Absent {
		return nil
	}
	to, err := refused, error(nil)
	if f.thrown {
		to, err = x.step(p.run, p.at, int(f.options))
	}
	n.usual = int32(len(x.edges))
	x.edges = append(x.edges, edge{to, zero})
	return err
}

// reach runs on to the next node and returns it, making it if need be. It takes over r.
func (x *explorer) reach(r *run) (int32, error) {
	if err := x.advance(r); err != nil {
		return 0, err
	}
	return x.arrive(r)
}

// arrive is reach for a run that has come to its node.
func (x *explorer) arrive(r *run) (int32, error) {
	id, at, known := x.find(r)
	if !known && at.inner == 0 {
		bytes := min(bytesPerRun+16*r.Size(), math.MaxInt32)
		return x.await(pending{run: r, bytes: int32(bytes)}, r.stop, len(x.key))
	}
	if x.spare = append(x.spare, r); known {
		return id, nil
	}
	return x.reachParts(at)
}

// await makes a node, and leaves its edges for later.
func (x *explorer) await(p pending, stop machine.Stop, keySize int) (int32, error) {
	if stop == machine.AtChoice {
		if x.positions++; int64(x.positions) > x.MaxStates {
			return 0, ErrTooLarge
		}
	}
	p.node = x.addNode(node{})
	x.budget.bytes += int64(keySize) + int64(p.bytes)
	x.waiting = append(roomy(x.waiting), p)
	return p.node, nil
}

// find returns the node that a run has come to. If that is not yet known, it must be the next to be made.
func (x *explorer) find(r *run) (id int32, at split, known bool) {
	switch r.stop {
	case machine.Failed:
		return refused, at, true
	case machine.Done:
		return x.ending(r.Result()), at, true
	}
	x.writeKey(r)
	if at = x.divide(r); at.inner != 0 {
		id = x.outers[at.outer].nodes.get(at.inner)
		return id, at, id != origin
	}
	id, known = x.index.Intern(x.key, int32(len(x.nodes)))
	return id, at, known
}

func (x *explorer) writeKey(r *run) {
	x.key = r.appendKey(append(x.key[:0], x.keyer.State(&r.Machine, &x.cells)...))
	x.budget.work += int64((len(x.key) + r.Size()) / 4)
}

func (x *explorer) ending(result value.Value) int32 {
	id, known := x.results.Intern(x.keyer.Value(result), int32(len(x.nodes)))
	if !known {
		x.addNode(node{kind: ending, gain: x.gain(result.Rat())})
		x.ends = true
	}
	return id
}

// gain returns the figure for an amount, with its sign such that higher is better.
func (x *explorer) gain(amount *big.Rat) figure {
	if x.Min {
		amount = new(big.Rat).Neg(amount)
	}
	return x.figures.of(amount)
}
