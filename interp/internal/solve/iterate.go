package solve

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/diag"
)

// A play is the best pick at each choice, and the value of each node.
type play struct {
	picks    []int32
	values   []float64
	fraction *big.Rat // the origin's value, or nil
}

// A solver improves picks until no change gains anything.
type solver[T number[T]] struct {
	system[T]
	compare     func(a, b T) int
	firstSwitch int32 // the earliest place in the order whose pick has changed since its row was made
}

const (
	// noise is the share by which two floats may differ and be taken as equal.
	noise = 1e-13
	// Fractions are tried in a graph of up to so many nodes, for up to so much work.
	mostExactNodes = 400_000
	mostExactWork  = 150_000_000
)

// bestPlay solves a graph whose refusals have been struck out.
func (g *graph) bestPlay(illegal []bool, b *budget) (*play, error) {
	picks, fixed := g.firstPicks(illegal)
	if g.totals && !slices.Equal(fixed, illegal) {
		return nil, errMayNotEnd
	}
	rough := newSolver(g, g.figures.rough, picks, fixed, b, g.floatOrder())
	best := make([]bool, len(g.edges))
	if err := solveRoughly(rough, best); err != nil {
		return nil, err
	}
	p := &play{picks: picks, values: make([]float64, len(g.nodes))}
	if !g.rough && len(g.nodes) <= mostExactNodes {
		exact := newSolver(g, g.figures.exact, slices.Clone(picks), fixed, b.aside(mostExactWork), compareFractions)
		if err := exact.solve(); err == nil {
			p.picks, p.fraction = exact.picks, new(big.Rat).Set(exact.values[origin].Rat)
			for id, v := range exact.values {
				rough.values[id] = v.float()
				exact.markBest(int32(id), best)
			}
		} else if !errors.Is(err, ErrTooLarge) {
			return nil, err
		}
	}
	for id, v := range rough.values {
		if p.values[id] = float64(v); math.IsNaN(p.values[id]) || math.IsInf(p.values[id], 0) {
			return nil, ErrTooLarge
		}
	}
	sure, err := g.keepDefaults(p.picks, best, illegal, b)
	if err == nil && g.totals && !sure {
		err = errMayNotEnd
	}
	return p, err
}

// firstPicks returns a tactic that ends the game wherever our side can, and is otherwise the defaults. The nodes
// from which it cannot are fixed at the worst value. A switch that strictly gains can make no others endless.
func (g *graph) firstPicks(illegal []bool) (picks []int32, fixed []bool) {
	picks = g.defaults()
	for id, n := range g.nodes {
		for e := n.first; n.isChoice() && e < n.end && !g.isLegal(picks[id]); e++ {
			picks[id] = e
		}
	}
	fixed = g.endings()
	g.steer(fixed, illegal, picks, g.isLegal)
	for id, ends := range fixed {
		fixed[id] = !ends
	}
	for id, n := range g.nodes { // where their side can keep the game from ending, it does
		for e := n.first; n.kind == theirs && fixed[id] && e < n.end && !fixed[g.edges[picks[id]].to]; e++ {
			if g.isLegal(e) {
				picks[id] = e
			}
		}
	}
	return picks, fixed
}

func newSolver[T number[T]](
	g *graph, numbers []T, picks []int32, fixed []bool, b *budget, compare func(a, b T) int,
) *solver[T] {
	values := slices.Repeat([]T{numbers[g.worst]}, len(g.nodes))
	s := system[T]{graph: g, numbers: numbers, budget: b, picks: picks, values: values, fixed: fixed}
	return &solver[T]{system: s, compare: compare}
}

func compareFractions(a, b fraction) int { return a.Cmp(b.Rat) }

// floatOrder compares floats as far as they can be trusted. Where gains and losses may cancel, a
// value near 0 carries the error of the largest of them.
func (g *graph) floatOrder() func(a, b float) int {
	var lowest, highest float
	for _, n := range g.nodes {
		lowest, highest = min(lowest, g.figures.rough[n.gain]), max(highest, g.figures.rough[n.gain])
	}
	floor := float64(min(highest, -lowest))
	return func(a, b float) int {
		switch gap, allowed := float64(a-b), noise*(math.Abs(float64(a))+floor); {
		case gap > allowed:
			return 1
		case gap < -allowed:
			return -1
		}
		return 0
	}
}

func (s *solver[T]) solve() error {
	for i := range s.bounds {
		if err := s.settle(s.component(i)); err != nil {
			return err
		}
	}
	return nil
}

// solveRoughly solves in floats, and marks the best options. In a cycle, a gain too small for floats to see may be
// made very many times over. So a component in which such an option seems to tie is solved again in fractions.
func solveRoughly(s *solver[float], best []bool) error {
	var exact *solver[fraction]
	for i := range s.bounds {
		c := s.component(i)
		if err := s.settle(c); err != nil {
			return err
		}
		if !s.markAll(c, best) {
			continue
		}
		if exact == nil {
			spare := s.budget.aside(mostExactWork)
			exact = newSolver(s.graph, s.figures.exact, s.picks, s.fixed, spare, compareFractions)
		}
		confirmed, err := confirm(s, exact, c)
		if err != nil {
			return err
		}
		s.markAll(c, best)
		for _, id := range s.members(c) {
			for e := s.nodes[id].first; e < s.nodes[id].end; e++ {
				if best[e] && s.isDoubtful(c, id, e) {
					best[e] = confirmed && exact.ties(id, e)
				}
			}
		}
	}
	return nil
}

// confirm solves a component in fractions if they fit, taking the floats that it leads to as they stand.
func confirm(s *solver[float], exact *solver[fraction], c component) (confirmed bool, err error) {
	if exact.budget.spend(0) != nil {
		return false, s.budget.ctx.Err()
	}
	for _, id := range s.members(c) {
		for _, e := range s.leaving(id) {
			if s.holds(c, e.to) || s.fixed[e.to] {
				continue
			}
			// The floats' error must not take a value below the worst, or never ending would seem a gain.
			v := new(big.Rat).SetFloat64(float64(s.values[e.to]))
			if worst := s.figures.exact[s.worst].Rat; v == nil || !s.totals && v.Cmp(worst) < 0 {
				v = worst
			}
			exact.values[e.to] = fraction{v}
		}
	}
	if err := exact.settle(c); errors.Is(err, ErrTooLarge) {
		return false, s.settle(c) // since the picks may have changed
	} else if err != nil {
		return false, err
	}
	for _, id := range s.members(c) {
		s.values[id] = exact.values[id].float()
	}
	return true, nil
}

// markAll marks a component's best options, and reports whether any is doubtful.
func (s *solver[T]) markAll(c component, best []bool) (doubt bool) {
	for _, id := range s.members(c) {
		if !s.nodes[id].isChoice() {
			continue
		}
		s.markBest(id, best)
		for e := s.nodes[id].first; e < s.nodes[id].end; e++ {
			doubt = doubt || best[e] && s.isDoubtful(c, id, e)
		}
	}
	return doubt
}

// isDoubtful reports whether an option stays in a component, and goes elsewhere than the pick.
func (s *solver[T]) isDoubtful(c component, id, e int32) bool {
	to := s.edges[e].to
	return !s.fixed[id] && s.holds(c, to) && to != s.edges[s.picks[id]].to
}

func (s *solver[T]) markBest(id int32, best []bool) {
	for n, e := &s.nodes[id], s.nodes[id].first; n.isChoice() && e < n.end; e++ {
		best[e] = s.isLegal(e) && s.ties(id, e)
	}
}

func (s *solver[T]) ties(id, e int32) bool { return s.againstPick(id, e) == 0 }

// againstPick compares an option's value with that of the option that is picked.
func (s *solver[T]) againstPick(id, e int32) int {
	return s.compare(s.values[s.edges[e].to], s.values[s.edges[s.picks[id]].to])
}

// settle solves a component, once all that it leads to are solved. In a cycle, their side finds its best
// reply to our picks, and only then do we change ours: if both changed at once they could chase each other for ever.
func (s *solver[T]) settle(c component) error {
	if !s.isCycle(c) {
		s.sweep(c, ours)
		id := s.order[c.from]
		return s.budget.spend(len(s.leaving(id)) * s.values[id].cost())
	}
	opposed := slices.ContainsFunc(s.members(c), func(id int32) bool { return s.nodes[id].kind == theirs })
	s.firstSwitch = c.from
	for {
		endless, err := s.eliminate(c, s.firstSwitch-c.from)
		s.firstSwitch = c.to
		switch {
		case err != nil:
			return err
		case endless && s.totals && slices.ContainsFunc(s.nodes, func(n node) bool { return n.kind == theirs }):
			return errMayNotEnd
		case endless && s.totals:
			return diag.NoBestPlay.Problem("there is no best play, since going on for longer is always better").
				Hintf("Give the game a last turn.")
		}
		s.substitute(c)
		if !(opposed && s.sweep(c, theirs)) && !s.sweep(c, ours) {
			return nil
		}
	}
}

// sweep works each value out afresh, and reports whether one side switched any pick for a strict gain.
// Their side always takes its best. Each new value is used at once, so that one sweep carries a gain a long way.
func (s *solver[T]) sweep(c component, side kind) (switched bool) {
	for _, id := range s.members(c) {
		n := &s.nodes[id]
		switch {
		case s.fixed[id]:
		case n.isChoice():
			if n.kind == theirs || side == ours {
				switched = s.improve(id) && n.kind == side || switched
			}
			s.values[id] = s.values[s.edges[s.picks[id]].to]
		default:
			v := s.numbers[n.gain]
			for _, e := range s.leaving(id) {
				v = v.plusTimes(s.numbers[e.p], s.values[e.to])
			}
			s.values[id] = v
		}
	}
	return switched
}

func (s *solver[T]) improve(id int32) (switched bool) {
	n, better := &s.nodes[id], 1
	if n.kind == theirs {
		better = -1
	}
	for e := n.first; e < n.end; e++ {
		if e != s.picks[id] && s.isLegal(e) && s.againstPick(id, e) == better {
			s.picks[id], switched = e, true
			s.firstSwitch = min(s.firstSwitch, s.place[id])
		}
	}
	return switched
}
