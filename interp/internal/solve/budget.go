package solve

import "context"

// What the budget allows for each position with a choice. A unit of work is about that of following one edge.
const (
	workPerState  = 600
	bytesPerState = 700
	pollEvery     = 1 << 18
)

// A budget counts work and memory, and not time, so that a question fits or not on any computer alike.
type budget struct {
	ctx             context.Context
	progress        func(share float64) // may be nil
	work, mostWork  int64
	bytes, mostRoom int64
	polled          int64
}

func newBudget(ctx context.Context, q Question) *budget {
	// A game with few choices still needs room for its dice. Past the top, edges could not be numbered.
	states := min(max(q.MaxStates, 10_000), 20_000_000)
	return &budget{ctx: ctx, progress: q.Progress, mostWork: states * workPerState, mostRoom: states * bytesPerState}
}

// aside returns a budget for something that can be done without.
func (b *budget) aside(work int64) *budget { return &budget{ctx: b.ctx, mostWork: work} }

// spend returns an error if the budget is spent, or if the search has been called off.
func (b *budget) spend(work int) error {
	b.work += int64(work)
	if b.work > b.mostWork || b.bytes > b.mostRoom {
		return ErrTooLarge
	}
	if b.work < b.polled {
		return nil
	}
	b.polled = b.work + pollEvery
	if b.progress != nil && b.work > pollEvery {
		b.progress(float64(b.work) / float64(b.mostWork))
	}
	return b.ctx.Err()
}
