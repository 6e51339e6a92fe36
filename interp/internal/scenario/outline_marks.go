package scenario

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

type line struct {
	file, sheet string
	number      int
}

func lineOf(at source.Span) line { return line{at.File.ID, at.File.Sheet, at.Line()} }

// A spot is a stretch of a file that an outline shows.
type spot struct {
	start, end  int
	marks       *[]Mark
	table       *Table // nil for a blank
	row, column int
}

const wholeRow = -1

func (o *Outline) note(at source.Span, s spot) {
	if at.File != nil {
		s.start, s.end = at.Start, at.End
		o.spots[lineOf(at)] = append(o.spots[lineOf(at)], s)
	}
}

func (o *Outline) noteNode(n *node, s spot) {
	for _, inner := range slices.Concat(n.keys, n.items) {
		o.noteNode(inner, s)
	}
	o.note(n.span, s)
}

// mark puts a diagnostic at the narrowest spot that holds it, and reports whether there is one.
func (o *Outline) mark(d *diag.Diagnostic) bool {
	if d.Span.File == nil {
		return false
	}
	var best *spot
	for _, s := range o.spots[lineOf(d.Span)] {
		if s.start <= d.Span.Start && d.Span.End <= s.end && (best == nil || s.end-s.start < best.end-best.start) {
			best = &s
		}
	}
	if best == nil {
		return false
	}
	m := Mark{best.row, best.column, d.Severity, d.Message, d.Hint}
	if best.table == nil {
		*best.marks = append(*best.marks, m)
	} else {
		best.table.mark(m, d.Code)
	}
	return true
}

func (t *Table) mark(m Mark, code diag.Code) {
	cells := t.Rows[m.Row]
	before := len(t.Marks)
	switch {
	case code == diag.MissingField && (m.Column == wholeRow || cells[m.Column] != "") && t.grid == nil:
		// What is not written has no place in the file, but has a cell here.
		for i, column := range t.Columns {
			if column.Required && cells[i] == "" {
				t.Marks = append(t.Marks, Mark{m.Row, i, m.Severity, m.Message, "Fill it in, or take the row out."})
			}
		}
	case code == diag.UnknownWord && m.Column != wholeRow && t.grid != nil:
		// A sheet's word is reported only where it first stands.
		for i, row := range t.Rows {
			if names.Loose(row[m.Column]) == names.Loose(cells[m.Column]) {
				t.Marks = append(t.Marks, Mark{i, m.Column, m.Severity, m.Message, m.Hint})
			}
		}
	}
	if len(t.Marks) == before {
		t.Marks = append(t.Marks, m)
	}
}
