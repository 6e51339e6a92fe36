// Package check gives every name a type and lowers the rules to a program.
//
// Declarations come in any order, so whatever is needed is worked out on demand. A rule
// that does not declare its result is checked twice: a trial pass, whose messages are thrown
// away, finds the type, and the real pass then knows it, even inside a recursion. A mistake
// has the type Unknown, which fits anything, so that it causes no further messages. What
// may throw dice or change state is checked last, once every call is known.
//
// A column of cells such as 4+ is text until something needs a number of it. That marks the
// column, and the whole is checked afresh, so no other part need know of such columns.
package check

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A Checker holds a checked program, and can check further commands against it.
type Checker struct {
	Program *ir.Program

	merged *layers.Rules
	diags  *diag.List
	tactic map[string]source.Span // choices' defaults, in place of the file's
	notes  *notes                 // nil unless an editor asks

	types   map[*layers.Def]*value.Type
	words   map[string][]wordSet // the sets that each word is in
	fields  map[*value.Field]*declared
	globals map[*layers.Def]*global
	rules   map[*layers.Def]*rule
	texts   textColumns

	queue     []*rule // those whose bodies are yet to be checked
	trials    []*rule // those whose results were unknown in the trial now under way
	depth     int     // of trials
	funcs     []*ir.Func
	demands   []func() *diag.Diagnostic // checks that must wait for the effects of every rule
	blamed    []blame
	misfits   []*layers.Def // replacements that this pass has marked as broken
	stillText []*textColumn // the columns that this pass has left as text, though they could be numbers
}

// mostPasses bounds the search for columns that are used as numbers. Past it, the user is told to head them so.
const mostPasses = 40

// Check checks merged rules. The program is whole only if no error is added to diags.
// Tactics maps the names of choices to expressions that stand in for their defaults.
func Check(merged *layers.Rules, tactics map[string]source.Span, diags *diag.List) *Checker {
	return checkFully(merged, fullTactics(merged, tactics, diags), nil, diags)
}

func checkFully(merged *layers.Rules, tactics map[string]source.Span, editor *Editor, diags *diag.List) *Checker {
	texts := textColumns{}
	for pass := 1; ; pass++ {
		found := slices.Clone(*diags)
		known := texts.usedAsNumbers()
		c := checkOnce(merged, tactics, texts, newNotes(editor), &found)
		c.unbreak()
		if texts.usedAsNumbers() == known && len(c.stillText) > 0 && len(merged.Layers) > 1 {
			checkOnce(merged, tactics, texts, nil, new(diag.List)).tryBases()
		}
		if texts.usedAsNumbers() == known || pass == mostPasses {
			c.warnOfUnthrownDice()
			c.excuse(len(*diags))
			*diags = found
			return c
		}
	}
}

// unbreak undoes the one change that a pass makes to the merged rules, so that the next reports the same mistakes.
func (c *Checker) unbreak() {
	for _, def := range c.misfits {
		def.Broken = false
	}
}

// tryBases checks the examples and rules that variants have put aside, only for the uses that they make of columns.
// So a base's cells mean the same under any variant. It spoils the program.
func (c *Checker) tryBases() {
	for _, layer := range c.merged.Layers {
		for _, d := range layer.Decls {
			if d.Keyword == "example" && layer != c.merged.Main {
				c.diags = new(diag.List)
				c.example(d)
			}
		}
	}
	for _, def := range c.merged.Defs {
		for old := def.Beneath; old != nil && old.Space() == layers.Called; old = old.Beneath {
			if old.Mode == syntax.Amend && len(old.Grids) > 0 && old.Whole() == def.Whole() {
				continue // all its rows are in the top version
			}
			c.diags = new(diag.List)
			c.use(c.ruleOf(old))
			c.drain()
		}
	}
	c.unbreak()
}

func checkOnce(
	merged *layers.Rules, tactics map[string]source.Span, texts textColumns, notes *notes, diags *diag.List,
) *Checker {
	c := &Checker{
		Program: newProgram(merged), merged: merged, diags: diags, tactic: tactics, texts: texts, notes: notes,
		types: map[*layers.Def]*value.Type{}, words: map[string][]wordSet{}, fields: map[*value.Field]*declared{},
		globals: map[*layers.Def]*global{}, rules: map[*layers.Def]*rule{},
	}
	c.noteDeclarations()
	c.declareTypes()
	for _, def := range merged.Defs {
		c.declare(def)
	}
	c.drain()
	c.Program.Start = c.start(merged.Start)
	c.declareParts()
	c.markCarried()
	for _, d := range merged.Examples {
		before := len(*c.diags)
		c.Program.Examples = append(c.Program.Examples, c.example(d))
		c.excuse(before)
	}
	c.finish()
	c.checkCircles()
	c.blameVariants()
	c.checkTactics()
	c.checkTraps()
	return c
}

func newProgram(merged *layers.Rules) *ir.Program {
	main := merged.Main
	p := &ir.Program{Name: main.Name.Text, Title: main.Title, Help: main.Help, Main: main.Source, Defaults: map[*value.Field]*ir.Func{}}
	for _, layer := range merged.Layers {
		p.Layers = append(p.Layers, layer.Source)
	}
	p.Sample = reference(merged.Sample)
	return p
}

func written(def *layers.Def) ir.Written {
	w := ir.Written{Keyword: def.Keyword, Part: def.Part, Name: def.Name.Text, Help: def.Help, Spans: def.Written}
	for old := def.Beneath; old != nil; old = old.Beneath {
		w.FormerHelp = cmp.Or(w.FormerHelp, old.Help)
		w.FormerNames = append(w.FormerNames, syntax.Mentions(old.Written[len(old.Written)-1])...)
	}
	return w
}

func (c *Checker) declare(def *layers.Def) {
	p := c.Program
	p.Written = append(p.Written, written(def))
	switch def.Space() {
	case layers.Types:
		if record := c.types[def].Record; record != nil {
			c.settleFields(record)
		}
	case layers.Values:
		g := c.globalOf(def)
		g.Init, g.Type = c.valueOf(g.declared), c.typeOf(g.declared)
	case layers.Called:
		p.Rules = append(p.Rules, c.use(c.ruleOf(def)))
	case layers.Questions:
		p.Questions = append(p.Questions, c.question(def))
	}
}

func (c *Checker) errorf(code diag.Code, at source.Span, format string, args ...any) *diag.Diagnostic {
	return c.diags.Add(code.Errorf(at, format, args...))
}

// drain checks the body of every rule that has been used.
func (c *Checker) drain() {
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		c.checkBody(c.queue[0])
	}
}

// finish does what must wait until every call is known.
func (c *Checker) finish() {
	c.drain()
	ir.Spread(c.funcs)
	for _, demand := range c.demands {
		if problem := demand(); problem != nil {
			c.diags.Add(problem)
		}
	}
	c.funcs, c.demands = nil, nil
}

// fragment makes something to call of a node, which borrows any locals that it needs.
func (c *Checker) fragment(body *ir.Node) *ir.Func {
	f := ir.Wrap(body)
	c.funcs = append(c.funcs, f)
	return f
}

func (c *Checker) start(call syntax.Expr) *ir.Func {
	if call == nil {
		return nil
	}
	f := c.fragment(c.scope().expr(call, nil))
	f.Name = "start"
	return f
}

func (c *Checker) question(def *layers.Def) *ir.Question {
	s, at := c.scope(), ir.At(def.Name.Span)
	steps, asked := at.Steps(), at.Broken()
	if !def.Broken {
		if def.After != nil {
			steps.Add(s.expr(def.After, nil))
		}
		asked = s.value(def.Value, nil)
	}
	ask := c.fragment(steps.Give(asked))
	q := &ir.Question{Part: def.Part, Name: def.Name.Text, Title: def.Title, Help: def.Help, Ask: ask}
	if !def.Broken && def.Given != nil {
		q.Given = s.narrowing(def.Given, asked.Type)
	}
	return q
}

// narrowing checks the condition of a question whose value is a t.
func (s *scope) narrowing(x syntax.Expr, t *value.Type) *ir.Condition {
	result := &ir.Local{Name: ir.ResultName, Type: t}
	if !s.isValue(syntax.Name{Text: ir.ResultName, Span: x.Span()}) {
		// It is declared nowhere, so an editor is not told of it as bind would.
		s.locals[ir.ResultName] = []*ir.Local{result}
	}
	text := strings.Join(strings.Fields(x.Span().Text()), " ")
	return &ir.Condition{Text: text, Result: result, Test: s.fragment(s.condition(x))}
}

// Command checks an expression that the user typed, or the umpire's `set` statement.
func (c *Checker) Command(typed source.Span, find loaded.Finder, bound ...*ir.Local) (*ir.Func, diag.List) {
	c.diags = new(diag.List)
	s := c.scope()
	s.find = find
	for _, local := range bound {
		s.bind(local)
	}
	typed = c.merged.Typed(typed, "")
	var lower func(*scope) *ir.Node
	if set := syntax.ParseSet(typed, c.diags); set != nil {
		lower = func(s *scope) *ir.Node { return s.statement(set) }
	} else if len(*c.diags) == 0 {
		x := syntax.ParseExpr(typed, c.diags)
		lower = func(s *scope) *ir.Node { return s.expr(x, nil) }
	} else {
		return nil, *c.diags
	}
	if len(c.stillText) > 0 {
		s.findConversions(func(trial *scope) { lower(trial) })
	}
	f := c.fragment(lower(s))
	c.finish()
	return f, *c.diags
}

func (c *Checker) checkTactics() {
	for name, text := range c.tactic {
		if c.Program.Choice(name) == nil && !c.diags.Failed() {
			c.errorf(diag.UnknownChoice, text, "the rules have no choice called %s", name).
				Advise(names.SuggestOrList(name, c.Program.ChoiceNames(), "Their choices are"))
		}
	}
}

// checkCircles reports settings whose values depend on themselves.
func (c *Checker) checkCircles() {
	const visiting, visited = 1, 2
	state := map[*ir.Global]int{}
	var visit func(g *ir.Global)
	visit = func(g *ir.Global) {
		if state[g] == visiting && !g.Type.IsUnknown() {
			c.diags.Add(circular(syntax.Name{Text: g.Name, Span: g.Span}))
		}
		if state[g] != 0 || g.Init == nil || g.Kind != ir.Setting {
			return
		}
		state[g] = visiting
		for _, read := range g.Init.Reads() {
			visit(read)
		}
		state[g] = visited
	}
	for _, g := range c.Program.Globals {
		visit(g)
	}
}

func circular(name syntax.Name) *diag.Diagnostic {
	return diag.CircularValue.Errorf(name.Span, "the value of %s depends on itself", name.Text).
		Hintf("Give it a value of its own. In a variant, base.%s is the value beneath.", name.Text)
}
