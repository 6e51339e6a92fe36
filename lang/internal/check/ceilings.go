package check

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// stackCeilings gives each key that is only an upper limit, such as `up to 12"`, its start: the end of the key above.
// In a table that runs downwards such a key is the last, and stays open.
func stackCeilings(a *ir.Axis) {
	if a.Doubtful || a.Rounding != "" {
		return
	}
	var under []*ir.Key // the ceilings of the earlier layers, if those are stacked
	from, stacked := 0, false
	for i, key := range a.Keys {
		if key.Layer != a.Keys[from].Layer {
			if stacked {
				under = slices.DeleteFunc(slices.Clone(a.Keys[:i]), func(k *ir.Key) bool { return !k.IsCeiling() })
			}
			from = i
		}
		if !key.IsCeiling() {
			continue
		}
		var start *ir.Bound
		if i > from && rises(a.Keys[from:], i-from) {
			start = justPast(top(a.Keys[i-1]))
		}
		if start = amendedStart(key, start, under); start != nil {
			key.Bands[0].Low = start
			key.Stacked, stacked = true, true
		}
	}
}

// rises reports whether the ceiling at some index lies above the key before it.
func rises(keys []*ir.Key, i int) bool {
	before, end := top(keys[i-1]), top(keys[i])
	switch {
	case before == nil:
		return false
	case before.Moving == 0 && end.Moving == 0:
		return endsBelow(before, end)
	}
	// An end is not known yet, so the keys round about must show which way the table runs.
	return keys[i-1].IsCeiling() || i+1 < len(keys) && keys[i+1].IsCeiling() && keys[i+1].Layer == keys[i].Layer ||
		i > 1 && endsBelow(top(keys[i-2]), before)
}

// amendedStart fits a ceiling in among those that it amends. Start is where its own layer would have it begin.
// One that repeats a key changes that row alone, and the first of some new ones starts at the next limit down.
func amendedStart(key *ir.Key, start *ir.Bound, under []*ir.Key) *ir.Bound {
	for _, old := range slices.Backward(under) {
		same := names.Fold(old.Span.Text()) == names.Fold(key.Span.Text()) || top(old).Moving == 0 && *top(old) == *top(key)
		if low := old.Bands[0].Low; same && (start == nil || endsBelow(start, low)) {
			return low
		}
	}
	if start != nil {
		return start
	}
	for _, old := range under {
		if endsBelow(top(old), top(key)) && (start == nil || endsBelow(start, top(old))) {
			start = justPast(top(old))
		}
	}
	return start
}

// top returns the end of a key's last band, or nil if it has none.
func top(key *ir.Key) *ir.Bound {
	if len(key.Bands) == 0 {
		return nil
	}
	return key.Bands[len(key.Bands)-1].High
}

// endsBelow reports whether two ends are fixed, and the first is the lower.
func endsBelow(a, b *ir.Bound) bool {
	if a == nil || b == nil || a.Moving > 0 || b.Moving > 0 {
		return false
	}
	order := value.Compare(a.Value, b.Value)
	return order < 0 || order == 0 && a.Outside && !b.Outside
}

func justPast(end *ir.Bound) *ir.Bound {
	return &ir.Bound{Value: end.Value, Moving: end.Moving, Outside: !end.Outside}
}
