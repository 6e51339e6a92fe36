package ide

import (
	"cmp"
	"slices"

	"rulesrun/internal/loaded"
)

// A Kind says what a token or a completion is. It is a lower-case word, fit for the name of a style.
type Kind = loaded.Kind

// The kinds.
const (
	Keyword   = loaded.Keyword
	Comment   = loaded.Comment
	Text      = loaded.Text
	Number    = loaded.Number // yes and no too
	Dice      = loaded.Dice
	Operator  = loaded.Operator // brackets and commas too
	Bar       = loaded.Bar      // between cells, and a ruled line
	Heading   = loaded.Heading  // of a table's column
	Key       = loaded.Key      // what picks a row
	Cell      = loaded.Cell     // a result
	Word      = loaded.Word
	Rule      = loaded.Rule // a question too
	Builtin   = loaded.Builtin
	Setting   = loaded.Setting
	State     = loaded.State // an input too
	Field     = loaded.Field
	Parameter = loaded.Parameter
	Local     = loaded.Local
	Type      = loaded.Type
	Part      = loaded.Part // a ruleset's name too
	Name      = loaded.Name // one whose meaning is not known
)

// Kinds lists every kind.
var Kinds = []Kind{
	Keyword, Comment, Text, Number, Dice, Operator, Bar, Heading, Key, Cell, Word, Rule, Builtin, Setting, State,
	Field, Parameter, Local, Type, Part, Name,
}

// A Token is a stretch to colour.
type Token struct {
	Range
	Kind Kind
	// Declares says that this is where the name is declared or changed.
	Declares bool
}

// Tokens returns the file's tokens in order. None overlaps another, or runs past the end of its line.
func (a *Analysis) Tokens() []Token {
	tokens := make([]Token, len(a.study.Lexemes))
	for i, lexeme := range a.study.Lexemes {
		tokens[i] = Token{Range: Range{lexeme.Start, lexeme.End}, Kind: lexeme.Kind}
	}
	slices.SortFunc(tokens, byStart)
	var meanings []Token
	for _, use := range a.study.Uses {
		if heading := use.Declares && use.Symbol.Keyword == loaded.Column; a.isHere(use.Span) && !heading {
			meanings = append(meanings, Token{rangeOf(use.Span), use.Symbol.Kind, use.Declares})
		}
	}
	slices.SortFunc(meanings, byStart)
	return overlay(tokens, meanings)
}

func byStart(a, b Token) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// overlay lays some tokens over others, of which it keeps what still shows. Both lists are in order.
func overlay(under, over []Token) []Token {
	all := make([]Token, 0, len(under)+len(over)/4)
	done := 0
	add := func(t Token, end int) {
		t.Start, t.End = max(t.Start, done), end
		if t.Start < t.End {
			all = append(all, t)
			done = t.End
		}
	}
	for _, t := range under {
		for ; len(over) > 0 && over[0].Start < t.End; over = over[1:] {
			add(t, over[0].Start)
			add(over[0], over[0].End)
		}
		add(t, t.End)
	}
	return all
}
