package reshape

import (
	"rulesrun/internal/ir"
)

// localBags makes a local of each piece of state that is shuffled or drawn from, if only one rule uses it and
// that rule runs only once. What is left in the bag when the rule ends is then known not to matter.
func localBags(root *ir.Func, funcs []*ir.Func) {
	users, bags := map[*ir.Global]*ir.Func{}, []*ir.Global(nil)
	callers := map[*ir.Func]*ir.Func{} // nil for a rule that may be called more than once
	var visit func(f *ir.Func, n *ir.Node, looped bool)
	visit = func(f *ir.Func, n *ir.Node, looped bool) {
		if n.Is(ir.Apply, ir.Stock) && n.Args[0].Op == ir.GetGlobal {
			bags = append(bags, n.Args[0].Global)
		} else if n.Op == ir.SetGlobal && shuffled(n.Args[0]) != nil {
			bags = append(bags, n.Global)
		}
		if user, used := users[n.Global]; !used {
			users[n.Global] = f
		} else if user != f {
			users[n.Global] = nil
		}
		if _, called := callers[n.Func]; called || looped {
			callers[n.Func] = nil
		} else {
			callers[n.Func] = f
		}
		for i, arg := range n.Args {
			visit(f, arg, looped || repeats(n, i))
		}
	}
	reached := map[*ir.Func]bool{root: true} // a rule that has been copied to where it is called is left over
	root.Reach(func(n *ir.Node) { reached[n.Func] = true })
	for _, f := range funcs {
		if reached[f] {
			visit(f, f.Body, false)
		}
	}
	if _, called := callers[root]; called {
		return
	}
	for _, bag := range bags {
		f, top := users[bag], users[bag]
		for top != nil && top != root {
			top = callers[top]
		}
		if top != nil {
			f.Body, users[bag] = withLocal(f.Body, bag), nil
		}
	}
}

// withLocal returns a body that copies a global to a local at its start, and then uses only that.
func withLocal(body *ir.Node, global *ir.Global) *ir.Node {
	local := &ir.Local{Type: global.Type}
	var swap func(n *ir.Node) *ir.Node
	swap = func(n *ir.Node) *ir.Node {
		if n = n.Rewritten(swap); n.Global != global {
			return n
		}
		if n.Op == ir.GetGlobal {
			return ir.At(n.Span).Get(local).As(n.Type)
		}
		set := ir.At(n.Span).Set(local, n.Args[0])
		set.Style = ir.Midway
		return set
	}
	start := ir.At(body.Span).Node(ir.GetGlobal, global.Type)
	start.Global = global
	return applied(local, start, swap(body))
}
