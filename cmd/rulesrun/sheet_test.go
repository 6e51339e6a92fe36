package main

import (
	"path/filepath"
	"regexp"
	"testing"

	"rulesrun/lang"
)

// TestSheetsShowNoSyntax draws the shipped rules and the language's own test files, which have every shape of chart.
func TestSheetsShowNoSyntax(t *testing.T) {
	files, _ := filepath.Glob("../../interp/testdata/*/*.rules")
	if len(files) == 0 {
		t.Fatal("there are no rule files")
	}
	syntax := regexp.MustCompile(`[{}]|\pL\(|\pL_\pL| [<>]=? `)
	for _, name := range append(files, lang.Builtin()...) {
		if rulesrun(t, "", "describe", name).status != 0 {
			continue
		}
		if r := rulesrun(t, "", "sheet", name); r.status != 0 || syntax.MatchString(r.out) {
			t.Errorf("%s: exit %d, and found %q in\n%s", name, r.status, syntax.FindString(r.out), r.both)
		}
		if r := rulesrun(t, "", "sheet", name, "--format", "html"); r.status != 0 {
			t.Errorf("%s as HTML: exit %d\n%s", name, r.status, r.err)
		}
	}
}
