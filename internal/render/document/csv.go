package document

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
)

// ForSpreadsheet returns CSV as a file should hold it. Excel reads UTF-8 as such only after a byte-order mark,
// which plain ASCII can do without.
func ForSpreadsheet(data []byte) []byte {
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return data
	}
	return append([]byte("\ufeff"), data...)
}

func writeCSV(out io.Writer, records [][]render.Cell) error {
	rows := make([][]string, len(records))
	for i, record := range records {
		rows[i] = names.Of(record, field)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func field(c render.Cell) string {
	if c.Figure {
		return c.Text
	}
	return inert(c.Text)
}

const formulaMark = `[-=+@＝＋－＠]`

var (
	formula = regexp.MustCompile(`^\s*` + formulaMark)
	// Where the comma marks decimals, a spreadsheet starts a new cell at each semicolon.
	formulaAfterSemicolon = regexp.MustCompile(`;("*` + formulaMark + `)`)
	// A constant is a truth value or an error, in the languages of western Europe.
	constant = regexp.MustCompile(`(?i)^(true|false|wahr|falsch|vrai|faux|waar|onwaar|vero|falso|verdade(i?)ro|#\S+)$`)
)

// inert puts an apostrophe before text that a spreadsheet would take for anything else.
func inert(text string) string {
	text = formulaAfterSemicolon.ReplaceAllString(render.Clean(text), ";'$1")
	if formula.MatchString(text) || constant.MatchString(strings.TrimSpace(text)) || mayBeFigure(text) {
		return "'" + text
	}
	return text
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
