package interp_test

import (
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/interp"
	"rulesrun/lang"
)

const muster = `
words grade = raw, veteran
record unit
  name: text
  grade: grade = raw
  stands = 4
end
setting range = 6
input units: list of unit = []
`

func TestAScenariosFixPutsItRight(t *testing.T) {
	for _, c := range []struct {
		scenario, roster string
		code             diag.Code
	}{
		{"rnage: 3\n", "", diag.UnknownSetting},
		{"range: 3%\n", "", diag.WrongType},
		{"title: A\nrange = 3\nunits: []\n", "", diag.BadYAML},
		{"title: Day one: the ford\n", "", diag.BadYAML},
		{"units:\n- {name: É, stnads: 3}\n", "", diag.UnknownField},
		{"units:\n- {name: A, stands:3}\n", "", diag.UnknownField},
		{"units:\n- {name: A, grade: 'vetran'}\n", "", diag.UnknownWord},
		{"units: u.csv\n", "name,grade\nÉ, vetran\n", diag.UnknownWord},
		{"units: u.csv\n", "name;\"Stnads\"\nA;3\n", diag.UnusedColumn},
	} {
		files := fstest.MapFS{
			"r.rules": {Data: []byte(muster)}, "s.yaml": {Data: []byte(c.scenario)}, "u.csv": {Data: []byte(c.roster)},
		}
		check := func() lang.Diagnostics {
			rules, _ := lang.Load("r.rules", lang.Options{FS: files})
			return interp.Check(rules, interp.Setup{Scenario: "s.yaml"})
		}
		found := check()
		if len(found) != 1 || found[0].Code != c.code || found[0].Fix == nil {
			t.Errorf("%q: got %v; want one %s with a fix", c.scenario, found, c.code)
			continue
		}
		at := found[0].Fix.Span
		fixed := at.File.Text[:at.Start] + found[0].Fix.Text + at.File.Text[at.End:]
		files[at.File.Name].Data = []byte(fixed)
		if left := check(); len(left) > 0 {
			t.Errorf("%q still has %v", fixed, left)
		}
	}
}
