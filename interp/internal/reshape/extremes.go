package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// An extreme is the highest or the lowest item of a pool. As the one item of a pool of its own, it can be
// compared with other dice, or struck out of them, face by face: `count(dice, it is max(dice))`.
type extreme struct {
	keeping *ir.Node // what keeps that one item
	of      *pool
	found   bool // it has been worked out already, so the pool is not empty
}

// extremeOf returns the extreme that n is, or that a local holds, or nil.
func (g *group) extremeOf(n *ir.Node) *extreme {
	if n.Op == ir.GetLocal {
		return g.extremes[n.Local]
	}
	if n.Op != ir.Apply || !n.Native.Picks || !isKeeping(n.Args[0]) ||
		len(n.Args) > 1 && !(n.Style == ir.Item && isOne(n.Args[1])) {
		return nil
	}
	keeping := n.Args[0]
	if !isOne(keeping.Args[1]) || !isPlain(n.Type) {
		return nil
	}
	if of := g.pool(keeping.Args[0]); of != nil {
		return &extreme{keeping: keeping, of: of}
	}
	return nil
}

func isOne(n *ir.Node) bool { return isConst(n) && n.Value == value.Int(1) }

// withoutExtreme returns the pool that n makes if it takes an extreme out of one, or nil.
func (g *group) withoutExtreme(n *ir.Node, from *pool) *pool {
	e := g.extremeOf(n.Args[1])
	if e == nil || !e.found && e.of.kind != Thrown {
		return nil
	}
	one := g.kept(e.keeping, e.of)
	if one == nil {
		return nil
	}
	p := derive(Facewise, n.Type, ops.Strike(g.at, g.at.Get(from.local), g.at.Get(one.local)), from, one)
	if p.order = from.order; !e.found {
		dice := g.at.Int(0)
		for _, part := range e.of.source.parts {
			if part.each != nil {
				part.many = g.size(part.many)
			}
			dice = g.plus(dice, part.many)
		}
		p.guards = append(p.guards, ops.ItemAt(g.at, ops.Range(g.at, g.at.Int(1), dice), g.at.Int(1)))
	}
	return p
}

// withExtreme returns a test of whether the face at hand is an extreme as a look into that one's pool, or nil.
func (m *mover) withExtreme(n *ir.Node) *ir.Node {
	if n.Op != ir.Equal && n.Op != ir.NotEqual {
		return nil
	}
	face, other := n.Args[0], n.Args[1]
	if m.isFace(other) {
		face, other = other, face
	}
	if !m.isFace(face) {
		return nil
	}
	e := m.extremeOf(other)
	if e == nil || !e.found && e.of != m.through {
		return nil
	}
	one := m.kept(e.keeping, e.of)
	if one == nil {
		return nil
	}
	m.asked, m.inputs = append(m.asked, one.local), append(m.inputs, one)
	test := ops.In(m.at, face, m.at.Get(one.local))
	if n.Op == ir.NotEqual {
		return m.at.Not(test)
	}
	return test
}
