package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"rulesrun/cmd/rulesrun/internal/render"
	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/interp"
)

// A lineReader asks for one line. Options are what might be typed.
type lineReader func(prompt string, options []string) (string, error)

// A console shows a command's working as it goes, and puts its prompts to the people at the
// table. If they share the screen, it has them hand it over, and clears it, around each secret.
type console struct {
	*app
	screen render.Screen
	read   lineReader
	quiet  bool
	view   interp.View
	// eager hands the screen over for every secret, and not only for a prompt.
	eager bool

	working  *render.Working
	shown    int                       // how many of the command's events it has been given
	holder   string                    // who has the screen to themselves, if anyone
	withheld map[string][]interp.Event // what each side is yet to see
	missed   []interp.Event            // what was public while one side held the screen
}

func (a *app) console(screen render.Screen, read lineReader, view interp.View, quiet bool) *console {
	c := &console{app: a, screen: screen, read: read, view: view, quiet: quiet, withheld: map[string][]interp.Event{}}
	c.restart()
	return c
}

func (c *console) restart() { c.working = &render.Working{Screen: c.screen, MarkSecrets: true} }

// atTerminal reports whether a person is there to be asked.
func (a *app) atTerminal() bool {
	file, ok := a.in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && a.messages.Width > 0
}

// plainLines reads standard input a line at a time, prompting on standard error.
func (a *app) plainLines() lineReader {
	in := bufio.NewScanner(a.in)
	return func(prompt string, _ []string) (string, error) {
		fmt.Fprint(a.messages.Out, render.Clean(prompt))
		read := in.Scan()
		if !read || !a.atTerminal() {
			a.messages.Line()
		}
		if !read {
			return "", errAbandoned
		}
		return in.Text(), nil
	}
}

var errAbandoned = diag.Problem("the command was given up part way, so nothing has changed")

// show writes some more of a command's events.
func (c *console) show(events []interp.Event) error {
	c.shown += len(events)
	if c.quiet {
		events = render.Output(events)
	}
	if c.view != interp.Shared() {
		c.working.Write(events)
		return nil
	}
	for len(events) > 0 {
		n := 1
		for n < len(events) && events[n].Audience == events[0].Audience {
			n++
		}
		if err := c.share(events[:n]); err != nil {
			return err
		}
		events = events[n:]
	}
	return nil
}

// share shows events that are all for one audience, or keeps them until it can.
func (c *console) share(events []interp.Event) error {
	switch side := events[0].Side; {
	case !events[0].Secret && c.holder != "":
		c.missed = append(c.missed, events...)
	case !events[0].Secret || side == c.holder:
		c.working.Write(events)
	default:
		if c.withheld[side] = append(c.withheld[side], events...); c.eager {
			return c.handOver(side)
		}
	}
	return nil
}

// clearScreen wipes the screen and what has scrolled off it.
const clearScreen = "\x1b[H\x1b[2J\x1b[3J"

// handOver gives the screen to one side or, with "", back to everyone.
func (c *console) handOver(to string) error {
	if c.holder == to {
		return nil
	}
	if c.holder != "" {
		_, err := c.read(c.holder+": press Enter to clear the screen. ", nil)
		c.wipe()
		if err != nil {
			return err
		}
		c.working.Write(c.missed)
		c.missed = nil
	}
	if to == "" {
		return nil
	}
	if _, err := c.read("Hand over to "+to+", who should press Enter when nobody else can see. ", nil); err != nil {
		return err
	}
	c.wipe()
	c.holder = to
	c.working.Write(c.withheld[to])
	delete(c.withheld, to)
	return nil
}

func (c *console) wipe() {
	fmt.Fprint(c.messages.Out, clearScreen)
	c.holder = ""
	c.restart()
}

// finish leaves no secret on the screen, however the command ended.
func (c *console) finish() {
	_ = c.handOver("") // it clears the screen even if the reply is an interruption
}

// ask is an interp.Asker.
func (c *console) ask(p interp.Prompt) error {
	if err := c.show(p.Events); err != nil {
		return err
	}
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
		text, err := c.read(prompt, p.Options)
		if err != nil {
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
	if p.By != "" {
		question = p.By + ": " + question
	}
	c.messages.Line(c.messages.Paint(render.Strong, question))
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
