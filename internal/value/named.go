package value

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
)

// NameKey is the form in which a record's name is looked up.
func NameKey(name string) string { return strings.Join(strings.Fields(names.Fold(name)), " ") }

// Named finds the one record that goes by a name. "French/III Corps" picks, from those
// called III Corps, the one with another field that prints as French.
func (h Heap) Named(t *Type, among []Value, name string) (Value, error) {
	found := h.called(t, among, name)
	for i := 0; len(found) == 0 && i < min(len(name), 200); i++ {
		if name[i] == '/' {
			found = slices.DeleteFunc(h.called(t, among, name[i+1:]), func(v Value) bool { return !h.has(t, v, name[:i]) })
		}
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return Value{}, naming(diag.UnknownRecord, "there is no %s called %s", t, name).
			Advise(names.SuggestOrList(name, h.DistinctNames(t, among[:min(len(among), 500)]), "Choose from"))
	}
	clash := naming(diag.AmbiguousRecord, "more than one %s is called %s", t, name)
	if apart := h.DistinctNames(t, found[:min(len(found), 20)]); apart[0] != apart[1] {
		return Value{}, clash.Hintf("Say which: %s.", names.Some(names.Of(apart, names.Quote), "or"))
	}
	return Value{}, clash.Hintf("Give them different names.")
}

func naming(code diag.Code, format string, t *Type, name string) *diag.Diagnostic {
	d := code.Problem(format, t, names.Quote(name))
	d.Naming = true
	return d
}

func (h Heap) called(t *Type, among []Value, name string) []Value {
	var found []Value
	key := NameKey(name)
	for _, v := range among {
		if NameKey(h.Print(t, v)) == key && (len(found) > 20 || !slices.Contains(found, v)) {
			found = append(found, v)
		}
	}
	return found
}

func (h Heap) has(t *Type, v Value, mark string) bool {
	return slices.ContainsFunc(t.Record.Fields, func(f *Field) bool {
		return f != t.Record.NameField() && names.Loose(h.Print(f.Type, h.Get(v, f))) == names.Loose(mark)
	})
}

// DistinctNames prints some values so that Named tells them apart, where it can.
func (h Heap) DistinctNames(t *Type, items []Value) []string {
	printed := h.PrintAll(t, items)
	if t.Kind != RecordKind {
		return printed
	}
	namesakes := map[string][]Value{}
	for i, name := range printed {
		namesakes[NameKey(name)] = append(namesakes[NameKey(name)], items[i])
	}
	for i, name := range printed {
		if same := namesakes[NameKey(name)]; len(same) > 1 {
			printed[i] = h.qualifier(t, items[i], same) + name
		}
	}
	return printed
}

func (h Heap) qualifier(t *Type, v Value, namesakes []Value) string {
	for _, f := range t.Record.Fields {
		mark := h.Print(f.Type, h.Get(v, f))
		shared := func(other Value) bool { return other != v && h.has(t, other, mark) }
		if f != t.Record.NameField() && mark != "" && !slices.ContainsFunc(namesakes, shared) {
			return mark + "/"
		}
	}
	return ""
}
