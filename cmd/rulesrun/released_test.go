package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

// Each folder of testdata/released holds the rule files and scenarios of one release. They stand for what clubs have
// copied, and written on top. NEVER edit them: if one fails, mend the program or today's rules.
const (
	releasedBases     = "testdata/released/*/*.rules"
	releasedVariants  = "testdata/released/*/variants/*.rules"
	releasedScenarios = "testdata/released/*/scenarios/*.yaml"
)

// eachReleased tests each file that matches some patterns. Name is the file's, without its folder or its ending.
func eachReleased(t *testing.T, test func(t *testing.T, file, name string), patterns ...string) {
	for _, pattern := range patterns {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, file := range files {
			name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, file, name)
			})
		}
	}
}

// releasedExample matches an example in a file that fmt has laid out, where only its own end is at the margin.
var releasedExample = regexp.MustCompile(`(?ms)^example\b.*?^end$`)

// passesItsExamples checks a rule file, and sees that all the examples in it are run, and pass.
func passesItsExamples(t *testing.T, file string) {
	t.Helper()
	outputOf(t, "check", file)
	var report struct{ Examples []json.RawMessage }
	if err := json.Unmarshal(outputOf(t, "test", file, "--format", "json"), &report); err != nil {
		t.Fatal(err)
	}
	if want := len(releasedExample.FindAllString(readFile(t, file), -1)); want == 0 || len(report.Examples) < want {
		t.Errorf("%d examples ran, of %d", len(report.Examples), want)
	}
}

// A variant names its base as a built-in, so it is laid over today's.
func TestReleasedRulesPassAsTheyStand(t *testing.T) {
	eachReleased(t, func(t *testing.T, file, _ string) { passesItsExamples(t, file) }, releasedBases, releasedVariants)
}

func TestReleasedExamplesPassOverTodaysBases(t *testing.T) {
	eachReleased(t, func(t *testing.T, file, name string) {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS(filepath.Dir(file))); err != nil {
			t.Fatal(err)
		}
		head := fmt.Sprintf("ruleset club extends %[1]s\nsample \"scenarios/%[1]s.yaml\"\n", name)
		examples := releasedExample.FindAllString(readFile(t, file), -1)
		variant := filepath.Join(folder, "club.rules")
		writeFile(t, variant, head+strings.Join(examples, "\n")+"\n")
		passesItsExamples(t, variant)
	}, releasedBases)
}

func TestReleasedScenariosRunUnderTodaysRules(t *testing.T) {
	eachReleased(t, func(t *testing.T, file, name string) {
		if _, err := os.Stat(filepath.Join(file, "../../variants", name+".rules")); err != nil {
			name, _, _ = strings.Cut(name, "_") // with no variant of its own, it is for the base
		}
		outputOf(t, "run", name, "-s", file, "--seed", "1", "--defaults")
	}, releasedScenarios)
}

func TestReleasedNamesAreStillDeclared(t *testing.T) {
	eachReleased(t, func(t *testing.T, file, name string) {
		today := declaredIn(t, name)
		for _, old := range declaredIn(t, file) {
			at := slices.IndexFunc(today, func(e interp.Entry) bool {
				// A formula may become another kind of rule, which is called and replaced in the same way.
				return e.Name == old.Name && (e.Kind == old.Kind || old.Kind == "formula" && e.IsRule())
			})
			if at < 0 {
				t.Errorf("%s %s has gone", old.Kind, old.Name)
			} else {
				keepsItsParameters(t, old, today[at])
				keepsItsWords(t, old, today[at])
			}
		}
	}, releasedBases, releasedVariants)
}

func declaredIn(t *testing.T, name string) []interp.Entry {
	t.Helper()
	rules, diags := lang.Load(name, lang.Options{})
	if diags.Failed() {
		t.Fatal(diags)
	}
	game, err := interp.NewGame(rules, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	umpire, err := game.View("umpire")
	if err != nil {
		t.Fatal(err)
	}
	return game.Catalog(umpire)
}

func keepsItsWords(t *testing.T, old, today interp.Entry) {
	t.Helper()
	if old.Kind != "words" {
		return
	}
	for word := range strings.SplitSeq(old.Value, ", ") {
		if !slices.Contains(strings.Split(today.Value, ", "), word) {
			t.Errorf("%s has lost the word %s", old.Name, word)
		}
	}
}

// keepsItsParameters sees that whatever called a rule, or gave a record's fields, still can.
func keepsItsParameters(t *testing.T, old, today interp.Entry) {
	t.Helper()
	for i, was := range old.Params {
		at := slices.IndexFunc(today.Params, func(p interp.Param) bool { return p.Name == was.Name })
		switch {
		case at < 0:
			t.Errorf("%s has lost %s", old.Name, was.Name)
		case at != i && old.IsRule():
			t.Errorf("%s has moved %s, which a call may give by its position", old.Name, was.Name)
		case was.Optional && !today.Params[at].Optional:
			t.Errorf("%s needs %s, which could be left out", old.Name, was.Name)
		}
	}
	for _, p := range today.Params {
		if !p.Optional && !slices.ContainsFunc(old.Params, func(was interp.Param) bool { return was.Name == p.Name }) {
			t.Errorf("%s needs %s, which it did not have", old.Name, p.Name)
		}
	}
}
