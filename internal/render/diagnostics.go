package render

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// A DiagnosticJSON is a diagnostic as JSON gives it. Lines and columns count from 1, and are 0 where there is no
// place. A column counts characters, and an end is just past the last of them.
type DiagnosticJSON struct {
	File      string        `json:"file"`
	Builtin   bool          `json:"builtin,omitempty"` // the file is one of those in the program
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"end_line"`
	EndColumn int           `json:"end_column"`
	Sheet     string        `json:"sheet,omitempty"`
	Cell      string        `json:"cell,omitempty"`
	Severity  diag.Severity `json:"severity"`
	Code      diag.Code     `json:"code"`
	Message   string        `json:"message"`
	Hint      string        `json:"hint"`
	Paste     string        `json:"paste,omitempty"`
	Fix       *FixJSON      `json:"fix,omitempty"`
}

// A FixJSON is text to put in place of a stretch of the diagnostic's file.
type FixJSON struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	Text      string `json:"text"`
}

// DiagnosticsJSON converts a list, which is never null.
func DiagnosticsJSON(list diag.List) []DiagnosticJSON {
	converted := make([]DiagnosticJSON, len(list))
	for i, d := range list {
		converted[i] = diagnosticJSON(d)
	}
	return converted
}

func diagnosticJSON(d *diag.Diagnostic) DiagnosticJSON {
	converted := DiagnosticJSON{
		Line:      d.Span.Line(),
		Column:    d.Span.Column(),
		EndLine:   d.Span.After().Line(),
		EndColumn: d.Span.After().Column(),
		Severity:  d.Severity,
		Code:      d.Code,
		Message:   d.Message,
		Hint:      d.Hint,
		Paste:     d.Paste,
	}
	if d.Span.File == nil {
		return converted
	}
	converted.File = d.Span.File.Name
	converted.Builtin = d.Span.File.Origin == source.Builtin
	converted.Sheet, converted.Cell = d.Span.File.Sheet, d.Span.Cell()
	// A fix names no file, so one that belongs elsewhere would be made in the wrong place.
	if d.Fix != nil && d.Fix.Span.File == d.Span.File {
		converted.Fix = fixJSON(d.Fix.Span, d.Fix.Text)
	}
	return converted
}

func fixJSON(at source.Span, text string) *FixJSON {
	end := at.After()
	return &FixJSON{Line: at.Line(), Column: at.Column(), EndLine: end.Line(), EndColumn: end.Column(), Text: text}
}
