package tactic

import (
	"cmp"
	"context"
	"iter"
	"slices"
)

// refine numbers some positions, so that two are alike only if they are alike in both a and b.
func refine(positions, a, b []int32) []int32 {
	both := make([]int32, len(a))
	numbers := map[[2]int32]int32{}
	for _, p := range positions {
		pair := [2]int32{a[p], b[p]}
		n, seen := numbers[pair]
		if !seen {
			n = int32(len(numbers))
			numbers[pair] = n
		}
		both[p] = n
	}
	return both
}

// clashes reports, for each look, whether positions that have it differ in their best option.
func (t tabulator) clashes(positions, look []int32) []bool {
	clash, seen, option := make([]bool, len(look)), make([]bool, len(look)), make([]int32, len(look))
	for _, p := range positions {
		l := look[p]
		clash[l] = clash[l] || seen[l] && option[l] != t.best[p]
		seen[l] = true
		option[l] = t.best[p]
	}
	return clash
}

// unclear is the option of positions that cannot be told apart. It keeps any row from taking them in.
const unclear = -1

// muddled returns the best options, with unclear wherever some columns do not tell it.
func (t tabulator) muddled(positions []int32, columns []int) []int32 {
	look := make([]int32, len(t.best))
	for _, c := range columns {
		look = refine(positions, look, t.columns[c].At)
	}
	clash := t.clashes(positions, look)
	best := slices.Clone(t.best)
	for _, p := range positions {
		if clash[look[p]] {
			best[p] = unclear
		}
	}
	return best
}

// needed drops each column that the rest can do without, from the last to the first.
func (t tabulator) needed(positions []int32, columns []int) (kept []int) {
	before := [][]int32{make([]int32, len(t.best))}
	for i, c := range columns[:max(0, len(columns)-1)] {
		before = append(before, refine(positions, before[i], t.columns[c].At))
	}
	after := before[0]
	for i, c := range slices.Backward(columns) {
		if slices.Contains(t.clashes(positions, refine(positions, before[i], after)), true) {
			kept = append(kept, c)
			after = refine(positions, after, t.columns[c].At)
		}
	}
	return kept
}

// mostOrders is how many orders of one set of columns are worth trying: all those of five.
const mostOrders = 120

// orders gives lists of columns that tell the best option, the likeliest to make a short table first.
func (t tabulator) orders(ctx context.Context, positions []int32, columns []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		var tried [][]int
		try := func(favoured []int) bool {
			set := t.needed(positions, favoured)
			// The column with most values goes last, where its runs are longest.
			slices.SortFunc(set, func(a, b int) int {
				return cmp.Or(cmp.Compare(len(t.columns[a].Values), len(t.columns[b].Values)), cmp.Compare(b, a))
			})
			if slices.ContainsFunc(tried, func(old []int) bool { return slices.Equal(old, set) }) {
				return true
			}
			tried = append(tried, set)
			left := mostOrders
			return permute(set, 0, func(order []int) bool {
				left--
				return left >= 0 && ctx.Err() == nil && yield(order)
			}) || left < 0
		}
		if !try(columns) {
			return
		}
		// A column that was kept may be standing in, clumsily, for one that was dropped.
		for _, c := range tried[0] {
			others := slices.DeleteFunc(slices.Clone(columns), func(other int) bool { return other == c })
			if len(positions)*len(columns) > effort || !try(append(others, c)) {
				return
			}
		}
	}
}

// permute yields a copy of each order of a list that keeps its first few in place, until it is told to stop.
func permute(list []int, fixed int, yield func([]int) bool) bool {
	if fixed >= len(list)-1 {
		return yield(slices.Clone(list))
	}
	for i := fixed; i < len(list); i++ {
		moved := slices.Concat(list[:fixed], list[i:i+1], list[fixed:i], list[i+1:])
		if !permute(moved, fixed+1, yield) {
			return false
		}
	}
	return true
}
