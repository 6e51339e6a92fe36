package ops

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// Length gives how many items a list has.
func Length(at ir.At, list *ir.Node) *ir.Node { return at.Apply(length, value.Number, list) }

var length = Worded("the number of $1", &ir.Native{Safe: true, Counts: true, Run: countItems})

func countItems(_ *ir.Context, args values) (value.Value, error) {
	return value.Int(int64(len(args[0].Items()))), nil
}

// Stock passes on a bag that has as many items as are about to be drawn.
func Stock(at ir.At, bag, wanted *ir.Node) *ir.Node {
	n := styled(at.Apply(holdsEnough, bag.Type, bag, wanted), ir.Stock)
	n.Text = names.Short(bag.Span.Text())
	return n
}

var holdsEnough = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	bag, left, wanted := c.Node.Text, len(args[0].Items()), args[1].N
	switch {
	case wanted <= int64(left):
		return args[0], nil
	case left == 0:
		return args[0], diag.NoSuchItem.Problem("cannot draw from %s, which is empty", bag).
			Hintf("Test count(%s) > 0 first, or fill it again.", bag)
	}
	return args[0], diag.NoSuchItem.Problem("cannot draw %d from %s, which has only %s",
		wanted, bag, names.Count(left, "item")).
		Hintf("To take as many as there are, write draw(%[1]s, min(%[2]d, count(%[1]s))).", bag, wanted)
}}

// Take draws one item from the list in a local, which must have some. Name is what the throw is called.
func Take(at ir.At, name string, bag *ir.Local) *ir.Node {
	steps, left := at.Steps(), at.Get(bag)
	place := steps.Hold(styled(Showing(at, name, Length(at, left), left), ir.Drawn))
	drawn := steps.Hold(ItemAt(at, left, place))
	steps.Add(at.Set(bag, Drop(at, left, place)))
	return steps.Give(drawn)
}

// Drop makes a list without the item at a position that it has.
func Drop(at ir.At, list, position *ir.Node) *ir.Node {
	return at.Apply(drop, list.Type, list, position)
}

var drop = Safe(func(c *ir.Context, args values) value.Value {
	return Remove(c, args[0].Items(), int(args[1].N-1))
}).As(ir.Drops)

// Remove returns a list of all the items but one.
func Remove(c *ir.Context, items []value.Value, index int) value.Value {
	c.Steps -= CopyCost(len(items))
	return value.ListOf(slices.Concat(items[:index], items[index+1:]))
}
