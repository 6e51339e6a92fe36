package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A declared is a global, a field or a parameter: something with a type, a value, or both.
type declared struct {
	syntax.Field
	like *declared // it has the type of this one, if it states none

	t        *value.Type
	value    *ir.Func
	typing   bool
	checking bool
}

// typeOf returns the type that d states, or else that of its value.
func (c *Checker) typeOf(d *declared) *value.Type {
	if d.t != nil {
		return d.t
	}
	if d.typing {
		c.diags.Add(circular(d.Name))
		return value.Unknown
	}
	d.typing = true
	switch {
	case d.Type != nil:
		d.t = c.scope().resolve(d.Type)
	case d.like != nil:
		d.t = c.typeOf(d.like)
	case d.Default != nil:
		s, before := c.scope(), len(*c.diags)
		body := s.settled(s.value(d.Default, nil), d.Name.Text+": list of number = []")
		if d.t = body.Type.Unbounded(); d.t.IsUnknown() && !c.diags.Failed() && len(*c.diags) == before {
			c.errorf(diag.NeedsType, d.Name.Span, "the type of %s cannot be worked out", d.Name.Text).
				Hintf("State it, as in %s: number = …", d.Name.Text)
		}
		d.value, d.checking = &ir.Func{}, true
		c.define(d, s, body)
	default:
		d.t = value.Number
	}
	return d.t
}

// valueOf returns the value or default of d, or nil if it has none.
func (c *Checker) valueOf(d *declared) *ir.Func {
	if t := c.typeOf(d); d.Default != nil && !d.checking {
		d.value, d.checking = &ir.Func{Result: t}, true
		s := c.scope()
		c.define(d, s, s.need(d.Default, t, d.Name.Text))
	}
	return d.value
}

func (c *Checker) define(d *declared, s *scope, body *ir.Node) {
	if problem := thrownTooSoon(d, body); problem != nil {
		s.diags.Add(problem)
	} else {
		s.forbid(body, ir.Throws|ir.Changes|ir.Chooses|ir.ReadsState, "the starting value of "+d.Name.Text)
	}
	*d.value = ir.Func{Name: d.Name.Text, Span: body.Span, Result: c.typeOf(d), Body: body}
	c.funcs = append(c.funcs, d.value)
}

type global struct {
	*ir.Global
	declared *declared
}

func (c *Checker) globalOf(def *layers.Def) *global {
	if g := c.globals[def]; g != nil {
		return g
	}
	g := &global{
		&ir.Global{
			Kind: ir.GlobalKind(def.Keyword), Part: def.Part, Name: def.Name.Text, Title: def.Title, Help: def.Help,
			Span: def.Name.Span,
		},
		&declared{Field: syntax.Field{Name: def.Name, Type: def.Type, Default: def.Value}},
	}
	c.globals[def] = g
	if def.Broken {
		g.declared.t, g.declared.Default = value.Unknown, nil
	} else if def.Mode == syntax.Reset {
		g.declared.Type, g.declared.like = nil, c.globalOf(def.Beneath).declared
	}
	return g
}

// declareTypes makes every set of words, record and global known by name.
func (c *Checker) declareTypes() {
	p := c.Program
	for _, def := range c.merged.Defs {
		switch {
		case def.Keyword == "words":
			c.types[def] = c.wordSet(def)
			p.Words = append(p.Words, c.types[def])
		case def.Keyword == "record":
			c.types[def] = c.record(def)
			p.Records = append(p.Records, c.types[def])
		case def.Space() == layers.Values:
			g := c.globalOf(def)
			g.Index, p.Globals = len(p.Globals), append(p.Globals, g.Global)
		}
	}
	c.declareDice()
}

func (c *Checker) wordSet(def *layers.Def) *value.Type {
	set := &value.WordSet{Part: def.Part, Name: def.Name.Text}
	t := &value.Type{Kind: value.WordKind, Words: set}
	if def.Broken {
		t = value.Unknown
	}
	for _, word := range def.Words {
		if set.Add(word.Name.Text, word.Name.Span) {
			c.words[word.Name.Key()] = append(c.words[word.Name.Key()], wordSet{def.Part, t})
		} else if first, _ := set.Find(word.Name.Text); !def.Broken {
			c.repeated(word.Name, syntax.Name{Span: set.Places[first.N]}, "a word of "+set.Name)
		}
	}
	return t
}

// repeated reports the later of two declarations of one thing.
func (c *Checker) repeated(again, first syntax.Name, what string) {
	if c.Program.Layer(again.Span.File) < c.Program.Layer(first.Span.File) {
		again.Span, first.Span = first.Span, again.Span
	}
	c.errorf(diag.RepeatedName, again.Span, "%s is already %s", again.Text, what).See(first.Span, "declared here").
		Hintf("Take one out, or rename it.")
}

func (c *Checker) record(def *layers.Def) *value.Type {
	record := &value.Record{
		Part: def.Part, Name: def.Name.Text, Span: def.Name.Span, Index: len(c.Program.Records),
		Incomplete: def.Flawed || def.Broken,
	}
	for _, f := range def.Fields {
		field := &value.Field{Name: f.Name.Text, Title: f.Title, Span: f.Name.Span}
		if record.Add(field) {
			c.fields[field] = &declared{Field: *f}
		} else if !def.Flawed {
			c.repeated(f.Name, syntax.Name{Span: record.Field(f.Name.Text).Span}, "a field of "+record.Name)
		}
	}
	return &value.Type{Kind: value.RecordKind, Record: record}
}

// fieldType returns the type of a record's field or a table's column.
func (c *Checker) fieldType(field *value.Field) *value.Type {
	if field.Type == nil {
		field.Type = c.typeOf(c.fields[field])
	}
	return field.Type
}

func (c *Checker) settleFields(record *value.Record) {
	for _, field := range record.Fields {
		c.fieldType(field)
		if f := c.valueOf(c.fields[field]); f != nil {
			c.Program.Defaults[field] = f
		}
	}
}

var plainTypes = map[string]*value.Type{
	"number": value.Number, "ratio": value.Ratio, "percent": value.Percent, "yes/no": value.YesNo, "text": value.Text,
}

var otherTypes = map[string]string{
	"int": "number, or a range such as 0..", "integer": "number, or a range such as 0..", "float": "number",
	"string": "text", "str": "text", "bool": "yes/no", "boolean": "yes/no", "list": "list of number, or of another type",
}

func (s *scope) resolve(written *syntax.Type) *value.Type {
	t := value.Unknown
	switch {
	case written.Broken:
		return t
	case written.Range != nil:
		t = &value.Type{Kind: value.NumberKind, Range: written.Range}
	default:
		t = s.namedType(written.Name)
	}
	for range written.Lists {
		t = value.List(t)
	}
	return t
}

func (s *scope) namedType(name syntax.Name) *value.Type {
	def, plain := s.merged.Find(layers.Types, name), plainTypes[name.Key()]
	switch {
	case def != nil && (plain == nil || s.sees(name, def)):
		s.noteDef(name, def)
		return s.types[def]
	case plain != nil:
		s.notePlainType(name, plain)
		return plain
	}
	if table := s.merged.Find(layers.Called, name); table != nil && len(table.Grids) > 0 {
		if t := s.resultOf(s.ruleOf(table)); t.Kind == value.RowKind || t.IsUnknown() {
			s.noteDef(name, table)
			return t
		}
	}
	if set := s.dieSet(name); set != nil {
		s.noteSet(name)
		return set
	}
	if name.Key() == "dice" {
		s.notePlainType(name, value.Dice)
		return value.Dice
	}
	if d := s.lacksPart(name, layers.Types); d != nil {
		return s.fail(d).Type
	}
	d := s.errorf(diag.UnknownType, name.Span, "there is no type called %s", name.Text)
	if other := otherTypes[name.Key()]; other != "" {
		d.Hintf("Write %s", other)
		if plainTypes[other] != nil {
			d.Replace(name.Span, other)
		}
	} else if !s.diags.Full() {
		suggestOrList(d, append(s.typeNames(name.Span), "dice"), "The types are ranges such as 1..6, lists,")
	}
	return value.Unknown
}

func (s *scope) typeNames(at source.Span) []string {
	dice := slices.DeleteFunc(s.merged.Names(layers.Called, at), func(name string) bool {
		return s.dieSet(syntax.Name{Text: name, Span: at}) == nil
	})
	plain := []string{"number", "percent", "ratio", "yes/no", "text"}
	return slices.Concat(plain, s.merged.Names(layers.Types, at), dice)
}

// sees reports whether a declaration hides a built-in at the place where a name is used.
func (c *Checker) sees(use syntax.Name, def *layers.Def) bool {
	layer := c.merged.LayerOf(use.Span)
	return layer == nil || layer.Sees(def.First().Layer)
}
