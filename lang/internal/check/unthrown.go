package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// unthrown checks an expression where dice are wanted. It returns nil unless that is dice written out or a sum.
func (s *scope) unthrown(x syntax.Expr) *ir.Node {
	switch {
	case isWrittenOut(x):
		return s.writtenDice(x.Span(), "this")
	case isArithmetic(x): // whatever its parts are, it gives a number
		return s.expr(x, nil)
	}
	return nil
}

func isArithmetic(x syntax.Expr) bool {
	sum, ok := x.(*syntax.Binary)
	return ok && slices.Contains([]string{"+", "-", "*"}, sum.Op)
}

// isWrittenOut reports whether x has only dice and numbers, with signs between them.
func isWrittenOut(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Dice:
		return true
	case *syntax.Literal:
		return x.Type == value.Number
	case *syntax.Unary:
		return x.Op != "not" && isWrittenOut(x.X)
	case *syntax.Binary:
		return isArithmetic(x) && isWrittenOut(x.X) && isWrittenOut(x.Y)
	}
	return false
}

func (s *scope) writtenDice(at source.Span, what string) *ir.Node {
	dice, err := value.ParseDice(strings.Join(strings.Fields(at.Text()), " "), what)
	if err != nil {
		return s.fail(diag.At(at, err))
	}
	return ir.At(at).Const(value.Dice, dice)
}

// diceCell checks a cell with no braces in a column of dice. A blank one is 0, as among numbers.
func (s *scope) diceCell(cell source.Span) *ir.Node {
	if syntax.ShapeOf(cell) == syntax.Empty {
		return ir.At(cell).Const(value.Dice, value.TextOf("0"))
	}
	return s.writtenDice(cell, "this cell")
}

// headsDice reports whether a heading ends in the type dice. At the first reading those were only more of its words.
func headsDice(heading source.Span, t *syntax.Type) bool {
	return t.Name.Key() == "dice" && heading.File.ReadAs(source.PrintedReading)
}

// adviseThrowing hints at the throw that is missing, if n is dice that are kept or the bare name of a die.
func (s *scope) adviseThrowing(d *diag.Diagnostic, n *ir.Node) *diag.Diagnostic {
	switch written := n.Span.Text(); {
	case n.Type.Kind == value.DiceKind:
		d.Hintf("To throw them, write throw(%s).", names.Short(written)).Replace(n.Span, "throw("+written+")")
	case s.isBareDie(n):
		d.Hintf("To throw the die, write %s().", written).Replace(n.Span, written+"()")
	}
	return d
}

// isBareDie reports whether n is a die's name with no brackets, which stands for the list of its words.
func (s *scope) isBareDie(n *ir.Node) bool {
	name := syntax.Name{Text: n.Span.Text(), Span: n.Span}
	return n.Op == ir.Const && n.Type.Kind == value.ListKind && s.dieSet(name) != nil
}

// thrownTooSoon explains a starting value that is dice written out, but does not say so with its type.
func thrownTooSoon(d *declared, body *ir.Node) *diag.Diagnostic {
	if d.Type != nil || d.like != nil || !isWrittenOut(d.Default) || body.Effects()&ir.Throws == 0 {
		return nil
	}
	return forbidden(body, ir.Throws, "the starting value of "+d.Name.Text).
		Hintf("To keep the dice for later, write %s: dice = %s, and throw them with throw(…). "+
			"To throw them once, do it in a procedure.", d.Name.Text, names.Short(body.Span.Text()))
}
