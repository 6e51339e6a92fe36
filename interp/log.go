package interp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/interp/internal/machine"
)

// A LogEntry is a command that the game has recorded, as one view sees it.
type LogEntry struct {
	Number int `json:"number"`
	// Command is what was typed or, where that may give a secret away, less of it.
	Command string `json:"command"`
	// As is the side that ran it, if one did.
	As     string  `json:"as,omitempty"`
	Events []Event `json:"events"`
}

// Commands returns how many commands the game has recorded: those that threw, chose or changed something.
func (g *Game) Commands() int { return len(g.records) }

// Log returns the last so many of the game's commands, or with 0 all of them.
func (g *Game) Log(view View, last int) ([]LogEntry, error) {
	first := 0
	if last > 0 {
		first = max(len(g.records)-last, 0)
	}
	entries, _, err := g.review(view, first)
	return entries, err
}

// A checkpoint is the world after so many commands, kept so that looking back a little need not go back to the start.
type checkpoint struct {
	commands int
	world    machine.World
}

// checkpointLag is how many commands before the end of a restored game its checkpoint is.
const checkpointLag = 64

// review returns the commands from the first on, counted from 0, and the world before them.
func (g *Game) review(view View, first int) (entries []LogEntry, before machine.World, err error) {
	from := g.recent
	if from.commands == 0 || from.commands > first {
		from = checkpoint{world: g.start.World}
	}
	entries, world := []LogEntry{}, from.world
	world.Heap = slices.Clip(world.Heap)
	for i := from.commands; i < len(g.records); i++ {
		var watcher *machine.Watcher
		if i == first {
			before = world
		}
		if i >= first {
			watcher = &machine.Watcher{}
		}
		f, err := g.replay(g.records[i], &world, watcher)
		if err != nil {
			return nil, before, failure(view.censor(err, machine.Audience{Secret: true}))
		}
		if watcher != nil {
			entries = append(entries, g.logEntry(i, f, watcher, view))
		}
	}
	return entries, before, nil
}

func (g *Game) logEntry(i int, f *ir.Func, watcher *machine.Watcher, view View) LogEntry {
	r := g.records[i]
	e := LogEntry{Number: i + 1, As: r.As, Events: append([]Event{}, view.filter(eventsOf(watcher))...)}
	e.Command = strings.Join(append([]string{cmp.Or(r.What, f.Span.Text(), "(the start)")}, names.Of(r.Args, shellArgument)...), " ")
	if !view.limited || !g.program.Secrets || r.As != "" && r.As == view.side {
		return e
	}
	command := commandOf(f)
	switch {
	case command != nil && watcher.Hid() && onlyHeadings(e.Events):
		e.Command, e.Events = "a secret order", []Event{} // a name such as hold_back is itself a secret
	case command != nil:
		e.Command = command.Name
		if watcher.Hid() && len(e.Events) > 0 && e.Events[0].Kind == HeadingEvent {
			e.Events[0].Text = command.Title // less the records that it was given
		}
	case r.What != "":
		// Its working might show what the umpire typed, so only what the rules themselves said is kept.
		e.Command, e.Events = "(the umpire)", slices.DeleteFunc(e.Events, func(e Event) bool { return !e.IsOutput() })
	}
	return e
}

func shellArgument(arg string) string {
	name, text, _ := strings.Cut(arg, "=")
	return name + "=" + names.Shell(text)
}

// Undo takes back the last command, and returns it as a view sees it. The same dice then come again.
func (g *Game) Undo(view View) (LogEntry, error) {
	if len(g.records) == 0 {
		return LogEntry{}, failure(&diag.Diagnostic{Severity: diag.Refusal, Message: "there is no command to take back."})
	}
	last := len(g.records) - 1
	entries, before, err := g.review(view, last)
	if err != nil {
		return LogEntry{}, err
	}
	if g.recent.commands > last {
		g.recent = checkpoint{}
	}
	g.world, g.records = before, slices.Clip(g.records[:last])
	return entries[0], nil
}

var errMisfit = diag.Problem("the record does not fit the rules")

// replay does a recorded command again in a world, showing it to a watcher if there is one.
func (g *Game) replay(r record, world *machine.World, watcher *machine.Watcher) (*ir.Func, error) {
	f, err := g.resolve(r.What, r.Args, world, View{})
	if err == nil {
		err = needInputs(f, g.start)
	}
	if err != nil {
		return nil, err
	}
	d, answers := &driver{listed: make([]int64, len(r.Dice))}, r.Answers
	for i, face := range r.Dice {
		d.listed[i] = int64(face)
	}
	d.decide = func(m *machine.Machine) (int, error) {
		c := m.Choice()
		if len(answers) == 0 || answers[0].Choice != c.Name || answers[0].Option < 0 || answers[0].Option > len(c.Options) {
			return 0, errMisfit
		}
		option := answers[0].Option - 1
		answers = answers[1:]
		return option, nil
	}
	compiler := g.silent
	if watcher != nil {
		compiler = g.watched
	}
	// A later release may count steps differently, and must still open the game.
	const slack = 4
	m := &machine.Machine{Watcher: watcher}
	m.Start(compiler.Compile(f), *world, slack*min(max(r.MaxSteps, limit.Steps), math.MaxInt64/slack))
	if err := d.run(m); err != nil {
		return nil, err
	}
	if len(d.listed)+len(answers) > 0 {
		return nil, errMisfit
	}
	*world = m.World()
	return f, nil
}
