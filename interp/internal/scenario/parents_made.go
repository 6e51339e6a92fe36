package scenario

// This file makes the parents that nothing but a sheet speaks of.

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/value"
)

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
