package service

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/worksheet"
)

// A desk edits club.rules on its sheet, as the page does.
type desk struct {
	testing.TB
	service *Service
	draft   Draft
	sheet   *Worksheet
}

// newDesk takes the text of club.rules, and then the name and text of any other files.
func newDesk(t testing.TB, club string, others ...string) *desk {
	t.Helper()
	files := fstest.MapFS{}
	d := &desk{TB: t, service: &Service{Files: files, Sheets: &SheetMemory{}}}
	d.draft = Draft{Rules: "club.rules", Texts: map[string]string{}, Opened: map[string]string{}}
	for pair := range slices.Chunk(append(others, "club.rules", club), 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
		d.draft.Texts[pair[0]] = pair[1]
		d.draft.Opened[pair[0]] = pair[1]
	}
	var err error
	if d.sheet, err = d.service.Worksheet(t.Context(), d.draft); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *desk) text() string { return d.draft.Texts["club.rules"] }

func (d *desk) try(edit worksheet.Edit) error {
	edited, err := d.service.EditSheet(d.Context(), d.draft, edit)
	if err == nil {
		d.draft.Texts[edited.File] = edited.Text
		d.sheet = edited.Sheet
	}
	return err
}

func (d *desk) do(edits ...worksheet.Edit) {
	d.Helper()
	for _, edit := range edits {
		if err := d.try(edit); err != nil {
			d.Fatalf("%+v: %v\n%s", edit, err, d.text())
		}
	}
}

func (d *desk) cells() *worksheet.Sheet {
	all := &worksheet.Sheet{}
	for _, part := range d.sheet.Parts {
		all.Settings = append(all.Settings, part.Settings...)
		for _, panel := range part.Charts {
			all.Charts = append(all.Charts, panel.Chart)
		}
	}
	return all
}

// putAllBack presses each "Put back" until none is left.
func (d *desk) putAllBack(chart string) {
	d.Helper()
	for range 10 {
		rows := d.cells().Chart(chart).Rows
		rewritten := func(c worksheet.Cell) bool { return c.Rewritten }
		i := slices.IndexFunc(rows, func(r *worksheet.Row) bool { return r.Added || r.Removed })
		if i < 0 {
			i = slices.IndexFunc(rows, func(r *worksheet.Row) bool { return slices.ContainsFunc(r.Cells, rewritten) })
		}
		if i < 0 {
			return
		}
		d.do(back(chart, i, max(0, slices.IndexFunc(rows[i].Cells, rewritten))))
	}
}

func change(chart string, row, column int, typed string) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.Change, Chart: chart, Row: row, Column: column, Typed: typed}
}

func back(chart string, row, column int) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.PutBack, Chart: chart, Row: row, Column: column}
}

func add(chart string, cells ...string) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.Add, Chart: chart, Cells: cells}
}

func remove(chart string, row int) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.Remove, Chart: chart, Row: row}
}

func set(name, typed string) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.Change, Setting: name, Typed: typed}
}

func unset(name string) worksheet.Edit {
	return worksheet.Edit{Action: worksheet.PutBack, Setting: name}
}

const sheetBase = `words quality = raw, trained, veteran
setting reach: 1..99 = 12 "Reach"
setting ground = "open"

# How many fall.
table losses "Losses" on d100
  | d100   | men |
  | 01-33  | 3   |
  | 34-66  | 2   |
  | 67-100 | 1   |
end

table range(inches) on inches
  | inches    | needs |
  | up to 6"  | 3     |
  | up to 12" | 4     |
  | over 12"  | 6     |
end

modifiers aim(q: quality, smoke: yes/no)
  +1 "Veteran"       when q is veteran
  -1 "Over {reach}"  when smoke
end

# By the odds.
ladder odds_of(n) on n + reach round down
  | odds | dice    |
  | 1    | 1       |
  | 3    | {reach} |
  | 5    | 3       |
end

arrival relief on d6
  needs 5+
  eases by 1
end

table weather
  | weight | sky  |
  | 3      | fair |
  | 1      | rain |
end
`

func TestEditsWriteTheSmallestChange(t *testing.T) {
	const variant, game = "ruleset club extends \"base.rules\"\n", "ruleset club\nuse \"base.rules\" as old\n"
	const marchon = "ruleset club extends marchon\n"
	type edits = []worksheet.Edit
	for _, c := range []struct {
		name, head string
		edits      edits
		want       string
	}{
		{"settings", variant, edits{set("reach", "9"), set("ground", `6" mud`), set("reach", "10")},
			"set reach = 10\nset ground = \"6\\\" mud\""},
		{"a result", variant, edits{change("losses", 1, 1, "5")},
			"amend table losses\n  | d100  | men |\n  | 34-66 | 5   |\nend"},
		{"an edge out", variant, edits{change("losses", 0, 0, "1-40")},
			"amend table losses\n  | d100 | men |\n  | 1-40 | 3   |\nend"},
		{"an edge in", variant, edits{change("losses", 0, 0, "1-40"), change("losses", 0, 0, "1-20")},
			"amend table losses\n  | d100  | men |\n  | 21-66 | 2   |\nend"},
		{"an edge past a row", variant, edits{change("losses", 0, 0, "1-70")},
			"amend table losses\n  | d100 | men |\n  | 1-70 | 3   |\nend"},
		{"a band removed", variant, edits{remove("losses", 1)},
			"amend table losses\n  | d100  | men |\n  | 01-66 | 3   |\nend"},
		{"a band added", variant, edits{add("losses", "50", "0")},
			"amend table losses\n  | d100 | men |\n  | 50   | 0   |\nend"},
		{"a ceiling raised", variant, edits{change("range", 1, 0, `up to 15"`)}, `up to 15"`},
		{"a ceiling lowered", variant, edits{change("range", 1, 0, `up to 9"`)}, `over 9"`},
		{"modifiers", variant,
			edits{change("aim", 0, 1, "2"), remove("aim", 1), add("aim", "Raw", "-1", "q is raw", "")},
			"amend modifiers aim\n  +2 \"Veteran\"  when q is veteran\n" +
				"  -1 \"Raw\"      when q is raw\n  drop \"Over {reach}\"\nend"},
		{"a label", variant, edits{change("aim", 0, 0, "Old hands")},
			"+1 \"Old hands\"  when q is veteran\n  drop \"Veteran\""},
		{"a rung added", variant, edits{add("odds_of", "2", "9")},
			"amend ladder odds_of\n  | odds | dice |\n  | 2    | 9    |\nend"},
		{"a rung removed", variant, edits{change("odds_of", 2, 1, "4"), remove("odds_of", 0)},
			"# By the odds.\nreplace ladder odds_of on n + reach round down\n" +
				"  | odds | dice    |\n  | 3    | {reach} |\n  | 5    | 4       |\nend"},
		{"an arrival", variant, edits{change("relief", 0, 1, "4"), change("relief", 3, 1, "2")},
			"amend arrival relief\n  needs 4 or more\n  from turn 2\nend"},
		{"an arrival's line removed", variant, edits{change("relief", 1, 1, "")},
			"replace arrival relief on d6\n  needs 5 or more\nend"},
		{"a weight", variant, edits{change("weather", 1, 0, "2")},
			"amend table weather\n  | weight | sky  |\n  | 2      | rain |\nend"},
		{"a part's modifier", game, edits{change("old.aim", 1, 1, "-2")},
			"amend modifiers old.aim\n  -2 \"Over {old.reach}\"  when smoke\nend"},
		{"a part's ladder", game, edits{remove("old.odds_of", 0)},
			"replace ladder old.odds_of on n + old.reach round down"},
		{"a part's setting", game, edits{set("old.reach", "3")}, "set old.reach = 3"},
		{"a band added among settings", marchon, edits{add("delay_length", "96-100", "turn 3")},
			"amend table delay_length\n  | d100   | may enter |\n  | 96-100 | turn 3    |\nend"},
		{"a band removed among settings", marchon, edits{remove("delay_length", 2)}, "| up to 90  "},
		{"a setting written over", marchon, edits{change("delay_check", 0, 0, "up to 40")}, "over 40"},
		{"a condition", marchon, edits{change("box", 1, 0, "use_flanks"), add("box", "turn > 3", "a | b")}, `a \| b`},
		{"its own table", sheetBase, edits{change("losses", 0, 0, "01-40"), add("losses", "100", "0")},
			"  | d100  | men |\n  | 01-40 | 3   |\n  | 41-66 | 2   |\n  | 67-99 | 1   |\n  | 100   | 0   |\nend"},
		{"its own rung", sheetBase, edits{remove("odds_of", 1)}, "  | 1    | 1    |\n  | 5    | 3    |\nend"},
		{"its own setting", sheetBase, edits{set("reach", "9")}, `setting reach: 1..99 = 9 "Reach"`},
		{"its own arrival", sheetBase, edits{change("relief", 0, 1, "4")}, "  needs 4+\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDesk(t, c.head, "base.rules", sheetBase)
			d.do(c.edits...)
			if !strings.Contains(d.text(), c.want) {
				t.Errorf("got\n%s\nwant\n%s", d.text(), c.want)
			}
			for _, edit := range c.edits {
				if edit.Setting != "" {
					d.do(unset(edit.Setting))
				} else {
					d.putAllBack(edit.Chart)
				}
			}
			if d.text() != c.head {
				t.Errorf("put back, it is\n%s", d.text())
			}
		})
	}
}

func TestEditsKeepCommentsAndLayout(t *testing.T) {
	const club = `ruleset club extends "base.rules"

set reach=9   # agreed in March

# Our own dice.
amend ladder odds_of
    |odds|dice|
    # Fred's idea
    |5|7|
end
# The end.`
	d := newDesk(t, club, "base.rules", sheetBase)
	d.do(set("reach", "8"), change("odds_of", 2, 1, "6"))
	if want := strings.NewReplacer("=9", "=8", "|7|", "|6|").Replace(club); d.text() != want {
		t.Errorf("got\n%s", d.text())
	}
	d.do(set("reach", "9"), change("odds_of", 2, 1, "7"), remove("odds_of", 0), back("odds_of", 0, 0))
	if d.text() != club {
		t.Errorf("got\n%s", d.text())
	}
	d.do(unset("reach"), back("odds_of", 2, 1))
	for _, comment := range []string{"# agreed in March", "# Our own dice.", "# Fred's idea", "# The end."} {
		if !strings.Contains(d.text(), comment) || strings.Contains(d.text(), "amend") {
			t.Errorf("%s is lost from\n%s", comment, d.text())
		}
	}
}

func TestASettingTakesEffectOverItsSample(t *testing.T) {
	const armies = "title: Ours\nreach: 20  # long\n"
	const club, sample = "ruleset club extends \"base.rules\"\n", "sample \"a.yaml\"\n"
	d := newDesk(t, club, "base.rules", sample+sheetBase, "a.yaml", armies)
	d.do(set("reach", "9"))
	if !strings.Contains(d.text(), "set reach = 9") || *d.cells().Setting("reach").Was != "20" {
		t.Errorf("got\n%s", d.text())
	}
	d = newDesk(t, club+sample, "base.rules", sheetBase, "a.yaml", armies)
	if d.do(set("reach", "9")); d.draft.Texts["a.yaml"] != "title: Ours\nreach: 9  # long\n" {
		t.Errorf("got\n%s", d.draft.Texts["a.yaml"])
	}
	if d.do(unset("reach")); d.draft.Texts["a.yaml"] != armies {
		t.Errorf("put back, it is\n%s", d.draft.Texts["a.yaml"])
	}
}

func TestTheSheetFollowsAChangeToItsBase(t *testing.T) {
	d := newDesk(t, "ruleset club extends \"base.rules\"\n", "base.rules", sheetBase)
	d.do(set("reach", "9"))
	d.draft.Texts["base.rules"] = strings.Replace(sheetBase, "= 12", "= 30", 1)
	delete(d.draft.Opened, "base.rules")
	if d.do(set("reach", "8")); *d.cells().Setting("reach").Was != "30" {
		t.Errorf("it was %s", *d.cells().Setting("reach").Was)
	}
}

func TestAnEditThatWouldBeAMistakeIsRefused(t *testing.T) {
	d := newDesk(t, "ruleset club extends \"base.rules\"\n", "base.rules", sheetBase)
	for _, c := range []struct {
		edit worksheet.Edit
		want string
	}{
		{set("reach", "500"), "99"},
		{set("reach", "far"), "number"},
		{change("losses", 0, 1, "lots"), "this column holds"},
		{change("losses", 0, 0, "5-100"), "no row"},
		{change("losses", 0, 0, "some"), "is not a key"},
		{change("losses", 9, 0, "1"), "no longer"},
		{change("aim", 0, 2, "q is elite"), "elite"},
		{change("aim", 0, 1, `1 "Smuggled" #`), ""},
		{add("aim", "veteran", "1", "", ""), "already"},
		{change("relief", 0, 1, ""), ""},
	} {
		if err := d.try(c.edit); err == nil || !strings.Contains(diag.From(err)[0].Message, c.want) {
			t.Errorf("%+v: got %v, want %q\n%s", c.edit, err, c.want, d.text())
		}
	}
}

// Any edit to a shipped ruleset, as a base or as a part, shows on the sheet, and can be put back without a trace.
func TestEditsToShippedRulesetsCanBePutBack(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for i, name := range Builtin() {
		t.Run(name, func(t *testing.T) {
			head := "ruleset club extends " + name + "\n"
			if i%2 == 1 {
				head = "ruleset club\nuse " + name + " as it_all\n"
			}
			d := newDesk(t, head)
			for range sheetRounds {
				d.tryOneChart(dice)
				d.tryOneSetting(dice)
				if d.text() != head {
					t.Fatalf("put back, it is\n%s", d.text())
				}
			}
		})
	}
}

const sheetRounds = 2

func pick[T any](dice *rand.Rand, items []T) T { return items[dice.IntN(len(items))] }

func (d *desk) tryOneSetting(dice *rand.Rand) {
	if len(d.cells().Settings) == 0 {
		return
	}
	setting := pick(dice, d.cells().Settings)
	typed := map[string]string{"yes": "no", "no": "yes"}[setting.Value]
	if n, err := strconv.Atoi(setting.Value); err == nil {
		typed = strconv.Itoa(n + 1)
	} else if setting.Choices != nil {
		typed = pick(dice, setting.Choices).Typed
	}
	if typed == "" || d.refuses(set(setting.Name, typed)) {
		return
	}
	if now := d.cells().Setting(setting.Name); now.Value != typed {
		d.Errorf("%s is %s, not %s", now.Name, now.Value, typed)
	}
	d.do(unset(setting.Name))
}

// refuses makes an edit, unless the rules could not stand it. It must never be that there was no way to write it.
func (d *desk) refuses(edit worksheet.Edit) bool {
	err := d.try(edit)
	fair := []diag.Code{diag.NoRowForValue, diag.OutOfRange, diag.MissingRows}
	if err != nil && !slices.Contains(fair, diag.From(err)[0].Code) {
		d.Errorf("%+v: %v", edit, err)
	}
	return err != nil
}

func (d *desk) tryOneChart(dice *rand.Rand) {
	chart := pick(dice, d.cells().Charts)
	row, column := dice.IntN(len(chart.Rows)), 1+dice.IntN(len(chart.Columns)-1)
	typed := pick(dice, chart.Rows).Cells[column].Written // another row's suits the column
	edit := change(chart.Name, row, column, typed)
	if chart.Kind == "arrival" {
		edit = change(chart.Name, 1, 1, "3")
	} else if runs := chart.Rows[row].Runs; len(runs) == 1 && chart.Axis.Type.IsAmount() && dice.IntN(2) == 0 &&
		0 < runs[0].Low && runs[0].Low+1 < runs[0].High && runs[0].High < 1000 {
		edit = change(chart.Name, row, 0, fmt.Sprintf("%d-%d", runs[0].Low, runs[0].High+dice.Int64N(2)*2-1))
	} else if dice.IntN(3) == 0 {
		edit = remove(chart.Name, row)
	}
	if d.refuses(edit) {
		return
	}
	// A modifier that is removed keeps its place, and so does any row that is changed.
	now := d.cells().Chart(chart.Name).Rows[edit.Row]
	if edit.Action == worksheet.Remove != now.Removed || !now.Removed && now.Cells[edit.Column].Written != edit.Typed {
		d.Errorf("after %+v the row is %+v\n%s", edit, now.Cells, d.text())
	}
	d.putAllBack(chart.Name)
}

func (d *desk) weigh(chart string) (charts []*render.Chart) {
	_, err := d.service.WeighSheet(d.Context(), Weighing{Draft: d.draft, Edited: chart}, func(w Weighed) {
		if w.Err != nil {
			d.Fatal(w.Err)
		}
		charts = append(charts, w.Chart)
	})
	if err != nil {
		d.Fatal(err)
	}
	return charts
}

func TestTheSheetsOddsShowBeforeAndAfter(t *testing.T) {
	d := newDesk(t, "ruleset club extends marchon\n")
	for _, chance := range []string{"50", "80"} {
		d.do(set("on_time_chance", chance))
		charts := d.weigh("")
		onTable := charts[0].Views[0].Rows[0].Cells
		if got := fmt.Sprint(onTable[0].Text, " ", onTable[1].Text); !charts[0].Changed || charts[1].Changed ||
			!strings.HasPrefix(got, "65") || !strings.Contains(got, " "+chance) || len(d.service.Sheets.odds) != len(charts) {
			t.Errorf("got %s, with %d answers kept", got, len(d.service.Sheets.odds))
		}
	}
	if first := d.weigh("commander_modifier")[0]; !strings.HasPrefix(first.Title, "Commander's modifier") {
		t.Errorf("after an edit to a table that no question uses, the first chart is %s", first.Title)
	}
	if first := d.weigh("on_time_chance")[0]; !first.Changed {
		t.Errorf("after an edit to a setting, the first chart is %s", first.Title)
	}
	d = newDesk(t, sheetBase)
	d.do(change("aim", 0, worksheet.When, "q is raw"))
	if chart := d.weigh("aim")[0]; chart.Title != "Aim (q: raw, smoke: no)" || !chart.Changed {
		t.Errorf("with no questions, got %+v", chart)
	}
}

// BenchmarkSheetEdit sets the time from an edit to its first new odds beside that of opening the rules.
func BenchmarkSheetEdit(b *testing.B) {
	d := newDesk(b, "ruleset club extends marchon\n")
	d.weigh("")
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			if _, err := d.service.Open(b.Context(), OpenRequest{Source: Source{Name: "club.rules"}}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("edit_to_first_odds", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			d.do(set("on_time_chance", strconv.Itoa(i%60)))
			ctx, stop := context.WithCancel(b.Context())
			_, _ = d.service.WeighSheet(ctx, Weighing{Draft: d.draft}, func(Weighed) { stop() })
			stop()
		}
	})
}
