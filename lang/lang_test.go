package lang_test

import (
	"context"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/lang"
)

// filesOf takes each file's name and then its text.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

func TestFilesComeFromAnFS(t *testing.T) {
	files := filesOf(
		"club/night.rules", `ruleset night "Night" extends "..\simon.rules"`,
		"simon.rules", "ruleset mine extends simon", // named like the built-in one that it extends
		"club/army.csv", "name\r\nL\xe9g\xe8re\r\n",
	)
	rules, diags := lang.Load("./club/night.rules", lang.Options{FS: files})
	if diags.Failed() {
		t.Fatal(diags)
	}
	archive := loaded.Open(rules).Files
	roster, err := archive.Open(nil, "club/army.csv", source.Roster)
	if err != nil || roster.Text != "name\nLégère\n" {
		t.Errorf("the roster is %v, %v", roster, err)
	}
	if paths := archive.Paths(); len(paths) > 0 {
		t.Errorf("%v were read from disk", paths)
	}
}

func TestAnFSHasTheLimitsAndMessagesOfTheDisk(t *testing.T) {
	files := filesOf("big.rules", strings.Repeat("#", limit.RuleFile+1), "pad.rules.txt", "", "box.rules/a", "")
	for name, want := range map[string]string{
		"big.rules":               "over the limit",
		"pad.rules":               "take the .txt off",
		"box.rules":               "it is a folder",
		"../rulesets/simon.rules": "no such file", // though there is on disk
	} {
		rules, diags := lang.Load(name, lang.Options{FS: files})
		if rules != nil || diags[0].Code != diag.Unreadable || !strings.Contains(diags.Error(), want) {
			t.Errorf("%s: got %v, but want %q", name, diags, want)
		}
	}
}

// cancelling is a file system that calls off the load as soon as it is used.
type cancelling struct {
	files  fs.FS
	cancel func()
	opened map[string]bool
}

func (c cancelling) Open(name string) (fs.File, error) {
	c.cancel()
	c.opened[name] = true
	return c.files.Open(name)
}

func TestLoadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	files := cancelling{filesOf("a.rules", `ruleset a extends "b.rules"`, "b.rules", ""), cancel, map[string]bool{}}
	rules, diags := lang.LoadContext(ctx, "a.rules", lang.Options{FS: files})
	if rules != nil || len(diags) != 1 || diags[0].Code != diag.LoadStopped || files.opened["b.rules"] {
		t.Errorf("got %v, having opened %v", diags, files.opened)
	}
}
