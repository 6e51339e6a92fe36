package interp_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

// Sides give random orders, for their own and for others', in each shipped ruleset.
func TestNoShippedOrderReachesAnotherSides(t *testing.T) {
	for _, name := range []string{"bivouac", "marchon", "nbscale", "scouting", "simon"} {
		t.Run(name, func(t *testing.T) {
			c := shippedClub(t, name)
			sides := c.sidesInScenario()
			if len(sides) < 2 {
				t.Fatalf("the sides are %q", sides)
			}
			random := rand.New(rand.NewPCG(1991, 0))
			orders := slices.DeleteFunc(c.Catalog(interp.View{}), func(e interp.Entry) bool { return e.By == "" })
			refused := 0
			for range 150 {
				if c.giveRandomOrder(random, orders[random.IntN(len(orders))], sides) {
					refused++
				}
			}
			if refused < 20 || refused > 130 {
				t.Errorf("%d of 150 orders were refused as another's", refused)
			}
			c.reopen()
		})
	}
}

func shippedClub(t *testing.T, name string) *club {
	c := &club{TB: t}
	rules, diags := lang.Load(name, lang.Options{})
	c.must(diags.Err())
	game, err := interp.NewGame(rules, interp.Setup{Seed: 7})
	c.must(err)
	c.Game = game
	return c
}

// sideOf reads whose a record is from its fields, without the engine's help. It is "" for anything else.
func (c *club) sideOf(kind, name string) string {
	trails := map[string][]string{
		"army": {"it"},
		"unit": {
			"it.side", "it.group.army", "it.column.army", "it.army", "it.brigade.division.side",
			"it.division.corps.side",
		},
		"group":    {"it.army"},
		"column":   {"it.army"},
		"division": {"it.side"},
	}
	list := map[string]string{"army": "armies"}[kind]
	if list == "" {
		list = kind + "s"
	}
	for _, trail := range trails[kind] {
		what := "first(map([" + list + "[" + c.json(name) + "]], " + trail + "))"
		if report, err := c.Run(interp.Command{What: what}); err == nil {
			return report.Result.String()
		}
	}
	return ""
}

func (c *club) sidesInScenario() (sides []string) {
	var units []struct{ Name string }
	c.must(json.Unmarshal([]byte(c.json(c.State()["units"])), &units))
	for _, unit := range units {
		if side := c.sideOf("unit", unit.Name); side != "" && !slices.Contains(sides, side) {
			sides = append(sides, side)
		}
	}
	return sides
}

// giveRandomOrder checks that an order is refused as another's if it is one, and reports whether it was.
func (c *club) giveRandomOrder(random *rand.Rand, order interp.Entry, sides []string) bool {
	side := sides[random.IntN(len(sides))]
	command := interp.Command{What: order.Name, View: c.side(side), Defaults: true}
	theirs, judged := false, false
	for _, p := range order.Params {
		text := p.Sample
		if len(p.Options) > 0 {
			text = p.Options[random.IntN(len(p.Options))]
		}
		if p.Name == order.By {
			theirs = c.sideOf(strings.TrimPrefix(p.Type, "list of "), text) != side
			judged = true
		}
		if !p.Optional {
			command.Args = append(command.Args, p.Name+"="+text)
		}
	}
	if !judged {
		return false // its `by` is more than a parameter's name
	}
	before := c.Commands()
	report, err := c.Run(command)
	refused := err != nil && strings.Contains(err.Error(), "only for its own side")
	ran := len(report.Events) > 0 || c.Commands() > before
	if refused != theirs || theirs && (ran || diag.From(err)[0].Code != diag.NotYours) {
		c.Errorf("%s gave %s %q, which came to %v", side, order.Name, command.Args, err)
	}
	return refused
}
