package grid

import (
	"slices"
	"strings"
	"unicode"

	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
)

const formulaMark = `[-=+@＝＋－＠]`

var (
	formula = pattern.New(`^\s*` + formulaMark)
	// Where the comma marks decimals, a spreadsheet starts a new cell at each semicolon.
	formulaAfterSemicolon = pattern.New(`;('*"*` + formulaMark + `)`)
	// Two digits look the same as text or as a number, and after an apostrophe they are a year, as in the '45.
	shortYear = pattern.New(`^'?[1-9][0-9]$`)
	// A constant is a truth value or an error, in the languages of western Europe.
	constant = pattern.New(`(?i)^(true|false|wahr|falsch|vrai|faux|waar|onwaar|vero|falso|verdade(i?)ro|#\S+)$`)
)

// Inert puts an apostrophe before text that a spreadsheet would take for anything else, if it met it in a CSV file.
func Inert(text string) string {
	text = formulaAfterSemicolon.ReplaceAllString(text, ";'$1")
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

// needsGuard looks past apostrophes, so that one that is the text's own is not lost on reading it back.
func needsGuard(text string) bool {
	if shortYear.MatchString(text) {
		return false
	}
	text = strings.TrimLeft(text, "'")
	return formula.MatchString(text) || constant.MatchString(strings.TrimSpace(text)) || mayBeFigure(text)
}

// unguarded undoes Inert, and so leaves 'Ard Boyz as they are.
func unguarded(text string) string {
	if strings.HasPrefix(text, "'") && needsGuard(text) {
		text = text[1:]
	}
	if !strings.Contains(text, ";'") {
		return text
	}
	return formulaAfterSemicolon.ReplaceAllStringFunc(text, func(found string) string {
		return strings.Replace(found, ";'", ";", 1)
	})
}

// figureWords may stand among the digits of a number, a sum of money, a time or a date, whole or cut short.
var figureWords = strings.Fields(`
	e t z am pm de kr zł eur usd gbp chf
	monday tuesday wednesday thursday friday saturday sunday
	january february march april may june july august september october november december
	januar februar märz mrz mai juni juli oktober dezember januari februari maart mrt mei augustus
	janvier février mars avril juin juillet août septembre octobre novembre décembre
	enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
	gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre`)

// mayBeFigure errs towards yes, since what a spreadsheet accepts depends on its maker and its country: text with a
// digit in it is safe only if it also has something that no figure has.
func mayBeFigure(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsDigit) || strings.Contains(text, "=") {
		return false
	}
	for word := range strings.FieldsFuncSeq(names.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if !isFigureWord(word) {
			return false
		}
	}
	return true
}

func isFigureWord(word string) bool {
	const shortestMonth = 3
	if word == "a" || word == "p" { // Excel takes "9 p" for nine in the evening
		return true
	}
	return slices.ContainsFunc(figureWords, func(whole string) bool {
		return word == whole || len(word) >= shortestMonth && strings.HasPrefix(whole, word)
	})
}
