package service

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/interp"
	"rulesrun/lang"
)

// Odds weighs questions from the game's present position. It is the umpire's.
//
// If it fails or is cancelled part way, it returns the answers so far, if there are any, with the error.
func (s *Session) Odds(ctx context.Context, q Query) (*render.OddsReport, error) {
	return s.WatchOdds(ctx, q, nil)
}

// WatchOdds is Odds, and calls watch, unless it is nil, as each step is taken up.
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
	for all := w.Left(); err == nil && w.Left() > 0; err = w.Step(ctx) {
		if soFar := report; watch != nil {
			soFar.Questions = w.Answers()
			soFar.Unfinished = true
			layOut := func() render.Report { return soFar }
			watch(Stage{Done: all - w.Left(), All: all, Next: w.Next(), Whole: !w.Midway(), Report: layOut})
		}
	}
	report.Questions = w.Answers()
	report.Unfinished = ctx.Err() != nil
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
	// Watch, if it is not nil, is called as each step is taken up.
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
	c := comparing{rules, interp.Differences(games[0], games[1]), r.Query.Seed, sides}
	if err = c.run(ctx, r.Watch); err != nil && (ctx.Err() == nil || len(sides[0].Answers()) == 0) {
		return nil, err
	}
	return new(c.lineUp(c.answers(), err != nil)), err
}

// A comparing is a comparison under way.
type comparing struct {
	rules       [2]string
	differences []interp.Difference
	seed        uint64
	sides       [2]*interp.Weighing
}

func (c comparing) left() int { return c.sides[0].Left() + c.sides[1].Left() }

func (c comparing) answers() [2][]interp.Odds {
	return [2][]interp.Odds{c.sides[0].Answers(), c.sides[1].Answers()}
}

func (c comparing) lineUp(answers [2][]interp.Odds, stopped bool) render.Comparison {
	comparison := render.Compare(c.rules, c.differences, answers, c.seed)
	comparison.Stopped = stopped
	return comparison
}

// run has the sides take turns, so that each question can be shown side by side as early as may be.
func (c comparing) run(ctx context.Context, watch func(Stage)) error {
	all, placed := c.left(), true
	for _, turn := range c.sides[0].Beside(c.sides[1]) {
		for _, i := range turn {
			if watch != nil {
				whole := placed && i == turn[0] && !c.sides[0].Midway() && !c.sides[1].Midway()
				soFar, next := c.answers(), c.sides[i].Next()+", with "+c.rules[i]
				layOut := func() render.Report { return c.lineUp(soFar, !whole) }
				watch(Stage{Done: all - c.left(), All: all, Next: next, Whole: whole, Report: layOut})
			}
			if err := c.sides[i].Step(ctx); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				return &CompareError{c.rules[i], err}
			}
		}
		// Where a question of the second's alone is listed depends on what the first answers next.
		placed = turn[0] == 0 || c.sides[0].Left() == 0
	}
	return nil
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
