package main

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/sebdah/goldie/v2"

	"rulesrun/interp"
)

// TestVersion1GamesOpen holds every release to the games in testdata/saved/v1, which stand for
// those that clubs have saved. Each must give the same log and state, and must still be playable.
//
// NEVER regenerate or edit the .game files: if one fails, mend the program. -update rewrites only
// the golden files. The wording of a log may change, but its dice and results and the state may not.
func TestVersion1GamesOpen(t *testing.T) {
	const folder = "testdata/saved/v1"
	for name, next := range map[string]string{
		"marchon":  "march_on army=Confederate --as Confederate --answer march=enter --defaults",
		"scouting": `contact scouts="5th Hussars" column="Red Corps" --as Blue --defaults`,
		"bivouac":  "next_move --as umpire",
		"nbscale":  `trial_fire firer="Foot battery" target=Fusiliers distance=20`,
		"simon":    "end_bound --defaults",
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), name+".game")
			writeFile(t, file, readFile(t, filepath.Join(folder, name+".game")))
			golden := goldie.New(t, goldie.WithFixtureDir(folder))
			log := func() []byte { return outputOf(t, "log", file, "--as", "umpire") }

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
