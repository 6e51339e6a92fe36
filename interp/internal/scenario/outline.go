package scenario

// An outline is a scenario as it is written, laid out to be changed by hand: a table for each list of records and
// a blank to fill for each other value, with every mistake at its cell. The scenario is read by the same builder
// as for a game, so an outline has no checks of its own.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/yamledit"
)

// An Outline is what a scenario gives, and what more it could.
type Outline struct {
	// File is the scenario, if it is the club's own and can hold any value. If not, see [Outline.Copy].
	File   string   `json:"file"`
	Tables []*Table `json:"tables"`
	Blanks []*Blank `json:"blanks"`
	// Problems are those that belong to no cell.
	Problems diag.List `json:"-"`

	b     *builder
	sound bool
	spots map[line][]spot
}

// A Field says what a column or a blank takes.
type Field struct {
	// Key tells it from the others, and lasts from one edit to the next.
	Key     string   `json:"key"`
	Heading string   `json:"heading"`
	Help    string   `json:"help"`
	Options []string `json:"options,omitempty"`
	// Default is what it has if it is left empty.
	Default  string `json:"default"`
	Required bool   `json:"required"`
	Amount   bool   `json:"amount"`
	// Several says that it takes a list, with commas between the items.
	Several bool `json:"several"`

	t *value.Type // nil if nothing takes it
}

// A Blank is a setting, or an input that is no table.
type Blank struct {
	Field
	Part    string `json:"part"`
	Setting bool   `json:"setting"`
	Text    string `json:"text"`
	Marks   []Mark `json:"marks"`

	given
}

// A Mark is a mistake or a warning, at a cell. With a column of -1, it is about the whole row.
type Mark struct {
	Row      int           `json:"row"`
	Column   int           `json:"column"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint"`
}

// A document is a scenario's file. Its top is nil if it could not be parsed.
type document struct {
	file *source.File
	top  *node
	part string
}

// A given is some globals that take their value from one place.
type given struct {
	globals []*ir.Global
	node    *node // nil if the scenario does not give them
	path    yamledit.Path
}

// OutlineOf reads a scenario, whatever mistakes it has.
func OutlineOf(p *ir.Program, sources Sources) *Outline {
	var said diag.List
	sources.Partial = true
	o := &Outline{b: build(p, sources, &said), Tables: []*Table{}, Blanks: []*Blank{}, spots: map[line][]spot{}}
	o.sound = !said.Failed()
	o.b.diags = new(diag.List) // whatever is read again has been reported
	if docs := o.b.documents; len(docs) == 1 && docs[0].part == "" && docs[0].file.Origin != source.Builtin {
		o.File = slashed(docs[0].file.Name)
	}
	if p.Global("title") == nil {
		o.addTitle()
	}
	for _, one := range o.givens() {
		if one.isTable() {
			o.addTable(one)
		} else {
			o.addBlank(one)
		}
	}
	for _, d := range said.Sorted() {
		if !o.mark(d) {
			o.Problems.Add(d)
		}
	}
	return o
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// givens gathers the inputs that the parts of a game share. Each setting stands alone.
func (o *Outline) givens() (all []given) {
	for _, g := range o.b.program.Globals {
		if g.Kind == ir.State || g.Type.IsUnknown() {
			continue
		}
		n := o.b.given[g]
		i := slices.IndexFunc(all, func(other given) bool {
			first := other.globals[0]
			return g.Kind == ir.Input && first.Kind == ir.Input && other.node == n &&
				(listOf(g) == nil) == (listOf(first) == nil) && (n != nil || first.Bare() == g.Bare())
		})
		if i >= 0 {
			all[i].globals = append(all[i].globals, g)
		} else {
			all = append(all, given{globals: []*ir.Global{g}, node: n, path: o.pathTo(n)})
		}
	}
	for i, one := range all {
		g := one.globals[0]
		sharers := 0
		for other, n := range o.b.given {
			if n == one.node && other.Bare() == g.Bare() {
				sharers++
			}
		}
		switch {
		case g.Kind == ir.Setting && sharers > 1, one.path == nil && len(one.globals) == 1:
			all[i].path = yamledit.Path{g.Name} // which beats a key that is for every part
		case one.path == nil:
			all[i].path = yamledit.Path{g.Bare()}
		}
	}
	return all
}

// pathTo returns the keys that lead to a value, or nil.
func (o *Outline) pathTo(n *node) yamledit.Path {
	var within func(mapping *node, under string) yamledit.Path
	within = func(mapping *node, under string) yamledit.Path {
		for i, key := range mapping.keys {
			if mapping.items[i] == n {
				return yamledit.Path{key.text}
			}
			if part := o.b.program.Part(names.Full(under, key.text)); part != nil {
				if rest := within(mapping.items[i], part.Name); rest != nil {
					return append(yamledit.Path{key.text}, rest...)
				}
			}
		}
		return nil
	}
	for _, doc := range o.b.documents {
		if doc.top == nil {
			continue
		}
		if path := within(doc.top, doc.part); path != nil {
			return path
		}
	}
	return nil
}

// isTable is false for a list that only names records which are written out elsewhere.
func (one given) isTable() bool {
	g, n := one.globals[0], one.node
	return listOf(g) != nil && (n == nil || namesSheet(n, g.Type.Item) || n.shape == mapping ||
		n.shape != scalar && !slices.ContainsFunc(n.items, func(item *node) bool { return item.shape == scalar }))
}

// part names the part of the game that has the value to itself, if one does.
func (one given) part() string {
	if len(one.globals) > 1 {
		return ""
	}
	return one.globals[0].Part
}

func (o *Outline) addTitle() {
	title := &Blank{Field: Field{Key: "title", Heading: "Title", t: value.Text}, Text: o.b.setup.Title, Marks: []Mark{}}
	title.path = yamledit.Path{"title"}
	o.Blanks = append(o.Blanks, title)
}

func (o *Outline) addBlank(one given) {
	g := one.globals[0]
	b := &Blank{Field: o.field(g.Name, g.Title, g.Type, g.Init), given: one, Marks: []Mark{}}
	b.Heading = names.Label(g.Bare())
	b.Part = one.part()
	b.Setting = g.Kind == ir.Setting
	if one.node != nil {
		b.Text = one.node.shown()
		o.noteNode(one.node, spot{marks: &b.Marks})
	}
	o.Blanks = append(o.Blanks, b)
}

func (o *Outline) field(name, help string, t *value.Type, fallback *ir.Func) Field {
	item := itemOf(t)
	f := Field{Key: names.Loose(name), Heading: names.Label(name), Help: help, t: t}
	f.Required = fallback == nil
	f.Amount = t.IsAmount()
	f.Several = t.Kind == value.ListKind
	if fallback != nil && !holdsRecords(t) && !t.IsUnknown() {
		var v value.Value
		if o.b.evaluate(fallback, func(found value.Value) { v = found }) {
			f.Default = o.typeable(t, v)
		}
	}
	switch item.Kind {
	case value.WordKind:
		f.Options = names.Of(item.Words.Words, names.Spaced)
	case value.BoolKind:
		f.Options = []string{"yes", "no"}
	case value.RecordKind:
		f.Options = o.recordNames(item, true)
	}
	return f
}

// recordNames lists the records of a type. Namesakes can be told apart only once their parents are found.
func (o *Outline) recordNames(t *value.Type, apart bool) (found []string) {
	heap, name := o.b.world.Heap, t.Record.NameField()
	records := All(o.b.program, heap, t.Record)
	if name == nil || name.Type.Kind != value.TextKind {
		return nil
	} else if apart && !slices.ContainsFunc(records, func(v value.Value) bool { return !o.isWhole(v, t.Record, 0) }) {
		return heap.DistinctNames(t, records)
	}
	seen := map[string]bool{"": true}
	for _, record := range records {
		if v := heap.Get(record, name); v.IsText() && !seen[v.Text()] {
			seen[v.Text()] = true
			found = append(found, v.Text())
		}
	}
	return found
}

// isWhole reports whether a record and its parents were read without a mistake.
func (o *Outline) isWhole(record value.Value, kind *value.Record, depth int) bool {
	const deepest = 6 // records may lead back to themselves
	if o.sound {
		return true
	}
	broken := func(f *value.Field) bool {
		return f.Type.Kind == value.RecordKind && !o.isWhole(o.b.world.Heap.Get(record, f), f.Type.Record, depth+1)
	}
	return record.N != 0 && !o.b.flawed[kind] && depth < deepest && !slices.ContainsFunc(kind.Fields, broken)
}

// typeable prints a value as it would be typed into a cell.
func (o *Outline) typeable(t *value.Type, v value.Value) string {
	text := Typeable(o.b.world.Heap, t, v)
	if itemOf(t).Kind == value.WordKind {
		return names.Spaced(text)
	}
	return text
}

// shown writes a value as it would be typed into a cell.
func (n *node) shown() string {
	switch {
	case n.shape == blank:
		return ""
	case n.shape == scalar:
		return n.text
	case n.shape == mapping || len(n.items) == 0 ||
		slices.ContainsFunc(n.items, func(item *node) bool { return item.shape != scalar }):
		return n.inline()
	}
	return strings.Join(names.Of(n.items, func(item *node) string {
		if strings.Contains(item.text, ",") {
			return `"` + item.text + `"`
		}
		return item.text
	}), ", ")
}

func (n *node) inline() string {
	parts := names.Of(n.items, (*node).inline)
	for i, key := range n.keys {
		parts[i] = key.inline() + ": " + parts[i]
	}
	switch n.shape {
	case mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	case sequence:
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return yamledit.Quoted(n.text)
}

// written undoes shown. For empty text it returns nil.
func (f *Field) written(text string) yamledit.Value {
	nested := f.t == nil || f.Several || holdsRecords(f.t)
	if nested && (strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")) {
		if v := yamledit.Read(text); v != nil {
			return v
		}
	}
	switch {
	case text == "":
		return nil
	case f.Several && !(f.t.Item != nil && f.t.Item.IsAmount() && tornPattern.MatchString(text)):
		list := yamledit.List()
		for _, part := range Parts(text) {
			list.Content = append(list.Content, yamledit.Text(part))
		}
		return list
	}
	return yamledit.Text(text)
}
