// Package prove shows that every key that a table can be given has exactly one row, that
// ladders rise, and that arrivals can succeed.
//
// It runs once the settings are known, since they may stand in keys and move throws. It
// works out what a key might come to, cuts that at every bound in the table into stretches
// whose values all fare alike, and looks at each stretch once.
package prove

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

type prover struct {
	program  *ir.Program
	world    machine.World
	known    []bool
	diags    *diag.List
	compiler *machine.Compiler
	budget   int
}

// ProgramContext proves a program's rules. Known says which of the world's globals have values.
// If ctx is cancelled it stops early, and no diagnostic says so: the caller asks the context.
func ProgramContext(ctx context.Context, program *ir.Program, world machine.World, known []bool, diags *diag.List) {
	p := &prover{program: program, world: world, known: known, diags: diags, budget: 20 * workBudget}
	p.compiler = machine.NewCompiler(machine.Unattended)
	p.compiler.Context = ctx
	p.world.Heap = slices.Clip(world.Heap)
	for _, f := range slices.Concat(program.Rules, program.Beneath) {
		switch {
		case diags.Full() || ctx.Err() != nil:
		case f.Arrival != nil:
			p.blameVariant(func() { p.arrival(f) }, f.Arrival.On, f.Arrival.Target)
		case f.Chart != nil:
			for _, a := range []*ir.Axis{f.Chart.Down, f.Chart.Across} {
				if a != nil && a.Picking == ir.ByKey {
					p.blameVariant(func() { p.axis(a) }, append([]*ir.Node{a.On}, a.Moving...)...)
				}
			}
		}
	}
}

// fixed works out an expression if nothing but settings can move it.
func (p *prover) fixed(n *ir.Node) (value.Value, bool) {
	return p.compiler.Fixed(n, &p.world, p.known)
}

// evaluate is fixed, for one value of a local.
func (p *prover) evaluate(n *ir.Node, local *ir.Local, v value.Value) (value.Value, bool) {
	at := ir.At(n.Span)
	return p.fixed(at.Node(ir.Block, n.Type, at.Set(local, at.Const(local.Type, v)), n))
}

func (p *prover) arrival(f *ir.Func) {
	a, analysis := f.Arrival, p.analysis(asSet)
	analysis.locals[a.Attempt] = run(1, anything.high)
	score, target := analysis.possible(a.On), analysis.possible(a.Target)
	best, easiest, short := score.high, target.low, score.high < target.low
	if a.OrLess {
		best, easiest, short = score.low, target.high, score.low > target.high
	}
	if short && a.Certain == nil && !analysis.blind {
		p.diags.Add(diag.NeverArrives.Errorf(a.Needs.Span, "%s can never succeed: its best throw is %g, and it never gets easier than %g", f.Label(), best, easiest)).
			See(f.Span, "").Hintf("Make the target easier, let it ease with `eases by 1`, or add `certain on turn 6`.")
	}
}

func (p *prover) axis(a *ir.Axis) {
	if a.Doubtful || a.On.Effects()&(ir.Changes|ir.Chooses) != 0 { // the checker has reported it
		return
	}
	c := &coverage{prover: p, axis: a, moving: make([]value.Value, len(a.Moving)), complete: true}
	settled := make([]bool, len(a.Moving))
	for i, bound := range a.Moving {
		c.moving[i], settled[i] = p.fixed(bound)
	}
	for i, key := range a.Keys {
		if slices.ContainsFunc(bounds(key), func(b *ir.Bound) bool { return b.Moving > 0 && !settled[b.Moving-1] }) {
			c.complete = false // it is checked when the table is used
		} else {
			c.keys = append(c.keys, i)
		}
	}
	if a.Rounding == "" {
		c.check()
	} else if !c.complete {
		return
	} else if problem := a.Falls(c.moving); problem != nil {
		p.diags.Add(problem)
	}
}

func bounds(key *ir.Key) []*ir.Bound {
	var list []*ir.Bound
	for _, band := range key.Bands {
		list = append(list, band.Low, band.High)
	}
	return slices.DeleteFunc(list, func(b *ir.Bound) bool { return b == nil })
}
