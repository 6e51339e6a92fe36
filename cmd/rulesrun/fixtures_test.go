package main

import (
	"bytes"
	"encoding/json"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"rulesrun/interp"
)

// TestSavedGamesOpen holds every release to the games in testdata/saved, a folder for each format, which stand
// for those that clubs have saved. Each must give the same log and state, and must still be playable.
//
// NEVER regenerate or edit a released format's .game files: if one fails, mend the program. -update rewrites only
// the golden files. The wording of a log may change, but its dice and results and the state may not.
func TestSavedGamesOpen(t *testing.T) {
	for game, next := range map[string]string{
		"v1/marchon":    "march_on army=Confederate --as Confederate --answer march=enter --defaults",
		"v1/scouting":   `contact scouts="5th Hussars" column="Red Corps" --as Blue --defaults`,
		"v1/bivouac":    "next_move --as umpire",
		"v1/nbscale":    `trial_fire firer="Foot battery" target=Fusiliers distance=20`,
		"v1/simon":      "end_bound --defaults",
		"v2/marchon":    "march_on army=Allies --as Allies --defaults",
		"v2/scouting":   "overnight --as umpire --defaults",
		"v2/bivouac":    "next_move --as umpire",
		"v2/nbscale":    `trial_fire firer="Foot battery" target=Fusiliers distance=20`,
		"v2/club_night": "end_bound --as umpire --defaults",
		"v2/simon":      "end_bound --defaults",
	} {
		t.Run(game, func(t *testing.T) {
			folder, name := path.Split("testdata/saved/" + game)
			file := filepath.Join(t.TempDir(), name+".game")
			writeFile(t, file, readFile(t, filepath.Join(folder, name+".game")))
			golden := goldie.New(t, goldie.WithFixtureDir(folder), goldie.WithEqualFn(func(a, b []byte) bool {
				return unruled(string(a)) == unruled(string(b))
			}))
			log := func() []byte { return outputOf(t, "log", file, "--as", "umpire", "--verbose") }

			before := log()
			golden.Assert(t, name+".log", before)
			golden.Assert(t, name+".state", stateOfSaved(t, file))

			outputOf(t, append([]string{"run", file}, shellWords(next)...)...)
			added, kept := bytes.CutPrefix(log(), before)
			if !kept || len(added) == 0 {
				t.Fatalf("%s did not add to the log and leave the rest alone", next)
			}
			golden.Assert(t, name+".next", added)
		})
	}
}

// unruled gives each row of a grid as the words in its cells, so that it does not matter where their lines break.
func unruled(text string) string {
	var plain strings.Builder
	var cells []string
	for line := range strings.Lines(text) {
		switch bare := strings.TrimSpace(line); {
		case strings.HasPrefix(bare, "│"):
			parts := strings.Split(bare, "│")
			if cells == nil {
				cells = make([]string, len(parts))
			}
			for i, part := range parts {
				cells[i] = strings.Join(strings.Fields(cells[i]+" "+part), " ")
			}
		case strings.Contains(bare, "───"):
			plain.WriteString(strings.Join(cells, "|") + "\n")
			cells = nil
		default:
			plain.WriteString(line)
		}
	}
	return plain.String()
}

// outputOf returns the standard output of a command that must succeed.
func outputOf(t *testing.T, args ...string) []byte {
	t.Helper()
	r := rulesrun(t, "", args...)
	if r.status != 0 {
		t.Fatalf("rulesrun %q: exit %d\n%s", args, r.status, r.both)
	}
	return []byte(r.out)
}

// stateOfSaved returns a saved game's settings and state as JSON.
func stateOfSaved(t *testing.T, file string) []byte {
	t.Helper()
	game, err := interp.Restore(file, []byte(readFile(t, file)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.MarshalIndent(map[string]map[string]interp.Value{"settings": game.Settings(), "state": game.State()}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(data, '\n')
}
