package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ide"
)

// checkNext sends the diagnostics of one document that needs it, and reports whether there was one.
func (s *server) checkNext(ctx context.Context) bool {
	d := s.find(func(d *document) bool { return !d.checked && !d.isData() })
	if d == nil || s.phase != serving {
		return false
	}
	err := s.guard(func() error {
		if err := s.analyse(ctx, d); err != nil {
			return err
		}
		list, places := []diagnostic{}, s.atlas()
		for _, found := range d.analysis.Diagnostics() {
			list = append(list, d.diagnostic(found, places))
		}
		return s.publish(ctx, diagnosticsParams{URI: d.uri, Version: &d.version, Diagnostics: list})
	})
	d.checked = err == nil || ctx.Err() == nil // only a check that was interrupted is worth another try
	return true
}

func (s *server) publish(ctx context.Context, p diagnosticsParams) error {
	return s.conn.Notify(ctx, "textDocument/publishDiagnostics", p)
}

func (d *document) diagnostic(found ide.Diagnostic, places atlas) diagnostic {
	made := diagnostic{
		Range: d.ruler.span(found.Range), Severity: severityError, Code: string(found.Code), Source: "rulesrun",
		Message: withHint(found.Message, found.Hint),
	}
	if found.Severity == diag.Warning {
		made.Severity = severityWarning
	}
	others := found.Related
	if at := found.Elsewhere; at != nil {
		line := strings.Count(at.Text[:at.Start], "\n") + 1
		made.Message = fmt.Sprintf("%s, line %d: %s", filepath.Base(at.File), line, made.Message)
		others = append([]ide.Related{{Place: *at, Label: found.Message}}, others...)
	}
	for _, other := range others {
		if at, err := places.location(other.Place); err == nil { // the message stands without it
			made.Related = append(made.Related, related{at, other.Label})
		}
	}
	return made
}

func withHint(message, hint string) string { return strings.TrimSpace(message + "\n" + hint) }

func (s *server) codeActions(ctx context.Context, p codeActionParams) ([]codeAction, error) {
	if p.Range == nil {
		return nil, missing("range")
	}
	d, err := s.asked(ctx, p.documentParams)
	if err != nil {
		return nil, err
	}
	actions := []codeAction{}
	only := p.Context.Only
	if len(only) == 0 || slices.Contains(only, quickFix) {
		actions = append(actions, s.fixes(d, *p.Range)...)
	}
	if len(only) == 0 || slices.Contains(only, refactor) {
		actions = append(actions, s.copies(ctx, d, d.ruler.offset(p.Range.Start))...)
	}
	return actions, nil
}

// fixes returns the fixes for the mistakes on some lines.
func (s *server) fixes(d *document, lines span) (actions []codeAction) {
	places := s.atlas()
	for _, found := range d.analysis.Diagnostics() {
		at := d.ruler.span(found.Range)
		if found.Fix == nil || at.End.Line < lines.Start.Line || at.Start.Line > lines.End.Line {
			continue
		}
		if edit, err := places.edits(*found.Fix); err == nil {
			actions = append(actions, codeAction{
				Title: fixTitle(*found.Fix), Kind: quickFix, Edit: edit, IsPreferred: true,
				Diagnostics: []diagnostic{d.diagnostic(found, places)},
			})
		}
	}
	return actions
}

func fixTitle(fix ide.Edit) string {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	old, put := oneLine(fix.Text[fix.Start:fix.End]), oneLine(fix.NewText)
	switch {
	case old == put:
		return "Mend the spacing"
	case old == "":
		return "Add " + put
	case put == "":
		return "Remove " + old
	}
	return "Change " + old + " to " + put
}

// copies offers to copy a declaration: into this document from its base, or from this one into each
// open variant of it.
func (s *server) copies(ctx context.Context, d *document, offset int) (actions []codeAction) {
	places := s.atlas()
	for _, variant := range s.documents {
		if variant.builtin || variant.isData() || s.analyse(ctx, variant) != nil {
			continue
		}
		copied, err := variant.analysis.CopyToVariant(d.name, offset)
		if err != nil {
			continue
		}
		title := "Copy to my variant"
		if variant != d {
			title += ", " + filepath.Base(variant.name)
		}
		if edit, err := places.edits(copied); err == nil {
			actions = append(actions, codeAction{Title: title, Kind: refactor, Edit: edit})
		}
	}
	return actions
}
