package browser

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// spot gives the middle of the first token in the editor that is some word.
func (p *page) spot(word string) (x, y float64) {
	p.t.Helper()
	const token = `[...document.querySelectorAll(".cm-line span")].find((e) => e.textContent === %s)`
	p.until(token, word)
	at := eval[[]float64](p, `((box) => [box.x + box.width / 2, box.y + box.height / 2])(`+token+
		`.getBoundingClientRect())`, word)
	return at[0], at[1]
}

func (p *page) clickWord(word string) { p.do(chromedp.MouseClickXY(p.spot(word))) }

func (p *page) pasteText(text string) {
	eval[bool](p, `((text) => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", text);
		return document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	})(%s)`, text)
}

func (p *page) seeActiveLine(text string) {
	p.t.Helper()
	p.until(`document.querySelector(".cm-activeLine")?.textContent.includes(%s)`, text)
}

const clubRules = `# Légère 🎲
setting bonus = 1 "Added to every volley"

formula volley = d6 + bonsu

example "A four scores five"
  dice 4
  expect volley() is 5
end

example "A one scores three"
  dice 1
  expect volley() is 3
end
`

func TestTextIsCheckedMendedAndTidied(t *testing.T) {
	b := newBench(t, "club.rules", clubRules)
	p := b.open("/rules/club.rules/text?line=4")
	p.seeActiveLine("formula volley")
	p.see("1 mistake")
	p.until(`document.querySelector(".cm-lintRange-error")?.textContent === "bonsu"`)
	p.until(`document.querySelector(".is-dice")?.textContent === "d6"`)
	p.see("They will run when the mistakes are mended")
	p.inspect("text-mistake")
	p.click("Fix it")
	b.waitFile("club.rules", "d6 + bonus")
	p.see("1 passed, 1 failed")
	p.click("Search")
	p.press("scores" + kb.Enter)
	p.seeActiveLine("A four")
	p.inspect("text-examples")
	p.click("Print") // what can be undone outlasts a visit to another tab
	p.click("Text")
	p.click("Undo")
	b.waitFile("club.rules", "bonsu")
	p.click("Redo")

	p.typeAtEnd("")
	p.pasteText("table weather on d6\n")
	p.pasteText("Roll\tWeather\r\n1–4\tFine\r\n5–6\tRain\r\nend\r\n")
	b.waitFile("club.rules", "1–4\tFine")
	p.click("Tidy up")
	b.waitFile("club.rules", "| Rain    |")
	p.pasteText("Roll\tMorale\r\n2–6\tHolds\r\n7–12\tRuns\r\n")
	b.waitFile("club.rules", `"Pasted" on 2d6`)
	p.see("No mistakes")

	p.press(kb.Tab)
	p.until(`!document.activeElement.closest(".cm-editor")`)

	p.do(chromedp.Navigate(b.address + "#/rules/simon/text?line=7"))
	p.seeActiveLine("ruleset simon")
	p.press("999")
	p.see("Make a variant")
	p.see("passed")
	p.seeNo("999ruleset")
	p.inspect("text-builtin")
}

const variantRules = `ruleset club "Our club" extends simon

setting bonus = 1 "Added to every volley"

formula salvo = d6 + bonus
formula filtered = casualty_filter()
`

func TestTheEditorKnowsNames(t *testing.T) {
	b := newBench(t, "club.rules", variantRules,
		"big.rules", "ruleset big \"Big games\" extends \"club.rules\"\nset bonus = 2\n")
	p := b.open("/rules/club.rules/text")
	p.see("No mistakes")
	x, y := p.spot("casualty_filter")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.see("Chance")
	p.audit("text-hover")

	p.clickWord("bonus")
	p.click("Explain")
	p.see("What this is")
	p.click("Find uses")
	p.see("Named in 3 places")
	p.audit("text-uses")
	p.press(kb.F2)
	p.fill("New name", "unit_boxes")
	p.click("Rename everywhere")
	p.until(`document.querySelector("dialog .problems")`)
	p.audit("text-rename")
	p.fill("New name", "edge")
	p.click("Rename everywhere")
	p.see("Renamed in 3 places")
	b.waitFile("club.rules", "d6 + edge")
	b.waitFile("big.rules", "set edge = 2")

	p.clickWord("casualty_filter")
	p.click("Go to definition")
	p.see("In simon, which is built in")
	p.see("table casualty_filter")
	p.inspect("text-base")
	p.click("Copy to my variant")
	b.waitFile("club.rules", "replace table casualty_filter")
	p.seeNo("In simon")

	p.typeAtEnd("formula left(u: unit) = u.")
	p.see("formation")
	p.audit("text-complete")
	p.press("sta")
	p.until(`document.querySelector(".cm-tooltip-autocomplete li")?.textContent.startsWith("stands")`)
	eval[bool](p, `new Promise((done) => setTimeout(done, 200, true))`) // a list that has just opened ignores keys
	p.press(kb.Tab)
	b.waitFile("club.rules", "= u.stands")
}
