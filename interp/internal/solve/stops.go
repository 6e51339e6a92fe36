package solve

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// This file takes a run from one node to the next, past the stops that need none.

// advance runs until the game ends, is refused, or comes to something that needs a node.
func (x *explorer) advance(r *run) (err error) {
	for onward := true; onward && err == nil; {
		steps := r.Steps
		r.stop = r.Run()
		if err := x.budget.spend(workPerRun + 2*int(steps-r.Steps)); err != nil {
			return err
		}
		onward, err = x.pass(r)
	}
	return err
}

// pass deals with a stop that needs no node, and reports whether it was one.
func (x *explorer) pass(r *run) (passed bool, err error) {
	switch n := r.Node(); r.stop {
	case machine.Failed:
		if !r.Refused() {
			return false, r.Fault()
		}
		if x.refusal.File == nil {
			x.refusal = n.Span
		}
	case machine.AtThrow:
		r.falls = nil
		r.witness(n)
		if r.shuffle == nil && len(x.rules.shuffles) > 0 {
			r.shuffle = x.rules.shuffles[n]
		}
	case machine.AtCall:
		if r.falls = x.call(&r.Machine); r.falls == nil {
			r.Pass()
			return true, nil
		}
		r.witness(n)
	case machine.AtScript:
		if n != nil && n.Op == ir.Script {
			break
		}
		x.cross(r, n)
		r.Pass()
		return true, nil
	case machine.AtChoice:
		return x.passChoice(r, n)
	}
	return false, nil
}

// cross goes into a secret block or, with none, out of one.
func (x *explorer) cross(r *run, secret *ir.Node) {
	switch {
	case x.Open:
	case secret == nil:
		r.leave()
	case r.Args()[0].Text() == "":
		r.enter(umpire)
	default:
		r.enter(x.sideOf(r.Args()[0]))
	}
}

// sideOf returns the side that a text names, or everyone if it is empty.
func (x *explorer) sideOf(name value.Value) audience {
	if name.Text() == "" {
		return everyone
	}
	return x.sides.number(name.Text())
}

func (x *explorer) opposes(side audience) bool { return side != everyone && side != x.solved }

// passChoice makes a choice that is not free, and checks that one that is free can be solved.
func (x *explorer) passChoice(r *run, n *ir.Node) (passed bool, err error) {
	args := r.Args()
	options, side := args[0].Items(), x.sideOf(args[2])
	if !slices.Contains(x.choosers, side) {
		x.choosers = append(x.choosers, side)
	}
	if n.Choice.Pinned || x.AgainstDefaults && x.Side != "" && x.opposes(side) {
		r.witness(n)
		r.Pass()
		return true, nil
	}
	if len(options) == 1 {
		r.Give(options[0])
		return true, nil
	}
	if x.solved == everyone {
		x.solved = side
	}
	if x.Side == "" && x.opposes(side) {
		first := x.sides.name(x.solved)
		const why = "both %s and %s choose, so best play must be for one of them"
		return false, diag.WhichSide.Usagef(why, first, x.sides.name(side)).Offer(diag.NameSide, first)
	}
	if side == everyone {
		side = x.solved
	}
	if side == everyone { // the only player there is makes the choices in its own secrets
		side = max(r.audience(), everyone)
	}
	if r.knowing != everyone && r.knowing != side {
		return false, r.refusal(n, side, x.sides.name(side))
	}
	if x.shuffle == nil {
		x.shuffle = r.shuffle
	}
	return false, nil
}

// warnings returns what the answer should be read with. Whole says that the search was finished.
func (x *explorer) warnings(whole bool) (warnings []*diag.Diagnostic) {
	if x.shuffle != nil {
		const why = "this shuffle shows its order, so best play knows what is coming"
		warnings = append(warnings, diag.OpenShuffle.Warnf(x.shuffle.Span, why).
			Hintf("To keep the order unknown, take one at a time with `draw`."))
	}
	if whole && x.Side != "" && len(x.choosers) > 0 && !slices.Contains(x.choosers, x.solved) &&
		!slices.Contains(x.choosers, everyone) {
		var others []string
		for _, side := range x.choosers {
			others = append(others, x.sides.name(side))
		}
		slices.Sort(others)
		warnings = append(warnings, diag.WhichSide.Warnf(source.Span{}, "%s has no choice to make here", x.Side).
			Hintf("The choices are made by %s.", names.Some(others, "and")))
	}
	return warnings
}
