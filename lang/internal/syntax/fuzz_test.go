package syntax

import (
	"os"
	"path/filepath"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// FuzzParse requires any text to parse, or to get messages with places inside it.
func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("../../../cmd/rulesrun/testdata/seeds/*.rules")
	if len(paths) == 0 {
		f.Fatal("there are no seeds")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := source.Decode(data)
		if err != nil {
			return
		}
		var diags diag.List
		file := &source.File{Name: "fuzz.rules", Text: text}
		Parse(file, &diags)
		checkPlaces(t, file, diags)
	})
}

// FuzzTyped requires the same of a command.
func FuzzTyped(f *testing.F) {
	f.Add(`set units['King''s Own'].men = 3 when "{f('a')}" is ‘it’s’`)
	f.Add(`u's men between 1 and 6' && !x`)
	f.Fuzz(func(t *testing.T, text string) {
		var diags diag.List
		file := source.Argument("command", text)
		if ParseSet(file.Whole(), &diags) == nil {
			ParseExpr(file.Whole(), &diags)
		}
		checkPlaces(t, file, diags)
	})
}

func checkPlaces(t *testing.T, file *source.File, diags diag.List) {
	within := func(at source.Span) bool {
		return at.File == file && 0 <= at.Start && at.Start <= at.End && at.End <= len(file.Text)
	}
	for _, d := range diags {
		if d.Message == "" || d.Code == "" || !within(d.Span) || d.Fix != nil && !within(d.Fix.Span) {
			t.Errorf("%q (%s) is placed at bytes %d to %d, with the fix %v", d.Message, d.Code, d.Span.Start, d.Span.End, d.Fix)
		}
	}
}
