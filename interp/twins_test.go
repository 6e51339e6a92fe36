package interp_test

import (
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

const troopRules = `record unit
  name: text
  side: text
  men: 0.. = 10
end
setting loss = 1
input units: list of unit
procedure hit(u: unit) "Hit" by u
  set u.men -= loss
end
`

func twinsOf(t *testing.T) *club {
	return clubOf(t, "sample \"club.yaml\"\nuse \"troops.rules\" as a\nuse \"troops.rules\" as b\n",
		"troops.rules", troopRules,
		"club.yaml", "units: army.csv\n",
		"army.csv", "name,side\nGuards,Blue\nMilitia,Red\n")
}

func TestTwinsOutlastSavingAndReloading(t *testing.T) {
	c := twinsOf(t)
	c.do(`set a.units[1].name = "Old Guard"`)
	c.do("b.hit(a.units[1])")
	c.reopen()
	c.edit("troops.rules", "  men:", "  tired: yes/no = no\n  men:")
	c.reload(interp.Reload{})
	c.expect("b.units[a.units[1]].men", "9")
	c.expect("a.units[b.units[1]]", "Old Guard")

	c.edit("club.rules", "as b\n", "as b\nuse \"troops.rules\" as c\n")
	c.reload(interp.Reload{})
	c.expect("map(c.units, a.units[it])", "Old Guard and Militia")
	c.expect("map(b.units, c.units[it].men)", "10 and 10")

	c.edit("club.rules", "use \"troops.rules\" as b\n", "")
	c.reload(interp.Reload{})
	c.expect("map(a.units, c.units[it])", "Guards and Militia")
}

func TestARecordMadeInPlayHasNoTwin(t *testing.T) {
	c := twinsOf(t)
	_, err := c.Run(interp.Command{What: `b.hit(a.unit(name: "Guards", side: "Blue"))`})
	c.fails(err, diag.NoTwin, `a.unit "Guards"`, "b.unit")
}

func TestATypedInputGoesToEveryPart(t *testing.T) {
	c := twinsOf(t)
	rules, diags := lang.Load("club.rules", lang.Options{FS: c.files})
	c.must(diags.Err())
	set := []string{"b.loss=3", "a.loss=2", "units=[{name: X, side: Y}]"}
	game, err := interp.NewGame(rules, interp.Setup{Set: set})
	c.must(err)
	c.Game = game
	c.expect("[a.loss, b.loss]", "2 and 3")
	c.expect("b.units[a.units[1]]", "X")
}

func TestEachPartHasItsOwnSampleUnderTheGamesSettings(t *testing.T) {
	c := clubOf(t, "use \"troops.rules\" as a\nuse \"troops.rules\" as b\nuse simon\nset b.loss = 7\n",
		"troops.rules", "sample \"troops.yaml\"\n"+troopRules,
		"troops.yaml", "loss: 4\nunits: [{name: Guards, side: Blue}]\n")
	c.expect("[a.loss, b.loss]", "4 and 7")
	c.expect("b.units[a.units[1]]", "Guards")
	c.expect("simon.units[1]", "Lead Brigade")
}

func TestAPartWithNoSecretsKeepsItsSidesBesideOneThatHasSome(t *testing.T) {
	c := clubOf(t, "use \"troops.rules\" as a\nuse marchon\n",
		"troops.rules", "sample \"troops.yaml\"\n"+troopRules,
		"troops.yaml", "units: [{name: Guards, side: FRENCH}, {name: Militia, side: Danes}]\n")
	for side, own := range map[string]string{"French": "Guards", "Danes": "Militia"} {
		for _, unit := range []string{"Guards", "Militia"} {
			_, err := c.Run(interp.Command{What: "a.hit", Args: []string{"u=" + unit}, View: c.side(side)})
			if unit == own {
				c.must(err)
			} else {
				c.fails(err, diag.NotYours)
			}
		}
	}
	_, err := c.View("Guards")
	c.fails(err, diag.UnknownSide)
	if hint := diag.From(err)[0].Hint; hint != "Give Allies, Danes, FRENCH or umpire." {
		t.Errorf("the hint is %q", hint)
	}
}
