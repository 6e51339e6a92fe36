package interp_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"rulesrun/interp"
)

const planted = "testdata/playtest"

func playtestOf(t *testing.T, game *interp.Game, games int) *interp.Playtest {
	t.Helper()
	found, err := game.Playtest(t.Context(), interp.PlaytestOptions{Games: games, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// plantedRules returns a folder that holds the planted files, and the text of one.
func plantedRules(t *testing.T, name string) (folder, text string) {
	folder = t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(planted)); err != nil {
		t.Fatal(err)
	}
	bytes, err := os.ReadFile(filepath.Join(folder, name+".rules"))
	if err != nil {
		t.Fatal(err)
	}
	return folder, string(bytes)
}

// Each file names its fault on its first line.
func TestPlaytestFindsPlantedFaultsAndItsExamplesFailAlike(t *testing.T) {
	for name, want := range map[string]struct{ games, mostLines int }{
		"bad_default": {50, 2}, "commands_in_order": {6000, 16}, "endless": {50, 2}, "fallen_unit": {1000, 16},
		"in_a_part": {2000, 17}, "last_chit": {50, 9}, "late_turn": {300, 3}, "no_commands": {300, 2},
		"stuck": {50, 4}, "three_rare_throws": {3000, 2}, "astray": {100, 2},
	} {
		t.Run(name, func(t *testing.T) {
			folder, text := plantedRules(t, name)
			fault, _, _ := strings.Cut(strings.TrimPrefix(text, "# playtest finds: "), "\n")
			found := playtestOf(t, gameOf(t, folder, text, interp.Setup{}), want.games)
			met := false
			for _, f := range found.Failures {
				met = met || strings.Contains(f.Problem.Message, fault)
				if strings.Count(f.Example, "\n") > want.mostLines+2 {
					t.Errorf("found %s, by\n%s", f.Problem.Message, f.Example)
				}
				verdicts := gameOf(t, folder, text+"\n"+f.Example, interp.Setup{}).Test()
				got := verdicts[len(verdicts)-1].Diagnostics
				if len(got) != 1 || got[0].Message != f.Problem.Message || got[0].Span.Start != f.Problem.Span.Start {
					t.Errorf("the example gave %v, and not %s:\n%s", got, f.Problem.Message, f.Example)
				}
			}
			if !met {
				t.Errorf("%q was not found", fault)
			}
		})
	}
}

func TestPlaytestRepeatsOnAnyNumberOfCores(t *testing.T) {
	folder, text := plantedRules(t, "fallen_unit")
	game := gameOf(t, folder, text, interp.Setup{})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := playtestOf(t, game, 500)
	runtime.GOMAXPROCS(7)
	if seven := playtestOf(t, game, 500); !reflect.DeepEqual(one, seven) {
		t.Errorf("one core played %d commands, and seven %d", one.Commands, seven.Commands)
	}
}

func TestPlaytestTellsNotSeenFromCannotHappen(t *testing.T) {
	const text = `setting night = no
state tired = no

modifiers aim()
  +1 "Close"
  -1 "Dark"   when night and tired
  -2 "Tired"  when tired
end

table effect() on d6
  roll | result
  1-6  | 1
end

table luck() on d6
  roll | result
  1-6  | 1
  7+   | 2
end

formula glow() = 1
formula spare() = 2

procedure fire() "Fire"
  choose load from ["ball", "shell"] "Which?" default "ball"
  let total = aim() + luck() + (if night then glow() else 0)
end
`
	got := map[string]string{}
	for _, item := range playtestOf(t, gameOf(t, t.TempDir(), text, interp.Setup{}), 50).Items {
		got[item.Rule+" "+item.Text] = string(item.Status)
	}
	want := map[string]string{
		"aim ": "seen", `aim +1 "Close"`: "seen", `aim -1 "Dark" when night and tired`: "cannot_happen",
		`aim -2 "Tired" when tired`: "not_seen", "effect ": "not_played", "luck ": "seen", "luck 1-6 | 1": "seen",
		"luck 7+ | 2": "cannot_happen", "glow ": "cannot_happen", "spare ": "not_played", "fire Fire": "seen",
		"fire load: ball": "seen", "fire load: shell": "seen",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPlaytestTakesNoLoopThatLuckOrAPlayerEndsForEndless(t *testing.T) {
	const text = `procedure press() "Press on"
  let total = explode(d2, it is 2)
  while yes
    choose more from [yes, no] "More?" default yes
    if not more
      stop
    end
  end
end
`
	for _, f := range playtestOf(t, gameOf(t, t.TempDir(), text, interp.Setup{}), 200).Failures {
		t.Error(f.Example)
	}
}

func TestPlaytestExamplesKeepTheSettings(t *testing.T) {
	const text = "setting guns = 2\nprocedure share() \"Share\"\n  say \"{6 / guns}\"\nend\n"
	found := playtestOf(t, gameOf(t, t.TempDir(), text, interp.Setup{Set: []string{"guns=0"}}), 5)
	if len(found.Failures) != 1 || !strings.Contains(found.Failures[0].Example, "\n  given guns = 0\n  share()\n") {
		t.Errorf("found %v", found.Failures)
	}
}

func TestAStoppedPlaytestKeepsWhatItFound(t *testing.T) {
	folder, text := plantedRules(t, "last_chit")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	found, err := gameOf(t, folder, text, interp.Setup{}).Playtest(ctx, interp.PlaytestOptions{
		Games: 1e9,
		Progress: func(games int, _ float64) {
			if games > 20 {
				stop()
			}
		},
	})
	if !errors.Is(err, context.Canceled) || len(found.Failures) != 1 {
		t.Errorf("got %v and %v", found.Failures, err)
	}
}
