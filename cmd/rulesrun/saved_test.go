package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const tallyRules = `ruleset tally "Tally"
start add(1)
state total = 0
state throws: list of number = []
procedure add(n) "Add"
  set total += n
  set throws = throws + [d100]
end
procedure dither "Dither"
  add(1)
  choose go "Go on?" default yes
  add(1)
end
procedure balk "Balk"
  add(1)
  require total < 0 "Not today."
end
procedure stumble "Stumble"
  add(1)
  set total = 1 / (total - total)
end
`

// startTally starts t.game in an empty folder, and returns what the file holds.
func startTally(t *testing.T) string {
	t.Chdir(t.TempDir())
	writeFile(t, "tally.rules", tallyRules)
	mustRun(t, "run", "tally.rules", "--game", "t.game", "--seed", "5")
	return readFile(t, "t.game")
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	r := rulesrun(t, "", args...)
	if r.status != 0 {
		t.Fatalf("%q:\n%s", args, r.both)
	}
	return r.out
}

// failsHarmlessly sees that a command fails with some words, and leaves t.game as it was.
func failsHarmlessly(t *testing.T, input, words string, args ...string) {
	t.Helper()
	before := readFile(t, "t.game")
	if r := rulesrun(t, input, args...); r.status == 0 || !strings.Contains(r.err, words) {
		t.Errorf("%q should fail with %q, but printed:\n%s", args, words, r.both)
	}
	gameIs(t, before)
}

func gameIs(t *testing.T, want string) {
	t.Helper()
	if got := readFile(t, "t.game"); got != want {
		t.Fatalf("the game has changed to:\n%s", got)
	}
}

func noLitter(t *testing.T) {
	t.Helper()
	if hidden, _ := filepath.Glob(".*"); len(hidden) > 0 {
		t.Errorf("%q were left behind", hidden)
	}
}

func TestAFailedCommandLeavesTheGame(t *testing.T) {
	startTally(t)
	for _, c := range []struct{ input, words, line string }{
		{"", "Not today", "balk"},
		{"", "cannot divide", "stumble"},
		{"", "must decide", "dither"},
		{"", "not an option", "dither --answer go=maybe"},
		{"", "too few", "dither --defaults --dice 4"},
		{"", "too many", "add n=1 --dice 4,5"},
		{"", "given up", "dither --ask"},
		{"7\nyes\n", "given up", "dither --ask --dice ask"},
		{"", "cannot write", "add n=1 -o nowhere/out.txt"},
		{"", "in place of", "add n=1 -o t.game"},
	} {
		failsHarmlessly(t, c.input, c.words, append([]string{"run", "t.game"}, strings.Fields(c.line)...)...)
	}
	noLitter(t)
}

func TestCommandsAtOnceLoseNothing(t *testing.T) {
	startTally(t)
	var players sync.WaitGroup
	for i := range 16 {
		players.Go(func() {
			if r := rulesrun(t, "", "run", "t.game", "add", fmt.Sprint("n=", 2<<i)); r.status != 0 {
				t.Error(r.both)
			}
		})
	}
	players.Wait()
	if got := mustRun(t, "run", "t.game", "total + 1 is 131072 and count(throws) is 17"); got != "yes\n" {
		t.Errorf("a command was lost:\n%s", mustRun(t, "log", "t.game"))
	}
	noLitter(t)
}

func TestADamagedGameIsLeftAlone(t *testing.T) {
	startTally(t)
	mustRun(t, "run", "t.game", "dither", "--answer", "go=no", "--dice", "41,42")
	whole := readFile(t, "t.game")
	try := func(text, words string) {
		t.Helper()
		writeFile(t, "t.game", text)
		failsHarmlessly(t, "", words, "run", "t.game", "add", "n=1")
		failsHarmlessly(t, "", words, "undo", "t.game")
		failsHarmlessly(t, "", words, "log", "t.game")
	}
	for cut := 0; cut < len(whole)-1; cut += 13 {
		try(whole[:cut], "t.game is damaged")
		try(whole[:cut]+"\x00\x00\x00"+whole[cut:], "t.game is damaged")
	}
	for _, edit := range [][2]string{
		{"[41,42]", "[41]"}, {"[41,42]", "[41,42,43]"}, {"[41,42]", "[41,101]"}, {"[41,42]", "[41,-1]"}, {"[41,42]", `"41"`},
		{`"option":2`, `"option":3`}, {`"choice":"go"`, `"choice":"stop"`}, {`"what":"dither"`, `"what":"dally"`},
		{`"seed": 5,`, ""}, {`"seed"`, `"sead"`}, {`"commands"`, `"orders"`}, {`"version": 2`, `"version": 0`},
		{"state total", "stale total"}, {`"rules": "tally.rules"`, `"rules": "marchon"`}, {`"scenario": ""`, `"scenario": "a.yaml"`},
		{`"set": []`, `"set": ["x=1"]`},
	} {
		if !strings.Contains(whole, edit[0]) {
			t.Fatalf("there is no %s in:\n%s", edit[0], whole)
		}
		try(strings.Replace(whole, edit[0], edit[1], 1), "t.game is damaged")
	}
	try(whole+whole, "t.game is damaged")
	try(`{"shopping": ["dice"]}`, "not a saved game")
	try(strings.Replace(whole, `"version": 2`, `"version": 3, "weather": {}`, 1), "saved by a newer rulesrun")
	noLitter(t)
}

// A meddler does something when it is first asked for input, and then presses Enter.
type meddler func()

func (m meddler) Read(p []byte) (int, error) {
	m()
	return copy(p, "\n"), io.EOF
}

func TestANewGameReplacesNothing(t *testing.T) {
	startTally(t)
	failsHarmlessly(t, "", "never replaces", "run", "tally.rules", "--game", "t.game")
	failsHarmlessly(t, "", "the same file", "run", "tally.rules", "--game", "u.json", "-o", "./u.json")
	failsHarmlessly(t, "", "not a name for", "run", "tally.rules", "--game", "marchon")

	var printed strings.Builder
	a := &app{in: meddler(func() { writeFile(t, "late.game", "mine") }), out: &printed, err: &printed}
	status := a.main(t.Context(), []string{"run", "tally.rules", "--game", "late.game", "--dice", "ask"})
	if status != exitFault || readFile(t, "late.game") != "mine" || !strings.Contains(printed.String(), "never replaces") {
		t.Errorf("a file made during a prompt was not respected:\n%s", &printed)
	}
	noLitter(t)
}

func TestUndoBringsBackTheSameDice(t *testing.T) {
	files, outputs := []string{startTally(t)}, []string{}
	for range 70 { // enough for a restored game to look back from a checkpoint
		outputs = append(outputs, mustRun(t, "run", "t.game", "add", "n=2"))
		files = append(files, readFile(t, "t.game"))
	}
	if different := len(slices.Compact(slices.Sorted(slices.Values(outputs)))); different < 30 {
		t.Errorf("70 throws of d100 gave only %d faces", different)
	}
	if whole, end := mustRun(t, "log", "t.game"), mustRun(t, "log", "t.game", "--last", "3"); !strings.HasSuffix(whole, end) || !strings.HasPrefix(end, "69. ") {
		t.Errorf("the end of the log is:\n%s", end)
	}
	for i := 69; i >= 60; i-- {
		mustRun(t, "undo", "t.game")
		gameIs(t, files[i])
	}
	for i := 60; i < 70; i++ {
		if again := mustRun(t, "run", "t.game", "add", "n=2"); again != outputs[i] {
			t.Errorf("it threw\n%s\nand then\n%s", outputs[i], again)
		}
	}
	gameIs(t, files[70])
}

func TestAGameSavedThroughALinkStaysLinked(t *testing.T) {
	before := startTally(t)
	if err := os.Symlink("t.game", "link.game"); err != nil {
		t.Skip(err)
	}
	mustRun(t, "run", "link.game", "add", "n=1")
	if after := readFile(t, "t.game"); after == before || after != readFile(t, "link.game") {
		t.Error("the command did not reach the file itself")
	}
}

func TestAGameOutlivesItsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"rules/base.rules": "setting a = 0\nsetting b = 0\nsetting c = 0\nsetting e = 0\nrecord unit\n  name: text\nend\ninput units: list of unit = []\n" +
			"procedure join(name: text) \"Join\"\n  set units = units + [unit(name: name)]\nend\n" +
			"procedure dare\n  choose bold \"Bold?\" default no\n  return if bold then last(units).name else \"nobody\"\nend\n",
		"rules/trial.yaml": "units: [{name: Dummy}]\n",
		"club.rules":       "ruleset club extends \"rules/base.rules\"\nset a = 1\nexample \"Its own scenario\"\n  given scenario \"rules/trial.yaml\"\n  expect count(units) is 1\nend\n",
		"fog.rules":        "ruleset fog extends \"rules/base.rules\"\nset b = 2\n",
		"friday.yaml":      "c: 3\nunits: [{name: Hussars}]\n",
	}
	for name, text := range files {
		writeFile(t, name, text)
	}
	mustRun(t, "run", "club.rules", "--with", "fog.rules", "-s", "friday.yaml", "--set", "e=4", "--game", "t.game")
	mustRun(t, "run", "t.game", "join", "name=Lancers")
	stands := func() {
		t.Helper()
		if got := mustRun(t, "run", "t.game", `"{[a, b, c, e]}; {units}"`); got != "1, 2, 3 and 4; Hussars and Lancers\n" {
			t.Errorf("the game holds %s", got)
		}
		if got := mustRun(t, "odds", "t.game", "dare", "--choose", "bold=yes"); !strings.Contains(got, "Lancers") {
			t.Errorf("the odds are:\n%s", got)
		}
		mustRun(t, "test", "t.game")
	}
	for name := range files {
		writeFile(t, name, "spoilt [")
	}
	stands()
	saved := readFile(t, "t.game")
	t.Chdir(t.TempDir())
	writeFile(t, "t.game", saved)
	stands()
}

func TestAnAlteredListIsNotTakenForTheKeptOne(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "join.rules", "record unit\n  name: text\nend\nstate units: list of unit = []\n"+
		"procedure join(more: list of unit) \"Join\"\n  set units = units + more\nend\n")
	writeFile(t, "more.csv", "name\nHussars\n")
	mustRun(t, "run", "join.rules", "join", "more=more.csv", "--game", "t.game")
	mustRun(t, "run", "t.game", "join", "more=more.csv")
	writeFile(t, "more.csv", "name\nLancers\n")
	failsHarmlessly(t, "", "has been altered", "run", "t.game", "join", "more=more.csv")
	if got := mustRun(t, "run", "t.game", "units"); got != "Hussars (#1) and Hussars (#2)\n" {
		t.Errorf("the game holds %s", got)
	}
}
