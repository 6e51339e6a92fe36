package interp_test

import (
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
)

const campaign = `sample "club.yaml"
words mood = calm, shaken, broken
record weapon
  name: text
  reach: number
end
record unit
  name: text
  men: 0..
  mood: mood = calm
  arms: weapon = musket
end
setting musket = weapon("Musket", 12)
setting loss = 10
input units: list of unit
state turn = 0
state fired: list of unit = []
table damage on d6
  1-3  1
  4-6  2
end
procedure fire(target: unit) "Fire"
  set target.men -= loss * damage()
  set target.mood = shaken
  set fired += [target]
  set turn += 1
end
procedure pick "Pick"
  choose n from [1, 2] "How many?" default 1
  return n
end
`

func campaignOf(t *testing.T) *club {
	c := clubOf(t, campaign, "club.yaml", "units: army.csv\n", "army.csv", "name,men\nGuards,600\nMilitia,400\n")
	_, err := c.Run(interp.Command{What: "fire", Args: []string{"target=Guards"}, Dice: []int64{5}})
	c.must(err)
	return c
}

func (c *club) reload(r interp.Reload) *interp.Reloaded {
	c.Helper()
	done, err := c.Reload(c.Context(), interp.View{}, r)
	c.must(err)
	c.reopen()
	return done
}

func TestAReloadCorrectsWhatIsToComeAndNotWhatHasHappened(t *testing.T) {
	c := campaignOf(t)
	before := c.saved()
	if done := c.reload(interp.Reload{}); done.Recorded || c.saved() != before || len(c.ChangedFiles()) > 0 {
		t.Errorf("with nothing changed, it gave %+v", done)
	}
	c.edit("club.rules", "4-6  2", "4-6  3")
	if changed := c.ChangedFiles(); !slices.Equal(changed, []string{"club.rules"}) {
		t.Errorf("the changed files are %q", changed)
	}
	done := c.reload(interp.Reload{Set: []string{"loss=20"}})
	if !done.Recorded || len(done.Differences) != 2 || len(done.Warnings)+len(c.ChangedFiles()) > 0 {
		t.Errorf("it gave %+v", done)
	}
	c.expect(`units["Guards"].men`, "580")
	_, err := c.Run(interp.Command{What: "fire", Args: []string{"target=Guards"}, Dice: []int64{5}})
	c.must(err)
	c.reopen()
	c.expect(`first(fired).men`, "520")

	log, err := c.Game.Log(interp.Public(), 0)
	c.must(err)
	if len(log) != 3 || !log[1].Reload || log[1].Number != 2 || len(log[1].Events) != 1 {
		t.Errorf("the log is %+v", log)
	}
	_, err = c.Undo(interp.Public())
	c.must(err)
	_, err = c.Undo(interp.Public())
	c.fails(err, diag.UmpiresCommand)
	_, err = c.Reload(t.Context(), interp.Shared(), interp.Reload{})
	c.fails(err, diag.UmpiresCommand)
	_, err = c.Undo(interp.View{})
	c.must(err)
	if c.saved() != before {
		t.Errorf("undoing it left:\n%s", c.saved())
	}
	c.expect("loss", "10")
}

func TestAPositionCarriesOverByName(t *testing.T) {
	c := campaignOf(t)
	c.edit("club.rules", "calm, shaken, broken", "broken, eager, shaken, calm")
	c.edit("club.rules", "  name: text\n  men: 0..\n", "  tired: yes/no = yes\n  men: 0..\n  name: text\n  guns: 0.. = 0\n")
	c.edit("club.rules", "state turn = 0", "state weather = \"fine\"\ninput vanguard: unit")
	c.edit("club.rules", "  set turn += 1\n", "")
	c.edit("club.rules", `"Musket", 12`, `"Musket", 15`)
	c.write("army.csv", "name,men,guns\nMilitia,400,2\nGuards,600,\n")
	done := c.reload(interp.Reload{Set: []string{"vanguard=Guards"}})
	if got := c.json([][]string{done.Added, done.Dropped}); got != `[["weather","vanguard","unit.tired","unit.guns"],["turn"]]` {
		t.Errorf("added and dropped are %s", got)
	}
	c.expect(`map(units, "{it} {it.men} {it.mood} {it.tired} {it.guns} {it.arms.reach}")`,
		"Guards 580 shaken yes 0 15 and Militia 400 calm yes 2 15")
	c.expect("vanguard is first(fired) and vanguard.arms is musket", "yes")
	c.expect("weather", "fine")
}

func TestAScenarioOutgrownOrLostDoesNotStopAReload(t *testing.T) {
	c := clubOf(t, "sample \"club.yaml\"\nrecord unit\n name: text\n men: 0..\n flag: text\nend\n"+
		"input units: list of unit\nsetting old = 1\nsetting kept = 1\n",
		"club.yaml", "old: 2\nkept: 5\nunits:\n - {name: Guards, men: 600, flag: red}\n")
	c.do(`set units["Guards"].men = 50`)
	delete(c.files, "club.yaml")
	c.edit("club.rules", " men: 0..\n flag: text\n", " men: 0..100\n")
	c.edit("club.rules", "setting old = 1\n", "")
	if done := c.reload(interp.Reload{}); !slices.Equal(done.Dropped, []string{"unit.flag"}) {
		t.Errorf("it gave %+v", done)
	}
	c.expect(`units["Guards"].men + kept`, "55")
	c.reload(interp.Reload{Set: []string{"kept=6"}})
	c.expect(`units["Guards"].men + kept`, "56")
}

func TestAnEditedRosterIsWarnedOf(t *testing.T) {
	c := campaignOf(t)
	c.edit("army.csv", "400", "450")
	done := c.reload(interp.Reload{})
	if len(done.Warnings) != 1 || done.Warnings[0].Code != diag.PlayedInput {
		t.Errorf("the warnings are %v", done.Warnings)
	}
	c.expect(`units["Militia"].men`, "400")
}

func TestARefusedReloadChangesNothing(t *testing.T) {
	for _, test := range []struct {
		edits []string
		set   []string
		code  diag.Code
		words string
	}{
		{[]string{"men: 0..", "men: 0..500"}, nil, diag.NoLongerFits, `men of the unit "Guards" holds 580`},
		{[]string{"calm, shaken,", "calm,", "= shaken", "= broken"}, nil, diag.NoLongerFits, "must be calm or broken"},
		{[]string{"turn = 0", `turn = ""`, "turn += 1", `turn = "x"`}, nil, diag.NoLongerFits, "the state turn holds 1"},
		{[]string{"  men: 0..\n", "  men: 0..\n  guns: 0..\n"}, nil, diag.NoLongerFits, "new field guns"},
		{[]string{"4-6  2", "5-6  2"}, nil, diag.NoRowForValue, "4"},
		{nil, []string{"units=army.csv"}, diag.PlayedInput, "units is in play"},
	} {
		c := campaignOf(t)
		before := c.saved()
		for edit := range slices.Chunk(test.edits, 2) {
			c.edit("club.rules", edit[0], edit[1])
		}
		_, err := c.Reload(t.Context(), interp.View{}, interp.Reload{Set: test.set})
		c.fails(err, test.code, test.words)
		if c.saved() != before {
			t.Errorf("%q changed the game", test.edits)
		}
	}
}

func TestAReloadLeavesTheSeedsDice(t *testing.T) {
	plain, reloaded := campaignOf(t), campaignOf(t)
	reloaded.reload(interp.Reload{Set: []string{"loss=1"}})
	if want, got := plain.do("d1000000"), reloaded.do("d1000000"); got != want {
		t.Errorf("it threw %s; want %s", got, want)
	}
}

func TestAReloadLooksBesideTheGame(t *testing.T) {
	c := campaignOf(t)
	saved := c.saved()
	c.write("away/club.rules", strings.Replace(campaign, "loss = 10", "loss = 30", 1))
	c.write("club.rules", "state another_game = 1\n")
	c.write("harsh.rules", "replace formula bonus = 2\n")
	c.edit("away/club.rules", "state turn", "formula bonus = 1\nstate turn")
	game, err := c.open("away/club.game", saved)
	c.must(err)
	c.Game = game
	done := c.reload(interp.Reload{With: []string{"harsh.rules"}})
	c.expect("loss + bonus()", "32")
	if len(done.Files) != 1 || !strings.HasPrefix(done.Files[0], "away") {
		t.Errorf("the changed files are %q", done.Files)
	}
}

func TestATacticIsTriedInTheLatestChapter(t *testing.T) {
	c := campaignOf(t)
	c.edit("club.rules", "state turn = 0", "state more = 100\nstate turn = 0")
	c.reload(interp.Reload{})
	game, err := c.Choosing(map[string]string{"n": "2"})
	c.must(err)
	c.Game = game
	c.expect("pick() + turn + more", "103")
	_, err = c.Game.Log(interp.View{}, 0)
	c.must(err)
}

func TestALongGameIsReviewedAndUndoneFromAnywhere(t *testing.T) {
	c := clubOf(t, "setting step = 1\nstate n = 0\nprocedure next\n set n += step\n say \"{n}\"\nend\n")
	var states []string
	for i := range 200 {
		states = append(states, c.json(c.State()))
		if i == 70 {
			c.reload(interp.Reload{Set: []string{"step=1000"}})
		} else {
			c.do("next")
		}
	}
	for i, want := range slices.Backward(states) {
		entry, err := c.Undo(interp.View{})
		c.must(err)
		if got := c.json(c.State()); got != want || entry.Number != i+1 {
			t.Fatalf("undoing %d gave %s; want %s", entry.Number, got, want)
		}
	}
}
