package main

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// The fuzz targets start from the small files in testdata/seeds. To run one:
//
//	go test ./cmd/rulesrun -run '^$' -fuzz FuzzRules -fuzzminimizetime 2s

// A shelf is a folder of files in memory, so that a fuzzed name cannot reach the disk.
type shelf map[string][]byte

func (s shelf) Open(_ *source.File, name string, kind source.Kind) (*source.File, error) {
	data, ok := s[name]
	if !ok || !kind.Fits(name) {
		return nil, source.ErrMissing
	}
	text, err := source.Decode(data)
	return &source.File{Name: name, ID: name, Text: text}, err
}

func seeds(f *testing.F, pattern string) shelf {
	paths, _ := filepath.Glob(filepath.Join("testdata/seeds", pattern))
	if len(paths) == 0 {
		f.Fatalf("no seed is called %s", pattern)
	}
	files := shelf{}
	for _, path := range paths {
		files[filepath.Base(path)] = []byte(readFile(f, path))
	}
	return files
}

// draw draws an error as the program would, and fails unless it is made of diagnostics that say something.
func draw(t *testing.T, err error) {
	if err == nil {
		return
	}
	list, ok := errors.AsType[lang.Diagnostics](err)
	if !ok || slices.ContainsFunc(list, func(d *diag.Diagnostic) bool { return d.Message == "" }) {
		t.Fatalf("%T is not a list of messages: %v", err, err)
	}
	terminal.Screen{Out: io.Discard}.Diagnostics(list)
	render.DiagnosticsJSON(list)
}

const fuzzSteps = 5000

// checked returns a game of some rules, or nil if they have errors. Check and NewGame must agree on that.
func checked(t *testing.T, files shelf, name string, setup interp.Setup) *interp.Game {
	rules, diags := lang.Load(name, lang.Options{Files: files})
	if draw(t, diags); rules == nil {
		return nil
	}
	setup.MaxSteps = fuzzSteps
	diags = interp.Check(rules, setup)
	if draw(t, diags); diags.Failed() {
		return nil
	}
	game, err := interp.NewGame(rules, setup)
	if err != nil {
		t.Fatalf("the rules pass their check, but no game starts: %v", err)
	}
	return game
}

func play(t *testing.T, game *interp.Game, what string) {
	report, err := game.Run(interp.Command{What: what})
	draw(t, err)
	(&terminal.Working{Screen: terminal.Screen{Out: io.Discard}}).Write(report.Events)
}

// reopen requires a game to come back from its saved form with all its commands.
func reopen(t *testing.T, game *interp.Game) {
	data, err := game.Save()
	if err != nil {
		t.Fatal(err)
	}
	again, err := interp.Restore("fuzz.game", data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	if again.Commands() != game.Commands() {
		t.Fatalf("%d commands were saved, and %d came back", game.Commands(), again.Commands())
	}
}

// An example's odds have the whole budget of states, which takes longer than the fuzzer waits.
var weighsPattern = regexp.MustCompile(`(?i)\b(odds|mean)\s*\(`)

func FuzzRules(f *testing.F) {
	files := seeds(f, "*")
	for _, data := range seeds(f, "*.rules") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files["fuzz.rules"] = data
		game := checked(t, files, "fuzz.rules", interp.Setup{})
		if game == nil {
			return
		}
		game.Charts()
		for _, entry := range game.Catalog(interp.View{}) {
			if entry.IsRule() || entry.Kind == "question" {
				_, err := game.Odds(t.Context(), interp.Query{What: entry.Name, Exact: true, MaxStates: 300})
				draw(t, err)
				_, err = game.Odds(t.Context(), interp.Query{What: entry.Name, Runs: 3})
				draw(t, err)
				play(t, game, entry.Name)
			}
		}
		if !weighsPattern.Match(data) {
			for _, verdict := range game.Test() {
				draw(t, verdict.Diagnostics)
			}
		}
		reopen(t, game)
	})
}

func FuzzScenario(f *testing.F) {
	files, endings := seeds(f, "*"), []string{".yaml", ".json", ".csv"}
	for form, ending := range endings {
		for _, data := range seeds(f, "*"+ending) {
			f.Add(uint8(form), data)
		}
	}
	f.Fuzz(func(t *testing.T, form uint8, data []byte) {
		name := "fuzz" + endings[int(form)%len(endings)]
		files[name] = data
		setup := interp.Setup{Scenario: name}
		if source.Roster.Fits(name) {
			setup = interp.Setup{Set: []string{"units=" + name}}
		}
		if game := checked(t, files, "army.rules", setup); game != nil {
			game.Settings()
			game.State()
			play(t, game, "")
			reopen(t, game)
		}
	})
}

func FuzzSavedGame(f *testing.F) {
	f.Add(smallSavedGame(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		game, err := interp.Restore("fuzz.game", data)
		if draw(t, err); err != nil {
			return
		}
		game.SetMaxSteps(fuzzSteps)
		for _, view := range []interp.View{{}, interp.Public()} {
			_, err = game.Log(view, 0)
			draw(t, err)
		}
		_, err = game.Undo(interp.View{})
		draw(t, err)
		play(t, game, "")
		reopen(t, game)
	})
}

// smallSavedGame has little in it but the parts of the format, so that most changes fall on those.
func smallSavedGame(f *testing.F) []byte {
	rules, _ := lang.Load("a.rules", lang.Options{Files: shelf{
		"a.rules": []byte("start p()\nsetting s = 1\ninput n: 0..\nprocedure p(k = 1) \"P\"\nsecret \"A\"\nchoose c \"C\" default yes\nset n += d6 * k when c\nend\nend\n"),
		"a.yaml":  []byte("n: 1\n"),
	}})
	game, err := interp.NewGame(rules, interp.Setup{Scenario: "a.yaml", Set: []string{"s=2"}})
	if err != nil {
		f.Fatal(err)
	}
	for _, command := range []interp.Command{{}, {What: "p", Args: []string{"k=2"}, Answers: []string{"c=yes"}}, {What: "2d6"}} {
		if _, err := game.Run(command); err != nil {
			f.Fatal(err)
		}
	}
	data, err := game.Save()
	if err != nil {
		f.Fatal(err)
	}
	return data
}
