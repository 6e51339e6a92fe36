package service

import (
	"context"
	"slices"

	"rulesrun/interp"
)

// Guests returns the seats that may be given to those who are not trusted with the file:
// each side's, and last the onlookers'.
func (t *Table) Guests(ctx context.Context) ([]string, error) {
	screen, err := t.Screen(ctx, Umpire)
	if err != nil {
		return nil, err
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	sides := slices.DeleteFunc(slices.Clone(screen.Sides), func(side string) bool { return !t.session.isGuest(side) })
	return append(sides, ""), nil
}

// An identity is that of a game, which takes some working out.
type identity struct {
	game *interp.Game
	text string
}

// Identity tells the game that the table last read from any other that has had its file. It is the umpire's secret.
func (t *Table) Identity() string {
	t.lock.Lock()
	defer t.lock.Unlock()
	if game := t.session.game; t.identity.game != game {
		t.identity = identity{game, game.Origin()}
	}
	return t.identity.text
}
