package scenario

// This file decides which inputs a sheet gives besides its own list: those of the parents that it makes.

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// lists is what a sheet needs to know of the rest of the game.
type lists interface {
	// isListed reports whether the records of a kind come from elsewhere, so that a sheet only names them.
	isListed(kind *value.Record) bool
	// join gives an input the records that sheets have made. If they are not sound, it gets no value.
	join(kind *value.Record, records []value.Value, sound bool)
}

// underWay is a game whose inputs are settled.
type underWay struct{ *reader }

func (u underWay) isListed(kind *value.Record) bool {
	return u.made[kind] == nil && len(All(u.program, u.world.Heap, kind)) > 0
}

func (underWay) join(*value.Record, []value.Value, bool) {}

func (b *builder) isListed(kind *value.Record) bool {
	return slices.ContainsFunc(b.program.Globals, func(g *ir.Global) bool {
		declared := b.sources.Givens[g]
		if n := b.given[g]; declared == nil && n != nil && n.shape != blank {
			return writesOut(n, g.Type, kind)
		}
		if declared == nil {
			declared = g.Init
		}
		makes := false
		if declared != nil {
			declared.Reach(func(n *ir.Node) { makes = makes || n.Own()&ir.Creates != 0 && n.Type.Record == kind })
		}
		return makes
	})
}

// writesOut reports whether a value that the scenario gives has a record of some kind in it.
func writesOut(n *node, t *value.Type, kind *value.Record) bool {
	switch {
	case t.Item != nil && namesSheet(n, t.Item):
		return t.Item.Record == kind
	case t.Item != nil && n.shape == sequence:
		return holdsRecords(t) &&
			slices.ContainsFunc(n.items, func(item *node) bool { return writesOut(item, t.Item, kind) })
	case t.Item != nil:
		return writesOut(n, t.Item, kind)
	case t.Kind != value.RecordKind || n.shape != mapping:
		return false
	}
	for i, key := range n.keys {
		if field := t.Record.Field(key.text); field != nil && writesOut(n.items[i], field.Type, kind) {
			return true
		}
	}
	return t.Record == kind
}

// listOf returns the kind of record that an input is a list of, or nil.
func listOf(g *ir.Global) *value.Record {
	if g.Kind != ir.Input || g.Type.Item == nil || g.Type.Item.Kind != value.RecordKind {
		return nil
	}
	return g.Type.Item.Record
}

// joined returns the input that made records of a kind join: the first list of them that nothing else gives,
// unless a later one must have a value and that one need not.
func (b *builder) joined(kind *value.Record) (input *ir.Global) {
	for _, g := range b.program.Globals {
		n := b.given[g]
		free := b.sources.Givens[g] == nil && (n == nil || n.shape == blank || n.shape == sequence && len(n.items) == 0)
		if listOf(g) == kind && free && (input == nil || input.Init != nil && g.Init == nil) {
			input = g
		}
	}
	return input
}

func (b *builder) join(kind *value.Record, records []value.Value, sound bool) {
	g := b.joined(kind)
	if g == nil {
		return
	}
	b.begun[g.Index] = true
	b.fromSheets[g] = true
	b.world.Globals[g.Index] = value.ListOf(records)
	b.setup.Known[g.Index] = sound
	b.setup.Missing = slices.DeleteFunc(b.setup.Missing, func(missing *ir.Global) bool { return missing == g })
}

// joinsSheets reads the sheets that may make an input's records, and reports whether any gave it a value.
func (b *builder) joinsSheets(g *ir.Global) bool {
	kind := listOf(g)
	if kind == nil || b.joined(kind) != g {
		return false
	}
	sheets := slices.DeleteFunc(slices.Clone(b.program.Globals), func(other *ir.Global) bool {
		n, item := b.given[other], other.Type.Item
		return n == nil || item == nil || !namesSheet(n, item) || !newLayout(b.program, item.Record, true).leadsTo(kind)
	})
	if len(sheets) > 0 && !b.isListed(kind) {
		b.workOutAll(sheets)
	}
	return b.fromSheets[g]
}

// namesSheetFile reports whether a scenario's name is that of a spreadsheet, of a kind that can be read or not.
func namesSheetFile(name string) bool {
	return source.Roster.Fits(name) || source.IsOtherSpreadsheet(name)
}

// wholeSheet takes a sheet for the scenario. In each part, it gives the list that its rows are most like.
func (b *builder) wholeSheet(named *ir.Reference, part string) {
	n := &node{shape: scalar, text: named.Name, span: named.Span}
	known := b.knownToAnyList()
	if known == nil {
		b.diags.Add(noList(named))
		return
	}
	g := b.openGrid(n, nil, known)
	if g == nil {
		return
	}
	b.wholeScenario = n
	for _, input := range sheetInputs(b.program, g.Header.Texts()) {
		if names.Inside(input.Part, part) {
			b.given[input] = n
		}
	}
}

func noList(named *ir.Reference) *diag.Diagnostic {
	return diag.UnknownSetting.Errorf(named.Span, "these rules have no list of records for %s to fill", named.Name).
		Hintf("Declare one in the rules, as in `input units: list of unit`.")
}

// sheetInputs returns the list, in each part of a game, that a sheet with some headings most likely holds.
func sheetInputs(p *ir.Program, headings []string) (inputs []*ir.Global) {
	best := map[string][]int{}
	for _, g := range p.Globals {
		if listOf(g) == nil {
			continue
		}
		score := likeness(p, g, headings)
		if slices.Compare(score, best[g.Part]) > 0 {
			best[g.Part] = score
			inputs = append(slices.DeleteFunc(inputs, func(other *ir.Global) bool { return other.Part == g.Part }), g)
		}
	}
	return inputs
}

// likeness scores an input, weightiest first: by the lists that would still be wanted, the headings that fit,
// whether its records have names, whether no column is lacking, and how many parents it leads to.
func likeness(p *ir.Program, g *ir.Global, headings []string) []int {
	l := newLayout(p, listOf(g), true)
	l.match(headings, &block{})
	var wanted, fitting, named, complete int
	for _, other := range p.Globals {
		kind := listOf(other)
		if kind != nil && other.Part == g.Part && other.Init == nil && other != g && !l.leadsTo(kind) {
			wanted++
		}
	}
	for _, one := range l.slots() {
		if one.column() != noColumn {
			fitting++
		}
	}
	if listOf(g).NameField() != nil {
		named = 1
	}
	if len(l.lacking(l.own())) == 0 && fitting == len(slices.DeleteFunc(slices.Clone(headings), isEmpty)) {
		complete = 1
	}
	return []int{-wanted, fitting, named, complete, len(l.levels)}
}

func isEmpty(text string) bool { return text == "" }
