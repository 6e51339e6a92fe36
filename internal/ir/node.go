package ir

import (
	"slices"

	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// Op says what a Node does. Each comment lists its Args, which are worked out in order.
type Op uint8

// The operations.
const (
	Broken    Op = iota // a mistake that has been reported
	Const               // Value
	GetLocal            // Local
	GetGlobal           // Global
	GetField            // record; Field
	Add                 // a, b, and so for the rest of the arithmetic and comparisons
	Sub
	Mul
	Div
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Not      // a
	Apply    // any number, handed to Native
	Call     // one for each parameter of Func
	New      // one for each field
	Throw    // count, sides, and for a chance its percent or for a Die its faces; Style
	Pool     // count, and an expression done that often; Native puts the results in order
	Sum      // list, and what each item, as Local, adds
	Map      // list, and what each item, as Local, becomes
	Filter   // list, and whether each item, as Local, stays
	Again    // an expression, and whether its value, as Local, is done again; Style
	Choose   // options, prompt, side, default; Choice
	Shortcut // count, keep, the arguments of the Func that throws one item, and last the long way round

	Block     // steps, of which the last gives the value
	SetLocal  // value; Local
	SetGlobal // value; Global
	SetField  // record, value; Field
	If        // condition, then, else
	Switch    // index, and a case for each
	Loop      // body
	Each      // list, and a body run with each item as Local
	Stop      // leaves the nearest Loop or Each
	Return    // value
	Refuse    // message
	Secret    // side, body; with an empty side, the umpire's alone
	Tell      // what Style says, for anyone watching
	Script    // what Style says, for whoever runs the example
)

// Style tells the varieties of an Op apart.
type Style uint8

// The styles.
const (
	Plain Style = iota

	// Throw, where Plain is the sum of the faces.
	Faces   // the list of them, highest first
	Digits  // tens and units
	Drawn   // a place in a bag, whose items are the Die's faces
	Percent // yes at or under the percent

	// Again, where Plain goes on until the condition fails.
	Once
	Adding

	// Block, which holds a list and gives its items as drawn, and the Each in it that draws one on each round.
	Shuffle

	// SetLocal, of a name that is changed in the middle of an expression, as by a draw.
	Midway

	// Map, whose working is not shown unless it throws dice or does something.
	Quiet

	// Apply, where the odds, the proofs and the compiler must know what the Native means.
	Range   // from, to
	Highest // list, count
	Lowest  // list, count
	Item    // list, position
	First   // list
	Edit    // list, position, the item to put there
	Listing // the items
	Ranking // list, and a Map of it to what it is ranked by
	Stock   // list, and how many are about to be drawn from it
	Cell    // row; Field
	Fit     // a value that must lie in the node's range
	Lookup  // key, for a ladder its shift, and the Axis's Moving bounds

	// Shortcut, where Plain is the sum of a pool, Faces is the pool, and Highest and Lowest are those kept.
	SumHighest
	SumLowest
	Surveyed // all that is asked of some pools: its Args are its own

	// Block, whose first step holds a value of the type dice, and whose others throw it.
	Kept

	// Tell.
	Term    // label, amount
	Remark  // text
	Found   // text: the key and the row of Axis; opens a line that Outcome finishes
	Outcome // value
	Say     // text
	Table   // title, headings, rows
	Grid    // title, a row of across, down and label for each item, and the two axes

	// Script.
	SetDice       // faces
	SetAnswers    // values; Choice
	Expect        // condition, and the two sides if it is a comparison
	ExpectRefusal // part of the message, then the arguments of Func
	Odds          // the arguments of Func
	Mean          // the arguments of Func

	// Script, for the exact search.
	StartCount // the Local, if it is not a Global, that the loop which follows only adds to
	EndCount   // the same, on a way out of that loop
	Apart      // a record, and the other arguments of a Func that changes nothing else
)

// A Node is a step or an expression.
type Node struct {
	Op    Op
	Style Style
	Type  *value.Type
	Span  source.Span
	Args  []*Node

	Value  value.Value
	Text   string // what is being stored, or what a throw is for
	Die    string // what a throw is called, if it has faces of its own
	Local  *Local
	Global *Global
	Field  *value.Field
	Func   *Func
	Native *Native
	Axis   *Axis
	Choice *Choice
}

// A Native is a piece of Go that works on values. It throws no dice and changes nothing.
type Native struct {
	Run func(c *Context, args []value.Value) (value.Value, error)
	// Safe says that it fails on nothing but a limit, so it can be skipped if its value is not used.
	Safe bool
	// Rising says that raising a number given to it never lowers the result.
	Rising bool
	// Extreme is -1 if it gives the lowest of its arguments, and 1 if the highest.
	Extreme int
	// Whole says that it makes whole numbers of fractions, and OnlyWhole that it passes on a whole number and refuses any other.
	Whole, OnlyWhole bool
	// Picks says that it gives an item of the list that is its first argument, and Counts how many there are.
	Picks, Counts bool
	// Phrase words a call for a printed sheet, given its arguments in words. Without it, the first argument stands for the call.
	Phrase func(call *Node, args []string) string
	// Prints says that it reads the records given to it as they print, and Searches that it may read any field.
	Prints, Searches bool
	// Role says what it does with its lists, for those that exact odds can follow without listing a pool.
	Role Role
}

// A Role is what a Native does, with its arguments.
type Role uint8

// The roles.
const (
	Joins   Role = iota + 1 // list, list
	Strikes                 // list, the list to take from it
	Removes                 // list, the item to take from it
	Drops                   // list, the position of the item to take from it
	Sizes                   // list, for how many items it has, which must be some
	Thins                   // list, whose repeats go
	Groups                  // list, for the sizes of its sets
	Finds                   // item, list
	Seeks                   // list, the item whose position is wanted
	Turns                   // list, which it gives back to front
	Slices                  // list, from, to
	Ends                    // list, for its last item
	Checks                  // a value, which it passes on or objects to
)

// As gives a Native its role, and returns it.
func (n *Native) As(role Role) *Native {
	n.Role = role
	return n
}

// Does reports whether n applies a Native of that role.
func (n *Node) Does(role Role) bool { return n.Op == Apply && n.Native.Role == role }

// A Context is what a Native may use besides its arguments.
type Context struct {
	Node  *Node
	Heap  value.Heap
	Arena *value.Arena
	Names value.Indexes
	Steps int64 // those left; a Native takes off what its own loops cost
}

// Is reports whether n is of that Op and Style.
func (n *Node) Is(op Op, style Style) bool { return n.Op == op && n.Style == style }

// Compares reports whether n is a comparison.
func (n *Node) Compares() bool { return Equal <= n.Op && n.Op <= GreaterEqual }

// Walk visits n and, wherever visit says yes, the nodes inside.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}

// Contains reports whether n or a node inside it passes a test.
func (n *Node) Contains(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Contains(test) })
}

// Borrowed returns the locals that an expression reads but does not make.
func (n *Node) Borrowed() []*Local {
	var borrowed []*Local
	seen := map[*Local]bool{}
	n.Walk(func(n *Node) bool {
		if n.Op == GetLocal && !seen[n.Local] {
			borrowed = append(borrowed, n.Local)
		}
		seen[n.Local] = true
		return true
	})
	return borrowed
}

// With returns a copy of n with other arguments.
func (n *Node) With(args ...*Node) *Node {
	copied := *n
	copied.Args = args
	return &copied
}

// Rewritten returns a copy of n in which each argument, first to last, is what rewrite makes of it.
func (n *Node) Rewritten(rewrite func(*Node) *Node) *Node {
	args := make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = rewrite(arg)
	}
	return n.With(args...)
}

// As returns a copy of n with another type.
func (n *Node) As(t *value.Type) *Node {
	copied := *n
	copied.Type = t
	return &copied
}
