package browser

import "testing"

const skirmish = `record unit
  name: text
  attacks: number
end
input units: list of unit
sample "skirmish.yaml"
setting to_hit: 2..6 = 4 "Score to hit"
modifiers edge
  +1 "Charging"
end
formula hits(u: unit, bonus) = count(roll(u.attacks, d6), it + bonus >= to_hit)
formula melee(a: unit, b: unit) "Wins the melee" = hits(a, edge()) > hits(b, 0)
`

const skirmishers = `units:
  - {name: Line, attacks: 2}
  - {name: Militia, attacks: 1}
  - {name: Guard, attacks: 4}
`

func TestTryDrawsAHeatMapAndSaysWhatMatters(t *testing.T) {
	p := newBench(t, "skirmish.rules", skirmish, "skirmish.yaml", skirmishers).open("/rules/skirmish.rules/try")
	p.resize(1280, 1100)
	p.click("Wins the melee")
	p.fill("Vary", "Unit (a)")
	p.fill("And vary", "Unit (b)")
	p.click("Show the odds")
	p.see("Each figure is the chance of yes")
	// Militia beats its copy by hitting on 3 while that misses on 4.
	p.until(`document.querySelectorAll(".chart-heat tbody td")[4]?.innerText === "33.33%"`)
	p.inspect("try-heat")

	p.fill("And vary", "Nothing")
	p.click("Ask more closely")
	p.fill("Other values", "b.attacks=1-3")
	p.fill("Only games where", "Line.attacks > 0")
	p.click("Show the odds")
	p.see("a ↓  b.attacks →")
	p.audit("try-field")
	p.fill("Vary", "Nothing")
	p.fill("Other values", "")
	p.fill("Unit (b)", "Line")
	p.click("Show the odds")
	p.see("Line is given twice")
	p.see("choose one of the two in Vary")
	p.audit("try-twice")

	p.click("Anything else")
	p.fill("What to try", "d6 + edge() >= to_hit + n")
	p.click("Ask more closely")
	p.fill("Other values", "n=1")
	p.click("What matters most?")
	p.see(`without "Charging" in edge`)
	p.see("+16.67")
	p.inspect("try-sensitivity")
	p.fill("Only games where", "result")
	p.click("Show the odds")
	p.see("The condition holds in 50.00% of games")
}

const orders = `words nerve = runs_away, falls_back, holds
setting far = 3 "Far"
modifiers strain
  +1 "Over {far} miles out"
end
procedure test(n: 0..2 = 1, k: 3..4 = 4) "Test of nerve"
  require n > 0 "Nobody is there to test."
  return if d6 + n + strain() > k + far - 2 then falls_back else holds
end
`

func TestTryFollowsAnOutcomeThatComesUpAndMarksWhatIsRefused(t *testing.T) {
	p := newBench(t, "orders.rules", orders).open("/rules/orders.rules/try")
	p.resize(1280, 1100)
	p.click("Test of nerve")
	p.fill("Vary", "N")
	p.fill("And vary", "K")
	p.click("Show the odds")
	p.see("Each figure is the chance of falls back")
	p.until(`[...document.querySelectorAll(".chart-heat tbody td")].map((cell) => cell.innerText).join(" ") ===
		"refused refused 66.67% 50.00% 83.33% 66.67%"`)
	p.see("Nobody is there to test.")
	p.see("To follow another outcome, such as holds")
	p.inspect("try-refused")

	p.click("What matters most?")
	p.see("takes no notice of Vary")
	p.see(`without "Over 3 miles out" in strain`)
	p.until(`document.querySelectorAll(".chart-bars.fall").length === 2`)
	p.inspect("try-falls")
}
