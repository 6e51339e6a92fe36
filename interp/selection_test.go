package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
)

// selectionRules has lists that are long enough for the machine to keep what it finds in them.
const selectionRules = `
record group
  name: text
  side: text
end
record unit
  id: number
  group: group
  size: number
  fresh: yes/no = yes
end
state groups: list of group = []
state units: list of unit = []
state seen: list of text = []
formula side_of(u: unit) = u.group.side
formula small(u: unit) = u.size < 2 or not u.fresh
formula opaque(n) = n + 0 is 0
procedure tire
  set last(units).group = first(groups)
  return yes
end
procedure muster
  set groups = map(1..3, group("G{it}", if it is 1 then "Red" else "Blue"))
  set units = map(1..60, unit(it, groups[1 + mod(it, 3)], mod(it, 4)))
end
`

var (
	selectionTests = []string{
		"u.group is g", "g is u.group", "u.group is not g", "side_of(u) is g.side", `u.group.side is "RED"`,
		"u.size is n", "u.size is n / 2", "n < u.size", "u.size >= n", "u.fresh", "not u.fresh", "small(u)",
		"not small(u)", "u.size is u.id", "n is 2", "d6 > 2", "tire()",
	}
	selectionChanges = []string{
		"set units[n].group = g", "set units[n].size = n / 2", "set units[n + 1].fresh = no", `set g.side = "red"`,
		"set units[n] = unit(0, g, 1)", "set units += [unit(n, g, n)]", "set units = reverse(units)",
		"set found += [first(units)]", "set found[1] = last(units) when found is not []",
	}
)

// Each program is run as it is, and with a start to each test that makes the machine read every item.
func TestKeptSelectionsChangeNoResultOrDie(t *testing.T) {
	folder := t.TempDir()
	property(t, func(t *rapid.T) {
		var body strings.Builder
		for range rapid.IntRange(1, 3).Draw(t, "selections") {
			test := strings.Join(rapid.SliceOfN(rapid.SampledFrom(selectionTests), 1, 3).Draw(t, "test"), " and ")
			fmt.Fprintf(&body, "set found = u in units where START %s\n", test)
			body.WriteString("set seen += [\"{map(found, it.id)}\"]\n")
			fmt.Fprintf(&body, "set total = 3 * mod(total, 1000) + count(u in units, START %s)\n", test)
			fmt.Fprintf(&body, "if n is 2\n%s\nend\n", rapid.SampledFrom(selectionChanges).Draw(t, "change"))
		}
		play := func(start string) string {
			rules := selectionRules + "procedure f\nmuster()\nlet found = units\nlet total = 0\n" +
				"for n in 1..3\nfor g in groups\n" + strings.ReplaceAll(body.String(), "START", start) +
				"end\nend\nreturn \"{seen} {total}\"\nend\n"
			report, err := gameOf(t, folder, rules, interp.Setup{Seed: 3}).Run(interp.Command{What: "f"})
			if err != nil {
				t.Fatalf("%v\n%s", err, rules)
			}
			return report.Result.String()
		}
		if quick, plain := play(""), play("opaque(0) and"); quick != plain {
			t.Fatalf("%s\ngave %s\nand not %s", &body, quick, plain)
		}
	})
}

func TestFindingEachUnitsFellowsCostsInStep(t *testing.T) {
	rules := selectionRules + `
procedure f
  set groups = map(1..1000, group("G{it}", "Side {mod(it, 2)}"))
  set units = map(1..2000, unit(it, groups[1 + mod(it, 1000)], 1))
  return sum(one in units, count(u in units where u.fresh and u.group is one.group) +
    count(units, side_of(it) is side_of(one)))
end
`
	report, err := gameOf(t, t.TempDir(), rules, interp.Setup{MaxSteps: 100_000}).Run(interp.Command{What: "f"})
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Result.String(); got != "2004000" {
		t.Errorf("the total is %s", got)
	}
}
