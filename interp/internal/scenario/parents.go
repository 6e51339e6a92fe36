package scenario

// This file gathers a sheet's rows by the parents that they name, since a field may be given on any one of them.

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A parent is a record that some rows lead to.
type parent struct {
	level   *level
	number  int       // among the sheet's parents, each of which comes after its own
	name    *node     // with no text, if its kind has no name
	given   []*node   // for each field, the first cell that gave it
	parents []*parent // for each field
	sought  bool      // it is looked up, and not made
	record  value.Value
	places  []int // in the heap, of the fields that are to hold it
}

// A parentKey holds all that tells one parent from another: its name, its own parents and its side.
type parentKey struct {
	kind  *value.Record
	marks string
}

// parent returns the record that the row names at some level, or nil.
func (f *filler) parent(at *level) *parent {
	if !at.present() {
		return nil
	}
	name := f.cell(at, at.kind.NameField())
	var marks strings.Builder
	switch {
	case name != nil:
		marks.WriteString(value.NameKey(name.text))
	case at.kind.NameField() != nil || !slices.ContainsFunc(at.columns, f.isWritten):
		return nil
	default:
		name = &node{span: f.Grid.Span(f.cells[at.columns[slices.IndexFunc(at.columns, f.isWritten)]])}
		marks.WriteString(strconv.Itoa(f.row) + at.path.String())
	}
	parents := make([]*parent, len(at.parents))
	for i, next := range at.parents {
		if parents[i] = f.parent(next); parents[i] != nil && next.kind.NameField() != nil {
			marks.WriteString("\n" + strconv.Itoa(i) + ":" + strconv.Itoa(parents[i].number))
		}
	}
	if side := f.cell(at, at.side()); side != nil {
		marks.WriteString("\n" + value.NameKey(side.text))
	}
	key := parentKey{at.kind, marks.String()}
	p := f.byKey[key]
	if p == nil {
		p = &parent{level: at, number: len(f.parents), name: name, given: make([]*node, len(parents)), parents: parents}
		p.sought = at.listed || f.made[at.kind].mayHave(at, name, parents, f.cell(at, at.side()))
		f.byKey[key] = p
		f.parents = append(f.parents, p)
	}
	f.gather(p, at)
	return p
}

// isWritten reports whether the row itself has something in a column.
func (f *filler) isWritten(column int) bool {
	row := f.Rows[f.row]
	return column != noColumn && column < len(row) && row[column].Text != ""
}

// parentsWritten reads a row that has no record of its own. A parent that it only repeats from above is
// left alone, since a new army's line is not about the last army's last brigade.
func (f *filler) parentsWritten(at *level) {
	for _, next := range at.parents {
		switch {
		case !next.present():
		case f.isWritten(next.column(next.kind.NameField())):
			f.parent(next)
		default:
			f.parentsWritten(next)
		}
	}
}

// gather notes what the row gives of a parent's own fields.
func (f *filler) gather(p *parent, at *level) {
	for i, field := range at.kind.Fields {
		cell, first := f.cell(at, field), p.given[i]
		switch column := at.columns[i]; {
		case cell == nil:
		case first == nil:
			p.given[i] = cell
		case sameCell(first, cell, field.Type) || f.unsound[column]:
		default:
			d := diag.RowsDisagree.Errorf(cell.span, "this row gives %s the %s %s, but an earlier one gives it %s",
				p, f.title(slot{at, field}), names.Quote(cell.span.Text()), names.Quote(first.span.Text()))
			d.See(first.span, "the earlier row")
			d.Hintf("Each %s has one %s: give it once, or the same each time. If these are two, name them apart.",
				at.kind.Bare(), field.Name)
			if f.unsound[column] = f.tolerant(p); f.unsound[column] {
				d.Severity = diag.Warning
			}
			f.diags.Add(d)
		}
	}
}

func (p *parent) String() string { return p.level.kind.Bare() + " " + names.Quote(p.name.text) }

func sameCell(a, b *node, t *value.Type) bool {
	if a.text == b.text || value.NameKey(a.text) == value.NameKey(b.text) {
		return true
	}
	first, firstErr := readScalar(a, t, "")
	second, secondErr := readScalar(b, t, "")
	return firstErr == nil && secondErr == nil && value.Equal(first, second)
}

// tolerant reports whether mistakes in what the sheet says of a parent are only warnings. Where the scenario
// lists the parents and names the file alone, a spare column may share a heading with their field by chance.
func (f *filler) tolerant(p *parent) bool { return f.bare && p.level.listed }
