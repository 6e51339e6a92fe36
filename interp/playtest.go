package interp

import (
	"context"
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/playtest"
)

// The parts of a playtest.
type (
	// PlaytestOptions say how many games to play, and with what dice.
	PlaytestOptions = playtest.Options
	// A Playtest is what some games found: their failures, and how often each part of the rules came up.
	Playtest = playtest.Report
)

// Playtest plays many games from a fresh start, with any commands, values and options, and with dice that favour
// the edges. If ctx is cancelled, it returns what has been found so far with the context's error.
func (g *Game) Playtest(ctx context.Context, o PlaytestOptions) (*Playtest, error) {
	start, rules := playtest.Played(g.program)
	if start != nil {
		rules = append(rules, start)
	}
	switch {
	case o.Games < 0:
		return nil, failure(diag.BadRequest.Usagef("the number of games must be 1 or more"))
	case len(rules) == 0:
		return nil, failure(diag.NothingToRun.Problem("there are no rules to play").Hintf("Add a table or a procedure."))
	}
	for _, rule := range rules {
		if err := needInputs(rule, g.start); err != nil {
			return nil, err
		}
	}
	return playtest.Run(ctx, playtest.Rules{
		Program: g.program, World: g.start.World, Known: g.start.Known, Givens: g.givens(), MaxSteps: g.setup.MaxSteps,
	}, o)
}

// givens returns the lines that make an example start as this game did.
func (g *Game) givens() (lines []string) {
	if name := g.setup.Scenario; name != "" {
		lines = append(lines, "given scenario "+value.QuoteText(filepath.ToSlash(seenFrom(g.program.Main, name))))
	}
	for _, global := range g.program.Globals {
		if global.Kind == ir.State || !g.wasSet(global) {
			continue
		}
		world := g.start.World
		if text, ok := value.Literal(world.Heap.Export(global.Type, world.Globals[global.Index])); ok {
			lines = append(lines, "given "+global.Name+" = "+text)
		}
	}
	return lines
}

func (g *Game) wasSet(global *ir.Global) bool {
	for _, set := range g.setup.Set {
		name, _, _ := strings.Cut(set, "=")
		name, _ = g.program.FullName(strings.TrimSpace(name), g.program.GlobalNames(ir.Setting, ir.Input))
		if g.program.Global(name) == global {
			return true
		}
	}
	return false
}

// seenFrom returns a path as a rule file must give it.
func seenFrom(file *source.File, path string) string {
	if file.Origin == source.Builtin {
		return path
	}
	if relative, err := filepath.Rel(filepath.Dir(file.Name), path); err == nil {
		return relative
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
