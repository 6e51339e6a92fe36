// Package loaded carries a checked ruleset from lang to interp, without making its insides
// part of either's public API.
package loaded

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/worksheet"
)

// Rules is a loaded ruleset.
type Rules struct{ parts Parts }

// Parts is what a ruleset is made of.
type Parts struct {
	Program     *ir.Program
	Diagnostics diag.List
	Files       *source.Archive
	Tactics     bool     // some choices have been given other defaults
	Name        string   // as it was asked for
	With        []string // likewise
	// Writer changes the text of the main file.
	Writer worksheet.Writer
	// Command checks an expression that the user typed, or the umpire's `set` statement. It may use the bound names.
	Command func(typed source.Span, find Finder, bound ...*ir.Local) (*ir.Func, diag.List)
}

// A Finder turns the name of a record into the record, in the game that a command is for.
type Finder func(t *value.Type, name string) (value.Value, error)

// New wraps the parts of a ruleset.
func New(parts Parts) *Rules { return &Rules{parts} }

// Open returns the parts of a ruleset.
func Open(r *Rules) Parts { return r.parts }

// Title returns the ruleset's title, which may be empty.
func (r *Rules) Title() string { return r.parts.Program.Title }
