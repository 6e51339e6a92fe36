package machine

import (
	"context"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A World is the state of a game: its globals and its records. Copying the struct copies
// the state, since a machine takes its own copy of either part before it changes it.
type World struct {
	Globals []value.Value
	Heap    value.Heap
}

// Equal reports whether nothing in w has been changed since it was other.
func (w World) Equal(other World) bool {
	return slices.Equal(w.Globals, other.Globals) && slices.Equal(w.Heap, other.Heap)
}

// Stop says why the machine has stopped.
type Stop uint8

// The reasons.
const (
	Done     Stop = iota // see Result
	Failed               // see Fault
	AtThrow              // see Throw; then Fall or Give
	AtChoice             // see Choice; then Answer or Pass
	AtScript             // see Node and Args; then Give
	AtCall               // in Searched code, a call that throws dice and changes nothing: Give or Pass
	AtPool               // in Searched code, an ir.Shortcut: Give or Pass
	AtLoop               // in Searched code, a loop that has long thrown nothing: Pass
)

type frame struct {
	proc *Proc
	pc   int32
	base int32
}

// A Machine is a rule in mid-run.
type Machine struct {
	Steps   int64    // how many more it may take
	Random  *Random  // if set, it throws its own dice and never stops for them
	Watcher *Watcher // may be nil
	// Context stops the run when it is cancelled, and Fault then gives its error. Nil is never cancelled.
	Context context.Context

	world               World
	ownGlobals, ownHeap bool
	unshared            []value.Value // the lists that may be changed where they lie
	sifted              *sifted       // nil until a long list is filtered
	frames              []frame
	stack               []value.Value
	result              value.Value
	fault               error
	limit               int64
	pollAt              int64 // the Context is next asked when Steps falls below this
	fenced              int   // how many of the outermost rules may not be returned to
	searched            bool
	scratch             *scratch
}

// A scratch is working space that a machine shares with its copies.
type scratch struct {
	context ir.Context
	arena   value.Arena
	args    []value.Value
	faces   []int
}

// Start makes the machine ready to run a rule, from a world that it will leave as it is.
func (m *Machine) Start(p *Proc, world World, steps int64, args ...value.Value) {
	if m.scratch == nil {
		m.scratch = &scratch{}
		m.scratch.context.Arena = &m.scratch.arena
	}
	m.Adopt(world)
	m.Steps = steps
	m.limit = steps
	m.searched = p.live != nil
	m.fault = nil
	m.frames = append(m.frames[:0], frame{proc: p})
	m.reserve(p.registers)
	copy(m.stack, args)
}

// Again is Start for the rule that the machine last ran. It has no copies, and its last result is done with.
func (m *Machine) Again(world *World, steps int64, args []value.Value) {
	if m.frames[0].proc.Func.Effects&(ir.Changes|ir.Creates) != 0 {
		m.Adopt(*world)
	}
	m.scratch.arena.Reuse()
	m.sifted = nil // so that no run's steps depend on the run before
	m.Steps, m.fault, m.frames = steps, nil, m.frames[:1]
	m.frames[0].pc = 0
	if len(args) > 0 {
		copy(m.stack, args)
	}
}

func (m *Machine) reserve(registers int) {
	if registers > len(m.stack) {
		m.stack = slices.Grow(m.stack, registers-len(m.stack))
		m.stack = m.stack[:cap(m.stack)]
	}
}

// CopyTo makes other a copy of m, without its watcher or its dice, reusing other's memory.
// The two must stay in one goroutine. Of Searched code, registers that will not be read again may be left out.
func (m *Machine) CopyTo(other *Machine) {
	m.disown()
	top := m.top()
	used := int(top.base) + top.proc.registers
	other.reserve(used)
	if m.searched && len(m.frames) == 1 { // the commonest case by far, and too small to pay for bulk copies
		for _, register := range top.proc.live[top.pc] {
			other.stack[register] = m.stack[register]
		}
		other.frames = append(other.frames[:0], *top)
	} else {
		copy(other.stack, m.stack[:used])
		other.frames = append(other.frames[:0], m.frames...)
	}
	other.Adopt(m.world)
	other.Context = m.Context
	other.Steps = m.Steps
	other.limit = m.limit
	other.searched = m.searched
	other.scratch = m.scratch
	other.fault = m.fault
	other.fenced = 0
}

// World returns the state of the game as it now stands.
func (m *Machine) World() World {
	m.disown()
	return m.world
}

// Adopt goes on in another world.
func (m *Machine) Adopt(w World) {
	m.world = w
	m.sifted = nil
	m.disown()
}

// disown is for when something else may hold the machine's state, which must then be copied before it is changed.
func (m *Machine) disown() { m.ownGlobals, m.ownHeap, m.unshared = false, false, nil }

// Size returns how many values the machine holds that are its own, as a measure of its memory.
func (m *Machine) Size() int {
	size := len(m.stack) + len(m.frames)
	if m.ownGlobals {
		size += len(m.world.Globals)
	}
	if m.ownHeap {
		size += len(m.world.Heap)
	}
	return size
}

// Result returns the value that the rule gave.
func (m *Machine) Result() value.Value { return m.result }

func (m *Machine) globals() []value.Value {
	if !m.ownGlobals {
		m.world.Globals, m.ownGlobals = slices.Clone(m.world.Globals), true
	}
	return m.world.Globals
}

func (m *Machine) heap() *value.Heap {
	if !m.ownHeap {
		m.world.Heap, m.ownHeap = slices.Clone(m.world.Heap), true
	}
	return &m.world.Heap
}

func (m *Machine) top() *frame { return &m.frames[len(m.frames)-1] }

func (f *frame) instruction() *instruction { return &f.proc.code[f.pc] }

func (m *Machine) read(f *frame, from operand) value.Value {
	if from < 0 {
		return f.proc.constants[^from]
	}
	return m.stack[f.base+int32(from)]
}

// Node returns what the machine has stopped at.
func (m *Machine) Node() *ir.Node { return m.top().instruction().node }

// Callee returns the rule that the machine has stopped before.
func (m *Machine) Callee() *Proc { return m.top().instruction().proc }

// Args returns the arguments of what the machine has stopped at. They last until it, or a copy, runs on.
func (m *Machine) Args() []value.Value {
	f, args := m.top(), m.scratch.args[:0]
	for _, from := range f.instruction().args {
		args = append(args, m.read(f, from))
	}
	m.scratch.args = args
	return args
}

// Give settles what the machine has stopped at with a value.
func (m *Machine) Give(v value.Value) {
	f := m.top()
	in := f.instruction()
	m.stack[f.base+int32(in.a)] = v
	if f.pc++; in.op == opChoose || in.op == opShortcut || in.op == opSelect {
		f.pc = in.to
	}
}

// Pass lets the machine go on in its own way: to the default of a choice, into a call, or round a loop.
func (m *Machine) Pass() {
	f := m.top()
	switch in := f.instruction(); {
	case in.op == opLoop:
		f.pc = in.to
	case in.op == opCall && in.tail:
		args := m.Args()
		*f = frame{proc: in.proc, base: f.base}
		m.reserve(int(f.base) + in.proc.registers)
		copy(m.stack[f.base:], args)
	case in.op == opCall:
		m.call(in)
	default:
		f.pc++
	}
}

// call opens a frame for the instruction at which the top one waits.
func (m *Machine) call(in *instruction) {
	caller := m.top()
	base := int(caller.base) + caller.proc.registers
	m.reserve(base + in.proc.registers)
	for i, from := range in.args {
		m.stack[base+i] = m.read(caller, from)
	}
	m.frames = append(m.frames, frame{proc: in.proc, base: int32(base)})
	m.Steps -= in.proc.cost
}

// A Choice is a decision that the machine has stopped at.
type Choice struct {
	*ir.Choice
	Options      []value.Value
	Prompt, Side string
}

// Choice describes the decision at hand.
func (m *Machine) Choice() Choice {
	args := m.Args()
	return Choice{m.Node().Choice, args[0].Items(), m.Watcher.told(m.world.Heap, args[1]), args[2].Text()}
}

// Answer settles the decision at hand with one of its options.
func (m *Machine) Answer(v value.Value) {
	m.watcher().chose(m.world.Heap, m.Choice(), v, false)
	m.Give(v)
}

// Default returns what the decision at hand will be if it is not answered, unless dice decide that.
func (m *Machine) Default() (v value.Value, known bool) {
	if m.Node().Args[3].Effects()&ir.Throws != 0 {
		return v, false
	}
	var ahead Machine
	m.CopyTo(&ahead)
	// The copy runs the default's own code, and then returns where the choice would go on.
	f := ahead.top()
	answered := *f.proc
	answered.code = slices.Clone(answered.code)
	choose := f.instruction()
	answered.code[choose.to] = instruction{op: opReturn, b: choose.a}
	ahead.frames = []frame{{&answered, f.pc + 1, f.base}}
	known = ahead.Run() == Done
	return ahead.result, known
}

// Eval works out a rule that throws no dice and makes no choices. It may add records to the world.
func (c *Compiler) Eval(f *ir.Func, world *World, steps int64) (value.Value, error) {
	if f.Body.Op == ir.Const {
		return f.Body.Value, nil
	}
	if f.Effects&(ir.Throws|ir.Changes|ir.Chooses) != 0 {
		return value.Value{}, ErrBroken
	}
	m := Machine{Context: c.Context}
	m.Start(c.Compile(f), *world, steps)
	m.ownHeap = true // it changes no record, and can only add new ones at the end
	if m.Run() != Done {
		return value.Value{}, m.Fault()
	}
	*world = m.world
	return m.result, nil
}

// Fixed works out an expression if nothing but settings can move it. Known says which globals have values.
func (c *Compiler) Fixed(n *ir.Node, world *World, known []bool) (value.Value, bool) {
	if n.Op == ir.Const {
		return n.Value, true
	}
	f := ir.Wrap(n)
	if len(f.Params) > 0 || f.Effects&^ir.Creates != 0 || slices.ContainsFunc(f.Reads(), func(g *ir.Global) bool { return !known[g.Index] }) {
		return value.Value{}, false
	}
	const steps = 10_000
	v, err := c.Eval(f, world, steps)
	return v, err == nil
}
