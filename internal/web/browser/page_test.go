package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"rulesrun/internal/folder"
	"rulesrun/internal/web"
)

const patience = 60 * time.Second

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func browserPath() string {
	for _, name := range []string{os.Getenv("RULESRUN_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// One browser serves all the tests, each in tabs of its own.
var startBrowser = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browserPath()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	stopBrowser = stop
	ctx, _ := chromedp.NewContext(allocator)
	return ctx, chromedp.Do(ctx)
})

// lack skips a test for want of something, unless no test may be skipped.
func lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("RULESRUN_BROWSER") != "" {
		t.Fatal(what)
	}
	t.Skip(what)
}

// A bench is a folder with a workbench running on it.
type bench struct {
	t       testing.TB
	dir     string
	address string
	server  *web.Server
	// stop ends the program, as closing its window would.
	stop func()
}

// newBench starts a workbench on some files, given as a name and then its text.
func newBench(t testing.TB, files ...string) *bench {
	t.Helper()
	if browserPath() == "" {
		lack(t, "there is no Chromium to test the workbench in")
	}
	b := &bench{t: t, dir: t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		b.write(files[i], files[i+1])
	}
	b.start(0)
	return b
}

// start runs the program on a port, or with 0 on any.
func (b *bench) start(port int) {
	t := b.t
	root, err := folder.Open(b.dir)
	must(t, err)
	server, err := web.Listen(root, port)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- server.Serve(ctx) }()
	b.server = server
	b.address = server.Address()
	b.stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-done)
		root.Close()
	})
	t.Cleanup(b.stop)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b *bench) write(name, text string) {
	b.t.Helper()
	must(b.t, os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o666))
}

func (b *bench) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(b.dir, name))
	return string(data)
}

// waitFile waits until a file holds some text.
func (b *bench) waitFile(name, text string) {
	b.t.Helper()
	if !eventually(func() bool { return strings.Contains(b.read(name), text) }) {
		b.t.Fatalf("%s never held %q, but:\n%s", name, text, b.read(name))
	}
}

func eventually(holds func() bool) bool {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(40 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// A page is one tab. Any exception in it, or breach of its security policy, fails the test.
type page struct {
	t   testing.TB
	ctx context.Context
}

// open shows a screen of the workbench, such as "/rules/simon/sheet".
func (b *bench) open(route string) *page {
	b.t.Helper()
	return openPage(b.t, b.address+"#"+route)
}

func openPage(t testing.TB, address string) *page {
	t.Helper()
	browser, err := startBrowser()
	must(t, err)
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	p := &page{t, ctx}
	p.resize(1280, 900)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error" && m.Source != "network") {
				t.Errorf("in the page: %s", m)
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		listening.Wait()
	})
	p.do(chromedp.Navigate(address))
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, steps...))
}

func (p *page) resize(width, height int64) { p.do(chromedp.EmulateViewport(width, height)) }

// eval gives the value of some JavaScript, in which each %s is one of args, quoted.
func eval[T any](p *page, script string, args ...string) T {
	p.t.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	if len(args) > 0 {
		script = fmt.Sprintf(script, quoted...)
	}
	v, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return v
}

func (p *page) text() string { return eval[string](p, `document.body?.innerText ?? ""`) }

// until waits for some JavaScript to be true.
func (p *page) until(script string, args ...string) {
	p.t.Helper()
	if !eventually(func() bool { return eval[bool](p, "Boolean("+script+")", args...) }) {
		p.shot("failed")
		p.t.Fatalf("waited in vain for %s %q. The page says:\n%s", script, args, p.text())
	}
}

func (p *page) see(text string) {
	p.t.Helper()
	p.until(`document.body?.innerText.includes(%s)`, text)
}

func (p *page) seeNo(text string) {
	p.t.Helper()
	p.until(`!document.body.innerText.includes(%s)`, text)
}

// control finds what a user would by its words: the one with exactly those, or else the first that starts so.
const control = `((words) => {
	const name = (e) => (e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText).trim();
	const all = [...(document.querySelector("dialog[open]") ?? document)
		.querySelectorAll("button, a, summary, input, select, textarea, [role=tab], [role=textbox]")]
		.filter((e) => e.checkVisibility() && !e.matches(":disabled, .game-held *, .prompt-held *"));
	return all.find((e) => name(e) === words) ?? all.find((e) => name(e).startsWith(words));
})(%s)`

// aim gives the middle of a control, if there is one. Should the page move or be held before the mouse gets there,
// the press is kept from whatever it lands on, and noted as missed.
const aim = `((e) => {
	if (!e) return [];
	const press = window.press = {over: new AbortController(), missed: false};
	for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(kind, (event) => {
			if (kind === "pointerdown") press.missed = !e.contains(event.target);
			if (!press.missed) return;
			event.preventDefault();
			event.stopImmediatePropagation();
		}, {capture: true, signal: press.over.signal});
	}
	e.scrollIntoView({block: "center"});
	const box = e.getClientRects()[0];
	return [box.x + box.width / 2, box.y + box.height / 2];
})(` + control + `)`

// click presses the button or link that has some words, with the mouse.
func (p *page) click(words string) {
	p.t.Helper()
	pressed := func() bool {
		at := eval[[]float64](p, aim, words)
		if len(at) == 0 {
			return false
		}
		p.do(chromedp.MouseClickXY(at[0], at[1]))
		return eval[bool](p, `(window.press?.over.abort(), !window.press?.missed)`)
	}
	if !eventually(pressed) {
		p.shot("failed")
		p.t.Fatalf("%q could not be pressed. The page says:\n%s", words, p.text())
	}
}

// fill gives a value to the field or list that has some label.
func (p *page) fill(label, value string) {
	p.t.Helper()
	p.until(`((e, value) => {
		const offers = (o) => o.text === value || o.value === value;
		if (!e || e.options && ![...e.options].some(offers)) return false;
		e.focus();
		e.value = [...(e.options ?? [])].find((o) => o.text === value)?.value ?? value;
		e.dispatchEvent(new Event("input", {bubbles: true}));
		e.dispatchEvent(new Event("change", {bubbles: true}));
		return true;
	})(`+control+`, %s)`, label, value)
}

// press types keys wherever the cursor is. Package kb names those such as Enter.
func (p *page) press(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
}

func (p *page) scheme(name string) {
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}},
	})
	must(p.t, err)
}

// shot leaves a picture of the screen, if pictures are wanted.
func (p *page) shot(name string) {
	if dir := os.Getenv("RULESRUN_SHOTS"); dir != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		must(p.t, err)
		must(p.t, os.MkdirAll(dir, 0o777))
		must(p.t, os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
	}
}

// inspect holds the screen to what all must meet, both wide and light, and on a dark tablet.
func (p *page) inspect(name string) {
	p.t.Helper()
	p.audit(name)
	p.resize(768, 1024)
	p.scheme("dark")
	p.audit(name + "-tablet")
	p.resize(1280, 900)
	p.scheme("light")
}

// audit fails if the screen runs off the side, or axe finds anything serious in it.
func (p *page) audit(name string) {
	p.t.Helper()
	eval[bool](p, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	p.shot(name)
	if over := eval[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
		p.t.Errorf("%s runs %d pixels off the side", name, over)
	}
	axe, err := os.ReadFile("../../../web/node_modules/axe-core/axe.min.js")
	if err != nil && os.Getenv("RULESRUN_BROWSER") == "" {
		p.t.Log("axe is not run, since `npm ci` has not been run in web/")
		return
	}
	must(p.t, err)
	if !eval[bool](p, `"axe" in window`) {
		eval[bool](p, string(axe)+";true")
	}
	for _, fault := range eval[[]string](p, `axe.run({iframes: false, resultTypes: ["violations"]}).then((found) =>
		found.violations.filter((v) => ["serious", "critical"].includes(v.impact))
			.map((v) => v.help + ": " + v.nodes.slice(0, 3).map((n) => n.html.slice(0, 200)).join(" ")))`) {
		p.t.Errorf("%s: %s", name, fault)
	}
}
