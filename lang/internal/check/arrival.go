package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// arrival lowers an arrival to a test of one turn, and returns the loop that repeats it.
func (s *scope) arrival() *ir.Node {
	r, at := s.rule, ir.At(s.rule.Span)
	r.onTurn.Body = at.Broken()
	s.funcs = append(s.funcs, r.onTurn)
	a := s.arrivalClauses()
	if a == nil {
		return at.Broken()
	}
	r.Arrival, a.OnTurn = a, r.onTurn
	turn, first := r.onTurn.Params[0], at.Int(1)
	if a.From != nil {
		first = a.From
	}
	test := &ir.Func{Span: r.Span, Params: r.onTurn.Params, Result: value.YesNo, Body: arrivalTest(at, a, at.Get(turn), first)}
	s.funcs = append(s.funcs, test)
	passes := at.Call(test, at.GetAll(test.Params)...)
	r.onTurn.Body = at.Do(at.Set(turn, ops.Whole(at.Get(turn), "the turn")), passes).As(value.YesNo)
	loop := at.Node(ir.Loop, value.Nothing, at.Do(
		at.When(passes, at.Node(ir.Stop, value.Nothing)),
		at.Set(turn, at.Node(ir.Add, value.Number, at.Get(turn), at.Int(1))),
	))
	return at.Do(at.Set(turn, first), loop, at.Get(turn)).As(value.Number)
}

func (s *scope) arrivalClauses() *ir.Arrival {
	r := s.rule
	part := func(keyword string, t *value.Type, what string) *ir.Node {
		if c := s.clause(keyword); c != nil {
			return s.output(s.need(c.Value, t, what), what)
		}
		return nil
	}
	turn := func(keyword string) *ir.Node {
		if n := part(keyword, value.Number, "the turn"); n != nil {
			return ops.Whole(n, "the turn")
		}
		return nil
	}
	a := &ir.Arrival{Attempt: &ir.Local{Name: "attempt", Type: value.Number}, From: turn("from"), Certain: turn("certain")}
	s.within(func() {
		a.On = s.amount(s.value(r.def.Value, nil), "an arrival")
		a.Needs, a.Eases, a.Best = part("needs", a.On.Type, "the target"), part("eases", a.On.Type, "the easing"), part("at", a.On.Type, "the best target")
	}, a.Attempt)
	switch {
	case a.Needs == nil && !r.def.Flawed:
		s.errorf(diag.MissingClause, r.Span, "the arrival %s does not say what it needs", r.Name).
			Hintf("Add a line such as: needs 5 or more")
	case a.Needs != nil && a.Eases != nil && a.Eases.Op == ir.Const && a.Eases.Value.Sign() < 0:
		s.warnf(diag.IdleClause, a.Eases.Span, "easing by less than 0 makes each attempt harder").
			Hintf("`eases by 1` makes it easier, whether it needs more or less.")
	}
	if a.Needs == nil || r.def.Flawed {
		return nil
	}
	for _, c := range r.def.Clauses {
		a.OrLess = a.OrLess || c.OrLess
	}
	a.Target = arrivalTarget(ir.At(r.Span), a)
	s.warnOfIdleClauses(a)
	return a
}

// warnOfIdleClauses reports the plain numbers in an arrival that cannot do what they say.
func (s *scope) warnOfIdleClauses(a *ir.Arrival) {
	below := func(x, y *ir.Node) bool {
		return x != nil && y != nil && x.Op == ir.Const && y.Op == ir.Const && value.Compare(x.Value, y.Value) < 0
	}
	if below(a.Certain, a.From) {
		s.warnf(diag.IdleClause, a.Certain.Span,
			"this turn comes before the first test, on turn %s, so no die is ever thrown", a.From.Span.Text()).
			Hintf("Make it later, or start the tests sooner.")
	}
	if a.OrLess && below(a.Best, a.Needs) || !a.OrLess && below(a.Needs, a.Best) {
		s.warnf(diag.IdleClause, a.Best.Span, "this is harder than the first target, %s, so the test never eases",
			a.Needs.Span.Text()).
			Hintf("`at best` gives the easiest that the target gets.")
	}
}

func arrivalTarget(at ir.At, a *ir.Arrival) *ir.Node {
	if a.Eases == nil {
		return a.Needs
	}
	ease, easier, harder := ir.Sub, ops.Min, ops.Max
	if a.OrLess {
		ease, easier, harder = ir.Add, ops.Max, ops.Min
	}
	eased := at.Node(ir.Mul, a.Needs.Type, a.Eases, at.Node(ir.Sub, value.Number, at.Get(a.Attempt), at.Int(1)))
	target := at.Node(ease, a.Needs.Type, a.Needs, eased)
	if a.Best != nil {
		return harder(at, target, easier(at, a.Best, a.Needs))
	}
	return target
}

func arrivalTest(at ir.At, a *ir.Arrival, turn, first *ir.Node) *ir.Node {
	steps := at.Steps()
	first = steps.Hold(first)
	// A verdict is given the score, if there is one, apart from the rest of its words.
	verdict := func(passes bool, score *ir.Node, words ...*ir.Node) *ir.Node {
		opening := []*ir.Node{at.Text("Turn "), turn, at.Text(": ")}
		gist := []*ir.Node{ops.Format(at, append(slices.Clone(words), at.Text(" on turn "), turn)...)}
		if score != nil {
			opening = append(opening, score, at.Text(", "))
			gist = append(gist, score)
		}
		remark := ops.Format(at, append(opening, words...)...)
		tell := at.Tell(ir.Remark, append([]*ir.Node{remark}, gist...)...)
		return at.Do(tell, at.Node(ir.Return, value.Nothing, at.Bool(passes)))
	}
	steps.Add(at.When(at.Test(ir.Less, turn, first), verdict(false, nil, at.Text("not before turn "), first)))
	if a.Certain != nil {
		steps.Add(at.When(at.Test(ir.GreaterEqual, turn, a.Certain), verdict(true, nil, at.Text("certain"))))
	}
	steps.Add(at.Set(a.Attempt, at.Node(ir.Add, value.Number, at.Node(ir.Sub, value.Number, turn, first), at.Int(1))))
	score, target := steps.Hold(itemised(a.On)), steps.Hold(a.Target)
	compare, side := ir.GreaterEqual, " or more: "
	if a.OrLess {
		compare, side = ir.LessEqual, " or less: "
	}
	needing := []*ir.Node{at.Text("needing "), target}
	steps.Add(at.When(at.Test(compare, score, target), verdict(true, score, append(needing, at.Text(side+"passes"))...)))
	return steps.Give(verdict(false, score, append(needing, at.Text(side+"fails"))...))
}
