package interp

import (
	"slices"

	"rulesrun/internal/ir"
)

// Choosers says who may make the choices in some rules, as far as their text tells.
type Choosers struct {
	// Any says that there is a choice to make.
	Any   bool     `json:"any"`
	Sides []string `json:"sides"`
	// Unlisted says that a side may have a name that is not known until the rules run.
	Unlisted bool `json:"unlisted"`
}

// Choosers returns who chooses in a rule or a question, and in all that it calls. With no name, it takes every rule.
func (g *Game) Choosers(name string) Choosers {
	var left []*ir.Func
	if rule := g.program.Rule(name); rule != nil {
		left = append(left, rule)
	}
	if question := g.program.Question(name); question != nil {
		left = append(left, question.Ask)
	}
	if name == "" {
		left = slices.Clone(g.program.Rules)
	}
	finder := g.newSideFinder()
	var found Choosers
	seen := map[*ir.Func]bool{}
	for ; len(left) > 0; left = left[1:] {
		left[0].Body.Walk(func(n *ir.Node) bool {
			if n.Op == ir.Choose {
				found.Any = true
				finder.add(n.Args[2])
			}
			if n.Func != nil && !seen[n.Func] {
				seen[n.Func] = true
				left = append(left, n.Func)
			}
			return true
		})
	}
	found.Sides = append([]string{}, distinctSides(finder.known)...)
	found.Unlisted = finder.anyText || finder.composed
	return found
}
