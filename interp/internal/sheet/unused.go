package sheet

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// unused returns the settings that a variant has put out of play: those that the versions it changed
// could reach, and that nothing still in play does. One that no rule ever read is there only for the
// players to see, and is not among them.
func (w *wording) unused() map[*ir.Global]bool {
	former, live := w.formerReach(), w.reach()
	for _, rule := range w.Program.Rules {
		// A helper that only the changed rules called has gone out of play with them.
		charted := rule.Chart != nil || rule.Modifiers != nil || rule.Arrival != nil
		if !former.rules[rule] || rule.Title != "" || charted {
			live.rule(rule)
		}
	}
	for _, global := range w.Program.Globals {
		if !former.globals[global] || global.Kind != ir.Setting {
			live.global(global)
		}
	}
	for _, question := range w.Program.Questions {
		live.rule(question.Ask)
		if question.Given != nil {
			live.rule(question.Given.Test)
		}
	}
	for _, fallback := range w.Program.Defaults {
		live.rule(fallback)
	}
	live.rule(w.Program.Start)
	unused := map[*ir.Global]bool{}
	for global := range former.globals {
		unused[global] = !live.globals[global]
	}
	return unused
}

// formerReach returns what the versions that variants changed could reach.
func (w *wording) formerReach() *reach {
	mentioned := map[string]bool{}
	for _, d := range w.Program.Written {
		for _, name := range d.FormerNames {
			mentioned[name] = mentioned[name] || name != names.Fold(d.Name)
		}
	}
	former := w.reach()
	for _, rule := range w.Program.Rules {
		if mentioned[names.Fold(rule.Name)] {
			former.rule(rule)
		}
	}
	for _, global := range w.Program.Globals {
		if mentioned[names.Fold(global.Name)] {
			former.global(global)
		}
	}
	return former
}

// A reach gathers the rules and globals that some others depend on.
type reach struct {
	w       *wording
	rules   map[*ir.Func]bool
	globals map[*ir.Global]bool
}

func (w *wording) reach() *reach { return &reach{w, map[*ir.Func]bool{}, map[*ir.Global]bool{}} }

func (r *reach) global(g *ir.Global) {
	if !r.globals[g] {
		r.globals[g] = true
		r.rule(g.Init)
	}
}

func (r *reach) rule(f *ir.Func) {
	if f == nil || r.rules[f] {
		return
	}
	r.rules[f] = true
	for _, p := range f.Params {
		r.rule(p.Default)
	}
	if f.By != nil {
		r.rule(f.By.Owners)
	}
	if f.Chart == nil || f.Chart.Down.Picking != ir.ByKey {
		r.nodes(f.Body)
		return
	}
	// The body still holds the rows that an amendment has wholly covered, so it is taken row by row.
	chart, down := f.Chart, f.Chart.Down
	r.nodes(down.On, down.Shift)
	if chart.Across != nil {
		r.nodes(append(slices.Clone(chart.Across.Moving), chart.Across.On)...)
	}
	for _, i := range r.w.shownKeys(down, r.w.keys(down)) {
		r.nodes(slices.Concat(chart.Cells[i], movingIn(down, down.Keys[i]))...)
		for _, column := range chart.Effects {
			r.nodes(column.Steps[i])
		}
	}
}

func (r *reach) nodes(nodes ...*ir.Node) {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		r.rule(n.Func)
		if n.Op == ir.GetGlobal {
			r.global(n.Global)
		}
		r.nodes(n.Args...)
	}
}
