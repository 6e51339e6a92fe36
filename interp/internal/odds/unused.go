package odds

import (
	"context"
	"errors"

	"rulesrun/interp/internal/reshape"
)

// A question with unused sums that may overflow is first searched with them, in this part of its budget.
// If it does not fit, it is played this many times.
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
// It may find the answer on the way. Such sums are kept out of the main search, since they would multiply its states.
func checkUnused(ctx context.Context, q Question, maxStates int64) (*Answer, error) {
	careful := q.withOverflows()
	if careful.Func == q.Func {
		return nil, nil
	}
	careful.Watch = Watch{}
	answer, err := exact(ctx, careful, maxStates/unusedPart)
	switch {
	case errors.Is(err, ErrTooLarge):
	case err == nil && answer.Remainder > 0: // without them there may be fractions
		return nil, nil
	default:
		return answer, err
	}
	if _, err = simulate(ctx, careful, unusedRuns, 1, nil); err == nil {
		return nil, nil
	}
	// What goes wrong without them too, such as a loop that never ends, is for the main search to deal with.
	if _, anyway := simulate(ctx, q, unusedRuns, 1, nil); anyway != nil {
		return nil, nil
	}
	return nil, err
}
