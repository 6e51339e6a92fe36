package reshape

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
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
	// A name that is given only once stands for its pool wherever it is, even in a branch or a loop.
	if n.Op == ir.SetLocal && n.Local.Type.Kind == value.ListKind && g.isOwn(n.Local) &&
		countWrites(nil, g.at.Do(g.steps...), map[*ir.Local]int{})[n.Local] == 1 {
		if p := g.pool(n.Args[0]); p != nil {
			guards := g.at.Do(p.guards...)
			p.guards, g.names[n.Local], g.named = nil, p, append(g.named, p)
			return guards
		}
	}
	if walk := g.walk(n); walk != nil {
		return walk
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
			if total := g.tally(count); total != nil {
				return at.Test(ir.Greater, total, at.Int(0))
			}
		}
		// The item cannot be told in advance, but it matters only which are there.
		if p := g.pool(n.Args[1]); p != nil {
			one := ops.Run(at, at.Get(p.local), at.Int(1), ops.Min(at, at.Int(1), ops.Length(at, at.Get(p.local))))
			if !p.maps {
				p = derive(Facewise, p.local.Type, one, p)
			}
			return n.With(g.rewrite(n.Args[0]), g.list(p, ir.Highest, nil))
		}
	case isLength(n) && n.Args[0].Does(ir.Thins):
		if p := g.pool(n.Args[0].Args[0]); p != nil && p.maps {
			return n.With(g.ask(derive(Sets, value.List(value.Number), nil, p)))
		}
		fallthrough
	case n.Op == ir.Apply && len(n.Args) > 0:
		if best := g.best(n); best != nil {
			return best
		}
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
	// Near the top of a pool, it is less work to list all that lie above.
	if placeOf(n) != nil && (p.whole || p.mixed || !isConst(place) || place.Value.N > 3) {
		if item := g.hand(p, place, place); item != nil {
			if n.Style == ir.Item && p.kind == Thrown {
				item.guards = []*ir.Node{n.With(item.guards[0].Args[0], place).As(value.Number)}
			}
			return ops.ItemAt(at, g.list(item, cmp.Or(p.order, ir.Highest), at.Int(1)), at.Int(1))
		}
	}
	switch {
	case isLength(n) && p.kind == Thrown && len(p.source.parts) == 1 && p.source.parts[0].each == nil:
		return p.source.parts[0].many
	case isLength(n):
		return g.length(p)
	case n.Does(ir.Groups):
		return g.ask(derive(Sets, n.Type, nil, p))
	case isKeeping(n):
		return n.With(g.list(p, n.Style, g.bound(n.Args[1])), g.rewrite(n.Args[1]))
	case p.order != ir.Plain && n.Does(ir.Ends):
		return n.With(ops.Keep(at, opposite[p.order], g.list(p, opposite[p.order], at.Int(1)), at.Int(1)))
	case p.order != ir.Plain && place != nil:
		args := []*ir.Node{g.list(p, p.order, g.furthest(place))}
		for _, arg := range n.Args[1:] {
			args = append(args, g.rewrite(arg))
		}
		return n.With(args...)
	}
	return nil
}

func (g *group) length(p *pool) *ir.Node {
	look := derive(Total, value.Number, g.size(g.at.Get(p.local)), p)
	look.linear = true
	return g.ask(look)
}

// furthest is bound for a position, which may move with a loop over a range.
func (g *group) furthest(place *ir.Node) *ir.Node {
	if fixed := g.bound(place); fixed != nil {
		return fixed
	}
	if place.Does(ir.Checks) {
		return g.furthest(place.Args[0])
	}
	if (place.Op == ir.Add || place.Op == ir.Sub) && isConst(place.Args[1]) {
		far := g.furthest(place.Args[0])
		if far != nil && place.Op == ir.Add && isCount(far) && isCount(place.Args[1]) {
			return g.at.Int(min(far.Value.N, limit.Items) + min(place.Args[1].Value.N, limit.Items))
		}
		return with(place, far, place.Args[1])
	}
	for _, loop := range g.inside {
		if place.Op == ir.GetLocal && loop.Local == place.Local && neverRepeats(loop) &&
			loop.Args[0].Is(ir.Apply, ir.Range) {
			return g.bound(loop.Args[0].Args[1])
		}
	}
	return nil
}

// best is look for the items at one end of a map that asks pools about each face, as in max(map(dice, count(…))).
func (g *group) best(n *ir.Node) *ir.Node {
	if !isKeeping(n) || n.Args[0].Op != ir.Map || !isPlain(n.Type.Item) {
		return nil
	}
	mapping, from := n.Args[0], g.pool(n.Args[0].Args[0])
	m := g.itemMover(mapping.Local, from)
	many, body := g.bound(n.Args[1]), m.move(mapping.Args[1])
	if from == nil || many == nil || body == nil || len(m.inputs) == 0 {
		return nil
	}
	code := m.withPools(mapping.With(g.at.Get(from.local), body))
	look := derive(ends[n.Style], n.Type, code, append([]*pool{from}, m.inputs...)...)
	look.to = many
	return n.With(g.ask(look), n.Args[1])
}

// tally returns what gives a count or a sum with no list of its pool, or nil.
func (g *group) tally(n *ir.Node) *ir.Node {
	if look := g.each(Total, n); look != nil {
		return g.ask(look)
	}
	if p, n := g.over(n); p != nil && isDie(n.Args[1]) {
		return g.peel(p, n)
	}
	return nil
}

// total is look for a count or a sum.
func (g *group) total(n *ir.Node) *ir.Node {
	if answer := g.tally(n); answer != nil {
		return answer
	}
	p, n := g.over(n)
	if p == nil || !isDie(n.Args[1]) {
		return nil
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

var ends = map[ir.Style]Kind{ir.Highest: Highest, ir.Lowest: Lowest}

// ask adds a look, and returns what gives its answer.
func (g *group) ask(look *pool) *ir.Node {
	steps := g.at.Steps()
	steps.Add(look.guards...)
	i := slices.IndexFunc(g.looks, func(other *pool) bool {
		return look.code == nil && other.code == nil && other.kind == look.kind && other.inputs[0] == look.inputs[0] &&
			(look.to == nil || alike(look.to, other.to, nil, nil) || isCount(look.to) && isCount(other.to))
	})
	if i < 0 {
		i, g.looks = len(g.looks), append(g.looks, look)
	} else if look.to != nil && isCount(look.to) && look.to.Value.N > g.looks[i].to.Value.N {
		g.looks[i].to, g.looks[i].whole = look.to, look.whole
	}
	return steps.Give(g.at.Get(g.looks[i].local))
}

func isCount(n *ir.Node) bool { return isConst(n) && n.Value.Plain() }

// list asks for the items at one end of a pool: at least as many as some number, or with nil all of them.
func (g *group) list(p *pool, end ir.Style, many *ir.Node) *ir.Node {
	look := derive(ends[end], p.local.Type, nil, p)
	if look.to = many; many == nil {
		look.to, look.whole = g.at.Int(limit.Items), true
	}
	return g.ask(look)
}

// listsDice reports whether a look is at every die of a pool as it was thrown.
func (p *pool) listsDice() bool {
	return p.whole && p.inputs[0].kind == Thrown && p.inputs[0].order != ir.Plain
}
