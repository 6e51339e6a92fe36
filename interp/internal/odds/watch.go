package odds

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/source"
)

// A Watch says how a long exact search is to be looked after.
type Watch struct {
	// Foresee gives up as soon as it is plain that the search will not fit its budget.
	Foresee bool
	// Progress, if it is not nil, is told now and then what share of the budget is spent.
	// A search that is over in a moment tells it nothing.
	Progress func(share float64)
}

// A TooLarge is ErrTooLarge, with its cause.
type TooLarge struct {
	// Cause is what made the most positions, or no place if that is not known.
	Cause source.Span
}

func (*TooLarge) Error() string { return ErrTooLarge.Error() }

func (*TooLarge) Unwrap() error { return ErrTooLarge }

// longSearch is how much work a search does before its progress is worth showing: about a twentieth of a second.
const longSearch = 200_000

// A ledger notes where in the rules a search's positions come from.
type ledger struct {
	inHand  *ir.Node // the throw, pool or call that is being tried
	growth  map[*ir.Node]int64
	scouted bool  // a forecast has been made
	counted int64 // how many states there were at the last poll
}

// advance expands the likeliest waiting state, and keeps watch.
func (s *search) advance() error {
	w := s.frontier.pop()
	at, before := w.m.Node(), len(s.nodes)
	s.inHand = at
	err := s.expand(w)
	if s.work > pollEvery || s.maxStates < pollEvery { // a short search is spared the book-keeping
		s.charge(at, int64(len(s.nodes)-before))
	}
	if err != nil || !s.Foresee {
		return err
	}
	if s.isSwamped(at, len(s.leaving(w.id))) {
		return ErrTooLarge
	}
	return s.foresee()
}

// charge notes that one position became several at a place.
func (l *ledger) charge(at *ir.Node, positions int64) {
	if positions < 2 || at == nil {
		return
	}
	if l.growth == nil {
		l.growth = map[*ir.Node]int64{}
	}
	l.growth[at] += positions - 1
}

// store counts the work of keeping a state.
func (s *search) store(work int64) {
	s.work += work
	s.stored += work
}

// budget returns how much work the search may do.
func (e *engine) budget() int64 { return workPerState * max(e.maxStates, 1000) }

// pollEvery is how much work is done between two polls.
const pollEvery = 10_000

// poll keeps the ledger and the watcher up to date.
func (e *engine) poll() {
	if e.states == e.counted && e.work > pollEvery { // it all went on one pool, whose positions are not states
		e.charge(e.inHand, pollEvery/workPerState)
	}
	e.counted = e.states
	if e.Progress != nil && e.work >= longSearch {
		e.Progress(min(1, max(float64(e.states)/float64(e.maxStates), float64(e.work)/float64(e.budget()))))
	}
}

// tooLarge names the line that made the most positions, by the place on it that made the most.
func (e *engine) tooLarge() *TooLarge {
	e.charge(e.inHand, 2) // so that there is a cause even if the first throw was too much
	type line struct {
		file   *source.File
		number int
	}
	lines := map[line]int64{}
	for n, positions := range e.growth {
		if n.Span.File != nil {
			lines[line{n.Span.File, n.Span.Line()}] += positions
		}
	}
	var cause source.Span
	var most [3]int64
	for n, positions := range e.growth {
		rank := [...]int64{lines[line{n.Span.File, n.Span.Line()}], positions, -int64(n.Span.Start)}
		if rank[0] > 0 && slices.Compare(rank[:], most[:]) > 0 {
			cause, most = n.Span, rank
		}
	}
	return &TooLarge{Cause: cause}
}
