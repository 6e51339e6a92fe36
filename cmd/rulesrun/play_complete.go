package main

import (
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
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
func valueOf(p service.Param) completer {
	return func(typed string) (string, []string) {
		if p.List {
			typed = typed[strings.LastIndex(typed, ",")+1:]
		}
		return oneOf(p.Options)(typed)
	}
}

// complete is the completer of the prompt. It offers only names that the view may know.
func (s *repl) complete(typed string) (string, []string) {
	typed = strings.TrimLeft(typed, " ")
	first, rest := firstWord(typed)
	if first == typed {
		_, own := oneOf(spaced(names.Of(ownWords(), func(w ownWord) string { return w.name })))(typed)
		return typed, append(ruleNames(typed, s.session.Runnable(), typedName), own...)
	}
	switch word, own := ownWordCalled(first); {
	case !own:
		return s.completeCall(typed, s.session.Runnable())
	case word.name == "as":
		return oneOf(append(s.session.Sides(), "umpire", everyoneWord))(rest)
	case word.name == "odds" || word.name == "solve":
		return s.completeCall(rest, append(s.session.Questions(), s.session.Runnable()...))
	case word.name == "run", word.name == "help":
		return s.completeCall(rest, s.session.Runnable())
	}
	return "", nil
}

// ruleNames returns the names that some typed text may become. Until a part has been named, its own name stands
// for all its rules, which are also offered without it where no other part has them.
func ruleNames(typed string, entries []service.Entry, nameOf func(service.Entry) string) (options []string) {
	offer := func(option string) {
		if strings.HasPrefix(names.Fold(option), names.Fold(typed)) && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	for _, e := range entries {
		if e.Part == "" || strings.HasPrefix(names.Fold(typed), names.Fold(e.Part)+".") {
			offer(nameOf(e) + " ")
			continue
		}
		offer(e.Part + ".")
		if _, taken := ownWordCalled(e.Bare()); typed != "" && !taken && goesBare(e, entries) {
			offer(e.Bare() + " ")
		}
	}
	return options
}

// goesBare reports whether an entry's name means it without the name of its part.
func goesBare(e service.Entry, entries []service.Entry) bool {
	return !slices.ContainsFunc(entries, func(other service.Entry) bool {
		return other.Part != e.Part && strings.EqualFold(other.Bare(), e.Bare())
	})
}

func spaced(words []string) []string {
	return names.Of(words, func(word string) string { return word + " " })
}

// completeCall completes the name of one of some entries, or a parameter or a value after it.
func (s *repl) completeCall(typed string, entries []service.Entry) (string, []string) {
	first, rest := firstWord(typed)
	if first == typed {
		return typed, ruleNames(typed, entries, func(e service.Entry) string { return e.Name })
	}
	rule, _ := s.rule(first)
	pieces := splitArguments(rest)
	last := pieces[len(pieces)-1]
	named := oneOf(names.Of(notGiven(rule.Params, pieces[1:]), func(p service.Param) string { return p.Name + "=" }))
	if len(pieces) == 1 {
		if part, options := named(last); len(options) > 0 || len(rule.Params) == 0 {
			return part, options
		}
		return valueOf(rule.Params[0])(last)
	}
	_, value, _ := strings.Cut(last, "=")
	if i := slices.IndexFunc(rule.Params, func(p service.Param) bool { return gives(last, p) }); i >= 0 {
		if part, options := valueOf(rule.Params[i])(value); len(options) > 0 {
			return part, options
		}
	}
	return named(last[strings.LastIndex(last, " ")+1:])
}
