package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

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
	if key == nil || len(m.inputs) > 0 || other.Op != ir.GetLocal || other.Local != loop.Local ||
		!neverRepeats(loop) || isLongRange(loop.Args[0]) {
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

// manyFaces is more than are worth going through one by one.
const manyFaces = 100

func isLongRange(n *ir.Node) bool {
	return n.Is(ir.Apply, ir.Range) && isCount(n.Args[0]) && isCount(n.Args[1]) &&
		n.Args[1].Value.N > manyFaces+n.Args[0].Value.N
}

// mayPutOff reports whether a die falls in the same ways later in a loop.
func (g *group) mayPutOff(die *ir.Node) bool {
	return !reaches(die, func(n *ir.Node) bool { return mayNotEnd(n) || !g.Steady(n) })
}

// withCopies returns a die that borrows copies of its locals, since a loop may change them, and what stands for its
// own.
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
