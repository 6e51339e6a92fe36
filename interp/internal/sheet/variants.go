package sheet

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/source"
)

// written returns a rule's declaration and its amendments.
func (w *wording) written(rule *ir.Func) ir.Written {
	i := slices.IndexFunc(w.Program.Written, func(d ir.Written) bool {
		return d.Name == rule.Name && d.Keyword == string(rule.Kind)
	})
	return w.Program.Written[i]
}

// inVariant reports whether a place is in a file that is laid over another. The first file of each part is a
// base, and so is the game's own first, except where it changes a part.
func (w *wording) inVariant(at source.Span) bool {
	p := w.Program
	isBase := func(part *ir.Part) bool { return part.Layers[0] == at.File }
	if p.Layer(at.File) < 0 || slices.ContainsFunc(p.Parts, isBase) {
		return false
	}
	own := slices.IndexFunc(p.Layers, func(file *source.File) bool {
		return !slices.ContainsFunc(p.Parts, func(part *ir.Part) bool { return part.Owns(file) })
	})
	return w.part != "" || p.Layer(at.File) != own
}

// varied reports whether a variant wrote any of some nodes, or had a hand in a value that they show.
func (w *wording) varied(nodes ...*ir.Node) bool {
	return slices.ContainsFunc(nodes, func(n *ir.Node) bool {
		return n != nil && (w.inVariant(n.Span) || n.Contains(w.showsVariant))
	})
}

// showsVariant reports whether a setting or a call is shown as a value that a variant had a hand in.
func (w *wording) showsVariant(n *ir.Node) bool {
	if n.Op != ir.GetGlobal && n.Op != ir.Call {
		return false
	}
	_, shown := w.fixed(n)
	return shown && w.restsOnVariant(n)
}

// restsOnVariant reports whether a variant wrote any rule or setting that an expression is worked out from.
func (w *wording) restsOnVariant(n *ir.Node) (found bool) {
	seen := map[*ir.Global]bool{}
	for todo := []*ir.Func{ir.Wrap(n)}; len(todo) > 0 && !found; todo = todo[1:] {
		todo[0].Reach(func(n *ir.Node) {
			found = found || w.inVariant(n.Span) || n.Op == ir.GetGlobal && w.inVariant(n.Global.Span)
			if n.Op == ir.GetGlobal && !seen[n.Global] && n.Global.Init != nil {
				seen[n.Global] = true
				todo = append(todo, n.Global.Init)
			}
		})
	}
	return found
}

// trimmed reports whether a variant's rows have taken some of a key's values.
func (w *wording) trimmed(a *ir.Axis, i int) bool {
	if a.Keys[len(a.Keys)-1].Layer == a.Keys[i].Layer {
		return false
	}
	moving, known := w.moving(a)
	return known && a.WholeLabel(i, moving) != a.Label(i, moving)
}
