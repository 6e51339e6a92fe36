package prove

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// describe lists the values of some stretches, and reports whether there is only one.
func (c *coverage) describe(stretches []stretch) (text string, one bool) {
	var parts []string
	for i := 0; i < len(stretches); i++ {
		s := stretches[i]
		switch {
		case s.open:
			above, _ := slices.BinarySearchFunc(c.points, s.at, value.Compare)
			parts = append(parts, "anything between "+c.axis.Print(c.points[above-1])+" and "+c.axis.Print(c.points[above]))
		case !s.whole || !c.axis.Type.IsAmount() || c.axis.Type.Kind == value.RatioKind && c.possible.listed != nil:
			parts = append(parts, c.axis.Print(s.at))
		default:
			for i+1 < len(stretches) && stretches[i+1].whole && stretches[i+1].run.Low == s.run.High+1 {
				i++
				s.run.High = stretches[i].run.High
			}
			parts = append(parts, c.axis.PrintRun(s.run))
		}
	}
	return names.Some(parts, "and"), len(parts) == 1
}

// howOften says how likely some stretches are, if plain dice decide it.
func (c *coverage) howOften(stretches []stretch) string {
	if !c.possible.hasChances || !c.thrown() {
		return ""
	}
	p := 0.0
	for _, s := range stretches {
		p += s.p
	}
	if p < 0.00005 {
		return " (under 0.01% of throws)"
	}
	return " (" + strconv.FormatFloat(math.Round(p*10000)/100, 'f', -1, 64) + "% of throws)"
}

func (c *coverage) thrown() bool { return c.axis.On.Effects()&ir.Throws != 0 }

// plain reports whether the key is just dice, or the rung of a ladder, with nothing added.
func (c *coverage) plain() bool { return isPlain(c.axis.On, 0) }

func isPlain(n *ir.Node, depth int) bool {
	fixed := func(n *ir.Node) bool { return n.Op == ir.Const }
	switch n.Op {
	case ir.Throw:
		return fixed(n.Args[0]) && fixed(n.Args[1])
	case ir.Add, ir.Sub:
		return isPlain(n.Args[0], depth) && isPlain(n.Args[1], depth)
	case ir.Mul:
		return isPlain(n.Args[0], depth) && fixed(n.Args[1])
	case ir.Sum:
		return isPlain(n.Args[0], depth) && n.Args[1].Op == ir.GetLocal && n.Args[1].Local == n.Local
	case ir.Apply: // such as max(d6, d6)
		return len(n.Args) > 1 && !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isPlain(arg, depth) })
	case ir.Call:
		return n.Func.Kind == ir.LadderKind || n.Func.Kind == ir.DieKind ||
			n.Func.Kind == ir.FormulaKind && depth < mostCalls && isPlain(n.Func.Body, depth+1)
	}
	return false
}

func verb(one bool, singular, plural string) string {
	if one {
		return singular
	}
	return plural
}

func (c *coverage) overlap(key, rival *ir.Key, shared []stretch) {
	values, one := c.describe(shared)
	noun, first, last := c.axis.Noun(), shared[0], shared[len(shared)-1]
	d := c.diags.Add(diag.TwoRowsForValue.Errorf(key.Span, "%s %s in two %ss of %s%s",
		values, verb(one, "is", "are"), noun, c.axis.Owner.Label(), c.howOften(shared))).
		See(rival.Span, "").Hintf("Take it out of one of them.")
	if c.axis.Type.IsAmount() && key.IsCeiling() && rival.IsCeiling() {
		d.Hintf("Each such %s starts where the one before it ended, so list them from the lowest limit to the highest.", noun)
		return
	}
	if !one || !c.axis.Type.IsAmount() || len(key.Bands) > 1 || len(rival.Bands) > 1 {
		return
	}
	this, above := key.Bands[0].Whole(c.moving), rival.Bands[0].Whole(c.moving)
	switch {
	case !c.wholeRows() && len(shared) == 1:
		d.Hintf("Leave it out of one of them with `over` or `under`, or use a ladder, whose rungs need only their starting values.")
	case first.whole && above.Low < first.run.Low && last.run.High < this.High:
		d.Hintf("Start this %s at %d, or end the one %s at %d.",
			noun, last.run.High+1, verb(noun == "row", "above", "before"), first.run.Low-1)
	}
}

// gap reports the stretches from one index up to another, which have no key.
func (c *coverage) gap(from, to int) {
	missing, a := c.stretches[from:to], c.axis
	values, one := c.describe(missing)
	at, before := c.neighbours(from, to)
	side := c.side(missing[0])
	fractions := c.wholeRows() && !slices.ContainsFunc(missing, func(s stretch) bool { return s.whole })
	switch {
	case !a.Type.IsAmount():
		c.missingWords(missing)
	case c.plain() || side == 0 && !fractions:
		c.diags.Add(diag.NoRowForValue.Errorf(at, "%s %s no %s in %s%s",
			values, verb(one, "has", "have"), a.Noun(), a.Owner.Label(), c.howOften(missing))).
			See(before, "").Hintf("Add a %s for %s, or widen the one beside it.", a.Noun(), values)
	case fractions:
		if !c.warnedOfFractions {
			c.diags.Add(diag.NoRowForValue.Warnf(a.On.Span, "%s can be %s, for which %s has no %s",
				names.Short(a.On.Span.Text()), values, a.Owner.Label(), a.Noun())).
				Hintf("Round it first, with floor, ceil or round.")
		}
		c.warnedOfFractions = true
	case c.thrown() || !math.IsInf(c.possible.high-c.possible.low, 0):
		edge, open := c.points[0], "%s or less"
		if side > 0 {
			edge, open = c.points[len(c.points)-1], "%s or more"
		}
		c.diags.Add(diag.NoRowForValue.Warnf(at, "%s can be %s, for which %s has no %s%s",
			names.Short(a.On.Span.Text()), values, a.Owner.Label(), a.Noun(), c.howOften(missing))).
			Hintf("Leave this end open, as in `"+open+"`, or add a %s.", a.Print(edge), a.Noun())
	}
}

// neighbours returns the key to point at for a gap, and the one on its other side if there is one.
func (c *coverage) neighbours(from, to int) (at, other source.Span) {
	var beside []source.Span
	for _, i := range []int{to, from - 1} {
		if i >= 0 && i < len(c.stretches) && c.stretches[i].key >= 0 {
			beside = append(beside, c.axis.Keys[c.stretches[i].key].Span)
		}
	}
	beside = append(beside, source.Span{}, source.Span{})
	if beside[0].File == nil {
		return c.axis.Keys[0].Span, other
	}
	return beside[0], beside[1]
}

// missingWords reports words with no key. If a variant added one, the fault is the variant's.
func (c *coverage) missingWords(missing []stretch) {
	a := c.axis
	values, one := c.describe(missing)
	d := c.diags.Add(diag.NoRowForValue.Errorf(a.Owner.Span, "%s %s no %s in %s",
		values, verb(one, "has", "have"), a.Noun(), a.Owner.Label())).
		Hintf("Add one, or end with a %s for `otherwise`.", a.Noun())
	if headings := a.Owner.Chart.Headings; len(headings) > 0 && names.Loose(headings[0]) == names.Loose(values) {
		d.Hintf("The first row is taken as the header. Add a row above it that names the columns.")
	}
	if a.Type.Words == nil {
		return
	}
	if word := a.Type.Words.Places[missing[0].at.N]; c.program.Layer(word.File) > c.program.Layer(d.Span.File) {
		d.See(d.Span, "the table").Span = word
		d.Hintf("Give it one with `%s table %s`.", verb(a.Noun() == "row", "amend", "replace"), a.Owner.Name)
	}
}

func (c *coverage) wasted(key *ir.Key, band ir.Band, p possible, never bool) {
	a := c.axis
	on := names.Short(a.On.Span.Text())
	runs := fmt.Sprintf("It runs from %g to %g.", p.low, p.high)
	switch {
	case math.IsInf(p.high, 0):
		runs = fmt.Sprintf("It is never under %g.", p.low)
	case math.IsInf(p.low, 0):
		runs = fmt.Sprintf("It is never over %g.", p.high)
	case never && len(p.listed) > 0 && len(p.listed) <= 12 && !p.whole:
		runs = "It can only be " + names.Join(names.Of(p.listed, func(c chance) string { return a.Print(c.value) }), "or") + "."
	}
	if never {
		c.diags.Add(diag.UnreachableKey.Warnf(key.Span, "%s can never be %s", on, c.describeBand(band))).
			Hintf("%s Correct this key, or take it out.", runs)
		return
	}
	c.diags.Add(diag.UnreachableKey.Warnf(key.Span, "part of %s can never come up on %s", key.Span.Text(), on)).
		Hintf("%s Trim this key, or leave its end open.", runs)
}

func (c *coverage) describeBand(b ir.Band) string {
	if b.Low == b.High {
		return c.axis.Print(b.Low.Value)
	}
	if b.Low.Outside {
		return "over " + c.axis.Print(b.Low.Value)
	}
	return c.axis.Print(b.Low.Value) + " to " + c.axis.Print(b.High.Value)
}

// noteSettings says which settings stand in the keys, on each diagnostic from some index on, since they may be the cause.
func (c *coverage) noteSettings(from int) {
	var settings []string
	for _, bound := range c.axis.Moving {
		for _, g := range ir.Wrap(bound).Reads() {
			if text := g.Name + " is " + c.world.Heap.Print(g.Type, c.world.Globals[g.Index]); g.Kind == ir.Setting && !slices.Contains(settings, text) {
				settings = append(settings, text)
			}
		}
	}
	for _, d := range (*c.diags)[from:] {
		if len(settings) > 0 {
			d.Hint = "The keys move with the settings, and " + names.Some(settings, "and") + ". Change those, or the table."
		}
	}
}
