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

// A peeling is a loop that asks a pool, in each round, how many it has of another value:
//
//	for face in 1..10
//	  set pairs += floor(count(dice, it is face) / 2)
//	end
//
// That is going face by face already. So each round throws for its own count, among the dice
// that no earlier round has counted, and all that is remembered is how many those are.
type peeling struct {
	loop         *ir.Node
	pool         *pool
	it           *ir.Local
	key          *ir.Node
	count        *ir.Local
	start, round []*ir.Node
}

// peel returns what gives a count, if it is one that the outermost loop can throw for, or nil.
func (g *group) peel(p *pool, n *ir.Node) *ir.Node {
	key, other := matching(n)
	if g.peeling == nil || key == nil || len(g.inside) == 0 {
		return nil
	}
	loop, m, it := g.inside[0], g.mover(n.Local), n.Local
	if key = m.move(key); key == nil || len(m.inputs) > 0 || other.Op != ir.GetLocal || other.Local != loop.Local || !neverRepeats(loop) {
		return nil
	}
	if p.maps && !p.eager {
		p, it, key = p.inputs[0], p.code.Local, applied(it, p.code.Args[1], key)
	}
	if p.source == nil || p.source.step == nil || len(p.guards) > 0 || slices.ContainsFunc(p.source.parts, func(part part) bool {
		return part.each != nil || reaches(part.die, func(n *ir.Node) bool { return mayNotEnd(n) || !g.Steady(n) })
	}) {
		return nil
	}
	peeled := g.peeling
	if peeled.loop == nil {
		*peeled = peeling{loop: loop, pool: p, it: it, key: key, count: &ir.Local{Type: value.Number}}
		g.preparePeeling(other)
	}
	if peeled.loop != loop || peeled.pool != p || !alike(peeled.key, key, peeled.it, it) {
		return nil
	}
	return g.at.Get(peeled.count)
}

// neverRepeats reports whether a loop's local is another value in each round.
func neverRepeats(loop *ir.Node) bool {
	if len(loop.Args) == 0 || loop.Op == ir.Again || countWrites(nil, loop, map[*ir.Local]int{})[loop.Local] != 1 {
		return false
	}
	list := loop.Args[0]
	if !isConst(list) {
		return list.Is(ir.Apply, ir.Range) || list.Does(ir.Thins)
	}
	items := slices.SortedFunc(slices.Values(list.Value.Items()), value.Compare)
	return len(slices.CompactFunc(items, value.Equal)) == len(list.Value.Items())
}

// preparePeeling writes the steps that come before the loop, and those that start each round.
func (g *group) preparePeeling(wanted *ir.Node) {
	p, at, start, round := g.peeling, g.at, g.at.Steps(), g.at.Steps()
	change := func(local *ir.Local, v *ir.Node) {
		set := at.Set(local, v)
		set.Style = ir.Midway
		round.Add(set)
	}
	less := func(local *ir.Local, n *ir.Node) { change(local, at.Node(ir.Sub, value.Number, at.Get(local), n)) }
	keys, key := value.List(p.key.Type), &ir.Local{Type: p.key.Type}
	isWanted := at.Test(ir.Equal, at.Get(key), wanted)
	if s := p.pool.source; s.deck != nil {
		cards := start.Var(at.Bind(ir.Map, keys, p.it, s.deck, p.key))
		left := start.Var(g.plus(at.Node(ir.Sub, value.Number, p.pool.to, p.pool.from), at.Int(1)))
		marked := &source{item: value.YesNo, deck: at.Bind(ir.Map, value.List(value.YesNo), key, at.Get(cards), isWanted)}
		hand, mark := marked.pool(Dealt, at.Int(1), at.Get(left)), &ir.Local{Type: value.YesNo}
		look := derive(Total, value.Number, at.Bind(ir.Sum, value.Number, mark, at.Get(hand.local), at.Get(mark)), hand)
		round.Add(at.Set(p.count, g.draft([]*pool{look})))
		less(left, at.Get(p.count))
		change(cards, at.Bind(ir.Filter, keys, key, at.Get(cards), at.Not(isWanted)))
	} else {
		gone, total := start.Var(ops.Listing(at, keys)), at.Int(0)
		for _, part := range s.parts {
			left, die := start.Var(part.many), applied(p.it, part.die, p.key)
			// What the die borrows may be changed by the loop, so it is given copies.
			copies := map[*ir.Local]*ir.Local{}
			for _, local := range die.Borrowed() {
				copies[local] = start.Var(at.Get(local))
			}
			if die = rename(die, copies); reaches(die, mayFail) { // it must do so even if the loop has no rounds
				start.Add(at.Bind(ir.Sum, value.Number, key, ops.Pool(at, part.many, die), at.Int(0)))
			}
			latest := &ir.Local{Type: key.Type}
			other := at.Bind(ir.Again, key.Type, latest, die, ops.In(at, at.Get(latest), at.Get(gone)))
			count := round.Hold(at.Bind(ir.Sum, value.Number, key, ops.Pool(at, at.Get(left), other), isWanted))
			less(left, count)
			total = g.plus(total, count)
		}
		round.Add(at.Set(p.count, total))
		change(gone, ops.Join(at, at.Get(gone), ops.Listing(at, keys, wanted)))
	}
	p.start, p.round = start.Block(value.Nothing).Args, round.Block(value.Nothing).Args
}
