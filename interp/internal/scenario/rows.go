package scenario

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/value"
)

// A role is what a row of a sheet is for.
type role uint8

const (
	recordRow role = iota
	parentRow      // it names only parents, for the rows below
	passedRow      // a total, a note, a rule or a gap
)

// sortRows works out what each row is for, and how the sheet writes its numbers.
func (s *roster) sortRows() {
	s.Repeats = make([]bool, len(s.filled))
	for i, slots := range s.filled {
		s.Repeats[i] = s.printed() && slices.ContainsFunc(slots, s.repeatsDown)
	}
	s.roles = make([]role, len(s.Rows))
	var totals, kept []grid.Row
	sums := newTotals(s.Grid.Header)
	for i, row := range s.Rows {
		switch {
		case isFiller(row, s.Grid.Header) || s.diags.Full():
			s.roles[i] = passedRow
		case s.printed() && sums.isTotal(row, s.mayHoldTotal):
			s.roles[i] = passedRow
			totals = append(totals, row)
		case s.rowFits(s.Grid, row):
			sums.note(row, s.Repeats)
			kept = append(kept, row)
		}
	}
	s.warnOfTotals(totals)
	s.findParentRows()
	s.warnOfGaps(kept)
	s.notation = notationOf(s.Grid, kept, func(column int) bool {
		return slices.ContainsFunc(s.filled[column], func(one slot) bool { return one.field.Type.IsAmount() })
	})
}

// repeatsDown reports whether an empty cell for a slot stands for the one above. Where only the file is
// named, a field's default comes first.
func (s *roster) repeatsDown(one slot) bool {
	field := one.field
	if one.namesParent() {
		field = one.level.path.Field()
	} else if field != one.level.side() {
		return false
	}
	return !s.bare || s.program.Defaults[field] == nil
}

var rulerPattern = pattern.New(`^:?-{2,}:?$`)

// isFiller reports whether a row is blank, a rule, a comment, or the header over again.
func isFiller(row, header grid.Row) bool {
	return !slices.ContainsFunc(row, func(c grid.Cell) bool { return c.Text != "" && !rulerPattern.MatchString(c.Text) }) ||
		row.Filled() == 1 && strings.HasPrefix(row[0].Text, "# ") ||
		slices.EqualFunc(row, header, func(a, b grid.Cell) bool { return a.Text == b.Text })
}

// totals holds what a row may be the total of, as in "Union total". That leaves "Total Eclipse" a name.
type totals map[string]bool

var totalWords = []string{"total", "totals", "subtotal", "subtotals", "totaal", "totale", "gesamt", "summe"}

func newTotals(header grid.Row) totals {
	t := totals{"": true, "grand": true, "sub": true}
	for _, of := range slices.Concat(header.Texts(), sideHeadings, formationHeadings) {
		t[names.FromHeading(of)] = true
	}
	return t
}

// note adds the parents that a row names.
func (t totals) note(row grid.Row, parents []bool) {
	for i, cell := range row[:min(len(row), len(parents))] {
		if parents[i] && cell.Text != "" {
			t[names.FromHeading(cell.Text)] = true
		}
	}
}

// isTotal looks for the word in a row's first cell, and in any other column that may hold it.
func (t totals) isTotal(row grid.Row, mayHold func(column int, first bool) bool) bool {
	first := true
	for i, cell := range row {
		if cell.Text != "" && mayHold(i, first) && t.isLabel(cell.Text) {
			return true
		}
		first = first && cell.Text == ""
	}
	return false
}

func (t totals) isLabel(text string) bool {
	words := strings.Split(names.FromHeading(text), "_")
	last := len(words) - 1
	if slices.Contains(totalWords, words[last]) {
		return t[strings.Join(words[:last], "_")]
	}
	rest := strings.TrimPrefix(strings.Join(words[1:], "_"), "for_")
	return slices.Contains(totalWords, words[0]) && t[rest]
}

// mayHoldTotal reports whether "Total" in a column makes a total of its row. It may be a word of the rules.
func (s *roster) mayHoldTotal(column int, first bool) bool {
	if column >= len(s.filled) {
		return false
	}
	isName := func(one slot) bool { return one.field == one.level.kind.NameField() }
	isWord := func(one slot) bool { return one.field.Type.Kind == value.WordKind && holds(one.field.Type, "total") }
	return (first || slices.ContainsFunc(s.filled[column], isName)) && !slices.ContainsFunc(s.filled[column], isWord)
}

func (s *roster) warnOfTotals(rows []grid.Row) {
	if len(rows) == 0 {
		return
	}
	d := diag.TotalRow.Warnf(s.Grid.RowSpan(rows[0]), "this row is a total, so it is left out")
	if len(rows) > 1 {
		d.Message = "this row and " + strconv.Itoa(len(rows)-1) + " more are totals, so they are left out"
		d.See(s.Grid.RowSpan(rows[len(rows)-1]), "the last of them")
	}
	s.diags.Add(d).Hintf("If it is not a total, give it another name.")
}

// warnIfEmpty reports a sheet that gives no records, as when it was saved before it was filled in.
func (s *roster) warnIfEmpty() {
	if slices.Contains(s.roles, recordRow) {
		return
	}
	sheet := s.from.text
	if s.Grid.Sheet != "" {
		sheet = "the sheet " + names.Quote(s.Grid.Sheet) + " of " + sheet
	}
	s.diags.Add(diag.EmptySheet.Warnf(s.Grid.RowSpan(s.Grid.Header),
		"%s has headings, but no %s is listed under them", sheet, s.kinds())).
		Hintf("Add a row for each one and save the file, or check that this is the sheet that you meant.")
}

// findParentRows marks the rows that stand over others, as a brigade's line does over its regiments. One that
// nothing stands under is more likely a note, and is left to be reported as a row with no name.
func (s *roster) findParentRows() {
	own := make([]bool, len(s.filled))
	needed := false
	for i, slots := range s.filled {
		for _, one := range slots {
			if one.level.child == nil && !s.Repeats[i] {
				own[i] = true
				needed = needed || one.field == one.level.kind.NameField() && s.program.Defaults[one.field] == nil
			}
		}
	}
	var below grid.Row
	for i := len(s.Rows) - 1; i >= 0 && needed; i-- {
		if s.roles[i] == passedRow {
			continue
		}
		if below != nil && s.standsOver(s.Rows[i], below, own) {
			s.roles[i] = parentRow
		}
		below = s.Rows[i]
	}
}

func (s *roster) standsOver(row, below grid.Row, own []bool) (over bool) {
	for i, cell := range row[:min(len(row), len(own))] {
		switch {
		case cell.Text == "":
		case own[i], s.Repeats[i] && i < len(below) && below[i].Text != "" && below[i].Text != cell.Text:
			return false
		case s.Repeats[i]:
			over = true
		}
	}
	return over
}

// eachRow yields the place of each row that is read, and its cells with those from above put in.
// The cells are as many as the headings, and last only until the next row.
func (s *roster) eachRow() iter.Seq2[int, grid.Row] {
	return func(yield func(int, grid.Row) bool) {
		cells := make(grid.Row, len(s.filled))
		for i, row := range s.Rows {
			if s.roles[i] == passedRow {
				continue
			}
			for column := range cells {
				switch {
				case column < len(row) && (row[column].Text != "" || !s.Repeats[column]):
					cells[column] = row[column]
				case !s.Repeats[column]:
					cells[column] = grid.Cell{}
				}
			}
			if s.givenUp() || !yield(i, cells) {
				return
			}
		}
	}
}
