package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// lift rewrites some sliced rules for the exact search. A test that throws dice becomes a
// call, so that it is worked out once and then has two results, not one for each face. A
// pool, with whatever is done to it at once, becomes a Shortcut, so that it can be weighed
// without listing its dice. The meaning stays the same, and every Shortcut keeps the long way.
func lift(funcs []*ir.Func) {
	for _, f := range funcs {
		f.Body = liftInside(f.Body)
	}
}

func liftInside(n *ir.Node) *ir.Node {
	if pool := liftPool(n); pool != nil {
		return pool
	}
	return n.Rewritten(func(arg *ir.Node) *ir.Node {
		if (arg.Compares() || arg.Op == ir.Again) && onlyThrows(arg) {
			return asCall(liftInside(arg))
		}
		return liftInside(arg)
	})
}

const sideEffects = ir.Changes | ir.Creates | ir.Rebinds

func onlyThrows(n *ir.Node) bool { return n.Effects()&(ir.Throws|sideEffects) == ir.Throws }

func isFixed(n *ir.Node) bool { return n.Effects()&(ir.Throws|sideEffects) == 0 }

func asCall(n *ir.Node) *ir.Node {
	f, at := ir.Wrap(n), ir.At(n.Span)
	return at.Call(f, at.GetAll(f.Params)...)
}

// itemOf returns what a pool throws for each item, or nil if n is not a pool that can be weighed as one.
func itemOf(n *ir.Node) *ir.Node {
	switch at := ir.At(n.Span); {
	case n.Is(ir.Throw, ir.Faces):
		return at.Node(ir.Throw, value.Number, at.Int(1), n.Args[1])
	case n.Op == ir.Pool && onlyThrows(n.Args[1]):
		return n.Args[1]
	}
	return nil
}

func isKeeping(n *ir.Node) bool { return n.Is(ir.Apply, ir.Highest) || n.Is(ir.Apply, ir.Lowest) }

func keepsFromPool(n *ir.Node) bool {
	return isKeeping(n) && itemOf(n.Args[0]) != nil && isFixed(n.Args[1])
}

var sumStyles = map[ir.Style]ir.Style{ir.Highest: ir.SumHighest, ir.Lowest: ir.SumLowest}

// liftPool returns a Shortcut for n, or nil if it has none.
func liftPool(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	switch {
	case n.Op == ir.Sum && itemOf(n.Args[0]) != nil && n.Args[1].Effects()&sideEffects == 0:
		term := at.Node(ir.Block, n.Args[1].Type, at.Set(n.Local, itemOf(n.Args[0])), n.Args[1])
		return shortcut(n, ir.Plain, n.Args[0], term, at.Int(0), func(count, _, item *ir.Node) *ir.Node {
			return at.Node(ir.Sum, n.Type, ops.Range(at, at.Int(1), count), item)
		})
	case n.Op == ir.Sum && keepsFromPool(n.Args[0]) && n.Args[1].Op == ir.GetLocal && n.Args[1].Local == n.Local:
		return liftKept(n, n.Args[0], sumStyles[n.Args[0].Style], func(kept *ir.Node) *ir.Node { return n.With(kept, n.Args[1]) })
	case keepsFromPool(n):
		return liftKept(n, n, n.Style, func(kept *ir.Node) *ir.Node { return kept })
	case n.Op == ir.Pool && itemOf(n) != nil:
		return shortcut(n, ir.Faces, n, itemOf(n), at.Int(0), func(count, _, item *ir.Node) *ir.Node { return n.With(count, item) })
	}
	return nil
}

func liftKept(n, keeping *ir.Node, style ir.Style, finish func(kept *ir.Node) *ir.Node) *ir.Node {
	pool := keeping.Args[0]
	return shortcut(n, style, pool, itemOf(pool), keeping.Args[1], func(count, keep, item *ir.Node) *ir.Node {
		if pool.Op == ir.Throw {
			item = pool.Args[1]
		}
		return finish(keeping.With(pool.With(count, item), keep))
	})
}

func shortcut(n *ir.Node, style ir.Style, pool, item, keep *ir.Node, longWay func(count, keep, item *ir.Node) *ir.Node) *ir.Node {
	steps := ir.At(n.Span).Steps()
	count, call := steps.Hold(liftInside(pool.Args[0])), asCall(liftInside(item))
	keep = steps.Hold(keep)
	args := append(append([]*ir.Node{count, keep}, call.Args...), longWay(count, keep, call))
	node := steps.Styled(ir.Shortcut, style, n.Type, args...)
	node.Func = call.Func
	return steps.Give(node)
}
