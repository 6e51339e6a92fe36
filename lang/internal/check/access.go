package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

func (s *scope) member(x *syntax.Member) *ir.Node {
	at := ir.At(x.Span())
	if owner, ok := x.X.(*syntax.Ident); ok {
		if s.isBase(owner) {
			return s.baseValue(x)
		}
		if n := s.qualifiedWord(owner.Name, x); n != nil {
			return n
		}
		if s.offerOnTurn(owner.Name, x.Name) {
			return at.Broken()
		}
		if def := s.merged.Find(layers.Called, owner.Name); def != nil && x.Name.Key() == "on_turn" && s.local(owner.Name.Text) == nil {
			d := diag.NeedsBrackets.Errorf(x.Span(), "on_turn needs the turn in brackets")
			if s.isValue(syntax.Name{Text: "turn", Span: x.Span()}) {
				d.Replace(x.Span().After(), "(turn)")
			}
			return s.fail(d.Hintf("Write %s(turn).", x.Span().Text()))
		}
	}
	if d := s.misspeltPart(x); d != nil {
		return s.fail(d)
	}
	owner := s.owner(x)
	if field := s.field(owner, x.Name); field != nil {
		return s.fieldOf(at, owner, field)
	}
	return at.Broken()
}

// owner checks what stands before a field's name. In a typed command that may be a record's name, as in Line.stands.
func (s *scope) owner(x *syntax.Member) *ir.Node {
	ident, isName := x.X.(*syntax.Ident)
	if !isName || s.find == nil || s.hasMeaning(ident.Name) {
		return s.value(x.X, nil)
	}
	var found []*ir.Node
	for _, kind := range s.Program.Records {
		if kind.Record.NameField() == nil || kind.Record.Field(x.Name.Text) == nil {
			continue
		}
		if record, err := s.find(kind, ident.Name.Text); err == nil {
			found = append(found, ir.At(ident.Span()).Const(kind, record))
		}
	}
	if len(found) != 1 {
		return s.value(x.X, nil)
	}
	return found[0]
}

// fieldOf reads a field of a record or a row.
func (s *scope) fieldOf(at ir.At, owner *ir.Node, field *value.Field) *ir.Node {
	t := s.fieldType(field).Unbounded()
	if owner.Type.Kind == value.RowKind {
		return ops.Cell(at, owner, field).As(t)
	}
	n := at.Node(ir.GetField, t, owner)
	n.Field = field
	return n
}

// qualifiedWord checks such as quality.raw. It returns nil if x is not of that form.
func (s *scope) qualifiedWord(setName syntax.Name, x *syntax.Member) *ir.Node {
	set := s.setCalled(setName)
	if set == nil {
		return nil
	}
	if s.isValue(setName) && s.ident(setName, nil).Type.Record != nil {
		return nil
	}
	s.noteSet(setName)
	s.offerWordsOf(x.Name.Span, set)
	switch {
	case set.IsUnknown():
		return ir.At(x.Span()).Broken()
	case s.isWordOf(x.Name, set):
		n := s.word(ir.At(x.Span()), set, x.Name)
		s.noteWordOf(x.Name.Span, set)
		return n
	}
	d := diag.UnknownWord.Errorf(x.Name.Span, "%s is not a word of %s", x.Name.Text, set)
	return s.fail(suggestOrList(d, set.Words.Words, "Its words are"))
}

// field finds a field of a record or row, or reports why there is none and returns nil.
func (s *scope) field(owner *ir.Node, name syntax.Name) *value.Field {
	t := owner.Type
	s.offerFields(name.Span, t)
	if t.Record != nil {
		field := t.Record.Field(name.Text)
		s.noteField(name.Span, t, field)
		if field == nil && !t.Record.Incomplete {
			d := s.errorf(diag.UnknownField, name.Span, "%s has no field called %s", t, name.Text)
			suggestOrList(d, t.Record.FieldNames(), "Its fields are")
		}
		return field
	}
	if t.IsUnknown() {
		return nil
	}
	if s.lacksType(owner) {
		if s.explained[owner.Local] {
			return nil
		}
		s.explained[owner.Local] = true
	}
	d := s.errorf(diag.UnknownField, name.Span, "%s is %s, which has no field called %s",
		names.Short(owner.Span.Text()), t.Describe(), name.Text)
	switch {
	case s.lacksType(owner):
		s.askForParameterType(d, owner.Local, s.recordWith(name))
	case t.Kind == value.ListKind:
		d.Hintf("For each item's, write map(%[1]s, it.%[2]s). For how many there are, write count(%[1]s).",
			names.Short(owner.Span.Text()), name.Text)
	case owner.Op == ir.Call && (owner.Func.Kind == ir.TableKind || owner.Func.Kind == ir.LadderKind):
		d.Hintf("A table with one result gives that result itself, so leave off .%s", name.Text)
		if dot := name.Span.Slice(-1, 0); dot.Text() == "." {
			d.Replace(dot.To(name.Span), "")
		}
	default:
		d.Hintf("Only records, and rows of tables, have fields.")
	}
	return nil
}

// recordWith returns a record that has some field, or Unknown.
func (s *scope) recordWith(field syntax.Name) *value.Type {
	for _, t := range s.Program.Records {
		if t.Record.Field(field.Text) != nil {
			return t
		}
	}
	return value.Unknown
}

func (s *scope) index(x *syntax.Index) *ir.Node {
	at := ir.At(x.Span())
	list, _ := s.items(x.X, nil, "`[…]`")
	if run := runOf(x); run != nil {
		from, to := s.position(s.value(run.X, nil)), s.need(run.Y, value.Number, "a position in a list")
		if unknown(list, from, to) {
			return at.Broken()
		}
		return ops.Run(at, list, from, to)
	}
	switch key := s.indexKey(list, x.I); {
	case unknown(list, key):
		return at.Broken()
	case key.Type.Kind == value.TextKind:
		return ops.Named(at, list, key)
	case key.Type.Kind == value.RecordKind:
		return ops.TwinAmong(at, list, key)
	default:
		return ops.ItemAt(at, list, key)
	}
}

// runOf returns the range in such as xs[2..4], or nil.
func runOf(x *syntax.Index) *syntax.Binary {
	if run, ok := syntax.Bare(x.I).(*syntax.Binary); ok && run.Op == ".." {
		return run
	}
	return nil
}

// indexKey checks what is in square brackets: a position, the name of a record, or its twin.
func (s *scope) indexKey(list *ir.Node, x syntax.Expr) *ir.Node {
	if list.Type.IsUnknown() {
		return s.value(x, value.Unknown)
	}
	if record := list.Type.Item.Record; record != nil && list.Type.Item.Kind == value.RecordKind && record.NameField() != nil {
		key := s.value(x, value.Text)
		if key.Type.Kind == value.TextKind || isTwinKey(list, key) {
			return key
		}
		if key.Type.Kind == value.WordKind {
			return ops.Format(ir.At(key.Span), key)
		}
		return s.position(key)
	}
	key := s.value(x, nil)
	if isTwinKey(list, key) {
		return key
	}
	return s.position(key)
}

func isTwinKey(list, key *ir.Node) bool {
	return key.Type.Kind == value.RecordKind && value.MayBeTwins(key.Type, list.Type.Item)
}

func (s *scope) position(key *ir.Node) *ir.Node {
	if key = s.fit(key, value.Number, "a position in a list"); key.Op == ir.Const && key.Value.Sign() <= 0 {
		return s.fail(diag.NoSuchItem.Errorf(key.Span, "a list has no item %s", value.Decimal(key.Value)).
			Hintf("The first is [1], and last(list) gives the last."))
	}
	return key
}

func (s *scope) isBase(x *syntax.Ident) bool {
	return x.Name.Key() == "base" && !s.isValue(x.Name) && s.setCalled(x.Name) == nil
}

// beneath finds the version of a name that lies under the layer that asks.
func (s *scope) beneath(space layers.Space, name syntax.Name) *layers.Def {
	s.offerBeneath(name, space)
	if def := s.merged.Beneath(space, name); def != nil {
		s.noteBeneath(name, def)
		return def
	}
	if d := s.lacksPart(name, space); d != nil {
		s.diags.Add(d)
		return nil
	}
	if called := s.merged.Find(layers.Called, name); space == layers.Values && called != nil {
		d := s.errorf(diag.NeedsBrackets, name.Span, "base.%s needs brackets when it is used", name.Text)
		s.offerCall(d.Hintf("Write base.%s(…).", name.Text), name.Text, called.First().Params)
		return nil
	}
	d := s.errorf(diag.NothingBeneath, name.Span, "no ruleset beneath this one declares %s", name.Text).
		Hintf("base.NAME is for a variant, to use the version that it replaces.")
	known := s.merged.Names(space, name.Span)
	suggest(d, name.Span, slices.DeleteFunc(known, func(n string) bool { return n == name.Text }))
	return nil
}

func (s *scope) baseValue(x *syntax.Member) *ir.Node {
	at, def := ir.At(x.Span()), s.beneath(layers.Values, x.Name)
	if def == nil {
		return at.Broken()
	}
	if s.merged.IsTop(def) {
		return s.getGlobal(at, def)
	}
	if f := s.valueOf(s.globalOf(def).declared); f != nil && def.Keyword == "setting" {
		return at.Value(f).As(f.Result.Unbounded())
	}
	return s.fail(diag.NothingBeneath.Errorf(x.Span(), "only a setting or a rule has a version beneath").
		Hintf("Write %s alone.", x.Name.Text).Replace(x.Span(), x.Name.Text))
}

func (s *scope) getGlobal(at ir.At, def *layers.Def) *ir.Node {
	g := s.globalOf(def)
	n := at.Node(ir.GetGlobal, s.typeOf(g.declared).Unbounded())
	n.Global = g.Global
	return n
}
