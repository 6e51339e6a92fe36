// Package ops builds the nodes for the language's operators, and holds the Go behind them.
// The checker, the built-ins and the odds all lower their own forms to these.
package ops

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

type values = []value.Value

func styled(n *ir.Node, style ir.Style) *ir.Node {
	n.Style = style
	return n
}

// Format joins values, as they print, into a text.
func Format(at ir.At, parts ...*ir.Node) *ir.Node {
	switch {
	case len(parts) == 0:
		return at.Text("")
	case len(parts) == 1 && parts[0].Op == ir.Const && parts[0].Type.Kind == value.TextKind:
		return at.Const(value.Text, parts[0].Value)
	case len(parts) == 1 && parts[0].Type.Kind == value.TextKind:
		return parts[0].As(value.Text)
	}
	return at.Apply(format, value.Text, parts...)
}

var format = &ir.Native{Safe: true, Prints: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	var text value.Phrase
	length := 0
	for i, v := range args {
		if length = text.Add(c.Heap, c.Node.Args[i].Type, v); length > limit.Text {
			return v, value.Overflow("this text is over the limit of %d MB", limit.Text>>20).
				Hintf("Say it in shorter pieces.")
		}
	}
	c.Steps -= int64(length / 16)
	return text.Text(), nil
}}

// Mismatch makes the error for a value of the wrong type. If a cell made it text, the error points there.
func Mismatch(found *ir.Node, needs, hint string) *diag.Diagnostic {
	found.Type.UseAsNumber() // if it can be read so, the rules are checked again and this error is dropped
	what := names.Short(found.Span.Text())
	if found.Type.Kind == value.NothingKind {
		return diag.WrongType.Errorf(found.Span, "%s, but %s gives no value", needs, what).
			Hintf("A procedure gives a value with `return`.")
	}
	if cell := found.Type.Because; cell.File != nil {
		return diag.WrongType.Errorf(cell, "%s makes this column text, but %s", names.Quote(cell.Text()), needs).
			See(found.Span, "used here").
			Hintf("Correct the cell, so that the column holds one kind of thing.")
	}
	return diag.WrongType.Errorf(found.Span, "%s, but %s is %s", needs, what, found.Type.Describe()).Advise(hint)
}

// Safe makes a Native that cannot fail.
func Safe(run func(c *ir.Context, args values) value.Value) *ir.Native {
	return &ir.Native{Safe: true, Run: func(c *ir.Context, args values) (value.Value, error) { return run(c, args), nil }}
}
