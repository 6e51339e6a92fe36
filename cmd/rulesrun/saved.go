package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/safefile"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// isSavedGame reports whether a name is that of a saved game: by its ending or, failing that, by how the file starts.
func isSavedGame(name string) bool {
	if source.Game.Fits(name) {
		return true
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || source.Rules.Fits(name) || slices.Contains(lang.Builtin(), name) {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 200))
	return bytes.Contains(start, []byte("rulesrun saved game"))
}

// restore opens a saved game, which has its own rules and scenario.
func (l *loading) restore(name string) (*interp.Game, error) {
	if l.setup.Scenario != "" || len(l.setup.Set)+len(l.with) > 0 {
		return nil, diag.Usagef("%s keeps the rules, scenario and settings that it started with", name).
			Hintf("Leave out --scenario, --set and --with. The umpire can change its state, as in: rulesrun run %s \"set turn = 3\" --as umpire", name)
	}
	data, err := source.ReadRegular(name, source.Game)
	if err != nil {
		problem := diag.Problem("cannot read %s: %s", name, err)
		problem.Usage = errors.Is(err, source.ErrMissing)
		return nil, problem
	}
	game, err := interp.Restore(name, data)
	if err != nil {
		return nil, err
	}
	game.SetMaxSteps(l.setup.MaxSteps)
	tactics, err := l.tactics()
	if err != nil || len(tactics) == 0 {
		return game, err
	}
	return game.Choosing(tactics)
}

// hold keeps every other command off a saved game until it is let go, so that neither's work is lost.
func (a *app) hold(ctx context.Context, name string) (release func(), err error) {
	release, err = safefile.Lock(ctx, name, func() { a.note("Waiting for another command on " + name + " to finish.") })
	if err != nil {
		problem := diag.Problem("cannot write in the folder of %s: %s", name, source.Plain(err))
		problem.Usage = errors.Is(err, os.ErrNotExist)
		return nil, problem
	}
	return release, nil
}

// unused returns an error unless a new game may be given a name. The caller holds it.
func unused(name string) error {
	if source.Rules.Fits(name) || source.Scenario.Fits(name) && !strings.HasSuffix(name, ".json") || source.Roster.Fits(name) || slices.Contains(lang.Builtin(), name) {
		return diag.Usagef("%s is not a name for a saved game", name).Hintf("End it in .game")
	}
	if _, err := os.Lstat(name); err == nil {
		return nameTaken(name)
	}
	return nil
}

func nameTaken(name string) error {
	return diag.Problem("%s is there already, and a new game never replaces a file", name).
		Hintf("To go on with it, write: rulesrun run %s. To start another, choose another name.", names.Shell(name))
}

// sameFile reports whether two names, which need not exist, are of one file.
func sameFile(a, b string) bool {
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && strings.EqualFold(filepath.Base(a), filepath.Base(b))
}

// save writes a game that the caller holds.
func save(name string, game *interp.Game) error { return saveBy(safefile.Write, name, game) }

// keep saves what a turn has done, if its game has a file.
func (t *turn) keep(report *interp.Report) error {
	switch {
	case t.options.game != "":
		return saveBy(safefile.Create, t.file, t.game) // the name may have been taken while a prompt was waiting
	case t.file != "" && report.Recorded:
		return save(t.file, t.game)
	}
	return nil
}

func saveBy(write func(string, []byte) error, name string, game *interp.Game) error {
	data, err := game.Save()
	if err != nil {
		return err
	}
	if err := write(name, data); errors.Is(err, os.ErrExist) {
		return nameTaken(name)
	} else if err != nil {
		return diag.Problem("cannot save %s: %s", name, source.Plain(err)).Hintf("The game is as it was before this command. Put that right, and give the command again.")
	}
	return nil
}

// publicNote says that there is more to a saved game than has been shown.
func (a *app) publicNote(view interp.View) {
	if !view.IsUmpire() && view.Side() == "" {
		a.note("This shows only what is public. For a side's secrets add --as SIDE, or for all of them --as umpire.")
	}
}
