package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A pool is a list that a group does not make, or else a look at some.
type pool struct {
	kind     Kind
	local    *ir.Local // stands for it in the code of others, or for a look's answer
	source   *source
	inputs   []*pool
	from, to *ir.Node
	gap      int64 // how many places are passed over after each that is dealt
	code     *ir.Node
	order    ir.Style   // ir.Highest or ir.Lowest if it lies with that end first
	guards   []*ir.Node // checks that are still to be made where it stands

	linear       bool // each item of its inputs makes its share by itself
	maps         bool // its faces are not those of its input
	eager, risky bool // see mover
	whole        bool // it is a shuffled deck or, as a look, lists all of its input
	undrawn      bool // it is what is left in a bag
	mixed        bool // it is a hand, in the order that it was dealt
	reorders     bool // it is its input, in another order
}

func derive(kind Kind, t *value.Type, code *ir.Node, inputs ...*pool) *pool {
	p := &pool{kind: kind, local: &ir.Local{Type: t}, code: code}
	for _, input := range inputs {
		if !slices.Contains(p.inputs, input) {
			p.inputs, p.guards = append(p.inputs, input), append(p.guards, input.guards...)
		}
	}
	return p
}

// pool returns the pool that n makes of the group's, or nil if it is anything else.
func (g *group) pool(n *ir.Node) *pool {
	switch {
	case n.Op == ir.GetLocal:
		return g.names[n.Local]
	case n.Type.Kind != value.ListKind || !g.mentionsPool(n):
		return nil
	case n.Op == ir.Map, n.Op == ir.Filter:
		return g.each(Facewise, n)
	case n.Is(ir.Apply, ir.Ranking):
		return g.sorted(n)
	case n.Does(ir.Turns):
		if from := g.pool(n.Args[0]); from != nil {
			return g.reordered(from, opposite[from.order])
		}
		return nil
	case n.Does(ir.Slices):
		return g.hand(g.pool(n.Args[0]), n.Args[1], n.Args[2])
	case n.Does(ir.Joins), n.Does(ir.Strikes):
		a, b := g.poolOrFixed(n.Args[0]), g.poolOrFixed(n.Args[1])
		if a == nil || b == nil {
			return nil
		}
		p := derive(Facewise, n.Type, n.With(g.at.Get(a.local), g.at.Get(b.local)), a, b)
		if p.linear = n.Does(ir.Joins); !p.linear {
			p.order = a.order
		}
		return p
	case !isKeeping(n) && !n.Does(ir.Removes) && !n.Does(ir.Thins):
		return nil
	}
	from := g.pool(n.Args[0])
	if from == nil {
		return nil
	}
	if isKeeping(n) {
		return g.kept(n, from)
	}
	if n.Does(ir.Removes) && g.early(n.Args[1]) == nil {
		return g.withoutExtreme(n, from)
	}
	args := []*ir.Node{g.at.Get(from.local)}
	for _, arg := range n.Args[1:] {
		args = append(args, g.early(arg))
	}
	if slices.Contains(args, nil) {
		return nil
	}
	p := derive(Facewise, n.Type, n.With(args...), from)
	p.order = from.order
	return p
}

// sorted returns the pool that n makes if it puts a pool's own items in rising order, or nil.
func (g *group) sorted(n *ir.Node) *pool {
	from, keys := g.pool(n.Args[0]), n.Args[1]
	if from == nil || n.Native.Picks || !isPlain(n.Type.Item) || keys.Op != ir.Map ||
		keys.Args[1].Op != ir.GetLocal || keys.Args[1].Local != keys.Local {
		return nil
	}
	return g.reordered(from, ir.Lowest)
}

// reordered returns a pool of the same items that lies in some order.
func (g *group) reordered(from *pool, order ir.Style) *pool {
	p := derive(Facewise, from.local.Type, g.at.Get(from.local), from)
	if p.reorders = true; from.maps && !from.eager {
		local := p.local
		*p = *from
		p.local = local
	}
	p.linear, p.order = true, order
	return p
}

// kept returns the pool at one end of another, unless faces are being taken from the other end.
func (g *group) kept(n *ir.Node, from *pool) *pool {
	many := g.bound(n.Args[1])
	if many == nil || g.end != ir.Plain && g.end != n.Style {
		return nil
	}
	p := derive(Kept, n.Type, nil, from)
	p.to, p.order, p.guards, g.end = many, n.Style, append(p.guards, n.Args[1]), n.Style
	return p
}

// each returns the pool or the look that a Sum, a Map or a Filter makes of a pool, or nil.
func (g *group) each(kind Kind, n *ir.Node) *pool {
	sure := n == g.sure
	from, n := g.over(n)
	// What goes through some values, and asks the pools about each, can go through them as faces. A loop may do better.
	listed := from == nil && n.Op != ir.Map && !g.mentionsPool(n.Args[0]) && (n.Op == ir.Filter || g.peeling == nil)
	if listed && isPlain(n.Args[0].Type.Item) && g.mode != Unpeeled && !isLongRange(n.Args[0]) {
		from, g.Peeled = g.poolOrFixed(n.Args[0]), true
	}
	if from == nil {
		return nil
	}
	m := g.itemMover(n.Local, from)
	m.mayThrow, m.mayFail = len(g.inside) == 0, sure
	body := m.move(n.Args[1])
	if body == nil || n.Op == ir.Map && len(m.inputs) > 0 {
		return nil
	}
	if n.Op == ir.Map {
		p := g.mapped(from, n.Local, body, m.eager)
		p.risky = p.risky || m.risky
		return p
	}
	code := n.With(g.at.Get(from.local), body)
	if from.maps && !from.eager && n.Op == ir.Sum && len(m.inputs) == 0 && n.Local != nil &&
		from.inputs[0].kind != Dealt {
		inner := from.code
		code = g.at.Bind(ir.Sum, n.Type, inner.Local, inner.Args[0], applied(n.Local, inner.Args[1], body))
		from = from.inputs[0]
	}
	p := derive(kind, n.Type, m.withPools(code), append([]*pool{from}, m.inputs...)...)
	p.linear, p.eager, p.risky, p.order = len(m.inputs) == 0, m.eager, m.risky, from.order
	return p
}

// mapped returns the pool of what each of another's items becomes. Like maps of one pool are one.
func (g *group) mapped(from *pool, it *ir.Local, body *ir.Node, eager bool) *pool {
	if body.Op == ir.GetLocal && body.Local == it {
		same := *from
		same.whole, same.undrawn = false, false
		if from.whole || from.undrawn {
			return &same
		}
		return from
	}
	for _, p := range g.maps {
		if p.inputs[0] == from && !eager && len(from.guards) == 0 && alike(p.code.Args[1], body, p.code.Local, it) {
			return p
		}
	}
	t := value.List(body.Type)
	p := derive(Facewise, t, g.at.Bind(ir.Map, t, it, g.at.Get(from.local), body), from)
	p.linear, p.maps, p.eager = true, true, eager
	g.maps = append(g.maps, p)
	return p
}
