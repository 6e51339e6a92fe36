package stdlib

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

var listBuiltins = []*Builtin{
	{
		Name: "count", Usage: "count(units, it.stands > 0)", params: []string{"list", "condition"}, optional: 1,
		Help: "How many items there are, or how many pass.",
		lower: func(c call) *ir.Node {
			list, item := c.items(nil)
			switch {
			case c.n == 2:
				it, test := c.test(item)
				return c.Bind(ir.Sum, value.Number, it, list, test)
			case list.Op == ir.Filter:
				return c.Bind(ir.Sum, value.Number, list.Local, list.Args...)
			case item.Kind == value.BoolKind:
				c.Report(diag.WrongType.Errorf(list.Span, "this would count every yes and every no").
					Hintf("To count the successes, write count(%s, it is yes).", names.Short(list.Span.Text())).
					Replace(source.Span(c.At), "count("+list.Span.Text()+", it is yes)"))
				return c.Broken()
			}
			return ops.Length(c.At, list)
		},
	},
	{
		Name: "sum", Usage: "sum(units, it.stands)", params: []string{"list", "value"}, optional: 1,
		Help: "The total of the items, or of a value for each.",
		lower: func(c call) *ir.Node {
			list, item := c.items(nil)
			it, term := c.each(list, item, nil)
			switch {
			case !term.Type.IsAmount() && c.n == 1 && !item.IsUnknown():
				return c.wrong(list, "a list of numbers, or a number for each item")
			case !term.Type.IsAmount():
				return c.wrong(term, "a number for each item")
			case c.n == 1 && list.Op == ir.Map:
				list, it, term = list.Args[0], list.Local, list.Args[1]
			}
			t := value.Number
			if term.Type.Kind == value.PercentKind {
				t = value.Percent
			}
			return c.Bind(ir.Sum, t, it, list, term)
		},
	},
	{
		Name: "any", Usage: "any(units, it.in_cover)", params: []string{"list", "condition"}, optional: 1,
		Help:  "Whether at least one item passes. Every item is tested.",
		lower: func(c call) *ir.Node { return c.Test(ir.Greater, c.tally(true), c.Int(0)) },
	},
	{
		Name: "all", Usage: "all(units, it.in_cover)", params: []string{"list", "condition"}, optional: 1,
		Help:  "Whether no item fails. Every item is tested.",
		lower: func(c call) *ir.Node { return c.Test(ir.Equal, c.tally(false), c.Int(0)) },
	},
	{
		Name: "map", Usage: "map(units, it.name)", params: []string{"list", "value"},
		Help: "The list of a value for each item.",
		lower: func(c call) *ir.Node {
			list, item := c.items(nil)
			return c.mapped(list, item, c.itemHint())
		},
	},
	{
		Name: "highest", Usage: "highest(roll(4, d6), 3)", params: []string{"list", "n"},
		Help:  "The list of the top n, highest first.",
		lower: func(c call) *ir.Node { return c.keep(ir.Highest) },
	},
	{
		Name: "lowest", Usage: "lowest(roll(4, d6), 3)", params: []string{"list", "n"},
		Help:  "The list of the bottom n, lowest first.",
		lower: func(c call) *ir.Node { return c.keep(ir.Lowest) },
	},
	{
		Name: "first", Usage: "first(units)", params: []string{"list"},
		Help: "The first item.",
		lower: func(c call) *ir.Node {
			list, item := c.list(c.hint)
			n := c.Apply(ops.Worded("the first of $1", firstItem("take the first item of")), item, list)
			n.Style = ir.First
			return n
		},
	},
	{
		Name: "last", Usage: "last(units)", params: []string{"list"},
		Help: "The last item.",
		lower: func(c call) *ir.Node {
			list, item := c.list(c.hint)
			return c.Apply(lastItem, item, list)
		},
	},
	{
		Name: "reverse", Usage: "reverse(units)", params: []string{"list"},
		Help:  "The list from back to front.",
		lower: func(c call) *ir.Node { return c.rearrange(reversed) },
	},
	{
		Name: "unique", Usage: "unique([1, 2, 1])", params: []string{"list"},
		Help:  "The list less its repeats.",
		lower: func(c call) *ir.Node { return c.rearrange(unique) },
	},
	{
		Name: "copies", Usage: "copies(4, \"blank\")", params: []string{"n", "item"},
		Help: "A list of n of them, to build a deck or a bag.",
		lower: func(c call) *ir.Node {
			n, item := c.checked(listSize, c.Need(0, value.Number)), c.Check(1, c.itemHint())
			if item.Type.Kind == value.NothingKind {
				return c.wrong(item, "something to copy")
			}
			if item.Type.Kind == value.RecordKind {
				c.warnOfOneRecord(n, item)
			}
			return c.Apply(copies, value.List(item.Type), n, item)
		},
	},
	{
		Name: "without", Usage: "without([1, 2, 1], 1)", params: []string{"list", "item"},
		Help: "The list less the first such item, if it has one.",
		lower: func(c call) *ir.Node {
			list, item := c.list(c.itemHint())
			return c.Apply(without, list.Type, list, c.Need(1, item))
		},
	},
	{
		Name: "position", Usage: "position([4, 5, 6], 5)", params: []string{"list", "item"},
		Help: "Where the item first is, counting from 1. It is an error if it is not there.",
		lower: func(c call) *ir.Node {
			list, item := c.list(nil)
			return c.Apply(position, value.Number, list, c.Need(1, item))
		},
	},
	{
		Name: "share_out", Usage: "share_out(d100, 1..100, units)", params: []string{"score", "scores", "list"},
		Help:  "Shares the scores evenly among the items, in order, and gives the item whose share holds the score.",
		lower: shareOut,
	},
}

// tally counts the items that pass, or those that fail.
func (c call) tally(passes bool) *ir.Node {
	list, item := c.items(nil)
	it := &ir.Local{Type: item}
	test := c.Get(it)
	if c.n == 2 {
		it, test = c.test(item)
	} else if item.Kind != value.BoolKind {
		return c.wrong(list, "a condition, or a list of yes/no")
	}
	if !passes {
		test = c.Not(test)
	}
	return c.Bind(ir.Sum, value.Number, it, list, test)
}

func (c call) orderedList(itemHint *value.Type) (*ir.Node, *value.Type) {
	list, item := c.list(itemHint)
	if !orders(item) {
		return c.wrong(list, "a list of numbers or words"), value.Unknown
	}
	return list, item
}

func (c call) keep(end ir.Style) *ir.Node {
	list, _ := c.orderedList(c.itemHint())
	return ops.Keep(c.At, end, list, c.checked(listSize, c.Need(1, value.Number)))
}

func (c call) rearrange(how *ir.Native) *ir.Node {
	list, _ := c.list(c.itemHint())
	return c.Apply(how, list.Type, list)
}

func pickOut(list value.Value, positions []int) value.Value {
	items := make(values, len(positions))
	for i, from := range positions {
		items[i] = list.Items()[from]
	}
	return value.ListOf(items)
}

var unique = ops.Worded("$1 without repeats", ops.Safe(func(c *ir.Context, args values) value.Value {
	items := args[0].Items()
	firsts := slices.CompactFunc(order(c, args[0]), func(a, b int) bool { return value.Equal(items[a], items[b]) })
	slices.Sort(firsts)
	return pickOut(args[0], firsts)
})).As(ir.Thins)

var reversed = ops.Worded("$1 in reverse", ops.Safe(func(c *ir.Context, args values) value.Value {
	items := slices.Clone(args[0].Items())
	c.Steps -= int64(len(items))
	slices.Reverse(items)
	return value.ListOf(items)
}).As(ir.Turns))

func emptyList(verb string) error {
	return diag.NoSuchItem.Problem("cannot %s an empty list", verb).Hintf("Test count(list) > 0 first.")
}

func firstItem(verb string) *ir.Native {
	return &ir.Native{Picks: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
		if len(args[0].Items()) == 0 {
			return value.Value{}, emptyList(verb)
		}
		return args[0].Items()[0], nil
	}}
}

var lastItem = ops.Worded("the last of $1", &ir.Native{Picks: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	items := args[0].Items()
	if len(items) == 0 {
		return value.Value{}, emptyList("take the last item of")
	}
	return items[len(items)-1], nil
}}).As(ir.Ends)

var listSize = check(func(v value.Value) error {
	if !v.Plain() || v.N < 0 {
		return diag.OutOfRange.Problem("a list cannot have %s items", value.Decimal(v)).
			Hintf("It needs a whole number, 0 or more.")
	}
	return ops.TooManyItems(v.N)
})

var copies = ops.Worded("$1 of $2", ops.Safe(func(c *ir.Context, args values) value.Value {
	list := value.ListOf(slices.Repeat(args[1:2], int(args[0].N)))
	c.Steps -= list.Size()
	return list
}))

var without = ops.Worded("$1 without $2", ops.Safe(func(c *ir.Context, args values) value.Value {
	if i := ops.Search(c, args[0], args[1]); i >= 0 {
		return ops.Remove(c, args[0].Items(), i)
	}
	return args[0]
})).As(ir.Removes)

var position = ops.Worded("the place of $2 among $1", &ir.Native{Role: ir.Seeks, Run: positionOf})

func positionOf(c *ir.Context, args values) (value.Value, error) {
	i, err := indexOf(c, c.Node.Args[0].Type, args[0], args[1])
	return value.Int(int64(i + 1)), err
}

// indexOf finds an item that must be in a list, whose type is t.
func indexOf(c *ir.Context, t *value.Type, list, item value.Value) (int, error) {
	i := ops.Search(c, list, item)
	if i < 0 {
		return i, diag.NoSuchItem.Problem("%s is not in the list (%s)",
			names.Short(c.Heap.Print(t.Item, item)), names.Short(c.Heap.Print(t, list))).
			Hintf("Test for it first with `in`.")
	}
	return i, nil
}

var shiftItem = ops.Worded("$1, moved by $2 along $3", &ir.Native{Run: shiftAlong})

func shiftAlong(c *ir.Context, args values) (value.Value, error) {
	i, err := indexOf(c, c.Node.Args[2].Type, args[2], args[0])
	if err != nil {
		return args[0], err
	}
	items := args[2].Items()
	return items[ops.Along(int64(i), args[1].N, len(items))], nil
}
