package ir

import "rulesrun/internal/value"

// Runs returns the whole numbers or words that later layers leave to a key. It is nil for a key that has others.
func (a *Axis) Runs(i int, moving []value.Value) (runs []value.Range) {
	if a.Picking != ByKey || a.Rounding != "" || a.Ratios || !a.Type.IsAmount() && a.Type.Kind != value.WordKind {
		return nil
	}
	whole := func(b *Bound) bool { return b == nil || b.At(moving).Plain() }
	for _, band := range a.Keys[i].Bands {
		if !whole(band.Low) || !whole(band.High) {
			return nil
		}
		runs = append(runs, cut(band.Whole(moving), a.over(a.Keys[i]), moving)...)
	}
	return runs
}
