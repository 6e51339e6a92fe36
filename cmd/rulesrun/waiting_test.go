package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writes keeps each write apart.
type writes []string

func (w *writes) Write(p []byte) (int, error) {
	*w = append(*w, string(p))
	return len(p), nil
}

func TestEachAnswerIsPrintedWhenItIsReady(t *testing.T) {
	rules := filepath.Join(t.TempDir(), "two.rules")
	text := "setting target = 4\nquestion hit \"A hit\" = d6 >= target\nquestion miss \"A miss\" = d6 < target\n"
	if err := os.WriteFile(rules, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"odds", rules}, {"odds", rules, "target=2..4"}} {
		var out writes
		status := (&app{out: &out, err: io.Discard}).main(t.Context(), args)
		apart := len(out) == 2 && strings.HasPrefix(out[0], "A hit") && strings.HasPrefix(out[1], "\nA miss")
		if status != exitDone || !apart {
			t.Errorf("%v ended with %d, and wrote %q", args, status, out)
		}
	}
}

func TestComparisonsAndSensitivityArePrintedAsTheyCome(t *testing.T) {
	t.Chdir(t.TempDir())
	const hit, miss = "question hit \"A hit\" = d6 >= target\n", "question miss \"A miss\" = d6 < target\n"
	writeFile(t, "a.rules", "setting target = 4\n"+hit+"question own \"Its own\" = d4\n"+miss)
	writeFile(t, "b.rules", "setting target = 5\n"+miss+hit)
	for line, want := range map[string][]string{
		"compare a.rules b.rules":        {"Rules that differ", "A hit", "Its own", "A miss"},
		"odds a.rules hit --sensitivity": {"A hit", "What moves the chance of yes"},
	} {
		var out writes
		status := (&app{out: &out, err: io.Discard}).main(t.Context(), strings.Fields(line))
		begins := func(written, title string) bool { return strings.HasPrefix(strings.TrimSpace(written), title) }
		if status != exitDone || !slices.EqualFunc(out, want, begins) {
			t.Errorf("%s ended with %d, and wrote %q", line, status, out)
		}
	}
}
