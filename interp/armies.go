package interp

import (
	"rulesrun/internal/diag"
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
