package solve

import (
	"context"
	"errors"
	"math"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A Question is a number or a yes/no whose mean is to be made the best, from some position.
type Question struct {
	Program  *ir.Program
	Func     *ir.Func
	World    machine.World
	MaxSteps int64
	// MaxStates is the budget, in positions with a choice. Memory and time are allowed in step with it.
	MaxStates int64
	// Min says that lower is better.
	Min bool
	// Side is the one to solve for. It may be empty if no more than one side chooses.
	Side string
	// AgainstDefaults has the other sides take their defaults, and not play their best against it.
	AgainstDefaults bool
	// Open has every side see everything.
	Open bool
	// Progress, if it is not nil, is told now and then what share of the budget has been spent.
	Progress func(share float64)
}

// ErrTooLarge says that a question is past the budget.
var ErrTooLarge = errors.New("too large to solve")

// errMayNotEnd says that running totals were taken out of a game that the solved side cannot be sure of ending.
// An endless game counts as the worst result, and which that is cannot be told without them.
var errMayNotEnd = errors.New("the game may not end")

// Solve finds best play. The answer's warnings are there even if the error is ErrTooLarge.
func Solve(ctx context.Context, q Question) (*Answer, error) {
	answer, err := attempt(ctx, q, true)
	if errors.Is(err, errMayNotEnd) {
		return attempt(ctx, q, false)
	}
	return answer, err
}

func attempt(ctx context.Context, q Question, takeTotals bool) (*Answer, error) {
	x := newExplorer(q, prepare(q.Func, takeTotals), newBudget(ctx, q))
	err := x.explore()
	answer := &Answer{Side: x.sides.name(x.solved), Positions: x.positions, Warnings: x.warnings(err == nil)}
	if err != nil {
		return answer, err
	}
	g := &x.graph
	g.findComponents()
	illegal := g.strikeRefusals()
	switch {
	case illegal[origin]:
		const why = "whatever is chosen, this may be refused, so there is no legal way to play"
		return nil, diag.NoLegalPlay.Errorf(x.refusal, why).Hintf("Ask about a position in which it cannot be.")
	case !x.ends:
		return nil, diag.NoBestPlay.Problem("whatever is chosen, this never ends")
	}
	g.findWorst(q.Func.Result.Kind == value.BoolKind, q.Min)
	best, err := g.bestPlay(illegal, x.budget)
	if err != nil {
		return answer, err
	}
	return answer, x.conclude(answer, best)
}

// rounding is the share of a value that is allowed for the floats' error, which is some thousand times less.
const rounding = 1e-10

func (x *explorer) conclude(answer *Answer, best *play) error {
	answer.Value = x.unsigned(best.values[origin])
	if answer.Fraction = best.fraction; best.fraction == nil {
		answer.Margin = rounding * max(1, math.Abs(answer.Value))
	} else if x.Min {
		answer.Fraction.Neg(answer.Fraction)
	}
	usual, err := x.flow(x.defaults(), x.budget)
	if err != nil {
		return err
	}
	if mean, ok := x.mean(usual); ok {
		answer.Default = new(x.unsigned(mean))
	}
	played, err := x.flow(best.picks, x.budget)
	if err != nil {
		return err
	}
	answer.Endless = played.endless
	answer.Decisions, err = x.decisions(best, played.visits)
	return err
}

// unsigned turns a value in the graph, where higher is always better, into the question's.
func (x *explorer) unsigned(v float64) float64 {
	if x.Min {
		return 0 - v // which, unlike -v, is never minus zero
	}
	return v
}
