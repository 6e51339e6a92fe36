package service

import (
	"bytes"
	"context"
	"crypto/rand"
	"io/fs"
	"slices"
	"sync"
	"time"

	"rulesrun/internal/diag"
)

const (
	// lookEvery is how often a Table that is watched sees whether its file has changed.
	lookEvery = 250 * time.Millisecond
	// lookAtRulesEvery is likewise for the rule files, which have to be read.
	lookAtRulesEvery = time.Second
	// tablePatience is how long a Table waits for the file's lock. Its screens wait too, so it is short.
	tablePatience = 2 * time.Second
)

// A Table is one saved game that several screens play at once. It is safe for use by many goroutines.
// Each method takes a seat, which is Umpire, a side, or "" for onlookers, and tells only what that seat may know.
type Table struct {
	lock     sync.Mutex // guards all the rest, and the game, which even a look may change
	session  *Session
	identity identity
	seats    map[string]*tableSeat // by each name that one has been asked for by
	changed  chan struct{}         // closed, and replaced, when some screen may differ
	version  int                   // counts those changes

	position string
	contents []byte // what the file held at that position
	underWay *underWay

	stamp        fs.FileInfo // the file's, from just before it was last read
	trouble      error       // why it could not be used then
	rulesChanged []string
	rulesSeen    time.Time
}

// OpenTable opens a saved game for play. A game should have only one Table.
func (s *Service) OpenTable(ctx context.Context, name string) (*Table, error) {
	session, err := s.OpenSaved(ctx, OpenRequest{Source: Source{Name: name}, As: Umpire})
	if err != nil {
		return nil, err
	}
	session.patience = tablePatience
	t := &Table{session: session, seats: map[string]*tableSeat{}, changed: make(chan struct{})}
	t.keepUp(false)
	return t, nil
}

// at calls do with the table to itself and up to date, for a seat.
func (t *Table) at(ctx context.Context, name string, do func(*tableSeat) error) error {
	t.lock.Lock()
	defer t.lock.Unlock()
	if err := t.follow(ctx); err != nil {
		return err
	}
	seat, err := t.seat(name)
	if err != nil {
		return err
	}
	return do(seat)
}

func (t *Table) seat(name string) (*tableSeat, error) {
	if seat := t.seats[name]; seat != nil {
		return seat, nil
	}
	view, err := t.session.tableView(name)
	if err != nil {
		return nil, err
	}
	seat := &tableSeat{view: view}
	for _, other := range t.seats {
		if other.view == view { // the same side, in other capitals
			seat = other
		}
	}
	t.seats[name] = seat
	return seat, nil
}

// follow reads the file again, if it looks to have changed. It fails only if ctx is cancelled.
func (t *Table) follow(ctx context.Context) error {
	stamp := t.stampNow()
	unsure := t.session.contents == nil && t.trouble == nil // a save has failed
	// A file that could not be read may become readable with no change to its stamp, as when a program lets go of it.
	retry := t.trouble != nil && diag.From(t.trouble)[0].Code == diag.Unreadable
	if !unsure && !retry && sameStamp(stamp, t.stamp) {
		return ctx.Err()
	}
	err := t.session.refresh(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	t.stamp = stamp
	if (err == nil) != (t.trouble == nil) || err != nil && err.Error() != t.trouble.Error() {
		t.announce()
	}
	t.trouble = err
	t.keepUp(false)
	return nil
}

// stampNow returns nil if there is no file.
func (t *Table) stampNow() fs.FileInfo {
	info, err := fs.Stat(t.session.service.store(), t.session.file)
	if err != nil {
		return nil
	}
	return info
}

func sameStamp(a, b fs.FileInfo) bool {
	return a != nil && b != nil && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// followRules sees whether the rule files differ from the game's copies, unless it has lately.
func (t *Table) followRules() {
	if time.Since(t.rulesSeen) < lookAtRulesEvery {
		return
	}
	t.rulesSeen = time.Now()
	if changed := t.session.game.ChangedFiles(); !slices.Equal(changed, t.rulesChanged) {
		t.rulesChanged = changed
		t.announce()
	}
}

// keepUp moves the table to the session's position, if that is another. If the game has only
// grown, the seats keep what they have of its log.
func (t *Table) keepUp(onlyGrown bool) {
	contents := t.session.contents
	if contents == nil {
		return // the file has the last word, and follow will ask it
	}
	moved := !bytes.Equal(contents, t.contents)
	t.contents = contents
	if u := t.underWay; u != nil && (moved || u.game != t.session.game) {
		t.drop(nil, diag.GameMovedOn.Refusef("the game was changed while this command waited, so it was given up."))
	}
	if !moved {
		return
	}
	t.position = rand.Text() // a count would come round again after an undo, or when the program is started again
	for _, seat := range t.seats {
		seat.moveOn(onlyGrown)
	}
	if !onlyGrown {
		t.rulesSeen = time.Time{}
	}
	t.announce()
}

// announce wakes those who watch. Each then sees whether its own screen differs.
func (t *Table) announce() {
	t.version++
	close(t.changed)
	t.changed = make(chan struct{})
}

// change calls do with the file locked, and the table at the position that it holds.
func (t *Table) change(ctx context.Context, seat *tableSeat, do func() error) error {
	if t.trouble != nil {
		return fileTrouble(seat.view, t.trouble)
	}
	reached := false
	err := t.session.change(ctx, func() error {
		reached = true
		t.keepUp(false)
		err := do()
		t.stamp = t.stampNow()
		return err
	})
	if reached {
		return err
	}
	t.stamp = nil // it may have been damaged since the last look
	if t.follow(ctx) == nil && t.trouble != nil {
		return fileTrouble(seat.view, t.trouble)
	}
	return err
}

// Watch sends a seat its screen, and again whenever that differs, until ctx is cancelled or send fails.
// A slow send holds nobody else up, and is next given only the latest screen.
func (t *Table) Watch(ctx context.Context, seat string, send func(*Screen) error) error {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	var sent []byte
	for {
		screen, changed, err := t.look(ctx, seat)
		if err != nil {
			return err
		}
		if !bytes.Equal(screen.JSON(), sent) {
			if err := send(screen); err != nil {
				return err
			}
		}
		sent = screen.JSON()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		case <-ticker.C:
		}
	}
}

// With lends do the game in a seat's view, and the screens follow whatever it changes. They wait for it,
// so what may be slow, as odds are, should open a Session of its own. Do must not keep the Session, or use the Table.
func (t *Table) With(ctx context.Context, seat string, do func(*Session) error) error {
	return t.at(ctx, seat, func(seat *tableSeat) error {
		if t.trouble != nil {
			return fileTrouble(seat.view, t.trouble)
		}
		lent := *t.session
		lent.view = seat.view
		defer func() {
			t.session.game = lent.game
			t.session.contents = lent.contents
			t.keepUp(false)
		}()
		return do(&lent)
	})
}

// Undo takes back the last command, if the seat may, and has seen the position that it led to.
func (t *Table) Undo(ctx context.Context, seat, position string) error {
	return t.at(ctx, seat, func(seat *tableSeat) error {
		if err := mayPlay(seat.view); err != nil {
			return err
		}
		return t.change(ctx, seat, func() error {
			if err := t.readyAt(position); err != nil {
				return err
			}
			if _, err := t.session.game.UndoContext(ctx, seat.view); err != nil {
				return err
			}
			if err := t.session.save(); err != nil {
				return err
			}
			t.keepUp(false)
			return nil
		})
	})
}

// readyAt refuses what comes from a stale screen, or while a command waits. It tells no more than every screen does.
func (t *Table) readyAt(position string) error {
	switch {
	case position != t.position:
		return diag.GameMovedOn.Refusef("the game has moved on. See what has happened, and then try again.")
	case t.underWay != nil:
		return diag.GameInUse.Refusef("another command is under way. Try again when it has finished.")
	}
	return nil
}
