package main

import (
	"io"
	"os"
	"path/filepath"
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
