package service

import (
	"context"

	"rulesrun/internal/source"
	"rulesrun/interp"
)

// lastGame opens the saved game that is named as a scenario. It returns nil if none is.
func (s *Service) lastGame(ctx context.Context, src Source) (*interp.Game, error) {
	if !namesGame(src.Scenario) {
		return nil, nil
	}
	last := Source{Name: src.Scenario}
	data, err := s.readSaved(last)
	if err != nil {
		return nil, err
	}
	return s.restore(ctx, last, data)
}

// namesGame reports whether what is given as a scenario is a saved game.
func namesGame(scenario string) bool {
	return source.Game.Fits(scenario) || scenario != "" && IsSavedGame(scenario)
}
