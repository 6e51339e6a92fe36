package machine

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A unit is the compiling of one rule. Locals take the first registers, parameters first,
// and the rest are a stack of temporaries.
type unit struct {
	*Compiler
	*Proc
	locals  map[*ir.Local]operand
	edited  map[*ir.Local]bool // the locals that have an item set
	rebound map[*ir.Local]bool // and those that are changed in the middle of an expression
	top     operand
	loop    *loop
	secrets int
	skipped int // instructions in the arms of switches, other than the longest of each
}

// A label gathers the jumps to a place that is yet to come.
type label []int

type loop struct {
	exit    label
	secrets int
}

// instructionsPerStep is how much straight code counts as one step.
const instructionsPerStep = 16

func compile(c *Compiler, p *Proc) {
	u := &unit{Compiler: c, Proc: p, locals: map[*ir.Local]operand{}, edited: map[*ir.Local]bool{}}
	u.rebound = map[*ir.Local]bool{}
	for _, param := range p.Func.Params {
		u.locals[param] = u.temp()
	}
	p.Func.Body.Walk(func(n *ir.Node) bool {
		if _, known := u.locals[n.Local]; !known && n.Local != nil {
			u.locals[n.Local] = u.temp()
		}
		if n.Op == ir.SetLocal && editsItself(n) {
			u.edited[n.Local] = true
		}
		if n.Is(ir.SetLocal, ir.Midway) {
			u.rebound[n.Local] = true
		}
		return true
	})
	if u.headed() {
		u.watch(enter, nil, u.operands(ir.At{}.GetAll(p.Func.Params))...)
	}
	u.give(p.Func.Body)
	p.cost = 1 + int64(u.longestWay()/instructionsPerStep)
	if c.mode == Solved {
		u.nameRegisters()
	}
	if c.mode >= Searched {
		p.markTails()
		p.findLive()
	}
}

// longestWay returns how many of the instructions so far one pass can meet, at most.
func (u *unit) longestWay() int { return len(u.code) - u.skipped }

func (u *unit) headed() bool {
	return u.mode == Watched && u.Func.Title != "" && u.Func.Kind != ir.DieKind
}

func (u *unit) temp() operand {
	u.top++
	u.registers = max(u.registers, int(u.top))
	return u.top - 1
}

func (u *unit) constant(v value.Value) operand {
	u.constants = append(u.constants, v)
	return ^operand(len(u.constants) - 1)
}

func (u *unit) emit(op opcode, n *ir.Node, a, b, c operand) *instruction {
	u.code = append(u.code, instruction{op: op, node: n, a: a, b: b, c: c})
	return &u.code[len(u.code)-1]
}

// aim makes the latest instruction jump to a label.
func (u *unit) aim(l *label) { *l = append(*l, len(u.code)-1) }

func (u *unit) jump(l *label) {
	u.emit(opJump, nil, none, none, none)
	u.aim(l)
}

func (u *unit) place(l label) {
	for _, from := range l {
		u.code[from].to = int32(len(u.code))
	}
}

func (u *unit) move(to, from operand) {
	if to != from && to != none {
		u.emit(opMove, nil, to, from, none)
	}
}

// operand works out n, and returns where its value is.
func (u *unit) operand(n *ir.Node) operand {
	switch {
	case n.Op == ir.Const:
		return u.constant(n.Value)
	case n.Op == ir.GetLocal:
		u.share(n, u.locals[n.Local])
		if u.rebound[n.Local] { // its register may have changed by the time that the operand is read
			copied := u.temp()
			u.move(copied, u.locals[n.Local])
			return copied
		}
		return u.locals[n.Local]
	case n.Type.Kind == value.NothingKind:
		u.into(none, n)
		return none
	case n.Op == ir.Block:
		return u.operand(u.leadUp(n))
	}
	to := u.temp()
	u.into(to, n)
	return to
}

// leadUp compiles all of a block but the last step, which it returns.
func (u *unit) leadUp(block *ir.Node) *ir.Node {
	if len(block.Args) == 0 {
		return ir.At{}.Int(0)
	}
	for _, step := range block.Args[:len(block.Args)-1] {
		u.into(none, step)
	}
	return block.Args[len(block.Args)-1]
}

func (u *unit) operands(nodes []*ir.Node) []operand {
	list := make([]operand, len(nodes))
	for i, n := range nodes {
		list[i] = u.operand(n)
	}
	return list
}

var arithmetic = map[ir.Op]opcode{ir.Add: opAdd, ir.Sub: opSub, ir.Mul: opMul, ir.Div: opDiv}

// into works out n into a register, which is written only after n has read all that it needs.
// With none, the value is not wanted.
func (u *unit) into(to operand, n *ir.Node) {
	defer func(top operand) { u.top = top }(u.top)
	switch n.Op {
	case ir.Const, ir.GetLocal:
		u.move(to, u.operand(n))
	case ir.Block:
		u.into(to, u.leadUp(n))
	case ir.If:
		u.choice(n, func(arm *ir.Node) { u.into(to, arm) })
	case ir.Switch:
		u.cases(n, func(arm *ir.Node) { u.into(to, arm) })
	case ir.SetLocal, ir.SetGlobal, ir.SetField, ir.Loop, ir.Each, ir.Stop, ir.Return, ir.Refuse, ir.Secret, ir.Tell, ir.Broken:
		u.statement(n)
	default:
		if to == none {
			to = u.temp()
		}
		u.expression(to, n)
	}
}

func (u *unit) expression(to operand, n *ir.Node) {
	switch n.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Div:
		u.emit(arithmetic[n.Op], n, to, u.operand(n.Args[0]), u.operand(n.Args[1]))
	case ir.Not:
		u.emit(opCompare, n, to, u.operand(n.Args[0]), none).mask = equal
	case ir.GetGlobal, ir.GetField:
		u.fetch(to, n)
		u.share(n, to)
	case ir.Apply:
		if onlyLooks(n) {
			u.apply(u.borrowing(opApply, n, to))
		} else {
			u.apply(u.variadic(opApply, n, to, n.Args))
		}
	case ir.New:
		u.variadic(opNew, n, to, n.Args)
	case ir.Call:
		u.variadic(opCall, n, to, n.Args).proc = u.proc(n.Func)
	case ir.Script:
		if in := u.variadic(opScript, n, to, n.Args); n.Style == ir.Apart {
			in.proc = u.proc(n.Func)
		}
	case ir.Throw:
		args := u.operands(n.Args)
		u.emit(opThrow, n, to, args[0], args[1]).args = args[2:]
	case ir.Pool, ir.Sum, ir.Map, ir.Filter:
		u.gather(to, n)
	case ir.Again:
		u.again(to, n)
	case ir.Choose:
		u.choose(to, n)
	case ir.Shortcut:
		u.shortcut(to, n)
	default:
		u.emit(opCompare, n, to, u.operand(n.Args[0]), u.operand(n.Args[1])).mask = masks[n.Op]
	}
}

// fetch reads a global or a field.
func (u *unit) fetch(to operand, n *ir.Node) {
	if n.Op == ir.GetGlobal {
		u.emit(opGetGlobal, n, to, none, none).to = int32(n.Global.Index)
	} else {
		u.emit(opGetField, n, to, u.operand(n.Args[0]), none).to = int32(n.Field.Index)
	}
}

func (u *unit) variadic(op opcode, n *ir.Node, to operand, nodes []*ir.Node) *instruction {
	args := u.operands(nodes)
	in := u.emit(op, n, to, none, none)
	in.args = args
	return in
}

// mostIndexed is the highest key of a table whose row is found by an index, which covers a modified d100.
const mostIndexed = 127

// apply gives an instruction a quicker form, if it has one.
func (u *unit) apply(in *instruction) {
	n := in.node
	switch {
	case len(in.args) == 2 && n.Native.Extreme < 0:
		in.op, in.b, in.c = opLower, in.args[0], in.args[1]
	case len(in.args) == 2 && n.Native.Extreme > 0:
		in.op, in.b, in.c = opHigher, in.args[0], in.args[1]
	case n.Style == ir.Item:
		in.op, in.b, in.c = opItem, in.args[0], in.args[1]
	case n.Native.OnlyWhole:
		in.op, in.b = opWhole, in.args[0]
	case u.mode >= Unattended && n.Style == ir.Lookup && n.Axis.Type.Kind != value.TextKind && len(n.Axis.Keys) <= mostIndexed &&
		!slices.ContainsFunc(in.args[1:], func(arg operand) bool { return arg >= 0 }):
		in.op, in.b, in.targets = opIndex, in.args[0], u.index(in)
	}
}

// index returns the row that each key picks, or -1 where the look-up itself must be asked.
func (u *unit) index(in *instruction) []int32 {
	axis, rows := in.node.Axis, make([]int32, mostIndexed+1)
	args := make([]value.Value, len(in.args))
	for i, arg := range in.args[1:] {
		args[i+1] = u.constants[^arg]
	}
	for key := range rows {
		rows[key], args[0] = -1, value.Int(int64(key))
		if axis.Rounding == "" {
			if found, rival := axis.Match(args[0], args[1:]); rival < 0 {
				rows[key] = int32(found)
			}
		} else if rung, err := in.node.Native.Run(&ir.Context{Node: in.node}, args); err == nil {
			rows[key] = int32(rung.N)
		}
	}
	return rows
}

func (u *unit) statement(n *ir.Node) {
	switch n.Op {
	case ir.SetLocal:
		if editsItself(n) {
			u.borrowing(opEdit, n.Args[0], u.locals[n.Local])
		} else {
			u.into(u.locals[n.Local], n.Args[0])
		}
	case ir.SetGlobal:
		u.emit(opSetGlobal, n, none, u.stored(n), none).to = int32(n.Global.Index)
	case ir.SetField:
		n.Field.Assigned.Store(true)
		u.emit(opSetField, n, none, u.operand(n.Args[0]), u.stored(n)).to = int32(n.Field.Index)
	case ir.Loop:
		u.repeat(n, func() { u.into(none, n.Args[0]) })
	case ir.Each:
		u.each(n, n.Args[0], n.Local, func() { u.into(none, n.Args[1]) })
	case ir.Stop:
		u.reveal(u.secrets - u.loop.secrets)
		u.jump(&u.loop.exit)
	case ir.Return:
		u.give(n.Args[0])
	case ir.Refuse:
		u.emit(opRefuse, n, none, u.quietly(n.Args[:1])[0], none)
	case ir.Secret:
		u.secret(n)
	case ir.Tell:
		if u.mode == Watched {
			u.watch(tell, n, u.quietly(n.Args)...)
		}
	default:
		u.emit(opBroken, n, none, none, none)
	}
}

// give returns the value of n from the rule.
func (u *unit) give(n *ir.Node) {
	result := u.operand(n)
	if u.headed() {
		u.watch(leave, nil, result)
	}
	u.reveal(u.secrets)
	u.emit(opReturn, n, none, result, none)
}

// branch jumps to a label if a condition comes out as wanted, and otherwise goes on.
func (u *unit) branch(n *ir.Node, wanted bool, l *label) {
	defer func(top operand) { u.top = top }(u.top)
	passing := less | greater
	switch {
	case n.Op == ir.Not:
		u.branch(n.Args[0], !wanted, l)
		return
	case n.Op == ir.If && (n.Args[1].Op == ir.Const || n.Args[2].Op == ir.Const):
		u.shortCircuit(n, wanted, l)
		return
	case n.Compares():
		passing = masks[n.Op]
		u.emit(opBranch, n, none, u.operand(n.Args[0]), u.operand(n.Args[1]))
	default:
		u.emit(opBranch, n, none, u.operand(n), none)
	}
	if !wanted {
		passing ^= anyOrder
	}
	u.code[len(u.code)-1].mask = passing
	u.aim(l)
}

// shortCircuit branches on an `and` or an `or`: an If with a fixed answer for one way.
func (u *unit) shortCircuit(n *ir.Node, wanted bool, l *label) {
	settles, fixed, rest := true, n.Args[1], n.Args[2]
	if fixed.Op != ir.Const {
		settles, fixed, rest = false, rest, fixed
	}
	var onward label
	if fixed.Value == value.Bool(wanted) {
		u.branch(n.Args[0], settles, l)
	} else {
		u.branch(n.Args[0], settles, &onward)
	}
	u.branch(rest, wanted, l)
	u.place(onward)
}

func (u *unit) choice(n *ir.Node, arm func(*ir.Node)) {
	var otherwise, end label
	u.branch(n.Args[0], false, &otherwise)
	arm(n.Args[1])
	if last := n.Args[2]; last.Op != ir.Block || len(last.Args) > 0 {
		u.jump(&end)
	}
	u.place(otherwise)
	arm(n.Args[2])
	u.place(end)
}

func (u *unit) cases(n *ir.Node, arm func(*ir.Node)) {
	targets := make([]int32, len(n.Args)-1)
	u.emit(opSwitch, n, none, u.operand(n.Args[0]), none).targets = targets
	var end label
	start, longest := u.longestWay(), 0
	for i, each := range n.Args[1:] {
		targets[i] = int32(len(u.code))
		arm(each)
		u.jump(&end)
		longest, u.skipped = max(longest, u.longestWay()-start), len(u.code)-start
	}
	u.skipped -= longest
	u.place(end)
}

func (u *unit) shortcut(to operand, n *ir.Node) {
	var end label
	last := len(n.Args) - 1
	u.variadic(opShortcut, n, to, n.Args[:last]).proc = u.proc(n.Func)
	u.aim(&end)
	u.into(to, n.Args[last])
	u.place(end)
}

func (u *unit) choose(to operand, n *ir.Node) {
	if u.mode == Solved {
		u.chooseFreely(to, n)
		return
	}
	question := []operand{u.operand(n.Args[0])}
	var answered label
	if u.mode <= Silent {
		question = append(question, u.quietly(n.Args[1:3])...)
		u.emit(opChoose, n, to, none, none).args = question
		u.aim(&answered)
	}
	if taken := n.Args[3]; taken.Effects()&ir.Throws == 0 {
		u.move(to, u.quietly([]*ir.Node{taken})[0])
	} else {
		u.into(to, taken)
	}
	u.emit(opChosen, n, none, to, none).args = question
	u.place(answered)
}

func (u *unit) watch(what notice, n *ir.Node, args ...operand) {
	in := u.emit(opWatch, n, none, none, none)
	in.to, in.args = int32(what), args
	if u.mode == Solved {
		in.op = opScript
	}
}

// quietly works out values without showing the working of any rules that they call.
func (u *unit) quietly(nodes []*ir.Node) []operand {
	calls := u.mode == Watched && (&ir.Node{Args: nodes}).Contains(func(n *ir.Node) bool { return n.Op == ir.Call })
	if calls {
		u.watch(mute, nil)
		defer u.watch(unmute, nil)
	}
	return u.operands(nodes)
}

func (u *unit) secret(n *ir.Node) {
	if u.mode != Watched && u.mode != Solved {
		u.into(none, n.Args[1])
		return
	}
	u.watch(hide, n, u.quietly(n.Args[:1])...)
	u.secrets++
	u.into(none, n.Args[1])
	u.secrets--
	u.reveal(1)
}

// reveal leaves some secret blocks.
func (u *unit) reveal(blocks int) {
	for range blocks {
		u.watch(unhide, nil)
	}
}
