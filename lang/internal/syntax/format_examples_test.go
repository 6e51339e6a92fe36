package syntax_test

import (
	"path/filepath"
	"testing"

	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/lang/internal/syntax"
	"rulesrun/rulesets"
)

// reformatted opens each rule file as it is after being scrambled and then formatted.
type reformatted struct{ source.Library }

func (r reformatted) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	file, err := r.Library.Open(from, name, kind)
	if err != nil || kind.Name != source.Rules.Name {
		return file, err
	}
	laid, diags := lang.Format(name, []byte(syntax.Scramble(file.Text, 7)))
	return &source.File{Name: file.Name, Text: string(laid), Origin: file.Origin, ID: file.ID}, diags.Err()
}

func TestExamplesPassAfterFormat(t *testing.T) {
	examples := 0
	for path := range syntax.RuleFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			rules, diags := lang.Load(path, lang.Options{Files: reformatted{source.Library{Builtin: rulesets.Files}}})
			if diags.Failed() {
				t.Fatal(diags)
			}
			game, err := interp.NewGame(rules, interp.Setup{})
			if err != nil {
				t.Fatal(err)
			}
			for _, verdict := range game.Test() {
				if examples++; verdict.Diagnostics.Failed() {
					t.Errorf("%s: %v", verdict.Title, verdict.Diagnostics)
				}
			}
		})
	}
	if examples == 0 {
		t.Error("no example was run")
	}
}
