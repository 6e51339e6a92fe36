package interp_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
	"rulesrun/lang"
)

// A failer is a test, a benchmark or one case of a property.
type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// gameOf starts a game of some rules.
func gameOf(t failer, folder, text string, setup interp.Setup) *interp.Game {
	t.Helper()
	path := filepath.Join(folder, "test.rules")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatalf("%v", err)
	}
	rules, _ := lang.Load(path, lang.Options{})
	game, err := interp.NewGame(rules, setup)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return game
}

// property checks something on the same inputs every time, unless -rapid.seed asks for others.
func property(t *testing.T, check func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1991"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, check)
}
