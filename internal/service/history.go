package service

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/interp"
)

// A Log is a game's record, as one view sees it.
type Log struct {
	Seed     *uint64    `json:"seed,omitempty"`
	View     string     `json:"view"`
	Commands []LogEntry `json:"commands"`
}

// Log returns the last so many of the game's commands, or with 0 all of them.
func (s *Session) Log(ctx context.Context, last int) (*Log, error) {
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	entries, err := s.game.LogContext(ctx, s.lastingView(), last)
	if err != nil {
		return nil, err
	}
	return &Log{Seed: s.Seed(), View: s.view.String(), Commands: entries}, nil
}

// Undo takes back the last command, if the view may, and returns it.
func (s *Session) Undo(ctx context.Context) (entry LogEntry, err error) {
	err = s.change(ctx, func() error {
		if entry, err = s.game.UndoContext(ctx, s.lastingView()); err != nil {
			return err
		}
		return s.save()
	})
	return entry, err
}

// A ReloadRequest gives settings and variants to use from here on, besides those that the game has.
type ReloadRequest struct{ Set, With []string }

// A Reloaded says what reading the rules again has changed.
type Reloaded struct {
	// Files are those whose text had changed.
	Files       []string            `json:"files"`
	Differences []interp.Difference `json:"differences"`
	// Added and Dropped name the state, inputs and fields that the position gained and lost.
	Added   []string `json:"added"`
	Dropped []string `json:"dropped"`
	// Number is the reload's place in the log, or 0 if nothing differed, and so nothing was done.
	Number   int       `json:"number"`
	Warnings diag.List `json:"-"`
}

// Reload reads the rule files again, and uses them from here on. It is the umpire's.
func (s *Session) Reload(ctx context.Context, r ReloadRequest) (result *Reloaded, err error) {
	err = s.change(ctx, func() error {
		done, err := s.game.Reload(ctx, s.view, interp.Reload{Set: r.Set, With: r.With})
		if err != nil {
			return err
		}
		s.service.read.add(s.game.Paths()...)
		result = &Reloaded{
			Files:       append([]string{}, done.Files...), // so that JSON has lists, and not nulls
			Differences: append([]interp.Difference{}, done.Differences...),
			Added:       append([]string{}, done.Added...),
			Dropped:     append([]string{}, done.Dropped...),
			Warnings:    s.service.advised(done.Warnings),
		}
		if !done.Recorded {
			return nil
		}
		result.Number = s.game.Commands()
		return s.save()
	})
	return result, err
}

// Sides returns those that have lately been told a secret, as everyone at a shared screen knows.
func (s *Session) Sides() []string { return s.game.Sides(interp.Shared()) }
