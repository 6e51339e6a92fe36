package machine

import (
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// EventKind says what an Event reports.
type EventKind string

// The kinds of event. The last three are the rules' output, and the rest are the working.
const (
	HeadingEvent  EventKind = "heading"  // a rule with a title begins
	DiceEvent     EventKind = "dice"     // a throw
	ModifierEvent EventKind = "modifier" // something added to a throw or a total
	LookupEvent   EventKind = "lookup"   // a table's row or a ladder's rung
	ChoiceEvent   EventKind = "choice"   // a decision
	NoteEvent     EventKind = "note"     // any other step
	ResultEvent   EventKind = "result"   // what the rule with the heading gave
	SayEvent      EventKind = "say"
	TableEvent    EventKind = "table"
	GridEvent     EventKind = "grid"
)

// An Event is one line of the working, or one piece of output.
type Event struct {
	Kind   EventKind `json:"kind"`
	Depth  int       `json:"depth"` // how many headings it is under
	Text   string    `json:"text"`
	Amount string    `json:"amount,omitempty"` // what stands in the column to the right
	Dice   []int     `json:"dice,omitempty"`
	// Face is what a die with faces of its own showed. Unless that is a whole number, Dice holds its place.
	Face string `json:"face,omitempty"`

	// A table's headings and rows. A grid's first column holds the values down its side.
	Headings []string   `json:"headings,omitempty"`
	Rows     [][]string `json:"rows,omitempty"`
	Numeric  []bool     `json:"numeric,omitempty"` // the columns that hold numbers

	Audience
	// Guarded says that a secret may have gone into this result, so that only the umpire sees it.
	Guarded bool `json:"-"`
	Gist    Gist `json:"-"`
}

// IsOutput reports whether the rules said or showed this, so that it is not just working.
func (e *Event) IsOutput() bool {
	return e.Kind == SayEvent || e.Kind == TableEvent || e.Kind == GridEvent
}

// An Audience is who may see something, besides the umpire.
type Audience struct {
	Secret bool   `json:"secret,omitempty"`
	Side   string `json:"side,omitempty"` // empty for a secret of the umpire's alone
}

// Includes reports whether a side may see. With no side, it reports whether everyone may.
func (a Audience) Includes(side string) bool {
	return !a.Secret || side != "" && names.Loose(side) == names.Loose(a.Side)
}

// A Watcher turns what a machine does into events. A nil Watcher ignores everything.
type Watcher struct {
	Events  []Event
	Dropped int // lines of working that were past the limit
	// Rules, if it is not nil, is asked whether a heading needs the name of its part.
	Rules *ir.Program
	Namer Namer // may be nil

	muted     int
	secrets   int // how many secret blocks have been entered
	headings  []heading
	depth     int
	lookups   []int // the lines that wait for a table's result
	audiences []Audience

	inProcedure bool
}

type heading struct {
	rule    *ir.Func
	text    string
	shown   bool
	secrets int // how many had been entered before it
}

// A notice is something that code tells a Watcher.
type notice int32

const (
	enter notice = iota
	leave
	tell
	mute
	unmute
	hide
	unhide
)

// Audience returns who may see what is happening now.
func (w *Watcher) Audience() Audience {
	if w == nil || len(w.audiences) == 0 {
		return Audience{}
	}
	return w.audiences[len(w.audiences)-1]
}

// Heading returns the innermost heading, such as "Time delay: III Corps", or "".
// If that names no record, it is given the nearest one that does.
func (w *Watcher) Heading() string {
	if w == nil || len(w.headings) == 0 {
		return ""
	}
	inner := w.headings[len(w.headings)-1]
	if subject := w.Subject(); subject != "" {
		return inner.rule.Title + ": " + subject
	}
	return inner.text
}

// Subject returns the records in the innermost heading that names any, or "".
func (w *Watcher) Subject() string {
	for _, outer := range slices.Backward(w.headings) {
		if _, subject, named := strings.Cut(outer.text, outer.rule.Title+": "); named {
			return subject
		}
	}
	return ""
}

// listening reports whether a line of working would be kept, and counts it if it is past the limit.
func (w *Watcher) listening() bool {
	if w == nil || w.muted > 0 {
		return false
	}
	if len(w.Events) >= limit.Working {
		w.Dropped++
	}
	return w.Dropped == 0
}

func (w *Watcher) add(e Event) {
	e.Depth, e.Audience = w.depth, w.Audience()
	e.Gist.InProcedure = w.inProcedure
	if len(w.Events) == cap(w.Events) { // append would grow a long slice by only a quarter, and events are large to move
		w.Events = slices.Grow(w.Events, len(w.Events))
	}
	w.Events = append(w.Events, e)
}

// Hid reports whether any secret block has been entered.
func (w *Watcher) Hid() bool { return w.secrets > 0 }

// Settled returns how many of the events are complete, so that they can be shown while the rules run on.
func (w *Watcher) Settled() int {
	for _, line := range w.lookups {
		if line >= 0 {
			return line
		}
	}
	return len(w.Events)
}

func (m *Machine) notify(in *instruction) error {
	w, heap, args := m.watcher(), m.world.Heap, m.Args()
	if w == nil {
		return nil
	}
	before := len(w.Events)
	switch notice(in.to) {
	case enter:
		w.enter(heap, m.top().proc.Func, args)
	case leave:
		w.leave(heap, args[0])
	case mute:
		w.muted++
	case unmute:
		w.muted--
	case hide:
		w.hide(args[0].Text())
	case unhide:
		w.audiences = w.audiences[:len(w.audiences)-1]
	case tell:
		if err := w.tell(heap, in.node, args); err != nil {
			return err
		}
	}
	for _, e := range w.Events[before:] { // what is kept must be paid for, or a loop could fill the memory
		m.Steps -= e.size()
	}
	return nil
}

func (e *Event) size() int64 {
	size := len(e.Text) / 16
	if e.IsOutput() {
		size += 20 // an Event is some 300 bytes before its text
	}
	for _, row := range e.Rows {
		for _, cell := range row {
			size += 1 + len(cell)/16
		}
	}
	return int64(size)
}

// hide opens a secret block, which can only narrow who sees.
func (w *Watcher) hide(side string) {
	w.secrets++
	if !w.Audience().Includes(side) {
		side = ""
	}
	w.audiences = append(w.audiences, Audience{true, side})
}

func (w *Watcher) enter(heap value.Heap, rule *ir.Func, args []value.Value) {
	h := heading{rule: rule, text: rule.Title, secrets: w.secrets}
	var records []string
	for i, p := range rule.Params {
		if p.Type.Kind == value.RecordKind {
			records = append(records, names.Short(w.print(heap, p.Type, args[i])))
		}
	}
	if len(records) > 0 {
		h.text += ": " + strings.Join(records, ", ")
	}
	opensPart := w.needsPart(rule)
	if opensPart {
		h.text = rule.Part + ": " + h.text
	}
	// Modifiers to a throw are listed with it, under its heading.
	inline := rule.Kind == ir.ModifiersKind && len(w.headings) > 0 && w.headings[len(w.headings)-1].rule.Kind != ir.ProcedureKind
	if n := len(w.headings); n > 0 && w.headings[n-1].text == h.text && w.headings[n-1].rule.Name == rule.Name && w.headings[n-1].rule != rule {
		inline = true // a variant's rule is calling the one that it replaces
	}
	if h.shown = !inline && w.listening(); h.shown {
		gist := headingGist(heap, rule, args)
		gist.OpensPart = opensPart
		w.add(Event{Kind: HeadingEvent, Text: h.text, Gist: gist})
		w.depth++
	}
	w.headings = append(w.headings, h)
}

func (w *Watcher) leave(heap value.Heap, result value.Value) {
	h := w.headings[len(w.headings)-1]
	if w.headings = w.headings[:len(w.headings)-1]; !h.shown {
		return
	}
	before := len(w.Events)
	switch t := h.rule.Result; {
	case t.Kind == value.NothingKind || h.rule.Chart != nil || h.rule.Kind == ir.ArrivalKind && t == value.YesNo || !w.listening():
	case h.rule.Kind == ir.ModifiersKind:
		w.add(Event{Kind: ResultEvent, Text: "Total", Amount: value.Signed(t, result)})
	case h.rule.Kind == ir.ArrivalKind:
		w.add(Event{Kind: ResultEvent, Text: "turn " + heap.Print(t, result)})
	default:
		if text, last := w.Describe(heap, t, result), w.Events[len(w.Events)-1]; !w.gave(last, text) {
			w.add(Event{Kind: ResultEvent, Text: text})
		}
	}
	if w.depth--; len(w.Events) > before {
		w.Events[before].Guarded = w.secrets > h.secrets
	}
}

// gave reports whether the last line under a heading has already said its result.
func (w *Watcher) gave(last Event, result string) bool {
	only := len(w.Events) > 1 && w.Events[len(w.Events)-2].Depth < w.depth
	return last.Kind == DiceEvent && only && last.Amount == result || last.Kind == LookupEvent && strings.HasSuffix(last.Text, ": "+result)
}

func (w *Watcher) tell(heap value.Heap, n *ir.Node, args []value.Value) error {
	switch {
	case w.muted > 0:
	case n.Style == ir.Say:
		w.add(Event{Kind: SayEvent, Text: w.told(heap, args[0])})
	case n.Style == ir.Table:
		table := tableEvent(heap, n, args)
		table.Text = w.told(heap, args[0])
		w.tellApart(heap, &table, n.Args[2].Type.Item.Record.Fields, args[2].Items())
		w.add(table)
	case n.Style == ir.Grid:
		grid, err := gridEvent(heap, n, args)
		if err != nil {
			return err
		}
		grid.Text = w.told(heap, args[0])
		w.add(grid)
	case n.Axis != nil:
		w.lookup(heap, n, args[0])
	case !w.listening():
	case n.Style == ir.Term:
		w.add(Event{Kind: ModifierEvent, Text: w.told(heap, args[0]), Amount: value.Signed(n.Args[1].Type, args[1])})
	default:
		w.add(Event{Kind: NoteEvent, Text: w.told(heap, args[0]), Gist: w.remarkGist(heap, n, args)})
	}
	return nil
}

// lookup writes a table's line in two parts, so that any dice in its cells come after it.
// A table with no title and no dice is only a helper, and is not shown.
func (w *Watcher) lookup(heap value.Heap, n *ir.Node, v value.Value) {
	rule := n.Axis.Owner
	if rule.Title == "" && rule.Effects&ir.Throws == 0 {
		return
	}
	if n.Style == ir.Found {
		line := -1
		if w.listening() {
			line = len(w.Events)
			w.add(Event{Kind: LookupEvent, Text: v.Text(), Gist: Gist{Name: v.Text()}})
		}
		w.lookups = append(w.lookups, line)
		return
	}
	line := w.lookups[len(w.lookups)-1]
	if w.lookups = w.lookups[:len(w.lookups)-1]; line < 0 || len(rule.Chart.Cells[0]) == 0 {
		return
	}
	result, headings := w.Describe(heap, rule.Result, v), rule.Chart.Headings
	if rule.Result.IsAmount() && rule.Chart.Across == nil && len(headings) == 2 && !slices.Contains([]string{"", "result"}, names.Fold(headings[1])) {
		result = headings[1] + " " + result
	}
	result = result[:min(len(result), 4096)]
	w.Events[line].Text += ": " + result
	w.Events[line].Gist.Value = result
}

// Describe prints a value in full: a row with all its results, of which the numbers are labelled.
func Describe(heap value.Heap, t *value.Type, v value.Value) string {
	if t.Kind != value.RowKind {
		return heap.Print(t, v)
	}
	var text strings.Builder
	for i, column := range t.Record.Fields {
		cell := heap.Print(column.Type, v.Items()[i])
		switch {
		case cell == "" || cell == "-":
			continue
		case text.Len() == 0:
		case column.Type.Kind == value.TextKind && strings.HasSuffix(text.String(), "."):
			text.WriteString(" ")
		case column.Type.Kind == value.TextKind:
			text.WriteString(". ")
		default:
			text.WriteString(", ")
		}
		if column.Type.Kind != value.TextKind && (i > 0 || column.Type.Kind != value.WordKind) {
			text.WriteString(names.Spaced(column.Title) + " ")
		}
		text.WriteString(cell)
	}
	return text.String()
}

func (w *Watcher) threw(t Throw, n *ir.Node, faces []int, v value.Value) {
	if !w.listening() {
		return
	}
	e := Event{Kind: DiceEvent, Text: t.String(), Amount: value.Heap(nil).Print(n.Type, v), Dice: slices.Clone(faces)}
	e.Gist = Gist{Name: e.Text, Value: e.Amount, Purpose: names.Spaced(n.Text)}
	if n.Text != "" {
		e.Text += " for " + e.Gist.Purpose
	}
	shown := names.Of(faces, strconv.Itoa)
	switch {
	case t.Style == ir.Percent:
		needing := "needing " + strconv.FormatInt(t.Percent, 10) + " or less"
		e.Text += ": " + shown[0] + ", " + needing
		e.Gist.Value = shown[0]
		e.Gist.Detail = needing + ": " + e.Amount
	case t.Style == ir.Faces:
		e.Gist.Detail = strings.Join(value.Heap(nil).PrintAll(value.Number, v.Items()), ", ")
		e.Gist.Value = ""
		e.Text += ": " + e.Gist.Detail
		e.Amount = ""
	case t.Style == ir.Digits:
		e.Text += ": " + strings.Join(shown, " and ")
	case t.Count > 1:
		e.Gist.Detail = strings.Join(shown, " + ")
		e.Text += ": " + e.Gist.Detail
	}
	w.add(e)
}

func (w *Watcher) chose(heap value.Heap, c Choice, v value.Value, byDefault bool) {
	if !w.listening() {
		return
	}
	text := c.Prompt
	if !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, ":") {
		text += ":"
	}
	if text += " " + w.print(heap, c.Type, v); byDefault {
		text += " (default)"
	}
	w.add(Event{Kind: ChoiceEvent, Text: text})
}
