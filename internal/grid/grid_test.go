package grid

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/internal/xlsx"
)

func known(headings []string) (n int) {
	for _, heading := range []string{"Name", "Brigade", "Men", "Move"} {
		if slices.Contains(headings, heading) {
			n++
		}
	}
	return n
}

func open(t testing.TB, name, data, sheet string) *Grid {
	t.Helper()
	file, err := source.FromBytes(name, []byte(data))
	if err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	g := Open(file, Options{Sheet: sheet, Known: known}, &diags)
	if g == nil {
		t.Fatal(diags)
	}
	return g
}

func shown(g *Grid) string {
	lines := []string{strings.Join(g.Header.Texts(), "|")}
	for _, row := range g.Rows(new(diag.List)) {
		lines = append(lines, strings.Join(row.Texts(), "|"))
	}
	return strings.Join(lines, "\n")
}

func write(t testing.TB, g *Grid, name string, changes ...Change) string {
	t.Helper()
	data, err := g.Write(name, changes)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func workbook(t testing.TB) string {
	data, err := os.ReadFile("../xlsx/testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const army = "Name|Brigade|Men|Move|Chance\nGuards|1st|3060|1.125|7%\n" +
	"Légion d’élite|1st|1530|0.3|12.5%\n1-2|2nd|40|1/3|100%"

func TestWorkbook(t *testing.T) {
	g := open(t, "a.xlsx", workbook(t), "")
	if got := shown(g); got != army {
		t.Error(got)
	}
	row := g.Rows(nil)[1]
	if got := diag.Place(g.Span(row[2])) + "; " + diag.Place(g.RowSpan(row)); got !=
		"a.xlsx, sheet Army, cell C5; a.xlsx, sheet Army, row 5" {
		t.Error(got)
	}
}

func TestSheets(t *testing.T) {
	const two = "sheet\tUnion\n1\t'Name\t'Men\t'Move\nsheet\tRebels\n1\t'Name\t'Men\nhidden\tOld\n1\t'Name\t'Men\n"
	for _, c := range []struct{ transcript, sheet, want string }{
		{two, "", `a.xlsx has several sheets that could be meant: "Union" and "Rebels"`},
		{two, "Onion", `a.xlsx has no sheet called "Onion"`},
		{two, "old", "Name|Men"},
		{"sheet\tS\n", "", "a.xlsx has no sheet in view with anything on it"},
		// A banner stays one cell, and a value under two headings is given to both.
		{"sheet\tS\n1\t'Name\t'Men\t'Move\n2\t'Left wing\t'hidden\n3\t'A\t=6\nmerged\tA2:C2\nmerged\tB3:C4\n", "",
			"Name|Men|Move\nLeft wing||\nA|6|6"},
	} {
		var diags diag.List
		got := ""
		if g := Open(&source.File{Name: "a.xlsx", Text: c.transcript}, Options{Sheet: c.sheet, Known: known}, &diags); g != nil {
			got = shown(g)
		} else {
			got = diags[0].Message
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestSlips(t *testing.T) {
	for rows, want := range map[string]string{
		"\"Old Guard,3,6\nFoot,4,12\"\n":             "2:1 stray-quote",
		"A,\",6\nB,\",6\n":                           "2:3 stray-quote", // ditto marks
		"\"Old Guard,3,12\"\n":                       "2:1 stray-quote",
		"Guards,3,060\n":                             "2:8 split-value",
		"Guards,3,500,\nFoot,400,6\n":                "2:8 split-value",
		"Guards,3, 060\nFoot,\"3,060\",6\nA,3,500\n": "",
		"A,1,001\nB,1,002\nC,1,003\n":                "",
		"\"Guards,\nthe old\",3,6\"\n":               "",
	} {
		var diags diag.List
		open(t, "a.csv", "Name,Men,Move\n"+rows, "").Rows(&diags)
		got := ""
		for _, d := range diags {
			got += fmt.Sprintf("%d:%d %s", d.Span.Line(), d.Span.Column(), d.Code)
		}
		if got != want {
			t.Errorf("%q gave %q, not %q", rows, got, want)
		}
	}
}

func TestWriteKeepsTheForm(t *testing.T) {
	const before = "Arm\xe9e\r\n\r\nName;Men;Move\r\n\"A\r\nB\"; 3;1,5\r\n\r\nC;4;6\"\r\n=1+A1;5;2\r\n"
	g := open(t, "a.csv", before, "")
	got := write(t, g, "b.csv", Change{3, g.Width(), Value{Text: "Note"}}, Change{7, 1, Value{"2.5", true}},
		Change{7, 3, Value{Text: "1-2"}}, Change{g.End(), 0, Value{Text: "é"}})
	const want = "Arm\xe9e\r\n\r\nName;Men;Move;Note\r\n\"A\r\nB\"; 3;1,5\r\n\r\n" +
		"C;2,5;\"6\"\"\";'1-2\r\n'=1+A1;5;2\r\n\xe9\r\n"
	if got != want {
		t.Errorf("got %q", got)
	}
	if got := write(t, g, "b.csv", Change{7, 0, Value{Text: "Łódź"}}); !strings.HasPrefix(got, "\ufeffArmée") {
		t.Errorf("got %q", got)
	}
}

func TestWriteWorkbookFromASavedGame(t *testing.T) {
	library := source.Library{FS: fstest.MapFS{"a.xlsx": {Data: []byte(workbook(t))}}}
	played, resumed := &source.Archive{Fallback: library}, &source.Archive{}
	_, err := played.Open(nil, "a.xlsx", source.Roster)
	saved, _ := json.Marshal(played.Kept)
	if err := cmp.Or(err, json.Unmarshal(saved, &resumed.Kept)); err != nil {
		t.Fatal(err)
	}
	file, _ := resumed.Open(nil, "a.xlsx", source.Roster)
	g := Open(file, Options{Sheet: "Army"}, new(diag.List))
	changes := []Change{{4, 1, Value{Text: "=3rd"}}, {3, 5, Value{Text: "Boxes"}}, {6, 5, Value{"4", true}}}
	want := strings.NewReplacer("Chance", "Chance|Boxes", "Guards|1st", "Guards|=3rd", "100%", "100%|4").Replace(army)
	for _, name := range []string{"b.xlsx", "b.csv"} {
		if got := shown(open(t, name, write(t, g, name, changes...), "")); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
	if other := open(t, "b.xlsx", write(t, g, "b.xlsx", changes...), "Notes"); shown(other) != "Bring dice" {
		t.Error(shown(other))
	}
}

func TestNumbersOfATextFileBecomeNumbers(t *testing.T) {
	g := open(t, "a.csv", "Name;Men;Move\n007;3.060;1,5\n1-2;50%;6\"\n", "")
	file, _ := source.FromBytes("b.xlsx", []byte(write(t, g, "b.xlsx")))
	if want := "sheet\tSheet1\n1\t'Name\t'Men\t'Move\n2\t'007\t=3060\t=1.5\n3\t'1-2\t%50%\t'6\"\n"; file.Text != want {
		t.Error(file.Text)
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"=1+1", "'=1", "1-2", "'Ard", "a;=b", "a;'=b", "TRUE", `6", "x`, "a\nb", "_x000D_"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		clean, err := source.Decode([]byte(text))
		if err != nil || clean != text || strings.TrimFunc(text, source.IsSpace) != text || text == "" {
			return
		}
		for _, name := range []string{"a.csv", "a.tsv", "a.xlsx"} {
			data, err := New(name, [][]Value{{{Text: "Name"}, {Text: "Men"}}, {{Text: text}, {"3", true}}})
			if err != nil {
				t.Fatal(err)
			}
			got := open(t, name, string(data), "").Rows(new(diag.List))[0][0]
			if got.Text != text || name == "a.xlsx" && got.Kind != xlsx.Text {
				t.Errorf("%q came back from %s as %q", text, name, got.Text)
			}
		}
	})
}

func FuzzReadAndWrite(f *testing.F) {
	f.Add("Title\nName,Men\n\"A\nB\",3,060\n\" \n\"\"\",6\"\n")
	f.Add("sheet\tS\n1\t'Name\t'Men\n3\t'A\t=6\nmerged\tA1:B3\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.csv", "a.xlsx"} {
			if g := Open(&source.File{Name: name, Text: text}, Options{Known: known}, new(diag.List)); g != nil {
				for _, row := range g.Rows(new(diag.List)) {
					diag.Place(g.Span(row[len(row)-1]))
				}
				write(t, g, "b.csv", Change{g.End(), g.Width(), Value{Text: "x"}})
			}
		}
	})
}
