package service

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/internal/diag"
)

// secretSteps each show a marker. In them TAG is the owner's, ARMY is an army whose secrets the owner may know, and N is a fresh number.
var secretSteps = []string{
	`say "hush{TAG} said"`,
	`omen(TAG)`,
	`luck(TAG)`,
	`echo("hush{TAG}")`,
	`inspect(first(own(ARMY)))`,
	`show [1] "hush{TAG} list" with "Cell": "hush{TAG}"`,
	`show ["hush{TAG}"] "Map" across 1 down "hush{TAG} row"`,
	`choose pick_N from ["hush{TAG} left", "hush{TAG} right"] "Way for hush{TAG}" default "hush{TAG} left"`,
}

// partSteps do likewise through a part, which is given the game's own records.
var partSteps = []string{
	`ally.omen(TAG)`,
	`ally.inspect(first(own(ARMY)))`,
	`say ally.units[first(own(ARMY))].plan`,
}

var secretOwners = map[string]string{"red": "Red", "blue": "Blue", "ump": ""}

// A plot draws procedures, and notes whose markers they show.
type plot struct {
	*rapid.T
	text  strings.Builder
	shown map[string]bool
	parts bool // the secrets are shared between the game and a part
}

// block writes a secret block inside one that belongs to outer, or with "" inside none.
func (p *plot) block(outer string, depth int) {
	owner := rapid.SampledFrom([]string{"red", "blue", "ump"}).Draw(p.T, "owner")
	army := fmt.Sprintf("armies[%q]", secretOwners[owner])
	if owner == "ump" {
		army = `armies["Red"]`
		p.text.WriteString("secret\n")
	} else {
		spellings := []string{army, `"` + owner + `"`}
		if p.parts {
			spellings = append(spellings, "ally."+army, "ally.armies["+army+"]", "first(ally.own("+army+")).army")
		}
		fmt.Fprintf(&p.text, "secret %s\n", rapid.SampledFrom(spellings).Draw(p.T, "side"))
	}
	if outer != "" && outer != owner {
		owner = "ump"
	}
	p.shown[owner] = true
	p.text.WriteString(`say "hush{"` + owner + `"} begins"` + "\n")
	for range rapid.IntRange(0, 3).Draw(p.T, "steps") {
		if depth < 3 && rapid.IntRange(0, 3).Draw(p.T, "nest") == 0 {
			p.block(owner, depth+1)
		}
		fill := strings.NewReplacer("TAG", `"`+owner+`"`, "ARMY", army, "_N", fmt.Sprint("_", p.text.Len()))
		steps := secretSteps
		if p.parts {
			steps = slices.Concat(steps, partSteps)
		}
		p.text.WriteString(fill.Replace(rapid.SampledFrom(steps).Draw(p.T, "step")) + "\n")
	}
	p.text.WriteString("end\n")
}

const secretSeed = 918273

// told returns every word of a result or an error, whether or not JSON would carry it.
func told(t *rapid.T, result any, err error) string {
	data, marshalling := json.Marshal(result)
	if marshalling != nil {
		t.Fatal(marshalling)
	}
	text := string(data) + fmt.Sprintf("%+v", result)
	for _, d := range diag.From(err) {
		text += fmt.Sprintln(d.Message, d.Hint, d.Notes, d.Advice, d.Fix)
		if d.Advice.Seed != nil {
			text += fmt.Sprint(*d.Advice.Seed)
		}
	}
	return text
}

// see does something as a side, or with "" as the public, and fails if it is told a secret that is not that side's.
func (p *plot) see(side string, do func(*Session) (any, error)) string {
	session, err := new(Service).Open(p.Context(), OpenRequest{Source: Source{Name: "plot.game"}, As: side})
	if err != nil {
		p.Fatal(err)
	}
	result, err := do(session)
	return p.hear(side, result, err)
}

// hear returns what a side is told, and fails if that has a secret that is not the side's.
func (p *plot) hear(side string, result any, err error) string {
	text := told(p.T, result, err)
	if side == "umpire" {
		return text
	}
	for owner := range secretOwners {
		if !strings.EqualFold(owner, side) && strings.Contains(strings.ToLower(text), "hush"+owner) {
			p.Fatalf("%q is told a secret of %s:\n%s\n%s", side, owner, text, p.text.String())
		}
	}
	if strings.Contains(text, fmt.Sprint(secretSeed)) {
		p.Fatalf("%q is told the seed:\n%s", side, text)
	}
	return text
}

// run gives a command, and gathers its prompts and all that a curtain would show of it.
func (p *plot) run(side string, r RunRequest) string {
	return p.see(side, func(s *Session) (any, error) {
		var seen []any
		curtain := s.Curtain()
		ask := func(prompt Prompt) error {
			events, _ := curtain.Prompted(prompt)
			seen = append(seen, events, prompt.Text, prompt.Options, prompt.Default)
			return prompt.Reply("")
		}
		if r.Attended {
			r.AskDice, r.AskChoices = ask, ask
		}
		r.WithFacts = true
		result, err := s.Run(p.Context(), r)
		if err != nil {
			trail, _ := curtain.Failed(result, err)
			seen = append(seen, trail)
		}
		return append(seen, *result, result.Handout()), err
	})
}

func (p *plot) log(side string) string {
	return p.see(side, func(s *Session) (any, error) { return s.Log(p.Context(), 0) })
}

func (p *plot) finds(output, marker string) {
	if !strings.Contains(output, marker) {
		p.Fatalf("%q is missing from:\n%s\n%s", marker, output, p.text.String())
	}
}

func TestSecretsReachOnlyTheirOwners(t *testing.T) { trySecrets(t, false, (*plot).playAndPry) }

func TestSidesOfSeveralPartsShareTheirSecrets(t *testing.T) { trySecrets(t, true, (*plot).playAndPry) }

func TestSecretsReachOnlyTheirSeats(t *testing.T) { trySecrets(t, true, (*plot).playAtTable) }

func trySecrets(t *testing.T, parts bool, play func(*plot, *testing.T)) {
	rules, scenario := read(t, "testdata/plot.rules"), read(t, "testdata/plot.yaml")
	t.Chdir(t.TempDir())
	write(t, "plot.yaml", scenario)
	if parts {
		write(t, "ally.rules", rules)
		rules += "use \"ally.rules\" as ally\n"
	}
	check(t, 30, func(rt *rapid.T) {
		p := &plot{T: rt, shown: map[string]bool{}, parts: parts}
		p.text.WriteString("procedure scheme \"Scheme\"\nset turn += 1\n")
		for range rapid.IntRange(1, 3).Draw(rt, "blocks") {
			p.block("", 1)
			p.text.WriteString(`say "Turn {turn}"` + "\n")
		}
		p.text.WriteString("end\n")
		write(t, "plot.rules", rules+p.text.String())
		os.Remove("plot.game")
		start(t, OpenRequest{Source: Source{Name: "plot.rules", Seed: secretSeed}, SaveAs: "plot.game"})
		play(p, t)
	})
}

func (p *plot) playAndPry(t *testing.T) {
	p.play()
	p.pry(t, rapid.SampledFrom([]string{"", "red", "blue"}).Draw(p.T, "viewer"))
}

// play gives some commands, and sees that each owner is shown its own secrets.
func (p *plot) play() {
	p.run("", RunRequest{What: "scheme", Defaults: true})
	for _, side := range []string{"red", "blue"} {
		if p.shown[side] {
			p.finds(p.log(side), "hush"+side+" begins")
		}
		by := rapid.SampledFrom([]string{side, "umpire"}).Draw(p.T, "by")
		order := RunRequest{What: "order", Args: []string{"u=hush" + side + " horse", "plan=hush" + side + " charge"}}
		if p.parts && rapid.Bool().Draw(p.T, "through the part") {
			order.What = "ally.order"
		}
		p.finds(p.run(by, order), "will hush"+side)
		p.finds(p.log(side), "will hush"+side)
		p.finds(p.run(side, RunRequest{What: "balk", Args: []string{"a=" + side}}), "hush"+side+" says no")
		p.finds(p.see(side, func(s *Session) (any, error) { return s.Describe(), nil }), "hush"+side+" horse")
	}
	p.finds(p.run("umpire", RunRequest{What: "stumble", Args: []string{"a=red"}}), "hushred nobody")
	p.run("umpire", RunRequest{What: `set memo = echo("hushump memo")`})
	p.run("umpire", RunRequest{What: `omen("ump")`})
	log := p.log("umpire")
	p.finds(log, "hushump memo")
	for owner := range p.shown {
		p.finds(log, "hush"+owner+" begins")
	}
}

// operations has every method of a Session that tells anything, but for Run.
func (p *plot) operations() map[string]func(*Session) (any, error) {
	ctx := p.Context()
	return map[string]func(*Session) (any, error){
		"ByPart":       func(s *Session) (any, error) { return s.ByPart(s.Commands()), nil },
		"DescribePart": func(s *Session) (any, error) { return s.DescribePart("ally"), nil },
		"Parts":        func(s *Session) (any, error) { return s.Parts(), nil },
		"SpellOut":     func(s *Session) (any, error) { return s.SpellOut("order", []string{"u=horse"}) },
		"Commands":     func(s *Session) (any, error) { return s.Commands(), nil },
		"Describe":     func(s *Session) (any, error) { return s.Describe(), nil },
		"DescribeName": func(s *Session) (any, error) { return s.DescribeName("units") },
		"Export":       func(s *Session) (any, error) { return exportedText(s.Export(ctx, "next.yaml")) },
		"Log":          func(s *Session) (any, error) { return s.Log(ctx, 0) },
		"Choosers":     func(s *Session) (any, error) { return s.Choosers("") },
		"Solve":        func(s *Session) (any, error) { return s.Solve(ctx, Goal{}) },
		"Odds":         func(s *Session) (any, error) { return s.Odds(ctx, Query{}) },
		"Questions":    func(s *Session) (any, error) { return s.Questions(), nil },
		"Reload":       func(s *Session) (any, error) { return s.Reload(ctx, ReloadRequest{Set: []string{"units=[]"}}) },
		"Runnable":     func(s *Session) (any, error) { return s.Runnable(), nil },
		"SeatOf":       func(s *Session) (any, error) { return s.SeatOf("nobody") },
		"Seed":         func(s *Session) (any, error) { return s.Seed(), nil },
		"Sheet":        func(s *Session) (any, error) { return s.Sheet(), nil },
		"Sides":        func(s *Session) (any, error) { return s.Sides(), nil },
		"Status":       func(s *Session) (any, error) { return s.Status(ctx) },
		"Test":         func(s *Session) (any, error) { return s.Test(ctx) },
		"Playtest":     func(s *Session) (any, error) { return s.Playtest(ctx, PlaytestRequest{Games: 2}) },
		"Undo":         func(s *Session) (any, error) { return s.Undo(ctx) },
		"Viewpoint":    func(s *Session) (any, error) { return s.Viewpoint(), nil },

		"StandingPage": func(s *Session) (any, error) { return s.StandingPage(ctx) },
		"ArmyList":     func(s *Session) (any, error) { return s.ArmyList() },
		"Handouts":     func(s *Session) (any, error) { return s.Handouts(ctx) },
		"Handout":      func(s *Session) (any, error) { return s.Handout(ctx, "scheme", nil) },
		"Rules":        func(s *Session) (any, error) { return s.Rules().Title(), nil },
		"Base":         func(s *Session) (any, error) { return s.Base(), nil },
		"Forms":        func(s *Session) (any, error) { return s.Forms(s.Runnable()), nil },
		"Opening":      func(s *Session) (any, error) { return s.Opening(), nil },
		"Offers":       func(s *Session) (any, error) { return s.Offers(ctx), nil },
		"Position":     func(s *Session) (any, error) { return s.Position() },
		"Correction":   func(s *Session) (any, error) { return s.Correction("units[1].facing", "nobody") },
		"Seats":        func(s *Session) (any, error) { return s.Seats(), nil },
		"Sweepable":    func(s *Session) (any, error) { return s.Sweepable(), nil },
		"Try":          func(s *Session) (any, error) { return s.Try(ctx, TrialRequest{What: "scheme", AskDice: true}) },
		"WatchOdds": func(s *Session) (any, error) {
			return s.WatchOdds(ctx, Query{}, func(Stage) { p.Error("a side was told how the odds were going") })
		},
	}
}

func exportedText(e *Exported, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return string(e.Data), nil
}

// pry tries everything as one side.
func (p *plot) pry(t *testing.T, side string) {
	saved := read(t, "plot.game")
	operations := p.operations()
	tellNothing := []string{"Curtain", "File", "MayWeigh", "Run", "Save", "ShareScreen", "Sit", "TableSeat"}
	for method := range reflect.TypeFor[*Session]().Methods() {
		if do := operations[method.Name]; do != nil {
			p.see(side, do)
			write(t, "plot.game", saved)
		} else if !slices.Contains(tellNothing, method.Name) {
			p.Fatalf("Session.%s is not tried for secrets", method.Name)
		}
	}
	requests := []RunRequest{
		{What: "scheme", Attended: true}, {What: "scheme", Defaults: true},
		{What: "scheme", Defaults: true, Dice: []string{"1"}}, {What: "scheme", Defaults: true, Dice: []string{"3"}},
	}
	for _, words := range [][]string{
		{"scheme"}, {"balk", "a=red"}, {"balk", "a=blue"}, {"stumble", "a=red"}, {"stumble", "a=blue"},
		{"memo"}, {"units"}, {"memo_now"}, {"inspect(first(units))"}, {"inspect(units[2])"}, {"order"}, {"order", "horse"},
		{"inspect", "u=hushed horse"}, {"inspect", "u=horse"}, {`inspect(units["hushed horse"])`}, {`inspect("hushed horse")`},
	} {
		requests = append(requests, RunRequest{What: words[0], Args: words[1:]})
	}
	if p.parts {
		for _, what := range []string{
			"ally.units", "ally.inspect(units[2])",
			`ally.inspect(units["hushed horse"])`, `ally.inspect("hushed horse")`,
		} {
			requests = append(requests, RunRequest{What: what})
		}
	}
	for _, r := range requests {
		p.run(side, r)
		write(t, "plot.game", saved)
	}
}
