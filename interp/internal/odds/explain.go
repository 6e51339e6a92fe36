package odds

import (
	"context"
	"errors"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/machine"
)

// mostDiceShown is the longest run of dice that is worth giving to a user to try.
const mostDiceShown = 300

// Explain turns a Fault into a diagnostic, and leaves any other error as it is. It plays the whole
// rules with the dice that reach the fault, since what was weighed had been cut down, and so
// cannot say what values were involved.
func Explain(ctx context.Context, q Question, err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	if !fault.Traced {
		return diag.At(source.Span{}, fault.Err)
	}
	m := &machine.Machine{Context: ctx}
	m.Start(machine.NewCompiler(machine.Unattended).Compile(q.Func), q.World, q.MaxSteps, q.Args...)
	shown, stop := playWith(m, fault.Dice)
	cause := fault.Err
	if stop == machine.Failed {
		cause = m.Fault()
	}
	if machine.Cancelled(cause) {
		return cause
	}
	problem := diag.At(source.Span{}, cause)
	if len(shown) <= mostDiceShown {
		problem.Advice.Dice = shown
	}
	return problem
}

// playWith runs a machine for as long as some dice suit its throws, and returns those used, as they show.
func playWith(m *machine.Machine, dice []int) (shown []string, stop machine.Stop) {
	for stop = m.Run(); stop == machine.AtThrow; stop = m.Run() {
		t := m.Throw()
		faces := []int{1}
		if !t.Certain() {
			if len(dice) < t.Count || slices.Max(dice[:t.Count]) > t.Sides {
				break
			}
			faces, dice = dice[:t.Count], dice[t.Count:]
		}
		shown = append(shown, m.Shown(faces)...)
		m.Fall(faces)
	}
	return shown, stop
}
