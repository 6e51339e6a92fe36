package service

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

// This file decides who may see or do what. The engine takes a view wherever it can filter: in
// running, the log, undo, reload and the catalog. What it cannot filter is the umpire's alone,
// and the rest of this package reaches that only through asUmpire and umpireFacts.

// viewOf returns the view of a side, or of "umpire". With neither, a saved game keeps its secrets,
// and so does a game that follows from one.
func (s *Session) viewOf(as string) (interp.View, error) {
	switch {
	case as != "":
		return s.game.View(as)
	case (s.file != "" || s.service.namesGame(s.source.Scenario)) && s.game.HasSecrets():
		return interp.Public(), nil
	}
	return interp.View{}, nil
}

// asUmpire returns the game for something that could give any secret away, such as its odds or its examples.
func (s *Session) asUmpire() (*interp.Game, error) {
	if err := s.MayWeigh(); err != nil {
		return nil, err
	}
	return s.game, nil
}

// MayWeigh returns the refusal that Odds would give, so that a front end need not gather a question in vain.
func (s *Session) MayWeigh() error {
	if s.view.IsUmpire() {
		return nil
	}
	return diag.UmpiresCommand.Refusef("only the umpire may do this, since it could give secrets away.").Offer(diag.BeUmpire, "")
}

// mayFollow decides whether a view may start a game from a saved one, all of whose armies the new game will hold.
// The same rules keep them as secret as they were. Other rules or settings could show them to anyone.
func mayFollow(last *interp.Game, src Source, rules *lang.Rules, as string) error {
	view, err := last.View(as)
	umpire := as != "" && err == nil && view.IsUmpire()
	if umpire || !last.HasSecrets() || last.PlayedBy(rules) && len(src.Set)+len(src.Choose) == 0 {
		return nil
	}
	const why = "only the umpire may take the armies of %s to other rules or settings, which could give secrets away."
	return diag.UmpiresCommand.Refusef(why, src.Scenario).Offer(diag.BeUmpire, "")
}

// Facts are what only the umpire is told of a game. Any other view is given none.
type Facts struct {
	State    map[string]Value `json:"state,omitzero"`
	Settings map[string]Value `json:"settings,omitzero"`
}

func (s *Session) umpireFacts() Facts {
	if !s.view.IsUmpire() {
		return Facts{}
	}
	return Facts{State: s.game.State(), Settings: s.game.Settings()}
}

// Seed returns the seed of the game's dice, or nil in a view that could foresee throws with it.
func (s *Session) Seed() *uint64 {
	if !s.view.IsUmpire() {
		return nil
	}
	return new(s.game.Seed())
}

// mayRun reports whether the view may run something.
func (s *Session) mayRun(e Entry) bool { return e.IsCommand() || e.IsRule() && s.view.IsUmpire() }

// lastingView returns the view of what may stay on the screen, or go into a file.
// On a shared screen, that is only what is public.
func (s *Session) lastingView() interp.View {
	if s.view == interp.Shared() {
		return interp.Public()
	}
	return s.view
}

// lasting returns those of a command's events that may stay on the screen.
func (s *Session) lasting(events []Event) []Event {
	shared := s.view == interp.Shared()
	return slices.DeleteFunc(append([]Event{}, events...), func(e Event) bool { return shared && e.Secret })
}

// showsTrail reports whether the working up to a failure may be shown. It may hold the cause, which is the umpire's.
func (s *Session) showsTrail() bool { return s.view.IsUmpire() }

// A Viewpoint tells a front end whose eyes it has, so that it can find the right words. It grants nothing.
type Viewpoint struct {
	// Name is "umpire", a side or "everyone".
	Name string
	// Side is the side, if it is one.
	Side string
	// Shared says that the players take turns at one screen, so a command's events go through a Curtain.
	Shared bool
	// PublicOnly says that results leave out every secret.
	PublicOnly bool
	// Expressions says that any rule or expression may be typed, and not only commands.
	Expressions bool
	// Differs says that some view would see more or less than this one.
	Differs bool
}

// Viewpoint describes the session's view.
func (s *Session) Viewpoint() Viewpoint { return s.viewpoint(s.view) }

func (s *Session) viewpoint(view interp.View) Viewpoint {
	return Viewpoint{
		Name:        view.String(),
		Side:        view.Side(),
		Shared:      view == interp.Shared(),
		PublicOnly:  !view.IsUmpire() && view.Side() == "",
		Expressions: view.IsUmpire(),
		Differs:     s.game.HasSecrets(),
	}
}

// A Seat is a view that a session can move to. Only a front end whose users are trusted with the file
// may offer one: they could read it anyway.
type Seat struct {
	Viewpoint
	view interp.View
}

// SeatOf returns the seat of a side, or of "umpire".
func (s *Session) SeatOf(side string) (Seat, error) {
	view, err := s.game.View(side)
	return s.seat(view), err
}

// TableSeat returns the seat of everyone at the table. They share secrets only on a screen that can be cleared.
func (s *Session) TableSeat(canClear bool) Seat {
	switch {
	case !s.game.HasSecrets():
		return s.seat(interp.View{})
	case canClear:
		return s.seat(interp.Shared())
	}
	return s.seat(interp.Public())
}

func (s *Session) seat(view interp.View) Seat { return Seat{s.viewpoint(view), view} }

// Sit changes the view.
func (s *Session) Sit(seat Seat) { s.view = seat.view }

// ShareScreen lets a public view take each side's secrets in turn, behind a Curtain. It leaves any other as it is.
func (s *Session) ShareScreen() {
	if s.view == interp.Public() {
		s.view = interp.Shared()
	}
}

// tableView returns the view of a seat at a Table. Onlookers have the public one, even in a game with no secrets.
func (s *Session) tableView(seat string) (interp.View, error) {
	if seat == "" {
		return interp.Public(), nil
	}
	return s.game.View(seat)
}

// mayPlay refuses onlookers at a Table. The engine would let their view give any side's order, as at a shared screen.
func mayPlay(view interp.View) error {
	if view == interp.Public() {
		return diag.NotYours.Refusef("onlookers can only watch. Ask the umpire for a side's link.")
	}
	return nil
}

// mayGiveUp reports whether a view may drop a command that waits.
func mayGiveUp(view, giver interp.View) bool { return view.IsUmpire() || view == giver }

// fileTrouble returns what a view at a Table is told when the game's file cannot be used. The reason may quote it.
func fileTrouble(view interp.View, err error) error {
	if view.IsUmpire() {
		return err
	}
	return diag.HiddenFault.Problem("the game's file cannot be used just now, and nothing was changed").
		Hintf("The umpire's screen says why.")
}

// isGuest reports whether a side's name gives only that side's view. One that is called "Umpire" would give all.
func (s *Session) isGuest(side string) bool {
	view, err := s.game.View(side)
	return err == nil && view.Side() != ""
}
