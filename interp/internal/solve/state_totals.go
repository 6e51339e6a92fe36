package solve

import (
	"math/big"
	"slices"

	"rulesrun/internal/ir"
)

// earnStateTotals does for the game's state what an earner does for locals, and reports whether it found any total.
// Such a total is added to in some loop, and read only as the game ends. That reading stays,
// and gives its starting value.
func earnStateTotals(root *ir.Func, funcs []*ir.Func) (found bool) {
	for _, last := range lastReadings(root, root.Body, big.NewRat(1, 1)) {
		g := last.n.Global
		isTotal := func(n *ir.Node) bool { return n.Global == g }
		if !onlyAddedTo(funcs, last.n, isTotal) {
			continue
		}
		var rewrite func(n *ir.Node) *ir.Node
		rewrite = func(n *ir.Node) *ir.Node {
			if n.Op == ir.SetGlobal && isTotal(n) {
				return ir.At(n.Span).Do(earning(without(n.Args[0], isTotal), last.factor))
			}
			for i, arg := range n.Args { // in place, since other readings have been noted
				n.Args[i] = rewrite(arg)
			}
			return n
		}
		for _, f := range funcs {
			f.Body = rewrite(f.Body)
		}
		found = true
	}
	return found
}

// lastReadings returns the globals that n, which ends the game, adds into the answer once nothing more can change.
func lastReadings(root *ir.Func, n *ir.Node, weight *big.Rat) (readings []term) {
	isReturn := func(n *ir.Node) bool { return n.Op == ir.Return }
	switch last := len(n.Args) - 1; {
	case n.Op == ir.GetGlobal:
		return []term{{n, weight}}
	case n.Op == ir.Return, n.Op == ir.Block && last >= 0 && !n.With(n.Args[:last]...).Contains(isReturn):
		return lastReadings(root, n.Args[last], weight)
	case n.Op == ir.Call && calledOnce(root, n.Func):
		return lastReadings(root, n.Func.Body, weight)
	}
	for _, part := range slices.Backward(terms(n)) {
		readings = append(readings, lastReadings(root, part.n, product(weight, part.factor))...)
		if part.n.Effects()&ir.Changes != 0 {
			break
		}
	}
	return readings
}

func calledOnce(root, f *ir.Func) bool {
	calls := 0
	root.Reach(func(n *ir.Node) {
		if n.Func == f {
			calls++
		}
	})
	return calls == 1 && f != root
}

// onlyAddedTo reports whether, but for one reading, some rules only add to a total, and do that in a loop.
func onlyAddedTo(funcs []*ir.Func, reading *ir.Node, isTotal func(*ir.Node) bool) bool {
	sound, looped := true, false
	for _, f := range funcs {
		f.Body.Walk(func(n *ir.Node) bool {
			switch {
			case n.Op == ir.SetGlobal && isTotal(n):
				weight := weightIn(n.Args[0], isTotal)
				// If working out the addition changed the total, the sum would undo that change.
				sound = sound && weight != nil && weight.Cmp(big.NewRat(1, 1)) == 0
				sound = sound && !reaches(n.Args[0], ir.SetGlobal, isTotal)
				return false
			case n.Op == ir.Loop:
				looped = looped || reaches(n, ir.SetGlobal, isTotal)
			}
			sound = sound && (n == reading || !isTotal(n))
			return true
		})
	}
	return sound && looped
}

func reaches(n *ir.Node, op ir.Op, test func(*ir.Node) bool) (found bool) {
	(&ir.Func{Body: n}).Reach(func(n *ir.Node) { found = found || n.Op == op && test(n) })
	return found
}

// without returns a sum with 0 in place of a total.
func without(n *ir.Node, isTotal func(*ir.Node) bool) *ir.Node {
	if isTotal(n) {
		return ir.At(n.Span).Int(0)
	}
	return n.Rewritten(func(arg *ir.Node) *ir.Node { return without(arg, isTotal) })
}
