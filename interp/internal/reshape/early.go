package reshape

import (
	"slices"

	"rulesrun/internal/ir"
)

// A mover rewrites an expression so that it can be worked out at a group's survey, and not where it stands.
// It must then come out the same, and do no harm if it would never have been reached.
type mover struct {
	*group
	own     map[*ir.Local]bool // the locals that it makes for itself
	face    *ir.Local          // if it is not nil, pools may be asked how many of this they hold
	inputs  []*pool            // those that are
	asked   []*ir.Local        // and their names
	through *pool              // the one that the face is from, if that is known

	mayThrow, mayFail bool
	eager             bool // it does one of those, so it must be done once for each die
	hope              bool // it may fail, and yet be done for dice that it would not have met
	risky             bool // it can fail
	stuck             bool
}

func (g *group) mover(face *ir.Local) *mover {
	return &mover{group: g, face: face, own: map[*ir.Local]bool{face: true}}
}

// itemMover is for what is done to each item of a pool.
func (g *group) itemMover(face *ir.Local, through *pool) *mover {
	m := g.mover(face)
	m.through, m.hope = through, g.mode == Hopeful
	return m
}

// early returns n as it is to be worked out at the survey, or nil if it cannot be.
func (g *group) early(n *ir.Node) *ir.Node { return g.mover(nil).move(n) }

// bound is early for a number that says how far to look, which loses its checks.
// Those must still be made where it stands.
func (g *group) bound(n *ir.Node) *ir.Node { return g.early(g.unchecked(n)) }

// place is bound for a position in a deck. It is kept in a local of its own, since later checks are made against it.
func (g *group) place(n *ir.Node) *ir.Node {
	if n = g.bound(n); n == nil || isConst(n) {
		return n
	}
	local := &ir.Local{Type: n.Type}
	g.before = append(g.before, g.at.Set(local, n))
	return g.at.Get(local)
}

func (g *group) unchecked(n *ir.Node) *ir.Node {
	switch {
	case n.Does(ir.Checks):
		return g.unchecked(n.Args[0])
	case n.Op == ir.GetLocal && g.given[n.Local] != nil:
		return g.unchecked(g.given[n.Local])
	case n.Op == ir.Add, n.Op == ir.Sub, n.Op == ir.Mul:
		return n.Rewritten(g.unchecked)
	}
	return n
}

func (m *mover) move(n *ir.Node) *ir.Node {
	if n = m.node(n); m.stuck {
		return nil
	}
	return n
}

func (m *mover) isFace(n *ir.Node) bool { return n.Op == ir.GetLocal && n.Local == m.face }

// ask notes that the code reads the pool that n names, and reports whether it names one.
func (m *mover) ask(n *ir.Node) bool {
	p := m.names[n.Local]
	if n.Op != ir.GetLocal || p == nil {
		return false
	}
	if !slices.Contains(m.asked, n.Local) {
		m.asked, m.inputs = append(m.asked, n.Local), append(m.inputs, p)
	}
	return true
}

func (m *mover) node(n *ir.Node) *ir.Node {
	if key, other := matching(n); key != nil && key.Op == ir.GetLocal && m.isFace(other) && m.ask(n.Args[0]) ||
		n.Does(ir.Finds) && m.isFace(n.Args[0]) && m.ask(n.Args[1]) {
		return n
	}
	if test := m.withExtreme(n); test != nil {
		return test
	}
	switch {
	case m.stuck:
		return n
	case m.names[n.Local] != nil:
		m.stuck = true
	case n.Op == ir.GetLocal && m.own[n.Local]:
	case n.Op == ir.GetLocal && m.given[n.Local] != nil:
		return m.node(m.given[n.Local]).As(n.Type)
	case n.Op == ir.GetLocal:
		m.stuck, m.borrowed[n.Local] = m.dirty[n.Local], true
	case n.Op == ir.Call:
		m.stuck = reaches(n.With(), m.hinders)
	default:
		m.stuck, m.own[n.Local] = m.hinders(n) || n.Is(ir.SetLocal, ir.Midway), true
	}
	return n.Rewritten(m.node)
}

// hinders reports whether n itself must be done where it stands.
func (m *mover) hinders(n *ir.Node) bool {
	fails, throws := mayFail(n), n.Op == ir.Throw
	m.risky = m.risky || fails
	fails = fails && !m.hope
	m.eager = m.eager || fails || throws
	return fails && !m.mayFail || throws && !m.mayThrow || mayNotEnd(n) && !m.mayFail || m.stirred && !m.Steady(n) ||
		n.Op == ir.Refuse || n.Op == ir.Shortcut || n.Op == ir.Script || n.Own()&(ir.Changes|ir.Creates) != 0
}

func mayNotEnd(n *ir.Node) bool { return n.Op == ir.Loop || n.Op == ir.Again && n.Style != ir.Once }

// withPools returns code that has been moved, with the pools that it asks about under the names that it knows.
func (m *mover) withPools(code ...*ir.Node) *ir.Node {
	steps := m.at.Steps()
	for i, name := range m.asked {
		steps.Add(steps.Set(name, steps.Get(m.inputs[i].local)))
	}
	steps.Add(code[:len(code)-1]...)
	return steps.Give(code[len(code)-1])
}

func reads(n *ir.Node, local *ir.Local) bool {
	return n.Contains(func(n *ir.Node) bool { return n.Op == ir.GetLocal && n.Local == local })
}

// compared returns the two sides of a count that compares something of each item with something else, or nils.
func compared(n *ir.Node) (key, other *ir.Node) {
	if n.Op != ir.Sum || n.Local == nil || !n.Args[1].Compares() {
		return nil, nil
	}
	if key, other = n.Args[1].Args[0], n.Args[1].Args[1]; reads(other, n.Local) {
		key, other = other, key
	}
	if reads(other, n.Local) || !reads(key, n.Local) {
		return nil, nil
	}
	return key, other
}

// matching is compared, for a count of the items where the two are equal.
func matching(n *ir.Node) (key, other *ir.Node) {
	if n.Op != ir.Sum || n.Args[1].Op != ir.Equal {
		return nil, nil
	}
	return compared(n)
}
