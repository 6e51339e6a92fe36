package check

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// demand puts a check off until the effects of every rule are known.
func (s *scope) demand(check func() *diag.Diagnostic) {
	if !s.trial {
		s.demands = append(s.demands, check)
	}
}

// forbid demands that n has none of some effects. Who names what n is part of.
func (s *scope) forbid(n *ir.Node, effects ir.Effects, who string) {
	if effects&ir.Changes != 0 {
		effects |= ir.Rebinds
	}
	s.demand(func() (problem *diag.Diagnostic) {
		n.Contains(func(n *ir.Node) bool {
			found := n.Own()
			if n.Op == ir.Call {
				found = n.Func.Effects
			}
			if found &= effects; found != 0 {
				problem = s.blameEffects(forbidden(n, found, who), n, found)
			}
			return found != 0
		})
		return problem
	})
}

func forbidden(n *ir.Node, found ir.Effects, who string) *diag.Diagnostic {
	verb, hint := "read an input or state", "It may read settings. Work out anything else in a procedure."
	switch {
	case found&(ir.Changes|ir.Rebinds) != 0:
		verb, hint = "change anything", "Do that in a procedure, on a line of its own."
	case found&ir.Chooses != 0:
		verb, hint = "ask for a choice", "Do that in a procedure, on a line of its own."
	case found&ir.Throws != 0:
		verb, hint = "throw dice", "Throw first, in a procedure, as in `let r = d6`, and use the result."
	}
	return diag.ForbiddenEffect.Errorf(n.Span, "%s cannot %s, as %s does", who, verb, names.Short(n.Span.Text())).
		Advise(hint)
}
