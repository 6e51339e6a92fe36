package odds

import (
	"slices"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/reshape"
)

// A grouping says to which set each face belongs, for a look such as sets(hand, it.suit).
// What that look has seen is a count for each set, and then the sizes of those that are finished, whose counts are 0.
type grouping struct {
	set  []int // for each face
	last []int // for each set, its last face
}

// group works out the looks' groupings. If the faces may come in any order, it puts those of each set side by side,
// by the look that has most sets, so that few are unfinished at once.
func (d *dealer) group() error {
	d.sorted, d.groups = d.faces, make([]*grouping, len(d.Looks))
	finest, free := &grouping{set: make([]int, len(d.faces))}, true
	for i := range d.Looks {
		look := &d.Looks[i]
		if free = free && !isEnd(look); look.Kind != reshape.Sets || look.Code.Func == nil {
			continue
		}
		g, err := d.newGrouping(look)
		if err != nil {
			return err
		}
		if d.groups[i] = g; len(g.last) > len(finest.last) {
			finest = g
		}
	}
	order := make([]int, len(d.faces))
	for i := range order {
		order[i] = i
	}
	if free && !slices.ContainsFunc(d.Pools, func(p reshape.Pool) bool { return p.Kind == reshape.Kept }) {
		slices.SortStableFunc(order, func(a, b int) int { return finest.set[a] - finest.set[b] })
	}
	d.faces, d.places = make([]value.Value, len(order)), make([]int, len(order))
	for place, i := range order {
		d.faces[place], d.places[i] = d.sorted[i], place
	}
	for _, g := range d.groups {
		if g != nil {
			g.reorder(order)
		}
	}
	return nil
}

func (d *dealer) newGrouping(look *reshape.Look) (*grouping, error) {
	g := &grouping{}
	var keys []value.Value
	for i := range d.faces {
		mapped, err := d.eval(look.Code.Func, d.argsFor(look.Code, []value.Value{value.ListOf(d.faces[i : i+1 : i+1])}))
		if err != nil {
			return nil, err
		}
		d.work += int64(len(keys) / 8)
		set := slices.IndexFunc(keys, func(key value.Value) bool { return value.Equal(key, mapped) })
		if set < 0 {
			set, keys = len(keys), append(keys, mapped)
		}
		g.set = append(g.set, set)
	}
	g.last = make([]int, len(keys))
	return g, nil
}

func (g *grouping) reorder(order []int) {
	sets := slices.Clone(g.set)
	for place, i := range order {
		g.set[place], g.last[sets[i]] = sets[i], place
	}
}

// add returns what has been seen once some more items show a face.
func (g *grouping) add(seen value.Value, face, count int) value.Value {
	set := g.set[face]
	size := seen.Items()[set].N + int64(count)
	if size == 0 || count == 0 && g.last[set] != face {
		return seen
	}
	next := slices.Clone(seen.Items())
	if next[set].N = size; g.last[set] == face {
		next[set].N = 0
		next = append(next, value.Int(size))
		slices.SortFunc(next[len(g.last):], falling)
	}
	return value.ListOf(next)
}

func (g *grouping) sizes(seen value.Value) value.Value {
	sizes := slices.DeleteFunc(slices.Clone(seen.Items()), func(size value.Value) bool { return size.N == 0 })
	slices.SortFunc(sizes, falling)
	return value.ListOf(sizes)
}
