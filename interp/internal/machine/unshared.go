package machine

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
)

// A list is a value, so setting one of its items makes a copy. That copy is unshared: only the
// name or field that was set holds it, and so further items can be set where they lie. It
// is shared again when it is read for more than an item or its length, or the machine is copied.

// mostUnshared is how many lists can have their items set turn about with no copying.
const mostUnshared = 8

// editsItself reports whether a statement stores an edit of the list that is already there.
func editsItself(set *ir.Node) bool {
	edit := set.Args[len(set.Args)-1]
	if edit.Op != ir.Apply || edit.Style != ir.Edit || !restAreHarmless(edit) {
		return false
	}
	switch list := edit.Args[0]; list.Op {
	case ir.GetLocal:
		return set.Op == ir.SetLocal && set.Local == list.Local
	case ir.GetGlobal:
		return set.Op == ir.SetGlobal && set.Global == list.Global
	case ir.GetField:
		from, to := list.Args[0], set.Args[0]
		return set.Op == ir.SetField && set.Field == list.Field && from.Op == ir.GetLocal && to.Op == ir.GetLocal && from.Local == to.Local
	}
	return false
}

// onlyLooks reports whether an Apply keeps no hold on the list that is its first argument.
func onlyLooks(n *ir.Node) bool { return (n.Native.Picks || n.Native.Counts) && restAreHarmless(n) }

// restAreHarmless reports whether the first argument is sure to be as it was once the others are worked out.
func restAreHarmless(n *ir.Node) bool {
	changes := func(arg *ir.Node) bool { return arg.Effects()&(ir.Changes|ir.Rebinds) != 0 }
	return !slices.ContainsFunc(n.Args[1:], changes)
}

// borrowing is variadic for an Apply whose first argument may stay unshared.
func (u *unit) borrowing(op opcode, n *ir.Node, to operand) *instruction {
	var list operand
	switch first := n.Args[0]; first.Op {
	case ir.GetLocal:
		list = u.locals[first.Local]
	case ir.GetGlobal, ir.GetField:
		list = u.temp()
		u.fetch(list, first)
	default:
		list = u.operand(first)
	}
	in := u.variadic(op, n, to, n.Args[1:])
	in.args = slices.Insert(in.args, 0, list)
	return in
}

// stored works out the value that a statement gives to a global or a field.
func (u *unit) stored(set *ir.Node) operand {
	v := set.Args[len(set.Args)-1]
	if !editsItself(set) {
		return u.operand(v)
	}
	return u.borrowing(opEdit, v, u.temp()).a
}

// share follows the reading of a name or a field, if that may hold an unshared list.
func (u *unit) share(read *ir.Node, from operand) {
	if u.edited[read.Local] || read.Op != ir.GetLocal && read.Type.Kind == value.ListKind {
		u.emit(opShare, read, none, from, none)
	}
}

func (m *Machine) share(list value.Value) {
	if i := slices.Index(m.unshared, list); i >= 0 {
		m.unshared = slices.Delete(m.unshared, i, i+1)
	}
}

// edit sets an item of a list. All but the plain case is left to the built-in, which makes a copy or fails.
func (m *Machine) edit(n *ir.Node) (value.Value, error) {
	args := m.Args()
	list, position, item := args[0], args[1], args[2]
	_, there := list.Item(position)
	if i := slices.Index(m.unshared, list); i >= 0 && there && list.Size()+item.Size() <= limit.Steps {
		m.unshared[i] = list.Put(int(position.N-1), item)
		return m.unshared[i], nil
	}
	copied, err := m.apply(n)
	if err == nil {
		m.unshared = append(m.unshared[max(0, len(m.unshared)+1-mostUnshared):], copied)
	}
	return copied, err
}
