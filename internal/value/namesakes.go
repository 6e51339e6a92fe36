package value

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/names"
)

// A Line is a chain of fields from a record to something that it may belong to, such as unit.group.army.
type Line []*Field

// Last returns the field that holds the parent.
func (l Line) Last() *Field { return l[len(l)-1] }

// Sure reports whether a line ends at a record or a side. Any other text may be a brigade, or only a note.
func (l Line) Sure() bool { return l.Last().Type.Kind == RecordKind || isSide(l.Last()) }

func isSide(f *Field) bool {
	return names.Loose(f.Name) == "side" && (f.Type.Kind == TextKind || f.Type.Kind == WordKind)
}

// Lineage returns the lines to a kind's parents: the sure ones, outermost first, and then the texts.
// It comes to each kind only once, since a link to one's own kind, or a second to another, may be to an enemy.
func (r *Record) Lineage() []Line {
	var sure, texts []Line
	tried := map[*Record]bool{}
	var climb func(kind *Record, way Line)
	climb = func(kind *Record, way Line) {
		tried[kind] = true
		for _, f := range kind.Fields {
			switch line := append(slices.Clip(way), f); {
			case f == kind.NameField():
			case isSide(f):
				sure = slices.Insert(sure, 0, line)
			case f.Type.Kind == TextKind:
				texts = append(texts, line)
			case f.Type.Kind == RecordKind && !tried[f.Type.Record] && f.Type.Record.NameField() != nil:
				climb(f.Type.Record, line)
				sure = append(sure, line)
			}
		}
	}
	climb(r, nil)
	return append(sure, texts...)
}

// Follow returns what lies at the end of a line. It fails if a scenario has not yet filled the way in.
func (h Heap) Follow(v Value, line Line) (Value, bool) {
	for _, f := range line {
		if !v.IsRecord() {
			return Value{}, false
		}
		v = h.Get(v, f)
	}
	return v, true
}

// Parent prints what lies at the end of a line.
func (h Heap) Parent(v Value, line Line) string {
	if parent, ok := h.Follow(v, line); ok {
		return h.Print(line.Last().Type, parent)
	}
	return ""
}

// Marks returns, for each of some records that shares its name with another of them, what tells it apart.
func (h Heap) Marks(t *Type, records []Value) map[Value]string {
	groups, seen := map[string][]Value{}, map[Value]bool{}
	for _, v := range records {
		if key := NameKey(h.Print(t, v)); v.IsRecord() && !seen[v] {
			seen[v] = true
			groups[key] = append(groups[key], v)
		}
	}
	marks := map[Value]string{}
	for _, group := range groups {
		if len(group) > 1 {
			h.mark(t.Record, group, marks)
		}
	}
	return marks
}

// mark gives each of some namesakes the plainest mark that Called takes for it alone.
func (h Heap) mark(kind *Record, namesakes []Value, into map[Value]string) {
	lineage := kind.Lineage()
	parents := make([][]string, len(namesakes))
	bearers := map[string][]int{} // for each mark, the namesakes that it fits, in order
	for i, v := range namesakes {
		parents[i] = names.Of(lineage, func(line Line) string { return h.Parent(v, line) })
		for _, mark := range append(h.fieldMarks(kind, v), names.Of(parents[i], names.Loose)...) {
			if list := bearers[mark]; len(list) == 0 || list[len(list)-1] != i {
				bearers[mark] = append(list, i)
			}
		}
	}
	alone := func(mark string) bool { return mark != "" && len(bearers[names.Loose(mark)]) == 1 }
	for i, v := range namesakes {
		mark := ""
		if j := slices.IndexFunc(parents[i], alone); j >= 0 && lineage[j].Sure() {
			mark = parents[i][j]
		} else if mark = chain(parents[i], bearers); mark == "" {
			mark = h.ownMark(kind, v, alone)
		}
		if mark == "" || len(mark) >= longestMark {
			mark = placeMark(i)
		}
		into[v] = mark
	}
}

// chain joins the parents that between them fit only one namesake, or returns "" if all of them fit several.
func chain(parents []string, bearers map[string][]int) string {
	const most = 500 // to tell more apart in this way would cost too much
	var used []string
	var fitting []int
	for _, parent := range parents {
		left := bearers[names.Loose(parent)]
		if parent == "" || strings.Contains(parent, "/") || len(left) > most {
			continue
		}
		if used != nil {
			left = slices.DeleteFunc(slices.Clone(left), func(i int) bool {
				_, fits := slices.BinarySearch(fitting, i)
				return !fits
			})
		}
		if used == nil || len(left) < len(fitting) {
			used = append(used, parent)
			fitting = left
		}
		if len(fitting) == 1 {
			return strings.Join(used, "/")
		}
	}
	return ""
}

// ownMark returns a word or a text of a record's own that no namesake has. A number would soon be out of date.
func (h Heap) ownMark(kind *Record, v Value, alone func(string) bool) string {
	for _, f := range kind.Fields {
		if f == kind.NameField() || f.Type.IsAmount() || f.Type.Kind == BoolKind || f.Type.Kind == ListKind {
			continue
		}
		if mark := h.Print(f.Type, h.Get(v, f)); alone(mark) {
			return mark
		}
	}
	return ""
}

func placeMark(i int) string { return "#" + strconv.Itoa(i+1) }
