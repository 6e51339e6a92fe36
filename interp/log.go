package interp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
)

// A LogEntry is a command that the game has recorded, as one view sees it.
type LogEntry struct {
	Number int `json:"number"`
	// Command is what was typed or, where that may give a secret away, less of it.
	Command string `json:"command"`
	// As is the side that ran it, if one did.
	As string `json:"as,omitempty"`
	// Reload says that it is no command of the rules, but a reloading of them.
	Reload bool `json:"reload,omitempty"`
	// ByHand says that it is no command of the rules, but something that the umpire wrote, such as a correction.
	ByHand bool    `json:"-"`
	Events []Event `json:"events"`
}

// Commands returns how many commands the game has recorded: those that threw, chose or changed
// something, and its reloads.
func (g *Game) Commands() int { return len(g.records) }

// Log returns the last so many of the game's commands, or with 0 all of them.
func (g *Game) Log(view View, last int) ([]LogEntry, error) {
	return g.LogContext(context.Background(), view, last)
}

// LogContext is Log, but stops when ctx is cancelled.
func (g *Game) LogContext(ctx context.Context, view View, last int) ([]LogEntry, error) {
	first := 0
	if last > 0 {
		first = max(len(g.records)-last, 0)
	}
	return g.LogBetween(ctx, view, first+1, len(g.records))
}

// LogBetween returns those of the game's commands whose numbers are from first to last.
func (g *Game) LogBetween(ctx context.Context, view View, first, last int) ([]LogEntry, error) {
	entries, _, err := g.review(ctx, view, max(first, 1)-1, min(max(last, 0), len(g.records)))
	return entries, err
}

// review returns the commands from first up to end, counted from 0, and the world before them.
func (g *Game) review(ctx context.Context, view View, first, end int) ([]LogEntry, machine.World, error) {
	entries := []LogEntry{}
	watch := func(chapter *history.Chapter, world machine.World) *machine.Watcher {
		return editionOf(chapter).at(world).watcher(view)
	}
	before, err := g.records[:end].Review(ctx, first, watch, func(i int, ran *ir.Func, watcher *machine.Watcher) {
		entries = append(entries, g.logEntry(i, ran, watcher, view))
	})
	if err != nil {
		return nil, before, failure(cmp.Or(ctx.Err(), view.censor(err, machine.Audience{Secret: true})))
	}
	return entries, before, nil
}

func (g *Game) logEntry(i int, f *ir.Func, watcher *machine.Watcher, view View) LogEntry {
	r := g.records[i]
	if r.Reload {
		return LogEntry{Number: i + 1, Command: "reload", Reload: true, Events: reloadEvents(r.Chapter, view)}
	}
	e := g.told(r.Command, f, eventsOf(watcher), view, secrecy{hides: watcher.Hid()})
	e.Number = i + 1
	return e
}

// Secrecy is what decides how much of a command others are told.
type secrecy struct {
	hides bool // it has entered a secret block, or may yet
	asks  bool // it waits at a prompt that the view sees
}

// told returns a command and its events as a view is told of them.
func (g *Game) told(r history.Command, f *ir.Func, events []Event, view View, s secrecy) LogEntry {
	e := LogEntry{As: r.As, Events: append([]Event{}, view.filter(events)...)}
	what := cmp.Or(r.What, f.Span.Text(), "(the start)")
	command := commandOf(f)
	if command != nil && strings.HasSuffix(names.Loose(command.Name), "."+names.Loose(what)) {
		what = command.Name // with its part's name, as every other view has it
	}
	e.ByHand = command == nil && r.What != ""
	args := r.Args
	if r.Shown != nil {
		args = r.Shown
	}
	e.Command = strings.Join(append([]string{what}, names.Of(args, shellArgument)...), " ")
	if !view.limited || !g.HasSecrets() || r.As != "" && r.As == view.side {
		return e
	}
	switch {
	case command != nil && s.hides && !s.asks && onlyHeadings(e.Events):
		e.Command = "a secret order" // a name such as hold_back is itself a secret
		e.Events = []Event{}
	case command != nil:
		e.Command = command.Name
		if s.hides && len(e.Events) > 0 && e.Events[0].Kind == HeadingEvent {
			e.Events[0].Text = command.Title // less the records that it was given
		}
	case r.What != "":
		// Its working might show what the umpire typed, so only what the rules themselves said is kept.
		e.Command = "(the umpire)"
		e.Events = slices.DeleteFunc(e.Events, func(e Event) bool { return !e.IsOutput() })
	}
	return e
}

func shellArgument(arg string) string {
	name, text, _ := strings.Cut(arg, "=")
	return name + "=" + names.Shell(text)
}

// MayUndo reports whether there is a last command, and a view may take it back.
func (g *Game) MayUndo(view View) bool {
	last := len(g.records) - 1
	return last >= 0 && view.mayUndo(g.records[last].Reload, g.records[last].As) == nil
}

// Undo takes back the last command, and returns it as a view sees it. The same dice then come again.
// A side may take back only its own, and only the umpire a reload.
func (g *Game) Undo(view View) (LogEntry, error) { return g.UndoContext(context.Background(), view) }

// UndoContext is Undo, but stops when ctx is cancelled.
func (g *Game) UndoContext(ctx context.Context, view View) (LogEntry, error) {
	if len(g.records) == 0 {
		return LogEntry{}, failure(diag.NothingToUndo.Refusef("there is no command to take back."))
	}
	last := len(g.records) - 1
	undone := g.records[last]
	if err := view.mayUndo(undone.Reload, undone.As); err != nil {
		return LogEntry{}, failure(err)
	}
	entries, before, err := g.review(ctx, view, last, last+1)
	if err != nil {
		return LogEntry{}, err
	}
	chapter := g.chapter
	if undone.Reload {
		chapter = chapter.Previous
	}
	g.records = g.records[:last]
	g.moveTo(chapter, before)
	return entries[0], nil
}
