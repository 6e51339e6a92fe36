package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// asHands writes each loop that takes a card in every round as a loop over a hand, which a survey can then weigh:
//
//	repeat 5 times                  for card in draw(deck, 5)
//	  set ours += draw(deck)          set ours += card
//	  set theirs += draw(deck)      end
//	end                             for card in draw(deck, 5) …
//
// It is all one in which order cards are dealt, so a loop that deals to several is first split.
func asHands(n *ir.Node) *ir.Node {
	if len(n.Args) == 0 || shuffled(n) != nil || drawnFrom(n) != nil {
		return n
	}
	n = n.Rewritten(asHands)
	if n.Op != ir.Each && n.Op != ir.Sum && n.Op != ir.Map || !n.Args[0].Is(ir.Apply, ir.Range) {
		return n
	}
	if !runsThrough(n) {
		return n
	}
	if n.Op != ir.Each {
		return overHand(n)
	}
	loops := splitLoop(n)
	for i, loop := range loops {
		loops[i] = overHand(loop)
	}
	return ir.At(n.Span).Do(loops...)
}

// runsThrough reports whether a loop over a list is sure to do all its rounds, and changes only locals.
func runsThrough(loop *ir.Node) bool {
	body := loop.Args[1]
	return body.Effects()&ir.Changes == 0 && !returns(body) && !stopsOutside(body) && isFixed(loop.Args[0]) &&
		!reaches(body, func(n *ir.Node) bool { return n.Op == ir.Refuse || mayNotEnd(n) })
}

// bagOf returns the local from which n draws one item, or nil if it is not such a draw.
func bagOf(n *ir.Node) *ir.Local {
	const steps = 4 // what is left, the item, the storing of what is left, and the item again
	if n.Op != ir.Block || len(n.Args) != steps || n.Args[0].Op != ir.SetLocal ||
		!n.Args[2].Is(ir.SetLocal, ir.Midway) {
		return nil
	}
	stock, item := n.Args[0].Args[0], n.Args[1]
	if !stock.Is(ir.Apply, ir.Stock) || item.Op != ir.SetLocal || takenFrom(item.Args[0]) != n.Args[0].Local ||
		!isLocal(n.Args[2].Args[0], n.Args[0].Local) || !isLocal(n.Args[3], item.Local) {
		return nil
	}
	return stock.Args[0].Local
}

// splitLoop returns a loop for each set of a body's steps that have nothing to do with the others.
func splitLoop(loop *ir.Node) (loops []*ir.Node) {
	steps, written := stepsOf(loop.Args[1]), countWrites(nil, loop.Args[1], map[*ir.Local]int{})
	if slices.ContainsFunc(loop.Args[0].Borrowed(), func(l *ir.Local) bool { return written[l] > 0 }) {
		return []*ir.Node{loop}
	}
	// A bag does not tie steps together if all that they do is draw from it.
	others := mentionsIn(steps...)
	loop.Walk(func(n *ir.Node) bool {
		if bag := bagOf(n); bag != nil {
			if others[bag] -= 2; others[bag] == 0 {
				delete(written, bag)
			}
		}
		return true
	})
	sets := make([]int, len(steps)) // for each step, a step of its set
	for i, step := range steps {
		sets[i] = i
		mentions := mentionsIn(step)
		for j, earlier := range steps[:i] {
			if !earlier.Contains(func(n *ir.Node) bool { return written[n.Local] > 0 && mentions[n.Local] > 0 }) {
				continue
			}
			for k, joined := 0, sets[j]; k < i; k++ {
				if sets[k] == joined {
					sets[k] = i
				}
			}
		}
	}
	for set := range steps {
		var own []*ir.Node
		for i, step := range steps {
			if sets[i] == set {
				own = append(own, step)
			}
		}
		if own != nil {
			loops = append(loops, withOwnItem(loop.With(loop.Args[0], ir.At(loop.Span).Do(own...))))
		}
	}
	if loops == nil {
		return []*ir.Node{loop}
	}
	return loops
}

func withOwnItem(loop *ir.Node) *ir.Node {
	if loop.Local == nil {
		return loop
	}
	return swapLocal(loop, loop.Local, new(*loop.Local))
}

// overHand returns a loop over a hand, if n does some rounds and is sure to make just one draw from a bag in each.
func overHand(n *ir.Node) *ir.Node {
	count, draw := countOf(n), sureDraw(n.Args[1])
	if count == nil || draw == nil || mentionsIn(n.Args[1])[bagOf(draw)] != 2 {
		return n
	}
	at, steps, card := ir.At(draw.Span), ir.At(draw.Span).Steps(), &ir.Local{Type: draw.Type}
	rest, take, store := draw.Args[0], draw.Args[1].Args[0], draw.Args[2]
	size := steps.Hold(ops.Max(at, count, at.Int(0)))
	steps.Add(rest.With(rest.Args[0].With(rest.Args[0].Args[0], size)))
	places := ops.Range(at, at.Int(1), size)
	hand := steps.Hold(at.Bind(ir.Map, rest.Local.Type, &ir.Local{Type: value.Number}, places, take))
	steps.Add(store)
	var swap func(n *ir.Node) *ir.Node
	swap = func(n *ir.Node) *ir.Node {
		if n == draw {
			return at.Get(card)
		}
		return n.Rewritten(swap)
	}
	steps.Add(ir.At(n.Span).Bind(n.Op, n.Type, card, hand, swap(n.Args[1])))
	return steps.Block(n.Type)
}

// sureDraw returns the first draw of one item that n is sure to make, or nil.
func sureDraw(n *ir.Node) *ir.Node {
	if bagOf(n) != nil {
		return n
	}
	for _, arg := range n.Args[:sureArgs(n)] {
		if draw := sureDraw(arg); draw != nil {
			return draw
		}
	}
	return nil
}
