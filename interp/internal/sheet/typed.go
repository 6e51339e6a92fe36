package sheet

import (
	"cmp"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/internal/worksheet"
	"rulesrun/interp/internal/scenario"
)

// typeable reports whether a value of some type can be typed in one box.
func typeable(t *value.Type) bool {
	if t.Kind == value.ListKind {
		return t.Item != nil && t.Item.Kind != value.ListKind && typeable(t.Item)
	}
	return t.IsAmount() || t.Kind == value.BoolKind || t.Kind == value.WordKind || t.Kind == value.TextKind
}

func typedValue(t *value.Type, v value.Value) string {
	text := scenario.Typeable(nil, t, v)
	if t.Kind == value.WordKind {
		return names.Spaced(text)
	}
	return text
}

// readValue reads a setting as a scenario would. It returns the value as a rule file writes it, and as it is typed.
func readValue(t *value.Type, typed string) (written, plain string, err error) {
	if t.Kind == value.ListKind {
		return readList(t.Item, typed)
	}
	if typed == "" && t.Kind != value.TextKind {
		return "", "", diag.BlankValue.Problem("this setting cannot be left empty")
	}
	v, err := scenario.Scalar(typed, t, "this setting")
	if err != nil {
		return "", "", err
	}
	written = scenario.Typeable(nil, t, v)
	if t.Kind == value.TextKind {
		written = value.QuoteText(written)
	}
	return written, typedValue(t, v), nil
}

func readList(item *value.Type, typed string) (written, plain string, err error) {
	var items, plains []string
	for text := range strings.SplitSeq(typed, ",") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if written, plain, err = readValue(item, text); err != nil {
			return "", "", err
		}
		if item.Kind == value.WordKind {
			plain = written
		}
		items = append(items, written)
		plains = append(plains, plain)
	}
	return "[" + strings.Join(items, ", ") + "]", strings.Join(plains, ", "), nil
}

// trial makes a call of a rule, with the first value that comes to hand for each parameter that needs one.
func (w *wording) trial(rule *ir.Func, title string) worksheet.Question {
	var args, said []string
	for _, p := range rule.Params {
		if p.Default != nil {
			continue
		}
		written, words := w.anyValue(p.Type)
		if v, ok := firstKey(rule.Chart, p.Name); ok && p.Type.IsAmount() && p.Type.Range == nil {
			written, words = scenario.Typeable(nil, p.Type, v), typedValue(p.Type, v)
		}
		if written == "" {
			return worksheet.Question{}
		}
		args = append(args, p.Name+": "+written)
		said = append(said, names.Spaced(p.Name)+": "+words)
	}
	if len(said) > 0 {
		title += " (" + strings.Join(said, ", ") + ")"
	}
	return worksheet.Question{Ask: rule.Name + "(" + strings.Join(args, ", ") + ")", Title: title}
}

// firstKey returns a number that picks a row or a column, if a parameter does that. Not every table has one for 0.
func firstKey(chart *ir.Chart, param string) (value.Value, bool) {
	if chart == nil {
		return value.Value{}, false
	}
	for _, axis := range []*ir.Axis{chart.Down, chart.Across} {
		if axis == nil || axis.On == nil || axis.On.Span.Text() != param {
			continue
		}
		for _, key := range axis.Keys {
			for _, band := range key.Bands {
				if end := cmp.Or(band.Low, band.High); end != nil && end.Moving == 0 && !end.Outside {
					return end.Value, true
				}
			}
		}
	}
	return value.Value{}, false
}

func (w *wording) anyValue(t *value.Type) (written, words string) {
	if t.Kind == value.RecordKind {
		for _, g := range w.Program.Globals {
			if g.Type.Item != nil && g.Type.Item.Record == t.Record && w.Start.Known[g.Index] {
				if items := w.world.Globals[g.Index].Items(); len(items) > 0 {
					return "first(" + g.Name + ")", w.world.Heap.Print(t, items[0])
				}
			}
		}
	}
	if !t.IsAmount() && t.Kind != value.BoolKind && t.Kind != value.WordKind {
		return "", ""
	}
	v := value.Int(0) // which is also no, and the first word
	if t.Range != nil {
		v = value.Int(min(max(0, t.Range.Low), t.Range.High))
	}
	return scenario.Typeable(nil, t, v), typedValue(t, v)
}
