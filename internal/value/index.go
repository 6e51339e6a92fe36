package value

import "slices"

// An Index finds records by name without reading them all. It holds while none of them is renamed.
type Index struct {
	t       *Type
	records []Value
	places  map[string][]int // by NameKey
}

// NewIndex indexes some records of one type.
func (h Heap) NewIndex(t *Type, records []Value) *Index {
	x := &Index{t: t, places: make(map[string][]int, len(records))}
	for _, v := range records {
		x.add(h, v)
	}
	return x
}

func (x *Index) add(h Heap, v Value) {
	key := NameKey(h.Print(x.t, v))
	x.places[key] = append(x.places[key], len(x.records))
	x.records = append(x.records, v)
}

// Records returns all of them, which must not be changed.
func (x *Index) Records() []Value { return x.records }

// Namesakes returns the records of exactly one name.
func (x *Index) Namesakes(name string) (found []Value) {
	for _, place := range x.places[NameKey(name)] {
		found = append(found, x.records[place])
	}
	return found
}

// Called is Heap.Called among the records.
func (x *Index) Called(h Heap, name string) []Value {
	likely := x.Namesakes(name)
	for i := range min(len(name), longestMark) {
		if name[i] == '/' {
			likely = append(likely, x.Namesakes(name[i+1:])...)
		}
	}
	return h.Called(x.t, likely, name)
}

// Named is Heap.Named among the records.
func (x *Index) Named(h Heap, name string) (Value, error) {
	if found := x.Called(h, name); len(found) == 1 {
		return found[0], nil
	}
	return h.Named(x.t, x.records, name) // for its message
}

// Place returns where one of the records first comes, counted from 0.
func (x *Index) Place(h Heap, v Value) int {
	places := x.places[NameKey(h.Print(x.t, v))]
	return places[slices.IndexFunc(places, func(place int) bool { return x.records[place] == v })]
}

// Indexes keeps an Index of each list that has lately been searched. The zero Indexes is ready for use.
type Indexes struct{ kept map[edition]*Index }

// An edition is a list as it stands between two changes by Put.
type edition struct {
	list  *ref
	edits int64
}

// Of returns an index of a list of records, and whether it had to be made. It returns nil where the list is
// better read through: if it is short, or if a name in it could change.
func (c *Indexes) Of(h Heap, t *Type, list Value) (x *Index, made bool) {
	const shortList, mostKept = 8, 32
	name := t.Record.NameField()
	if len(list.Items()) <= shortList || name == nil || name.Type.Kind != TextKind || name.Assigned.Load() {
		return nil, false
	}
	key := edition{list.ref, list.ref.den}
	if x := c.kept[key]; x != nil {
		return x, false
	}
	if c.kept == nil || len(c.kept) == mostKept {
		c.kept = map[edition]*Index{}
	}
	c.kept[key] = h.NewIndex(t, list.Items())
	return c.kept[key], true
}

// A Directory indexes all the records of a game, each kind as it is first asked for. It keeps up with a
// heap that grows, but knows a record by the name that it had when it was first seen.
type Directory struct {
	kinds []*Type // by their Index
	read  map[*Record]*reading
}

type reading struct {
	*Index
	next  int // the place in the heap up to which it has been read
	marks map[Value]string
}

// NewDirectory makes a directory for a program's kinds of record.
func NewDirectory(kinds []*Type) *Directory {
	return &Directory{kinds: kinds, read: map[*Record]*reading{}}
}

// TypeOf returns a record's type.
func (d *Directory) TypeOf(h Heap, record Value) *Type { return d.kinds[h.KindOf(record)] }

// Of returns the index of one kind.
func (d *Directory) Of(h Heap, t *Type) *Index {
	r := d.read[t.Record]
	if r == nil {
		r = &reading{Index: h.NewIndex(t, nil), next: 1}
		d.read[t.Record] = r
	}
	for r.next <= len(h) {
		record := RecordAt(r.next)
		kind := d.TypeOf(h, record).Record
		if kind == t.Record {
			r.add(h, record)
			r.marks = nil
		}
		r.next += len(kind.Fields) + 1
	}
	return r.Index
}

// FullName returns a record's name, with a mark in front if any other of its kind shares it.
func (d *Directory) FullName(h Heap, t *Type, record Value) string {
	return Marked(d.mark(h, t, record), h.Print(t, record))
}

func (d *Directory) mark(h Heap, t *Type, record Value) string {
	all := d.Of(h, t).records
	r := d.read[t.Record]
	if r.marks == nil {
		r.marks = h.Marks(t, all)
	}
	return r.marks[record]
}
