package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// modifiers lowers a list of modifiers to a running total.
func (s *scope) modifiers() *ir.Node {
	r, at := s.rule, ir.At(s.rule.Span)
	layout, t := s.modifierLines()
	steps := at.Steps()
	total := steps.Var(at.Const(t, value.Int(0)))
	for _, line := range layout.Lines {
		steps.Add(applyModifier(line, total))
	}
	result := at.Get(total)
	if limit := s.clause("limit"); limit != nil {
		at := ir.At(limit.Name.Span.To(limit.To.Span()))
		layout.Low, layout.High = s.limitEnd(limit.Value, t, "the limit"), s.limitEnd(limit.To, t, "the limit")
		if layout.Low.Op == ir.Const && layout.High.Op == ir.Const && value.Compare(layout.Low.Value, layout.High.Value) > 0 {
			d := s.errorf(diag.WrongWayRound, limit.Value.Span().To(limit.To.Span()), "this limit falls")
			swapEnds(d.Hintf("Put the lower end first."), limit.Value.Span(), limit.To.Span())
		}
		result = steps.Hold(ops.Clamp(at, t, result, layout.Low, layout.High))
		steps.Add(at.When(at.Test(ir.NotEqual, result, at.Get(total)),
			at.Tell(ir.Term, ops.Format(at, at.Text("Held to the limit of "), result), at.Node(ir.Sub, t, result, at.Get(total)))))
	}
	if s.trial {
		return result
	}
	r.Modifiers = layout
	return steps.Give(s.fit(result, r.Result, "the result of "+r.Name))
}

func (s *scope) modifierLines() (*ir.Modifiers, *value.Type) {
	layout := &ir.Modifiers{}
	var t *value.Type
	for _, m := range s.rule.def.Modifiers {
		if m.Drop {
			s.errorf(diag.OutOfPlace, m.Label.Span(), "`drop` is for `amend modifiers`, to take out a base's line").
				Hintf("Here, just delete the line.")
			continue
		}
		line := &ir.Modifier{Label: s.output(s.printed(m.Label), "a label"), Amount: s.amount(s.value(m.Amount, nil), "a modifier")}
		if t == nil && !unknown(line.Amount) && !isZero(line.Amount) {
			t = line.Amount.Type
		} else if t != nil && !isZero(line.Amount) {
			line.Amount = s.fit(line.Amount, t, "like the modifiers above, this")
		}
		if m.Per != nil {
			line.Per = s.need(m.Per, value.Number, "what follows `per`")
		}
		if m.When != nil {
			line.When = s.condition(m.When)
		}
		layout.Lines = append(layout.Lines, line)
	}
	if t == nil && slices.ContainsFunc(layout.Lines, func(m *ir.Modifier) bool { return unknown(m.Amount) }) {
		t = value.Unknown
	} else if t == nil {
		t = value.Number
	}
	return layout, t
}

func isZero(n *ir.Node) bool {
	return n.Op == ir.Const && n.Type == value.Number && n.Value.Sign() == 0
}

// limitEnd checks a limit, where a plain 0 will do for 0%.
func (s *scope) limitEnd(x syntax.Expr, t *value.Type, what string) *ir.Node {
	n := s.value(x, nil)
	if isZero(n) {
		n = n.As(t)
	}
	return s.output(s.fit(n, t, what), what)
}

func applyModifier(line *ir.Modifier, total *ir.Local) *ir.Node {
	at := ir.At(line.Amount.Span)
	steps := at.Steps()
	amount, label := steps.Hold(line.Amount.As(total.Type)), line.Label
	if line.Per != nil {
		times := steps.Hold(line.Per)
		amount, label = steps.Hold(at.Node(ir.Mul, total.Type, amount, times)), ops.Format(at, label, at.Text(" × "), times)
	}
	term := at.Tell(ir.Term, label, amount)
	if !isZero(line.Amount) { // a line that says 0 is there to be seen
		term = at.When(at.Test(ir.NotEqual, amount, at.Int(0)), term)
	}
	steps.Add(term)
	line.Adding = at.Set(total, at.Node(ir.Add, total.Type, at.Get(total), amount))
	applied := steps.Give(line.Adding)
	if line.When != nil {
		return at.When(line.When, applied)
	}
	return applied
}

// clause returns the rule's line that starts with a keyword, or nil.
func (s *scope) clause(keyword string) (found *syntax.Clause) {
	for _, c := range s.rule.def.Clauses {
		if c.Name.Key() != keyword {
			continue
		}
		if found != nil {
			s.errorf(diag.RepeatedClause, c.Name.Span, "%s already has a line that starts with `%s`",
				s.rule.Name, keyword).See(found.Name.Span, "").Hintf("Keep one of them.")
		}
		found = c
	}
	return found
}

// itemised returns a throw such as d6 + bonus with its plain terms named in the working.
func itemised(n *ir.Node) *ir.Node {
	if n.Op != ir.Add && n.Op != ir.Sub || !n.Args[0].Contains(func(n *ir.Node) bool { return n.Op == ir.Throw }) {
		return n
	}
	at, term := ir.At(n.Span), n.Args[1]
	label := termLabel(term)
	if label == "" {
		return n.With(itemised(n.Args[0]), term)
	}
	steps := at.Steps()
	steps.Add(at.When(at.Test(ir.NotEqual, term, at.Int(0)), at.Tell(ir.Term, at.Text(label), at.Node(n.Op, term.Type, at.Int(0), term))))
	return n.With(itemised(n.Args[0]), steps.Give(term))
}

// termLabel names a value that can be read twice to no effect, and is empty for any other.
func termLabel(n *ir.Node) string {
	switch {
	case n.Op == ir.Const:
		return "Modifier"
	case n.Op == ir.GetLocal:
		return names.Label(n.Local.Name)
	case n.Op == ir.GetGlobal:
		return names.Label(n.Global.Name)
	case n.Op == ir.GetField && termLabel(n.Args[0]) != "":
		return names.Label(n.Field.Name)
	}
	return ""
}
