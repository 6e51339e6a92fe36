package prove

import (
	"context"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A Reach proves what cannot come up under a game's settings. Whatever it cannot rule out, it takes to be possible.
type Reach struct{ prover }

// NewReach returns a Reach. Known says which of the world's globals have values.
func NewReach(ctx context.Context, program *ir.Program, world machine.World, known []bool) *Reach {
	r := &Reach{prover{program: program, world: world, known: known, budget: 20 * workBudget}}
	r.compiler = machine.NewCompiler(machine.Unattended)
	r.compiler.Context = ctx
	r.world.Heap = slices.Clip(world.Heap)
	return r
}

// Fixed works out an expression if nothing but settings can move it.
func (r *Reach) Fixed(n *ir.Node) (value.Value, bool) { return r.fixed(n) }

// Live returns the rules and the nodes that some rules may run: all but what the settings switch off.
func (r *Reach) Live(roots []*ir.Func) (rules map[*ir.Func]bool, nodes map[*ir.Node]bool) {
	rules, nodes = map[*ir.Func]bool{}, map[*ir.Node]bool{}
	var visit func(n *ir.Node) bool
	enter := func(f *ir.Func) {
		if f != nil && !rules[f] {
			rules[f] = true
			f.Body.Walk(visit)
		}
	}
	visit = func(n *ir.Node) bool {
		nodes[n] = true
		enter(n.Func)
		if n.Op != ir.If {
			return true
		}
		n.Args[0].Walk(visit)
		for i, answer := range []value.Value{value.Bool(true), value.Bool(false)} {
			if r.mayBe(n.Args[0], answer) {
				n.Args[1+i].Walk(visit)
			}
		}
		return false
	}
	for _, f := range roots {
		enter(f)
	}
	return rules, nodes
}

// mayBe reports whether a condition may give an answer. An `and` or an `or` is an If.
func (r *Reach) mayBe(condition *ir.Node, answer value.Value) bool {
	if condition.Op == ir.If {
		return r.mayBe(condition.Args[1], answer) && r.mayBe(condition.Args[0], value.Bool(true)) ||
			r.mayBe(condition.Args[2], answer) && r.mayBe(condition.Args[0], value.Bool(false))
	}
	v, fixed := r.fixed(condition)
	return !fixed || v == answer
}

// Moving returns the values of an axis's moving bounds, if the settings fix them all.
func (r *Reach) Moving(a *ir.Axis) (moving []value.Value, fixed bool) {
	moving = make([]value.Value, len(a.Moving))
	for i, bound := range a.Moving {
		if moving[i], fixed = r.fixed(bound); !fixed {
			return nil, false
		}
	}
	return moving, true
}

// Keys reports, for each key of an axis, whether it may be picked.
func (r *Reach) Keys(a *ir.Axis) []bool {
	may := slices.Repeat([]bool{true}, len(a.Keys))
	if a.Picking == ir.ByCondition {
		for i, key := range a.Keys {
			may[i] = key.When == nil || r.mayBe(key.When, value.Bool(true))
		}
		return may
	}
	moving, fixed := r.Moving(a)
	if !fixed || !isScalar(a.Type) || a.Rounding != "" {
		return may
	}
	analysis := r.analysis(asSet)
	switch p := analysis.possible(a.On); {
	case analysis.blind:
	case p.listed != nil:
		clear(may)
		for _, c := range p.listed {
			if found, _ := a.Match(c.value, moving); found >= 0 {
				may[found] = true
			}
		}
	default:
		for i, key := range a.Keys {
			may[i] = key.Otherwise || slices.ContainsFunc(key.Bands, func(b ir.Band) bool {
				return (b.Low == nil || b.Low.At(moving).Float() <= p.high) &&
					(b.High == nil || b.High.At(moving).Float() >= p.low)
			})
		}
	}
	return may
}
