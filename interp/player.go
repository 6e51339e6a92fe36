package interp

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A Prompt asks a person for a throw or a decision.
type Prompt struct {
	// Events is the working since the last prompt, as far as the command's view sees it.
	Events []Event
	// Text names the throw, as in "d100 for Time delay: III Corps", or asks the question.
	Text string
	// By is the side that decides, if the rules say.
	By string
	// Secret says that only Side, or with none the umpire, may see the prompt.
	Secret bool
	Side   string
	// Options are those of a choice, and Default is the one that an empty reply takes, in words.
	Options []string
	Default string
	// Numbered says that an option may be given by its place, counted from 1.
	Numbered bool
	// Reply takes what was typed. If it will not do, the error says why, and it can be asked for again.
	// An empty reply takes a choice's default, or throws the seed's dice.
	Reply func(text string) error
}

// An Asker puts a prompt to a person, and returns once Reply has accepted something.
// If it returns an error, the command is given up and the game is as it was.
type Asker func(Prompt) error

// ParseDice reads faces with commas or spaces between them, where 00 is 100.
func ParseDice(list string) ([]int64, error) {
	faces := []int64{}
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;+", r) || source.IsSpace(r) }) {
		face, err := value.ParseNumber(word)
		if err != nil || !face.Plain() {
			return nil, diag.Usagef("%s is not the face of a die", names.Short(word)).Hintf("Give one number for each die, as in 62,5,00.")
		}
		if word == "00" {
			face.N = 100
		}
		faces = append(faces, face.N)
	}
	return faces, nil
}

// An attendant stands between a command and the people at the table.
type attendant struct {
	Command
	watcher *machine.Watcher
	shown   int // how many events prompts have carried
}

func (a *attendant) ask(asker Asker, p Prompt) error {
	settled := max(a.watcher.Settled(), a.shown)
	audience := a.watcher.Audience()
	p.Events, p.Secret, p.Side, a.shown = a.View.filter(a.watcher.Events[a.shown:settled]), audience.Secret, audience.Side, settled
	if err := asker(p); err != nil {
		return harmless(diag.At(source.Span{}, err))
	}
	return nil
}

func harmless(d *diag.Diagnostic) *diag.Diagnostic {
	d.Harmless = true
	return d
}

// throw asks for real dice. A throw that the view may not see is left to the seed.
func (a *attendant) throw(m *machine.Machine) (faces []int, err error) {
	if a.AskDice == nil || !a.View.sees(a.watcher.Audience()) {
		return nil, nil
	}
	t := m.Throw()
	err = a.ask(a.AskDice, Prompt{Text: throwName(m), Reply: func(text string) (err error) {
		faces, err = readFaces(t, text)
		return err
	}})
	return faces, err
}

func readFaces(t machine.Throw, text string) (faces []int, err error) {
	typed, err := ParseDice(text)
	if len(typed) == 1 && t.Style == ir.Digits && typed[0] > 10 {
		typed = []int64{typed[0] / 10, typed[0] % 10}
	}
	switch {
	case err != nil || len(typed) == 0:
		return nil, err
	case len(typed) != t.Count:
		return nil, diag.Problem("%s needs %s, one for each die", t, names.Count(t.Count, "face"))
	}
	for _, face := range typed {
		read, err := t.Read(face)
		if err != nil {
			return nil, err
		}
		faces = append(faces, read)
	}
	return faces, nil
}

// mayAnswer refuses a side the secret choices of another.
func (a *attendant) mayAnswer() error {
	if audience := a.watcher.Audience(); a.View.side != "" && !audience.Includes(a.View.side) {
		return harmless(&diag.Diagnostic{Severity: diag.Refusal, Message: "this needs a secret choice that is not yours to make. Leave it to that side, or to the umpire."})
	}
	return nil
}

// decide settles a choice that has no answer waiting.
func (a *attendant) decide(m *machine.Machine) (option int, err error) {
	c, audience := m.Choice(), a.watcher.Audience()
	visible := a.View.sees(audience) || a.View.shared
	if a.Attended {
		if err := a.mayAnswer(); err != nil {
			return 0, err
		}
	}
	switch {
	case a.Defaults || len(c.Options) == 1:
	case a.AskChoices != nil && visible:
		return a.choose(m, c)
	case a.Attended && visible:
		return 0, harmless(&diag.Diagnostic{Severity: diag.Refusal, Message: "a player must decide " + names.Quote(c.Prompt) + ". The options are " +
			names.Some(m.World().Heap.DistinctNames(c.Type, c.Options), "and") + ". Add --answer " + c.Name + "=…, or --ask, or --defaults."})
	case a.Attended:
		return 0, harmless(&diag.Diagnostic{Severity: diag.Refusal, Message: "a player must make a secret choice. Add --as SIDE to see it and decide, or --defaults."})
	}
	return -1, nil
}

func (a *attendant) choose(m *machine.Machine, c machine.Choice) (option int, err error) {
	heap := m.World().Heap
	p := Prompt{Text: c.Prompt, By: c.Side, Options: heap.DistinctNames(c.Type, c.Options), Default: "the default"}
	p.Numbered = !c.Type.IsAmount() && c.Type.Kind != value.BoolKind
	if v, known := m.Default(); known {
		p.Default = p.Options[slices.IndexFunc(c.Options, func(option value.Value) bool { return value.Equal(option, v) })]
	}
	p.Reply = func(text string) (err error) {
		if text = strings.TrimSpace(text); text == "" {
			option = -1
			return nil
		}
		if option, err = (answer{at: source.Argument("reply", text).Whole()}).among(c, heap); err != nil && p.Numbered {
			if option = shorthand(text, p.Options); option >= 0 {
				return nil
			}
		}
		return err
	}
	err = a.ask(a.AskChoices, p)
	return option, err
}

// shorthand returns the option that text gives by its place or by how it starts, or -1.
func shorthand(text string, options []string) int {
	if place, err := strconv.Atoi(text); err == nil && 1 <= place && place <= len(options) {
		return place - 1
	}
	starts := func(option string) bool { return strings.HasPrefix(names.Loose(option), names.Loose(text)) }
	if i := slices.IndexFunc(options, starts); i >= 0 && !slices.ContainsFunc(options[i+1:], starts) {
		return i
	}
	return -1
}
