package service

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// A Stage is how far some odds have got.
type Stage struct {
	// Done is how many questions have been answered, of All. Next is the title of the one in hand.
	Done, All int
	Next      string
	// Whole says that the answers so far end with a whole figure, and not part way through a sweep.
	Whole bool
	// Report lays out the answers so far. Any goroutine may call it, at any time.
	Report func() render.Report
}

// Odds weighs questions from the game's present position. It is the umpire's.
//
// If it fails or is cancelled part way, it returns the answers so far, if there are any, with the error.
func (s *Session) Odds(ctx context.Context, q Query) (*render.OddsReport, error) {
	return s.WatchOdds(ctx, q, nil)
}

// WatchOdds is Odds, and calls watch, unless it is nil, as each question is taken up.
func (s *Session) WatchOdds(ctx context.Context, q Query, watch func(Stage)) (*render.OddsReport, error) {
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	w, err := game.Weigh(q)
	s.service.read.add(game.Paths()...)
	if err != nil {
		return nil, err
	}
	title, _ := game.Title()
	report := render.OddsReport{Title: title, Rules: s.source.Name, Seed: q.Seed}
	for all := w.Left(); err == nil && w.Left() > 0; report.Questions = w.Answers() {
		if soFar := report; watch != nil {
			report := func() render.Report { return soFar }
			watch(Stage{Done: all - w.Left(), All: all, Next: w.Next(), Whole: !w.MidSweep(), Report: report})
		}
		err = w.Step(ctx)
	}
	if len(report.Questions) == 0 {
		return nil, err
	}
	return &report, err
}

// A CompareRequest asks the same of two rulesets. Both are given the first one's scenario.
type CompareRequest struct {
	OpenRequest
	Second string
	Query  Query
	// PreferSecond gives both the second one's sample instead, if the first can be played with it.
	PreferSecond bool
	// Watch, if it is not nil, is called as each question is taken up.
	Watch func(Stage)
}

// A CompareError is a question that one of two rulesets could not answer.
type CompareError struct {
	Rules string
	Err   error
}

func (e *CompareError) Error() string { return e.Rules + ": " + e.Err.Error() }

func (e *CompareError) Unwrap() error { return e.Err }

// Compare lists the rules in which two rulesets differ, and sets their odds side by side. It is the umpire's.
//
// If it is cancelled part way, it returns the answers so far, if there are any, with the context's error.
func (s *Service) Compare(ctx context.Context, r CompareRequest) (*render.Comparison, error) {
	rules := [2]string{r.Name, r.Second}
	games, err := s.twoGames(ctx, r.OpenRequest, rules, r.PreferSecond)
	if err != nil {
		return nil, err
	}
	var sides [2]*interp.Weighing
	for i, game := range games {
		sides[i] = new(interp.Weighing)
		if r.Query.What != "" || game.HasQuestions() {
			sides[i], err = game.Weigh(r.Query)
		}
		s.read.add(game.Paths()...)
		if err != nil {
			return nil, &CompareError{rules[i], err}
		}
	}
	differences := interp.Differences(games[0], games[1])
	lineUp := func(answers [2][]interp.Odds, stopped bool) render.Comparison {
		comparison := render.Compare(rules, differences, answers, r.Query.Seed)
		comparison.Stopped = stopped
		return comparison
	}
	answers := func() [2][]interp.Odds { return [2][]interp.Odds{sides[0].Answers(), sides[1].Answers()} }
	left := func() int { return sides[0].Left() + sides[1].Left() }
	// The two take turns, so that each question can be shown side by side as early as may be.
	for i, all := 0, left(); err == nil && left() > 0; i = 1 - i {
		if soFar := answers(); r.Watch != nil && sides[i].Left() > 0 {
			report := func() render.Report { return lineUp(soFar, true) }
			r.Watch(Stage{Done: all - left(), All: all, Next: sides[i].Next(), Report: report})
		}
		if err = sides[i].Step(ctx); err != nil && ctx.Err() == nil {
			return nil, &CompareError{rules[i], err}
		}
	}
	if err != nil && len(sides[0].Answers()) == 0 {
		return nil, err
	}
	return new(lineUp(answers(), err != nil)), err
}

func (s *Service) twoGames(
	ctx context.Context, r OpenRequest, rules [2]string, preferSecond bool,
) (games [2]*interp.Game, err error) {
	if preferSecond {
		if swapped, err := s.twoGames(ctx, r, [2]string{rules[1], rules[0]}, false); err == nil {
			return [2]*interp.Game{swapped[1], swapped[0]}, nil
		}
	}
	if slices.ContainsFunc(rules[:], s.IsSavedGame) {
		problem := diag.WrongFile.Usagef("compare takes two rulesets, not a saved game")
		return games, problem.Offer(diag.AskOdds, "")
	}
	var like *lang.Rules
	for i, name := range rules {
		r.Name = name
		session := &Session{service: s, source: r.Source}
		if session.game, err = s.newGame(ctx, r.Source, r.As, like); err != nil {
			return games, err
		}
		if session.view, err = session.viewOf(r.As); err != nil {
			return games, err
		}
		if games[i], err = session.asUmpire(); err != nil {
			return games, err
		}
		like = games[0].Rules()
	}
	return games, nil
}

// Doubts warns of each way in which a report's questions may not be those that were meant.
func Doubts(r render.Report) (warnings diag.List) {
	for _, text := range render.Warnings(r) {
		warnings.Add(diag.DoubtfulQuestion.Warnf(source.Span{}, "%s", text))
	}
	return warnings
}
