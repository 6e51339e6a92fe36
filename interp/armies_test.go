package interp_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/interp"
	"rulesrun/lang"
)

const armyRules = `sample "army.yaml"
words role = centre, flank
record army
  name: text
  morale = 0
end
record brigade
  name: text
  army: army
  role: role
end
record unit
  name: text
  brigade: brigade
  men = 1
end
input armies: list of army
input brigades: list of brigade
input units: list of unit
formula line(u: unit) = "{u.name}:{u.brigade.army.name}{u.brigade.army.morale}/{u.brigade.name}/{u.brigade.role}"
formula listing = "{count(armies)} {count(brigades)} {map(units, line(it))}"
`

const armyBlock = "units:\n  from: army.csv\n  columns: {Side: army}\n"

func loadArmy(t testing.TB, scenario, sheet string) *lang.Rules {
	rules, diags := lang.Load("r.rules", lang.Options{FS: fstest.MapFS{
		"r.rules": {Data: []byte(armyRules)}, "army.yaml": {Data: []byte(scenario)}, "army.csv": {Data: []byte(sheet)},
	}})
	if rules == nil {
		t.Fatal(diags)
	}
	return rules
}

// fielded returns the code and lines of each diagnostic, and then the armies if they could be read.
func fielded(t *testing.T, scenario, sheet string) string {
	rules := loadArmy(t, scenario, sheet)
	var said []string
	for _, d := range interp.Check(rules, interp.Setup{}) {
		text := fmt.Sprintf("%s %s %d", d.Severity, d.Code, d.Span.Line())
		for _, related := range d.Related {
			text += fmt.Sprint(",", related.Span.Line())
		}
		said = append(said, text)
	}
	if game, err := interp.NewGame(rules, interp.Setup{}); err == nil {
		report, err := game.Run(interp.Command{What: "listing"})
		if err != nil {
			t.Fatal(err)
		}
		said = append(said, report.Summary)
	}
	return strings.Join(said, "; ")
}

func TestOneSheetGivesUnitsAndParents(t *testing.T) {
	const (
		head   = "Side,Brigade,Role,Name\n"
		two    = head + "Red,1st,centre,A\nBlue,1st,flank,B\n"
		both   = "2 2 A:Red0/1st/centre and B:Blue0/1st/flank"
		one    = "1 1 A:Red0/1st/flank and B:Red0/1st/flank"
		listed = "armies: [{name: Red}, {name: Blue}]\n" +
			"brigades: [{name: 1st, army: Red, role: centre}, {name: 1st, army: Blue, role: flank}]\n"
	)
	for _, c := range []struct{ about, scenario, sheet, want string }{
		{"namesakes are made apart", armyBlock, two, both},
		{"namesakes are looked up apart", listed + armyBlock, two, both},
		{"the lists may come last", armyBlock + listed, two, both},
		{"no block", "units: army.csv", strings.Replace(two, "Side", "Army", 1), both},
		{"in full", "units: {from: army.csv, columns: {Side: brigade.army.name}}", two, both},
		{"repeated, and given once", armyBlock, head + "Red,1st,,A\n,,flank,B\n", one},
		{"parents on their own lines", armyBlock, head + "Red,,,\n,1st,centre,\n,,,A\nBlue,,,\n,1st,flank,\n,,,B\n", both},
		{"words", armyBlock + "  words: {Wing: flank, flank: centre}\n", head + "Red,1st,Wing,A\n,,flank,B\n", one},
		{"the sheet adds to a list", listed + armyBlock, "Side,Brigade,Name,Morale\nRed,1st,A,2\n", "2 2 A:Red2/1st/centre"},
		{"totals", armyBlock, two + "Blue total,,,\n,,,Total\n", "warning total-row 4,5; " + both},
		{"only headings", armyBlock, head, "warning empty-sheet 1; 0 0 none"},
		{"only blank rows and a total", armyBlock, head + ",,,\n,,,Total\n",
			"warning empty-sheet 1; warning total-row 3; 0 0 none"},
		{"a name that is no total", armyBlock, head + "Red,1st,flank,Total War\n", "1 1 Total War:Red0/1st/flank"},
		{"rows disagree", armyBlock, head + "Red,1st,flank,A\n,,centre,B\n", "error rows-disagree 3,2"},
		{"a row and the list disagree", listed + armyBlock, head + "Red,1st,flank,A\n", "error rows-disagree 2,2"},
		{"a spare column by chance", listed + "units: army.csv", "Name,Brigade,Role\nA,Red/1st,cook\n",
			"warning unknown-word 2; 2 2 A:Red0/1st/centre"},
		{"a slip", armyBlock, head + "Union,1st,flank,A\nUnoin,1st,flank,B\n",
			"warning likely-slip 3,2; 2 2 A:Union0/1st/flank and B:Unoin0/1st/flank"},
		{"no slip", armyBlock, head + "Russia,II,flank,A\nPrussia,III,flank,B\n",
			"2 2 A:Russia0/II/flank and B:Prussia0/III/flank"},
		{"spare columns", armyBlock, "Side,Brigade,Role,Name,Owner,Box\nRed,1st,flank,A\n,,,B\n",
			"warning unused-column 1; " + one},
		{"a word once", armyBlock, head + "Red,1st,wing,A\n,2nd,wing,B\n", "error unknown-word 2"},
		{"never given", armyBlock, head + "Red,1st,,A\n", "error missing-field 2"},
		{"a note at the foot", armyBlock, two + "Updated Friday,,,\n", "error missing-field 4"},
		{"no such heading", "units: {from: army.csv, columns: {Sdie: army}}", two, "error missing-header 1"},
		{"no such field", "units: {from: army.csv, columns: {Side: amry}}", two, "error unknown-field 1"},
	} {
		got := fielded(t, c.scenario, c.sheet)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.about, got, c.want)
		}
	}
}

func TestTheBlockInTheMessageReadsTheSheet(t *testing.T) {
	const sheet = "Nation,Bde,Place,Regiment,Owner: first\nRed,1st,Center,A,Ann\nBlue,1st,Flank,B,Bob\n"
	said := interp.Check(loadArmy(t, "units: army.csv", sheet), interp.Setup{})
	if len(said) != 1 {
		t.Fatal(said)
	}
	if got := fielded(t, said[0].Paste, sheet); got != "2 2 A:Red0/1st/centre and B:Blue0/1st/flank" {
		t.Errorf("%s\ngives %s", said[0].Paste, got)
	}
}

// The time for each row should be much the same at every size.
func BenchmarkSheetRows(b *testing.B) {
	for _, rows := range []int{1000, 10_000, 100_000} {
		var sheet strings.Builder
		sheet.WriteString("Side,Brigade,Role,Name,Men\n")
		for i := range rows {
			fmt.Fprintf(&sheet, "Army %d,Brigade %d,centre,Regiment %d,400\n", i/500, i%500/5, i)
		}
		rules := loadArmy(b, armyBlock, sheet.String())
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := interp.NewGame(rules, interp.Setup{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
