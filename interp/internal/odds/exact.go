// Package odds weighs a question, exactly or by simulation, by driving the one machine.
//
// The exact search first cuts the rules down to what can affect the answer. It then runs the
// machine from stop to stop, trying each thing that the dice can do, and states that will
// behave alike become one node of a graph. A call that changes nothing is searched apart and
// its spread reused. Chance is then poured through the graph, and its cycles are solved. A
// graph that has no end is followed, likeliest first, until next to nothing is left.
package odds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/reshape"
)

// A Question is a value to weigh, from some position.
type Question struct {
	Program  *ir.Program
	Func     *ir.Func
	Args     []value.Value
	World    machine.World
	MaxSteps int64
	Watch
}

// An Answer is the chance of each outcome of a question.
type Answer struct {
	Outcomes  []Outcome // in rising order
	Refused   Share
	Endless   Share
	Remainder float64
	Runs      int64 // 0 if it is exact
	// Mean is that of the outcomes that are numbers, if it is known exactly.
	Mean *big.Rat
}

// An Outcome is one value and its chance.
type Outcome struct {
	Value value.Datum
	Share
}

// A Share is a probability, with its fraction if that is known.
type Share struct {
	P        float64
	Fraction *big.Rat
}

// Possible reports whether it can happen at all.
func (s Share) Possible() bool { return s.P > 0 || s.Fraction != nil }

// A Fault is an error that the rules can reach.
type Fault struct {
	Err error
	// Dice lead to it, if Traced.
	Dice   []int
	Traced bool
}

func (f *Fault) Error() string { return f.Err.Error() }

// ErrTooLarge says that a question is past the budget for exact odds.
var ErrTooLarge = errors.New("too large for exact odds")

// Remainder is the most that is left unfollowed in a loop over endless states.
const Remainder = 1e-12

// workPerState is how much work the budget allows for each state, on average.
const workPerState = 8

type engine struct {
	calculator
	Question
	ledger
	ctx       context.Context
	maxStates int64
	states    int64
	polled    int64
	neglect   float64 // what one loop may leave unfollowed
	mode      reshape.Mode
	tracing   bool // it keeps the dice that lead to each state

	keyer   machine.Keyer
	written map[*value.Field]bool
	changed map[*ir.Global]bool
	cells   map[*machine.Proc]*machine.Cells
	throws  map[machine.Throw]*spread
	shares  map[[2]int64]*chance // fractions, by their two parts
	pools   map[poolKey]*spread
	calls   map[string]*spread // nil for one that is being searched
	active  map[*machine.Proc]int
	inline  map[*machine.Proc]bool // rules that call themselves too deeply to be searched apart
	pairs   map[string]*spread
	endless map[*ir.Func]bool
	depth   int

	countings map[*ir.Node]int // how often each counted loop has been searched
	knotted   *machine.Proc    // the rule that errKnotted is about
	tangled   bool             // some cycle was too wide to be solved, so wide ones are drained
	stepsIn   bool             // a knot could not be solved, so no other is tried

	fates      *fates // nil in a plain search
	triedFates bool
	secondBest *Answer // what a search with fates found, if that has a remainder

	surveys *surveys
	peeled  bool

	spare []*machine.Machine
}

// Exact works out the true odds within a budget of states.
func Exact(ctx context.Context, q Question, maxStates int64) (*Answer, error) {
	if err := checkUnused(ctx, q, maxStates); err != nil {
		return nil, err
	}
	return exact(ctx, q, maxStates)
}

func exact(ctx context.Context, q Question, maxStates int64) (*Answer, error) {
	for neglect := Remainder / 100; ; neglect /= 1e4 {
		e, answer, err := attempt(ctx, q, maxStates, neglect)
		switch {
		case errors.Is(err, ErrTooLarge):
			return nil, e.tooLarge()
		case err != nil || answer.Remainder < Remainder:
			return answer, err
		case neglect < 1e-25: // very many loops have each left a little
			return nil, e.tooLarge()
		}
	}
}

// attempt searches with the boldest rewrites, and then with fewer for as long as they may be what went wrong.
func attempt(ctx context.Context, q Question, maxStates int64, neglect float64) (e *engine, a *Answer, err error) {
	try := func(mode reshape.Mode, tracing bool) {
		e = newEngine(ctx, q, maxStates, neglect)
		e.mode, e.tracing = mode, tracing
		a, err = e.answer()
	}
	try(reshape.Hopeful, false)
	if _, failed := errors.AsType[*Fault](err); failed {
		try(reshape.Faithful, false)
	}
	if errors.Is(err, errUnsurveyed) {
		try(reshape.DieForDie, false)
	} else if errors.Is(err, ErrTooLarge) && e.peeled {
		try(reshape.Unpeeled, false)
	}
	fault, failed := errors.AsType[*Fault](err)
	if !failed {
		return e, a, err
	}
	try(reshape.DieForDie, true)
	if traced, failed := errors.AsType[*Fault](err); failed {
		traced.Traced = true
		return e, nil, traced
	}
	if err != nil {
		return e, nil, fault
	}
	return e, a, nil
}

func newEngine(ctx context.Context, q Question, maxStates int64, neglect float64) *engine {
	return &engine{
		Question: q, ctx: ctx, maxStates: min(maxStates, 1<<30), neglect: neglect,
		keyer: machine.Keyer{Base: len(q.World.Heap), Records: q.Program.Records},
		cells: map[*machine.Proc]*machine.Cells{}, shares: map[[2]int64]*chance{},
		throws: map[machine.Throw]*spread{}, pools: map[poolKey]*spread{}, calls: map[string]*spread{},
		countings: map[*ir.Node]int{},
		active:    map[*machine.Proc]int{}, inline: map[*machine.Proc]bool{}, endless: map[*ir.Func]bool{}, pairs: map[string]*spread{},
	}
}

// afford returns an error if the budget is spent, counting some states that are held besides, or if the search has
// been called off.
func (e *engine) afford(held int) error {
	if e.states+int64(held) > e.maxStates || e.work > e.budget() {
		return ErrTooLarge
	}
	if e.work < e.polled {
		return nil
	}
	if e.ctx.Err() == nil {
		e.polled = e.work + pollEvery
		e.poll()
	}
	return e.ctx.Err()
}

func (e *engine) answer() (*Answer, error) {
	answer, err := e.search(reshape.ForSearch(e.Func, e.Args, e.World, e.mode))
	if errors.Is(err, ErrTooLarge) {
		err = cmp.Or(e.tryFates(), err)
	}
	if other, ok := errors.AsType[answered](err); ok {
		return other.Answer, other.err
	}
	if errors.Is(err, ErrTooLarge) && e.secondBest != nil {
		return e.secondBest, nil
	}
	return answer, err
}

func (e *engine) search(rules *reshape.Rules) (*Answer, error) {
	e.written, e.changed, e.peeled = rules.Written, rules.Changed, rules.Peeled
	e.surveys = newSurveys(rules.Surveys, machine.NewCompiler(machine.Searched))
	proc := e.surveys.compiler.Compile(rules.Root)
	s := e.newSearch(proc, e.cellsOf(proc))
	s.final = true
	found, err := s.run(e.World, e.Args)
	if err != nil {
		return nil, err
	}
	return e.conclude(found, s.data)
}

// cellsOf returns the parts of the world that the question changes and that a rule reads.
func (e *engine) cellsOf(p *machine.Proc) *machine.Cells {
	if known := e.cells[p]; known != nil {
		return known
	}
	cells := &machine.Cells{}
	if e.cells[p] = cells; len(e.changed)+len(e.written) == 0 {
		return cells
	}
	globals, fields, all := map[*ir.Global]bool{}, map[*value.Field]bool{}, len(e.cells) == 1 // the question's own value may print any field
	p.Func.Reach(func(n *ir.Node) {
		globals[n.Global], fields[n.Field] = true, true
		all = all || n.Native != nil && (n.Native.Prints || n.Native.Searches)
	})
	for _, g := range e.Program.Globals {
		if e.changed[g] && globals[g] {
			cells.Globals = append(cells.Globals, g.Index)
		}
	}
	for record, t := range e.World.Heap.Records(e.Program.Records) {
		for _, field := range t.Record.Fields {
			if e.written[field] && (all || fields[field]) {
				cells.Heap = append(cells.Heap, int(record.N)+field.Index)
			}
		}
	}
	return cells
}

// mayBeEndless reports whether a search of f can have states without end: whether it, or a rule
// that it calls, has an open loop or calls itself.
func (e *engine) mayBeEndless(f *ir.Func) bool {
	endless, known := e.endless[f]
	if !known {
		e.endless[f] = true
		endless = f.Body.Contains(func(n *ir.Node) bool {
			return n.Op == ir.Loop || n.Op == ir.Again && n.Style != ir.Once || n.Op == ir.Call && e.mayBeEndless(n.Func)
		})
		e.endless[f] = endless
	}
	return endless
}

// errTooDeep unwinds a recursion that has gone as deep as calls may.
var errTooDeep = errors.New("calls are nested too deeply to search apart")

// call returns the spread of a rule that changes nothing, or nil if it must be stepped into.
func (e *engine) call(p *machine.Proc, args []value.Value, world machine.World) (*spread, error) {
	cells := e.cellsOf(p)
	key := e.keyer.Call(p, args, &world, cells)
	e.work += int64(len(key) / bytesPerWork)
	if known, begun := e.calls[string(key)]; begun || e.inline[p] {
		return known, nil
	}
	if e.depth >= limit.Calls/2 && e.active[p] > 0 {
		e.inline[p] = true
		return nil, errTooDeep
	}
	id := string(key)
	e.calls[id] = nil
	found, err := e.searchCall(p, slices.Clone(args), world)
	if err == nil {
		e.calls[id] = found
		return found, nil
	}
	if delete(e.calls, id); err == errTooDeep && e.inline[p] && e.active[p] == 0 {
		return nil, nil
	}
	return nil, err
}

// searchCall searches a call apart, or solves it as a knot if it turns out to wait on itself.
func (e *engine) searchCall(p *machine.Proc, args []value.Value, world machine.World) (*spread, error) {
	e.depth, e.active[p] = e.depth+1, e.active[p]+1
	defer func() { e.depth, e.active[p] = e.depth-1, e.active[p]-1 }()
	found, err := e.newSearch(p, &machine.Cells{}).run(world, args)
	if err != errKnotted || e.knotted != p || e.active[p] > 1 {
		return found, err
	}
	if found, err = e.untie(p, args, world); found != nil || err != nil {
		return found, err
	}
	return e.newSearch(p, &machine.Cells{}).run(world, args)
}

// shortcut returns the spread of a pool, or nil if it must be thrown item by item.
func (e *engine) shortcut(m *machine.Machine) (*spread, error) {
	n, args := m.Node(), m.Args()
	if n.Style == ir.Surveyed {
		return e.surveyed(m)
	}
	k := poolKey{style: n.Style, count: int(args[0].N), keep: int(args[1].N)}
	if k.count == 0 || e.tracing {
		return nil, nil
	}
	var err error
	if k.item, err = e.call(m.Callee(), args[2:], m.World()); k.item == nil || k.item.refused != nil || k.item.endless != nil {
		return nil, err
	}
	if n.Style == ir.Plain {
		k.item = e.canonical(k.item)
	}
	order := value.Compare
	switch n.Style {
	case ir.Faces:
		if k.keep, order = k.count, m.World().Heap.PoolOrder(n.Type.Item); len(e.written) > 0 && n.Type.Item.Kind >= value.RecordKind {
			return nil, nil // how they print, and so their order, may change
		}
	case ir.Highest, ir.SumHighest:
		order = falling
	}
	found, err := e.pool(k, order)
	if problem, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return nil, &Fault{Err: m.Blame(problem)}
	}
	return found, err
}

// canonical returns the first spread that had the same two values and chances as s, so that their pools are shared.
func (e *engine) canonical(s *spread) *spread {
	if len(s.branches) != 2 || s.remainder != nil {
		return s
	}
	if s.same == nil {
		low, high := s.branches[0], s.branches[1]
		if value.Compare(low.value, high.value) > 0 {
			low, high = high, low
		}
		key := string(e.keyer.Value(value.ListOf([]value.Value{low.value, high.value}))) + low.p.rat().String()
		if e.pairs[key] == nil {
			e.pairs[key] = s
		}
		s.same = e.pairs[key]
	}
	return s.same
}

// conclude turns the question's spread, whose values are indexes into data, into its answer.
func (e *engine) conclude(found *spread, data []value.Datum) (*Answer, error) {
	a := &Answer{Refused: e.share(found.refused), Endless: e.share(found.endless), Remainder: e.share(found.remainder).P}
	a.Outcomes = slices.Grow(a.Outcomes, len(found.branches))
	var total, valued chance
	for _, b := range found.branches {
		datum := data[b.value.N]
		a.Outcomes = append(a.Outcomes, Outcome{datum, e.share(b.p)})
		if v, _, ok := value.Amount(datum); ok && !b.p.rough {
			r := v.Rat()
			e.addProduct(&total, b.p, ratio(new(big.Int).Set(r.Num()), new(big.Int).Set(r.Denom())))
			e.add(&valued, b.p)
		}
		if err := e.afford(0); err != nil {
			return nil, err
		}
	}
	if !a.finite() {
		return nil, ErrTooLarge
	}
	if !valued.isZero() {
		a.Mean = e.times(&total, e.inverse(&valued)).rat()
	}
	slices.SortFunc(a.Outcomes, func(a, b Outcome) int { return value.CompareData(a.Value, b.Value) })
	return a, nil
}

// finite reports whether every chance is a number. Rough ones are floats, which cannot solve a
// cycle whose way out is less likely than the smallest float.
func (a *Answer) finite() bool {
	total := a.Refused.P + a.Endless.P + a.Remainder
	for _, outcome := range a.Outcomes {
		total += outcome.P
	}
	return !math.IsNaN(total) && !math.IsInf(total, 0)
}

func (e *engine) share(c *chance) Share {
	switch {
	case c == nil:
		return Share{}
	case c.rough:
		return Share{P: c.f}
	}
	e.work += int64(len(c.num.Bits()))
	r := c.rat()
	p, _ := r.Float64()
	return Share{max(p, math.SmallestNonzeroFloat64), r} // what can happen is never 0
}
