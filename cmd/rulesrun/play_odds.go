package main

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/service"
)

// takeFlags hands over each of the flags that end a line, and returns what comes before them.
// A flag's value runs to the next flag, and so needs no quotes.
func takeFlags(line string, take func(flag, text, typed string) error) (string, error) {
	for _, at := range slices.Backward(typedWords.FindAllStringIndex(line, -1)) {
		if !flagPattern.MatchString(line[at[0]:at[1]]) {
			continue
		}
		flag := leadingName(line[at[0]:])
		text := unquote(strings.TrimSpace(strings.TrimPrefix(line[at[0]+len(flag):], "=")))
		if err := take(flag, text, strings.TrimSpace(line[at[0]:])); err != nil {
			return "", err
		}
		line = line[:at[0]]
	}
	return strings.TrimSpace(line), nil
}

// takeOddsFlags puts the flags that end a line into a query, and returns what comes before them.
func takeOddsFlags(line string, query *service.Query) (string, error) {
	return takeFlags(line, func(flag, text, typed string) error {
		switch {
		case flag == "--given" && text != "":
			query.Given = bothHold(text, query.Given)
		case flag == "--outcome" && text != "":
			query.Outcome = text
		case flag == "--sensitivity" && text == "":
			query.Sensitivity = true
		default:
			return diag.BadRequest.Usagef("odds cannot take %s here", typed).
				Hintf("After the question, it takes --given CONDITION, --outcome VALUE and --sensitivity.")
		}
		return nil
	})
}

// readQuestion parses what odds or solve is asked, asks for any values that it lacks, and spells its names out.
func (s *repl) readQuestion(text string) (call, error) {
	c := s.parseQuestion(text)
	if err := s.askMissing(&c); err != nil {
		return c, err
	}
	err := s.spellOut(&c)
	return c, err
}

// parseQuestion is parse, but an expression too may be followed by values, for its free names.
func (s *repl) parseQuestion(text string) call {
	text = withoutShellQuotes(text)
	c := s.parse(text)
	pieces := splitArguments(text)
	if len(c.args) > 0 || len(pieces) < 2 || strings.Count(pieces[0], "(") != strings.Count(pieces[0], ")") {
		return c
	}
	c.what = strings.TrimSpace(pieces[0])
	for _, piece := range pieces[1:] {
		name, value, _ := strings.Cut(piece, "=")
		c.args = append(c.args, name+"="+unquote(strings.TrimSpace(value)))
	}
	return c
}

// withoutShellQuotes takes off the quotes that a shell would need round a whole question, or a whole name=value.
func withoutShellQuotes(text string) string {
	words := typedWords.FindAllStringIndex(text, -1)
	valuesFollow := true // the word in hand is the last, or a value comes next
	for i, at := range slices.Backward(words) {
		word := unquote(text[at[0]:at[1]])
		isValue := argumentPattern.MatchString(word)
		if isValue || i == 0 && valuesFollow {
			text = text[:at[0]] + word + text[at[1]:]
		}
		valuesFollow = isValue
	}
	return text
}
