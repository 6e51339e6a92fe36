package service

import (
	"context"
	"errors"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// An OpenRequest asks for a game, new or saved, as someone sees it.
type OpenRequest struct {
	Source
	// As is a side, or "umpire". Without it, a saved game keeps its secrets, and any other shows them.
	As string
	// SaveAs is a file in which to keep a new game. It is made by the first command, or by Save.
	SaveAs string
}

// A Session is a game, seen through one view. It is not safe for use by two goroutines at once,
// but any number of sessions, in any number of programs, may share a saved game.
type Session struct {
	service *Service
	source  Source
	game    *interp.Game
	view    interp.View

	file     string // where the game is saved, if it is
	unsaved  bool   // that file is yet to be made
	contents []byte // what the file held when it last matched the game
	// patience, if it is not 0, is how long it will wait for another command to let go of the file.
	patience time.Duration
}

// Open sets up a new game, or opens a saved one.
func (s *Service) Open(ctx context.Context, r OpenRequest) (*Session, error) {
	session := &Session{service: s, source: r.Source, file: r.SaveAs, unsaved: r.SaveAs != ""}
	if err := session.open(ctx, r.As); err != nil {
		return nil, err
	}
	view, err := session.viewOf(r.As)
	if err != nil {
		return nil, err
	}
	session.view = view
	return session, nil
}

// OpenSaved is Open for what must be a saved game.
func (s *Service) OpenSaved(ctx context.Context, r OpenRequest) (*Session, error) {
	if !s.IsSavedGame(r.Name) {
		return nil, diag.NotASavedGame.Usagef("%s is not a saved game", r.Name).Offer(diag.StartGame, "")
	}
	return s.Open(ctx, r)
}

func (s *Session) open(ctx context.Context, as string) (err error) {
	if s.unsaved {
		if err := s.service.checkGameName(s.file); err != nil {
			return err
		}
	}
	if !s.service.IsSavedGame(s.source.Name) {
		s.game, err = s.service.newGame(ctx, s.source, as, nil)
		return err
	}
	s.file = s.source.Name
	if err := s.refresh(ctx); err != nil {
		return err
	}
	if changed := s.game.ChangedFiles(); len(changed) > 0 {
		s.service.notify(Notice{Kind: RulesChanged, Game: s.file, Files: changed})
	}
	return nil
}

// newGame sets up a game of a ruleset, with the sample of another if like is not nil.
func (s *Service) newGame(ctx context.Context, src Source, as string, like *lang.Rules) (*interp.Game, error) {
	files := s.archive()
	defer func() { s.read.add(files.Paths()...) }()
	rules, err := load(ctx, files, src)
	if err != nil {
		return nil, err
	}
	setup, err := s.setup(ctx, src, rules, as)
	if err != nil {
		return nil, err
	}
	setup.Like = like
	game, err := interp.NewGameContext(ctx, rules, setup)
	if err != nil {
		return nil, err
	}
	if setup.After != nil {
		s.read.add(game.Paths()...) // it has an archive of its own
	}
	s.warn(game.Warnings())
	return game, nil
}

// readSaved returns what a saved game's file holds. A saved game has its own rules and scenario.
func (s *Service) readSaved(src Source) ([]byte, error) {
	if src.Scenario != "" || len(src.Set)+len(src.With) > 0 {
		problem := diag.BadRequest.Usagef("%s has its own rules, scenario and settings", src.Name)
		return nil, problem.Offer(diag.ChangeState, src.Name)
	}
	s.read.add(src.Name)
	data, err := s.library().Read(src.Name, source.Game)
	if err != nil {
		problem := diag.Unreadable.Problem("cannot read %s: %s", src.Name, err)
		problem.Usage = errors.Is(err, source.ErrMissing)
		return nil, problem
	}
	return data, nil
}

// restore makes a game of what its file holds.
func (s *Service) restore(ctx context.Context, src Source, data []byte) (*interp.Game, error) {
	game, err := interp.Open(ctx, src.Name, data, interp.OpenOptions{FS: s.Files})
	if err != nil {
		return nil, err
	}
	s.read.add(game.Paths()...)
	game.SetMaxSteps(src.MaxSteps)
	if len(src.Choose) == 0 {
		return game, nil
	}
	return game.Choosing(src.Choose)
}
