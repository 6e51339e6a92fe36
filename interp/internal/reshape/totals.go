package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A totaller takes a rule that calls itself, and does nothing but add to one global:
//
//	procedure search
//	  if d6 is 6
//	    search()
//	    search()
//	  else
//	    set gold += d3
//	  end
//	end
//
// It makes a copy that gives what would have been added. That changes nothing, so it has a spread of its own.
type totaller struct {
	counter
	copies map[*ir.Func]*ir.Func
	made   []*ir.Func
}

// totalCalls has each such rule call its copy, and returns the rules with the copies among them.
func totalCalls(cut sliced) []*ir.Func {
	funcs, bodies := cut.funcs, map[*ir.Func]*ir.Node{}
	for _, f := range cut.funcs {
		c, only := soleCounter(f, cut.unvalued)
		if !only {
			continue
		}
		t, steps := &totaller{counter: c, copies: map[*ir.Func]*ir.Func{}}, ir.At(f.Body.Span).Steps()
		added := steps.Hold(steps.Call(t.rule(f), steps.GetAll(f.Params)...))
		get, set := steps.Node(ir.GetGlobal, value.Number), steps.Node(ir.SetGlobal, value.Nothing)
		get.Global, set.Global = c.global, c.global
		steps.Add(set.With(steps.Node(ir.Add, value.Number, get, added)))
		bodies[f], funcs = steps.Give(steps.Int(0)), append(funcs, t.made...)
	}
	for f, body := range bodies {
		f.Body = body
	}
	if len(bodies) > 0 {
		ir.Spread(funcs)
	}
	return funcs
}

// soleCounter returns the global that f adds to, if f calls itself and can be told by nothing else.
func soleCounter(f *ir.Func, unvalued map[*ir.Func]bool) (c counter, only bool) {
	if f.Effects&(ir.Throws|ir.Changes|ir.Creates) != ir.Throws|ir.Changes {
		return c, false
	}
	callsItself, more := false, false
	f.Reach(func(n *ir.Node) {
		if n.Op == ir.SetGlobal && c.global == nil {
			c.global = n.Global
		}
		callsItself = callsItself || n.Func == f
		more = more || n.Op == ir.SetField || n.Op == ir.SetGlobal && n.Global != c.global ||
			callsChanger(n) && !unvalued[n.Func]
	})
	return c, callsItself && !more && c.global != nil && c.isUnseenBy(f, map[*ir.Func]bool{})
}

func callsChanger(n *ir.Node) bool { return n.Op == ir.Call && n.Func.Effects&ir.Changes != 0 }

func (t *totaller) rule(f *ir.Func) *ir.Func {
	if t.copies[f] == nil {
		copied, steps := new(*f), ir.At(f.Body.Span).Steps()
		t.copies[f], t.made = copied, append(t.made, copied)
		copied.Result, copied.Effects = value.Number, 0
		total := steps.Var(steps.Int(0))
		steps.Add(steps.Do(t.node(f.Body, total)))
		copied.Body = steps.Give(steps.Get(total))
	}
	return t.copies[f]
}

func (t *totaller) node(n *ir.Node, total *ir.Local) *ir.Node {
	steps, adds := ir.At(n.Span).Steps(), t.isAddedToBy(n)
	add := func(amount *ir.Node) {
		amount = steps.Hold(amount)
		steps.Add(setMidway(total, steps.Node(ir.Add, value.Number, steps.Get(total), amount)))
	}
	switch n = n.Rewritten(func(arg *ir.Node) *ir.Node { return t.node(arg, total) }); {
	case adds:
		add(n.Args[0])
	case n.Op == ir.GetGlobal && n.Global == t.global: // which leaves only what is added to it
		return steps.Int(0)
	case n.Op == ir.Return:
		steps.Add(n.Args[0], n.With(steps.Get(total)))
	case callsChanger(n):
		add(steps.Call(t.rule(n.Func), n.Args...))
		if n.Type.Kind != value.NothingKind {
			return steps.Give(steps.Const(n.Type, value.Int(0)))
		}
	default:
		return n
	}
	return steps.Block(value.Nothing)
}
