package machine

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// repeat compiles a body that runs until something jumps to the loop's exit.
func (u *unit) repeat(n *ir.Node, body func()) {
	outer, start, before := u.loop, len(u.code), u.longestWay()
	u.loop = &loop{secrets: u.secrets}
	body()
	back := u.emit(opLoop, n, none, none, none)
	back.to, back.cost = int32(start), int32(1+(u.longestWay()-before)/instructionsPerStep)
	u.place(u.loop.exit)
	u.loop = outer
}

// held works out n into a register of its own, which nothing in a loop can change.
func (u *unit) held(n *ir.Node) operand {
	if n.Op == ir.Const {
		return u.operand(n)
	}
	to := u.temp()
	u.into(to, n)
	return to
}

// counter returns a register that starts at the value of n.
func (u *unit) counter(n *ir.Node) operand {
	to := u.temp()
	u.into(to, n)
	return to
}

// each compiles a body that runs for each item of a list. A range is counted through, not built.
func (u *unit) each(n, list *ir.Node, item *ir.Local, body func()) {
	op := opNext
	var from, cursor operand
	switch {
	case !list.Is(ir.Apply, ir.Range):
		from, cursor = u.held(list), u.counter(ir.At{}.Int(0))
	case item == nil:
		// Counting up to 0 keeps only the rounds that are left, so more states are alike.
		op, from, cursor = opCount, none, u.counter(ir.At(n.Span).Node(ir.Sub, value.Number, list.Args...))
	default:
		op, cursor = opCount, u.counter(list.Args[0])
		from = u.held(list.Args[1])
	}
	u.through(n, op, from, cursor, item, body)
}

// through compiles the loop of each, in which an opNext or an opCount gives the items.
func (u *unit) through(n *ir.Node, op opcode, from, cursor operand, item *ir.Local, body func()) {
	to, named := u.locals[item]
	if !named {
		to = u.temp()
	}
	u.repeat(n, func() {
		u.emit(op, n, to, from, cursor)
		u.aim(&u.loop.exit)
		body()
	})
	if named && u.mode == Solved && n.Op == ir.Each { // a tactic may name the item, even if the rules only show it
		u.code[len(u.code)-1].b = to
	}
}

// gather compiles the loops that build a total or a list.
func (u *unit) gather(to operand, n *ir.Node) {
	at, list, start := ir.At(n.Span), n.Args[0], value.ListOf(nil)
	switch n.Op {
	case ir.Sum:
		start = value.Int(0)
	case ir.Pool:
		list = at.Styled(ir.Apply, ir.Range, n.Type, at.Int(1), list)
	}
	if n.Style == ir.Quiet && u.mode == Watched && n.Effects()&^(ir.ReadsState|ir.Creates) == 0 {
		u.watch(mute, nil)
		defer u.watch(unmute, nil)
	}
	so := u.temp()
	body := func() {
		switch n.Op {
		case ir.Sum:
			u.emit(opAdd, n, so, so, u.operand(n.Args[1]))
		case ir.Filter:
			var skip label
			u.branch(n.Args[1], false, &skip)
			u.emit(opAppend, n, so, so, u.locals[n.Local])
			u.place(skip)
		default:
			u.emit(opAppend, n, so, so, u.operand(n.Args[1]))
		}
		if n.Op == ir.Pool && u.mode >= Searched { // so that the order of throwing makes no new states
			u.emit(opApply, n, so, none, none).args = []operand{so}
		}
	}
	if s := u.selectionFor(n); s != nil {
		var done label
		items := u.sift(n, s, so, &done)
		u.move(so, u.constant(start))
		u.through(n, opNext, items, u.counter(at.Int(0)), n.Local, body)
		u.place(done)
	} else {
		u.move(so, u.constant(start))
		u.each(n, list, n.Local, body)
	}
	if n.Op == ir.Pool {
		u.emit(opApply, n, to, none, none).args = []operand{so}
	} else {
		u.move(to, so)
	}
}

// again compiles reroll, roll_until and explode.
func (u *unit) again(to operand, n *ir.Node) {
	at, latest := ir.At(n.Span), u.locals[n.Local]
	memory := u.counter(at.Int(0)) // the total so far, or whether this is the second throw
	u.repeat(n, func() {
		u.into(latest, n.Args[0])
		switch n.Style {
		case ir.Adding:
			u.emit(opAdd, n, memory, memory, latest)
		case ir.Once:
			u.emit(opBranch, n, none, memory, none).mask = greater
			u.aim(&u.loop.exit)
			u.move(memory, u.constant(value.Yes))
		}
		u.branch(n.Args[1], false, &u.loop.exit)
		u.statement(at.Tell(ir.Remark, at.Text(againRemarks[n.Style])))
	})
	if n.Style == ir.Adding {
		latest = memory
	}
	u.move(to, latest)
}

var againRemarks = map[ir.Style]string{ir.Plain: "thrown again", ir.Once: "thrown again, and the second stands", ir.Adding: "thrown again and added"}
