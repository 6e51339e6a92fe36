// Package worksheet describes a ruleset's sheet as something to be changed: what each cell shows, how it is
// written, and what it was. Package interp words it, package lang says how it is written and writes the changes.
package worksheet

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/source"
)

// A Sheet is all that can be changed in a ruleset without typing its syntax.
type Sheet struct {
	Charts    []*Chart
	Settings  []*Setting
	Questions []Question
	// Uses reports whether a question of the rules may use the chart or the setting of some name.
	Uses func(q Question, name string) bool
}

// A Question is something whose odds show what a change does.
type Question struct {
	// Ask is a question's name, or an expression.
	Ask string
	// Title, unless it is empty, stands in for that of the answer.
	Title string
}

// A Chart is a table, a ladder, a list of modifiers or an arrival.
type Chart struct {
	Name    string      `json:"name"`
	Kind    ir.FuncKind `json:"kind"`
	Columns []Column    `json:"columns"`
	Rows    []*Row      `json:"rows"`

	Axis *ir.Axis `json:"-"` // of a table or a ladder
	// Trial tries the chart by itself, with a value for each of its parameters. It is empty if there are none to give.
	Trial Question `json:"-"`
}

// The columns of a list of modifiers.
const (
	Label = iota
	Amount
	When
	Per
)

// A Column says what its cells may hold.
type Column struct {
	Heading string   `json:"heading"`
	Choices []Choice `json:"choices,omitempty"`
	// Closed says that the choices are all that there is.
	Closed bool `json:"closed,omitempty"`
	// Fixed says that it cannot be changed.
	Fixed bool `json:"fixed,omitempty"`
}

// A Choice is something that can be picked in place of typing it.
type Choice struct {
	Typed string `json:"typed"`
	Shown string `json:"shown"`
}

// A Row is a row, a rung, a modifier, or a line of an arrival.
type Row struct {
	Cells  []Cell `json:"cells"`
	Chance string `json:"chance,omitempty"`
	// Idle says that the settings put it out of reach, so that it is not printed.
	Idle    bool `json:"idle,omitempty"`
	Added   bool `json:"added,omitempty"`
	Removed bool `json:"removed,omitempty"`

	// Runs are the whole numbers or the words that pick it. They are nil if its key is of any other kind.
	Runs Runs `json:"-"`
	// Lowest is about the lowest value that picks it.
	Lowest float64     `json:"-"`
	Line   source.Span `json:"-"`
	Base   *Row        `json:"-"` // what it was, unless it is new
}

// A Cell is one thing to change.
type Cell struct {
	Shown string `json:"shown"`
	// Written is its text, as the file that is being changed would have to write it.
	Written string `json:"written"`
	// Settings names those that it is filled from.
	Settings []string `json:"settings,omitempty"`
	// Was is what it showed, if it has changed.
	Was *string `json:"was,omitempty"`
	// Rewritten says that it has changed itself, and not just through a setting.
	Rewritten bool `json:"rewritten,omitempty"`

	At source.Span `json:"-"`
	// Place is its column in the file, counted from 1, or 0 if it has none there.
	Place int `json:"-"`
}

// A Setting is one with its value.
type Setting struct {
	Name  string `json:"name"`
	Part  string `json:"-"`
	Title string `json:"title"`
	// Value is as it would be typed.
	Value   string   `json:"value"`
	YesNo   bool     `json:"yes_no,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	Was     *string  `json:"was,omitempty"`

	// Read turns typed text into a value: as a rule file writes it, and as Value would have it.
	Read func(typed string) (written, value string, err error) `json:"-"`
	// Given is where a scenario gives the value, if one does.
	Given source.Span `json:"-"`
	Base  *Setting    `json:"-"`
}

// Chart returns the chart of that full name, or nil.
func (s *Sheet) Chart(name string) *Chart {
	if i := slices.IndexFunc(s.Charts, func(c *Chart) bool { return c.Name == name }); i >= 0 {
		return s.Charts[i]
	}
	return nil
}

// Setting returns the setting of that full name, or nil.
func (s *Sheet) Setting(name string) *Setting {
	if i := slices.IndexFunc(s.Settings, func(g *Setting) bool { return g.Name == name }); i >= 0 {
		return s.Settings[i]
	}
	return nil
}

// An Action is a kind of edit.
type Action string

// The actions.
const (
	Change  Action = "change"
	Add     Action = "add"
	Remove  Action = "remove"
	PutBack Action = "put_back"
)

// An Edit is one change to a setting or, with no Setting, to a chart.
type Edit struct {
	Action  Action `json:"action"`
	Setting string `json:"setting"`
	Chart   string `json:"chart"`
	Row     int    `json:"row"`
	Column  int    `json:"column"`
	Typed   string `json:"typed"`
	// Cells are those of a row to add.
	Cells []string `json:"cells"`
}

// An Attempt is one way to write an edit. Only loading it can tell whether it says what was meant.
type Attempt struct {
	File *source.File
	Text string
	// Holds reports whether the sheet that it gives is the one that was meant.
	Holds func(*Sheet) bool
}

// A Writer knows how a loaded ruleset is written.
type Writer interface {
	// Fill says how each of a sheet's cells is written.
	Fill(*Sheet)
	// Baselines returns some text of the main file without its changes to other files. Each keeps
	// less than the one before, in case what is left there needs those changes.
	Baselines(text string) []string
	// Attempts returns the ways to write an edit to a sheet that has been marked, the smallest first.
	Attempts(*Sheet, Edit) ([]Attempt, error)
}
