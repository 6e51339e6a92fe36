package check

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// declareDice gives each die whose faces are words the set that they are from. All the versions of a die
// share one set, so that the base's rules still make sense when a variant leaves a face off.
func (c *Checker) declareDice() {
	var dice []wordDie
	for _, def := range c.merged.Defs {
		if d := wordDieOf(def); len(d.words) > 0 {
			dice = append(dice, d)
		}
	}
	// A die with only some of another's faces shares its set, whichever is written first.
	slices.SortStableFunc(dice, func(a, b wordDie) int { return cmp.Compare(len(b.words), len(a.words)) })
	for _, d := range dice {
		c.types[d.def] = c.facesType(d)
	}
}

// A wordDie is a die with the words that are on any version of it, each once.
type wordDie struct {
	def   *layers.Def
	words []syntax.Word
}

func wordDieOf(def *layers.Def) wordDie {
	var faces []syntax.Expr
	for version := def; version != nil; version = version.Beneath {
		faces = slices.Concat(version.Faces, faces)
	}
	d, seen := wordDie{def: def}, map[string]bool{}
	for _, face := range faces {
		if word, ok := face.(*syntax.Ident); ok && !seen[names.Loose(word.Name.Text)] {
			seen[names.Loose(word.Name.Text)] = true
			d.words = append(d.words, syntax.Word{Name: word.Name})
		}
	}
	return d
}

// facesType returns the set that has the die's name or holds all its words, or else makes one.
func (c *Checker) facesType(d wordDie) *value.Type {
	if def := c.merged.Top(layers.Types, d.def.Name.Text); def != nil && def.Keyword == "words" {
		return c.types[def]
	}
	sets := c.setsIn(d.def.Part, d.words[0].Name.Text)
	for _, word := range d.words {
		sets = slices.DeleteFunc(sets, func(t *value.Type) bool { return !c.isWordOf(word.Name, t) })
	}
	if len(sets) == 1 {
		return sets[0]
	}
	t := c.wordSet(&layers.Def{Decl: &syntax.Decl{Name: d.def.Name, Words: d.words}, Part: d.def.Part})
	c.Program.Words = append(c.Program.Words, t)
	return t
}

// die checks the faces of the die that s is for, and returns its throw.
func (s *scope) die() *ir.Node {
	r := s.rule
	at := ir.At(r.def.Faces[0].Span().To(r.def.Faces[len(r.def.Faces)-1].Span()))
	faces := make([]*ir.Node, len(r.def.Faces))
	for i, face := range r.def.Faces {
		if faces[i] = s.dieFace(face); unknown(faces[i]) {
			return at.Broken()
		}
		if value.Common(faces[0].Type, faces[i].Type) == nil {
			return s.fail(diag.WrongType.Errorf(face.Span(), "the faces of a die must be alike, but %s is %s and %s is not",
				faces[0].Span.Text(), faces[0].Type.Describe(), face.Span().Text()).
				Hintf("Write them all as numbers, such as 0 for a blank, or all as words."))
		}
	}
	values := make([]value.Value, len(faces))
	for i, face := range faces {
		values[i] = face.Value
	}
	return ops.OwnDie(at, cmp.Or(r.Title, names.Spaced(r.Name)), s.common(faces, "the faces of a die"), values)
}

func (s *scope) dieFace(x syntax.Expr) *ir.Node {
	if face, ok := x.(*syntax.Ident); ok {
		set := s.types[s.merged.Top(layers.Called, s.rule.Name)]
		if set == nil || set.IsUnknown() {
			return ir.At(x.Span()).Broken()
		}
		if _, known := set.Words.Find(face.Name.Text); !known {
			d := diag.UnknownWord.Errorf(x.Span(), "%s is not a word of %s", face.Name.Text, set)
			return s.fail(suggestOrList(d, set.Words.Words, "Its words are"))
		}
		n := s.word(ir.At(x.Span()), set, face.Name)
		s.noteWordOf(face.Name.Span, set)
		return n
	}
	n := s.value(x, nil)
	if unknown(n) || n.Op == ir.Const && (n.Type.IsAmount() || n.Type == value.YesNo) {
		return n
	}
	return s.fail(diag.WrongType.Errorf(x.Span(), "a face is a number or a word, and %s is neither",
		names.Short(x.Span().Text())).
		Hintf("List each face, with no quotes, as in 2, 3, 3, 4 or miss, hit, direct_hit."))
}
