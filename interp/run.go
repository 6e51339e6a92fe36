package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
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
	// View is whose command it is.
	View View
	// AskDice and AskChoices, if they are not nil, ask for each throw, and for each choice that has no answer.
	AskDice, AskChoices Asker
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
	if c.Attended && c.What == "" && len(c.Args) == 0 && g.program.Start == nil {
		return report, nil // to run each rule once would be to play the game for the players
	}
	f, d, err := g.begin(c, &world)
	if err != nil {
		return report, c.View.censorTyping(err)
	}
	m := &machine.Machine{Watcher: &machine.Watcher{}}
	people := &attendant{Command: c, watcher: m.Watcher}
	d.throw, d.decide, d.mayAnswer = people.throw, people.decide, people.mayAnswer
	m.Start(g.watched.Compile(f), world, g.setup.MaxSteps)
	err = d.run(m)
	report.Events = c.View.filter(eventsOf(m.Watcher))
	if err != nil {
		return report, c.View.censor(g.withWayBack(err, d, c), m.Watcher.Audience())
	}
	if c.View.meddles(m.Watcher.Events) {
		return report, errMeddling
	}
	if spare := d.spareDice(); spare != nil {
		spare.Usage = true
		return report, c.View.censor(spare, machine.Audience{Secret: c.View.missesAny(m.Watcher)})
	}
	world, report.Warnings = m.World(), d.spareAnswers()
	if report.Recorded = len(d.thrown)+len(d.decided) > 0 || f.Effects&ir.Changes != 0 && !world.Equal(g.world); report.Recorded {
		g.record(c, d, world)
	}
	if c.View.limited {
		return report, nil
	}
	report.Result, report.Dice = world.Heap.Export(f.Result, m.Result()), d.thrown
	if f.Result.Kind != value.RowKind || f.Result.Record.Name != "" { // several rules have each said their own
		report.Summary = machine.Describe(world.Heap, f.Result, m.Result())
	}
	return report, nil
}

// begin finds what a command is to run, and sees that it can.
func (g *Game) begin(c Command, world *machine.World) (*ir.Func, *driver, error) {
	for _, arg := range c.Args {
		if _, name, _ := strings.Cut(arg, "="); g.rules.Files.Outdated(strings.TrimSpace(name), source.Roster) {
			return nil, nil, diag.Usagef("%s has been altered since this game took its copy", name).Hintf("Save it under another name, and give that.")
		}
	}
	f, err := g.resolve(c.What, c.Args, world, c.View)
	if err != nil {
		return nil, nil, err
	}
	if opens := f == g.program.Start && len(g.records) == 0; c.View.limited && !opens && commandOf(f) == nil {
		return nil, nil, notPermitted(cmp.Or(strings.TrimSpace(c.What), "these rules from the start"))
	}
	d, err := g.driver(c)
	return f, d, cmp.Or(err, needInputs(f, g.start))
}

func (g *Game) record(c Command, d *driver, world machine.World) {
	r := record{What: strings.TrimSpace(c.What), Args: slices.Clone(c.Args), As: c.View.side, Dice: d.thrown, Answers: d.decided}
	if g.setup.MaxSteps > limit.Steps {
		r.MaxSteps = g.setup.MaxSteps
	}
	g.world, g.records = world, append(g.records, r)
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
		d.random.Seed(g.setup.Seed, uint64(len(g.records)))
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
func (g *Game) withWayBack(err error, d *driver, c Command) error {
	problem := diag.At(source.Span{}, err)
	if problem.Usage || problem.Harmless || problem.Severity == diag.Refusal || len(d.thrown) == 0 {
		return problem
	}
	way := fmt.Sprintf("--seed %d", g.setup.Seed)
	if dice := diceFlag(d.thrown); d.random == nil || c.AskDice != nil || c.Attended || len(g.records) > 0 {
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
