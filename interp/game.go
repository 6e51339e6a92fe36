// Package interp plays, tests, saves and weighs games of the rules that package lang loads.
//
// Its errors are of type lang.Diagnostics.
package interp

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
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
	// Like, with no Scenario, is another ruleset whose sample is to be used, so that the two
	// can be compared. These rules' own settings beat that sample's.
	Like *lang.Rules
	// Set gives settings and inputs, each as "name=value". It beats the scenario.
	Set []string
	// Seed fixes the dice. NewSeed makes a fresh one.
	Seed uint64
	// MaxSteps bounds each command. With 0 it is ten million.
	MaxSteps int64
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return 100_000 + rand.Uint64N(900_000) }

// A Game is a ruleset, a scenario, and what has happened since.
type Game struct {
	rules    loaded.Parts
	program  *ir.Program
	setup    Setup
	start    *scenario.Setup
	world    machine.World
	records  []record
	recent   checkpoint
	warnings diag.List
	watched  *machine.Compiler
	silent   *machine.Compiler
	named    map[namedKey][]string
	byName   map[string]*ir.Func
}

// NewGame sets a game up. It fails with every mistake in the rules and the scenario.
func NewGame(rules *lang.Rules, setup Setup) (*Game, error) {
	g, diags := prepare(loaded.Open(rules), setup)
	if diags.Failed() {
		return nil, diags
	}
	return g, nil
}

// Check returns every mistake and warning in some rules and their scenario. It includes
// those that lang.Load found, and adds the proofs that tables have no gaps or overlaps.
func Check(rules *lang.Rules, setup Setup) lang.Diagnostics {
	parts := loaded.Open(rules)
	g, diags := prepare(parts, setup)
	if (parts.Program.Sample != nil || setup.Scenario != "") && !diags.Failed() {
		for _, input := range g.start.Missing {
			diags.Add(scenario.MissingInput(input))
		}
	}
	for _, example := range parts.Program.Examples {
		if example.Scenario != nil && !parts.Diagnostics.Failed() {
			scenario.Build(parts.Program, scenario.Sources{Files: parts.Files, Scenario: example.Scenario, Partial: true}, &diags)
		}
	}
	return diags.Sorted()
}

// prepare sets a game up and proves its rules.
func prepare(rules loaded.Parts, setup Setup) (*Game, diag.List) {
	var found diag.List
	g := newGame(rules, setup, &found)
	if unreadable(rules.Diagnostics) {
		found = nil
	}
	diags := slices.Concat(rules.Diagnostics, found)
	prove.Program(g.program, g.world, g.start.Known, &diags)
	g.warnings = diags.Sorted()
	return g, g.warnings
}

func newGame(rules loaded.Parts, setup Setup, diags *diag.List) *Game {
	setup.MaxSteps = cmp.Or(setup.MaxSteps, limit.Steps)
	g := &Game{
		rules: rules, program: rules.Program, setup: setup, named: map[namedKey][]string{}, byName: map[string]*ir.Func{},
		watched: machine.NewCompiler(machine.Watched), silent: machine.NewCompiler(machine.Silent),
	}
	for _, key := range []func(string) string{names.Loose, names.Fold} { // a rule's own name beats another's that is like it
		for _, rule := range g.program.Rules {
			g.byName[key(rule.Name)] = rule
		}
	}
	sources := scenario.Sources{Files: rules.Files, Set: setup.Set, Partial: true}
	if setup.Like != nil {
		other := loaded.Open(setup.Like).Program
		sources.Shared = &scenario.Shared{Sample: other.Sample, Layers: other.Layers}
	}
	if setup.Scenario != "" {
		sources.Scenario = &ir.Reference{Name: setup.Scenario}
	}
	g.start = scenario.Build(g.program, sources, diags)
	g.world = g.start.World
	return g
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
	values := map[string]Value{}
	for _, global := range g.program.Globals {
		if wanted(global) && g.start.Known[global.Index] {
			values[global.Name] = g.world.Heap.Export(global.Type, g.world.Globals[global.Index])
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
	if err == nil {
		return nil
	}
	return diag.From(err)
}

// Help returns the comment above the rules' `ruleset` line.
func (g *Game) Help() string { return g.program.Help }

// Rules returns the rules that the game is played by.
func (g *Game) Rules() *lang.Rules { return loaded.New(g.rules) }

// Seed returns the seed of the game's dice.
func (g *Game) Seed() uint64 { return g.setup.Seed }
