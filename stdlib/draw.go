package stdlib

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// draw lowers the taking of one item, or of a list of them, out of a bag.
// The bag is stored only once, at the end, so it is read and written as a `set` would.
func draw(c call) *ir.Node {
	s := c.Steps()
	bag, put := c.Place(0, s)
	bag, item := c.asList(bag)
	wanted := c.Int(1)
	if c.n == 2 {
		wanted = c.checked(drawSize, c.Need(1, value.Number))
	}
	if item.IsUnknown() || wanted.Type.IsUnknown() {
		return c.Broken()
	}
	wanted = s.Hold(wanted)
	stocked := c.Apply(holdsEnough, bag.Type, bag, wanted)
	stocked.Style = ir.Stock
	stocked.Text = names.Short(bag.Span.Text())
	rest := s.Var(stocked)

	one := c.Steps()
	left := c.Get(rest)
	throw := ops.Showing(c.At, "draw from "+names.Spaced(stocked.Text), c.Apply(length, value.Number, left), left)
	throw.Style = ir.Drawn
	place := one.Hold(throw)
	drawn := one.Hold(ops.ItemAt(c.At, left, place))
	one.Add(c.Set(rest, c.Apply(removeAt, bag.Type, left, place)))
	taken := one.Give(drawn)
	if c.n == 2 {
		taken = c.Bind(ir.Map, bag.Type, &ir.Local{Type: value.Number}, ops.Range(c.At, c.Int(1), wanted), taken)
	}
	taken = s.Hold(taken)
	s.Add(put(left))
	return s.Give(taken)
}

var drawSize = check(func(v value.Value) error {
	if !v.Plain() || v.N < 0 {
		return diag.OutOfRange.Problem("cannot draw %s items", value.Decimal(v)).
			Hintf("It needs a whole number, 0 or more.")
	}
	return nil
})

// holdsEnough passes on a bag that has the items that are wanted.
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
