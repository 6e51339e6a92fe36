package main

import (
	"slices"
	"strings"
	"unicode"

	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/service"
)

// A call is a line typed at the prompt, taken apart.
type call struct {
	what string
	args []string
	// rule is the one that the line starts with, if any. The line may still be an expression.
	rule service.Entry
}

// hasValues reports whether more than a name was typed.
func (c call) hasValues() bool { return len(c.args) > 0 || c.what != leadingName(c.what) }

var (
	typedWords  = pattern.New(`("[^"]*"|\S)+`)
	flagPattern = pattern.New(`^--\pL`)
	// valueStart tells a rule's first value from the rest of an expression.
	valueStart = pattern.New(`^(["\pL\pN]|[-+]\pN)`)
)

func firstWord(line string) (first, rest string) {
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimLeftFunc(line[i:], unicode.IsSpace)
	}
	return line, ""
}

func leadingName(text string) string {
	inName := func(r rune) bool { return names.IsLetter(r) || r == '-' || r == '.' }
	return strings.TrimSuffix(text, strings.TrimLeftFunc(text, inName))
}

func unquote(text string) string {
	if len(text) > 1 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}

// splitArguments cuts text before each name=. The first piece is what comes before any.
func splitArguments(text string) (pieces []string) {
	start := 0
	for _, at := range typedWords.FindAllStringIndex(text, -1) {
		if argumentPattern.MatchString(text[at[0]:at[1]]) {
			pieces, start = append(pieces, text[start:at[0]]), at[0]
		}
	}
	return append(pieces, text[start:])
}

// parse reads a name and its values, which need no quotes, or else an expression.
// A rule's first value may go without its name.
func (s *repl) parse(text string) call {
	c := call{what: text}
	c.rule, _ = s.rule(leadingName(text))
	first, rest := firstWord(text)
	if rest == "" || strings.EqualFold(first, "set") {
		return c
	}
	if _, inDoubt := service.Called(s.session.Runnable(), first); inDoubt != nil {
		return call{what: first, args: []string{rest}} // so that the game asks which part is meant
	}
	pieces := splitArguments(rest)
	switch {
	case pieces[0] == "":
		pieces = pieces[1:]
	case first == leadingName(first) && len(c.rule.Params) > 0 && valueStart.MatchString(rest):
		pieces[0] = c.rule.Params[0].Name + "=" + pieces[0]
	default:
		return c
	}
	c.what = first
	for _, piece := range pieces {
		name, value, _ := strings.Cut(piece, "=")
		c.args = append(c.args, name+"="+unquote(strings.TrimSpace(value)))
	}
	return c
}

func (s *repl) rule(name string) (service.Entry, bool) {
	if rules, _ := service.Called(s.session.Runnable(), name); len(rules) > 0 { // the game reports one that is in doubt
		return rules[0], true
	}
	return service.Entry{}, false
}

// gives reports whether an argument, "name=value", is for a parameter.
func gives(arg string, p service.Param) bool {
	name, _, ok := strings.Cut(arg, "=")
	return ok && names.Loose(name) == names.Loose(p.Name)
}

// notGiven returns the parameters that have no argument.
func notGiven(params []service.Param, args []string) []service.Param {
	return slices.DeleteFunc(slices.Clone(params), func(p service.Param) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return gives(arg, p) })
	})
}

// askMissing asks for each value that a rule needs and was not given. An empty reply gives the command up.
func (s *repl) askMissing(c *call) error {
	missing := notGiven(c.rule.Params, c.args)
	if c.what != leadingName(c.what) || len(missing)+len(c.args) != len(c.rule.Params) {
		return nil // it is an expression, or has a stray argument that the game will report
	}
	for _, p := range missing {
		if p.Optional {
			continue
		}
		text, err := s.keys.read(names.Label(p.Name)+" ("+describeValue(p)+"): ", nil, valueOf(p))
		c.args = append(c.args, p.Name+"="+unquote(strings.TrimSpace(text)))
		if err != nil || strings.TrimSpace(text) == "" {
			return errAbandoned
		}
	}
	return nil
}

// spellOut gives in full each name of which a part was typed, and says what it has made of them.
func (s *repl) spellOut(c *call) error {
	args, err := s.session.SpellOut(c.what, c.args)
	if err != nil && s.shared() { // it quotes what was typed
		s.complain(err)
		_ = s.keys.dismiss("Press Enter to clear the screen. ") // an interruption clears it too
		return errAbandoned
	}
	if err != nil || slices.Equal(args, c.args) {
		return err
	}
	c.args = args
	s.messages.Say("That is: %s %s", c.what, strings.Join(args, " "))
	if s.shared() && s.keys.dismiss("Press Enter to go on, or Ctrl-C to give it up. ") != nil {
		return errAbandoned
	}
	return nil
}

// describeValue says what may be typed for a parameter.
func describeValue(p service.Param) string {
	const few = 6
	text := p.Type
	switch n := len(p.Options); {
	case n > few:
		text = strings.Join(p.Options[:3], ", ") + " …"
	case n > 0:
		text = names.Join(p.Options, "or")
	}
	if p.List {
		return text + "; commas between several"
	}
	return text
}
