package browser

import "testing"

func TestThePageSaysWhenTheProgramHasStopped(t *testing.T) {
	b := newBench(t, "club.rules", "formula hits = d6\n")
	p := b.open("/open/club.rules")
	p.click("Text")
	p.inspect("shell")
	b.stop()
	p.see("Rulesrun has stopped")
}
