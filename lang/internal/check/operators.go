package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

var comparisons = map[string]ir.Op{
	"is": ir.Equal, "is not": ir.NotEqual, "<": ir.Less, "<=": ir.LessEqual, ">": ir.Greater, ">=": ir.GreaterEqual,
}

func (s *scope) unary(x *syntax.Unary) *ir.Node {
	at := ir.At(x.Span())
	if x.Op == "not" {
		return at.Not(s.condition(x.X))
	}
	n := s.amount(s.value(x.X, nil), "a sign")
	switch {
	case unknown(n):
		return n
	case n.Op == ir.Const && x.Op == "+":
		return at.Const(n.Type, n.Value)
	case x.Op == "+":
		return n
	case n.Op == ir.Const:
		if negated, err := value.Sub(value.Int(0), n.Value); err == nil {
			return at.Const(n.Type, negated)
		}
	}
	return at.Node(ir.Sub, n.Type, at.Int(0), n)
}

// amount checks that n can be calculated with. A ratio then counts as a number.
func (s *scope) amount(n *ir.Node, who string) *ir.Node {
	switch {
	case n.Type.IsNumber():
		return n.As(value.Number)
	case n.Type.IsAmount() || unknown(n):
		return n
	}
	d := s.mismatch(n, value.Number, who+" needs a number")
	if n.Type.Kind == value.WordKind {
		d.Hintf("To move along a set of words, write shift(%s, 1).", names.Short(n.Span.Text()))
	}
	return s.fail(d)
}

// term is amount for one side of + or -.
func (s *scope) term(n *ir.Node, op string) *ir.Node {
	if op == "+" && n.Type == value.Text {
		return s.fail(ops.Mismatch(n, "`+` needs a number", `To join text, put the values in braces, as in "Turn {turn}".`))
	}
	return s.amount(n, "`"+op+"`")
}

func (s *scope) binary(x *syntax.Binary, hint *value.Type) *ir.Node {
	at := ir.At(x.Span())
	switch x.Op {
	case "and":
		return at.Node(ir.If, value.YesNo, s.condition(x.X), s.condition(x.Y), at.Bool(false))
	case "or":
		if problem := s.spokenOr(x); problem != nil {
			return s.fail(problem).As(value.YesNo)
		}
		return at.Node(ir.If, value.YesNo, s.condition(x.X), at.Bool(true), s.condition(x.Y))
	case "..":
		return ops.Range(at, s.need(x.X, value.Number, "the end of a range"), s.need(x.Y, value.Number, "the end of a range"))
	case "in":
		return s.membership(x)
	case "*", "/", "of":
		if problem := s.spokenOf(x); problem != nil {
			return s.fail(problem)
		}
		return s.product(at, x.Op, s.amount(s.value(x.X, nil), "`"+x.Op+"`"), s.amount(s.value(x.Y, nil), "`"+x.Op+"`"))
	case "+", "-":
		if _, listed := x.X.(*syntax.List); listed {
			sides := s.alike([]syntax.Expr{x.X, x.Y}, hint)
			return s.sum(at, x.Op, sides[0], sides[1])
		}
		a := s.value(x.X, hint)
		return s.sum(at, x.Op, a, s.value(x.Y, a.Type))
	}
	sides := s.alike([]syntax.Expr{x.X, x.Y}, nil)
	return s.comparison(at, x.Op, sides[0], sides[1])
}

// spokenOf reports a field that is asked for as in speech: "stands of u".
func (s *scope) spokenOf(x *syntax.Binary) *diag.Diagnostic {
	field, named := x.X.(*syntax.Ident)
	if x.Op != "of" || !named || s.isValue(field.Name) ||
		!slices.ContainsFunc(s.Program.Records, func(t *value.Type) bool { return t.Record.Field(field.Name.Text) != nil }) {
		return nil
	}
	d := diag.SpokenForm.Errorf(x.Span(), "a field comes after a dot, and `of` is only for percents").
		Hintf("Write %s.%s", names.Short(x.Y.Span().Text()), field.Name.Text)
	switch x.Y.(type) {
	case *syntax.Ident, *syntax.Member, *syntax.Index, *syntax.Call, *syntax.Paren:
		d.Replace(x.Span(), x.Y.Span().Text()+"."+field.Name.Text)
	}
	return d
}

// spokenOr reports an `or` used as in speech: "4 or more", or "roll is 1 or 2".
func (s *scope) spokenOr(x *syntax.Binary) *diag.Diagnostic {
	switch y := x.Y.(type) {
	case *syntax.Ident:
		if op := map[string]string{"more": ">=", "less": "<="}[y.Name.Key()]; op != "" && !s.isValue(y.Name) && s.possibleSets(y.Name) == nil {
			return diag.SpokenForm.Errorf(x.Span(), "`or %s` is only for a table's keys and an arrival's `needs`",
				y.Name.Key()).Hintf("Here, compare with %s, as in d6 %[1]s 4.", op)
		}
	case *syntax.Literal:
		if test, ok := x.X.(*syntax.Binary); ok && test.Op == "is" && y.Type != value.YesNo {
			return diag.SpokenForm.Errorf(y.Span(), "`or` joins two conditions, and %s is not one", y.Span().Text()).
				Hintf("Write %s in [%s, %s].",
					names.Short(test.X.Span().Text()), names.Short(test.Y.Span().Text()), y.Span().Text()).
				Replace(x.Span(), test.X.Span().Text()+" in ["+test.Y.Span().Text()+", "+y.Span().Text()+"]")
		}
	}
	return nil
}

func (s *scope) sum(at ir.At, op string, a, b *ir.Node) *ir.Node {
	if a.Type.Kind == value.ListKind && !unknown(b) {
		if op == "-" {
			return s.difference(at, a, b)
		}
		if value.Common(a.Type, b.Type) == nil {
			d := s.mismatch(b, a.Type, "`+` joins "+a.Type.Describe()+" to another")
			if b.Type.IsAmount() && a.Op == ir.Throw {
				d.Hintf("To add to the total of the dice, write sum(%s) + %s.", a.Span.Text(), b.Span.Text()).
					Replace(a.Span, "sum("+a.Span.Text()+")")
			}
			return s.fail(d)
		}
		return ops.Join(at, a, b)
	}
	if unknown(a, b) {
		return at.Broken()
	}
	if a = s.term(a, op); unknown(a) {
		return a
	}
	b = s.term(b, op)
	switch {
	case unknown(b):
		return b
	case a.Type.Kind != b.Type.Kind:
		return s.fail(mixedPercent(at, a, b, false))
	case op == "-":
		return at.Node(ir.Sub, a.Type, a, b)
	}
	return at.Node(ir.Add, a.Type, a, b)
}

// difference checks the striking out of some items from a list.
func (s *scope) difference(at ir.At, list, struck *ir.Node) *ir.Node {
	if value.Common(list.Type, struck.Type) != nil {
		return ops.Strike(at, list, struck)
	}
	d := s.mismatch(struck, list.Type, "`-` takes one list from another")
	switch text := struck.Span.Text(); {
	case struck.Type.IsAmount() && list.Op == ir.Throw:
		d.Hintf("To take from the total of the dice, write sum(%s) - %s.", list.Span.Text(), text).
			Replace(list.Span, "sum("+list.Span.Text()+")")
	case list.Type.Item != nil && value.Common(list.Type.Item, struck.Type) != nil:
		d.Hintf("To strike out one item, write [%s].", names.Short(text)).Replace(struck.Span, "["+text+"]")
	}
	return s.fail(d)
}

// mixedPercent explains a number and a percent that were compared, or else added or subtracted.
func mixedPercent(at ir.At, a, b *ir.Node, compared bool) *diag.Diagnostic {
	verb := "added or subtracted"
	if compared {
		verb = "compared"
	}
	number, percent := a, b
	if a.Type.Kind == value.PercentKind {
		number, percent = b, a
	}
	numberText, percentText := names.Short(number.Span.Text()), names.Short(percent.Span.Text())
	whole := a.Span.To(source.Span(at)) // past any closing bracket
	d := diag.WrongType.Errorf(whole, "%s is a number and %s is a percent, so they cannot be %s",
		numberText, percentText, verb)
	switch {
	case number.Op == ir.Throw && compared:
		return d.Hintf("To throw against a percent, write chance(%s).", percentText)
	case number.Op == ir.Const:
		if rewrite := addPercentSign(number).rewrite; rewrite != "" {
			d.Replace(number.Span, rewrite)
		}
		return d.Hintf("Write %s%% in place of %[1]s.", numberText)
	}
	return d.Advise(looseAdvice(percent, value.Number))
}

func (s *scope) product(at ir.At, op string, a, b *ir.Node) *ir.Node {
	if unknown(a, b) {
		return at.Broken()
	}
	first, second := a.Type.Kind == value.PercentKind, b.Type.Kind == value.PercentKind
	whole := source.Span(at)
	switch {
	case op == "of" && !first:
		return s.fail(s.mismatch(a, value.Percent, "`of` needs a percent before it").
			Hintf("Write such as 50%% of men, or multiply with *."))
	case op == "of":
		return at.Node(ir.Mul, b.Type, at.Node(ir.Div, value.Number, a, at.Int(100)), b)
	case op == "*" && first && second:
		d := diag.WrongType.Errorf(whole, "a percent cannot be multiplied by a percent").
			Hintf("For a share of it, write %s of %s.", names.Short(a.Span.Text()), names.Short(b.Span.Text()))
		if sign := whole.File.Span(a.Span.End, b.Span.Start); sign.Trim().Text() == "*" {
			d.Replace(sign, " of ")
		}
		return s.fail(d)
	case op == "*" && second:
		return at.Node(ir.Mul, value.Percent, a, b)
	case op == "*":
		return at.Node(ir.Mul, a.Type, a, b)
	case second && !first:
		d := diag.WrongType.Errorf(whole, "a number cannot be divided by a percent").
			Hintf("Divide by (%s / 100%%).", names.Short(b.Span.Text()))
		if standsAlone(b) {
			d.Replace(b.Span, "("+b.Span.Text()+" / 100%)")
		}
		return s.fail(d)
	case second:
		return at.Node(ir.Div, value.Number, a, b)
	}
	return at.Node(ir.Div, a.Type, a, b)
}

func (s *scope) comparison(at ir.At, op string, a, b *ir.Node) *ir.Node {
	a, b = comparedCells(op, a, b)
	switch t := value.Common(a.Type, b.Type); {
	case unknown(a, b):
	case t == nil && a.Type.IsAmount() && b.Type.IsAmount():
		s.diags.Add(mixedPercent(at, a, b, true))
	case t == nil:
		if s.likelierCulprit(a, b) {
			a, b = b, a
		}
		s.diags.Add(s.convertible(b, a.Type,
			"to be compared with "+names.Short(a.Span.Text())+" it must be "+a.Type.Describe()))
	case op != "is" && op != "is not" && !t.IsOrdered():
		s.diags.Add(s.mismatch(a, value.Number, "`"+op+"` needs numbers or words"))
	case t.Kind == value.DiceKind:
		return at.Test(comparisons[op], ops.TidyDice(a), ops.TidyDice(b))
	default:
		return at.Test(comparisons[op], a, b)
	}
	return at.Broken().As(value.YesNo)
}

// likelierCulprit reports whether the left of two sides that cannot be compared is the one to change.
func (s *scope) likelierCulprit(a, b *ir.Node) bool {
	return a.Type.Because.File != nil || a.Type.Kind == value.RowKind || a.Type.Kind == value.ListKind ||
		s.lacksType(a) || a.Type.Kind == value.RecordKind && b.Type.Kind == value.TextKind
}

func (s *scope) membership(x *syntax.Binary) *ir.Node {
	at := ir.At(x.Span())
	var item, list *ir.Node
	var t *value.Type
	if s.vague(x.X, map[*value.Type]int{}, new(int)) {
		list, t = s.items(x.Y, nil, "`in`")
		item = s.value(x.X, t)
	} else {
		item = s.value(x.X, nil)
		list, t = s.items(x.Y, value.List(item.Type), "`in`")
	}
	if standsForText(item.Type, t) {
		item = ops.Format(at, item)
	}
	if unknown(s.fit(item, t, "to be in this list, it")) {
		return at.Broken().As(value.YesNo)
	}
	return ops.In(at, item, list)
}
