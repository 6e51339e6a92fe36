package syntax

import (
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// A tip is a hint, with the edit that it amounts to if it is exact.
type tip struct {
	hint string
	at   source.Span // no place, if there is no edit
	text string
}

func (t tip) on(d *diag.Diagnostic) *diag.Diagnostic {
	if t.at.File != nil {
		d.Replace(t.at, apart(t.at, t.text))
	}
	return d.Advise(t.hint)
}

// apart pads text that is to stand at some place, where it would otherwise run into a word beside it.
func apart(at source.Span, text string) string {
	if endsInLetter(at.File.Text[:at.Start]) && letters(text) > 0 {
		text = " " + text
	}
	if endsInLetter(text) && letters(at.File.Text[at.End:]) > 0 {
		text += " "
	}
	return text
}

func endsInLetter(text string) bool {
	last, size := utf8.DecodeLastRuneInString(text)
	return size > 0 && names.IsLetter(last)
}

// startOf returns the empty span in front of a token.
func startOf(t token) source.Span { return t.span.Slice(0, 0) }

// withGap returns a span with the spaces in front of it, which go when it is taken out.
func withGap(at source.Span) source.Span {
	at.Start = len(strings.TrimRight(at.File.Text[:at.Start], " \t"))
	return at
}

// Suggest gives d the hint and the edit for the candidate that some text was meant to be, if one is near.
// Otherwise it leaves d's hint as it is.
func Suggest(d *diag.Diagnostic, at source.Span, text string, candidates []string) *diag.Diagnostic {
	near := names.Nearest(text, candidates)
	if near == "" {
		return d
	}
	if at.File != nil {
		d.Replace(at, near)
	}
	return d.Hintf("Did you mean %s?", near)
}
