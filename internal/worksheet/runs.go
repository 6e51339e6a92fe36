package worksheet

import (
	"cmp"
	"slices"

	"rulesrun/internal/value"
)

// Runs are a set of whole numbers. An open end is the furthest int64.
type Runs []value.Range

// With returns the numbers that are in either, as the fewest runs, in order.
func (r Runs) With(other Runs) (all Runs) {
	sorted := slices.Concat(r, other)
	slices.SortFunc(sorted, func(a, b value.Range) int { return cmp.Compare(a.Low, b.Low) })
	for _, run := range sorted {
		last := len(all) - 1
		switch {
		case run.Low > run.High:
		case last >= 0 && (run.Low <= all[last].High || run.Low-1 == all[last].High):
			all[last].High = max(all[last].High, run.High)
		default:
			all = append(all, run)
		}
	}
	return all
}

// Without returns the numbers that are not in other.
func (r Runs) Without(other Runs) Runs {
	for _, hole := range other {
		var rest Runs
		for _, run := range r {
			if run.Low < hole.Low {
				rest = append(rest, value.Range{Low: run.Low, High: min(run.High, hole.Low-1)})
			}
			if run.High > hole.High {
				rest = append(rest, value.Range{Low: max(run.Low, hole.High+1), High: run.High})
			}
		}
		r = rest
	}
	return r
}

// Within returns the numbers that are in both.
func (r Runs) Within(other Runs) Runs { return r.Without(r.Without(other)) }

// Meets reports whether some number is in both.
func (r Runs) Meets(other Runs) bool { return len(r.Within(other)) > 0 }

// Same reports whether both hold the same numbers, and some.
func (r Runs) Same(other Runs) bool { return len(r) > 0 && slices.Equal(r, other) }
