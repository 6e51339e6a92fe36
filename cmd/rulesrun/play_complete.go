package main

import (
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A completer is given what has been typed. It returns the last part of that, and what the part might become.
type completer func(typed string) (part string, options []string)

// atCursor is a completer in the form that the line editor takes.
func (complete completer) atCursor(line string, cursor int) (head string, options []string, tail string) {
	runes := []rune(line)
	typed := string(runes[:cursor])
	part, options := complete(typed)
	return strings.TrimSuffix(typed, part), names.Of(options, render.Clean), string(runes[cursor:])
}

// oneOf completes the whole of what is typed, whatever its case.
func oneOf(options []string) completer {
	return func(typed string) (string, []string) {
		part := strings.TrimLeft(typed, " ")
		start := names.Fold(strings.TrimPrefix(part, `"`))
		return part, slices.DeleteFunc(slices.Clone(options), func(option string) bool { return !strings.HasPrefix(names.Fold(option), start) })
	}
}

// valueOf completes a parameter's value, or the last item of a list.
func valueOf(p interp.Param) completer {
	return func(typed string) (string, []string) {
		if isList(p) {
			typed = typed[strings.LastIndex(typed, ",")+1:]
		}
		return oneOf(p.Options)(typed)
	}
}

// complete is the completer of the prompt. It offers only names that the view may know.
func (s *sitting) complete(typed string) (string, []string) {
	typed = strings.TrimLeft(typed, " ")
	first, rest := firstWord(typed)
	if first == typed {
		words := names.Of(s.runnable(), typedName)
		return oneOf(spaced(append(words, names.Of(ownWords(), func(w ownWord) string { return w.name })...)))(typed)
	}
	switch word, own := ownWordCalled(first); {
	case !own:
		return s.completeCall(typed, s.runnable())
	case word.name == "as":
		return oneOf(append(s.sides(), "umpire", everyoneWord))(rest)
	case word.name == "odds":
		questions := slices.DeleteFunc(s.game.Catalog(s.view), func(e interp.Entry) bool { return e.Kind != "question" })
		return s.completeCall(rest, append(questions, s.runnable()...))
	case word.name == "run", word.name == "help":
		return s.completeCall(rest, s.runnable())
	}
	return "", nil
}

func spaced(words []string) []string {
	return names.Of(words, func(word string) string { return word + " " })
}

// completeCall completes the name of one of some entries, or a parameter or a value after it.
func (s *sitting) completeCall(typed string, entries []interp.Entry) (string, []string) {
	first, rest := firstWord(typed)
	if first == typed {
		return oneOf(spaced(names.Of(entries, func(e interp.Entry) string { return e.Name })))(typed)
	}
	rule, _ := s.rule(first)
	pieces := splitArguments(rest)
	last := pieces[len(pieces)-1]
	named := oneOf(names.Of(notGiven(rule.Params, pieces[1:]), func(p interp.Param) string { return p.Name + "=" }))
	if len(pieces) == 1 {
		if part, options := named(last); len(options) > 0 || len(rule.Params) == 0 {
			return part, options
		}
		return valueOf(rule.Params[0])(last)
	}
	_, value, _ := strings.Cut(last, "=")
	if i := slices.IndexFunc(rule.Params, func(p interp.Param) bool { return gives(last, p) }); i >= 0 {
		if part, options := valueOf(rule.Params[i])(value); len(options) > 0 {
			return part, options
		}
	}
	return named(last[strings.LastIndex(last, " ")+1:])
}

// sides returns those that have lately been told a secret, as everyone at a shared screen knows.
func (s *sitting) sides() (sides []string) {
	log, _ := s.game.Log(interp.Shared(), recentCommands) // a fault only leaves less to offer
	for _, entry := range log {
		for _, e := range entry.Events {
			if e.Secret && !slices.Contains(sides, e.Side) {
				sides = append(sides, e.Side)
			}
		}
	}
	return sides
}
