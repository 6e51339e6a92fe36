package odds

import (
	"maps"
	"slices"
)

// Masses is the chance that lies at each node. Most only pass theirs on, so they share a few between them.
type masses struct {
	held   []*chance // nil is 0
	unused []*chance
}

func (m *masses) at(id int32) *chance {
	if last := len(m.unused) - 1; m.held[id] == nil && last >= 0 {
		m.held[id], m.unused = m.unused[last].clear(), m.unused[:last]
	} else if m.held[id] == nil {
		m.held[id] = &chance{}
	}
	return m.held[id]
}

// empty makes a node's chance 0, and keeps its memory for another.
func (m *masses) empty(id int32) {
	mass := m.at(id)
	m.unused, m.held[id] = append(m.unused, mass), nil
}

// pour returns how much chance comes to rest at each node that has no edges, exactly or roughly.
func (s *search) pour(rough bool) (*masses, error) {
	masses := &masses{held: make([]*chance, len(s.nodes))}
	if s.add(masses.at(origin), certain); rough {
		*masses.at(origin) = *roughly(1)
	}
	order, starts := s.components()
	for i := len(starts) - 2; i >= 0; i-- {
		members := order[starts[i]:starts[i+1]]
		id, edges := members[0], s.leaving(members[0])
		if len(members) > 1 || slices.ContainsFunc(edges, func(e edge) bool { return e.to == id }) {
			if err := s.solve(members, masses, rough); err != nil {
				return nil, err
			}
			continue
		}
		if len(edges) == 0 {
			continue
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
	const done = 1 << 30
	type visit struct{ id, next, number int32 }
	low := make([]int32, len(s.nodes))
	count, path, open := int32(1), []visit{{origin, 0, 1}}, []int32{origin}
	low[origin], order, starts = 1, make([]int32, 0, len(s.nodes)), make([]int, 1, len(s.nodes)+1)
	for len(path) > 0 {
		v := &path[len(path)-1]
		edges := s.leaving(v.id)
		for ; int(v.next) < len(edges) && low[edges[v.next].to] != 0; v.next++ {
			low[v.id] = min(low[v.id], low[edges[v.next].to])
		}
		if int(v.next) < len(edges) {
			to := edges[v.next].to
			count++
			low[to], path, open = count, append(path, visit{to, 0, count}), append(open, to)
			continue
		}
		if low[v.id] == v.number {
			for member := int32(-1); member != v.id; {
				member, open = open[len(open)-1], open[:len(open)-1]
				low[member], order = done, append(order, member)
			}
			starts = append(starts, len(order))
		}
		path = path[:len(path)-1]
	}
	return order, starts
}

// A cycle is a group of nodes that is being solved, one node at a time.
type cycle struct {
	*search
	out  map[int32]map[int32]*chance
	into map[int32]map[int32]bool
}

// solve moves the chance in a group of nodes to wherever it leaves the group. If there is no
// way out, it never ends.
func (s *search) solve(members []int32, masses *masses, rough bool) error {
	c := &cycle{search: s, out: map[int32]map[int32]*chance{}, into: map[int32]map[int32]bool{}}
	for _, id := range members {
		c.out[id], c.into[id] = map[int32]*chance{}, map[int32]bool{}
	}
	closed := true
	for _, id := range members {
		for _, e := range s.leaving(id) {
			scale := certain
			if rough {
				scale = roughly(1)
			}
			c.join(id, e.to, e.p, scale)
			closed = closed && c.out[e.to] != nil
		}
	}
	// The latest found are furthest from the way in, and taking them first makes the fewest new edges.
	for _, id := range slices.Backward(slices.Sorted(slices.Values(members))) {
		if closed {
			s.add(masses.at(endlessEnd), masses.at(id))
		} else if err := c.remove(id, masses); err != nil {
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
	delete(out, id)
	delete(c.into[id], id)
	targets := slices.Sorted(maps.Keys(out)) // in a fixed order, so that rough sums come out the same every time
	var leaving chance
	for _, to := range targets {
		c.add(&leaving, out[to])
	}
	scale := c.inverse(&leaving)
	for _, to := range targets {
		out[to] = c.times(out[to], scale)
		c.reduce(out[to])
		delete(c.into[to], id)
		if !masses.at(id).isZero() {
			c.addProduct(masses.at(to), masses.at(id), out[to])
			c.reduce(masses.at(to))
		}
	}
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
