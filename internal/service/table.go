package service

import (
	"context"
	"errors"
)

// A Table is one saved game that several screens play at once. It is safe for use by many goroutines.
type Table struct{}

// OpenTable opens a saved game for play. A game should have only one Table.
func (s *Service) OpenTable(ctx context.Context, name string) (*Table, error) {
	return nil, errors.ErrUnsupported
}

// Screen returns what a seat is shown.
func (t *Table) Screen(ctx context.Context, seat string) (*Screen, error) {
	return nil, errors.ErrUnsupported
}

// Watch sends a seat its screen, and again whenever that differs, until ctx is cancelled or send fails.
func (t *Table) Watch(ctx context.Context, seat string, send func(*Screen) error) error {
	return errors.ErrUnsupported
}

// Order begins a command.
func (t *Table) Order(ctx context.Context, seat string, o Order) (*Outcome, error) {
	return nil, errors.ErrUnsupported
}

// Reply answers the prompt that a command waits at.
func (t *Table) Reply(ctx context.Context, seat string, r Reply) (*Outcome, error) {
	return nil, errors.ErrUnsupported
}

// GiveUp drops the command that waits at a prompt.
func (t *Table) GiveUp(seat, prompt string) error { return errors.ErrUnsupported }

// Undo takes back the last command.
func (t *Table) Undo(ctx context.Context, seat, position string) error { return errors.ErrUnsupported }

// Log returns so many commands from before the one with a number, oldest first.
func (t *Table) Log(ctx context.Context, seat string, before, count int) ([]Logged, error) {
	return nil, errors.ErrUnsupported
}

// With lends do the game in a seat's view.
func (t *Table) With(ctx context.Context, seat string, do func(*Session) error) error {
	return errors.ErrUnsupported
}
