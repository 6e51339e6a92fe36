package syntax

import (
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

// A Shape is what a result cell looks like, before its column has a type.
type Shape uint8

// The shapes.
const (
	Prose    Shape = iota // plain text, or perhaps a declared word
	Empty                 // nothing, or a dash
	Amount                // a number, ratio, percent or dice
	Fraction              // such as 1/2: a number, or a pair of results
	Capitals              // such as D2: a die, or a result code
	Braced                // one expression
)

var (
	amountPattern   = pattern.New(`^[+-]?\s*(\d+(\.\d+)?|\.\d+)(%|:\d+(\.\d+)?)?$`)
	fractionPattern = pattern.New(`^[+-]?\d+\s*/\s*\d+$`)
	capitalsPattern = pattern.New(`^D[1-9]$`)
	throwPattern    = pattern.New(`^[+-]?\s*(\d*[dD](\d+|%)|\d+)(\s*[-+*]\s*[+-]?(\d*[dD](\d+|%)|\d+))*$`)
)

// ShapeOf says what a result cell looks like.
func ShapeOf(cell source.Span) Shape {
	text := plainMarks.Replace(strings.Join(strings.FieldsFunc(cell.Text(), source.IsSpace), " "))
	switch {
	case text == "" || text == "-":
		return Empty
	case capitalsPattern.MatchString(text):
		return Capitals
	case fractionPattern.MatchString(text):
		return Fraction
	case amountPattern.MatchString(text), strings.ContainsAny(text, "dD") && throwPattern.MatchString(text):
		return Amount
	case text[0] == '{' && !isEscape(text):
		if n, _ := braceLength(cell, 1); n == len(cell.Text()) {
			return Braced
		}
	}
	return Prose
}

// ParseCell parses a result cell as a value.
func ParseCell(cell source.Span, diags *diag.List) Expr {
	if ShapeOf(cell) == Braced {
		cell = cell.Slice(1, len(cell.Text())-1)
	}
	return ParseExpr(cell, diags)
}

// ParseProse parses a result cell as text.
func ParseProse(cell source.Span, diags *diag.List) *Text {
	parts := (&parser{diags: diags}).parts(cell)
	replaceInChars(parts, `\|`, "|")
	return &Text{node{cell}, parts}
}
