package render

import (
	"slices"
	"strings"

	"rulesrun/interp"
)

// A LineKind says how a Line is drawn.
type LineKind string

// The kinds of line.
const (
	HeadingLine LineKind = "heading"
	ThrowLine   LineKind = "throw"
	ChoiceLine  LineKind = "choice"
	PlainLine   LineKind = "plain"
	ResultLine  LineKind = "result"
	SaidLine    LineKind = "said"
	TableLine   LineKind = "table"
	GridLine    LineKind = "grid"
)

// A Line is a step of the working, or a piece of output, for a screen that can fold things away.
type Line struct {
	Kind  LineKind `json:"kind"`
	Depth int      `json:"depth"`
	// Secret says who may see it, as in "for French only", unless everyone may.
	Secret string `json:"secret,omitempty"`
	// A throw reads as its Text, Reckoning and Outcome, run together. Amount stands to the right of a plain line.
	Text      string `json:"text"`
	Reckoning string `json:"reckoning,omitempty"`
	Outcome   string `json:"outcome,omitempty"`
	Amount    string `json:"amount,omitempty"`
	// Headings, Rows and Numeric are a table's or a grid's, as in an event.
	Headings []string   `json:"headings,omitempty"`
	Rows     [][]string `json:"rows,omitempty"`
	Numeric  []bool     `json:"numeric,omitempty"`
	// Folded is the full working that it stands for.
	Folded []Line `json:"folded,omitempty"`
}

// Lines lays out some of the short working.
func Lines(steps []Step) []Line {
	lines := []Line{}
	for _, s := range steps {
		if s.Kind == TreeStep {
			lines = append(lines, each(s.Working, eventLine)...)
		} else {
			lines = append(lines, stepLine(s))
		}
	}
	return lines
}

func stepLine(s Step) Line {
	line := Line{Kind: PlainLine, Text: Clean(s.Title)}
	switch s.Kind {
	case OutputStep:
		line = eventLine(*s.Output)
	case HeadingStep:
		line.Kind = HeadingLine
	case ChoiceStep:
		line.Kind = ChoiceLine
	case ResultStep:
		line = Line{Kind: ResultLine, Text: Clean(s.Result)}
	case ThrowStep:
		line = Line{Kind: ThrowLine, Text: Clean(s.Caption()), Reckoning: Clean(s.Reckoning())}
		line.Outcome = Clean(s.Outcome())
		line.Folded = folded(s.Working)
	}
	var audience interp.Event
	audience.Secret, audience.Side = s.Secret, s.Side
	line.Secret = secrecy(&audience)
	line.Depth = s.Depth
	return line
}

// folded lays out the working of one step, with the shallowest of it at the margin.
func folded(events []interp.Event) []Line {
	lines := each(events, eventLine)
	if len(lines) == 0 {
		return nil
	}
	margin := slices.MinFunc(lines, func(a, b Line) int { return a.Depth - b.Depth }).Depth
	for i := range lines {
		lines[i].Depth -= margin
	}
	return lines
}

func secrecy(e *interp.Event) string {
	if !e.Secret {
		return ""
	}
	return Clean(AudienceLabel(e))
}

func eventLine(e interp.Event) Line {
	line := Line{Kind: PlainLine, Depth: e.Depth, Secret: secrecy(&e), Text: Clean(e.Text), Amount: Clean(e.Amount)}
	switch e.Kind {
	case interp.HeadingEvent:
		line.Kind = HeadingLine
	case interp.ChoiceEvent:
		line.Kind = ChoiceLine
	case interp.LookupEvent:
		line.Kind = ThrowLine
		line.Text, line.Outcome = "", line.Text
	case interp.ResultEvent:
		line.Kind = ResultLine
	case interp.SayEvent:
		line.Kind = SaidLine
	case interp.TableEvent:
		line.Kind = TableLine
	case interp.GridEvent:
		line.Kind = GridLine
	}
	line.Headings = each(e.Headings, CleanLines)
	line.Rows = each(e.Rows, func(row []string) []string { return each(row, CleanLines) })
	line.Numeric = e.Numeric
	return line
}

// A Question is a prompt, laid out as buttons.
type Question struct {
	Text string `json:"text"`
	// By is the side that decides, and Secret who may see it, as in a Line.
	By     string `json:"by,omitempty"`
	Secret string `json:"secret,omitempty"`
	// Options are a choice's. Default is the one that an empty reply takes, if that is known.
	Options []string `json:"options,omitempty"`
	Default string   `json:"default,omitempty"`
	// Dice is how many faces a throw needs. They are numbered up to Sides, or else are among Faces.
	Dice  int      `json:"dice,omitempty"`
	Sides int      `json:"sides,omitempty"`
	Faces []string `json:"faces,omitempty"`
}

// LayOutPrompt lays a prompt out. Its options and faces stay as they are, since each is a reply.
func LayOutPrompt(p interp.Prompt) Question {
	var audience interp.Event
	audience.Secret, audience.Side = p.Secret, p.Side
	q := Question{
		Text: strings.TrimSpace(Clean(p.Text)), By: Clean(p.By), Secret: secrecy(&audience),
		Options: p.Options, Dice: p.Count, Sides: p.Sides, Faces: p.Faces,
	}
	if slices.Contains(p.Options, p.Default) {
		q.Default = p.Default
	}
	return q
}
