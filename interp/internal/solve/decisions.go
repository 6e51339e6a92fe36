package solve

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A recorder gathers one decision's positions.
type recorder struct {
	Decision
	options places
	latest  *column // the last to be noted
	columns map[factKey]*column
}

type decisionKey struct {
	choice *ir.Choice
	side   audience
}

// decisions plays the game again along the best picks, since the graph keeps no values.
func (x *explorer) decisions(best *play, visits []float) ([]*Decision, error) {
	x.budget.mostWork *= 2 // it may run in full what the search only had to look up
	recorders, seen := map[decisionKey]*recorder{}, make([]bool, len(x.nodes))
	facts := newFactFinder(x)
	covered := x.cover(best.picks)
	var waiting []pending
	follow := func(r *run, from split) error {
		if err := x.retrace(r, from); err != nil {
			return err
		}
		id, at, _ := x.find(r)
		if r.node = id; seen[id] || x.nodes[id].kind == ending {
			x.spare = append(x.spare, r)
		} else {
			seen[id], waiting = true, append(waiting, pending{run: r, at: at})
		}
		return nil
	}
	var all []*recorder
	err := follow(x.start(), split{})
	for err == nil && len(waiting) > 0 {
		r, at := waiting[len(waiting)-1].run, waiting[len(waiting)-1].at
		waiting = waiting[:len(waiting)-1]
		if r.stop == machine.AtChoice {
			options, key := r.Args()[0].Items(), decisionKey{r.Node().Choice, x.sideOf(r.Args()[2])}
			if covered.needs(&x.graph, r.node) {
				if recorders[key] == nil {
					d := Decision{Choice: key.choice, Side: x.sides.name(key.side), Opposed: x.opposes(key.side)}
					d.AnyReply = covered != nil
					recorders[key] = &recorder{Decision: d, latest: &column{}, columns: map[factKey]*column{}}
					all = append(all, recorders[key])
				}
				d := recorders[key]
				position := x.position(d, r, options, best)
				position.Facts, position.Visits = facts.find(d, r), float64(visits[r.node])
				d.Positions = append(roomy(d.Positions), position)
			}
			for i := range options {
				e := x.nodes[r.node].first + int32(i)
				played := e == best.picks[r.node] || covered.strays(&x.graph, r.node, e)
				if err == nil && played && !seen[x.edges[e].to] {
					err = follow(x.copy(r).take(i), at)
				}
			}
		} else {
			err = x.findFalls(r)
			for way := range r.falls {
				if err == nil && !seen[x.foreseen(at, way)] {
					err = follow(x.copy(r).take(way), at)
				}
			}
		}
		x.spare = append(x.spare, r)
	}
	decisions := make([]*Decision, len(all))
	for i, d := range all {
		d.tidy()
		decisions[i] = &d.Decision
	}
	slices.SortStableFunc(decisions, func(a, b *Decision) int {
		at, other := a.Choice.Span, b.Choice.Span
		layers := x.Program.Layer(at.File) - x.Program.Layer(other.File)
		return cmp.Or(layers, at.Line()-other.Line(), cmp.Compare(a.Side, b.Side))
	})
	return decisions, err
}

func (x *explorer) position(d *recorder, r *run, options []value.Value, best *play) Position {
	p, n := Position{Default: Absent, Options: make([]Option, 0, len(options))}, x.nodes[r.node]
	for i, option := range options {
		e := n.first + int32(i)
		if !x.isLegal(e) {
			continue
		}
		if e == n.usual {
			p.Default = len(p.Options)
		}
		if e == best.picks[r.node] {
			p.Best = len(p.Options)
		}
		index, known := d.options.number(option, &x.keyer, len(d.Options))
		if !known {
			d.Options = append(d.Options, r.World().Heap.Outcome(d.Choice.Type, option))
		}
		p.Options = append(p.Options, Option{index, x.unsigned(best.values[x.edges[e].to])})
	}
	return p
}

// tidy drops the facts that are the same in every position, and puts the values of the rest in order.
func (d *recorder) tidy() {
	type kept struct {
		from  int
		ranks []int32
	}
	var facts []*Fact
	var sources []kept
	at := func(p Position, i int) int32 {
		if i >= len(p.Facts) {
			return Absent
		}
		return p.Facts[i]
	}
	for i, fact := range d.Facts {
		lacks := func(p Position) bool { return at(p, i) == Absent }
		if len(fact.Values) == 1 && !slices.ContainsFunc(d.Positions, lacks) {
			continue
		}
		met := fact.Values
		order, ranks := make([]int, len(met)), make([]int32, len(met))
		for j := range order {
			order[j] = j
		}
		slices.SortStableFunc(order, func(a, b int) int { return value.CompareAlike(met[a], met[b]) })
		fact.Values = make([]value.Datum, len(met))
		for rank, j := range order {
			fact.Values[rank], ranks[j] = met[j], int32(rank)
		}
		facts, sources = append(facts, fact), append(sources, kept{i, ranks})
	}
	d.Facts = facts
	all := make([]int32, 0, len(facts)*len(d.Positions))
	for i, p := range d.Positions {
		for _, source := range sources {
			place := at(p, source.from)
			if place != Absent {
				place = source.ranks[place]
			}
			all = append(all, place)
		}
		d.Positions[i].Facts = slices.Clip(all[len(all)-len(facts):])
	}
}
