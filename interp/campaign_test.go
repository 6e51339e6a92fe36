package interp_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rulesrun/interp"
	"rulesrun/lang"
)

const campaignRules = `
words quality = raw, trained, old_guard
record brigade
  name: text
  side: text
  supply: number = 1
end
record unit
  name: text
  brigade: brigade
  quality: quality = trained
  men: 0..
  morale: percent = 50%
  shaken: yes/no = no
  note: text = ""
  honours: list of text = []
  moved: 0.. = 0
end
input brigades: list of brigade
input units: list of unit
carry unit.men, unit.quality, unit.morale, unit.shaken, unit.note, unit.honours, brigade.supply

formula roll = map(units, ["{it.name}|{it.brigade}|{it.brigade.side}|{it.brigade.supply * 3000}|{it.quality}",
  "{it.men}|{it.morale}|{it.shaken}|{it.note}|{count(it.honours)}|{it.honours}"])
formula fresh = all(units, it.moved is 0)
procedure wear(n, men, quality: quality, morale: percent, shaken: yes/no, note: text, supply, honour: text)
  let u = units[n]
  set u.men = men
  set u.quality = quality
  set u.morale = morale
  set u.shaken = shaken
  set u.note = note
  set u.honours = u.honours + [honour]
  set u.brigade.supply = supply
  set u.moved = 1
end
`

// awkwardTexts are those that YAML, CSV or a spreadsheet would take for something else.
var awkwardTexts = []string{
	"Guards", "1/4", "007", "=Guards=", "+1 Foot", "@home", "Battery #2", "no", "null", "3:2", "a: b", "Jäger", "1e5",
	"Horse, Foot", "'Ard Boyz", "*star", "- dash", "12 May", "TRUE", "a;=b", "~", "50%", "x.csv",
}

const clubColumns = "columns: {Regiment: name, Owner: ignore}, words: {Green: raw}"

// campaignFiles writes the same armies as a club's sheet with its scenario, and as YAML alone.
func campaignFiles(t *rapid.T) (files map[string]string, units int) {
	names := rapid.SliceOfNDistinct(rapid.SampledFrom(awkwardTexts), 1, 6, rapid.ID).Draw(t, "names")
	rows := [][]string{{"Side", "Brigade", "Regiment", "Quality", "Men", "Owner"}}
	var listed []string
	for i, name := range names {
		side := []string{"Red", "Blue"}[i*2/len(names)]
		men := rapid.IntRange(0, 2000).Draw(t, "men")
		rows = append(rows, []string{side, "1st", name, "Green", strconv.Itoa(men), "Ann"})
		if i > 0 && (i-1)*2/len(names) == i*2/len(names) {
			rows[i+1][0], rows[i+1][1] = "", ""
		}
		listed = append(listed, fmt.Sprintf("{name: %q, brigade: %s/1st, quality: raw, men: %d}", name, side, men))
	}
	var sheet strings.Builder
	w := csv.NewWriter(&sheet)
	w.Comma = rapid.SampledFrom([]rune{',', ';'}).Draw(t, "separator")
	if err := w.WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	brigades := "{name: 1st, side: Red}"
	if len(names) > 1 {
		brigades += ", {name: 1st, side: Blue}"
	}
	return map[string]string{
		"club.csv":    sheet.String(),
		"club.yaml":   "units: {from: club.csv, " + clubColumns + "}",
		"listed.yaml": "brigades: [" + brigades + "]\nunits: [" + strings.Join(listed, ", ") + "]",
	}, len(names)
}

func wearDown(t *rapid.T, game *interp.Game, units int) {
	pick := func(label string, among ...string) string {
		return label + "=" + rapid.SampledFrom(among).Draw(t, label)
	}
	for range rapid.IntRange(0, 3).Draw(t, "blows") {
		answer(t, game, "wear",
			"n="+strconv.Itoa(rapid.IntRange(1, units).Draw(t, "n")), pick("men", "0", "7", "1500"),
			pick("quality", "raw", "trained", "old_guard"), pick("morale", "0%", "12.5%", "0.5%", "100%"),
			pick("shaken", "yes", "no"), pick("note", awkwardTexts...), pick("supply", "0", "-2", "1/3", "9/8", "2.5"),
			pick("honour", awkwardTexts...))
	}
}

func answer(t failer, game *interp.Game, what string, args ...string) string {
	t.Helper()
	result, err := game.Run(interp.Command{What: what, Args: args})
	if err != nil {
		t.Fatalf("%s %q: %v", what, args, err)
	}
	text, err := json.Marshal(result.Result)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(text)
}

// reopened saves a game and opens it again, and returns the size of its file too.
func reopened(t failer, game *interp.Game) (*interp.Game, int) {
	t.Helper()
	data, err := game.Save()
	if err == nil {
		game, err = interp.Restore("last.game", data)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return game, len(data)
}

func TestEveryExportReadsBackAsTheSameArmies(t *testing.T) {
	folder := t.TempDir()
	put := func(t failer, name, text string) string {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatalf("%v", err)
		}
		return filepath.Join(folder, name)
	}
	ctx := t.Context()
	property(t, func(t *rapid.T) {
		files, units := campaignFiles(t)
		for name, text := range files {
			put(t, name, text)
		}
		first := rapid.SampledFrom([]string{"club.yaml", "listed.yaml"}).Draw(t, "scenario")
		game := gameOf(t, folder, campaignRules, interp.Setup{Scenario: filepath.Join(folder, first)})
		wearDown(t, game, units)
		if rapid.Bool().Draw(t, "a second week") {
			game, _ = reopened(t, gameOf(t, folder, campaignRules, interp.Setup{After: game}))
			wearDown(t, game, units)
		}
		var next interp.Setup
		var data []byte
		var warnings lang.Diagnostics
		var err error
		switch name := rapid.SampledFrom([]string{"", "out.yaml", "out.csv", "out.xlsx"}).Draw(t, "form"); name {
		case "":
			next.After = game
		case "out.yaml":
			data, err = game.NextScenario(ctx)
			next.Scenario = put(t, name, string(data))
		default:
			data, warnings, err = game.NextSheet(ctx, name)
			if next.Scenario = put(t, name, string(data)); first == "club.yaml" {
				next.Scenario = put(t, "again.yaml", "units: {from: "+name+", "+clubColumns+"}")
			}
		}
		if err != nil || len(warnings) > 0 {
			t.Fatalf("%v %v\n%q", err, warnings, data)
		}
		after := gameOf(t, folder, campaignRules, next)
		if want, got := answer(t, game, "roll"), answer(t, after, "roll"); got != want {
			t.Fatalf("it ended as\n%s\nbut reads back as\n%s\nfrom %q", want, got, data)
		}
		if answer(t, after, "fresh") != "true" {
			t.Fatalf("what is not carried has not started afresh: %q", data)
		}
	})
}

func TestAChainOfWeeksDoesNotGrow(t *testing.T) {
	folder := t.TempDir()
	sheet := filepath.Join(folder, "club.csv")
	if err := os.WriteFile(sheet, []byte("Side,Brigade,Name,Men\nRed,1st,Guards,500\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	game, _ := reopened(t, gameOf(t, folder, campaignRules, interp.Setup{Scenario: sheet}))
	if err := os.Remove(sheet); err != nil {
		t.Fatal(err)
	}
	sizes := map[int]bool{}
	for range 5 {
		game = gameOf(t, folder, campaignRules, interp.Setup{After: game})
		answer(t, game, "set units[1].men -= 10")
		var size int
		game, size = reopened(t, game)
		sizes[size] = true
	}
	if len(sizes) != 1 {
		t.Errorf("the weeks' files have these sizes: %v", sizes)
	}
	data, _, err := game.NextSheet(t.Context(), "out.csv")
	if err != nil || !strings.Contains(string(data), "\nRed,1st,Guards,450,") {
		t.Errorf("the club's sheet came back as %q, %v", data, err)
	}
}
