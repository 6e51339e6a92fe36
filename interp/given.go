package interp

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/odds"
)

// The engine knows nothing of conditions. It is asked for a list that holds the outcome if they are met and is
// empty otherwise, and the chances of the full lists are then scaled to add up to 1.

// A Condition narrows some odds to the games in which it holds at the end. It holds in none that is refused or endless.
type Condition struct {
	Text string `json:"condition"`
	// P is how often it holds. Fraction and Margin are as in an Outcome.
	P        float64 `json:"p"`
	Fraction string  `json:"fraction,omitempty"`
	Margin   float64 `json:"margin,omitempty"`
	// Runs is how many games were simulated. The Runs of the Odds are those of them in which it held.
	Runs int64 `json:"runs,omitempty"`
}

// condition checks one that was typed.
func (q *question) condition(text string, bound []*ir.Local) (*ir.Condition, error) {
	c := &ir.Condition{Text: text, Result: &ir.Local{Name: ir.ResultName, Type: q.f.Result}}
	if q.program.Global(ir.ResultName) == nil {
		bound = append([]*ir.Local{c.Result}, bound...)
	}
	typed := source.Argument("condition", text).Whole()
	test, err := q.expression(typed, &q.world, View{}, bound...)
	if err != nil {
		return nil, q.offerResult(err, text)
	}
	if test.Result.Kind != value.BoolKind {
		return nil, diag.WrongType.Errorf(typed, "a condition must be yes or no, and %s is not", names.Quote(text)).
			Hintf("Compare it with something, as in: result >= 2")
	}
	if again := q.thrownAgain(test); again != nil {
		const fresh = "the condition throws fresh dice for %s, and does not look at those already thrown"
		warning := doubt(fresh, again.Name)
		warning.Hintf("For the outcome of those, write %s.", ir.ResultName)
		q.warnings = append(q.warnings, warning)
	}
	c.Test = test
	return c, nil
}

// offerResult points to result, where a condition names the very rule or question that is being asked.
func (q *question) offerResult(err error, condition string) error {
	all := diag.From(err)
	for _, d := range all {
		name := d.Span.Text()
		asked := names.Fold(name) == names.Fold(q.name) || q.f.Body.Op == ir.Call && q.f.Body.Func == q.ruleCalled(name)
		if asked && (d.Code == diag.NeedsBrackets || d.Code == diag.UnknownName) {
			d.Hintf("In a condition, the outcome is called %s: %s", ir.ResultName,
				strings.Replace(condition, name, ir.ResultName, 1))
			d.Fix = nil
		}
	}
	return all
}

// thrownAgain returns a rule that throws dice for the question, and that a condition calls afresh, or else nil.
func (q *question) thrownAgain(test *ir.Func) (again *ir.Func) {
	q.f.Reach(func(n *ir.Node) {
		if again != nil || n.Op != ir.Call || n.Func.Effects&ir.Throws == 0 || q.rule(n.Func.Name) != n.Func {
			return
		}
		if test.Body.Contains(func(call *ir.Node) bool { return call.Op == ir.Call && call.Func == n.Func }) {
			again = n.Func
		}
	})
	return again
}

// conditioned returns what gives f's value in a list if all the conditions then hold, and otherwise an empty list.
func conditioned(f *ir.Func, conditions []*ir.Condition) *ir.Func {
	if len(conditions) == 0 {
		return f
	}
	at, list := ir.At(f.Span), value.List(f.Result)
	steps := at.Steps()
	result := at.Get(steps.Var(f.Body))
	kept := ops.Listing(at, list, result)
	for _, c := range slices.Backward(conditions) {
		test := substitute(c.Test.Body, func(local *ir.Local) *ir.Node {
			if local == c.Result {
				return result
			}
			return nil
		})
		kept = at.Node(ir.If, list, test, kept, ops.Listing(at, list))
	}
	return ir.Wrap(steps.Give(kept))
}

// narrow turns the answer to a conditioned question into that among the games which were kept, and says how many were.
func narrow(whole *odds.Answer) (*odds.Answer, Condition) {
	kept, held := &odds.Answer{}, Condition{Runs: whole.Runs}
	exact, total := whole.Runs == 0 && whole.Remainder == 0, new(big.Rat)
	for _, outcome := range whole.Outcomes {
		sole, ok := value.Sole(outcome.Value)
		if !ok {
			continue
		}
		kept.Outcomes = append(kept.Outcomes, odds.Outcome{Value: sole, Share: outcome.Share})
		held.P += outcome.P
		if exact = exact && outcome.Fraction != nil; exact {
			total.Add(total, outcome.Fraction)
		}
	}
	held.P = min(held.P, 1)
	held.Margin = Margin(held.P, whole.Runs)
	kept.Runs = int64(math.Round(held.P * float64(whole.Runs)))
	if whole.Remainder > 0 { // at worst, the condition holds in all that was not followed
		kept.Remainder = whole.Remainder / (held.P + whole.Remainder)
	}
	for i := range kept.Outcomes {
		share := &kept.Outcomes[i].Share
		if exact {
			*share = shareOf(new(big.Rat).Quo(share.Fraction, total))
		} else {
			*share = odds.Share{P: share.P / held.P}
		}
	}
	if exact {
		held.P = shareOf(total).P
		held.Fraction = total.String()
		kept.Mean = exactMean(kept.Outcomes)
	}
	return kept, held
}

// shareOf never rounds what can happen to 0.
func shareOf(fraction *big.Rat) odds.Share {
	p, _ := fraction.Float64()
	if fraction.Sign() > 0 {
		p = max(p, math.SmallestNonzeroFloat64)
	}
	return odds.Share{P: p, Fraction: fraction}
}

// exactMean returns the mean of outcomes whose fractions add up to 1, or nil if they are not numbers.
func exactMean(outcomes []odds.Outcome) *big.Rat {
	if len(outcomes) == 0 {
		return nil
	}
	mean := new(big.Rat)
	for _, outcome := range outcomes {
		v, _, ok := value.Amount(outcome.Value)
		if !ok {
			return nil
		}
		mean.Add(mean, new(big.Rat).Mul(v.Rat(), outcome.Fraction))
	}
	return mean
}

// meanSettles reports whether the outcomes that narrow keeps have a mean. That depends on their chances before scaling.
func meanSettles(kept *odds.Answer, held Condition) bool {
	unscaled := odds.Answer{Remainder: kept.Remainder, Outcomes: slices.Clone(kept.Outcomes)}
	for i := range unscaled.Outcomes {
		unscaled.Outcomes[i].P *= held.P
	}
	average, _ := unscaled.Average()
	return kept.Remainder == 0 || average.Settled
}

// substitute returns a copy of n in which each local is what meaning makes of it, unless that is nil.
func substitute(n *ir.Node, meaning func(*ir.Local) *ir.Node) *ir.Node {
	if n.Op == ir.GetLocal {
		if meant := meaning(n.Local); meant != nil {
			return meant.As(n.Type)
		}
	}
	return n.Rewritten(func(arg *ir.Node) *ir.Node { return substitute(arg, meaning) })
}
