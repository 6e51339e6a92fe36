package solve

import (
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A factKey tells a fact from the others of its decision.
type factKey struct {
	name, rule  string
	depth, slot int // the slot tells apart two of one name
	unnamed     bool
}

// A column is a fact as it is gathered.
type column struct {
	*Fact
	key    factKey
	index  int
	places places
	next   *column // the one that was last noted after it
}

// A cell is a changing field of a record that was there when the question began.
type cell struct {
	name   string
	record value.Value
	field  *value.Field
}

// A factFinder names what a machine holds.
type factFinder struct {
	*explorer
	fields []cell
	sites  map[*ir.Node]value.Value

	// These are for the position in hand.
	decision *recorder
	heap     value.Heap
	found    []int32
	within   []value.Value // the records whose fields are being listed
}

// deepest is how many records a fact's name may go through.
const deepest = 3

func newFactFinder(x *explorer) *factFinder {
	f := &factFinder{explorer: x, sites: map[*ir.Node]value.Value{}}
	directory := value.NewDirectory(x.Program.Records)
	for record, t := range x.records() {
		for _, field := range t.Record.Fields {
			if !x.rules.written[field] {
				continue
			}
			name := t.Record.Name
			if t.Record.NameField() != nil {
				name = directory.FullName(x.World.Heap, t, record)
			}
			f.fields = append(f.fields, cell{name + "." + field.Name, record, field})
		}
	}
	return f
}

// find returns the facts of the position at which r waits, adding any new ones to its decision.
func (f *factFinder) find(d *recorder, r *run) []int32 {
	world := r.World()
	f.decision, f.heap, f.found = d, world.Heap, slices.Repeat([]int32{Absent}, len(d.Facts))
	for h := range r.Holdings() {
		f.holding(h)
	}
	for _, g := range f.Program.Globals {
		if f.rules.changed[g] {
			f.add(factKey{name: g.Name}, g.Type, world.Globals[g.Index])
		}
	}
	for _, c := range f.fields {
		f.add(factKey{name: c.name, slot: int(c.record.N)}, c.field.Type, f.heap.Get(c.record, c.field))
	}
	depth := 0
	for rule, call := range r.Callers() {
		if _, known := f.sites[call]; !known {
			f.sites[call] = value.TextOf(diag.Place(call.Span))
		}
		depth++
		key := factKey{name: "called at", rule: rule.Name, depth: depth, slot: Absent, unnamed: true}
		f.add(key, value.Text, f.sites[call])
	}
	return f.found
}

func (f *factFinder) holding(h machine.Holding) {
	key := factKey{name: "so far", rule: h.Rule.Name, depth: h.Depth, slot: h.Register, unnamed: true}
	switch {
	case h.Local != nil:
		if h.Local.Name != "" {
			key.name, key.unnamed = h.Local.Name, false
		}
		f.add(key, h.Local.Type, h.Value)
	case h.Cursor:
		key.name = fmt.Sprintf("place in the loop at line %d", h.Source.Span.Line())
		f.add(key, value.Number, h.Value)
	case h.Source != nil && h.Source.Span.File != nil && h.Source.Type.Kind != value.NothingKind:
		key.name = names.Short(h.Source.Span.Text())
		f.add(key, h.Source.Type, h.Value)
	case h.Value.Plain():
		f.add(key, value.Number, h.Value)
	default:
		f.add(key, value.Text, value.TextOf(f.sketch(h.Value)))
	}
}

// sketch prints a value whose type is not known.
func (f *factFinder) sketch(v value.Value) string {
	switch {
	case v.IsText():
		return v.Text()
	case v.IsRecord():
		return fmt.Sprintf("%s %d", f.Program.Records[f.heap.KindOf(v)].Record.Name, v.N)
	case v.IsList():
		return strings.Join(names.Of(v.Items(), f.sketch), ", ")
	}
	return v.Rat().RatString()
}

// add notes a value or, of records, those of their fields that can differ.
func (f *factFinder) add(key factKey, t *value.Type, v value.Value) {
	name := key.name
	switch {
	case t.Kind == value.ListKind && holdsRecords(t):
		for i, item := range v.Items() {
			key.name = fmt.Sprintf("%s[%d]", name, i+1)
			f.add(key, t.Item, item)
		}
	case t.Kind == value.RecordKind && v.IsRecord():
		// Of a record made since the question began, only the fields that are read have been filled in.
		fresh := v.N > int64(f.keyer.Base)
		if !fresh {
			f.note(key, t, v)
		}
		if len(f.within) == deepest || slices.Contains(f.within, v) {
			return
		}
		f.within = append(f.within, v)
		for _, field := range t.Record.Fields {
			if f.rules.read[field] && (fresh || f.rules.written[field]) {
				key.name = name + "." + field.Name
				f.add(key, field.Type, f.heap.Get(v, field))
			}
		}
		f.within = f.within[:len(f.within)-1]
	case t.Kind != value.RecordKind:
		f.note(key, t, v)
	}
}

func holdsRecords(t *value.Type) bool {
	return t.Kind == value.RecordKind || t.Item != nil && holdsRecords(t.Item)
}

func (f *factFinder) note(key factKey, t *value.Type, v value.Value) {
	d := f.decision
	c := d.latest.next // positions mostly have the same facts in the same order
	if c == nil || c.key != key {
		c = d.columns[key]
	}
	if c == nil {
		fact := &Fact{Name: key.name, Rule: key.rule, Depth: key.depth, Unnamed: key.unnamed, Type: t}
		c = &column{Fact: fact, key: key, index: len(d.Facts)}
		d.columns[key], d.Facts, f.found = c, append(d.Facts, fact), append(f.found, Absent)
	}
	d.latest.next = c
	d.latest = c
	place, known := c.places.number(v, &f.keyer, len(c.Values))
	if !known {
		c.Values = append(c.Values, f.heap.Outcome(t, v))
	}
	f.found[c.index] = place
}
