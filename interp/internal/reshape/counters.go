package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A counter is a local, a global or a field that a loop only adds to, until it is about to be left:
//
//	while at < 100
//	  set at = jump(at + d6)
//	  set turns += 1
//	end
//
// Such a loop is put between two marks, and nothing between them can tell what the counter holds.
// So the search may set it back at each stop, and keep what it gained apart from the states.
type counter struct {
	local  *ir.Local
	global *ir.Global
	field  *value.Field // of any record
}

func counterOf(n *ir.Node) counter { return counter{n.Local, n.Global, n.Field} }

// markCounters marks the outermost open loops that have a counter.
func markCounters(funcs []*ir.Func, fields bool) {
	marked := map[counter]bool{}
	var mark func(n *ir.Node) *ir.Node
	mark = func(n *ir.Node) *ir.Node {
		if !n.Contains(func(n *ir.Node) bool { return n.Op == ir.Loop }) {
			return n
		}
		if n.Op == ir.Loop {
			if c, found := findCounter(n, fields); found {
				marked[c] = true
				return c.around(n)
			}
		}
		return n.Rewritten(mark)
	}
	for _, f := range funcs {
		f.Body = mark(f.Body)
	}
	for c := range marked {
		for _, f := range funcs {
			f.Body = c.addLast(f.Body)
		}
	}
}

// findCounter returns the first that a loop has: those of its own rule, then of any that it calls, and then fields.
func findCounter(loop *ir.Node, fields bool) (found counter, ok bool) {
	var own, called []*ir.Node
	loop.Walk(func(n *ir.Node) bool {
		if own = append(own, n); n.Op == ir.Call {
			called = append(called, n)
		}
		return !leaves(n, true)
	})
	ir.Wrap(ir.At{}.Do(called...)).Reach(func(n *ir.Node) {
		if n.Op == ir.SetGlobal || n.Op == ir.SetField {
			own = append(own, n)
		}
	})
	tried := map[counter]bool{}
	for _, n := range own {
		c := counterOf(n)
		if tried[c] || c.field != nil && (ok || !fields) || !c.isAddedToBy(n) {
			continue
		}
		if tried[c] = true; c.isUnseenIn(loop.Args[0], true, map[*ir.Func]bool{}) {
			if found, ok = c, true; c.field == nil {
				break
			}
		}
	}
	return found, ok
}

func (c counter) isAddedToBy(n *ir.Node) bool {
	switch {
	case counterOf(n) != c:
		return false
	case n.Op == ir.SetField:
		// What is added is worked out first, so it must leave the record's name alone.
		owner := n.Args[0]
		named := owner.Op == ir.GetLocal || owner.Op == ir.GetGlobal
		return named && c.isTermOf(n.Args[1], owner) && !reaches(n.Args[1], func(n *ir.Node) bool {
			return counterOf(n) == counterOf(owner) && n.Op != owner.Op
		})
	}
	return (n.Is(ir.SetLocal, ir.Plain) || n.Op == ir.SetGlobal) && c.isTermOf(n.Args[0], nil)
}

// isTermOf reports whether n is the counter, plus or minus things that have nothing to do with it.
// A field must be that of some owner.
func (c counter) isTermOf(n, owner *ir.Node) bool {
	switch n.Op {
	case ir.GetLocal, ir.GetGlobal, ir.GetField:
		return counterOf(n) == c && n.Type.Kind == value.NumberKind && (owner == nil || isSame(n.Args[0], owner))
	case ir.Add, ir.Sub:
		a, b := n.Args[0], n.Args[1]
		return c.isTermOf(a, owner) && !c.isNamedIn(b) || n.Op == ir.Add && c.isTermOf(b, owner) && !c.isNamedIn(a)
	}
	return false
}

// isNamedBy reports whether n itself may read or change the counter.
func (c counter) isNamedBy(n *ir.Node) bool {
	return counterOf(n) == c || c.field != nil && n.Native != nil && (n.Native.Prints || n.Native.Searches)
}

func (c counter) isNamedIn(n *ir.Node) (named bool) {
	if c.local != nil {
		return n.Contains(c.isNamedBy)
	}
	ir.Wrap(n).Reach(func(n *ir.Node) { named = named || c.isNamedBy(n) })
	return named
}

// isUnseenIn reports whether n only adds to the counter, other than on its way out of the loop.
// Own says that a stop in n is that loop's.
func (c counter) isUnseenIn(n *ir.Node, own bool, called map[*ir.Func]bool) bool {
	switch {
	case leaves(n, own), c.isAddedToBy(n):
		return true
	case c.isNamedBy(n), n.Func != nil && !c.isUnseenBy(n.Func, called):
		return false
	}
	own = own && !isLoop(n)
	return !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !c.isUnseenIn(arg, own, called) })
}

// isUnseenBy reports whether a rule, with all that it calls, only adds to the counter.
func (c counter) isUnseenBy(f *ir.Func, called map[*ir.Func]bool) bool {
	if c.local != nil || called[f] {
		return true
	}
	called[f] = true
	unseen := true
	f.Body.Walk(func(n *ir.Node) bool {
		if c.isAddedToBy(n) {
			return false
		}
		unseen = unseen && !c.isNamedBy(n) && (n.Func == nil || c.isUnseenBy(n.Func, called))
		return unseen
	})
	return unseen
}

func isLoop(n *ir.Node) bool { return n.Op == ir.Loop || n.Op == ir.Each }

// leaves reports whether n ends by leaving the loop.
func leaves(n *ir.Node, own bool) bool {
	if n.Op == ir.Block && len(n.Args) > 0 {
		return leaves(n.Args[len(n.Args)-1], own)
	}
	return n.Op == ir.Return || n.Op == ir.Refuse || n.Op == ir.Stop && own
}

// around puts a mark before a loop, and another at the start of every way out of it.
func (c counter) around(loop *ir.Node) *ir.Node {
	at := ir.At(loop.Span)
	mark := func(style ir.Style) *ir.Node {
		n := at.Styled(ir.Script, style, value.Nothing)
		if n.Local, n.Global, n.Field = c.local, c.global, c.field; c.local != nil {
			n.Args = []*ir.Node{at.Get(c.local)}
		}
		return n
	}
	var closed func(n *ir.Node, own bool) *ir.Node
	closed = func(n *ir.Node, own bool) *ir.Node {
		if leaves(n, own) {
			return at.Node(ir.Block, n.Type, mark(ir.EndCount), n)
		}
		return n.Rewritten(func(arg *ir.Node) *ir.Node { return closed(arg, own && !isLoop(n)) })
	}
	return at.Do(mark(ir.StartCount), loop.With(closed(loop.Args[0], true)))
}

// addLast works out what is added before the counter is read, so that no stop finds a copy of it on its way.
func (c counter) addLast(n *ir.Node) *ir.Node {
	if !c.isAddedToBy(n) {
		return n.Rewritten(c.addLast)
	}
	steps := ir.At(n.Span).Steps()
	var held func(term *ir.Node) *ir.Node
	held = func(term *ir.Node) *ir.Node {
		switch {
		case !c.isTermOf(term, nil):
			return steps.Hold(term)
		case term.Op == ir.GetField:
			return term
		}
		return term.Rewritten(held)
	}
	last := len(n.Args) - 1
	steps.Add(n.With(append(n.Args[:last:last], held(n.Args[last]))...))
	return steps.Block(value.Nothing)
}
