package solve

// A system finds the values of one component under fixed picks, by Gaussian elimination in the graph's order.
// That order leaves few unknowns in each row. Nothing is subtracted, so a cycle that is seldom left loses no digits.
type system[T number[T]] struct {
	*graph
	numbers []T // the graph's figures
	budget  *budget
	picks   []int32
	values  []T
	fixed   []bool // nodes whose values are known; it may be nil

	rows []row[T]
	// Each row's multiples of the later unknowns and, if they are kept, of the earlier rows that went into it.
	later, earlier []entry[T]
	keepEarlier    bool

	sums    []T
	present []bool
	behind  queue
	ahead   []int32
}

type entry[T any] struct {
	row    int32
	factor T
}

// A row gives a node's value as known plus some multiples of later nodes' values.
type row[T any] struct {
	known  T
	out    T // the chance of leaving the component before coming to those later nodes
	onward T // the chance of not coming straight back, by which the row has been divided
	// endless says that play never gets away from it.
	endless              bool
	laterEnd, earlierEnd int32
}

// mostEntries is the most that a system may hold, which is some hundreds of megabytes.
const mostEntries = 20_000_000

func (s *system[T]) laterOf(i int32) []entry[T] {
	if i == 0 {
		return s.later[:s.rows[0].laterEnd]
	}
	return s.later[s.rows[i-1].laterEnd:s.rows[i].laterEnd]
}

// moves returns the edges by which play leaves a node.
func (s *system[T]) moves(id int32) []edge {
	if s.nodes[id].isChoice() {
		return s.edges[s.picks[id] : s.picks[id]+1]
	}
	return s.leaving(id)
}

// chanceOf returns that of one of a node's moves.
func (s *system[T]) chanceOf(id int32, e edge) T {
	if s.nodes[id].isChoice() {
		return s.numbers[one]
	}
	return s.numbers[e.p]
}

// eliminate makes a component's rows, and reports whether any is endless. A row depends on no later
// node's pick, so some number of the first rows may be kept from the last time.
func (s *system[T]) eliminate(c component, keep int32) (endless bool, err error) {
	var last row[T]
	for _, last = range s.rows[:keep] {
		endless = endless || last.endless
	}
	s.rows, s.later, s.earlier = s.rows[:keep], s.later[:last.laterEnd], s.earlier[:last.earlierEnd]
	if size := int(c.to - c.from); size > len(s.sums) {
		s.sums, s.present = make([]T, size), make([]bool, size)
	}
	for i := keep; i < c.to-c.from; i++ {
		id, work := s.order[c.from+i], 0
		s.rows = append(s.rows, row[T]{out: s.numbers[one], onward: s.numbers[one]})
		r := &s.rows[i]
		if s.fixed != nil && s.fixed[id] {
			r.known = s.values[id]
		} else if work = s.copyRow(c, i, id, r); work == 0 {
			work = s.row(c, i, id, r)
		}
		r.laterEnd, r.earlierEnd = int32(len(s.later)), int32(len(s.earlier))
		endless = endless || r.endless
		if len(s.later)+len(s.earlier) > mostEntries {
			return false, ErrTooLarge
		}
		if err := s.budget.spend(work * max(r.known.cost(), r.out.cost())); err != nil {
			return false, err
		}
	}
	return endless, nil
}

// copyRow makes the row of a choice without any sums, where it is that of the option picked. Otherwise its work is 0.
func (s *system[T]) copyRow(c component, i, id int32, r *row[T]) (work int) {
	if !s.nodes[id].isChoice() {
		return 0
	}
	to := s.edges[s.picks[id]].to
	j := s.place[to] - c.from
	switch {
	case j < 0:
		r.known = s.values[to]
		return 1
	case j > i:
		r.known, r.out, s.later = s.numbers[zero], s.numbers[zero], append(s.later, entry[T]{j, s.numbers[one]})
		return 1
	case j == i:
		return 0
	}
	later := s.laterOf(j)
	for _, e := range later {
		if e.row <= i {
			return 0
		}
	}
	r.known, r.out, s.later = s.rows[j].known, s.rows[j].out, append(s.later, later...)
	if s.keepEarlier {
		s.earlier = append(s.earlier, entry[T]{j, s.numbers[one]})
	}
	return 1 + len(later)
}

func (s *system[T]) row(c component, i, id int32, r *row[T]) (work int) {
	r.known, r.out = s.numbers[s.nodes[id].gain], s.numbers[zero]
	for _, e := range s.moves(id) {
		if p := s.chanceOf(id, e); s.holds(c, e.to) {
			s.add(i, s.place[e.to]-c.from, p)
		} else {
			r.known, r.out = r.known.plusTimes(p, s.values[e.to]), r.out.plus(p)
		}
		work++
	}
	for len(s.behind) > 0 {
		j := s.behind.pop()
		factor, known := s.sums[j], &s.rows[j]
		s.present[j] = false
		r.known, r.out = r.known.plusTimes(factor, known.known), r.out.plusTimes(factor, known.out)
		for _, e := range s.laterOf(j) {
			if s.present[e.row] {
				s.sums[e.row] = s.sums[e.row].plusTimes(factor, e.factor)
			} else {
				s.add(i, e.row, factor.times(e.factor))
			}
			work++
		}
		if s.keepEarlier {
			s.earlier = append(s.earlier, entry[T]{j, factor})
		}
	}
	first := len(s.later)
	for _, j := range s.ahead {
		s.later, s.present[j] = append(s.later, entry[T]{j, s.sums[j]}), false
	}
	s.ahead = s.ahead[:0]
	if s.present[i] {
		s.present[i] = false
		s.unloop(r, s.later[first:])
	}
	return work
}

// add adds a multiple of unknown j to row i.
func (s *system[T]) add(i, j int32, factor T) {
	if s.present[j] {
		s.sums[j] = s.sums[j].plus(factor)
		return
	}
	s.sums[j], s.present[j] = factor, true
	if j < i {
		s.behind.push(j)
	} else if j > i {
		s.ahead = append(s.ahead, j)
	}
}

// unloop shares out, among its other ways on, the chance that a row leads back to itself.
func (s *system[T]) unloop(r *row[T], later []entry[T]) {
	onward := r.out
	for _, e := range later {
		onward = onward.plus(e.factor)
	}
	if onward.isZero() {
		r.known, r.out, r.endless = s.numbers[s.worst], s.numbers[one], true
		return
	}
	r.known, r.out, r.onward = r.known.over(onward), r.out.over(onward), onward
	for k := range later {
		later[k].factor = later[k].factor.over(onward)
	}
}

// substitute sets a component's values from its rows.
func (s *system[T]) substitute(c component) {
	members := s.members(c)
	for i := int32(len(members)) - 1; i >= 0; i-- {
		v := s.rows[i].known
		for _, e := range s.laterOf(i) {
			v = v.plusTimes(e.factor, s.values[members[e.row]])
		}
		s.values[members[i]] = v
	}
}

// A flow is where play goes under fixed picks.
type flow struct {
	visits  []float // how often each node is come to, on average
	endless float64 // the chance of never ending
}

// flow follows the components first to last. In each, it solves the system for the values the other way round.
func (g *graph) flow(picks []int32, b *budget) (flow, error) {
	f := flow{visits: make([]float, len(g.nodes))}
	s := &system[float]{graph: g, numbers: g.figures.rough, budget: b, picks: picks, keepEarlier: true}
	s.values = make([]float, len(g.nodes))
	f.visits[origin] = 1
	for i := len(g.bounds) - 1; i >= 0; i-- {
		c, entered := g.component(i), false
		for _, id := range g.members(c) {
			entered = entered || f.visits[id] > 0
		}
		if !entered {
			continue
		}
		if g.isCycle(c) {
			if _, err := s.eliminate(c, 0); err != nil {
				return f, err
			}
			f.circulate(s, g.members(c))
		}
		for _, id := range g.members(c) {
			for _, e := range s.moves(id) {
				if !g.holds(c, e.to) {
					f.visits[e.to] += f.visits[id] * s.chanceOf(id, e)
				}
			}
		}
	}
	return f, nil
}

// circulate turns what comes into each of a component's nodes from outside into all its visits.
func (f *flow) circulate(s *system[float], members []int32) {
	for i, id := range members {
		for _, e := range s.laterOf(int32(i)) {
			f.visits[members[e.row]] += f.visits[id] * e.factor
		}
	}
	for i := len(members) - 1; i >= 0; i-- {
		r, id, first := s.rows[i], members[i], int32(0)
		if i > 0 {
			first = s.rows[i-1].earlierEnd
		}
		if f.visits[id] /= r.onward; r.endless {
			continue // nothing comes out again
		}
		for _, e := range s.earlier[first:r.earlierEnd] {
			f.visits[members[e.row]] += f.visits[id] * e.factor
		}
	}
	for i, id := range members {
		if s.rows[i].endless {
			f.endless += float64(f.visits[id])
		}
	}
}

// mean returns what a flow earns in the games that are not refused, if that can be told.
func (g *graph) mean(f flow) (float64, bool) {
	earned, counted := float(f.endless)*g.figures.rough[g.worst], float(f.endless)
	for id, n := range g.nodes {
		earned += f.visits[id] * g.figures.rough[n.gain]
		if n.kind == ending && int32(id) != refused {
			counted += f.visits[id]
		}
	}
	if counted == 0 || g.totals && (f.endless > 0 || f.visits[refused] > 0) {
		return 0, false
	}
	return float64(earned / counted), true
}
