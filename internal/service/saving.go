package service

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// File returns where the game is saved, or "" if it is not.
func (s *Session) File() string { return s.file }

// Save makes the file of a new game, without waiting for its first command.
func (s *Session) Save(ctx context.Context) error {
	if !s.unsaved {
		return nil
	}
	return s.change(ctx, s.save)
}

// refresh opens the saved game again, if its file is not as this session left it.
func (s *Session) refresh(ctx context.Context) error {
	if s.file == "" || s.unsaved {
		return nil
	}
	data, err := s.service.readSaved(s.source)
	if err != nil {
		return err
	}
	if s.contents != nil && bytes.Equal(data, s.contents) {
		return nil
	}
	game, err := s.service.restore(ctx, s.source, data)
	if err != nil {
		return err
	}
	if s.contents != nil {
		s.service.notify(Notice{Kind: GameChanged, Game: s.file, Commands: game.Commands()})
	}
	s.game = game
	s.contents = data
	return nil
}

// change calls do with the latest game, and keeps every other command off its file meanwhile,
// so that the work of neither is lost.
func (s *Session) change(ctx context.Context, do func() error) error {
	if s.file == "" {
		return do()
	}
	release, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer release()
	if err := s.refresh(ctx); err != nil {
		return err
	}
	return do()
}

func (s *Session) lock(ctx context.Context) (release func(), err error) {
	patient := ctx
	if s.patience > 0 {
		var cancel context.CancelFunc
		patient, cancel = context.WithTimeout(ctx, s.patience)
		defer cancel()
	}
	waiting := func() { s.service.notify(Notice{Kind: Waiting, Game: s.file}) }
	release, err = s.service.store().Lock(patient, s.file, waiting)
	switch {
	case err == nil:
		return release, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case patient.Err() != nil:
		return nil, diag.GameInUse.Refusef("the game is in use in another window. Finish the command there first.")
	}
	problem := diag.Unwritable.Problem("cannot write in the folder of %s: %s", s.file, source.Plain(err))
	problem.Usage = errors.Is(err, fs.ErrNotExist)
	return nil, problem
}

// save writes the game to its file, if it has one. The caller is inside change.
func (s *Session) save() error {
	if s.file == "" {
		return nil
	}
	s.contents = nil // if this fails, the file has the last word
	data, err := s.game.Save()
	if err != nil {
		return err
	}
	write := s.service.store().Write
	if s.unsaved {
		write = s.service.store().Create // the name may have been taken while a prompt was waiting
	}
	switch err := write(s.file, data); {
	case errors.Is(err, fs.ErrExist):
		return nameTaken(s.file)
	case err != nil:
		return diag.Unwritable.Problem("cannot save %s: %s", s.file, source.Plain(err)).
			Hintf("The game is as it was before this command. Put that right, and give the command again.")
	}
	s.source = Source{Name: s.file, MaxSteps: s.source.MaxSteps}
	s.unsaved = false
	s.contents = data
	return nil
}

// checkGameName returns an error unless a new game may be given a name.
func (s *Service) checkGameName(name string) error {
	scenario := source.Scenario.Fits(name) && !strings.HasSuffix(name, ".json")
	if scenario || source.Rules.Fits(name) || source.Roster.Fits(name) || IsBuiltin(name) {
		return diag.WrongFile.Usagef("%s is not a name for a saved game", name).Hintf("End it in .game")
	}
	if s.store().Has(name) {
		return nameTaken(name)
	}
	return nil
}

func nameTaken(name string) error {
	return diag.FileExists.Problem("%s is there already, and a new game never replaces a file", name).
		Hintf("To start another, choose another name.").Offer(diag.ResumeGame, name)
}
