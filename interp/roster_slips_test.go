package interp_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// slips returns what is said of a scenario, beside which is a workbook that LibreOffice saved.
func slips(t *testing.T, scenario string) string {
	workbook, err := os.ReadFile("../internal/xlsx/testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	const rules = "sample \"a.yaml\"\nrecord unit\n  name: text\n  brigade: text = \"\"\n  men = 1\n  move = 6\n" +
		"  chance = 50%\n  elite: yes/no = no\nend\ninput units: list of unit\n"
	files := fstest.MapFS{
		"a.rules": {Data: []byte(rules)}, "a.yaml": {Data: []byte(scenario)},
		"a.xlsx": {Data: workbook}, "a.csv": {Data: workbook},
	}
	loaded, diags := lang.Load("a.rules", lang.Options{Files: source.Library{FS: files}})
	if loaded == nil {
		t.Fatal(diags)
	}
	var said []string
	for _, d := range interp.Check(loaded, interp.Setup{}) {
		said = append(said, diag.Place(d.Span)+": "+string(d.Severity)+": "+d.Message+". "+d.Hint)
	}
	return strings.Join(said, "\n")
}

func TestSlipsInFiles(t *testing.T) {
	for scenario, want := range map[string][]string{
		"units: a.xlsx": nil,
		"units: {from: a.xlsx, sheet: Slips}": {
			"a.xlsx, sheet Slips, cell B2: error: the spreadsheet has turned this into the date or time 2026-01-02",
			"cell B3: error: the spreadsheet has turned this into the date or time 3:02",
			"cell B4: error: the spreadsheet has turned this into the percent 50%",
			"cell B5: error: this cell holds the error #DIV/0!",
			"cell A6: warning: the spreadsheet holds this as a date",
		},
		"units: a.csv":                                 {"change its name to end in .xlsx"},
		"units: a.ods":                                 {"choose Save As"},
		"units:\n- name: Battery #2":                   {`warning: a # starts a comment, so this is read as "Battery". To keep it all, write "Battery #2"`},
		"title: Game # 2\nunits: []":                   {`write "Game # 2"`},
		"units:\n- name: A\n  brigade: #2":             {`write "#2"`},
		"units:\n- {name: Battery #2, men: 3}":         {`{name: "Battery #2", men: 3}`},
		"units:\n- {name: Guards, elite}":              {"warning: elite has no value here, so it takes its default. Write `elite: yes`"},
		"units:\n- name: A # 2 guns\n  men: 3 #4":      nil,
		"units:\n- name: \"Battery #2\" #3\n  elite: ": nil,
	} {
		got := slips(t, scenario+"\n")
		lines := strings.FieldsFunc(got, func(r rune) bool { return r == '\n' })
		for i := range max(len(lines), len(want)) {
			if len(lines) != len(want) || !strings.Contains(lines[i], want[i]) {
				t.Errorf("%s\ngave\n%s", scenario, got)
				break
			}
		}
	}
}
