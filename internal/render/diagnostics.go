package render

import "rulesrun/internal/diag"

// A DiagnosticJSON is a diagnostic as `check --format json` gives it.
type DiagnosticJSON struct {
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint"`
}

// DiagnosticsJSON converts a list, which is never null.
func DiagnosticsJSON(list diag.List) []DiagnosticJSON {
	converted := make([]DiagnosticJSON, len(list))
	for i, d := range list {
		converted[i] = DiagnosticJSON{Line: d.Span.Line(), Column: d.Span.Column(), Severity: d.Severity, Message: d.Message, Hint: d.Hint}
		if d.Span.File != nil {
			converted[i].File = d.Span.File.Name
		}
	}
	return converted
}
