package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A gatherer goes through a rule, and puts a survey in place of each group of pools that it can.
type gatherer struct {
	*Rules
	outside map[*ir.Local]int // how often each is mentioned beyond the node at hand
	params  []*ir.Local       // those that have values before it begins
	loops   int               // how many are around it
	listed  []*value.Type     // the kinds of card of which a hand has had to be drawn one by one
}

func (r *Rules) gather(body *ir.Node, params []*ir.Local) *ir.Node {
	return (&gatherer{Rules: r, params: params, outside: map[*ir.Local]int{}}).node(body)
}

func (t *gatherer) mention(n *ir.Node, times int) {
	n.Walk(func(n *ir.Node) bool {
		t.outside[n.Local] += times
		return true
	})
}

// isOwn reports whether nothing beyond the node at hand gives a local its value, or reads it.
func (t *gatherer) isOwn(local *ir.Local) bool {
	return t.outside[local] == 0 && !slices.Contains(t.params, local)
}

func (t *gatherer) node(n *ir.Node) *ir.Node {
	if n.Op == ir.Shortcut || !n.Contains(isSource) {
		return n
	}
	n = t.surveyed(n)
	n = n.With(slices.Clone(n.Args)...)
	t.mention(n, 1)
	loops := t.loops
	for i, arg := range n.Args {
		if t.loops = loops; repeats(n, i) {
			t.loops++
		}
		if i > 0 || !isLifted(n) {
			t.mention(arg, -1)
			n.Args[i] = t.node(arg)
			t.mention(n.Args[i], 1)
		}
	}
	t.loops = loops
	t.mention(n, -1)
	return n
}

// surveyed deals with the sources that n is sure to reach. If none can be surveyed, it returns n.
func (t *gatherer) surveyed(n *ir.Node) *ir.Node {
	var flat flattener
	last := flat.value(n)
	steps, changed := append(flat.steps, last), false
	for i := 0; i < len(steps)-1; i++ {
		if steps[i].Op != ir.SetLocal || !isSource(steps[i].Args[0]) {
			continue
		}
		// A later hand would be surveyed afresh for each that came before, which would also have to be remembered
		// whole.
		made := steps[i].Args[0]
		if drawnFrom(made) != nil && slices.Contains(t.listed, made.Type.Item) {
			continue
		}
		if better := t.from(steps, i); better != nil {
			steps, changed = slices.Concat(steps[:i], better), true
			i-- // another step has taken its place
		} else if drawnFrom(made) != nil {
			t.listed = append(t.listed, made.Type.Item)
		}
	}
	if !changed {
		return n
	}
	return ir.At(n.Span).Node(ir.Block, n.Type, steps...)
}

// from returns the steps from the first on, with a survey of its source and of those that meet it, or nil.
func (t *gatherer) from(steps []*ir.Node, first int) []*ir.Node {
	company := t.scan(steps, first, nil, false).company()
	for _, peels := range slices.Compact([]bool{t.mode != Unpeeled, false}) {
		if done := t.scan(steps, first, company, peels).finish(); done != nil {
			return done
		}
	}
	return nil
}

// A group is some pools that meet one another, and what the steps that follow make and ask of them. The steps
// that make them are dropped, and the survey goes as late as it can: before the first step that looks.
type group struct {
	*gatherer
	at      ir.At
	steps   []*ir.Node
	allowed []*ir.Node // the steps whose sources it takes in, or nil for all
	sources []*source
	names   map[*ir.Local]*pool
	named   []*pool
	maps    []*pool
	looks   []*pool
	end     ir.Style // the end from which faces are taken, once some pool is kept from one
	spoilt  bool     // something is done with a pool that only its dice in their order can tell
	peeling *peeling // nil if it is not to be tried

	before, after []*ir.Node // the steps on each side of the survey
	placed        bool
	borrowed      map[*ir.Local]bool     // the locals that the survey reads
	dirty         map[*ir.Local]bool     // those that are written after it
	given         map[*ir.Local]*ir.Node // what some of those stand for, in terms of clean ones
	extremes      map[*ir.Local]*extreme // and those that hold a pool's highest or lowest
	stirred       bool                   // the world may have been changed after it
	sure          *ir.Node               // what is worked out first after it
	inside        []*ir.Node             // the loops around the node at hand, within its step
}

func (t *gatherer) scan(steps []*ir.Node, first int, allowed []*ir.Node, peels bool) *group {
	g := &group{
		gatherer: t, at: ir.At(steps[first].Span), steps: steps, allowed: allowed, names: map[*ir.Local]*pool{},
		borrowed: map[*ir.Local]bool{}, dirty: map[*ir.Local]bool{}, given: map[*ir.Local]*ir.Node{},
		extremes: map[*ir.Local]*extreme{},
	}
	if peels {
		g.peeling = &peeling{}
	}
	for i, step := range steps[first:] {
		last := first+i == len(steps)-1
		if taken := !last && g.absorb(step); i == 0 && !taken {
			g.spoilt = true
			break
		} else if !taken {
			g.pass(step, last)
		}
	}
	return g
}

func (g *group) add(steps ...*ir.Node) {
	if g.placed {
		g.after = append(g.after, steps...)
	} else {
		g.before = append(g.before, steps...)
	}
}

func (g *group) mentionsPool(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool { return g.names[n.Local] != nil })
}

// pass keeps a step, with the survey's answers in place of its looks.
func (g *group) pass(step *ir.Node, last bool) {
	// What a step stores is worked out before it is stored.
	inner, stores := step, step.Op == ir.SetLocal || step.Op == ir.SetGlobal || step.Op == ir.SetField
	if stores {
		inner = g.at.Do(step.Args...)
	}
	if !g.placed {
		g.placed = last || g.mentionsPool(step) || !isDie(step) || step.Contains(func(n *ir.Node) bool {
			return n.Op == ir.Return || n.Op == ir.Stop || n.Op != ir.GetLocal && g.borrowed[n.Local]
		})
		if g.sure = step; step.Op == ir.SetLocal || step.Op == ir.Return {
			g.sure = step.Args[0]
		}
	}
	if !g.placed {
		g.add(step)
		return
	}
	g.soil(inner)
	kept := g.rewrite(step)
	g.add(kept)
	g.sure = nil
	if step.Op != ir.SetLocal {
		g.soil(step)
		return
	}
	meaning := step.Args[0]
	steady, e := g.bound(meaning) != nil, g.extremeOf(meaning)
	if g.soil(step); steady && !meaning.Contains(func(n *ir.Node) bool { return n.Local == step.Local }) {
		g.given[step.Local] = meaning
	} else if e != nil {
		g.extremes[step.Local] = &extreme{keeping: e.keeping, of: e.of, found: true}
	}
}

// soil notes what n writes.
func (g *group) soil(n *ir.Node) {
	g.stirred = g.stirred || n.Effects()&ir.Changes != 0
	n.Walk(func(n *ir.Node) bool {
		if n.Local != nil && n.Op != ir.GetLocal {
			g.dirty[n.Local] = true
			delete(g.extremes, n.Local)
			for local, meaning := range g.given {
				if local == n.Local || slices.Contains(meaning.Borrowed(), n.Local) {
					delete(g.given, local)
				}
			}
		}
		return true
	})
}

// name makes a local stand for a pool. Nothing beyond the group's steps may then read it.
func (g *group) name(local *ir.Local, p *pool) {
	mentions := func(n *ir.Node) bool { return n.Contains(func(n *ir.Node) bool { return n.Local == local }) }
	first := g.steps[slices.IndexFunc(g.steps, mentions)]
	fresh := first.Op == ir.SetLocal && !mentions(first.Args[0])
	g.spoilt = g.spoilt || g.outside[local] > 0 || g.loops > 0 && !fresh
	g.add(p.guards...)
	p.guards = nil
	g.names[local], g.named = p, append(g.named, p)
}

// absorb takes in a step that only makes a pool, and reports whether it is one.
func (g *group) absorb(step *ir.Node) bool {
	if step.Op == ir.Each {
		return g.absorbLoop(step)
	}
	if step.Op != ir.SetLocal {
		return false
	}
	made := step.Args[0]
	p := g.drawn(made)
	if p == nil && g.mentionsPool(made) {
		p = g.pool(made)
	}
	if p == nil && !g.placed && isSource(made) && (g.allowed == nil || slices.Contains(g.allowed, step)) {
		p = g.open(step)
	}
	if p != nil {
		g.name(step.Local, p)
	}
	return p != nil
}

// company returns the steps that make the first source and all that are looked at together with it.
func (g *group) company() []*ir.Node {
	met := slices.Clone(g.sources[:min(1, len(g.sources))])
	for i := 0; i < len(met); i++ {
		for _, look := range g.looks {
			if sources := sourcesOf(madeFrom([]*pool{look})); slices.Contains(sources, met[i]) {
				others := slices.DeleteFunc(sources, func(s *source) bool { return slices.Contains(met, s) })
				met = append(met, others...)
			}
		}
	}
	steps := []*ir.Node{}
	for _, s := range met {
		steps = append(steps, s.step)
	}
	return steps
}

// finish returns the group's steps with its survey among them, or nil if it has none.
func (g *group) finish() []*ir.Node {
	if g.spoilt {
		return nil
	}
	// Code that may fail must meet every item that it would have, so all of its pool is counted.
	for _, p := range slices.Concat(g.named, madeFrom(slices.Concat(g.named, g.looks))) {
		if p.risky {
			p.risky = false
			g.length(p)
		}
	}
	if g.peeling != nil && g.peeling.loop != nil {
		if len(g.looks) > 0 || len(g.sources) > 1 {
			return nil
		}
		g.Peeled = true
		return slices.Concat(g.before, g.peeling.start, g.after)
	}
	// A pool that is never looked at may yet fail to be thrown, and one that must be listed is best left as it is.
	used := sourcesOf(madeFrom(g.looks))
	if slices.ContainsFunc(g.sources, func(s *source) bool { return !slices.Contains(used, s) }) ||
		slices.ContainsFunc(g.looks, (*pool).listsDice) {
		return nil
	}
	survey := g.draft(g.looks)
	if survey == nil {
		return nil
	}
	answers := make([]*ir.Local, len(g.looks))
	for i, look := range g.looks {
		answers[i] = look.local
	}
	return slices.Concat(g.before, setAll(g.at, answers, survey), g.after)
}
