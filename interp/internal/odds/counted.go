package odds

import (
	"errors"
	"maps"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A counting is the search of one loop, whose counter is kept out of its states. The counter is set back
// at every stop, and what it gained is noted on the edge. So a race has a state for each square, and not
// one for each square and turn.
type counting struct {
	mark *ir.Node
	// Of a field, the counter is that of the first record that is seen to gain. Until then, it may be any of several.
	counters []counterAt
	gained   int64   // on the way to the latest stop
	gains    []int64 // for each edge
	exits    []waiting
}

// A counterAt is a counter, and what it held at the start of its loop.
type counterAt struct {
	machine.Counter
	start int64
}

// errUncounted says that a loop is better searched with its counter in its states.
var errUncounted = errors.New("the counter cannot be kept apart")

const (
	// mostCountings is how often one loop is searched apart. If it has more ways in, they had better share their
	// states.
	mostCountings = 16
	// largestGain keeps every total far from overflowing.
	largestGain = 1 << 32
	// parts is how many a counter's whole one is counted in, so that it may go up by halves, thirds or hundredths.
	parts = 600
)

// inParts returns what a counter holds, and reports whether that is a small whole number of parts.
func inParts(v value.Value) (int64, bool) {
	v, err := value.Mul(v, value.Int(parts))
	return v.N, err == nil && v.Plain() && -largestGain*parts < v.N && v.N < largestGain*parts
}

func fromParts(n int64) value.Value {
	v, _ := value.Div(value.Int(n), value.Int(parts)) // which cannot fail
	return v
}

// setBack notes what the counter has gained by a stop.
func (c *counting) setBack(m *machine.Machine) error {
	for i, one := range c.counters {
		now, small := inParts(m.Count(one.Counter))
		if !small {
			return errUncounted
		}
		if c.gained = now - one.start; c.gained != 0 {
			m.SetCount(one.Counter, fromParts(one.start))
			c.counters = c.counters[i : i+1]
			break
		}
	}
	return nil
}

// endsAt reports whether a machine is on its way out of the loop.
func (c *counting) endsAt(m *machine.Machine) bool {
	n := m.Node()
	return n.Is(ir.Script, ir.EndCount) && n.Span == c.mark.Span &&
		n.Local == c.mark.Local && n.Global == c.mark.Global && n.Field == c.mark.Field
}

// skipLoop links the node at the start of a counted loop to each way out of it, with each count.
// It reports whether it did.
func (s *search) skipLoop(id int32, m *machine.Machine) (bool, error) {
	mark := m.Node()
	if s.counting != nil || s.countings[mark] >= mostCountings {
		return false, nil
	}
	c := &counting{mark: mark}
	for _, one := range m.Counters(s.Program.Records) {
		if start, small := inParts(m.Count(one)); small {
			c.counters = append(c.counters, counterAt{one, start})
		}
	}
	if len(c.counters) == 0 {
		return false, nil
	}
	s.countings[mark]++
	loop, states, work := s.newSearch(s.proc, s.cells), s.states, s.work
	loop.counting = c
	m.CopyTo(loop.runner)
	loop.runner.Pass()
	pinned := s.keyer.Pinned
	if mark.Field != nil { // or a like record could stand in for the counter's
		s.keyer.Pinned = len(m.World().Heap)
	}
	ends, err := loop.count()
	s.keyer.Pinned = pinned
	if err == errUncounted {
		s.countings[mark], s.states, s.work = mostCountings, states, work
		return false, nil
	}
	if err != nil {
		return true, s.failed(id, &onlyWay, err)
	}
	for _, exit := range c.exits {
		for _, total := range slices.Sorted(maps.Keys(ends.at[exit.id])) {
			exit.m.CopyTo(s.runner)
			s.runner.SetCount(c.counters[0].Counter, fromParts(c.counters[0].start+total))
			s.runner.Pass()
			if err := s.follow(id, &branch{p: roughly(ends.at[exit.id][total])}); err != nil {
				return true, err
			}
		}
	}
	for _, end := range []int32{refusedEnd, endlessEnd} {
		if p := ends.whole(end); p > 0 {
			s.link(id, end, roughly(p))
		}
	}
	for _, waiting := range loop.frontier {
		ends.lost += ends.whole(waiting.id)
	}
	s.link(id, unfollowedEnd, roughly(max(ends.lost+ends.whole(unfollowedEnd), 1e-300)))
	s.rough = true
	return true, nil
}

// count searches a counted loop, and returns where its chance comes to rest.
func (s *search) count() (*levels, error) {
	if err := s.explore(); err != nil {
		return nil, err
	}
	ending, unbounded := s.survey()
	// A counter with only so many values leaves the graph finite, and then the plain search gives fractions.
	if !unbounded && len(s.frontier) == 0 && !s.rough || s.overLimit != nil {
		return nil, errUncounted
	}
	l := s.newLevels(ending)
	return l, l.pour()
}

// survey finds the nodes from which the loop can end, and whether going round some cycle changes the count.
func (s *search) survey() (ending []bool, unbounded bool) {
	order, starts := s.components()
	ending = make([]bool, len(s.nodes))
	group, heights := make([]int, len(s.nodes)), map[int32]int64{}
	for i := range len(starts) - 1 {
		members := order[starts[i]:starts[i+1]]
		ends := false
		for _, id := range members {
			group[id] = i + 1
			edges := s.leaving(id)
			ends = ends || len(edges) == 0 || slices.ContainsFunc(edges, func(e edge) bool { return ending[e.to] })
		}
		for _, id := range members {
			ending[id] = ends
		}
		// No cycle changes the count if each member can be given a height, so that every gain is a difference of two.
		clear(heights)
		heights[members[0]] = 0
		for todo := []int32{members[0]}; len(todo) > 0 && !unbounded; todo = todo[1:] {
			from := todo[0]
			for k, e := range s.leaving(from) {
				height := heights[from] + s.counting.gains[int(s.nodes[from].firstEdge)+k]
				switch known, met := heights[e.to]; {
				case group[e.to] != i+1:
				case met:
					unbounded = unbounded || known != height
				default:
					heights[e.to], todo = height, append(todo, e.to)
				}
			}
		}
	}
	return ending, unbounded
}
