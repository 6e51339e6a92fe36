package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A secret is marked with "hush" and its owner: red, blue or ump. The rules are open to all, so
// their text holds a marker only in pieces, which come together when the rule is run.
const secretRules = `ruleset plot "Plot"
sample "plot.yaml"
start begin()

record army
  name: text
  tag: text
end
record unit
  name: text
  army: army
  facing: army
  plan: text
end
input armies: list of army
input units: list of unit
state turn = 0
state memo = ""

formula own(a: army) = u in units where u.army is a
formula echo(t: text) "Echo" = "{t}!"
table omen(tag: text) "Omen" on d2
  | die | omen            |
  | 1   | hush{tag} rain  |
  | 2   | hush{tag} shine |
end
modifiers luck(tag: text) "Luck"
  +1 "hush{tag} charm"
end
procedure inspect(u: unit) "Inspect"
  say u.plan
end
procedure begin "Begin"
  set turn += 1
  say "Open to all"
end
procedure order(u: unit, plan: text) "Order"
  secret u.army
    set u.plan = plan
    say "{u} will {plan}"
  end
  return plan
end
procedure balk(a: army) "Balk"
  secret a
    require turn < 0 "hush{a.tag} says no"
  end
end
procedure stumble(a: army) "Stumble"
  secret a
    say units["hush{a.tag} nobody"].plan
  end
end
question memo_now "Memo" = memo
example "A failure shows what it found"
  expect map(units, it.plan) is []
end
`

const secretScenario = `armies:
  - {name: Red, tag: red}
  - {name: Blue, tag: blue}
units:
  - {name: hushred horse, army: Red, facing: Blue, plan: hushred plan}
  - {name: hushblue horse, army: Blue, facing: Red, plan: hushblue plan}
`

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

var secretOwners = map[string]string{"red": "Red", "blue": "Blue", "ump": ""}

// A plot draws procedures, and notes whose markers they show.
type plot struct {
	*rapid.T
	text  strings.Builder
	shown map[string]bool
}

// block writes a secret block inside one that belongs to outer, or with "" inside none.
func (p *plot) block(outer string, depth int) {
	owner := rapid.SampledFrom([]string{"red", "blue", "ump"}).Draw(p.T, "owner")
	army := fmt.Sprintf("armies[%q]", secretOwners[owner])
	if owner == "ump" {
		army = `armies["Red"]`
		p.text.WriteString("secret\n")
	} else {
		fmt.Fprintf(&p.text, "secret %s\n", rapid.SampledFrom([]string{army, `"` + owner + `"`}).Draw(p.T, "side"))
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
		p.text.WriteString(fill.Replace(rapid.SampledFrom(secretSteps).Draw(p.T, "step")) + "\n")
	}
	p.text.WriteString("end\n")
}

// see runs a command as a side, or with "" as the public, and fails if it shows a secret that is not that side's.
func (p *plot) see(t *testing.T, side, input string, args ...string) string {
	if side != "" {
		args = append(slices.Clone(args), "--as", side)
	}
	r := rulesrun(t, input, args...)
	for owner := range secretOwners {
		if owner != side && side != "umpire" && strings.Contains(strings.ToLower(r.both), "hush"+owner) {
			p.Fatalf("%q shows a secret of %s:\n%s\n%s", args, owner, r.both, p.text.String())
		}
	}
	if side != "umpire" && strings.Contains(r.both, secretSeed) {
		p.Fatalf("%q shows the seed:\n%s", args, r.both)
	}
	return r.both
}

func (p *plot) finds(output, marker string) {
	if !strings.Contains(output, marker) {
		p.Fatalf("%q is missing from:\n%s\n%s", marker, output, p.text.String())
	}
}

const secretSeed = "918273"

var everyFormat = []string{textFormat, jsonFormat, csvFormat, markdownFormat, htmlFormat}

func TestSecretsReachOnlyTheirOwners(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "plot.yaml", secretScenario)
	defaultFlag(t, "rapid.seed", "1991")
	defaultFlag(t, "rapid.checks", "10")
	rapid.Check(t, func(rt *rapid.T) {
		p := &plot{T: rt, shown: map[string]bool{}}
		p.text.WriteString("procedure scheme \"Scheme\"\nset turn += 1\n")
		for range rapid.IntRange(1, 3).Draw(rt, "blocks") {
			p.block("", 1)
			p.text.WriteString(`say "Turn {turn}"` + "\n")
		}
		p.text.WriteString("end\n")
		writeFile(t, "plot.rules", secretRules+p.text.String())
		os.Remove("plot.game")
		p.finds(p.see(t, "", "", "run", "plot.rules", "--game", "plot.game", "--seed", secretSeed), "Open to all")
		p.play(t)
		side := rapid.SampledFrom([]string{"", "red", "blue"}).Draw(rt, "viewer")
		p.pry(t, side)
		for range 5 {
			p.finds(p.see(t, side, "", "undo", "plot.game"), "Took back")
		}
	})
}

// play gives five commands that are recorded, and some that fail, and sees that each owner is shown its own secrets.
func (p *plot) play(t *testing.T) {
	p.see(t, "", "", "run", "plot.game", "scheme", "--defaults")
	for _, side := range []string{"red", "blue"} {
		if p.shown[side] {
			p.finds(p.see(t, side, "", "log", "plot.game"), "hush"+side+" begins")
		}
		by := rapid.SampledFrom([]string{side, "umpire"}).Draw(p.T, "by")
		p.finds(p.see(t, by, "", "run", "plot.game", "order", "u=hush"+side+" horse", "plan=hush"+side+" charge"), "will hush"+side)
		p.finds(p.see(t, side, "", "log", "plot.game", "--format", jsonFormat), "will hush"+side)
		p.finds(p.see(t, side, "", "run", "plot.game", "balk", "a="+side), "hush"+side+" says no")
		p.finds(p.see(t, side, "", "describe", "plot.game"), "hush"+side+" horse")
	}
	p.finds(p.see(t, "umpire", "", "run", "plot.game", "stumble", "a=red"), "hushred nobody")
	p.see(t, "umpire", "", "run", "plot.game", `set memo = echo("hushump memo")`)
	p.see(t, "umpire", "", "run", "plot.game", `omen("ump")`)
	log := p.see(t, "umpire", "", "log", "plot.game")
	p.finds(log, "hushump memo")
	for owner := range p.shown {
		p.finds(log, "hush"+owner+" begins")
	}
}

// pry tries every command as one side, and leaves the game as it was.
func (p *plot) pry(t *testing.T, side string) {
	saved, enter := readFile(t, "plot.game"), strings.Repeat("\n", 500)
	for _, format := range everyFormat {
		for _, command := range []string{"run", "log", "describe", "odds", "test", "sheet", "check"} {
			p.see(t, side, "", command, "plot.game", "--format", format)
		}
		p.see(t, side, "", "run", "plot.game", "scheme", "--defaults", "--format", format)
		writeFile(t, "plot.game", saved)
	}
	if side != "" {
		p.finds(p.see(t, side, "", "run", "plot.rules", "scheme", "--seed", secretSeed), "Turn 1")
	}
	for _, words := range [][]string{
		{"scheme"}, {"scheme", "--ask", "--dice", "ask"}, {"scheme", "--defaults", "--dice", "1"}, {"scheme", "--defaults", "--dice", "3"},
		{"balk", "a=red"}, {"balk", "a=blue"}, {"stumble", "a=red"}, {"stumble", "a=blue"},
		{"memo"}, {"units"}, {"memo_now"}, {"inspect(first(units))"}, {"inspect(units[2])"}, {"order"}, {"order", "horse"},
		{"inspect", "u=hushed horse"}, {"inspect", "u=horse"}, {`inspect(units["hushed horse"])`}, {`inspect("hushed horse")`},
	} {
		p.see(t, side, enter, append([]string{"run", "plot.game"}, words...)...)
		writeFile(t, "plot.game", saved)
	}
}

// defaultFlag gives a flag a value for one test, unless the command line has changed it.
func defaultFlag(t *testing.T, name, value string) {
	if f := flag.Lookup(name); f.Value.String() == f.DefValue {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
	}
}
