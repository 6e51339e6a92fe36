package interp

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/machine"
)

// A View is whose eyes a game is seen through. The zero View is the umpire's, who sees everything.
//
// Any other may run only titled procedures, with plain values, and is given no odds, state or result.
type View struct {
	limited bool
	shared  bool
	side    string
}

// Public returns the view of what everyone may see.
func Public() View { return View{limited: true} }

// Shared returns the view for players who take turns at one screen. It is limited as Public
// is, but is given each side's events and prompts, and must show them to that side alone.
func Shared() View { return View{limited: true, shared: true} }

const umpire = "umpire"

// HasSecrets reports whether the rules have a `secret` block, or had one before a reload, so that views differ.
func (g *Game) HasSecrets() bool {
	for chapter := g.chapter; chapter != nil; chapter = chapter.Previous {
		if chapter.Start.Program.Secrets {
			return true
		}
	}
	return false
}

// IsUmpire reports whether v sees everything.
func (v View) IsUmpire() bool { return !v.limited }

// Side returns the side whose view it is, or "".
func (v View) Side() string { return v.side }

// String returns "umpire", the side, or "everyone".
func (v View) String() string {
	switch {
	case !v.limited:
		return umpire
	case v.side == "":
		return "everyone"
	}
	return v.side
}

func (v View) sees(a machine.Audience) bool {
	return !v.limited || a.Includes(v.side) || v.shared && a.Side != ""
}

// missesAny reports whether something that was watched may have been kept from v.
func (v View) missesAny(w *machine.Watcher) bool {
	return w.Hid() && w.Dropped > 0 || slices.ContainsFunc(w.Events, func(e Event) bool { return !e.Includes(v.side) })
}

// filter returns the events that v may see. A command's own result, and any that a secret went into, are left out.
func (v View) filter(events []Event) []Event {
	if !v.limited {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool {
		return !v.sees(e.Audience) || e.Kind == ResultEvent && (e.Depth <= 1 || e.Guarded)
	})
}

// meddles reports whether a side's command was all another side's secret, as an order to the
// enemy's troops is. It would otherwise change the game with nothing to show for it.
func (v View) meddles(events []Event) bool {
	theirs := func(e Event) bool { return e.Side != "" && !v.sees(e.Audience) }
	return v.side != "" && slices.ContainsFunc(events, theirs) && onlyHeadings(v.filter(events))
}

func onlyHeadings(events []Event) bool {
	return !slices.ContainsFunc(events, func(e Event) bool { return e.Kind != HeadingEvent })
}

func meddling() error {
	return diag.NotYours.Refusef("all that this does is another side's secret. Leave it to that side, or to the umpire.")
}

// censor takes out of a command's failure whatever v may not see. Audience is who could see the step that failed.
func (v View) censor(err error, audience machine.Audience) error {
	problem := diag.At(source.Span{}, err)
	switch {
	case !v.limited, problem.Harmless:
		return err
	case problem.Severity == diag.Refusal && (audience.Includes(v.side) || v.sees(audience) && v.shared):
		bare := problem.Code.Refusef("%s", problem.Message)
		bare.For = audience.Side
		return bare
	case problem.Severity == diag.Refusal:
		return diag.HiddenFault.Refusef("the reason is not yours to see. The umpire can see it.").Offer(diag.BeUmpire, "")
	case problem.Usage && audience.Includes(v.side):
		return v.censorTyping(err)
	case problem.Usage:
		return diag.HiddenFault.Usagef("the dice or answers given do not fit a secret part of the rules").
			Hintf("Give them as that side, or as the umpire.")
	}
	return diag.HiddenFault.Problem("the rules ran into an error, and nothing was changed").
		Hintf("It may give a secret away, so only the umpire can see it.").
		Offer(diag.BeUmpire, "")
}

// censorTyping takes the suggestions out of mistakes in a command, since they may name the other side's troops.
func (v View) censorTyping(err error) error {
	if !v.limited || err == nil {
		return err
	}
	var list diag.List
	for _, d := range diag.From(err) {
		if d.Naming {
			bare := d.Code.Errorf(d.Span, "%s", d.Message).Hintf("Check its name. If two share one, write SIDE/NAME.")
			bare.Usage = d.Usage
			d = bare
		}
		list.Add(d)
	}
	return list
}
