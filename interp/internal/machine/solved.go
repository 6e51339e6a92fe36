package machine

import (
	"iter"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

func (u *unit) nameRegisters() {
	u.named = make([]*ir.Local, len(u.locals))
	for local, register := range u.locals {
		u.named[register] = local
	}
}

// chooseFreely compiles a choice in Solved code. Its Args are the options, the prompt, the side and,
// unless dice decide it, the default.
func (u *unit) chooseFreely(to operand, n *ir.Node) {
	question, taken := u.operands(n.Args[:3]), n.Args[3]
	thrown := taken.Effects()&ir.Throws != 0
	if !thrown {
		question = append(question, u.operand(taken))
	}
	var answered label
	u.emit(opChoose, n, to, none, none).args = question
	u.aim(&answered)
	if thrown {
		u.into(to, taken)
	} else {
		u.move(to, question[3])
	}
	u.emit(opChosen, n, none, to, none).args = question[:1]
	u.place(answered)
}

// A Holding is a value that a rule under way may yet read.
type Holding struct {
	Rule *ir.Func
	// Depth is 0 for the rule that has stopped, 1 for its caller, and so on.
	Depth    int
	Register int
	Value    value.Value
	// Local is nil for a value that is part way through an expression or a loop. Source, unless it is
	// nil too, is then the expression that gave it or, with Cursor, the loop whose rounds it counts.
	Local  *ir.Local
	Source *ir.Node
	Cursor bool
}

// Holdings lists what a machine of Solved code holds at a choice, from the innermost rule out.
func (m *Machine) Holdings() iter.Seq[Holding] {
	return func(yield func(Holding) bool) {
		for i, f := range slices.Backward(m.frames) {
			depth, in := len(m.frames)-1-i, f.instruction()
			live, passing := f.proc.live[f.pc+1], []operand{in.a}
			if depth == 0 {
				live, passing = f.proc.live[f.pc], in.args[2:]
			}
			for _, register := range live {
				h := Holding{Rule: f.proc.Func, Depth: depth, Register: int(register), Value: m.read(&f, register)}
				named := int(register) < len(f.proc.named)
				switch {
				case slices.Contains(passing, register) && (depth > 0 || !named):
					continue
				case named:
					h.Local = f.proc.named[register]
				default:
					h.Source, h.Cursor = f.source(register)
				}
				if !yield(h) {
					return
				}
			}
		}
	}
}

// source returns what last wrote a temporary, if that is known.
func (f *frame) source(register operand) (n *ir.Node, cursor bool) {
	for pc := f.pc - 1; pc >= 0; pc-- {
		switch in := &f.proc.code[pc]; {
		case in.op != opNext && in.op != opCount:
			if in.a == register {
				return in.node, false
			}
		case in.c == register:
			return in.node, true
		case in.b == register && in.op == opNext:
			return in.node.Args[0], false
		case in.a == register || in.b == register:
			return nil, false
		}
	}
	return nil, false
}

// Callers lists the rules that wait, from the innermost out, each with the call that it waits at.
func (m *Machine) Callers() iter.Seq2[*ir.Func, *ir.Node] {
	return func(yield func(*ir.Func, *ir.Node) bool) {
		for _, f := range slices.Backward(m.frames[:len(m.frames)-1]) {
			if !yield(f.proc.Func, f.instruction().node) {
				return
			}
		}
	}
}
