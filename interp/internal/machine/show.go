package machine

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

func tableEvent(heap value.Heap, n *ir.Node, args []value.Value) Event {
	e := Event{Kind: TableEvent, Text: args[0].Text(), Headings: heap.PrintAll(value.Text, args[1].Items())}
	columns := n.Args[2].Type.Item.Record.Fields
	for _, column := range columns {
		e.Numeric = append(e.Numeric, column.Type.IsAmount())
	}
	for _, row := range args[2].Items() {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = heap.Print(column.Type, row.Items()[i])
		}
		e.Rows = append(e.Rows, cells)
	}
	return e
}

// gridEvent lays items out by two of their values. One whose value is not on an axis is left off.
func gridEvent(heap value.Heap, n *ir.Node, args []value.Value) (Event, error) {
	items, columns := args[1].Items(), n.Args[1].Type.Item.Record.Fields
	across, down := newGridAxis(items, 0, n.Args[2], args[2]), newGridAxis(items, 1, n.Args[3], args[3])
	if len(across.values)*len(down.values) > limit.GridCells {
		return Event{}, value.Overflow("this grid is over the limit of %s cells", names.Thousands(limit.GridCells)).
			Hintf("Show it as a table, with `with`.")
	}
	cells := make([][]string, len(across.values)*len(down.values))
	for _, item := range items {
		x, onX := across.find(item.Items()[0])
		if y, onY := down.find(item.Items()[1]); onX && onY {
			cell := &cells[y*len(across.values)+x]
			*cell = append(*cell, heap.Print(columns[2].Type, item.Items()[2]))
		}
	}
	e := Event{Kind: GridEvent, Text: args[0].Text(), Headings: append([]string{""}, heap.PrintAll(columns[0].Type, across.values)...)}
	for y, v := range down.values {
		row := []string{heap.Print(columns[1].Type, v)}
		for x := range across.values {
			row = append(row, strings.Join(cells[y*len(across.values)+x], "\n"))
		}
		e.Rows = append(e.Rows, row)
	}
	return e, nil
}

type gridAxis struct {
	values []value.Value
	rising []int // their positions, in the order of their values
}

// newGridAxis takes the values given or, if there are none, those found in one column of the items.
func newGridAxis(items []value.Value, column int, over *ir.Node, given value.Value) gridAxis {
	var a gridAxis
	if over.Type.Kind == value.ListKind {
		a.values = given.Items()
	} else {
		for _, item := range items {
			a.values = append(a.values, item.Items()[column])
		}
		slices.SortStableFunc(a.values, value.Compare)
		a.values = slices.CompactFunc(a.values, value.Equal)
	}
	for i := range a.values {
		a.rising = append(a.rising, i)
	}
	slices.SortStableFunc(a.rising, func(i, j int) int { return value.Compare(a.values[i], a.values[j]) })
	return a
}

func (a gridAxis) find(v value.Value) (int, bool) {
	i, found := slices.BinarySearchFunc(a.rising, v, func(i int, v value.Value) int { return value.Compare(a.values[i], v) })
	if !found {
		return 0, false
	}
	return a.rising[i], true
}
