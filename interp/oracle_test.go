package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"pgregory.net/rapid"

	"rulesrun/interp"
)

// A spelling is one expression as we write it, with only the brackets that our precedence
// needs, and as expr does, with brackets everywhere.
type spelling struct {
	ours, theirs string
	binding      int
}

const (
	bindIf = iota
	bindOr
	bindAnd
	bindNot
	bindCompare
	bindSum
	bindProduct
	bindAtom
)

func (s spelling) within(binding int) string {
	if s.binding < binding {
		return "(" + s.ours + ")"
	}
	return s.ours
}

func infix(a spelling, ours, theirs string, b spelling, binding int) spelling {
	return spelling{a.within(binding) + " " + ours + " " + b.within(binding+1), "(" + a.theirs + " " + theirs + " " + b.theirs + ")", binding}
}

func wholeNumber(t *rapid.T, depth int) spelling {
	if depth == 0 {
		n := fmt.Sprint(rapid.IntRange(-9, 9).Draw(t, "n"))
		return spelling{n, "(" + n + ")", bindAtom}
	}
	a, b := wholeNumber(t, depth-1), wholeNumber(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	switch op := rapid.SampledFrom([]string{"+", "-", "*", "min", "max", "abs", "negate", "if"}).Draw(t, "op"); op {
	case "+", "-":
		return infix(a, op, op, b, bindSum)
	case "*":
		return infix(a, op, op, b, bindProduct)
	case "abs":
		return spelling{"abs(" + a.ours + ")", "abs(" + a.theirs + ")", bindAtom}
	case "negate":
		return spelling{"-" + a.within(bindAtom), "(-" + a.theirs + ")", bindAtom}
	case "if":
		c := condition(t, depth-1)
		return spelling{"if " + c.ours + " then " + a.ours + " else " + b.ours, "(" + c.theirs + " ? " + a.theirs + " : " + b.theirs + ")", bindIf}
	default:
		return spelling{op + "(" + a.ours + ", " + b.ours + ")", op + "(" + a.theirs + ", " + b.theirs + ")", bindAtom}
	}
}

func condition(t *rapid.T, depth int) spelling {
	ops := []string{"is", "is not", "==", "!=", "<", "<=", ">", ">=", "in", "not in"}
	if depth > 0 {
		ops = append(ops, "and", "or", "not", "and", "or", "not", "and", "or", "not")
	}
	switch op := rapid.SampledFrom(ops).Draw(t, "op"); op {
	case "and":
		return infix(condition(t, depth-1), op, op, condition(t, depth-1), bindAnd)
	case "or":
		return infix(condition(t, depth-1), op, op, condition(t, depth-1), bindOr)
	case "not":
		c := condition(t, depth-1)
		return spelling{"not " + c.within(bindNot), "(not " + c.theirs + ")", bindNot}
	case "in", "not in":
		a, b := wholeNumber(t, 0), wholeNumber(t, depth)
		return infix(wholeNumber(t, depth), op, op, spelling{"[" + a.ours + ", " + b.ours + "]", "[" + a.theirs + ", " + b.theirs + "]", bindAtom}, bindCompare)
	default:
		return infix(wholeNumber(t, depth), op, strings.NewReplacer("is not", "!=", "is", "==").Replace(op), wholeNumber(t, depth), bindCompare)
	}
}

func TestArithmeticAgreesWithExpr(t *testing.T) {
	game := gameOf(t, t.TempDir(), "", interp.Setup{})
	property(t, func(t *rapid.T) {
		for _, s := range []spelling{wholeNumber(t, 4), condition(t, 3), wholeNumber(t, 2), condition(t, 1)} {
			want, err := expr.Eval(s.theirs, nil)
			if err != nil {
				t.Fatalf("%s: %v", s.theirs, err)
			}
			report, err := game.Run(interp.Command{What: s.ours})
			if err != nil {
				t.Fatalf("%s: %v", s.ours, err)
			}
			if got, _ := report.Result.MarshalJSON(); string(got) != fmt.Sprint(want) {
				t.Fatalf("%s is %s, but expr makes %s %v", s.ours, got, s.theirs, want)
			}
		}
	})
}
