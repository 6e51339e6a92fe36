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
	Surveys map[*ir.Func]*Survey // by the Func of the Shortcut

	Peeled bool // some pool is gone through face by face, as it would not be if Unpeeled

	base    int // the size of the heap at the start
	printed map[*value.Field]bool
	mode    Mode
	fated   bool   // records' fields may be left unsettled
	asked   *asker // what is asked of the rules' lists, before any survey
}

// A Mode says how far rules may be rewritten for a search.
type Mode uint8

// The modes.
const (
	// Hopeful takes it that what is done to a pool's dice, such as looking them up in a table, will not fail.
	// It may then be done early, to dice that would never have met it. So a failure proves nothing.
	Hopeful Mode = iota
	// Faithful fails only if the whole rules can.
	Faithful
	// Unpeeled also lists a pool that a loop could have gone through face by face, which is less work if faces are many.
	Unpeeled
	// DieForDie also throws the same dice as they do, and in the same order.
	DieForDie
)

// ForSearch rewrites a question for the exact search.
func ForSearch(f *ir.Func, args []value.Value, world machine.World, mode Mode) *Rules {
	r, cut := begin(f, args, world, mode)
	r.finish(cut.funcs)
	return r
}

// WithFiguresApart is ForSearch for a search that leaves records' fields unsettled. It returns nil if that cannot help.
func WithFiguresApart(f *ir.Func, args []value.Value, world machine.World, mode Mode) *Rules {
	r, cut := begin(f, args, world, mode)
	root, made := keepApart(r.Root, r.Written, cut.printed)
	if r.Root = root; root == nil {
		return nil
	}
	funcs := append(cut.funcs, made...)
	ir.Spread(funcs)
	r.fated = true
	r.finish(funcs)
	return r
}

func begin(f *ir.Func, args []value.Value, world machine.World, mode Mode) (*Rules, sliced) {
	cut := slice(f, mode == DieForDie)
	r := &Rules{Root: cut.root, Surveys: map[*ir.Func]*Survey{}, mode: mode}
	r.base, r.printed, r.asked = len(world.Heap), cut.printed, &asker{}
	r.noteChanges()
	simplify(cut.funcs, args, world, r)
	r.noteChanges()
	if mode != DieForDie {
		r.asDraws()
		cut.funcs = totalCalls(cut)
		r.localState()
		for _, f := range cut.funcs {
			localFields(f)
		}
		ir.Spread(cut.funcs)
		r.noteChanges()
	}
	return r, cut
}

func (r *Rules) noteChanges() {
	r.Written, r.Changed = map[*value.Field]bool{}, map[*ir.Global]bool{}
	r.Root.Reach(func(n *ir.Node) {
		if n.Op == ir.SetField {
			r.Written[n.Field] = true
		} else if n.Op == ir.SetGlobal {
			r.Changed[n.Global] = true
		}
	})
}

func (r *Rules) finish(funcs []*ir.Func) {
	if r.mode == DieForDie {
		lift(funcs)
		return
	}
	r.findChains(funcs)
	for i := 0; i < len(funcs); i++ {
		f := funcs[i]
		funcs = append(funcs, outlineLoops(f)...)
		dealLazily(f, true)
		f.Body = r.spared(throwInLists(f.Body), f.Params)
		dealLazily(f, false)
	}
	r.forget()
	lift(funcs)
	markCounters(funcs, !r.fated)
}

// ForSimulation rewrites a question to be played many times, with the same dice as the whole rules.
func ForSimulation(f *ir.Func, world machine.World) *ir.Func {
	cut := slice(f, true)
	simplify(cut.funcs, nil, world, nil)
	return cut.root
}

// spared returns some code that is spared from listing dice and cards where it can be.
func (r *Rules) spared(n *ir.Node, params []*ir.Local) *ir.Node {
	gathered := func(n *ir.Node) *ir.Node {
		n = r.gather(gatherRetries(asMaps(n)), params)
		if folded := r.foldLists(n, params); folded != n {
			return r.gather(folded, params)
		}
		return n
	}
	if n.Contains(func(n *ir.Node) bool { return bagOf(n) != nil || shuffled(n) != nil }) {
		// A hand that has to be listed is worse than its cards one by one.
		listed := func(n *ir.Node) bool { return drawnFrom(n) != nil || shuffled(n) != nil }
		if dealt := gathered(asHands(n)); !dealt.Contains(listed) {
			return dealt
		}
	}
	return gathered(n)
}

// Steady reports whether the question never changes what a node reads.
func (r *Rules) Steady(n *ir.Node) bool {
	return !r.Written[n.Field] && !r.Changed[n.Global] && (n.Native == nil || !n.Native.Prints || len(r.Written) == 0)
}
