package interp

import (
	"context"
	"errors"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/odds"
)

// A Cause is the place in the rules at which a question's positions multiplied most.
type Cause struct {
	// File and Line are left out if it is in what was typed as the question.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Text is that line, as its author wrote it.
	Text string `json:"text"`
}

// search looks for exact odds. Unless they are insisted on, it stops once it sees that they will not fit.
func (q *question) search(ctx context.Context, query Query, budget int64) (*odds.Answer, error) {
	asked := q.forEngine()
	asked.Foresee = !query.Exact
	if query.Searching != nil {
		spent := 0.0
		asked.Progress = func(share float64) {
			if share > spent && share < 1 { // a search may start again, but its bar should not
				spent = share
				query.Searching(share)
			}
		}
		defer func() {
			if spent > 0 {
				query.Searching(1)
			}
		}()
	}
	return odds.Exact(ctx, asked, budget)
}

// crowdedAt returns where the positions multiplied, if an error says that.
func crowdedAt(err error) source.Span {
	if tooLarge, ok := errors.AsType[*odds.TooLarge](err); ok {
		return tooLarge.Cause
	}
	return source.Span{}
}

// crowded adds to a problem the place in the rules where an error says that the positions multiplied.
func crowded(problem *diag.Diagnostic, err error) *diag.Diagnostic {
	if at := crowdedAt(err); at.File != nil && at.File.Origin != source.Typed {
		return problem.See(at, "the positions multiply most here")
	}
	return problem
}

func causeAt(at source.Span) *Cause {
	if at.File == nil {
		return nil
	}
	cause := &Cause{Text: strings.TrimSpace(at.File.Line(at.Line()).Text())}
	if at.File.Origin != source.Typed {
		cause.File = at.File.Name
		cause.Line = at.Line()
	}
	return cause
}
