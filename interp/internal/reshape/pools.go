package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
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
	whole        bool // it is a shuffled deck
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
		if wanted := g.bound(n.Args[0].Args[1]); wanted != nil {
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

// run returns the dice at some places of a pool that lies in order, or nil. They are those up to the last, less those before the first.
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
	p := deck.source.pool(Dealt, g.bound(from), g.bound(to))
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

// each returns the pool or the look that a Sum, a Map or a Filter makes of a pool, or nil.
func (g *group) each(kind Kind, n *ir.Node) *pool {
	sure := n == g.sure
	from, n := g.over(n)
	// What goes through some values, and asks the pools about each, can go through them as faces. A loop may do better.
	listed := from == nil && n.Op != ir.Map && !g.mentionsPool(n.Args[0]) && (n.Op == ir.Filter || g.peeling == nil)
	if listed && isPlain(n.Args[0].Type.Item) {
		from = g.poolOrFixed(n.Args[0])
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
