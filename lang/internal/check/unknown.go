package check

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
	"rulesrun/stdlib"
)

// otherSpellings and otherValues hold names that people bring from other languages, or use out of place.
var (
	otherSpellings = map[string]string{"true": "yes", "false": "no"}
	otherValues    = map[string]string{
		"null": "Every name always has a value. Use an empty list, or a word such as `nobody`.",
		"it": "`it` is the item in hand, and stands only in the second argument of a call " +
			"such as count(units, it.stands > 0).",
		"base": "Write base.NAME for the version of a rule beneath a variant's.",
	}
)

// unknownValue is for a name that is no value. In a typed command it may be a record's; otherwise it is a mistake.
func (s *scope) unknownValue(name syntax.Name, hint *value.Type) *ir.Node {
	if s.find != nil && hint != nil && hint.Kind == value.RecordKind {
		return s.recordNamed(name.Span, hint, name.Text)
	}
	d := diag.UnknownName.Errorf(name.Span, "nothing is called %s", name.Text)
	inParts := cmp.Or(s.lacksPart(name, layers.Values), s.lacksPart(name, layers.Called), s.lacksPart(name, layers.Types))
	called := s.merged.Find(layers.Called, name)
	s.noteDef(name, called)
	switch {
	case s.terse():
	case called != nil && called.Broken:
		return ir.At(name.Span).Broken()
	case called != nil:
		d = diag.NeedsBrackets.Errorf(name.Span, "the %s %s needs brackets when it is used", called.Keyword, name.Text)
		s.adviseOnCall(d, name, called)
	case inParts != nil:
		d = inParts
	case (hint == nil || hint.Words == nil) && s.wordLacksPart(name) != nil:
		d = s.wordLacksPart(name)
	case hint != nil && hint.Words != nil && names.Nearest(name.Text, hint.Words.Words) != "":
		d = diag.UnknownWord.Errorf(name.Span, "%s is not a word of %s", name.Text, hint.Words.Name)
		suggest(d, name.Span, hint.Words.Words)
	case otherSpellings[name.Key()] != "":
		d.Hintf("Write %s.", otherSpellings[name.Key()]).Replace(name.Span, otherSpellings[name.Key()])
	case otherValues[name.Key()] != "":
		d.Advise(otherValues[name.Key()])
	case s.ended[name.Key()] != nil:
		d.Message += " here"
		d.See(s.ended[name.Key()].Span, "made here")
		d.Hintf("A name lasts only until its block ends. Make it with `let` before the block.")
	case !s.suggestValue(d, name):
		s.adviseByContext(d, name, hint)
	}
	return s.fail(d)
}

func (s *scope) recordNamed(at source.Span, t *value.Type, name string) *ir.Node {
	v, err := s.find(t, name)
	if err != nil {
		return s.fail(diag.At(at, err))
	}
	return ir.At(at).Const(t, v)
}

// suggestValue offers a field that was written without its record, or a value of nearly that name.
// It reports whether it found either.
func (s *scope) suggestValue(d *diag.Diagnostic, name syntax.Name) bool {
	for _, local := range slices.Backward(s.bound) {
		if local.Type.Record != nil && local.Type.Record.Field(name.Text) != nil {
			didYouMean(d, name.Span, local.Name+"."+name.Text)
			return true
		}
	}
	return suggest(d, name.Span, s.valueNames(name.Span)).Fix != nil
}

// adviseByContext is for a name that is like no value's. Hint is the type that its place would like.
func (s *scope) adviseByContext(d *diag.Diagnostic, name syntax.Name, hint *value.Type) {
	builtin := stdlib.Find(name.Text)
	rule := names.Nearest(name.Text, s.merged.Names(layers.Called, name.Span))
	quoted := `"` + name.Text + `"`
	switch list := s.listOf(hint); {
	case hint != nil && hint.Words != nil:
		d.Hintf("The words of %s are %s.", hint.Words.Name, names.Some(hint.Words.Words, "and"))
	case hint != nil && hint.Kind == value.TextKind:
		d.Hintf("Text goes in quotes: %s", names.Quote(name.Text)).Replace(name.Span, quoted)
	case list != "":
		d.Hintf("To pick one by its name, write %s[%s]", list, names.Quote(name.Text))
		d.Replace(name.Span, list+"["+quoted+"]")
	case builtin != nil:
		d.Hintf("The built-in needs brackets, as in %s.", builtin.Usage)
	case rule != "":
		def := s.merged.Top(layers.Called, names.Full(layers.PartAt(name.Span), rule))
		s.offerCall(d.Hintf("Did you mean %s(…)?", rule), rule, def.Params)
	default:
		d.Hintf("Declare it as a setting, a parameter or one of some `words`, or make it with `let`. Text goes in quotes.")
	}
}

// listOf names the first input or state that is a list of such records, if they go by name.
func (s *scope) listOf(t *value.Type) string {
	if t == nil || t.Record == nil || t.Record.NameField() == nil {
		return ""
	}
	for _, global := range s.Program.Globals {
		if global.Type != nil && global.Type.Item != nil && global.Type.Item.Record == t.Record {
			return global.Name
		}
	}
	return ""
}

func (s *scope) valueNames(at source.Span) []string {
	list := names.Of(s.bound, func(l *ir.Local) string { return l.Name })
	list = append(list, s.merged.Names(layers.Values, at)...)
	for _, set := range s.Program.Words {
		if here := layers.PartAt(at); set.Words != nil && set.Words.Part == here {
			list = append(append(list, names.Within(here, set.Words.Name)), set.Words.Words...)
		}
	}
	return list
}
