package service

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

var plotSeats = []string{"", "red", "blue", Umpire}

// A tablePlot plays a plot at a Table, and hears all that each seat is told.
type tablePlot struct {
	*plot
	table *Table
}

func (p tablePlot) screen(seat string) *Screen {
	screen, err := p.table.Screen(p.Context(), seat)
	if err != nil {
		p.Fatal(err)
	}
	p.hear(seat, *screen, nil)
	return screen
}

// operations has every method of a Table. None of them moves a command on, if the seat is not the one asked.
func (p tablePlot) operations(seat, prompt string) map[string]func() (any, error) {
	ctx, table, position := p.Context(), p.table, p.screen(seat).Position
	return map[string]func() (any, error){
		"Screen": func() (any, error) { return table.Screen(ctx, seat) },
		"Cover":  func() (any, error) { return table.Cover(ctx) },
		"Log":    func() (any, error) { return table.Log(ctx, seat, 0, mostLogged) },
		"Reply":  func() (any, error) { return table.Reply(ctx, seat, Reply{Prompt: prompt, Text: "no such thing"}) },
		"GiveUp": func() (any, error) { return nil, table.GiveUp(seat, "no such prompt") },
		"Undo":   func() (any, error) { return nil, table.Undo(ctx, seat, "no such position") },
		"Order": func() (any, error) {
			return table.Order(ctx, seat, Order{Position: position, What: "inspect", Args: []string{"u=hushed horse"}})
		},
		"Watch": func() (sent any, err error) {
			err = table.Watch(ctx, seat, func(s *Screen) error {
				sent = string(s.JSON())
				return errors.New("one is enough")
			})
			return sent, err
		},
		"Aside": func() (any, error) {
			aside, err := table.Aside(ctx, seat)
			if err != nil {
				return nil, err
			}
			return aside.Status(ctx)
		},
		"With": func() (status any, err error) {
			err = table.With(ctx, seat, func(s *Session) (err error) {
				status, err = s.Status(ctx)
				return err
			})
			return status, err
		},
	}
}

func (p tablePlot) pry(prompt string) {
	for _, seat := range plotSeats[:3] {
		operations := p.operations(seat, prompt)
		for method := range reflect.TypeFor[*Table]().Methods() {
			if method.Name == "Guests" || method.Name == "Identity" {
				continue // they take no seat, and are for the server alone
			}
			if operations[method.Name] == nil {
				p.Fatalf("Table.%s is not tried for secrets", method.Name)
			}
			result, err := operations[method.Name]()
			p.hear(seat, result, err)
		}
	}
}

// play gives an order and answers its prompts. Every seat pries at each of them.
func (p tablePlot) play(giver string, o Order) {
	o.ID = fmt.Sprint(p.screen(giver).Commands, o.What, o.Args)
	o.Position = p.screen(giver).Position
	o.RealDice = rapid.Bool().Draw(p.T, "real dice")
	give := func() {
		outcome, err := p.table.Order(p.Context(), giver, o)
		if err != nil {
			p.Fatal(err)
		}
		p.hear(giver, outcome, nil)
	}
	give()
	for wait := p.screen(Umpire).Waiting; wait != nil; wait = p.screen(Umpire).Waiting {
		p.pry(wait.ID)
		give()
		if p.screen(wait.Whom).Waiting.Prompt == nil {
			p.Fatalf("%s is waited for, but is not asked", wait.Whom)
		}
		outcome, err := p.table.Reply(p.Context(), wait.Whom, Reply{Prompt: wait.ID})
		if err != nil {
			p.Fatal(err)
		}
		p.hear(wait.Whom, outcome, nil)
	}
	give()
	p.pry("")
}

// playAtTable plays the plot's commands from any seat, and sees that each owner is shown its own secrets.
func (p *plot) playAtTable(t *testing.T) {
	table, err := new(Service).OpenTable(p.Context(), "plot.game")
	if err != nil {
		p.Fatal(err)
	}
	at, givers := tablePlot{p, table}, rapid.SampledFrom(plotSeats[1:])
	at.play(givers.Draw(p.T, "schemer"), Order{What: "scheme"})
	for _, side := range []string{"red", "blue"} {
		if p.shown[side] {
			p.finds(asJSON(at.screen(side).Log), "hush"+side+" begins")
		}
	}
	side := rapid.SampledFrom([]string{"red", "blue"}).Draw(p.T, "side")
	at.play(rapid.SampledFrom([]string{side, Umpire}).Draw(p.T, "by"), Order{
		What: "sally", Args: []string{"u=hush" + side + " horse"},
	})
	at.play(givers.Draw(p.T, "balker"), Order{What: "balk", Args: []string{"a=" + side}})
	at.play(givers.Draw(p.T, "stumbler"), Order{What: "stumble", Args: []string{"a=" + side}})
	at.play(Umpire, Order{What: `set memo = "{omen("ump")}"`})
	write(t, "plot.game", `{"format": "rulesrun saved game", "hushump": `)
	at.pry("")
}
