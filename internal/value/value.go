// Package value holds the language's values and types.
//
// Every type is known before anything runs, so a Value carries only what comparing and
// copying need. Whole numbers, percents, words and yes/no take no memory of their own, and
// a record is a place in a flat Heap, so a game's state is copied by copying slices.
package value

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"

	"rulesrun/internal/names"
)

// A Value never changes. The zero Value is 0, no, and a set's first word.
type Value struct {
	// N is a whole number, a numerator, a word's place in its set, 1 for yes, a record's
	// place in the heap, or the size of a list or text.
	N   int64
	ref *ref
}

type shape uint8

const (
	fraction shape = iota
	text
	list
	record
	twins // only in the heap, beside the kind of a record
)

type ref struct {
	shape shape
	grown atomic.Bool // some longer list has claimed the spare room after items
	den   int64       // a fraction's denominator, or how often a list has been changed by Put
	big   *big.Rat    // a fraction whose terms do not fit N and den
	text  string
	items []Value
}

var recordRef = &ref{shape: record}

// Yes and No are the two values of yes/no.
var (
	Yes = Value{N: 1}
	No  = Value{}
)

// Int returns a whole number.
func Int(n int64) Value { return Value{N: n} }

// Bool returns yes or no.
func Bool(b bool) Value {
	if b {
		return Yes
	}
	return No
}

// TextOf returns a text.
func TextOf(s string) Value { return Value{int64(len(s) / 16), &ref{shape: text, text: s}} }

// ListOf returns a list, or a table's row, that takes over items.
func ListOf(items []Value) Value { return Value{sizeOf(items), &ref{shape: list, items: items}} }

// RecordAt returns the record at a place in the heap.
func RecordAt(place int) Value { return Value{int64(place), recordRef} }

// Plain reports whether N is all there is to v.
func (v Value) Plain() bool { return v.ref == nil }

// IsRecord reports whether v is a record.
func (v Value) IsRecord() bool { return v.ref == recordRef }

// IsList reports whether v is a list or a row.
func (v Value) IsList() bool { return v.ref != nil && v.ref.shape == list }

// IsText reports whether v is a text.
func (v Value) IsText() bool { return v.ref != nil && v.ref.shape == text }

// Text returns a text's characters.
func (v Value) Text() string { return v.ref.text }

// Items returns a list's items or a row's cells, which must not be changed.
func (v Value) Items() []Value { return v.ref.items }

// Item returns the item of a list at a position, counted from 1, if it has one there.
func (v Value) Item(position Value) (Value, bool) {
	if items, i := v.Items(), uint64(position.N-1); position.Plain() && i < uint64(len(items)) {
		return items[i], true
	}
	return Value{}, false
}

// Size measures the work of reading all of v, in steps.
func (v Value) Size() int64 {
	switch {
	case v.ref == nil:
		return 0
	case v.ref.shape == list, v.ref.shape == text:
		return v.N
	case v.ref.big != nil:
		return 50 + int64(v.ref.big.Denom().BitLen()/2)
	}
	return 0
}

func sizeOf(items []Value) int64 {
	size := int64(len(items))
	for _, item := range items {
		size += item.Size()
	}
	return size
}

// Append returns the list v with more items, and how many items it had to copy. The first
// list to grow from v takes its spare room, so building a list item by item is not quadratic.
func (v Value) Append(more ...Value) (joined Value, copied int) {
	items := v.Items()
	if cap(items)-len(items) < len(more) || !v.ref.grown.CompareAndSwap(false, true) {
		items, copied = slices.Clip(items), len(items)
	}
	return Value{v.N + sizeOf(more), &ref{shape: list, items: append(items, more...)}}, copied + len(more)
}

// Put changes an item of the list v where it lies, and returns the list. It is only for a list
// that nothing else holds, since v is no longer a value afterwards.
func (v Value) Put(i int, item Value) Value {
	v.N += item.Size() - v.ref.items[i].Size()
	v.ref.items[i] = item
	v.ref.den++
	return v
}

// Equal reports whether a and b, of one type, are the same. Texts are compared ignoring case.
func Equal(a, b Value) bool {
	if a.ref == b.ref {
		return a.N == b.N
	}
	return Compare(a, b) == 0
}

// Compare orders two values of one type. Records go by their place in the heap.
func Compare(a, b Value) int {
	switch {
	case a.ref == b.ref:
		return cmp.Compare(a.N, b.N)
	case a.IsText():
		return strings.Compare(names.Fold(a.Text()), names.Fold(b.Text()))
	case a.IsList():
		return slices.CompareFunc(a.Items(), b.Items(), Compare)
	}
	return compareNumbers(a, b)
}

// An Arena hands out short lists from larger blocks, which spares a fast run most of its allocations.
// The zero Arena is ready for use.
type Arena struct {
	items    []Value
	refs     []ref
	nextItem int
	nextRef  int
}

// Plains returns a list of n values and its items, whose N must be set before the list is used.
func (a *Arena) Plains(n int) (Value, []Value) {
	if a.nextRef == len(a.refs) || a.nextItem+n > len(a.items) {
		block := min(2*len(a.refs)+1, 255)
		*a = Arena{refs: make([]ref, block), items: make([]Value, max(n, 3*block))}
	}
	r := &a.refs[a.nextRef]
	r.shape, r.items = list, a.items[a.nextItem:a.nextItem+n:a.nextItem+n]
	a.nextRef, a.nextItem = a.nextRef+1, a.nextItem+n
	return Value{int64(n), r}, r.items
}

// Reuse says that none of the lists handed out is needed any longer.
func (a *Arena) Reuse() { a.nextRef, a.nextItem = 0, 0 }

// A Heap holds the records one after another: for each, the Index of its kind and then its fields.
type Heap []Value

// Get returns a field of a record.
func (h Heap) Get(record Value, field *Field) Value { return h[int(record.N)+field.Index] }

// KindOf returns the Index of a record's kind.
func (h Heap) KindOf(record Value) int { return int(h[record.N-1].N) }

// Records gives each record and its type, given the types by Index.
func (h Heap) Records(types []*Type) iter.Seq2[Value, *Type] {
	return func(yield func(Value, *Type) bool) {
		for place := 1; place <= len(h); {
			t := types[h.KindOf(RecordAt(place))]
			if !yield(RecordAt(place), t) {
				return
			}
			place += len(t.Record.Fields) + 1
		}
	}
}

// New adds a record with these fields, and returns it.
func (h *Heap) New(kind *Record, fields []Value) Value {
	*h = append(append(*h, Int(int64(kind.Index))), fields...)
	return RecordAt(len(*h) - len(fields))
}
