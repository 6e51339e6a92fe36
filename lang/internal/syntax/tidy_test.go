package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// pastes holds a table's first line, its block with ; for each line end, and the rows that it must come to.
var pastes = map[string][3]string{
	"or less":               {"on 2d6", "4- Breaks;10+ Charges;otherwise Holds", "4-|Breaks;10+|Charges;otherwise|Holds"},
	"or less, last":         {"on 2d6", "10-12 Charges;5-9 Holds;4– Breaks", "10-12|Charges;5-9|Holds;4–|Breaks"},
	"or less, marked":       {"on 2d6", "4-: Breaks;5+: Holds", "4-|Breaks;5+|Holds"},
	"dashes that part":      {"on d3", "1- Fog;2- Rain;3+ - Sun", "1|Fog;2|Rain;3+|Sun"},
	"one stray dash":        {"on d3", "1 Fog;2- Rain;3 Sun", "1|Fog;2|Rain;3|Sun"},
	"and":                   {"on d6", "1 & 2 Lost;3, 4 and 5 Late;6 and over Found", "1 & 2|Lost;3, 4 and 5|Late;6 and over|Found"},
	"other dashes":          {"on d6", "1‒3 Grain;4―6 ― Shot", "1‒3|Grain;4―6|Shot"},
	"or less, among dashes": {"on 2d6", "4- Breaks;5+ - Holds", "4-|Breaks;5+|Holds"},
	"labelled words":        {"(g: ground) on g", "- **Open:** Full speed;- Wood - Half", "Open|Full speed;Wood|Half"},
	"own lines, words":      {"(g: ground) on g", "Ground;Cost;Open;1;Wood;2", "Ground|Cost;Open|1;Wood|2"},
	"spaced, keys twice":    {"on d2 across d2", "Die 1 to 1 2 to 1 Die;1 a b 1;2 c d 2", "Die|1 to 1|2 to 1;1|a|b;2|c|d"},
	"sideways, bare":        {"on d6", "1-2 3-4 5-6;Fog Rain Sun", "1-2|Fog;3-4|Rain;5-6|Sun"},
	"leaders":               {"on d2", "1 ........ Fog;2.....Rain", "1|Fog;2|Rain"},
	"dash bullets":          {"on d6", "Pickets:;- 1-2: Asleep;- 3-6: Awake", "1-2|Asleep;3-6|Awake"},
	"Word's bullets":        {"on d6", "\uf0b7\t1-2\tAsleep;\uf0b7\t3-6\tAwake", "1-2|Asleep;3-6|Awake"},
	"bold bullets":          {"on d6", "* **1-2:** Asleep;* **3-6** - Awake", "1-2|Asleep;3-6|Awake"},
	"minus signs":           {"(n) on n", "- 2 Rout;- 1 Retire", "- 2|Rout;- 1|Retire"},
	"one minus sign":        {"(n) on n", "- 1 Retire;0 Hold", "- 1|Retire;0|Hold"},
	"numbered list":         {"on d2", "1.\tFog;(2)\tRain", "1|Fog;2|Rain"},
	"emphasis":              {"on d2", "|**d2**|**Sky**|;|*1*|***Fog***|;|`2`|*Rain*|", "d2|Sky;1|Fog;2|*Rain*"},
	"numbered title":        {"on d2", "12.3 Rally;(throw once);d2|Outcome;1|Runs;2|Stands", "d2|Outcome;1|Runs;2|Stands"},
	"merged title":          {"on d2", "|RALLY||;|---|---|;|d2|Outcome|;|1|Runs|;|2|Stands|", "d2|Outcome;1|Runs;2|Stands"},
	"title, no headings":    {"on d2", "RALLY CHART;|1|Runs|;|2|Stands|", "1|Runs;2|Stands"},
	"title, no bars":        {"on d2", "Table 3: Rally;D2 Outcome;1 Runs;2 Stands", "D2|Outcome;1|Runs;2|Stands"},
	"title over words":      {"(g: ground) on g", "GOING;Ground\tCost;Open\t1;Wood\t2", "Ground|Cost;Open|1;Wood|2"},
	"spanning heading":      {"on d2 across d2", "||Odds||;|Die|1|2|;|1|a|b|;|2|c|d|", "Die|1|2;1|a|b;2|c|d"},
	"own lines":             {"on d6", "1–2;;Crows gather;;3 or more;;2 men flee", "1–2|Crows gather;3 or more|2 men flee"},
	"own lines, numbers":    {"on d3", "d3;Men;1;10;2;20;3;30", "d3|Men;1|10;2|20;3|30"},
	"own lines, columns":    {"on d2", "Levy;d2;Men;Mood;1;10;Glum;2;20;Keen", "d2|Men|Mood;1|10|Glum;2|20|Keen"},
	"own lines, grid":       {"on d2 across d2", "Die;1:1;2:1;1;AR;EX;2;DR;DE", "Die|1:1|2:1;1|AR|EX;2|DR|DE"},
	"some own lines":        {"on d3", "1 Fog;2;Heavy rain;3 Sun", "1|Fog;2|Heavy rain;3|Sun"},
	"spaced grid": {
		"on d6 across d6", "Combat Results;Odds;Die Roll 1-2 1-1 3-1+;1 or less AE - EX;2 - 6 AR 1/2 DR",
		"Die Roll|1-2|1-1|3-1+;1 or less|AE|-|EX;2 - 6|AR|1/2|DR",
	},
	"spaced phrases": {
		"on d3 across d3",
		"Die 1 2 3;1 A Elim A Elim D Back 2;2 A Back 2 Exchange D Elim;3 A Elim - D Elim;4 - - Exchange",
		"Die|1|2|3;1|A Elim|A Elim|D Back 2;2|A Back 2|Exchange|D Elim;3|A Elim|-|D Elim;4|-|-|Exchange",
	},
	"spaced phrases, word keys": {
		"(g: ground) on g across d2", "Ground 1 2;Open No effect 1 hit;Wood 1 hit 2 hits",
		"Ground|1|2;Open|No effect|1 hit;Wood|1 hit|2 hits",
	},
	"spaced, printed numbers": {
		"(g: ground) on g", "Kind of ground Move Save;Open 20 cm 6+;Wood 5 cm 4+",
		"Kind of ground|Move|Save;Open|20 cm|6+;Wood|5 cm|4+",
	},
	"spaced, long odds": {
		"on d2 across d2", "Odds;Die 1 to 1 2 to 1 or more;1 a b;2 c d", "Die|1 to 1|2 to 1 or more;1|a|b;2|c|d",
	},
	"ellipsis":      {"on d2", "1 … Fog;2 … Rain", "1|Fog;2|Rain"},
	"spaced scores": {"on d2", `d2 Move Save;1 4" 5+;2 D6" 4+`, `d2|Move|Save;1|4"|5+;2|D6"|4+`},
	"spaced pairs": {
		"on d2 across d2", "Die 1 2;1 1 / - - / 1;2 1 / 1 - / 2", "Die|1|2;1|1 / -|- / 1;2|1 / 1|- / 2",
	},
	"sideways, own die":  {"on avd()", "AvD|2|3|4;Move|a|b|c", "AvD|Move;2|a;3|b;4|c"},
	"spaced, no corner":  {"on d2 across d2", "-2 -1 0 or more;1 a b c;2 d e f", "|-2|-1|0 or more;1|a|b|c;2|d|e|f"},
	"spaced, words":      {"(a, b) on a across b", "Foot Horse;Light guns 1 2;Bows 3 4", "|Foot|Horse;Light guns|1|2;Bows|3|4"},
	"spaced, word keys":  {"(g: ground) on g", "Ground Cost;Open 1;Dense wood 2", "Ground|Cost;Open|1;Dense wood|2"},
	"spaced numbers":     {"on d2", "d2 Men Guns;1 10 -;2 20 d3", "d2|Men|Guns;1|10|-;2|20|d3"},
	"spaced prose":       {"on d2", "d2 Weather Effect;1 Light rain;2 Heavy fog", "d2|Weather Effect;1|Light rain;2|Heavy fog"},
	"wide gaps":          {"on d2", "d2  Sky   Move;1   Light rain  Half;2   Sun  Full", "d2|Sky|Move;1|Light rain|Half;2|Sun|Full"},
	"sideways, spaced":   {"on d6", "D6 1-2 3-5 6;Wind North West Calm", "D6|Wind;1-2|North;3-5|West;6|Calm"},
	"sideways, unheaded": {"on d6", "1-2|3-5|6;0|1|5", "1-2|0;3-5|1;6|5"},
	"sideways, words":    {"(g: ground) on g", "Ground|Open|Wood;Cost|1|2", "Ground|Cost;Open|1;Wood|2"},
	"numbered columns":   {"(g: ground) on g", "Ground|1|2;Open|1|2", "Ground|1|2;Open|1|2"},
	"headings at foot":   {"on d2", "d2|Sky;1|Fog;2|Sun;d2|Sky", "d2|Sky;1|Fog;2|Sun"},
	"halves":             {"on d3", "|d3|Sky|d3|Sky|;|1|Fog|3|Sun|;|2|Rain|||", "d3|Sky;1|Fog;2|Rain;3|Sun"},
	"results like keys":  {"on d2", "d2|Hits|Men;1|1|5;2|2|6", "d2|Hits|Men;1|1|5;2|2|6"},
	"dittos":             {"on d4", "1 Fog;2 ”;3 ditto;4 Sun", "1|Fog;2|Fog;3|Fog;4|Sun"},
}

func pasted(head, block string) string {
	return "die avd = 2, 3, 3, 4\nwords ground = open, wood\ntable t " + head + "\n" +
		strings.ReplaceAll(block, ";", "\n") + "\nend\n"
}

func tidied(t *testing.T, file *source.File) string {
	t.Helper()
	var diags diag.List
	table := Parse(file, &diags).Decls[2]
	if len(diags) > 0 {
		t.Fatalf("%v, in:\n%s", diags, file.Text)
	}
	return strings.Join(names.Of(allRows(table), func(row *Row) string {
		return strings.Join(names.Of(row.Cells, source.Span.Text), "|")
	}), ";")
}

// requireRows checks what some text is tidied to, and that Format writes it so plainly that it needs no tidying.
func requireRows(t *testing.T, text, want string) {
	t.Helper()
	if got := tidied(t, &source.File{Text: text}); got != want {
		t.Fatalf("got %s, want %s, of:\n%s", got, want, text)
	}
	laid := formatFaithfully(t, text)
	if got := tidied(t, &source.File{Text: laid, Reading: source.FirstReading}); got != want {
		t.Fatalf("it is laid out as:\n%s", laid)
	}
}

func TestTidy(t *testing.T) {
	for name, paste := range pastes {
		t.Run(name, func(t *testing.T) { requireRows(t, pasted(paste[0], paste[1]), paste[2]) })
	}
}

func TestSpacedPhrasesAreNotGuessed(t *testing.T) {
	for block, want := range map[string]string{
		"Die 1 2;1 A Elim Ex;2 Ar Dr":   "this row has two readings: `1 | A | Elim Ex` or `1 | A Elim | Ex`",
		"Die 1 2;1 Ar Dr De;2 Ar Dr":    "this row has 4 cells, but the first has 3",
		"Die 1 2;1 Ae Ar De;2 Ar Ae De": "this row has 4 cells, but the first has 3",
	} {
		var diags diag.List
		Parse(&source.File{Text: pasted("on d2 across d2", block)}, &diags)
		if len(diags) == 0 || diags[0].Message != want {
			t.Errorf("%s gives %v, want %s", block, diags, want)
		}
	}
}

func TestFirstReadingTidiesNothing(t *testing.T) {
	file := &source.File{Text: pasted("on 2d6", `4- Breaks;5 & 6 Holds;7+ "`), Reading: source.FirstReading}
	if got, want := tidied(t, file), `4|Breaks;5|& 6 Holds;7+|"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// TestTidyUndoesPrinting prints random tables in random mixtures of ways.
func TestTidyUndoesPrinting(t *testing.T) {
	for seed := range uint64(150) {
		s := scrambler{rand.New(rand.NewPCG(seed, 1))}
		table := [][]string{[]string{"d100", "Sky", "Wind", "Sea"}[:2+s.IntN(3)]}
		for i := range 2 + s.IntN(4) {
			row := []string{fmt.Sprintf(s.pick("%d-%d", "%d to %d", "%d‒%d"), 10*i+1, 10*i+10)}
			for range len(table[0]) - 1 {
				row = append(row, s.pick("Fog", "Light rain", "d6", "50"))
			}
			table = append(table, row)
		}
		want := strings.Join(names.Of(table, func(row []string) string { return strings.Join(row, "|") }), ";")
		requireRows(t, pasted("on d100", s.print(table)), want)
	}
}

func (s scrambler) print(table [][]string) string {
	printed := make([][]string, len(table))
	bold, shape := s.pick("", "**", "__"), s.pick("rows", "keys twice", "sideways", "stacked")
	for i, row := range table {
		printed[i] = slices.Clone(row)
		printed[i][0] = bold + row[0] + bold
		if i > 1 && row[1] == table[i-1][1] {
			printed[i][1] = s.pick(row[1], `"`, "〃", "Ditto")
		}
		if shape == "keys twice" {
			printed[i] = append(printed[i], row[0])
		}
	}
	if shape == "sideways" {
		turned := make([][]string, len(printed[0]))
		for _, row := range printed {
			for j, cell := range row {
				turned[j] = append(turned[j], cell)
			}
		}
		printed = turned
	}
	separator := s.pick("|", " | ", "\t")
	if shape == "stacked" {
		separator = s.pick(";", ";;")
	}
	lines := names.Of(printed, func(row []string) string { return strings.Join(row, separator) })
	return s.pick("", "WEATHER;", "**Table 3: The weather**;;") + strings.Join(lines, ";")
}
