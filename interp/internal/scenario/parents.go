package scenario

// This file finds the parents that a sheet's rows name. The rows are first gathered by parent, since a field
// may be given on any one of them. Each parent is then made, or else looked up once every record is there.

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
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

// settleParents makes the parents that are to be made, and has the others looked up.
func (f *filler) settleParents() bool {
	all := true
	for _, p := range f.parents { // each is told all the places where it goes before any is settled
		if p.sought {
			continue
		}
		p.record = f.world.Heap.New(p.level.kind, make([]value.Value, len(p.given)))
		for i, next := range p.parents {
			if next != nil {
				next.places = append(next.places, int(p.record.N)+i)
			}
		}
	}
	for _, p := range f.parents {
		if p.sought {
			f.seek(p)
		} else {
			all = f.make(p) && all
		}
	}
	for _, at := range f.layout.levels[1:] {
		if at.reached() && !at.listed {
			f.lists.join(at.kind, f.made[at.kind].all(), true)
		}
	}
	return all
}

func (f *filler) settle(p *parent, record value.Value) {
	p.record = record
	for _, place := range p.places {
		f.world.Heap[place] = record
	}
	p.places = nil
}

func (f *filler) make(p *parent) bool {
	at := p.level
	f.settle(p, p.record)
	f.madeFrom(p.name.span, true, p.record, at.kind)
	if f.made[at.kind] == nil {
		f.made[at.kind] = &madeParents{byName: map[string][]*parent{}}
	}
	f.made[at.kind].add(p)
	stated := f.noteStated(p.record, at.kind)
	all := true
	for i, field := range at.kind.Fields {
		place := int(p.record.N) + i
		switch {
		case p.parents[i] != nil:
			stated.set(field, p.name.span)
		case p.given[i] != nil:
			stated.set(field, p.given[i].span)
			all = f.readCell(p.given[i], slot{at, field}, f.storeAt(place)) && all
		default:
			all = f.unfilled(at, field, place, func() *diag.Diagnostic {
				return diag.MissingField.Errorf(p.name.span, "no row gives the %s of %s", f.title(at.slot(field)), p).
					Hintf("Fill it in on this row. If the name is a slip for another, correct it.")
			}) && all
		}
	}
	return all
}

// madeParents are those of one kind that the sheets have made so far.
type madeParents struct {
	records []value.Value
	byName  map[string][]*parent
}

func (m *madeParents) add(p *parent) {
	key := value.NameKey(p.name.text)
	m.records = append(m.records, p.record)
	m.byName[key] = append(m.byName[key], p)
}

func (m *madeParents) all() []value.Value {
	if m == nil {
		return nil
	}
	return slices.Clone(m.records)
}

// mayHave reports whether an earlier sheet made a record of some name, and nothing tells it from this one.
func (m *madeParents) mayHave(at *level, name *node, parents []*parent, side *node) bool {
	if m == nil || name.text == "" {
		return false
	}
	return slices.ContainsFunc(m.byName[value.NameKey(name.text)], func(earlier *parent) bool {
		return !differ(earlier.parents, parents) && (side == nil || !differs(earlier.given[at.side().Index], side))
	})
}

func differs(a, b *node) bool {
	return a != nil && b != nil && value.NameKey(a.text) != value.NameKey(b.text)
}

// differ reports whether the parents of two records, field by field, tell them apart.
func differ(these, those []*parent) bool {
	return !slices.EqualFunc(these, those, func(a, b *parent) bool {
		if a == nil || b == nil {
			return true
		}
		side := a.level.side()
		return !differs(a.name, b.name) && !differ(a.parents, b.parents) &&
			(side == nil || !differs(a.given[side.Index], b.given[side.Index]))
	})
}

// seek has a parent looked up, after its own parents, and then held to what the rows say of it.
func (f *filler) seek(p *parent) {
	at := p.level
	values := make([]*value.Value, len(p.given)) // nil for what the rows do not give
	for i, field := range at.kind.Fields {
		if p.given[i] == nil || field == at.kind.NameField() || f.unsound[at.columns[i]] {
			continue
		}
		before := len(*f.diags)
		read := new(value.Value)
		if f.readCell(p.given[i], slot{at, field}, func(v value.Value) { *read = v }) {
			values[i] = read
		} else if f.tolerant(p) {
			f.unsound[at.columns[i]] = true
			soften((*f.diags)[before:])
		}
	}
	said := func(field *value.Field) (value.Value, bool) {
		if next := p.parents[field.Index]; next != nil {
			return next.record, next.record.N != 0
		}
		if values[field.Index] == nil || f.unsound[at.column(field)] {
			return value.Value{}, false
		}
		return *values[field.Index], true
	}
	f.links = append(f.links, link{
		name:     p.name,
		t:        at.path.Field().Type,
		rank:     p.height(),
		tolerant: f.bare && at.child.listed,
		fits:     func(record value.Value) bool { return f.marksFit(at, record, said) },
		store: func(record value.Value) {
			if f.settle(p, record); record.N != 0 {
				f.reconcile(p, said)
			}
		},
	})
}

// height counts the rounds of looking up that a parent's own parents take.
func (p *parent) height() int {
	height := strings.Count(p.name.text, "/")
	for _, next := range p.parents {
		if next != nil {
			height = max(height, next.height()+1)
		}
	}
	return height
}

// find looks a name up, and tells namesakes apart by what the row says of them.
func (l link) find(heap value.Heap, index *value.Index) (value.Value, error) {
	if l.fits != nil {
		misfit := func(record value.Value) bool { return !l.fits(record) }
		if fitting := slices.DeleteFunc(index.Namesakes(l.name.text), misfit); len(fitting) == 1 {
			return fitting[0], nil
		}
	}
	return index.Named(heap, l.name.text)
}

func (l link) unfound(err error) *diag.Diagnostic {
	d := unnamed(l.name, err)
	if l.tolerant {
		d.Severity = diag.Warning
	}
	return d
}

func soften(said diag.List) {
	for _, d := range said {
		d.Severity = diag.Warning
	}
}

// marksFit reports whether a record has the parents and the side that the rows say.
func (f *filler) marksFit(at *level, record value.Value, said func(*value.Field) (value.Value, bool)) bool {
	return !slices.ContainsFunc(at.kind.Fields, func(field *value.Field) bool {
		v, ok := said(field)
		isMark := at.parents[field.Index] != nil || field == at.side()
		return ok && isMark && !value.Equal(v, f.world.Heap.Get(record, field))
	})
}

// reconcile gives a listed record the fields that its list left out, and reports those that it gave otherwise.
func (f *filler) reconcile(p *parent, said func(*value.Field) (value.Value, bool)) {
	heap := f.world.Heap
	stated := f.stated[p.record.N]
	for i, field := range p.level.kind.Fields {
		v, ok := said(field)
		if !ok {
			continue
		}
		cell := p.given[i]
		if p.parents[i] != nil {
			cell = p.parents[i].name
		}
		switch listed := heap.Get(p.record, field); {
		case stated != nil && stated[i].File == nil:
			heap[int(p.record.N)+i] = v
			stated[i] = cell.span
		case !value.Equal(v, listed) && !f.diags.Full():
			d := diag.RowsDisagree.Errorf(cell.span, "this row gives %s the %s %s, but it is listed with %s", p,
				f.title(p.level.slot(field)), names.Quote(cell.text), names.Quote(heap.Print(field.Type, listed)))
			d.Hintf("Make them agree. If these are two, list them both.")
			if stated != nil {
				d.See(stated[i], "listed here")
			}
			if f.tolerant(p) {
				d.Severity = diag.Warning
			}
			f.diags.Add(d)
		}
	}
}

// statements say where each field of a record was given. One that took its default has no place.
type statements []source.Span

// noteStated starts the statements of a record, if it is of a kind that a sheet could name as a parent.
func (r *reader) noteStated(record value.Value, kind *value.Record) statements {
	if r.parentKinds == nil {
		r.parentKinds = map[*value.Record]bool{}
		for _, t := range r.program.Records {
			for _, field := range t.Record.Fields {
				if field.Type.Kind == value.RecordKind && field.Type.Record != t.Record {
					r.parentKinds[field.Type.Record] = true
				}
			}
		}
	}
	if !r.parentKinds[kind] {
		return nil
	}
	r.stated[record.N] = make(statements, len(kind.Fields))
	return r.stated[record.N]
}

func (s statements) set(field *value.Field, at source.Span) {
	if s != nil {
		s[field.Index] = at
	}
}
