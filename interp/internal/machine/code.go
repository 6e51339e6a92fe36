// Package machine runs a program. It is the one place where the language has its meaning.
//
// A rule's tree is compiled to flat code over registers. The machine pauses at each die or
// choice, and a paused machine is a few slices, which can be copied or written as a key.
// Its caller supplies the faces or the answer and runs it on. Playing, replaying a saved game,
// simulating and finding exact odds differ only in where those come from.
package machine

import (
	"context"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

type opcode uint8

// Each comment says what the instruction does with a, b, c, args and to.
const (
	opMove      opcode = iota // a = b
	opAdd                     // a = b + c
	opSub                     // a = b - c
	opMul                     // a = b * c
	opDiv                     // a = b / c
	opCompare                 // a = whether b is to c as mask says
	opBranch                  // go to `to` if b is to c as mask says
	opJump                    // go to `to`
	opLoop                    // go back to `to`, which costs steps
	opSwitch                  // go to the b-th of targets
	opNext                    // a = item c of list b, and c += 1; or go to `to`
	opCount                   // a = c, and c += 1; or go to `to` if c is past b
	opGetGlobal               // a = global `to`
	opSetGlobal               // global `to` = b
	opGetField                // a = field `to` of b
	opSetField                // field `to` of b = c
	opApply                   // a = the node's Native of args
	opWhole                   // the same, where it gives b if that is a whole number
	opItem                    // the same, where it gives item c of b
	opLower                   // the same, where it gives the lower of b and c
	opHigher                  // the same, where it gives the higher
	opIndex                   // the same, where b picks the answer from targets if it is in their range
	opNew                     // a = a record of args
	opAppend                  // a = list b with c on its end
	opNarrow                  // a = list b, less some items that fail the selection, which compares them with args
	opSelect                  // if list b is long, a = the items that pass or their number, and go to `to`
	opEdit                    // opApply, for an ir.Edit whose value takes the place of its list
	opShare                   // list b is about to be held in a second place
	opCall                    // a = proc of args
	opReturn                  // give b
	opThrow                   // a = b dice of c sides, against args[0] for a chance
	opChoose                  // a = an answer among args[0], and go to `to`; or go on to the default
	opChosen                  // check that b is among args[0]
	opShortcut                // a = what the driver says, and go to `to`; or go on the long way
	opScript                  // a = what the driver says
	opRefuse                  // refuse, saying b
	opBroken                  // fail, for a mistake already reported
	opWatch                   // tell the watcher of args, as `to` says
)

// A mask is the orderings that pass a comparison.
type mask uint8

const (
	less mask = 1 << iota
	equal
	greater
	anyOrder = less | equal | greater
)

var masks = map[ir.Op]mask{
	ir.Equal: equal, ir.NotEqual: less | greater, ir.Less: less, ir.LessEqual: less | equal, ir.Greater: greater, ir.GreaterEqual: greater | equal,
}

// An operand is a register or, if it is negative, the complement of a constant's index.
type operand int32

// none is the first constant, which is 0, and is the operand of whatever has no use for one.
const none operand = -1

type instruction struct {
	op      opcode
	mask    mask
	tail    bool // a call whose value is at once returned
	a, b, c operand
	to      int32
	cost    int32
	args    []operand
	targets []int32
	node    *ir.Node
	proc    *Proc
}

// A Proc is a compiled rule.
type Proc struct {
	Func       *ir.Func
	id         int
	code       []instruction
	constants  []value.Value
	selections map[*ir.Node]*selection // for each opNarrow and opSelect
	registers  int
	named      []*ir.Local // of Solved code, the local that each of the first registers holds
	cost       int64
	live       [][]operand // the registers still needed at each place where a frame can wait
}

// Mode says what compiled code is for.
type Mode uint8

// The modes.
const (
	// Watched code shows its working and stops for choices.
	Watched Mode = iota
	// Silent code stops for choices and shows nothing.
	Silent
	// Unattended code shows nothing and takes every default.
	Unattended
	// Searched code is Unattended, and also stops wherever the search for exact odds may know a quicker way.
	Searched
	// Solved code is Searched, but stops for choices, and with AtScript on the way into and out of each secret.
	Solved
)

// A Compiler compiles rules in one mode, each once.
type Compiler struct {
	// Context, if it is not nil, can stop Eval and Fixed.
	Context context.Context

	mode  Mode
	procs map[*ir.Func]*Proc
	made  int // how many procs there have been, which numbers the next
	todo  []*Proc
}

// NewCompiler returns a compiler for a mode.
func NewCompiler(mode Mode) *Compiler { return &Compiler{mode: mode, procs: map[*ir.Func]*Proc{}} }

// Compile compiles f and all that it calls.
func (c *Compiler) Compile(f *ir.Func) *Proc {
	proc, _ := c.compileAll(f)
	return proc
}

// Once is Compile for what is run once, such as a typed line. It keeps the named rules that f
// calls, but no new fragment: a rule that needs one holds its code, and so does not need the cache.
func (c *Compiler) Once(f *ir.Func) *Proc {
	proc, fresh := c.compileAll(f)
	for _, p := range fresh {
		if p.Func.Kind == ir.Fragment {
			delete(c.procs, p.Func)
		}
	}
	return proc
}

// compileAll returns f's proc, and all those that had to be compiled for it.
func (c *Compiler) compileAll(f *ir.Func) (proc *Proc, fresh []*Proc) {
	proc = c.proc(f)
	for i := 0; i < len(c.todo); i++ { // compiling one may add more
		compile(c, c.todo[i])
	}
	fresh = c.todo
	c.todo = nil
	return proc, fresh
}

func (c *Compiler) proc(f *ir.Func) *Proc {
	if c.procs[f] == nil {
		c.procs[f] = &Proc{Func: f, id: c.made, constants: []value.Value{{}}}
		c.made++
		c.todo = append(c.todo, c.procs[f])
	}
	return c.procs[f]
}
