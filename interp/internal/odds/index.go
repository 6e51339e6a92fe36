package odds

import "encoding/binary"

// An index finds a node by its key. Most keys are short, and those are kept without any allocation.
type index struct {
	short map[shortKey]int32
	long  map[string]int32
}

// A shortKey is up to 15 bytes, and then their number.
type shortKey struct{ low, high uint64 }

func shorten(key []byte) (shortKey, bool) {
	var padded [16]byte
	padded[15] = byte(copy(padded[:15], key))
	return shortKey{binary.LittleEndian.Uint64(padded[:8]), binary.LittleEndian.Uint64(padded[8:])}, len(key) < len(padded)
}

func (x *index) find(key []byte) (id int32, known bool) {
	if short, fits := shorten(key); fits {
		id, known = x.short[short]
	} else {
		id, known = x.long[string(key)]
	}
	return id, known
}

func (x *index) add(key []byte, id int32) {
	if x.short == nil {
		x.short, x.long = map[shortKey]int32{}, map[string]int32{}
	}
	if short, fits := shorten(key); fits {
		x.short[short] = id
	} else {
		x.long[string(key)] = id
	}
}
