package interp

import (
	"rulesrun/internal/worksheet"
	"rulesrun/interp/internal/sheet"
)

// A Sheet is what a player needs on paper. It is made from the merged rules, so it cannot disagree
// with them, and shows no input or state, so it gives no secret away.
type Sheet = sheet.Sheet

// A Chart is a table, a ladder, a list of modifiers or an arrival, in words, with the settings filled in.
type Chart = sheet.Chart

// A Row is a line of a Chart. Its first cell tells it from the others.
type Row = sheet.Row

// A Difference is one way in which two rulesets differ. A side that lacks it is empty,
// and the two are alike if it is rewritten in a way that is too long to give.
type Difference = sheet.Difference

// Sheet lays the rules out for a player.
func (g *Game) Sheet() Sheet { return g.forSheet().Sheet() }

// Charts returns the tables, ladders, modifiers and arrivals, in the order of declaration.
func (g *Game) Charts() []Chart { return g.forSheet().Charts() }

// Worksheet gives the charts and settings cell by cell, for the workbench to change. Its form may change.
func (g *Game) Worksheet() *worksheet.Sheet { return g.forSheet().Worksheet() }

// Differences lists the settings, words, fields, rows, modifier lines and other rules in which two
// games' rules differ. What is written alike in both is left out, even if it shows a setting that differs.
func Differences(first, second *Game) []Difference {
	return sheet.Differences(first.forSheet(), second.forSheet())
}

func (g *Game) forSheet() sheet.Rules {
	return sheet.Rules{Program: g.program, Start: g.start, MaxSteps: g.setup.MaxSteps}
}
