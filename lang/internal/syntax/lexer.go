package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	reservedToken
	numberToken // a ratio or a percent too
	diceToken
	textToken
	markToken
	commentToken
	badToken
)

type token struct {
	kind    tokenKind
	text    string // a name as names.Fold gives it, or a mark in its plain form
	span    source.Span
	problem *diag.Diagnostic // why a badToken is bad
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t token) name() Name { return Name{t.span.Text(), t.span} }

var reserved = []string{"and", "or", "not", "in", "is", "of", "if", "then", "else", "where", "yes", "no", "it"}

var (
	dicePattern   = pattern.New(`^\d*[dD](\d+|%)`)
	numberPattern = pattern.New(`^(\d+(\.\d+)?|\.\d+)(%|:\d+(\.\d+)?)?`)

	plainMarks = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "×", "*", "÷", "/", "≤", "<=",
		"≥", ">=", "≠", "!=")
	marks = []string{"..", "+=", "-=", "==", "!=", "<=", ">=", "+", "-", "*", "/", "<", ">", "=", "(", ")", "[",
		"]", "{", "}", ",", ":", "."}
)

// foreignMarks come from other languages. The longer ones are listed first. Ours is given where it is exact.
var foreignMarks = []struct{ mark, hint, ours string }{
	{"//", "To divide and round down, write floor(a / b). A comment starts with #.", ""},
	{"/*", "A comment starts with # and runs to the end of the line.", ""},
	{"**", "Multiply instead, as in x * x.", ""},
	{"&&", "Write `and`.", "and"},
	{"||", "Write `or`.", "or"},
	{"<>", "Write `is not`.", "is not"},
	{"=>", "Write >= for \"at least\".", ">="},
	{"=<", "Write <= for \"at most\".", "<="},
	{":=", "Write = alone.", "="},
	{"*=", "Write it out, as in: set x = x * 2", ""},
	{"/=", "Write it out, as in: set x = x / 2", ""},
	{"...", "A range has two dots, as in 1..6.", ".."},
	{"…", "A range has two dots, as in 1..6.", ".."},
	{"&", "Write `and`.", "and"},
	{"!", "Write `not`.", "not"},
	{"^", "Multiply instead, as in x * x.", ""},
	{"%", "A percent has no space before its sign, as in 50%. For a remainder, write mod(a, b).", ""},
	{"?", "Write: if CONDITION then ONE else OTHER", ""},
	{";", "Put each statement on a line of its own, and commas between values.", ""},
	{"|", "Bars belong in the rows of a table, which starts: table NAME on d6", ""},
	{"'", `Text goes in double quotes: "like this".`, ""},
	{"‘", `Text goes in double quotes: "like this".`, ""},
	{"’", `Text goes in double quotes: "like this".`, ""},
	{"`", `Text goes in double quotes: "like this".`, ""},
	{"½", "Write 1/2 or 0.5.", ""},
}

// lex returns the tokens of part of one line.
func lex(in source.Span) []token {
	var tokens []token
	for {
		text := strings.TrimLeftFunc(in.Text(), source.IsSpace)
		if text == "" && len(tokens) > 0 && in.File.HasPart != nil {
			return joinParts(tokens, in.File.HasPart)
		} else if text == "" {
			return tokens
		}
		in.Start = in.End - len(text)
		next := lexOne(in)
		tokens = append(tokens, next)
		in.Start = next.span.End
	}
}

func lexOne(in source.Span) token {
	text := in.Text()
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case first == '#':
		return token{kind: commentToken, span: in}
	case opensText(in):
		return lexText(in)
	case isDigit(text, 0), first == '.' && isDigit(text, 1):
		return lexNumber(in)
	case names.IsLetter(first):
		return lexWord(in)
	}
	return lexMark(in)
}

func isDigit(text string, i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }

// letters returns the length of the run of letters and digits that starts text.
func letters(text string) int { return len(text) - len(strings.TrimLeftFunc(text, names.IsLetter)) }

func bad(problem *diag.Diagnostic) token {
	return token{kind: badToken, span: problem.Span, problem: problem}
}

func diceLength(text string) int {
	if n := len(dicePattern.FindString(text)); letters(text[n:]) == 0 {
		return n
	}
	return 0
}

func lexWord(in source.Span) token {
	text := in.Text()
	if text[0] == 'd' || text[0] == 'D' {
		if n := diceLength(text); n > 0 {
			return token{kind: diceToken, span: in.Slice(0, n)}
		}
	}
	word := token{kind: nameToken, span: in.Slice(0, letters(text))}
	word.text = names.Fold(word.span.Text())
	if slices.Contains(reserved, word.text) {
		word.kind = reservedToken
	}
	return word
}

var keepPattern = pattern.New(`(?i)^\d+d\d+(k|d)[hl]?\d*$`)

func lexNumber(in source.Span) token {
	text := in.Text()
	if n := diceLength(text); n > 0 {
		return token{kind: diceToken, span: in.Slice(0, n)}
	}
	n := len(numberPattern.FindString(text))
	stuck := letters(text[n:])
	if stuck == 0 {
		return token{kind: numberToken, span: in.Slice(0, n)}
	}
	whole := in.Slice(0, n+stuck)
	hint := "A name starts with a letter, a number has no unit after it, and dice are written as in 2d6."
	switch {
	case keepPattern.MatchString(whole.Text()):
		hint = "To keep the best three of four dice, write sum(highest(roll(4, d6), 3))."
	case text[n] == 'x' || text[n] == 'X':
		hint = "Multiply with *, and write dice as in 2d6."
	}
	return bad(diag.MalformedNumber.Errorf(whole, "%s is not a number, a name or dice", names.Short(whole.Text())).
		Advise(hint))
}

func lexMark(in source.Span) token {
	text := in.Text()
	_, size := utf8.DecodeRuneInString(text)
	plain := plainMarks.Replace(text[:size])
	if plain == "-" && strings.HasPrefix(text[size:], "=") {
		return token{kind: markToken, text: "-=", span: in.Slice(0, size+1)}
	}
	if plain != text[:size] {
		return token{kind: markToken, text: plain, span: in.Slice(0, size)}
	}
	for _, foreign := range foreignMarks {
		if strings.HasPrefix(text, foreign.mark) && !strings.HasPrefix(text, "!=") {
			at := in.Slice(0, len(foreign.mark))
			problem := diag.ForeignSyntax.Errorf(at, "%s has no meaning here", foreign.mark).Advise(foreign.hint)
			if hint := hintInPlace(at); hint != "" {
				problem.Advise(hint)
			} else if foreign.ours != "" {
				problem.Replace(at, apart(at, foreign.ours))
			}
			return bad(problem)
		}
	}
	for _, mark := range marks {
		if strings.HasPrefix(text, mark) {
			return token{kind: markToken, text: mark, span: in.Slice(0, len(mark))}
		}
	}
	return bad(diag.UnknownCharacter.Errorf(in.Slice(0, size), "%+q has no meaning here", text[:size]).
		Hintf("Take it out, or put it inside quotes."))
}

var endsInDicePattern = pattern.New(`(^|[^\pL_])\d*[dD]\d+$`)

// hintInPlace returns the hint for a foreign mark that means something else because of what stands before it.
func hintInPlace(mark source.Span) string {
	const near = 200
	before := mark.File.Text[max(mark.Start-near, 0):mark.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	switch {
	case mark.Text() == "!" && endsInDicePattern.MatchString(before):
		return "For a die that is thrown again and added, write: explode(d6, it is 6)"
	case mark.Text() == "|" && strings.LastIndexByte(before, '{') > strings.LastIndexByte(before, '}'):
		return `Braces hold a name or a sum. For one of several at random, write {pick(["red", "blue"])}. ` +
			`For a brace that is only text write {{, and for a bar \|.`
	}
	return ""
}

func tooDeep(at source.Span, what string) *diag.Diagnostic {
	d := diag.OverLimit.Errorf(at, "%s are nested past the limit of %d", what, limit.Nesting).
		Hintf("Move the inner part to a formula or procedure of its own.")
	d.Limit = true
	return d
}
