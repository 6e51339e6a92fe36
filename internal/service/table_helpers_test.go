package service

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"rulesrun/internal/diag"
)

const (
	tableFile = "night.game"
	south     = "Confederate"
	north     = "Union"
)

// A night is a Table under test.
type night struct {
	*testing.T
	table  *Table
	orders int
}

func openNight(t *testing.T, rules string, commands ...string) *night {
	t.Helper()
	session := start(t, OpenRequest{Source: Source{Name: rules, Seed: 1}, SaveAs: tableFile})
	for _, what := range commands {
		if _, err := session.Run(t.Context(), RunRequest{What: what, Defaults: true}); err != nil {
			t.Fatal(err)
		}
	}
	table, err := new(Service).OpenTable(t.Context(), tableFile)
	if err != nil {
		t.Fatal(err)
	}
	return &night{T: t, table: table}
}

// clubNight is a game in which the Confederates may fire.
func clubNight(t *testing.T) *night {
	t.Chdir(t.TempDir())
	return openNight(t, "club_night", "next_phase")
}

// duel is a game of testdata/duel.rules.
func duel(t *testing.T) *night {
	rules := read(t, "testdata/duel.rules")
	t.Chdir(t.TempDir())
	write(t, "duel.rules", rules)
	return openNight(t, "duel.rules")
}

func (n *night) screen(seat string) *Screen {
	n.Helper()
	screen, err := n.table.Screen(n.Context(), seat)
	if err != nil {
		n.Fatal(err)
	}
	return screen
}

// order makes one from a seat's screen as it is.
func (n *night) order(seat, what string, args ...string) Order {
	n.orders++
	return Order{ID: fmt.Sprint("order ", n.orders), Position: n.screen(seat).Position, What: what, Args: args}
}

func (n *night) fire() Order {
	return n.order(south, "fire", "firer=9th Georgia", "target=11th Vermont")
}

func withDice(o Order) Order {
	o.RealDice = true
	return o
}

func (n *night) give(seat string, o Order) *Outcome {
	n.Helper()
	outcome, err := n.table.Order(n.Context(), seat, o)
	if err != nil {
		n.Fatal(err)
	}
	return outcome
}

// asked returns what a seat is being asked, and fails unless the prompt has some words in it.
func (n *night) asked(seat, words string) *Wait {
	n.Helper()
	wait := n.screen(seat).Waiting
	if wait == nil || wait.Prompt == nil || !strings.Contains(wait.Prompt.Text, words) {
		n.Fatalf("%s is not asked %q, but has %s", seat, words, asJSON(wait))
	}
	return wait
}

func (n *night) answer(seat, words, text string) *Outcome {
	n.Helper()
	outcome, err := n.table.Reply(n.Context(), seat, Reply{Prompt: n.asked(seat, words).ID, Text: text})
	if err != nil {
		n.Fatal(err)
	}
	return outcome
}

func (n *night) refused(code diag.Code, err error) {
	n.Helper()
	if err == nil || diag.From(err)[0].Code != code {
		n.Fatalf("got %v, want %s", err, code)
	}
}

func (n *night) refusesOrder(code diag.Code, seat string, o Order) {
	n.Helper()
	_, err := n.table.Order(n.Context(), seat, o)
	n.refused(code, err)
}

func (n *night) refusesReply(code diag.Code, seat string, r Reply) {
	n.Helper()
	_, err := n.table.Reply(n.Context(), seat, r)
	n.refused(code, err)
}

func (n *night) endedWith(code diag.Code, o *Outcome) {
	n.Helper()
	if o == nil || !o.Done || o.Number != 0 || len(o.Problems) != 1 || o.Problems[0].Code != code {
		n.Fatalf("got %s, want %s", asJSON(o), code)
	}
}

func (n *night) same(got, want any) {
	n.Helper()
	if asJSON(got) != asJSON(want) {
		n.Fatalf("got  %s\nwant %s", asJSON(got), asJSON(want))
	}
}

func (n *night) shows(v any, words string) {
	n.Helper()
	if !strings.Contains(asJSON(v), words) {
		n.Fatalf("%q is not in %s", words, asJSON(v))
	}
}

// commandLine opens the game as another program would.
func (n *night) commandLine() *Session {
	n.Helper()
	session, err := new(Service).Open(n.Context(), OpenRequest{Source: Source{Name: tableFile}, As: Umpire})
	if err != nil {
		n.Fatal(err)
	}
	return session
}

func (n *night) typeIn(what string) {
	n.Helper()
	if _, err := n.commandLine().Run(n.Context(), RunRequest{What: what, Defaults: true}); err != nil {
		n.Fatal(err)
	}
}

// watch returns a function that waits for the next screen that a seat is sent.
func (n *night) watch(seat string) (next func() *Screen) {
	screens, done := make(chan *Screen, 100), make(chan struct{})
	go func() {
		defer close(done)
		_ = n.table.Watch(n.Context(), seat, func(s *Screen) error { // it ends with the test
			screens <- s
			return nil
		})
	}()
	n.Cleanup(func() { <-done })
	return func() *Screen {
		n.Helper()
		select {
		case screen := <-screens:
			return screen
		case <-time.After(time.Minute):
			n.Fatalf("%q was sent no screen", seat)
			return nil
		}
	}
}

func asJSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(data)
}
