package interp

import (
	"context"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// An Event is one line of the working, or something that the rules said or showed.
type Event = machine.Event

// The kinds of Event.
const (
	HeadingEvent  = machine.HeadingEvent
	DiceEvent     = machine.DiceEvent
	ModifierEvent = machine.ModifierEvent
	LookupEvent   = machine.LookupEvent
	ChoiceEvent   = machine.ChoiceEvent
	NoteEvent     = machine.NoteEvent
	ResultEvent   = machine.ResultEvent
	SayEvent      = machine.SayEvent
	TableEvent    = machine.TableEvent
	GridEvent     = machine.GridEvent
)

// A Command is something to do in a game.
type Command struct {
	// What is a rule's name or an expression. If it is empty, the rules' start is run.
	What string
	// Args are the rule's arguments, each "name=value", read as in a scenario.
	Args []string
	// Dice are real dice, one face for each, to use in place of the seed's.
	Dice []int64
	// Faces are more of them, as they are typed: "5", "hit" or "5, hit". They come after any Dice.
	Faces []string
	// Answers are the next answers to choices, each "name=first,second".
	Answers []string
	// View is whose command it is.
	View View
	// AskDice and AskChoices, if they are not nil, ask for each throw, and for each choice that has no answer.
	AskDice, AskChoices Asker
	// WaitForDice and WaitForChoices are to Begin what the Askers are to Run: it waits wherever they would ask.
	WaitForDice, WaitForChoices bool
	// Seated says that each side and the umpire have a screen of their own, so that Begin waits even at
	// what the View may not see. Each is then shown the command, and asked, through Pending.SeenBy.
	Seated bool
	// Attended refuses a choice that is neither answered nor asked, unless Defaults is set.
	// With no What, and no start in the rules, nothing is run.
	Attended bool
	// Defaults takes the default of each choice that has no answer.
	Defaults bool
}

// A Report is what a command did.
type Report struct {
	// Events are all those that the view sees, including any that prompts have carried.
	Events []Event
	// Recorded says that it threw, chose or changed something, and so is now part of the game.
	Recorded bool
	// Result is the value that it gave, if Exists says so. Only the umpire is given it, or Summary or Dice.
	Result Value
	// Summary is the result in full, in words: a table's row with all its cells.
	Summary string
	// Dice are the faces that it threw. For a die with faces of its own, that is the place of the face.
	Dice     []int
	Warnings lang.Diagnostics
}

// Run does a command. If it fails the game is as it was, and the report holds the working up to the fault.
func (g *Game) Run(c Command) (*Report, error) { return g.RunContext(context.Background(), c) }

// RunContext is Run, but stops when ctx is cancelled.
func (g *Game) RunContext(ctx context.Context, c Command) (*Report, error) {
	c.Seated = false // one Asker must not be shown everyone's prompts
	c.WaitForDice = c.AskDice != nil
	c.WaitForChoices = c.AskChoices != nil
	p, err := g.Begin(ctx, c)
	if err != nil {
		return &Report{}, err
	}
	for p.prompt != nil {
		p.ask(ctx)
	}
	return p.Report()
}

// ask puts the prompt to the command's Asker, and runs on with the reply that it gets.
func (p *Pending) ask(ctx context.Context) {
	asker := p.command.AskChoices
	if p.prompt.Options == nil {
		asker = p.command.AskDice
	}
	accepted, _ := p.read("") // an empty reply always does
	prompt := *p.prompt
	prompt.Reply = func(text string) error {
		step, err := p.read(text)
		if err == nil {
			accepted = step
		}
		return err
	}
	switch err := asker(prompt); {
	case cancelled(err):
		p.finish(err)
	case err != nil:
		p.finish(harmless(diag.At(source.Span{}, err)))
	default:
		_ = p.resume(ctx, accepted) // the report has the same error
	}
}

func eventsOf(w *machine.Watcher) []Event {
	if w.Dropped == 0 {
		return w.Events
	}
	dropped := names.Count(w.Dropped, "more line")
	note := Event{Kind: NoteEvent, Text: "The working is cut short: " + dropped + " are not shown."}
	note.Secret = slices.ContainsFunc(w.Events, func(e Event) bool { return e.Secret })
	return append(w.Events, note)
}

func (g *Game) driver(c Command) (*driver, error) {
	d := &driver{listed: listedDice(c), source: "the command", answers: map[string][]answer{}}
	if c.Dice == nil && c.Faces == nil {
		d.random = &machine.Random{}
		d.random.Seed(g.setup.Seed, uint64(g.records.Played()))
	}
	for _, given := range c.Answers {
		name, list, ok := strings.Cut(given, "=")
		if !ok {
			return nil, diag.NamelessValue.Usagef("the answer %s has no value", given).
				Hintf("Write it as in %s=yes", given)
		}
		name, problem := g.program.FullName(name, g.program.ChoiceNames())
		if problem != nil {
			return nil, problem
		}
		if g.program.Choice(name) == nil {
			return nil, diag.UnknownChoice.Usagef("the rules have no choice called %s", name).
				Advise(names.SuggestOrList(name, g.program.ChoiceNames(), "Their choices are"))
		}
		key := names.Loose(name)
		for _, text := range scenario.Parts(list) {
			d.answers[key] = append(d.answers[key], answer{at: source.ArgumentAs(source.AnswerRole, name, text).Whole()})
		}
	}
	return d, nil
}
