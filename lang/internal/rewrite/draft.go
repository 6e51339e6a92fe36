package rewrite

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/worksheet"
)

// A draft is a chart as an edit means it to be.
type draft struct {
	chart *worksheet.Chart
	rows  []*draftRow // with those that are removed
}

type draftRow struct {
	worksheet.Row
	old   *worksheet.Row // as it stands; nil if it is being added
	grown bool           // its key has been given values that were not its own
}

// changed reports whether the edit has touched a row.
func (r *draftRow) changed() bool {
	return r.old == nil || r.old.Removed != r.Removed || r.old.Cells[0].Written != r.Cells[0].Written ||
		!worksheet.SameResults(r.old, &r.Row)
}

func newDraft(chart *worksheet.Chart) *draft {
	d := &draft{chart: chart}
	for _, row := range chart.Rows {
		copied := &draftRow{Row: *row, old: row}
		copied.Cells = slices.Clone(row.Cells)
		d.rows = append(d.rows, copied)
	}
	return d
}

func (d *draft) kept() []*draftRow {
	return slices.DeleteFunc(slices.Clone(d.rows), func(r *draftRow) bool { return r.Removed })
}

func (d *draft) apply(edit worksheet.Edit) error {
	listed := d.chart.Kind != ir.ArrivalKind
	if edit.Action == worksheet.Add && listed && len(edit.Cells) == len(d.chart.Columns) {
		return d.add(edit.Cells)
	}
	if edit.Row < 0 || edit.Row >= len(d.rows) || edit.Column < 0 || edit.Column >= len(d.chart.Columns) {
		return gone()
	}
	row := d.rows[edit.Row]
	switch {
	case edit.Action == worksheet.PutBack && (row.Base != nil || row.Added):
		d.putBack(row, edit.Column)
	case row.Removed:
		return gone()
	case edit.Action == worksheet.Change && !d.chart.Columns[edit.Column].Fixed:
		return d.change(row, edit.Column, edit.Typed)
	case edit.Action == worksheet.Remove && listed:
		if len(d.kept()) == 1 && d.chart.Axis != nil {
			return diag.MissingRows.Problem("a table needs at least one row").
				Hintf("Change this one, or add another first.")
		}
		row.Removed = true
		d.shareOut(row.Runs)
	default:
		return gone()
	}
	return nil
}

func (d *draft) change(row *draftRow, column int, typed string) error {
	written, err := d.written(column, typed)
	if err != nil {
		return err
	}
	// A word that is picked from the list again is spelt as it was.
	if base := row.Base; base != nil && d.chart.Columns[column].Closed &&
		names.Loose(base.Cells[column].Written) == names.Loose(written) {
		written = base.Cells[column].Written
	}
	row.Cells[column].Written = written
	row.Cells[column].Shown = written
	if column == 0 && d.chart.Axis != nil {
		d.rekey(row)
	}
	return nil
}

var (
	barPattern      = pattern.New(`\\?\|`)
	unsignedPattern = pattern.New(`^[1-9]`)
)

// written returns what was typed as a cell of some column.
func (d *draft) written(column int, typed string) (string, error) {
	modifier := d.chart.Kind == ir.ModifiersKind
	switch {
	case d.chart.Columns[column].Fixed:
		return "", nil
	case typed == "" && (column == 0 || modifier && column == worksheet.Amount):
		return "", diag.MissingValue.Problem("%s cannot be left empty", names.Quote(d.chart.Columns[column].Heading))
	case modifier && column == worksheet.Amount && unsignedPattern.MatchString(typed):
		return "+" + typed, nil
	case d.chart.Axis == nil:
		return typed, nil
	case typed == "":
		return "-", nil
	}
	return barPattern.ReplaceAllLiteralString(typed, `\|`), nil
}

func (d *draft) add(cells []string) error {
	row := &draftRow{Row: worksheet.Row{Cells: make([]worksheet.Cell, len(cells)), Added: true}}
	for i, typed := range cells {
		written, err := d.written(i, typed)
		if err != nil {
			return err
		}
		row.Cells[i] = worksheet.Cell{Shown: written, Written: written}
		if d.chart.Axis != nil {
			row.Cells[i].Place = d.rows[0].Cells[i].Place
		}
	}
	if d.chart.Axis == nil && slices.ContainsFunc(d.kept(), func(r *draftRow) bool { return r.isCalled(cells[0]) }) {
		return diag.RepeatedName.Problem("there is already a line called %s", names.Quote(cells[0])).
			Hintf("Change that one, or give this one other words.")
	}
	d.rows = slices.Insert(d.rows, d.placeFor(row), row)
	if d.chart.Axis != nil {
		d.rekey(row)
	}
	return nil
}

// isCalled reports whether a modifier has some label, as it is written or as it is printed.
func (r *draftRow) isCalled(label string) bool {
	cell := r.Cells[worksheet.Label]
	return names.Fold(cell.Written) == names.Fold(label) || names.Fold(cell.Shown) == names.Fold(label)
}

func (d *draft) putBack(row *draftRow, column int) {
	switch {
	case row.Added:
		row.Removed = true
		d.shareOut(d.giveBack(row.Runs))
	case row.Removed:
		row.Removed = false
		d.claim(row)
	case column == 0:
		left := row.Runs.Without(row.Base.Runs)
		row.Cells[0].Written = row.Base.Cells[0].Written
		row.Runs = row.Base.Runs
		d.claim(row)
		d.shareOut(d.giveBack(left))
	default:
		row.Cells[column].Written = row.Base.Cells[column].Written
	}
}

// isIn reports whether a sheet has the chart that is meant. The order of rows counts only where it decides something.
func (d *draft) isIn(sheet *worksheet.Sheet) bool {
	chart := sheet.Chart(d.chart.Name)
	if chart == nil || len(chart.Columns) != len(d.chart.Columns) {
		return false
	}
	found := slices.Clone(chart.Rows)
	for _, row := range d.kept() {
		i := slices.IndexFunc(found, row.isAs)
		if i < 0 || i > 0 && chart.Axis != nil && chart.Axis.Picking != ir.ByKey {
			return false
		}
		found = slices.Delete(found, i, i+1)
	}
	return len(found) == 0
}

func (r *draftRow) isAs(other *worksheet.Row) bool {
	if r.Runs != nil && other.Runs != nil && !strings.Contains(r.Cells[0].Written, "{") {
		return r.Runs.Same(other.Runs) && worksheet.SameResults(&r.Row, other)
	}
	return worksheet.Same(&r.Row, other)
}
