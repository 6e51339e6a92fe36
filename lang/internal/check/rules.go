package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A rule is one version of something that is called.
type rule struct {
	*ir.Func
	def     *layers.Def
	params  []*declared
	onTurn  *ir.Func // an arrival's test of one turn
	layout  *layout  // of a table or ladder, once it is asked for
	queued  bool
	onTrial bool
}

// ruleOf returns a rule whose parameters have names. Their types come with signature.
func (c *Checker) ruleOf(def *layers.Def) *rule {
	if r := c.rules[def]; r != nil {
		return r
	}
	r := &rule{def: def, Func: &ir.Func{
		Kind: ir.FuncKind(def.Keyword), Part: def.Part, Name: def.Name.Text, Title: def.Title, Help: def.Help,
		Span: def.Name.Span,
	}}
	c.rules[def] = r
	for i, p := range def.Params {
		d := &declared{Field: *p}
		if def.Beneath != nil && i < len(def.Beneath.Params) && p.Name.Key() == def.Beneath.Params[i].Name.Key() {
			d.like = c.ruleOf(def.Beneath).params[i]
			if d.Default == nil {
				d.Default = d.like.Default
			}
		}
		r.params, r.Params = append(r.params, d), append(r.Params, &ir.Local{Name: p.Name.Text, Span: p.Name.Span})
	}
	if r.Kind == ir.ArrivalKind {
		turn := &ir.Local{Name: "turn", Type: value.Number}
		r.onTurn = &ir.Func{Kind: r.Kind, Part: r.Part, Name: r.Name + ".on_turn", Title: r.Title, Span: r.Span, Result: value.YesNo, Params: slices.Insert(slices.Clone(r.Params), 0, turn)}
	}
	return r
}

func (c *Checker) signature(r *rule) {
	for i, p := range r.Params {
		if p.Type == nil {
			p.Type = c.typeOf(r.params[i])
			p.Default = c.valueOf(r.params[i])
		}
	}
}

// use returns a rule, and sees that its body will be checked.
func (c *Checker) use(r *rule) *ir.Func {
	if !r.queued {
		r.queued, c.queue = true, append(c.queue, r)
		if !c.merged.IsTop(r.def) {
			c.Program.Beneath = append(c.Program.Beneath, r.Func)
		}
	}
	return r.Func
}

// resultOf returns the type that a rule gives. Inside its own trial that is Unknown.
func (c *Checker) resultOf(r *rule) *value.Type {
	switch {
	case r.Result != nil:
		return r.Result
	case r.onTrial:
		return value.Unknown
	}
	r.onTrial = true
	c.depth++
	t := c.inferResult(r)
	if c.depth--; t.IsUnknown() && c.depth > 0 {
		// It may only have been waiting for a rule further out, so it is tried again later.
		c.trials = append(c.trials, r)
		return t
	}
	r.Result = t
	if c.depth == 0 {
		for _, waiting := range c.trials {
			waiting.onTrial = false
		}
		c.trials = nil
	}
	return t
}

func (c *Checker) inferResult(r *rule) *value.Type {
	switch {
	case r.def.Broken:
		return value.Unknown
	case r.Kind == ir.ArrivalKind:
		return value.Number
	case r.def.Type != nil:
		return c.scope().resolve(r.def.Type)
	}
	s := c.ruleScope(r)
	s.trial, s.diags = true, new(diag.List)
	if r.def.Beneath != nil {
		s.hint = c.resultOf(c.ruleOf(r.def.Beneath.Whole())) // amending it has left its type as it was
	}
	if body := s.body(); r.Kind != ir.ProcedureKind {
		return body.Type.Unbounded()
	}
	if s.returned == nil {
		return value.Nothing
	}
	return s.returned.Unbounded()
}

func (c *Checker) ruleScope(r *rule) *scope {
	c.signature(r)
	s := c.scope()
	s.rule = r
	return s
}

func (c *Checker) checkBody(r *rule) {
	s, result := c.ruleScope(r), c.resultOf(r)
	r.Body = ir.At(r.Span).Broken()
	c.funcs = append(c.funcs, r.Func)
	if r.def.Broken {
		return
	}
	if r.def.Mode == syntax.Replace && r.def.Beneath != nil {
		c.checkReplacement(r, c.ruleOf(r.def.Beneath))
	}
	before := len(*c.diags)
	r.Body = s.body()
	r.By = c.order(r)
	c.excuse(before)
	if found := (*c.diags)[before:]; len(found) > 0 && before <= limit.Mistakes {
		c.blamed = append(c.blamed, blame{s.called, slices.Clone(found)})
	}
	switch {
	case r.Chart != nil && len(r.Chart.Effects) > 0: // it counts as a procedure
	case r.Kind != ir.ProcedureKind:
		s.forbid(r.Body, ir.Changes|ir.Chooses, "the "+string(r.Kind)+" "+r.Name)
	case syntax.IsStatement(r.def.Name):
		s.errorf(diag.StatementAsName, r.Span, "`%s` starts a statement, so it cannot name a procedure", r.Name).
			Hintf("Choose another name, such as do_%s.", r.Name)
	}
	if result.Unsettled() || result.IsUnknown() {
		s.demand(func() *diag.Diagnostic { return c.askForType(r) })
	}
}

// askForType is for a rule whose result is unknown, unless some other mistake may be why.
func (c *Checker) askForType(r *rule) *diag.Diagnostic {
	example := "number"
	if r.Result.Unsettled() {
		example = "list of number"
	} else if c.diags.Failed() {
		return nil
	}
	return diag.NeedsType.Errorf(r.Span, "the type that %s gives cannot be worked out", r.Name).
		Hintf("State it after the brackets, as in: %s %s(…): %s", r.Kind, r.Name, example)
}

// body checks the rule that s is for.
func (s *scope) body() *ir.Node {
	r := s.rule
	for i, p := range r.Params {
		if first := s.local(p.Name); first != nil && !s.trial {
			s.repeated(r.params[i].Name, syntax.Name{Span: first.Span}, "a parameter of "+r.Name)
		}
		s.bind(p)
	}
	s.salvage(r.def.Remains...)
	switch r.Kind {
	case ir.FormulaKind:
		return s.result(r.def.Value)
	case ir.DieKind:
		return s.die()
	case ir.ModifiersKind:
		return s.modifiers()
	case ir.ArrivalKind:
		return s.arrival()
	case ir.ProcedureKind:
		return s.procedure()
	}
	return s.chart()
}

// result checks an expression that gives the rule's value.
func (s *scope) result(x syntax.Expr) *ir.Node {
	// If the trial found no type, the reason is in here, and may be the very lack of a context.
	if s.trial || s.rule.Result.Kind == value.NothingKind || s.rule.Result.IsUnknown() && s.rule.def.Type == nil {
		return s.value(x, s.hint)
	}
	return s.need(x, s.rule.Result, "the result of "+s.rule.Name)
}

func (s *scope) procedure() *ir.Node {
	r := s.rule
	body := s.block(ir.At(r.Span), r.def.Body)
	if !s.trial && r.Result.Kind != value.NothingKind && !r.Result.IsUnknown() && !r.def.Flawed && !returns(body) {
		s.errorf(diag.MissingReturn, r.Span, "%s gives %s, but can reach its end without `return`",
			r.Name, r.Result.Describe()).
			Hintf("Add a last `return` for when none of the others is reached.")
	}
	return body
}

// returns reports whether running n can never go on to the next statement.
func returns(n *ir.Node) bool {
	switch n.Op {
	case ir.Return, ir.Refuse, ir.Broken:
		return true
	case ir.Block:
		return slices.ContainsFunc(n.Args, returns)
	case ir.If:
		if n.Args[0].Op == ir.Const {
			return returns(n.Args[2-n.Args[0].Value.N])
		}
		return returns(n.Args[1]) && returns(n.Args[2])
	case ir.Secret:
		return returns(n.Args[1])
	case ir.Loop:
		return !stops(n.Args[0])
	}
	return false
}

// stops reports whether a loop's body can leave it.
func stops(n *ir.Node) bool {
	return n.Op == ir.Stop || n.Op != ir.Loop && n.Op != ir.Each && slices.ContainsFunc(n.Args, stops)
}

// checkReplacement sees that a replacement can be called wherever the old rule was.
func (c *Checker) checkReplacement(r, old *rule) {
	c.signature(old)
	mismatch := func(at source.Span, format string, args ...any) {
		c.errorf(diag.BreaksBase, at, format, args...).See(old.Span, "the rule it replaces").
			Hintf("Keep the old parameters as they are, in order. New ones go after them and need defaults.")
		r.def.Broken = true
		c.misfits = append(c.misfits, r.def)
	}
	for i, p := range old.Params {
		switch {
		case i >= len(r.Params) || r.params[i].like == nil:
			mismatch(r.Span, "the replacement for %s must keep its parameter %s", r.Name, p.Name)
			return
		case value.Common(p.Type, r.Params[i].Type) == nil:
			mismatch(r.Params[i].Span, "%s must stay %s", p.Name, p.Type.Describe())
		}
	}
	for _, p := range r.Params[len(old.Params):] {
		if p.Default == nil {
			mismatch(p.Span, "the new parameter %s needs a default", p.Name)
		}
	}
}
