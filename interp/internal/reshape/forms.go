package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// overItems writes a loop over the places of a list as one over its items, if it only looks them up.
func overItems(n *ir.Node) *ir.Node {
	if n.Op != ir.Each && n.Op != ir.Sum && n.Op != ir.Map || n.Local == nil || !n.Args[0].Is(ir.Apply, ir.Range) {
		return n
	}
	list := counted(n.Args[0].Args[1])
	if !isOne(n.Args[0].Args[0]) || list == nil || list.Op != ir.GetLocal {
		return n
	}
	item := &ir.Local{Type: list.Type.Item}
	var swap func(inner *ir.Node) *ir.Node
	swap = func(inner *ir.Node) *ir.Node {
		if inner.Is(ir.Apply, ir.Item) && isLocal(inner.Args[0], list.Local) && isLocal(inner.Args[1], n.Local) {
			return ir.At(inner.Span).Get(item).As(inner.Type)
		}
		return inner.Rewritten(swap)
	}
	body := swap(n.Args[1])
	if mentionsIn(body)[n.Local] > 0 || slices.Contains(writtenIn(body), list.Local) {
		return n
	}
	return ir.At(n.Span).Bind(n.Op, n.Type, item, list, body)
}

// counted returns the list whose length n is, checks aside, or nil.
func counted(n *ir.Node) *ir.Node {
	for n.Does(ir.Checks) {
		n = n.Args[0]
	}
	if !isLength(n) {
		return nil
	}
	return n.Args[0]
}

// asSearch writes the position of an item in a deck as a loop, which looks no further than it need.
func asSearch(n *ir.Node) *ir.Node {
	if !n.Does(ir.Seeks) {
		return n
	}
	deck, item := n.Args[0], n.Args[1]
	if deck.Op != ir.GetLocal && shuffled(deck) == nil || !isConst(item) && item.Op != ir.GetLocal ||
		slices.Contains(writtenIn(deck), item.Local) {
		return n
	}
	steps, card := ir.At(n.Span).Steps(), &ir.Local{Type: deck.Type.Item}
	place, found := steps.Var(steps.Int(1)), steps.Var(steps.Bool(false))
	stop := steps.When(steps.Test(ir.Equal, steps.Get(card), item),
		steps.Set(found, steps.Bool(true)), steps.Node(ir.Stop, value.Nothing))
	next := steps.Set(place, steps.Node(ir.Add, value.Number, steps.Get(place), steps.Int(1)))
	steps.Add(steps.Bind(ir.Each, value.Nothing, card, deck, steps.Do(stop, next)))
	steps.Add(steps.When(steps.Not(steps.Get(found)), n.With(ops.Listing(steps.At, deck.Type), item))) // which fails
	return steps.Give(steps.Get(place))
}

// throwInLists moves each die that is named only to be put in a list into that list, which is then a pool.
func throwInLists(body *ir.Node) *ir.Node {
	if !body.Contains(func(n *ir.Node) bool { return n.Is(ir.Apply, ir.Listing) && len(n.Args) > 1 }) {
		return body
	}
	mentions := mentionsIn(body)
	var node func(n *ir.Node) *ir.Node
	node = func(n *ir.Node) *ir.Node {
		if n = n.Rewritten(node); n.Op != ir.Block {
			return n
		}
		for i, step := range n.Args {
			if step.Op == ir.SetLocal && mentions[step.Local] == 2 && isFreeDie(step.Args[0]) {
				moveToList(n.Args[i:])
			}
		}
		return n
	}
	return node(body)
}

// isFreeDie reports whether n throws, and does just the same whenever it is done, or if it never is.
func isFreeDie(n *ir.Node) bool {
	return onlyThrows(n) && isDie(n) && len(n.Borrowed()) == 0 && !reaches(n, func(n *ir.Node) bool {
		return mayFail(n) || mayNotEnd(n) || n.Op == ir.GetGlobal || n.Op == ir.GetField
	})
}

// moveToList puts the value that the first of some steps names in the list that reads it, if that is made only once.
func moveToList(steps []*ir.Node) {
	set := steps[0]
	var place func(n *ir.Node) *ir.Node
	place = func(n *ir.Node) *ir.Node {
		n = n.With(slices.Clone(n.Args)...)
		for i, arg := range n.Args {
			if n.Is(ir.Apply, ir.Listing) && isLocal(arg, set.Local) {
				n.Args[i], steps[0] = set.Args[0], nothing(set)
			} else if !repeats(n, i) && reads(arg, set.Local) {
				n.Args[i] = place(arg)
			}
		}
		return n
	}
	if i := slices.IndexFunc(steps, func(step *ir.Node) bool { return reads(step, set.Local) }); i > 0 {
		steps[i] = place(steps[i])
	}
}
