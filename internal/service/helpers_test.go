package service

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// start opens a game and runs its start.
func start(t *testing.T, r OpenRequest) *Session {
	t.Helper()
	session, err := new(Service).Open(t.Context(), r)
	if err == nil {
		_, err = session.Run(t.Context(), RunRequest{Defaults: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// check tries a property so many times from a fixed seed, unless the command line says otherwise.
func check(t *testing.T, times int, property func(*rapid.T)) {
	defaultFlag(t, "rapid.seed", "1991")
	defaultFlag(t, "rapid.checks", strconv.Itoa(times))
	rapid.Check(t, property)
}

// defaultFlag gives a flag a value for one test, unless the command line has changed it.
func defaultFlag(t *testing.T, name, value string) {
	if f := flag.Lookup(name); f.Value.String() == f.DefValue {
		if err := f.Value.Set(value); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
	}
}
