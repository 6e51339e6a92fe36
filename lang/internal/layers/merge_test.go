package layers

import (
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

func TestAReplacementKeepsWhoseOrderItIs(t *testing.T) {
	for replacement, want := range map[string]string{
		"procedure go\nend":                         "u",
		"procedure go(n: number, u: unit)\nend":     "u",
		"procedure go(troop: unit, n: number)\nend": "troop",
		"procedure go by umpire\nend":               "umpire",
		"formula go = 1":                            "",
	} {
		files := source.Library{FS: fstest.MapFS{
			"a.rules": {Data: []byte("procedure go(u: unit, n: number) by u\nend")},
			"b.rules": {Data: []byte("replace " + replacement)},
		}}
		var diags diag.List
		merged := Load(t.Context(), files, Builtin{}, "a.rules", []string{"b.rules"}, &diags)
		got := ""
		if by, ok := merged.Top(Called, "go").By.(*syntax.Ident); ok {
			got = by.Name.Text
		}
		if got != want || len(diags) > 0 {
			t.Errorf("%q is by %q, but want %q; %v", replacement, got, want, diags)
		}
	}
}
