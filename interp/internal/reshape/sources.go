package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A source is some dice, or a deck.
type source struct {
	step  *ir.Node // that makes it
	item  *value.Type
	parts []part
	deck  *ir.Node
}

// A part is many like dice or, if each is not nil, a die for each item of the list many.
type part struct {
	many, die *ir.Node
	each      *ir.Local
}

func (s *source) pool(kind Kind, from, to *ir.Node) *pool {
	return &pool{kind: kind, local: &ir.Local{Type: value.List(s.item)}, source: s, from: from, to: to}
}

func (g *group) hold(n *ir.Node) *ir.Node {
	if isConst(n) {
		return n
	}
	local := &ir.Local{Type: n.Type}
	g.add(g.at.Set(local, n))
	return g.at.Get(local)
}

// holdDeck is hold for the cards that are dealt from some bag. Those that cannot be told apart are made alike.
func (g *group) holdDeck(cards *ir.Node, bag *ir.Local) *ir.Node {
	if want, known := g.asked.held[keeper{local: bag}]; known && !want.order && !want.whole {
		cards = g.tidied(cards, want)
	}
	return g.hold(cards)
}

// open takes in the source that a step makes. It returns nil if that depends on a pool.
func (g *group) open(step *ir.Node) *pool {
	n := step.Args[0]
	if g.mentionsPool(n) {
		return nil
	}
	s := &source{step: step, item: n.Type.Item}
	g.sources = append(g.sources, s)
	if deck := shuffled(n); deck != nil {
		s.deck = g.holdDeck(deck, n.Args[0].Local)
		p := s.pool(Dealt, g.at.Int(1), g.size(s.deck))
		p.whole = true
		return p
	}
	if bag := drawnFrom(n); bag != nil {
		s.deck = g.holdDeck(g.at.Get(bag), bag)
		return g.draw(s, bag, g.at.Int(0), g.hold(n.Args[0].Args[1]))
	}
	g.addParts(s, n)
	p := s.pool(Thrown, nil, nil)
	if thrown := n.Op == ir.Pool || n.Op == ir.Throw; thrown && s.item.Kind == value.WordKind {
		p.order = ir.Lowest
	} else if thrown && isPlain(s.item) {
		p.order = ir.Highest
	}
	return p
}

func (g *group) addParts(s *source, n *ir.Node) {
	for _, local := range n.Borrowed() {
		g.borrowed[local] = true
	}
	switch {
	case n.Op == ir.Throw:
		s.parts = append(s.parts, part{many: g.hold(n.Args[0]), die: itemOf(n)})
	case n.Op == ir.Pool, n.Op == ir.Map:
		s.parts = append(s.parts, part{many: g.hold(n.Args[0]), die: n.Args[1], each: n.Local})
	case n.Does(ir.Joins):
		g.addParts(s, n.Args[0])
		g.addParts(s, n.Args[1])
	default:
		for _, die := range n.Args {
			s.parts = append(s.parts, part{many: g.at.Int(1), die: die})
		}
	}
}

func (g *group) size(list *ir.Node) *ir.Node {
	return g.at.Node(ir.Sum, value.Number, list, g.at.Int(1))
}

func (g *group) plus(a, b *ir.Node) *ir.Node { return g.at.Node(ir.Add, value.Number, a, b) }

// draw deals a hand from a bag, as the next cards of a shuffled deck, and leaves the rest in the bag.
func (g *group) draw(s *source, bag *ir.Local, gone, wanted *ir.Node) *pool {
	last := g.plus(gone, wanted)
	rest := s.pool(Dealt, g.plus(last, g.at.Int(1)), g.size(s.deck))
	rest.undrawn = true
	g.name(bag, rest)
	hand := s.pool(Dealt, g.plus(gone, g.at.Int(1)), last)
	hand.mixed = true
	return hand
}

// drawn returns the pool that n makes if it is a step of a further draw from one of the group's bags, or nil.
func (g *group) drawn(n *ir.Node) *pool {
	if n.Is(ir.Apply, ir.Stock) && n.Args[0].Op == ir.GetLocal && !g.mentionsPool(n.Args[1]) {
		if rest := g.names[n.Args[0].Local]; rest != nil && rest.undrawn {
			g.add(n.With(ops.Run(g.at, rest.source.deck, rest.from, rest.to), n.Args[1]))
			return rest
		}
	}
	if rest := g.names[drawnFrom(n)]; rest != nil && rest.undrawn {
		if wanted := g.place(n.Args[0].Args[1]); wanted != nil {
			return g.draw(rest.source, drawnFrom(n), g.plus(rest.from, g.at.Int(-1)), wanted)
		}
	}
	return nil
}

// poolOrFixed is pool, and also takes a list that is known at the survey, as dice that can fall only one way.
func (g *group) poolOrFixed(n *ir.Node) *pool {
	if g.mentionsPool(n) {
		return g.pool(n)
	}
	if n = g.early(n); n == nil {
		return nil
	}
	each := &ir.Local{Type: n.Type.Item}
	s := &source{item: n.Type.Item, parts: []part{{many: n, die: g.at.Get(each), each: each}}}
	p := s.pool(Thrown, nil, nil)
	if n.Is(ir.Apply, ir.Range) {
		p.order = ir.Lowest
	}
	return p
}
