// Package reshape rewrites a copy of a question's rules, so that they are quicker to weigh and mean the same.
package reshape

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// Rules are a question as it is to be searched, and the parts of the world that it changes.
type Rules struct {
	Root    *ir.Func
	Written map[*value.Field]bool
	Changed map[*ir.Global]bool
}

// ForSearch rewrites a question for the exact search. With keepDice, it throws the same dice as the
// whole rules and in the same order.
func ForSearch(f *ir.Func, world machine.World, keepDice bool) *Rules {
	root, funcs := slice(f, keepDice)
	simplify(funcs, world, false)
	r := &Rules{Root: root, Written: map[*value.Field]bool{}, Changed: map[*ir.Global]bool{}}
	root.Reach(func(n *ir.Node) {
		if n.Op == ir.SetField {
			r.Written[n.Field] = true
		} else if n.Op == ir.SetGlobal {
			r.Changed[n.Global] = true
		}
	})
	for _, f := range funcs {
		r.spareLists(f, keepDice)
	}
	lift(funcs)
	return r
}

// ForSimulation rewrites a question to be played many times, with the same dice as the whole rules.
func ForSimulation(f *ir.Func, world machine.World) *ir.Func {
	root, funcs := slice(f, true)
	simplify(funcs, world, true)
	return root
}

// spareLists spares a rule from listing dice and cards where it can. Fusing and hoisting each make
// work for the other, one link of a chain of named lists at a time.
func (r *Rules) spareLists(f *ir.Func, keepDice bool) {
	const longestChain = 5
	shorten(f, keepDice)
	for range longestChain {
		if !keepDice && f.Body.Contains(isDerived) {
			f.Body = fuse(f.Body)
		}
		if !hoist(f, r.Steady) {
			return
		}
	}
}

// Steady reports whether the question never changes what a node reads.
func (r *Rules) Steady(n *ir.Node) bool {
	return !r.Written[n.Field] && !r.Changed[n.Global] && (n.Native == nil || !n.Native.Prints || len(r.Written) == 0)
}
