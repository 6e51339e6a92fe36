package solve

import (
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
	rules  *rules
	proc   *machine.Proc
	budget *budget

	keyer     machine.Keyer
	cells     machine.Cells
	cellsRead map[*ir.Func]*machine.Cells
	key       []byte
	index     odds.Index // the node of each state
	results   odds.Index // and of each result
	ends      bool       // there is some result
	latestIn  []int32    // for each node, the last edge that was made to it
	waiting   []*run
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
	bytes int64 // that it is taken to hold while it waits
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
func (x *explorer) records() func(func(value.Value, *value.Type) bool) {
	return func(yield func(value.Value, *value.Type) bool) {
		for heap, place := x.World.Heap, 1; place <= len(heap); {
			t := x.Program.Records[heap.KindOf(value.RecordAt(place))]
			if !yield(value.RecordAt(place), t) {
				return
			}
			place += len(t.Record.Fields) + 1
		}
	}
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
	return copied
}

func (x *explorer) explore() error {
	x.addNode(node{kind: chance, end: 1}) // origin
	x.addNode(node{kind: ending})         // refused
	first, err := x.reach(x.start())
	x.edges = append(x.edges, edge{first, one})
	for err == nil && len(x.waiting) > 0 {
		r := x.waiting[len(x.waiting)-1]
		x.waiting = x.waiting[:len(x.waiting)-1]
		err = x.expand(r)
		x.budget.bytes -= r.bytes
		x.spare = append(x.spare, r)
	}
	x.latestIn = nil
	return err
}

func (x *explorer) addNode(n node) int32 {
	x.nodes, x.latestIn = append(roomy(x.nodes), n), append(roomy(x.latestIn), 0)
	x.budget.bytes += bytesPerNode
	return int32(len(x.nodes) - 1)
}

// roomy doubles a full slice, which append would grow in smaller steps.
func roomy[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	return slices.Grow(items, len(items)+16)
}

// expand makes the edges that leave the node at which r waits.
func (x *explorer) expand(r *run) (err error) {
	n := node{kind: chance, first: int32(len(x.edges))}
	if r.stop == machine.AtChoice {
		err = x.expandChoice(r, &n)
	} else {
		if r.stop == machine.AtScript {
			n.gain = x.gain(product(r.Args()[0].Rat(), r.Node().Value.Rat()))
		}
		err = x.eachFall(r, func(next *run, p figure) error {
			to, err := x.reach(next)
			if in := x.latestIn[to]; in >= n.first {
				x.edges[in].p = x.figures.sum(x.edges[in].p, p)
			} else {
				x.latestIn[to] = int32(len(x.edges))
				x.edges = append(roomy(x.edges), edge{to, p})
			}
			return err
		})
	}
	n.end = int32(len(x.edges))
	x.nodes[r.node] = n
	x.budget.bytes += int64(n.end-n.first) * bytesPerEdge
	return err
}

// eachFall visits each way on from a stop at which nothing is chosen.
func (x *explorer) eachFall(r *run, visit func(next *run, p figure) error) error {
	if r.stop == machine.AtLoop || r.stop == machine.AtScript {
		next := x.copy(r)
		if r.stop == machine.AtLoop {
			next.Pass()
		} else {
			next.Give(value.Int(0))
		}
		return visit(next, one)
	}
	if r.stop == machine.AtThrow {
		var err error
		if r.falls, err = x.throw(r.Throw()); err != nil {
			return err
		}
	}
	for _, f := range r.falls {
		next := x.copy(r)
		next.Give(f.value)
		if err := visit(next, f.p); err != nil {
			return err
		}
	}
	return nil
}

// expandChoice makes an edge for each option, in order, and one more for a default that is none of them.
func (x *explorer) expandChoice(r *run, n *node) error {
	args := r.Args()
	options, usual := args[0].Items(), Absent
	if n.kind = ours; x.opposes(x.sideOf(args[2])) {
		n.kind = theirs
	}
	thrown := len(args) < 4
	if !thrown {
		usual = slices.IndexFunc(options, func(option value.Value) bool { return value.Equal(option, args[3]) })
	}
	for _, option := range options {
		to, err := x.reach(x.answered(r, option))
		if err != nil {
			return err
		}
		x.edges = append(roomy(x.edges), edge{to, one})
	}
	if n.usual = n.first + int32(usual); usual != Absent {
		return nil
	}
	to, err := refused, error(nil)
	if thrown {
		next := x.copy(r)
		next.witness(r.Node())
		next.Pass()
		to, err = x.reach(next)
	}
	n.usual = int32(len(x.edges))
	x.edges = append(x.edges, edge{to, zero})
	return err
}

func (x *explorer) answered(r *run, option value.Value) *run {
	next := x.copy(r)
	next.witness(r.Node())
	next.Give(option)
	return next
}

// reach runs on to the next node and returns it, making it if need be. It takes over r.
func (x *explorer) reach(r *run) (int32, error) {
	id, known, err := x.find(r)
	if known || err != nil {
		x.spare = append(x.spare, r)
		return id, err
	}
	if r.stop == machine.AtChoice {
		if x.positions++; int64(x.positions) > x.MaxStates {
			return 0, ErrTooLarge
		}
	}
	r.node, r.bytes = x.addNode(node{}), bytesPerRun+16*int64(r.Size())
	x.budget.bytes += int64(len(x.key)) + r.bytes
	x.waiting = append(x.waiting, r)
	return r.node, nil
}

// find runs on to the next node. If that is not yet known, it must be the next to be made.
func (x *explorer) find(r *run) (id int32, known bool, err error) {
	if err := x.advance(r); err != nil {
		return 0, false, err
	}
	switch r.stop {
	case machine.Failed:
		return refused, true, nil
	case machine.Done:
		return x.ending(r.Result()), true, nil
	}
	x.key = r.appendKey(append(x.key[:0], x.keyer.State(&r.Machine, &x.cells)...))
	x.budget.work += int64((len(x.key) + r.Size()) / 4)
	id, known = x.index.Intern(x.key, int32(len(x.nodes)))
	return id, known, nil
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
