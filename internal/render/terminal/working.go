package terminal

import (
	"slices"
	"strings"

	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A Working writes events as an umpire would say them. It can be given them a few at a time.
type Working struct {
	Screen
	Indent string
	// MarkSecrets says who may see each part, for a reader who sees them all.
	MarkSecrets bool
	// Short gives each throw in a procedure one line, in place of the full tree.
	Short bool

	condenser render.Condenser
	banner    interp.Event // an event for the audience that the last banner named
	drawn     *render.Step // the last, while the short working is being written
	tagged    int          // how many lines running have been tagged with the audience of that step

	last    *interp.Event
	lookup  string // the last table's line, while only the dice in its cells have followed
	pending bool   // a blank line is owed
}

// amountColumn is where a column of amounts ends, unless a long line pushes it along.
const amountColumn = 28

// deepest is the most headings that are indented, so that a deep recursion stays on the page.
const deepest = 20

// Write writes some events.
func (w *Working) Write(events []interp.Event) { w.WriteUpTo(events, render.Finished) }

// WriteUpTo writes the events that come before a pause.
func (w *Working) WriteUpTo(events []interp.Event, pause render.Pause) {
	if w.Short {
		w.Steps(w.condenser.Add(events, pause))
	} else {
		w.tree(events)
	}
}

// WriteInFull writes the last events of a command as the full tree.
func (w *Working) WriteInFull(events []interp.Event) {
	w.Write(nil) // any throw that has been kept back
	w.tree(events)
}

// tree writes every event, indented under its heading.
func (w *Working) tree(events []interp.Event) {
	width := 0
	for i := 0; i < len(events); i++ {
		e := &events[i]
		if i == 0 || events[i-1].Depth != e.Depth {
			width = amountWidth(events[i:])
		}
		w.separate(e)
		if next := i + 1; e.Kind == interp.HeadingEvent && next < len(events) && isBareResult(&events[next], e) {
			w.Line(w.indent(e), w.Paint(Strong, e.Text), " = ", w.Paint(Good, events[next].Text))
			i++
		} else {
			w.event(e, width)
		}
		w.last = &events[i]
		if e.Kind == interp.LookupEvent && e.Depth <= 1 {
			w.lookup = e.Text
		} else if e.Kind != interp.DiceEvent {
			w.lookup = ""
		}
	}
}

// amountWidth lines up the amounts of the first events, as far as they are of one depth.
func amountWidth(events []interp.Event) int {
	const widest = 70
	width := amountColumn
	for _, e := range events {
		if e.Depth != events[0].Depth {
			break
		}
		if own := render.Width(e.Text) + 2 + render.Width(e.Amount); e.Amount != "" && own <= widest {
			width = max(width, own)
		}
	}
	return width
}

func (w *Working) separate(e *interp.Event) {
	shown := e.Kind == interp.TableEvent || e.Kind == interp.GridEvent
	before := interp.Event{}
	if w.last != nil {
		before = *w.last
	}
	atTop := e.Depth == 0 && (e.Kind == interp.HeadingEvent || before.Depth > 0)
	w.begin(e, shown, atTop)
}

// begin writes any blank line and banner that go before something, which is for the audience of e.
func (w *Working) begin(e *interp.Event, shown, apart bool) {
	turned := w.MarkSecrets && e.Audience != w.banner.Audience
	if w.last != nil && (w.pending || shown || turned || apart) {
		w.Line()
	}
	w.pending = shown
	if turned {
		w.banner.Audience = e.Audience
		w.Line(w.Indent, w.Paint(Private, "── "+render.AudienceLabel(e)+" ──"))
	}
}

// isBareResult reports whether e is all that there is under a heading, and fits on its line.
func isBareResult(e, heading *interp.Event) bool {
	return e.Kind == interp.ResultEvent && e.Amount == "" && e.Depth > heading.Depth && e.Audience == heading.Audience
}

func (w *Working) indent(e *interp.Event) string {
	return w.Indent + strings.Repeat("  ", min(e.Depth, deepest))
}

func (w *Working) event(e *interp.Event, width int) {
	indent := w.indent(e)
	switch {
	case e.Kind == interp.TableEvent || e.Kind == interp.GridEvent:
		w.shown(e)
	case e.Kind == interp.HeadingEvent:
		w.Line(indent, w.Paint(Strong, e.Text))
	case e.Amount != "":
		text := render.Clean(e.Text) + "  "
		w.Line(indent, text, render.Pad(text+e.Amount, width), w.Paint(Accent, e.Amount))
	case e.Kind == interp.ResultEvent:
		w.Line(indent, "= ", w.Paint(Good, e.Text))
	case e.Kind == interp.LookupEvent:
		w.Line(indent, w.Paint(Good, e.Text))
	case e.Kind == interp.ChoiceEvent:
		w.Line(indent, w.Paint(Faint, e.Text))
	default:
		w.Line(indent, render.Clean(e.Text))
	}
}

func (w *Working) shown(e *interp.Event) {
	if e.Text != "" {
		w.Line(w.Indent, w.Paint(Strong, e.Text))
	}
	switch {
	case len(e.Rows) == 0:
		w.Line(w.Indent, "  none")
	case e.Kind == interp.GridEvent:
		w.Grid(w.Indent, e.Headings, e.Rows)
	default:
		w.Table(w.Indent+"  ", e.Headings, e.Rows, e.Numeric)
	}
}

// Result writes a command's value, unless the last line of the working has just given it.
func (w *Working) Result(summary string) {
	last := w.last
	switch {
	case summary == "":
	case last == nil:
		w.Line(render.Clean(summary))
	case givesResult(last, summary):
	case strings.HasSuffix(w.lookup, " "+summary):
	case w.drawn != nil && w.drawn.Depth == 0 && w.drawn.Kind == render.ThrowStep && w.drawn.Result == summary:
	default:
		if w.pending || last.Depth > 0 {
			w.Line()
		}
		w.Line("Result: ", w.Paint(Good, summary))
	}
}

// givesResult reports whether an event is a command's own result, and reads as its summary does.
func givesResult(e *interp.Event, summary string) bool {
	readings := []string{e.Text, strings.TrimPrefix(e.Text, "turn "), strings.TrimPrefix(e.Amount, "+")}
	return e.Depth == 1 && e.Kind == interp.ResultEvent && slices.Contains(readings, summary)
}

// PlainWorking returns steps as the lines that a Working without colour writes.
func PlainWorking(steps []render.Step, markSecrets bool) []string {
	var text strings.Builder
	working := Working{Screen: Screen{Out: &text}, MarkSecrets: markSecrets}
	working.Steps(steps)
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' })
}
