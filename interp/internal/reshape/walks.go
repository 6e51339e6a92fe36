package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// walk returns a loop that throws a pool's dice as it comes to them, or nil if n is no loop down or up a pool:
//
//	for score in roll(20, d10)
//	  stop when score < last - 1
//	  …
//
// Whenever it has used up the dice that show one face, it throws those that are left for the next face, and for how
// many show that. They are known only to lie beyond the last, so that is all that is remembered of them.
func (g *group) walk(n *ir.Node) *ir.Node {
	if n.Op != ir.Each || n.Local == nil || g.peeling == nil || g.peeling.loop != nil || len(g.inside) > 0 {
		return nil
	}
	p := g.pool(n.Args[0])
	if p == nil || p.order == ir.Plain || len(p.guards) > 0 || g.mentionsPool(n.Args[1]) {
		return nil
	}
	end := p.order
	for p.reorders {
		p = p.inputs[0]
	}
	large := func(n *ir.Node) bool { return n.Op == ir.Throw && isCount(n.Args[1]) && n.Args[1].Value.N >= manyFaces }
	unfit := func(part part) bool {
		return part.each != nil || !g.mayPutOff(part.die) || reaches(part.die, mayFail) || part.die.Contains(large)
	}
	const mostParts = 4 // each multiplies what is remembered
	if p.kind != Thrown || p.source.step == nil || len(p.source.parts) > mostParts ||
		slices.ContainsFunc(p.source.parts, unfit) {
		return nil
	}
	at, start, next, t := g.at, g.at.Steps(), g.at.Steps(), p.source.item
	face, begun, showing := start.Var(at.Const(t, value.Int(0))), start.Var(at.Bool(false)), start.Var(at.Int(0))
	passed := map[ir.Style]ir.Op{ir.Highest: ir.GreaterEqual, ir.Lowest: ir.LessEqual}[end]
	size, lefts, pools := at.Int(0), []*ir.Local(nil), []*ir.Node(nil)
	for _, part := range p.source.parts {
		left, latest := start.Var(part.many), &ir.Local{Type: t}
		met := at.Test(passed, at.Get(latest), at.Get(face))
		again := at.Node(ir.If, value.YesNo, at.Get(begun), met, at.Bool(false))
		die, _ := withCopies(start, part.die, nil)
		die = at.Bind(ir.Again, t, latest, die, again)
		size, lefts = g.plus(size, part.many), append(lefts, left)
		pools = append(pools, at.Get(next.Var(ops.Pool(at, at.Get(left), die))))
	}
	all := pools[0]
	for _, more := range pools[1:] {
		all = ops.Join(at, all, more)
	}
	first := ops.ItemAt(at, ops.Keep(at, end, all, at.Int(1)), at.Int(1))
	best := next.Var(first)
	for i, left := range lefts {
		it := &ir.Local{Type: t}
		count := next.Hold(at.Bind(ir.Sum, value.Number, it, pools[i], at.Test(ir.Equal, at.Get(it), at.Get(best))))
		next.Add(at.Set(left, at.Node(ir.Sub, value.Number, at.Get(left), count)))
		next.Add(at.Set(showing, g.plus(at.Get(showing), count)))
	}
	next.Add(at.Set(face, at.Get(best)), at.Set(begun, at.Bool(true)))
	loop := at.Node(ir.Each, value.Nothing, ops.Range(at, at.Int(1), size), at.Do(
		at.When(at.Test(ir.Equal, at.Get(showing), at.Int(0)), next.Block(value.Nothing)),
		at.Set(showing, g.plus(at.Get(showing), at.Int(-1))), at.Set(n.Local, at.Get(face)), n.Args[1]))
	*g.peeling = peeling{loop: loop, start: start.Block(value.Nothing).Args}
	return loop
}
