package ir

import (
	"sync/atomic"

	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Chart is the layout of a table or ladder.
type Chart struct {
	Down     *Axis
	Across   *Axis    // nil unless the headings are keys
	Headings []string // of the key column, then of each result; none if the header was left out
	Cells    [][]*Node
	Effects  []EffectColumn
}

// An EffectColumn holds what each row of a chart does. It is no part of the result.
type EffectColumn struct {
	Heading string
	Steps   []*Node // nil for a row that does nothing
}

// Picking says how a row is picked.
type Picking uint8

// The pickings. Under all but the first, the checker makes up the axis's On and its keys' bands,
// which cannot have a gap or an overlap.
const (
	ByKey       Picking = iota // by what follows `on`
	ByCondition                // the first row whose condition holds; On is its index
	ByLot                      // the rows share a die equally; On throws it
	ByWeight                   // the rows share a die by their weights; On throws it
)

// SharesDie reports whether the rows share a die that the table does not name.
func (p Picking) SharesDie() bool { return p == ByLot || p == ByWeight }

// Rounding says which rung of a ladder a number takes.
type Rounding string

// The roundings. A table has none.
const (
	Down    Rounding = "down"
	Up      Rounding = "up"
	Nearest Rounding = "nearest"
)

// An Axis is the keys down the side of a chart, or along its top.
type Axis struct {
	Owner    *Func
	Picking  Picking
	On       *Node
	Type     *value.Type // of the keys
	Mark     string      // printed after a number
	Keys     []*Key
	Moving   []*Node // the bounds that are expressions
	Rounding Rounding
	Shift    *Node
	Ratios   bool // some key is written as odds
	Hyphened bool // and with a dash, as in 2-1
	Doubtful bool // a mistake hides some of the keys

	index atomic.Pointer[keyIndex] // made on first use, when Keys is complete
}

// A Key is a key cell: the values that pick one row or column.
type Key struct {
	Span      source.Span
	Layer     int // a later layer's keys lie over an earlier one's
	Bands     []Band
	Otherwise bool
	Results   []source.Span // the rest of its row as typed, less any effects
	When      *Node         // its condition, in a table of them
	Weight    *Node         // its share, where the rows share a die
	Stacked   bool          // it was typed as an upper limit, and starts where another key ends
}

// A Band is a run of values. A missing bound is an open end.
type Band struct{ Low, High *Bound }

// A Bound is one end of a band.
type Bound struct {
	Value   value.Value
	Moving  int  // if not 0, the bound is that one of the axis's Moving, counted from 1
	Outside bool // the bound itself is not in the band
}

// Modifiers is the layout of a list of modifiers.
type Modifiers struct {
	Lines     []*Modifier
	Low, High *Node // nil without a limit
}

// A Modifier is one line of a list. Per and When may be nil.
type Modifier struct {
	Label, Amount, Per, When *Node
	Adding                   *Node // the step of the rule's body that adds it to the total
}

// Arrival is the layout of an arrival. Eases, Best, From and Certain may be nil.
type Arrival struct {
	On, Needs, Eases, Best, From, Certain *Node

	Target  *Node // what is needed on an attempt
	OrLess  bool
	Attempt *Local
	OnTurn  *Func
}

// Test returns whether a score meets a target.
func (a *Arrival) Test(score, target *Node) *Node {
	if a.OrLess {
		return At(a.On.Span).Test(LessEqual, score, target)
	}
	return At(a.On.Span).Test(GreaterEqual, score, target)
}
