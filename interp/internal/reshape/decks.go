package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A dealer has each shuffled deck of a rule draw its cards only as they are looked at.
type dealer struct {
	mentions map[*ir.Local]int
	early    bool // it leaves the decks that a survey may do better
}

func dealLazily(f *ir.Func, early bool) {
	if !f.Body.Contains(func(n *ir.Node) bool { return shuffled(n) != nil }) {
		return
	}
	d := &dealer{mentionsInRule(f.Body, f.Params), early}
	f.Body = d.node(f.Body)
}

func (d *dealer) node(n *ir.Node) *ir.Node {
	if len(n.Args) == 0 || n.Op == ir.Shortcut {
		return n
	}
	if d.early {
		n = asSearch(n)
	}
	if at := ir.At(n.Span); shuffled(n.Args[0]) != nil && !d.early && looksByPlace(n) {
		deck := &ir.Local{Type: n.Args[0].Type}
		look := n.With(slices.Concat([]*ir.Node{at.Get(deck)}, n.Args[1:])...)
		n = at.Node(ir.Block, n.Type, at.Set(deck, n.Args[0]), look)
	}
	if n.Op != ir.Block || shuffled(n) != nil {
		return n.Rewritten(d.node)
	}
	last := len(n.Args) - 1
	for n.Args[last].Is(ir.Block, ir.Plain) && !isNothing(n.Args[last]) && bagOf(n.Args[last]) == nil {
		n = n.With(slices.Concat(n.Args[:last], n.Args[last].Args)...)
		last = len(n.Args) - 1
	}
	steps := append(stepsOf(ir.At(n.Span).Do(n.Args[:last]...)), n.Args[last])
	if n.Type.Kind == value.NothingKind {
		steps = stepsOf(n)
	}
	for i, step := range steps {
		if step.Op == ir.SetLocal && shuffled(step.Args[0]) != nil && i < len(steps)-1 {
			d.deal(steps, i)
		}
	}
	return n.With(steps...).Rewritten(d.node)
}

func looksByPlace(n *ir.Node) bool { return n.Op == ir.Each || reachOf(n) != nil }

// reachOf returns the furthest position at which n looks into a list, or nil if it does not look by position.
func reachOf(n *ir.Node) *ir.Node {
	if n.Does(ir.Slices) {
		return n.Args[2]
	}
	return placeOf(n)
}

// placeOf returns the position of the item that n takes from a list, or nil if it takes none.
func placeOf(n *ir.Node) *ir.Node {
	switch {
	case n.Is(ir.Apply, ir.Item):
		return n.Args[1]
	case n.Is(ir.Apply, ir.First):
		return ir.At(n.Span).Int(1)
	}
	return nil
}

// A deal is a shuffled deck whose local holds only the cards that have been turned up. The rest are in a bag.
type deal struct {
	ir.At
	deck, rest *ir.Local
	forgets    bool      // no card is looked at twice, so those that are turned up need not be kept
	full       *ir.Local // and so this holds its size
	top        *ir.Local // holds the top card, or is nil
	stuck      bool
}

// deal rewrites some steps, of which one shuffles a deck that only they know.
func (d *dealer) deal(steps []*ir.Node, i int) {
	deck, cards, later := steps[i].Local, shuffled(steps[i].Args[0]), steps[i+1:]
	at := ir.At(cards.Span)
	first := steps[slices.IndexFunc(steps, func(n *ir.Node) bool { return mentionsIn(n)[deck] > 0 })]
	if d.mentions[deck] > mentionsIn(steps...)[deck] || first.Op != ir.SetLocal || reads(first, deck) {
		return
	}
	looks, repeated := looksAt(deck, at.Do(later...), nil)
	looks = slices.DeleteFunc(looks, isLength)
	places := map[value.Value]bool{}
	for _, look := range looks {
		if place := placeOf(look); place != nil && isConst(place) {
			places[place.Value] = true
		}
	}
	e := &deal{At: at, deck: deck, rest: &ir.Local{Type: cards.Type}, full: &ir.Local{Type: value.Number}}
	fixed := !repeated && !slices.Contains(writtenIn(at.Do(later...)), deck)
	apart := fixed && len(places) == len(looks)
	e.forgets = apart || fixed && len(looks) == 1 && looksByPlace(looks[0])
	if d.early && !apart || !slices.ContainsFunc(looks, looksByPlace) {
		return
	}
	if dealt := e.node(at.Do(later...)); !e.stuck {
		steps[i] = at.Do(at.Set(e.rest, ops.Stock(at, cards, at.Int(0))),
			at.Set(e.full, ops.Length(at, at.Get(e.rest))), at.Set(deck, ops.Listing(at, cards.Type)))
		copy(later, dealt.Args)
	}
}

// looksAt returns the nodes within n that are handed a deck, and reports whether any may look at a place twice.
func looksAt(deck *ir.Local, n *ir.Node, loops []*ir.Node) (looks []*ir.Node, repeated bool) {
	for i, arg := range n.Args {
		around := loops
		if repeats(n, i) {
			around = append(slices.Clip(loops), n)
		}
		inner, again := looksAt(deck, arg, around)
		if isLocal(arg, deck) {
			movesOn := len(around) == 1 && n.Is(ir.Apply, ir.Item) && isLocal(n.Args[1], around[0].Local) &&
				neverRepeats(around[0])
			inner, again = []*ir.Node{n}, len(around) > 0 && !movesOn && !isLength(n)
		}
		looks, repeated = append(looks, inner...), repeated || again
	}
	return looks, repeated
}

func (e *deal) node(n *ir.Node) *ir.Node {
	steps := e.Steps()
	switch {
	case isLocal(n, e.deck):
		steps.Add(e.turnUp(e.size()))
		return steps.Give(n)
	case n.Op == ir.Block:
		return e.block(n)
	case n.Op == ir.SetLocal && n.Local == e.deck:
		return e.discard(n)
	case len(n.Args) == 0 || !isLocal(n.Args[0], e.deck):
		return n.Rewritten(e.node)
	case isLength(n):
		return e.size()
	case n.Op == ir.Each && e.forgets:
		card := e.take()
		if n.Local != nil {
			card = e.Set(n.Local, card)
		}
		return e.Node(ir.Each, n.Type, e.places(), e.Do(card, e.node(n.Args[1])))
	case reachOf(n) == nil:
		return n.Rewritten(e.node)
	}
	var args []*ir.Node
	for _, arg := range n.Args[1:] {
		args = append(args, steps.Hold(e.node(arg)))
	}
	over := func(list *ir.Node) *ir.Node { return n.With(slices.Concat([]*ir.Node{list}, args)...) }
	places := over(e.places()) // which fails if the whole deck has no such place
	switch {
	case e.forgets && n.Does(ir.Slices):
		places = places.As(value.List(value.Number))
		return steps.Give(e.Bind(ir.Map, n.Type, &ir.Local{Type: value.Number}, places, e.take()))
	case e.forgets:
		steps.Add(places.As(value.Number))
		return steps.Give(e.take())
	}
	n = over(n.Args[0])
	steps.Add(e.Do(places.As(value.Number)), e.turnUp(ops.Min(e.At, reachOf(n), e.size())))
	return steps.Give(n)
}

// block is node for some steps, through which it follows the local that holds the top card.
func (e *deal) block(n *ir.Node) *ir.Node {
	e.top = nil
	var top *ir.Local
	return n.Rewritten(func(step *ir.Node) *ir.Node {
		if e.top = nil; step.Op == ir.SetLocal && step.Local == e.deck {
			e.top = top
		}
		dealt := e.node(step)
		if written := writtenIn(step); slices.Contains(written, top) || slices.Contains(written, e.deck) {
			top = nil
		}
		if e.top = nil; step.Op == ir.SetLocal && e.isTop(step.Args[0]) {
			top = step.Local
		}
		return dealt
	})
}

func (e *deal) isTop(n *ir.Node) bool {
	place := placeOf(n)
	return e.top != nil && isLocal(n, e.top) ||
		place != nil && isOne(place) && isLocal(n.Args[0], e.deck)
}

// discard is node for a step that changes the deck, which may only lose some cards from its top.
func (e *deal) discard(set *ir.Node) *ir.Node {
	steps, left := e.Steps(), set.Args[0]
	switch {
	case len(left.Args) < 2 || !isLocal(left.Args[0], e.deck):
	case left.Does(ir.Removes) && e.isTop(left.Args[1]):
		steps.Add(e.node(left.Args[1]), set.With(ops.Drop(e.At, left.Args[0], e.Int(1))))
		return steps.Block(value.Nothing)
	case left.Does(ir.Slices):
		if list := counted(left.Args[2]); list == nil || !isLocal(list, e.deck) {
			break
		}
		from, deck := steps.Hold(e.node(left.Args[1])), left.Args[0]
		steps.Add(e.Do(left.With(e.places(), from, e.size()).As(value.Number)))
		steps.Add(e.turnUp(ops.Min(e.At, e.Node(ir.Sub, value.Number, from, e.Int(1)), e.size())))
		steps.Add(set.With(left.With(deck, from, ops.Length(e.At, deck))))
		return steps.Block(value.Nothing)
	}
	e.stuck = true
	return set
}

func (e *deal) size() *ir.Node {
	if e.forgets {
		return e.Get(e.full)
	}
	return e.Node(ir.Add, value.Number, ops.Length(e.At, e.Get(e.deck)), ops.Length(e.At, e.Get(e.rest)))
}

func (e *deal) places() *ir.Node { return ops.Range(e.At, e.Int(1), e.size()) }

func (e *deal) take() *ir.Node { return takeFrom(e.At, e.rest) }

// takeFrom draws a card in the middle of an expression.
func takeFrom(at ir.At, bag *ir.Local) *ir.Node {
	card := ops.Take(at, "", bag)
	card.Args[len(card.Args)-2].Style = ir.Midway
	return card
}

// turnUp draws until some number of cards have been.
func (e *deal) turnUp(cards *ir.Node) *ir.Node {
	deck := e.Get(e.deck)
	add := setMidway(e.deck, ops.Join(e.At, deck, ops.Listing(e.At, deck.Type, e.take())))
	next := e.Node(ir.Add, value.Number, ops.Length(e.At, deck), e.Int(1))
	return e.Node(ir.Each, value.Nothing, ops.Range(e.At, next, cards), add)
}
