package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTryThrowsARuleFromItsForm(t *testing.T) {
	p := newBench(t).open("/rules/marchon/try")
	p.click("Time delay")
	p.fill("Dice", "Mine, one by one")
	p.click("Throw")
	p.click("90")
	p.click("2")
	p.see("92")
	p.until(`document.querySelector(".try-result")`)

	p.click("March troops on")
	p.fill("Dice", "Thrown for me")
	p.click("Troops")
	p.press("french iii")
	p.inspect("try-picker")
	p.press(kb.Enter + kb.Escape)
	p.until(`document.querySelectorAll(".chips li").length === 1`)
	p.click("Throw")
	p.see("use First do")
	p.fill("First do", "Start the game")
	p.fill("Then", "Start the next turn")
	p.click("Throw")
	p.see("What was done first")
	p.seeNo("Nothing moves before turn 1")
	p.shot("try-first")
	p.fill("First do", "Nothing")
	p.fill("First do", "Nothing")

	p.click("Deploy both armies")
	p.fill("Choices", "Ask me")
	p.click("Throw")
	p.see("Take the default from here on")
	p.inspect("try-choice")
	p.click("Take the default from here on")
	p.seeNo("Take the default from here on")
	eval[bool](p, `document.querySelector(".working-fold").open = true`)
	p.until(`document.querySelector(".working-fold .working-line") && document.querySelector(".shown .ruled")`)
	p.resize(1280, 1700)
	p.inspect("try-working")

	p.click("Anything else")
	p.fill("What to try", "2d6 + 1")
	p.fill("Dice", "Mine, one by one")
	p.click("Throw")
	p.fill("Or type", "3, 9")
	p.click("Enter")
	p.see("a d6 cannot show 9")
	p.inspect("try-pad")
	p.resize(360, 1300)
	p.shot("try-phone")
	p.until(`document.querySelector(".try").scrollWidth <= 360`)
	p.resize(1280, 900)
	p.fill("Or type", "")
	p.click("3")
	p.click("4")
	p.until(`document.querySelector(".try-result")?.innerText === "8"`)
	p.fill("Dice", "Mine, in a list")
	p.fill("Each die", "6 6")
	p.press(kb.Enter)
	p.until(`document.querySelector(".try-result")?.innerText === "13"`)
}

func TestTryWeighsSweepsComparesSavesAndStops(t *testing.T) {
	b := newBench(t, "club.rules", "ruleset club extends simon\nset round_up = yes\n")
	p := b.open("/rules/club.rules/try")
	p.click("Anything else")
	p.fill("What to try", "2d6")
	p.click("Show the odds")
	p.see("16.67% 1/6")
	p.click("at least")
	p.see("58.33% 7/12")
	p.inspect("try-odds")

	// The link is caught, so that the browser saves nothing.
	eval[bool](p, `!!(HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download })`)
	eval[bool](p, `!!(URL.createObjectURL = (blob) => { window.saved = blob; return "" })`)
	p.click("Save for a spreadsheet")
	if got := eval[string](p, `saved.text().then((text) => savedAs + text)`); !strings.Contains(got, ".csv") ||
		!strings.Contains(got, "0.1666") {
		t.Errorf("it saved %s", got)
	}

	p.fill("What to try", "sum(1..50000, d6 * d6)")
	p.click("Show the odds")
	p.see("Working out sum")
	p.shot("try-busy")
	p.click("Stop")
	p.see("Stopped.")

	p.click("Boxes lost")
	p.fill("Vary", "Figures")
	p.click("Show the odds")
	p.see("figures = 6")
	p.inspect("try-sweep")

	p.click("All the questions")
	p.fill("Compare with", "simon (its base)")
	p.click("Show the odds")
	p.see("no → yes")
	p.see("Save as a page")
	b.write("club.rules", "ruleset club extends simon\nset reaction_chance = 50\n")
	p.see("80 → 50")
	p.see("mean 0.80 → 0.50")
	p.resize(1280, 1200)
	p.inspect("try-compare")
}
