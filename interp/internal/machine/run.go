package machine

import (
	"math"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
)

// quietRounds is how often Searched code goes round loops before it stops to be compared with earlier states.
const quietRounds = 1 << 10

// stepsPerPoll is how far a run goes, at most a few milliseconds, before it asks whether it is cancelled.
const stepsPerPoll = 1 << 12

// cancelled asks the context and, if the run may go on, sets when to ask again.
func (m *Machine) cancelled() bool {
	if m.Context == nil {
		m.pollAt = 0
		return false
	}
	if err := m.Context.Err(); err != nil {
		m.fault = err
		return true
	}
	m.pollAt = max(m.Steps-stepsPerPoll, 0)
	return false
}

// Run runs until the machine is done, fails, or needs something.
func (m *Machine) Run() Stop {
	if m.cancelled() {
		return Failed
	}
	rounds := 0
frames:
	for {
		f := m.top()
		code, constants, registers := f.proc.code, f.proc.constants, m.stack[f.base:]
		get := func(from operand) value.Value {
			if from < 0 {
				return constants[^from]
			}
			return registers[from]
		}
		for pc := f.pc; ; pc++ {
			in := &code[pc]
			switch in.op {
			case opMove:
				registers[in.a] = get(in.b)
				continue
			case opAdd:
				if b, c := get(in.b), get(in.c); b.Plain() && c.Plain() && (b.N+c.N > b.N) == (c.N > 0) {
					registers[in.a] = value.Int(b.N + c.N)
					continue
				}
			case opSub:
				if b, c := get(in.b), get(in.c); b.Plain() && c.Plain() && (b.N-c.N < b.N) == (c.N > 0) {
					registers[in.a] = value.Int(b.N - c.N)
					continue
				}
			case opCompare:
				registers[in.a] = value.Bool(m.order(get(in.b), get(in.c))&in.mask != 0)
				continue
			case opBranch:
				if m.order(get(in.b), get(in.c))&in.mask != 0 {
					pc = in.to - 1
				}
				continue
			case opJump:
				pc = in.to - 1
				continue
			case opSwitch:
				pc = in.targets[get(in.b).N] - 1
				continue
			case opLoop:
				m.Steps -= int64(in.cost)
				if m.Steps >= m.pollAt && (rounds < quietRounds-1 || !m.searched) {
					rounds++
					pc = in.to - 1
					continue
				}
			case opNext:
				if items, i := get(in.b).Items(), registers[in.c].N; i < int64(len(items)) {
					registers[in.a], registers[in.c].N = items[i], i+1
				} else {
					pc = in.to - 1
				}
				continue
			case opCount:
				if i := registers[in.c].N; i <= get(in.b).N && i < math.MaxInt64 {
					registers[in.a], registers[in.c].N = value.Int(i), i+1
				} else {
					pc = in.to - 1
				}
				continue
			case opGetGlobal:
				registers[in.a] = m.world.Globals[in.to]
				continue
			case opGetField:
				registers[in.a] = m.world.Heap[get(in.b).N+int64(in.to)]
				continue
			case opShare:
				if len(m.unshared) > 0 {
					m.share(get(in.b))
				}
				continue
			case opNarrow, opSelect:
				if len(get(in.b).Items()) < fewestSifted {
					continue
				}
			case opWhole:
				if b := get(in.b); b.Plain() {
					registers[in.a] = b
					continue
				}
			case opItem:
				if v, there := get(in.b).Item(get(in.c)); there {
					registers[in.a] = v
					continue
				}
			case opLower:
				if b, c := get(in.b), get(in.c); b.Plain() && c.Plain() {
					registers[in.a] = value.Int(min(b.N, c.N))
					continue
				}
			case opHigher:
				if b, c := get(in.b), get(in.c); b.Plain() && c.Plain() {
					registers[in.a] = value.Int(max(b.N, c.N))
					continue
				}
			case opIndex:
				if key := get(in.b); key.Plain() && uint64(key.N) < uint64(len(in.targets)) && in.targets[key.N] >= 0 {
					registers[in.a] = value.Int(int64(in.targets[key.N]))
					continue
				}
			case opThrow:
				if m.Random != nil && m.Steps >= 0 {
					f.pc = pc
					registers[in.a] = m.throwOwn(in, get(in.b).N, get(in.c).N)
					continue
				}
			case opCall:
				f.pc = pc
				if m.Steps >= m.pollAt && len(m.frames) <= limit.Calls {
					if m.searched && in.proc.Func.Effects&(ir.Throws|ir.Changes|ir.Creates) == ir.Throws {
						return AtCall
					}
					m.call(in)
					continue frames
				}
			case opReturn:
				if m.result = get(in.b); len(m.frames) == m.fenced+1 {
					f.pc = pc
					return Done
				}
				m.frames = m.frames[:len(m.frames)-1]
				caller := m.top()
				m.stack[caller.base+int32(caller.instruction().a)] = m.result
				caller.pc++
				continue frames
			}
			f.pc = pc
			if stop, stopped := m.step(in); stopped {
				return stop
			}
			continue frames
		}
	}
}

// order compares two values.
func (m *Machine) order(a, b value.Value) mask {
	switch {
	case !a.Plain() || !b.Plain():
		return m.orderSlowly(a, b)
	case a.N < b.N:
		return less
	case a.N > b.N:
		return greater
	}
	return equal
}

func (m *Machine) orderSlowly(a, b value.Value) mask {
	m.Steps -= min(a.Size(), b.Size())
	return equal << 1 >> (1 - value.Compare(a, b))
}

func (m *Machine) apply(n *ir.Node) (value.Value, error) {
	c := &m.scratch.context
	c.Node, c.Heap, c.Steps = n, m.world.Heap, m.Steps
	v, err := n.Native.Run(c, m.Args())
	if m.Steps = c.Steps; m.Steps < 0 && err == nil {
		err = m.tooManySteps()
	}
	return v, err
}

// poll fails a run that is out of steps or cancelled, and otherwise has an instruction tried again.
// Loops and calls are the only ways to run for long, and must test the steps anyway. They test
// against pollAt, which is never below 0, and so pay nothing more for being stoppable.
func (m *Machine) poll(in *instruction) (stop Stop, stopped bool) {
	if m.Steps < 0 {
		m.fault = m.tooManySteps()
		return Failed, true
	}
	if m.cancelled() {
		return Failed, true
	}
	m.Steps += int64(in.cost) // a loop has paid already, and will pay again
	return 0, false
}

var calculations = [...]func(a, b value.Value) (value.Value, error){opAdd: value.Add, opSub: value.Sub, opMul: value.Mul, opDiv: value.Div}

// step does an instruction that is rare or slow, or that may stop the machine.
func (m *Machine) step(in *instruction) (stop Stop, stopped bool) {
	f := m.top()
	b, c := m.read(f, in.b), m.read(f, in.c)
	if m.Steps < m.pollAt {
		return m.poll(in)
	}
	var v value.Value
	switch in.op {
	case opAdd, opSub, opMul, opDiv:
		m.Steps -= b.Size() + c.Size()
		v, m.fault = calculations[in.op](b, c)
	case opApply, opWhole, opItem, opLower, opHigher, opIndex:
		v, m.fault = m.apply(in.node)
	case opSetGlobal:
		m.globals()[in.to] = b
	case opSetField:
		(*m.heap())[b.N+int64(in.to)] = c
		if m.sifted != nil {
			m.sifted.sets[in.node.Field]++
		}
	case opNarrow, opSelect:
		m.Give(m.selected(in, b))
		return 0, false
	case opNew:
		m.Steps -= int64(len(in.args))
		v = m.heap().New(in.node.Type.Record, m.Args())
	case opAppend:
		v, m.fault = m.append(b, c)
	case opEdit:
		v, m.fault = m.edit(in.node)
	case opChosen:
		m.fault = m.chosen(in, b)
	case opWatch:
		m.fault = m.notify(in)
	case opRefuse:
		m.fault = refusal(m.Watcher.toldTo(Audience{}, m.world.Heap, b)) // it is shown with no side's label
	case opBroken:
		m.fault = ErrBroken
	default:
		return m.need(in, b, c)
	}
	if m.fault != nil {
		return Failed, true
	}
	if in.a != none {
		m.stack[f.base+int32(in.a)] = v
	}
	f.pc++
	return 0, false
}

// need stops for what only the driver can give, unless it turns out not to be needed.
func (m *Machine) need(in *instruction, b, c value.Value) (stop Stop, stopped bool) {
	switch in.op {
	case opThrow:
		if m.Steps -= b.N; b.N > 0 && c.N > 1 || in.node.Style == ir.Drawn && !m.searched {
			return AtThrow, true
		}
		m.Give(m.tally(in, ones(b.N)))
	case opChoose:
		if len(m.Choice().Options) > 0 {
			return AtChoice, true
		}
		m.fault = noOptions(in.node)
		return Failed, true
	case opCall:
		m.fault = tooManyCalls(in.proc.Func)
		return Failed, true
	case opShortcut:
		return AtPool, true
	case opLoop:
		return AtLoop, true
	default:
		return AtScript, true
	}
	return 0, false
}
