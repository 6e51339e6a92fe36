package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestExplorerOpensTheWorkbench(t *testing.T) {
	dir := t.TempDir()
	documents := func() (string, error) { return dir, nil }
	dropped := filepath.Join(dir, "our rules.rules")
	home := filepath.Join(dir, "Rulesrun")
	for _, c := range []struct{ given, want []string }{
		{nil, []string{"open", home}},
		{nil, []string{"open", home}}, // the folder is there the second time
		{[]string{dropped}, []string{"open", dropped}},
		{[]string{dropped, filepath.Join(dir, "army.csv")}, []string{"open", dropped}},
		{[]string{"play", "simon"}, []string{"play", "simon"}},
	} {
		if got, err := explorerArgs(c.given, documents); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q gave %q, %v", c.given, got, err)
		}
	}
	if info, err := os.Stat(home); err != nil || !info.IsDir() {
		t.Errorf("the folder was not made: %v", err)
	}
}

func TestExplorersWindowWaitsAfterAnError(t *testing.T) {
	lost := func() (string, error) { return "", errors.New("the drive is missing") }
	for want, args := range map[string][]string{
		"the drive is missing": nil,
		"cannot open":          {filepath.Join(t.TempDir(), "gone.rules")},
	} {
		var out strings.Builder
		in := strings.NewReader("\n")
		a := &app{in: in, out: &out, err: &out}
		status := a.fromExplorer(t.Context(), args, lost)
		if said := out.String(); status == exitDone || in.Len() > 0 || !strings.Contains(said, want) {
			t.Errorf("%q ended with %d, leaving %d bytes unread, after:\n%s", args, status, in.Len(), said)
		}
	}
}
