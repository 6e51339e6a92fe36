package value

import (
	"slices"
	"strings"

	"rulesrun/internal/limit"
	"rulesrun/internal/names"
)

// Print returns v as a player reads it. A result longer than limit.Text has been cut short.
func (h Heap) Print(t *Type, v Value) string {
	if t.Kind == TextKind && t.Printing == nil && v.IsText() {
		return v.Text()
	}
	p := printer{heap: h, Phrase: &Phrase{}}
	p.value(t, v)
	return p.out.String()
}

// PrintAll prints each of some values of one type.
func (h Heap) PrintAll(t *Type, items []Value) []string {
	return names.Of(items, func(v Value) string { return h.Print(t, v) })
}

// Signed prints an amount with its sign, as a modifier is written.
func Signed(t *Type, v Value) string {
	text := Heap(nil).Print(t.Bare(), v)
	if v.Sign() > 0 {
		return "+" + text
	}
	return text
}

type printer struct {
	*Phrase
	heap   Heap
	start  int     // the length of the phrase before this value
	noting bool    // whether to note the records that are named
	open   []Value // the records being printed, which may hold themselves
}

func (p *printer) value(t *Type, v Value) {
	if t.Kind >= TextKind && t.Kind != WordKind && v.Plain() {
		return // a scenario has not yet filled it in
	}
	if t.Printing != nil {
		p.out.WriteString(t.Printing.print(t, v))
		return
	}
	switch t.Kind {
	case NumberKind:
		p.out.WriteString(Decimal(v))
	case RatioKind:
		p.out.WriteString(v.Rat().Num().String() + ":" + v.Rat().Denom().String())
	case PercentKind:
		p.out.WriteString(Decimal(v) + "%")
	case BoolKind:
		p.out.WriteString([]string{"no", "yes"}[v.N])
	case TextKind, DiceKind:
		for i := 0; p.noting && i < len(v.ref.items); i += 2 {
			p.mention(int64(p.out.Len())+v.ref.items[i].N, v.ref.items[i+1])
		}
		p.out.WriteString(v.Text())
	case WordKind:
		p.out.WriteString(names.Spaced(t.Words.Words[v.N]))
	case RowKind:
		p.value(t.Record.Fields[0].Type, v.Items()[0])
	case RecordKind:
		p.record(t.Record, v)
	case ListKind:
		p.list(t.Item, v.Items())
	}
}

func (p *printer) record(r *Record, v Value) {
	if len(p.open) > limit.Nesting || slices.Contains(p.open, v) || p.out.Len()-p.start > limit.Text {
		p.out.WriteString("…")
		return
	}
	p.open = append(p.open, v)
	defer func() { p.open = p.open[:len(p.open)-1] }()
	if name := r.NameField(); name != nil {
		// A name may itself have been made from other records' names, but it does not stand for them.
		noting := p.noting
		p.noting = false
		p.value(name.Type, p.heap.Get(v, name))
		if p.noting = noting; noting {
			p.mention(int64(p.out.Len()), v)
		}
		return
	}
	p.out.WriteString(r.Name + "(")
	for i, field := range r.Fields {
		if i > 0 {
			p.out.WriteString(", ")
		}
		p.out.WriteString(field.Name + ": ")
		p.value(field.Type, p.heap.Get(v, field))
	}
	p.out.WriteString(")")
}

func (p *printer) list(t *Type, items []Value) {
	if len(items) == 0 {
		p.out.WriteString("none")
	}
	for i, item := range items {
		switch {
		case p.out.Len()-p.start > limit.Text:
			return
		case i > 0 && i == len(items)-1:
			p.out.WriteString(" and ")
		case i > 0:
			p.out.WriteString(", ")
		}
		if t.Kind == ListKind {
			p.out.WriteString("(")
			p.value(t, item)
			p.out.WriteString(")")
		} else {
			p.value(t, item)
		}
	}
}

// PoolOrder orders the items of a pool: numbers highest first, words as declared, yes before
// no, the rest as they print. Only items that are alike in every way tie.
func (h Heap) PoolOrder(t *Type) func(a, b Value) int {
	switch {
	case t.IsAmount(), t.Kind == BoolKind:
		return func(a, b Value) int { return Compare(b, a) }
	case t.Kind == WordKind:
		return Compare
	}
	return func(a, b Value) int {
		left, right := h.Print(t, a), h.Print(t, b)
		if order := strings.Compare(names.Fold(left), names.Fold(right)); order != 0 {
			return order
		}
		if order := strings.Compare(left, right); order != 0 {
			return order
		}
		return Compare(a, b)
	}
}
