//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Opening a named pipe would wait for ever for something to write to it.
func TestPipesAreNotOpened(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"pipe.rules", "pipe.yaml", "pipe.csv", "pipe.game"} {
		if err := syscall.Mkfifo(filepath.Join(folder, name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	writeFile(t, filepath.Join(folder, "a.rules"), "formula f = 1")
	writeFile(t, filepath.Join(folder, "variant.rules"), `ruleset variant extends "pipe.rules"`)
	writeFile(t, filepath.Join(folder, "sample.rules"), `sample "pipe.yaml"`)
	writeFile(t, filepath.Join(folder, "given.rules"), "example \"A\"\ngiven scenario \"pipe.yaml\"\nexpect yes\nend")
	for _, line := range []string{
		"check pipe.rules", "check variant.rules", "check sample.rules", "test given.rules", "check a.rules --with pipe.rules",
		"run a.rules f -s pipe.yaml", "run pipe.game", "log pipe.game",
	} {
		if r := capped(t, folder, shellWords(line)...); r.status == exitDone || !strings.Contains(r.out+r.err, "not an ordinary file") {
			t.Errorf("%s: exit %d\n%s%s", line, r.status, r.out, r.err)
		}
	}
}
