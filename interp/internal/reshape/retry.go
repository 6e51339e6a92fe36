package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A retry is a pool that is thrown until it passes, and then used:
//
//	let pool = roll_until(roll(17, d20), count(it, it >= 15) >= 10)
//	return count(pool, it <= 9)
//
// It becomes a loop that holds the throw, the test and the use. No list then outlives its round, so
// the pool can be surveyed like any other, and a round that fails comes back to the very same state.
type retry struct {
	pool      *ir.Local
	throw     *ir.Node
	fails     *ir.Node
	otherwise []*ir.Node // what is done in a round that fails
	once      bool       // the second throw stands
}

// gatherRetries rewrites each retry in n.
func gatherRetries(n *ir.Node) *ir.Node {
	if !n.Contains(func(n *ir.Node) bool { return n.Op == ir.Loop || isRetried(n) }) {
		return n
	}
	if n.Op != ir.Block {
		if r, use := retryAtStartOf(n); r != nil && n.Op != ir.SetLocal && !isRetried(n) && !stopsOutside(n) {
			return r.around(use)
		}
		return n.Rewritten(gatherRetries)
	}
	for i, step := range n.Args {
		if step.Op != ir.SetLocal || step.Local.Type.Kind != value.ListKind || i == len(n.Args)-1 {
			continue
		}
		r, use := retryAtStartOf(n.With(n.Args[i:]...))
		var between []*ir.Node
		if named := step.Args[0]; isRetried(named) && !reads(named, step.Local) {
			r.pool, r.fails, use = step.Local, swapLocal(r.fails, r.pool, step.Local), n.With(n.Args[i+1:]...)
		} else if r == nil {
			r, between, use = retryByHand(n.With(n.Args[i:]...))
		}
		if r != nil && !stopsOutside(use) {
			before := n.With(slices.Concat(n.Args[:i], between)...).Rewritten(gatherRetries)
			return n.With(append(before.Args, r.around(use))...)
		}
	}
	return n.Rewritten(gatherRetries)
}

func isRetried(n *ir.Node) bool {
	return n.Op == ir.Again && n.Style != ir.Adding && isSource(n.Args[0])
}

func swapLocal(n *ir.Node, from, to *ir.Local) *ir.Node {
	if n = n.Rewritten(func(arg *ir.Node) *ir.Node { return swapLocal(arg, from, to) }); n.Local == from {
		n.Local = to
	}
	return n
}

// retryAtStartOf returns the retry that is the first thing that n works out, and n with its pool in its place.
func retryAtStartOf(n *ir.Node) (*retry, *ir.Node) {
	if isRetried(n) {
		r := &retry{pool: n.Local, throw: n.Args[0], fails: n.Args[1], once: n.Style == ir.Once}
		return r, ir.At(n.Span).Get(n.Local)
	}
	if len(n.Args) == 0 || sureArgs(n) == 0 {
		return nil, nil
	}
	r, first := retryAtStartOf(n.Args[0])
	if r == nil {
		return nil, nil
	}
	return r, n.With(slices.Concat([]*ir.Node{first}, n.Args[1:])...)
}

// retryByHand takes a block that starts by naming a pool, and finds a `while` that throws it again in the same way.
// It also returns the steps between the two, and the block of those that follow.
func retryByHand(block *ir.Node) (r *retry, between []*ir.Node, use *ir.Node) {
	first := block.Args[0]
	r = &retry{pool: first.Local, throw: first.Args[0]}
	place := slices.IndexFunc(block.Args[1:], r.clashesWith) + 1
	if place == 0 || !isSource(r.throw) || !isDie(r.throw) || reads(r.throw, r.pool) || block.Args[place].Op != ir.Loop {
		return nil, nil, nil
	}
	round := stepsOf(block.Args[place].Args[0])
	if len(round) < 2 || round[0].Op != ir.If {
		return nil, nil, nil
	}
	test, leaving, staying := round[0].Args[0], stepsOf(round[0].Args[1]), stepsOf(round[0].Args[2])
	again := slices.IndexFunc(round[1:], r.clashesWith) + 1
	if again == 0 || len(leaving) != 1 || leaving[0].Op != ir.Stop || len(staying) > 0 ||
		!isSame(round[again], first) || slices.ContainsFunc(round[again+1:], r.clashesWith) {
		return nil, nil, nil
	}
	r.fails, r.otherwise = ir.At(test.Span).Not(test), slices.Concat(round[1:again], round[again+1:])
	return r, block.Args[1:place], block.With(block.Args[place+1:]...)
}

// clashesWith reports whether it may matter that the pool is thrown after a step, and not before.
func (r *retry) clashesWith(step *ir.Node) bool {
	borrowed := r.throw.Borrowed()
	readsWorld := func(n *ir.Node) bool {
		return n.Op == ir.GetGlobal || n.Op == ir.GetField || n.Op == ir.Apply && (n.Native.Prints || n.Native.Searches)
	}
	return step.Effects()&ir.Changes != 0 && reaches(r.throw, readsWorld) ||
		reaches(step, func(n *ir.Node) bool { return n.Op == ir.Refuse || mayNotEnd(n) }) ||
		step.Contains(func(n *ir.Node) bool {
			return n.Op == ir.Return || n.Op == ir.Stop || n.Local == r.pool ||
				n.Op != ir.GetLocal && slices.Contains(borrowed, n.Local)
		})
}

// stepsOf takes apart blocks that give no value.
func stepsOf(n *ir.Node) (steps []*ir.Node) {
	if n.Op != ir.Block || n.Type.Kind != value.NothingKind {
		return []*ir.Node{n}
	}
	for _, step := range n.Args {
		steps = append(steps, stepsOf(step)...)
	}
	return steps
}

// isSame reports whether two trees are written alike.
func isSame(a, b *ir.Node) bool {
	return a.Op == b.Op && a.Style == b.Style && a.Value == b.Value && a.Type.Kind == b.Type.Kind && a.Axis == b.Axis &&
		counterOf(a) == counterOf(b) && a.Func == b.Func && a.Native == b.Native &&
		a.Type.Range == b.Type.Range && a.Op != ir.New && slices.EqualFunc(a.Args, b.Args, isSame)
}

// around returns the loop that throws the pool until it passes, and then gives the value of its use.
func (r *retry) around(use *ir.Node) *ir.Node {
	steps := ir.At(r.throw.Span).Steps()
	fails, otherwise, done := r.fails, r.otherwise, gatherRetries(use)
	if r.once {
		spare := steps.Var(steps.Bool(true))
		fails = steps.Node(ir.If, value.YesNo, steps.Get(spare), fails, steps.Bool(false))
		otherwise = []*ir.Node{steps.Set(spare, steps.Bool(false))}
	}
	result := &ir.Local{Type: use.Type}
	if use.Type.Kind != value.NothingKind {
		done = steps.Set(result, done)
	}
	passed := steps.Do(done, steps.Node(ir.Stop, value.Nothing))
	round := steps.Do(steps.Set(r.pool, r.throw), steps.Node(ir.If, value.Nothing, fails, steps.Do(otherwise...), passed))
	steps.Add(steps.Node(ir.Loop, value.Nothing, round))
	if use.Type.Kind == value.NothingKind {
		return steps.Block(use.Type)
	}
	return steps.Give(steps.Get(result))
}
