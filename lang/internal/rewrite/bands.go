package rewrite

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/syntax"
)

// Whoever moves the edge of a band means its neighbour's to move too. This file keeps a table's
// keys without gaps or overlaps: a key takes its values from the others, and what it lets go falls to a neighbour.

func (d *draft) parseKey(text string) (syntax.Key, bool) {
	cell := (&source.File{Text: text}).Whole()
	if d.chart.Axis.Hyphened {
		return syntax.ParseOddsKey(cell, new(diag.List))
	}
	return syntax.ParseKey(cell, d.chart.Axis.Type.Words, new(diag.List))
}

// bands returns a key's bands, or nil unless it has only plain numbers or words.
func (d *draft) bands(text string) (bands []ir.Band) {
	key, plain := d.parseKey(text)
	bound := func(x syntax.Expr, outside bool) *ir.Bound {
		switch x := x.(type) {
		case nil:
		case *syntax.Literal:
			return &ir.Bound{Value: x.Value, Outside: outside}
		case *syntax.Ident:
			v, _ := d.chart.Axis.Type.Words.Find(x.Name.Text)
			return &ir.Bound{Value: v, Outside: outside}
		default:
			plain = false
		}
		return nil
	}
	for _, band := range key.Bands {
		bands = append(bands, ir.Band{Low: bound(band.Low, band.Above), High: bound(band.High, band.Below)})
	}
	if !plain {
		return nil
	}
	return bands
}

// typedRuns returns the values that a row's key has been typed to hold.
func (d *draft) typedRuns(row *draftRow) worksheet.Runs {
	typed := *d.chart.Axis.Keys[0]
	typed.Bands = d.bands(row.Cells[0].Written)
	a := d.chart.Axis
	alone := &ir.Axis{Picking: a.Picking, Type: a.Type, Rounding: a.Rounding, Ratios: a.Ratios, Keys: []*ir.Key{&typed}}
	runs := worksheet.Runs(alone.Runs(0, nil)).With(nil)
	if len(runs) != 1 || runs[0].Low != math.MinInt64 {
		return runs
	}
	// A key that is only an upper limit starts where the row did, or else where the row that it divides does.
	start := row.Runs
	for _, other := range d.kept() {
		if row.old == nil && other.Runs.Meets(worksheet.Runs{{Low: runs[0].High, High: runs[0].High}}) {
			start = other.Runs
		}
	}
	if len(start) == 1 && start[0].Low <= runs[0].High && slices.ContainsFunc(a.Keys, isStacked) {
		runs[0].Low = start[0].Low
	}
	return runs
}

func isStacked(key *ir.Key) bool { return key.Stacked }

// rekey fits the other rows about one whose key has been typed.
func (d *draft) rekey(row *draftRow) {
	runs := d.typedRuns(row)
	left := row.Runs.Without(runs)
	row.Runs = runs
	row.grown = true
	if runs != nil {
		d.claim(row)
		d.shareOut(left, row)
	}
}

// claim takes a row's values from every other.
func (d *draft) claim(row *draftRow) {
	for _, other := range d.kept() {
		if other != row && other.Runs.Meets(row.Runs) {
			d.setRuns(other, other.Runs.Without(row.Runs))
		}
	}
}

// giveBack returns values to the rows that had them in the base, and gives those that none had.
func (d *draft) giveBack(left worksheet.Runs) worksheet.Runs {
	for _, row := range d.rows {
		if row.Base == nil || !row.Base.Runs.Meets(left) {
			continue
		}
		if row.Removed {
			row.Runs = nil
		}
		d.setRuns(row, row.Runs.With(left.Within(row.Base.Runs)))
		left = left.Without(row.Base.Runs)
	}
	return left
}

// shareOut gives each run of numbers that has lost its row to the row just below it, or else just above.
// Words have no neighbours. Nor does the row that let them go take them back.
func (d *draft) shareOut(left worksheet.Runs, from ...*draftRow) {
	if len(left) == 0 || !d.chart.Axis.Type.IsAmount() {
		return
	}
	rows := slices.DeleteFunc(d.kept(), func(r *draftRow) bool { return slices.Contains(from, r) })
	holding := func(n int64) int {
		return slices.IndexFunc(rows, func(r *draftRow) bool { return r.Runs.Meets(worksheet.Runs{{Low: n, High: n}}) })
	}
	for _, run := range left {
		i := -1
		if run.Low > math.MinInt64 {
			i = holding(run.Low - 1)
		}
		if i < 0 && run.High < math.MaxInt64 {
			i = holding(run.High + 1)
		}
		if i >= 0 {
			rows[i].grown = true
			d.setRuns(rows[i], rows[i].Runs.With(worksheet.Runs{run}))
		}
	}
}

func (d *draft) setRuns(row *draftRow, runs worksheet.Runs) {
	key := &row.Cells[0]
	row.Removed = len(runs) == 0
	switch {
	case row.Removed:
	case row.Base != nil && row.Base.Runs.Same(runs):
		key.Written = row.Base.Cells[0].Written
	case runs.Same(worksheet.Runs{{Low: math.MinInt64, High: math.MaxInt64}}):
		key.Written = "otherwise"
		runs = nil
	default:
		key.Written = d.reworded(key.Written, row.Runs, runs)
	}
	row.Runs = runs
}

// reworded writes a key for other values. Where it can it changes only a number, so that `over 12"` stays of that
// form, and goes on holding the fractions past it.
func (d *draft) reworded(text string, old, runs worksheet.Runs) string {
	plain := strings.Join(names.Of(runs, d.chart.Axis.PrintRun), ", ")
	key, ok := d.parseKey(text)
	if !ok || len(key.Bands) != 1 || len(runs) != 1 || len(old) != 1 || !d.chart.Axis.Type.IsAmount() {
		return plain
	}
	band, run := key.Bands[0], runs[0]
	open := band.Low != nil && run.Low == math.MinInt64 || (band.High == nil) != (run.High == math.MaxInt64)
	closed := band.Low != nil && band.High != nil && !band.Above
	unstacked := band.Low == nil && old[0].Low == math.MinInt64 && run.Low != old[0].Low &&
		!slices.ContainsFunc(d.chart.Axis.Keys, isStacked)
	if open || unstacked || closed && (band.Low == band.High || run.Low == run.High || run.Low < 0) {
		return plain
	}
	if band.Above {
		run.Low--
	}
	if band.Below {
		run.High++
	}
	var change splices
	if band.Low != nil && runs[0].Low != old[0].Low {
		change.replace(band.Low.Span(), strconv.FormatInt(run.Low, 10))
	}
	if band.High != nil && runs[0].High != old[0].High {
		change.replace(band.High.Span(), strconv.FormatInt(run.High, 10))
	}
	return change.apply(text)
}

// placeFor returns where a new row belongs.
func (d *draft) placeFor(row *draftRow) int {
	a := d.chart.Axis
	switch {
	case a == nil || a.Picking.SharesDie():
		return len(d.rows)
	case a.Picking == ir.ByCondition:
		return 0
	}
	lowest := math.Inf(1)
	bands := d.bands(row.Cells[0].Written)
	if runs := d.typedRuns(row); runs != nil && a.Type.IsAmount() {
		lowest = float64(runs[0].Low)
	} else if bands != nil && bands[0].Low != nil && a.Type.Kind != value.WordKind {
		lowest = bands[0].Low.Value.Float()
	}
	falls := len(d.rows) > 1 && d.rows[1].Lowest < d.rows[0].Lowest
	for i, other := range d.rows {
		if names.Fold(other.Cells[0].Written) == "otherwise" || falls && other.Lowest <= lowest ||
			!falls && other.Lowest >= lowest {
			return i
		}
	}
	return len(d.rows)
}
