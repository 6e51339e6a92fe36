package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A binding is a name that a query gives a value to: a parameter of its rule, or a free name in what was typed.
// It is checked as a local, and its constant is put in last, once any records have been copied.
type binding struct {
	local *ir.Local
	node  *ir.Node
}

type bindings []binding

func (all bindings) locals() (locals []*ir.Local) {
	for _, s := range all {
		locals = append(locals, s.local)
	}
	return locals
}

func (all bindings) meaning(local *ir.Local) *ir.Node {
	if i := slices.IndexFunc(all, func(s binding) bool { return s.local == local }); i >= 0 {
		return all[i].node
	}
	return nil
}

func (all bindings) putInto(f *ir.Func) *ir.Func {
	if len(all) == 0 {
		return f
	}
	return ir.Wrap(substitute(f.Body, all.meaning))
}

// typeOfFree works out the type of a free name from the values that it is given.
func (g *Game) typeOfFree(name, text string) (*value.Type, error) {
	if isAll(text) {
		kinds := slices.DeleteFunc(slices.Clone(g.program.Records), func(t *value.Type) bool {
			return !goesByName(t) || len(g.recordsOf(t).Records()) == 0
		})
		if len(kinds) == 1 {
			return kinds[0], nil
		}
		return nil, diag.BadSweep.Usagef("%s=all does not say all of what", name).
			Hintf("List them with commas between, or ask about a rule that takes %s.", name)
	}
	var items []string
	for _, item := range scenario.Parts(text) {
		items = append(items, strings.Split(stepped.ReplaceAllString(dotted(item), "$1"), "..")...)
	}
	if len(items) > 0 {
		if t, _, err := value.ParseAmount(strings.TrimSpace(items[0])); err == nil {
			return t, nil
		}
	}
	// The first value settles it, so that a slip in a later one is reported as such.
	kinds := slices.Concat(g.program.Words, g.program.Records, []*value.Type{value.YesNo, value.Dice})
	for _, t := range kinds {
		if len(items) > 0 && !slices.ContainsFunc(items, func(item string) bool { return !g.isValue(item, t) }) {
			return t, nil
		}
	}
	for _, t := range kinds {
		if len(items) > 0 && (g.isValue(g.itemsOf(text, t)[0], t) || g.isValue(items[0], t)) {
			return t, nil
		}
	}
	return nil, diag.BadSweep.Usagef("%s=%s gives no number, word or record that the rules know", name, text).
		Hintf("Write it as in %s=1..8.", name)
}

// freeNames reads the values of some free names.
func (q *question) freeNames(given []assignment) (free bindings, err error) {
	for _, a := range given {
		local := &ir.Local{Name: a.name, Type: a.t}
		if slices.ContainsFunc(free, func(s binding) bool { return names.Fold(s.local.Name) == names.Fold(a.name) }) {
			return nil, diag.RepeatedArgument.Usagef("%s is given twice", a.name).
				Hintf("To try several values, put commas between them.")
		}
		v, mistakes := q.argument(local, a.text, &q.world, View{})
		if mistakes.Failed() {
			return nil, mistakes
		}
		free = append(free, binding{local, ir.At(source.Argument(a.name, a.text).Whole()).Const(a.t, v)})
	}
	return free, nil
}

// checkUsed reports a free name that none of some fragments reads, as when it is only the name of a field there.
func (all bindings) checkUsed(fragments []*ir.Func) error {
	for _, s := range all {
		if !slices.ContainsFunc(fragments, func(f *ir.Func) bool { return slices.Contains(f.Params, s.local) }) {
			return diag.ExtraArgument.Usagef("nothing here uses %s as a value of its own", s.local.Name).
				Hintf("For a record's field, put the record first, as in a.%s.", s.local.Name)
		}
	}
	return nil
}

// parameters returns those of a call whose values are fixed, so that a condition may name them.
func parameters(call *ir.Node) (all bindings) {
	for i, p := range call.Func.Params {
		if call.Args[i].Op == ir.Const {
			all = append(all, binding{&ir.Local{Name: p.Name, Type: p.Type}, call.Args[i]})
		}
	}
	return all
}

// keepApart deals with a record that is given twice, to the free names or to one call in a typed body, whose
// constants it may change. If records are being varied the second is a copy, and otherwise it is warned of.
// Rule is the one that was asked for by name, if any was.
func (q *question) keepApart(body *ir.Node, rule *ir.Func, free bindings, varied bool) {
	// Sweep words how to sweep one of the nodes.
	apart := func(seen []value.Value, nodes []*ir.Node, sweep func(i int) string) {
		for i, n := range nodes {
			switch {
			case n.Op != ir.Const || !n.Value.IsRecord():
			case !slices.Contains(seen, n.Value):
				seen = append(seen, n.Value)
			case varied:
				n.Value = q.copyOf(n.Value)
				q.copied = true
			default:
				const twice = "%s is given twice, so whatever happens to one happens to the other"
				warning := doubt(twice, q.world.Heap.Print(n.Type, n.Value))
				warning.Offer(diag.SweepRecords, sweep(i))
				q.warnings = append(q.warnings, warning)
			}
		}
	}
	var nodes []*ir.Node
	for _, s := range free {
		nodes = append(nodes, s.node)
	}
	apart(nil, nodes, func(i int) string { return free[i].local.Name + "=all" })
	body.Walk(func(n *ir.Node) bool {
		if n.Op != ir.Call {
			return true
		}
		var named []value.Value
		for _, arg := range n.Args {
			if meant := free.meaning(arg.Local); arg.Op == ir.GetLocal && meant != nil {
				named = append(named, meant.Value)
			}
		}
		apart(named, n.Args, func(i int) string {
			if n.Func == rule {
				return rule.Params[i].Name + "=all"
			}
			return sweepOfRecords(n.Func)
		})
		return true
	})
}

// sweepOfRecords words how to ask a rule for every record that it can take, as in melee a=all b=all.
func sweepOfRecords(rule *ir.Func) string {
	words := rule.Name
	for _, p := range rule.Params {
		if p.Type.Kind == value.RecordKind {
			words += " " + p.Name + "=all"
		}
	}
	return words
}

// copyOf adds a record like another to the question's world, with twins of its own.
func (q *question) copyOf(record value.Value) (copied value.Value) {
	heap := slices.Clip(q.world.Heap)
	originals := heap.Twins(record)
	if originals == nil {
		originals = []value.Value{record}
	}
	copies := make([]value.Value, len(originals))
	for i, original := range originals {
		kind := q.program.Records[heap.KindOf(original)].Record
		copies[i] = heap.New(kind, heap[original.N:][:len(kind.Fields)])
		if original == record {
			copied = copies[i]
		}
	}
	heap.Join(copies)
	q.world.Heap = heap
	return copied
}

// cutField parts such as a.attacks.
func cutField(name string) (owner, field string) {
	dot := strings.LastIndex(name, ".")
	return name[:max(dot, 0)], name[dot+1:]
}

// fieldCalled returns the field that a name such as a.attacks or Line.attacks stands for, or nil if it is no such name.
func (g *Game) fieldCalled(name string, rule *ir.Func, all row) (*value.Field, error) {
	owner, field := cutField(name)
	if owner == "" {
		return nil, nil
	}
	t, _ := g.recordCalled(owner, field)
	if rule != nil && paramIndex(rule, owner) >= 0 {
		t = rule.Params[paramIndex(rule, owner)].Type
	}
	for _, a := range all.of(ofText) {
		if names.Loose(a.name) == names.Loose(owner) {
			t = a.t
		}
	}
	if t == nil || t.Kind != value.RecordKind {
		return nil, nil
	}
	if found := t.Record.Field(field); found != nil {
		return found, nil
	}
	return nil, diag.UnknownArgument.Usagef("%s has no field called %s", owner, field).
		Advise(names.SuggestOrList(field, t.Record.FieldNames(), "Its fields are"))
}

// recordCalled returns the record that a global holds or that has a name, for choice one with a field. Its type is
// nil if there is none.
func (g *Game) recordCalled(name, field string) (t *value.Type, record value.Value) {
	global := g.program.Global(name)
	if global != nil && global.Type.Kind == value.RecordKind && g.start.Known[global.Index] {
		return global.Type, g.world.Globals[global.Index]
	}
	for _, kind := range g.program.Records {
		if !goesByName(kind) || t != nil && t.Record.Field(field) != nil {
			continue
		}
		all := g.recordsOf(kind)
		if found := all.Called(g.world.Heap, withItsSpaces(all, g.world.Heap, name)); len(found) == 1 {
			t, record = kind, found[0]
		}
	}
	return t, record
}

// setField changes a field in the question's world alone.
func (q *question) setField(a assignment, named bindings) error {
	owner, name := cutField(a.name)
	t, record := q.recordCalled(owner, name)
	for _, s := range named {
		if names.Loose(s.local.Name) == names.Loose(owner) {
			t, record = s.local.Type, s.node.Value
		}
	}
	if t == nil || t.Record.Field(name) == nil {
		return diag.MissingArgument.Usagef("%s needs a value for %s", a, owner).Hintf("Add %s=NAME.", owner)
	}
	v, mistakes := q.argument(&ir.Local{Name: a.name, Type: a.t}, a.text, &q.world, View{})
	if mistakes.Failed() {
		return mistakes
	}
	q.world.Heap = slices.Clone(q.world.Heap)
	q.world.Heap[int(record.N)+t.Record.Field(name).Index] = v
	return nil
}
