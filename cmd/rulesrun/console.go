package main

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// A console shows one command's working as it goes, and puts its prompts to the people at the table.
// Where its curtain says so, it has them hand the screen over, and clears it, around a secret.
type console struct {
	*app
	screen  terminal.Screen
	keys    *keyboard
	curtain *service.Curtain
	detail  detail
	working *terminal.Working
}

func (a *app) console(screen terminal.Screen, keys *keyboard, curtain *service.Curtain, d detail) *console {
	c := &console{app: a, screen: screen, keys: keys, curtain: curtain, detail: d}
	c.redraw()
	return c
}

// redraw writes the command so far, as whoever has the screen may see it.
func (c *console) redraw() {
	c.working = c.detail.working(c.screen)
	c.working.WriteUpTo(c.curtain.Visible(), render.ForChoice)
}

// handOver gives the screen to one side or, with "", back to everyone.
// If it fails, no secret is left on the screen.
func (c *console) handOver(to string) error {
	holder := c.curtain.Holder()
	if holder == to {
		return nil
	}
	if holder != "" {
		err := c.keys.dismiss(holder + ": press Enter to clear the screen. ")
		c.curtain.HandTo("")
		if err != nil {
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
	c.curtain.HandTo(to)
	c.redraw()
	return nil
}

// reveal shows each side the secrets that it has not seen, and gives the screen back to everyone.
func (c *console) reveal() error {
	for _, side := range c.curtain.Owed() {
		if err := c.handOver(side); err != nil {
			return err
		}
	}
	return c.handOver("")
}

// finish leaves no secret on the screen, however the command ended.
func (c *console) finish() {
	_ = c.handOver("") // it clears the screen even if the reply is an interruption
}

// ask puts a prompt until it has a reply that will do.
func (c *console) ask(p service.Prompt) error {
	events, holder := c.curtain.Prompted(p)
	pause := render.ForChoice
	if p.Options == nil {
		pause = render.ForDice
	}
	c.working.WriteUpTo(events, pause)
	if err := c.handOver(holder); err != nil {
		return err
	}
	prompt := c.introduce(p)
	for {
		text, err := c.keys.read(prompt, nil, oneOf(slices.Concat(p.Options, p.Faces)))
		if err != nil {
			c.abandon()
			return err
		}
		if err = p.Reply(text); err == nil {
			return nil
		}
		problem := diag.From(err)[0]
		c.messages.Wrap("  ", names.Label(problem.Message[:1])+problem.Message[1:]+". "+problem.Hint)
	}
}

// abandon clears a secret off the screen at once.
func (c *console) abandon() {
	if c.curtain.Holder() != "" {
		c.curtain.HandTo("")
		c.keys.wipe()
	}
}

// introduce writes a choice's question and options, and returns the line to reply on.
func (c *console) introduce(p service.Prompt) string {
	if p.Faces != nil {
		return p.Text + " (" + names.Some(p.Faces, "or") + "; Enter throws for you): "
	}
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
