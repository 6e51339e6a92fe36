package check

import (
	"math"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A place is somewhere that `set` can store a value.
type place struct {
	t   *value.Type // with its range
	get *ir.Node
	put func(v *ir.Node) *ir.Node
}

func (s *scope) set(x *syntax.Set) *ir.Node {
	at := ir.At(x.Span())
	steps := at.Steps()
	p := s.place(x.Place, steps)
	if p == nil || p.t.IsUnknown() {
		s.value(x.Value, value.Unknown)
		return at.Do()
	}
	v := s.value(x.Value, p.t.Unbounded())
	if x.Op == "+=" && p.t.Range != nil && p.t.Range.High == math.MaxInt64 && v.Op == ir.Const && v.Type.IsNumber() && v.Value.Plain() && v.Value.N >= 0 {
		// A counter that only rises cannot leave its range, and without the check the odds can leave it out.
		return steps.Give(p.put(s.sum(at, "+", p.get, v)))
	}
	if x.Op != "=" {
		v = s.sum(at, x.Op[:1], p.get, v)
	}
	return steps.Give(p.put(s.fit(v, p.t, names.Short(x.Place.Span().Text()))))
}

// place checks the left of a `set`. What must be worked out first is added to steps.
func (s *scope) place(x syntax.Expr, steps *ir.Steps) *place {
	at := ir.At(x.Span())
	switch x := s.apart(x).(type) {
	case *syntax.Ident:
		return s.namedPlace(x.Name)
	case *syntax.Member:
		record := steps.Hold(s.owner(x))
		field := s.field(record, x.Name)
		if field == nil {
			return nil
		}
		if record.Type.Kind == value.RowKind {
			s.errorf(diag.CannotSet, x.Span(), "a table's row cannot be changed").
				Hintf("Copy the result with `let`, and change the copy.")
			return nil
		}
		return &place{s.fieldType(field), s.fieldOf(at, record, field), func(v *ir.Node) *ir.Node {
			n := at.Node(ir.SetField, value.Nothing, record, v)
			n.Field = field
			return n
		}}
	case *syntax.Index:
		return s.itemPlace(x, steps)
	case *syntax.Bad:
		s.salvage(x)
		return nil
	}
	s.errorf(diag.CannotSet, x.Span(), "%s cannot be set", names.Short(x.Span().Text())).
		Hintf("`set` changes a name, a field or an item of a list.")
	return nil
}

func (s *scope) namedPlace(name syntax.Name) *place {
	at := ir.At(name.Span)
	s.offerValues(name, nil)
	if local := s.local(name.Text); local != nil {
		return &place{local.Type, s.ident(name, nil), func(v *ir.Node) *ir.Node { return at.Set(local, v) }}
	}
	def := s.merged.Find(layers.Values, name)
	s.noteDef(name, def)
	switch {
	case def == nil && s.terse():
		s.errorf(diag.UnknownName, name.Span, "there is nothing called %s to set", name.Text)
		return nil
	case def == nil && s.lacksPart(name, layers.Values) != nil:
		s.diags.Add(s.lacksPart(name, layers.Values))
		return nil
	case def == nil && (s.setCalled(name) != nil || len(s.setsOf(name)) > 0 || s.merged.Find(layers.Called, name) != nil):
		s.errorf(diag.CannotSet, name.Span, "%s is part of the rules, so it cannot be set", name.Text).
			Hintf("`set` changes state, an input, a parameter or a name made by `let`.")
		return nil
	case def == nil:
		d := s.errorf(diag.UnknownName, name.Span, "there is nothing called %s to set", name.Text).
			Hintf("Make it first with `let`, or declare it as `state` to keep it through the game.")
		s.suggestValue(d, name)
		return nil
	case def.Keyword == "setting":
		s.fixedSetting(name.Span, def)
		return nil
	}
	g := s.globalOf(def)
	return &place{s.typeOf(g.declared), s.getGlobal(at, def), func(v *ir.Node) *ir.Node {
		n := at.Node(ir.SetGlobal, value.Nothing, v)
		n.Global = g.Global
		return n
	}}
}

func (s *scope) fixedSetting(at source.Span, def *layers.Def) {
	d := s.errorf(diag.CannotSet, at, "%s is a setting, which is fixed during a game", def.Name.Text).
		Hintf("If it must change, declare it as `state`.")
	if s.example != nil {
		d.Hintf("Start the example with: given %s = VALUE", def.Name.Text)
	}
}

func (s *scope) itemPlace(x *syntax.Index, steps *ir.Steps) *place {
	at, list := ir.At(x.Span()), s.place(x.X, steps)
	if list == nil || list.t.IsUnknown() {
		return nil
	}
	if list.t.Kind != value.ListKind {
		s.diags.Add(ops.Mismatch(list.get, "`[…]` needs a list", "Take the square brackets off."))
		return nil
	}
	if runOf(x) != nil {
		s.errorf(diag.CannotSet, x.Span(), "a run of items cannot be changed").
			Hintf("Change the whole list, or one item at a time.")
		return nil
	}
	key := s.indexKey(list.get, x.I)
	if key.Type.Kind == value.TextKind {
		key = ops.PlaceOf(at, list.get, key)
	} else if key.Type.Kind == value.RecordKind {
		key = ops.PlaceOfTwin(at, list.get, key)
	}
	key = steps.Hold(key)
	return &place{list.t.Item, ops.ItemAt(at, list.get, key), func(v *ir.Node) *ir.Node {
		held := at.Steps()
		return held.Give(list.put(ops.WithItem(at, list.get, key, held.Hold(v))))
	}}
}

// cannotTakeFrom explains why a built-in cannot take items out of x, unless x is a place or `set` says it as well.
func (s *scope) cannotTakeFrom(x syntax.Expr, builtin string) *diag.Diagnostic {
	text, why := names.Short(x.Span().Text()), "is worked out afresh each time"
	hint := "Name it first with `let`, or with `state` to keep it through the game."
	switch x := x.(type) {
	case *syntax.Member, *syntax.Bad:
		return nil
	case *syntax.Index:
		return s.cannotTakeFrom(x.X, builtin)
	case *syntax.Ident:
		local, def := s.local(x.Name.Text), s.merged.Find(layers.Values, x.Name)
		switch {
		case local != nil && s.inHand[local]:
			why, hint = "is only a copy of the item in hand", "Go through the places, as in hands[1], or keep each in a record."
		case local == nil && def != nil && def.Keyword == "setting":
			why, hint = "is a setting, which is fixed during a game", "Declare it as `state`."
		case local == nil && def == nil && s.hasMeaning(x.Name):
			why = "is part of the rules"
		default:
			return nil
		}
	}
	return diag.CannotSet.Errorf(x.Span(), "%s takes items out of a list, but %s %s", builtin, text, why).
		Hintf("%s To leave the list as it is, use pick.", hint)
}

// midway marks the storing of a value as done by a call, in the middle of an expression.
func midway(store *ir.Node, call source.Span) *ir.Node {
	last := store
	for last.Op == ir.Block {
		last = last.Args[len(last.Args)-1]
	}
	last.Span = call
	if last.Op == ir.SetLocal {
		last.Style = ir.Midway
	}
	return store
}
