package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
)

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

func isSingleQuote(r rune) bool { return r == '\'' || r == '‘' || r == '’' }

func isSingleQuoted(t token) bool {
	first, _ := utf8.DecodeRuneInString(t.span.Text())
	return t.kind == textToken && isSingleQuote(first)
}

// opensText reports whether in starts with an opening quote. Single quotes make text only in what was
// typed, where a shell may strip double ones. Straight after a value, one is an apostrophe or means feet.
func opensText(in source.Span) bool {
	first, _ := utf8.DecodeRuneInString(in.Text())
	if !isSingleQuote(first) || in.File.Origin != source.Typed {
		return isQuote(first)
	}
	before := in.File.Text[:in.Start]
	return !endsInLetter(before) && !strings.HasSuffix(before, ")") && !strings.HasSuffix(before, "]")
}

// closesText reports whether the character at offset i of some quoted text is its closing quote.
func closesText(text string, i int) bool {
	opener, _ := utf8.DecodeRuneInString(text)
	r, size := utf8.DecodeRuneInString(text[i:])
	if !isSingleQuote(opener) {
		return r == '"' || isQuote(r) && opener != '"'
	}
	withinWord := endsInLetter(text[:i]) && letters(text[i+size:]) > 0 // as in 'King's Own'
	return isSingleQuote(r) && !withinWord
}

// quoteHint says how some text could have held the quote that closed it.
func quoteHint(text token) string {
	if isSingleQuoted(text) {
		return "To put an apostrophe inside single quotes, write it twice: ''"
	}
	return `To put a quote inside text, write \".`
}

func lexText(in source.Span) token {
	n, problem := textLength(in, 0)
	if problem != nil {
		return token{kind: badToken, span: in, problem: problem}
	}
	return token{kind: textToken, span: in.Slice(0, n)}
}

// textLength measures the quoted text that starts in.
func textLength(in source.Span, depth int) (int, *diag.Diagnostic) {
	text := in.Text()
	opener, size := utf8.DecodeRuneInString(text)
	curly := false
	for i := size; i < len(text); {
		r, n := utf8.DecodeRuneInString(text[i:])
		switch {
		case isSingleQuote(opener) && strings.HasPrefix(text[i:], "''"):
			n = 2
		case closesText(text, i):
			return i + n, nil
		case isEscape(text[i:]):
			n = 2
		case r == '{':
			var problem *diag.Diagnostic
			if n, problem = braceLength(in.From(i), depth+1); problem != nil {
				return 0, problem
			}
		}
		curly = curly || isQuote(r)
		i += n
	}
	open := diag.UnclosedText.Errorf(in.Slice(0, size), "this text has no closing quote")
	switch {
	case isSingleQuote(opener):
		return 0, open.Hintf("End it with '. For an apostrophe at the end of a word, write two: ''")
	case curly:
		return 0, open.Hintf(`It starts with a straight quote, so end it with one too: "`)
	case in.Start > 0 && isDigit(in.File.Text, in.Start-1):
		return 0, open.Hintf("Leave the inch mark off a number, except in the key of a table.").Replace(open.Span, "")
	}
	return 0, open.Hintf(`End it with " on the same line.`)
}

func isEscape(text string) bool {
	return len(text) > 1 && slices.Contains([]string{`\"`, `\\`, "{{", "}}"}, text[:2])
}

// braceLength measures the expression in braces that starts in.
func braceLength(in source.Span, depth int) (int, *diag.Diagnostic) {
	if depth > limit.Nesting {
		return 0, tooDeep(in.Slice(0, 1), "braces")
	}
	text := in.Text()
	for i := 1; i < len(text); {
		r, n := utf8.DecodeRuneInString(text[i:])
		if r == '}' {
			return i + 1, nil
		}
		if opensText(in.From(i)) {
			var problem *diag.Diagnostic
			if n, problem = textLength(in.From(i), depth); problem != nil && problem.Limit {
				return 0, problem
			} else if problem != nil {
				break
			}
		}
		i += n
	}
	return 0, diag.UnmatchedBracket.Errorf(in.Slice(0, 1), "this { has no closing }").
		Hintf("Close it, or write {{ for a brace that is only text.")
}
