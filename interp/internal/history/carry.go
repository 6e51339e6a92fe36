package history

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// Carry takes a played position into other rules, by name. Fresh is how a game of those would start.
//
// Inputs and state keep their played values. Settings, and whatever is new, take theirs from fresh. Where such
// a value holds a record that is in play, as a setting may name a unit, it is given the one in play.
// What comes out is digested in saved games, so a change to it needs a new format.
func Carry(played, fresh Position) (Position, error) {
	// A record that nothing holds can still be named in a command, so it comes too, but not at the cost of a refusal.
	carried, problems := newCarrier(played, fresh).carry(true)
	if len(problems) > 0 {
		carried, problems = newCarrier(played, fresh).carry(false)
	}
	return carried, problems.Err()
}

// Played returns the input or state whose value a global of other rules is to keep, or nil if it takes its own.
func (p Position) Played(global *ir.Global) *ir.Global {
	old := sameGlobal(p.Program, global.Name)
	if global.Kind == ir.Setting || old == nil || old.Kind == ir.Setting || !p.Known[old.Index] {
		return nil
	}
	return old
}

// sameGlobal prefers a global's own name to one that differs from it only in its gaps.
func sameGlobal(program *ir.Program, name string) *ir.Global {
	if i := slices.IndexFunc(program.Globals, func(g *ir.Global) bool { return g.Name == name }); i >= 0 {
		return program.Globals[i]
	}
	return program.Global(name)
}

// sameKind returns a program's kind of record that goes by the name of another's, or nil.
func sameKind(program *ir.Program, other *value.Record) *value.Record {
	for _, t := range program.Records {
		if names.Loose(t.Record.Name) == names.Loose(other.Name) {
			return t.Record
		}
	}
	return nil
}

// Lacking lists the inputs, state and fields, as "unit.fatigue", that some rules have and others do not.
func Lacking(program, other *ir.Program) (lacking []string) {
	for _, global := range program.Globals {
		same := sameGlobal(other, global.Name)
		if global.Kind != ir.Setting && (same == nil || same.Kind == ir.Setting) {
			lacking = append(lacking, global.Name)
		}
	}
	for _, t := range program.Records {
		same := sameKind(other, t.Record)
		for _, field := range t.Record.Fields {
			if same != nil && same.Field(field.Name) == nil {
				lacking = append(lacking, t.Record.Name+"."+field.Name)
			}
		}
	}
	return lacking
}

// A carrier builds one heap out of two. Records are known by their places in the heap that they come from.
type carrier struct {
	played, fresh Position
	heap          value.Heap
	kinds         map[*value.Record]*value.Record // for each played kind, the fresh one, or nil
	namesakes     map[int64]value.Value           // for a played record, the fresh one of its name
	fromPlayed    map[int64]value.Value
	fromFresh     map[int64]value.Value
	uncopied      []value.Value // fresh records that have a place in the heap, but no fields yet
	defaults      *machine.Compiler
	problems      diag.List
}

func newCarrier(played, fresh Position) *carrier {
	fresh.World.Heap = slices.Clip(fresh.World.Heap) // a default may add records
	c := &carrier{
		played:     played,
		fresh:      fresh,
		kinds:      map[*value.Record]*value.Record{},
		namesakes:  namesakes(played, fresh),
		fromPlayed: map[int64]value.Value{},
		fromFresh:  map[int64]value.Value{},
		defaults:   machine.NewCompiler(machine.Unattended),
	}
	for _, t := range played.Program.Records {
		c.kinds[t.Record] = sameKind(fresh.Program, t.Record)
	}
	return c
}

func (c *carrier) carry(strays bool) (Position, diag.List) {
	// Records compare by their places, so they keep their order.
	records := c.inPlay(strays)
	for _, record := range records {
		c.fromPlayed[record.N] = c.place(c.kinds[c.played.kindOf(record)])
		if namesake, ok := c.namesakes[record.N]; ok {
			c.fromFresh[namesake.N] = c.fromPlayed[record.N]
		}
	}
	ruled := c.fresh.ruled()
	for _, record := range records {
		if namesake, ok := c.namesakes[record.N]; ok && ruled[namesake.N] {
			c.uncopied = append(c.uncopied, namesake)
		} else {
			c.carryRecord(record)
		}
	}
	carried := c.carryGlobals()
	for i := 0; i < len(c.uncopied); i++ { // copying one may meet more
		c.copyRecord(c.uncopied[i])
	}
	c.rejoin(records)
	carried.World.Heap = c.heap
	return carried, c.problems
}

// inPlay returns the played records that are to be carried, in order. Strays are named ones that nothing holds.
func (c *carrier) inPlay(strays bool) []value.Value {
	held := c.played.reacher(func(record value.Value, field *value.Field) bool {
		kind := c.kinds[c.played.kindOf(record)]
		return kind != nil && kind.Field(field.Name) != nil
	})
	for _, global := range c.fresh.Program.Globals {
		if old := c.played.Played(global); old != nil {
			held.reach(c.played.World.Globals[old.Index])
		}
	}
	all := c.played.records()
	if strays {
		ruled := c.played.ruled()
		for _, record := range all {
			if c.played.kindOf(record).NameField() != nil && !ruled[record.N] {
				held.reach(record)
			}
		}
	}
	return slices.DeleteFunc(all, func(record value.Value) bool {
		return !held.reached[record.N] || c.kinds[c.played.kindOf(record)] == nil
	})
}

func (c *carrier) place(kind *value.Record) value.Value {
	return c.heap.New(kind, make([]value.Value, len(kind.Fields)))
}

func (c *carrier) carryGlobals() Position {
	carried := Position{Program: c.fresh.Program, Known: slices.Clone(c.fresh.Known)}
	carried.World.Globals = make([]value.Value, len(carried.Known))
	for i, global := range c.fresh.Program.Globals {
		if old := c.played.Played(global); old != nil {
			v, unfit := c.convert(c.played.World.Globals[old.Index], old.Type, global.Type)
			if unfit != nil {
				c.refuse("the "+string(global.Kind)+" "+global.Name, unfit)
			}
			carried.World.Globals[i] = v
			carried.Known[i] = true
		} else if c.fresh.Known[i] {
			carried.World.Globals[i] = c.copy(c.fresh.World.Globals[i])
		}
	}
	return carried
}

func (c *carrier) carryRecord(record value.Value) {
	old := c.played.kindOf(record)
	for _, field := range c.kinds[old].Fields {
		var v value.Value
		if was := old.Field(field.Name); was == nil {
			v = c.newField(record, field)
		} else {
			var unfit *misfit
			if v, unfit = c.convert(c.played.World.Heap.Get(record, was), was.Type, field.Type); unfit != nil {
				c.refuse(field.Name+" of "+c.played.describe(record), unfit)
			}
		}
		c.heap[int(c.fromPlayed[record.N].N)+field.Index] = v
	}
}

// newField returns the value that the scenario gives a record's new field, or else the field's default.
func (c *carrier) newField(record value.Value, field *value.Field) value.Value {
	if namesake, ok := c.namesakes[record.N]; ok {
		return c.copy(c.fresh.World.Heap.Get(namesake, field))
	}
	if fallback := c.fresh.Program.Defaults[field]; fallback != nil {
		unknown := func(read *ir.Global) bool { return !c.fresh.Known[read.Index] }
		if !slices.ContainsFunc(fallback.Reads(), unknown) {
			if v, err := c.defaults.Eval(fallback, &c.fresh.World, limit.Steps); err == nil {
				return c.copy(v)
			}
		}
	}
	const lacks = "%s has no value for the new field %s. Give the field a default in the rules. Nothing was changed."
	c.report(diag.NoLongerFits.Refusef(lacks, c.played.describe(record), field.Name))
	return value.Value{}
}

// copy brings a fresh value over.
func (c *carrier) copy(v value.Value) value.Value {
	switch {
	case v.IsList():
		items := make([]value.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = c.copy(item)
		}
		return value.ListOf(items)
	case !v.IsRecord():
		return v
	}
	if _, met := c.fromFresh[v.N]; !met {
		c.fromFresh[v.N] = c.place(c.fresh.kindOf(v))
		c.uncopied = append(c.uncopied, v)
	}
	return c.fromFresh[v.N]
}

func (c *carrier) copyRecord(record value.Value) {
	for _, field := range c.fresh.kindOf(record).Fields {
		v := c.copy(c.fresh.World.Heap.Get(record, field)) // first, since it may move the heap
		c.heap[int(c.fromFresh[record.N].N)+field.Index] = v
	}
}

// A misfit is a played value, or a part of one, that its new type cannot hold.
type misfit struct {
	v        value.Value
	from, to *value.Type
}

// convert gives a played value its new type.
func (c *carrier) convert(v value.Value, from, to *value.Type) (value.Value, *misfit) {
	switch {
	case from.IsNumber() && to.IsNumber():
		if to.Range == nil || to.Range.Holds(v) {
			return v, nil
		}
	case from.Kind == value.NumberKind && to.Kind == value.DiceKind && v.Plain(): // 3 is dice too
		if dice, err := value.ParseDice(value.Decimal(v), ""); err == nil {
			return dice, nil
		}
	case from.Kind != to.Kind:
	case to.Kind == value.TextKind && v.IsText():
		return value.TextOf(v.Text()), nil // less the records that it names, which have moved
	case to.Kind == value.WordKind:
		if word, ok := to.Words.Find(from.Words.Words[v.N]); ok {
			return word, nil
		}
	case to.Kind == value.RecordKind:
		if c.kinds[from.Record] == to.Record {
			return c.fromPlayed[v.N], nil
		}
	case to.Kind == value.RowKind:
		return c.convertRow(v, from, to)
	case to.Kind == value.ListKind:
		if to.Item != nil || len(v.Items()) == 0 {
			return c.convertList(v, from, to)
		}
	default:
		return v, nil
	}
	return value.Value{}, &misfit{v, from, to}
}

func (c *carrier) convertList(list value.Value, from, to *value.Type) (_ value.Value, unfit *misfit) {
	items := make([]value.Value, len(list.Items()))
	for i := 0; unfit == nil && i < len(items); i++ {
		items[i], unfit = c.convert(list.Items()[i], from.Item, to.Item)
	}
	return value.ListOf(items), unfit
}

func (c *carrier) convertRow(row value.Value, from, to *value.Type) (_ value.Value, unfit *misfit) {
	cells := make([]value.Value, len(to.Record.Fields))
	for i := 0; unfit == nil && i < len(cells); i++ {
		column := to.Record.Fields[i]
		was := from.Record.Field(column.Name)
		if was == nil {
			return value.Value{}, &misfit{row, from, to}
		}
		cells[i], unfit = c.convert(row.Items()[was.Index], was.Type, column.Type)
	}
	return value.ListOf(cells), unfit
}

func (c *carrier) refuse(what string, m *misfit) {
	held := names.Short(c.played.World.Heap.Print(m.from, m.v))
	if m.from.Kind == value.TextKind {
		held = names.Quote(held)
	}
	wanted := m.to.Describe()
	switch {
	case m.to.Range != nil:
		wanted = m.to.Range.Describe()
	case m.to.Words != nil:
		wanted = names.Some(names.Of(m.to.Words.Words, names.Spaced), "or")
	}
	const unfit = "%s holds %s, but in the new rules it must be %s. " +
		"Change the value in the game first, or let the rules allow it. Nothing was changed."
	c.report(diag.NoLongerFits.Refusef(unfit, what, held, wanted))
}

// report keeps only the first few problems, since one change to a field may trouble every record.
func (c *carrier) report(problem *diag.Diagnostic) {
	const most = 5
	if len(c.problems) < most {
		c.problems.Add(problem)
	}
}
