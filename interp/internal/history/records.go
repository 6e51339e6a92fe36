package history

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

func (p Position) typeOf(record value.Value) *value.Type {
	return p.Program.Records[p.World.Heap.KindOf(record)]
}

func (p Position) kindOf(record value.Value) *value.Record { return p.typeOf(record).Record }

// describe names a record in a message, as in: the unit "Old Guard".
func (p Position) describe(record value.Value) string {
	t := p.typeOf(record)
	return "the " + t.Record.Name + " " + names.Quote(p.World.Heap.Print(t, record))
}

// records returns every record, oldest first.
func (p Position) records() (all []value.Value) {
	for place := 1; place <= len(p.World.Heap); {
		record := value.RecordAt(place)
		all = append(all, record)
		place += len(p.kindOf(record).Fields) + 1
	}
	return all
}

// namesakes pairs the records of two positions that are of one kind and name, and returns them by their
// places in the first. Several of one name are paired in order.
func namesakes(first, second Position) map[int64]value.Value {
	unpaired := map[[2]string][]value.Value{}
	for _, record := range second.records() {
		if key, named := second.nameOf(record); named {
			unpaired[key] = append(unpaired[key], record)
		}
	}
	pairs := map[int64]value.Value{}
	for _, record := range first.records() {
		if key, named := first.nameOf(record); named && len(unpaired[key]) > 0 {
			pairs[record.N] = unpaired[key][0]
			unpaired[key] = unpaired[key][1:]
		}
	}
	return pairs
}

func (p Position) nameOf(record value.Value) (kindAndName [2]string, named bool) {
	t := p.typeOf(record)
	if t.Record.NameField() == nil {
		return kindAndName, false
	}
	return [2]string{names.Loose(t.Record.Name), value.NameKey(p.World.Heap.Print(t, record))}, true
}

// ruled returns the places of the records that are part of the settings, as a weapon may be. One that an
// input lists is part of the play, even if a setting names it.
func (p Position) ruled() map[int64]bool {
	listed := p.reacher(func(value.Value, *value.Field) bool { return false })
	ruled := p.reacher(func(record value.Value, _ *value.Field) bool { return !listed.reached[record.N] })
	for _, global := range p.Program.Globals {
		if global.Kind == ir.Input && global.Type.Kind == value.ListKind {
			listed.reach(p.World.Globals[global.Index])
		}
	}
	for _, global := range p.Program.Globals {
		if global.Kind == ir.Setting {
			ruled.reach(p.World.Globals[global.Index])
		}
	}
	for place := range listed.reached {
		delete(ruled.reached, place)
	}
	return ruled.reached
}

// A reacher gathers the records that some values hold, through those fields that it is to follow.
type reacher struct {
	Position
	follows func(record value.Value, field *value.Field) bool
	reached map[int64]bool
}

func (p Position) reacher(follows func(value.Value, *value.Field) bool) *reacher {
	return &reacher{p, follows, map[int64]bool{}}
}

// reach keeps its own stack, since a chain of records may be very long.
func (r *reacher) reach(root value.Value) {
	for todo := []value.Value{root}; len(todo) > 0; {
		v := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if v.IsList() {
			todo = append(todo, v.Items()...)
		}
		if !v.IsRecord() || r.reached[v.N] {
			continue
		}
		r.reached[v.N] = true
		todo = append(todo, r.World.Heap.Twins(v)...)
		for _, field := range r.kindOf(v).Fields {
			if r.follows(v, field) {
				todo = append(todo, r.World.Heap.Get(v, field))
			}
		}
	}
}
