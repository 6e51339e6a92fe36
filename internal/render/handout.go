package render

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/interp"
)

// A Handout is a page to print and give to a player: what the rules said and showed, then the working in small print.
type Handout struct {
	Title, Scenario string
	// Side is who it is for. Without one it is for whoever sees all the events, and says who may see each part.
	Side string
	// Events must hold nothing that the reader may not see.
	Events []interp.Event
	Result string
}

type handoutPage struct {
	Title, Scenario, For string
	Parts                []handoutPart
	Working              []string
}

// A handoutPart is something said or shown, with a label if its audience differs from the one before's.
type handoutPart struct {
	interp.Event
	Label string
}

func (p handoutPart) IsSaid() bool { return p.Kind == interp.SayEvent }

func (p handoutPart) IsGrid() bool { return p.Kind == interp.GridEvent }

func (p handoutPart) IsNumeric(column int) bool { return column < len(p.Numeric) && p.Numeric[column] }

// Write writes the hand-out in a format: markdown or html.
func (h Handout) Write(s Screen, format string) error {
	p := handoutPage{Title: cmp.Or(h.Title, "Hand-out"), Scenario: h.Scenario, Parts: h.parts(), Working: h.working()}
	if h.Side != "" {
		p.For = "For " + h.Side + " only"
	}
	if format == "html" {
		return page(s.Out, "handout.html", p)
	}
	s.markdownHandout(p)
	return nil
}

func (h Handout) parts() (parts []handoutPart) {
	var before interp.Event
	for _, e := range Output(h.Events) {
		part := handoutPart{Event: e}
		if h.Side == "" && e.Audience != before.Audience {
			part.Label = "F" + AudienceLabel(&e)[1:]
		}
		parts, before = append(parts, part), e
	}
	if h.Result != "" {
		parts = append(parts, handoutPart{Event: interp.Event{Kind: interp.SayEvent, Text: "Result: " + h.Result}})
	}
	return parts
}

func (h Handout) working() []string {
	var text strings.Builder
	working := Working{Screen: Screen{Out: &text}, MarkSecrets: h.Side == ""}
	working.Write(slices.DeleteFunc(slices.Clone(h.Events), func(e interp.Event) bool { return e.IsOutput() }))
	return paragraphs(text.String())
}

func (s Screen) markdownHandout(p handoutPage) {
	s.Line("# ", Markdown(p.Title))
	s.markdownParagraphs(p.Scenario, p.For)
	for _, part := range p.Parts {
		if part.Label != "" {
			s.Line("\n---\n\n**", Markdown(part.Label), "**")
		}
		if part.IsSaid() {
			s.markdownParagraphs(part.Text)
		} else {
			s.markdownShown(part.Event)
		}
	}
	if len(p.Working) > 0 {
		s.Line("\n## The working\n")
	}
	for _, line := range p.Working {
		s.Line("    ", line) // an indented block is taken as it stands
	}
}

func (s Screen) markdownShown(e interp.Event) {
	if e.Text != "" {
		s.Line("\n## ", Markdown(e.Text))
	}
	if len(e.Rows) == 0 {
		s.Line("\nNone.")
		return
	}
	rows := make([][]string, len(e.Rows))
	for i, row := range e.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], strings.ReplaceAll(cell, "\n", "; "))
		}
	}
	s.Line()
	s.MarkdownTable(e.Headings, rows)
}
