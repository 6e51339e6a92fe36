package browser

import "testing"

const padRules = `die battle "Battle die" = blank, blank, hit, direct_hit

procedure shoot "Shoot"
  let face = battle()
  let score = d100
  say "It is a {face}, at {score}."
end
`

func TestRealDiceAreGivenOnPads(t *testing.T) {
	p := newBench(t, "pads.rules", padRules).open("/rules/pads.rules/play")
	p.click("Start the game")
	p.click("Real dice")
	p.click("Shoot")
	p.see("Throw for me")
	p.see("House rules") // stands for the title that they lack
	p.audit("pad-faces")
	p.click("direct")

	// What is under the finger is looked at as soon as the keys have changed, and before any timer can run.
	p.until(control, "30")
	if eval[bool](p, `(async (key) => {
		key.click();
		await new Promise((changed) => new MutationObserver(changed).observe(key, {characterData: true, subtree: true}));
		return getComputedStyle(key).pointerEvents !== "none";
	})(`+control+`)`, "30") {
		t.Error("a double tap would give both digits")
	}
	p.audit("pad-units")
	p.click("Change the tens")
	p.click("20")
	p.click("7")
	p.see("It is a direct hit, at 27.")
}
