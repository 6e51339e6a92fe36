package scenario

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A reader converts nodes by their types, adding records to a world of its own.
type reader struct {
	program  *ir.Program
	world    *machine.World
	files    source.Opener
	diags    *diag.List
	compiler *machine.Compiler
	prepare  func([]*ir.Global) bool // works out settings that are not yet known; nil once all are

	marked map[string]*node // the first value of each field that had a unit
	links  []link
	flawed map[*value.Record]bool // some record of the kind could not be read

	// For spreadsheets.
	lists         lists
	rosters       map[*node]*roster // nil for one that could not be read
	sheets        []*Sheet
	sheetDepth    int
	wholeScenario *node // names the sheet that stands for the scenario, if one does
	made          map[*value.Record]*madeParents
	parentKinds   map[*value.Record]bool
	stated        map[int64]statements // by the record's place

	// In a game of parts.
	takers   map[*node][]*value.Record // the kinds that are read from a mapping, or from the sheet that a node names
	families map[origin][]family
}

// A link is a record's name, to be looked up once all the records are there.
type link struct {
	name  *node
	t     *value.Type
	store func(value.Value)

	// For a parent that a sheet names.
	rank     int                    // how many rounds of names must be found before it
	fits     func(value.Value) bool // tells it from its namesakes
	tolerant bool                   // not to find it is only a warning
}

// round says when to look a name up. It may need another field to tell it apart, and that may be a name too.
func (l link) round() int { return max(l.rank, strings.Count(l.name.text, "/")) }

func newReader(p *ir.Program, world *machine.World, files source.Opener, diags *diag.List) reader {
	return reader{
		program:  p,
		world:    world,
		files:    files,
		diags:    diags,
		compiler: machine.NewCompiler(machine.Unattended),
		flawed:   map[*value.Record]bool{},
		marked:   map[string]*node{},
		rosters:  map[*node]*roster{},
		made:     map[*value.Record]*madeParents{},
		stated:   map[int64]statements{},
	}
}

// Typed reads a value that was typed for a game under way. It may add records to the world.
func Typed(p *ir.Program, world *machine.World, files source.Opener, text source.Span, t *value.Type, what string) (v value.Value, err error) {
	var diags diag.List
	world.Heap = slices.Clip(world.Heap)
	r := newReader(p, world, files, &diags)
	r.lists = underWay{&r}
	r.read(typed(text), t, what, func(read value.Value) { v = read })
	r.link()
	return v, diags.Err()
}

// givenUp reports whether no more is worth reading: there are mistakes enough, or it was called off.
func (r *reader) givenUp() bool {
	ctx := r.compiler.Context
	return r.diags.Full() || ctx != nil && ctx.Err() != nil
}

// read converts a node and stores its value, at once or when it is linked. What names its place.
func (r *reader) read(n *node, t *value.Type, what string, store func(value.Value)) bool {
	r.warnOfHash(n, t)
	switch {
	case t.IsUnknown() || n.faulty || r.givenUp():
		return false
	case t.Kind == value.ListKind:
		return r.list(n, t, what, store)
	case t.Kind == value.RecordKind && n.shape == mapping:
		return r.record(n, t.Record, store)
	case n.shape == sequence || n.shape == mapping:
		r.diags.Add(diag.WrongType.Errorf(n.span, "%s must be %s, but here are several values", what, t.Describe())).
			Hintf("Give just one. Text with a colon or brackets in it goes in quotes.")
		return false
	case n.shape == blank:
		r.diags.Add(diag.BlankValue.Errorf(n.span, "%s has no value", what)).Hintf("Give it %s.", t.Describe())
		return false
	case t.Kind == value.RecordKind:
		r.links = append(r.links, link{name: n, t: t, store: store})
		return true
	}
	v, err := readScalar(n, t, what)
	if t.IsAmount() && (err == nil || numeral.IsDash(n.text)) {
		err = cmp.Or(r.sameUnit(n, what), err)
	}
	if err != nil {
		r.diags.Add(diag.At(n.span, err))
	}
	store(v)
	return err == nil
}

func (r *reader) list(n *node, t *value.Type, what string, store func(value.Value)) bool {
	items := n.items
	switch {
	case namesSheet(n, t.Item):
		return r.fromSheet(n, t.Item.Record, what, store)
	case n.shape == mapping && t.Item.Kind == value.RecordKind && !slices.ContainsFunc(n.items, func(n *node) bool { return n.shape == mapping }):
		items = []*node{n}
	case n.shape == mapping:
		r.diags.Add(diag.WrongType.Errorf(n.span, "%s must be a list", what)).
			Hintf("Start each item with a dash and a space.")
		return false
	case n.shape == scalar && t.Item.IsAmount() && tornPattern.MatchString(n.text):
		r.diags.Add(diag.AmbiguousNumber.Errorf(n.span, "%s could be one number or several", names.Short(n.text))).
			Hintf("In a list, write numbers without commas in them, and put a space after each comma.")
		return false
	case n.shape == scalar:
		items = r.split(n, t.Item)
	}
	if len(items) > limit.Items {
		r.diags.Add(tooManyItems(n.span, what))
		return false
	}
	list, all := make([]value.Value, len(items)), true
	for i, item := range items {
		all = r.read(item, t.Item, "an item of "+what, func(v value.Value) { list[i] = v }) && all
	}
	store(value.ListOf(list))
	return all
}

func tooManyItems(at source.Span, what string) *diag.Diagnostic {
	return diag.OverLimit.Errorf(at, "%s is over the limit of %s items", what, names.Thousands(limit.Items)).
		Hintf("Use a shorter list.")
}

// split cuts a list that is written on one line at its commas, unless all of it is one record's name.
func (r *reader) split(n *node, item *value.Type) []*node {
	if item.Kind == value.RecordKind && n.span.File.Origin == source.Typed {
		if _, err := Find(r.program, r.world.Heap, item, n.text); err == nil {
			return []*node{n}
		}
	}
	var items []*node
	for _, part := range Parts(n.text) {
		piece := *n
		if piece.text = part; n.span.Text() == n.text && len(n.text) < 1000 {
			i := strings.Index(n.text, part)
			piece.span = n.span.Slice(i, i+len(part))
		}
		items = append(items, &piece)
	}
	return items
}

var tornPattern = pattern.New(`\d,0\d\d\b`)

var partPattern = pattern.New(`\s*"[^"]*"\s*(,|$)|[^,]+`)

// Parts cuts text at its commas, but not those in double quotes, and drops the empty parts.
func Parts(text string) []string {
	var parts []string
	for _, part := range partPattern.FindAllString(text, -1) {
		part = strings.TrimFunc(strings.TrimSuffix(part, ","), source.IsSpace)
		if len(part) > 1 && part[0] == '"' && part[len(part)-1] == '"' {
			parts = append(parts, part[1:len(part)-1])
		} else if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// repeats reports a key that a mapping has already had.
func (r *reader) repeats(key *node, seen map[string]*node) bool {
	first := seen[names.Loose(key.text)]
	if first != nil {
		r.diags.Add(diag.RepeatedKey.Errorf(key.span, "%s is given twice", names.Short(key.text))).
			See(first.span, "first here").
			Hintf("Keep one. If this starts another item of a list, put a dash in front.")
	}
	seen[names.Loose(key.text)] = key
	return first != nil
}

func (r *reader) record(n *node, kind *value.Record, store func(value.Value)) bool {
	given, all := r.fields(n, kind)
	explained := !all || kind.Incomplete
	made := r.world.Heap.New(kind, make([]value.Value, len(kind.Fields)))
	r.madeFrom(n.span, false, made, kind)
	store(made)
	stated := r.noteStated(made, kind)
	var missing []string
	for i, field := range kind.Fields {
		set := func(v value.Value) { r.world.Heap[int(made.N)+i] = v }
		switch fallback := r.program.Defaults[field]; {
		case given[i] != nil && (given[i].shape != blank || fallback == nil):
			stated.set(field, given[i].span)
			all = r.read(given[i], field.Type, field.Name, set) && all
		case fallback != nil:
			all = r.evaluate(fallback, set) && all
		default:
			all, missing = false, append(missing, field.Name)
		}
	}
	if len(missing) > 0 && !explained {
		r.diags.Add(diag.MissingField.Errorf(n.span, "this %s has no %s", kind.Name, names.Some(missing, "or"))).
			See(kind.Field(missing[0]).Span, "declared here, with no default").
			Hintf("Add `%s: …` to it, or give the field a default in the rules.", missing[0])
	}
	r.flawed[kind] = r.flawed[kind] || !all
	return all
}

// fields returns the node that a mapping gives for each field, and whether all its keys were known.
func (r *reader) fields(n *node, kind *value.Record) (given []*node, known bool) {
	given, known = make([]*node, len(kind.Fields)), true
	seen := make(map[string]*node, len(n.keys))
	for i, key := range n.keys {
		switch field := fieldKeyed(kind, key.text); {
		case r.repeats(key, seen): // the rest may be another record that lacks its dash
			return given, false
		case field != nil && given[field.Index] != nil && kind.Field(key.text) != nil: // its part's own key wins
		case field != nil:
			given[field.Index] = n.items[i]
			r.warnOfBlank(n, i, field)
		case !kind.Incomplete && !r.takenByAny(n, key):
			known = false
			r.diags.Add(strayKey(kind, key, n.items[i]))
		}
	}
	return given, known
}

// strayKey explains a key that is no field. One with no value at all is often not meant as a key.
func strayKey(kind *value.Record, key, item *node) *diag.Diagnostic {
	d := diag.UnknownField.Errorf(key.span, "%s has no field called %s", kind.Name, names.Short(key.text))
	alone := item.shape == blank && item.text == ""
	switch {
	case alone && strings.Contains(key.text, ":"):
		return key.offerText(d.Hintf("Put a space after the colon."), strings.Replace(key.text, ":", ": ", 1))
	case alone && !strings.HasPrefix(key.span.File.Text[key.span.End:], ":"):
		return d.Hintf("Between { and }, a comma ends a value. " +
			"Put text with a comma in quotes, and write numbers without one.")
	}
	d.Advise(names.SuggestOrList(key.text, kind.FieldNames(), "Its fields are"))
	return key.offerNearest(d, kind.FieldNames())
}

// All returns every record of one kind.
func All(p *ir.Program, heap value.Heap, kind *value.Record) []value.Value {
	var found []value.Value
	for place := 1; place <= len(heap); {
		record := value.RecordAt(place)
		its := p.Records[heap.KindOf(record)].Record
		if its == kind {
			found = append(found, record)
		}
		place += len(its.Fields) + 1
	}
	return found
}

// Find returns the record that goes by a name.
func Find(p *ir.Program, heap value.Heap, t *value.Type, name string) (value.Value, error) {
	return heap.Named(t, All(p, heap, t.Record), name)
}

// link looks up the names that have been read, and reports whether it found them all.
// A record that could not be read may be why one is missing, so then it looks up none.
func (r *reader) link() bool {
	links, all := r.links, true
	r.links = nil
	slices.SortStableFunc(links, func(a, b link) int { return a.round() - b.round() })
	directory := value.NewDirectory(r.program.Records)
	for _, l := range links {
		if r.flawed[l.t.Record] || r.givenUp() {
			all = false
			continue
		}
		v, err := l.find(r.world.Heap, directory.Of(r.world.Heap, l.t))
		if err != nil {
			all = all && l.tolerant
			r.diags.Add(l.unfound(err))
		}
		l.store(v)
	}
	return all
}
