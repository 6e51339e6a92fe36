package sheet

import (
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// effect words a cell of a column of effects: a `set` or a call, which may hang on a condition.
func (w *wording) effect(n *ir.Node) string {
	switch {
	case n == nil, n.Op == ir.Block && len(n.Args) == 0:
		return "-"
	case n.Op == ir.Block:
		for _, step := range n.Args[:len(n.Args)-1] {
			if step.Op == ir.SetLocal {
				w.held[step.Local] = w.words(step.Args[0])
			}
		}
		return w.effect(n.Args[len(n.Args)-1])
	case n.Op == ir.If && w.never(n.Args[0], 0):
		return "-"
	case n.Op == ir.If && w.always(n.Args[0]):
		return w.effect(n.Args[1])
	case n.Op == ir.If:
		return w.effect(n.Args[1]) + " if " + w.phrase(n.Args[0])
	case n.Op == ir.SetGlobal:
		return w.change(names.Spaced(n.Global.Bare()), n.Args[0])
	case n.Op == ir.SetLocal:
		return w.change(names.Spaced(n.Local.Name), n.Args[0])
	case n.Op == ir.SetField:
		return w.change(fieldOf(w.phrase(n.Args[0]), n.Field), n.Args[1])
	case n.Op == ir.Call:
		return w.deed(n)
	}
	return w.phrase(n)
}

// change words the storing of a value in a place.
func (w *wording) change(place string, v *ir.Node) string {
	if v.Is(ir.Apply, ir.Fit) {
		v = v.Args[0]
	}
	// In `+=` and `-=` the sum is made by the lowering, and so has the place of the whole statement.
	compound := strings.HasPrefix(names.Fold(v.Span.Text()), "set ") && len(v.Args) == 2
	switch {
	case compound && v.Op == ir.Sub:
		return "take " + w.phrase(v.Args[1]) + " from " + place
	case compound:
		return "add " + w.phrase(v.Args[1]) + " to " + place
	case v.Is(ir.Apply, ir.Edit):
		return "set item " + w.phrase(v.Args[1]) + " of " + place + " to " + w.phrase(v.Args[2])
	}
	return "set " + place + " to " + w.phrase(v)
}

// deed words the call of a procedure, with its values.
func (w *wording) deed(call *ir.Node) string {
	name := names.Spaced(call.Func.Bare())
	if call.Func.Title != "" {
		name = "“" + call.Func.Title + "”"
	}
	if len(call.Args) == 0 {
		return name
	}
	return name + ": " + strings.Join(names.Of(call.Args, w.phrase), ", ")
}
