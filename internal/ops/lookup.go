package ops

import (
	"fmt"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// Cell takes one result from a table's row.
func Cell(at ir.At, row *ir.Node, column *value.Field) *ir.Node {
	node := styled(at.Apply(cell, column.Type, row), ir.Cell)
	node.Field = column
	return node
}

var cell = Safe(func(c *ir.Context, args values) value.Value { return args[0].Items()[c.Node.Field.Index] })

// Lookup finds which of an axis's keys a value picks. The arguments are the value, for a
// ladder its shift, and then the axis's moving bounds.
func Lookup(at ir.At, axis *ir.Axis, args []*ir.Node) *ir.Node {
	native := findKey
	if axis.Rounding != "" {
		native = findRung
	}
	node := styled(at.Apply(native, value.Number, args...), ir.Lookup)
	node.Axis = axis
	return node
}

var findKey = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	i, err := c.Node.Axis.Find(args[0], args[1:])
	return value.Int(int64(i)), err
}}

var findRung = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	axis, moving := c.Node.Axis, args[2:]
	if len(moving) > 0 {
		if problem := axis.Falls(moving); problem != nil {
			return value.Value{}, problem
		}
	}
	return value.Int(Along(int64(axis.Climb(args[0], moving)), args[1].N, len(axis.Keys))), nil
}}

// Explain says what a Lookup with these arguments does, as in "7 (7+)".
func Explain(at ir.At, axis *ir.Axis, args []*ir.Node) *ir.Node {
	node := at.Apply(explain, value.Text, args...)
	node.Axis = axis
	return node
}

var explain = Safe(func(c *ir.Context, args values) value.Value {
	axis := c.Node.Axis
	key := axis.Print(args[0])
	if axis.Rounding != "" {
		return value.TextOf(explainRung(axis, key, args[0], args[1].N, args[2:]))
	}
	i, _ := axis.Match(args[0], args[1:])
	if axis.Picking == ir.ByCondition {
		return value.TextOf(axis.Label(i, nil))
	}
	if label := axis.Label(i, args[1:]); label != "" && names.Loose(label) != names.Loose(key) {
		key += " (" + label + ")"
	}
	return value.TextOf(key)
})

func explainRung(axis *ir.Axis, text string, key value.Value, shift int64, moving values) string {
	rung := axis.Climb(key, moving)
	if label := axis.Label(rung, moving); label != text {
		text += " counts as " + label
	}
	if shift != 0 {
		text += fmt.Sprintf(", shifted %+d to %s", shift, axis.Label(int(Along(int64(rung), shift, len(axis.Keys))), moving))
	}
	return text
}

// Along moves some places among n, stopping at the ends.
func Along(from, places int64, n int) int64 {
	return from + min(max(places, -from), int64(n-1)-from)
}
