package service

import (
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// Umpire is the seat that sees everything. Any other is a side's name, or "" for onlookers.
const Umpire = "umpire"

// A Screen is all that one seat at a Table is shown. Screens are shared, and must not be changed.
type Screen struct {
	// Position names the position. It is no digest, and tells nothing of any secret.
	Position string   `json:"position"`
	Title    string   `json:"title"`
	Scenario string   `json:"scenario"`
	Seat     string   `json:"seat"`
	Umpire   bool     `json:"umpire"`
	Sides    []string `json:"sides"`
	// Secrets says that views differ.
	Secrets  bool `json:"secrets"`
	Commands int  `json:"commands"`
	// Begun says that something has been played, besides corrections and reloads.
	Begun bool `json:"begun"`
	// RulesChanged are the rule files that differ from the game's copies. Only the umpire is told.
	RulesChanged []string      `json:"rules_changed"`
	Standing     []render.Line `json:"standing"`
	Offers       []Offer       `json:"offers"`
	// Members lists each kind of record that an offer names.
	Members map[string][]interp.Member `json:"members"`
	// Log is the last few commands, oldest first.
	Log     []Logged `json:"log"`
	MayUndo bool     `json:"may_undo"`
	Waiting *Wait    `json:"waiting,omitempty"`
	// Outcome is that of this seat's last order, if something other than its own request ended it.
	Outcome *Outcome `json:"outcome,omitempty"`
	// Problems say why the game's file cannot be used. Until it can, the rest is the game as it last stood.
	Problems []render.DiagnosticJSON `json:"problems"`

	encoded []byte
}

// JSON returns the screen as JSON, which is made once for all who watch from its seat.
func (s *Screen) JSON() []byte { return s.encoded }

// A Logged is a command in the log, as one seat sees it.
type Logged struct {
	Number  int           `json:"number"`
	Command string        `json:"command"`
	As      string        `json:"as"`
	Working []render.Line `json:"working"`
}

// A Wait is a command that waits for a reply, as one seat sees it.
type Wait struct {
	// ID names the prompt. A seat that may neither answer it nor give it up is not told.
	ID      string        `json:"id"`
	Command string        `json:"command"`
	Working []render.Line `json:"working"`
	// Whom is the seat that must answer, or "" where that is a secret.
	Whom string `json:"whom"`
	// Prompt is only for the seat that must answer, and for the umpire.
	Prompt    *render.Question `json:"prompt,omitempty"`
	MayGiveUp bool             `json:"may_give_up"`
}

// An Order is a command given at a Table.
type Order struct {
	// ID is the sender's name for it, so that it is played once however often it is sent.
	ID string `json:"id"`
	// Position is that of the screen from which it was given.
	Position string   `json:"position"`
	What     string   `json:"what"`
	Args     []string `json:"args"`
	RealDice bool     `json:"real_dice"`
}

// An Outcome is how far an order has got, as one seat sees it. What the rules refuse or run into is among its
// problems. What the table refuses, such as an order from a stale screen, is an error, and has no Outcome.
type Outcome struct {
	// ID is the order's, if this seat gave it.
	ID string `json:"id"`
	// Done says that it waits for nothing more, whether it succeeded or not.
	Done bool `json:"done"`
	// Number is its place in the log, or 0 if it was not recorded.
	Number   int                     `json:"number"`
	Working  []render.Line           `json:"working"`
	Problems []render.DiagnosticJSON `json:"problems"`
}
