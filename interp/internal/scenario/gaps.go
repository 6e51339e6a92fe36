package scenario

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// warnOfGaps looks for a brigade, or the like, that is written only on its first row, in a column that does not
// repeat. There an empty cell has a meaning of its own, such as "in no brigade", so it cannot be filled in.
func (s *roster) warnOfGaps(rows []grid.Row) {
	for column, slots := range s.filled {
		grouping := slices.IndexFunc(slots, func(one slot) bool {
			return one.field.Type.Kind == value.TextKind && s.program.Defaults[one.field] != nil &&
				slices.Contains(formationHeadings, one.field.Name)
		})
		if grouping < 0 || s.Repeats[column] {
			continue
		}
		if above, gap := firstGap(rows, column); gap != nil {
			field := slots[grouping].field.Name
			s.diags.Add(diag.MissingField.Warnf(s.Grid.RowSpan(gap), "this row is given no %s, and is not put in %s",
				field, names.Quote(above))).
				Hintf("In these rules an empty %s does not repeat the one above. Fill it in on each row that has one.", field)
		}
	}
}

// firstGap returns the first row that is empty in a column under some text, and that text. It returns no row
// if the gaps look meant: there is only one, or some text is written out on two rows together.
func firstGap(rows []grid.Row, column int) (above string, gap grid.Row) {
	last, gaps := "", 0
	for _, row := range rows {
		text := ""
		if column < len(row) {
			text = row[column].Text
		}
		switch {
		case text != "" && text == last:
			return "", nil
		case text != "" && gap == nil:
			above = text
		case text == "" && above != "":
			if gaps++; gap == nil {
				gap = row
			}
		}
		last = text
	}
	if gaps < 2 {
		return "", nil
	}
	return above, gap
}
