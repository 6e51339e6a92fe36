package interp

import (
	"cmp"
	"context"
	"io/fs"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// Save returns the game as readable JSON, with the text of its rules and scenario, so that
// later changes to those files do not alter it.
func (g *Game) Save() ([]byte, error) {
	if g.rules.Tactics {
		return nil, failure(tacticsInGame())
	}
	g.buildExamples(context.Background(), new(diag.List)) // so that the game's examples can still be run
	data, err := history.Write(g.setup.Seed, g.chapter, g.records)
	return data, failure(err)
}

func tacticsInGame() error {
	return diag.TacticsInGame.Usagef("a tactic cannot be used in a game that is saved").Offer(diag.DecideInPlay, "")
}

// OpenOptions changes how Open opens a game.
type OpenOptions struct {
	// FS stands in for the disk, as in lang.Options, for the files that a command or a reload goes on to read.
	FS fs.FS
}

// Restore is Open, with no context and no options.
func Restore(name string, data []byte) (*Game, error) {
	return Open(context.Background(), name, data, OpenOptions{})
}

// Open opens a saved game by doing its commands again, and fails if they do not come out as they did.
// Name is the file's path, for messages and so that a reload can look beside it.
func Open(ctx context.Context, name string, data []byte, options OpenOptions) (*Game, error) {
	file, err := history.Read(name, data)
	if err != nil {
		return nil, failure(err)
	}
	replay, err := file.Replay(ctx, chapterLoader(ctx, *file.Seed))
	if err != nil {
		return nil, failure(err)
	}
	// What has happened needed only the files that were kept. What is to come may name others.
	for _, chapter := range replay.Chapter.Story() {
		chapter.Files.Fallback = source.Library{Builtin: rulesets.Files, FS: options.FS}
	}
	g := editionOf(replay.Chapter).at(replay.World)
	g.records = replay.Log
	g.file = name
	return g, nil
}

func chapterLoader(ctx context.Context, seed uint64) history.Loader {
	return func(
		s history.Sources, files *source.Archive, last *history.Chapter, world machine.World,
	) (*history.Chapter, error) {
		rules, diags := lang.LoadContext(ctx, s.Rules, lang.Options{With: s.With, Files: files})
		if diags.Failed() {
			return nil, diags
		}
		e := newEdition(loaded.Open(rules), Setup{Scenario: s.Scenario, Set: s.Set, Seed: seed, muster: s.Muster})
		if last != nil {
			_, err := e.follow(ctx, last, world)
			return e.chapter, err
		}
		e.beginGame(ctx, &diags)
		return e.chapter, cmp.Or(ctx.Err(), diags.Err())
	}
}

// Choosing returns the game at the same position, with other defaults for some choices, as in
// lang.Options. It is for weighing a tactic, and cannot be saved.
func (g *Game) Choosing(tactics map[string]string) (*Game, error) {
	rules, diags := lang.Load(g.rules.Name, lang.Options{With: g.rules.With, Files: g.rules.Files, Choose: tactics})
	if diags.Failed() {
		return nil, diags
	}
	// A tactic declares nothing, so positions are laid out as they were.
	e := newEdition(loaded.Open(rules), g.setup)
	e.start = g.start
	start := g.chapter.Start
	start.Program = e.program
	e.beginChapter(start, g.chapter.Previous)
	other := e.at(g.world)
	other.records = append(other.records, g.records...)
	other.file = g.file
	return other, nil
}

// SetMaxSteps changes the bound on each command from now on.
func (g *Game) SetMaxSteps(steps int64) { g.setup.MaxSteps = cmp.Or(steps, limit.Steps) }
