package check

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// Declarations are looked up by layers.Rules.Find. This file does the same for words and choices,
// which the layers know nothing of, and explains a name that lacks its part's.

// A wordSet is a set of words, and the part that declares it. Its type is Unknown if it could not be read.
type wordSet struct {
	part string
	t    *value.Type
}

func (c *Checker) setsWhere(word string, wanted func(part string) bool) (sets []*value.Type) {
	for _, set := range c.words[names.Fold(word)] {
		if wanted(set.part) {
			sets = append(sets, set.t)
		}
	}
	return sets
}

// setsIn returns one part's sets that have a word.
func (c *Checker) setsIn(part, word string) []*value.Type {
	return c.setsWhere(word, func(its string) bool { return its == part || names.Fold(its) == names.Fold(part) })
}

// setsOf returns the sets that a word may be from where it is written, if nothing says which is wanted.
func (c *Checker) setsOf(name syntax.Name) []*value.Type {
	sets := c.setsIn(names.Split(names.Full(layers.PartAt(name.Span), name.Text)))
	if len(sets) == 0 && layers.IsTyped(name.Span) {
		return c.possibleSets(name)
	}
	return sets
}

// possibleSets is setsOf for a place whose type is known, where a part's word needs no prefix.
func (c *Checker) possibleSets(name syntax.Name) []*value.Type {
	here := layers.PartAt(name.Span)
	if layers.IsTyped(name.Span) {
		here = ""
	}
	if part, word := names.Split(name.Text); part != "" {
		return c.setsIn(names.Full(here, part), word)
	}
	return c.setsWhere(name.Text, func(part string) bool { return names.Inside(part, here) })
}

func (c *Checker) isWordOf(name syntax.Name, set *value.Type) bool {
	return slices.Contains(c.possibleSets(name), set)
}

func (s *scope) word(at ir.At, set *value.Type, name syntax.Name) *ir.Node {
	s.noteWord(name, set)
	_, bare := names.Split(name.Text)
	v, _ := set.Words.Find(bare)
	return at.Const(set, v)
}

// cellSets returns the sets that the plain cells of a column may be from, when nothing gives its type.
func (s *scope) cellSets(cell source.Span) []*value.Type {
	return slices.DeleteFunc(slices.Clone(s.Program.Words), func(t *value.Type) bool {
		return t.Words != nil && t.Words.Part != layers.PartAt(cell) && t.Words.Part != s.part(cell)
	})
}

// part returns the part that the rule in hand belongs to, even if another's file has replaced it.
func (s *scope) part(at source.Span) string {
	if s.rule != nil {
		return s.rule.Part
	}
	return layers.PartAt(at)
}

// setCalled returns the set of words of that name, or nil.
func (s *scope) setCalled(name syntax.Name) *value.Type {
	if def := s.merged.Find(layers.Types, name); def != nil && def.Keyword == "words" {
		return s.types[def]
	}
	die := s.merged.Find(layers.Called, name)
	if set := s.types[die]; set != nil && set.Words != nil && names.Fold(set.Words.Name) == die.Name.Key() {
		return set
	}
	return nil
}

// noteSet notes the name of a set of words, which may be a die's.
func (s *scope) noteSet(name syntax.Name) {
	if s.noting() {
		s.noteDef(name, cmp.Or(s.merged.Find(layers.Types, name), s.merged.Find(layers.Called, name)))
	}
}

// dieSet returns the set of words on the die of that name, or nil.
func (c *Checker) dieSet(name syntax.Name) *value.Type {
	return c.types[c.merged.Find(layers.Called, name)]
}

// apart reads such as march.unit as a field, where march is a value's name as well as a part's.
// A local hides the part, and a global gives way to whatever the part has.
func (s *scope) apart(x syntax.Expr) syntax.Expr {
	ident, ok := x.(*syntax.Ident)
	if !ok {
		return x
	}
	first, _, full := strings.Cut(ident.Name.Text, ".")
	if full && (s.local(first) != nil ||
		s.isValue(syntax.Name{Text: first, Span: x.Span()}) && !s.hasMeaning(ident.Name)) {
		if member := syntax.Apart(ident); member != nil {
			return member
		}
	}
	return x
}

// lacksPart explains a name that only parts have in some spaces. It returns nil if none has it.
func (s *scope) lacksPart(name syntax.Name, spaces ...layers.Space) *diag.Diagnostic {
	if s.terse() {
		return nil
	}
	var meant []string
	for _, space := range spaces {
		meant = append(meant, s.merged.InParts(space, name)...)
	}
	return layers.NeedsPart(name, meant)
}

// wordLacksPart is lacksPart for a word.
func (s *scope) wordLacksPart(name syntax.Name) *diag.Diagnostic {
	var meant []string
	for _, set := range s.possibleSets(name) {
		if set.Words != nil {
			meant = append(meant, names.Within(layers.PartAt(name.Span), set.Words.Name)+"."+name.Text)
		}
	}
	return layers.NeedsPart(name, meant)
}

// fullTactics gives each tactic the full name of its choice.
func fullTactics(merged *layers.Rules, tactics map[string]source.Span, diags *diag.List) map[string]source.Span {
	if len(merged.Parts) == 0 || len(tactics) == 0 {
		return tactics
	}
	c := checkOnce(merged, nil, textColumns{}, nil, new(diag.List))
	c.unbreak()
	named := map[string]source.Span{}
	for name, text := range tactics {
		if full, problem := c.Program.FullName(name, c.Program.ChoiceNames()); problem != nil {
			diags.Add(problem)
		} else {
			named[names.Loose(full)] = text
		}
	}
	return named
}

// misspeltPart explains such as simmon.hit, and returns nil for anything else.
func (s *scope) misspeltPart(x *syntax.Member) *diag.Diagnostic {
	owner, named := x.X.(*syntax.Ident)
	if !named || s.terse() || s.hasMeaning(owner.Name) {
		return nil
	}
	meant := names.Nearest(owner.Name.Text, s.merged.PartNames(layers.PartAt(x.Span())))
	if meant == "" || names.Fold(meant) == owner.Name.Key() {
		return nil
	}
	at := owner.Name.Span
	return didYouMean(diag.PartName.Errorf(at, "there is no part called %s", owner.Name.Text), at, meant)
}
