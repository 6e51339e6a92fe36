package syntax

import (
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// A role is a token with what the parser made of it.
type role struct {
	token
	inValue bool // it is part of an expression
	follows bool // it comes after a complete value or name, and does not start an expression
	tight   bool // it is an operator with no space after it
}

// gaps says of each token of a logical line whether a space goes before it.
func (f *formatter) gaps(tokens []token) []bool {
	gaps := make([]bool, len(tokens))
	asTyped := withinDice(tokens)
	var extent extent
	var last role
	valueEnd := 0
	for i, t := range tokens {
		end, starts := f.phrases[t.span.Start]
		if starts {
			valueEnd = end
		}
		next := role{token: t, inValue: t.span.Start < valueEnd, follows: extent.complete && !starts}
		next.tight = t.is("+", "-") && !next.follows || t.is("/") && (!next.inValue || isFraction(tokens, i))
		gaps[i] = i > 0 && (!touches(last, next) || fuses(last.token, t))
		if asTyped[i] {
			gaps[i] = last.span.End < t.span.Start
		}
		extent.add(t)
		last = next
	}
	if needsOrMore(tokens) {
		gaps[2] = false
	}
	return gaps
}

// withinDice says of each token whether the gap before it is inside a value that is only dice and numbers,
// such as d6+1. That may be of the type dice, which prints as it is written.
func withinDice(tokens []token) []bool {
	within := make([]bool, len(tokens))
	isSign := func(t token) bool { return t.is("+", "-", "*") }
	isDice := func(t token) bool { return t.kind == diceToken }
	for start := 1; start < len(tokens); start++ {
		if !tokens[start-1].is("=", ":", ",", "(", "[", "{", "then", "else", "is", "not", "==", "!=", "return", "default") {
			continue
		}
		end := start
		for end < len(tokens) && (isSign(tokens[end]) || isDice(tokens[end]) || tokens[end].kind == numberToken) {
			end++
		}
		if run := tokens[start:end]; slices.ContainsFunc(run, isDice) && !isSign(run[len(run)-1]) {
			for i := start + 1; i < end; i++ {
				within[i] = true
			}
		}
	}
	return within
}

// touches reports whether two tokens are written with no space between them.
func touches(a, b role) bool {
	switch {
	case a.tight, a.is("(", "[", "{", "."), b.is(")", "]", "}", ",", ":", "."):
		return true
	case a.is(".."): // the range of a type may have no end, as in 0.. = 2
		return a.inValue || b.kind == numberToken || b.is("+", "-")
	case b.is("/"):
		return b.tight
	}
	return b.is("(", "[", "..") && b.follows
}

// isFraction reports whether the slash at i was typed close between two numbers, as in 1/2.
func isFraction(tokens []token, i int) bool {
	if i == 0 || i+1 == len(tokens) {
		return false
	}
	above, slash, below := tokens[i-1], tokens[i].span, tokens[i+1]
	return above.kind == numberToken && below.kind == numberToken && above.span.End == slash.Start &&
		slash.End == below.span.Start
}

// fuses reports whether two tokens would read as something else with no space between them, as .. and .5 do.
func fuses(a, b token) bool {
	end := a.span.Text()
	if a.kind == nameToken {
		_, end = names.Split(end)
	}
	both := &source.File{Text: end + b.span.Text()}
	return lexOne(both.Whole()).span.End != len(end)
}
