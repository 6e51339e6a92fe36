package interp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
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
	// Answers are the next answers to choices, each "name=first,second".
	Answers []string
}

// A Report is what a command did.
type Report struct {
	Events []Event
	// Result is the value that it gave, if Exists says so.
	Result Value
	// Summary is the result in full, in words: a table's row with all its cells.
	Summary string
	// Dice are the faces that it threw.
	Dice     []int
	Warnings lang.Diagnostics
}

// Run does a command. If it fails the game is as it was, and the report holds the working up to the fault.
func (g *Game) Run(c Command) (*Report, error) {
	report, err := g.run(c)
	return report, failure(err)
}

func (g *Game) run(c Command) (*Report, error) {
	world, report := g.world, &Report{}
	f, err := g.resolve(c.What, c.Args, &world)
	if err != nil {
		return report, err
	}
	d, err := g.driver(c)
	if err == nil {
		err = needInputs(f, g.start)
	}
	if err != nil {
		return report, err
	}
	m := &machine.Machine{Watcher: &machine.Watcher{}}
	m.Start(g.watched.Compile(f), world, g.setup.MaxSteps)
	err = d.run(m)
	report.Events, report.Dice = eventsOf(m.Watcher), d.thrown
	if err != nil {
		return report, g.withWayBack(err, d)
	}
	if spare := d.spareDice(); spare != nil {
		spare.Usage = true
		return report, spare
	}
	g.played = g.played || len(d.thrown)+len(d.decided) > 0 || f.Effects&ir.Changes != 0
	g.world, report.Warnings = m.World(), d.spareAnswers()
	report.Result = g.world.Heap.Export(f.Result, m.Result())
	if f.Result.Kind != value.RowKind || f.Result.Record.Name != "" { // several rules have each said their own
		report.Summary = machine.Describe(g.world.Heap, f.Result, m.Result())
	}
	return report, nil
}

func eventsOf(w *machine.Watcher) []Event {
	if w.Dropped == 0 {
		return w.Events
	}
	note := Event{Kind: NoteEvent, Text: "The working is cut short: " + names.Count(w.Dropped, "more line") + " are not shown."}
	note.Secret = slices.ContainsFunc(w.Events, func(e Event) bool { return e.Secret })
	return append(w.Events, note)
}

func (g *Game) driver(c Command) (*driver, error) {
	d := &driver{listed: c.Dice, source: "--dice", answers: map[string][]answer{}}
	if c.Dice == nil {
		d.random = &machine.Random{}
		d.random.Seed(g.setup.Seed, 0)
	}
	for _, given := range c.Answers {
		name, list, ok := strings.Cut(given, "=")
		if !ok {
			return nil, diag.Usagef("--answer %s has no value", given).Hintf("Write it as in --answer %s=yes", given)
		}
		if g.program.Choice(name) == nil {
			return nil, diag.Usagef("the rules have no choice called %s", name).Advise(names.SuggestOrList(name, g.program.ChoiceNames(), "Their choices are"))
		}
		for _, text := range scenario.Parts(list) {
			d.answers[names.Loose(name)] = append(d.answers[names.Loose(name)], answer{at: source.Argument("--answer "+name, text).Whole()})
		}
	}
	return d, nil
}

// withWayBack adds to a fault the dice or the seed that bring it back.
func (g *Game) withWayBack(err error, d *driver) error {
	problem := diag.At(source.Span{}, err)
	if problem.Usage || problem.Severity == diag.Refusal || len(d.thrown) == 0 {
		return problem
	}
	way := fmt.Sprintf("--seed %d", g.setup.Seed)
	if dice := diceFlag(d.thrown); d.random == nil || d.throw != nil {
		way = dice
	} else if len(d.thrown) <= 12 {
		way += " or " + dice
	}
	problem.Notes = append(problem.Notes, "To see it again, use "+way)
	return problem
}

func diceFlag(faces []int) string {
	return "--dice " + strings.Join(names.Of(faces, strconv.Itoa), ",")
}
