package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// The other rewrites follow values through locals, and the search forgets a local when it is last read.
// So state and fields are made locals wherever no other code can tell.

// localState makes a local of each piece of state that is changed, if only one rule uses it and that rule runs only
// once.
func (r *Rules) localState() {
	users, changed := map[*ir.Global]*ir.Func{}, []*ir.Global(nil)
	callers := map[*ir.Func]*ir.Func{} // nil for a rule that may be called more than once
	var visit func(f *ir.Func, n *ir.Node, looped bool)
	visit = func(f *ir.Func, n *ir.Node, looped bool) {
		if n.Op == ir.SetGlobal {
			changed = append(changed, n.Global)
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
	for _, f := range r.reached(func(n *ir.Node) bool { return n.Op == ir.SetGlobal }) {
		visit(f, f.Body, false)
	}
	if _, called := callers[r.Root]; called {
		return
	}
	for _, global := range changed {
		f, top := users[global], users[global]
		for top != nil && top != r.Root {
			top = callers[top]
		}
		if top == nil {
			continue
		}
		local, start := &ir.Local{Type: global.Type}, ir.At(f.Body.Span).Node(ir.GetGlobal, global.Type)
		start.Global, users[global] = global, nil
		body := withLocals(f.Body, true, func(n *ir.Node) *ir.Local {
			if n.Global == global {
				return local
			}
			return nil
		})
		if f.Body = applied(local, start, body); body.Op == ir.Block {
			f.Body.Args = append(f.Body.Args[:1], body.Args...)
		}
	}
}

// withLocals puts a local in place of each use of a global or a field for which home gives one.
// Plain says that n is a statement, and not part of an expression.
func withLocals(n *ir.Node, plain bool, home func(*ir.Node) *ir.Local) *ir.Node {
	local, args := home(n), make([]*ir.Node, len(n.Args))
	if n.Op == ir.Block && len(n.Args) > 0 && n.Args[0].Op == ir.SetLocal && n.Args[0].Args[0].Is(ir.Apply, ir.Stock) {
		plain = false // as a draw from a local is
	}
	for i, arg := range n.Args {
		isStep := n.Op == ir.Block || n.Op == ir.Loop ||
			i > 0 && (n.Op == ir.If || n.Op == ir.Switch || n.Op == ir.Each)
		args[i] = withLocals(arg, plain && isStep, home)
	}
	switch at := ir.At(n.Span); {
	case local == nil:
		return n.With(args...)
	case n.Op == ir.GetGlobal, n.Op == ir.GetField:
		return at.Get(local).As(n.Type)
	case plain:
		return at.Set(local, args[len(args)-1])
	default:
		return setMidway(local, args[len(args)-1])
	}
}

func setMidway(local *ir.Local, v *ir.Node) *ir.Node {
	set := ir.At(v.Span).Set(local, v)
	set.Style = ir.Midway
	return set
}

// localFields makes a local of each field of a record that a rule makes, and uses only for its fields.
func localFields(f *ir.Func) {
	if !f.Body.Contains(func(n *ir.Node) bool { return n.Op == ir.SetLocal && n.Args[0].Op == ir.New }) {
		return
	}
	others, fields := mentionsInRule(f.Body, f.Params), map[*ir.Local][]*ir.Local{}
	f.Body.Walk(func(n *ir.Node) bool {
		if n.Op == ir.SetLocal && n.Args[0].Op == ir.New && fields[n.Local] == nil {
			others[n.Local]--
			for _, field := range n.Args[0].Type.Record.Fields {
				fields[n.Local] = append(fields[n.Local], &ir.Local{Type: field.Type})
			}
		} else if (n.Op == ir.GetField || n.Op == ir.SetField) && n.Args[0].Op == ir.GetLocal {
			others[n.Args[0].Local]--
		}
		return true
	})
	var apart func(n *ir.Node) *ir.Node
	apart = func(n *ir.Node) *ir.Node {
		if n = n.Rewritten(apart); n.Op != ir.SetLocal || fields[n.Local] == nil || others[n.Local] > 0 {
			return n
		}
		steps := ir.At(n.Span).Steps()
		for i, arg := range n.Args[0].Args {
			steps.Add(steps.Set(fields[n.Local][i], arg))
		}
		return steps.Block(value.Nothing)
	}
	f.Body = withLocals(apart(f.Body), true, func(n *ir.Node) *ir.Local {
		if n.Op != ir.GetField && n.Op != ir.SetField || n.Args[0].Op != ir.GetLocal {
			return nil
		}
		if record := n.Args[0].Local; fields[record] != nil && others[record] == 0 {
			return fields[record][n.Field.Index]
		}
		return nil
	})
}
