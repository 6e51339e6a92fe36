package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestSharePrintsTheUmpiresAddressAndThenLinksThatWork(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(ctx context.Context, out io.Writer, line string) int {
		return (&app{in: strings.NewReader(""), out: out, err: io.Discard}).main(ctx, strings.Fields(line))
	}
	const open = "open --no-browser --port 0 --share --listen 127.0.0.1:0"
	for _, line := range []string{open, open + " marchon", "open --no-browser --listen hall"} {
		if run(t.Context(), io.Discard, line) == exitDone {
			t.Errorf("%s was not refused", line)
		}
	}
	if run(t.Context(), io.Discard, "run marchon --game friday.game --defaults") != exitDone {
		t.Fatal("the game was not started")
	}

	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	go func() {
		run(ctx, out, open)
		out.Close()
	}()
	defer io.Copy(io.Discard, printed) // which waits for the program to end
	defer stop()
	lines := bufio.NewScanner(printed)
	lines.Scan()
	if first := lines.Text(); !strings.HasPrefix(first, "http://127.0.0.1:") || !strings.HasSuffix(first, "friday.game") {
		t.Fatalf("the first line is %q", first)
	}
	for seat := ""; seat != "Onlookers"; {
		if !lines.Scan() {
			t.Fatal("there is no link for onlookers")
		}
		var link string
		seat, link, _ = strings.Cut(lines.Text(), ": ")
		response, err := http.Get(link)
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(page), "/bundle/phone.js") {
			t.Errorf("the link for %s gives %s", seat, page)
		}
	}
}
