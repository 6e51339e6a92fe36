package scenario

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A filler makes one list of records from a sheet. It keeps nothing of a row but its record, so that a long
// sheet takes little more memory than the game does.
type filler struct {
	*roster
	layout  *layout
	parents []*parent
	byKey   map[parentKey]*parent
	latest  map[slot]converted
	told    map[remark]bool // the mistakes that need be reported only once
	unsound map[int]bool    // the columns that proved not to be about the parents that they seemed to be

	row   int // the place of the row that is being read
	cells grid.Row
}

// A remark is a column, and the text in it that something was said about.
type remark struct {
	column int
	text   string
}

func (s *roster) fill(kind *value.Record, store func(value.Value)) bool {
	which := slices.IndexFunc(s.layouts, func(l *layout) bool { return l.own().kind == kind })
	if which < 0 {
		return false
	}
	f := &filler{roster: s, layout: s.layouts[which]}
	f.byKey = map[parentKey]*parent{}
	f.latest = map[slot]converted{}
	f.told = map[remark]bool{}
	f.unsound = map[int]bool{}
	count := 0
	for _, role := range s.roles {
		if role == recordRow {
			count++
		}
	}
	if count > limit.Items {
		s.diags.Add(tooManyItems(s.from.span, s.list))
		return false
	}
	room := count + count/4 // for parents too, since to outgrow a large heap is to hold two at once
	s.world.Heap = slices.Grow(s.world.Heap, room*(len(kind.Fields)+1))
	fill := &Fill{Kind: kind, Records: make([]value.Value, len(s.Rows)), Columns: make([][]Path, len(s.filled))}
	for _, one := range f.layout.filled() {
		fill.Columns[one.column()] = append(fill.Columns[one.column()], one.path())
	}
	s.Fills = append(s.Fills, fill)

	before := len(*s.diags)
	list := make([]value.Value, 0, count)
	all := true
	for f.row, f.cells = range s.eachRow() {
		if s.roles[f.row] == parentRow {
			f.parentsWritten(f.layout.own())
			continue
		}
		if f.lacksName() {
			continue
		}
		record, ok := f.record()
		fill.Records[f.row] = record
		list = append(list, record)
		all = all && ok
	}
	store(value.ListOf(list))
	return f.settleParents() && all && len(list) == count && !s.failedSince(before)
}

// lacksName reports a row that has one cell and no name. It is most likely a note, so what else it lacks, and
// the parents that it seems to name, are not worth an error each.
func (f *filler) lacksName() bool {
	at := f.layout.own()
	name := at.kind.NameField()
	if at.column(name) == noColumn || f.cell(at, name) != nil || f.program.Defaults[name] != nil ||
		f.Rows[f.row].Filled() > 1 {
		return false
	}
	f.diags.Add(f.emptyCell(slot{at, name}))
	return true
}

// record makes the row's own record.
func (f *filler) record() (value.Value, bool) {
	at := f.layout.own()
	span := f.Grid.RowSpan(f.Rows[f.row])
	made := f.world.Heap.New(at.kind, make([]value.Value, len(at.kind.Fields)))
	f.madeFrom(span, false, made, at.kind)
	stated := f.noteStated(made, at.kind)
	all := true
	for i, field := range at.kind.Fields {
		place := int(made.N) + i
		given := span
		if p := f.parent(at.parents[i]); p != nil {
			p.places = append(p.places, place)
		} else if cell := f.cell(at, field); cell != nil {
			all = f.readCell(cell, slot{at, field}, f.storeAt(place)) && all
		} else {
			given = source.Span{}
			all = f.unfilled(at, field, place, func() *diag.Diagnostic { return f.emptyCell(at.slot(field)) }) && all
		}
		stated.set(field, given)
	}
	return made, all
}

func (r *reader) storeAt(place int) func(value.Value) {
	return func(v value.Value) { r.world.Heap[place] = v }
}

// cell returns what the row gives for a field, or nil.
func (f *filler) cell(at *level, field *value.Field) *node {
	column := at.column(field)
	if column == noColumn || f.cells[column].Text == "" {
		return nil
	}
	// A cell that repeats down the sheet is converted once, and so is reported at most once.
	one := slot{at, field}
	if last := f.latest[one]; last.cell != f.cells[column] {
		f.latest[one] = converted{f.cells[column], f.convert(f.cells[column], field)}
	}
	return f.latest[one].node
}

type converted struct {
	cell grid.Cell
	node *node
}

func (f *filler) convert(cell grid.Cell, field *value.Field) *node {
	if meant, ok := f.meaning(cell.Text, field.Type); ok {
		return &node{shape: scalar, text: meant, span: f.Grid.Span(cell)}
	}
	n := f.cellNode(f.Grid, cell, field.Type, f.notation)
	if t := field.Type.Item; t != nil && t.Kind == value.WordKind && len(f.words) > 0 && !n.faulty {
		n = &node{shape: sequence, text: n.text, span: n.span, items: f.split(n, t)}
		for _, item := range n.items {
			if meant, ok := f.meaning(item.text, t); ok {
				item.text = meant
			}
		}
	}
	return n
}

// readCell is read for a cell. A word that the rules lack is reported once, however many rows have it.
func (f *filler) readCell(cell *node, one slot, store func(value.Value)) bool {
	t := one.field.Type
	if t.Kind != value.WordKind || cell.faulty || holds(t, cell.text) {
		return f.read(cell, t, one.field.Name, store)
	}
	if said := (remark{one.column(), names.Loose(cell.text)}); !f.told[said] && !f.diags.Full() {
		f.told[said] = true
		_, err := readScalar(cell, t, one.field.Name)
		d := f.diags.Add(diag.At(cell.span, err))
		meant := guessWord(cell.text, t.Words, f.textsOf(one.column()))
		d.Hintf("%s If it is the club's own word, say what it means in the scenario, as in `words: {%s: %s}`.",
			d.Hint, yamlText(names.Short(cell.text)), meant.Meaning)
	}
	return false
}

// unfilled gives its value to a field that the sheet leaves empty: the default or, where others are ticked, no.
func (f *filler) unfilled(at *level, field *value.Field, place int, missing func() *diag.Diagnostic) bool {
	switch fallback := f.program.Defaults[field]; {
	case fallback != nil && fallback.Body.Op == ir.Const:
		f.world.Heap[place] = fallback.Body.Value
	case fallback != nil:
		return f.evaluate(fallback, f.storeAt(place))
	case at.slot(field).column() == noColumn && at.kind.Incomplete || field.Type.IsUnknown():
		return false
	case field.Type.Kind == value.BoolKind:
		f.world.Heap[place] = value.No
	case field.Type.Kind == value.ListKind:
		f.world.Heap[place] = value.ListOf(nil)
	default:
		f.diags.Add(missing())
		return false
	}
	return true
}

func (f *filler) emptyCell(one slot) *diag.Diagnostic {
	row := f.Rows[f.row]
	at := f.Grid.RowSpan(row).After()
	if column := one.column(); column != noColumn && column < len(row) {
		at = f.Grid.Span(row[column])
	}
	return diag.MissingField.Errorf(at, "this row has no %s", f.title(one)).
		Hintf("Fill it in, or give the field a default in the rules. If the row is a note, take it out.")
}

// title names a slot as the sheet does, where that is not as the rules do.
func (f *filler) title(one slot) string {
	if column := one.column(); column != noColumn && f.byHeading[headingKey(f.Grid.Header[column].Text)] != nil {
		return names.Short(f.Grid.Header[column].Text)
	}
	return f.layout.spell(one)
}

// textsOf returns some of the different texts in a column.
func (s *roster) textsOf(column int) []string {
	return survey(s.Rows[:min(len(s.Rows), surveyedRows)], column).texts
}
