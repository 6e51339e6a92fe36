package terminal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/render"
	"rulesrun/interp"
	"rulesrun/lang"
)

var samples = []string{"marchon", "bivouac", "nbscale", "scouting", "simon", "club_night"}

func load(t *testing.T, name string, options lang.Options) *lang.Rules {
	t.Helper()
	rules, diags := lang.Load(name, options)
	if diags.Failed() {
		t.Fatal(diags)
	}
	return rules
}

// eventsOf runs rules from their start, and returns what a side sees or, with "", what the umpire does.
func eventsOf(t *testing.T, rules *lang.Rules, seed uint64, view interp.View) []interp.Event {
	t.Helper()
	game, err := interp.NewGame(rules, interp.Setup{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	report, err := game.Run(interp.Command{View: view, Defaults: true})
	if err != nil {
		t.Fatal(err)
	}
	return report.Events
}

func drawn(events []interp.Event, short bool) string {
	var text strings.Builder
	(&Working{Screen: Screen{Out: &text}, MarkSecrets: true, Short: short}).Write(events)
	return text.String()
}

func TestTheShortWorkingIsAtMostHalfOfTheFull(t *testing.T) {
	for _, name := range samples {
		rules := load(t, name, lang.Options{})
		short, full := 0, 0
		for seed := range uint64(10) {
			events := eventsOf(t, rules, seed, interp.View{})
			output := strings.Count(drawn(render.Output(events), false), "\n")
			short += strings.Count(drawn(events, true), "\n") - output
			full += strings.Count(drawn(events, false), "\n") - output
		}
		if 2*short > full {
			t.Errorf("%s has %d lines of short working, and %d in full", name, short, full)
		}
	}
}

func TestTheSamplesLoseNoDie(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range samples {
		rules := load(t, name, lang.Options{})
		for seed := range uint64(5) {
			losesNothing(t, random, eventsOf(t, rules, seed, interp.View{}))
			losesNothing(t, random, eventsOf(t, rules, seed, interp.Shared()))
			losesNothing(t, random, eventsOf(t, rules, seed, interp.Public()))
		}
	}
}

func TestRandomRulesLoseNoDie(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range uint64(150) {
		text := randomRules(random)
		rules := load(t, "r.rules", lang.Options{FS: fstest.MapFS{"r.rules": {Data: []byte(text)}}})
		losesNothing(t, random, eventsOf(t, rules, seed, interp.View{}))
		losesNothing(t, random, eventsOf(t, rules, seed, interp.Public()))
		if t.Failed() {
			t.Fatalf("with seed %d:\n%s", seed, text)
		}
	}
}

// losesNothing condenses events whole, and again with pauses at random. Each time, every die, choice
// and saying must be there once, in order and for the same audience, and must be drawn.
func losesNothing(t *testing.T, random *rand.Rand, events []interp.Event) {
	t.Helper()
	var want []string
	for _, e := range events {
		switch e.Kind {
		case interp.DiceEvent:
			want = append(want, fmt.Sprint(e.Dice, e.Secret, e.Side))
		case interp.ChoiceEvent, interp.SayEvent, interp.TableEvent, interp.GridEvent:
			want = append(want, fmt.Sprint(e.Text, e.Secret, e.Side))
		}
	}
	for _, steps := range [][]render.Step{render.Condense(events), condenseWithPauses(random, events)} {
		var got []string
		page := strings.Join(PlainWorking(steps, true), "\n")
		for _, s := range steps {
			switch s.Kind {
			case render.ChoiceStep:
				got = append(got, fmt.Sprint(s.Title, s.Secret, s.Side))
			case render.OutputStep:
				got = append(got, fmt.Sprint(s.Output.Text, s.Secret, s.Side))
			}
			for _, term := range slices.Concat(s.Terms, s.Then) {
				if term.Kind != render.DiceTerm {
					continue
				}
				got = append(got, fmt.Sprint(term.Faces, s.Secret, s.Side))
				var found bool
				if _, page, found = strings.Cut(page, term.String()); !found || term.Amount+term.Detail == "" {
					t.Errorf("the dice %v are not drawn", term.Faces)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the steps have\n%q\nbut the events have\n%q", got, want)
		}
	}
}

func condenseWithPauses(random *rand.Rand, events []interp.Event) (steps []render.Step) {
	var condenser render.Condenser
	from := 0
	for i, e := range events {
		pause := render.ForDice
		if e.Kind == interp.ChoiceEvent {
			pause = render.ForChoice
		}
		if (e.Kind == interp.DiceEvent || e.Kind == interp.ChoiceEvent) && random.IntN(2) == 0 {
			steps = append(steps, condenser.Add(events[from:i], pause)...)
			from = i
		}
	}
	return append(steps, condenser.Add(events[from:], render.Finished)...)
}

func TestEveryEventIsUnderOneStep(t *testing.T) {
	for _, name := range samples {
		events := eventsOf(t, load(t, name, lang.Options{}), 1, interp.View{})
		var under []interp.Event
		for _, s := range render.Condense(events) {
			under = append(under, s.Working...)
		}
		if drawn(under, false) != drawn(events, false) {
			t.Errorf("the steps of %s do not add up to its full working", name)
		}
	}
}

// randomRules writes procedures that throw in every way, and call each other in and out of secret blocks.
func randomRules(random *rand.Rand) string {
	const procedures = 4
	one := func(options ...string) string { return options[random.IntN(len(options))] }
	title := func() string { return one("", ` "One"`, ` "Two"`) }
	var text strings.Builder
	fmt.Fprintf(&text, "modifiers bonus(n)%s\n+1 \"High\" when n > 3\n-1 \"Luck\" when d2 is 1\nend\n", title())
	fmt.Fprintf(&text, "table plain(n)%s on n\n3 or less | 1\n4+ | 2\nend\n", title())
	fmt.Fprintf(&text, "table thrown%s on d6 + bonus(d6)\n3 or less | d4\n4+ | {plain(2d6)}\nend\n", title())
	fmt.Fprintf(&text, "arrival comes%s on d6\nneeds 4 or more\ncertain on turn 3\nend\n", title())
	fmt.Fprintf(&text, "formula both%s = thrown() + plain(d6)\n", title())
	for p := range procedures {
		fmt.Fprintf(&text, "procedure p%d%s\nlet n = 0\n", p, title())
		for range 1 + random.IntN(5) {
			line := "set n = " + one("d6", "3d6", "d66", "plain(n)", "bonus(n)", "thrown()", "comes()", "both()",
				"sum(roll(2, d8))", "explode(d3, it is 3)", "pick([1, 2, 3])", "share_out(d10, 1..10, [1, 2])",
				"if chance(30%) then 1 else 2")
			if p > 0 && random.IntN(3) == 0 {
				line = fmt.Sprintf("set n = p%d()", random.IntN(p))
			}
			if random.IntN(10) == 0 {
				line = fmt.Sprintf("choose c%d from [1, 2] \"Which?\" default 1", text.Len())
			}
			line += one("", "", "\nsay \"It is {n}.\"")
			fmt.Fprintf(&text, one("%s\n", "%s\n", "secret \"Red\"\n%s\nend\n", "secret\n%s\nend\n"), line)
		}
		text.WriteString("return n\nend\n")
	}
	fmt.Fprintf(&text, "start p%d()\n", procedures-1)
	return text.String()
}
