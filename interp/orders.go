package interp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// This file decides who may give a command. Its refusals depend on no secret: in particular, a name that
// nothing has is refused in the same words as an enemy's, and at the same point among other mistakes.

// permitted finds what a command is to run, and sees that its view may run that.
func (g *Game) permitted(ctx context.Context, c Command, world *machine.World) (*ir.Func, error) {
	if !c.View.limited {
		if err := g.rostersAreCurrent(c.Args); err != nil {
			return nil, err
		}
	}
	f, err := g.resolve(c.What, c.Args, world, c.View)
	if err != nil || !c.View.limited {
		return f, err
	}
	if f == g.program.Start && g.records.Played() == 0 {
		return f, nil // whoever starts a game may open it
	}
	rule := commandOf(f)
	if err := c.View.mayRun(rule, cmp.Or(strings.TrimSpace(c.What), "these rules from the start")); err != nil {
		return nil, err
	}
	if c.View.boundBy(rule) && !g.ownsOrder(ctx, c.View, f, *world) {
		return nil, notYours(rule, c.View)
	}
	return f, nil
}

// rostersAreCurrent refuses a spreadsheet for which the game would use an older copy.
func (g *Game) rostersAreCurrent(args []string) error {
	for _, arg := range args {
		if _, name, _ := strings.Cut(arg, "="); g.rules.Files.Outdated(strings.TrimSpace(name), source.Roster) {
			return diag.AlteredRoster.Usagef("%s has been altered since this game took its copy", name).
				Hintf("Save it under another name, and give that.")
		}
	}
	return nil
}

// mayRun refuses a rule that v may not run with any values. It is nil if what was typed is no plain call.
func (v View) mayRun(rule *ir.Func, typed string) error {
	switch {
	case !v.limited:
		return nil
	case rule == nil || !rule.IsCommand():
		const only = "only the umpire may run %s. Anyone else may run a procedure with a title, with plain values."
		return umpiresOnly(only, names.Short(typed))
	case rule.By != nil && rule.By.Owners == nil:
		return umpiresOnly("only the umpire may run %s.", rule.Name)
	}
	return nil
}

func umpiresOnly(format string, args ...any) *diag.Diagnostic {
	return diag.UmpiresCommand.Refusef(format, args...).Offer(diag.BeUmpire, "")
}

// boundBy reports whether v may give a rule as an order only for what is its own.
func (v View) boundBy(rule *ir.Func) bool {
	return v.side != "" && rule.By != nil && rule.By.Owners != nil
}

func notYours(rule *ir.Func, v View) *diag.Diagnostic {
	const own = "%s can use %s only for its own side. Check the spelling."
	if len(rule.Params) == 0 {
		return diag.NotYours.Refusef("%s is not an order for %s to give.", rule.Name, v.side)
	}
	return diag.NotYours.Refusef(own, v.side, rule.Name)
}

// screenNames deals with a typed expression that names a record which cannot be found. It is checked as if
// every name were good, so that whatever would be said of an enemy's name is said of this one too.
func (g *Game) screenNames(typed source.Span, find loaded.Finder, v View) error {
	stranger := false
	f, diags := g.rules.Command(typed, func(t *value.Type, name string) (value.Value, error) {
		record, err := find(t, name)
		stranger = stranger || err != nil
		return record, nil
	})
	if !stranger {
		return nil
	}
	if diags.Failed() {
		return diags.Err()
	}
	rule := commandOf(f)
	if err := v.mayRun(rule, typed.Text()); err != nil {
		return err
	}
	if v.boundBy(rule) {
		return notYours(rule, v)
	}
	return nil
}

// guards reports whether a rule's `by` reads one of its parameters.
func guards(rule *ir.Func, param int) bool {
	owners := rule.By.Owners
	return owners.Body.Contains(func(n *ir.Node) bool { return n.Local == owners.Params[param] })
}

// ownsOrder reports whether all that a command's `by` gives is a side's. If that cannot be worked out, it is not.
func (g *Game) ownsOrder(ctx context.Context, v View, command *ir.Func, world machine.World) bool {
	// The command's own call is turned on the `by`, so that its values are worked out just as they will be.
	call := callIn(command)
	rule, at := call.Func, ir.At(call.Span)
	body := at.Call(rule.By.Owners, call.Args...)
	if block := command.Body; block != call {
		body = at.Node(ir.Block, body.Type, append(slices.Clone(block.Args[:len(block.Args)-1]), body)...)
	}
	check := ir.Wrap(body)
	if needInputs(check, g.start) != nil {
		return false
	}
	compiler := machine.NewCompiler(machine.Unattended)
	compiler.Context = ctx
	world.Heap = slices.Clip(world.Heap)
	owners, err := compiler.Eval(check, &world, g.setup.MaxSteps)
	return err == nil && g.holdings(v.side).include(world.Heap, body.Type, owners)
}

// callIn returns the last step of f, if all before it only hold plain values.
func callIn(f *ir.Func) *ir.Node {
	if last := len(f.Body.Args) - 1; f.Body.Op == ir.Block && last >= 0 && arePlain(f.Body.Args[:last]) {
		return f.Body.Args[last]
	}
	return f.Body
}

// commandOf returns the titled procedure that f calls with plain values, or nil if f does anything else.
func commandOf(f *ir.Func) *ir.Func {
	if call := callIn(f); call.Op == ir.Call && call.Func.IsCommand() && arePlain(call.Args) {
		return call.Func
	}
	return nil
}

// arePlain reports whether some arguments are only values, lists of them, defaults, or records picked by name.
func arePlain(nodes []*ir.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *ir.Node) bool {
		switch {
		case n.Op == ir.Const, n.Op == ir.GetLocal, n.Op == ir.Call && n.Func.Kind == ir.Fragment:
			return false
		case n.Op == ir.SetLocal, n.Is(ir.Apply, ir.Listing), n.Is(ir.Apply, ir.Fit):
			return !arePlain(n.Args)
		case n.Op == ir.Apply && n.Native.Searches:
			return n.Args[0].Op != ir.GetGlobal || n.Args[0].Global.Kind != ir.Input || n.Args[1].Op != ir.Const
		}
		return true
	})
}

// noFiles is an Opener that opens nothing, and remembers being asked.
type noFiles struct{ asked bool }

func (n *noFiles) Open(*source.File, string, source.Kind) (*source.File, error) {
	n.asked = true
	return nil, source.ErrMissing
}

// mayUndo refuses a view an entry of the log that is not its to take back.
func (v View) mayUndo(reload bool, side string) error {
	switch {
	case v.limited && reload:
		return umpiresOnly("only the umpire may take back a reload.")
	case v.side != "" && names.Loose(side) != names.Loose(v.side):
		return diag.NotYours.Refusef("%s may take back only its own command, and the last was not its own.", v.side).
			Offer(diag.BeUmpire, "")
	}
	return nil
}
