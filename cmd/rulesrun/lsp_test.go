package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestLSPExitStatuses(t *testing.T) {
	message := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	start := message(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`)
	stop := message(`{"jsonrpc":"2.0","id":2,"method":"shutdown"}`)
	leave := message(`{"jsonrpc":"2.0","method":"exit"}`)
	for _, c := range []struct {
		input, complaint string
		status           int
	}{
		{start + stop + leave, "", exitDone},
		{start + leave, "", exitFault},
		{start + "help\n\n", "rulesrun: error: cannot read what the editor sent", exitFault},
	} {
		var out, messages strings.Builder
		status := (&app{in: strings.NewReader(c.input), out: &out, err: &messages}).
			main(t.Context(), []string{"lsp", "--stdio"})
		complaint, _, _ := strings.Cut(messages.String(), ": a message")
		if status != c.status || complaint != c.complaint || !strings.HasPrefix(out.String(), "Content-Length: ") {
			t.Errorf("%q: status %d\n%s\n%s", c.input, status, &out, &messages)
		}
	}
}

// TestNeovim sets a real editor up as the manual says, and has testdata/neovim.lua use it.
func TestNeovim(t *testing.T) {
	named := os.Getenv("RULESRUN_NVIM")
	nvim, err := exec.LookPath(cmp.Or(named, "nvim"))
	if err != nil && named == "" {
		t.Skip("there is no nvim; install it, or name one in RULESRUN_NVIM")
	}
	self, _ := os.Executable()
	script, _ := filepath.Abs("testdata/neovim.lua")
	_, setup, _ := strings.Cut(readFile(t, "../../docs/editors.md"), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")
	bin, home := t.TempDir(), t.TempDir()
	if err = cmp.Or(err, os.Symlink(self, filepath.Join(bin, "rulesrun"+filepath.Ext(nvim)))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	writeFile(t, "init.lua", setup)

	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	editor := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", script)
	editor.Env = append(os.Environ(), cappedVariable+"=1", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{"HOME", "LocalAppData", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		editor.Env = append(editor.Env, name+"="+home)
	}
	if out, err := editor.CombinedOutput(); err != nil || !strings.Contains(string(out), "All is well") {
		t.Fatalf("%v\n%s", err, out)
	}
}
