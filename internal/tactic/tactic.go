// Package tactic boils down what is best at each of many positions to a few rows that a player can use.
//
// The rows are the leaves of a decision tree. Each level splits on one column, and neighbouring values share a
// branch so long as the columns below can still tell the best option. Positions that cannot arise are in nobody's
// way, so a row may take them in. No two rows hold the same position.
package tactic

import (
	"cmp"
	"context"
	"slices"
)

// A Column is one value that a player can see, at every position.
type Column struct {
	// Values are those that it takes, as they are printed. At holds a place in Values for each position.
	Values []string
	At     []int32
	// Numbers is how many of the first Values are rising numbers, which are merged only with their neighbours.
	Numbers int
}

// A Row is some positions that have the same best option.
type Row struct {
	// When has a test for each column of its Table.
	When      []Test
	Option    int32
	Positions []int32
}

// A Table gives the best option at every position.
type Table struct {
	// By lists the columns that matter, by their places among those that were given.
	By   []int
	Rows []Row
	// Unclear counts the positions that look just like another with a different best option. They are in no row.
	Unclear int
}

// effort is about how many values may be looked at in the search for a shorter table.
const effort = 3_000_000

// Tabulate makes the shortest table that it can find. Of columns that tell the same, it favours the earlier.
// If it is cancelled, it returns the context's error.
func Tabulate(ctx context.Context, columns []Column, best []int32) (Table, error) {
	t := tabulator{columns, best}
	all := upTo[int32](len(best))
	varied := slices.DeleteFunc(upTo[int](len(columns)), func(c int) bool { return len(columns[c].Values) < 2 })
	t.best = t.muddled(all, varied)
	var shortest Table
	spent := 0
	for order := range t.orders(ctx, all, varied) {
		if rows := t.rows(all, order); spent == 0 || len(rows) < len(shortest.Rows) {
			shortest = Table{By: order, Rows: rows}
		}
		if spent += 1 + len(all)*len(order)*len(order); spent > effort {
			break
		}
	}
	shortest = shortest.trimmed()
	for _, row := range shortest.Rows {
		if row.Option == unclear {
			shortest.Unclear += len(row.Positions)
		}
	}
	shortest.Rows = slices.DeleteFunc(shortest.Rows, func(row Row) bool { return row.Option == unclear })
	return shortest, ctx.Err()
}

// trimmed leaves out the columns that no row tests.
func (t Table) trimmed() Table {
	for i := len(t.By) - 1; i >= 0; i-- {
		if slices.ContainsFunc(t.Rows, func(r Row) bool { return r.When[i].Values != nil }) {
			continue
		}
		t.By = slices.Delete(t.By, i, i+1)
		for j := range t.Rows {
			t.Rows[j].When = slices.Delete(t.Rows[j].When, i, i+1)
		}
	}
	return t
}

type tabulator struct {
	columns []Column
	best    []int32
}

// rows splits some positions by each of some columns in turn. Those columns must tell the best option.
func (t tabulator) rows(positions []int32, order []int) (rows []Row) {
	// looks[i] is the same for positions that the columns after the i-th cannot tell apart.
	looks := make([][]int32, len(order))
	look := make([]int32, len(t.best))
	for i := len(order) - 1; i >= 0; i-- {
		looks[i] = look
		if i > 0 {
			look = refine(positions, look, t.columns[order[i]].At)
		}
	}
	var split func(positions []int32, when []Test)
	split = func(positions []int32, when []Test) {
		option := t.best[positions[0]]
		if !slices.ContainsFunc(positions, func(p int32) bool { return t.best[p] != option }) {
			padded := slices.Concat(when, make([]Test, len(order)-len(when)))
			rows = append(rows, Row{When: padded, Option: option, Positions: positions})
			return
		}
		column := t.columns[order[len(when)]]
		branches := t.branches(positions, column, looks[len(when)])
		for i, b := range branches {
			split(b.positions, append(slices.Clip(when), testOf(column, branches, i)))
		}
	}
	if len(positions) > 0 {
		split(positions, nil)
	}
	return rows
}

// A branch is some values of a column, and the positions that have them.
type branch struct {
	values, positions []int32
	// best is the option for each look that the later columns have.
	best map[int32]int32
}

// mostBranches is how far back a word looks for a branch to join, so that thousands of them take no longer than that.
const mostBranches = 50

func (t tabulator) branches(positions []int32, column Column, look []int32) (branches []*branch) {
	rest := slices.Clone(positions)
	slices.SortFunc(rest, func(p, q int32) int { return cmp.Compare(column.At[p], column.At[q]) })
	firstWord := 0
	for len(rest) > 0 {
		value, n := column.At[rest[0]], 1
		for n < len(rest) && column.At[rest[n]] == value {
			n++
		}
		alike := rest[:n]
		rest = rest[n:]
		isNumber := int(value) < column.Numbers
		open := branches[max(firstWord, len(branches)-mostBranches):]
		if isNumber {
			open = branches[max(0, len(branches)-1):]
		}
		var joined *branch
		if i := slices.IndexFunc(open, func(b *branch) bool { return t.agree(b, alike, look) }); i >= 0 {
			joined = open[i]
		} else {
			joined = &branch{best: map[int32]int32{}}
			branches = append(branches, joined)
		}
		if isNumber {
			firstWord = len(branches)
		}
		joined.values = append(joined.values, value)
		joined.positions = append(joined.positions, alike...)
		for _, p := range alike {
			joined.best[look[p]] = t.best[p]
		}
	}
	return branches
}

func (t tabulator) agree(b *branch, positions, look []int32) bool {
	return !slices.ContainsFunc(positions, func(p int32) bool {
		option, seen := b.best[look[p]]
		return seen && option != t.best[p]
	})
}

func upTo[N int | int32](n int) []N {
	all := make([]N, n)
	for i := range all {
		all[i] = N(i)
	}
	return all
}
