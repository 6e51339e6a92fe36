package service

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A sitting is an unsaved game that is looked at from one seat after another.
type sitting struct {
	t interface {
		Helper()
		Context() context.Context
		Fatalf(string, ...any)
	}
	*Session
}

func (s sitting) open(src Source) sitting {
	session, err := new(Service).Open(s.t.Context(), OpenRequest{Source: src})
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return sitting{s.t, session}
}

func (s sitting) as(side string) sitting {
	s.t.Helper()
	seat, err := s.SeatOf(side)
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	s.Sit(seat)
	return s
}

func (s sitting) try(what string, args ...string) (*RunResult, error) {
	return s.Run(s.t.Context(), RunRequest{What: what, Args: args, Defaults: true})
}

func (s sitting) do(what string, args ...string) sitting {
	s.t.Helper()
	if _, err := s.try(what, args...); err != nil {
		s.t.Fatalf("%s %s: %v", what, args, err)
	}
	return s
}

func choicesOf(all Offers, f render.Field) []string {
	if f.Records == "" {
		return f.Words
	}
	return names.Of(all.Members[f.Records], func(m interp.Member) string { return m.Name })
}

// offered sees that a command is offered as wanted: with its reason if it is greyed, and otherwise with its lists.
func (s sitting) offered(name, want string) sitting {
	s.t.Helper()
	all, got := s.Offers(s.t.Context()), "left out"
	for _, offer := range all.Offers {
		if offer.Name != name {
			continue
		}
		list := func(f render.Field) string { return strings.Join(choicesOf(all, f), ", ") }
		if got = offer.Refused; got == "" {
			got = "(" + strings.Join(names.Of(offer.Fields, list), "; ") + ")"
		}
	}
	if got != want {
		s.t.Fatalf("%s is offered to %s as\n%s\nand not\n%s", name, s.view, got, want)
	}
	return s
}

const skirmish = `
record army
  name: text
end
record unit
  name: text
  army: army
  shaken: yes/no = no
end
input armies: list of army
input units: list of unit
sample "skirmish.yaml"
state turn = 0
setting roads = ["High road", "Low road"]
table cover(ground: text) on ground
  | ground        | save |
  | "Wood"        | 4    |
  | "Stone house" | 3    |
end
procedure next_turn "Next turn" by umpire
  set turn += 1
end
procedure rally(u: unit) "Rally" by u
  require u.shaken "{u} is steady."
end
procedure fire(firer: unit, target: unit, range) "Fire" by firer
  require range < 10 "Too far."
  require turn > 0 "It is not yet dawn."
  require firer.army is not target.army "They are friends."
  set target.shaken = yes
end
procedure join(a: unit, b: unit) "Join" by [a, b]
  require a is not b "It takes two."
end
procedure together(troops: list of unit) "Together" by troops
  require count(troops) > 1 "It takes two."
end
procedure gamble "Gamble"
  require d6 > 3 "No luck."
end
procedure march(road: text, ground: text, pace: text, note: text) "March"
  require road in roads "No such road."
  require pace is "slow" or pace is "quick" "No such pace."
  say "{cover(ground)} {note}"
end
`

func writeSkirmish(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "skirmish.rules", skirmish)
	write(t, "skirmish.yaml", `armies: [{name: Red}, {name: Blue}]
units: [{name: Foot, army: Red}, {name: Horse, army: Red}, {name: Guns, army: Blue}]
`)
}

func TestASideIsOfferedWhatItMayDo(t *testing.T) {
	writeSkirmish(t)
	game := sitting{t: t}.open(Source{Name: "skirmish.rules"})
	game.as("Red").
		offered("next_turn", "left out").
		offered("fire", "It is not yet dawn.").
		offered("rally", "Every choice would be refused. For instance: Foot is steady.").
		offered("join", "(Foot, Horse; Foot, Horse)").
		offered("together", "(Foot, Horse)").
		offered("gamble", "()").
		offered("march", "(High road, Low road; Wood, Stone house; slow, quick; )")
	game.as("Blue").offered("rally", "Guns is steady.").offered("join", "It takes two.")
	game.as(Umpire).offered("next_turn", "()").do("next_turn")
	game.as("Blue").offered("fire", "(Guns; Foot, Horse; )").do("fire", "firer=Guns", "target=Horse", "range=1")
	game.as("Red").offered("rally", "(Horse)")
	game.Sit(game.seat(interp.Public()))
	if len(game.Offers(t.Context()).Offers) > 0 {
		t.Error("onlookers are offered commands")
	}

	write(t, "bare.rules", "formula luck = d6\n")
	sitting{t: t}.open(Source{Name: "bare.rules"}).offered("luck", "()")
}

func TestEveryGameHasItsSides(t *testing.T) {
	writeSkirmish(t)
	for rules, want := range map[string]string{
		"bivouac": "Rebs Yanks", "marchon": "Allies French", "nbscale": "French Prussian", "scouting": "Blue Red",
		"simon": "British French", "club_night": "Confederate Union", "skirmish.rules": "Blue Red",
	} {
		game := sitting{t: t}.open(Source{Name: rules})
		if got := strings.Join(game.Seats(), " "); got != want {
			t.Errorf("the sides of %s are %s", rules, got)
		}
		for _, side := range game.Seats() {
			game.as(side)
		}
	}
}

func TestClubNightIsPlayedByTapping(t *testing.T) {
	game := sitting{t: t}.open(Source{Name: "club_night", Seed: 3})
	game.as("Union").offered("march.deploy", "(Union)").offered("simon.roster", "(Confederate, Union)")
	game.as(Umpire).do("").do("simon.next_phase")
	greyed := 0
	for _, side := range game.Seats() {
		all := game.as(side).Offers(t.Context())
		fire := all.Offers[slices.IndexFunc(all.Offers, func(o Offer) bool { return o.Name == "simon.fire" })]
		if fire.Refused != "" {
			greyed++
			continue
		}
		for i, own := range []bool{true, false} {
			members := all.Members[fire.Fields[i].Records]
			stray := func(m interp.Member) bool { return strings.HasPrefix(m.Group, side+" · ") != own }
			if len(members) != 7 || slices.ContainsFunc(members, stray) {
				t.Errorf("%s is offered %v as %s", side, members, fire.Fields[i].Name)
			}
		}
	}
	if greyed != 1 {
		t.Errorf("fire is greyed for %d sides", greyed)
	}
}

// drawArguments fills a form in from what is offered or, for one field, with any value that the umpire knows of.
func drawArguments(t *rapid.T, all Offers, offer Offer, every Forms, wild int) (args []string, offered bool) {
	offered = offer.Refused == ""
	form := every.Forms[slices.IndexFunc(every.Forms, func(f render.Form) bool { return f.Name == offer.Name })]
	for i, f := range offer.Fields {
		listed := choicesOf(all, f)
		choices := listed
		if i == wild || len(choices) == 0 {
			choices = choicesOf(Offers{Members: every.Members}, form.Fields[i])
		}
		if len(choices) == 0 {
			args = append(args, fmt.Sprint(f.Name, "=", rapid.IntRange(1, 2).Draw(t, f.Name)))
			continue
		}
		choice := rapid.SampledFrom(choices).Draw(t, f.Name)
		args = append(args, f.Name+"="+choice)
		offered = offered && slices.Contains(listed, choice)
	}
	return args, offered
}

func TestWhatIsNotOfferedIsRefused(t *testing.T) {
	for _, rules := range []string{"bivouac", "marchon", "nbscale", "scouting", "simon", "club_night"} {
		t.Run(rules, func(t *testing.T) {
			check(t, 2, func(t *rapid.T) {
				game := sitting{t: t}.open(Source{Name: rules, Seed: rapid.Uint64().Draw(t, "seed")})
				every := game.Forms(game.Commands())
				// Where there are secrets, a side may name a unit that it is not offered.
				seats, discreet := append(game.Seats(), Umpire), game.game.HasSecrets()
				for range 60 {
					seat := rapid.SampledFrom(seats).Draw(t, "seat")
					all := game.as(seat).Offers(t.Context())
					offer := all.Offers[rapid.IntRange(0, 1000).Draw(t, "command")%len(all.Offers)]
					args, offered := drawArguments(t, all, offer, every, rapid.IntRange(-1, 2).Draw(t, "wild"))
					typed := discreet && seat != Umpire && offer.Refused == ""
					if _, err := game.try(offer.Name, args...); err == nil && !offered && !typed {
						t.Fatalf("%s was not offered %s %q (%s), which succeeds", seat, offer.Name, args, offer.Refused)
					}
				}
			})
		})
	}
}

// ambush starts a game in which all that is Blue's is drawn afresh, but for the name of its tower.
func ambush(t *rapid.T, rules string) sitting {
	few := func(what string) int { return rapid.IntRange(0, 2).Draw(t, what) }
	units := "{name: Foot, army: Red}, {name: Horse, army: Red}"
	for i := range few("units") + 1 {
		name := rapid.SampledFrom([]string{"Foot", "Rifles"}).Draw(t, "name") + strings.Repeat("s", i)
		units += fmt.Sprintf(", {name: %s, army: Blue, strength: %d}", name, few("strength"))
	}
	return sitting{t: t}.open(Source{Name: rules, Set: []string{
		fmt.Sprintf("armies=[{name: Red}, {name: Blue, spies: %d}]", few("spies")),
		"units=[" + units + "]",
		fmt.Sprintf("towers=[{name: Keep, army: Red}, {name: Mill, army: Blue, stores: %d}]", few("stores")),
	}})
}

func TestOffersDependOnNoSecret(t *testing.T) {
	secretOrders := [][]string{
		{"lay", "n=0"}, {"lay", "n=1"}, {"lay", "n=2"}, {"mark", "u=Horse"}, {"mark", "u=Red/Foot"},
		{"watch", "t=Mill"}, {"recruit", "a=Red"}, {"recruit", "a=Blue"}, {"whisper", "word=owl"},
	}
	check(t, 20, func(t *rapid.T) {
		games := []sitting{ambush(t, "testdata/ambush.rules"), ambush(t, "testdata/ambush.rules")}
		for range 4 {
			var offers []Offers
			for _, game := range games {
				for _, order := range rapid.SliceOfN(rapid.SampledFrom(secretOrders), 0, 3).Draw(t, "orders") {
					game.as("Blue").do(order[0], order[1:]...)
				}
				offers = append(offers, game.as("Red").Offers(t.Context()))
				game.do("next_turn")
			}
			if !reflect.DeepEqual(offers[0], offers[1]) {
				t.Fatalf("Red is offered\n%s\nin one game, and in the other\n%s", asJSON(offers[0]), asJSON(offers[1]))
			}
		}
	})
}

func TestOffersDoNotFollowSecretDice(t *testing.T) {
	for _, rules := range []string{"marchon", "scouting", "club_night"} {
		offers := func(seed uint64) string {
			game := sitting{t: t}.open(Source{Name: rules, Seed: seed}).do("")
			return asJSON(game.as(game.Seats()[0]).Offers(t.Context()))
		}
		if a, b := offers(1), offers(2); a != b {
			t.Errorf("in %s, one seed gives\n%s\nand another\n%s", rules, a, b)
		}
	}
}

func TestOffersUseWhatIsNoSecret(t *testing.T) {
	check(t, 1, func(t *rapid.T) {
		game := ambush(t, "testdata/ambush.rules").as("Blue").do("lay", "n=1")
		game.as(Umpire).offered("by_state", "Traps.").offered("by_block", "Blue says no.")
		game.as("Blue").offered("by_block", "Blue says no.")
		game.as("Red").
			offered("lay", "left out").
			offered("by_state", "()").
			offered("by_message", "The rules do not allow it as things stand.").
			offered("march", "Nothing moves before turn 1.").
			offered("shoot", "(Foot, Horse; Foot, Horse)").
			offered("storm", "(Foot, Horse; Mill, Keep)").
			do("next_turn").do("march", "u=Horse").
			offered("march", "(Foot)")
	})
}

func TestEveryCellCanBeCorrected(t *testing.T) {
	for _, rules := range []string{"bivouac", "marchon", "nbscale", "scouting", "simon", "club_night"} {
		game := sitting{t: t}.open(Source{Name: rules, Seed: 3}).do("")
		position, err := game.Position()
		if err != nil {
			t.Fatal(err)
		}
		for _, grid := range position.Grids {
			for _, row := range grid.Rows[max(0, len(grid.Rows)-2):] {
				for _, cell := range row.Cells {
					command, err := game.Correction(cell.Target, cell.Value)
					if err != nil {
						t.Errorf("%s: %s = %s: %v", rules, cell.Target, cell.Value, err)
					} else if _, err := game.try(command); err != nil {
						t.Errorf("%s: %s: %v", rules, command, err)
					}
				}
			}
		}
		if after, _ := game.Position(); asJSON(after) != asJSON(position) {
			t.Errorf("%s is changed by giving cells the values that they have", rules)
		}
	}
}

func TestTheUmpireCorrectsACell(t *testing.T) {
	game := sitting{t: t}.open(Source{Name: "simon"})
	cell := func(column string) interp.RosterCell {
		position, _ := game.Position()
		units := position.Grids[len(position.Grids)-1]
		i := slices.IndexFunc(units.Columns, func(f render.Field) bool { return f.Name == column })
		return units.Rows[0].Cells[i]
	}
	for _, c := range [][2]string{
		{"boxes", "3"}, {"formation", "square"}, {"replied", "yes"}, {"division", "Ridge Division"},
		{"name", `The "Die-hards" {1\2}`}, {"name", "Highland Brigade"}, {"boxes", "2"},
	} {
		command, err := game.Correction(cell(c[0]).Target, c[1])
		if err != nil {
			t.Fatal(err)
		}
		game.do(command)
		if cell(c[0]).Value != c[1] {
			t.Errorf("after %s, it is %s", command, cell(c[0]).Value)
		}
	}
	if log, _ := game.Log(t.Context(), 0); !strings.Contains(asJSON(log), `set units[\"Lead Brigade\"].boxes = 3`) {
		t.Errorf("the log has %s", asJSON(log))
	}
	boxes := cell("boxes").Target
	for _, c := range [][2]string{{boxes, "-1"}, {boxes, "d6"}, {"nothing", "1"}, {"", "1"}} {
		if command, err := game.Correction(c[0], c[1]); err == nil {
			t.Errorf("%s is allowed", command)
		}
	}
	if _, err := game.as("French").Position(); err == nil || diag.From(err)[0].Code != diag.UmpiresCommand {
		t.Errorf("a side is given the position, or %v", err)
	}
}

func BenchmarkOffers(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count, " units"), func(b *testing.B) {
			units := make([]string, count)
			divisions := []string{"1st Division", "Ridge Division"}
			for i := range units {
				units[i] = fmt.Sprintf("{name: Unit %d, division: %s}", i, divisions[i%2])
			}
			game := sitting{t: b}.open(Source{Name: "simon", Set: []string{"units=[" + strings.Join(units, ",") + "]"}})
			game.do("start_bound").as("French")
			for b.Loop() {
				game.Offers(b.Context())
			}
		})
	}
}
