package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A wording puts expressions into words for a player: values for settings, titles for rules, labels for names.
type wording struct {
	*Game
	compiler *machine.Compiler
	world    machine.World
}

func (g *Game) wording() *wording {
	w := &wording{Game: g, compiler: machine.NewCompiler(machine.Unattended), world: g.start.World}
	w.world.Heap = slices.Clip(w.world.Heap)
	return w
}

// fixed works out an expression if nothing but settings can move it.
func (w *wording) fixed(n *ir.Node) (value.Value, bool) {
	return w.compiler.Fixed(n, &w.world, w.start.Known)
}

var signs = map[ir.Op]string{
	ir.Add: " + ", ir.Sub: " - ", ir.Mul: " × ", ir.Div: " ÷ ", ir.Equal: " is ", ir.NotEqual: " is not ",
	ir.Less: " is under ", ir.LessEqual: " is at most ", ir.Greater: " is over ", ir.GreaterEqual: " is at least ",
}

// cell words a table's result, keeping a number as it was typed, with its sign.
func (w *wording) cell(n *ir.Node) string {
	if text := n.Span.Text(); n.Op == ir.Const && n.Type.IsAmount() && !strings.ContainsFunc(text, func(r rune) bool { return r == '(' || r == '*' }) {
		return text
	}
	return w.phrase(n)
}

func (w *wording) phrase(n *ir.Node) string {
	if v, fixed := w.fixed(n); fixed {
		return w.world.Heap.Print(n.Type, v)
	}
	switch {
	case n.Op == ir.GetLocal:
		return names.Spaced(n.Local.Name)
	case n.Op == ir.GetGlobal:
		return names.Spaced(n.Global.Name)
	case n.Field != nil:
		return names.Spaced(n.Field.Name)
	case n.Op == ir.Call && n.Func.Title != "":
		return n.Func.Title
	case n.Op == ir.Call:
		return names.Spaced(n.Func.Name)
	case n.Op == ir.Throw:
		return w.dice(n)
	case signs[n.Op] != "":
		return w.calculation(n)
	case n.Op == ir.If:
		return w.phrase(n.Args[1]) + " if " + w.phrase(n.Args[0]) + ", otherwise " + w.phrase(n.Args[2])
	case n.Op == ir.Not:
		return "not " + w.phrase(n.Args[0])
	case n.Op == ir.Apply && n.Native.Prints:
		return strings.Join(names.Of(n.Args, w.phrase), "")
	case n.Op == ir.Apply && n.Native.Phrase != nil:
		return n.Native.Phrase(names.Of(n.Args, w.phrase))
	case n.Op == ir.Apply && len(n.Args) == 1 && n.Args[0].Span == n.Span: // only a check
		return w.phrase(n.Args[0])
	}
	return names.Spaced(n.Span.Text())
}

func (w *wording) dice(n *ir.Node) string {
	count, sides := w.phrase(n.Args[0]), w.phrase(n.Args[1])
	_, fixedCount := w.fixed(n.Args[0])
	_, fixedSides := w.fixed(n.Args[1])
	switch {
	case n.Style == ir.Percent:
		return w.phrase(n.Args[2]) + " chance"
	case n.Style == ir.Digits:
		return "d66"
	case !fixedSides:
		return "a die of " + sides
	case count == "1":
		return "d" + sides
	case fixedCount:
		return count + "d" + sides
	}
	return "a d" + sides + " for each " + count
}

func (w *wording) calculation(n *ir.Node) string {
	side := func(i int) string {
		arg, text := n.Args[i], w.phrase(n.Args[i])
		_, fixed := w.fixed(arg)
		loose := arg.Op == ir.If || (arg.Op == ir.Add || arg.Op == ir.Sub) && (n.Op == ir.Mul || n.Op == ir.Div || n.Op == ir.Sub && i == 1) ||
			(arg.Op == ir.Mul || arg.Op == ir.Div) && n.Op == ir.Div && i == 1
		if loose && !fixed {
			return "(" + text + ")"
		}
		return text
	}
	a, b := side(0), side(1)
	switch {
	case b == "0" && (n.Op == ir.Add || n.Op == ir.Sub):
		return a
	case a == "0" && n.Op == ir.Sub:
		return "-" + b
	case n.Op == ir.Add && strings.HasPrefix(b, "-") && n.Args[1].Op != ir.Add:
		return a + " - " + b[1:]
	}
	return a + signs[n.Op] + b
}

// fillIn returns what is written somewhere, with some expressions in it put into words.
func (w *wording) fillIn(at source.Span, nodes []*ir.Node) string {
	text := at.Text()
	for _, n := range nodes {
		text = strings.Replace(text, n.Span.Text(), w.phrase(n), 1)
	}
	return names.Spaced(text)
}
