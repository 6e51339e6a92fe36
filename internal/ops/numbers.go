package ops

import (
	"math"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

var anyWhole = &value.Type{Kind: value.NumberKind, Range: &value.Range{Low: math.MinInt64, High: math.MaxInt64}}

// Whole passes on a number that must be whole. What says what it is for.
func Whole(n *ir.Node, what string) *ir.Node {
	if n.Op == ir.Const && n.Value.Plain() || n.Type.IsUnknown() {
		return n
	}
	node := Fit(n, anyWhole, what)
	node.Native = whole
	return node
}

var whole = &ir.Native{Run: fit.Run, OnlyWhole: true, Role: ir.Checks}

// Fit passes on a value that must lie in the range of t. What names the place where it is stored.
func Fit(n *ir.Node, t *value.Type, what string) *ir.Node {
	node := styled(ir.At(n.Span).Apply(fit, t, n), ir.Fit)
	node.Text = what
	return node
}

var fit = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	if r := c.Node.Type.Range; r != nil && r.Holds(args[0]) {
		return args[0], nil
	}
	c.Steps -= CopyCost(int(args[0].Size()))
	return args[0], Misfit(c.Node.Type, args[0], c.Node.Text)
}}

// Misfit returns an error if v is outside the range of t.
func Misfit(t *value.Type, v value.Value, what string) error {
	if t.Kind == value.ListKind {
		for _, item := range v.Items() {
			if err := Misfit(t.Item, item, "an item of "+what); err != nil {
				return err
			}
		}
		return nil
	}
	if t.Range == nil || t.Range.Holds(v) {
		return nil
	}
	holds, hint := t.Range.Describe(), "Keep it within bounds with min, max or clamp, or widen the range."
	if t == anyWhole {
		holds = "a whole number"
	}
	if !v.Plain() {
		hint = "Round it with floor, ceil or round."
	}
	return diag.OutOfRange.Problem("%s must be %s, not %s", what, holds, value.Decimal(v)).Advise(hint)
}

// Dice returns the throw of count dice.
func Dice(at ir.At, count, sides int64) *ir.Node {
	if sides != 66 {
		return at.Node(ir.Throw, value.Number, at.Int(count), at.Int(sides))
	}
	one := at.Styled(ir.Throw, ir.Digits, value.Number, at.Int(2), at.Int(6))
	if count == 1 {
		return one
	}
	it := &ir.Local{Type: value.Number}
	return at.Bind(ir.Sum, value.Number, it, Pool(at, at.Int(count), one), at.Get(it))
}

// Pool throws an item n times, and gives the list in the order of a pool.
func Pool(at ir.At, n, item *ir.Node) *ir.Node {
	node := at.Node(ir.Pool, value.List(item.Type), n, item)
	node.Native = poolOrder
	return node
}

var poolOrder = &ir.Native{Safe: true, Prints: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	items := slices.Clone(args[0].Items())
	slices.SortFunc(items, c.Heap.PoolOrder(c.Node.Type.Item))
	return value.ListOf(items), nil
}}

// best picks the argument that compares furthest in one direction.
func best(direction int) *ir.Native {
	return &ir.Native{Safe: true, Rising: true, Extreme: direction, Run: func(_ *ir.Context, args values) (value.Value, error) {
		found := args[0]
		for _, v := range args[1:] {
			if value.Compare(v, found) == direction {
				found = v
			}
		}
		return found, nil
	}}
}

var lower, higher = Phrased(bestPhrase("lower", "lowest"), best(-1)), Phrased(bestPhrase("higher", "highest"), best(1))

// Min returns the lowest of some values.
func Min(at ir.At, args ...*ir.Node) *ir.Node { return at.Apply(lower, args[0].Type, args...) }

// Max returns the highest of some values.
func Max(at ir.At, args ...*ir.Node) *ir.Node { return at.Apply(higher, args[0].Type, args...) }

// Clamp holds x between low and high.
func Clamp(at ir.At, t *value.Type, x, low, high *ir.Node) *ir.Node {
	return at.Apply(clamp, t, x, low, high)
}

var clamp = Worded("$1, held between $2 and $3", &ir.Native{Rising: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	x, low, high := args[0], args[1], args[2]
	switch {
	case value.Compare(low, high) > 0:
		return x, diag.WrongWayRound.Problem("the low limit, %s, is above the high one, %s",
			c.Heap.Print(c.Node.Type, low), c.Heap.Print(c.Node.Type, high)).
			Hintf("Put the lower one first.")
	case value.Compare(x, low) < 0:
		return low, nil
	case value.Compare(x, high) > 0:
		return high, nil
	}
	return x, nil
}})
