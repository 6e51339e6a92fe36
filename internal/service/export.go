package service

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// lastGame opens the saved game that is named as a scenario. It returns nil if none is.
func (s *Service) lastGame(ctx context.Context, src Source) (*interp.Game, error) {
	if !s.namesGame(src.Scenario) {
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
func (s *Service) namesGame(scenario string) bool {
	return source.Game.Fits(scenario) || scenario != "" && s.IsSavedGame(scenario)
}

// Exported is a file of the armies for the next game.
type Exported struct {
	Data []byte
	// Carried lists the inputs and fields that are as the game left them.
	Carried  []string
	Warnings diag.List
}

// Export returns the armies for the next game, in the form that a file's name ends in. It is the umpire's.
func (s *Session) Export(ctx context.Context, name string) (*Exported, error) {
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	exported := &Exported{Carried: game.Carried()}
	switch ending := strings.ToLower(filepath.Ext(name)); {
	case ending == ".yaml" || ending == ".yml":
		exported.Data, err = game.NextScenario(ctx)
	case source.Roster.Fits(name):
		exported.Data, exported.Warnings, err = game.NextSheet(ctx, name)
	default:
		err = diag.WrongFile.Usagef("the ending of %s does not say what to write", name).
			Hintf("End it in .xlsx or .csv for a sheet, or in .yaml for a whole scenario.")
	}
	if err != nil {
		return nil, err
	}
	if len(exported.Carried) == 0 {
		const unchanged = "the rules carry nothing, so the armies are as they started"
		exported.Warnings.Add(diag.CannotCarry.Warnf(source.Span{}, unchanged).
			Hintf("Say what outlasts a game in the rule file, as in: carry unit.men").Offer(diag.ReloadGame, s.file))
	}
	exported.Warnings = s.service.advised(exported.Warnings)
	return exported, nil
}

// WriteExport writes what Export returned, in one step. It replaces a file only if it is told to, and never a game.
func (s *Service) WriteExport(name string, data []byte, replace bool) error {
	if s.IsSavedGame(name) {
		return diag.WrongFile.Usagef("%s holds a saved game", name).Hintf("Choose another name.")
	}
	write := s.store().Create
	if replace {
		write = s.store().Write
	}
	switch err := write(name, data); {
	case errors.Is(err, fs.ErrExist) && !replace:
		return diag.FileExists.Problem("%s is there already", name).
			Hintf("Choose another name.").Offer(diag.ReplaceFile, "")
	case err != nil:
		return unwritable(name, err)
	}
	return nil
}
