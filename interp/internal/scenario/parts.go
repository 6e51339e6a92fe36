package scenario

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// This file shares a scenario out among the parts of a game. Each part reads its share for itself, so
// what is done here is to say who gets which key, and to keep one part from complaining of another's.

// samples gives each part its own sample. One that has a sample speaks for the parts inside it.
func (b *builder) samples() {
	read := b.program.SampledParts()
	for _, part := range read {
		b.scenario(part.Sample, part.Name, func(g *ir.Global) bool { return !outranks(part.Layers, g, part.Sample) })
	}
	if len(read) > 1 {
		b.setup.Title = "" // no one sample's title is the game's
	}
}

// meant returns the globals that a key stands for, under the name of a part or with "" at the top.
func (b *builder) meant(key, under string) (globals []*ir.Global) {
	parts := []string{""}
	for _, part := range b.program.Parts {
		parts = append(parts, part.Name)
	}
	for _, part := range parts {
		if g := b.program.Global(names.Full(part, key)); g != nil && names.Inside(part, under) {
			globals = append(globals, g)
		}
	}
	// A key that names a part goes on to the parts inside that one.
	if part, name := names.Split(key); part != "" {
		if inner := b.program.Part(names.Full(under, part)); inner != nil {
			globals = append(globals, b.meant(name, inner.Name)...)
		}
	}
	return globals
}

// A claim is how closely a key names a global: the more parts it goes through, the stronger.
type claim int

func claimOf(key, under string) claim { return claim(strings.Count(names.Full(under, key), ".")) }

// give lets a node stand for a global's value, unless a key of the same scenario has named it more closely.
func (b *builder) give(g *ir.Global, n *node, strength claim) {
	if strength >= b.claims[g] {
		b.given[g] = n
		b.claims[g] = strength
	}
}

// known lists what a key may be, under the name of a part or with "" at the top.
func (b *builder) known(under string) (keys []string) {
	for _, g := range b.program.Globals {
		if g.Kind != ir.State && names.Inside(g.Part, under) && !slices.Contains(keys, g.Bare()) {
			keys = append(keys, g.Bare())
		}
	}
	for _, part := range b.program.Parts {
		if part.Name != under && names.Inside(part.Name, under) {
			keys = append(keys, names.Within(under, part.Name))
		}
	}
	return keys
}

// share notes which kinds of record are to be read from each node, before any is read.
func (b *builder) share() {
	if len(b.program.Parts) == 0 {
		return
	}
	b.takers = map[*node][]*value.Record{}
	for _, g := range b.program.Globals {
		if n := b.given[g]; n != nil {
			b.take(n, g.Type)
		}
	}
}

func (b *builder) take(n *node, t *value.Type) {
	switch {
	case t.Item != nil && n.shape == sequence:
		for _, item := range n.items {
			b.take(item, t.Item)
		}
	case t.Item != nil:
		b.take(n, t.Item)
	case t.Kind == value.RecordKind && !slices.Contains(b.takers[n], t.Record):
		b.takers[n] = append(b.takers[n], t.Record)
		for i, key := range n.keys {
			if field := fieldKeyed(t.Record, key.text); field != nil {
				b.take(n.items[i], field.Type)
			}
		}
	}
}

// fieldKeyed returns the field that a key of a mapping names, or nil. A key such as simon.arm is for one part.
func fieldKeyed(kind *value.Record, key string) *value.Field {
	if part, name := names.Split(key); part != "" && names.Loose(part) == names.Loose(kind.Part) {
		return kind.Field(name)
	}
	return kind.Field(key)
}

// takenByAny reports whether some part that reads a mapping has a field for one of its keys.
func (r *reader) takenByAny(n, key *node) bool {
	return slices.ContainsFunc(r.takers[n], func(kind *value.Record) bool {
		return fieldKeyed(kind, key.text) != nil || kind.Incomplete
	})
}

// once drops what a second part has to say of a place that a first has already spoken of in the same way.
func once(said diag.List) diag.List {
	type remark struct {
		code        diag.Code
		file, words string
		start       int
	}
	seen := map[remark]bool{}
	return slices.DeleteFunc(said, func(d *diag.Diagnostic) bool {
		if d.Span.File == nil {
			return false
		}
		r := remark{code: d.Code, file: d.Span.File.ID + d.Span.File.Name, start: d.Span.Start}
		if d.Code == diag.MissingField { // each part may lack another
			r.words = d.Message
		}
		repeated := seen[r]
		seen[r] = true
		return repeated
	})
}

// outranks reports whether a file that lies over a sample sets a setting itself. The layers are those of
// the sample's ruleset, and any other file is that of a game which uses the ruleset.
func outranks(layers []*source.File, g *ir.Global, sample *ir.Reference) bool {
	named := slices.Index(layers, sample.Span.File)
	if named < 0 { // the sample is that of the rules that these are compared with
		named = slices.IndexFunc(layers, func(f *source.File) bool { return f.ID == sample.Span.File.ID })
	}
	set := slices.Index(layers, g.Span.File)
	return g.Kind == ir.Setting && (set > named || set < 0)
}
