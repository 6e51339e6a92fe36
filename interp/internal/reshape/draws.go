package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
)

// asDraws rewrites what comes to plain drawing, where the order of a list is never asked. A shuffle then does
// nothing, and to pick an item and then do without it is to draw it.
func (r *Rules) asDraws() {
	takes := func(n *ir.Node) bool { return shuffled(n) != nil || n.Does(ir.Sizes) || n.Is(ir.Apply, ir.Stock) }
	funcs := r.reached(takes)
	if funcs == nil {
		return
	}
	r.asked = r.interests(funcs)
	for _, f := range funcs {
		f.Body = r.asked.withDraws(f.Body)
	}
	ir.Spread(funcs)
}

// reached returns the rules of the question, or nil if no node in them passes a test.
func (r *Rules) reached(test func(*ir.Node) bool) []*ir.Func {
	funcs, passes := []*ir.Func{r.Root}, false
	r.Root.Reach(func(n *ir.Node) {
		if passes = passes || test(n); n.Func != nil && !slices.Contains(funcs, n.Func) {
			funcs = append(funcs, n.Func)
		}
	})
	if !passes {
		return nil
	}
	return funcs
}

func (a *asker) withDraws(n *ir.Node) *ir.Node {
	if deck := shuffled(n); deck != nil && !a.lists[n].order {
		return a.withDraws(deck)
	}
	if n = n.Rewritten(a.withDraws); n.Op == ir.Block {
		for i := range n.Args {
			a.drawPicked(n.Args[i:])
		}
	}
	return n
}

// drawPicked rewrites some steps if the first picks an item of a list, and the next that concerns the list takes it
// out.
func (a *asker) drawPicked(steps []*ir.Node) {
	if steps[0].Op != ir.SetLocal {
		return
	}
	item, list := steps[0].Local, pickedFrom(steps[0].Args[0])
	if list == nil || a.held[keeper{local: list.Local, global: list.Global}].order {
		return
	}
	isList := func(n *ir.Node) bool { return n.Local == list.Local && n.Global == list.Global }
	i := 1 + slices.IndexFunc(steps[1:], func(step *ir.Node) bool {
		return reaches(step, isList) || returns(step) || stopsOutside(step) || slices.Contains(writtenIn(step), item)
	})
	store := steps[i]
	if i == 0 || store.Op != ir.SetLocal && store.Op != ir.SetGlobal || !isList(store) ||
		!store.Args[0].Does(ir.Removes) {
		return
	}
	if from, taken := store.Args[0].Args[0], store.Args[0].Args[1]; !isSame(from, list) || !isLocal(taken, item) {
		return
	}
	at, draw := ir.At(steps[0].Span), ir.At(steps[0].Span).Steps()
	rest := draw.Var(ops.Stock(at, list, at.Int(1)))
	drawn := draw.Hold(ops.Take(at, "", rest))
	if store = store.With(at.Get(rest)); store.Op == ir.SetLocal {
		store.Style = ir.Midway
	}
	draw.Add(store)
	steps[0], steps[i] = steps[0].With(draw.Give(drawn)), nothing(store)
}

func isLocal(n *ir.Node, local *ir.Local) bool { return n.Op == ir.GetLocal && n.Local == local }

// pickedFrom returns the local or the global of which n picks an item, or nil if it is no such pick.
func pickedFrom(n *ir.Node) *ir.Node {
	last := len(n.Args) - 1
	if n.Op != ir.Block || last < 1 || last > 2 {
		return nil
	}
	held, set := n.Args[0], n.Args[last-1]
	if held.Op != ir.SetLocal || set.Op != ir.SetLocal || !isLocal(n.Args[last], set.Local) || !isPick(set.Args[0]) {
		return nil
	}
	list := set.Args[0].Args[0]
	if held != set && isLocal(list, held.Local) {
		list = held.Args[0]
	} else if held != set {
		return nil
	}
	if list.Op != ir.GetLocal && list.Op != ir.GetGlobal {
		return nil
	}
	return list
}

func isPick(n *ir.Node) bool {
	return n.Is(ir.Apply, ir.Item) && n.Args[1].Op == ir.Throw && n.Args[1].Args[1].Does(ir.Sizes)
}
