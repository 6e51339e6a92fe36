package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A faceLoop is a loop over a pool, each of whose rounds deals only with dice like its own, and adds to totals:
//
//	for x in danger
//	  set action = without(action, x)
//	end
//
// Such a loop does the same when it is run apart for each face.
type faceLoop struct {
	*mover
	orders map[*ir.Local]ir.Style // of the pools that it changes
	inner  map[*ir.Local]bool     // the locals that nothing but the loop knows
	totals []*ir.Local
	shares []*ir.Local // for each total, what one face adds to it
}

func (l *faceLoop) step(n *ir.Node) *ir.Node {
	switch {
	case n.Op == ir.Block, isConst(n):
		return n.Rewritten(l.step)
	case n.Op == ir.If, n.Op == ir.Switch:
		args := []*ir.Node{l.node(n.Args[0])}
		for _, arm := range n.Args[1:] {
			args = append(args, l.step(arm))
		}
		return n.With(args...)
	case n.Op == ir.SetLocal && l.inner[n.Local]:
		l.own[n.Local] = true
		return n.With(l.node(n.Args[0]))
	case n.Op != ir.SetLocal || len(n.Args[0].Args) != 2 || n.Local == l.face:
	case n.Args[0].Args[0].Op != ir.GetLocal || n.Args[0].Args[0].Local != n.Local:
	case l.ask(n.Args[0].Args[0]):
		edit, item := n.Args[0], n.Args[0].Args[1]
		listed := item.Is(ir.Apply, ir.Listing) && len(item.Args) == 1 && l.isFace(item.Args[0])
		if _, known := l.orders[n.Local]; !known {
			l.orders[n.Local] = l.names[n.Local].order
		}
		if edit.Does(ir.Joins) && listed {
			l.orders[n.Local] = ir.Plain
			return n
		}
		if edit.Does(ir.Removes) && l.isFace(item) || edit.Does(ir.Strikes) && listed {
			return n
		}
	case n.Args[0].Op == ir.Add, n.Args[0].Op == ir.Sub:
		if !slices.Contains(l.totals, n.Local) {
			l.totals, l.shares = append(l.totals, n.Local), append(l.shares, &ir.Local{Type: n.Local.Type})
		}
		share := l.shares[slices.Index(l.totals, n.Local)]
		return l.at.Set(share, n.Args[0].With(l.at.Get(share), l.node(n.Args[0].Args[1])))
	}
	l.stuck = true
	return n
}

// readsTotals reports whether a loop's body does more with its totals than add to them.
func (l *faceLoop) readsTotals(body *ir.Node) bool {
	excess := 0
	body.Walk(func(n *ir.Node) bool {
		if slices.Contains(l.totals, n.Local) && n.Op == ir.GetLocal {
			excess++
		} else if slices.Contains(l.totals, n.Local) {
			excess--
		}
		return true
	})
	return excess != 0
}

// isMadeIn reports whether the first that n does with a local is to give it a fresh value, as a let does.
func isMadeIn(n *ir.Node, local *ir.Local) (made bool) {
	n.Contains(func(n *ir.Node) bool {
		made = n.Op == ir.SetLocal && n.Local == local && !reads(n, local)
		return n.Local == local
	})
	return made
}

// absorbLoop takes in a loop if it is a faceLoop, and reports whether it is.
func (g *group) absorbLoop(loop *ir.Node) bool {
	if loop.Local == nil || !g.mentionsPool(loop) {
		return false
	}
	inner, all, own := map[*ir.Local]bool{}, mentionsIn(g.steps...), mentionsIn(loop)
	for _, local := range writtenIn(loop) {
		inner[local] = g.outside[local] == 0 && all[local] == own[local] && isMadeIn(loop, local)
	}
	list, loop := g.over(loop)
	if list == nil {
		list = g.poolOrFixed(loop.Args[0])
	}
	// A list that the loop adds its dice to is a pool too.
	var filled []*ir.Local
	for _, local := range writtenIn(loop) {
		if g.names[local] == nil && !inner[local] && isPlainList(local) {
			if g.names[local] = g.poolOrFixed(g.at.Get(local)); g.names[local] != nil {
				filled = append(filled, local)
			}
		}
	}
	l := &faceLoop{mover: g.itemMover(loop.Local, nil), orders: map[*ir.Local]ir.Style{}, inner: inner}
	l.mayThrow = true
	body := l.step(loop.Args[1])
	// Each pool and each total has the loop run for it alone, so dice in it could serve only one.
	shared := l.eager && (len(l.totals) != 1 || len(l.inputs) > 0)
	neverRun := l.risky && len(l.totals)+len(l.orders) == 0
	if list == nil || l.stuck || l.readsTotals(loop.Args[1]) || shared || neverRun {
		for _, local := range filled {
			delete(g.names, local)
		}
		return false
	}
	g.add(list.guards...)
	result := func(kind Kind, local *ir.Local) *pool {
		var steps []*ir.Node
		for _, share := range l.shares {
			steps = append(steps, g.at.Set(share, g.at.Int(0)))
		}
		code := l.withPools(append(steps, loop.With(g.at.Get(list.local), body), g.at.Get(local))...)
		p := derive(kind, local.Type, code, append([]*pool{list}, l.inputs...)...)
		p.guards, p.linear, p.eager, p.risky = nil, len(l.inputs) == 0, l.eager, l.risky
		return p
	}
	for _, name := range l.asked {
		if order, changed := l.orders[name]; changed {
			p := result(Facewise, name)
			p.order = order
			g.name(name, p)
		}
	}
	for i, total := range l.totals {
		g.placed = true
		set := g.at.Set(total, g.at.Node(ir.Add, total.Type, g.at.Get(total), g.ask(result(Total, l.shares[i]))))
		g.add(set)
		g.soil(set)
	}
	return true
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
	key = m.move(key)
	if key == nil || len(m.inputs) > 0 || other.Op != ir.GetLocal || other.Local != loop.Local || !neverRepeats(loop) {
		return nil
	}
	if p.reorders {
		p = p.inputs[0]
	}
	if p.maps && !p.eager {
		p, it, key = p.inputs[0], p.code.Local, applied(it, p.code.Args[1], key)
	}
	unfit := func(part part) bool { return !g.mayPutOff(part.die) }
	if p.source == nil || p.source.step == nil || len(p.guards) > 0 || p.gap > 0 ||
		slices.ContainsFunc(p.source.parts, unfit) {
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

// mayPutOff reports whether a die falls in the same ways later in a loop.
func (g *group) mayPutOff(die *ir.Node) bool {
	return !reaches(die, func(n *ir.Node) bool { return mayNotEnd(n) || !g.Steady(n) })
}

// withCopies returns a die that borrows copies of its locals, since a loop may change them, and what stands for its own.
func withCopies(start *ir.Steps, die *ir.Node, own *ir.Local) (*ir.Node, *ir.Local) {
	copies := map[*ir.Local]*ir.Local{}
	for _, local := range die.Borrowed() {
		if local != own {
			copies[local] = start.Var(start.Get(local))
		}
	}
	die = rename(die, copies)
	return die, copies[own]
}

// neverRepeats reports whether a loop's local is another value in each round.
func neverRepeats(loop *ir.Node) bool {
	if len(loop.Args) == 0 || loop.Op == ir.Again || countWrites(nil, loop, map[*ir.Local]int{})[loop.Local] != 1 {
		return false
	}
	list := loop.Args[0]
	for list.Does(ir.Turns) {
		list = list.Args[0]
	}
	if !isConst(list) {
		return list.Is(ir.Apply, ir.Range) || list.Does(ir.Thins)
	}
	items := slices.SortedFunc(slices.Values(list.Value.Items()), value.Compare)
	return len(slices.CompactFunc(items, value.Equal)) == len(list.Value.Items())
}

// preparePeeling writes the steps that come before the loop, and those that start each round.
func (g *group) preparePeeling(wanted *ir.Node) {
	p, at, start, round := g.peeling, g.at, g.at.Steps(), g.at.Steps()
	change := func(local *ir.Local, v *ir.Node) { round.Add(setMidway(local, v)) }
	less := func(local *ir.Local, n *ir.Node) { change(local, at.Node(ir.Sub, value.Number, at.Get(local), n)) }
	keys, key := value.List(p.key.Type), &ir.Local{Type: p.key.Type}
	isWanted := at.Test(ir.Equal, at.Get(key), wanted)
	if s := p.pool.source; s.deck != nil {
		cards := start.Var(at.Bind(ir.Map, keys, p.it, s.deck, p.key))
		left := start.Var(g.plus(at.Node(ir.Sub, value.Number, p.pool.to, p.pool.from), at.Int(1)))
		size, held := start.Var(g.size(s.deck)), round.Hold(at.Bind(ir.Sum, value.Number, key, at.Get(cards), isWanted))
		marked := &source{item: value.YesNo, deck: at.Apply(marks, value.List(value.YesNo), held, at.Get(size))}
		hand, mark := marked.pool(Dealt, at.Int(1), at.Get(left)), &ir.Local{Type: value.YesNo}
		look := derive(Total, value.Number, at.Bind(ir.Sum, value.Number, mark, at.Get(hand.local), at.Get(mark)), hand)
		round.Add(at.Set(p.count, g.draft([]*pool{look})))
		less(left, at.Get(p.count))
		less(size, held)
	} else {
		gone, total := start.Var(ops.Listing(at, keys)), at.Int(0)
		for _, part := range s.parts {
			left := start.Var(part.many)
			die, each := withCopies(start, applied(p.it, part.die, p.key), part.each)
			count := func(dice, die, test *ir.Node) *ir.Node {
				if part.each != nil {
					return at.Bind(ir.Sum, value.Number, each, dice, applied(key, die, test))
				}
				return at.Bind(ir.Sum, value.Number, key, ops.Pool(at, dice, die), test)
			}
			if reaches(die, mayFail) { // it must do so even if the loop has no rounds
				start.Add(count(part.many, die, at.Int(0)))
			}
			latest := &ir.Local{Type: key.Type}
			other := at.Bind(ir.Again, key.Type, latest, die, ops.In(at, at.Get(latest), at.Get(gone)))
			if part.each == nil {
				showing := round.Hold(count(at.Get(left), other, isWanted))
				less(left, showing)
				total = g.plus(total, showing)
				continue
			}
			// Of dice that differ, it is which are left that must be remembered.
			had := round.Hold(ops.Length(at, at.Get(left)))
			change(left, at.Bind(ir.Filter, left.Type, each, at.Get(left), at.Test(ir.NotEqual, other, wanted)))
			total = g.plus(total, at.Node(ir.Sub, value.Number, had, ops.Length(at, at.Get(left))))
		}
		round.Add(at.Set(p.count, total))
		change(gone, ops.Join(at, at.Get(gone), ops.Listing(at, keys, wanted)))
	}
	p.start, p.round = start.Block(value.Nothing).Args, round.Block(value.Nothing).Args
}

// marks gives a deck of yes and no, from how many are yes and how many there are in all.
var marks = ops.Safe(func(_ *ir.Context, args []value.Value) value.Value {
	cards := make([]value.Value, args[1].N)
	for i := range args[0].N {
		cards[i] = value.Yes
	}
	return value.ListOf(cards)
})
