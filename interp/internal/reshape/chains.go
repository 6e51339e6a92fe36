package reshape

import (
	"maps"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A chain is some steps in which pools are thrown for the results of earlier pools:
//
//	let hits = count(roll(shots, d6), it >= 3)
//	let wounds = count(roll(hits, d6), it >= 4)
//	return count(roll(wounds, d6), it < 5)
//
// No shot has any bearing on another. So the steps are weighed for one shot, and the shots are summed, as the dice of
// an additive survey. If one shot alone cannot be weighed, as when it would throw -1 dice, the steps are done as
// written.
type chain struct {
	*chainer
	at ir.At

	plain   []*ir.Node // the steps that are the same for every die, which go first
	written []*ir.Node // the others, as they stand
	die     []*ir.Node // and as they are done for one die

	shares map[*ir.Local]*ir.Local // for each local that the dice make between them, the one die's share
	given  map[*ir.Local]*ir.Node  // what the locals that are made within a step stand for
	seeds  []seed                  // the first is for whatever is done just once, and not for each die
	dice   *ir.Local               // how many all the seeds have
	links  int                     // how many pools are thrown for the results of others
	depth  int                     // of the calls that are being followed
}

// A seed is one of the pools from which a chain starts.
type seed struct {
	count *ir.Node
	has   *ir.Local // 1 if the die at hand is one of its, and otherwise 0
}

// mostResults is how many numbers a chain may hand on. Summing dice is slow in more dimensions.
const mostResults = 2

// A chainer goes through a rule, and puts a survey in place of each chain.
type chainer struct {
	*Rules
	*chained
	mentions map[*ir.Local]int // in the whole rule
}

// Chained is what is known of the chains in all a question's rules.
type chained struct {
	pooled map[*ir.Func]bool
	seeded map[*ir.Local]bool  // each seed's has
	guards map[*ir.Native]bool // those that guard has made
}

func (r *Rules) findChains(funcs []*ir.Func) {
	known := &chained{map[*ir.Func]bool{}, map[*ir.Local]bool{}, map[*ir.Native]bool{}}
	bodies := make([]*ir.Node, len(funcs))
	for i, f := range funcs {
		bodies[i] = r.withChains(known, f.Body, f.Params)
	}
	for i, f := range funcs {
		f.Body = bodies[i]
	}
}

func (r *Rules) withChains(known *chained, body *ir.Node, params []*ir.Local) *ir.Node {
	if !known.mayLink(body) {
		return body
	}
	return (&chainer{r, known, mentionsInRule(body, params)}).node(body, true)
}

func mentionsIn(nodes ...*ir.Node) map[*ir.Local]int {
	mentions := map[*ir.Local]int{}
	for _, n := range nodes {
		n.Walk(func(n *ir.Node) bool {
			mentions[n.Local]++
			return true
		})
	}
	return mentions
}

// mentionsInRule is mentionsIn with one more for each parameter, which is given a value from outside.
func mentionsInRule(body *ir.Node, params []*ir.Local) map[*ir.Local]int {
	mentions := mentionsIn(body)
	for _, p := range params {
		mentions[p]++
	}
	return mentions
}

// countOf returns how many times n does the same thing, if it is a pool or a loop that is as good as one.
func countOf(n *ir.Node) *ir.Node {
	switch {
	case n.Op == ir.Pool, n.Is(ir.Throw, ir.Faces):
		return n.Args[0]
	case n.Op != ir.Each && n.Op != ir.Sum && n.Op != ir.Map, !n.Args[0].Is(ir.Apply, ir.Range):
		return nil
	}
	from := n.Args[0].Args[0]
	if !isOne(from) || n.Local != nil && reads(n.Args[1], n.Local) {
		return nil
	}
	return n.Args[0].Args[1]
}

// isSingle reports whether a count is known to be no more than one.
func (t *chained) isSingle(count *ir.Node) bool {
	if count.Op == ir.Block {
		return t.isSingle(count.Args[len(count.Args)-1])
	}
	return isConst(count) && count.Value.Plain() && count.Value.N < 2 || t.seeded[count.Local]
}

// hasPools reports whether n, or a rule that it calls, may throw a pool of several dice.
func (t *chained) hasPools(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool {
		if n.Op != ir.Call {
			count := countOf(n)
			return count != nil && !t.isSingle(count) && n.Effects()&ir.Throws != 0
		}
		if _, known := t.pooled[n.Func]; !known {
			t.pooled[n.Func] = false
			t.pooled[n.Func] = t.hasPools(n.Func.Body)
		}
		return t.pooled[n.Func]
	})
}

// mayLink reports whether the size of some pool may come from an earlier one. Most rules are so spared the search for
// a chain.
func (t *chained) mayLink(body *ir.Node) bool {
	thrown, since := false, map[*ir.Local]bool{} // the locals that are written once a pool has been thrown
	follows := func(size *ir.Node) bool {
		return t.hasPools(size) || size.Contains(func(n *ir.Node) bool { return since[n.Local] })
	}
	var links func(n *ir.Node) bool
	links = func(n *ir.Node) bool {
		var sizes []*ir.Node
		if count := countOf(n); count != nil {
			sizes, thrown = []*ir.Node{count}, true
		} else if n.Op == ir.Call && t.hasPools(n.With()) {
			sizes, thrown = n.Args, true
		}
		found := slices.ContainsFunc(n.Args, links) || slices.ContainsFunc(sizes, follows)
		if thrown && n.Op == ir.SetLocal {
			since[n.Local] = true
		}
		return found
	}
	return links(body)
}

// node rewrites the chains within n. Fresh says that no chain has been looked for at its start.
func (t *chainer) node(n *ir.Node, fresh bool) *ir.Node {
	if !t.hasPools(n) {
		return n
	}
	if fresh || n.Op == ir.Block {
		if found := t.firstIn(n); found != nil {
			return found
		}
	}
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = t.node(arg, i >= sureArgs(n))
	}
	return n.With(args...)
}

// firstIn returns n with a survey for the first chain among its steps, or nil if they have none.
func (t *chainer) firstIn(n *ir.Node) *ir.Node {
	at, steps := ir.At(n.Span), []*ir.Node{n}
	if n.Type.Kind == value.NothingKind {
		steps = append(stepsOf(n), nothing(n))
	} else if last := len(n.Args) - 1; n.Op == ir.Block {
		steps = append(stepsOf(at.Do(n.Args[:last]...)), n.Args[last])
	}
	for i, step := range steps {
		if !t.hasPools(step) {
			continue
		}
		if best := t.longest(steps, i); best != nil {
			before := at.Do(slices.Concat(steps[:i], best.plain)...)
			after := at.Node(ir.Block, n.Type, best.rest...)
			return at.Node(ir.Block, n.Type, slices.Concat(
				stepsOf(t.node(before, true)), best.survey(), []*ir.Node{t.node(after, true)})...)
		}
	}
	return nil
}

// A cut is a place at which a chain can end.
type cut struct {
	*chain
	results []*ir.Local
	rest    []*ir.Node
}

// longest returns the chain with the most links that starts at some step, cut where it hands on least, or nil.
func (t *chainer) longest(steps []*ir.Node, first int) (best *cut) {
	c := &chain{
		chainer: t, at: ir.At(steps[first].Span), dice: &ir.Local{Type: value.Number},
		shares: map[*ir.Local]*ir.Local{}, given: map[*ir.Local]*ir.Node{},
	}
	c.sow(c.at.Int(1))
	for i := first; ; i++ {
		ended := c.copy()
		if rest := ended.takeFrom(steps[i]); ended.links > 0 && len(ended.seeds) > 1 {
			next := ended.cut(steps, append([]*ir.Node{rest}, steps[i+1:]...))
			if next != nil && (best == nil || next.links > best.links || len(next.results) < len(best.results)) {
				best = next
			}
		}
		if i == len(steps)-1 || !c.take(steps[i]) && (i == first || !c.putFirst(steps[i])) {
			return best
		}
	}
}

func (c *chain) copy() *chain {
	copied := *c
	copied.plain, copied.written, copied.die = slices.Clip(c.plain), slices.Clip(c.written), slices.Clip(c.die)
	copied.seeds, copied.shares, copied.given = slices.Clip(c.seeds), maps.Clone(c.shares), maps.Clone(c.given)
	return &copied
}

// mayMove reports whether n can be done a little earlier or later, as far as all but locals are concerned.
func mayMove(n *ir.Node) bool { return isDie(n) && !returns(n) && !stopsOutside(n) }

// take adds a step to the chain, if it has to do with the dice and each can have its share of it.
func (c *chain) take(step *ir.Node) bool {
	if !c.involves(step) || !mayMove(step) {
		return false
	}
	tried := c.copy()
	shared := tried.step(step, step)
	if shared == nil || !c.hasShares(step) && len(tried.seeds) == len(c.seeds) {
		return false
	}
	*c = *tried
	c.written, c.die = append(c.written, step), append(c.die, shared)
	return true
}

// putFirst moves a step to before the chain, if the two have nothing to do with each other.
func (c *chain) putFirst(step *ir.Node) bool {
	met := mentionsIn(c.written...)
	clashes := func(n *ir.Node) bool { return n.Local != nil && n.Op != ir.GetLocal && met[n.Local] > 0 }
	if c.hasShares(step) || !mayMove(step) || step.Contains(clashes) || reaches(step, mayNotEnd) {
		return false
	}
	c.plain = append(c.plain, step)
	return true
}

// takeFrom takes the numbers that n is sure to work out first, and returns what is left of it.
func (c *chain) takeFrom(n *ir.Node) *ir.Node {
	if !c.involves(n) || n.Op == ir.GetLocal {
		return n
	}
	// A running total is left out, or the chain would be weighed again for each value that it has.
	isTotal := (n.Op == ir.Add || n.Op == ir.Sub) && !(c.involves(n.Args[0]) && c.involves(n.Args[1]))
	if held := (&ir.Local{Type: n.Type}); n.Type.IsAmount() && !isTotal && c.take(c.at.Set(held, n)) {
		return ir.At(n.Span).Get(held)
	}
	n = n.With(slices.Clone(n.Args)...)
	for i := range sureArgs(n) {
		n.Args[i] = c.takeFrom(n.Args[i])
		if left := n.Args[i]; !mayMove(left) || reaches(left, mayNotEnd) ||
			left.Contains(func(n *ir.Node) bool { return n.Op == ir.SetLocal }) {
			break
		}
	}
	return n
}

// cut ends the chain before the rest of some steps. It returns nil if they need more of it than a few numbers.
func (c *chain) cut(steps, rest []*ir.Node) *cut {
	here, later := mentionsIn(steps...), mentionsIn(rest...)
	found := &cut{chain: c, rest: rest}
	c.at.Do(c.written...).Walk(func(n *ir.Node) bool {
		needed := later[n.Local] > 0 || c.mentions[n.Local] > here[n.Local]
		if needed && c.shares[n.Local] != nil && !slices.Contains(found.results, n.Local) {
			found.results = append(found.results, n.Local)
		}
		return true
	})
	if len(found.results) == 0 || len(found.results) > mostResults ||
		slices.ContainsFunc(found.results, func(l *ir.Local) bool { return !l.Type.IsAmount() }) {
		return nil
	}
	return found
}

// survey returns the steps that take the chain's place.
func (c *cut) survey() []*ir.Node {
	at, steps, which := c.at, c.at.Steps(), &ir.Local{Type: value.Number}
	var counts, starts []*ir.Node
	for i, s := range c.seeds {
		counts = append(counts, steps.Hold(s.count))
		starts = append(starts, at.Set(s.has, at.Test(ir.Equal, at.Get(which), at.Int(int64(i))).As(value.Number)))
	}
	steps.Add(at.Set(c.dice, at.Apply(allDice, value.Number, counts...)))
	shares := make([]*ir.Local, len(c.results))
	for i, result := range c.results {
		shares[i] = c.shares[result]
	}
	// Once one die's first results are known, the pools that are thrown for them start chains of their own.
	die := giving(at, slices.Concat(starts, c.die), shares)
	die = c.spared(c.withChains(c.chained, die, die.Borrowed()), die.Borrowed())

	d := &drafter{Survey: Survey{Additive: true, Chain: true, Looks: make([]Look, len(c.results))}, at: at}
	d.arg(at.Get(c.dice))
	code := d.code(die, which)
	for i, count := range counts {
		own := Code{code.Func, slices.Concat([]Arg{d.arg(at.Int(int64(i)))}, code.Args)}
		d.Sources = append(d.Sources, Source{Dice: []Dice{{Many: d.arg(count), Die: own}}})
	}
	long := giving(at, c.written, c.results)
	survey := d.shortcut(c.Rules, c.spared(long, long.Borrowed()))
	steps.Add(setAll(at, c.results, survey)...)
	return steps.Block(value.Nothing).Args
}
