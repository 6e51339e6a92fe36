package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// The golden file holds the wording. This holds what no -update may change.
func TestEachNewcomerMistakeGetsOneErrorWithAHint(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/scripts/newcomer.txtar")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for _, file := range archive.Files {
		writeFile(t, file.Name, string(file.Data))
	}
	checked := 0
	for line := range strings.Lines(string(archive.Comment)) {
		words := shellWords(line)
		if len(words) == 0 {
			continue
		}
		checked++
		var report struct {
			Diagnostics []struct{ File, Severity, Hint string }
		}
		r := rulesrun(t, "", slices.Concat(words[1:], []string{"--format", "json"})...)
		if err := json.Unmarshal([]byte(r.out), &report); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		file, found := words[len(words)-1], report.Diagnostics
		if len(found) != 1 || found[0].File != file || found[0].Severity != "error" || found[0].Hint == "" {
			t.Errorf("%s should get one error, with a hint, but gets:\n%s", file, r.out)
		}
	}
	if mistakes := len(archive.Files) - 1; checked != mistakes {
		t.Errorf("the script checks %d of its %d mistakes", checked, mistakes)
	}
}
