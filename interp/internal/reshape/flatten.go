package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// shuffled returns the list that n shuffles, or nil if it is not a shuffle.
func shuffled(n *ir.Node) *ir.Node {
	const steps = 4 // the rest, those drawn, the loop, and its value
	if !n.Is(ir.Block, ir.Shuffle) || len(n.Args) != steps {
		return nil
	}
	return n.Args[0].Args[0]
}

// drawnFrom returns the local from which n draws several items, or nil if it is not such a draw.
func drawnFrom(n *ir.Node) *ir.Local {
	if n.Op != ir.Map || !n.Args[0].Is(ir.Apply, ir.Range) {
		return nil
	}
	return takenFrom(n.Args[1])
}

// takenFrom returns the local from which n takes an item, if n is all of an ops.Take and nothing else.
func takenFrom(n *ir.Node) *ir.Local {
	const steps = 4 // the place, the item, the storing of what is left, and the item again
	if n.Op != ir.Block || len(n.Args) != steps || n.Args[0].Op != ir.SetLocal ||
		!n.Args[0].Args[0].Is(ir.Throw, ir.Drawn) {
		return nil
	}
	if bag := n.Args[0].Args[0].Args[2].Local; n.Args[2].Local == bag && isLocal(n.Args[3], n.Args[1].Local) {
		return bag
	}
	return nil
}

// isDice reports whether n is a list whose items are thrown apart from one another.
func isDice(n *ir.Node) bool {
	switch {
	case n.Op == ir.Pool, n.Op == ir.Map:
		return isDie(n.Args[1]) && n.Args[1].Effects()&ir.Throws != 0
	case n.Is(ir.Apply, ir.Listing):
		return n.Type.Kind == value.ListKind && isDie(n) && n.Effects()&ir.Throws != 0
	case n.Does(ir.Joins):
		return isDice(n.Args[0]) && isDice(n.Args[1]) && isDie(n)
	}
	return n.Is(ir.Throw, ir.Faces)
}

// isDie reports whether n can be weighed apart: it changes nothing, and neither refuses nor calls itself.
func isDie(n *ir.Node) bool {
	return n.Effects()&(ir.Changes|ir.Rebinds) == 0 &&
		!reaches(n, func(n *ir.Node) bool { return n.Op == ir.Refuse || n.Op == ir.Script })
}

// reaches reports whether n, or anything that it calls, passes a test or calls itself.
func reaches(n *ir.Node, test func(*ir.Node) bool) bool {
	open := map[*ir.Func]bool{}
	var visit func(n *ir.Node) bool
	visit = func(n *ir.Node) bool {
		if again, met := open[n.Func]; met || n.Func == nil {
			return again || test(n)
		}
		open[n.Func] = true
		defer func() { open[n.Func] = false }()
		return test(n) || n.Func.Body.Contains(visit)
	}
	return n.Contains(visit)
}

func recurses(n *ir.Node) bool { return reaches(n, func(*ir.Node) bool { return false }) }

func isSource(n *ir.Node) bool { return isDice(n) || shuffled(n) != nil || drawnFrom(n) != nil }

// givesPool reports whether a rule gives a list, and throws a pool or deals a hand on its straight way there.
func givesPool(f *ir.Func) bool {
	return f.Result.Kind == value.ListKind && f.Body.Contains(isSource) &&
		!f.Body.Contains(func(n *ir.Node) bool { return n.Op == ir.Loop })
}

// changesState reports whether a rule changes some state, or draws from a bag in a record, and does not call itself.
func changesState(f *ir.Func) bool {
	return f.Effects&ir.Changes != 0 && !recurses(f.Body) &&
		reaches(f.Body, func(n *ir.Node) bool { return n.Op == ir.SetGlobal || n.Is(ir.Apply, ir.Stock) })
}

// isLifted reports whether n is one plain pool and all that is done with it, which lift deals with.
func isLifted(n *ir.Node) bool {
	if n.Op == ir.Sum && itemOf(n.Args[0]) != nil {
		return n.Args[1].Effects()&sideEffects == 0 && !n.Args[1].Contains(func(n *ir.Node) bool {
			return n.Op == ir.GetLocal && n.Type.Kind == value.ListKind && isPlain(n.Type.Item)
		})
	}
	return keepsFromPool(n) && !n.Args[1].Contains(isSource) || n.Op == ir.Sum && keepsFromPool(n.Args[0])
}

// A flattener writes an expression as steps, so that each source that is sure to be reached is named by one of its own.
type flattener struct{ steps []*ir.Node }

func (f *flattener) step(n *ir.Node) {
	if n.Op == ir.Block && shuffled(n) == nil && (n.Type.Kind == value.NothingKind || n.Contains(isSource)) {
		for _, step := range n.Args {
			f.step(step)
		}
	} else {
		n = f.value(n)
		f.steps = append(f.steps, n)
	}
}

func (f *flattener) hold(n *ir.Node) *ir.Node {
	at, local := ir.At(n.Span), &ir.Local{Type: n.Type}
	f.steps = append(f.steps, at.Set(local, n))
	return at.Get(local)
}

// value returns what is left of n once its steps are done.
func (f *flattener) value(n *ir.Node) *ir.Node {
	switch {
	case !n.Contains(isSource) || isLifted(n):
		return n
	case shuffled(n) != nil, isSource(n) && n.Op != ir.Map:
		return f.hold(n)
	case n.Op == ir.Block && n.Type.Kind == value.NothingKind:
		f.step(n)
		return nothing(n)
	case n.Op == ir.Block:
		last := len(n.Args) - 1
		for _, step := range n.Args[:last] {
			f.step(step)
		}
		return f.value(n.Args[last]).As(n.Type)
	}
	n = n.With(slices.Clone(n.Args)...)
	for i := range sureArgs(n) {
		var inner flattener
		n.Args[i] = inner.value(n.Args[i])
		for j, earlier := range n.Args[:i] {
			if len(inner.steps) > 0 && !isConst(earlier) {
				n.Args[j] = f.hold(earlier)
			}
		}
		f.steps = append(f.steps, inner.steps...)
	}
	if isSource(n) {
		return f.hold(n)
	}
	return n
}

// sureArgs returns how many of the first arguments of n are worked out just once, and before it does anything.
func sureArgs(n *ir.Node) int {
	switch n.Op {
	case ir.Pool, ir.Sum, ir.Map, ir.Filter, ir.Each, ir.If, ir.Switch:
		return 1
	case ir.Again, ir.Loop, ir.Choose, ir.Shortcut, ir.Secret, ir.Script:
		return 0
	}
	return len(n.Args)
}

// repeats reports whether n may work out one of its arguments more than once.
func repeats(n *ir.Node, arg int) bool {
	switch n.Op {
	case ir.Pool, ir.Sum, ir.Map, ir.Filter, ir.Each:
		return arg == 1
	}
	return n.Op == ir.Again || n.Op == ir.Loop
}
