package reshape

import (
	"slices"

	"rulesrun/internal/ir"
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
		inner[local] = g.isOwn(local) && all[local] == own[local] && isMadeIn(loop, local)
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
