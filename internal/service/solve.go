package service

import (
	"context"

	"rulesrun/interp"
)

// A Goal asks for best play.
type Goal = interp.Goal

// Solve finds best play from the game's present position. It is the umpire's.
func (s *Session) Solve(ctx context.Context, goal Goal) (*interp.Solution, error) {
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	solution, err := game.Solve(ctx, goal)
	s.service.read.add(game.Paths()...)
	return solution, err
}
