package browser

import (
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// typeAtEnd types at the end of the editor's text.
func (p *page) typeAtEnd(keys string) {
	p.t.Helper()
	p.click("The text of")
	p.press(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl))
	p.press(keys)
}

// holdCalls keeps the page from the program until release is called, so that a test can win the race with a save.
func (p *page) holdCalls() (release func()) {
	eval[bool](p, `((fetch, held) => Boolean(window.fetch = (...args) => held.then(() => fetch(...args))))
		(window.fetch, new Promise((go) => { window.release = go; }))`)
	return func() { eval[bool](p, `!release()`) }
}

func (b *bench) wantFile(name, text string) {
	b.t.Helper()
	if !eventually(func() bool { return b.read(name) == text }) {
		b.t.Fatalf("%s holds %q, not %q", name, b.read(name), text)
	}
}

func TestAChangeByAnotherProgramLosesNeitherText(t *testing.T) {
	const first = "formula hits = d6\n"
	b := newBench(t, "club.rules", "formula hits = d4\n")
	p := b.open("/rules/club.rules/text")
	p.see("hits = d4")
	b.write("club.rules", first) // the page has nothing to lose, so it follows
	p.see("hits = d6")

	release := p.holdCalls()
	p.typeAtEnd("# mine")
	p.click("Print")
	b.write("club.rules", first+"# theirs")
	release()
	p.see("club.rules was changed by another program")
	p.see("# theirs")
	p.see("# mine")
	p.see("Not saved")
	p.inspect("clash")
	b.wantFile("club.rules", first+"# theirs")
	p.click("Keep both")
	p.see("saved as club-mine.rules")
	b.wantFile("club-mine.rules", first+"# mine")
	b.wantFile("club.rules", first+"# theirs")
	p.click("Close")

	// Notepad saves an old copy over what the page had saved.
	p.click("Text")
	p.typeAtEnd(" too")
	b.waitFile("club.rules", "# theirs too")
	p.see("All saved")
	b.write("club.rules", first)
	p.click("Compare with mine")
	p.click("Keep mine")
	b.wantFile("club.rules", first+"# theirs too")

	p.see("All saved")
	must(t, os.Remove(filepath.Join(b.dir, "club.rules")))
	p.click("Put it back")
	b.wantFile("club.rules", first+"# theirs too")

	// A folder in the file's place makes the save fail, whoever runs the test.
	p.see("All saved")
	release = p.holdCalls()
	p.typeAtEnd(" 2")
	path := filepath.Join(b.dir, "club.rules")
	must(t, os.Rename(path, path+".away"))
	must(t, os.Mkdir(path, 0o777))
	release()
	p.see("Your changes are not saved: cannot save club.rules")
	p.audit("unsaved")
	release = p.holdCalls()
	must(t, os.Remove(path))
	must(t, os.Rename(path+".away", path))
	release()
	b.wantFile("club.rules", first+"# theirs too 2")
	p.see("All saved")
}

func TestTwoTabsOverwriteNeither(t *testing.T) {
	b := newBench(t, "club.rules", "# ")
	slow, fast := b.open("/rules/club.rules/text"), b.open("/rules/club.rules/text")
	slow.see("No mistakes")
	release := slow.holdCalls()
	slow.typeAtEnd("111")
	fast.typeAtEnd("222")
	b.wantFile("club.rules", "# 222")
	release()
	slow.see("# 222")
	slow.see("# 111")
	slow.click("Keep theirs")
	slow.seeNo("# 111")
	slow.see("All saved")
	b.wantFile("club.rules", "# 222")
}

func TestTextOutlivesTheProgramAndIsSavedWhenItIsBack(t *testing.T) {
	b := newBench(t, "club.rules", "# ")
	p := b.open("/rules/club.rules/text")
	p.see("No mistakes")
	b.stop()
	p.see("All your changes were saved")
	p.typeAtEnd("1815")
	p.see("Not saved")
	p.inspect("stopped")
	eval[bool](p, `Boolean(URL.createObjectURL = (blob) => { window.offered = blob; return location.hash; },
		HTMLAnchorElement.prototype.click = function () { window.offeredAs = this.download; })`)
	p.click("Download club.rules")
	if got := eval[string](p, `offered.text().then((text) => offeredAs + ": " + text)`); got != "club.rules: # 1815" {
		t.Errorf("the download is %q", got)
	}

	old, err := url.Parse(b.address)
	must(t, err)
	port, err := strconv.Atoi(old.Port())
	must(t, err)
	b.start(port)
	b.open("/")
	b.wantFile("club.rules", "# 1815")
	p.seeNo("Rulesrun has stopped")
	if at := eval[string](p, `location.href`); !strings.HasPrefix(at, b.address) {
		t.Errorf("a reload would go to %s, not %s", at, b.address)
	}
}
