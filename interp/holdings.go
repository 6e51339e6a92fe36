package interp

import (
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// Holdings says what is one side's: the side itself, and each record that belongs to it.
//
// Each kind of record has one trail of fields that leads to its side, such as unit.group.army. The trail
// is settled for the kind as a whole, so neither what one record is called nor what is put in another
// of its fields can make it a different side's.
type holdings struct {
	*sideFinder
	side   string          // as names.Loose gives it
	sides  map[string]bool // likewise, it and all that the rules name
	trails map[*value.Record]trail
}

// A trail leads from a record to its side. With no fields, the record is itself a side.
type trail struct {
	fields []*value.Field
	found  bool
}

func (g *Game) holdings(side string) *holdings {
	h := &holdings{sideFinder: g.findSides(), side: names.Loose(side), trails: map[*value.Record]trail{}}
	h.sides = map[string]bool{h.side: true}
	for _, known := range h.known {
		h.sides[names.Loose(known)] = true
	}
	return h
}

// include reports whether a side, a record or all of a list of them is this side's, as things stand in a heap.
func (h *holdings) include(heap value.Heap, t *value.Type, v value.Value) bool {
	switch t.Kind {
	case value.ListKind:
		return !slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !h.include(heap, t.Item, item) })
	case value.RecordKind:
		way := h.trail(t.Record)
		if !way.found {
			return false
		}
		for _, field := range way.fields {
			v = heap.Get(v, field)
			t = field.Type
		}
	}
	return h.side != "" && names.Loose(heap.Print(t, v)) == h.side
}

func (h *holdings) trail(kind *value.Record) trail {
	way, known := h.trails[kind]
	if !known {
		way = h.search(kind, map[*value.Record]bool{})
		h.trails[kind] = way
	}
	return way
}

// search finds a kind's trail. It never comes back to a kind that it has tried, since a link to
// one's own kind, or a second link to another, may be to an enemy.
func (h *holdings) search(kind *value.Record, tried map[*value.Record]bool) trail {
	tried[kind] = true
	if h.kinds[kind] || h.allNamedAsSides(kind) {
		return trail{found: true}
	}
	for _, field := range likeliestFirst(kind) {
		switch t := field.Type; {
		case t.Kind == value.RecordKind && !tried[t.Record]:
			if rest := h.search(t.Record, tried); rest.found {
				return trail{append([]*value.Field{field}, rest.fields...), true}
			}
		case (t.Kind == value.TextKind || t.Kind == value.WordKind) && h.namesSides(kind, field):
			return trail{[]*value.Field{field}, true}
		}
	}
	return trail{}
}

// likeliestFirst returns a kind's fields as declared, but with any called side first and its name last.
// Of several that hold the same type, one that is called after the type comes before the others.
func likeliestFirst(kind *value.Record) []*value.Field {
	rank := func(field *value.Field) int {
		typeName := field.Type.String()
		switch eponym := kind.Field(typeName); {
		case field == kind.Field("side"):
			return 0
		case field == kind.NameField():
			return 3
		case eponym != nil && eponym != field && eponym.Type == field.Type:
			return 2
		}
		return 1
	}
	fields := slices.Clone(kind.Fields)
	slices.SortStableFunc(fields, func(a, b *value.Field) int { return rank(a) - rank(b) })
	return fields
}

// namesSides reports whether a field that holds a text or a word holds a side.
func (h *holdings) namesSides(kind *value.Record, field *value.Field) bool {
	if h.fields[field] || h.sets[field.Type.Words] || len(h.known) == 0 && field == kind.Field("side") {
		return true
	}
	// The rules do not say so, which leaves the scenario to tell by.
	heap, records := h.samples(kind)
	sides := 0
	for _, record := range records {
		if h.isSide(heap.Print(field.Type, heap.Get(record, field))) {
			sides++
		}
	}
	// If they do say so of another field, a place or an order that happens to be called as a side is not enough.
	rivalled := slices.ContainsFunc(kind.Fields, func(other *value.Field) bool { return h.fields[other] })
	return sides > 0 && (!rivalled || sides == len(records))
}

// allNamedAsSides reports whether a kind's records are the sides themselves, though the rules name those as texts.
func (h *holdings) allNamedAsSides(kind *value.Record) bool {
	name := kind.NameField()
	heap, records := h.samples(kind)
	return name != nil && len(records) > 1 && !slices.ContainsFunc(records, func(record value.Value) bool {
		return !h.isSide(heap.Print(name.Type, heap.Get(record, name)))
	})
}

// samples returns the records of a kind as the chapter began, which no order has touched, or else as they are.
func (h *holdings) samples(kind *value.Record) (value.Heap, []value.Value) {
	heap := h.chapter.Start.World.Heap
	if records := scenario.All(h.program, heap, kind); len(records) > 0 {
		return heap, records
	}
	return h.world.Heap, scenario.All(h.program, h.world.Heap, kind)
}

func (h *holdings) isSide(name string) bool {
	return name != "" && h.sides[names.Loose(name)]
}

// recordNames returns the names that v may be offered, of one kind of record that was there as the chapter began.
func (g *Game) recordNames(v View, t *value.Type) []string {
	key := namedKey{t.Record, v}
	if offered, ok := g.named[key]; ok {
		return offered
	}
	const most = 500
	records := g.knownRecords(v, t)
	records = records[:min(len(records), most)]
	offered := g.world.Heap.DistinctNames(t, records)
	if g.named == nil {
		g.named = map[namedKey][]string{}
	}
	g.named[key] = offered
	return offered
}

// knownRecords returns the records of a kind that a view may be told of.
func (g *Game) knownRecords(v View, t *value.Type) []value.Value {
	records := scenario.All(g.program, g.chapter.Start.World.Heap, t.Record)
	if v.limited && g.HasSecrets() {
		own := g.holdings(v.side)
		records = slices.DeleteFunc(records, func(record value.Value) bool { return !own.include(g.world.Heap, t, record) })
	}
	return records
}

type namedKey struct {
	kind *value.Record
	view View
}
