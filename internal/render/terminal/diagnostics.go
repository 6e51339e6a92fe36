package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/render"
	"rulesrun/internal/source"
)

// Diagnostics writes each mistake with its source line and what to do.
func (s Screen) Diagnostics(list diag.List) {
	for i, d := range list {
		if i > 0 {
			s.Line()
		}
		if i == limit.Mistakes {
			s.Say("There are more, past the limit of %d at once. Put these right first.", limit.Mistakes)
			return
		}
		s.diagnostic(d)
	}
}

func (s Screen) diagnostic(d *diag.Diagnostic) {
	style := Bad
	if d.Severity == diag.Warning {
		style = Doubt
	}
	if d.Severity == diag.Refusal && d.Hint == "" { // a player needs the reason, not the line that gave it
		s.Line(s.Paint(style, "Refused:"), " ", render.Clean(d.Message))
		return
	}
	place := diag.Place(d.Span)
	typed := d.Span.File != nil && d.Span.File.Origin == source.Typed
	if place == "" || typed && d.Span.File.Role == 0 {
		place = "rulesrun"
	}
	s.Line(s.Paint(Strong, place+":"), " ", s.Paint(style, string(d.Severity)+":"), " ", s.Paint(Strong, d.Message))
	if d.Span.File != nil && !(typed && d.Span == d.Span.File.Whole()) {
		s.excerpt(d, style)
	}
	for _, related := range d.Related {
		if related.Label != "" || related.Span.File != d.Span.File {
			s.Line("   ", s.Paint(Faint, strings.TrimSuffix(diag.Place(related.Span)+": "+related.Label, " ")))
			s.sourceLine(related.Span)
		}
	}
	s.Wrap("   ", d.Hint)
	if d.Paste != "" { // at the margin, since its indentation has a meaning
		s.Line()
		for line := range strings.SplitSeq(d.Paste, "\n") {
			s.Line(render.Clean(line))
		}
	}
	for _, note := range d.Notes {
		s.Line("   ", s.Paint(Faint, note))
	}
}

// excerpt writes the line at fault, with those of the same file that it clashes with.
func (s Screen) excerpt(d *diag.Diagnostic, style Style) {
	spans := []source.Span{d.Span}
	for _, related := range d.Related {
		if related.Label == "" && related.Span.File == d.Span.File && related.Span.Line() != d.Span.Line() {
			spans = append(spans, related.Span)
		}
	}
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	for _, at := range spans {
		before, marked := s.sourceLine(at)
		if at == d.Span {
			carets := strings.Repeat("^", max(render.Width(marked), 1))
			s.Line(s.Paint(Faint, gutter("")), render.Pad("", render.Width(before)), s.Paint(style, carets))
		}
	}
}

func gutter(number string) string { return fmt.Sprintf("%5s | ", number) }

// sourceLine writes the line on which a span starts, or the part of a long one that is near.
// It returns what it wrote before the span, and of it.
func (s Screen) sourceLine(at source.Span) (before, marked string) {
	const near = 100
	line := at.File.Line(at.Line())
	text := at.File.Text
	end := min(at.End, line.End)
	before, marked, after := text[line.Start:at.Start], text[at.Start:end], text[end:line.End]
	if len(before) > near {
		before = "…" + strings.TrimLeftFunc(before[len(before)-near:], func(r rune) bool { return r == utf8.RuneError })
	}
	if len(marked) > 2*near {
		marked = strings.ToValidUTF8(marked[:2*near], "")
		after = "…"
	}
	if len(after) > near {
		after = strings.ToValidUTF8(after[:near], "") + "…"
	}
	number := fmt.Sprint(at.Line())
	if at.File.Origin == source.Typed {
		number = ""
	}
	show := func(text string) string { return render.Clean(strings.ReplaceAll(text, "\t", "    ")) }
	s.Line(s.Paint(Faint, gutter(number)), show(before), show(marked), show(after))
	return show(before), show(marked)
}
