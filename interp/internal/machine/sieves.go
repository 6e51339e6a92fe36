package machine

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A machine keeps what each sieve has made of each long list, until a field on the sieve's path is set
// in any record. A list is known by its identity, which is sound because reading it for a loop shares
// it, and so it is never again changed where it lies. Giving the same list back each time lets the next
// sieve, or the caller's, know that one too.
//
// All this belongs to one machine in one world: a copy starts with nothing, and so does each run.

const (
	// fewestSifted is the shortest list that is worth more than a plain loop.
	fewestSifted = 16
	// mostKept bounds memory: all is forgotten once it comes to so many times the longest list met.
	mostKept = 256
)

// A sifted is what sieves have made of lists.
type sifted struct {
	indexes       map[indexKey]*index
	sets          map[*value.Field]int // how often each field has been set
	kept, longest int                  // in items
}

type indexKey struct {
	sieve *sieve
	list  value.Value
}

// An index holds the items of one list that pass one sieve, for each value that they are compared with.
type index struct {
	passed   map[valueKey]value.Value
	complete bool // no item passes for any other value
	sets     int  // how often the sieve's fields had been set when it was begun
}

// A valueKey is the same for values that are equal.
type valueKey struct {
	n    int64
	text string
}

// keyOf returns a value's key. Fractions and lists have none.
func keyOf(v value.Value) (key valueKey, has bool) {
	if v.IsText() {
		return valueKey{text: names.Fold(v.Text())}, true
	}
	return valueKey{n: v.N}, v.Plain() || v.IsRecord()
}

var noItems = value.ListOf(nil)

// selected does an opSelect or an opNarrow on a long list.
func (m *Machine) selected(in *instruction, list value.Value) value.Value {
	sieves := m.top().proc.selections[in.node].sieves
	read := 0
	for i, with := range m.Args() {
		before := len(list.Items())
		var known bool
		list, known = m.through(sieves[i], list, with)
		if !known {
			read = max(read, before)
		}
	}
	// An item costs a step, as it would in the loop. Those that go on to the loop pay there.
	passed := len(list.Items())
	if in.op == opNarrow {
		read = max(0, read-passed)
	}
	m.Steps -= int64(read)
	if in.op == opSelect && in.node.Op == ir.Sum {
		return value.Int(int64(passed))
	}
	return list
}

// through returns the items that pass a sieve, and whether they were known without reading the list.
func (m *Machine) through(s *sieve, list, with value.Value) (passed value.Value, known bool) {
	key, keyed := keyOf(with)
	if !keyed || len(list.Items()) < fewestSifted {
		return m.scan(s, list, with), false
	}
	if m.sifted == nil || m.sifted.kept > mostKept*m.sifted.longest {
		m.sifted = &sifted{indexes: map[indexKey]*index{}, sets: map[*value.Field]int{}}
	}
	x := m.sifted.index(s, list)
	if passed, known = x.passed[key]; known {
		return passed, true
	}
	if x.complete {
		return noItems, true
	}
	// Grouping costs more than a scan, so it waits until a second value shows that the list is in demand.
	if s.mask == equal && len(x.passed) == 1 && m.group(s, list, x) {
		m.sifted.kept += len(list.Items())
		passed, _ = m.through(s, list, with)
		return passed, false
	}
	passed = m.scan(s, list, with)
	x.passed[key] = passed
	m.sifted.kept += 1 + len(passed.Items())
	return passed, false
}

// index returns what is known of a list, which is nothing if a field that it rests on has been set.
func (all *sifted) index(s *sieve, list value.Value) *index {
	sets := 0
	for _, field := range s.path {
		sets += all.sets[field]
	}
	x := all.indexes[indexKey{s, list}]
	if x == nil || x.sets != sets {
		x = &index{passed: map[valueKey]value.Value{}, sets: sets}
		all.indexes[indexKey{s, list}] = x
		all.kept += len(list.Items())
		all.longest = max(all.longest, len(list.Items()))
	}
	return x
}

// fieldOf follows a sieve's path from an item.
func (m *Machine) fieldOf(s *sieve, item value.Value) value.Value {
	for _, field := range s.path {
		item = m.world.Heap.Get(item, field)
	}
	return item
}

func (m *Machine) scan(s *sieve, list, with value.Value) value.Value {
	var passed []value.Value
	for _, item := range list.Items() {
		if m.order(m.fieldOf(s, item), with)&s.mask != 0 {
			passed = append(passed, item)
		}
	}
	return value.ListOf(passed)
}

// group completes the index for an equality, unless some item's field has no key.
func (m *Machine) group(s *sieve, list value.Value, x *index) bool {
	groups := map[valueKey][]value.Value{}
	for _, item := range list.Items() {
		field := m.fieldOf(s, item)
		key, keyed := keyOf(field)
		if !keyed {
			return false
		}
		m.Steps -= field.Size()
		groups[key] = append(groups[key], item)
	}
	for key, items := range groups {
		if _, given := x.passed[key]; !given {
			x.passed[key] = value.ListOf(items)
		}
	}
	x.complete = true
	return true
}
