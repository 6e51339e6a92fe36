package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// An outliner makes a rule of each inner loop that starts afresh in every round of an outer one:
//
//	for player in players
//	  let best = 0
//	  repeat 6 times
//	    set best = max(best, 3d6)
//	  end
//	  …
//
// The rule is searched once, so its states do not multiply those of the outer loop.
type outliner struct {
	mentions map[*ir.Local]int
	made     []*ir.Func
}

// outlineLoops rewrites a rule, and returns those that it has made.
func outlineLoops(f *ir.Func) []*ir.Func {
	if !f.Body.Contains(func(n *ir.Node) bool { return isLoop(n) && n.Args[len(n.Args)-1].Contains(isLoop) }) {
		return nil
	}
	o := &outliner{mentions: mentionsInRule(f.Body, f.Params)}
	f.Body = o.node(f.Body, false)
	return o.made
}

func (o *outliner) node(n *ir.Node, looped bool) *ir.Node {
	if n.Op == ir.Shortcut || !n.Contains(isLoop) {
		return n
	}
	if looped && n.Op == ir.Block && n.Type.Kind == value.NothingKind {
		n = n.With(stepsOf(n)...)
		for i := range n.Args {
			n.Args[i] = o.outlined(n.Args[i], n.Args[:i])
		}
	}
	return n.Rewritten(func(arg *ir.Node) *ir.Node { return o.node(arg, looped || isLoop(n)) })
}

// outlined returns a call in place of a step, if it is a loop whose running values the steps before have just fixed.
func (o *outliner) outlined(loop *ir.Node, before []*ir.Node) *ir.Node {
	if !isLoop(loop) || !onlyThrows(loop) || !mayMove(loop) {
		return loop
	}
	inside, written := mentionsIn(loop), writtenIn(loop)
	var params, results []*ir.Local
	unfit := loop.Contains(func(n *ir.Node) bool {
		if n.Local == nil || inside[n.Local] == o.mentions[n.Local] || slices.Contains(params, n.Local) {
			return false
		}
		if params = append(params, n.Local); slices.Contains(written, n.Local) {
			results = append(results, n.Local)
			return !isPlain(n.Local.Type) || !isJustFixed(n.Local, before)
		}
		return !isPlain(n.Local.Type)
	})
	if unfit || results == nil {
		return loop
	}
	at := ir.At(loop.Span)
	f := ir.Wrap(giving(at, []*ir.Node{loop}, results))
	f.Params, o.made = params, append(o.made, f)
	return at.Do(setAll(at, results, at.Call(f, at.GetAll(params)...))...)
}

func isJustFixed(local *ir.Local, steps []*ir.Node) bool {
	for _, step := range slices.Backward(steps) {
		if slices.Contains(writtenIn(step), local) {
			return step.Op == ir.SetLocal && isConst(step.Args[0])
		}
	}
	return false
}
