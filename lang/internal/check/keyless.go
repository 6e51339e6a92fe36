package check

import (
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// A table with no `on` is given one here, with keys to suit, so that whatever runs, weighs or
// prints a table meets only one kind.

func (s *scope) madeAxis(picking ir.Picking) *ir.Axis {
	return &ir.Axis{Owner: s.rule.Func, Picking: picking, Type: value.Number, Doubtful: s.rule.def.Flawed}
}

// overlay puts each row of an amendment in the place of the earlier one that it repeats. Its other
// rows go above those of the earlier layers, or else below.
func overlay(rows []*chartRow, identity func(*chartRow) string, onTop bool) []*chartRow {
	var merged []*chartRow
	for len(rows) > 0 {
		places := map[string]int{}
		for i, row := range slices.Backward(merged) {
			places[identity(row)] = i
		}
		var added []*chartRow
		for layer := rows[0].layer; len(rows) > 0 && rows[0].layer == layer; rows = rows[1:] {
			if i, repeats := places[identity(rows[0])]; repeats && merged[i].layer < layer {
				merged[i] = rows[0]
			} else {
				added = append(added, rows[0])
			}
		}
		if onTop {
			merged = append(added, merged...)
		} else {
			merged = append(merged, added...)
		}
	}
	return merged
}

// conditionIn returns a condition less any braces about it, which it does not need.
func conditionIn(row *chartRow) source.Span {
	cell := row.Cells[0]
	if syntax.ShapeOf(cell) == syntax.Braced {
		return cell.Slice(1, len(cell.Text())-1).Trim()
	}
	return cell
}

func conditionWording(row *chartRow) string { return syntax.Wording(conditionIn(row)) }

// conditions checks the keys of a `when` table, which is looked up on the index of the first that holds.
func (s *scope) conditions(rows []*chartRow) (*ir.Axis, []*chartRow) {
	a, at := s.madeAxis(ir.ByCondition), ir.At(s.rule.Span)
	if len(rows) == 0 {
		return a, nil
	}
	rows = overlay(rows, conditionWording, true)
	seen := map[string]*chartRow{}
	for i, row := range rows {
		cell, wording := conditionIn(row), conditionWording(row)
		index := &ir.Bound{Value: value.Int(int64(i))}
		row.key = &ir.Key{Span: cell, Bands: []ir.Band{{Low: index, High: index}}}
		last := i == len(rows)-1
		switch {
		case seen[wording] != nil:
			s.errorf(diag.TwoRowsForValue, cell, "an earlier row has this condition, so this one is never taken").
				See(seen[wording].Cells[0], "").Hintf("Keep one of them.")
		case wording == "otherwise" && !last:
			s.errorf(diag.OutOfPlace, cell, "no row under `otherwise` could ever be taken").
				Hintf("Move this row to the end of the table.")
		case wording == "otherwise":
		case last && (wording == "else" || wording == "default"):
			s.errorf(diag.NoRowForValue, cell, "the last row of a `when` table is `otherwise`").
				Hintf("Write: otherwise").Replace(cell, "otherwise")
		case cell.Text() == "":
			s.errorf(diag.MalformedRow, row.Span, "this row has no condition").
				Hintf("Give it one, or write `otherwise` if it is the last.")
		default:
			row.key.When = s.output(s.condition(syntax.ParseExpr(cell, s.diags)), "a row's condition")
			if last && seen["otherwise"] == nil && !a.Doubtful {
				s.errorf(diag.NoRowForValue, cell, "%s needs a last row for when no condition holds", s.rule.Name).
					Hintf("Add a row under this one, with `otherwise` as its condition.")
			}
		}
		seen[wording] = row
	}
	a.On = at.Int(int64(len(rows) - 1))
	for i, row := range slices.Backward(rows) {
		if row.key.When != nil {
			a.On = at.Node(ir.If, value.Number, row.key.When, at.Int(int64(i)), a.On)
		}
	}
	return a, rows
}

// shares gives each row its run of faces on one die. An amendment changes the row whose first result it repeats.
func (s *scope) shares(picking ir.Picking, rows []*chartRow) (*ir.Axis, []*chartRow) {
	a := s.madeAxis(picking)
	if len(rows) == 0 {
		return a, nil
	}
	at := ir.At(rows[0].Span) // the rule's own place is that of its last amendment
	rows = overlay(rows, func(row *chartRow) string { return names.Fold(row.whole.Cells[1].Text()) }, false)
	// The faces given out so far are those of the fixed weights, and those of the weights in braces.
	var fixed int64
	var moving *ir.Node
	total, passed := at.Int(0), &ir.Bound{Value: value.Int(0)}
	for _, row := range rows {
		weight := at.Int(1)
		if picking == ir.ByWeight {
			weight = s.weight(row.Cells[0])
		}
		switch {
		case unknown(weight):
			a.Doubtful = true
		case weight.Op == ir.Const:
			fixed += weight.Value.N
		case moving == nil:
			moving = weight
		default:
			moving = at.Node(ir.Add, value.Number, moving, weight)
		}
		reached := &ir.Bound{Value: value.Int(fixed)}
		if total = at.Int(fixed); moving != nil {
			total = at.Node(ir.Add, value.Number, moving, total)
			a.Moving = append(a.Moving, total)
			reached.Moving = len(a.Moving)
		}
		above := &ir.Bound{Value: passed.Value, Moving: passed.Moving, Outside: true}
		row.key = &ir.Key{Span: row.Cells[0], Weight: weight, Bands: []ir.Band{{Low: above, High: reached}}}
		passed = reached
	}
	if moving == nil && !a.Doubtful && (fixed < 1 || fixed > limit.Sides) {
		s.errorf(diag.OutOfRange, s.rule.Span, "the weights of %s come to %d, and a die has from 1 to %d faces",
			s.rule.Name, fixed, limit.Sides).Hintf("Give each row its number of faces, as in 3, 2 and 1 for a d6.")
		a.Doubtful = true
	}
	if moving != nil {
		total = s.fit(total, wholeFrom(1, limit.Sides), "the sum of the weights of "+s.rule.Name)
	}
	a.On = at.Node(ir.Throw, value.Number, at.Int(1), total)
	return a, rows
}

func wholeFrom(low, high int64) *value.Type {
	return &value.Type{Kind: value.NumberKind, Range: &value.Range{Low: low, High: high}}
}

// weight checks a row's share of the die. A percent sign is only a mark, so 25% is 25 faces.
func (s *scope) weight(cell source.Span) *ir.Node {
	at := ir.At(cell)
	switch syntax.ShapeOf(cell) {
	case syntax.Braced:
		n := s.output(s.need(syntax.ParseCell(cell, s.diags), value.Number, "a weight"), "a weight")
		return s.fit(n, wholeFrom(0, math.MaxInt64), "a weight").As(value.Number)
	case syntax.Empty:
		if cell.Text() != "" {
			return at.Int(0)
		}
	}
	t, v, err := value.ParseAmount(strings.TrimSuffix(cell.Text(), "%"))
	if err != nil || t != value.Number || !v.Plain() || v.N < 0 || v.N > limit.Sides {
		return s.fail(diag.OutOfRange.Errorf(cell, "a weight is a whole number of faces, and %s is not",
			names.Quote(cell.Text())).
			Hintf("Write a number such as 3, or a setting in braces, as in {rain}."))
	}
	return at.Int(v.N)
}
