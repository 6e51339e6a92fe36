package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// expr checks an expression. The hint, which may be nil, is the type that its context would like.
func (s *scope) expr(x syntax.Expr, hint *value.Type) *ir.Node {
	if s.noting() {
		s.notes.seen[x] = true
	}
	if hint == value.Dice {
		if n := s.unthrown(x); n != nil {
			return n
		}
	}
	at := ir.At(x.Span())
	switch x := s.apart(x).(type) {
	case *syntax.Literal:
		return at.Const(x.Type, x.Value)
	case *syntax.Dice:
		if x.Sides == 666 {
			s.diags.Add(diag.DoubtfulDice.Warnf(x.Span(), "d666 is one die of 666 sides, not three d6 read as digits").
				Hintf("For the scores 111 to 666, write: 100 * d6 + d66"))
		}
		return ops.Dice(at, x.Count, x.Sides)
	case *syntax.Chars:
		return at.Text(x.Text)
	case *syntax.Text:
		return s.text(x, hint)
	case *syntax.Ident:
		return s.ident(x.Name, hint)
	case *syntax.Paren:
		return s.expr(x.X, hint)
	case *syntax.List:
		return s.list(x, hint)
	case *syntax.Unary:
		return s.unary(x)
	case *syntax.Binary:
		return s.binary(x, hint)
	case *syntax.Cond:
		return s.cond(x, hint)
	case *syntax.Where:
		return s.where(x, hint)
	case *syntax.Member:
		return s.convertCell(s.member(x))
	case *syntax.Index:
		return s.index(x)
	case *syntax.Call:
		n := s.call(x, hint)
		s.salvageCall(x, n)
		return s.convertCell(n.As(n.Type.Unbounded()))
	case *syntax.Bad:
		s.salvage(x)
	}
	return at.Broken()
}

// value checks an expression that must give something.
func (s *scope) value(x syntax.Expr, hint *value.Type) *ir.Node {
	n := s.expr(x, hint)
	if n.Type.Kind == value.NothingKind {
		return s.fail(ops.Mismatch(n, "a value is needed here", ""))
	}
	return n
}

// need checks an expression that must have a type. What names the thing that needs it.
func (s *scope) need(x syntax.Expr, want *value.Type, what string) *ir.Node {
	return s.fit(s.expr(x, want), want, what)
}

func (s *scope) condition(x syntax.Expr) *ir.Node { return s.need(x, value.YesNo, "a condition") }

// fit converts n to a type, checking its range where that is declared.
func (s *scope) fit(n *ir.Node, want *value.Type, what string) *ir.Node {
	switch {
	case n.Type.IsUnknown() || want.IsUnknown():
		return ir.At(n.Span).Broken()
	case standsForText(n.Type, want):
		return ops.Format(ir.At(n.Span), n)
	case value.MayBeTwins(n.Type, want):
		return ops.Twin(n, want)
	case value.Common(n.Type, want) == nil:
		return s.fail(s.convertible(n, want, what+" must be "+want.Describe()))
	case !want.Bounded():
		return n.As(want)
	case n.Op != ir.Const:
		return ops.Fit(n, want, what)
	}
	if err := ops.Misfit(want, n.Value, what); err != nil {
		return s.fail(diag.At(n.Span, err).Hintf("Change the value, or the range where it is declared."))
	}
	return n
}

// mismatch makes the error for finding n where another type was wanted.
func (s *scope) mismatch(n *ir.Node, want *value.Type, needs string) *diag.Diagnostic {
	want.UseAsNumber()
	if n.Type.Column != nil {
		return s.blameCell(n, want, needs)
	}
	d := ops.Mismatch(n, needs, convert(n, want).hint)
	if s.lacksType(n) {
		s.askForParameterType(d, n.Local, want)
	}
	return d
}

// convertible is mismatch for a place where any value of the type will do, so that converting n is a fix.
func (s *scope) convertible(n *ir.Node, want *value.Type, needs string) *diag.Diagnostic {
	d := s.mismatch(n, want, needs)
	if s.isBareDie(n) {
		return s.adviseThrowing(d, n)
	}
	if n.Type.Because.File != nil || n.Type.Kind == value.NothingKind || s.lacksType(n) {
		return d // the fault is not in n itself
	}
	if rewrite := convert(n, want).rewrite; rewrite != "" {
		d.Replace(n.Span, rewrite)
	}
	return d
}

// lacksType reports whether n is a parameter that is a number only for want of any type.
func (s *scope) lacksType(n *ir.Node) bool { return n.Op == ir.GetLocal && s.untyped(n.Local) }

// untyped reports whether a local is a parameter that is a number only for want of any type.
func (s *scope) untyped(local *ir.Local) bool {
	if s.rule == nil {
		return false
	}
	i := slices.Index(s.rule.Params, local)
	return i >= 0 && s.rule.params[i].Type == nil && s.rule.params[i].Default == nil && s.rule.params[i].like == nil
}

// settled refuses an empty list that nothing gives a type.
func (s *scope) settled(n *ir.Node, example string) *ir.Node {
	if n.Type.Unsettled() {
		return s.fail(diag.NeedsType.Errorf(n.Span, "an empty list does not say what it will hold").
			Hintf("Give it a type, as in: %s", example))
	}
	return n
}

// common returns the one type of some nodes, or reports the first that differs. What names them.
func (s *scope) common(nodes []*ir.Node, what string) *value.Type {
	t, first := value.Unknown, nodes[0]
	for _, n := range nodes {
		joined := value.Common(t, n.Type)
		if joined == nil {
			if first.Type.Because.File != nil || first.Type.Kind == value.RowKind {
				n, t = first, n.Type
			}
			return s.fail(s.convertible(n, t, what+" must be alike, and one is "+t.Describe())).Type
		}
		if t.IsUnknown() {
			first = n
		}
		t = joined
	}
	return t
}

func unknown(nodes ...*ir.Node) bool {
	return slices.ContainsFunc(nodes, func(n *ir.Node) bool { return n.Type.IsUnknown() })
}

func (s *scope) text(x *syntax.Text, hint *value.Type) *ir.Node {
	parts := make([]*ir.Node, len(x.Parts))
	for i, part := range x.Parts {
		parts[i] = unitOnce(s.value(part, nil), x.Parts[i+1:])
	}
	n := ops.Format(ir.At(x.Span()), parts...)
	if s.find != nil && hint != nil && hint.Kind == value.RecordKind && n.Op == ir.Const {
		return s.recordNamed(n.Span, hint, n.Value.Text())
	}
	return n
}

// printed checks any value, and makes text of it.
func (s *scope) printed(x syntax.Expr) *ir.Node {
	n := s.value(x, nil)
	if n.Type.Kind == value.TextKind {
		return n
	}
	return ops.Format(ir.At(x.Span()), n)
}

func (s *scope) list(x *syntax.List, hint *value.Type) *ir.Node {
	at := ir.At(x.Span())
	if hint != nil && hint.Kind == value.ListKind {
		if len(x.Items) == 0 {
			return ops.Listing(at, hint.Unbounded())
		}
		hint = hint.Item
	}
	if len(x.Items) == 0 {
		return ops.Listing(at, value.List(nil))
	}
	items := s.alike(x.Items, hint)
	t := s.common(items, "the items of a list")
	if t.IsUnknown() || unknown(items...) && !s.trial {
		return at.Broken()
	}
	return ops.Listing(at, value.List(t), items...)
}

func (s *scope) cond(x *syntax.Cond, hint *value.Type) *ir.Node {
	test, arms := s.condition(x.If), s.alike([]syntax.Expr{x.Then, x.Else}, hint)
	return ir.At(x.Span()).Node(ir.If, s.common(arms, "the two results of `if`"), test, arms[0], arms[1])
}

// items checks a list, and returns the type of its items.
func (s *scope) items(x syntax.Expr, hint *value.Type, who string) (*ir.Node, *value.Type) {
	list := s.settled(s.value(x, hint), "let xs: list of number = []")
	switch {
	case list.Type.IsUnknown():
		return list, value.Unknown
	case list.Type.Kind != value.ListKind:
		d := ops.Mismatch(list, who+" needs a list", "A list is written [a, b, c], or 1..6 for a run of numbers.")
		return s.fail(s.askForListType(d, list)), value.Unknown
	}
	return list, list.Type.Item
}

func (s *scope) where(x *syntax.Where, hint *value.Type) *ir.Node {
	list, item := s.items(x.List, hint, "`where`")
	local := newLocal(x.Name, item)
	var test *ir.Node
	s.withItem(itemName{}, local, func() { test = s.condition(x.Test) })
	return ir.At(x.Span()).Bind(ir.Filter, list.Type, local, list, test)
}
