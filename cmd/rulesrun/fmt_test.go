package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFmtDoesNotRewriteATidyFile(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "club.rules", "state turn = 0\r\nstate move = 0\n")
	before, _ := os.Stat("club.rules")
	mustPass(t, "fmt", "club.rules")
	if after, _ := os.Stat("club.rules"); !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Error("the file was written again")
	}
}

func TestShippedRulesAreLaidOut(t *testing.T) {
	for _, pattern := range []string{"../../rulesets/*.rules", "../../rulesets/variants/*.rules"} {
		files, _ := filepath.Glob(pattern) // with no files, fmt fails
		mustPass(t, append([]string{"fmt", "--check"}, files...)...)
	}
}
