package reshape

import (
	"cmp"
	"errors"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A value in a chain is either plain, and so the same for every die, or made of shares: a number that is the sum of
// what each die gives, or a list that is made of what each gives, in no order. The methods here rewrite code to give
// one die's share. They return nil for code that does anything else with shares, such as comparing them.

func (c *chain) hasShares(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool { return c.shares[n.Local] != nil })
}

func (c *chain) involves(n *ir.Node) bool { return c.hasShares(n) || c.hasPools(n) }

// isCommon reports whether n is plain, and comes out the same however often it is worked out.
func (c *chain) isCommon(n *ir.Node) bool { return !c.hasShares(n) && n.Effects()&ir.Throws == 0 }

func (c *chain) sow(count *ir.Node) *ir.Node {
	s := seed{count, &ir.Local{Type: value.Number}}
	c.seeds, c.seeded[s.has] = append(c.seeds, s), true
	return c.at.Get(s.has)
}

// once shares out a plain value. One that is the size of a seed gives 1 to each of its dice.
// Any other goes whole to the first seed.
func (c *chain) once(n *ir.Node) *ir.Node {
	none := value.Int(0)
	switch known := c.known(n); {
	case n.Type.Kind == value.ListKind && isConst(n):
		none = value.ListOf(nil)
	case !n.Type.IsAmount():
		return nil
	case known != nil:
		for _, s := range c.seeds {
			if alike(s.count, known, nil, nil) {
				return c.at.Node(ir.Block, n.Type, n, c.at.Get(s.has))
			}
		}
	}
	return c.at.Node(ir.If, n.Type, c.at.Get(c.seeds[0].has).As(value.YesNo), n, c.at.Const(n.Type, none))
}

// known returns a plain number without its checks, in terms that can be worked out before the chain, or nil.
func (c *chain) known(n *ir.Node) *ir.Node {
	if n.Does(ir.Checks) || n.Is(ir.Apply, ir.Fit) {
		return c.known(n.Args[0])
	}
	if meaning, inner := c.given[n.Local]; inner || c.shares[n.Local] != nil {
		return meaning
	}
	if mayFail(n) || !isCalculation(n) && !slices.Contains(plainOps, n.Op) {
		return nil
	}
	if n = n.Rewritten(c.known); slices.Contains(n.Args, nil) {
		return nil
	}
	return n
}

var plainOps = []ir.Op{ir.Const, ir.GetLocal, ir.GetGlobal, ir.GetField, ir.If}

func (c *chain) share(n *ir.Node) *ir.Node {
	if !c.involves(n) {
		return c.once(n)
	}
	if c.hasShares(n) {
		return c.split(n)
	}
	tried := c.copy()
	if shared := tried.split(n); shared != nil {
		*c = *tried
		return shared
	}
	return c.once(n)
}

// with returns n with other arguments, or nil if one of them is.
func with(n *ir.Node, args ...*ir.Node) *ir.Node {
	if slices.Contains(args, nil) {
		return nil
	}
	return n.With(args...)
}

func (c *chain) split(n *ir.Node) *ir.Node {
	switch {
	case n.Op == ir.GetLocal:
		return ir.At(n.Span).Get(c.shares[n.Local]).As(n.Type)
	case n.Op == ir.Add, n.Op == ir.Sub:
		return c.guard(with(n, c.share(n.Args[0]), c.share(n.Args[1])), nil)
	case n.Op == ir.Mul && c.isCommon(n.Args[0]):
		return c.guard(with(n, n.Args[0], c.share(n.Args[1])), nil)
	case n.Op == ir.Mul && c.isCommon(n.Args[1]):
		return c.guard(with(n, c.share(n.Args[0]), n.Args[1]), nil)
	case n.Op == ir.If, n.Op == ir.Switch:
		// What one arm made of an earlier local would be taken to hold in the others too.
		if slices.ContainsFunc(writtenIn(n), func(l *ir.Local) bool { _, earlier := c.given[l]; return earlier }) {
			return nil
		}
		return c.arms(n, c.share)
	case n.Op == ir.Block:
		args := make([]*ir.Node, len(n.Args))
		for i, step := range n.Args[:len(args)-1] {
			args[i] = c.step(step, n)
		}
		args[len(args)-1] = c.share(n.Args[len(args)-1])
		return with(n, args...)
	case n.Op == ir.Call:
		return c.follow(n)
	case c.guards[n.Native]:
		return with(n, c.share(n.Args[0]), c.at.Node(ir.Mul, value.Number, n.Args[1], c.at.Get(c.dice)))
	case n.Type.IsAmount() && (n.Does(ir.Checks) || n.Is(ir.Apply, ir.Fit)):
		return c.guard(c.share(n.Args[0]), n)
	case isLength(n), n.Does(ir.Joins):
		return with(n, n.Rewritten(c.share).Args...)
	case n.Op == ir.Sum && !c.hasShares(n.Args[1]):
		return c.guard(with(n, c.items(n), n.Args[1]), nil)
	case (n.Op == ir.Map || n.Op == ir.Filter) && !c.hasShares(n.Args[1]):
		return with(n, c.items(n), n.Args[1])
	case n.Op == ir.Pool && !c.hasShares(n.Args[1]), n.Is(ir.Throw, ir.Faces):
		return with(n, c.count(n.Args[0]), n.Args[1])
	}
	return nil
}

func (c *chain) arms(n *ir.Node, share func(*ir.Node) *ir.Node) *ir.Node {
	if !c.isCommon(n.Args[0]) {
		return nil
	}
	return with(n, append(n.Args[:1:1], n.With(n.Args[1:]...).Rewritten(share).Args...)...)
}

// count is share for the size of a pool, which is a seed if that is known beforehand.
func (c *chain) count(n *ir.Node) *ir.Node {
	if known := c.known(n); known != nil && !c.isSingle(n) {
		return c.at.Node(ir.Block, n.Type, n, c.sow(known))
	}
	seeds, linked := len(c.seeds), c.hasShares(n)
	shared := c.share(n)
	if linked || len(c.seeds) > seeds {
		c.links++
	}
	return shared
}

// items is share for the list that n goes through.
func (c *chain) items(n *ir.Node) *ir.Node {
	list := n.Args[0]
	count := countOf(n)
	if count == nil {
		return c.share(list)
	}
	// A loop may have fewer than no rounds, but then they would not be the sum of their shares.
	rounds := c.count(count)
	if rounds != nil && !c.isSingle(rounds) {
		rounds = c.guard(rounds, c.at.Apply(someDice, value.Number))
	}
	return with(list, list.Args[0], rounds)
}

// follow is share for a call, whose rule is copied in.
func (c *chain) follow(call *ir.Node) *ir.Node {
	const deepest = 4
	body := withoutLastReturn(call.Func.Body)
	if returns(body) {
		body = withoutReturns([]*ir.Node{call.Func.Body}, call.Func.Result)
	}
	if body == nil || c.depth == deepest {
		return nil
	}
	c.depth++
	defer func() { c.depth-- }()
	steps, renamed := c.at.Steps(), map[*ir.Local]*ir.Local{}
	body = rename(body, renamed)
	for i, p := range call.Func.Params {
		steps.Add(steps.Set(cmp.Or(renamed[p], &ir.Local{Type: p.Type}), call.Args[i]))
	}
	steps.Add(body)
	return c.split(steps.Block(call.Type))
}

// step is share for a step within some whole, to which its new locals belong.
func (c *chain) step(n, whole *ir.Node) *ir.Node {
	switch {
	case n.Op == ir.Block && n.Type.Kind == value.NothingKind:
		return with(n, n.Rewritten(func(step *ir.Node) *ir.Node { return c.step(step, whole) }).Args...)
	case c.isCommon(n):
		if n.Op == ir.SetLocal {
			c.note(n, whole)
		}
		return n
	case n.Op == ir.SetLocal:
		shared := c.share(n.Args[0])
		if shared == nil {
			return nil
		}
		return c.at.Set(c.shareOf(n.Local), shared)
	case n.Type.Kind != value.NothingKind:
		return c.share(n)
	}
	// A step that may or may not change a local needs it to be shared out first.
	steps, mentions := c.at.Steps(), mentionsIn(n)
	for _, local := range writtenIn(n) {
		_, inner := c.given[local]
		if c.shares[local] != nil || !inner && c.mentions[local] <= mentions[local] {
			continue
		}
		start := c.once(c.at.Get(local))
		if start == nil {
			return nil
		}
		steps.Add(steps.Set(c.shareOf(local), start))
	}
	var shared *ir.Node
	switch {
	case n.Op == ir.If, n.Op == ir.Switch:
		shared = c.arms(n, func(arm *ir.Node) *ir.Node { return c.step(arm, whole) })
	case n.Op == ir.Each && !stopsOutside(n.Args[1]):
		shared = with(n, c.items(n), c.round(n.Args[1]))
	}
	if shared == nil {
		return nil
	}
	steps.Add(shared)
	return steps.Block(value.Nothing)
}

func writtenIn(n *ir.Node) (locals []*ir.Local) {
	n.Walk(func(n *ir.Node) bool {
		if n.Op == ir.SetLocal && !slices.Contains(locals, n.Local) {
			locals = append(locals, n.Local)
		}
		return true
	})
	return locals
}

// note remembers what a plain local stands for, or nil if that is not known.
func (c *chain) note(set, whole *ir.Node) {
	meaning := c.known(set.Args[0])
	if countWrites(nil, whole, map[*ir.Local]int{})[set.Local] > 1 {
		meaning = nil
	}
	c.given[set.Local] = meaning
}

func (c *chain) shareOf(local *ir.Local) *ir.Local {
	if c.shares[local] == nil {
		c.shares[local] = &ir.Local{Type: local.Type}
		delete(c.given, local)
	}
	return c.shares[local]
}

// round is share for the body of a loop over shares, which may do no more with any than add to it.
func (c *chain) round(n *ir.Node) *ir.Node {
	share := c.shares[n.Local]
	if share == nil {
		return with(n, n.Rewritten(c.round).Args...)
	}
	if n.Op != ir.SetLocal {
		return nil
	}
	sum := n.Args[0]
	adds := sum.Op == ir.Add || sum.Op == ir.Sub || sum.Does(ir.Joins)
	if !adds || sum.Args[0].Op != ir.GetLocal || sum.Args[0].Local != n.Local || c.hasShares(sum.Args[1]) {
		return nil
	}
	if sum = sum.With(c.at.Get(share), sum.Args[1]); sum.Type.IsAmount() {
		sum = c.guard(sum, nil)
	}
	return c.at.Set(share, sum)
}

var errUnshared = errors.New("a chain cannot be weighed die by die")

// guard passes on a share only if it is whole, and if the total would fit, and pass some check, were every die to give
// as much. A check allows a run of whole numbers. So if no die can fail its guard, no total can fail the check.
func (c *chain) guard(share, check *ir.Node) *ir.Node {
	if share == nil {
		return nil
	}
	native := &ir.Native{Role: ir.Checks, Run: func(_ *ir.Context, args []value.Value) (value.Value, error) {
		total, err := value.Mul(args[0], args[1])
		if err == nil && check != nil {
			_, err = check.Native.Run(&ir.Context{Node: check}, []value.Value{total})
		}
		if err != nil || !args[0].Plain() {
			return total, errUnshared
		}
		return args[0], nil
	}}
	c.guards[native] = true
	return c.at.Apply(native, share.Type, share, c.at.Get(c.dice))
}

func isSomeDice(v value.Value) bool { return v.Plain() && 0 <= v.N && v.N <= limit.Dice }

var someDice = &ir.Native{Run: func(_ *ir.Context, args []value.Value) (value.Value, error) {
	if !isSomeDice(args[0]) {
		return args[0], errUnshared
	}
	return args[0], nil
}}

// allDice adds up the sizes of a chain's seeds. It gives 0 if one is no size for a pool.
var allDice = ops.Safe(func(_ *ir.Context, counts []value.Value) (all value.Value) {
	for _, count := range counts {
		if !isSomeDice(count) {
			return value.Int(0)
		}
		all.N += count.N
	}
	return all
})
