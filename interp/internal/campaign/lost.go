package campaign

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// Lost lists the fields and inputs, as "unit.men" or "depots", that a sheet has not kept, given what it reads back
// as. With whole it was to be all the scenario, and otherwise only what is carried counts.
func (a *Armies) Lost(back *scenario.Setup, whole bool) (lost []string) {
	note := func(name string) {
		if !slices.Contains(lost, name) {
			lost = append(lost, name)
		}
	}
	heap, other := a.world.Heap, back.World.Heap
	agree := func(t *value.Type, ours, theirs value.Value) bool {
		return !writable(t) || inCell(t, ours, heap.Print) == inCell(t, theirs, other.Print)
	}
	for _, g := range a.program.Globals {
		if !a.states(g) || !whole && !g.Carried {
			continue
		}
		if !back.Known[g.Index] || !agree(g.Type, a.inOrder(g, heap, a.world.Globals[g.Index]),
			a.inOrder(g, other, back.World.Globals[g.Index])) {
			note(g.Name)
		}
	}
	d, same := a.directory(), match(a.program, heap, other)
	for _, record := range recordsIn(a.program, heap) {
		kind, twin := a.kindOf(record), same[record.N]
		if !d.present[record.N] || !twin.IsRecord() && whole {
			continue
		}
		for _, f := range kind.Fields {
			if (whole || f.Carried) && (!twin.IsRecord() || !agree(f.Type, heap.Get(record, f), other.Get(twin, f))) {
				note(kind.Name + "." + f.Name)
			}
		}
	}
	return lost
}

// inOrder sorts an input's records by name, since a sheet gives parents in the order of their rows.
func (a *Armies) inOrder(g *ir.Global, heap value.Heap, v value.Value) value.Value {
	if g.Type.Item == nil || g.Type.Item.Kind != value.RecordKind {
		return v
	}
	return value.ListOf(slices.SortedFunc(slices.Values(v.Items()), heap.PoolOrder(g.Type.Item)))
}
