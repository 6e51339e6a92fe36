package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const completedRules = `words range = short, long
setting night = no
record army
  name: text
end
record unit
  name: text
  side: army
end
input armies: list of army = []
input units: list of unit = []
formula hits(at: range, moved = no) "To hit" = d6
procedure ambush(troops: list of unit) "Lay an ambush"
  secret troops[1].side
    choose hold "Hold fire?" default no
    say "Holding" when hold
  end
end
question score = hits(short)
`

const completedScenario = `armies: [{name: Red}, {name: Blue}]
units: [{name: 2nd Lancers, side: Red}, {name: Hidden Guns, side: Blue}]
`

// completions returns what the shell is offered at the end of a line, and whether it is to add a space.
func completions(t *testing.T, line string) (words []string, space bool) {
	t.Helper()
	r := rulesrun(t, "", append([]string{cobra.ShellCompNoDescRequestCmd}, strings.Split(line, " ")...)...)
	lines := strings.Split(strings.TrimSpace(r.out), "\n")
	var directive cobra.ShellCompDirective
	if _, err := fmt.Sscanf(lines[len(lines)-1], ":%d", &directive); err != nil || strings.Count(r.err, "\n") != 1 {
		t.Fatalf("%s printed:\n%s", line, r.both)
	}
	return lines[:len(lines)-1], directive&cobra.ShellCompDirectiveNoSpace == 0
}

func completionFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "club.rules", completedRules)
	writeFile(t, "club.yaml", completedScenario)
	writeFile(t, "club/fog.rules", "setting fog = no\n")
	writeFile(t, "broken.rules", "formula hits =\n")
	if r := rulesrun(t, "", "run", "club.rules", "hits", "at=short", "-s", "club.yaml", "--game", "club.game", "--as", "umpire"); r.status != 0 {
		t.Fatal(r.both)
	}
}

func TestCompletion(t *testing.T) {
	completionFolder(t)
	for line, want := range map[string]string{
		"run simon_":                           "simon_blunder|simon_empire",
		"run cl":                               "club_night|club/|club.rules|club.game",
		"run club/":                            "club/fog.rules",
		"check simon cl":                       "club_night|club/|club.rules",
		"compare simon simon_b":                "simon_blunder",
		"undo cl":                              "club/|club.game",
		"undo club.game ":                      "",
		"list ":                                "",
		"new ":                                 "",
		"new mine --from simon_b":              "simon_blunder",
		"run club.rules ":                      "hits|ambush",
		"run club.rules H":                     "hits",
		"odds club.rules ":                     "hits|ambush|score",
		"odds club.rules night=":               "night=yes|night=no",
		"run club.rules hits ":                 "at=|moved=",
		"run club.rules hits at=":              "at=short|at=long",
		"run club.rules hits at=long ":         "moved=",
		"compare club.rules club.rules hits a": "at=",
		"run club.rules -s club.yaml ambush troops=2":                  "troops=2nd Lancers",
		"run club.rules -s club.yaml ambush troops=X,H":                "troops=X,Hidden Guns",
		"describe club.rules a":                                        "armies|ambush|army",
		"run club.rules --set ":                                        "night=|armies=|units=",
		"run club.rules --set night=":                                  "night=yes|night=no",
		"run club.rules --set night=yes --with club/fog.rules --set f": "fog=",
		"run club.rules --answer ":                                     "hold=",
		"odds club.rules --choose hold=y":                              "hold=yes",
		"run club.rules --with cl":                                     "club_night|club/|club.rules",
		"run club.rules -s cl":                                         "club/|club.game|club.yaml",
		"check --format ":                                              "text|json",
		"odds --format m":                                              "markdown",
		"run --set ":                                                   "",
		"run broken.rules ":                                            "",
		"run missing.rules hits ":                                      "",

		// A saved game keeps its secrets.
		"run club.game ":                           "ambush",
		"run club.game --as umpire ":               "hits|ambush",
		"run club.game ambush troops=":             "",
		"run club.game --as Red ambush troops=":    "troops=2nd Lancers",
		"run club.game --as Green ambush troops=":  "",
		"run club.game --as umpire ambush troops=": "troops=2nd Lancers|troops=Hidden Guns",
		"run club.game --set units=":               "",
		"run club.game --as ":                      "umpire",
	} {
		if got, _ := completions(t, line); strings.Join(got, "|") != want {
			t.Errorf("%q offers %q, not %q", line, got, want)
		}
	}
}

func TestCompletionAddsASpaceOnlyAfterAWholeWord(t *testing.T) {
	completionFolder(t)
	for line, want := range map[string]bool{"run club.r": true, "log club": false, "run club.rules hits a": false, "run club.rules hits at=s": true} {
		if _, space := completions(t, line); space != want {
			t.Errorf("%q: space is %v", line, space)
		}
	}
}

func TestCompletionGivesTitles(t *testing.T) {
	completionFolder(t)
	if r := rulesrun(t, "", cobra.ShellCompRequestCmd, "run", "club.rules", "h"); !strings.HasPrefix(r.out, "hits\tTo hit\n") {
		t.Errorf("got %q", r.out)
	}
}

func TestCompletionScriptsGoToStandardOutput(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if r := rulesrun(t, "", "completion", shell); r.status != 0 || !strings.Contains(r.out, cobra.ShellCompRequestCmd) {
			t.Errorf("%s: %s", shell, r.both)
		}
	}
}

func TestEveryCommandHasExamplesAndCompletion(t *testing.T) {
	for _, command := range new(app).root().Commands() {
		r := rulesrun(t, "", command.Name(), "--help")
		if _, examples, _ := strings.Cut(r.out, "\nExamples:\n"); command.Short == "" || !strings.HasPrefix(examples, "  rulesrun "+command.Name()) {
			t.Errorf("the help of %s has no summary or no examples:\n%s", command.Name(), r.both)
		}
		// NAME is one that the user makes up.
		for _, place := range slices.DeleteFunc(typing{command: command}.placeholders(), func(p string) bool { return p == "NAME" }) {
			if argumentOfferers[place] == nil {
				t.Errorf("nothing completes the %s of %s", place, command.Name())
			}
		}
	}
}

func TestVersion(t *testing.T) {
	if r := rulesrun(t, "", "--version"); !regexp.MustCompile(`^rulesrun version \S+\n$`).MatchString(r.out) {
		t.Errorf("got %q", r.both)
	}
	version = "1.2.3"
	t.Cleanup(func() { version = "" })
	if r := rulesrun(t, "", "--version"); r.out != "rulesrun version 1.2.3\n" {
		t.Errorf("got %q", r.both)
	}
}
