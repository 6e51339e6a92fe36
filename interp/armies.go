package interp

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// An ArmyGuess is how a club's spreadsheet most likely fits some rules: the fields that each heading would
// fill, and what each word that the rules lack may mean. Its Block method writes that for a scenario.
type ArmyGuess = scenario.SheetGuess

// GuessArmy reads a spreadsheet, through the opener that the rules were loaded with, and guesses how it fits them.
func GuessArmy(rules *lang.Rules, name string) (*ArmyGuess, error) {
	parts := loaded.Open(rules)
	file, err := parts.Files.Open(nil, name, source.Roster)
	if err != nil {
		return nil, diag.Unreadable.Usagef("cannot read %s: %s", name, err)
	}
	return scenario.GuessSheet(parts.Program, file)
}

// An Outline is a scenario as it is written, cell by cell, with its mistakes. Its methods work out the changes to
// its files that an edit needs, and write nothing.
type Outline = scenario.Outline

// What an Outline's methods take and give.
type (
	TableEdit   = scenario.Edit
	SheetChoice = scenario.Choice
	SheetMatch  = scenario.Match
	Rewrite     = scenario.Rewrite
)

// OutlineOf reads a scenario, or with "" the rules' sample. It fails if the rules themselves have mistakes.
func OutlineOf(ctx context.Context, rules *lang.Rules, name string) (*Outline, error) {
	parts := loaded.Open(rules)
	if err := parts.Diagnostics.Err(); err != nil {
		return nil, err
	}
	sources := scenario.Sources{Context: ctx, Files: parts.Files}
	if name != "" {
		sources.Scenario = &ir.Reference{Name: name}
	}
	return scenario.OutlineOf(parts.Program, sources), ctx.Err()
}
