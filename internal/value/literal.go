package value

import "strings"

var textEscapes = strings.NewReplacer(`"`, `\"`, "{", "{{")

// QuoteText writes text as a rule file does.
func QuoteText(text string) string { return `"` + textEscapes.Replace(text) + `"` }

// Literal writes a value as a rule file does. Records, rows, dice and text with a line break or a
// backslash have no form that always means them.
func Literal(d Datum) (text string, ok bool) {
	if !d.Exists() {
		return "", false
	}
	switch d.t.Kind {
	case RecordKind, RowKind, DiceKind:
		return "", false
	case ListKind:
		items := make([]string, len(d.parts))
		for i, part := range d.parts {
			if items[i], ok = Literal(part); !ok {
				return "", false
			}
		}
		return "[" + strings.Join(items, ", ") + "]", true
	case WordKind:
		return d.t.Words.Words[d.v.N], true
	}
	text = Heap(nil).Print(d.t.Bare(), d.v)
	if d.t.Kind == TextKind {
		return QuoteText(text), !strings.ContainsAny(text, "\\\r\n")
	}
	if shown, _ := ParseNumber(text); d.t.Kind == NumberKind && !Equal(shown, d.v) {
		return d.v.Rat().RatString(), true
	}
	return text, true
}
