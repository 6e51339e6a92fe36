package service

import (
	"context"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A PlaytestRequest says how many games to play, and with what dice.
type PlaytestRequest = interp.PlaytestOptions

// Playtest plays many games from a fresh start, to find what breaks the rules. It is the umpire's.
//
// If it is cancelled, it returns what has been found so far with the context's error.
func (s *Session) Playtest(ctx context.Context, r PlaytestRequest) (*render.Playtest, error) {
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	found, err := game.Playtest(ctx, r)
	if found == nil {
		return nil, err
	}
	report := render.LayOutPlaytest(found, s.service.advised)
	report.Rules = s.source.Name
	report.Seed = r.Seed
	report.Stopped = err != nil
	return report, err
}
