package scenario

// This file looks up the parents that the scenario lists, once every record is there, and holds them to the rows.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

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
				f.madeFrom(p.name.span, true, record, at.kind)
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
