package ops

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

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

var listing = Phrased(listPhrase, &ir.Native{Safe: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	return bounded(value.ListOf(slices.Clone(args)))
}})

// bounded refuses a list that is too long, or that holds lists too long to read through.
func bounded(list value.Value) (value.Value, error) {
	if list.Size() > limit.Steps {
		return list, TooManyItems(list.Size())
	}
	return list, TooManyItems(int64(len(list.Items())))
}

// Join puts one list after another.
func Join(at ir.At, a, b *ir.Node) *ir.Node {
	return at.Apply(join, value.Common(a.Type, b.Type), a, b)
}

var join = Phrased(listPhrase, &ir.Native{Safe: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	if err := TooManyItems(int64(len(args[0].Items()) + len(args[1].Items()))); err != nil {
		return args[0], err
	}
	joined, copied := args[0].Append(args[1].Items()...)
	c.Steps -= CopyCost(copied)
	return bounded(joined)
}}).As(ir.Joins)

// Strike takes from a list the first match for each item of another, where it has one.
func Strike(at ir.At, list, struck *ir.Node) *ir.Node {
	return at.Apply(strike, value.Common(list.Type, struck.Type), list, struck)
}

var strike = Worded("$1 without $2", Safe(func(c *ir.Context, args values) value.Value {
	c.Steps -= SortingCost(args[0]) + SortingCost(args[1])
	struck := slices.SortedFunc(slices.Values(args[1].Items()), value.Compare)
	used := make([]int, len(struck)) // at the start of each run of like items, how many have found a match
	var kept values
	for _, item := range args[0].Items() {
		run, found := slices.BinarySearchFunc(struck, item, value.Compare)
		if found && run+used[run] < len(struck) && value.Equal(struck[run+used[run]], item) {
			used[run]++
		} else {
			kept = append(kept, item)
		}
	}
	return value.ListOf(kept)
})).As(ir.Strikes)

// Range makes the list of whole numbers from one to another.
func Range(at ir.At, from, to *ir.Node) *ir.Node {
	return styled(at.Apply(wholeNumbers, value.List(value.Number), Whole(from, "the end of a range"), Whole(to, "the end of a range")), ir.Range)
}

var wholeNumbers = Worded("$1 to $2", &ir.Native{Safe: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	from, to := args[0].N, args[1].N
	if from > to {
		return value.ListOf(nil), nil
	}
	n := int64(min(uint64(to-from), math.MaxInt64-1)) + 1
	if err := TooManyItems(n); err != nil {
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

// IsIn reports whether n asks if its first argument is an item of its second.
func IsIn(n *ir.Node) bool { return n.Native == contains }

var between = Worded("$1 is from $2 to $3", Safe(func(_ *ir.Context, args values) value.Value {
	return value.Bool(value.Range{Low: args[1].N, High: args[2].N}.Holds(args[0]))
}))

var contains = Worded("$1 is among $2", Safe(func(c *ir.Context, args values) value.Value {
	return value.Bool(Search(c, args[1], args[0]) >= 0)
})).As(ir.Finds)

// ItemAt takes an item from a list by its position.
func ItemAt(at ir.At, list, position *ir.Node) *ir.Node {
	return styled(at.Apply(itemAt, list.Type.Item, list, position), ir.Item)
}

var itemAt = Worded("number $2 of $1", &ir.Native{Picks: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	if v, there := args[0].Item(args[1]); there {
		return v, nil
	}
	return value.Value{}, noItem(args[0], args[1])
}})

// Run takes from a list the items from one position to another, or none if the second is the lower.
func Run(at ir.At, list, from, to *ir.Node) *ir.Node {
	return at.Apply(run, list.Type, list, Whole(from, "a position in a list"), Whole(to, "a position in a list"))
}

var run = Worded("numbers $2 to $3 of $1", &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	list, from, to := args[0], args[1], args[2]
	if from.N > to.N {
		return value.ListOf(nil), nil
	}
	for _, end := range args[1:] {
		if _, there := list.Item(end); !there {
			return list, noItem(list, end)
		}
	}
	items := slices.Clone(list.Items()[from.N-1 : to.N])
	c.Steps -= CopyCost(len(items))
	return value.ListOf(items), nil
}}).As(ir.Slices)

func noItem(list, i value.Value) error {
	return diag.NoSuchItem.Problem("there is no item %s in a list of %d", value.Decimal(i), len(list.Items())).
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
	c.Steps -= CopyCost(len(items))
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

var named = Worded("$2 among $1", &ir.Native{Searches: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	if index := indexFor(c, args); index != nil {
		return index.Named(c.Heap, args[1].Text())
	}
	return c.Heap.Named(c.Node.Args[0].Type.Item, args[0].Items(), args[1].Text())
}})

// indexFor returns the index in which to look a name up, if the list has one, and pays for the search.
func indexFor(c *ir.Context, args values) *value.Index {
	list, name := args[0], args[1]
	index, made := c.Names.Of(c.Heap, c.Node.Args[0].Type.Item, list)
	c.Steps -= name.Size()
	if index == nil || made {
		c.Steps -= list.Size()
	} else if strings.Contains(name.Text(), "/") { // its namesakes are read through, and may be many
		c.Steps -= int64(len(index.Namesakes(name.Text()[strings.LastIndex(name.Text(), "/")+1:])))
	}
	return index
}

var placeOf = &ir.Native{Searches: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	found, err := named.Run(c, args)
	if index, _ := c.Names.Of(c.Heap, c.Node.Args[0].Type.Item, args[0]); index != nil && err == nil {
		return value.Int(int64(index.Place(c.Heap, found) + 1)), nil
	}
	return value.Int(int64(slices.Index(args[0].Items(), found) + 1)), err
}}

// Keep returns the n items at one end of a list: ir.Highest or ir.Lowest.
func Keep(at ir.At, end ir.Style, list, n *ir.Node) *ir.Node {
	return styled(at.Apply(keep, list.Type, list, n), end)
}

var keep = Phrased(keepPhrase, Safe(func(c *ir.Context, args values) value.Value {
	items := slices.Clone(args[0].Items())
	c.Steps -= SortingCost(args[0])
	slices.SortStableFunc(items, value.Compare)
	if c.Node.Style == ir.Highest {
		slices.Reverse(items)
	}
	return value.ListOf(items[:min(int64(len(items)), args[1].N)])
}))

// SortingCost is the steps that sorting a list counts as.
func SortingCost(list value.Value) int64 {
	return list.Size() * int64(1+bits.Len64(uint64(list.Size()))/8)
}

// TooManyItems returns an error if a list of n items is past the limit.
func TooManyItems(n int64) error {
	if n <= limit.Items {
		return nil
	}
	return value.Overflow("a list of %s is over the limit of %s items",
		names.Thousands(n), names.Thousands(limit.Items)).Hintf("Keep a count in place of a list.")
}

// Search returns the index of the first such item, or -1.
func Search(c *ir.Context, list, item value.Value) int {
	i := slices.IndexFunc(list.Items(), func(v value.Value) bool { return value.Equal(v, item) })
	if i < 0 {
		c.Steps -= int64(len(list.Items())) * (1 + item.Size())
	}
	c.Steps -= int64(i+1) * (1 + item.Size())
	return i
}

// CopyCost is the steps that copying some items counts as, which is far quicker than working on them.
func CopyCost(items int) int64 { return int64(items / 8) }
