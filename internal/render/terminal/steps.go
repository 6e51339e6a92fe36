package terminal

import (
	"strings"

	"charm.land/lipgloss/v2"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// mostTagged is the longest secret whose lines are each tagged. A longer one has a banner.
const mostTagged = 2

// Steps writes some of the short working.
func (w *Working) Steps(steps []render.Step) {
	for i := range steps {
		s := &steps[i]
		if s.Kind == render.TreeStep {
			w.tree(s.Working)
			w.drawn = nil
			continue
		}
		w.step(s, w.introduce(steps[i:]))
		w.drawn = s
		w.lookup = ""
		w.last = &interp.Event{Depth: s.Depth}
		if n := len(s.Working); n > 0 && s.Working[n-1].Kind == interp.ResultEvent {
			w.last = &s.Working[n-1] // which Result need not repeat
		}
	}
}

// introduce writes any blank line and banner that go before the first of some steps, and returns any tag for its line.
func (w *Working) introduce(steps []render.Step) (tag string) {
	s := steps[0]
	audience := audienceOf(s)
	if w.drawn == nil || !w.drawn.SameAudience(s) {
		w.tagged = 0
	}
	switch {
	case !w.MarkSecrets:
	case s.Secret && !w.banner.Secret && isBrief(steps, mostTagged-w.tagged):
		w.tagged++
		tag = w.Paint(Private, "["+strings.TrimPrefix(render.AudienceLabel(audience), "for ")+"]") + " "
		audience = &interp.Event{}
	case s.Kind == render.HeadingStep && !s.Secret && headsOneSecret(steps):
		if w.banner.Secret || !isBrief(steps[1:], mostTagged) {
			audience = audienceOf(steps[1]) // so that the heading needs no banner of its own
		}
	}
	afterSection := w.drawn != nil && w.drawn.Depth > 0
	afterSaying := w.drawn == nil || w.drawn.Kind != render.ThrowStep
	w.begin(audience, isShown(s), s.Depth == 0 && (afterSection || s.Kind == render.HeadingStep && afterSaying))
	return tag
}

// headsOneSecret reports whether all that is under the first step is for one side, or for the umpire.
func headsOneSecret(steps []render.Step) bool {
	under := steps[1:]
	for i, s := range under {
		if s.Depth <= steps[0].Depth {
			return i > 0
		}
		if !s.Secret || !s.SameAudience(under[0]) {
			return false
		}
	}
	return len(under) > 0
}

func audienceOf(s render.Step) *interp.Event {
	var e interp.Event
	e.Secret = s.Secret
	e.Side = s.Side
	return &e
}

func isShown(s render.Step) bool { return s.Output != nil && s.Output.Kind != interp.SayEvent }

// isBrief reports whether the first step's audience has no more than some lines running, and no table.
func isBrief(steps []render.Step, lines int) bool {
	for i, s := range steps {
		if !s.SameAudience(steps[0]) {
			break
		}
		if i >= lines || isShown(s) {
			return false
		}
	}
	return true
}

func (w *Working) step(s *render.Step, tag string) {
	indent := w.Indent + strings.Repeat("  ", min(s.Depth, deepest))
	start := indent + tag
	switch {
	case isShown(*s):
		w.shown(s.Output)
	case s.Kind == render.OutputStep:
		w.Line(start, render.Clean(s.Output.Text))
	case s.Kind == render.HeadingStep:
		w.Line(start, w.Paint(Strong, s.Title))
	case s.Kind == render.ChoiceStep:
		w.Line(start, w.Paint(Faint, s.Title))
	case s.Kind == render.ResultStep:
		w.Line(start, "Result: ", w.Paint(Good, s.Result))
	case s.Kind == render.ThrowStep:
		w.hanging(indent, tag+render.Clean(s.Caption())+w.Paint(Accent, s.Reckoning())+w.Paint(Good, s.Outcome()))
	default:
		w.Line(start, render.Clean(s.Title))
	}
}

// hanging writes a line of safe text. A terminal that is too narrow for it has it broken between words.
func (s Screen) hanging(indent, text string) {
	const hang, narrowest = "    ", 20
	room := s.Width - len(indent)
	if room < narrowest || render.Width(text) <= room {
		s.Line(indent, text)
		return
	}
	for i, line := range strings.Split(lipgloss.Wrap(text, room-len(hang), ""), "\n") {
		s.Line(indent, strings.Repeat(hang, min(i, 1)), line)
	}
}
