package names

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Fit says how well some typed text stands for a name. A higher one is better.
type Fit int

// The fits.
const (
	NoFit      Fit = iota
	WordStarts     // "2nd Wis" for 2nd Wisconsin
	WholeWords     // "76th" for 76th New York
)

// Shortens reports how well typed text stands for a name. Its words must come in the name, in their order.
// None may start in the middle of a word or cut a number short, since 6th is not the 76th, nor II the III.
func Shortens(typed, name string) Fit {
	part, whole := wordsOf(typed), wordsOf(name)
	switch {
	case len(part) == 0:
	case comesIn(part, whole, func(a, b string) bool { return a == b }):
		return WholeWords
	case comesIn(part, whole, startsWord):
		return WordStarts
	}
	return NoFit
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return r == '_' || !IsLetter(r) })
}

func comesIn(part, whole []string, fits func(typed, word string) bool) bool {
	for _, word := range whole {
		if len(part) > 0 && fits(part[0], word) {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func startsWord(typed, word string) bool {
	rest, starts := strings.CutPrefix(word, typed)
	next, _ := utf8.DecodeRuneInString(rest)
	roman := strings.Trim(word, "ivx") == ""
	return starts && (rest == "" || !roman && !unicode.IsDigit(next))
}
