// Package campaign takes the armies out of one game for the next.
//
// The next game's armies are this one's as they started, with whatever the rules `carry` as it ended.
// They are worked out as a position, which is then written as a scenario (yaml.go) or into a sheet.
package campaign

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// Armies are the settings and inputs that the next game starts with.
type Armies struct {
	program *ir.Program
	title   string
	world   machine.World
	known   []bool
	given   []bool

	compiler *machine.Compiler
}

// Survivors returns the armies of a game that has gone from a start to an end. Continuous says that the end
// was played from that very start, so that each record is still in its place; a reload lays them out afresh.
func Survivors(p *ir.Program, start *scenario.Setup, end machine.World, continuous bool) *Armies {
	a := &Armies{
		program:  p,
		title:    start.Title,
		world:    machine.World{Globals: slices.Clone(start.World.Globals), Heap: slices.Clone(start.World.Heap)},
		known:    start.Known,
		given:    start.Given,
		compiler: machine.NewCompiler(machine.Unattended),
	}
	b := &bringer{Armies: a, end: end.Heap, same: map[int64]value.Value{}}
	if continuous {
		for _, record := range recordsIn(p, a.world.Heap) {
			b.same[record.N] = record
		}
	} else {
		b.same = match(p, end.Heap, a.world.Heap)
	}
	ended := recordsIn(p, end.Heap)
	for _, record := range slices.DeleteFunc(ended, func(r value.Value) bool { return !b.same[r.N].IsRecord() }) {
		b.fill(record, func(f *value.Field) bool { return f.Carried })
	}
	for _, g := range p.Globals {
		if g.Carried && a.known[g.Index] {
			a.world.Globals[g.Index] = b.bring(end.Globals[g.Index])
		}
	}
	for ; len(b.raised) > 0; b.raised = b.raised[1:] {
		b.fill(b.raised[0], func(*value.Field) bool { return true })
	}
	return a
}

// A bringer copies values from the end of a game into the next one's armies.
type bringer struct {
	*Armies
	end    value.Heap
	same   map[int64]value.Value // by its place at the end, each record among the armies
	raised []value.Value         // records that were made in play, and are yet to be filled in
}

func (b *bringer) fill(ended value.Value, wanted func(*value.Field) bool) {
	for _, f := range kindOf(b.program, b.end, ended).Fields {
		if wanted(f) {
			v := b.bring(b.end.Get(ended, f)) // first, since it may move the heap
			b.world.Heap[int(b.same[ended.N].N)+f.Index] = v
		}
	}
}

// bring copies a value. A record that was made in play has no start to go back to, so all of it comes.
func (b *bringer) bring(v value.Value) value.Value {
	switch {
	case v.IsList():
		items := make([]value.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = b.bring(item)
		}
		return value.ListOf(items)
	case !v.IsRecord():
		return v
	case !b.same[v.N].IsRecord():
		kind := kindOf(b.program, b.end, v)
		b.same[v.N] = b.world.Heap.New(kind, make([]value.Value, len(kind.Fields)))
		b.raised = append(b.raised, v)
	}
	return b.same[v.N]
}

func typeOf(p *ir.Program, heap value.Heap, record value.Value) *value.Type {
	return p.Records[heap.KindOf(record)]
}

func kindOf(p *ir.Program, heap value.Heap, record value.Value) *value.Record {
	return typeOf(p, heap, record).Record
}

// recordsIn lists every record in a heap.
func recordsIn(p *ir.Program, heap value.Heap) (records []value.Value) {
	for place := 1; place <= len(heap); {
		record := value.RecordAt(place)
		records = append(records, record)
		place += len(kindOf(p, heap, record).Fields) + 1
	}
	return records
}

// held calls visit for a value that is a record, or for each record in one that is a list.
func held(v value.Value, visit func(record value.Value)) {
	switch {
	case v.IsRecord():
		visit(v)
	case v.IsList():
		for _, item := range v.Items() {
			held(item, visit)
		}
	}
}

// match finds, for the records of one heap, the same ones in another that was laid out apart from it.
// It pairs first those whose names and parents agree, then those whose names do, and last, where play
// may have changed what they go by, those that are left. Those that are alike are paired in order.
func match(p *ir.Program, from, to value.Heap) map[int64]value.Value {
	type mark struct {
		kind int
		name string
	}
	same, taken := map[int64]value.Value{}, map[int64]bool{}
	for _, nameOf := range []naming{lineage, ownName, lastingName} {
		markOf := func(heap value.Heap, r value.Value) mark { return mark{heap.KindOf(r), nameOf(p, heap, r)} }
		waiting := map[mark][]value.Value{}
		for _, record := range recordsIn(p, to) {
			if !taken[record.N] {
				m := markOf(to, record)
				waiting[m] = append(waiting[m], record)
			}
		}
		for _, record := range recordsIn(p, from) {
			if same[record.N].IsRecord() {
				continue
			}
			if m := markOf(from, record); len(waiting[m]) > 0 {
				same[record.N] = waiting[m][0]
				taken[waiting[m][0].N] = true
				waiting[m] = waiting[m][1:]
			}
		}
	}
	return same
}

// A naming is a way to know a record again.
type naming func(p *ir.Program, heap value.Heap, record value.Value) string

func ownName(p *ir.Program, heap value.Heap, record value.Value) string {
	return value.NameKey(heap.Print(typeOf(p, heap, record), record))
}

// lastingName is empty for a record whose name play can change, or that has none.
func lastingName(p *ir.Program, heap value.Heap, record value.Value) string {
	if name := kindOf(p, heap, record).NameField(); name == nil || name.Carried {
		return ""
	}
	return ownName(p, heap, record)
}

// lineage names a record with its side and the records that it belongs to.
func lineage(p *ir.Program, heap value.Heap, record value.Value) string {
	const most = 8 // more than any chain of command has, and an end to one that goes round
	var marks []string
	for queue := []value.Value{record}; len(queue) > 0 && len(marks) < most; queue = queue[1:] {
		mark := ownName(p, heap, queue[0])
		for _, f := range kindOf(p, heap, queue[0]).Fields {
			if v := heap.Get(queue[0], f); v.IsRecord() {
				queue = append(queue, v)
			} else if f.Name == "side" {
				mark += "/" + heap.Print(f.Type, v)
			}
		}
		marks = append(marks, mark)
	}
	return strings.Join(marks, "\n")
}
