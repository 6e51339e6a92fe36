package ops

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// Twin turns a record of one part, or a list of them, into its twin in another.
func Twin(n *ir.Node, want *value.Type) *ir.Node { return ir.At(n.Span).Apply(twin, want, n) }

var twin = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	c.Steps -= args[0].Size()
	return twinOf(c.Heap, args[0], c.Node.Args[0].Type, c.Node.Type)
}}

func twinOf(heap value.Heap, v value.Value, from, to *value.Type) (value.Value, error) {
	if to.Kind == value.RecordKind {
		if found, ok := heap.Twin(v, to.Record); ok {
			return found, nil
		}
		return v, diag.NoTwin.Problem("the %s %s has no twin that is a %s", from, names.Quote(heap.Print(from, v)), to).
			Hintf("Two parts have twins only where one row of a sheet, or one item of a scenario, goes to both.")
	}
	items := make(values, len(v.Items()))
	for i, item := range v.Items() {
		var err error
		if items[i], err = twinOf(heap, item, from.Item, to.Item); err != nil {
			return v, err
		}
	}
	return value.ListOf(items), nil
}

// TwinAmong takes from a list the twin of another part's record.
func TwinAmong(at ir.At, list, record *ir.Node) *ir.Node {
	return at.Apply(twinAmong, list.Type.Item, list, record)
}

// PlaceOfTwin finds where in a list the twin of another part's record is.
func PlaceOfTwin(at ir.At, list, record *ir.Node) *ir.Node {
	return at.Apply(placeOfTwin, value.Number, list, record)
}

var twinAmong = Worded("$2 among $1", &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	place, err := placeOfTwin.Run(c, args)
	found, _ := args[0].Item(place)
	return found, err
}})

var placeOfTwin = &ir.Native{Run: func(c *ir.Context, args values) (value.Value, error) {
	list, kind := args[0], c.Node.Args[0].Type.Item
	wanted, err := twinOf(c.Heap, args[1], c.Node.Args[1].Type, kind)
	if err != nil {
		return value.Value{}, err
	}
	// A list from a scenario is in the order of the heap. Only one that the rules have reordered is read through.
	i, found := slices.BinarySearchFunc(list.Items(), wanted, value.Compare)
	if !found {
		i = Search(c, list, wanted)
	}
	if i < 0 {
		const absent = "the %s %s is not in this list"
		return value.Value{}, diag.NoSuchItem.Problem(absent, kind, names.Quote(c.Heap.Print(kind, wanted))).
			Hintf("Look for it in the list of all of them.")
	}
	return value.Int(int64(i + 1)), nil
}}
