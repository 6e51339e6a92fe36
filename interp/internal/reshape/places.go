package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// run returns the dice at some places of a pool that lies in order, or nil. They are those up to the last, less those
// before the first.
func (g *group) run(dice *pool, from, to *ir.Node) *pool {
	if dice.kind != Thrown || dice.order == ir.Plain || g.end != ir.Plain && g.end != dice.order {
		return nil
	}
	first, last := g.bound(from), g.bound(to)
	if first == nil || last == nil {
		return nil
	}
	upTo, before := derive(Kept, dice.local.Type, nil, dice), derive(Kept, dice.local.Type, nil, dice)
	upTo.to, before.to, g.end = last, g.plus(first, g.at.Int(-1)), dice.order
	p := derive(Facewise, dice.local.Type, ops.Strike(g.at, g.at.Get(upTo.local), g.at.Get(before.local)), upTo, before)
	p.order = dice.order
	p.guards = []*ir.Node{ops.Run(g.at, ops.Range(g.at, g.at.Int(1), dice.source.parts[0].many), from, to)}
	return p
}

// hand returns the items at some places of a shuffled deck or of a pool, or nil.
func (g *group) hand(deck *pool, from, to *ir.Node) *pool {
	if deck == nil {
		return nil
	}
	if !deck.whole && !deck.mixed {
		return g.run(deck, from, to)
	}
	p := deck.source.pool(Dealt, g.place(from), g.place(to))
	if p.from == nil || p.to == nil {
		return nil
	}
	p.mixed, p.guards = true, []*ir.Node{ops.Run(g.at, deck.source.deck, from, to)}
	if !deck.whole {
		above := g.plus(deck.from, g.at.Int(-1))
		p.from, p.to = g.plus(above, p.from), g.plus(above, p.to)
		p.guards = append(slices.Clip(deck.guards), ops.Run(g.at, ops.Range(g.at, deck.from, deck.to), from, to))
	}
	return p
}

// over returns the pool that a Sum, a Map or a Filter goes through, and n as it would be over that pool's items.
// A range that only gives places in a deck is the hand at those places.
func (g *group) over(n *ir.Node) (*pool, *ir.Node) {
	list := n.Args[0]
	if !list.Is(ir.Apply, ir.Range) || n.Op == ir.Filter || n.Local == nil {
		return g.pool(list), n
	}
	var deck *pool
	var stride int64
	var offset *ir.Node
	card := &ir.Local{}
	var swap func(inner *ir.Node) *ir.Node
	swap = func(inner *ir.Node) *ir.Node {
		if !inner.Is(ir.Apply, ir.Item) || inner.Args[0].Op != ir.GetLocal {
			return inner.Rewritten(swap)
		}
		p := g.names[inner.Args[0].Local]
		times, by := strideOf(inner.Args[1], n.Local)
		if p == nil || by == nil || times > 1 && !p.whole ||
			deck != nil && (deck != p || times != stride || !alike(by, offset, nil, nil)) {
			return inner
		}
		deck, stride, offset, card.Type = p, times, by, inner.Type
		return g.at.Get(card)
	}
	// A place past the end is an error only if it is looked at, so every round must be sure to look.
	body := swap(n.Args[1])
	if reads(body, n.Local) || !surelyReads(body, card) {
		return nil, n
	}
	list = list.Rewritten(func(end *ir.Node) *ir.Node {
		if stride > 1 {
			end = g.at.Node(ir.Mul, value.Number, end, g.at.Int(stride))
		}
		if !isConst(offset) || offset.Value != value.Int(0) {
			end = g.plus(end, offset)
		}
		return end
	})
	if hand := g.hand(deck, list.Args[0], list.Args[1]); hand != nil {
		hand.gap, hand.mixed = stride-1, hand.mixed && stride == 1
		return hand, g.at.Bind(n.Op, n.Type, card, list, body)
	}
	return nil, n
}

// strideOf takes apart a position that is a local times a whole number, plus a number or another local.
// It returns no offset if the position is anything else.
func strideOf(place *ir.Node, local *ir.Local) (times int64, offset *ir.Node) {
	at := ir.At(place.Span)
	stride := func(n *ir.Node) int64 {
		for i := 0; n.Op == ir.Mul && i < 2; i++ {
			if by := n.Args[1-i]; isLocal(n.Args[i], local) && isCount(by) && by.Value.N <= limit.Items {
				return by.Value.N
			}
		}
		if isLocal(n, local) {
			return 1
		}
		return 0
	}
	if times = stride(place); times > 0 {
		return times, at.Int(0)
	}
	for i := 0; i < 2 && (place.Op == ir.Add || place.Op == ir.Sub && i == 0); i++ {
		times, offset = stride(place.Args[i]), place.Args[1-i]
		if times <= 0 || isLocal(offset, local) || !isConst(offset) && offset.Op != ir.GetLocal {
			continue
		}
		if place.Op == ir.Sub {
			offset = place.With(at.Int(0), offset)
		}
		return times, offset
	}
	return 0, nil
}

func surelyReads(n *ir.Node, local *ir.Local) bool {
	return n.Op == ir.GetLocal && n.Local == local ||
		slices.ContainsFunc(n.Args[:sureArgs(n)], func(arg *ir.Node) bool { return surelyReads(arg, local) })
}
