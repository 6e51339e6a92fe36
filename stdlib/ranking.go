package stdlib

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

var rankingBuiltins = []*Builtin{
	{
		Name: "sort", Usage: "sort(units, it.stands)", params: []string{"list", "value"}, optional: 1, variadic: true,
		Help: "The list in rising order, of the items or of a value for each. " +
			"Further values break ties, and any ties that are left keep their order.",
		lower: func(c call) *ir.Node {
			list, item := c.items(c.itemHint())
			return c.ranked(sortBy, list.Type, list, c.keys(list, item, "sort by"))
		},
	},
	{
		Name: "least", Usage: "least(units, it.stands)", params: []string{"list", "value"}, optional: 1, variadic: true,
		Help:  "The item with the lowest value. Further values break ties, and then the earliest item is taken.",
		lower: best(-1, "lowest"),
	},
	{
		Name: "most", Usage: "most(units, it.stands)", params: []string{"list", "value"}, optional: 1, variadic: true,
		Help:  "The item with the highest value. Further values break ties, and then the earliest item is taken.",
		lower: best(1, "highest"),
	},
	{
		Name: "sets", Usage: "sets(roll(5, d6))", params: []string{"list", "value"}, optional: 1,
		Help: "The sizes of the groups of like items, or of items with a like value, largest first.",
		lower: func(c call) *ir.Node {
			list, item := c.items(nil)
			if c.n == 2 {
				list = c.mapped(list, item, nil)
			}
			return c.Apply(setSizes, value.List(value.Number), list)
		},
	},
}

// keys checks what the items of a list are ranked by, and returns the list with a key for each.
func (c call) keys(list *ir.Node, item *value.Type, verb string) *ir.Node {
	it, first := c.each(list, item, nil)
	keys := []*ir.Node{first}
	for i := 2; i < c.n; i++ {
		c.WithIt(it, func() { keys = append(keys, c.Check(i, nil)) })
	}
	row := &value.Type{Kind: value.RowKind, Record: &value.Record{}}
	for i, key := range keys {
		switch ordered := orders(key.Type) || key.Type.Kind == value.BoolKind; {
		case item.IsUnknown():
			return c.Broken()
		case !ordered && c.n == 1:
			return c.wrong(list, "to be told what to "+verb)
		case !ordered:
			return c.wrong(key, "a number, a word or text to "+verb)
		}
		row.Record.Fields = append(row.Record.Fields, &value.Field{Type: key.Type, Index: i})
	}
	key := first
	if len(keys) > 1 { // rows compare cell by cell, so later keys break ties
		key = c.Apply(keyRow, row, keys...)
	}
	return c.Bind(ir.Map, value.List(key.Type), it, list, key)
}

var keyRow = ops.Phrased(
	func(_ *ir.Node, keys []string) string { return strings.Join(keys, ", then ") },
	ops.Safe(func(_ *ir.Context, args values) value.Value { return value.ListOf(slices.Clone(args)) }))

// ranked hands a list and its keys to a Native, working the list out only once.
func (c call) ranked(how *ir.Native, t *value.Type, list, keys *ir.Node) *ir.Node {
	if keys.Op == ir.Broken {
		return keys
	}
	s := c.Steps()
	held := s.Hold(list)
	n := c.Apply(how, t, held, keys.With(held, keys.Args[1]))
	n.Style = ir.Ranking
	return s.Give(n)
}

// best lowers a call for the first item whose key is furthest in one direction.
func best(direction int, end string) func(call) *ir.Node {
	find := &ir.Native{Picks: true, Run: func(c *ir.Context, args values) (value.Value, error) {
		keys := args[1].Items()
		if len(keys) == 0 {
			return value.Value{}, emptyList("find the " + end + " of")
		}
		c.Steps -= args[1].Size()
		found := 0
		for i, key := range keys {
			if value.Compare(key, keys[found]) == direction {
				found = i
			}
		}
		return args[0].Items()[found], nil
	}}
	find.Phrase = func(_ *ir.Node, args []string) string {
		if args[0] == args[1] {
			return "the " + end + " of " + args[0]
		}
		return "the one of " + args[0] + " with the " + end + " " + args[1]
	}
	return func(c call) *ir.Node {
		list, item := c.items(c.hint)
		keys := c.keys(list, item, "go by")
		keys.Style = ir.Quiet
		return c.ranked(find, item, list, keys)
	}
}

// order returns the positions of some keys, from that of the lowest to that of the highest.
func order(c *ir.Context, keys value.Value) []int {
	c.Steps -= ops.SortingCost(keys)
	items, positions := keys.Items(), make([]int, len(keys.Items()))
	for i := range positions {
		positions[i] = i
	}
	slices.SortFunc(positions, func(a, b int) int {
		if order := value.Compare(items[a], items[b]); order != 0 {
			return order
		}
		return a - b
	})
	return positions
}

var sortBy = ops.Phrased(sortPhrase, ops.Safe(func(c *ir.Context, args values) value.Value {
	return pickOut(args[0], order(c, args[1]))
}))

// sortPhrase is given the list, and what it is sorted by.
func sortPhrase(_ *ir.Node, args []string) string {
	if args[0] == args[1] {
		return args[0] + " in rising order"
	}
	return args[0] + " in rising order of " + args[1]
}

var setSizes = ops.Worded("the sizes of the matching sets in $1", ops.Safe(func(c *ir.Context, args values) value.Value {
	c.Steps -= ops.SortingCost(args[0])
	items := slices.SortedFunc(slices.Values(args[0].Items()), value.Compare)
	var sizes values
	for i, item := range items {
		if i == 0 || !value.Equal(item, items[i-1]) {
			sizes = append(sizes, value.Int(0))
		}
		sizes[len(sizes)-1].N++
	}
	slices.SortFunc(sizes, func(a, b value.Value) int { return value.Compare(b, a) })
	return value.ListOf(sizes)
})).As(ir.Groups)
