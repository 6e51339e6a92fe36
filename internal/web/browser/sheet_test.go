package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAClubAdaptsMarchonOnItsSheet(t *testing.T) {
	b := newBench(t)
	p := b.open("/rules/marchon/sheet")
	p.see("Turn on which a reserve may enter")
	p.inspect("sheet-builtin")

	// A cell leads to its setting, and the first change makes the variant.
	p.click("Time delay, up to 65, d100")
	p.see("This comes from a setting")
	p.press("50" + kb.Enter)
	p.see("Name your house rules")
	p.audit("sheet-name")
	p.press("Crimea 1854" + kb.Enter)
	const club = "crimea_1854.rules"
	b.waitFile(club, "extends marchon\n\nset on_time_chance = 50\n")
	p.see("was up to 65")
	p.until(`document.querySelector(".sheet-odds .chart-headline.changed")`)
	start := b.read(club)

	p.click("There are flank sectors")
	b.waitFile(club, "set use_flanks = no")
	p.click("Commander's modifier (house values), good, Up to")
	p.press("lots" + kb.Enter)
	p.see("Not changed: this column holds")
	p.click("Length of delay, up to 80, d100")
	p.inspect("sheet-changed")
	p.click("Commander's modifier (house values), good, Up to")
	p.press(strings.Repeat(kb.Backspace, 4) + "15" + kb.Enter)
	b.waitFile(club, "| good      | 15    |")
	p.until(`document.activeElement.ariaLabel?.endsWith("Up to: 15")`)

	p.fill("Length of the table, in inches", "0")
	p.see("Not changed: this setting")
	p.audit("sheet-settings")
	p.click("Put back Commander's modifier")
	p.seeNo("was 10")
	p.click("Undo")
	p.see("was 10")
	p.click("Undo")
	p.seeNo("was 10")
	p.click("Undo")
	if !eventually(func() bool { return b.read(club) == start }) {
		t.Errorf("undone, the file is\n%s", b.read(club))
	}

	// What is wrong is still told when its form has been closed.
	p.click("Which flank, up to 50, Score")
	p.press("500")
	p.click("Done")
	p.see("not 500")
	p.click("Put back Time delay")
	if !eventually(func() bool { return strings.HasSuffix(b.read(club), "extends marchon\n") }) {
		t.Errorf("put back, the file is\n%s", b.read(club))
	}
}

func TestRowsAndModifiersOfPartsAreChangedOnTheSheet(t *testing.T) {
	b := newBench(t, "night.rules", "ruleset night \"Club night\"\nuse scouting\nuse simon\n")
	p := b.open("/rules/night.rules/sheet")
	p.click("Casualty figures for each box, 1-33, d100")
	p.press("1-40" + kb.Enter)
	b.waitFile("night.rules", "amend table simon.casualty_filter\n  | d100 | figures a box |\n  | 1-40 |")
	p.see("was 34-66")
	p.audit("sheet-band")

	p.click("Remove Troops, Veteran")
	b.waitFile("night.rules", `drop "Veteran"`)
	p.click("Add a modifier to Troops")
	p.press("Blown" + kb.Tab + "-5%")
	p.fill("Choose: When", "tired")
	p.inspect("sheet-modifier")
	p.click("Add it")
	b.waitFile("night.rules", `-5% "Blown"  when u.tired`)
	p.click("Put back Troops, Veteran")
	p.until(`!document.querySelector(".sheet del")`)
	p.see("All saved") // or the next change would be a clash

	b.write("night.rules", "ruleset night\nuse simon\nset simon.nothing = 1\n")
	p.see("The sheet cannot be shown")
}
