package browser

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"rulesrun/internal/grid"
)

// clipboard sends the grid a copy or a paste, and returns what the clipboard then holds.
func (p *page) clipboard(kind, text string) string {
	return eval[string](p, `((kind, text, clipboardData) => {
		clipboardData.setData("text/plain", text);
		document.activeElement.dispatchEvent(new ClipboardEvent(kind, {clipboardData, bubbles: true}));
		return clipboardData.getData("text/plain");
	})(%s, %s, new DataTransfer())`, kind, text)
}

func (p *page) enterGrid() {
	p.until(`(document.querySelector(".grid")?.focus(), document.activeElement.matches(".grid"))`)
}

func TestArmies(t *testing.T) {
	b := newBench(t, "club.rules", "ruleset club extends marchon\n", "oob.csv",
		"Side,Brigade,Role,Regiment,Type,Painter\nUnion,1st,Centre,Ohio,Infantry,Ann\n,,,Maine,Cav,Bob\n")
	p := b.open("/rules/club.rules/armies")
	p.enterGrid()
	p.press("Voltigeurs\t\tcavalary\r")
	b.waitFile("club_armies.yaml", "groups.\nunits:\n  - {name: Voltigeurs, group: French/III Corps, arm: cavalary}\n")
	b.waitFile("club.rules", `sample "club_armies.yaml"`)
	p.see("Did you mean cavalry?")
	if got := p.clipboard("copy", ""); got != "9th Division" {
		t.Errorf("after Enter, the cell copied is %q", got)
	}
	p.clipboard("paste", "Jägers\tVII Corps\r\nLancers\tXI Corps\r\n")
	b.waitFile("club_armies.yaml", "{name: Jägers, group: VII Corps}\n  - {name: Lancers, group: XI Corps, arm")
	p.press(kb.ArrowRight + kb.F2)
	p.until(`document.querySelector(".grid-options")?.innerText.includes("Allies/III Corps")`)
	p.inspect("armies-grid")
	p.press(kb.Escape)
	eval[bool](p, `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "z", ctrlKey: true}))`)
	b.waitFile("club_armies.yaml", "9th Division")

	// A row is added elsewhere while a cell is being typed in.
	p.see("9th Division")
	p.press(kb.ArrowLeft + "Mine")
	theirs := strings.Replace(b.read("club_armies.yaml"), "units:", "units:\n  - {name: New, group: XI Corps}", 1)
	b.write("club_armies.yaml", theirs)
	p.press("\r")
	p.see("You typed “Mine” under Name for 9th Division")
	p.see("Not saved")
	if b.read("club_armies.yaml") != theirs {
		t.Error("a change from elsewhere was overwritten")
	}
	p.click("Drop my change")

	p.click("Use a spreadsheet")
	p.click("oob.csv")
	p.see("Cav, under Type, means")
	p.inspect("armies-match")
	p.click("Use this sheet")
	b.waitFile("club_armies.yaml", "  from: oob.csv\n  columns:\n    Side: army\n")
	p.see("Kept in oob.csv")
	p.enterGrid()
	p.clipboard("paste", "Regiment\tType\nIowa\tArtillery\n")
	b.waitFile("oob.csv", ",,,Maine,Cav,Bob\n,,,Iowa,Artillery,\n")

	p.see("Iowa")
	p.press(strings.Repeat(kb.ArrowUp, 3))
	p.clipboard("paste", "Side\tBrigade\tRole\tRegiment\nRebel\t2nd\tCentre\tTexas\n")
	b.waitFile("oob.csv", "Painter\nRebel,2nd,Centre,Texas")
	p.seeNo("Iowa")
	p.click("Undo")
	b.waitFile("oob.csv", ",,,Maine,Cav,Bob\n,,,Iowa,Artillery,\n")

	p.click("Settings")
	p.fill("Box width", "wide")
	b.waitFile("club_armies.yaml", "box_width: wide")
	p.see("1 to check")
	p.shot("armies-settings")

	eval[string](p, `location.hash = "/rules/club_night/armies"`)
	p.see("14th Ohio")
	p.enterGrid()
	p.click("Remove row")
	b.waitFile("club_night.csv", "Miles\nUnion,1st Brigade,Centre,22nd Michigan")
	p.until(`location.hash.includes("scenario=club_night_armies.yaml")`)
	p.see("Your own copy is")
	p.see("Union")
	p.shot("armies-parts")

	// A workbook from elsewhere on the computer has the name of a file that is here already.
	b.write("book.xlsx", "not ours to replace")
	book, err := grid.New("book.xlsx", [][]grid.Value{
		{{Text: "Corps"}, {Text: "Side"}, {Text: "Division"}, {Text: "Name"}},
		{{Text: "I"}, {Text: "French"}, {Text: "1st"}, {Text: "Chasseurs"}},
	})
	must(t, err)
	eval[string](p, `location.hash = "/rules/simon/armies"`)
	p.see("Highland Brigade")
	p.click("Use a spreadsheet")
	p.see("From this computer")
	eval[bool](p, `((input, chosen) => {
		chosen.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], "book.xlsx"));
		input.files = chosen.files;
		return input.dispatchEvent(new Event("change", {bubbles: true}));
	})(document.querySelector("[type=file]"), new DataTransfer())`, base64.StdEncoding.EncodeToString(book))
	p.click("Use this sheet")
	p.see("Kept in book_2.xlsx")
	p.enterGrid()
	p.press("II\rIII\r")
	p.see("this row has no")
	p.click("Undo")
	p.click("Undo")
	b.waitFile("book_2.xlsx", string(book))
	b.waitFile("book.xlsx", "not ours to replace")

	b.write("plain.rules", "setting range = 6\n")
	eval[string](p, `location.hash = "/rules/plain.rules/armies"`)
	p.see("These rules have no armies")
	p.fill("Range", "9")
	b.waitFile("plain_armies.yaml", "range: 9\n")
	b.waitFile("plain.rules", `sample "plain_armies.yaml"`)
	p.inspect("armies-none")
}

func TestAnEditFindsItsUnitAfterAChangeElsewhere(t *testing.T) {
	const (
		rules = "record unit\n  name: text\n  side: text\n  men = 1\n  guns = 0\nend\ninput units: list of unit\n"
		head  = "Name,Side,Men,Guns\n"
		red   = "Guards,Red,1,0\n"
		blue  = "Guards,Blue,1,0\n"
		foot  = "Foot,Blue,3,0\n"
		horse = "Horse,Red,4,0\n"
		mine  = "Guards,Blue,77,0\n"
		men   = kb.ArrowRight + kb.ArrowRight + "77\r"
	)
	// The cursor starts on Blue's Guards. With no keys, their row is removed.
	for _, c := range []struct{ about, keys, theirs, want, refusal string }{
		{"inserted", men, horse + red + blue + foot, horse + red + mine + foot, ""},
		{"sorted", men, blue + foot + red, mine + foot + red, ""},
		{"another cell", men, "Guards,Blue,1,5\n" + red, "Guards,Blue,77,5\n" + red, ""},
		{"several", "Old Guard\t\t77\r", foot + red + blue, foot + red + "Old Guard,Blue,77,0\n", ""},
		{"added", kb.PageDown + "Jägers\t\t77\r", red + blue + foot + horse,
			red + blue + foot + horse + "Jägers,Blue,77,\n", ""},
		{"removing", "", blue + red + foot, red + foot, ""},
		{"removing what has gone", "", red + foot, red + foot, "Guards has been removed or changed"},
		{"gone", men + "8\r", red + foot, red + "Foot,Blue,8,0\n", "Guards has been removed or changed"},
		{"same cell", men, red + "Guards,Blue,2,0\n", red + "Guards,Blue,2,0\n",
			"Men for Guards has been changed to “2”"},
		{"twins", men, red + blue + blue, red + blue + blue, "Guards has been removed or changed"},
	} {
		t.Run(c.about, func(t *testing.T) {
			b := newBench(t, "club.rules", rules, "army.csv", head+red+blue+foot)
			p := b.open("/rules/club.rules/armies?scenario=army.csv")
			p.enterGrid()
			release := p.holdCalls()
			if p.press(kb.ArrowDown + c.keys); c.keys == "" {
				p.click("Remove row")
			}
			b.write("army.csv", head+c.theirs)
			release()
			p.see("has been changed from elsewhere")
			p.shot("armies-clash-" + c.about)
			if c.keys == "" {
				p.click("Try again")
			} else {
				p.click("Save my change")
			}
			if c.refusal != "" {
				p.see(c.refusal)
				if c.keys != "" {
					p.see("You typed “77” under Men for Guards.")
				}
				p.shot("armies-refused-" + c.about)
				b.wantFile("army.csv", head+c.theirs)
				p.click("Drop my change")
			}
			p.see("All saved")
			b.wantFile("army.csv", head+c.want)
		})
	}
}

func TestTheCursorStaysWithItsUnit(t *testing.T) {
	b := newBench(t, "club.rules", "record unit\n  name: text\n  men = 1\nend\ninput units: list of unit\n",
		"army.csv", "Name,Men\nGuards,1\n")
	p := b.open("/rules/club.rules/armies?scenario=army.csv")
	p.enterGrid()
	b.write("army.csv", "Name,Men\nFoot,2\nGuards,1\n")
	p.see("Foot")
	p.press("\t77\r")
	b.wantFile("army.csv", "Name,Men\nFoot,2\nGuards,77\n")
}

// BenchmarkArmies compares a grid of 1,000 rows with one of 100: a screen's scroll, and an edit until it is checked.
func BenchmarkArmies(b *testing.B) {
	var scrolls, edits [2]time.Duration
	for i, count := range []int{100, 1000} {
		sheet := "army,group,role,name\n"
		for row := range count {
			sheet += fmt.Sprintf("Side %d,Group %d,centre,Unit %d\n", row*2/count, row/10, row)
		}
		p := newBench(b, "army.csv", sheet).open("/rules/marchon/armies?scenario=army.csv")
		p.enterGrid()
		p.press(kb.End)
		timed := func(script string) time.Duration {
			return time.Duration(eval[float64](p, `(async (grid, frame, key) => {
				let best = Infinity;
				for (let i = 0; i < 10; i++) {
					const start = performance.now();
					`+script+`
					best = Math.min(best, performance.now() - start);
				}
				return best * 1e6;
			})(document.querySelector(".grid"), () => new Promise(requestAnimationFrame),
				(key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key})))`))
		}
		edits[i] = timed(`key("Backspace"); await 0; document.execCommand("insertText", false, i & 1 ? "1" : "x");
			await 0; key("Enter"); await 0; key("ArrowUp");
			while (!grid.querySelector(".error") === !(i & 1)) await frame();`)
		scrolls[i] = timed(`for (const top of [0.5, 1, 0]) {
			grid.scrollTop = top * grid.scrollHeight; await frame(); await frame(); }`) / 3
	}
	b.ReportMetric(float64(scrolls[1])/1e6, "ms/scroll")
	b.ReportMetric(float64(scrolls[1])/float64(scrolls[0]), "scroll-ratio")
	b.ReportMetric(float64(edits[1])/1e6, "ms/edit")
	b.ReportMetric(float64(edits[1])/float64(edits[0]), "edit-ratio")
}
