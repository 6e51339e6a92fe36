package solve

import "slices"

// This file answers the questions that need no arithmetic: what is legal, and how a game can be brought to an end.

// cornered adds to some marked nodes all from which one may be reached, whatever the choosers that avoid them do.
// They may take only the usable edges.
func (g *graph) cornered(marked []bool, avoids func(kind) bool, usable func(edge int32) bool) {
	g.link()
	var todo []int32
	for id, is := range marked {
		if is {
			todo = append(todo, int32(id))
		}
	}
	lost := make([]int32, len(g.nodes))
	for len(todo) > 0 {
		to := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		for _, a := range g.arriving(to) {
			if marked[a.from] || !usable(a.edge) {
				continue
			}
			if lost[a.from]++; !avoids(g.nodes[a.from].kind) || lost[a.from] == g.count(a.from, usable) {
				marked[a.from], todo = true, append(todo, a.from)
			}
		}
	}
}

func (g *graph) count(id int32, usable func(edge int32) bool) (count int32) {
	for e := g.nodes[id].first; e < g.nodes[id].end; e++ {
		if usable(e) {
			count++
		}
	}
	return count
}

func (g *graph) isLegal(edge int32) bool { return g.edges[edge].p != zero }

// strikeRefusals strikes out each option that may lead to a refusal whatever is chosen later.
// It returns the nodes that may.
func (g *graph) strikeRefusals() []bool {
	illegal := make([]bool, len(g.nodes))
	illegal[refused] = true
	if !slices.ContainsFunc(g.edges, func(e edge) bool { return e.to == refused && e.p != zero }) {
		return illegal
	}
	g.cornered(illegal, func(k kind) bool { return k >= ours }, g.isLegal)
	for id, is := range illegal {
		if !is {
			continue
		}
		for _, a := range g.arriving(int32(id)) {
			if g.nodes[a.from].isChoice() {
				g.edges[a.edge].p = zero
			}
		}
	}
	return illegal
}

func (g *graph) endings() []bool {
	ends := make([]bool, len(g.nodes))
	for id, n := range g.nodes {
		ends[id] = n.kind == ending && int32(id) != refused
	}
	return ends
}

// steer adds to some goals each node, other than the barred, from which our side can have a chance of reaching one,
// whatever theirs does. It changes as few of our picks as it can to do so, and only to usable edges.
func (g *graph) steer(goals, barred []bool, picks []int32, usable func(edge int32) bool) {
	if g.needsNoSteering(goals, barred, picks, usable) {
		return
	}
	g.link()
	var todo, offered []int32
	var changeable queue
	for id, is := range goals {
		if is {
			todo = append(todo, int32(id))
		}
	}
	// For a node of theirs, how many options lead to goals. For one of ours, one more than the first that does.
	found := make([]int32, len(g.nodes))
	for {
		for len(todo) > 0 {
			to := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			for _, a := range g.arriving(to) {
				id := a.from
				if goals[id] || barred[id] || !usable(a.edge) {
					continue
				}
				switch kind := g.nodes[id].kind; {
				case kind == theirs:
					if found[id]++; found[id] < g.count(id, usable) {
						continue
					}
				case kind == ours && a.edge != picks[id]:
					if found[id] == 0 {
						found[id], offered = a.edge+1, append(offered, id)
					}
					continue
				}
				goals[id], todo = true, append(todo, id)
			}
		}
		// Some pick must change. The latest in the game goes first, since that may put right those before it.
		for _, id := range offered {
			if !goals[id] {
				changeable.push(g.place[id])
			}
		}
		offered = offered[:0]
		for len(todo) == 0 {
			if len(changeable) == 0 {
				return
			}
			if id := g.order[changeable.pop()]; !goals[id] {
				picks[id], goals[id], todo = found[id]-1, true, append(todo, id)
			}
		}
	}
}

// mostPasses is how often needsNoSteering goes over a component before it gives up.
const mostPasses = 4

// needsNoSteering does steer's work in the common case that every node can reach a goal with no pick changed,
// which going through the order shows far sooner than going back along the edges. Otherwise it changes nothing.
func (g *graph) needsNoSteering(goals, barred []bool, picks []int32, usable func(edge int32) bool) bool {
	reached := slices.Clone(goals)
	for i := range g.bounds {
		for pass, left := 0, true; left; pass++ {
			if pass == mostPasses {
				return false
			}
			left = false
			for _, id := range g.members(g.component(i)) {
				if !reached[id] && !barred[id] {
					reached[id] = g.leadsTo(reached, id, picks, usable)
					left = left || !reached[id]
				}
			}
		}
	}
	copy(goals, reached)
	return true
}

// leadsTo reports whether a node may lead straight to a goal, under our pick and whatever theirs is.
func (g *graph) leadsTo(goals []bool, id int32, picks []int32, usable func(edge int32) bool) (leads bool) {
	n := &g.nodes[id]
	if n.kind == ours {
		return usable(picks[id]) && goals[g.edges[picks[id]].to]
	}
	for e := n.first; e < n.end; e++ {
		if !usable(e) {
			continue
		}
		// One edge settles it: for the dice one that does, and for their side one that does not.
		if leads = goals[g.edges[e].to]; leads != (n.kind == theirs) {
			break
		}
	}
	return leads
}

// keepDefaults settles ties. Of the best options, each choice takes its default, unless another is needed to make the
// game end: for certain if that can be, and otherwise perhaps. It reports whether it ends for certain.
func (g *graph) keepDefaults(picks []int32, best, illegal []bool, b *budget) (sure bool, err error) {
	usable := make([]bool, len(g.edges))
	for id, n := range g.nodes {
		for e := n.first; e < n.end; e++ {
			usable[e] = g.isLegal(e) && (n.kind != ours || best[e])
		}
		if n.isChoice() && best[n.usual] {
			picks[id] = n.usual
		}
	}
	isUsable := func(e int32) bool { return usable[e] }
	preferred, unsure := slices.Clone(picks), slices.Clone(illegal)
	for {
		if err := b.spend(len(g.edges)); err != nil {
			return false, err
		}
		ends, more := g.endings(), false
		g.steer(ends, unsure, picks, isUsable)
		for id, does := range ends {
			if !does && !unsure[id] {
				unsure[id], more = true, true
			}
		}
		if !more {
			g.steer(ends, illegal, picks, isUsable)
			return !unsure[origin], nil
		}
		g.cornered(unsure, func(k kind) bool { return k == ours }, isUsable)
		copy(picks, preferred)
	}
}
