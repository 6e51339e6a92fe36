package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A fold is a list that is only added to, and asked only for its totals and its best or worst:
//
//	for player in players
//	  set lows += [min(roll(6, d6))]
//	end
//	return max(lows)
//
// It is never made. Each answer is kept up to date as the items come.
type fold struct {
	*Rules
	list    *ir.Local
	looks   []*ir.Node
	answers []*ir.Local
}

// foldLists rewrites each fold in a rule that gathers its items one by one.
func (r *Rules) foldLists(body *ir.Node, params []*ir.Local) *ir.Node {
	var lists []*ir.Local
	var find func(n *ir.Node, looped bool)
	find = func(n *ir.Node, looped bool) {
		if n.Op == ir.SetLocal && (looped && addedTo(n) != nil || isOneByOne(n.Args[0])) &&
			!slices.Contains(lists, n.Local) {
			lists = append(lists, n.Local)
		}
		for i, arg := range n.Args {
			find(arg, looped || repeats(n, i))
		}
	}
	if body.Effects()&ir.Throws != 0 {
		find(body, false)
	}
	for _, list := range lists {
		if f := (&fold{Rules: r, list: list}); !slices.Contains(params, list) && f.findLooks(body) {
			body = f.node(body)
		}
	}
	return body
}

// addedTo returns what a step adds to the end of the list that it sets, or nil.
func addedTo(set *ir.Node) *ir.Node {
	if v := set.Args[0]; v.Does(ir.Joins) && isLocal(v.Args[0], set.Local) {
		return v.Args[1]
	}
	return nil
}

// isOneByOne reports whether n throws for items that no survey can take as faces: pools, or new records.
func isOneByOne(n *ir.Node) bool {
	return (n.Op == ir.Pool || n.Op == ir.Map) && n.Args[1].Effects()&ir.Throws != 0 && drawnFrom(n) == nil &&
		(n.Type.Item.Kind == value.ListKind || n.Args[1].Effects()&ir.Creates != 0)
}

// findLooks reports whether all that n does with the list suits a fold.
func (f *fold) findLooks(n *ir.Node) bool {
	switch {
	case f.isLook(n):
		f.looks, f.answers = append(f.looks, n), append(f.answers, &ir.Local{Type: n.Type})
		return true
	case n.Local != f.list:
		return !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !f.findLooks(arg) })
	case n.Op != ir.SetLocal || n.Style == ir.Midway:
		return false
	}
	items := n.Args[0]
	if more := addedTo(n); more != nil {
		items = more
	}
	return mentionsIn(items)[f.list] == 0
}

func (f *fold) isLook(n *ir.Node) bool {
	of := func(n *ir.Node) bool { return isLocal(n, f.list) }
	switch {
	case isLength(n):
		return of(n.Args[0])
	case n.Op == ir.Sum:
		return of(n.Args[0]) && f.asksOnlyOfItem(n)
	case !isKeeping(n) || !isConst(n.Args[1]) || !isPlain(n.Type.Item):
		return false
	}
	from := n.Args[0]
	return of(from) || from.Op == ir.Map && of(from.Args[0]) && f.asksOnlyOfItem(from)
}

// asksOnlyOfItem reports whether a Sum or a Map makes the same of an item whenever it is done.
func (f *fold) asksOnlyOfItem(n *ir.Node) bool {
	body := n.Args[1]
	return isFixed(body) && !slices.ContainsFunc(body.Borrowed(), func(l *ir.Local) bool { return l != n.Local }) &&
		!reaches(body, func(n *ir.Node) bool {
			return !f.Steady(n) || mayNotEnd(n) || n.Op == ir.Refuse || mayFail(n) && f.mode != Hopeful
		})
}

func (f *fold) node(n *ir.Node) *ir.Node {
	if i := slices.Index(f.looks, n); i >= 0 {
		return ir.At(n.Span).Get(f.answers[i])
	}
	if n.Local != f.list {
		return n.Rewritten(f.node)
	}
	steps, items := ir.At(n.Span).Steps(), addedTo(n)
	if items == nil {
		items = n.Args[0]
		for _, answer := range f.answers {
			none := steps.Const(answer.Type, value.Int(0))
			if answer.Type.Kind == value.ListKind {
				none.Value = value.ListOf(nil)
			}
			steps.Add(steps.Set(answer, none))
		}
	}
	switch {
	case isOneByOne(items) && items.Op == ir.Pool:
		rounds := ops.Range(steps.At, steps.Int(1), items.Args[0])
		steps.Add(steps.Node(ir.Each, value.Nothing, rounds, f.addItem(items.Args[1])))
	case isOneByOne(items):
		steps.Add(steps.Bind(ir.Each, value.Nothing, items.Local, items.Args[0], f.addItem(items.Args[1])))
	case items.Is(ir.Apply, ir.Listing) && len(items.Args) == 1:
		steps.Add(f.addItem(items.Args[0]))
	default:
		steps.Add(f.add(items, func(asking *ir.Node, held *ir.Local) *ir.Node {
			return rename(asking, map[*ir.Local]*ir.Local{f.list: held})
		}))
	}
	return steps.Block(value.Nothing)
}

// addItem is add for one item. It is handed straight to what is asked of it, since it may be a pool.
func (f *fold) addItem(item *ir.Node) *ir.Node {
	at := ir.At(item.Span)
	return f.add(item, func(asking *ir.Node, held *ir.Local) *ir.Node {
		switch {
		case isLength(asking):
			return at.Int(1)
		case asking.Op == ir.GetLocal:
			return ops.Listing(at, asking.Type, at.Get(held))
		}
		made := rename(asking.Args[1], map[*ir.Local]*ir.Local{asking.Local: held})
		if asking.Op == ir.Map {
			return ops.Listing(at, asking.Type, made)
		}
		return made.As(asking.Type)
	})
}

// add brings each answer up to date. Of gives what a length, a total, a map or the list itself is of the new items
// alone.
func (f *fold) add(items *ir.Node, of func(asking *ir.Node, held *ir.Local) *ir.Node) *ir.Node {
	steps := ir.At(items.Span).Steps()
	held := steps.Var(items)
	for i, look := range f.looks {
		so := steps.Get(f.answers[i])
		if isKeeping(look) {
			steps.Add(steps.Set(so.Local, look.With(ops.Join(steps.At, so, of(look.Args[0], held)), look.Args[1])))
		} else {
			steps.Add(steps.Set(so.Local, steps.Node(ir.Add, look.Type, so, of(look, held))))
		}
	}
	return steps.Block(value.Nothing)
}
