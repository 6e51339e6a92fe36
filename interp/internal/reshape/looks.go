package reshape

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// rewrite puts answers in place of the looks within n.
func (g *group) rewrite(n *ir.Node) *ir.Node {
	if !g.mentionsPool(n) {
		return n
	}
	if answer := g.look(n); answer != nil {
		return answer.As(n.Type)
	}
	g.spoilt = g.spoilt || g.names[n.Local] != nil
	args, outer := make([]*ir.Node, len(n.Args)), g.inside
	for i, arg := range n.Args {
		if g.inside = outer; repeats(n, i) {
			g.inside = append(slices.Clip(outer), n)
		}
		args[i] = g.rewrite(arg)
	}
	g.inside = outer
	if g.peeling != nil && g.peeling.loop == n {
		args[1] = g.at.Node(ir.Block, args[1].Type, append(slices.Clip(g.peeling.round), args[1])...)
	}
	return n.With(args...)
}

var opposite = map[ir.Style]ir.Style{ir.Highest: ir.Lowest, ir.Lowest: ir.Highest}

// look returns what gives the value of n from as little of a pool as will do, or nil if n is no look at one.
func (g *group) look(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	switch {
	case n.Op == ir.Sum:
		return g.total(n)
	case n.Does(ir.Finds):
		it := &ir.Local{Type: n.Args[0].Type}
		count := at.Bind(ir.Sum, value.Number, it, n.Args[1], at.Test(ir.Equal, at.Get(it), n.Args[0]))
		if isFixed(n.Args[0]) && !reaches(n.Args[0], mayFail) {
			if total := g.total(count); total != nil {
				return at.Test(ir.Greater, total, at.Int(0))
			}
		}
	case n.Op == ir.Apply && len(n.Args) > 0:
		if p := g.pool(n.Args[0]); p != nil {
			if answer := g.lookInto(n, p); answer != nil {
				return answer
			}
		}
	}
	if p := g.pool(n); p != nil && p.order != ir.Plain {
		return g.list(p, p.order, nil)
	}
	return nil
}

// lookInto is look for a built-in whose first argument is a pool.
func (g *group) lookInto(n *ir.Node, p *pool) *ir.Node {
	at, place := ir.At(n.Span), placeOf(n)
	if n.Does(ir.Slices) {
		place = n.Args[2]
	}
	switch {
	case isLength(n) && p.kind == Thrown && len(p.source.parts) == 1 && p.source.parts[0].each == nil:
		return p.source.parts[0].many
	case isLength(n):
		look := derive(Total, n.Type, g.size(at.Get(p.local)), p)
		look.linear = true
		return g.ask(look)
	case n.Does(ir.Groups):
		return g.ask(derive(Sets, n.Type, nil, p))
	case isKeeping(n):
		return n.With(g.list(p, n.Style, g.bound(n.Args[1])), g.rewrite(n.Args[1]))
	case p.whole && placeOf(n) != nil:
		if card := g.hand(p, place, place); card != nil {
			return ops.ItemAt(at, g.list(card, ir.Highest, at.Int(1)), at.Int(1))
		}
	case p.order != ir.Plain && n.Does(ir.Ends):
		return n.With(g.list(p, opposite[p.order], at.Int(1)))
	case p.order != ir.Plain && place != nil:
		args := []*ir.Node{g.list(p, p.order, g.bound(place))}
		for _, arg := range n.Args[1:] {
			args = append(args, g.rewrite(arg))
		}
		return n.With(args...)
	}
	return nil
}

// total is look for a count or a sum.
func (g *group) total(n *ir.Node) *ir.Node {
	if look := g.each(Total, n); look != nil {
		return g.ask(look)
	}
	p, n := g.over(n)
	if p == nil || !isDie(n.Args[1]) {
		return nil
	}
	if count := g.peel(p, n); count != nil {
		return count
	}
	// It cannot be answered in advance, so it goes through the pool. But it may do so in any order,
	// and needs only the part of each item that it compares.
	term, it := n.Args[1], n.Local
	if key, other := compared(n); key != nil && key.Op != ir.GetLocal && !isPlain(it.Type) {
		m := g.mover(it)
		if moved := m.move(key); moved != nil && len(m.inputs) == 0 {
			p, it = g.mapped(p, it, moved, false), &ir.Local{Type: key.Type}
			if term = term.With(g.at.Get(it), other); key != n.Args[1].Args[0] {
				term = term.With(other, g.at.Get(it))
			}
		}
	}
	list, outer := g.list(p, cmp.Or(p.order, ir.Highest), nil), g.inside
	g.inside = append(slices.Clip(outer), n.With())
	defer func() { g.inside = outer }()
	return g.at.Bind(ir.Sum, n.Type, it, list, g.rewrite(term))
}
