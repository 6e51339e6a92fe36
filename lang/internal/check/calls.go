package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
	"rulesrun/stdlib"
)

func (s *scope) call(x *syntax.Call, hint *value.Type) *ir.Node {
	if member, ok := x.Fun.(*syntax.Member); ok && member.Name.Key() == "on_turn" {
		s.noteBuiltin(member.Name, specials["on_turn"])
		return s.onTurn(x, member.X)
	}
	if ident, ok := x.Fun.(*syntax.Ident); ok {
		name := ident.Name
		s.offerRules(name)
		def, builtin, record := s.merged.Find(layers.Called, name), stdlib.Find(name.Text), s.merged.Find(layers.Types, name)
		weighs := name.Key() == "odds" || name.Key() == "mean"
		hides := func(def *layers.Def) bool { return def != nil && (builtin == nil && !weighs || s.sees(name, def)) }
		switch {
		case hides(def):
		case hides(record) && record.Keyword == "record":
			s.noteDef(name, record)
			return s.construct(x, s.types[record])
		case builtin != nil:
			s.noteBuiltin(name, builtin)
			return stdlib.Lower(builtin, ir.At(x.Span()), &builtinCall{scope: s, call: x, builtin: builtin}, hint)
		case weighs:
			s.noteBuiltin(name, specials[name.Key()])
			return s.weigh(x, name)
		}
	}
	r := s.callee(x.Fun)
	if r == nil || r.def.Broken {
		return s.skip(x)
	}
	result := s.resultOf(r)
	return s.callRule(x, s.use(r)).As(result)
}

// skip stands for a call that could not be made.
func (s *scope) skip(x *syntax.Call) *ir.Node { return ir.At(x.Span()).Broken() }

// callee finds the rule that NAME or base.NAME calls, or reports why it cannot.
func (s *scope) callee(fun syntax.Expr) *rule {
	var def *layers.Def
	switch fun := fun.(type) {
	case *syntax.Ident:
		if def = s.merged.Find(layers.Called, fun.Name); def == nil {
			s.unknownRule(fun.Name)
		}
		s.noteDef(fun.Name, def)
	case *syntax.Member:
		if owner, ok := fun.X.(*syntax.Ident); ok && s.isBase(owner) {
			def = s.beneath(layers.Called, fun.Name)
		} else if d := s.misspeltPart(fun); d != nil {
			s.diags.Add(d)
		} else {
			d := s.errorf(diag.NotCallable, fun.Name.Span, "%s cannot be called with a dot", fun.Name.Text).
				Hintf("Write %s(%s, …).", fun.Name.Text, names.Short(fun.X.Span().Text()))
			suggest(d, fun.Name.Span, []string{"on_turn"})
			s.salvage(fun)
		}
	}
	if def == nil {
		return nil
	}
	r := s.ruleOf(def)
	s.signature(r)
	s.called[r] = true
	return r
}

var otherRules = map[string]string{
	"len": "count(list)", "length": "count(list)", "size": "count(list)", "total": "sum(list)", "random": "die(6) or pick(list)",
	"rand": "die(6) or pick(list)", "filter": "u in units where u.stands > 0", "print": `say "Text"`, "int": "floor(x)",
	"ceiling": "ceil(x)", "roundup": "ceil(x)", "rounddown": "floor(x)", "average": "sum(list) / count(list)", "d": "die(n)",
	"randbetween": "dice, such as d6, or die(n)", "rnd": "dice, such as d6, or die(n)", "countif": "count(list, it > 3)",
	"sumif": "sum(x in list where x > 3)", "iif": "if CONDITION then ONE else OTHER", "large": "highest(list, 3)", "small": "lowest(list, 3)",
	"vlookup": "a table, and call it by its name", "hlookup": "a table, and call it by its name", "lookup": "a ladder, and call it by its name",
	"concatenate": `the values in braces, as in "Turn {turn}"`,
}

func (s *scope) unknownRule(name syntax.Name) {
	d := s.errorf(diag.UnknownRule, name.Span, "there is no rule called %s", name.Text)
	switch {
	case s.terse():
	case s.lacksPart(name, layers.Called, layers.Types) != nil:
		*d = *s.lacksPart(name, layers.Called, layers.Types)
	case s.isValue(name):
		d.Code = diag.NotCallable
		d.Message = name.Text + " is a value, not a rule, so it takes no round brackets"
		d.Hintf("Write %[1]s alone, or %[1]s[…] for an item of a list.", name.Text)
	case otherRules[name.Key()] != "":
		d.Hintf("Write %s.", otherRules[name.Key()])
	default:
		builtins := names.Of(stdlib.All(), func(b *stdlib.Builtin) string { return b.Name })
		records := slices.DeleteFunc(s.merged.Names(layers.Types, name.Span), func(record string) bool {
			return s.setCalled(syntax.Name{Text: record, Span: name.Span}) != nil
		})
		d.Hintf("Declare it as a table, a formula or a procedure.")
		suggest(d, name.Span, slices.Concat(s.merged.Names(layers.Called, name.Span), records, builtins))
	}
}

func (s *scope) onTurn(x *syntax.Call, arrival syntax.Expr) *ir.Node {
	r := s.callee(arrival)
	switch {
	case r == nil && !s.diags.Failed():
		return s.fail(diag.NotCallable.Errorf(x.Span(), "on_turn follows the name of an arrival").
			Hintf("Write it as in reserves.on_turn(3)."))
	case r == nil || r.def.Broken:
		return s.skip(x)
	case r.onTurn == nil:
		return s.fail(diag.NotCallable.Errorf(x.Span(), "%s is not an arrival, so it has no on_turn", r.Name).
			Hintf("Write %s(…).", r.Name))
	}
	s.use(r)
	return s.callRule(x, r.onTurn)
}

func (s *scope) callRule(x *syntax.Call, f *ir.Func) *ir.Node {
	return s.pass(x, f.Name, f.Params, func(at ir.At, args []*ir.Node) *ir.Node {
		n := at.Call(f, args...)
		if n.Type == nil { // its trial is under way
			n.Type = value.Unknown
		}
		return n
	})
}

func (s *scope) construct(x *syntax.Call, t *value.Type) *ir.Node {
	if t.Record.Incomplete {
		return s.skip(x).As(t)
	}
	var params []*ir.Local
	for _, field := range t.Record.Fields {
		params = append(params, &ir.Local{Name: field.Name, Span: field.Span, Type: s.fieldType(field), Default: s.valueOf(s.fields[field])})
	}
	return s.pass(x, t.Record.Name, params, func(at ir.At, args []*ir.Node) *ir.Node { return at.Node(ir.New, t, args...) }).As(t)
}

// match returns the parameter that each argument is for, or reports why it cannot.
func (s *scope) match(x *syntax.Call, usage string, params []string, variadic bool) ([]int, bool) {
	places, named := make([]int, len(x.Args)), false
	for i, arg := range x.Args {
		var problem *diag.Diagnostic
		if places[i] = i; arg.Name.Text != "" {
			named, places[i] = true, slices.IndexFunc(params, func(p string) bool { return names.Fold(p) == arg.Name.Key() })
		}
		switch {
		case places[i] < 0:
			problem = diag.UnknownArgument.Errorf(arg.Name.Span, "%s takes nothing called %s",
				x.Fun.Span().Text(), arg.Name.Text)
			suggest(problem.Advise(usage), arg.Name.Span, params)
		case named && arg.Name.Text == "":
			problem = diag.ArgumentOrder.Errorf(arg.Value.Span(),
				"a value without a name cannot follow one with a name").Hintf("Put the named ones last.")
		case named && slices.Contains(places[:i], places[i]):
			problem = diag.RepeatedArgument.Errorf(arg.Name.Span, "%s is given twice", arg.Name.Text).Advise(usage)
		case places[i] >= len(params) && !variadic:
			problem = diag.ExtraArgument.Errorf(arg.Value.Span(), "%s takes %s, but is given %d",
				x.Fun.Span().Text(), names.Count(len(params), "value"), len(x.Args)).Advise(usage)
		}
		if problem != nil {
			s.diags.Add(problem)
			return nil, false
		}
	}
	return places, true
}

// pass checks a call's arguments, which are worked out in the order written, and fills in the defaults.
func (s *scope) pass(x *syntax.Call, name string, params []*ir.Local, finish func(ir.At, []*ir.Node) *ir.Node) *ir.Node {
	at, paramNames := ir.At(x.Span()), names.Of(params, func(p *ir.Local) string { return p.Name })
	usage := "It is used like this: " + name + "(" + strings.Join(paramNames, ", ") + ")"
	defer s.offerParameters(x, params)
	places, ok := s.match(x, usage, paramNames, false)
	if !ok {
		return at.Broken()
	}
	args, steps := make([]*ir.Node, len(params)), at.Steps()
	for i, place := range places {
		p := params[place]
		s.noteLocal(x.Args[i].Name.Span, p)
		if args[place] = s.argument(x.Args[i].Value, p, name); !slices.IsSorted(places) {
			args[place] = steps.Hold(args[place])
		}
	}
	for i, p := range params {
		switch {
		case args[i] != nil:
		case p.Default != nil:
			args[i] = at.Value(p.Default)
		default:
			return s.fail(s.missing(x, name, p).Advise(usage))
		}
	}
	return steps.Give(finish(at, args))
}

func (s *scope) argument(x syntax.Expr, p *ir.Local, rule string) *ir.Node {
	n := s.expr(x, p.Type)
	before := len(*s.diags)
	n = s.fit(n, p.Type, p.Name+", in "+rule+",")
	if len(*s.diags) > before && p.Type == value.Number {
		(*s.diags)[before].See(p.Span, "a parameter is a number unless it is given a type")
	}
	return n
}

// missing reports an argument that was left out. If a variant added it, the fault is the variant's.
func (s *scope) missing(x *syntax.Call, name string, p *ir.Local) *diag.Diagnostic {
	if here := s.Program.Layer(x.Span().File); here >= 0 && s.Program.Layer(p.Span.File) > here {
		return diag.BreaksBase.Errorf(p.Span, "%s needs a default, since the base does not give it", p.Name).
			See(x.Span(), "left out here")
	}
	return diag.MissingArgument.Errorf(x.Span(), "%s needs a value for %s", name, p.Name)
}

// A builtinCall lets a built-in check its arguments.
type builtinCall struct {
	*scope
	call    *syntax.Call
	builtin *stdlib.Builtin
	args    []syntax.Expr
	item    itemName
}

func (b *builtinCall) Match(params []string, least int, variadic bool) (int, bool) {
	usage := "It is used like this: " + b.builtin.Usage
	places, ok := b.match(b.call, usage, params, variadic)
	if !ok {
		return 0, false
	}
	for i, place := range places {
		if place != i {
			b.errorf(diag.ArgumentOrder, b.call.Args[i].Name.Span, "%s takes its values in order: %s",
				b.builtin.Name, strings.Join(params, ", ")).Advise(usage)
			return 0, false
		}
		b.args = append(b.args, b.call.Args[i].Value)
	}
	if len(places) < least {
		b.errorf(diag.MissingArgument, b.call.Span(), "%s needs %s, but is given %d",
			b.builtin.Name, names.Count(least, "value"), len(places)).Advise(usage)
	}
	return len(places), len(places) >= least
}

func (b *builtinCall) Check(i int, hint *value.Type) *ir.Node { return b.expr(b.args[i], hint) }

func (b *builtinCall) Need(i int, want *value.Type) *ir.Node {
	return b.need(b.args[i], want, "for "+b.builtin.Name+" this")
}

func (b *builtinCall) Alike(hint *value.Type) ([]*ir.Node, *value.Type) {
	nodes := b.alike(b.args, hint)
	return nodes, b.common(nodes, "the values given to "+b.builtin.Name)
}

func (b *builtinCall) Items(hint *value.Type) *ir.Node {
	item, list := b.nameItems(b.args[0])
	b.item = item
	return b.expr(list, hint)
}

func (b *builtinCall) Thrown(hint *value.Type) (thrown *ir.Node) {
	b.item, thrown = b.nameThrow(b.args[0], hint)
	return thrown
}

func (b *builtinCall) Place(i int, steps *ir.Steps) (*ir.Node, func(*ir.Node) *ir.Node) {
	x := syntax.Bare(b.args[i])
	if problem := b.cannotTakeFrom(x, b.builtin.Name); problem != nil {
		return b.fail(problem), nil
	}
	p := b.place(x, steps)
	if p == nil {
		return ir.At(x.Span()).Broken(), nil
	}
	return p.get.As(p.t.Unbounded()), func(v *ir.Node) *ir.Node { return midway(p.put(v), b.call.Span()) }
}

func (b *builtinCall) Fields(record *ir.Node) (fields []*ir.Node) {
	for _, field := range record.Type.Record.Fields {
		fields = append(fields, b.fieldOf(ir.At(record.Span), record, field))
	}
	return fields
}

func (b *builtinCall) WithIt(it *ir.Local, check func()) { b.withItem(b.item, it, check) }

func (b *builtinCall) Report(d *diag.Diagnostic) { b.diags.Add(d) }

func (b *builtinCall) Repeated(n *ir.Node) {
	b.forbid(n, ir.Changes|ir.Chooses, "what "+b.builtin.Name+" throws")
	b.demand(func() *diag.Diagnostic {
		if n.Effects()&(ir.Throws|ir.Changes|ir.Chooses) != 0 || b.isBroken(n) {
			return nil
		}
		d := diag.NeedsDice.Errorf(n.Span, "%s throws no dice, so %s would only get the same again",
			names.Short(n.Span.Text()), b.builtin.Name).
			Hintf("Give it the dice themselves, as in %s.", b.builtin.Usage)
		return b.adviseThrowing(d, n)
	})
}

// isBroken reports whether a mistake may be hiding some of what n does.
func (s *scope) isBroken(n *ir.Node) (broken bool) {
	(&ir.Func{Body: n}).Reach(func(n *ir.Node) { broken = broken || n.Op == ir.Broken })
	return broken
}
