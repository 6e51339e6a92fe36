package service

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

const (
	// loggedOnScreen is how many of the last commands a Screen has.
	loggedOnScreen = 30
	// mostLogged is how many may be asked for at once.
	mostLogged = 200
)

// A tableSeat is one view of a Table, with what has been worked out for it. All its screens share that.
type tableSeat struct {
	view     interp.View
	outcome  *Outcome // of its last order, if something else ended that
	receipts []receipt

	// The last few commands, as the game gives them and as they are laid out. They may be behind the game.
	entries []LogEntry
	logged  []Logged
	// position is the part of its screen that changes only as the game moves, or nil if that has.
	position *Screen
	screen   *Screen
	version  int // the table's, when the screen was drawn
}

// moveOn forgets what belonged to the last position.
func (s *tableSeat) moveOn(keepLog bool) {
	s.position = nil
	if !keepLog {
		s.entries = nil
		s.logged = nil
	}
	if s.outcome != nil && len(s.outcome.Problems) == 0 {
		s.outcome = nil // the log has it, unless it has been taken back
	}
}

// Screen returns what a seat is shown.
func (t *Table) Screen(ctx context.Context, seat string) (*Screen, error) {
	screen, _, err := t.look(ctx, seat)
	return screen, err
}

// look returns a seat's screen, and a channel that is closed when it may differ.
func (t *Table) look(ctx context.Context, seat string) (screen *Screen, changed <-chan struct{}, err error) {
	err = t.at(ctx, seat, func(seat *tableSeat) error {
		if seat.view.IsUmpire() {
			t.followRules()
		}
		if seat.screen == nil || seat.version != t.version {
			if err := t.draw(ctx, seat); err != nil {
				return err
			}
		}
		screen = seat.screen
		changed = t.changed
		return nil
	})
	return screen, changed, err
}

func (t *Table) draw(ctx context.Context, seat *tableSeat) (err error) {
	if seat.position == nil {
		if seat.position, err = t.drawPosition(ctx, seat); err != nil {
			return err
		}
	}
	screen := *seat.position
	screen.Outcome = seat.outcome
	screen.Problems = t.problems(nil)
	if t.trouble != nil {
		screen.Problems = t.problems(fileTrouble(seat.view, t.trouble))
	}
	if seat.view.IsUmpire() {
		screen.RulesChanged = append([]string{}, t.rulesChanged...)
	}
	if t.underWay != nil {
		screen.MayUndo = false
		if screen.Waiting, err = t.underWay.drawFor(ctx, seat); err != nil {
			return err
		}
	}
	if screen.encoded, err = json.Marshal(screen); err != nil {
		return err
	}
	seat.screen = &screen
	seat.version = t.version
	return nil
}

func (t *Table) drawPosition(ctx context.Context, seat *tableSeat) (*Screen, error) {
	session := *t.session
	session.view = seat.view
	game := session.game
	if err := seat.catchUp(ctx, game); err != nil {
		return nil, err
	}
	screen := &Screen{
		Position: t.position, Seat: seat.view.Side(), Umpire: seat.view.IsUmpire(),
		Sides:   append([]string{}, session.Seats()...),
		Secrets: game.HasSecrets(), Commands: game.Commands(), RulesChanged: []string{},
		Standing: render.Lines(render.Condense(latestOutput(seat.entries))), Offers: []Offer{},
		Log: append([]Logged{}, seat.logged...), Members: map[string][]interp.Member{},
	}
	played := func(e LogEntry) bool { return !e.ByHand && !e.Reload }
	screen.Begun = len(seat.entries) < game.Commands() || slices.ContainsFunc(seat.entries, played)
	screen.Title, screen.Scenario = game.Title()
	screen.Title = cmp.Or(screen.Title, "House rules") // a file need not name its ruleset
	if screen.Umpire {
		screen.Seat = Umpire
	}
	if mayPlay(seat.view) == nil {
		screen.MayUndo = game.MayUndo(seat.view)
		offers := session.Offers(ctx)
		screen.Offers, screen.Members = offers.Offers, offers.Members
	}
	return screen, ctx.Err()
}

// catchUp adds the commands that the seat has yet to be told of, and forgets those that are no longer recent.
func (s *tableSeat) catchUp(ctx context.Context, game *interp.Game) error {
	first := game.Commands() - recentCommands + 1
	if n := len(s.entries); n > 0 {
		first = max(first, s.entries[n-1].Number+1)
	}
	entries, err := game.LogBetween(ctx, s.view, first, game.Commands())
	if err != nil {
		return err
	}
	s.entries = lastOf(slices.Concat(s.entries, entries), recentCommands)
	s.logged = lastOf(slices.Concat(s.logged, layOutLog(lastOf(entries, loggedOnScreen))), loggedOnScreen)
	return nil
}

func lastOf[T any](items []T, n int) []T { return items[max(len(items)-n, 0):] }

func layOutLog(entries []LogEntry) []Logged {
	logged := make([]Logged, len(entries))
	for i, e := range entries {
		working := render.Lines(render.Condense(e.Events))
		logged[i] = Logged{Number: e.Number, Command: render.Clean(e.Command), As: e.As, Working: working}
	}
	return logged
}

func (u *underWay) drawFor(ctx context.Context, seat *tableSeat) (*Wait, error) {
	sight, err := u.SeenBy(ctx, seat.view)
	if err != nil {
		return nil, err
	}
	wait := &Wait{
		Command: render.Clean(sight.Command), Working: workingSoFar(sight), Whom: sight.Whom,
		MayGiveUp: mayGiveUp(seat.view, u.giver.view),
	}
	switch {
	case sight.Prompt != nil:
		wait.ID = u.prompt
		wait.Prompt = new(render.LayOutPrompt(*sight.Prompt))
	case wait.MayGiveUp:
		wait.ID = u.id
	}
	return wait, nil
}

// Log returns so many of the commands before the one with a number, or with 0 the last so many, oldest first.
func (t *Table) Log(ctx context.Context, seat string, before, count int) (logged []Logged, err error) {
	err = t.at(ctx, seat, func(seat *tableSeat) error {
		game := t.session.game
		if before <= 0 || before > game.Commands() {
			before = game.Commands() + 1
		}
		if count <= 0 {
			count = loggedOnScreen
		}
		entries, err := game.LogBetween(ctx, seat.view, before-min(count, mostLogged), before-1)
		logged = layOutLog(entries)
		return err
	})
	return logged, err
}
