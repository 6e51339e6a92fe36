package browser

import (
	"strings"
	"testing"
)

const powder = `state barrels = 2
state raining = no

table mishap "Mishap" on d20 + weather()
  roll      | barrels lost
  1 or less | 1
  2+        | 0
end

modifiers weather()
  -3 "Rain"  when raining
end

procedure bombard() "Bombard"
  set barrels -= mishap()
  say "Each barrel must last {12 / barrels} hours."
end
`

func TestPlaytestFindsAFaultAndKeepsItAsAnExample(t *testing.T) {
	b := newBench(t, "powder.rules", powder)
	p := b.open("/rules/powder.rules/playtest")
	p.fill("Games", "100,000")
	p.click("Play the games")
	p.see("games so far")
	p.click("Stop")
	p.see("Stopped before the end")

	p.fill("Games", "1,000")
	p.click("Play the games")
	p.see("1 fault to mend")
	p.click("Replay")
	p.see("Each barrel must last 12 hours.")
	p.inspect("playtest")

	p.click("Add as an example")
	want := powder + "\nexample \"Playtest: cannot divide 12 by 0\"\n" + strings.Repeat("  dice 1\n  bombard()\n", 2) + "end\n"
	b.waitFile("powder.rules", want)
	p.click("See it in the text")
	p.until(`document.querySelector('.line-notes [title$="when raining"]')?.textContent === "○"`)
	p.until(`document.querySelector('.line-notes [title="This example failed"]')`)
	p.shot("playtest-marks")
}
