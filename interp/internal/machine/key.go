package machine

import (
	"encoding/binary"

	"rulesrun/internal/value"
)

// Cells names the parts of a world that can differ between two states of one question.
type Cells struct {
	Globals []int
	Heap    []int
}

// A Keyer writes states as bytes that are equal when the states will behave alike.
// What it returns lasts until it is next used.
type Keyer struct {
	// Base is the size of the heap when the question began. Records made since then are
	// written by what they hold, in the order that they are met, wherever they happen to lie.
	Base int
	// Pinned is the size of the heap up to which those too are known by their places.
	Pinned  int
	Records []*value.Type

	key    []byte
	heap   value.Heap
	met    []value.Value
	order  map[int64]int
	inner  int  // where the innermost rule begins in the key of a state
	placed bool // new records are also known by their places
}

func (k *Keyer) begin(tag byte, heap value.Heap, placed bool) {
	k.key, k.heap, k.placed = append(k.key[:0], tag), heap, placed
	if len(k.met) > 0 {
		k.met = k.met[:0]
		clear(k.order)
	}
}

func (k *Keyer) number(n int64) { k.key = binary.AppendVarint(k.key, n) }

func isByte(v value.Value) bool { return v.Plain() && uint64(v.N) < 250 }

// value writes a small whole number as one byte, and anything else after a tag of 250 or more.
func (k *Keyer) value(v value.Value) {
	if isByte(v) {
		k.key = append(k.key, byte(v.N))
	} else {
		k.tagged(v)
	}
}

func (k *Keyer) tagged(v value.Value) {
	switch {
	case v.Plain():
		k.key = append(k.key, 250)
		k.number(v.N)
	case v.IsList():
		k.key = append(k.key, 251)
		k.number(int64(len(v.Items())))
		for _, item := range v.Items() {
			k.value(item)
		}
	case v.IsRecord():
		k.record(v)
	case v.IsText():
		k.text(254, v.Text())
	default:
		k.text(255, v.Rat().String())
	}
}

func (k *Keyer) text(tag byte, s string) {
	k.key = append(k.key, tag)
	k.number(int64(len(s)))
	k.key = append(k.key, s...)
}

func (k *Keyer) record(v value.Value) {
	if v.N <= int64(max(k.Base, k.Pinned)) || k.placed {
		k.key = append(k.key, 252)
		k.number(v.N)
	}
	if v.N <= int64(k.Base) || k.heap == nil {
		return
	}
	place, met := k.order[v.N]
	if !met {
		if k.order == nil {
			k.order = map[int64]int{}
		}
		place, k.order[v.N], k.met = len(k.met), len(k.met), append(k.met, v)
	}
	k.key = append(k.key, 253)
	k.number(int64(place))
}

func (k *Keyer) world(w *World, cells *Cells) []byte {
	for _, i := range cells.Globals {
		k.value(w.Globals[i])
	}
	for _, i := range cells.Heap {
		k.value(w.Heap[i])
	}
	for i := 0; i < len(k.met); i++ {
		record := k.met[i]
		for _, field := range k.Records[w.Heap.KindOf(record)].Record.Fields {
			k.value(w.Heap.Get(record, field))
		}
	}
	return k.key
}

// State writes where a machine of Searched code has stopped, and all that it may yet read.
func (k *Keyer) State(m *Machine, cells *Cells) []byte {
	k.begin('s', m.world.Heap, false)
	key := binary.AppendUvarint(k.key, uint64(len(m.frames)))
	for i := range m.frames {
		f := &m.frames[i]
		k.inner = len(key)
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(f.proc.id)), uint64(f.pc))
		live, awaited, registers := f.proc.live[f.pc], none, m.stack[f.base:]
		if i < len(m.frames)-1 {
			live, awaited = f.proc.live[f.pc+1], f.instruction().a
		}
		for _, register := range live {
			switch v := registers[register]; {
			case register == awaited:
			case isByte(v):
				key = append(key, byte(v.N))
			default:
				k.key = key
				k.tagged(v)
				key = k.key
			}
		}
	}
	if k.key = key; len(m.frames) == 1 {
		k.inner = 0
	}
	return k.world(&m.world, cells)
}

// Callers returns how many bytes at the start of the state just written are for the rules that wait.
// It is 0 if none does, or if the state holds new records, which they might share with the rest.
func (k *Keyer) Callers() int {
	if len(k.met) > 0 {
		return 0
	}
	return k.inner
}

// Call writes a call, with the cells that the rule reads.
func (k *Keyer) Call(p *Proc, args []value.Value, w *World, cells *Cells) []byte {
	k.begin('c', w.Heap, true)
	k.number(int64(p.id))
	for _, arg := range args {
		k.value(arg)
	}
	return k.world(w, cells)
}

// Value writes a value, in which a record is known by its place alone.
func (k *Keyer) Value(v value.Value) []byte {
	k.begin('v', nil, true)
	k.value(v)
	return k.key
}
