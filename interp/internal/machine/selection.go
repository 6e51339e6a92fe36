package machine

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// Rules find a group's units with `u in units where u.group is g`, once for each group or even each
// unit. Reading the whole list every time would be quadratic. So the compiler looks at how the test of
// a filter or a count begins, and turns comparisons of the item's fields into sieves, whose results
// the machine keeps (sieves.go).
//
// Only the start of a chain of `and` is taken, as far as it can neither fail, throw nor show working.
// An item that a sieve drops would have been dropped there, with nothing else done for it.

// A sieve passes the records in which some field compares well with a value that is the same for all.
type sieve struct {
	path []*value.Field // from the item to the field, as in u.group.army
	mask mask
	with *ir.Node
}

// A selection is what an opSelect or an opNarrow does.
type selection struct {
	sieves []*sieve
	whole  bool // the sieves are all of the test, so the loop need not run
}

// mostOpened is how many calls in one test are looked into, which also ends any that go in circles.
const mostOpened = 32

// A sifter reads a test for its sieves.
type sifter struct {
	item    *ir.Local
	watched bool
	opened  int
	sieves  []*sieve
	skipped bool // some harmless comparison made no sieve
}

// arguments holds what stands for each parameter of a rule that is being looked into.
type arguments map[*ir.Local]*ir.Node

// selectionFor returns the selection that does some or all of a loop's work, or nil.
func (u *unit) selectionFor(n *ir.Node) *selection {
	if n.Op != ir.Filter && n.Op != ir.Sum || n.Local == nil || n.Local.Type.Kind != value.RecordKind {
		return nil
	}
	// A test that changes anything may change what later items are compared by, or with.
	test := n.Args[1]
	if test.Type.Kind != value.BoolKind || test.Effects()&(ir.Changes|ir.Rebinds) != 0 {
		return nil
	}
	s := sifter{item: n.Local, watched: u.mode == Watched}
	whole := s.take(test, nil, true) && !s.skipped
	if len(s.sieves) == 0 {
		return nil
	}
	// Equalities go first, since one pass over the list answers them for every value.
	slices.SortStableFunc(s.sieves, func(a, b *sieve) int { return cmp.Compare(a.rank(), b.rank()) })
	return &selection{sieves: s.sieves, whole: whole}
}

func (s *sieve) rank() int {
	if s.mask == equal {
		return 0
	}
	return 1
}

// take adds the sieves for a test that must come out as wanted. It reports whether all of it is harmless.
func (s *sifter) take(n *ir.Node, args arguments, wanted bool) bool {
	n, args = s.open(n, args)
	switch {
	case n.Op == ir.Not:
		return s.take(n.Args[0], args, !wanted)
	case n.Op == ir.If && wanted && isFixed(n.Args[2], value.No): // a and b
		return s.take(n.Args[0], args, true) && s.take(n.Args[1], args, true)
	case n.Op == ir.If && !wanted && isFixed(n.Args[1], value.Yes): // not (a or b)
		return s.take(n.Args[0], args, false) && s.take(n.Args[2], args, false)
	case !n.Compares():
		return s.compare(s.term(n, args), equal, ir.At(n.Span).Bool(wanted))
	}
	passing := masks[n.Op]
	if !wanted {
		passing ^= anyOrder
	}
	return s.compare(s.term(n.Args[0], args), passing, s.term(n.Args[1], args))
}

func isFixed(n *ir.Node, v value.Value) bool { return n.Op == ir.Const && n.Value == v }

// compare adds the sieve for a comparison of two terms, if it makes one, and reports whether it is harmless.
func (s *sifter) compare(a *ir.Node, passing mask, b *ir.Node) bool {
	if a == nil || b == nil {
		return false
	}
	aPath, aOfItem := s.path(a)
	bPath, bOfItem := s.path(b)
	switch {
	case aOfItem && !bOfItem && len(aPath) > 0:
		s.sieves = append(s.sieves, &sieve{path: aPath, mask: passing, with: b})
	case bOfItem && !aOfItem && len(bPath) > 0:
		s.sieves = append(s.sieves, &sieve{path: bPath, mask: passing.mirrored(), with: a})
	default:
		s.skipped = true
	}
	return true
}

// mirrored returns the mask for the same comparison with its sides changed over.
func (m mask) mirrored() mask { return m&equal | (m&less)<<2 | (m&greater)>>2 }

// path returns the fields that a term goes through, and whether it starts from the item.
func (s *sifter) path(term *ir.Node) (fields []*value.Field, ofItem bool) {
	for ; term.Op == ir.GetField; term = term.Args[0] {
		fields = append(fields, term.Field)
	}
	slices.Reverse(fields)
	return fields, term.Op == ir.GetLocal && term.Local == s.item
}

// term returns n as a fixed value, a name or a chain of fields, with no calls left in it, or else nil.
func (s *sifter) term(n *ir.Node, args arguments) *ir.Node {
	n, args = s.open(n, args)
	switch n.Op {
	case ir.Const, ir.GetGlobal:
		return n
	case ir.GetLocal:
		if args != nil {
			return args[n.Local]
		}
		return n
	case ir.GetField:
		if record := s.term(n.Args[0], args); record != nil {
			return n.With(record)
		}
	}
	return nil
}

// open looks through wrappings and calls, such as side_of(u), to the expression that gives n's value.
func (s *sifter) open(n *ir.Node, args arguments) (*ir.Node, arguments) {
	if n.Op == ir.Block && len(n.Args) == 1 {
		return s.open(n.Args[0], args)
	}
	if n.Op != ir.Call || s.opened == mostOpened || s.watched && n.Func.Title != "" {
		return n, args
	}
	s.opened++
	inner := arguments{}
	for i, param := range n.Func.Params {
		inner[param] = s.term(n.Args[i], args)
		if inner[param] == nil {
			return n, args
		}
	}
	return s.open(n.Func.Body, inner)
}

// sift compiles the selection for a Filter or Sum, and returns where the items are that its loop must
// go through. If there is no need for the loop, the result is put in a register and the code jumps to done.
func (u *unit) sift(n *ir.Node, s *selection, result operand, done *label) operand {
	list := u.counter(n.Args[0])
	above := u.top
	var with []operand
	for _, each := range s.sieves {
		with = append(with, u.operand(each.with))
	}
	in := u.emit(opNarrow, n, list, list, none)
	in.args = with
	if u.selections == nil {
		u.selections = map[*ir.Node]*selection{}
	}
	u.selections[n] = s
	if s.whole {
		in.op = opSelect
		in.a = result
		u.aim(done)
	}
	u.top = above
	return list
}
