package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/probe"
	"rulesrun/interp/internal/scenario"
)

// A knownRoll is the records of one kind that a view may be offered, as things stand.
type knownRoll struct {
	records []value.Value
	named   map[value.Value]Member
	// hasAll says that there are no others, and hasOwn that the view's side has no others.
	hasAll, hasOwn bool
}

func (r *knownRoll) members(records []value.Value) []Member {
	members := make([]Member, len(records))
	for i, v := range records {
		members[i] = r.named[v]
	}
	return members
}

// roll returns the records of a type that the view knows of. A side's come last, since where `by` does not
// narrow a list to them it is most often one of targets.
func (o *offerer) roll(t *value.Type) *knownRoll {
	if r := o.rolls[t.Record]; r != nil {
		return r
	}
	heap, lineage := o.world.Heap, o.lineage(t.Record)
	r := &knownRoll{records: scenario.All(o.program, heap, t.Record), hasAll: true, hasOwn: true}
	if o.common != nil {
		r = o.discreetRoll(t)
		lineage = slices.DeleteFunc(lineage, func(line value.Line) bool { return o.common.hidesLine(t.Record, line) })
	}
	r.named = map[value.Value]Member{}
	var ours, others []value.Value
	for i, member := range grouped(heap, t, r.records, heap.DistinctNames(t, r.records), lineage) {
		v := r.records[i]
		r.named[v] = member
		switch {
		case o.own.include(heap, t, v):
			ours = append(ours, v)
		case o.common == nil || markedByParents(member, heap.Print(t, v)):
			others = append(others, v)
		}
	}
	r.records = append(others, ours...)
	o.rolls[t.Record] = r
	return r
}

// discreetRoll has a side's own records, and those that everyone may know of.
func (o *offerer) discreetRoll(t *value.Type) *knownRoll {
	heap, secret := o.world.Heap, o.common.secret
	listed := map[value.Value]bool{}
	for global := range o.common.listed {
		open := !secret[probe.Place{Name: global.Name}] && !o.common.hidesName(t.Record)
		if open && global.Type.Item.Record == t.Record && o.start.Known[global.Index] {
			for _, v := range o.world.Globals[global.Index].Items() {
				listed[v] = true
			}
		}
	}
	r := &knownRoll{hasOwn: !secret[probe.Place{Kind: t.Record.Name}]}
	source := heap
	if !r.hasOwn {
		source = o.chapter.Start.World.Heap // any that have been made since may be secrets
	}
	r.records = slices.DeleteFunc(scenario.All(o.program, source, t.Record), func(v value.Value) bool {
		return !listed[v] && !o.own.include(heap, t, v)
	})
	return r
}

// markedByParents reports whether a record is told from its namesakes by nothing but what it belongs to.
// Any other mark is taken from one of its fields, which may be a secret.
func markedByParents(member Member, name string) bool {
	parents := strings.Split(member.Group, groupJoint)
	marks := strings.FieldsFunc(strings.TrimSuffix(member.Name, name), func(r rune) bool { return r == '/' })
	return !slices.ContainsFunc(marks, func(mark string) bool { return !slices.Contains(parents, mark) })
}
