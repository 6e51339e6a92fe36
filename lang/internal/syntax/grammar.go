package syntax

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of each kind of line, after its keyword.
type (
	rulesetLine struct {
		Name    lexer.Token `parser:"@Name"`
		Title   lexer.Token `parser:"@Text?"`
		Extends []one       `parser:"('extends' @@ (',' @@)*)?"`
	}
	one struct {
		Token lexer.Token `parser:"@(Name | Text)"`
	}
	textLine struct {
		Text lexer.Token `parser:"@Text?"`
	}
	valueLine struct {
		Value *phrase `parser:"@@"`
	}
	wordsLine struct {
		Name  lexer.Token `parser:"@Name"`
		Title lexer.Token `parser:"@Text? '='"`
		Words []wordItem  `parser:"@@ (',' @@)*"`
	}
	dieLine struct {
		Name  lexer.Token `parser:"@Name"`
		Title lexer.Token `parser:"@Text? '='"`
		Faces []*phrase   `parser:"@@ (',' @@)*"`
	}
	wordItem struct {
		Name   lexer.Token `parser:"@Name"`
		Side   string      `parser:"(@('before' | 'after')"`
		Beside lexer.Token `parser:" @Name)?"`
	}
	fieldItem struct {
		Name    lexer.Token `parser:"@Name"`
		Type    *typeItem   `parser:"(':' @@)?"`
		Early   lexer.Token `parser:"@Text?"`
		Default *phrase     `parser:"('=' @@)?"`
		Title   lexer.Token `parser:"@Text?"`
	}
	typeItem struct {
		Tokens []lexer.Token
		Lists  []string    `parser:"((?= 'list' 'of') @'list' 'of')*"`
		YesNo  bool        `parser:"( @'yes' '/' 'no'"`
		Name   lexer.Token `parser:"| @Name"`
		Low    *boundItem  `parser:"| @@? '..'"`
		High   *boundItem  `parser:"  @@? )"`
	}
	boundItem struct {
		Sign   string      `parser:"@('-' | '+')?"`
		Number lexer.Token `parser:"@Number"`
	}
	ruleHead struct {
		Name   lexer.Token  `parser:"@Name"`
		Open   bool         `parser:"(@'('"`
		Params []*fieldItem `parser:" (@@ (',' @@)*)? ')')?"`
		Result *typeItem    `parser:"(':' @@)?"`
		Title  lexer.Token  `parser:"@Text?"`
		Late   *typeItem    `parser:"(':' @@)?"`
	}
	procedureLine struct {
		Head ruleHead `parser:"@@"`
		By   *phrase  `parser:"('by' @@)?"`
	}
	// ruleLine takes the clauses of every other kind of rule; the parser knows which kind has which.
	ruleLine struct {
		Head     ruleHead    `parser:"@@"`
		On       *phrase     `parser:"('on' @@)?"`
		Across   *phrase     `parser:"('across' @@)?"`
		Rounding lexer.Token `parser:"('round' @('down' | 'up' | 'nearest'))?"`
		Shift    *phrase     `parser:"('shift' @@)?"`
		After    *phrase     `parser:"('after' @@)?"`
		Given    *phrase     `parser:"('given' @@)?"`
		Value    *phrase     `parser:"('=' @@)?"`
		Late     *phrase     `parser:"('given' @@)?"`
	}
	modifierLine struct {
		Sign   string      `parser:"( (?= ('+' | '-')? '{') @('+' | '-')?"`
		Braced *phrase     `parser:"  '{' @@ '}'"`
		Amount *phrase     `parser:"| @@ )"`
		Label  lexer.Token `parser:"@Text"`
		Per    *phrase     `parser:"('per' @@)?"`
		When   *phrase     `parser:"('when' @@)?"`
	}
	limitLine struct {
		Low  *phrase `parser:"@@ 'to'"`
		High *phrase `parser:"@@"`
	}
	setLine struct {
		Place *phrase `parser:"@@"`
		Op    string  `parser:"@('=' | '+=' | '-=')"`
		Value *phrase `parser:"@@"`
	}
	forLine struct {
		Name  lexer.Token `parser:"@Name 'in'"`
		List  *listPhrase `parser:"@@"`
		Where *phrase     `parser:"('where' @@)?"`
	}
	repeatLine struct {
		Times *phrase `parser:"@@ ('times' | 'time')"`
	}
	chooseLine struct {
		Name    lexer.Token `parser:"@Name"`
		From    *phrase     `parser:"('from' @@)?"`
		Prompt  lexer.Token `parser:"@Text?"`
		By      *phrase     `parser:"('by' @@)?"`
		Default *phrase     `parser:"'default' @@"`
	}
	requireLine struct {
		Test    *phrase     `parser:"@@"`
		Message lexer.Token `parser:"@Text"`
	}
	showLine struct {
		List       *phrase       `parser:"@@"`
		Title      lexer.Token   `parser:"@Text?"`
		Across     *phrase       `parser:"('across' @@"`
		AcrossOver *phrase       `parser:" ('over' @@)?"`
		Down       *phrase       `parser:" 'down' @@"`
		DownOver   *phrase       `parser:" ('over' @@)?)?"`
		Columns    []*columnItem `parser:"('with' @@ (',' @@)*)?"`
	}
	columnItem struct {
		Heading lexer.Token `parser:"((?= Text ':') @Text ':')?"`
		Value   *phrase     `parser:"@@"`
	}
	valuesLine struct {
		Values []*phrase `parser:"@@ (',' @@)*"`
	}
	answerLine struct {
		Name   lexer.Token `parser:"@Name '='"`
		Values []*phrase   `parser:"@@ (',' @@)*"`
	}
	refusalLine struct {
		Message lexer.Token `parser:"'refusal' @Text? 'from'"`
		Call    *phrase     `parser:"@@"`
	}
)

// The parsers are built when first needed, so a file pays only for the kinds of line that it has.
var (
	rulesetGrammar   = grammar[rulesetLine]()
	textGrammar      = grammar[textLine]()
	valueGrammar     = grammar[valueLine]()
	wordsGrammar     = grammar[wordsLine]()
	dieGrammar       = grammar[dieLine]()
	fieldGrammar     = production[fieldItem]()
	typeGrammar      = production[typeItem]()
	ruleGrammar      = production[ruleLine]()
	procedureGrammar = production[procedureLine]()
	modifierGrammar  = grammar[modifierLine]()
	limitGrammar     = grammar[limitLine]()
	setGrammar       = grammar[setLine]()
	forGrammar       = grammar[forLine]()
	repeatGrammar    = grammar[repeatLine]()
	chooseGrammar    = grammar[chooseLine]()
	requireGrammar   = grammar[requireLine]()
	showGrammar      = grammar[showLine]()
	valuesGrammar    = grammar[valuesLine]()
	answerGrammar    = grammar[answerLine]()
	refusalGrammar   = grammar[refusalLine]()
)

func grammar[G any]() func() *participle.Parser[G] {
	return sync.OnceValue(func() *participle.Parser[G] {
		return participle.MustBuild[G](participle.Lexer(symbols{}), participle.UseLookahead(0))
	})
}

// headGrammar holds the lines that have names with types. Those are most of the work of building
// a parser and nearly every file has some, so they are built once and shared.
var headGrammar = grammar[struct {
	Rule      *ruleLine      `parser:"  @@"`
	Procedure *procedureLine `parser:"| @@"`
}]()

// production returns the parser for a part of headGrammar.
func production[P any]() func() *participle.Parser[P] {
	return sync.OnceValue(func() *participle.Parser[P] {
		parser, err := participle.ParserForProduction[P](headGrammar())
		if err != nil {
			panic(err)
		}
		return parser
	})
}

// symbols tells participle the kinds of token. It is handed the tokens themselves.
type symbols struct{}

func (symbols) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Name": lexer.TokenType(nameToken), "Number": lexer.TokenType(numberToken),
		"Text": lexer.TokenType(textToken),
	}
}

func (symbols) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// A feed hands a line's tokens to participle, each with its index as its offset.
type feed struct {
	tokens []token
	next   int
}

func (f *feed) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return lexer.EOFToken(at), nil
	}
	t := f.tokens[f.next]
	f.next++
	return lexer.Token{Type: lexer.TokenType(t.kind), Value: t.text, Pos: at}, nil
}

// parse reads what is left of a line. On failure it reports the mistake and returns nil.
func parse[G any](l *line, grammar func() *participle.Parser[G]) *G {
	tokens, _ := lexer.Upgrade(&feed{l.tokens, l.start}) // a feed never fails
	parsed, err := grammar().ParseFromLexer(tokens)
	if err == nil {
		return parsed
	}
	at := len(l.tokens)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		at = failure.Position().Offset
	}
	l.fail(l.unexpected(max(at, l.start)))
	return nil
}

// A phrase is the tokens of an expression, found but not yet parsed.
type phrase struct{ from, to int }

// A listPhrase is a phrase that stops before "where".
type listPhrase struct{ phrase }

func (p *phrase) Parse(tokens *lexer.PeekingLexer) error { return p.take(tokens, "") }

func (p *listPhrase) Parse(tokens *lexer.PeekingLexer) error { return p.take(tokens, "where") }

func (p *phrase) take(tokens *lexer.PeekingLexer, stop string) error {
	p.from = tokens.Peek().Pos.Offset
	var extent extent
	for next := tokens.Peek(); !next.EOF(); next = tokens.Peek() {
		t := token{kind: tokenKind(next.Type), text: next.Value}
		if extent.ends(t) || extent.depth == 0 && stop != "" && t.is(stop) {
			break
		}
		extent.add(t)
		tokens.Next()
	}
	if p.to = tokens.Peek().Pos.Offset; p.to == p.from {
		return participle.NextMatch
	}
	return nil
}

// An extent follows tokens to find where an expression ends.
type extent struct {
	depth    int
	complete bool
	dotted   bool
}

func (e *extent) ends(t token) bool {
	return e.depth == 0 && (t.is("=", "+=", "-=", ",", ":", ")", "]", "}") ||
		e.complete && (t.kind == nameToken || t.kind == textToken))
}

func (e *extent) add(t token) {
	switch {
	case t.is("(", "[", "{"):
		e.depth++
	case t.is(")", "]", "}"):
		e.depth--
	}
	e.complete = t.kind != markToken && (t.kind != reservedToken || e.dotted) || t.is(")", "]", "}", "yes", "no", "it")
	e.dotted = t.is(".")
}
