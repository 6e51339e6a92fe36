package odds

import (
	"maps"
	"slices"
)

// Levels pours rough chance through the graph of a counted loop. There is a level for each count, and an edge
// with a gain leads to another level. A counter that only rises has each of its levels emptied just once.
type levels struct {
	*search
	at   map[int32]map[int64]float64 // for each node with no edges, what has come to it with each count
	lost float64                     // what was too little to follow

	held   map[int64][]float64 // for each count, the chance at each node
	unused [][]float64
	ending []bool
	order  []int32 // as chance flows within a level, so far as it has no cycles
	shares []float64
}

// sumsPerWork is how many sums of floats take as long as one step of the search.
const sumsPerWork = 32

func (s *search) newLevels(ending []bool) *levels {
	l := &levels{search: s, at: map[int32]map[int64]float64{}, held: map[int64][]float64{}, ending: ending}
	l.shares = make([]float64, len(s.edges))
	before := make([]int32, len(s.nodes)) // how many edges with no gain lead to each node from those not yet in order
	for i, e := range s.edges {
		if l.shares[i] = e.p.float(); s.counting.gains[i] == 0 {
			before[e.to]++
		}
	}
	placed := make([]bool, len(s.nodes))
	for _, inCycles := range []bool{false, true} {
		for id := range int32(len(s.nodes)) {
			if placed[id] || before[id] > 0 && !inCycles {
				continue
			}
			next := len(l.order)
			for placed[id], l.order = true, append(l.order, id); next < len(l.order); next++ {
				from := s.nodes[l.order[next]]
				for i := from.firstEdge; i < from.endEdge; i++ {
					if to := s.edges[i].to; s.counting.gains[i] == 0 {
						if before[to]--; before[to] == 0 && !placed[to] {
							placed[to], l.order = true, append(l.order, to)
						}
					}
				}
			}
		}
	}
	return l
}

// whole returns all that has come to a node.
func (l *levels) whole(id int32) (total float64) {
	for _, count := range slices.Sorted(maps.Keys(l.at[id])) {
		total += l.at[id][count]
	}
	return total
}

func (l *levels) level(count int64) []float64 {
	if l.held[count] != nil {
		return l.held[count]
	}
	if last := len(l.unused) - 1; last >= 0 {
		l.held[count], l.unused = l.unused[last], l.unused[:last]
	} else {
		l.held[count] = make([]float64, len(l.nodes))
	}
	return l.held[count]
}

// pour goes up through the levels, and then down, and so on until they are all empty.
func (l *levels) pour() error {
	l.level(0)[origin] = 1
	for count, way := int64(0), int64(1); len(l.held) > 0; {
		nearest := int64(-1)
		for other := range l.held {
			if away := (other - count) * way; away >= 0 && (nearest < 0 || away < nearest) {
				nearest = away
			}
		}
		if l.work += int64(len(l.held) / 4); nearest < 0 {
			way = -way
			continue
		}
		count += nearest * way
		if err := l.drain(count); err != nil {
			return err
		}
	}
	return nil
}

// drain hands on the chance in one level, until next to none is left there.
func (l *levels) drain(count int64) error {
	here := l.held[count]
	for {
		left := 0.0
		for _, mass := range here {
			left += mass
		}
		if left < l.neglect/1e5 {
			l.lost += left
			clear(here)
			delete(l.held, count)
			l.unused = append(l.unused, here)
			return nil
		}
		l.sweep(count)
		if err := l.afford(len(l.held) * len(here) / 32); err != nil {
			return err
		}
	}
}

// sweep has each node of a level hand on what it holds.
func (l *levels) sweep(count int64) {
	here, gains, sums := l.held[count], l.counting.gains, len(l.order)
	there, gain := here, int64(0)
	for _, id := range l.order {
		mass, from := here[id], l.nodes[id]
		if mass == 0 {
			continue
		}
		switch here[id] = 0; {
		case !l.ending[id]:
			l.rest(endlessEnd, 0, mass)
		case from.firstEdge == from.endEdge:
			l.rest(id, count, mass)
		default:
			sums += int(from.endEdge - from.firstEdge)
			for i := from.firstEdge; i < from.endEdge; i++ {
				if gains[i] != gain {
					there, gain = l.level(count+gains[i]), gains[i]
				}
				there[l.edges[i].to] += mass * l.shares[i]
			}
		}
	}
	l.work += 1 + int64(sums/sumsPerWork)
}

func (l *levels) rest(id int32, count int64, mass float64) {
	if l.at[id] == nil {
		l.at[id] = map[int64]float64{}
	}
	l.at[id][count] += mass
	l.work++
}
