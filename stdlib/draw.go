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
	stocked := ops.Stock(c.At, bag, wanted)
	rest := s.Var(stocked)

	taken := ops.Take(c.At, "draw from "+names.Spaced(stocked.Text), rest)
	if c.n == 2 {
		taken = c.Bind(ir.Map, bag.Type, &ir.Local{Type: value.Number}, ops.Range(c.At, c.Int(1), wanted), taken)
	}
	taken = s.Hold(taken)
	s.Add(put(c.Get(rest)))
	return s.Give(taken)
}

var drawSize = check(func(v value.Value) error {
	if !v.Plain() || v.N < 0 {
		return diag.OutOfRange.Problem("cannot draw %s items", value.Decimal(v)).
			Hintf("It needs a whole number, 0 or more.")
	}
	return nil
})
