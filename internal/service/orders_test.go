package service

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/internal/diag"
	"rulesrun/interp"
)

// A table is a shipped game, with a session for the umpire and for each of two sides.
type table struct {
	*rapid.T
	umpire *Session
	sides  map[string]*Session
}

// No side's command changes or reveals what the other's `by` guards, in any position of the shipped rules.
func TestASideCommandsOnlyItsOwn(t *testing.T) {
	for rules, sides := range map[string][]string{
		"marchon": {"French", "Allies"}, "scouting": {"Blue", "Red"}, "bivouac": {"Rebs", "Yanks"},
		"club_night": {"Union", "Confederate"},
	} {
		t.Run(rules, func(t *testing.T) {
			obeyed, refusals := 0, map[string]string{}
			check(t, 25, func(rt *rapid.T) {
				game := seatAll(rt, rules, sides)
				for range 25 {
					if game.order(rapid.SampledFrom(sides).Draw(rt, "side"), refusals) {
						obeyed++
					}
				}
			})
			if obeyed == 0 || len(refusals) == 0 {
				t.Errorf("%d orders were obeyed, and %d kinds refused", obeyed, len(refusals))
			}
		})
	}
}

func seatAll(t *rapid.T, rules string, sides []string) table {
	source := Source{Name: rules, Seed: rapid.Uint64Range(1, 1000).Draw(t, "seed")}
	umpire, err := new(Service).Open(t.Context(), OpenRequest{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	if rapid.Bool().Draw(t, "started") {
		if _, err := umpire.Run(t.Context(), RunRequest{Defaults: true}); err != nil {
			t.Fatal(err)
		}
	}
	game := table{t, umpire, map[string]*Session{}}
	for _, side := range sides {
		seat, err := umpire.SeatOf(side)
		if err != nil {
			t.Fatal(err)
		}
		session := *umpire
		session.Sit(seat)
		game.sides[side] = &session
	}
	return game
}

// order has a side give any command with any values, and reports whether an order with a `by` was obeyed.
// Refusals holds the words for each command and side, which must be the same in every position.
func (g table) order(side string, refusals map[string]string) (obeyed bool) {
	command := rapid.SampledFrom(g.umpire.Commands()).Draw(g.T, "command")
	r, named, foreign := g.values(side, command)
	before := g.enemy(side, named)
	commands := g.umpire.game.Commands()
	result, err := g.sides[side].Run(g.Context(), r)
	for _, e := range result.Events {
		if !e.Includes(side) {
			g.Fatalf("%s is shown %+v", side, e)
		}
	}
	switch {
	case foreign && (err == nil || len(result.Events) > 0 || g.umpire.game.Commands() != commands):
		g.Fatalf("%s gave %+v, and was shown %+v", side, r, result.Events)
	case foreign:
		problem := diag.From(err)[0]
		words, key := problem.Message+problem.Hint, side+" "+command.Name
		if earlier, seen := refusals[key]; seen && earlier != words {
			g.Fatalf("%s was refused with %q, and with %q", key, earlier, words)
		}
		refusals[key] = words
	case command.By != "" && err == nil:
		after := g.enemy(side, named)
		maps.DeleteFunc(before, func(record, held string) bool { return after[record] == held })
		if len(before) > 0 && len(named) == 0 {
			g.Fatalf("%s gave %+v, which changed %v", side, r, before)
		}
		return true
	}
	return false
}

// values draws a command's values. It returns the enemy records among them that `by` does not guard,
// which are targets, and whether any that it does guard is not the side's.
func (g table) values(side string, command Entry) (r RunRequest, targets []string, foreign bool) {
	r = RunRequest{What: command.Name, Defaults: true}
	for i, p := range command.Params {
		own := g.paramOf(side, command.Name, i).Options
		drawn := []string{p.Sample}
		if len(p.Options) > 0 {
			most := map[bool]int{false: 1, true: 2}[p.List]
			drawn = rapid.SliceOfN(rapid.SampledFrom(p.Options), 1, most).Draw(g.T, p.Name)
		}
		for _, v := range drawn {
			switch {
			case len(p.Options) == 0 || slices.Contains(own, strings.TrimPrefix(v, side+"/")):
			case p.Name == command.By:
				foreign = true
			case command.By == "" && command.Name != "simon.hit": // which names only a target
				g.Fatalf("%s takes a side's %s, and has no `by`", command.Name, p.Name)
			default:
				targets = append(targets, v)
			}
		}
		r.Args = append(r.Args, p.Name+"="+strings.Join(drawn, ", "))
	}
	return r, targets, foreign
}

func (g table) paramOf(side, command string, i int) Param {
	commands := g.sides[side].Commands()
	at := slices.IndexFunc(commands, func(e Entry) bool { return e.Name == command })
	if at < 0 {
		return Param{}
	}
	return commands[at].Params[i]
}

// enemy returns what each of the other side's records holds.
func (g table) enemy(side string, except []string) map[string]string {
	held := map[string]string{}
	state := g.umpire.game.State()
	for other, session := range g.sides {
		for _, input := range session.entries(func(e Entry) bool { return other != side && e.Kind == "input" && e.List }) {
			for i, record := range recordsIn(g.T, state[input.Name]) {
				name := fmt.Sprint(record["name"])
				namesake := strings.HasPrefix(fmt.Sprint(record["@id"]), side+"/") // of the enemy's, but the side's own
				if !namesake && slices.Contains(input.Params[0].Options, name) && !slices.Contains(except, name) {
					held[fmt.Sprint(input.Name, i)] = fmt.Sprint(record)
				}
			}
		}
	}
	if len(held) == 0 {
		g.Fatal("the enemy has no records")
	}
	return held
}

func recordsIn(t *rapid.T, list interp.Value) (records []map[string]any) {
	data, _ := list.MarshalJSON()
	if err := json.Unmarshal(data, &records); err != nil {
		t.Fatal(err)
	}
	return records
}
