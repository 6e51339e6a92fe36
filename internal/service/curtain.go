package service

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A Curtain stands between one command and a screen. If the players share the screen, it keeps each
// secret back until its side has been handed the screen. Otherwise it lets everything through.
type Curtain struct {
	// Quiet leaves out the working.
	Quiet bool
	// Heading, if it is not empty, replaces the command's own, which names what it was given.
	Heading string

	shared bool
	taken  int      // how many of the command's events it has been given
	events []Event  // those to be shown, kept so that the screen can be drawn again
	holder string   // who has the screen to themselves, if anyone
	owed   []string // the sides that have a secret yet to see
}

// Curtain returns a curtain for the session's next command.
func (s *Session) Curtain() *Curtain { return &Curtain{shared: s.view == interp.Shared()} }

// Prompted takes the events that came with a prompt, and returns those to show now.
// It also returns who must have the screen before the prompt is put, where "" is everyone.
func (c *Curtain) Prompted(p Prompt) (shown []Event, holder string) {
	shown = c.take(p.Events)
	switch {
	case !c.shared:
		return shown, ""
	case p.Secret && p.Side == "":
		return shown, "the umpire"
	case sameSide(p.Side, c.holder):
		return shown, c.holder
	}
	return shown, p.Side
}

// Finished takes the events of a command that no prompt has carried, and returns those to show now.
func (c *Curtain) Finished(r *RunResult) []Event { return c.take(r.working[c.taken:]) }

// Failed returns the last of the working that led to an error, if it may be shown and would help.
// It also returns the side that alone may be told of the error, if there is one.
func (c *Curtain) Failed(r *RunResult, err error) (trail []Event, side string) {
	const most = 40
	problem := diag.From(err)[0]
	if c.shared {
		return nil, problem.For
	}
	if !r.trailShown || c.Quiet || problem.Severity == diag.Refusal {
		return nil, ""
	}
	return r.working[max(c.taken, len(r.working)-most):], ""
}

func (c *Curtain) take(events []Event) []Event {
	if c.Heading != "" && c.taken == 0 && len(events) > 0 && events[0].Kind == interp.HeadingEvent {
		events = slices.Clone(events)
		events[0].Text = c.Heading
	}
	c.taken += len(events)
	if c.Quiet {
		events = render.Output(events)
	}
	for _, e := range events {
		owed := slices.ContainsFunc(c.owed, func(side string) bool { return sameSide(side, e.Side) })
		if c.hides(e) && !owed {
			c.owed = append(c.owed, e.Side)
		}
	}
	c.events = append(c.events, events...)
	return c.visible(events)
}

func (c *Curtain) hides(e Event) bool { return c.shared && e.Secret && !sameSide(e.Side, c.holder) }

// sameSide reports whether two sides print alike, as those of different parts may but for their capitals.
func sameSide(a, b string) bool { return a == b || names.Loose(a) == names.Loose(b) }

func (c *Curtain) visible(events []Event) []Event {
	return slices.DeleteFunc(slices.Clone(events), c.hides)
}

// Visible returns the command so far, as whoever has the screen may see it.
func (c *Curtain) Visible() []Event { return c.visible(c.events) }

// Holder returns who has the screen to themselves, or "" if everyone has it.
func (c *Curtain) Holder() string { return c.holder }

// HandTo notes that the screen has been cleared and given to one side or, with "", to everyone.
func (c *Curtain) HandTo(holder string) {
	c.holder = holder
	c.owed = slices.DeleteFunc(c.owed, func(side string) bool { return sameSide(side, holder) })
}

// Owed returns the sides that have a secret yet to see.
func (c *Curtain) Owed() []string { return slices.Clone(c.owed) }
