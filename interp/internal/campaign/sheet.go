package campaign

import (
	"slices"
	"strings"

	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A table is a sheet on its way out. Each row has a record for each strand, and each column a path for some.
type table struct {
	*directory
	strands []strand
	rows    []*row
	header  []string
	columns [][]scenario.Path // for each column and each strand, what it fills, or nil
	changes []grid.Change
	top     int // the header's line
}

// A strand is one list of records that a sheet holds. A game of parts has one for each part.
type strand struct {
	kind     *value.Record
	headings scenario.Headings
}

type row struct {
	line  int
	cells grid.Row
	// For each strand, the record that the row was read as, and the same among the armies. Either may be no record.
	was, now []value.Value
}

func (r *row) text(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column].Text
}

func (t *table) addStrand(kind *value.Record) {
	t.strands = append(t.strands, strand{kind, scenario.HeadingsOf(t.program, kind)})
}

func (t *table) addRow(line int, cells grid.Row) *row {
	r := &row{line, cells, make([]value.Value, len(t.strands)), make([]value.Value, len(t.strands))}
	t.rows = append(t.rows, r)
	return r
}

func (t *table) put(line, column int, v grid.Value) {
	t.changes = append(t.changes, grid.Change{Line: line, Column: column, Value: v})
}

// cell writes what a path leads to from one of the armies' records.
func (t *table) cell(record value.Value, path scenario.Path) grid.Value {
	if !record.IsRecord() {
		return grid.Value{}
	}
	f := path.Field()
	text := inCell(f.Type, valueAt(t.world.Heap, record, path), func(_ *value.Type, v value.Value) string {
		return t.nameOf(v)
	})
	return grid.Value{Text: text, Figure: f.Type.Kind == value.NumberKind || f.Type.Kind == value.PercentKind}
}

func valueAt(heap value.Heap, record value.Value, path scenario.Path) value.Value {
	return heap.Get(path.Owner(heap, record), path.Field())
}

// inCell writes a value on one line, as a cell holds it.
func inCell(t *value.Type, v value.Value, nameOf func(*value.Type, value.Value) string) string {
	switch t.Kind {
	case value.RecordKind:
		return nameOf(t, v)
	case value.ListKind:
		return strings.Join(names.Of(v.Items(), func(item value.Value) string {
			text := inCell(t.Item, item, nameOf)
			if text == "" || strings.Contains(text, ",") {
				return `"` + text + `"`
			}
			return text
		}), ", ")
	}
	return spell(t, v)
}

// has reports whether some column fills a path of one strand.
func (t *table) has(strand int, path scenario.Path) bool {
	return slices.ContainsFunc(t.columns, func(paths []scenario.Path) bool { return slices.Equal(paths[strand], path) })
}

// addColumn adds a column for a path of one strand, and fills it in. Other strands would take the same heading
// for their own, so unless they agree with it on every row, it is headed with its part's name.
func (t *table) addColumn(own int, path scenario.Path) {
	s := t.strands[own]
	heading := s.headings.For(path)
	paths := make([]scenario.Path, len(t.strands))
	for i, other := range t.strands {
		paths[i] = other.headings.Fills(heading)
	}
	if t.mayShare(paths, own) && !t.isHeading(heading) {
		if !strings.Contains(heading, ".") {
			heading = names.Label(heading)
		}
	} else {
		clear(paths)
		if heading = names.Full(s.kind.Part, heading); t.isHeading(heading) {
			heading = s.kind.Name + "." + heading[len(names.Full(s.kind.Part, "")):]
		}
	}
	paths[own] = path
	column := len(t.columns)
	t.header = append(t.header, heading)
	t.columns = append(t.columns, paths)
	t.put(t.top, column, grid.Value{Text: heading})
	for _, r := range t.rows {
		if cell := t.cell(r.now[own], path); cell.Text != "" {
			t.put(r.line, column, cell)
		}
	}
}

func (t *table) isHeading(heading string) bool {
	return slices.Contains(names.Of(t.header, names.FromHeading), names.FromHeading(heading))
}

func (t *table) mayShare(paths []scenario.Path, own int) bool {
	for i, path := range paths {
		differs := func(r *row) bool { return t.cell(r.now[i], path) != t.cell(r.now[own], paths[own]) }
		if i != own && path != nil && (paths[own] == nil || t.has(i, path) || slices.ContainsFunc(t.rows, differs)) {
			return false
		}
	}
	return true
}

// wants reports whether a path of one strand needs a column for the sake of some rows.
func (t *table) wants(strand int, path scenario.Path, rows []*row) bool {
	heap := t.world.Heap
	return slices.ContainsFunc(rows, func(r *row) bool {
		if !r.now[strand].IsRecord() {
			return false
		}
		// Nothing is said of a parent that the rules would supply anyway.
		record := r.now[strand]
		for _, f := range path {
			if !t.needs(record, f) {
				return false
			}
			record = heap.Get(record, f)
		}
		return true
	})
}

// NewSheet writes the armies as one flat sheet, in the form that a name ends in. It returns nil if they have
// no list of records.
func (a *Armies) NewSheet(name string) ([]byte, error) {
	t := &table{directory: a.directory(), top: 1}
	lists := t.mainLists()
	if len(lists) == 0 {
		return nil, nil
	}
	for _, list := range lists {
		t.addStrand(a.kindOf(list[0]))
	}
	for i := range lists[0] {
		r := t.addRow(t.top+1+i, nil)
		for j, list := range lists {
			r.now[j] = list[i]
		}
	}
	for i, s := range t.strands {
		paths := s.headings.Paths()
		// The chain of command comes first, from the top down, as in an order of battle.
		slices.SortStableFunc(paths, func(a, b scenario.Path) int { return rank(b) - rank(a) })
		for _, path := range paths {
			if !t.has(i, path) && t.wants(i, path, t.rows) {
				t.addColumn(i, path)
			}
		}
	}
	cells := make([][]grid.Value, 1+len(t.rows))
	for i := range cells {
		cells[i] = make([]grid.Value, len(t.columns))
	}
	for _, c := range t.changes {
		cells[c.Line-t.top][c.Column] = c.Value
	}
	return grid.New(name, cells)
}

// rank is greater for a name that stands higher in the chain of command, and 0 for what is not a name.
func rank(path scenario.Path) int {
	switch path.Field().Name {
	case "side":
		return 2*len(path) + 1
	case "name":
		return 2 * len(path)
	}
	return 0
}

// mainLists returns the list that a sheet had best hold, followed by its twins in any other parts.
func (t *table) mainLists() (lists [][]value.Value) {
	var all [][]value.Value
	for _, g := range t.program.Globals {
		if g.Type.Item != nil && g.Type.Item.Kind == value.RecordKind && t.states(g) {
			if items := t.world.Globals[g.Index].Items(); len(items) > 0 {
				all = append(all, items)
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	main := slices.MaxFunc(all, func(a, b []value.Value) int { return slices.Compare(t.merit(a), t.merit(b)) })
	lists = append(lists, main)
	for _, list := range all {
		kind := t.kindOf(list[0])
		twinned := func(own, other value.Value) bool {
			twin, ok := t.world.Heap.Twin(own, kind)
			return ok && twin == other
		}
		taken := slices.ContainsFunc(lists, func(l []value.Value) bool { return t.kindOf(l[0]) == kind })
		if !taken && slices.EqualFunc(main, list, twinned) {
			lists = append(lists, list)
		}
	}
	return lists
}

// merit scores a list for a sheet, weightiest first: by whether its records have names, how many carried fields
// their rows could give, its length, and how many fields of any kind.
func (t *table) merit(list []value.Value) []int {
	kind := t.kindOf(list[0])
	paths := scenario.HeadingsOf(t.program, kind).Paths()
	var named, carried int
	if kind.NameField() != nil {
		named = 1
	}
	for _, path := range paths {
		if path.Field().Carried {
			carried++
		}
	}
	return []int{named, carried, len(list), len(paths)}
}

func carriedFields(kind *value.Record) (n int) {
	for _, f := range kind.Fields {
		if f.Carried {
			n++
		}
	}
	return n
}
