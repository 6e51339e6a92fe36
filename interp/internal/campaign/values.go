package campaign

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

func (a *Armies) kindOf(record value.Value) *value.Record {
	return kindOf(a.program, a.world.Heap, record)
}

// states reports whether a scenario has to give a global. An input that the rules fill in for themselves
// is among them if it holds records, whose fields may be carried.
func (a *Armies) states(g *ir.Global) bool {
	if !a.known[g.Index] || g.Kind == ir.State || !writable(g.Type) {
		return false
	}
	holdsRecords := false
	held(a.world.Globals[g.Index], func(value.Value) { holdsRecords = true })
	return a.given[g.Index] || g.Carried || g.Kind == ir.Input && holdsRecords
}

// needs reports whether a scenario has to give a field. What is carried is given even if it is the
// default, which the rules may have changed by the next game.
func (a *Armies) needs(record value.Value, f *value.Field) bool {
	return writable(f.Type) && (f.Carried || !a.isDefault(record, f))
}

func (a *Armies) isDefault(record value.Value, f *value.Field) bool {
	fallback := a.program.Defaults[f]
	if fallback == nil {
		return false
	}
	world := a.world
	world.Heap = slices.Clip(world.Heap)
	v, err := a.compiler.Eval(fallback, &world, limit.Steps)
	return err == nil && identical(v, a.world.Heap.Get(record, f))
}

// writable reports whether a scenario can give a value of some type. Only the rules make a table's row.
func writable(t *value.Type) bool {
	return t.Kind != value.RowKind && (t.Item == nil || writable(t.Item))
}

// identical is value.Equal, but minds the case of texts.
func identical(a, b value.Value) bool {
	switch {
	case a.IsText():
		return a.Text() == b.Text()
	case a.IsList():
		return slices.EqualFunc(a.Items(), b.Items(), identical)
	}
	return value.Equal(a, b)
}

// spell writes a value that is neither a list nor a record, so that it is read back exactly.
func spell(t *value.Type, v value.Value) string {
	switch t.Kind {
	case value.NumberKind:
		return exactly(v)
	case value.PercentKind:
		return exactly(v) + "%"
	case value.WordKind:
		return names.Spaced(t.Words.Words[v.N])
	}
	return value.Heap(nil).Print(t.Bare(), v)
}

func exactly(v value.Value) string {
	text := value.Decimal(v)
	if shown, _ := value.ParseNumber(text); !value.Equal(shown, v) {
		return v.Rat().RatString()
	}
	return text
}

// A directory knows what to call each record of the armies, so that its name finds no other.
type directory struct {
	*Armies
	present map[int64]bool
	byKind  map[*value.Record][]value.Value
	names   map[int64]string
}

// directory lists the records that the next game will have: those that some global leads to.
func (a *Armies) directory() *directory {
	d := &directory{a, map[int64]bool{}, map[*value.Record][]value.Value{}, map[int64]string{}}
	var queue []value.Value
	add := func(record value.Value) {
		if !d.present[record.N] {
			d.present[record.N] = true
			queue = append(queue, record)
		}
	}
	for _, g := range a.program.Globals {
		if writable(g.Type) {
			held(a.world.Globals[g.Index], add)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		kind := a.kindOf(queue[0])
		d.byKind[kind] = append(d.byKind[kind], queue[0])
		for _, f := range kind.Fields {
			held(a.world.Heap.Get(queue[0], f), add)
		}
	}
	return d
}

func (d *directory) nameOf(record value.Value) string {
	if _, named := d.names[record.N]; !named {
		all := d.byKind[d.kindOf(record)]
		for i, name := range d.world.Heap.DistinctNames(typeOf(d.program, d.world.Heap, record), all) {
			d.names[all[i].N] = name
		}
	}
	return d.names[record.N]
}

// family returns a record and those of its twins that are present.
func (d *directory) family(record value.Value) []value.Value {
	twins := slices.Clone(d.world.Heap.Twins(record))
	if twins == nil {
		return []value.Value{record}
	}
	return slices.DeleteFunc(twins, func(twin value.Value) bool { return !d.present[twin.N] })
}
