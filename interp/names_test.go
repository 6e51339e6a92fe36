package interp_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"rulesrun/interp"
)

// regiments is a ruleset with so many units, in two armies that each have a 1st Brigade.
func regiments(t failer, folder string, units int) *interp.Game {
	game := gameOf(t, folder, fmt.Sprintf(`
record brigade
  name: text
  side: text
end
record unit
  name: text
  brigade: brigade
  friends: list of brigade = []
end
input brigades: list of brigade = [brigade("1st Brigade", "Union"), brigade("1st Brigade", "Confederate")]
state units: list of unit = []
procedure enlist
  set units = map(1..%d, unit("Regiment {it}", brigades[if it > 1 then 2 else 1], brigades))
end
formula roll_call = count(1..count(units), units["Regiment {it}"] is units[it])
formula strength(troops: list of unit) = count(troops)
procedure rename(from: text, to: text)
  let before = units[from]
  set before.name = to
  return units[to] is before
end
procedure swap
  let mine = units
  set mine[1] = units[1]
  let before = mine["Regiment 1"]
  set mine[1] = unit("Recruits", brigades[1])
  set mine["Recruits"] = unit("Veterans", brigades[1])
  return [before, mine["Veterans"]]
end
`, units), interp.Setup{})
	if _, err := game.Run(interp.Command{What: "enlist"}); err != nil {
		t.Fatalf("%v", err)
	}
	return game
}

func TestLongListsAreSearchedByName(t *testing.T) {
	for _, c := range []struct{ what, want string }{
		{"roll_call", "5000"}, // read through each time, this would pass the limit on steps
		{`units["confederate/regiment  7"]`, "Regiment 7"},
		{`units["Confederate/1st Brigade/Regiment 7"]`, "Regiment 7"},
		{`units["Union/Regiment 7"]`, "there is no unit called"},
		{"swap", "Regiment 1 and Veterans"},
		{`rename("Regiment 9", "Guards")`, "yes"},
		{`rename("Regiment 9", "Regiment 10")`, "more than one unit is called"},
	} {
		report, err := regiments(t, t.TempDir(), 5000).Run(interp.Command{What: c.what})
		if got := fmt.Sprint(report.Summary, err); !strings.Contains(strings.ReplaceAll(got, ",000", "000"), c.want) {
			t.Errorf("%s gives %s, and not %s", c.what, got, c.want)
		}
	}
}

func TestJSONTellsNamesakesApart(t *testing.T) {
	got, err := json.Marshal(regiments(t, t.TempDir(), 1).State())
	const want = `{"brigades":[{"name":"1st Brigade","side":"Union","@id":"Union/1st Brigade"},` +
		`{"name":"1st Brigade","side":"Confederate","@id":"Confederate/1st Brigade"}],` +
		`"units":[{"name":"Regiment 1","brigade":"1st Brigade","brigade@id":"Union/1st Brigade",` +
		`"friends":["1st Brigade","1st Brigade"],"friends@id":["Union/1st Brigade","Confederate/1st Brigade"]}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// BenchmarkNames finds every unit by its name, so ten times the units should take about ten times as long.
func BenchmarkNames(b *testing.B) {
	for _, n := range []int{100, 1000} {
		var all []string
		for i := range n {
			all = append(all, fmt.Sprint("Regiment ", i+1))
		}
		for _, c := range []interp.Command{
			{What: "roll_call"},
			{What: "strength", Args: []string{"troops=" + strings.Join(all, ", ")}},
		} {
			b.Run(fmt.Sprint(c.What, "/", n), func(b *testing.B) {
				game := regiments(b, b.TempDir(), n)
				for b.Loop() {
					if _, err := game.Run(c); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
