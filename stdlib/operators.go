package stdlib

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

func styled(n *ir.Node, style ir.Style) *ir.Node {
	n.Style = style
	return n
}

// Format joins values, as they print, into a text.
func Format(at ir.At, parts ...*ir.Node) *ir.Node {
	switch {
	case len(parts) == 0:
		return at.Text("")
	case len(parts) == 1 && parts[0].Op == ir.Const && parts[0].Type.Kind == value.TextKind:
		return at.Const(value.Text, parts[0].Value)
	case len(parts) == 1 && parts[0].Type.Kind == value.TextKind:
		return parts[0].As(value.Text)
	}
	return at.Apply(format, value.Text, parts...)
}

var format = &ir.Native{Safe: true, Prints: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	var text strings.Builder
	for i, v := range args {
		if text.WriteString(c.Heap.Print(c.Node.Args[i].Type, v)); text.Len() > limit.Text {
			return v, value.Overflow("this text is over the limit of %d MB", limit.Text>>20).Hintf("Say it in shorter pieces.")
		}
	}
	c.Steps -= int64(text.Len() / 16)
	return value.TextOf(text.String()), nil
}}

// Listing makes a list, or a table's row, of some values.
func Listing(at ir.At, t *value.Type, items ...*ir.Node) *ir.Node {
	if slices.ContainsFunc(items, func(n *ir.Node) bool { return n.Op != ir.Const }) {
		return styled(at.Apply(listing, t, items...), ir.Listing)
	}
	fixed := make(values, len(items))
	for i, item := range items {
		fixed[i] = item.Value
	}
	return at.Const(t, value.ListOf(fixed))
}

var listing = phrased(listPhrase, &ir.Native{Safe: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	return bounded(value.ListOf(slices.Clone(args)))
}})

// bounded refuses a list that is too long, or that holds lists too long to read through.
func bounded(list value.Value) (value.Value, error) {
	if list.Size() > limit.Steps {
		return list, tooManyItems(list.Size())
	}
	return list, tooManyItems(int64(len(list.Items())))
}

// Join puts one list after another.
func Join(at ir.At, a, b *ir.Node) *ir.Node {
	return at.Apply(join, value.Common(a.Type, b.Type), a, b)
}

var join = phrased(listPhrase, &ir.Native{Safe: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	if err := tooManyItems(int64(len(args[0].Items()) + len(args[1].Items()))); err != nil {
		return args[0], err
	}
	joined, copied := args[0].Append(args[1].Items()...)
	c.Steps -= copyCost(copied)
	return bounded(joined)
}})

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

var whole = &ir.Native{Run: fit.Run, Quick: func(v, _ value.Value) (value.Value, bool) { return v, v.Plain() }}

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
	c.Steps -= copyCost(int(args[0].Size()))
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
	return diag.Problem("%s must be %s, not %s", what, holds, value.Decimal(v)).Advise(hint)
}

// Range makes the list of whole numbers from one to another.
func Range(at ir.At, from, to *ir.Node) *ir.Node {
	return styled(at.Apply(wholeNumbers, value.List(value.Number), Whole(from, "the end of a range"), Whole(to, "the end of a range")), ir.Range)
}

var wholeNumbers = worded("$1 to $2", &ir.Native{Safe: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	from, to := args[0].N, args[1].N
	if from > to {
		return value.ListOf(nil), nil
	}
	n := int64(min(uint64(to-from), math.MaxInt64-1)) + 1
	if err := tooManyItems(n); err != nil {
		return value.Value{}, err
	}
	c.Steps -= n
	list, items := c.Arena.Plains(int(n))
	for i := range items {
		items[i] = value.Int(from + int64(i))
	}
	return list, nil
}})

// In tests whether a list holds an item.
func In(at ir.At, item, list *ir.Node) *ir.Node {
	if list.Is(ir.Apply, ir.Range) {
		return at.Apply(between, value.YesNo, item, list.Args[0], list.Args[1])
	}
	return at.Apply(contains, value.YesNo, item, list)
}

var between = worded("$1 is from $2 to $3", safe(func(_ *ir.Context, args values) value.Value {
	return value.Bool(value.Range{Low: args[1].N, High: args[2].N}.Holds(args[0]))
}))

var contains = worded("$1 is among $2", safe(func(c *ir.Context, args values) value.Value { return value.Bool(search(c, args[1], args[0]) >= 0) }))

// ItemAt takes an item from a list by its position.
func ItemAt(at ir.At, list, position *ir.Node) *ir.Node {
	return styled(at.Apply(itemAt, list.Type.Item, list, position), ir.Item)
}

var itemAt = worded("number $2 of $1", &ir.Native{Picks: true, Quick: item, Run: func(_ *ir.Context, args values) (value.Value, error) {
	if v, there := item(args[0], args[1]); there {
		return v, nil
	}
	return value.Value{}, noItem(args[0], args[1])
}})

func item(list, position value.Value) (value.Value, bool) {
	if items, i := list.Items(), uint64(position.N-1); position.Plain() && i < uint64(len(items)) {
		return items[i], true
	}
	return value.Value{}, false
}

func noItem(list, i value.Value) error {
	return diag.Problem("there is no item %s in a list of %d", value.Decimal(i), len(list.Items())).
		Hintf("Items are counted from 1, and count(list) says how many there are.")
}

// WithItem makes a list with the item at one position changed.
func WithItem(at ir.At, list, position, item *ir.Node) *ir.Node {
	return styled(at.Apply(withItem, list.Type, list, position, item), ir.Edit)
}

var withItem = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	if _, err := itemAt.Run(c, args); err != nil {
		return args[0], err
	}
	items := slices.Clone(args[0].Items())
	items[args[1].N-1] = args[2]
	c.Steps -= copyCost(len(items))
	return bounded(value.ListOf(items))
}}

// PlaceOf finds where in a list the record of some name is.
func PlaceOf(at ir.At, list, name *ir.Node) *ir.Node {
	return at.Apply(placeOf, value.Number, list, name)
}

// Named takes from a list the record of some name.
func Named(at ir.At, list, name *ir.Node) *ir.Node {
	return at.Apply(named, list.Type.Item, list, name)
}

var named = worded("$2 among $1", &ir.Native{Searches: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	c.Steps -= args[0].Size() + args[1].Size()
	return c.Heap.Named(c.Node.Args[0].Type.Item, args[0].Items(), args[1].Text())
}})

var placeOf = &ir.Native{Searches: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	found, err := named.Run(c, args)
	return value.Int(int64(slices.Index(args[0].Items(), found) + 1)), err
}}

// Cell takes one result from a table's row.
func Cell(at ir.At, row *ir.Node, column *value.Field) *ir.Node {
	node := styled(at.Apply(cell, column.Type, row), ir.Cell)
	node.Field = column
	return node
}

var cell = safe(func(c *ir.Context, args values) value.Value { return args[0].Items()[c.Node.Field.Index] })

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
	return value.Int(along(int64(axis.Climb(args[0], moving)), args[1].N, len(axis.Keys))), nil
}}

// Explain says what a Lookup with these arguments does, as in "7 (7+)".
func Explain(at ir.At, axis *ir.Axis, args []*ir.Node) *ir.Node {
	node := at.Apply(explain, value.Text, args...)
	node.Axis = axis
	return node
}

var explain = safe(func(c *ir.Context, args values) value.Value {
	axis := c.Node.Axis
	key := axis.Print(args[0])
	if axis.Rounding != "" {
		return value.TextOf(explainRung(axis, key, args[0], args[1].N, args[2:]))
	}
	i, _ := axis.Match(args[0], args[1:])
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
		text += fmt.Sprintf(", shifted %+d to %s", shift, axis.Label(int(along(int64(rung), shift, len(axis.Keys))), moving))
	}
	return text
}
