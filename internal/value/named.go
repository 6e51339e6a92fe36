package value

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
)

// longestMark is how far into a name a slash may still end a mark.
const longestMark = 200

// NameKey is the form in which a record's name is looked up.
func NameKey(name string) string { return strings.Join(strings.Fields(names.Fold(name)), " ") }

// Named finds the one record that goes by a name, which may have marks in front: see Called.
func (h Heap) Named(t *Type, among []Value, name string) (Value, error) {
	found := h.Called(t, among, name)
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return Value{}, naming(diag.UnknownRecord, "there is no %s called %s", t, name).
			Advise(names.SuggestOrList(name, h.DistinctNames(t, among[:min(len(among), 500)]), "Choose from"))
	}
	return Value{}, naming(diag.AmbiguousRecord, "more than one %s is called %s", t, name).
		Hintf("Say which: %s.", names.Some(names.Of(h.DistinctNames(t, found), names.Quote), "or"))
}

func naming(code diag.Code, format string, t *Type, name string) *diag.Diagnostic {
	d := code.Problem(format, t, names.Quote(name))
	d.Naming = true
	return d
}

// Called returns the records that a name fits. "French/III Corps" picks, from those called III Corps, any with
// another field that prints as French or, failing that, with such a parent. "#2/Militia" is the second Militia.
func (h Heap) Called(t *Type, among []Value, name string) []Value {
	if found := h.plainlyCalled(t, among, name); len(found) > 0 {
		return found
	}
	for _, pick := range []func(*Record, []Value, string) []Value{h.withField, h.withParents, atPlace} {
		for i := range min(len(name), longestMark) {
			if name[i] != '/' {
				continue
			}
			if found := pick(t.Record, h.plainlyCalled(t, among, name[i+1:]), name[:i]); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

func (h Heap) plainlyCalled(t *Type, among []Value, name string) (found []Value) {
	key, seen := NameKey(name), map[Value]bool{}
	for _, v := range among {
		if !seen[v] && NameKey(h.Print(t, v)) == key {
			seen[v] = true
			found = append(found, v)
		}
	}
	return found
}

func (h Heap) withField(kind *Record, records []Value, mark string) []Value {
	mark = names.Loose(mark)
	return slices.DeleteFunc(records, func(v Value) bool { return !slices.Contains(h.fieldMarks(kind, v), mark) })
}

// fieldMarks returns how each field but the name prints, as names.Loose gives it.
func (h Heap) fieldMarks(kind *Record, v Value) (marks []string) {
	for _, f := range kind.Fields {
		if f != kind.NameField() {
			marks = append(marks, names.Loose(h.Print(f.Type, h.Get(v, f))))
		}
	}
	return marks
}

// withParents keeps the records that belong to all that some marks name, as in "Union/1st Brigade".
func (h Heap) withParents(kind *Record, records []Value, marks string) []Value {
	lineage := kind.Lineage()
	return slices.DeleteFunc(records, func(v Value) bool {
		parents := names.Of(lineage, func(line Line) string { return names.Loose(h.Parent(v, line)) })
		lacks := func(mark string) bool { return mark == "" || !slices.Contains(parents, names.Loose(mark)) }
		return lacks(marks) && slices.ContainsFunc(strings.Split(marks, "/"), lacks)
	})
}

func atPlace(_ *Record, records []Value, mark string) []Value {
	for i := range records {
		if placeMark(i) == strings.TrimSpace(mark) {
			return records[i : i+1]
		}
	}
	return nil
}

// DistinctNames prints some values so that Named tells them apart.
func (h Heap) DistinctNames(t *Type, items []Value) []string {
	printed := h.PrintAll(t, items)
	if t.Kind != RecordKind {
		return printed
	}
	marks := h.Marks(t, items)
	for i, v := range items {
		printed[i] = Marked(marks[v], printed[i])
	}
	return printed
}

// Marked puts a mark, if there is one, before a name.
func Marked(mark, name string) string {
	if mark == "" {
		return name
	}
	return mark + "/" + name
}
