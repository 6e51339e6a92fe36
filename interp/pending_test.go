package interp_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

const wager = `state turn = 0
procedure bet "Bet"
  set turn += 1
  choose stake from [10, 20] "How much?" default 10
  set turn += stake * d6
end
procedure add(n, more = n_more()) "Add"
  return turn + n + more
end
formula n_more = 1
procedure spin "Spin"
  set turn += 1
  let thrown = d6
  for i in 1..100000
    for j in 1..100000
      set turn += 1
    end
  end
end
`

func (c *club) begin(what string) *interp.Pending {
	c.Helper()
	p, err := c.Begin(c.Context(), interp.Command{What: what, WaitForDice: true, WaitForChoices: true})
	c.must(err)
	return p
}

func TestACommandWaitsAndIsResumed(t *testing.T) {
	c := clubOf(t, wager)
	dropped, p := c.begin("bet"), c.begin("bet")
	c.fails(p.Reply(t.Context(), "15"), diag.NotAnOption)
	_, err := p.Report()
	c.fails(err, diag.StillWaiting)
	if prompt := p.Prompt(); prompt.Text != "How much?" || prompt.Default != "10" {
		t.Fatalf("the prompt is %+v", prompt)
	}
	c.must(p.Reply(t.Context(), "20"))
	if p.Reply(t.Context(), "7") == nil || p.Prompt().Text != "d6 for Bet" {
		t.Fatalf("after a 7, the prompt is %+v", p.Prompt())
	}
	c.expect("turn", "0")
	c.must(p.Reply(t.Context(), "3"))
	if report, err := p.Report(); err != nil || !report.Recorded || p.Prompt() != nil {
		t.Fatalf("it gave %+v, %v", report, err)
	}
	c.fails(p.Reply(t.Context(), "3"), diag.NotWaiting)
	c.reopen()
	c.expect("turn", "61")
	c.fails(dropped.Reply(t.Context(), "10"), diag.GameMovedOn)

	// The count of commands is the same, but the position is not.
	stale := c.begin("bet")
	_, err = c.Undo(interp.View{})
	c.must(err)
	c.do("set turn = 5")
	c.fails(stale.Reply(t.Context(), "10"), diag.GameMovedOn)
	c.expect("turn", "5")
}

// An impatient context cancels itself once it has been looked at so often.
type impatient struct {
	context.Context
	looks int
}

func (c *impatient) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestWhateverIsCancelledSaysSoAndChangesNothing(t *testing.T) {
	c := clubOf(t, wager)
	c.do("bet")
	c.edit("club.rules", "[10, 20]", "[10, 30]")
	saved := c.saved()
	rules, _ := lang.Load("marchon", lang.Options{})
	for name, try := range map[string]func(context.Context) error{
		"start":  func(ctx context.Context) error { return errOf(interp.NewGameContext(ctx, rules, interp.Setup{})) },
		"check":  func(ctx context.Context) error { return errOf(interp.CheckContext(ctx, rules, interp.Setup{})) },
		"log":    func(ctx context.Context) error { return errOf(c.LogContext(ctx, interp.Public(), 0)) },
		"undo":   func(ctx context.Context) error { return errOf(c.UndoContext(ctx, interp.Public())) },
		"reload": func(ctx context.Context) error { return errOf(c.Reload(ctx, interp.View{}, interp.Reload{})) },
		"open": func(ctx context.Context) error {
			return errOf(interp.Open(ctx, "club.game", []byte(saved), interp.OpenOptions{}))
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := try(ctx); !errors.Is(err, context.Canceled) || c.saved() != saved {
			t.Errorf("%s gave %v", name, err)
		}
	}
	for _, view := range []interp.View{{}, interp.Public()} {
		ctx, cancel := context.WithCancel(t.Context())
		midway := func(interp.Prompt) error {
			cancel()
			return nil
		}
		_, err := c.RunContext(ctx, interp.Command{What: "spin", View: view, AskDice: midway})
		if !errors.Is(err, context.Canceled) || c.saved() != saved {
			t.Errorf("for %s, a run gave %v", view, err)
		}
	}
	// Wherever opening is stopped, the file is not blamed.
	for looks := range 30 {
		_, err := interp.Open(&impatient{t.Context(), looks}, "club.game", []byte(saved), interp.OpenOptions{})
		if err != nil && !errors.Is(err, context.Canceled) {
			t.Errorf("after %d looks, opening gave %v", looks, err)
		}
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestCommandsThatOnlyLookLeaveNothingBehind(t *testing.T) {
	c := clubOf(t, wager)
	heapAfter := func(runs int) int64 {
		for range runs {
			c.do("turn + 1")
			c.do("add", "n=2")
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(10)
	const slack = 300_000 // under 8 bytes a command
	if grown := heapAfter(20_000) - before; grown > slack {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(c)
}

func TestAPromptCarriesTheFacesOfItsDie(t *testing.T) {
	c := clubOf(t, `die battle "Battle die" = blank, hit, hit, direct_hit`)
	p := c.begin("battle")
	if got := p.Prompt().Faces; !slices.Equal(got, []string{"blank", "hit", "direct hit"}) {
		t.Fatalf("the faces are %q", got)
	}
	c.fails(p.Reply(t.Context(), "2"), diag.ImpossibleFace)
	c.must(p.Reply(t.Context(), "direct hit"))
	if report, err := p.Report(); err != nil || report.Summary != "direct hit" {
		t.Errorf("it gave %q and %v", report.Summary, err)
	}
}
