// Package interp plays, tests, saves and weighs games of the rules that package lang loads.
//
// Its errors are of type lang.Diagnostics, except that whatever is cancelled returns its context's error.
package interp

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/prove"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// A Value is a value taken out of a game. It prints as a player reads it, and marshals to JSON.
type Value = value.Datum

// Setup says how a game starts.
type Setup struct {
	// Scenario is the path of a YAML or JSON file to use in place of the rules' sample.
	Scenario string
	// After, in place of a Scenario, is a game whose own is to be used, with what its rules carry as it stands.
	After *Game
	// Like, with no Scenario, is another ruleset whose sample is to be used, so that the two
	// can be compared. These rules' own settings beat that sample's.
	Like *lang.Rules
	// Set gives settings and inputs, each as "name=value". It beats the scenario.
	Set []string
	// Seed fixes the dice. NewSeed makes a fresh one.
	Seed uint64
	// MaxSteps bounds each command. With 0 it is ten million.
	MaxSteps int64

	muster *history.Muster
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return 100_000 + rand.Uint64N(900_000) }

// A Game is a ruleset, a scenario, and what has happened since.
type Game struct {
	edition // that of the chapter being played
	world   machine.World
	records history.Log
	moves   int    // counts every change of position, undoing included
	file    string // the saved game that it was opened from, if it was
	named   map[namedKey][]string
}

// moveTo puts the game at a position in a chapter.
func (g *Game) moveTo(chapter *history.Chapter, world machine.World) {
	if chapter != g.chapter {
		steps := g.setup.MaxSteps
		g.edition = *editionOf(chapter)
		g.setup.MaxSteps = steps
	}
	g.world = world
	g.named = nil
	g.moves++
}

// NewGame sets a game up. It fails with every mistake in the rules and the scenario.
func NewGame(rules *lang.Rules, setup Setup) (*Game, error) {
	return NewGameContext(context.Background(), rules, setup)
}

// NewGameContext is NewGame, but stops when ctx is cancelled.
func NewGameContext(ctx context.Context, rules *lang.Rules, setup Setup) (*Game, error) {
	g, diags := prepareContext(ctx, loaded.Open(rules), setup)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if diags.Failed() {
		return nil, diags
	}
	return g, nil
}

// Check returns every mistake and warning in some rules and their scenario. It includes
// those that lang.Load found, and adds the proofs that tables have no gaps or overlaps.
func Check(rules *lang.Rules, setup Setup) lang.Diagnostics {
	diags, _ := CheckContext(context.Background(), rules, setup) // it fails only if it is cancelled
	return diags
}

// CheckContext is Check. Its error is that of ctx, if that is cancelled.
func CheckContext(ctx context.Context, rules *lang.Rules, setup Setup) (lang.Diagnostics, error) {
	parts := loaded.Open(rules)
	g, diags := prepareContext(ctx, parts, setup)
	if (parts.Program.Sample != nil || setup.Scenario != "") && !diags.Failed() {
		for _, input := range g.start.Missing {
			diags.Add(scenario.MissingInput(input))
		}
	}
	if !parts.Diagnostics.Failed() {
		g.buildExamples(ctx, &diags)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return diags.Sorted(), nil
}

func prepare(rules loaded.Parts, setup Setup) (*Game, diag.List) {
	return prepareContext(context.Background(), rules, setup)
}

// prepareContext sets a game up and proves its rules. If ctx is cancelled, what it returns is unfinished.
func prepareContext(ctx context.Context, rules loaded.Parts, setup Setup) (*Game, diag.List) {
	var found diag.List
	e := newEdition(rules, setup)
	e.beginGame(ctx, &found)
	if unreadable(rules.Diagnostics) {
		found = nil
	}
	diags := slices.Concat(rules.Diagnostics, found)
	prove.ProgramContext(ctx, e.program, e.start.World, e.start.Known, &diags)
	e.warnings = diags.Sorted()
	return e.at(e.chapter.Start.World), e.warnings
}

// unreadable reports whether some line of the rules was lost, so that a scenario may seem wrong when it is not.
func unreadable(diags diag.List) bool {
	return slices.ContainsFunc(diags, func(d *diag.Diagnostic) bool { return d.Lost })
}

// Warnings returns what was doubtful in the rules and the scenario.
func (g *Game) Warnings() lang.Diagnostics { return g.warnings }

// Title returns the ruleset's title, and the scenario's.
func (g *Game) Title() (rules, scenario string) { return g.program.Title, g.start.Title }

// needInputs reports the inputs that f may use but that nothing has given.
func needInputs(f *ir.Func, setup *scenario.Setup) error {
	if len(setup.Missing) == 0 {
		return nil
	}
	var diags diag.List
	for _, read := range f.Reads() {
		if !setup.Known[read.Index] {
			diags.Add(scenario.MissingInput(read))
		}
	}
	return diags.Err()
}

// values returns the globals that pass a test, by name.
func (g *Game) values(wanted func(*ir.Global) bool) map[string]Value {
	values, directory := map[string]Value{}, value.NewDirectory(g.program.Records)
	for _, global := range g.program.Globals {
		if wanted(global) && g.start.Known[global.Index] {
			values[global.Name] = directory.Export(g.world.Heap, global.Type, g.world.Globals[global.Index])
		}
	}
	return values
}

// Settings returns the value of each setting.
func (g *Game) Settings() map[string]Value {
	return g.values(func(global *ir.Global) bool { return global.Kind == ir.Setting })
}

// State returns the present value of each input and state.
func (g *Game) State() map[string]Value {
	return g.values(func(global *ir.Global) bool { return global.Kind != ir.Setting })
}

// failure gives any error the type that this package promises.
func failure(err error) error {
	if err == nil || cancelled(err) {
		return err
	}
	return diag.From(err)
}

func cancelled(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Help returns the comment above the rules' `ruleset` line.
func (g *Game) Help() string { return g.program.Help }

// Rules returns the rules that the game is played by.
func (g *Game) Rules() *lang.Rules { return loaded.New(g.rules) }

// Seed returns the seed of the game's dice.
func (g *Game) Seed() uint64 { return g.setup.Seed }
