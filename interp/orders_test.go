package interp_test

import (
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
)

const skirmish = `sample "club.yaml"
record army
  name: text
end
record unit
  name: text
  army: army
  facing: army
  miles: 0.. = 0
end
input armies: list of army
input units: list of unit
procedure march(troops: list of unit, miles: 1..9, luck = 3) "March" by troops
  for u in troops
    secret u.army
      set u.miles += miles
      say "{u} is at {u.miles}"
    end
  end
  say "Dust rises."
end
procedure shoot(firer: unit, target: unit) "Shoot" by firer
  let thrown = d6
end
procedure judge(u: unit) "Judge" by umpire
  let thrown = d6
end
`

const skirmishers = `armies: [{name: Red}, {name: Blue}]
units:
  - {name: Guards, army: Red, facing: Blue}
  - {name: Hussars, army: Blue, facing: Red}
  - {name: Red, army: Blue, facing: Red}
`

// order gives a command whose parts have bars between them.
func (c *club) order(view interp.View, line string) error {
	words := strings.Split(line, "|")
	return errOf(c.Run(interp.Command{What: words[0], Args: words[1:], View: view}))
}

func TestASideOrdersOnlyItsOwn(t *testing.T) {
	c := clubOf(t, skirmish, "club.yaml", skirmishers)
	red := c.side("Red")
	for _, line := range []string{
		"march|troops=NAME|miles=1",
		"march|troops=Guards,NAME|miles=1",
		"march|troops=[NAME]|miles=1",
		`march([NAME], 1)`,
		`march(["Guards", "NAME"], 1)`,
		`march(miles: 1, troops: [units["NAME"]])`,
		"shoot|firer=NAME|target=Guards",
		`shoot(target: Guards, firer: NAME)`,
	} {
		c.must(c.order(red, strings.Replace(line, "NAME", "Guards", 1)))
		for _, name := range []string{"Hussars", "Red", "Blue", "Nobody"} {
			if name == "Red" && strings.HasPrefix(line, "march|") && !strings.Contains(line, "[") {
				continue // there it stands for Red's own army, and not for Blue's unit of that name
			}
			c.fails(c.order(red, strings.Replace(line, "NAME", name, 1)), diag.NotYours, "only for its own side")
		}
		c.must(c.order(interp.Public(), strings.Replace(line, "NAME", "Hussars", 1)))
	}
	c.must(c.order(red, "march|troops=Red|miles=1"))
	c.must(c.order(red, "shoot|firer=Guards|target=Hussars"))

	c.do(`set units["Hussars"].army = armies["Red"]`)
	c.must(c.order(red, "march|troops=Hussars|miles=1"))
	for _, e := range c.Catalog(red) {
		own := []string{"Guards", "Hussars"}
		if e.Name == "march" && (e.By != "troops" || !e.Params[0].List || !slices.Equal(e.Params[0].Options, own)) {
			t.Errorf("march is listed as %+v", e)
		}
	}
}

func TestNoRefusalTellsAnEnemysNameFromNobodys(t *testing.T) {
	c := clubOf(t, skirmish, "club.yaml", skirmishers)
	for _, line := range []string{
		"march|troops=NAME|miles=1", "march|troops=NAME", "march|troops=NAME|miles=99", "march|troops=NAME|pace=1",
		"march|troops=Blue/NAME|miles=1", "march([NAME])", "march([NAME], 99)", "march([NAME], d6)",
		`march([units["NAME"]], 1)`, "shoot|firer=NAME|target=Typo", "shoot(NAME, Typo)", "judge|u=NAME", "judge(NAME)",
		"march|troops={name: Ghost, army: Red, facing: NAME}|miles=1",
	} {
		words := func(name string) string {
			err := c.order(c.side("Red"), strings.Replace(line, "NAME", name, 1))
			if err == nil {
				t.Fatalf("%s was allowed", line)
			}
			return strings.ReplaceAll(err.Error()+diag.From(err)[0].Hint, name, "NAME")
		}
		if enemy, nobody := words("Hussars"), words("Lancers"); enemy != nobody {
			t.Errorf("%s gives\n%s\nand\n%s", line, enemy, nobody)
		}
	}
}

func TestSomeThingsAreTheUmpiresAlone(t *testing.T) {
	c := clubOf(t, skirmish, "club.yaml", skirmishers, "more.csv", "name,army,facing\nGhost,Red,Blue\n")
	for _, line := range []string{
		"judge|u=Guards", "judge(Guards)",
		"march|troops={name: Ghost, army: Red, facing: Blue}|miles=1", "march|troops=more.csv|miles=1",
	} {
		for _, view := range []interp.View{c.side("Red"), interp.Public(), interp.Shared()} {
			c.fails(c.order(view, line), diag.UmpiresCommand)
		}
	}
	if strings.Contains(c.saved(), "more.csv") {
		t.Error("the spreadsheet was opened")
	}
	c.must(c.order(interp.View{}, "march|troops=more.csv|miles=1"))
}

func TestASideUndoesOnlyItsOwn(t *testing.T) {
	c := clubOf(t, skirmish, "club.yaml", skirmishers)
	c.do("judge", "u=Guards")
	c.must(c.order(c.side("Red"), "march|troops=Guards|miles=1"))
	if sides := c.Sides(interp.Shared()); !slices.Equal(sides, []string{"Red"}) || c.Sides(c.side("Blue")) != nil {
		t.Errorf("the sides told a secret are %q", sides)
	}
	c.fails(errOf(c.Undo(c.side("Blue"))), diag.NotYours)
	c.must(errOf(c.Undo(c.side("red"))))
	c.fails(errOf(c.Undo(c.side("Red"))), diag.NotYours)
	c.must(errOf(c.Undo(interp.Public())))
}

func TestOnlyOneFieldSaysWhoseARecordIs(t *testing.T) {
	for _, test := range []struct{ owner, fields, secret string }{
		{"owner", "owner: text\n facing: text", `u.owner`},
		{"owner", "owner: text\n facing: text", `u.facing`},
		{"owner", "owner: text\n facing: text", `"Red"`},
		{"owner", "owner: text\n facing: text", ""},
		{"owner", "owner: colour\n facing: colour", `u.facing`},
		{"owner", "owner: colour\n facing: colour", ""},
		{"owner", "owner: army\n facing: army", `u.facing`},
		{"owner", "owner: army\n facing: army", `u.owner.name`},
		{"owner", "owner: army\n facing: army", ""},
		{"side", "facing: text\n side: text", `u.facing`},
		{"army", "facing: army\n army: army", `u.army`},
	} {
		step := `let thrown = d6`
		if test.secret != "" {
			step += "\nsecret " + test.secret + "\nsay \"Seen\"\nend"
		}
		c := clubOf(t, "sample \"club.yaml\"\nwords colour = red, blue\nrecord army\n name: text\nend\n"+
			"record unit\n name: text\n "+test.fields+"\nend\ninput armies: list of army\ninput units: list of unit\n"+
			"procedure go(u: unit) \"Go\" by u\n"+step+"\nend\n",
			"club.yaml", strings.ReplaceAll(skirmishers, "army:", test.owner+":"))
		red := c.side("Red")
		if err := c.order(red, "go|u=Guards"); err != nil {
			t.Errorf("with %+v: %v", test, err)
		}
		for _, name := range []string{"Hussars", "Red"} {
			if c.order(red, "go|u="+name) == nil {
				t.Errorf("with %+v, Red may order %s", test, name)
			}
		}
	}
}
