//go:build limits

package main

import (
	"io/fs"
	"math/big"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// TestExamplesLockEveryNumber adds 1 to each number of each shipped file in turn. A club that makes
// such a slip must hear of it from `check --strict` or `test`.
//
// A formula or procedure may hold a number that is no part of the game, such as an end that no throw
// can pass. Then testdata/idle_numbers/NAME.txt has the line as this test prints it, under a comment
// that says why the change changes nothing. A setting, a cell or a modifier is never listed there.
func TestExamplesLockEveryNumber(t *testing.T) {
	for _, file := range shippedRuleFiles(t) {
		name := strings.TrimSuffix(path.Base(file), ".rules")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := copyOfShipped(t)
			text := string(files[file].Data)
			if slipNoticed(files, file) {
				t.Fatal("it fails with no number changed")
			}
			numbers, idle := numbersOfRules(text), idleNumbers(name)
			for _, at := range numbers {
				number, _ := new(big.Rat).SetString(text[at[0]:at[1]])
				places, _ := number.FloatPrec()
				raised := number.Add(number, big.NewRat(1, 1)).FloatString(places)
				files[file] = &fstest.MapFile{Data: []byte(text[:at[0]] + raised + text[at[1]:])}
				if slipNoticed(files, file) {
					continue
				}
				start := strings.LastIndex(text[:at[0]], "\n") + 1
				rest, _, _ := strings.Cut(text[at[1]:], "\n")
				changed := strings.TrimSpace(text[start:at[0]] + "«" + raised + "»" + rest)
				if i := slices.Index(idle, changed); i >= 0 {
					idle = slices.Delete(idle, i, i+1)
					continue
				}
				t.Errorf("%s:%d: no example notices: %s", file, strings.Count(text[:start], "\n")+1, changed)
			}
			for _, line := range idle {
				t.Errorf("listed as idle, but is noticed or gone: %s", line)
			}
			t.Logf("%d numbers", len(numbers))
		})
	}
}

func idleNumbers(name string) []string {
	data, _ := os.ReadFile(filepath.Join("testdata", "idle_numbers", name+".txt")) // most files have none
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool {
		return line == "" || line[0] == '#'
	})
}

func shippedRuleFiles(t *testing.T) []string {
	bases, _ := fs.Glob(rulesets.Files, "*.rules")
	variants, _ := fs.Glob(rulesets.Files, "variants/*.rules")
	if len(bases) == 0 || len(variants) == 0 {
		t.Fatal("the shipped files are missing")
	}
	return append(bases, variants...)
}

func copyOfShipped(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{}
	err := fs.WalkDir(rulesets.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(rulesets.Files, name)
		files[name] = &fstest.MapFile{Data: data}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func slipNoticed(files fs.FS, file string) bool {
	rules, diags := lang.Load(file, lang.Options{FS: files})
	if len(diags) > 0 {
		return true
	}
	game, err := interp.NewGame(rules, interp.Setup{})
	if err != nil || len(game.Warnings()) > 0 {
		return true
	}
	for _, verdict := range game.Test() {
		if verdict.Diagnostics.Failed() {
			return true
		}
	}
	return false
}

var (
	// What holds no rule: examples, questions, comments, texts and the ranges of types.
	notRulePattern = regexp.MustCompile(`(?m)^example\b(?s:.*?)^end\b|^question\b.*(\n .*)*|#.*` +
		// Nor does the lowest rung of a ladder that rounds down, since it takes all that is below it.
		`|round down\n.*\n *\| \d+` +
		`|\B"(?:[^"{\n\\]|\\.|\{[^}\n]*\})*"|\w: (?:list of )?-?\d*\.\.-?\d*`)
	ruleNumberPattern = regexp.MustCompile(`\b\d+(\.\d+)?`)
)

// numbersOfRules finds the numbers that a rule file plays by.
func numbersOfRules(text string) [][]int {
	blanked := notRulePattern.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) })
	return ruleNumberPattern.FindAllStringIndex(blanked, -1)
}

func TestNumbersOfRules(t *testing.T) {
	const text = `setting reach: 1..9 = 2 "At most 9" # not 8
table range_2(n) on n
  | n        | score |
  | up to 3" | 4"    |
end
formula f = 5d6 + 6.5
example "7"
  dice 7
end
`
	var got []string
	for _, at := range numbersOfRules(text) {
		got = append(got, text[at[0]:at[1]])
	}
	if want := "2 3 4 5 6.5"; strings.Join(got, " ") != want {
		t.Errorf("found %v, want %s", got, want)
	}
}
