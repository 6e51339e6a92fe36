//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"
)

func TestCtrlCKeepsTheOddsSoFar(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "slow.rules", "question quick \"Quick\" = sum(roll(20, d6))\nquestion slow \"Slow\" = sum(roll(9000, d6))\n")
	child := savingChild(t, "plain", "odds", "slow.rules", "--runs", "1000000")
	out, _ := child.StdoutPipe()
	var messages strings.Builder
	child.Stderr = &messages
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	results := bufio.NewReader(out)
	if first, _ := results.ReadString('\n'); !strings.HasPrefix(first, "Quick") {
		t.Fatalf("the first answer was not printed as it came: %q", first)
	}
	if err := child.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	io.Copy(io.Discard, results)
	if err := child.Wait(); err != nil || !strings.Contains(messages.String(), stoppedEarly) {
		t.Errorf("%v: %s", err, &messages)
	}
}
