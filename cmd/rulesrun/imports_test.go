package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Packages import only those further down this list, and rulesets imports none of them.
func TestImportsRunOneWay(t *testing.T) {
	order := []string{"cmd", "internal/service", "internal/render", "internal/starter", "interp", "lang", "stdlib", "internal", "rulesets"}
	rank := func(path string) int {
		return slices.IndexFunc(order, func(folder string) bool { return strings.HasPrefix(path, "rulesrun/"+folder) })
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "rulesrun/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "rulesrun/") && rank(imported) < rank(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
