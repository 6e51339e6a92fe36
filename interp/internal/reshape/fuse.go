package reshape

import (
	"cmp"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// fuse takes a count or sum of a list that is made from another, and does both in one pass:
//
//	count(map(roll(20, d6), if it is 1 then d6 else it), it >= 4)
//
// The list between is then never built, so a pool beneath it need not be listed.
// Dice are thrown in another order.
func fuse(n *ir.Node) *ir.Node {
	if len(n.Args) == 0 {
		return n
	}
	at := ir.At(n.Span)
	if n = n.Rewritten(fuse); isLength(n) && n.Args[0].Op == ir.Filter {
		n = at.Bind(ir.Sum, n.Type, n.Args[0].Local, n.Args[0].Args...)
	}
	for n.Op == ir.Sum && isDerived(n.Args[0]) && inAnyOrder(n.Args[0].Args[1]) && inAnyOrder(n.Args[1]) {
		list, term := n.Args[0], n.Args[1]
		termFor := func(item *ir.Node) *ir.Node { return at.Node(ir.Block, term.Type, at.Set(n.Local, item), term) }
		fused := termFor(list.Args[1])
		if list.Op == ir.Filter {
			fused = at.Node(ir.If, term.Type, list.Args[1], termFor(at.Get(list.Local)), at.Const(term.Type, value.Int(0)))
		}
		n = at.Bind(ir.Sum, n.Type, list.Local, list.Args[0], fused)
	}
	if n.Op == ir.Each {
		return mapping(n)
	}
	if isKeeping(n) && isConst(n.Args[1]) && isTallies(n.Args[0]) {
		tallies, steps := n.Args[0], at.Steps()
		best := steps.Var(ops.Listing(at, n.Type))
		more := ops.Join(at, at.Get(best), ops.Listing(at, n.Type, tallies.Args[1]))
		keep := at.Set(best, n.With(more, n.Args[1]))
		steps.Add(at.Bind(ir.Each, value.Nothing, tallies.Local, tallies.Args[0], keep))
		return steps.Give(at.Get(best))
	}
	return n
}

// isTallies reports whether n is a list of how many items have each of some values.
// Only its best need be kept as it grows.
func isTallies(n *ir.Node) bool {
	if n.Op != ir.Map {
		return false
	}
	key, _ := matching(n.Args[1])
	return key != nil && (isConst(n.Args[0]) || n.Args[0].Is(ir.Apply, ir.Range))
}

// mapping writes a loop as a map, if all that it does is add a die to a list, or keep the best of some counts.
func mapping(loop *ir.Node) *ir.Node {
	set := loop.Args[1]
	for set.Op == ir.Block && len(set.Args) == 1 {
		set = set.Args[0]
	}
	if !set.Is(ir.SetLocal, ir.Plain) || set.Args[0].Op != ir.Apply || len(set.Args[0].Args) != 2 ||
		set.Local == loop.Local {
		return loop
	}
	at, change := ir.At(loop.Span), set.Args[0]
	so, more := change.Args[0], change.Args[1]
	if so.Op != ir.GetLocal || so.Local != set.Local || reads(more, so.Local) || !isDie(more) || !isDie(loop.Args[0]) {
		return loop
	}
	each := func(item *ir.Node) *ir.Node {
		it := cmp.Or(loop.Local, &ir.Local{Type: value.Number})
		return at.Bind(ir.Map, value.List(item.Type), it, loop.Args[0], item)
	}
	switch key, _ := matching(more); {
	case change.Does(ir.Joins) && more.Is(ir.Apply, ir.Listing) && len(more.Args) == 1 && isDice(more):
		return set.With(change.With(so, each(more.Args[0])))
	case change.Native.Extreme > 0 && key != nil && isFixed(more) && !isTallies(each(more)):
		best := ops.Keep(at, ir.Highest, each(more), at.Int(1))
		it := &ir.Local{Type: more.Type}
		return at.Bind(ir.Each, value.Nothing, it, best, set.With(change.With(so, at.Get(it))))
	}
	return loop
}

func isLength(n *ir.Node) bool { return n.Op == ir.Apply && n.Native.Counts }

func isDerived(n *ir.Node) bool { return n.Op == ir.Map || n.Op == ir.Filter }

// inAnyOrder reports whether n neither changes anything nor refuses, which would keep what follows from being reached.
func inAnyOrder(n *ir.Node) bool {
	refuses := false
	ir.Wrap(n).Reach(func(n *ir.Node) { refuses = refuses || n.Op == ir.Refuse })
	return !refuses && n.Effects()&sideEffects == 0
}
