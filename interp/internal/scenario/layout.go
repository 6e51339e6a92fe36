package scenario

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A layout says which column of a sheet fills which field, for one kind of record. A row speaks of its own
// record, of the parents that its fields lead to, and of theirs in turn. Each of those is a level.
type layout struct {
	program *ir.Program
	levels  []*level // nearest first, so the first is the row's own
}

type level struct {
	kind    *value.Record
	path    Path     // from the row's record
	child   *level   // the level that leads here
	parents []*level // for each field, the level that it leads to, or nil
	columns []int    // for each field, its column, or noColumn
	listed  bool     // its records are looked up, and never made
}

// A slot is a field at some level.
type slot struct {
	level *level
	field *value.Field
}

const (
	noColumn = -1
	// mostLevels bounds a layout, since the ways through some records can double at each step.
	mostLevels = 200
)

func newLayout(p *ir.Program, kind *value.Record, withParents bool) *layout {
	l := &layout{program: p, levels: []*level{newLevel(kind, nil, nil)}}
	for i := 0; withParents && i < len(l.levels); i++ {
		at := l.levels[i]
		for _, field := range at.kind.Fields {
			leads := field.Type.Kind == value.RecordKind && field != at.kind.NameField()
			if leads && !at.within(field.Type.Record) && len(l.levels) < mostLevels {
				parent := newLevel(field.Type.Record, at, append(slices.Clip(at.path), field))
				at.parents[field.Index] = parent
				l.levels = append(l.levels, parent)
			}
		}
	}
	return l
}

func newLevel(kind *value.Record, child *level, path Path) *level {
	n := len(kind.Fields)
	columns := slices.Repeat([]int{noColumn}, n)
	return &level{kind: kind, path: path, child: child, parents: make([]*level, n), columns: columns}
}

func (l *layout) own() *level { return l.levels[0] }

// leadsTo reports whether a row can speak of a parent of some kind.
func (l *layout) leadsTo(kind *value.Record) bool {
	return slices.ContainsFunc(l.levels[1:], func(at *level) bool { return at.kind == kind })
}

// within reports whether a kind is this level's, or that of one on the way to it.
func (at *level) within(kind *value.Record) bool {
	return at != nil && (at.kind == kind || at.child.within(kind))
}

// column returns the column that fills a field, which may be nil.
func (at *level) column(field *value.Field) int {
	if field == nil {
		return noColumn
	}
	return at.columns[field.Index]
}

// side returns the field that says whose a record is, unless that is a parent.
func (at *level) side() *value.Field {
	if field := at.kind.Field("side"); field != nil && at.parents[field.Index] == nil {
		return field
	}
	return nil
}

// present reports whether the sheet says which record stands at this level. One with no name is made anew
// for each row.
func (at *level) present() bool {
	switch {
	case at == nil:
		return false
	case at.child == nil:
		return true
	case at.kind.NameField() != nil:
		return at.column(at.kind.NameField()) != noColumn
	}
	filled := slices.ContainsFunc(at.columns, func(column int) bool { return column != noColumn })
	return filled && at.child.column(at.path.Field()) == noColumn
}

// slot returns a field's slot. To fill a field that leads to a parent is to name that parent.
func (at *level) slot(field *value.Field) slot {
	if parent := at.parents[field.Index]; parent != nil && parent.kind.NameField() != nil {
		return slot{parent, parent.kind.NameField()}
	}
	return slot{at, field}
}

func (s slot) path() Path  { return append(slices.Clip(s.level.path), s.field) }
func (s slot) column() int { return s.level.column(s.field) }

func (s slot) namesParent() bool { return s.level.child != nil && s.field == s.level.kind.NameField() }

// find returns the slot that a name such as role or group.role stands for.
func (l *layout) find(name string) (slot, bool) {
	steps := strings.Split(name, ".")
	kind := l.own().kind
	for _, prefix := range strings.Split(kind.Name, ".") { // the part and the record may be named first
		if len(steps) > 1 && names.Loose(steps[0]) == names.Loose(prefix) && kind.Field(prefix) == nil {
			steps = steps[1:]
		}
	}
	at := l.nearest(steps[0])
	for i := 0; at != nil; i++ {
		field := at.kind.Field(steps[i])
		switch {
		case field == nil:
			return slot{}, false
		case i == len(steps)-1:
			return at.slot(field), true
		}
		at = at.parents[field.Index]
	}
	return slot{}, false
}

// nearest returns the nearest level with a field of some name, unless another is as near.
func (l *layout) nearest(name string) (found *level) {
	for _, at := range l.levels {
		switch {
		case at.kind.Field(name) == nil:
		case found == nil:
			found = at
		case len(found.path) == len(at.path):
			return nil
		}
	}
	return found
}

// byHeading returns the slot that a heading names, with or without a unit in brackets.
func (l *layout) byHeading(heading string) (slot, bool) {
	if len(heading) > 200 || strings.ContainsAny(heading, ",;|\t") {
		return slot{}, false
	}
	bare, _, _ := strings.Cut(heading, "(")
	var best slot
	for _, name := range []string{names.FromHeading(heading), names.FromHeading(bare), strings.TrimSpace(bare)} {
		if s, ok := l.find(name); ok && (best.field == nil || s.depth() < best.depth()) {
			best = s
		}
	}
	return best, best.field != nil
}

// depth counts the parents that a heading has to go through to name a slot.
func (s slot) depth() int {
	if s.namesParent() {
		return len(s.level.path) - 1
	}
	return len(s.level.path)
}

// spell returns the shortest name that stands for a slot.
func (l *layout) spell(s slot) string {
	path := s.path()
	if s.namesParent() {
		path = s.level.path
	}
	for from := len(path) - 1; from > 0; from-- {
		if found, ok := l.find(path[from:].String()); ok && found == s {
			return path[from:].String()
		}
	}
	return path.String()
}

// slots lists every slot, nearest first.
func (l *layout) slots() (all []slot) {
	for _, at := range l.levels {
		for _, field := range at.kind.Fields {
			if s := at.slot(field); s.level != at || !s.namesParent() {
				all = append(all, s)
			}
		}
	}
	return all
}

// A clash is a second column for one slot.
type clash struct {
	slot   slot
	column int
}

// match gives each slot its column. What a block says of a heading comes before the headings' own names.
func (l *layout) match(headings []string, b *block) (clashes []clash) {
	said := map[slot]bool{}
	for i, heading := range headings {
		if term := b.byHeading[headingKey(heading)]; term != nil && !term.ignored() {
			for _, name := range term.texts() {
				switch s, ok := l.find(name); {
				case ok && s.column() == noColumn:
					s.level.columns[s.field.Index] = i
					said[s] = true
				case ok && s.column() != i:
					clashes = append(clashes, clash{s, i})
				}
			}
		}
	}
	for i, heading := range headings {
		switch s, ok := l.byHeading(heading); {
		case !ok || said[s] || b.byHeading[headingKey(heading)] != nil:
		case s.column() == noColumn:
			s.level.columns[s.field.Index] = i
		case s.depth() == 0:
			clashes = append(clashes, clash{s, i})
		}
	}
	return clashes
}

// reached reports whether the sheet says which record stands at a level, and at each on the way to it.
func (at *level) reached() bool { return at == nil || at.present() && at.child.reached() }

// filled lists the slots that the sheet fills.
func (l *layout) filled() []slot {
	return slices.DeleteFunc(l.slots(), func(s slot) bool { return s.column() == noColumn || !s.level.reached() })
}

// lacking lists the slots that need a column and have none, from some level on.
func (l *layout) lacking(at *level) (slots []slot) {
	for _, field := range at.kind.Fields {
		parent := at.parents[field.Index]
		s := at.slot(field)
		switch {
		case parent.present():
			slots = append(slots, l.lacking(parent)...)
		case at.listed || at.kind.Incomplete || l.program.Defaults[field] != nil:
		case s.column() != noColumn || s.level == at && s.namesParent():
		case s.level == at:
			slots = append(slots, s)
		default: // once the parent is named, it will need its own fields too
			slots = append(append(slots, s), l.lacking(parent)...)
		}
	}
	return slots
}
