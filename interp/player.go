package interp

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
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
	// Faces are what a die with faces of its own can show, each once. Any of them is a reply.
	Faces []string
	// Count is how many dice a throw needs, and is 0 for a choice. Sides is theirs, if they are numbered from 1.
	Count, Sides int
	// Numbered says that an option may be given by its place, counted from 1.
	Numbered bool
	// Reply takes what was typed. If it will not do, the error says why, and it can be asked for again.
	// An empty reply takes a choice's default, or throws the seed's dice. It is nil in a Pending's prompt.
	Reply func(text string) error
}

// An Asker puts a prompt to a person, and returns once Reply has accepted something.
// If it returns an error, the command is given up and the game is as it was.
type Asker func(Prompt) error

// wait stops the command at a prompt.
func (p *Pending) wait(prompt Prompt, read func(text string) (func() error, error)) error {
	watcher := p.machine.Watcher
	settled := max(watcher.Settled(), p.shown)
	prompt.Events = p.command.View.filter(watcher.Events[p.shown:settled])
	prompt.Secret = watcher.Audience().Secret
	prompt.Side = watcher.Audience().Side
	p.shown = settled
	p.prompt = &prompt
	p.read = read
	return errWaiting
}

func harmless(d *diag.Diagnostic) *diag.Diagnostic {
	d.Harmless = true
	return d
}

// throw waits for real dice. A throw that nobody here may see is left to the seed.
func (p *Pending) throw(m *machine.Machine) error {
	if !p.command.WaitForDice || !p.command.Seated && !p.command.View.sees(m.Watcher.Audience()) {
		return nil
	}
	p.asked = p.thrower(m)
	return p.waitForDice(m)
}

func (p *Pending) waitForDice(m *machine.Machine) error {
	prompt := Prompt{Text: throwName(m), Count: m.Throw().Count}
	if die := m.Die(); die == nil {
		prompt.Sides = m.Throw().Sides
	} else if !die.Bag || p.command.View.sees(machine.Audience{Secret: true}) {
		prompt.Faces = die.Faces()
	}
	return p.wait(prompt, func(text string) (func() error, error) {
		faces, err := readFaces(m, text)
		return func() error { return p.driver.fall(m, faces) }, err
	})
}

// mayAnswer refuses a side the secret choices of another.
func (p *Pending) mayAnswer() error {
	if side := p.command.View.side; side != "" && !p.machine.Watcher.Audience().Includes(side) {
		const theirs = "this needs a secret choice that is not yours to make. Leave it to that side, or to the umpire."
		return harmless(diag.NotYours.Refusef(theirs))
	}
	return nil
}

// decide settles a choice that has no answer waiting, or waits for one.
func (p *Pending) decide(m *machine.Machine) (option int, err error) {
	command, c := p.command, m.Choice()
	visible := command.View.sees(m.Watcher.Audience()) || command.View.shared || command.Seated
	if command.Seated {
		p.asked = p.askedOf(m, c.Side)
		p.noteDecider(m)
	} else if command.Attended {
		if err := p.mayAnswer(); err != nil {
			return 0, err
		}
	}
	switch {
	case command.Defaults || len(c.Options) == 1:
	case command.WaitForChoices && visible:
		return 0, p.waitForChoice(m, c)
	case command.Attended && visible:
		options := names.Some(m.World().Heap.DistinctNames(c.Type, c.Options), "and")
		needed := diag.NeedsDecision.
			Refusef("a player must decide %s. The options are %s.", names.Quote(c.Prompt), options)
		return 0, harmless(needed.Offer(diag.GiveAnswer, c.Name))
	case command.Attended:
		return 0, harmless(diag.NeedsDecision.Refusef("a player must make a secret choice.").Offer(diag.BeSide, ""))
	}
	return -1, nil
}

func (p *Pending) waitForChoice(m *machine.Machine, c machine.Choice) error {
	heap := m.World().Heap
	prompt := Prompt{
		Text:     c.Prompt,
		By:       c.Side,
		Options:  heap.DistinctNames(c.Type, c.Options),
		Default:  "the default",
		Numbered: !c.Type.IsAmount() && c.Type.Kind != value.BoolKind,
	}
	if v, known := m.Default(); known {
		if i := slices.IndexFunc(c.Options, func(option value.Value) bool { return value.Equal(option, v) }); i >= 0 {
			prompt.Default = prompt.Options[i]
		}
	}
	return p.wait(prompt, func(text string) (func() error, error) {
		option, err := readReply(strings.TrimSpace(text), prompt, c, heap)
		return func() error {
			p.driver.settle(m, option)
			return nil
		}, err
	})
}

// readReply returns the option that a reply gives, or -1 for the default.
func readReply(text string, prompt Prompt, c machine.Choice, heap value.Heap) (int, error) {
	if text == "" {
		return -1, nil
	}
	option, err := answer{at: source.Argument("reply", text).Whole()}.among(c, heap)
	if err != nil && prompt.Numbered {
		if option := shorthand(text, prompt.Options); option >= 0 {
			return option, nil
		}
	}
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
