package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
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
