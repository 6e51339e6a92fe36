package check

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

func (s *scope) axis(on syntax.Expr) *ir.Axis {
	a := &ir.Axis{Owner: s.rule.Func, On: s.value(on, nil), Doubtful: s.rule.def.Flawed}
	t := a.On.Type
	switch {
	case s.rule.Kind == ir.LadderKind:
		a.Rounding = ir.Rounding(cmp.Or(s.rule.def.Rounding.Key(), string(ir.Down)))
		a.On, a.Shift = s.amount(a.On, "a ladder"), ir.At(on.Span()).Int(0)
		if shift := s.rule.def.Shift; shift != nil {
			a.Shift = ops.Whole(s.need(shift, value.Number, "a shift"), "a shift")
		}
	case !t.IsUnknown() && !t.IsOrdered() && t.Kind != value.BoolKind:
		a.On = s.fail(s.mismatch(a.On, value.Number, "a table is looked up by a number, a word, text or yes/no"))
	}
	a.Type = a.On.Type.Bare() // the keys have their own unit
	a.Doubtful = a.Doubtful || a.Type.IsUnknown()
	return a
}

var yesNoWords = func() *value.WordSet {
	set := &value.WordSet{Name: "yes/no"}
	set.Add("no", source.Span{})
	set.Add("yes", source.Span{})
	return set
}()

// wordsOf returns the words in which values of t are typed, or nil.
func wordsOf(t *value.Type) *value.WordSet {
	if t.Kind == value.BoolKind {
		return yesNoWords
	}
	return t.Words
}

func (s *scope) key(a *ir.Axis, cell source.Span, layer int) *ir.Key {
	key := &ir.Key{Span: cell, Layer: layer}
	s.offerWordsOf(cell, a.Type, "otherwise")
	if a.Type.IsUnknown() || s.diags.Full() {
		return key
	}
	if a.Type.Kind == value.TextKind && names.Fold(cell.Text()) != "otherwise" {
		s.keyOnColumn(a.Type, cell)
		for text := range strings.SplitSeq(cell.Text(), ",") {
			only := &ir.Bound{Value: value.TextOf(strings.Trim(text, ` "“”`))}
			key.Bands = append(key.Bands, ir.Band{Low: only, High: only})
		}
		return key
	}
	before := len(*s.diags)
	if parsed, ok := s.parseKey(a, cell); ok {
		key.Otherwise = parsed.Otherwise
		s.mark(a, parsed.Mark, cell)
		for _, band := range parsed.Bands {
			key.Bands = append(key.Bands, s.band(a, band, cell))
		}
	} else if s.lacksType(a.On) && s.meantAsWord(cell) {
		s.askForParameterType((*s.diags)[len(*s.diags)-1], a.On.Local, s.setOfWord(cell))
		a.Type = value.Unknown
	}
	a.Doubtful = a.Doubtful || len(*s.diags) > before
	return key
}

func (s *scope) parseKey(a *ir.Axis, cell source.Span) (syntax.Key, bool) {
	if a.Hyphened {
		return syntax.ParseOddsKey(cell, s.diags)
	}
	return syntax.ParseKey(cell, wordsOf(a.Type), s.diags)
}

// noteOdds settles whether 1-2 among an axis's keys is odds or a range. One key such as 2-1 shows it for them all.
func noteOdds(a *ir.Axis, cells []source.Span) {
	on := a.On
	odds := a.Type.Kind == value.RatioKind || a.Type.IsAmount() && on.Effects()&ir.Throws == 0 &&
		(a.Rounding != "" || on.Op == ir.Div)
	a.Hyphened = odds && slices.ContainsFunc(cells, syntax.HasHyphenedOdds)
}

func (s *scope) mark(a *ir.Axis, mark string, cell source.Span) {
	if a.Mark != "" && mark != "" && mark != a.Mark {
		s.errorf(diag.MixedUnits, cell, "this key is in %s, but an earlier one is in %s", mark, a.Mark).
			Hintf("Units convert nothing, so use one throughout the table.")
		return
	}
	a.Mark = cmp.Or(a.Mark, mark)
}

func (s *scope) band(a *ir.Axis, written syntax.Band, cell source.Span) ir.Band {
	low := s.keyBound(a, written.Low, written.Above)
	if written.Low == written.High {
		return ir.Band{Low: low, High: low}
	}
	high := s.keyBound(a, written.High, written.Below)
	if low != nil && high != nil && low.Moving == 0 && high.Moving == 0 && value.Compare(low.Value, high.Value) > 0 {
		d := s.errorf(diag.WrongWayRound, cell, "the range %s falls", names.Short(cell.Text())).
			Hintf("Put the lower end first: %s to %s", a.Print(high.Value), a.Print(low.Value))
		swapEnds(d, written.Low.Span(), written.High.Span())
		if written.Low.Span().Text() == "00" {
			d.Hintf("00 is 100, so start from 01.").Replace(written.Low.Span(), "01")
		} else if written.High.Span().Text() == "0" && low.Value.N < 10 {
			d.Hintf("If the 0 is that of a d10, write 10.").Replace(written.High.Span(), "10")
		}
	}
	return ir.Band{Low: low, High: high}
}

func (s *scope) keyBound(a *ir.Axis, x syntax.Expr, outside bool) *ir.Bound {
	bound := &ir.Bound{Outside: outside}
	switch x := x.(type) {
	case *syntax.Literal:
		bound.Value = x.Value
		a.Ratios = a.Ratios || x.Type == value.Ratio
	case *syntax.Ident:
		bound.Value, _ = wordsOf(a.Type).Find(x.Name.Text)
		s.noteWordOf(x.Name.Span, a.Type)
	case *syntax.Paren:
		n := s.value(x.X, a.Type)
		a.Ratios = a.Ratios || n.Type == value.Ratio
		if n.Type.Kind == value.PercentKind && a.Type.IsNumber() {
			n = n.As(value.Number) // a percent sign on a key is only a mark
		}
		n = s.output(s.fit(n, a.Type, "this key").As(n.Type), "a key")
		n.Span = x.Span()
		a.Doubtful = a.Doubtful || n.Op == ir.Broken
		a.Moving = append(a.Moving, n)
		bound.Moving = len(a.Moving)
	default:
		return nil
	}
	return bound
}

// rungs checks a ladder's keys, and puts each amendment's rungs in their places.
func (s *scope) rungs(a *ir.Axis, rows []*chartRow) []*chartRow {
	for _, row := range rows {
		if bands := row.key.Bands; !a.Doubtful && (len(bands) != 1 || bands[0].Low != bands[0].High) {
			s.errorf(diag.RangeAsRung, row.Cells[0], "a rung is one number, and %s is not",
				names.Short(row.Cells[0].Text())).
				Hintf("Give the value at which the rung starts. For ranges, use a table.")
			a.Doubtful = true
		}
	}
	if a.Doubtful {
		return rows
	}
	var ladder []*chartRow
	for _, row := range rows {
		rung := row.key.Bands[0].Low
		i := -1
		if row.layer > 0 {
			i = slices.IndexFunc(ladder, func(other *chartRow) bool {
				bound := other.key.Bands[0].Low
				return bound.Moving == 0 && rung.Moving == 0 && value.Compare(bound.Value, rung.Value) >= 0 || other.Cells[0].Text() == row.Cells[0].Text()
			})
		}
		switch {
		case i < 0:
			ladder = append(ladder, row)
		case ladder[i].layer < row.layer && value.Equal(ladder[i].key.Bands[0].Low.Value, rung.Value):
			ladder[i] = row
		default:
			ladder = slices.Insert(ladder, i, row)
		}
	}
	return ladder
}
