package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rulesrun/interp"
	"rulesrun/lang"
)

const rosterRules = `# Chasseurs à pied – “light” troops
sample "army.yaml"
words arm = foot, light_horse
record unit
  name: text
  arm: arm = foot
  men: 0..
  move = 6
  in_cover: yes/no = no
end
input units: list of unit
formula listing = map(units, "{it.name}:{it.arm}/{it.men}/{it.move}/{it.in_cover}")
`

const cleanListing = "Légère:foot/3060/18/yes and Hussars, 1st:light horse/400/7.5/no"

// listing reads a roster, and returns its units or else what was wrong.
func listing(t *testing.T, save func(string) string, name, roster string) string {
	folder := t.TempDir()
	for name, text := range map[string]string{"r.rules": rosterRules, "army.yaml": "title: Légère\nunits: " + name + "\n", name: roster} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(save(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	rules, diags := lang.Load(filepath.Join(folder, "r.rules"), lang.Options{})
	if rules == nil {
		t.Fatal(diags)
	}
	var said []string
	for _, d := range interp.Check(rules, interp.Setup{}) {
		said = append(said, fmt.Sprintf("%d:%d %s %s", d.Span.Line(), d.Span.Column(), d.Severity, d.Message))
	}
	if game, err := interp.NewGame(rules, interp.Setup{}); err == nil {
		report, err := game.Run(interp.Command{What: "listing"})
		if err != nil {
			t.Fatal(err)
		}
		said = append(said, report.Summary)
	}
	return strings.Join(said, "\n")
}

func asTyped(text string) string { return text }

const cleanRoster = "name,arm,men,move,in_cover\nLégère,foot,3060,18,yes\n\"Hussars, 1st\",light_horse,400,7.5,no\n"

func TestFilesInAnyEncoding(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "BOM": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			save := func(text string) string {
				saved, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
				if err != nil {
					t.Fatal(err)
				}
				return saved
			}
			if got := listing(t, save, "army.csv", cleanRoster); got != cleanListing {
				t.Errorf("%s with %q: %s", name, ending, got)
			}
		}
	}
}

func TestFilesPastedFromAPage(t *testing.T) {
	paste := func(text string) string { return "```text\n" + strings.ReplaceAll(text, ": ", ":\u00a0") + "```\n" }
	if got := listing(t, paste, "army.csv", cleanRoster); got != cleanListing {
		t.Error(got)
	}
}

func TestRostersAsPeopleSaveThem(t *testing.T) {
	for name, roster := range map[string]string{
		"semicolons.csv": "Name;Arm;Men;Move;In cover\nLégère;;3.060;18;WAHR\nHussars, 1st;Light Horse;400;7,5;FALSCH\n",
		"tabs.tsv":       "NAME\tARM\tMEN\tMOVE\tIN-COVER\nLégère\t\t3,060\t18\"\tx\nHussars, 1st\tlight-horse\t400\t7.5\"\t\n",
		"bars.csv":       "| name | arm | men | move | in cover? |\n|---|---|--:|--:|---|\n| Légère | foot | 3 060 | 18 | Y |\n| Hussars, 1st | light horse | 400 | 7½ | N |\n",
		"title.csv":      "Order of battle,,,,,\nName,Friday,,,,\n,,,,,\nName,Arm,Men,Move (inches),In cover,\nLégère,,\"3,060\",\"18\"\"\",TRUE,\n,,,,,\n\n\"Hussars, 1st\",light horse,400.0,7.50\n,,,,,\n",
		"hint.csv":       "sep=;\nmen;name;move;arm;in_cover\n3'060;Légère;18 in;;1\n4E+02;\"Hussars, 1st\";7 1/2;light horse;0",
		"spaced.csv":     "name, arm, men, move, in cover\n Légère , foot , 3\u00a0060 , +18 , yes \nname, arm, men, move, in cover\n \"Hussars, 1st\", light horse, 0400, 15/2, no\n",
	} {
		if got := listing(t, asTyped, name, roster); got != cleanListing {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestRostersThatCannotBeReadSayWhy(t *testing.T) {
	for roster, want := range map[string]string{
		"name;men;move\nA;1;1,250\n":                      "2:5 error 1,250 has two readings: 1250 or 1.25",
		"name\tmen\tmove\nA\t1\t1.250\n":                  "2:5 error 1.250 has two readings: 1250 or 1.25",
		"name;men;move\nA;1;1,250\nB;1;2,5\n":             "A:foot/1/1.25/no and B:foot/1/2.5/no",
		"name,men\nA,3,060\n":                             "2:5 error this row has more cells than there are headings",
		"name,men,move\nA,3,060,\n":                       "2:5 error this row has more cells than there are headings",
		"name,men,move\nA,1,18\"\nB,1,45cm\n":             `3:5 error this move is in cm, but an earlier one is in "`,
		"name,men\n\"Old Guard,3\nB,4\n":                  "2:1 error this quote is not closed at the end of its cell",
		"name,men,mvoe\nA,1,9\n":                          "1:10 warning unit has no field called \"mvoe\", so this column is left out\nA:foot/1/6/no",
		"name,move\nA,1\n":                                "1:1 error there is no column for men",
		"name,men,Men\nA,1,2\n":                           "1:10 error two columns are headed men",
		"name,men\nA,1\n,1\n":                             "3:1 error this row has no name",
		"name,men,in cover\nA,lots,maybe\n":               "2:3 error men must be a number, not \"lots\"\n2:8 error in_cover must be yes or no, not \"maybe\"",
		"name;men\nA;2,5\n":                               "2:3 error men must be a whole number, 0 or more, not 2.5",
		"name,men\nA,2 dozen\n":                           `2:3 error men must be a number, not "2 dozen"`,
		"name,men\nA,2 Jan\n":                             `2:3 error men must be a number, not "2 Jan"`,
		"name,men\nA,4+\nB,-\n":                           "3:3 error a dash would make this men 0, a score that every throw reaches",
		"name,men\nA,–\nB,4+\n":                           "2:3 error a dash would make this men 0, a score that every throw reaches",
		"name,men,move\nA,4+,-\nB,5 +,−1½”\n":             "A:foot/4/0/no and B:foot/5/-1.5/no",
		"name,men,move\nA,1 man,1 hex\nB,2 men,½ hexes\n": "A:foot/1/1/no and B:foot/2/0.5/no",
		"name,men\nA,-\nB,3 stands\nC,600 men\n":          "4:3 error this men is in men, but an earlier one is in stands",
		"A,1\nB,2\n":                                      "1:1 error no row near the top of this file names the fields of unit",
		"PK\x03\x04":                                      "2:8 error cannot read army.csv: it is damaged, or was cut short: open it, choose Save As (or Export), and save it as an Excel workbook (.xlsx) or as CSV",
	} {
		if got := listing(t, asTyped, "army.csv", roster); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", roster, got, want)
		}
	}
}
