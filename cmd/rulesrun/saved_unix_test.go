//go:build unix

package main

import (
	"bufio"
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const childVariable = "RULESRUN_TEST_CHILD"

// TestSavingChild is the program itself, for the tests below to run as a process of its own.
func TestSavingChild(t *testing.T) {
	switch os.Getenv(childVariable) {
	case "":
		t.Skip("it is run by other tests")
	case "full disk":
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 300, Max: 300}); err != nil {
			t.Fatal(err)
		}
	}
	a := &app{in: os.Stdin, out: os.Stdout, err: os.Stderr}
	os.Exit(a.main(context.Background(), flag.Args()))
}

func savingChild(t *testing.T, mode string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), self, append([]string{"-test.run=^TestSavingChild$", "--"}, args...)...)
	child.Env = append(os.Environ(), childVariable+"="+mode)
	return child
}

func TestAFullDiskLeavesTheGame(t *testing.T) {
	before := startTally(t)
	for _, line := range []string{"run t.game add n=1", "undo t.game", "run tally.rules --game new.game"} {
		printed, err := savingChild(t, "full disk", strings.Fields(line)...).CombinedOutput()
		if err == nil || !strings.Contains(string(printed), "cannot save") || strings.Contains(string(printed), "d100") {
			t.Errorf("%s printed:\n%s", line, printed)
		}
		gameIs(t, before)
	}
	if _, err := os.Stat("new.game"); err == nil {
		t.Error("part of a new game was left")
	}
	noLitter(t)
}

func TestCtrlCLeavesTheGame(t *testing.T) {
	before := startTally(t)
	child := savingChild(t, "plain", "run", "t.game", "dither", "--ask")
	keys, _ := child.StdinPipe()
	prompts, _ := child.StderrPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(prompts).ReadString('?'); err != nil {
		t.Fatal(err)
	}
	if err := child.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	keys.Close() // so that it ends even where the signal is ignored
	if child.Wait() == nil {
		t.Error("the command succeeded")
	}
	gameIs(t, before)
	mustRun(t, "run", "t.game", "add", "n=1")
	noLitter(t)
}

func TestBeingKilledInASaveLeavesAWholeGame(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "tally.rules", tallyRules+strings.Repeat("# "+strings.Repeat("padding ", 100)+"\n", 600)) // a longer save is easier to catch
	mustRun(t, "run", "tally.rules", "--game", "t.game")
	total, caught := 1, 0
	for try := 0; caught < 3 && try < 40; try++ {
		before := readFile(t, "t.game")
		if killWhileSaving(t, savingChild(t, "plain", "run", "t.game", "add", "n=1")) {
			caught++
		}
		if readFile(t, "t.game") != before {
			total++
		}
		if got := mustRun(t, "run", "t.game", "total"); got != strconv.Itoa(total)+"\n" {
			t.Fatalf("the total is %s, not %d", got, total)
		}
		noLitter(t)
	}
	if caught == 0 {
		t.Skip("no save lasted long enough to be caught")
	}
}

// killWhileSaving kills a process as soon as it has a draft, and reports whether the draft was left unfinished.
func killWhileSaving(t *testing.T, child *exec.Cmd) bool {
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	drafting := func() bool {
		drafts, _ := filepath.Glob(".t.game.draft-*")
		return len(drafts) > 0
	}
	for len(ended) == 0 && !drafting() {
	}
	_ = child.Process.Kill() // it may have ended
	<-ended
	return drafting()
}
