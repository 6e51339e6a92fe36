package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

// A handful counts some dice by their sides.
type handful map[int64]int64

var diceInHeading = pattern.New(`\b(\d{0,4})[dD](\d{1,6}\b|%)`)

// checkHeadingDice warns when the heading over the keys names other dice than the table throws.
func (s *scope) checkHeadingDice(chart *ir.Chart, heading source.Span) {
	named := handful{}
	var at source.Span
	for _, found := range diceInHeading.FindAllStringSubmatchIndex(heading.Text(), -1) {
		count, _ := strconv.ParseInt(heading.Slice(found[2], found[3]).Text(), 10, 64)
		sides, _ := strconv.ParseInt(heading.Slice(found[4], found[5]).Text(), 10, 64)
		named[cmp.Or(sides, 100)] += max(count, 1)
		at = cmp.Or(at, heading.Slice(found[0], found[1])).To(heading.Slice(found[0], found[1]))
	}
	if len(named) == 0 {
		return
	}
	s.demand(func() *diag.Diagnostic {
		down, across := handful{}, handful{}
		if !down.add(chart.Down.On) || len(down) == 0 || chart.Across != nil && !across.add(chart.Across.On) {
			return nil
		}
		both := maps.Clone(down)
		for sides, count := range across {
			both[sides] += count
		}
		if slices.ContainsFunc([]handful{down, across, both}, named.describes) {
			return nil
		}
		on := chart.Down.On.Span
		return diag.OtherDice.Warnf(at, "this heading says %s, but %s is thrown on %s",
			at.Text(), s.rule.Name, names.Short(on.Text())).
			See(on, "what is thrown").
			Hintf("Only what follows `on` is thrown. Put %s there, or correct the heading.", at.Text())
	})
}

// add counts the dice in a sum, and reports whether those are all that it throws.
func (h handful) add(n *ir.Node) bool {
	switch {
	case n.Op == ir.Add || n.Op == ir.Sub:
		return h.add(n.Args[0]) && h.add(n.Args[1])
	case n.Is(ir.Throw, ir.Digits):
		h[66]++
	case n.Is(ir.Throw, ir.Plain) && n.Args[0].Op == ir.Const && n.Args[1].Op == ir.Const:
		h[n.Args[1].Value.N] += n.Args[0].Value.N
	default:
		return n.Effects()&ir.Throws == 0
	}
	return true
}

// describes reports whether h is a fair name for a throw. A d100 or a d66 is two dice in the hand.
func (h handful) describes(thrown handful) bool {
	return maps.Equal(h, thrown) ||
		maps.Equal(h, handful{10: 2}) && maps.Equal(thrown, handful{100: 1}) ||
		maps.Equal(h, handful{6: 2}) && maps.Equal(thrown, handful{66: 1})
}
