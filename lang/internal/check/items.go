package check

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// An itemName is what a call or a `show` calls the item in hand. The zero itemName is `it`.
type itemName struct {
	name   syntax.Name
	alsoIt bool
}

// nameItems splits such as `face in 1..6`, where a list is needed, into the name and the list.
// A list made by `u in units where …` lends its name as well as `it`, unless the name has a meaning already.
func (s *scope) nameItems(x syntax.Expr) (itemName, syntax.Expr) {
	if where, ok := x.(*syntax.Where); ok && !s.hasMeaning(where.Name) {
		return itemName{name: where.Name, alsoIt: true}, x
	}
	if in, ok := x.(*syntax.Binary); ok && in.Op == "in" {
		if ident, ok := in.X.(*syntax.Ident); ok {
			return itemName{name: ident.Name}, in.Y
		}
	}
	return itemName{}, x
}

// nameThrow checks what is thrown again, which may be named as in `score in d6`.
// Any type can be thrown, so `wanted in roll(2, d6)` is still a test wherever it can be one.
func (s *scope) nameThrow(x syntax.Expr, hint *value.Type) (itemName, *ir.Node) {
	item, thrown := s.nameItems(x)
	in, named := x.(*syntax.Binary)
	if thrown == x || !named || !s.hasMeaning(item.name) && s.find == nil {
		return item, s.expr(thrown, hint)
	}
	var sought *ir.Node
	if !s.vague(in.X, map[*value.Type]int{}, new(int)) {
		sought = s.value(in.X, nil)
		hint = value.List(sought.Type)
	}
	n := s.expr(thrown, hint)
	if n.Type.Item == nil || sought == nil && !s.hasMeaning(item.name) && n.Type.Item.Kind != value.RecordKind {
		return item, n
	}
	if sought == nil {
		sought = s.value(in.X, n.Type.Item)
	}
	if unknown(s.fit(sought, n.Type.Item, "to be in this list, it")) {
		return itemName{}, ir.At(x.Span()).Broken()
	}
	return itemName{}, ops.In(ir.At(x.Span()), sought, n)
}

// hasMeaning reports whether a name stands for a value, a word or a set of words.
func (s *scope) hasMeaning(name syntax.Name) bool {
	return s.isValue(name) || len(s.setsOf(name)) > 0 || s.setCalled(name) != nil
}

// withItem runs check with the item in hand in view.
func (s *scope) withItem(item itemName, it *ir.Local, check func()) {
	switch key := item.name.Key(); {
	case item.alsoIt:
		if s.notes != nil {
			s.notes.lent[it] = item.name
		}
		s.locals[key] = append(s.locals[key], it)
		defer func() { s.locals[key] = s.locals[key][:len(s.locals[key])-1] }()
	case key != "":
		it.Name = item.name.Text
		it.Span = item.name.Span
	}
	s.inHand[it] = true
	s.within(check, it)
}
