package service

import (
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A Position is a game's present values, for the umpire to read and correct.
type Position struct {
	Grids []render.RosterGrid `json:"grids"`
	// Members lists each kind of record that a column names.
	Members map[string][]interp.Member `json:"members"`
}

// Position lays out the game's state and its lists of records. It is the umpire's.
func (s *Session) Position() (*Position, error) {
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	position := &Position{Grids: []render.RosterGrid{}, Members: map[string][]interp.Member{}}
	for _, roster := range game.Rosters() {
		position.Grids = append(position.Grids, render.LayOutRoster(roster))
		for _, column := range roster.Columns {
			if column.Input() == interp.RecordInput && position.Members[column.Kind()] == nil {
				position.Members[column.Kind()] = game.Choosable(column)
			}
		}
	}
	return position, nil
}

// Correction returns the command that puts a typed value in one of the Position's cells. It is the umpire's, and
// changes nothing: the command is run, and recorded, like any other.
func (s *Session) Correction(target, value string) (string, error) {
	game, err := s.asUmpire()
	if err != nil {
		return "", err
	}
	return game.Correction(target, value)
}
