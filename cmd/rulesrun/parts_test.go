package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// A part plays just as its rules do alone, whatever lies beside it, itself included.
func TestEveryPairOfRulesetsRunsAsParts(t *testing.T) {
	rulesets := []string{"bivouac", "marchon", "nbscale", "scouting", "simon"}
	for i, first := range rulesets {
		for _, second := range rulesets[i:] {
			t.Run(first+"+"+second, func(t *testing.T) {
				t.Parallel()
				file := filepath.Join(t.TempDir(), "pair.rules")
				writeFile(t, file, fmt.Sprintf("use %s as p1\nuse %s as p2\n", first, second))
				if said := string(outputOf(t, "check", file)); !strings.HasSuffix(said, ": no mistakes\n") {
					t.Errorf("check says %s", said)
				}
				outputOf(t, "run", file, "--seed", "1")
				for part, ruleset := range map[string]string{"p1": first, "p2": second} {
					opening := startOf(t, ruleset)
					alone := outputOf(t, "run", ruleset, opening, "--seed", "1")
					together := outputOf(t, "run", file, part+"."+opening, "--seed", "1")
					if got, want := working(together, part), working(alone, part); got != want {
						t.Errorf("%s as a part gives\n%s\nbut alone\n%s", ruleset, got, want)
					}
				}
			})
		}
	}
}

func TestAGameOfPartsCanBeAdapted(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "inner.rules", "use marchon_acw as march\nuse scouting\n")
	writeFile(t, "night.rules", "use simon\nuse \"inner.rules\"\n")
	outputOf(t, "new", "mine", "--from", "night.rules")
	outputOf(t, "test", "mine.rules")
	const armies = "[count(simon.units), count(inner.march.units), count(inner.scouting.units)]"
	got, want := outputOf(t, "run", "mine.rules", armies), outputOf(t, "run", "night.rules", armies)
	if string(got) != string(want) {
		t.Errorf("the variant has %s, but its base has %s", got, want)
	}
}

// startOf returns the call in a built-in ruleset's `start` line.
func startOf(t *testing.T, ruleset string) string {
	t.Helper()
	_, rest, found := strings.Cut(readFile(t, "../../rulesets/"+ruleset+".rules"), "\nstart ")
	if !found {
		t.Fatalf("%s has no start", ruleset)
	}
	call, _, _ := strings.Cut(rest, "\n")
	return call
}

// working returns the words that a run printed, less the name of a part.
func working(output []byte, part string) string {
	unnamed := strings.NewReplacer(part+".", "", part+": ", "").Replace(strings.ToLower(string(output)))
	return strings.Join(strings.Fields(unnamed), " ")
}
