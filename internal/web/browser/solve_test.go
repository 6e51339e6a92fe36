package browser

import "testing"

const ambush = `procedure ambush "Ambush"
  let strength = 0
  secret "Red"
    set strength = d6
  end
  choose stand "Stand?" by "Blue" default yes
  return if not stand then 0 else if strength <= 3 then 3 else -4
end

procedure long_odds "Long odds"
  let ours = d1000
  let theirs = d900
  choose fight "Fight?" default yes
  return if fight then ours - theirs else 0
end
`

func TestBestPlayIsATableForEachSide(t *testing.T) {
	b := newBench(t)
	b.write("ambush.rules", ambush)
	p := b.open("/rules/scouting/try?rule=%3D")
	p.fill("What to try", "die_difference(3, 2) > 0")
	p.fill("Play for", "Red")
	p.fill("Aim for", "Low, or no")
	p.click("Best play")
	p.see("44.60% (289/648)")
	p.see("Blue: stick")
	p.resize(1280, 1500)
	p.inspect("solve")
	p.fill("Against", "Their defaults")
	p.click("Best play")
	p.see("44.14% (143/324)")
	p.seeNo("Blue: stick")

	eval[string](p, `location.hash = "#/rules/ambush.rules/try?rule=ambush"`)
	p.see("Ambush")
	p.seeNo("Play for")
	p.click("Best play")
	p.click("Assume that all is seen")
	p.see("assuming that all is seen")
	p.see("3 or less")

	p.click("Long odds")
	p.seeNo("3 or less")
	p.click("Best play")
	p.click("Stop")
	p.see("Start again")
}
