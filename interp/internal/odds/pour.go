package odds

import (
	"errors"
	"maps"
	"slices"
)

// Pouring turns the search's graph into an answer. All the chance starts at the origin, and each
// node hands what it holds along its edges, until it lies at the nodes that have none. A node may
// hand on only once it has been given everything, so nodes are taken in the order that chance flows.
// Nodes that lead back to one another have no such order, and are solved together as a cycle.

// Masses is the chance that lies at each node. Most only pass theirs on, so they share a few between them.
type masses struct {
	held   []*chance // nil is 0
	unused []*chance
}

// at returns the chance at a node, to be read or added to.
func (m *masses) at(id int32) *chance {
	if m.held[id] != nil {
		return m.held[id]
	}
	if last := len(m.unused) - 1; last >= 0 {
		m.held[id] = m.unused[last].clear()
		m.unused = m.unused[:last]
	} else {
		m.held[id] = &chance{}
	}
	return m.held[id]
}

// empty makes a node's chance 0, and keeps its memory for another.
func (m *masses) empty(id int32) {
	mass := m.at(id)
	m.unused = append(m.unused, mass)
	m.held[id] = nil
}

// pour returns how much chance comes to rest at each node that has no edges, exactly or roughly.
func (s *search) pour(rough bool) (*masses, error) {
	masses := &masses{held: make([]*chance, len(s.nodes))}
	s.add(masses.at(origin), certain)
	order, starts := s.components()
	for i := 1; s.tangled && i < len(starts); i++ {
		s.rough = s.rough || starts[i]-starts[i-1] > narrowCycle
	}
	// Whatever is multiplied by a rough chance is rough, so this makes all of it so.
	if rough = rough || s.rough; rough {
		*masses.at(origin) = *roughly(1)
	}
	began := s.work
	// Groups lead only to earlier ones, so going backwards each has all its chance before it is taken.
	for i := len(starts) - 2; i >= 0; i-- {
		members := order[starts[i]:starts[i+1]]
		id := members[0]
		edges := s.leaving(id)
		if len(members) > 1 || slices.ContainsFunc(edges, func(e edge) bool { return e.to == id }) {
			err := s.solve(members, masses, rough)
			if errors.Is(err, ErrTooLarge) && !s.tangled && len(members) > narrowCycle {
				s.tangled, s.work = true, began
				return s.pour(true)
			} else if err != nil {
				return nil, err
			}
			continue
		}
		if len(edges) == 0 {
			continue // an ending, or a state that was never expanded
		}
		mass := masses.at(id)
		for _, e := range edges {
			s.addProduct(masses.at(e.to), mass, e.p)
		}
		masses.empty(id)
		if err := s.afford(0); err != nil {
			return nil, err
		}
	}
	return masses, nil
}

// components finds the groups of nodes that can all reach one another, by Tarjan's method
// without recursion. Group i is order[starts[i]:starts[i+1]], and leads only to earlier ones.
func (s *search) components() (order []int32, starts []int) {
	// Nodes are numbered as they are first met. Low is the least number that a node is known to
	// reach among those still open: 0 if it has not been met, and done once it is in a group.
	// Done is above every number, so an edge into a finished group lowers nothing.
	const done = 1 << 30
	type visit struct{ id, next, number int32 } // next is the edge to look at
	low := make([]int32, len(s.nodes))
	low[origin] = 1
	count := int32(1)
	path := []visit{{origin, 0, 1}}
	open := []int32{origin} // met, and in no group yet
	order = make([]int32, 0, len(s.nodes))
	starts = make([]int, 1, len(s.nodes)+1)
	for len(path) > 0 {
		v := &path[len(path)-1]
		edges := s.leaving(v.id)
		// An edge is passed only once its node has been met, so one that is followed below is
		// looked at again on the way back, and hands up what was found beyond it.
		for ; int(v.next) < len(edges) && low[edges[v.next].to] != 0; v.next++ {
			low[v.id] = min(low[v.id], low[edges[v.next].to])
		}
		if int(v.next) < len(edges) {
			to := edges[v.next].to
			count++
			low[to] = count
			path = append(path, visit{to, 0, count})
			open = append(open, to)
			continue
		}
		// A node that reaches nothing earlier is the first of a group: itself and all opened since.
		if low[v.id] == v.number {
			for member := int32(-1); member != v.id; {
				member = open[len(open)-1]
				open = open[:len(open)-1]
				low[member] = done
				order = append(order, member)
			}
			starts = append(starts, len(order))
		}
		path = path[:len(path)-1]
	}
	return order, starts
}

// A cycle is a group of nodes that is being solved, one node at a time. It is Gaussian elimination
// on a sparse graph: taking a node out leaves the chance of leaving by each way just as it was.
type cycle struct {
	*search
	out  map[int32]map[int32]*chance // for each member, the chance of each node that it leads to
	into map[int32]map[int32]bool    // for each member, the members that lead to it
}

// solve moves the chance in a group of nodes to wherever it leaves the group. If there is no
// way out, it never ends.
func (s *search) solve(members []int32, masses *masses, rough bool) error {
	c := &cycle{search: s, out: map[int32]map[int32]*chance{}, into: map[int32]map[int32]bool{}}
	for _, id := range members {
		c.out[id] = map[int32]*chance{}
		c.into[id] = map[int32]bool{}
	}
	open := slices.ContainsFunc(members, func(id int32) bool {
		return slices.ContainsFunc(s.leaving(id), func(e edge) bool { return c.out[e.to] == nil })
	})
	switch {
	case !open:
		for _, id := range slices.Backward(slices.Sorted(slices.Values(members))) {
			s.add(masses.at(endlessEnd), masses.at(id))
			masses.empty(id)
		}
		return nil
	case s.tangled && len(members) > narrowCycle:
		return s.drain(members, masses)
	}
	scale := certain
	if rough {
		scale = roughly(1)
	}
	for _, id := range members {
		for _, e := range s.leaving(id) {
			c.join(id, e.to, e.p, scale)
		}
	}
	// The latest found are furthest from the way in, and taking them first makes the fewest new edges.
	for _, id := range slices.Backward(slices.Sorted(slices.Values(members))) {
		if err := c.remove(id, masses); err != nil {
			return err
		}
		masses.empty(id)
	}
	return nil
}

// join adds a × b to the edge between two nodes.
func (c *cycle) join(from, to int32, a, b *chance) {
	c.work += 2
	if c.out[from][to] == nil {
		c.out[from][to] = &chance{}
		if c.into[to] != nil {
			c.into[to][from] = true
		}
	}
	c.addProduct(c.out[from][to], a, b)
}

// remove takes a node out, sending all that came to it on to where it leads.
func (c *cycle) remove(id int32, masses *masses) error {
	out := c.out[id]
	// A node that comes back to itself is tried until it leaves. So that edge is dropped, and the
	// others are scaled up to add to 1. Their sum is used, and not 1 less the dropped edge, since
	// subtracting would lose all the digits of a rough chance that is nearly certain.
	delete(out, id)
	delete(c.into[id], id)
	targets := slices.Sorted(maps.Keys(out)) // in a fixed order, so that rough sums come out the same every time
	var leaving chance
	for _, to := range targets {
		c.add(&leaving, out[to])
	}
	scale := c.inverse(&leaving)
	// What lies here goes on now. Fractions are reduced at each step, or their digits would keep doubling.
	for _, to := range targets {
		out[to] = c.times(out[to], scale)
		c.reduce(out[to])
		delete(c.into[to], id)
		if !masses.at(id).isZero() {
			c.addProduct(masses.at(to), masses.at(id), out[to])
			c.reduce(masses.at(to))
		}
	}
	// Each way in is joined to each way out, so that chance that would have come later goes straight past.
	for from := range c.into[id] {
		via := c.out[from][id]
		c.reduce(via)
		delete(c.out[from], id)
		for _, to := range targets {
			c.join(from, to, via, out[to])
		}
		if err := c.afford(0); err != nil {
			return err
		}
	}
	c.out[id] = nil
	return c.afford(0)
}
