package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

func (c *Checker) example(d *syntax.Decl) *ir.Example {
	s, at := c.scope(), ir.At(d.Name.Span)
	s.example = &ir.Example{Title: d.Title, Span: d.Name.Span, Givens: map[*ir.Global]*ir.Func{}}
	body := d.Body
	for len(body) > 0 {
		if given, ok := body[0].(*syntax.Given); ok {
			s.given(given)
		} else if remains, ok := body[0].(*syntax.Remains); ok {
			s.salvage(remains.Bad)
		} else {
			break
		}
		body = body[1:]
	}
	s.example.Body = c.fragment(s.block(at, body))
	return s.example
}

func (s *scope) given(x *syntax.Given) {
	if x.Scenario != nil {
		s.example.Scenario = &ir.Reference{Name: x.Scenario.Text, Span: x.Scenario.Span}
		return
	}
	def := s.merged.Find(layers.Values, x.Name)
	s.noteDef(x.Name, def)
	switch {
	case def == nil && s.lacksPart(x.Name, layers.Values) != nil:
		s.diags.Add(s.lacksPart(x.Name, layers.Values))
	case def == nil:
		d := s.errorf(diag.UnknownName, x.Name.Span, "there is no setting or input called %s", x.Name.Text)
		suggestOrList(d, s.merged.Names(layers.Values, x.Span()), "The rules have")
	case def.Keyword == "state":
		s.errorf(diag.CannotSet, x.Name.Span, "%s is state, which starts the same in every game", x.Name.Text).
			Hintf("Write `set` in place of `given`.").
			Replace(x.Span().Slice(0, x.Name.Span.Start-x.Span().Start), "set ")
	default:
		g := s.globalOf(def)
		s.example.Givens[g.Global] = s.valueOf(&declared{Field: syntax.Field{Name: x.Name, Default: x.Value}, like: g.declared})
	}
}

func (s *scope) exampleStatement(x syntax.Stmt) *ir.Node {
	at := ir.At(x.Span())
	if s.example == nil {
		return s.fail(diag.OutOfPlace.Errorf(x.Span(), "this line belongs in an example").
			Hintf("`given`, `dice`, `answer` and `expect` stand between `example \"Title\"` and `end`. In a procedure, `require` tests a condition."))
	}
	switch x := x.(type) {
	case *syntax.Faces:
		return s.faces(x)
	case *syntax.Answer:
		return s.answer(x)
	case *syntax.Expect:
		if x.Refusal != nil {
			return s.script(at, ir.ExpectRefusal, value.Nothing, s.expr(x.Test, nil), s.printed(x.Refusal))
		}
		return s.expect(at, s.condition(x.Test))
	}
	return s.fail(diag.OutOfPlace.Errorf(x.Span(), "`given` must come first in its example").
		Hintf("Move it to the top."))
}

// script hands whoever runs the example something to run on a copy of the game.
func (s *scope) script(at ir.At, style ir.Style, t *value.Type, body *ir.Node, first ...*ir.Node) *ir.Node {
	f := s.fragment(body)
	n := at.Styled(ir.Script, style, t, append(first, at.GetAll(f.Params)...)...)
	n.Func = f
	return n
}

func (s *scope) faces(x *syntax.Faces) *ir.Node {
	n := ir.At(x.Span()).Styled(ir.Script, ir.SetDice, value.Nothing)
	for _, face := range x.Values {
		n.Args = append(n.Args, s.output(s.face(face), "a `dice` line"))
	}
	return n
}

// face checks a real die, which is given as it shows. Only the throw that takes it can say if it may.
func (s *scope) face(x syntax.Expr) *ir.Node {
	ident, named := x.(*syntax.Ident)
	if x.Span().Text() == "00" || named && s.possibleSets(ident.Name) != nil && !s.holdsFace(ident.Name) {
		if named {
			s.noteWordOf(x.Span(), s.possibleSets(ident.Name)[0])
		}
		return ir.At(x.Span()).Text(x.Span().Text())
	}
	n := s.value(x, nil)
	if n.Type.Kind == value.ListKind || n.Type.Kind == value.RowKind {
		return s.fit(n, value.Number, "a die's face")
	}
	return n
}

// holdsFace reports whether a name that is also a word's stands for a value, where a face is wanted.
func (s *scope) holdsFace(name syntax.Name) bool {
	if !s.isValue(name) {
		return false
	}
	t := s.ident(name, nil).Type
	return t.IsAmount() || t.Kind == value.WordKind
}

func (s *scope) answer(x *syntax.Answer) *ir.Node {
	at := ir.At(x.Span())
	s.drain()
	var types []*value.Type
	for _, choice := range s.Program.Choices {
		if names.Fold(choice.Name) == names.Fold(names.Full(layers.PartAt(x.Span()), x.Name.Text)) {
			types = append(types, choice.Type)
			s.noteChoice(x.Name, choice)
		}
	}
	n := at.Styled(ir.Script, ir.SetAnswers, value.Nothing)
	n.Choice = &ir.Choice{Name: x.Name.Text, Span: x.Name.Span}
	if len(types) == 0 {
		// The choice may be further down this example, or in a line that could not be read.
		s.demand(func() *diag.Diagnostic { return s.unknownChoice(x.Name) })
	}
	for _, answer := range x.Values {
		n.Args = append(n.Args, s.answerValue(answer, types))
	}
	return n
}

func (s *scope) unknownChoice(name syntax.Name) *diag.Diagnostic {
	if s.Program.Choice(name.Text) != nil || slices.ContainsFunc(s.merged.Defs, func(d *layers.Def) bool { return d.Flawed || d.Broken }) {
		return nil
	}
	if d := layers.NeedsPart(name, names.Completions(name.Text, s.Program.ChoiceNames())); d != nil {
		return d
	}
	d := diag.UnknownChoice.Errorf(name.Span, "the rules have no choice called %s", name.Text).
		Hintf("A choice is made by `choose`.")
	return suggestOrList(d, s.Program.ChoiceNames(), "Their choices are")
}

// answerValue checks an answer for any of the choices of one name. A record may be given by its name.
func (s *scope) answerValue(x syntax.Expr, types []*value.Type) *ir.Node {
	if len(types) == 0 {
		return s.value(x, value.Unknown)
	}
	hint := types[0]
	if ident, ok := x.(*syntax.Ident); ok {
		if i := slices.IndexFunc(types, func(t *value.Type) bool { return s.isWordOf(ident.Name, t) }); i >= 0 {
			hint = types[i]
		}
	}
	n := s.value(x, hint)
	fits := func(t *value.Type) bool {
		return value.Common(t, n.Type) != nil || t.Kind == value.RecordKind && n.Type.Kind == value.TextKind
	}
	if slices.ContainsFunc(types, fits) {
		return n
	}
	return s.fit(n, hint, "this answer")
}

// expect keeps the two sides of a comparison, to show if it fails.
func (s *scope) expect(at ir.At, test *ir.Node) *ir.Node {
	if !test.Compares() {
		return at.Styled(ir.Script, ir.Expect, value.Nothing, test)
	}
	steps := at.Steps()
	a, b := steps.Hold(test.Args[0]), steps.Hold(test.Args[1])
	return steps.Give(at.Styled(ir.Script, ir.Expect, value.Nothing, test.With(a, b), a, b))
}

// weigh checks odds(…) and mean(…).
func (s *scope) weigh(x *syntax.Call, name syntax.Name) *ir.Node {
	at := ir.At(x.Span())
	switch {
	case s.example == nil:
		return s.fail(diag.OutOfPlace.Errorf(name.Span, "%s(…) can only stand in an example", name.Text).
			Hintf("To learn the odds of something, make it a `question`.").Offer(diag.AskOdds, ""))
	case len(x.Args) != 1 || x.Args[0].Name.Text != "":
		code := diag.ExtraArgument
		if len(x.Args) == 0 {
			code = diag.MissingArgument
		} else if len(x.Args) == 1 {
			code = diag.UnknownArgument
		}
		return s.fail(code.Errorf(x.Span(), "%s takes one value", name.Text).
			Hintf("It is used like this: odds(d10 >= 8), or mean(2d6)"))
	}
	example := s.example
	s.example = nil
	defer func() { s.example = example }()
	if name.Key() == "odds" {
		return s.script(at, ir.Odds, value.Percent, s.condition(x.Args[0].Value))
	}
	n := s.amount(s.value(x.Args[0].Value, nil), "mean")
	return s.script(at, ir.Mean, n.Type, n)
}
