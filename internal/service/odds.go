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
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	answers, err := game.Odds(ctx, q)
	s.service.read.add(game.Paths()...)
	if len(answers) == 0 {
		return nil, err
	}
	title, _ := game.Title()
	return &render.OddsReport{Title: title, Rules: s.source.Name, Questions: answers, Seed: q.Seed}, err
}

// A CompareRequest asks the same of two rulesets. Both are given the first one's scenario.
type CompareRequest struct {
	OpenRequest
	Second string
	Query  Query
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
	games, err := s.twoGames(ctx, r.OpenRequest, rules)
	if err != nil {
		return nil, err
	}
	var answers [2][]interp.Odds
	for i, game := range games {
		if r.Query.What == "" && !game.HasQuestions() {
			continue
		}
		answers[i], err = game.Odds(ctx, r.Query)
		s.read.add(game.Paths()...)
		if err == nil {
			continue
		}
		if ctx.Err() == nil {
			return nil, &CompareError{rules[i], err}
		}
		break
	}
	if err != nil && len(answers[0]) == 0 {
		return nil, err
	}
	comparison := render.Compare(rules, interp.Differences(games[0], games[1]), answers, r.Query.Seed)
	comparison.Stopped = err != nil
	return &comparison, err
}

func (s *Service) twoGames(ctx context.Context, r OpenRequest, rules [2]string) (games [2]*interp.Game, err error) {
	if slices.ContainsFunc(rules[:], IsSavedGame) {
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
