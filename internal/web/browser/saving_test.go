package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"rulesrun/internal/folder"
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

	port, stale := b.port(), b.address
	carryOn := func(address string) {
		p.fill("New address", address)
		p.click("Carry on")
	}
	carryOn("127.0.0.1")
	p.see("That is not the whole address")

	other := newBench(t, "club.rules", "# ")
	carryOn(other.address)
	p.see("started at another address")
	other.stop()
	other.start(port)
	carryOn(other.address)
	p.see("open on another folder")
	p.shot("stopped-elsewhere")
	other.stop()
	other.wantFile("club.rules", "# ")

	b.start(port)
	carryOn(stale)
	p.see("does not answer at that address")
	carryOn(b.address + "#/")
	b.wantFile("club.rules", "# 1815")
	p.seeNo("Rulesrun has stopped")
	if at := eval[string](p, `location.href`); !strings.HasPrefix(at, b.address) {
		t.Errorf("a reload would go to %s, not %s", at, b.address)
	}
}

func (b *bench) port() int {
	address, err := url.Parse(b.address)
	must(b.t, err)
	port, err := strconv.Atoi(address.Port())
	must(b.t, err)
	return port
}

func TestAnArmysEditsOutliveTheProgram(t *testing.T) {
	b := newBench(t, "club.rules", "record unit\n  name: text\nend\ninput units: list of unit\n",
		"army.csv", "Name\nGuards\n")
	p := b.open("/rules/club.rules/armies?scenario=army.csv")
	p.enterGrid()
	b.stop()
	p.press("Old Guard\r")
	p.see("Your latest changes are not saved")
	b.start(b.port())
	p.fill("New address", b.address)
	p.click("Carry on")
	b.wantFile("army.csv", "Name\nOld Guard\n")
	p.see("All saved")
}

func TestAPageThatAnotherProgramLeftAtThePortLearnsNoToken(t *testing.T) {
	b := newBench(t, "club.rules", "# ")
	b.stop()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, "<!doctype html><title>Another program</title>")
	}))
	t.Cleanup(other.Close)
	left := openPage(t, other.URL)
	root, err := folder.Open(b.dir)
	must(t, err)
	defer root.Close()
	eval[bool](left, `Boolean(window.heard = [], window.channel = new BroadcastChannel("token for " + %s),
		channel.onmessage = (message) => heard.push(message.data))`, root.Path())
	other.Close()

	b.address = other.URL
	b.start(b.port())
	b.open("/rules/club.rules/text").typeAtEnd("1815")
	b.wantFile("club.rules", "# 1815")
	_, token, _ := strings.Cut(b.address, "token=")
	known := eval[string](left, `JSON.stringify([heard, localStorage, document.cookie])`)
	if strings.Contains(known, token) {
		t.Errorf("the other page has %s", known)
	}
}
