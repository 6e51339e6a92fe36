package playtest

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/probe"
)

// A command is something that a game may do: the start, or a rule with any legal values.
type command struct {
	rule *ir.Func
	// call has two parameters for each of the rule's: whether a value is given, and the value.
	call          *ir.Func
	marked, plain *machine.Proc
	cells         []int           // those that it may reach
	numbers       []int64         // those that it and the rules under it mention
	texts         [][]value.Value // for each parameter, those worth trying
}

// Played returns what a playtest runs: the start, and then the commands or, if there are none, the rules.
func Played(p *ir.Program) (start *ir.Func, rules []*ir.Func) {
	rules = slices.DeleteFunc(slices.Clone(p.Rules), func(f *ir.Func) bool { return !f.IsCommand() })
	if len(rules) > 0 {
		return p.Start, rules
	}
	called := map[*ir.Func]bool{}
	for _, f := range slices.Concat(p.Rules, p.Beneath) {
		f.Body.Walk(func(n *ir.Node) bool {
			called[n.Func] = called[n.Func] || n.Func != f
			return true
		})
	}
	// A helper may count on its callers: for the values that it is given, or for when it may change things.
	return p.Start, slices.DeleteFunc(slices.Clone(p.Rules), func(f *ir.Func) bool {
		return called[f] && (f.Effects&ir.Changes != 0 || slices.ContainsFunc(f.Params, isOpen))
	})
}

func isOpen(p *ir.Local) bool {
	t := p.Type
	return t.Range == nil && t.Kind != value.WordKind && t.Kind != value.BoolKind && t.Kind != value.RecordKind
}

func (t *tester) prepareCommands() {
	silent, watched := machine.NewCompiler(machine.Silent), machine.NewCompiler(machine.Watched)
	prober := probe.New(probe.Sight{})
	prepare := func(rule *ir.Func) *command {
		c := &command{rule: rule, call: callOf(rule)}
		c.marked = silent.Compile(t.marks.copy(c.call))
		c.plain = watched.Compile(c.call)
		t.study(c, prober)
		return c
	}
	start, rules := Played(t.Program)
	if start != nil {
		t.start = prepare(start)
	}
	for _, rule := range rules {
		t.commands = append(t.commands, prepare(rule))
	}
}

func callOf(rule *ir.Func) *ir.Func {
	var at ir.At
	var params []*ir.Local
	args := make([]*ir.Node, len(rule.Params))
	for i, p := range rule.Params {
		given, v := &ir.Local{Type: value.YesNo}, &ir.Local{Type: p.Type}
		params = append(params, given, v)
		args[i] = at.Get(v)
		if p.Default != nil {
			args[i] = at.Node(ir.If, p.Type, at.Get(given), args[i], at.Value(p.Default))
		}
	}
	call := ir.Wrap(at.Call(rule, args...))
	call.Params = params
	return call
}

// study finds what a command may reach, and which values are likely to matter to it.
func (t *tester) study(c *command, prober *probe.Prober) {
	var compared []value.Value
	c.marked.Func.Reach(func(n *ir.Node) {
		if n.Op == ir.Script {
			c.cells = append(c.cells, t.marks.all[n.Value.N].first)
		}
	})
	note := func(of *value.Type, v value.Value) {
		if of.Kind == value.TextKind {
			compared = append(compared, v)
		} else if of.IsAmount() {
			c.numbers = append(c.numbers, value.Floor(v).N)
		}
	}
	c.rule.Reach(func(n *ir.Node) {
		switch {
		case n.Op == ir.GetGlobal && n.Global.Kind == ir.Setting:
			note(n.Type, t.World.Globals[n.Global.Index])
		case n.Type.Kind != value.TextKind:
			constantsIn(n, note)
		}
		for _, arg := range n.Args {
			if n.Compares() { // any other text is only there to be read out
				constantsIn(arg, note)
			}
		}
	})
	slices.Sort(c.numbers)
	c.numbers = slices.Compact(c.numbers)
	c.texts = make([][]value.Value, len(c.rule.Params))
	for i, p := range c.rule.Params {
		if p.Type.Kind != value.TextKind && p.Type.Item == nil {
			continue
		}
		for _, text := range prober.Texts(t.World, c.rule, i) {
			c.texts[i] = append(c.texts[i], value.TextOf(text))
		}
		if c.texts[i] == nil && probe.NamesSide(c.rule, i) {
			c.texts[i] = t.roll.sides
		}
		if c.texts[i] == nil {
			c.texts[i] = distinct(slices.Concat([]value.Value{value.TextOf("anything")}, compared, t.roll.texts))
		}
	}
}

func distinct(texts []value.Value) []value.Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(v value.Value) bool {
		_, typeable := value.Literal(value.Heap(nil).Export(value.Text, v))
		again := seen[v.Text()]
		seen[v.Text()] = true
		return again || !typeable
	})
}

// A roll is the records that a game has held, and so may be named in a command. It is never changed once made.
type roll struct {
	records      map[*value.Record][]value.Value
	kinds        map[value.Value]*value.Record
	texts, sides []value.Value // in their fields
}

// with returns a roll that also has whatever a world holds.
func (r *roll) with(p *ir.Program, world machine.World, known []bool) *roll {
	grown := &roll{records: map[*value.Record][]value.Value{}, kinds: map[value.Value]*value.Record{}}
	add := func(kind *value.Record, v value.Value) {
		if grown.kinds[v] == nil {
			grown.kinds[v] = kind
			grown.records[kind] = append(grown.records[kind], v)
		}
	}
	for kind, records := range r.records {
		for _, v := range records {
			add(kind, v)
		}
	}
	eachRecord(p, world, known, func(h *holding) {
		add(h.t.Record, h.v)
		for _, field := range h.t.Record.Fields {
			if r.kinds != nil || field.Type.Kind != value.TextKind { // only the first roll's texts are used
				continue
			}
			grown.texts = append(grown.texts, world.Heap.Get(h.v, field))
			if names.Loose(field.Name) == "side" {
				grown.sides = append(grown.sides, world.Heap.Get(h.v, field))
			}
		}
	})
	grown.sides = distinct(grown.sides)
	return grown
}

// A holding is a value, with the way to it from a global.
type holding struct {
	t     *value.Type
	v     value.Value
	in    *holding // nil for a global
	name  string   // of the global or the field
	place int      // in a list, from 1
}

// eachRecord visits each record that the globals lead to, once, by the shortest way.
func eachRecord(p *ir.Program, world machine.World, known []bool, visit func(*holding)) {
	var todo []*holding
	add := func(h holding) {
		if holdsRecords(h.t) {
			todo = append(todo, &h)
		}
	}
	for _, g := range p.Globals {
		if known[g.Index] {
			add(holding{t: g.Type, v: world.Globals[g.Index], name: g.Name})
		}
	}
	seen := map[value.Value]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		switch h := todo[0]; {
		case h.t.Item != nil:
			for i, item := range h.v.Items() {
				add(holding{t: h.t.Item, v: item, in: h, place: i + 1})
			}
		case h.v.IsRecord() && !seen[h.v]:
			seen[h.v] = true
			visit(h)
			for _, field := range h.t.Record.Fields {
				add(holding{t: field.Type, v: world.Heap.Get(h.v, field), in: h, name: field.Name})
			}
		}
	}
}

func holdsRecords(t *value.Type) bool {
	return t.Kind == value.RecordKind || t.Item != nil && holdsRecords(t.Item)
}

// has reports whether every record in a value is on the roll.
func (r *roll) has(t *value.Type, v value.Value) bool {
	if t.Item != nil {
		return !slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !r.has(t.Item, item) })
	}
	return t.Kind != value.RecordKind || r.kinds[v] == t.Record
}
