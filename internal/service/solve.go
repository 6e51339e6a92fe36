package service

import (
	"context"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A Goal asks for best play.
type Goal = interp.Goal

// Solve finds best play from the game's present position. It is the umpire's.
func (s *Session) Solve(ctx context.Context, goal Goal) (*render.SolveReport, error) {
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	solution, err := game.Solve(ctx, goal)
	s.service.read.add(game.Paths()...)
	if err != nil {
		return nil, err
	}
	title, _ := game.Title()
	return render.LayOutSolution(ctx, s.source.Name, title, *solution)
}

// Choosers says who may make the choices in some rules.
type Choosers = interp.Choosers

// Choosers returns who chooses in a rule or a question or, with no name, anywhere. It is the umpire's.
func (s *Session) Choosers(name string) (Choosers, error) {
	game, err := s.asUmpire()
	if err != nil {
		return Choosers{}, err
	}
	return game.Choosers(name), nil
}
