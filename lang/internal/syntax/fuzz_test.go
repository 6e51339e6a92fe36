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
		for _, d := range diags {
			if at := d.Span; d.Message == "" || at.File != file || at.Start < 0 || at.Start > at.End || at.End > len(text) {
				t.Errorf("%q is placed at bytes %d to %d of %d", d.Message, at.Start, at.End, len(text))
			}
		}
	})
}
