package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
	"rulesrun/stdlib"
)

// block checks statements whose names last until their end.
func (s *scope) block(at ir.At, body []syntax.Stmt) *ir.Node {
	steps := make([]*ir.Node, len(body))
	s.within(func() {
		for i, statement := range body {
			steps[i] = s.statement(statement)
		}
	})
	return at.Do(steps...)
}

func (s *scope) loopBody(at ir.At, body []syntax.Stmt) *ir.Node {
	s.loops++
	defer func() { s.loops-- }()
	return s.block(at, body)
}

func (s *scope) statement(x syntax.Stmt) *ir.Node {
	at := ir.At(x.Span())
	switch x := x.(type) {
	case *syntax.Let:
		return s.letStatement(x)
	case *syntax.Set:
		return s.set(x)
	case *syntax.If:
		return s.branches(at, x.Branches)
	case *syntax.For:
		return s.forLoop(x)
	case *syntax.Repeat:
		times := ops.Whole(s.need(x.Times, value.Number, "the number of times"), "the number of times")
		return at.Node(ir.Each, value.Nothing, ops.Range(at, at.Int(1), times), s.loopBody(at, x.Body))
	case *syntax.While:
		return s.while(x)
	case *syntax.Stop:
		if s.loops == 0 {
			s.errorf(diag.OutOfPlace, x.Span(), "`stop` leaves a loop, and there is none here").
				Hintf("To leave the procedure, write `return`.")
		}
		return at.Node(ir.Stop, value.Nothing)
	case *syntax.Return:
		return s.returnStatement(x)
	case *syntax.Do:
		return s.do(x)
	case *syntax.Choose:
		return s.choose(x)
	case *syntax.Require:
		return s.require(x)
	case *syntax.Say:
		return s.output(at.Tell(ir.Say, s.printed(x.Text)), "`say`")
	case *syntax.Show:
		return s.output(s.show(x), "`show`")
	case *syntax.Remains:
		s.salvage(x.Bad)
		return at.Do()
	case *syntax.Secret:
		s.Program.Secrets = true
		return at.Node(ir.Secret, value.Nothing, s.remark(at, x.Side, "a side"), s.block(at, x.Body))
	}
	return s.exampleStatement(x)
}

// output demands that n throws no dice and changes nothing.
func (s *scope) output(n *ir.Node, who string) *ir.Node {
	s.forbid(n, ir.Throws|ir.Changes|ir.Chooses, who)
	return n
}

// remark checks something that is only printed, and is empty text if it was left out.
func (s *scope) remark(at ir.At, x syntax.Expr, who string) *ir.Node {
	if x == nil {
		return at.Text("")
	}
	return s.output(s.printed(x), who)
}

func (s *scope) letStatement(x *syntax.Let) *ir.Node {
	if x.Type != nil {
		t := s.resolve(x.Type)
		v := s.need(x.Value, t, x.Name.Text)
		return ir.At(x.Span()).Set(s.let(x.Name, t), v)
	}
	v := s.settled(s.value(x.Value, nil), "let "+x.Name.Text+": list of number = []")
	s.warnOfLostChange(x.Name, v)
	return ir.At(x.Span()).Set(s.let(x.Name, v.Type), v)
}

// warnOfLostChange is for `let turn = turn + 1`, where `set` was meant.
func (s *scope) warnOfLostChange(name syntax.Name, v *ir.Node) {
	if (v.Op == ir.Add || v.Op == ir.Sub) && v.Args[0].Op == ir.GetGlobal {
		if g := v.Args[0].Global; g.Kind != ir.Setting && names.Fold(g.Name) == name.Key() {
			s.warnf(diag.LostValue, name.Span, "`let` makes a new %s, and leaves the game's as it was", name.Text).
				Hintf("To change it, write `set` in place of `let`. For a second value, choose another name.")
		}
	}
}

func (s *scope) branches(at ir.At, branches []*syntax.Branch) *ir.Node {
	tests, bodies := make([]*ir.Node, len(branches)), make([]*ir.Node, len(branches))
	for i, branch := range branches {
		if branch.Test != nil {
			tests[i] = s.condition(branch.Test)
		}
		bodies[i] = s.block(at, branch.Body)
	}
	chain := at.Do()
	for i, test := range slices.Backward(tests) {
		if test == nil {
			chain = bodies[i]
		} else {
			chain = at.Node(ir.If, value.Nothing, test, bodies[i], chain)
		}
	}
	return chain
}

func (s *scope) forLoop(x *syntax.For) *ir.Node {
	at := ir.At(x.Span())
	list, item := s.items(x.List, nil, "`for`")
	local := newLocal(x.Name, item)
	var body *ir.Node
	s.within(func() {
		if x.Where == nil {
			body = s.loopBody(at, x.Body)
		} else {
			body = at.When(s.condition(x.Where), s.loopBody(at, x.Body))
		}
	}, local)
	return at.Bind(ir.Each, value.Nothing, local, list, body)
}

func (s *scope) while(x *syntax.While) *ir.Node {
	at := ir.At(x.Span())
	test, body := s.condition(x.Test), s.loopBody(at, x.Body)
	if test.Op != ir.Const || test.Value != value.Yes {
		body = at.Do(at.When(at.Not(test), at.Node(ir.Stop, value.Nothing)), body)
	}
	return at.Node(ir.Loop, value.Nothing, body)
}

func (s *scope) returnStatement(x *syntax.Return) *ir.Node {
	at := ir.At(x.Span())
	switch {
	case s.rule == nil && x.Value != nil:
		return s.fail(diag.OutOfPlace.Errorf(x.Span(), "an example gives no value").
			Hintf("Test the value with `expect`."))
	case x.Value == nil && s.rule != nil && !s.trial && s.rule.Result.Kind != value.NothingKind && !s.rule.Result.IsUnknown():
		return s.fail(diag.MissingReturn.Errorf(x.Span(), "this `return` needs a value, since %s gives %s",
			s.rule.Name, s.rule.Result.Describe()).Hintf("Add one."))
	case x.Value == nil:
		return at.Node(ir.Return, value.Nothing, at.Do())
	}
	v := s.result(x.Value)
	if s.returned == nil {
		s.returned = v.Type
	} else if joined := value.Common(s.returned, v.Type); joined != nil {
		s.returned = joined
	}
	return at.Node(ir.Return, value.Nothing, v)
}

func (s *scope) do(x *syntax.Do) *ir.Node {
	if ident, ok := x.Call.(*syntax.Ident); ok && s.local(ident.Name.Text) == nil && s.merged.Find(layers.Called, ident.Name) == nil {
		known := append(s.merged.Names(layers.Called, x.Span()), "end", "else", "stop", "return", "secret")
		d := diag.UnknownRule.Errorf(x.Span(), "there is no rule or statement called %s", ident.Name.Text)
		return s.fail(suggest(d.Hintf("Start a comment with #."), ident.Name.Span, known))
	}
	n := s.expr(x.Call, nil)
	if unknown(n) {
		return n
	}
	call, ok := x.Call.(*syntax.Call)
	if !ok {
		return s.fail(diag.LostValue.Errorf(x.Span(), "this line works out a value, and does nothing with it").
			Hintf("Start it with `let NAME =`, `set NAME =`, `say`, `return` or `expect`."))
	}
	name := call.Fun.Span().Text()
	own := s.merged.Find(layers.Called, syntax.Name{Text: name, Span: x.Span()})
	if b := stdlib.Find(name); b != nil && !b.Changes && own == nil {
		s.warnf(diag.LostValue, x.Span(), "%s gives a value and changes nothing, so the value is lost", name).
			Hintf("Keep it, as in: set NAME = %s", names.Short(x.Span().Text()))
	}
	return ir.At(x.Span()).Do(n)
}

func (s *scope) require(x *syntax.Require) *ir.Node {
	at := ir.At(x.Span())
	test, refusal := s.condition(x.Test), at.Node(ir.Refuse, value.Nothing, s.remark(at, x.Message, "a refusal's message"))
	return at.Node(ir.If, value.Nothing, test, at.Do(), refusal)
}

func (s *scope) choose(x *syntax.Choose) *ir.Node {
	at := ir.At(x.Span())
	options, t := at.Const(value.List(value.YesNo), value.ListOf([]value.Value{value.Yes, value.No})), value.YesNo
	if x.From != nil {
		options, t = s.items(x.From, nil, "`choose … from`")
	}
	prompt, side := s.remark(at, x.Prompt, "a prompt"), s.remark(at, x.By, "a side")
	if x.Prompt == nil {
		prompt = at.Text(names.Label(x.Name.Text))
	}
	fallback := x.Default
	part := s.part(x.Span())
	name := names.Full(part, x.Name.Text)
	tactic, pinned := s.tactic[names.Loose(name)]
	if pinned {
		fallback = syntax.ParseExpr(s.merged.Typed(tactic, part), s.diags)
	}
	what := "the default"
	if x.From == nil {
		what = "without `from`, the default"
	}
	taken := s.need(fallback, t, what)
	s.forbid(taken, ir.Changes|ir.Chooses, "a choice's default")
	n := at.Node(ir.Choose, t, options, prompt, side, taken)
	n.Choice = &ir.Choice{Part: part, Name: name, Prompt: promptText(x), Pinned: pinned, Type: t, Span: x.Name.Span}
	if !s.trial {
		s.Program.Choices = append(s.Program.Choices, n.Choice)
	}
	return at.Set(s.let(x.Name, t), n)
}

// promptText returns a choice's prompt as it is written, less its quotes.
func promptText(x *syntax.Choose) string {
	if x.Prompt == nil {
		return ""
	}
	return strings.Trim(x.Prompt.Span().Text(), `"“”„`)
}
