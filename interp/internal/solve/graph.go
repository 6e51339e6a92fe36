package solve

import (
	"math"
	"math/big"
	"slices"
)

// A kind is who decides how a node is left.
type kind uint8

const (
	ending kind = iota
	chance
	ours // the side solved for, which wants the highest value
	theirs
)

// A node is a state at which the machine has stopped, or one of the ways in which it can end.
type node struct {
	first, end int32  // where the edges that leave it lie
	usual      int32  // of a choice, the edge of its default
	gain       figure // what is earned here
	kind       kind
}

func (n *node) isChoice() bool { return n.kind >= ours }

// An edge from a choice has a p of one if it is a legal option, and otherwise of zero.
type edge struct {
	to int32
	p  figure
}

// The nodes that every graph has.
const (
	origin int32 = iota
	refused
)

// An arrival is an edge, seen from its far end.
type arrival struct{ from, edge int32 }

// A graph is a game with all its rules worked out.
type graph struct {
	nodes   []node
	edges   []edge
	figures *figures
	totals  bool   // gains are made along the way, and not only at the endings
	rough   bool   // some chances are not exact
	worst   figure // the value of a game that never ends

	arrivals     []arrival
	firstArrival []int32
	// order has the nodes of each component together, and each component after all that it leads to.
	order  []int32
	place  []int32 // of each node in the order
	bounds []int32 // where each component ends in the order
}

// A component is some nodes that all lead to one another: those from one place in the order up to another.
type component struct{ from, to int32 }

func (g *graph) component(i int) component {
	if i == 0 {
		return component{0, g.bounds[0]}
	}
	return component{g.bounds[i-1], g.bounds[i]}
}

func (g *graph) members(c component) []int32 { return g.order[c.from:c.to] }

// holds reports whether a component has a node that one of its own leads to.
func (g *graph) holds(c component, id int32) bool { return g.place[id] >= c.from }

func (g *graph) leaving(id int32) []edge { return g.edges[g.nodes[id].first:g.nodes[id].end] }

func (g *graph) arriving(id int32) []arrival {
	return g.arrivals[g.firstArrival[id]:g.firstArrival[id+1]]
}

func (g *graph) isCycle(c component) bool {
	id := g.order[c.from]
	return c.to-c.from > 1 || slices.ContainsFunc(g.leaving(id), func(e edge) bool { return e.to == id })
}

// link lists the edges by where they arrive, if that has not been done. Many games never need it.
func (g *graph) link() {
	if g.arrivals != nil {
		return
	}
	g.arrivals, g.firstArrival = make([]arrival, len(g.edges)), make([]int32, len(g.nodes)+1)
	for _, e := range g.edges {
		g.firstArrival[e.to]++
	}
	for id := range g.nodes {
		g.firstArrival[id+1] += g.firstArrival[id]
	}
	for id, n := range g.nodes {
		for e := n.first; e < n.end; e++ {
			at := &g.firstArrival[g.edges[e].to]
			*at--
			g.arrivals[*at] = arrival{int32(id), e}
		}
	}
}

// findComponents is Tarjan's algorithm. It stacks each node as it is finished, so that in the order
// a node comes after those that it leads to, other than by an edge that closes a cycle.
func (g *graph) findComponents() {
	type visit struct{ id, edge, number int32 }
	var path []visit
	var finished []int32
	low, count := make([]int32, len(g.nodes)), int32(0)
	g.order, g.place = make([]int32, 0, len(g.nodes)), make([]int32, len(g.nodes))
	enter := func(id int32) {
		count++
		low[id], path = count, append(path, visit{id, g.nodes[id].first, count})
	}
	enter(origin)
	enter(refused)
	for len(path) > 0 {
		v := &path[len(path)-1]
		if v.edge < g.nodes[v.id].end {
			if to := g.edges[v.edge].to; low[to] == 0 {
				enter(to)
			} else {
				low[v.id] = min(low[v.id], low[to])
				v.edge++
			}
			continue
		}
		path, finished = path[:len(path)-1], append(finished, v.id)
		if low[v.id] < v.number {
			continue
		}
		from := len(finished) - 1
		for from > 0 && low[finished[from-1]] >= v.number {
			from--
		}
		for _, id := range finished[from:] {
			low[id], g.place[id] = math.MaxInt32, int32(len(g.order))
			g.order = append(g.order, id)
		}
		finished, g.bounds = finished[:from], append(g.bounds, int32(len(g.order)))
	}
}

// findWorst settles what a game that never ends is worth: the worse of yes and no, or the worst number that it gives.
func (g *graph) findWorst(yesNo, lowerIsBetter bool) {
	var worst *big.Rat
	for _, n := range g.nodes[refused+1:] {
		if gain := g.figures.exact[n.gain].Rat; n.kind == ending && (worst == nil || gain.Cmp(worst) < 0) {
			worst, g.worst = gain, n.gain
		}
	}
	if yesNo {
		if g.worst = zero; lowerIsBetter {
			g.worst = g.figures.of(big.NewRat(-1, 1))
		}
	}
}

// defaults returns the picks of the rules' own tactic.
func (g *graph) defaults() []int32 {
	picks := make([]int32, len(g.nodes))
	for id, n := range g.nodes {
		picks[id] = n.usual
	}
	return picks
}

// A queue gives up its lowest number first.
type queue []int32

func (q *queue) push(n int32) {
	*q = append(*q, n)
	for heap, i := *q, len(*q)-1; i > 0 && heap[(i-1)/2] > heap[i]; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) pop() int32 {
	heap, last := *q, len(*q)-1
	lowest := heap[0]
	heap[0], *q = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1] < heap[child] {
			child++
		}
		if heap[i] <= heap[child] {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return lowest
}
