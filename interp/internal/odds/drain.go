package odds

import "slices"

// Taking the nodes out of a wide cycle, such as that of two runners on one track, joins nearly each to each. Such a
// cycle is drained instead: its nodes hand on their chance again and again, in floats, until next to none is left.

const (
	// narrowCycle is the most nodes that are always taken out.
	narrowCycle = 64
	// mostSweeps keeps what is lost to rounding well under the Remainder.
	mostSweeps = 50_000
)

// drain is solve for a wide cycle that has a way out. What is left in it is not followed.
func (s *search) drain(members []int32, masses *masses) error {
	type share struct {
		to int32
		p  float64
	}
	// Nodes were numbered as they were found, which is mostly the way that chance flows.
	nodes, places := slices.Sorted(slices.Values(members)), map[int32]int32{}
	held := make([]float64, len(nodes))
	for i, id := range nodes {
		places[id], held[i] = int32(i), masses.at(id).float()
		masses.empty(id)
	}
	shares, edges := make([][]share, len(members)), 0
	for i := range shares {
		for _, e := range s.leaving(nodes[i]) {
			if _, known := places[e.to]; !known {
				places[e.to], nodes, held = int32(len(nodes)), append(nodes, e.to), append(held, 0)
			}
			shares[i], edges = append(shares[i], share{places[e.to], e.p.float()}), edges+1
		}
	}
	s.work += int64(edges)
	left := 1.0
	for sweeps := 0; left > s.neglect/100; sweeps++ {
		for i, ways := range shares {
			mass := held[i]
			held[i] = 0
			for _, way := range ways {
				held[way.to] += mass * way.p
			}
		}
		left = 0
		for _, mass := range held[:len(members)] {
			left += mass
		}
		if s.work += 1 + int64(edges/sumsPerWork); sweeps == mostSweeps {
			return ErrTooLarge
		}
		if err := s.afford(0); err != nil {
			return err
		}
	}
	for i := len(members); i < len(nodes); i++ {
		s.add(masses.at(nodes[i]), roughly(held[i]))
	}
	s.add(masses.at(unfollowedEnd), roughly(left))
	return nil
}
