package ir

import (
	"math"
	"slices"
	"sort"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// At returns the bound's value, given those of its axis's moving bounds.
func (b *Bound) At(moving []value.Value) value.Value {
	if b.Moving > 0 {
		return moving[b.Moving-1]
	}
	return b.Value
}

// Holds reports whether v is in the band.
func (b Band) Holds(v value.Value, moving []value.Value) bool {
	if b.Low != nil {
		if order := value.Compare(v, b.Low.At(moving)); order < 0 || order == 0 && b.Low.Outside {
			return false
		}
	}
	if b.High != nil {
		if order := value.Compare(v, b.High.At(moving)); order > 0 || order == 0 && b.High.Outside {
			return false
		}
	}
	return true
}

// reaches reports whether a band that has a top holds the last of the values up to some end.
func (b Band) reaches(end *Bound, moving []value.Value) bool {
	v := end.At(moving)
	if !end.Outside {
		return b.Holds(v, moving)
	}
	return (b.Low == nil || value.Compare(b.Low.At(moving), v) < 0) && value.Compare(v, b.High.At(moving)) <= 0
}

// Whole returns the whole numbers in the band, with the furthest int64 for an open end.
func (b Band) Whole(moving []value.Value) value.Range {
	r := value.Range{Low: math.MinInt64, High: math.MaxInt64}
	if b.Low != nil {
		low := b.Low.At(moving)
		if r.Low = value.Ceil(low).N; b.Low.Outside && low.Plain() && r.Low < math.MaxInt64 {
			r.Low++
		}
	}
	if b.High != nil {
		high := b.High.At(moving)
		if r.High = value.Floor(high).N; b.High.Outside && high.Plain() && r.High > math.MinInt64 {
			r.High--
		}
	}
	return r
}

// Holds reports whether the key names v. An `otherwise` names nothing.
func (k *Key) Holds(v value.Value, moving []value.Value) bool {
	for _, band := range k.Bands {
		if band.Holds(v, moving) {
			return true
		}
	}
	return false
}

// IsCeiling reports whether a key was typed as only an upper limit, such as `up to 12`.
func (k *Key) IsCeiling() bool {
	return k.Stacked || len(k.Bands) == 1 && k.Bands[0].Low == nil && k.Bands[0].High != nil
}

// Match returns the key that v picks, or -1, and a second key of the same layer that it also picks, or -1.
func (a *Axis) Match(v value.Value, moving []value.Value) (found, rival int) {
	found, rival = -1, -1
	rest := -1
	var room [8]int
	for _, i := range a.indexed().candidates(v, room[:0]) {
		switch key := a.Keys[i]; {
		case key.Otherwise:
			if rest < 0 || key.Layer > a.Keys[rest].Layer {
				rest = i
			}
		case !key.Holds(v, moving):
		case found < 0 || key.Layer > a.Keys[found].Layer:
			found, rival = i, -1
		case key.Layer == a.Keys[found].Layer:
			rival = i
		}
	}
	if found < 0 {
		return rest, -1
	}
	return found, rival
}

// Noun is what a message calls one of the axis's keys.
func (a *Axis) Noun() string {
	switch {
	case a.Rounding != "":
		return "rung"
	case a.Owner.Chart.Across == a:
		return "column"
	}
	return "row"
}

// Find returns the one key that v picks.
func (a *Axis) Find(v value.Value, moving []value.Value) (int, error) {
	found, rival := a.Match(v, moving)
	switch {
	case rival >= 0:
		return 0, diag.TwoRowsForValue.Errorf(a.Keys[rival].Span, "%s is in two %ss of %s",
			a.Print(v), a.Noun(), a.Owner.Label()).
			See(a.Keys[found].Span, "").
			Hintf("With these values they are %s and %s.", a.Label(found, moving), a.Label(rival, moving))
	case found >= 0:
		return found, nil
	}
	missing := diag.NoRowForValue.Errorf(a.On.Span, "%s has no %s for %s", a.Owner.Label(), a.Noun(), a.Print(v))
	switch {
	case !a.Type.IsAmount():
		return 0, missing.Hintf("Add one, or end the table with `otherwise`.")
	case !v.Plain():
		return 0, missing.Hintf("Round it first, with floor, ceil or round, or use a ladder, which puts any number on a rung.")
	}
	return 0, missing.Hintf("Add one, or leave an end open, as in `0 or less` or `7+`.")
}

// Rung returns the value of a ladder's rung.
func (a *Axis) Rung(i int, moving []value.Value) value.Value {
	return a.Keys[i].Bands[0].Low.At(moving)
}

// Falls returns a mistake if a ladder's rungs do not rise.
func (a *Axis) Falls(moving []value.Value) *diag.Diagnostic {
	for i := 1; i < len(a.Keys); i++ {
		if value.Compare(a.Rung(i-1, moving), a.Rung(i, moving)) >= 0 {
			return diag.WrongWayRound.Errorf(a.Keys[i].Span, "the rungs of %s must rise, but %s comes after %s",
				a.Owner.Label(), a.Label(i, moving), a.Label(i-1, moving)).
				See(a.Keys[i-1].Span, "").Hintf("List each rung once, from the lowest to the highest.")
		}
	}
	return nil
}

// Climb returns the rung of a ladder that v takes, before any shift.
func (a *Axis) Climb(v value.Value, moving []value.Value) int {
	reached := sort.Search(len(a.Keys)-1, func(i int) bool { return value.Compare(a.Rung(i+1, moving), v) > 0 })
	below := a.Rung(reached, moving)
	if a.Rounding == Down || reached+1 == len(a.Keys) || value.Compare(v, below) <= 0 {
		return reached
	}
	if a.Rounding == Nearest {
		passed, _ := value.Sub(v, below)
		left, _ := value.Sub(a.Rung(reached+1, moving), v)
		if value.Compare(passed, left) <= 0 {
			return reached
		}
	}
	return reached + 1
}

// Print returns a value of the axis, with its mark.
func (a *Axis) Print(v value.Value) string {
	return a.marked(value.Heap(nil).Print(a.Type, v))
}

func (a *Axis) marked(text string) string {
	switch {
	case a.Mark == "" || a.Type.Kind == value.PercentKind:
		return text
	case len(a.Mark) > 1:
		return text + " " + a.Mark
	}
	return text + a.Mark
}

// Label returns a key as a player reads it: as it was typed, with its expressions filled in,
// less the values that a later layer has taken. It is empty if none is left.
func (a *Axis) Label(i int, moving []value.Value) string {
	if left, trimmed := a.uncovered(a.Keys[i], moving); trimmed {
		return strings.Join(left, ", ")
	}
	return a.WholeLabel(i, moving)
}

var unbraced = strings.NewReplacer("{", "", "}", "")

// WholeLabel is Label as if there were no later layers.
func (a *Axis) WholeLabel(i int, moving []value.Value) string {
	key := a.Keys[i]
	if a.Picking.SharesDie() {
		if faces := key.Bands[0].Whole(moving); faces.Low <= faces.High {
			return a.PrintRun(faces)
		}
		return ""
	}
	label := key.Span.Text()
	for i, bound := range a.Moving {
		if bound.Span.File == key.Span.File && key.Span.Start <= bound.Span.Start && bound.Span.End <= key.Span.End {
			label = strings.Replace(label, bound.Span.Text(), value.Heap(nil).Print(bound.Type, moving[i]), 1)
		}
	}
	if len(a.Moving) > 0 {
		label = unbraced.Replace(label)
	}
	return names.Spaced(label)
}

// uncovered describes what later layers leave of a key, and reports whether they took any of it.
func (a *Axis) uncovered(key *Key, moving []value.Value) (left []string, trimmed bool) {
	over := a.over(key)
	if len(over) == 0 || a.Rounding != "" {
		return nil, false
	}
	if key.Otherwise && slices.ContainsFunc(over, func(k *Key) bool { return k.Otherwise }) {
		return nil, true
	}
	if key.Stacked && !slices.ContainsFunc(over, func(k *Key) bool { return !k.IsCeiling() }) {
		// Other limits only move its start, which its label does not give, unless they take all of it.
		end := key.Bands[0].High
		return nil, slices.ContainsFunc(over, func(k *Key) bool {
			return k.Bands[0].reaches(end, moving)
		})
	}
	for _, band := range key.Bands {
		if band.Low != nil && band.Low == band.High {
			v := band.Low.At(moving)
			if found, _ := a.Match(v, moving); a.Keys[found].Layer == key.Layer {
				left = append(left, a.Print(v))
			} else {
				trimmed = true
			}
			continue
		}
		whole := band.Whole(moving)
		runs := cut(whole, over, moving)
		trimmed = trimmed || len(runs) != 1 || runs[0] != whole
		left = append(left, names.Of(runs, a.PrintRun)...)
	}
	return left, trimmed
}

// Lowest returns about the lowest value that picks a key. An `otherwise` is past them all.
func (a *Axis) Lowest(i int, moving []value.Value) float64 {
	lowest := math.Inf(1)
	over := a.over(a.Keys[i])
	for _, band := range a.Keys[i].Bands {
		if runs := cut(band.Whole(moving), over, moving); band.Low != nil && band.Low == band.High {
			lowest = min(lowest, band.Low.At(moving).Float())
		} else if len(runs) > 0 {
			lowest = min(lowest, float64(runs[0].Low))
		}
	}
	return lowest
}

// cut returns the parts of a run that none of the keys holds.
func cut(whole value.Range, keys []*Key, moving []value.Value) []value.Range {
	runs := []value.Range{whole}
	for _, key := range keys {
		for _, band := range key.Bands {
			hole := band.Whole(moving)
			var rest []value.Range
			for _, run := range runs {
				if run.Low < hole.Low {
					rest = append(rest, value.Range{Low: run.Low, High: min(run.High, hole.Low-1)})
				}
				if run.High > hole.High {
					rest = append(rest, value.Range{Low: max(run.Low, hole.High+1), High: run.High})
				}
			}
			runs = rest
		}
	}
	return runs
}

// PrintRun returns a run of the axis's whole values, as a key would be typed.
func (a *Axis) PrintRun(run value.Range) string {
	t := a.Type
	if t.Kind == value.RatioKind {
		t = value.Number
	}
	if t.Kind == value.WordKind {
		last := int64(len(t.Words.Words) - 1)
		return names.Spaced(strings.Join(t.Words.Words[min(max(run.Low, 0), last):max(min(run.High, last), 0)+1], ", "))
	}
	if t.Kind == value.BoolKind {
		return a.Print(value.Bool(run.Low > 0))
	}
	low, high := value.Heap(nil).Print(t, value.Int(run.Low)), value.Heap(nil).Print(t, value.Int(run.High))
	switch {
	case run.Low == run.High:
		return a.marked(low)
	case run.High == math.MaxInt64:
		return a.marked(low) + " or more"
	case run.Low == math.MinInt64:
		return a.marked(high) + " or less"
	case run.Low < 0:
		return a.marked(low + " to " + high)
	}
	return a.marked(low + "-" + high)
}
