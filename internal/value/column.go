package value

import "rulesrun/internal/source"

// A Column is a table's column of text. Like a type variable, it learns from its uses what it should have been.
type Column struct {
	Cells []source.Span
	// Numeric says that every cell could be read as a number, as 4+ or 2D6" can.
	Numeric bool
	// UsedAsNumber says that it could, and that some use has needed it to be.
	UsedAsNumber bool
}

// UseAsNumber notes that text would not do where a value of t, or the items of one, was used.
func (t *Type) UseAsNumber() {
	switch {
	case t.Item != nil:
		t.Item.UseAsNumber()
	case t.Column != nil && t.Column.Numeric:
		t.Column.UsedAsNumber = true
	}
}

// A Printing is how a table's column writes its numbers.
type Printing struct {
	// Unit follows any number that no cell spells out, such as the total of a cell's dice.
	Unit  string
	typed map[string]string // by the exact value
}

// Spell makes a number print as it was typed, unless an earlier cell has the same value.
func (p *Printing) Spell(v Value, typed string) {
	if p.typed == nil {
		p.typed = map[string]string{}
	}
	if key := v.Rat().RatString(); p.typed[key] == "" {
		p.typed[key] = typed
	}
}

func (p *Printing) print(t *Type, v Value) string {
	if typed, ok := p.typed[v.Rat().RatString()]; ok {
		return typed
	}
	return Heap(nil).Print(t.Bare(), v) + p.Unit
}

// Bare returns t without any Printing, so that its numbers print as numbers alone.
func (t *Type) Bare() *Type {
	switch {
	case t.Printing == nil:
		return t
	case t.Range != nil:
		return &Type{Kind: t.Kind, Range: t.Range}
	case t.Kind == RatioKind:
		return Ratio
	case t.Kind == PercentKind:
		return Percent
	}
	return Number
}

// printedAlike is Common for numbers from two columns, which keep their unit if they share one.
func printedAlike(a, b *Type) *Type {
	if a.Printing == b.Printing || a.Printing.Unit != "" && a.Printing.Unit == b.Printing.Unit {
		return a.Unbounded()
	}
	return a.Bare().Unbounded()
}
