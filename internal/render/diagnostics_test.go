package render

import (
	"encoding/json"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

func TestDiagnosticsJSON(t *testing.T) {
	file := &source.File{Name: "a.rules", Text: "# é\né = mäle +\n1"}
	word := file.Span(10, 15)
	elsewhere := source.Argument("x", "y").Whole()
	const rest = `"severity":"error","code":"other","message":"m","hint":""`
	const atWord = `{"file":"a.rules","line":2,"column":5,"end_line":2,"end_column":9,` + rest
	for want, d := range map[string]*diag.Diagnostic{
		`{"file":"","line":0,"column":0,"end_line":0,"end_column":0,` + rest + `}`: diag.Other.Problem("m"),
		`{"file":"a.rules","line":1,"column":1,"end_line":3,"end_column":2,` + rest + `}`: diag.Other.
			Errorf(file.Whole(), "m"),
		atWord + `}`: diag.Other.Errorf(word, "m").Replace(elsewhere, "melee"),
		atWord + `,"fix":{"line":2,"column":6,"end_line":2,"end_column":9,"text":"elee"}}`: diag.Other.
			Errorf(word, "m").Replace(word.From(1), "elee"),
	} {
		got, err := json.Marshal(DiagnosticsJSON(diag.List{d})[0])
		if err != nil || string(got) != want {
			t.Errorf("got  %s (%v)\nwant %s", got, err, want)
		}
	}
}
