package scenario

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Table is a list of records, cell by cell as it is written.
type Table struct {
	Key   string `json:"key"`
	Title string `json:"title"`
	Help  string `json:"help"`
	Part  string `json:"part"`
	// From and Sheet name the club's spreadsheet that has the rows, if one does.
	From  string `json:"from"`
	Sheet string `json:"sheet"`
	// Source says what gives the rows.
	Source  TableSource `json:"source"`
	Columns []*Column   `json:"columns"`
	Rows    [][]string  `json:"rows"`
	Marks   []Mark      `json:"marks"`
	// Stamp stands for the cells, so that an edit of some that have since changed can be refused.
	Stamp string `json:"stamp"`

	given
	grid *grid.Grid
}

// A TableSource says what gives a table its rows.
type TableSource string

// The sources. Rows that are made, by a sheet's rows or by the rules, are written nowhere.
const (
	InScenario   TableSource = "scenario"
	InText       TableSource = "text"
	InWorkbook   TableSource = "workbook"
	MadeBySheet  TableSource = "sheet"
	MadeByRules  TableSource = "rules"
	InUnreadable TableSource = "unreadable"
)

// A Column is one of a table's.
type Column struct {
	Field
	// Repeats says that an empty cell stands for the one above.
	Repeats bool `json:"repeats"`
	// Identifies says that it is part of what a record is known by: its name, its side or a parent.
	Identifies bool `json:"identifies"`
	// Fills has the fields that it fills. A column that the rules make nothing of has none.
	Fills []string `json:"fills"`

	name     string // as a key or a new heading is written
	place    int    // among a sheet's columns, or noColumn
	ofParent bool
}

func (o *Outline) addTable(one given) {
	g := one.globals[0]
	t := &Table{Key: g.Name, Title: names.Label(g.Bare()), Help: g.Title, Part: one.part(), given: one}
	t.Source = InScenario
	t.Columns, t.Rows, t.Marks = []*Column{}, [][]string{}, []Mark{}
	switch n := one.node; {
	case n != nil && namesSheet(n, g.Type.Item):
		o.readSheet(t)
	case n != nil && n.shape == mapping:
		o.readItems(t, []*node{n})
	case n != nil && len(n.items) > 0:
		o.readItems(t, n.items)
	default:
		o.readItems(t, nil)
		o.readMade(t)
	}
	sum := sha256.New()
	for _, row := range t.Rows {
		for i, text := range row {
			if text != "" {
				fmt.Fprintf(sum, "%q %q", t.Columns[i].Key, text)
			}
		}
		fmt.Fprintln(sum)
	}
	t.Stamp = fmt.Sprintf("%x", sum.Sum(nil)[:16])
	o.Tables = append(o.Tables, t)
}

func (one given) kinds() (kinds []*value.Record) {
	for _, g := range one.globals {
		kinds = append(kinds, listOf(g))
	}
	return kinds
}

func (t *Table) column(key string) int {
	return slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Key == key })
}

func (o *Outline) column(name string, kind *value.Record, f *value.Field) *Column {
	field := o.field(name, f.Title, f.Type, o.b.program.Defaults[f])
	c := &Column{Field: field, Fills: []string{name}, name: name, place: noColumn}
	c.Identifies = kind.NameField() != nil &&
		(f == kind.NameField() || f == kind.Field("side") || f.Type.Kind == value.RecordKind)
	return c
}

func spareColumn(name string) *Column {
	return &Column{Field: Field{Key: names.Loose(name), Heading: name}, Fills: []string{}, name: name}
}

// share lets a column fill a field of another part too. It offers only the words that both have.
func (c *Column) share(other *Column) {
	c.Required = c.Required || other.Required
	c.Identifies = c.Identifies || other.Identifies
	c.Help = cmp.Or(c.Help, other.Help)
	if c.Default != other.Default {
		c.Default = ""
	}
	if !slices.Contains(c.Fills, other.name) {
		c.Fills = append(c.Fills, other.name)
	}
	if c.Options == nil {
		c.Options = other.Options
	} else if other.Options != nil {
		lacked := func(word string) bool { return !slices.Contains(other.Options, word) }
		c.Options = slices.DeleteFunc(c.Options, lacked)
	}
}

func (t *Table) addColumn(c *Column) {
	if i := t.column(c.Key); i < 0 {
		t.Columns = append(t.Columns, c)
	} else if t.grid == nil || t.Columns[i].place == noColumn {
		t.Columns[i].share(c)
	}
}

// readItems lays out the records that a scenario writes out.
func (o *Outline) readItems(t *Table, items []*node) {
	for _, kind := range t.kinds() {
		for _, f := range kind.Fields {
			t.addColumn(o.column(f.Name, kind, f))
		}
	}
	places := map[string]int{}
	for _, item := range items {
		for _, key := range item.keys {
			if _, seen := places[key.text]; !seen {
				places[key.text] = o.keyColumn(t, key.text)
			}
		}
	}
	for row, item := range items {
		cells := make([]string, len(t.Columns))
		for i, key := range item.keys {
			s := spot{table: t, row: row, column: places[key.text]}
			cells[s.column] = item.items[i].shown()
			o.noteNode(key, s)
			o.noteNode(item.items[i], s)
		}
		o.note(item.span, spot{table: t, row: row, column: wholeRow})
		t.Rows = append(t.Rows, cells)
	}
}

// keyColumn returns the column of a key. It adds one for a key such as simon.arm, or one that is no field.
func (o *Outline) keyColumn(t *Table, key string) int {
	if i := t.column(names.Loose(key)); i >= 0 {
		return i
	}
	c := spareColumn(key)
	for _, kind := range t.kinds() {
		if f := fieldKeyed(kind, key); f != nil {
			c = o.column(key, kind, f)
			c.Required = false
		}
	}
	t.Columns = append(t.Columns, c)
	return len(t.Columns) - 1
}

// readMade shows the records of a list that the scenario does not write out.
func (o *Outline) readMade(t *Table) {
	if slices.ContainsFunc(t.globals, func(g *ir.Global) bool { return o.b.fromSheets[g] }) {
		t.Source = MadeBySheet
	}
	g, heap := t.globals[0], o.b.world.Heap
	if !o.sound || !o.b.setup.Known[g.Index] {
		return
	}
	for _, record := range o.b.world.Globals[g.Index].Items() {
		if t.Source == InScenario {
			t.Source = MadeByRules
		}
		cells := make([]string, len(t.Columns))
		for _, f := range listOf(g).Fields {
			i := t.column(names.Loose(f.Name))
			text := o.typeable(f.Type, heap.Get(record, f))
			if text != t.Columns[i].Default {
				cells[i] = text
			}
		}
		t.Rows = append(t.Rows, cells)
	}
}

// peek matches a sheet's columns to some kinds of record, as far as it can. It returns nil if there is no sheet.
func (o *Outline) peek(b *block, kinds []*value.Record) *roster {
	o.b.diags = new(diag.List)
	if b == nil {
		return nil
	}
	s := &roster{reader: &o.b.reader, block: b, Sheet: &Sheet{}}
	s.lay(kinds, true)
	if s.Grid = s.openGrid(s.from, s.sheet, s.known); s.Grid == nil {
		return nil
	}
	s.Rows = s.Grid.Rows(new(diag.List))
	return s
}

func (o *Outline) readSheet(t *Table) {
	s := o.peek(o.b.block(t.node), t.kinds())
	if s == nil {
		t.Source = InUnreadable
		return
	}
	s.matchColumns()
	t.grid, t.Sheet, t.Source = s.Grid, s.Grid.Sheet, InText
	if t.Sheet != "" {
		t.Source = InWorkbook
	}
	if s.Grid.File.Origin != source.Builtin {
		t.From = slashed(s.Grid.File.Name)
	}
	width := max(s.Grid.Width(), len(s.Grid.Header))
	for place := range width {
		c := o.sheetColumn(s, place)
		if c.place = place; c.Key == "" || t.column(c.Key) >= 0 {
			c.Key += " " + strconv.Itoa(place)
		}
		t.Columns = append(t.Columns, c)
	}
	o.addUnfilled(t, s)
	for row, cells := range s.Grid.Body() {
		texts := make([]string, len(t.Columns))
		for i, cell := range cells[:min(len(cells), width)] {
			texts[i] = cell.Text
			o.note(s.Grid.Span(cell), spot{table: t, row: row, column: i})
		}
		if len(cells) > 0 {
			o.note(s.Grid.File.Line(s.Grid.Line(cells)), spot{table: t, row: row, column: wholeRow})
		}
		t.Rows = append(t.Rows, texts)
	}
}

func (o *Outline) sheetColumn(s *roster, place int) *Column {
	if place >= len(s.Grid.Header) {
		return spareColumn("")
	}
	heading := s.Grid.Header[place].Text
	c := spareColumn(heading)
	for i, one := range s.filled[place] {
		if filled := o.slotColumn(s, one); i == 0 {
			c = filled
		} else {
			c.share(filled)
		}
	}
	for _, word := range s.words {
		means := func(one slot) bool { _, ok := s.meaning(word.key.text, itemOf(one.field.Type)); return ok }
		if slices.ContainsFunc(s.filled[place], means) {
			c.Options = append(c.Options, word.key.text)
		}
	}
	c.Key, c.Heading = headingKey(heading), heading
	return c
}

func (o *Outline) slotColumn(s *roster, one slot) *Column {
	l := s.layouts[slices.IndexFunc(s.layouts, func(l *layout) bool { return slices.Contains(l.levels, one.level) })]
	c := o.column(l.spell(one), one.level.kind, one.field)
	c.Identifies = c.Identifies && l.own().kind.NameField() != nil
	c.Repeats = s.repeatsDown(one)
	if c.ofParent = one.level.child != nil; c.ofParent {
		c.Default = "" // another row may give it
	}
	if one.namesParent() {
		c.Options = o.recordNames(one.level.path.Field().Type, false)
	}
	return c
}

// addUnfilled offers the fields that have no column as yet: the row's own, and those that its parents need.
func (o *Outline) addUnfilled(t *Table, s *roster) {
	filled := slices.Concat(s.filled...)
	s.lay(t.kinds(), true) // afresh, since a guess may have been made on them
	for _, l := range s.layouts {
		l.match(s.Grid.Header.Texts(), s.block)
		wanted := l.lacking(l.own())
		for _, f := range l.own().kind.Fields {
			wanted = append(wanted, l.own().slot(f))
		}
		for _, one := range wanted {
			if !slices.ContainsFunc(filled, func(other slot) bool { return other.field == one.field }) {
				c := o.slotColumn(s, one)
				c.Key = headingKey(c.name)
				t.addColumn(c)
			}
		}
	}
}
