package odds

import (
	"errors"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A knot is some calls that wait on one another, as when a table's row says to throw twice more on it.
// Stepping into them would make a state of every stack of calls. Instead each call has one graph, and a node
// that makes a call takes its branches from what that call has given so far. Chance goes round in floats:
// whatever is fresh at a node, or among a call's results, is handed on, until next to none is left.
type knot struct {
	*engine
	tied    *ir.Func
	reaches map[*ir.Func]bool // whether each rule may call that one
	byCall  map[string]*strand
	strands []*strand
	runner  *machine.Machine
	todo    []*bead
	moved   bool // some result was given back in the last round
}

// A strand is one call in a knot.
type strand struct {
	index   index
	beads   []*bead // its states and its results, as the index numbers them
	results []*bead // those that are not states
	callers []*bead // the states that wait on it

	refused, endless, lost bead // results too
}

// A bead is a state of a call, or a result.
type bead struct {
	fresh, handed float64 // the chance that it is yet to hand on, and all that it has
	strand        *strand
	value         value.Value
	m             *machine.Machine // nil for a result
	stop          machine.Stop
	queued        bool

	callee  *strand
	options *spread
	next    []*bead // for each branch or result, once that has been likely enough to follow
}

var (
	// errKnotted unwinds the search to the outermost call of a rule that has come to wait on itself.
	errKnotted = errors.New("a call waits on itself")
	errUntied  = errors.New("the calls cannot be solved from their own spreads")
)

const (
	// slightest is the least chance that is handed on.
	slightest = 1e-21
	// nearEnough is the most that a solved call may have lost, to rounding and to what was too slight.
	nearEnough = Remainder / 10
)

// untie returns the spread of a call that waits on itself, or nil if it must be searched by stepping in.
func (e *engine) untie(p *machine.Proc, args []value.Value, world machine.World) (*spread, error) {
	k := &knot{
		engine: e, tied: p.Func, reaches: map[*ir.Func]bool{}, byCall: map[string]*strand{}, runner: e.machine(),
	}
	states, work := e.states, e.work
	found, err := k.solve(p, args, world)
	if err == errUntied || errors.Is(err, ErrTooLarge) {
		e.states, e.work, e.polled, e.stepsIn = states, work, work, true
		return nil, nil
	}
	return found, err
}

func (k *knot) solve(p *machine.Proc, args []value.Value, world machine.World) (*spread, error) {
	first, err := k.strandOf(p, args, world)
	// Results go back up one call in a round, so those that are counted came from calls no deeper than is allowed.
	for round := k.depth; err == nil && round < limit.Calls; round++ {
		if err = k.flow(); err != nil {
			break
		}
		if 1-first.given() < k.neglect/2 {
			break
		}
		if err = k.giveBack(); err == nil && len(k.todo) == 0 && !k.moved {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if 1-first.given() > nearEnough {
		return nil, errUntied
	}
	for key, s := range k.byCall {
		if _, begun := k.calls[key]; !begun && 1-s.given() <= nearEnough {
			k.calls[key] = s.spread()
		}
	}
	return first.spread(), nil
}

// given returns the chance that the call has come to some end.
func (s *strand) given() float64 {
	total := 0.0
	for _, result := range slices.Backward(s.results) { // the least first, to lose the fewest digits
		total += result.handed + result.fresh
	}
	return total
}

func (s *strand) spread() *spread {
	found := &spread{remainder: roughly(max(1-s.given(), 1e-300))}
	for _, result := range s.results {
		switch p := reached(roughly(result.handed + result.fresh)); {
		case result == &s.refused:
			found.refused = p
		case result == &s.endless:
			found.endless = p
		case p != nil:
			found.branches = append(found.branches, branch{value: result.value, p: p})
		}
	}
	return found
}

// strandOf returns the strand of a call, and starts it if there is none.
func (k *knot) strandOf(p *machine.Proc, args []value.Value, world machine.World) (*strand, error) {
	key := k.keyer.Call(p, args, &world, k.cellsOf(p))
	if known := k.byCall[string(key)]; known != nil {
		return known, nil
	}
	s := &strand{}
	s.results = []*bead{&s.refused, &s.endless}
	k.byCall[string(key)], k.strands = s, append(k.strands, s)
	k.runner.Start(p, world, k.MaxSteps, args...)
	start, err := k.run(s)
	if err == nil {
		start.fresh = 1 // it is not queued until the round ends, so that calls without end are opened only one by one
	}
	return s, err
}

// run runs the runner to its next stop, and returns the bead for that.
func (k *knot) run(s *strand) (*bead, error) {
	m := k.runner
	steps := m.Steps
	stop := m.Run()
	k.work += 1 + (steps-m.Steps)/4
	var key []byte
	switch {
	case stop == machine.Failed && m.Refused():
		return &s.refused, nil
	case stop == machine.Failed:
		return k.failed(s, &Fault{Err: m.Fault()})
	case stop == machine.Done:
		key = k.keyer.Value(m.Result())
	default:
		key = k.keyer.State(m, &machine.Cells{})
	}
	k.work += int64(len(key) / bytesPerWork)
	if id, known := s.index.intern(key, int32(len(s.beads))); known {
		return s.beads[id], nil
	}
	b := &bead{strand: s, stop: stop}
	if s.beads = append(s.beads, b); stop == machine.Done {
		b.value, s.results = m.Result(), append(s.results, b)
	} else {
		b.m, k.runner = m, k.machine()
	}
	k.states++
	k.work += 2 + int64(len(key)/8)
	return b, k.afford(0)
}

// failed loses the chance that passes a limit. If that is much, the knot is never solved, and stepping in reports it.
func (k *knot) failed(s *strand, err error) (*bead, error) {
	if k.ctx.Err() != nil {
		return nil, k.ctx.Err()
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		if problem, ok := errors.AsType[*diag.Diagnostic](fault.Err); ok && problem.Limit {
			return &s.lost, nil
		}
	}
	return nil, err
}

func (k *knot) add(b *bead, p float64) {
	if b.fresh += p; b.m != nil && !b.queued && b.fresh >= slightest {
		b.queued, k.todo = true, append(k.todo, b)
	}
}

// flow hands on what is fresh at the states, until all of it lies at results or waits for them.
func (k *knot) flow() error {
	for ; len(k.todo) > 0; k.todo = k.todo[1:] {
		b := k.todo[0]
		mass := b.fresh
		b.fresh, b.handed, b.queued = 0, b.handed+mass, false
		if err := k.open(b); err != nil {
			return err
		}
		if err := k.handOn(b, mass); err != nil {
			return err
		}
	}
	return nil
}

// passing is the spread of a stop at which the machine just goes on.
var passing = &spread{branches: []branch{onlyWay}}

// open finds what can happen at a state, if that is not known.
func (k *knot) open(b *bead) (err error) {
	if b.callee != nil || b.options != nil {
		return nil
	}
	switch calls := b.stop == machine.AtCall || b.stop == machine.AtPool; {
	case !calls || !k.isTied(b.m.Callee().Func):
		b.options, err = k.options(b.m, b.stop)
	case b.stop == machine.AtCall:
		if b.callee, err = k.strandOf(b.m.Callee(), b.m.Args(), b.m.World()); err == nil {
			b.callee.callers = append(b.callee.callers, b)
		}
		return err
	}
	if err != nil {
		_, err = k.failed(b.strand, err)
		b.options = &spread{}
	} else if b.options == nil {
		b.options = passing
	}
	return err
}

func (k *knot) isTied(f *ir.Func) bool {
	tied, known := k.reaches[f]
	if !known {
		f.Reach(func(n *ir.Node) { tied = tied || n.Func == k.tied })
		k.reaches[f] = tied
	}
	return tied
}

func (k *knot) handOn(b *bead, mass float64) error {
	if b.callee != nil {
		for i, result := range b.callee.results {
			if err := k.follow(b, i, mass*result.handed); err != nil {
				return err
			}
		}
		k.work += int64(len(b.callee.results) / sumsPerWork)
		return k.afford(0)
	}
	for i := range b.options.branches {
		if err := k.follow(b, i, mass*b.options.branches[i].p.float()); err != nil {
			return err
		}
	}
	if p := b.options.refused; p != nil {
		b.strand.refused.fresh += mass * p.float()
	}
	if p := b.options.endless; p != nil {
		b.strand.endless.fresh += mass * p.float()
	}
	k.work += 1 + int64(len(b.options.branches)/sumsPerWork)
	return k.afford(0)
}

// giveBack ends a round: each call's fresh results go to all that wait on it, and the latest calls start.
func (k *knot) giveBack() error {
	type gift struct {
		callee *strand
		result int
		mass   float64
	}
	var gifts []gift
	for _, s := range k.strands {
		for i, result := range s.results {
			if result.fresh >= slightest {
				gifts = append(gifts, gift{s, i, result.fresh})
				result.fresh, result.handed = 0, result.handed+result.fresh
			}
		}
		if len(s.beads) > 0 {
			k.add(s.beads[0], 0)
		}
		k.work += int64(len(s.results) / sumsPerWork)
	}
	k.moved = len(gifts) > 0
	for _, g := range gifts {
		for _, caller := range g.callee.callers {
			if err := k.follow(caller, g.result, caller.handed*g.mass); err != nil {
				return err
			}
		}
		k.work += 1 + int64(len(g.callee.callers)/sumsPerWork)
	}
	return k.afford(0)
}

// follow sends some chance along one branch of a state.
func (k *knot) follow(b *bead, i int, mass float64) (err error) {
	if mass < slightest {
		return nil
	}
	if i >= len(b.next) {
		b.next = append(b.next, make([]*bead, i+1-len(b.next))...)
	}
	if b.next[i] == nil {
		if b.next[i], err = k.after(b, i); err != nil {
			return err
		}
	}
	k.add(b.next[i], mass)
	return nil
}

func (k *knot) after(b *bead, i int) (*bead, error) {
	b.m.CopyTo(k.runner)
	switch {
	case b.options == passing:
		k.runner.Pass()
	case b.options != nil:
		k.runner.Give(b.options.branches[i].value)
	case b.callee.results[i] == &b.callee.refused:
		return &b.strand.refused, nil
	case b.callee.results[i] == &b.callee.endless:
		return &b.strand.endless, nil
	default:
		k.runner.Give(b.callee.results[i].value)
	}
	return k.run(b.strand)
}
