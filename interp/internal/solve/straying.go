package solve

import "slices"

// mostStrayed is the most positions that a game may have if its tactics are to answer an opponent's mistakes too.
const mostStrayed = 50_000

// A coverage marks, for each of two sides, the nodes that can arise while it keeps to its picks and the other
// does as it likes. A tactic that left those out would hold only against perfect play.
type coverage map[kind][]bool

// cover returns the coverage of some picks. It is nil if only one side chooses, or the game is too large.
func (x *explorer) cover(picks []int32) coverage {
	if x.positions > mostStrayed || !slices.ContainsFunc(x.nodes, func(n node) bool { return n.kind == theirs }) {
		return nil
	}
	c := coverage{}
	for _, side := range []kind{ours, theirs} {
		met := make([]bool, len(x.nodes))
		met[origin] = true
		for left := []int32{origin}; len(left) > 0; left = left[1:] {
			id := left[0]
			n := x.nodes[id]
			for e := n.first; e < n.end; e++ {
				open := !n.isChoice() || e == picks[id] || n.kind != side && x.isLegal(e)
				if to := x.edges[e].to; open && !met[to] {
					met[to] = true
					left = append(left, to)
				}
			}
		}
		c[side] = met
	}
	return c
}

// needs reports whether the side that chooses at a node needs a tactic for it.
func (c coverage) needs(g *graph, id int32) bool { return c == nil || c[g.nodes[id].kind][id] }

// strays reports whether an option at a node is a mistake that the other side needs an answer to.
func (c coverage) strays(g *graph, id, edge int32) bool {
	other := ours
	if g.nodes[id].kind == ours {
		other = theirs
	}
	return c != nil && c[other][id] && g.isLegal(edge)
}
