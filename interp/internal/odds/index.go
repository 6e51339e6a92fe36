package odds

import (
	"bytes"
	"hash/maphash"
)

// An index finds a node by its key. It is a hash table with open slots, whose keys lie end to end
// in one slice. Go's map would allocate each key and hash a new one twice, on the search's hottest path.
type index struct {
	slots   []slot // a power of two of them, at most half in use
	entries []entry
	keys    []byte
}

type slot struct {
	hash  uint32
	entry int32 // counted from 1, so that 0 is an empty slot
}

// An entry's key ends at end, and starts where the one before ends.
type entry struct {
	end int
	id  int32
}

// intern returns the node that has a key. If none has, that is from now on the node fresh.
func (x *index) intern(key []byte, fresh int32) (id int32, known bool) {
	if 2*len(x.entries) >= len(x.slots) {
		x.grow()
	}
	hash, mask := hashOf(key), uint32(len(x.slots)-1)
	at := hash & mask
	for ; x.slots[at].entry != 0; at = (at + 1) & mask {
		if s := x.slots[at]; s.hash == hash && bytes.Equal(key, x.keys[x.entries[s.entry-1].end:x.entries[s.entry].end]) {
			return x.entries[s.entry].id, true
		}
	}
	x.slots[at], x.keys = slot{hash, int32(len(x.entries))}, append(x.keys, key...)
	x.entries = append(x.entries, entry{len(x.keys), fresh})
	return fresh, false
}

// grow makes a small table four times as large, and a large one twice.
func (x *index) grow() {
	old := x.slots
	x.slots = make([]slot, max(2*len(old), min(4*len(old), 1<<14), 16))
	x.entries = append(make([]entry, 0, len(x.slots)/2), x.entries...)[:max(len(x.entries), 1)]
	mask := uint32(len(x.slots) - 1)
	for _, s := range old {
		if s.entry == 0 {
			continue
		}
		at := s.hash & mask
		for x.slots[at].entry != 0 {
			at = (at + 1) & mask
		}
		x.slots[at] = s
	}
}

var hashSeed = maphash.MakeSeed()

// hashOf reads a short key as it was written, byte by byte, since a wider read would wait for those writes.
func hashOf(key []byte) uint32 {
	if len(key) > 24 {
		return uint32(maphash.Bytes(hashSeed, key))
	}
	var hash uint64
	for _, b := range key {
		hash = (hash + uint64(b) + 1) * 0x9e3779b97f4a7c15
	}
	return uint32(hash >> 32)
}
