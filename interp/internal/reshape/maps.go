package reshape

import (
	"cmp"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// asMaps writes the loops that only build a list, or keep the best of some counts, in the forms that a survey takes.
func asMaps(n *ir.Node) *ir.Node {
	if !n.Contains(func(n *ir.Node) bool { return n.Op == ir.Each || n.Op == ir.Map || n.Op == ir.Sum }) {
		return n
	}
	at := ir.At(n.Span)
	n = overItems(n.Rewritten(asMaps))
	if n.Op == ir.Each {
		return mappings(n)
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

// mappings is mapping for a loop that may build several lists, each by itself.
func mappings(loop *ir.Node) *ir.Node {
	if len(stepsOf(loop.Args[1])) < 2 || !runsThrough(loop) || !isDie(loop.Args[1]) {
		return mapping(loop)
	}
	loops := splitLoop(loop)
	for i, part := range loops {
		if loops[i] = mapping(part); loops[i] == part {
			return loop
		}
	}
	return ir.At(loop.Span).Do(loops...)
}

// mapping writes a loop as a map, if all that it does is add an item to a list, or keep the best of some counts.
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
	case change.Does(ir.Joins) && more.Is(ir.Apply, ir.Listing) && len(more.Args) == 1 &&
		(isDice(more) || more.Effects()&ir.Creates == 0):
		return set.With(change.With(so, each(more.Args[0])))
	case change.Native.Extreme > 0 && key != nil && isFixed(more) && !isTallies(each(more)):
		best := ops.Keep(at, ir.Highest, each(more), at.Int(1))
		it := &ir.Local{Type: more.Type}
		return at.Bind(ir.Each, value.Nothing, it, best, set.With(change.With(so, at.Get(it))))
	}
	return loop
}

func isLength(n *ir.Node) bool { return n.Op == ir.Apply && n.Native.Counts }
