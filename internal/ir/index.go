package ir

import (
	"cmp"
	"slices"
	"sort"

	"rulesrun/internal/value"
)

// A keyIndex narrows down the keys that a value may pick, so that a long table is as quick as a short one.
type keyIndex struct {
	fixed   []fixedBand // by their low ends
	loose   []int       // the keys that must always be tried
	layered []*Key      // all the keys, by their layers
}

// A fixedBand has two ends, and neither moves.
type fixedBand struct {
	key   int
	low   value.Value
	reach value.Value // the highest end of it and of those before it
}

// fewKeys is the most keys that are quicker tried in turn.
const fewKeys = 16

func (a *Axis) indexed() *keyIndex {
	if x := a.index.Load(); x != nil {
		return x
	}
	x := &keyIndex{layered: slices.Clone(a.Keys)}
	slices.SortStableFunc(x.layered, func(a, b *Key) int { return cmp.Compare(a.Layer, b.Layer) })
	for i, key := range a.Keys {
		if len(a.Keys) <= fewKeys || key.Otherwise || slices.ContainsFunc(key.Bands, Band.isLoose) {
			x.loose = append(x.loose, i)
			continue
		}
		for _, band := range key.Bands {
			x.fixed = append(x.fixed, fixedBand{i, band.Low.Value, band.High.Value})
		}
	}
	slices.SortFunc(x.fixed, func(a, b fixedBand) int { return value.Compare(a.low, b.low) })
	for i := 1; i < len(x.fixed); i++ {
		if before := x.fixed[i-1].reach; value.Compare(before, x.fixed[i].reach) > 0 {
			x.fixed[i].reach = before
		}
	}
	a.index.Store(x)
	return x
}

func (b Band) isLoose() bool {
	return b.Low == nil || b.High == nil || b.Low.Moving > 0 || b.High.Moving > 0
}

// candidates returns in order some keys, among which are all that v may pick. It may use room for them.
func (x *keyIndex) candidates(v value.Value, room []int) []int {
	if len(x.fixed) == 0 {
		return x.loose
	}
	past := sort.Search(len(x.fixed), func(i int) bool { return value.Compare(x.fixed[i].low, v) > 0 })
	for i := past - 1; i >= 0 && value.Compare(x.fixed[i].reach, v) >= 0; i-- {
		room = append(room, x.fixed[i].key)
	}
	room = append(room, x.loose...)
	slices.Sort(room)
	return slices.Compact(room)
}

// over returns the keys of the layers above a key's.
func (a *Axis) over(key *Key) []*Key {
	keys := a.indexed().layered
	return keys[sort.Search(len(keys), func(i int) bool { return keys[i].Layer > key.Layer }):]
}
