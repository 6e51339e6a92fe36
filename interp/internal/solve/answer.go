// Package solve finds best play, by driving the one machine.
//
// It runs the machine from stop to stop, trying every fall of the dice and every option, and states
// that will behave alike become one node of a graph. Options that may be refused are struck out. The
// graph's components are then solved last first, and its cycles by strategy iteration: in floats,
// and again in fractions where they fit.
package solve

import (
	"math/big"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// An Answer is best play, and what it earns.
type Answer struct {
	// Value is the mean under best play, where yes counts 1.
	Value float64
	// Fraction is Value exactly, or nil if that would not fit. Margin is then what to allow for rounding.
	Fraction *big.Rat
	Margin   float64
	// Default is the mean if every choice takes its default, or nil if there is none.
	Default *float64
	// Endless is the chance that best play never ends, which counts as the worst result.
	Endless float64
	// Side is the side solved for, as the rules print it. It is empty if no side is named.
	Side string
	// Positions is how many positions with a choice were searched.
	Positions int
	// Decisions are in the order of the rules' text, and for one choice in that of the sides' names.
	Decisions []*Decision
	Warnings  []*diag.Diagnostic
}

// A Decision is one choice as one side makes it, in every position that best play can reach.
type Decision struct {
	Choice *ir.Choice
	// Side is empty for a choice with no `by`.
	Side string
	// Opposed says that the side plays against the one solved for.
	Opposed bool
	// AnyReply says that it also has the positions that arise only if the other side strays from its best play.
	AnyReply bool
	// Options are all that are legal in any position, in the order that they were met.
	Options   []value.Datum
	Facts     []*Fact
	Positions []Position
}

// A Fact is a value that the rest of the game may read. Together a decision's facts tell its positions apart.
type Fact struct {
	// Name is as the rules write it: "score", "h.die" or "Rifles.men". Two rules may each have a fact of one name.
	Name string
	// Rule is the rule whose local it is, or "" for the game's state.
	Rule string
	// Depth is 0 in the rule that chooses, 1 in its caller, and so on. The game's state has 0.
	Depth int
	// Unnamed says that the rules have no name for it, so that Name only describes it: a half-finished sum, how far
	// a loop has got, or where a rule was called from. Named facts often say the same, and are to be preferred.
	Unnamed bool
	Type    *value.Type
	// Values are those that it takes, each once, in rising order.
	Values []value.Datum
}

// Absent stands for a fact that a position lacks, or for a default that is not one legal option.
const Absent = -1

// A Position is one state of the game in which a decision is made.
type Position struct {
	// Facts has, for each of the decision's facts, a place in its Values, or Absent.
	Facts []int32
	// Options are the legal ones, in the rules' order.
	Options []Option
	// Best and Default are places in this position's Options. Default is Absent if dice decide it, or it is not legal.
	Best, Default int
	// Visits is how often best play comes here in a game, on average. Outside cycles, it is the chance of coming here.
	Visits float64
}

// An Option is one thing that can be chosen in a position.
type Option struct {
	// Index is its place in the decision's Options.
	Index int32
	// Value is the mean if it is taken and best play follows. It may leave out what a running total
	// has gathered so far, which is the same for each of a position's options.
	Value float64
}
