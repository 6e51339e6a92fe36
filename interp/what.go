package interp

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// resolve turns what the user typed into something to run. Arguments may add records to the world.
// An expression may use the bound names.
func (g *Game) resolve(
	what string, args []string, world *machine.World, view View, bound ...*ir.Local,
) (*ir.Func, error) {
	what, err := g.fullName(what)
	if err != nil {
		return nil, err
	}
	typed := source.Argument("command", strings.TrimSpace(what)).Whole()
	if rule := g.ruleCalled(typed.Text()); rule != nil {
		return g.callOf(rule, typed, args, world, view)
	}
	f, err := g.expression(typed, world, view, bound...)
	if err == nil && len(args) > 0 {
		return nil, g.extraArgument(typed.Text(), args[0])
	}
	return f, err
}

// extraArgument explains one that follows something other than a rule's name.
func (g *Game) extraArgument(what, arg string) *diag.Diagnostic {
	name, _, named := strings.Cut(arg, "=")
	problem := diag.ExtraArgument.Usagef("%s can only follow the name of a rule", arg)
	switch {
	case settable(g.program, name):
		return problem.Offer(diag.GiveSetting, arg)
	case !named:
		return problem.Hintf("Give the name alone, and then each name=value.")
	}
	return diag.ExtraArgument.Usagef("%s is not used in %s", name, names.Short(what)).Advise(
		names.Suggest(name, g.program.GlobalNames(ir.Setting)),
		"Leave "+arg+" out. If it is a value for a rule, give the rule's name alone, and then each name=value.")
}

// fullName puts its part's name before that of a rule or a question, if it was left off.
// Anything else stays as it was typed.
func (g *Game) fullName(what string) (string, error) {
	if len(g.program.Parts) == 0 || g.program.Global(what) != nil {
		return what, nil
	}
	name, ending := strings.TrimSpace(what), ""
	if arrival, tested := strings.CutSuffix(names.Fold(name), ".on_turn"); tested {
		name, ending = arrival, ".on_turn"
	}
	// A rule beats a question of its name, so they are not rivals within one part.
	full, problem := g.program.FullName(name, slices.Concat(
		names.Of(g.program.Rules, func(f *ir.Func) string { return f.Name }),
		names.Of(g.program.Questions, func(q *ir.Question) string { return q.Name }),
	))
	switch {
	case problem != nil:
		return what, problem
	case full == name:
		return what, nil
	}
	return full + ending, nil
}

// ruleCalled returns the rule that some typed text names, or nil.
func (g *Game) ruleCalled(name string) *ir.Func {
	name, _ = g.fullName(name) // if it is in doubt it names none, and resolve says why
	if arrival, tested := strings.CutSuffix(names.Fold(name), ".on_turn"); tested {
		if rule := g.rule(arrival); rule != nil && rule.Arrival != nil {
			return rule.Arrival.OnTurn
		}
	}
	if strings.Contains(name, " -") || strings.HasPrefix(name, "-") {
		return nil
	}
	return g.rule(name)
}

// rule returns the rule of that name or, failing that, of one that differs only in its gaps.
func (g *Game) rule(name string) *ir.Func {
	return cmp.Or(g.byName[names.Fold(name)], g.byName[names.Loose(name)])
}

func (g *Game) expression(typed source.Span, world *machine.World, view View, bound ...*ir.Local) (*ir.Func, error) {
	text := typed.Text()
	if text == "" {
		return g.opening()
	}
	if question := g.program.Question(text); question != nil {
		return question.Ask, nil
	}
	directory := value.NewDirectory(g.program.Records)
	find := func(t *value.Type, name string) (value.Value, error) {
		all := directory.Of(world.Heap, t)
		return all.Named(world.Heap, withItsSpaces(all, world.Heap, name))
	}
	if view.limited {
		if err := g.screenNames(typed, find, view); err != nil {
			return nil, err
		}
	}
	f, diags := g.rules.Command(typed, find, bound...)
	dotted := func(r rune) bool { return r == '.' && len(g.program.Parts) > 0 }
	oneWord := !strings.ContainsFunc(text, func(r rune) bool { return !names.IsLetter(r) && !dotted(r) })
	if diags.Failed() && oneWord && diags[0].Code == diag.UnknownName {
		return nil, g.nothingCalled(text)
	}
	if diags.Failed() && !view.limited {
		g.offerPicking(diags[0], typed, world)
	}
	return f, diags.Err()
}

// withItsSpaces returns the name that such as Old_Guard stands for, or else the name as it is.
func withItsSpaces(all *value.Index, heap value.Heap, name string) string {
	spaced := names.Spaced(name)
	if spaced != name && len(all.Called(heap, name)) == 0 && len(all.Called(heap, spaced)) > 0 {
		return spaced
	}
	return name
}

// offerPicking says how to write a record's name, if a mistake is in one that cannot stand bare in an expression.
func (g *Game) offerPicking(d *diag.Diagnostic, typed source.Span, world *machine.World) {
	text, best := names.Fold(typed.Text()), ""
	if d.Span.Text() == "" {
		return
	}
	for _, list := range g.program.Globals {
		item := list.Type.Item
		if item == nil || item.Kind != value.RecordKind || !goesByName(item) || !g.start.Known[list.Index] {
			continue
		}
		for _, name := range world.Heap.PrintAll(item, world.Globals[list.Index].Items()) {
			before, _, found := strings.Cut(text, names.Fold(name))
			quoted := strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
			atFault := strings.Contains(names.Fold(name), names.Fold(d.Span.Text()))
			if found && !quoted && atFault && !isOneWord(name) && len(name) > len(best) {
				best = name
				d.Hintf("To pick one by its name, write %s[%s]", list.Name, inQuotes(name))
				d.Fix = nil
			}
		}
	}
}

func isOneWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !names.IsLetter(r) })
}

// inQuotes uses single quotes where it can, since they need no care inside a shell's double ones.
func inQuotes(text string) string {
	if strings.Contains(text, "'") {
		return `"` + text + `"`
	}
	return "'" + text + "'"
}

func (g *Game) nothingCalled(name string) error {
	known := slices.Concat(
		names.Of(g.program.Rules, func(f *ir.Func) string { return f.Name }),
		names.Of(g.program.Questions, func(q *ir.Question) string { return q.Name }),
		names.Of(g.program.Globals, func(g *ir.Global) string { return g.Name }),
	)
	problem := diag.UnknownName.Usagef("the rules have nothing called %s", name)
	if near := names.NearestFull(name, known); near != "" {
		return problem.Hintf("Did you mean %s?", near)
	}
	return problem.Offer(diag.ListRules, "")
}

// opening returns what runs when nothing is named: the start, or else each rule that needs no arguments.
func (g *Game) opening() (*ir.Func, error) {
	if g.program.Start != nil {
		return g.program.Start, nil
	}
	rules := g.readyRules()
	switch len(rules) {
	case 0:
		return nil, g.nothingReady("run", "no `start`")
	case 1:
		return ir.Wrap(callWithDefaults(rules[0])), nil
	}
	at := ir.At{}
	steps, row := at.Steps(), &value.Type{Kind: value.RowKind, Record: &value.Record{}}
	var results []*ir.Node
	for _, rule := range rules {
		if rule.Result.Kind == value.NothingKind {
			steps.Add(callWithDefaults(rule))
			continue
		}
		row.Record.Add(&value.Field{Name: rule.Name, Title: rule.Name, Type: rule.Result})
		results = append(results, steps.Hold(callWithDefaults(rule)))
		steps.Add(at.Tell(ir.Say, ops.Format(at, at.Text(rule.Name+": "), results[len(results)-1])))
	}
	if len(results) == 0 {
		return ir.Wrap(steps.Give(at.Do())), nil
	}
	return ir.Wrap(steps.Give(ops.Listing(at, row, results...))), nil
}

// readyRules returns the rules that need no arguments, less any helper procedures if there are others.
func (g *Game) readyRules() []*ir.Func {
	ready := slices.DeleteFunc(slices.Clone(g.program.Rules), (*ir.Func).NeedsArguments)
	helper := func(f *ir.Func) bool {
		return f.Kind == ir.ProcedureKind && f.Title == "" && f.Result.Kind == value.NothingKind
	}
	if slices.ContainsFunc(ready, func(f *ir.Func) bool { return !helper(f) }) {
		return slices.DeleteFunc(ready, helper)
	}
	return ready
}

func (g *Game) nothingReady(verb, lack string) error {
	d := diag.NothingToRun.Usagef("say what to %s: the rules have %s, and no rule that needs no values", verb, lack).
		Hintf("Give a rule's name, or an expression such as 2d6.")
	if len(g.program.Rules) > 0 {
		d.Hintf("For instance: %s", g.entry(g.program.Rules[0], Public()).Try())
	}
	return d
}

func callWithDefaults(rule *ir.Func) *ir.Node {
	at := ir.At(source.Argument("command", rule.Name).Whole())
	args := make([]*ir.Node, len(rule.Params))
	for i, p := range rule.Params {
		args[i] = at.Value(p.Default)
	}
	return at.Call(rule, args...)
}

func paramIndex(rule *ir.Func, name string) int {
	return slices.IndexFunc(rule.Params, func(p *ir.Local) bool { return names.Loose(p.Name) == names.Loose(name) })
}

// callOf makes a call of a rule from arguments that are each "name=value".
func (g *Game) callOf(
	rule *ir.Func, typed source.Span, args []string, world *machine.World, view View,
) (*ir.Func, error) {
	if err := view.mayRun(rule, typed.Text()); err != nil {
		return nil, err
	}
	var diags diag.List
	var bare []string
	stranger := false // some name that must be the side's own is nobody's
	at, nodes := ir.At(typed), make([]*ir.Node, len(rule.Params))
	for _, arg := range args {
		name, text, named := strings.Cut(arg, "=")
		switch i := paramIndex(rule, name); {
		case !named:
			bare = append(bare, arg)
		case i < 0:
			diags.Add(g.strayArgument(rule, name, arg))
		case nodes[i] != nil:
			diags.Add(diag.RepeatedArgument.Usagef("%s is given twice", name)).
				Hintf("For a list, put commas between the items.")
		default:
			v, mistakes := g.argument(rule.Params[i], text, world, view)
			if view.boundBy(rule) && guards(rule, i) && slices.ContainsFunc(mistakes, isNaming) {
				stranger = true
				mistakes = slices.DeleteFunc(mistakes, isNaming)
			}
			nodes[i] = at.Const(rule.Params[i].Type, v)
			diags = append(diags, mistakes...)
		}
	}
	if len(bare) > 0 {
		diags.Add(g.bareArguments(rule, bare, nodes, view))
	}
	if missing := fillDefaults(rule, at, nodes); len(missing) > 0 && len(diags) == 0 {
		diags.Add(diag.MissingArgument.Usagef("%s needs a value for %s", rule.Name, names.Join(missing, "and"))).
			Hintf("For instance: %s", g.entry(rule, view).Try())
	}
	switch {
	case diags.Failed():
		return nil, diags
	case stranger:
		return nil, notYours(rule, view)
	}
	return ir.Wrap(at.Call(rule, nodes...)), nil
}

func isNaming(d *diag.Diagnostic) bool { return d.Naming }

// argument reads the value of a parameter. Only the umpire may bring new records into the game with one.
func (g *Game) argument(p *ir.Local, text string, world *machine.World, view View) (value.Value, diag.List) {
	typed := source.Argument(p.Name, text).Whole()
	if !view.limited {
		v, err := scenario.Typed(g.program, world, g.rules.Files, typed, p.Type, p.Name)
		return v, diag.From(err)
	}
	files, before := &noFiles{}, len(world.Heap)
	v, err := scenario.Typed(g.program, world, files, typed, p.Type, p.Name)
	if files.asked || len(world.Heap) > before {
		const only = "only the umpire may write a record out, or take records from a spreadsheet. Give %s by name."
		return v, diag.List{umpiresOnly(only, p.Name)}
	}
	return v, diag.From(err)
}

// fillDefaults gives its default to each parameter that has no node, and returns the names of those with none.
func fillDefaults(rule *ir.Func, at ir.At, nodes []*ir.Node) (missing []string) {
	for i, p := range rule.Params {
		if nodes[i] == nil && p.Default != nil {
			nodes[i] = at.Value(p.Default)
		} else if nodes[i] == nil {
			missing = append(missing, p.Name)
		}
	}
	return missing
}

// bareArguments explains the arguments that have no "name=". Given has a node for each parameter that was named.
func (g *Game) bareArguments(rule *ir.Func, bare []string, given []*ir.Node, view View) *diag.Diagnostic {
	if i := paramIndex(rule, bare[0]); len(bare) == 1 && i >= 0 && given[i] == nil {
		p := g.entry(rule, view).Params[i]
		return diag.NamelessValue.Usagef("%s needs a value", p.Name).
			Hintf("For instance: %s=%s", p.Name, names.Shell(p.Sample))
	}
	d := diag.NamelessValue.Usagef("%s needs a name in front", names.Quote(bare[0]))
	if len(bare) > 1 {
		d = diag.NamelessValue.Usagef("%s each need a name in front", names.Some(names.Of(bare, names.Quote), "and"))
	}
	return d.Hintf("For instance: %s. Put quotes round a value with spaces.", g.entry(rule, view).Try())
}

func (g *Game) strayArgument(rule *ir.Func, name, arg string) *diag.Diagnostic {
	d := diag.UnknownArgument.Usagef("%s takes nothing called %s", rule.Name, name)
	if settable(g.program, name) {
		return d.Offer(diag.GiveSetting, arg)
	}
	params := names.Of(rule.Params, func(p *ir.Local) string { return p.Name })
	return d.Advise(names.SuggestOrList(name, params, "It takes"), "It takes no values.")
}
