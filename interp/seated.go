package interp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/interp/internal/machine"
)

// This file is for a Seated command: whose each of its prompts is, and what each view sees of it meanwhile.

// A Sight is a Pending as one view sees it.
type Sight struct {
	// Command and Events are the command so far, worded as the log would have it.
	Command string
	Events  []Event
	// Whom is the side that is waited for, or "umpire". It is "" where that is a secret.
	Whom string
	// Prompt is nil unless the view may answer, as the umpire always may. Its Reply is the Pending's, in
	// this view's words, and runs under the context that SeenBy was given.
	Prompt *Prompt
	// Err is why the command failed, if it has.
	Err error
}

// A decider is a side that made a choice in the open, and where it did.
type decider struct {
	side  string
	place machine.Place
}

// askedOf returns whose the prompt at hand is: a side's or, with "", the umpire's. By is the side that a choice names.
func (p *Pending) askedOf(m *machine.Machine, by string) string {
	audience := m.Watcher.Audience()
	switch {
	case names.Loose(by) == umpire, by != "" && !audience.Includes(by):
		return "" // a side cannot be asked inside another's secret
	case by != "":
		return by
	case audience.Secret:
		return audience.Side
	}
	return p.command.View.side
}

// thrower returns who throws the dice at hand. In the open, it is whoever last decided something in
// a rule that is still under way: the target throws for its reaction, and the dice then go back to the charger.
func (p *Pending) thrower(m *machine.Machine) string {
	for _, d := range slices.Backward(p.deciders) {
		if !m.Watcher.Audience().Secret && m.IsPast(d.place) {
			return d.side
		}
	}
	return p.askedOf(m, "")
}

// noteDecider remembers whose the choice at hand is. Were dice to follow a secret one, they would give it away.
func (p *Pending) noteDecider(m *machine.Machine) {
	if m.Watcher.Audience().Secret {
		return
	}
	p.deciders = slices.DeleteFunc(p.deciders, func(d decider) bool { return !m.IsPast(d.place) })
	p.deciders = append(p.deciders, decider{p.askedOf(m, m.Choice().Side), m.Place()})
}

// SeenBy returns a Seated command as a view sees it, whether it waits or has finished.
func (p *Pending) SeenBy(ctx context.Context, view View) (*Sight, error) {
	if p.machine == nil {
		return &Sight{}, nil // there was nothing to run
	}
	twin, fault := p, p.err
	if view != p.command.View {
		twin, fault = p.redo(ctx, view)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.prompt != nil && twin.prompt != nil {
		return p.waitingSight(ctx, twin), nil
	}
	watcher := twin.machine.Watcher
	entry := p.from.told(p.given(), p.f, eventsOf(watcher), view, secrecy{hides: watcher.Hid()})
	sight := &Sight{Command: entry.Command, Events: entry.Events}
	switch {
	case twin == p || p.err == nil && fault == nil:
		sight.Err = failure(p.err)
	case fault == nil || fault == errWaiting: // it was not the rules that stopped it
		sight.Err = failure(view.censor(p.err, machine.Audience{Secret: true}))
	default:
		sight.Err = failure(view.censor(fault, watcher.Audience()))
	}
	return sight, nil
}

// redo does the command again as far as it has got, for another view. Its own events will not
// serve, since how a record is named depends on which others the reader knows of.
func (p *Pending) redo(ctx context.Context, view View) (twin *Pending, fault error) {
	twin = &Pending{command: p.command, machine: &machine.Machine{Watcher: p.from.watcher(view), Context: ctx}}
	twin.command.View = view
	thrown, decided := p.driver.thrown, p.driver.decided
	twin.driver = &driver{
		throw: func(m *machine.Machine) error {
			if len(thrown) < m.Throw().Count {
				return twin.waitForDice(m)
			}
			return nil
		},
		replay: func(t machine.Throw) ([]int, error) {
			faces := thrown[:t.Count]
			thrown = thrown[t.Count:]
			return faces, nil
		},
		decide: func(m *machine.Machine) (int, error) {
			if len(decided) == 0 {
				return 0, twin.waitForChoice(m, m.Choice())
			}
			option := decided[0].Option - 1
			decided = decided[1:]
			return option, nil
		},
	}
	twin.machine.Start(p.code, p.world, p.from.setup.MaxSteps)
	return twin, twin.driver.run(twin.machine)
}

// waitingSight returns what is seen of the prompt by the view of a twin that waits at it too.
func (p *Pending) waitingSight(ctx context.Context, twin *Pending) *Sight {
	view, watcher := twin.command.View, twin.machine.Watcher
	open := view.sees(watcher.Audience())
	// A secret block that is yet to come will hide what the command was given, so that cannot be shown meanwhile.
	known := secrecy{hides: mayHide(p.f, map[*ir.Func]bool{}), asks: open}
	entry := p.from.told(p.given(), p.f, watcher.Events[:watcher.Settled()], view, known)
	sight := &Sight{Command: entry.Command, Events: entry.Events}
	if open {
		sight.Whom = cmp.Or(p.asked, umpire)
	}
	if view.limited && (p.asked == "" || names.Loose(p.asked) != names.Loose(view.side)) {
		return sight
	}
	prompt, at := *twin.prompt, p.prompt
	prompt.Events = nil
	if prompt.Options == nil && view.limited {
		prompt.Text = withoutUnseenSubject(prompt.Text, watcher, entry.Events)
	}
	read := twin.read
	prompt.Reply = func(text string) error {
		if p.prompt != at {
			return failure(diag.NotWaiting.Usagef("that has been answered already"))
		}
		if _, err := read(text); err != nil {
			return failure(err)
		}
		return p.Reply(ctx, text)
	}
	sight.Prompt = &prompt
	return sight
}

// withoutUnseenSubject cuts from a throw's name the records that it is for, unless the working has named them.
func withoutUnseenSubject(name string, watcher *machine.Watcher, seen []Event) string {
	subject := watcher.Subject()
	namesIt := func(e Event) bool { return e.Kind == HeadingEvent && strings.HasSuffix(e.Text, subject) }
	if subject == "" || slices.ContainsFunc(seen, namesIt) {
		return name
	}
	return strings.TrimSuffix(name, ": "+subject)
}

// mayHide reports whether a rule, or any that it calls, has a secret block.
func mayHide(f *ir.Func, visited map[*ir.Func]bool) bool {
	if f == nil || f.Body == nil || visited[f] {
		return false
	}
	visited[f] = true
	return f.Body.Contains(func(n *ir.Node) bool { return n.Op == ir.Secret || mayHide(n.Func, visited) })
}
