package browser

import (
	"strings"
	"testing"
)

const ambushRules = `ruleset ambush "Ambush"
start lay_plans()

state turn = 0

procedure lay_plans "Lay plans"
  set turn += d6
  secret "Red"
    choose red_hides "Hide in the quarry?" default yes
    say "Red lies in the quarry."
  end
  secret "Blue"
    choose blue_hides "Hide in the orchard?" default yes
    say "Blue lies in the orchard."
  end
  say "Both are ready."
end
`

// kept gives all the text that a page holds: its document, its address, what it has stored,
// and whatever can be reached from its components' state.
const kept = `(() => {
	const texts = [document.documentElement.outerHTML, location.href, JSON.stringify([localStorage, sessionStorage])];
	const seen = new Set();
	for (const next = Object.values(document.body); next.length > 0; ) {
		const value = next.pop();
		if (typeof value === "string") texts.push(value);
		if (typeof value !== "object" || value === null || seen.has(value)) continue;
		seen.add(value);
		next.push(...(value instanceof Map || value instanceof Set ? value.values() : Object.values(value)));
	}
	return texts.join("\n");
})()`

// holdsOnly fails if the page holds any side's secret but one, or lacks that one.
func (p *page) holdsOnly(secret string) {
	p.t.Helper()
	all := eval[string](p, kept)
	if secret != "" && !strings.Contains(all, "\nprocedure\n") {
		p.t.Error("the search did not reach the screen's data, in which each command has its kind")
	}
	for _, word := range []string{"quarry", "orchard"} {
		if held := strings.Contains(all, word); held != (word == secret) {
			p.t.Errorf("the page holds %q: %v. It says:\n%s", word, held, p.text())
		}
	}
}

// answer presses the marked button of a prompt, once the page takes taps.
func (p *page) answer(prompt string) {
	p.t.Helper()
	p.see(prompt)
	p.until(`!document.querySelector(".game-held")`)
	p.click("yes")
}

func TestCurtainKeepsEachSidesSecrets(t *testing.T) {
	b := newBench(t, "ambush.rules", ambushRules)
	p := b.open("/")
	p.click("Start a game")
	p.see("Which rules will you play?")
	p.click("Ambush")
	p.fill("Name of the game", "friday")
	p.inspect("play-tab")
	p.click("Start the game")
	p.see("Who has the screen?")
	p.inspect("seats")

	p.click("Red")
	p.see("These rules start with Lay plans")
	p.inspect("begin")
	p.click("Real dice")
	p.click("Begin")
	p.click("Throw for me")
	p.answer("Hide in the quarry?")
	p.until(`document.querySelector(".umpire-curtain")`)
	p.holdsOnly("")
	p.inspect("curtain")
	p.click("Blue")
	p.see("Hide in the orchard?")
	p.holdsOnly("orchard")
	p.answer("Hide in the orchard?")
	p.see("Blue lies in the orchard.")
	p.seeNo("These rules start with")
	p.holdsOnly("orchard")

	p.click("Hand over")
	p.click("Red")
	p.see("Red lies in the quarry.")
	p.holdsOnly("quarry")
	p.seeNo("Correct a value")

	// Coming back to the game shows nothing until a seat is chosen again.
	p.click("Home")
	p.see("Your games")
	eval[bool](p, `!history.back()`)
	p.see("Who has the screen?")
	p.holdsOnly("")
	p.click("Everyone")
	p.see("Both are ready.")
	p.holdsOnly("")

	p.click("Hand over")
	p.click("Umpire")
	p.click("Hand-outs")
	p.fill("For", "Red")
	const paper = `document.querySelector("iframe")?.contentDocument?.body?.innerText`
	p.until(paper + `?.includes("quarry")`)
	if page := eval[string](p, paper); strings.Contains(page, "orchard") {
		t.Errorf("Red's hand-out says:\n%s", page)
	}
	p.inspect("hand-outs")
	p.click("Close")
	sharesAndWithdraws(p)
}

// sharesAndWithdraws uses the share panel. A bench's server shares on loopback only.
func sharesAndWithdraws(p *page) {
	const link = `document.querySelector(".umpire-links code").innerText`
	p.click("Share with phones")
	p.see("not encrypted")
	p.click("Share this game")
	p.see("Onlookers")
	p.until(`!document.querySelector("dialog svg, dialog code")`)
	p.click("Show the code: Blue")
	p.until(`document.querySelector("[aria-label='The code for Blue']")`)
	p.click("Show the code: Red")
	p.until(`document.querySelector("[aria-label='The code for Red']")`)
	p.until(`document.querySelectorAll("dialog svg").length === 1`)
	first := eval[string](p, link)
	if !strings.HasPrefix(first, "http://127.0.0.1:") {
		p.t.Fatalf("Red's link is %s", first)
	}
	phone := openPage(p.t, first)
	phone.see("Both are ready.")
	phone.holdsOnly("quarry")
	p.see("1 joined")
	p.inspect("share")
	p.click("Withdraw: Red")
	p.see("withdrawn")
	phone.seeNo("quarry")
	p.click("Renew: Red")
	p.seeNo("withdrawn")
	if eval[string](p, link) == first {
		p.t.Error("the renewed link is the old one")
	}
	p.click("Close")
	p.see("Phones can join this game")
	p.click("Share with phones")
	p.click("Stop sharing")
	p.see("Share this game")
	p.click("Close")
	p.seeNo("Phones can join this game")
}

const ridgeArmy = `Side,Corps,Division,Name,Arm
French,II Corps,1st Division,4th Line,Infantry
British,Right Wing,Ridge Division,Guards,Infantry
`

func TestUmpirePutsThingsRight(t *testing.T) {
	const rules = "ruleset club \"Club\" extends simon\nsetting supper \"Supper\" = 8\n"
	b := newBench(t, "club.rules", rules, "army.csv", ridgeArmy)
	p := b.open("/rules/club.rules/play")
	p.fill("Which armies", "army.csv")
	p.fill("Name of the game", "friday")
	p.click("Start the game")

	p.click("Correct a value")
	p.click("Guards, Boxes")
	p.fill("Boxes", "many")
	p.click("Correct it")
	p.until(`document.querySelector("dialog .problems")`)
	p.inspect("correct")
	p.fill("Boxes", "5")
	p.click("Correct it")
	p.until(control, "Guards, Boxes: 5")
	p.inspect("position")
	p.click("Close")

	p.click("Odds from here")
	p.fill("The odds of", "Anything else")
	p.fill("What to weigh", "d2 + 100 * units['Guards'].boxes")
	p.click("Show the odds")
	p.see("502")
	p.inspect("odds-from-here")
	p.click("Close")

	b.write("club.rules", strings.Replace(rules, "8", "9", 1))
	p.see("The rules have been edited")
	p.inspect("umpire")
	p.click("See what differs")
	p.see("8 → 9")
	p.inspect("reload")
	p.click("Use these rules")
	p.see("It is command 2")
	p.click("Close")
	p.seeNo("The rules have been edited")
	p.see("These rules start with") // since neither a correction nor a reload begins the game

	// The file is caught on its way to the browser's downloads.
	eval[bool](p, `(HTMLAnchorElement.prototype.click = () => {},
		URL.createObjectURL = (b) => (window.saved = b, ""), true)`)
	p.click("Survivors")
	p.click("Plain spreadsheet")
	p.see("friday survivors.csv")
	p.inspect("survivors")
	if sheet := eval[string](p, `saved.text()`); !strings.Contains(sheet, "Guards,Infantry,5") {
		t.Errorf("the survivors are:\n%s", sheet)
	}

	eval[string](p, `location.hash = "#/rules/club.rules/play"`)
	p.fill("Which armies", "The survivors of friday")
	p.fill("Name of the game", "friday")
	p.click("Start the game")
	p.see("never replaces a file")
	p.fill("Name of the game", "week 2")
	p.click("Start the game")
	p.click("Correct a value")
	p.until(control, "Guards, Boxes: 5")
}
