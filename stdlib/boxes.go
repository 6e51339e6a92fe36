package stdlib

import (
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

const (
	// Both squares are in the fonts of the oldest Windows console, which the ballot boxes are not.
	emptyBox, goneBox = "□", "■"
	boxesInAGroup     = 5
	// mostBoxes is as many as anyone would count. A greater number is written in figures.
	mostBoxes = 100
)

var textBuiltins = []*Builtin{
	{
		Name: "tick_boxes", Usage: "tick_boxes(6, 8)", params: []string{"left", "total"},
		Help: "Boxes to cross off, in fives, with those already gone filled in: □□□□□ □■■.",
		lower: func(c call) *ir.Node {
			left := ops.Whole(c.Need(0, value.Number), "the number of boxes left")
			total := c.checked(boxCount, c.Need(1, value.Number))
			return c.Apply(tickBoxes, value.Text, left, total)
		},
	},
}

var boxCount = check(func(v value.Value) error {
	if !v.Plain() || v.N < 0 {
		return diag.OutOfRange.Problem("there cannot be %s boxes", value.Decimal(v)).
			Hintf("The total must be a whole number, 0 or more.")
	}
	return nil
})

var tickBoxes = ops.Worded("$2 boxes, of which $1 are left", &ir.Native{Run: drawBoxes})

func drawBoxes(c *ir.Context, args values) (value.Value, error) {
	// Losses may well be more than a unit had, so fewer than none left is no mistake.
	left, total := max(0, args[0].N), args[1].N
	if left > total {
		return value.Value{}, diag.OutOfRange.Problem("there cannot be %d boxes left out of %d", left, total).
			Hintf("Give the number left first, and then the total, as in tick_boxes(6, 8).")
	}
	if total > mostBoxes {
		return value.TextOf(names.Thousands(left) + " of " + names.Thousands(total)), nil
	}
	c.Steps -= ops.CopyCost(int(total))
	var row strings.Builder
	for i := range total {
		if i > 0 && i%boxesInAGroup == 0 {
			row.WriteString(" ")
		}
		if i < left {
			row.WriteString(emptyBox)
		} else {
			row.WriteString(goneBox)
		}
	}
	return value.TextOf(row.String()), nil
}
