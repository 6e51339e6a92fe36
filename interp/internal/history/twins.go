package history

import (
	"slices"

	"rulesrun/internal/value"
)

// rejoin makes twins of the carried records that were twins in play. Then it adds those that the new
// rules bring, as a part that has been added does, wherever they do not displace one in play.
func (c *carrier) rejoin(played []value.Value) {
	for _, record := range played {
		c.join(c.played.World.Heap.Twins(record), c.fromPlayed)
	}
	for _, record := range c.fresh.records() {
		c.join(c.fresh.World.Heap.Twins(record), c.fromFresh)
	}
}

// join makes twins of what some twins have become.
func (c *carrier) join(twins []value.Value, carried map[int64]value.Value) {
	var joined, single []value.Value
	for _, twin := range twins {
		record, kept := carried[twin.N]
		switch {
		case !kept:
		case c.heap.Twins(record) == nil:
			single = append(single, record)
		case joined == nil:
			joined = slices.Clone(c.heap.Twins(record))
		}
	}
	for _, record := range single {
		alike := func(other value.Value) bool { return c.heap.KindOf(other) == c.heap.KindOf(record) }
		if !slices.ContainsFunc(joined, alike) {
			joined = append(joined, record)
		}
	}
	c.heap.Join(joined)
}
