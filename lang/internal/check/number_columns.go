package check

import (
	"slices"
	"strings"
	"unicode"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// A columnReader checks the cells of one column. If they are printed numbers, it gathers how they print.
type columnReader struct {
	*scope
	t        *value.Type
	notation numeral.Notation
	unit     numeral.Unit
	unitCell source.Span   // the first with a unit
	gaps     []source.Span // the dashes and empty cells
}

// readColumn starts on some cells of type t.
func (s *scope) readColumn(t *value.Type, cells []source.Span) *columnReader {
	r := &columnReader{scope: s, t: t.Bare()}
	if !t.IsAmount() || !slices.ContainsFunc(cells, isPrinted) {
		return r
	}
	seen := numeral.Notations{}
	for _, cell := range cells {
		seen.Add(cell.Text())
	}
	r.notation = seen.Or(numeral.DecimalPoint)
	r.t = &value.Type{Kind: t.Kind, Range: t.Range, Printing: new(value.Printing)}
	return r
}

// isPrinted reports whether a cell among numbers is written otherwise than the language would write it.
func isPrinted(cell source.Span) bool {
	return asPrinted(cell) && syntax.ShapeOf(cell) == syntax.Prose || losesForm(cell)
}

func (r *columnReader) cell(cell source.Span) *ir.Node {
	if r.t.Printing == nil || r.diags.Full() {
		return r.scope.cell(cell, r.t)
	}
	if syntax.ShapeOf(cell) == syntax.Empty {
		r.gaps = append(r.gaps, cell)
	}
	var n *ir.Node
	if p, ok := r.parse(cell); ok {
		r.noteUnit(p.Unit, cell)
		n = r.need(p.Expr, r.t, "this cell")
	} else {
		n = r.scope.cell(cell, r.t)
	}
	if n.Op == ir.Broken {
		return n
	}
	if n.Op == ir.Const && syntax.ShapeOf(cell) != syntax.Empty && !strings.Contains(cell.Text(), "{") {
		r.t.Printing.Spell(n.Value, cell.Text())
	}
	whole := *n // a sheet prints the cell from its span
	whole.Span = cell
	whole.Type = r.t
	return &whole
}

// parse reads a cell that is not in the language's own form.
func (r *columnReader) parse(cell source.Span) (syntax.Printed, bool) {
	if syntax.ShapeOf(cell) != syntax.Prose {
		return syntax.Printed{}, false
	}
	return syntax.ParsePrinted(cell, r.notation, r.diags)
}

func (r *columnReader) noteUnit(unit numeral.Unit, cell source.Span) {
	switch {
	case unit == "":
	case r.unit == "":
		r.unit = unit
		r.unitCell = cell
	case !unit.Is(r.unit):
		r.errorf(diag.MixedUnits, cell, "%s and %s are in different units", r.unitCell.Text(), cell.Text()).
			See(r.unitCell, "").Hintf("Units convert nothing, so use one throughout the column.")
	case len(unit) > len(r.unit): // of "1 move" and "2 moves", the plural suits any other number
		r.unit = unit
	}
}

// finish returns the column's type, once all its cells have been read.
func (r *columnReader) finish() *value.Type {
	if r.t.Printing == nil {
		return r.t
	}
	r.t.Printing.Unit = string(r.unit)
	if r.unit.Is(numeral.Score) {
		for _, gap := range r.gaps {
			r.errorf(diag.AmbiguousCell, gap, "among scores such as %s, this cell would be 0, which every throw reaches",
				r.unitCell.Text()).Advise(numeral.DashAmongScores)
		}
	}
	return r.t
}

// keepPrinting gives a table's old kind of row the way of printing that its latest version has.
func keepPrinting(old, row *value.Record) {
	for i, field := range old.Fields {
		if now := row.Fields[i].Type; now.Printing != field.Type.Printing && now.Kind == field.Type.Kind {
			field.Type = &value.Type{Kind: now.Kind, Range: field.Type.Range, Printing: now.Printing}
		}
	}
}

// unitOnce leaves the unit off a number in some text, if the words after it begin with that unit: "{delay} moves".
func unitOnce(n *ir.Node, after []syntax.Expr) *ir.Node {
	if n.Type.Printing == nil || n.Type.Printing.Unit == "" || len(after) == 0 {
		return n
	}
	chars, ok := after[0].(*syntax.Chars)
	if !ok {
		return n
	}
	next := []rune(strings.TrimLeft(chars.Text, " "))
	end := slices.IndexFunc(next, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		end = len(next)
	}
	word := next[:min(max(end, 1), len(next))] // or else one mark
	if numeral.Unit(word).Is(numeral.Unit(n.Type.Printing.Unit)) {
		return n.As(n.Type.Bare())
	}
	return n
}
