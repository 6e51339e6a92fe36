package interp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// An edition is the rules and settings of one chapter of a game, ready to be played.
type edition struct {
	rules   loaded.Parts
	program *ir.Program
	setup   Setup
	// start is how a game of this edition starts. A later chapter starts instead where the last one ended.
	start *scenario.Setup
	// carriedStart says that the scenario no longer gives the inputs, so that start is where the chapter began.
	carriedStart bool

	chapter  *history.Chapter
	warnings diag.List
	watched  *machine.Compiler
	silent   *machine.Compiler
	byName   map[string]*ir.Func
	offerers map[View]*offerer
}

func newEdition(rules loaded.Parts, setup Setup) *edition {
	setup.MaxSteps = cmp.Or(setup.MaxSteps, limit.Steps)
	e := &edition{
		rules:   rules,
		program: rules.Program,
		setup:   setup,
		watched: machine.NewCompiler(machine.Watched),
		silent:  machine.NewCompiler(machine.Silent),
		byName:  map[string]*ir.Func{},
	}
	e.offerers = map[View]*offerer{}
	// A rule's own name beats another's that is like it.
	for _, key := range []func(string) string{names.Loose, names.Fold} {
		for _, rule := range e.program.Rules {
			e.byName[key(rule.Name)] = rule
		}
	}
	return e
}

// editionOf returns the edition that a chapter is played under.
func editionOf(chapter *history.Chapter) *edition { return chapter.Player.(*edition) }

// build reads the edition's scenario and settings. Givens stand in for any of their values.
func (e *edition) build(ctx context.Context, givens map[*ir.Global]*ir.Func, diags *diag.List) *scenario.Setup {
	sources := scenario.Sources{Context: ctx, Files: e.rules.Files, Set: e.setup.Set, Givens: givens, Partial: true}
	if e.setup.Like != nil {
		other := loaded.Open(e.setup.Like).Program
		// One game's sample is no use to another that is made of different parts.
		if slices.EqualFunc(other.Parts, e.program.Parts, func(a, b *ir.Part) bool { return a.Name == b.Name }) {
			sources.Shared = &scenario.Shared{Sample: other.Sample, Layers: other.Layers}
		}
	}
	if e.setup.Scenario != "" {
		sources.Scenario = &ir.Reference{Name: e.setup.Scenario}
	}
	return scenario.Build(e.program, sources, diags)
}

// buildExamples reads the scenarios that the examples name, which the rules' archive then keeps.
func (e *edition) buildExamples(ctx context.Context, diags *diag.List) {
	for _, example := range e.program.Examples {
		if example.Scenario != nil {
			sources := scenario.Sources{Context: ctx, Files: e.rules.Files, Scenario: example.Scenario, Partial: true}
			scenario.Build(e.program, sources, diags)
		}
	}
}

func (e *edition) position(setup *scenario.Setup) history.Position {
	return history.Position{Program: e.program, World: setup.World, Known: setup.Known}
}

// beginGame makes the edition that of a game's first chapter.
func (e *edition) beginGame(ctx context.Context, diags *diag.List) {
	if e.setup.After != nil {
		e.takeOver(ctx, e.setup.After, diags)
	}
	e.start = e.build(ctx, nil, diags)
	e.beginChapter(e.position(e.start), nil)
}

// follow makes the edition that of the chapter after another, which ended in a world.
func (e *edition) follow(ctx context.Context, previous *history.Chapter, world machine.World) (diag.List, error) {
	played := previous.Start
	played.World = world
	fresh, whole, diags := e.buildAfter(ctx, previous)
	if err := cmp.Or(ctx.Err(), diags.Err()); err != nil {
		return nil, err
	}
	carried, err := history.Carry(played, e.position(fresh))
	if err != nil {
		return nil, err
	}
	e.start = fresh
	if !whole {
		e.carriedStart = true
		e.start = &scenario.Setup{Title: fresh.Title, World: carried.World, Known: carried.Known, Given: fresh.Given}
		played := func(input *ir.Global) bool { return carried.Known[input.Index] }
		e.start.Missing = slices.DeleteFunc(fresh.Missing, played)
	}
	e.beginChapter(carried, previous)
	return diags, nil
}

// buildAfter is build for a later chapter. The scenario may have been written for earlier rules, and what it
// says of the inputs in play no longer counts, so if those will not be read they are left out. It is then not whole.
func (e *edition) buildAfter(ctx context.Context, previous *history.Chapter) (*scenario.Setup, bool, diag.List) {
	build := func(givens map[*ir.Global]*ir.Func) (*scenario.Setup, diag.List) {
		var diags diag.List
		setup := e.build(ctx, givens, &diags)
		return setup, slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool { return e.namesDropped(d, previous) })
	}
	inPlay := func(input *ir.Global) bool { return input.Kind == ir.Input && previous.Start.Played(input) != nil }
	fresh, diags := build(nil)
	if !diags.Failed() {
		return fresh, !slices.ContainsFunc(fresh.Missing, inPlay), diags
	}
	blanks := map[*ir.Global]*ir.Func{}
	for _, global := range e.program.Globals {
		if inPlay(global) {
			blanks[global] = ir.Wrap(ir.At{}.Const(global.Type, value.ListOf(nil))) // only settings are read from here on
		}
	}
	fresh, rest := build(blanks)
	if slices.ContainsFunc(rest, isNaming) {
		return fresh, false, diags // something names a record that was left out, so the inputs must be put right
	}
	return fresh, false, rest
}

// namesDropped reports whether a mistake is just that a scenario gives a value to what only earlier rules took.
func (e *edition) namesDropped(d *diag.Diagnostic, previous *history.Chapter) bool {
	key := d.Span.Text()
	if d.Usage || e.program.Layer(d.Span.File) >= 0 || settable(e.program, key) {
		return false
	}
	return slices.ContainsFunc(previous.Story(), func(c *history.Chapter) bool { return settable(c.Start.Program, key) })
}

// settable reports whether some rules have a setting, an input or a part of that name.
func settable(program *ir.Program, name string) bool {
	name, shared := program.FullName(name, program.GlobalNames(ir.Setting, ir.Input))
	global := program.Global(name)
	return shared != nil || program.Part(name) != nil || global != nil && global.Kind != ir.State
}

func (e *edition) beginChapter(start history.Position, previous *history.Chapter) {
	start.World.Heap = slices.Clip(start.World.Heap) // so that nothing adds records in room that another shares
	e.chapter = &history.Chapter{
		Sources: history.Sources{
			Rules: e.rules.Name, With: e.rules.With, Scenario: e.setup.Scenario, Set: e.setup.Set, Muster: e.setup.muster,
		},
		Files:    e.rules.Files,
		Start:    start,
		Player:   e,
		Previous: previous,
	}
}

// at returns a game of the edition, at a position and with no past.
func (e *edition) at(world machine.World) *Game { return &Game{edition: *e, world: world} }

var errMisfit = diag.DamagedGame.Problem("the record does not fit the rules")

// Redo implements history.Player. A recorded command was allowed when it was given, so no view limits it.
func (e *edition) Redo(
	ctx context.Context, c history.Command, world *machine.World, watcher *machine.Watcher,
) (*ir.Func, error) {
	f, err := e.at(*world).resolve(c.What, c.Args, world, View{})
	if err == nil {
		err = needInputs(f, e.start)
	}
	if err != nil {
		return nil, err
	}
	compiler := e.silent
	if watcher != nil {
		compiler = e.watched
	}
	// A later release may count steps differently, and must still open the game.
	const slack = 4
	m := &machine.Machine{Context: ctx, Watcher: watcher}
	m.Start(compiler.Once(f), *world, slack*min(max(c.MaxSteps, limit.Steps), math.MaxInt64/slack))
	if err := runAsRecorded(m, c); err != nil {
		return nil, err
	}
	*world = m.World()
	return f, nil
}

// runAsRecorded runs a machine with a command's dice and answers, all of which it must use.
func runAsRecorded(m *machine.Machine, c history.Command) error {
	d, dice := &driver{}, c.Dice
	d.replay = func(t machine.Throw) ([]int, error) {
		impossible := func(face int) bool { return face < 1 || face > t.Sides }
		if len(dice) < t.Count || slices.ContainsFunc(dice[:t.Count], impossible) {
			return nil, errMisfit
		}
		faces := dice[:t.Count]
		dice = dice[t.Count:]
		return faces, nil
	}
	answers := c.Answers
	d.decide = func(m *machine.Machine) (int, error) {
		if len(answers) == 0 {
			return 0, errMisfit
		}
		next := answers[0]
		answers = answers[1:]
		if choice := m.Choice(); next.Choice != choice.Name || next.Option < 0 || next.Option > len(choice.Options) {
			return 0, errMisfit
		}
		return next.Option - 1, nil
	}
	if err := d.run(m); err != nil {
		return err
	}
	if len(dice)+len(answers) > 0 {
		return errMisfit
	}
	return nil
}
