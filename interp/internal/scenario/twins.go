package scenario

import (
	"slices"

	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// An origin is the text that a record was made from: an item of a scenario, a row, or a parent's cell.
type origin struct {
	id         string       // of the file, which each part opens for itself
	typed      *source.File // for text that is in no file
	start, end int
	cell       bool // a sheet of one column has rows and cells with the same span
}

// A family is the records that have been made from one origin.
type family []member

type member struct {
	record value.Value
	part   string
}

// madeFrom notes where a record came from, and makes it the twin of what other parts have made from there.
func (r *reader) madeFrom(at source.Span, cell bool, record value.Value, kind *value.Record) {
	if len(r.program.Parts) == 0 || at.File == nil {
		return
	}
	from := origin{id: at.File.ID, start: at.Start, end: at.End, cell: cell}
	if from.id == "" {
		from.typed = at.File
	}
	if r.families == nil {
		r.families = map[origin][]family{}
	}
	// A YAML alias lets one part make several records of one text. Each goes with its like in the other parts.
	families := r.families[from]
	i := slices.IndexFunc(families, func(f family) bool {
		return !slices.ContainsFunc(f, func(m member) bool { return m.part == kind.Part })
	})
	if i < 0 {
		i = len(families)
		families = append(families, nil)
	}
	families[i] = append(families[i], member{record, kind.Part})
	r.families[from] = families
	r.pair(families[i][0].record, record)
}

// pair makes twins of two records, and of the twins that they have already, as a listed parent may.
// Nothing can have two twins of one kind, so the earlier pairing stands.
func (r *reader) pair(a, b value.Value) {
	heap := r.world.Heap
	withTwins := func(record value.Value) []value.Value {
		if all := heap.Twins(record); all != nil {
			return all
		}
		return []value.Value{record}
	}
	these, those := withTwins(a), withTwins(b)
	for _, this := range these {
		if slices.ContainsFunc(those, func(that value.Value) bool { return heap.KindOf(this) == heap.KindOf(that) }) {
			return
		}
	}
	heap.Join(slices.Concat(these, those))
}
