package machine

import (
	"slices"

	"rulesrun/internal/value"
)

// A Counter is where a local, a global or a record's field lies, in a machine and its copies.
type Counter struct {
	place int
	store store
}

type store uint8

const (
	onStack store = iota
	inGlobals
	onHeap
)

// Counters returns what is named by the ir.StartCount at which the machine has stopped. A field is named in every
// record.
func (m *Machine) Counters(types []*value.Type) (counters []Counter) {
	f, n := m.top(), m.Node()
	switch {
	case n.Global != nil:
		return []Counter{{n.Global.Index, inGlobals}}
	case n.Local != nil:
		return []Counter{{int(f.base) + int(f.instruction().args[0]), onStack}}
	}
	for record, t := range m.world.Heap.Records(types) {
		if slices.Contains(t.Record.Fields, n.Field) {
			counters = append(counters, Counter{int(record.N) + n.Field.Index, onHeap})
		}
	}
	return counters
}

// Count returns what a counter holds.
func (m *Machine) Count(c Counter) value.Value {
	switch c.store {
	case inGlobals:
		return m.world.Globals[c.place]
	case onHeap:
		return m.world.Heap[c.place]
	}
	return m.stack[c.place]
}

// SetCount changes what a counter holds.
func (m *Machine) SetCount(c Counter, v value.Value) {
	switch c.store {
	case inGlobals:
		m.globals()[c.place] = v
	case onHeap:
		(*m.heap())[c.place] = v
	default:
		m.stack[c.place] = v
	}
}

// AtTail reports whether the machine has stopped at a call whose value is at once returned.
func (m *Machine) AtTail() bool { return m.top().instruction().tail }
