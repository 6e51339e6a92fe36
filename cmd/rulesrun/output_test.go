package main

import (
	"errors"
	"os"
	"strings"
	"testing"
)

const rosterRules = `record unit
  name: text
end
input units: list of unit = []
procedure join(more: list of unit) "Join"
  set units += more
end
question size = count(units)
example "Its own scenario"
  given scenario "example.json"
  expect count(units) is 0
end
`

func TestNoOutputReplacesAFileThatWasRead(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"club.rules": rosterRules, "army.csv": "name\nGuards\n", "sc.yaml": "units: army.csv\n",
		"sc.json": `{"units": "army.csv"}`, "example.json": "{}", "broken.json": "{", "sub/keep.txt": "",
	}
	for name, text := range files {
		writeFile(t, name, text)
	}
	mustRun(t, "run", "club.rules", "-s", "sc.yaml", "--game", "t.game")
	lines := []string{
		"odds club.rules -s sc.yaml -o army.csv",
		"odds club.rules -s sc.yaml -o sub/../army.csv",
		"odds club.rules --set units=army.csv -o army.csv",
		"odds club.rules -s sc.json -o sc.json",
		"compare club.rules club.rules -s sc.yaml -o army.csv",
		"run club.rules join more=army.csv -o army.csv --format text",
		"check club.rules -s broken.json -o broken.json",
		"test club.rules -o example.json",
		"describe club.rules -s sc.json -o sc.json",
		"sheet club.rules -s sc.yaml -o army.csv --format text",
		"odds t.game -o army.csv",
		"log t.game -o army.csv --format text",
	}
	for _, link := range []func(string, string) error{os.Symlink, os.Link} {
		if name := "link" + strings.Repeat("x", len(lines)) + ".csv"; link("army.csv", name) == nil {
			lines = append(lines, "odds club.rules -s sc.yaml -o "+name)
		}
	}
	for _, line := range lines {
		if r := rulesrun(t, "", strings.Fields(line)...); r.status != exitUsage || !strings.Contains(r.err, "in place of a file that was read") {
			t.Errorf("%s: exit %d\n%s", line, r.status, r.both)
		}
		for name, text := range files {
			if readFile(t, name) != text {
				t.Fatalf("%s replaced %s", line, name)
			}
		}
	}
	mustRun(t, "odds", "club.rules", "-s", "sc.yaml", "-o", "odds.csv")
	mustRun(t, "odds", "club.rules", "-s", "sc.yaml", "-o", "odds.csv")
}

func TestACSVFileHasAMarkOnlyIfItNeedsOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for word, marked := range map[string]bool{"Jager": false, "Jäger": true} {
		writeFile(t, "a.rules", "question q = \""+word+"\"\n")
		mustRun(t, "odds", "a.rules", "-o", "a.csv")
		if got := strings.HasPrefix(readFile(t, "a.csv"), "\ufeff"); got != marked {
			t.Errorf("with %s, the mark is %v", word, got)
		}
		if strings.HasPrefix(mustRun(t, "odds", "a.rules", "--format", "csv"), "\ufeff") {
			t.Error("standard output has a mark")
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestASavedCommandIsReportedWhenItsOutputIsLost(t *testing.T) {
	startTally(t)
	for line, saved := range map[string]bool{
		"run t.game add n=1": true, "run t.game add n=1 --format json": true, "run t.game add n=1 --format html": true,
		"undo t.game": true, "run tally.rules --game new.game": true, "run t.game total": false, "run tally.rules": false,
	} {
		var messages strings.Builder
		status := (&app{out: fullDisk{}, err: &messages}).main(t.Context(), strings.Fields(line))
		said := messages.String()
		if status != exitFault || !strings.Contains(said, "no space left") || strings.Contains(said, "was saved") != saved {
			t.Errorf("%s: exit %d\n%s", line, status, said)
		}
	}
}

func TestZerosInFrontOfANumberCountForNothing(t *testing.T) {
	for typed, meant := range map[string]string{"010": "10", "0918": "918", "000": "0", "0x10": "16"} {
		got, want := mustRun(t, "run", "simon", "10d100", "--seed", typed), mustRun(t, "run", "simon", "10d100", "--seed", meant)
		if got != want {
			t.Errorf("--seed %s throws\n%s\nand not\n%s", typed, got, want)
		}
	}
	if got := mustRun(t, "odds", "simon", "d6", "--runs", "0100", "--seed", "1"); !strings.Contains(got, "100 runs") {
		t.Errorf("--runs 0100 gives\n%s", got)
	}
}
