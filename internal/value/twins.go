package value

import "slices"

// Twins are the records that the parts of a game have made of one thing, such as a row of a sheet.
//
// They are noted beside each one's kind, in the cell that comes before its fields. No rule can change that
// cell, so it is copied with the heap, and the odds need never tell two states apart by it.

// Join makes twins of some records, each of a different kind. It takes over the slice.
func (h Heap) Join(records []Value) {
	if len(records) < 2 {
		return
	}
	all := &ref{shape: twins, items: records}
	for _, record := range records {
		h[record.N-1].ref = all
	}
}

// Twins returns a record and all its twins, which must not be changed, or nil if it has none.
func (h Heap) Twins(record Value) []Value {
	if all := h[record.N-1].ref; all != nil {
		return all.items
	}
	return nil
}

// Twin returns a record's twin of one kind, if it has one.
func (h Heap) Twin(record Value, kind *Record) (Value, bool) {
	all := h.Twins(record)
	if i := slices.IndexFunc(all, func(twin Value) bool { return h.KindOf(twin) == kind.Index }); i >= 0 {
		return all[i], true
	}
	return Value{}, false
}

// MayBeTwins reports whether two types are records of different parts, or lists of such.
func MayBeTwins(a, b *Type) bool {
	if a.Item != nil && b.Item != nil {
		return MayBeTwins(a.Item, b.Item)
	}
	return a.Kind == RecordKind && b.Kind == RecordKind && a.Record.Part != b.Record.Part
}
