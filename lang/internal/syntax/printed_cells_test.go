package syntax

import (
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
)

func FuzzPrinted(f *testing.F) {
	for _, cell := range []string{`4+`, `2D6+1"`, `(d6 + 1) x 1,000 men`, `-1½ cm`, `{range}"`, `10:30`, `12½%`, ``} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell := (&source.File{Text: text}).Whole().Trim()
		var diags diag.List
		p, ok := ParsePrinted(cell, numeral.DecimalPoint, &diags)
		if !ok && len(diags) > 0 {
			t.Errorf("%q is no number, yet it left %v", text, diags)
		}
		if ok && (p.Expr.Span().Start < cell.Start || p.Expr.Span().End > cell.End) {
			t.Errorf("the number in %q lies outside it", text)
		}
	})
}
