package stdlib

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

var recordBuiltins = []*Builtin{
	{
		Name: "copy", Usage: "copy(first(units))", params: []string{"record"},
		Help: "A separate record, whose fields start as those of this one.",
		lower: func(c call) *ir.Node {
			original := c.Check(0, c.hint)
			if original.Type.Kind != value.RecordKind {
				return c.wrong(original, "one record")
			}
			s := c.Steps()
			return s.Give(c.Node(ir.New, original.Type, c.Fields(s.Hold(original))...))
		},
	},
}

// warnOfOneRecord is for copies(n, record), which holds that very record n times.
func (c call) warnOfOneRecord(n, record *ir.Node) {
	if n.Type.IsUnknown() || n.Op == ir.Const && n.Value.N < 2 {
		return
	}
	count, counter := n.Span.Text(), ""
	if strings.HasPrefix(names.Fold(count), "if ") {
		count = "(" + count + ")"
	}
	if slices.ContainsFunc(record.Borrowed(), func(l *ir.Local) bool { return l.Name == "it" }) {
		counter = "each_copy in " // so that `it` keeps its meaning
	}
	separate := func(count, record string) string { return "map(" + counter + "1.." + count + ", copy(" + record + "))" }
	c.Report(diag.SharedRecord.Warnf(source.Span(c.At),
		"this list holds the same %s in every place, so a change to one is a change to all", record.Type).
		Hintf("For separate ones, write %s.", separate(names.Short(count), names.Short(record.Span.Text()))).
		Replace(source.Span(c.At), separate(count, record.Span.Text())))
}
