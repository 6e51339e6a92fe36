package render

import (
	"cmp"
	"slices"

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
	// Verbose gives the working in full.
	Verbose bool
}

// A HandoutPage is a hand-out as every format draws it.
type HandoutPage struct {
	Title, Scenario, For string
	Parts                []HandoutPart
	// Working is the small print, which says who may see each step if MarkSecrets is set.
	Working     []Step
	MarkSecrets bool
}

// A HandoutPart is something said or shown, with a label if its audience differs from the one before's.
type HandoutPart struct {
	interp.Event
	Label string
}

// IsSaid reports whether the part is words, and not a table.
func (p HandoutPart) IsSaid() bool { return p.Kind == interp.SayEvent }

// IsGrid reports whether the part is a ruled grid.
func (p HandoutPart) IsGrid() bool { return p.Kind == interp.GridEvent }

// IsNumeric reports whether a column holds numbers.
func (p HandoutPart) IsNumeric(column int) bool { return column < len(p.Numeric) && p.Numeric[column] }

// LayOut parts what the rules said and showed from the working.
func (h Handout) LayOut() HandoutPage {
	p := HandoutPage{
		Title:       cmp.Or(h.Title, "Hand-out"),
		Scenario:    h.Scenario,
		Parts:       h.parts(),
		Working:     h.working(),
		MarkSecrets: h.Side == "",
	}
	if h.Side != "" {
		p.For = "For " + h.Side + " only"
	}
	return p
}

func (h Handout) working() []Step {
	if h.Verbose {
		events := slices.DeleteFunc(slices.Clone(h.Events), func(e interp.Event) bool { return e.IsOutput() })
		return []Step{{Kind: TreeStep, Working: events}}
	}
	return slices.DeleteFunc(Condense(h.Events), func(s Step) bool { return s.Kind == OutputStep })
}

func (h Handout) parts() (parts []HandoutPart) {
	var before interp.Event
	for _, e := range Output(h.Events) {
		part := HandoutPart{Event: e}
		if h.Side == "" && e.Audience != before.Audience {
			part.Label = "F" + AudienceLabel(&e)[1:]
		}
		parts = append(parts, part)
		before = e
	}
	if h.Result != "" {
		parts = append(parts, HandoutPart{Event: interp.Event{Kind: interp.SayEvent, Text: "Result: " + h.Result}})
	}
	return parts
}
