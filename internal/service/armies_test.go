package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
)

// A clubFolder is a folder in which a scenario is being edited.
type clubFolder struct {
	*testing.T
	*Service
	files fstest.MapFS
	src   Source
}

func newClubFolder(t *testing.T, rules string, files ...string) *clubFolder {
	d := &clubFolder{T: t, files: fstest.MapFS{}, src: Source{Name: rules}}
	d.Service = &Service{Files: d.files}
	for file := range slices.Chunk(files, 2) {
		d.save(Rewrite{Name: file[0], Now: []byte(file[1])}, nil)
	}
	return d
}

func (d *clubFolder) save(r Rewrite, err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
	d.files[r.Name] = &fstest.MapFile{Data: r.Now}
}

func (d *clubFolder) outline() *Outline {
	d.Helper()
	o, err := d.Outline(d.Context(), d.src)
	if err != nil {
		d.Fatal(err)
	}
	return o
}

func (d *clubFolder) own() {
	d.Helper()
	files, chosen, err := d.OwnScenario(d.Context(), d.src, slices.Collect(maps.Keys(d.files)))
	if err != nil {
		d.Fatal(err)
	}
	for _, file := range files {
		d.save(file, nil)
	}
	d.src.Scenario = chosen
}

// edit changes the table of some title. Each cell is written as "ROW COLUMN TEXT".
func (d *clubFolder) edit(title string, e TableEdit, cells ...string) {
	d.Helper()
	o := d.outline()
	for _, table := range o.Tables {
		if table.Title == title {
			e.Table, e.Stamp = table.Key, table.Stamp
		}
	}
	e.Cells = slices.Grow(e.Cells, len(cells))[:len(cells)]
	for i, cell := range cells {
		parts := strings.SplitN(cell, " ", 3)
		fmt.Sscan(parts[0], &e.Cells[i].Row)
		e.Cells[i].Column, e.Cells[i].Text = parts[1], parts[2]
	}
	d.save(o.Edit(e))
}

func (d *clubFolder) holds(name, text string) {
	d.Helper()
	if file := d.files[name]; file == nil {
		d.Errorf("there is no %s", name)
	} else if !strings.Contains(string(file.Data), text) {
		d.Errorf("%s lacks %q:\n%s", name, text, file.Data)
	}
}

// marked checks the cells that have marks, each written as "ROW COLUMN", and that nothing else is wrong.
func (d *clubFolder) marked(want ...string) {
	d.Helper()
	o := d.outline()
	var got, messages []string
	for _, table := range o.Tables {
		for _, m := range table.Marks {
			got = append(got, fmt.Sprint(m.Row, " ", table.Columns[max(0, m.Column)].Key))
			messages = append(messages, m.Message)
		}
	}
	for _, blank := range o.Blanks {
		for range blank.Marks {
			got = append(got, blank.Key)
		}
	}
	if !slices.Equal(got, want) || len(o.Problems) > 0 {
		d.Errorf("the marks are at %q, and not %q: %q %v", got, want, messages, o.Problems)
	}
}

func TestEveryBuiltinScenarioCanBeMadeOwn(t *testing.T) {
	for _, name := range Builtin() {
		d := newClubFolder(t, name)
		before := d.outline()
		d.own()
		after := d.outline()
		for i, table := range before.Tables {
			if after.Tables[i].Stamp != table.Stamp || after.File != name+"_armies.yaml" {
				t.Errorf("%s: the copy of %s in %s differs", name, table.Key, after.File)
			}
		}
		d.marked()
	}
}

func TestEditingAScenario(t *testing.T) {
	d := newClubFolder(t, "club.rules", "club.rules", "ruleset club extends marchon\n# Ours.\n", "club_armies.yaml", "a: 1\n")
	d.own()
	const file = "club_armies_2.yaml"
	d.holds("club.rules", "marchon\nsample \""+file+"\"\n# Ours.")
	d.edit("Units", TableEdit{}, "0 arm cavalary", "1 group ", "2 fatigue 2")
	d.holds(file, "move whole groups.\nunits:\n  - {name: 8th Division, group: French/III Corps, arm: cavalary}\n")
	d.marked("0 arm", "1 group")
	d.edit("Units", TableEdit{At: 0, Remove: 2})
	d.edit("Armies", TableEdit{}, `1 strongholds Mill, "Hill, north"`)
	d.holds(file, `    strongholds: [Mill, "Hill, north"]`+"\n")
	d.save(d.outline().Fill("box_width", "wide"))
	d.marked("box_width")
	d.save(d.outline().Fill("box_width", ""))
	d.marked()

	_, err := d.outline().Edit(TableEdit{Table: "units", Stamp: "stale", Remove: 1})
	if err == nil || diag.From(err)[0].Code != diag.ChangedElsewhere {
		t.Errorf("an edit of other rows gave %v", err)
	}
	fitting, _ := d.Scenarios(t.Context(), d.src, []string{"club_armies.yaml", file})
	if len(fitting) < 2 || fitting[0].Name != file || fitting[1].Name != "marchon" {
		t.Errorf("the scenarios that fit are %v", fitting)
	}
}

func TestEditingASheetThatFeedsSeveralParts(t *testing.T) {
	d := newClubFolder(t, "club_night")
	d.own()
	d.edit("Units", TableEdit{At: 0, Remove: 1})
	d.holds("club_night.csv", "Miles\nUnion,1st Brigade,Centre,22nd Michigan,Infantry,Green,520,6,9,,\n,,,Battery C")
	d.edit("Units", TableEdit{}, "1 type Guns", "2 men many", "3 regiment =1+1, Co", "3 fatigue 1", "4 type guns")
	d.holds("club_night.csv", "Miles,Fatigue\n")
	d.holds("club_night.csv", `,,,"'=1+1, Co",Infantry,Green,460,6,8,,,1`+"\n")
	d.marked("1 type", "4 type", "2 men")
}

func TestPartsWithTheirOwnSamples(t *testing.T) {
	d := newClubFolder(t, "both.rules", "both.rules", "ruleset both\nuse marchon\nuse simon\n")
	d.own()
	d.edit("Corps", TableEdit{}, "2 name Reserve", "2 side British")
	d.holds("both_armies.yaml", "    - {name: Right Wing, side: British}\n    - {name: Reserve, side: British}\n")
	d.marked()
}

func TestMatchingAndEditingAWorkbook(t *testing.T) {
	var rows [][]grid.Value
	for line := range strings.Lines("Side,Brigade,Role,Regiment,Type,Painter\nUnion,1st,Centre,Ohio,Infantry,Ann\n" +
		",,,Maine,Horse,Bob\nRebel,1st,Flank,Texas,Cav,Ann") {
		rows = append(rows, nil)
		for text := range strings.SplitSeq(strings.TrimSpace(line), ",") {
			rows[len(rows)-1] = append(rows[len(rows)-1], grid.Value{Text: text})
		}
	}
	book, err := grid.New("oob.xlsx", rows)
	d := newClubFolder(t, "marchon")
	d.save(Rewrite{Name: "oob.xlsx", Now: book}, err)
	d.own()
	choice := SheetChoice{Table: "units", File: "oob.xlsx"}
	m, err := d.outline().Match(choice)
	if err != nil || len(m.Words) != 2 || !slices.Equal(m.Parents, []string{"Armies", "Groups"}) {
		t.Fatalf("the match is %+v: %v", m, err)
	}
	choice.Words = map[string]string{m.Words[0].Key: "artillery"}
	choice.Columns = map[string][]string{"Painter": {"area"}}
	d.save(d.outline().Accept(choice))
	d.holds("marchon_armies.yaml", "units:\n  from: oob.xlsx\n  columns:\n    Side: army\n    Brigade: group\n"+
		"    Regiment: name\n    Type: arm\n    Painter: area\n  words:\n    Horse: artillery\n    Cav: cavalry\n")
	d.marked()
	d.edit("Units", TableEdit{At: 0, Remove: 1})
	d.edit("Units", TableEdit{}, "3 regiment Georgia", "3 fatigue lots")
	d.marked("3 fatigue")
	if got := d.outline().Tables[2].Rows[1][:4]; !slices.Equal(got, []string{"Union", "1st", "Centre", "Maine"}) {
		t.Errorf("the row under the one taken out is %q", got)
	}
	d.edit("Units", TableEdit{}, "3 fatigue ")
	d.edit("Groups", TableEdit{})
	d.holds("marchon_armies.yaml", "groups:\n  - {name: 1st, army: Union, role: centre}\n")
}
