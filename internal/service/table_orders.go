package service

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// An underWay is the command that a Table is playing.
type underWay struct {
	*interp.Pending
	game  *interp.Game
	giver *tableSeat
	order Order
	// prompt names the prompt at hand. To a giver who is not asked, id stands for them all, or they could be counted.
	prompt, id string
}

// A receipt is what came of a request, kept in case it is sent again.
type receipt struct {
	request string
	outcome *Outcome
}

// receiptsKept is how many a seat has. An older order is refused for its position, and an older reply for its prompt.
const receiptsKept = 64

func (o Order) request() string { return fmt.Sprintf("order %q %q %q", o.ID, o.What, o.Args) }
func (r Reply) request() string { return fmt.Sprintf("reply %q %q", r.Prompt, r.Text) }

func (s *tableSeat) recall(request string) *Outcome {
	for _, r := range slices.Backward(s.receipts) {
		if r.request == request {
			return r.outcome
		}
	}
	return nil
}

func (s *tableSeat) remember(request string, outcome *Outcome) {
	s.receipts = append(s.receipts[max(len(s.receipts)+1-receiptsKept, 0):], receipt{request, outcome})
}

// Order begins a command, and runs it to its first prompt or its end. Sent again, it says how far it has got.
func (t *Table) Order(ctx context.Context, seat string, o Order) (outcome *Outcome, err error) {
	err = t.at(ctx, seat, func(seat *tableSeat) error {
		if err := mayPlay(seat.view); err != nil {
			return err
		}
		if u := t.underWay; o.ID != "" && u != nil && u.giver == seat && u.order.request() == o.request() {
			outcome = t.outcome(ctx, u, seat)
			return nil
		}
		if outcome = seat.recall(o.request()); outcome != nil && o.ID != "" {
			return nil
		}
		outcome = nil
		return t.change(ctx, seat, func() error {
			if err := t.readyAt(o.Position); err != nil {
				return err
			}
			outcome = t.begin(steady(ctx), seat, o)
			return nil
		})
	})
	return outcome, err
}

// steady returns a context for what has begun. A phone that drops out must not stop it, and the limit on steps will.
func steady(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }

func (t *Table) begin(ctx context.Context, seat *tableSeat, o Order) *Outcome {
	game := t.session.game
	if seat.outcome != nil {
		seat.outcome = nil
		t.announce()
	}
	pending, err := game.Begin(ctx, interp.Command{
		What: o.What, Args: o.Args, View: seat.view,
		Seated: true, Attended: true, WaitForChoices: true, WaitForDice: o.RealDice,
	})
	if seat.view.IsUmpire() && len(o.Args) > 0 {
		t.session.service.read.add(game.Paths()...) // an argument may have named a spreadsheet
	}
	if err != nil {
		return t.failed(o.ID, err)
	}
	return t.advance(ctx, &underWay{Pending: pending, game: game, giver: seat, order: o, id: rand.Text()}, seat)
}

// Reply answers the prompt that a command waits at, and runs on. One that will not do leaves it waiting.
func (t *Table) Reply(ctx context.Context, seat string, r Reply) (outcome *Outcome, err error) {
	err = t.at(ctx, seat, func(seat *tableSeat) error {
		if outcome = seat.recall(r.request()); outcome != nil {
			return nil
		}
		if err := mayPlay(seat.view); err != nil {
			return err
		}
		return t.change(ctx, seat, func() (err error) {
			if outcome, err = t.reply(steady(ctx), seat, r); err == nil {
				seat.remember(r.request(), outcome)
			}
			return err
		})
	})
	return outcome, err
}

func (t *Table) reply(ctx context.Context, seat *tableSeat, r Reply) (*Outcome, error) {
	u := t.underWay
	if u == nil || r.Prompt != u.prompt && r.Prompt != u.id {
		return nil, notWaiting()
	}
	sight, err := u.SeenBy(ctx, seat.view)
	switch {
	case err != nil:
		return nil, err
	case sight.Prompt == nil:
		return nil, diag.NotYours.Refusef("this is not yours to answer.")
	case r.Prompt != u.prompt:
		return nil, notWaiting()
	}
	if err := sight.Prompt.Reply(r.Text); err != nil && u.Waits() {
		return nil, err
	}
	return t.advance(ctx, u, seat), nil
}

func notWaiting() error {
	return diag.NotWaiting.Refusef("that is no longer being asked. It has been answered, or the command was given up.")
}

// advance notes that a seat's request has brought a command to a prompt or its end, and returns what that seat is told.
func (t *Table) advance(ctx context.Context, u *underWay, seat *tableSeat) *Outcome {
	if u.Waits() {
		u.prompt = rand.Text()
		t.underWay = u
		t.announce()
		return t.outcome(ctx, u, seat)
	}
	if report, _ := u.Report(); report.Recorded { // each seat is told of a failure in its own words
		if err := t.session.save(); err != nil {
			_, _ = u.game.Undo(interp.View{}) // if this fails too, the file has the last word
			t.end(u, seat, t.failed(u.order.ID, err))
			return t.failed(u.idFor(seat), err)
		}
	}
	t.underWay = nil
	t.keepUp(true)
	outcome := t.outcome(ctx, u, u.giver)
	t.end(u, seat, outcome)
	if seat == u.giver {
		return outcome
	}
	return t.outcome(ctx, u, seat)
}

// end clears a command away. Its giver's screen shows the outcome, unless it was their own request that ended it.
func (t *Table) end(u *underWay, by *tableSeat, outcome *Outcome) {
	t.underWay = nil
	u.giver.remember(u.order.request(), outcome)
	if by != u.giver {
		u.giver.outcome = outcome
	}
	t.announce()
}

// drop ends the command that waits, with nothing changed.
func (t *Table) drop(by *tableSeat, why error) {
	t.end(t.underWay, by, t.failed(t.underWay.order.ID, why))
}

// GiveUp drops the command that waits at a prompt, and so changes nothing. The umpire may, and the seat that gave it.
func (t *Table) GiveUp(seat, prompt string) error {
	return t.at(context.Background(), seat, func(seat *tableSeat) error {
		u := t.underWay
		switch {
		case u == nil || prompt != u.prompt && prompt != u.id:
			return notWaiting()
		case !mayGiveUp(seat.view, u.giver.view):
			return diag.NotYours.Refusef("only the umpire, or whoever gave a command, may give it up.")
		case seat == u.giver:
			t.drop(seat, diag.GivenUp.Refusef("you gave this command up, and nothing was changed."))
		default:
			t.drop(seat, diag.GivenUp.Refusef("the umpire gave this command up, and nothing was changed."))
		}
		return nil
	})
}

func (u *underWay) idFor(seat *tableSeat) string {
	if seat != u.giver {
		return ""
	}
	return u.order.ID
}

// outcome returns how far a command has got, as a seat sees it.
func (t *Table) outcome(ctx context.Context, u *underWay, seat *tableSeat) *Outcome {
	sight, err := u.SeenBy(steady(ctx), seat.view)
	if err != nil {
		return t.failed(u.idFor(seat), err)
	}
	if u.Waits() {
		return &Outcome{ID: u.idFor(seat), Working: workingSoFar(sight), Problems: t.problems(nil)}
	}
	outcome := t.failed(u.idFor(seat), sight.Err)
	if sight.Err == nil || seat.view.IsUmpire() { // the working up to a fault may hold its cause
		outcome.Working = render.Lines(render.Condense(sight.Events))
	}
	report, _ := u.Report()
	if report.Recorded {
		outcome.Number = u.game.Commands()
	}
	if seat == u.giver && report.Summary != "" && !slices.ContainsFunc(sight.Events, isOwnResult) {
		result := render.Line{Kind: render.ResultLine, Text: render.Clean(report.Summary)}
		outcome.Working = append(outcome.Working, result)
	}
	return outcome
}

// isOwnResult reports whether an event gives what a whole command came to.
func isOwnResult(e Event) bool { return e.Kind == interp.ResultEvent && e.Depth <= 1 }

// failed returns the outcome of a command that has ended with an error, if there is one, and has no working.
func (t *Table) failed(id string, err error) *Outcome {
	return &Outcome{ID: id, Done: true, Working: []render.Line{}, Problems: t.problems(err)}
}

func (t *Table) problems(err error) []render.DiagnosticJSON {
	return render.DiagnosticsJSON(t.session.service.advised(diag.From(err)))
}

// workingSoFar lays out a command that waits. Only those who are asked may learn whether it is for dice.
func workingSoFar(sight *interp.Sight) []render.Line {
	pause := render.ForChoice
	if sight.Prompt != nil && sight.Prompt.Options == nil {
		pause = render.ForDice
	}
	return render.Lines(new(render.Condenser).Add(sight.Events, pause))
}
