package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

const (
	cappedVariable = "RULESRUN_TEST_CAPPED"
	memoryCap      = 1 << 30
	timeCap        = 2 * time.Minute // only to catch a hang
)

// TestMain lets the test binary stand in for the program, under the cap on memory.
func TestMain(m *testing.M) {
	if os.Getenv(cappedVariable) == "" {
		os.Exit(m.Run())
	}
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			holdToMemoryCap()
		}
	}()
	status := (&app{in: os.Stdin, out: os.Stdout, err: os.Stderr}).main(context.Background(), os.Args[1:])
	holdToMemoryCap()
	os.Exit(status)
}

// holdToMemoryCap goes by all that Go has ever taken from the system, so no peak is missed.
func holdToMemoryCap() {
	taken := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	if metrics.Read(taken); taken[0].Value.Uint64() > memoryCap {
		fmt.Fprintf(os.Stderr, "over the cap on memory, with %d MB\n", taken[0].Value.Uint64()>>20)
		os.Exit(99)
	}
}

// capped runs the program in a process of its own, and fails the test if it crashes or passes a cap.
func capped(t *testing.T, folder string, args ...string) result {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	var out, messages strings.Builder
	child := exec.CommandContext(ctx, self, args...)
	child.Dir, child.Env, child.Stdout, child.Stderr = folder, append(os.Environ(), cappedVariable+"=1"), &out, &messages
	err = child.Run()
	t.Logf("took %v of processor time", child.ProcessState.UserTime()+child.ProcessState.SystemTime())
	r := result{out: out.String(), err: messages.String(), status: child.ProcessState.ExitCode()}
	if r.status < exitDone || r.status > exitUsage || strings.Contains(r.err, "\ngoroutine ") {
		t.Fatalf("%v (%v)\n%.1000s", err, ctx.Err(), r.err)
	}
	return r
}
