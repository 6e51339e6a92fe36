package interp_test

import (
	"regexp"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
)

var digestPattern = regexp.MustCompile(`,\s*"digest": ?"(\w+)"`)

func (c *club) digest() string {
	all := digestPattern.FindAllStringSubmatch(c.saved(), -1)
	return all[len(all)-1][1]
}

// Saved games hold digests, so this one may never change.
func TestADigestIsTakenByName(t *testing.T) {
	const pinned = "29624a33f49ab932"
	for _, rules := range []string{
		`words mood = calm, shaken
record unit
  name: text
  mood: mood
  friends: list of unit = []
end
setting odds = 3:2
setting hit = 35%
state third = 1 / 3
state debt = -70000
state ready = yes
state units = [unit("Jäger", shaken), unit("Guards", calm)]
procedure meet
  set units[1].friends = [units[2], units[1]]
end
`, `words Mood = eager, Shaken, Calm
record spare
  n: number
end
record Unit
  friends: list of unit = []
  Mood: mood
  name: text
end
state Units: list of unit = []
state ready = yes
state debt = -70000
state third = 2 / 6
setting hit = 35%
setting odds = 6:4
procedure meet
  let waste = spare(1)
  let guards = unit([], calm, "Guards")
  let first_met = unit([], shaken, "Jäger")
  set first_met.friends = [guards, first_met]
  set units = [first_met, guards]
end
`} {
		c := clubOf(t, rules)
		c.do("meet")
		if got := c.digest(); got != pinned {
			t.Errorf("the digest is %s; want %s, of:\n%s", got, pinned, rules)
		}
	}
}

func TestAnEditedGameIsNotBelieved(t *testing.T) {
	c := campaignOf(t)
	c.reload(interp.Reload{Set: []string{"loss=20"}})
	c.do("set turn = 9")
	saved := c.saved()
	for _, edit := range [][3]string{
		{"loss = 10", "loss = 11", "the starting position"},
		{"Militia,400", "Militia,900", "the starting position"},
		{"4-6  2", "4-6  1", "command 1 "},
		{`"dice":[5]`, `"dice":[2]`, "command 1 "},
		{"target=Guards", "target=Militia", "command 1 "},
		{"loss=20", "loss=21", "command 2, a reload,"},
		{"turn = 9", "turn = 8", "command 3 "},
	} {
		_, err := c.open("club.game", c.replaced(saved, edit[0], edit[1]))
		c.fails(err, diag.AlteredGame, edit[2])
	}
	_, err := c.open("club.game", digestPattern.ReplaceAllString(saved, ""))
	c.fails(err, diag.DamagedGame)
	_, err = c.open("club.game", c.replaced(saved, `"reading": `, `"reading": 9`))
	c.fails(err, diag.NewerGame)
	_, err = c.open("club.game", c.replaced(saved, `"version": 2`, `"version": 3, "weather": {}`))
	c.fails(err, diag.NewerGame)
}

func TestFormatOneOpensAndIsSavedAsTwo(t *testing.T) {
	c := clubOf(t, "")
	// The command would be refused today: it is a side's, and writes a record out.
	game, err := c.open("old.game", `{"format": "rulesrun saved game", "version": 1, "rules": "old.rules", "with": [],
		"scenario": "", "set": [], "seed": 1, "files": [{"name": "old.rules", "named": [{"by": 0, "as": "old.rules"}],
		"text": "record unit\n men: 0..\nend\nstate n = 0\nprocedure add(u: unit) \"Add\"\n set n += u.men + d6\nend\n"}],
		"commands": [{"what": "add", "args": ["u={men: 10}"], "as": "Red", "dice": [4]}]}`)
	c.must(err)
	c.Game = game
	c.reopen()
	c.expect("n", "14")
	if saved := c.saved(); !strings.Contains(saved, `"version": 2`) || !strings.Contains(saved, `"reading": 1,`) {
		t.Errorf("it was saved as:\n%s", saved)
	}
}
