package browser

import (
	"strings"
	"testing"
)

func TestHomeLeadsToRulesOfOnesOwn(t *testing.T) {
	b := newBench(t, "broken.rules", "ruleset broken \"Half done\" extends simon\nset nothing = 1\n",
		"tuesday.game", "{}", "army.csv", "Side,Brigade,Regiment\nUnion,Iron,2nd Wisconsin\nRebel,Texas,4th Texas\n")
	p := b.open("/")
	p.see("1 mistake")
	p.see("Last played")
	p.see("Bivouac in bad weather")
	p.inspect("home")

	p.click("Make a variant of March-on deployment")
	p.fill("Name", "Broken")
	p.click("Make it")
	p.see("you already have broken.rules")
	p.inspect("variant")
	p.fill("Name", "Crimea: 1854")
	p.click("Make it")
	b.waitFile("crimea_1854.rules", `"Crimea: 1854" extends marchon`)
	p.until(`location.hash === "#/rules/crimea_1854.rules/sheet" && document.title.startsWith("Crimea: 1854")`)

	p.click("Home")
	p.click("Paste a table")
	p.fill("Name", "Weather")
	p.fill("Your table", "Roll\tWeather\n2-5\tRain\n7-12\tSun")
	p.see("6 has no row")
	p.fill("Your table", "Roll\tWeather\n2-5\tRain\n6-8\tFog\n9-12\tSun")
	p.see("How it was read")
	p.inspect("paste")
	p.click("Make it")
	b.waitFile("weather.rules", `"Weather" on 2d6`)
	p.until(`location.hash === "#/rules/weather.rules/sheet"`)
	p.see("44.4%")
	p.see("Fog")
	p.shot("pasted")

	p.click("Home")
	p.click("Combine rulesets")
	p.fill("Name", "Evening")
	p.click("Crimea: 1854")
	p.click("Casualty figures and reaction points")
	p.inspect("combine")
	p.click("Combine them")
	b.waitFile("evening.rules", "use \"crimea_1854.rules\"\nuse simon\n")
	p.until(`location.hash === "#/rules/evening.rules/sheet"`)

	const paper = `document.querySelector("iframe")?.contentDocument?.body`
	p.click("Print")
	p.until(paper + `?.innerText.includes("Evening") && getComputedStyle(` + paper + `).fontFamily.includes("Arial")`)
	p.inspect("print")
	eval[bool](p, `(document.querySelector("iframe").contentWindow.print = () => window.printed = true, true)`)
	p.click("Print…")
	p.until(`window.printed`)
	saved := eval[string](p, `fetch(document.querySelector("[download='evening-sheet.html']").href).then((r) => r.text())`)
	if !strings.Contains(saved, "Evening") || !strings.Contains(saved, "<style") || strings.Contains(saved, "token") {
		t.Errorf("the page to download does not stand by itself:\n%s", saved)
	}
	p.click("Print the rosters")
	p.until(paper + `?.querySelector(".boxes") && !` + paper + `.ownerDocument.URL.includes("token")`)
	p.shot("rosters")
	p.click("List of the armies")
	p.until(paper + `?.innerText.includes("Units (simon)")`)
	p.shot("army-list")

	eval[string](p, `location.hash = "#/open/army.csv"`)
	p.fill("Based on", "March-on deployment")
	p.fill("Name", "Ours")
	p.click("Make it")
	b.waitFile("ours.yaml", "army.csv")
	p.until(`location.hash === "#/rules/ours.rules/armies"`)
	places := map[string]string{"ours.yaml": "rules/ours.rules/armies", "tuesday.game": "game/tuesday.game"}
	for file, place := range places {
		eval[string](p, `location.hash = "#/open/" + %s`, file)
		p.until(`location.hash.startsWith("#/" + %s)`, place)
	}
}

func TestTheManualIsSearchedAndFollowed(t *testing.T) {
	p := newBench(t).open("/manual/tutorial")
	const atPasted = `Math.abs(document.getElementById("heading-pasted-tables")?.getBoundingClientRect().top) < 40`
	p.see("pasted as it is")
	p.inspect("manual")
	p.click("pasted as it is")
	p.until(atPasted)
	p.fill("Search the manual", "merged cells")
	p.see("in Bring your own armies")
	p.inspect("search")
	p.fill("Search the manual", "pasted table")
	p.click("Pasted tables")
	p.until(atPasted)
	p.shot("manual-table")
}
