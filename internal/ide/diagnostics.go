package ide

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// A Diagnostic is a mistake or a warning.
type Diagnostic struct {
	// Range is what to mark in the analysed file. For a mistake in another, it is what brings that one in.
	Range
	// Elsewhere is the mistake's own place, if that is in another file.
	Elsewhere     *Place
	Severity      diag.Severity
	Code          diag.Code
	Message, Hint string
	// Fix is the hint as an edit, if it is one. It may be of another file, but never of a built-in one.
	Fix     *Edit
	Related []Related
}

// Related is another place that explains a diagnostic.
type Related struct {
	Place
	Label string
}

// Diagnostics returns all that `check` would, in order.
func (a *Analysis) Diagnostics() []Diagnostic { return a.diagnostics(a.found) }

func (a *Analysis) diagnostics(found diag.List) []Diagnostic {
	if a.request.Advise != nil {
		found = a.request.Advise(found)
	}
	list := make([]Diagnostic, len(found))
	for i, d := range found {
		list[i] = a.diagnostic(d)
	}
	return list
}

func (a *Analysis) diagnostic(d *diag.Diagnostic) Diagnostic {
	made := Diagnostic{Range: rangeOf(d.Span), Severity: d.Severity, Code: d.Code, Message: d.Message, Hint: d.Hint}
	if d.Paste != "" {
		made.Hint += "\n" + d.Paste
	}
	if !a.isHere(d.Span) {
		made.Range = a.anchor(d)
		if d.Span.File != nil {
			made.Elsewhere = new(placeOf(d.Span))
		}
	}
	if d.Fix != nil && isEditable(d.Fix.Span.File) {
		made.Fix = &Edit{placeOf(d.Fix.Span), d.Fix.Text}
	}
	for _, related := range d.Related {
		if related.Span.File != nil {
			made.Related = append(made.Related, Related{placeOf(related.Span), related.Label})
		}
	}
	return made
}

// isEditable reports whether a file is text of the user's own.
func isEditable(file *source.File) bool {
	return file != nil && file.Origin == source.Disk && !source.IsWorkbook(file.Name) && file.Sheet == ""
}

// anchor returns what to mark here for a mistake in another file.
func (a *Analysis) anchor(d *diag.Diagnostic) Range {
	if i := slices.IndexFunc(d.Related, func(r diag.Related) bool { return a.isHere(r.Span) }); i >= 0 {
		return rangeOf(d.Related[i].Span)
	}
	if d.Span.File != nil {
		for _, link := range a.study.Links {
			if (link.Kind.Name == source.Rules.Name) == source.Rules.Fits(d.Span.File.Name) {
				return rangeOf(link.Span)
			}
		}
	}
	return rangeOf(a.file.Line(1))
}

// An Example is how one of the file's examples fared.
type Example struct {
	// Range is its first line.
	Range
	Title string
	// Ran is false while the rules have mistakes, which keep every example from running.
	Ran, Passed bool
	// Diagnostics say why it failed.
	Diagnostics []Diagnostic
}

// Examples runs the file's examples, which may take a while. Its error is the context's.
func (a *Analysis) Examples(ctx context.Context) ([]Example, error) {
	if a.rules == nil {
		return nil, nil
	}
	var verdicts []interp.Verdict
	if game := a.game(ctx); game != nil {
		verdicts, _ = game.TestContext(ctx) // it fails only if it is cancelled
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var list []Example
	for i, written := range loaded.Open(a.rules).Program.Examples {
		example := Example{Range: rangeOf(written.Span), Title: written.Title, Ran: verdicts != nil}
		if example.Ran {
			example.Passed = !verdicts[i].Diagnostics.Failed()
			example.Diagnostics = a.diagnostics(verdicts[i].Diagnostics)
		}
		if a.isHere(written.Span) {
			list = append(list, example)
		}
	}
	return list, nil
}

// game sets a game up, and returns nil if mistakes prevent that.
func (a *Analysis) game(ctx context.Context) *interp.Game {
	if a.rules == nil || a.found.Failed() {
		return nil
	}
	game, _ := interp.NewGameContext(ctx, a.rules, a.setup()) // its mistakes are among the diagnostics
	return game
}
