package syntax

import (
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/numeral"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Printed is a result cell read as a rulebook prints a number: 4+, 1,250, 2D6+1", d6 x 10 or {range} cm.
type Printed struct {
	Expr Expr
	Unit numeral.Unit
	Dice bool // it throws some
}

// ParsePrinted reads a cell as a printed number, and reports whether it is one. If not, diags is left as it was.
func ParsePrinted(cell source.Span, notation numeral.Notation, diags *diag.List) (Printed, bool) {
	const longest = 200 // more than any number needs, and so a bound on the work
	if len(cell.Text()) > longest {
		return Printed{}, false
	}
	_, unit := numeral.CutUnit(cell.Text())
	number := cell.Slice(0, strings.LastIndex(cell.Text(), strings.TrimSpace(string(unit)))).Trim()
	if ShapeOf(number) == Braced {
		return Printed{Expr: ParseCell(number, diags), Unit: unit}, true
	}
	r := &printedReader{parser: &parser{diags: new(diag.List)}, numbers: numeral.Reader{Notation: notation}, rest: number}
	x := r.number(number)
	if x == nil {
		// Without dice, 2-4 and 2 x 3 are a range and a formation, not sums.
		if x = r.sum(0); r.rest.Text() != "" || !r.dice {
			x = nil
		}
	}
	if x == nil {
		return Printed{}, false
	}
	*diags = append(*diags, *r.diags...)
	return Printed{Expr: x, Unit: unit, Dice: r.dice}, true
}

// A printedReader reads dice with sums on them. Each method returns nil if the text is not what it reads.
type printedReader struct {
	*parser
	numbers numeral.Reader
	rest    source.Span
	dice    bool
}

var (
	printedDice   = pattern.New(`^\d*[dD](\d+|%)`)
	printedFigure = pattern.New(`^(\d+([.,]\d+)*[½¼¾]?|[½¼¾])`)
	printedSign   = pattern.New(`^[-+−–]`)
	printedTimes  = pattern.New(`^[xX×*]`)
	printedOpen   = pattern.New(`^\(`)
	printedClose  = pattern.New(`^\)`)
)

// take moves past whatever a pattern finds next, and returns it.
func (r *printedReader) take(wanted pattern.Pattern) (source.Span, bool) {
	n := len(wanted.FindString(r.rest.Text()))
	found := r.rest.Slice(0, n)
	r.rest = r.rest.From(n).Trim()
	return found, n > 0
}

func (r *printedReader) sum(depth int) Expr {
	sign, signed := r.take(printedSign)
	x := r.product(depth)
	if signed && x != nil {
		x = &Unary{node{sign.To(x.Span())}, plainMarks.Replace(sign.Text()), x}
	}
	for x != nil {
		sign, more := r.take(printedSign)
		if !more {
			break
		}
		x = joined(x, plainMarks.Replace(sign.Text()), r.product(depth))
	}
	return x
}

func (r *printedReader) product(depth int) Expr {
	x := r.factor(depth)
	for x != nil {
		if _, more := r.take(printedTimes); !more {
			break
		}
		x = joined(x, "*", r.factor(depth))
	}
	return x
}

func joined(x Expr, op string, y Expr) Expr {
	if y == nil {
		return nil
	}
	return &Binary{between(x, y), op, x, y}
}

func (r *printedReader) factor(depth int) Expr {
	if at, ok := r.take(printedDice); ok {
		r.dice = true
		return r.parser.dice(at)
	}
	if at, ok := r.take(printedFigure); ok {
		return r.number(at)
	}
	open, ok := r.take(printedOpen)
	if !ok || depth > limit.Nesting {
		return nil
	}
	x := r.sum(depth + 1)
	if closer, ok := r.take(printedClose); ok && x != nil {
		return &Paren{node{open.To(closer)}, x}
	}
	return nil
}

func (r *printedReader) number(at source.Span) Expr {
	text, percent := strings.CutSuffix(at.Text(), "%")
	if strings.ContainsAny(text, "toeTOE") { // a roster's "2 to 1" and 2E3 would here be a range and a code
		return nil
	}
	t := value.Number
	if percent {
		t = value.Percent
	} else if strings.Contains(text, ":") {
		t = value.Ratio
	}
	v, err := r.numbers.Number(text)
	switch {
	case err == numeral.ErrNotNumber:
		return nil
	case err != nil:
		return r.broken(diag.At(at, err))
	}
	return &Literal{node{at}, t, v}
}
