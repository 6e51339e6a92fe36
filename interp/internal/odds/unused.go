package odds

import (
	"context"
	"errors"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/reshape"
)

// Unused sums that may overflow are searched first, in this part of a question's budget.
// If they do not fit, they are played this many times.
const (
	unusedPart = 64
	unusedRuns = 500
)

// withOverflows returns q with the sums that may overflow, used or not.
func (q Question) withOverflows() Question {
	q.Func = reshape.WithOverflows(q.Func, q.Args, q.World)
	return q
}

// checkUnused fails a question that can overflow in a sum which its answer does not need, as a run would.
// Such sums are searched apart from the answer, since each would multiply the other's states.
func checkUnused(ctx context.Context, q Question, maxStates int64) error {
	sums := q.withOverflows()
	if sums.Func == q.Func {
		return nil
	}
	sums.Func, sums.Watch = withoutAnswer(sums.Func), Watch{}
	_, err := exact(ctx, sums, maxStates/unusedPart)
	if !errors.Is(err, ErrTooLarge) {
		return err
	}
	if _, err = simulate(ctx, sums, unusedRuns, 1, nil); err == nil {
		return nil
	}
	// What goes wrong without them too, such as a loop that never ends, is for the main search to deal with.
	if _, anyway := simulate(ctx, q, unusedRuns, 1, nil); anyway != nil {
		return nil
	}
	return err
}

// withoutAnswer returns a rule that does all that f does, and gives 0.
func withoutAnswer(f *ir.Func) *ir.Func {
	at := ir.At(f.Span)
	idle := ir.Wrap(at.Node(ir.Block, value.Number, at.Call(f, at.GetAll(f.Params)...), at.Int(0)))
	idle.Params = f.Params
	return idle
}
