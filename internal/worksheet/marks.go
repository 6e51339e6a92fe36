package worksheet

import (
	"slices"

	"rulesrun/internal/ir"
)

// Mark notes how a sheet differs from another, and puts each row that it has lost back in view.
func (s *Sheet) Mark(base *Sheet) {
	for _, setting := range s.Settings {
		setting.Base = base.Setting(setting.Name)
		if setting.Base != nil && setting.Base.Value != setting.Value {
			setting.Was = &setting.Base.Value
		}
	}
	for _, c := range s.Charts {
		if old := base.Chart(c.Name); old != nil && old.Kind == c.Kind && len(old.Columns) == len(c.Columns) {
			c.mark(old)
		}
	}
}

// SameKey reports whether two rows are picked alike.
func SameKey(a, b *Row) bool { return a.Cells[0].Written == b.Cells[0].Written || a.Runs.Same(b.Runs) }

// SameResults reports whether two rows are written alike after their keys.
func SameResults(a, b *Row) bool {
	return slices.EqualFunc(a.Cells[1:], b.Cells[1:], func(x, y Cell) bool { return x.Written == y.Written })
}

// Same reports whether two rows say the same.
func Same(a, b *Row) bool { return SameKey(a, b) && SameResults(a, b) }

// likenesses are the signs that a row is what has become of another, the surest first.
func (c *Chart) likenesses() []func(a, b *Row) bool {
	if c.Axis != nil && c.Axis.Picking.SharesDie() {
		sameFirst := func(a, b *Row) bool { return a.Cells[1].Written == b.Cells[1].Written }
		return []func(a, b *Row) bool{Same, sameFirst, SameKey}
	}
	return []func(a, b *Row) bool{
		Same,
		SameKey,
		func(a, b *Row) bool { return a.Runs.Meets(b.Runs) && SameResults(a, b) },
		func(a, b *Row) bool { return a.Cells[0].Shown == b.Cells[0].Shown || a.Runs.Meets(b.Runs) },
		func(a, b *Row) bool { return len(a.Cells) > 1 && SameResults(a, b) },
	}
}

func (c *Chart) mark(base *Chart) {
	left, became := slices.Clone(base.Rows), map[*Row]*Row{}
	for _, alike := range c.likenesses() {
		for _, row := range c.Rows {
			if row.Base != nil {
				continue
			}
			if i := slices.IndexFunc(left, func(old *Row) bool { return alike(row, old) }); i >= 0 {
				row.Base = left[i]
				became[left[i]] = row
				left = slices.Delete(left, i, i+1)
			}
		}
	}
	for _, row := range c.Rows {
		row.mark(c.Axis != nil && c.Axis.Picking == ir.ByLot)
	}
	for i, old := range base.Rows {
		if became[old] != nil {
			continue
		}
		place := 0
		if i > 0 {
			place = slices.Index(c.Rows, became[base.Rows[i-1]]) + 1
		}
		became[old] = &Row{Cells: old.Cells, Removed: true, Runs: old.Runs, Lowest: old.Lowest, Base: old}
		c.Rows = slices.Insert(c.Rows, place, became[old])
	}
}

// mark notes what a row's cells were. The faces of a row that is drawn by lot are no change of its own.
func (r *Row) mark(byLot bool) {
	if r.Added = r.Base == nil; r.Added {
		return
	}
	for i := range r.Cells {
		cell, old := &r.Cells[i], r.Base.Cells[i]
		cell.Rewritten = cell.Written != old.Written && (i > 0 || !SameKey(r, r.Base))
		if cell.Rewritten || cell.Shown != old.Shown && (i > 0 || !byLot) {
			cell.Was = &old.Shown
		}
	}
}
