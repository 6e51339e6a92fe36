package main

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

// A console shows one command's working as it goes, and puts its prompts to the people at the
// table. If they share the screen, it has them hand it over, and clears it, around each secret.
type console struct {
	*app
	screen terminal.Screen
	keys   *keyboard
	quiet  bool
	view   interp.View
	// heading, if it is not empty, replaces the command's own, which names what it was given.
	heading string

	working *terminal.Working
	shown   int            // how many of the command's events it has been given
	events  []interp.Event // those events, kept so that a shared screen can be drawn again
	holder  string         // who has the screen to themselves, if anyone
	owed    []string       // the sides that have a secret yet to see
}

func (a *app) console(screen terminal.Screen, keys *keyboard, view interp.View, quiet bool) *console {
	c := &console{app: a, screen: screen, keys: keys, view: view, quiet: quiet}
	c.redraw()
	return c
}

// show writes some more of a command's events, and keeps back those that are for another side.
func (c *console) show(events []interp.Event) {
	if c.heading != "" && c.shown == 0 && len(events) > 0 && events[0].Kind == interp.HeadingEvent {
		events = slices.Clone(events)
		events[0].Text = c.heading
	}
	c.shown += len(events)
	if c.quiet {
		events = render.Output(events)
	}
	for _, e := range events {
		if c.hides(e) && !slices.Contains(c.owed, e.Side) {
			c.owed = append(c.owed, e.Side)
		}
	}
	c.events = append(c.events, events...)
	c.draw(events)
}

func (c *console) hides(e interp.Event) bool {
	return c.view == interp.Shared() && e.Secret && e.Side != c.holder
}

func (c *console) draw(events []interp.Event) {
	c.working.Write(slices.DeleteFunc(slices.Clone(events), c.hides))
}

// redraw writes the command so far, as whoever has the screen may see it.
func (c *console) redraw() {
	c.working = &terminal.Working{Screen: c.screen, MarkSecrets: true}
	c.draw(c.events)
}

// handOver gives the screen to one side or, with "", back to everyone.
// If it fails, no secret is left on the screen.
func (c *console) handOver(to string) error {
	if c.holder == to {
		return nil
	}
	if c.holder != "" {
		err := c.keys.dismiss(c.holder + ": press Enter to clear the screen. ")
		if c.holder = ""; err != nil {
			return err
		}
		c.redraw()
	}
	if to == "" {
		return nil
	}
	if err := c.keys.handOver(to); err != nil {
		return err
	}
	c.holder, c.owed = to, slices.DeleteFunc(c.owed, func(side string) bool { return side == to })
	c.redraw()
	return nil
}

// reveal shows each side the secrets that it has not seen, and gives the screen back to everyone.
func (c *console) reveal() error {
	for len(c.owed) > 0 {
		if err := c.handOver(c.owed[0]); err != nil {
			return err
		}
	}
	return c.handOver("")
}

// finish leaves no secret on the screen, however the command ended.
func (c *console) finish() {
	_ = c.handOver("") // it clears the screen even if the reply is an interruption
}

// ask is an interp.Asker.
func (c *console) ask(p interp.Prompt) error {
	c.show(p.Events)
	if c.view == interp.Shared() {
		to := p.Side
		if p.Secret && to == "" {
			to = "the umpire"
		}
		if err := c.handOver(to); err != nil {
			return err
		}
	}
	prompt := c.introduce(p)
	for {
		text, err := c.keys.read(prompt, nil, oneOf(p.Options))
		if err != nil {
			if c.holder != "" {
				c.holder = ""
				c.keys.wipe()
			}
			return err
		}
		if err = p.Reply(text); err == nil {
			return nil
		}
		problem := diag.From(err)[0]
		c.messages.Wrap("  ", names.Label(problem.Message[:1])+problem.Message[1:]+". "+problem.Hint)
	}
}

// introduce writes a choice's question and options, and returns the line to reply on.
func (c *console) introduce(p interp.Prompt) string {
	if p.Options == nil {
		return p.Text + " (Enter throws for you): "
	}
	question := p.Text
	if p.By != "" && !strings.HasPrefix(question, p.By+" ") {
		question = p.By + ": " + question
	}
	c.messages.Line(c.messages.Paint(terminal.Strong, question))
	switch n := len(p.Options); {
	case p.Numbered:
		for i, option := range p.Options {
			c.messages.Say("  %d. %s", i+1, option)
		}
		return "Choose (Enter for " + p.Default + "): "
	case n > 8:
		return strings.Join(p.Options[:3], ", ") + " … " + p.Options[n-1] + " (Enter for " + p.Default + "): "
	}
	return names.Join(p.Options, "or") + " (Enter for " + p.Default + "): "
}
