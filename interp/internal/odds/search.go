package odds

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A node is a state at which the machine has stopped, or one of the ways in which it can end.
type node struct {
	firstEdge, endEdge int32 // where those that leave it lie among the search's
	latestIn           int32 // the last edge that was made to it, or -1
}

// An ending is a node at which the machine has given a value.
type ending struct {
	id     int32
	result value.Value
}

type edge struct {
	to  int32
	own bool // p is not shared with a spread
	p   *chance
}

// The nodes that every search has.
const (
	origin int32 = iota
	refusedEnd
	endlessEnd
	unfollowedEnd
	overLimitEnd
	firstState
)

// onlyWay is the branch that a machine takes when it has no choice.
var onlyWay = branch{p: certain}

// A trail is how a node was first reached, kept only while tracing.
type trail struct {
	from int32
	dice []int
}

// A search finds the spread of one call.
type search struct {
	*engine
	proc  *machine.Proc
	cells *machine.Cells
	final bool // it is the question itself, whose values become data

	nodes     []node
	edges     []edge
	endings   []ending
	index     index
	plainEnds map[int64]int32
	smallEnds []int32 // for the commonest of those, by value
	frontier  frontier
	trails    []trail
	data      []value.Datum
	runner    *machine.Machine // the copy that is run on to try one branch
	rough     bool             // it has a remainder
	overLimit *Fault           // the first limit that some path passed
	key       []byte
	stored    int64     // how much work went on keeping its states
	counting  *counting // nil unless it is the search of one counted loop
	surprise  float64   // of the node that is being expanded
}

// bytesPerWork is how much of a key takes as long to write and find as one step of the search.
const bytesPerWork = 24

func (e *engine) newSearch(p *machine.Proc, cells *machine.Cells) *search {
	s := &search{engine: e, proc: p, cells: cells, plainEnds: map[int64]int32{}, runner: e.machine()}
	for range firstState {
		s.addNode(trail{})
	}
	return s
}

func (e *engine) machine() *machine.Machine {
	if n := len(e.spare); n > 0 {
		m := e.spare[n-1]
		e.spare = e.spare[:n-1]
		return m
	}
	return &machine.Machine{Context: e.ctx}
}

// doubling is append, which itself would grow a long slice in smaller steps.
// Until it is large it grows fourfold, since memory that is never reached costs less than copies do.
func doubling[T node | edge](items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(make([]T, 0, max(2*len(items), min(4*len(items), 1<<16), 16)), items...)
	}
	return append(items, item)
}

func (s *search) leaving(id int32) []edge { return s.edges[s.nodes[id].firstEdge:s.nodes[id].endEdge] }

func (s *search) addNode(t trail) int32 {
	s.nodes = doubling(s.nodes, node{latestIn: -1})
	if s.tracing {
		s.trails = append(s.trails, t)
	}
	return int32(len(s.nodes) - 1)
}

// A search asks how much chance is still waiting once it has made this many states or done this
// much work, and again whenever it has doubled. When little enough is, it goes on for some times
// as long as it has taken, to see whether its graph is finite after all.
const (
	firstReview     = 2000
	firstReviewWork = 100_000
	overtime        = 2
)

func (s *search) run(world machine.World, args []value.Value) (*spread, error) {
	defer func() { s.spare = append(s.spare, s.runner) }()
	s.work += 10
	s.runner.Start(s.proc, world, s.MaxSteps, args...)
	if err := s.explore(); err != nil {
		return nil, err
	}
	return s.finish()
}

// explore makes the graph from where the runner stands.
func (s *search) explore() error {
	if err := s.follow(origin, &onlyWay); err != nil {
		return err
	}
	began, deadline := s.work, int64(-1)
	review, reviewWork, endless := firstReview, int64(firstReviewWork), s.mayBeEndless(s.proc.Func)
	for len(s.frontier) > 0 && (deadline < 0 || s.work < deadline) {
		if err := s.advance(); err != nil {
			return err
		}
		if s.states > s.maxStates/plainPart {
			if err := s.tryFates(); err != nil {
				return err
			}
		}
		due := len(s.nodes) >= review || s.work-began >= reviewWork
		// Nothing can be neglected while the likeliest waiting state is itself too likely.
		if due && endless && deadline < 0 && len(s.frontier) > 0 && s.frontier[0].surprise > 30 {
			explored := s.work
			masses, err := s.pour(true)
			if err != nil {
				return err
			}
			if review, reviewWork = 2*len(s.nodes), 2*(s.work-began); s.waiting(masses) < s.neglect/2 {
				if s.counting == nil { // a counted loop has many more ways out, which make the pouring no guide
					explored = s.work
				}
				deadline = s.work + overtime*(explored-began)
			}
		}
	}
	return nil
}

// waiting returns the chance of reaching a state that has not been expanded.
func (s *search) waiting(masses *masses) float64 {
	total := 0.0
	for _, waiting := range s.frontier {
		total += masses.at(waiting.id).float()
	}
	return total
}

// expand tries everything that can happen at a node.
func (s *search) expand(w waiting) error {
	id, m, first := w.id, w.m, int32(len(s.edges))
	s.nodes[id].firstEdge, s.nodes[id].endEdge, s.surprise = first, first, w.surprise
	defer func() { s.spare = append(s.spare, m) }()
	if w.stop == machine.AtScript && m.Node().Style == ir.StartCount {
		if skipped, err := s.skipLoop(id, m); skipped {
			return err
		}
	}
	options, err := s.options(m, w.stop)
	if err != nil {
		return s.failed(id, &onlyWay, err)
	}
	if options == nil {
		m.CopyTo(s.runner)
		s.runner.Pass()
		return s.follow(id, &onlyWay)
	}
	for i := range options.branches {
		b := &options.branches[i]
		if i < len(options.branches)-1 {
			m.CopyTo(s.runner)
		} else {
			m, s.runner = s.runner, m
		}
		s.runner.Give(b.value)
		if err := s.follow(id, b); err != nil {
			return err
		}
	}
	for end, p := range [...]*chance{refusedEnd: options.refused, endlessEnd: options.endless, unfollowedEnd: options.remainder} {
		if p != nil {
			s.link(id, int32(end), p)
		}
	}
	s.rough = s.rough || options.remainder != nil
	return nil
}

// options returns the spread of what a machine has stopped at, or nil if it should just go on.
func (e *engine) options(m *machine.Machine, stop machine.Stop) (*spread, error) {
	switch stop {
	case machine.AtThrow:
		if bag := m.Bag(); bag != nil && !e.tracing {
			return e.draw(bag), nil
		}
		return e.throw(m.Throw())
	case machine.AtCall:
		p := m.Callee()
		found, err := e.call(p, m.Args(), m.World())
		// Stepping into a call that is already being searched is a mere cycle if nothing is left to do after it.
		if found == nil && err == nil && !e.inline[p] && !m.AtTail() && !e.stepsIn && !e.tracing {
			e.knotted = p
			return nil, errKnotted
		}
		return found, err
	case machine.AtPool:
		return e.shortcut(m)
	case machine.AtScript:
		if m.Node().Style == ir.Apart {
			return e.apart(m)
		}
	}
	return nil, nil
}

// follow runs the runner to its next stop, and makes the edge that leads there.
func (s *search) follow(from int32, b *branch) error {
	m := s.runner
	steps := m.Steps
	stop := m.Run()
	s.work += 1 + (steps-m.Steps)/4
	switch {
	case stop == machine.Done:
		s.link(from, s.end(m, trail{from, b.dice}), b.p)
	case stop == machine.Failed && m.Refused():
		s.link(from, refusedEnd, b.p)
	case stop == machine.Failed && s.ctx.Err() != nil:
		return s.ctx.Err()
	case stop == machine.Failed:
		return s.failed(from, b, &Fault{Err: m.Fault()})
	default:
		if s.counting != nil {
			if err := s.counting.setBack(m); err != nil {
				return err
			}
		}
		s.link(from, s.state(from, b, stop), b.p)
	}
	return s.afford(0)
}

// failed deals with an error. Passing a limit is put aside, since an endless loop must at
// last pass one, and it fails the question only if it turns out to be likely.
func (s *search) failed(from int32, b *branch, err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	if s.tracing {
		fault.Dice = slices.Concat(s.diceTo(from), b.dice, fault.Dice)
	}
	if problem, ok := errors.AsType[*diag.Diagnostic](fault.Err); !ok || !problem.Limit {
		return fault
	}
	if s.overLimit == nil {
		s.overLimit = fault
	}
	if s.surprise+b.p.surprise() < 30 {
		return fault
	}
	s.link(from, overLimitEnd, b.p)
	return s.afford(0)
}

func (s *search) diceTo(id int32) []int {
	var legs [][]int
	for ; id >= firstState; id = s.trails[id].from {
		legs = append(legs, s.trails[id].dice)
	}
	slices.Reverse(legs)
	s.work += int64(len(legs) / 8)
	return slices.Concat(legs...)
}

// state returns the node for where the runner stands.
func (s *search) state(from int32, b *branch, stop machine.Stop) int32 {
	key := s.keyer.State(s.runner, s.cells)
	s.work += int64((len(key) + s.runner.Size()/2) / bytesPerWork)
	if id, known := s.index.intern(key, int32(len(s.nodes))); known {
		return id
	}
	s.states++
	s.store(2 + int64((len(key)/2+s.runner.Size())/4))
	id := s.addNode(trail{from, b.dice})
	if w := (waiting{id, stop, s.runner, s.surprise + b.p.surprise()}); s.counting != nil && s.counting.endsAt(w.m) {
		s.counting.exits = append(s.counting.exits, w)
	} else {
		s.frontier.push(w)
	}
	s.runner = s.machine()
	return id
}

// end returns the node for the value that a machine has given.
func (s *search) end(m *machine.Machine, t trail) int32 {
	v := m.Result()
	small := v.Plain() && uint64(v.N) < 1024
	if small && int(v.N) < len(s.smallEnds) && s.smallEnds[v.N] != 0 {
		return s.smallEnds[v.N]
	}
	if id, known := s.plainEnds[v.N]; known && v.Plain() {
		return id
	}
	var datum value.Datum
	key := s.keyer.Value(v)
	if s.final {
		datum = m.World().Heap.Outcome(s.proc.Func.Result, v)
		s.key = value.AppendKey(append(s.key[:0], 'd'), datum)
		key = s.key
		s.work += 4 + int64(len(key)/4)
	}
	s.work += int64(len(key) / bytesPerWork)
	if id, known := s.index.intern(key, int32(len(s.nodes))); known {
		return id
	}
	s.states++
	id := s.addNode(t)
	switch {
	case small:
		s.smallEnds = append(s.smallEnds, make([]int32, max(int(v.N)+1-len(s.smallEnds), 0))...)
		s.smallEnds[v.N] = id
	case v.Plain():
		s.plainEnds[v.N] = id
	}
	if s.final {
		v, s.data = value.Int(int64(len(s.data))), append(s.data, datum)
	}
	s.endings = append(s.endings, ending{id, v})
	return id
}

// link adds an edge from the node that is being expanded, or adds to the one that is there.
func (s *search) link(from, to int32, p *chance) {
	source, target := &s.nodes[from], &s.nodes[to]
	if c := s.counting; c != nil { // edges to one node may differ in their gains, so each is kept
		c.gains, c.gained = append(c.gains, c.gained), 0
	}
	if target.latestIn < source.firstEdge || s.counting != nil {
		target.latestIn, s.edges = source.endEdge, doubling(s.edges, edge{to: to, p: p})
		source.endEdge++
		return
	}
	e := &s.edges[target.latestIn]
	if !e.own {
		e.p, e.own = s.times(e.p, certain), true
	}
	s.add(e.p, p)
}

// finish pours chance through the graph and gathers it at the ends.
func (s *search) finish() (*spread, error) {
	s.rough = s.rough || len(s.frontier) > 0 || s.overLimit != nil
	masses, err := s.pour(false)
	if err != nil {
		return nil, err
	}
	if masses.at(overLimitEnd).float() >= s.neglect {
		return nil, s.overLimit
	}
	found := &spread{refused: reached(masses.at(refusedEnd)), endless: reached(masses.at(endlessEnd))}
	for _, end := range s.endings {
		if p := reached(masses.at(end.id)); p != nil {
			found.branches = append(found.branches, branch{value: end.result, p: p})
			if s.tracing {
				found.branches[len(found.branches)-1].dice = s.diceTo(end.id)
			}
		}
	}
	if s.rough {
		s.trim(found, s.waiting(masses)+masses.at(unfollowedEnd).float()+masses.at(overLimitEnd).float())
	}
	return found, nil
}

// reached returns a chance, or nil if it is 0.
func reached(c *chance) *chance {
	if c.isZero() {
		return nil
	}
	return c
}

// trim moves the least likely values of an endless spread into its remainder, but not numbers so large that they would
// move a mean.
func (s *search) trim(found *spread, remainder float64) {
	slices.SortStableFunc(found.branches, func(a, b branch) int { return cmp.Compare(a.p.f, b.p.f) })
	cut := 0.0
	found.branches = slices.DeleteFunc(found.branches, func(b branch) bool {
		if cut+b.p.f > s.neglect/2 || s.magnitude(b.value)*b.p.f > 1e-9 {
			return false
		}
		cut += b.p.f
		return true
	})
	found.remainder = roughly(max(remainder+cut, 1e-300))
}

func (s *search) magnitude(v value.Value) float64 {
	if !s.proc.Func.Result.IsAmount() {
		return 0
	}
	if s.final {
		v, _, _ = value.Amount(s.data[v.N])
	}
	return math.Abs(v.Float())
}
