package browser

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

const phoneWidth, phoneHeight = 360, 740

// share lets phones join a game, on this computer alone, and gives each seat's link.
func (b *bench) share(game string) map[string]string {
	b.t.Helper()
	sharing, err := b.server.Share(b.t.Context(), game, netip.MustParseAddr("127.0.0.1"))
	must(b.t, err)
	links := map[string]string{}
	for _, link := range sharing.Links {
		links[link.Seat] = link.URL
	}
	return links
}

func openPhone(t *testing.T, link string) *page {
	t.Helper()
	p := openPage(t, "about:blank")
	p.do(chromedp.EmulateViewport(phoneWidth, phoneHeight, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.do(chromedp.Navigate(link))
	return p
}

// auditPhone also fails if anything is too small for a thumb, or would make an iPhone zoom in.
func (p *page) auditPhone(name string) {
	p.t.Helper()
	p.audit(name)
	for _, small := range eval[[]string](p, `[...document.querySelectorAll(
			".game-panes :is(button, summary, select, input[type=text]), .game-tabs button, .game-sheet summary")]
		.filter((e) => e.checkVisibility() && !e.disabled && (e.offsetHeight < 44 || e.offsetWidth < 44 ||
			e.matches("input, select") && parseFloat(getComputedStyle(e).fontSize) < 16))
		.map((e) => e.outerHTML.slice(0, 120))`) {
		p.t.Errorf("%s: too small for a phone: %s", name, small)
	}
}

func (p *page) setOffline(offline bool) {
	p.t.Helper()
	every := &network.Conditions{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}
	_, err := chromedp.Call(p.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{every},
	})
	must(p.t, err)
	_, err = chromedp.Call(p.ctx, network.OverrideNetworkState, network.OverrideNetworkStateParams{
		Offline: offline, DownloadThroughput: -1, UploadThroughput: -1,
	})
	must(p.t, err)
}

// weakSignal gives a page two faults to be set off: wifi.stall() silences its stream without closing it,
// and wifi.loseReply loses the reply to its next order, after that has arrived.
const weakSignal = `(() => {
	const realFetch = fetch;
	window.wifi = {orders: 0};
	window.fetch = async (address, request) => {
		const response = await realFetch(address, request);
		if (address.endsWith("/order")) {
			wifi.orders++;
			const lose = wifi.loseReply;
			wifi.loseReply = false;
			if (lose) throw new TypeError("Failed to fetch");
		}
		if (!address.endsWith("/watch")) return response;
		let stalled = false;
		wifi.stall = () => stalled = true;
		return new Response(response.body.pipeThrough(new TransformStream({
			transform: (chunk, onward) => stalled || onward.enqueue(chunk),
		})));
	};
	return dispatchEvent(new Event("online"));
})()`

func TestClubNight(t *testing.T) {
	const game = "friday.game"
	b := newBench(t)
	cli := b.commandLine()
	cli("run", "club_night", "--seed", "1", "--defaults", "--game", game)
	b.write("typed.game", b.read(game))
	links := b.share(game)
	umpire := b.open("/game/" + game)
	umpire.click("Umpire")
	union, rebel := openPhone(t, links["Union"]), openPhone(t, links["Confederate"])
	union.seeEntry(1)
	union.click("Scouting") // its commands are folded away, and stay so
	union.seeNo("Post a unit")
	union.see("Every army has already deployed") // which is why a command is greyed
	union.auditPhone("night-commands")

	umpire.audit("night-laptop")
	umpire.give("Next phase")
	rebel.see("phase 2: Confederate fire")

	// Giving up half way changes nothing, and keeps the form.
	before := b.read(game)
	rebel.click("Real dice")
	rebel.click("Fire")
	rebel.click("Firer")
	rebel.see("9th Georgia")
	offered := eval[string](rebel, `document.querySelector("[role=listbox]").innerText`)
	if strings.Contains(offered, "Vermont") {
		t.Errorf("the Confederates are offered the enemy's units:\n%s", offered)
	}
	rebel.auditPhone("night-picker")
	rebel.fillIn("Firer", "9th geo", "Target", "11th Vermont")
	rebel.auditPhone("night-form")
	rebel.click("Do it")
	union.see("return fire, for 2 RP?")
	rebel.click("Give up")
	union.seeNo("return fire, for 2 RP?")
	if b.read(game) != before {
		t.Error("a command that was given up changed the game")
	}

	// The reaction comes to a phone that is away, and is still there after a reload.
	union.click("Sheet")
	union.see("Sequence of a bound")
	union.click("Sequence of a bound")
	union.auditPhone("night-sheet")
	union.setOffline(true)
	union.see("Connecting again")
	union.auditPhone("night-offline")
	rebel.click("Do it")
	rebel.see("Waiting for Union")
	rebel.auditPhone("night-waiting")
	umpire.see("you can answer for them")
	umpire.inspect("night-umpire")
	union.setOffline(false)
	union.see("return fire, for 2 RP?")
	union.do(chromedp.Reload())
	union.see("return fire, for 2 RP?")
	union.auditPhone("night-choice")
	union.click("yes")
	union.see("The tens die")
	union.auditPhone("night-dice")
	union.click("20")
	union.click("7")
	for _, p := range []*page{umpire, union, rebel} {
		p.see("d100 27")
		p.seeEntry(3)
	}
	rebel.auditPhone("night-fired")
	onlooker := openPhone(t, links[""])
	onlooker.see("d100 27")
	onlooker.seeNo("Commands")
	onlooker.auditPhone("night-onlooker")
	union.click("Log")
	union.auditPhone("night-log")
	union.click("Position")
	union.auditPhone("night-position")
	union.click("Play")
	union.see("Take hits")
	union.seeNo("Post a unit")

	// The program is started again, and the phones find their own way back.
	address, err := url.Parse(b.address)
	must(t, err)
	port, err := strconv.Atoi(address.Port())
	must(t, err)
	b.stop()
	rebel.see("Connecting again")
	union.see("Connecting again")
	b.start(port)
	b.share(game)
	umpire.do(chromedp.Navigate(b.address + "#/game/" + game))
	umpire.click("Umpire")
	rebel.seeNo("Connecting again")
	union.seeNo("Connecting again")

	// An order from a screen that has fallen behind is refused, and can be given again once it has caught up.
	eval[bool](union, weakSignal)
	union.until(`wifi.stall`)
	union.seeNo("Connecting again")
	union.click("Take hits")
	union.fillIn("Unit", "9th Georgia", "Hits", "2")
	eval[bool](union, `wifi.stall()`)
	umpire.give("Next phase")
	umpire.seeEntry(4)
	union.click("Do it")
	union.see("game has moved on")
	union.seeEntry(4)
	union.auditPhone("night-stale")

	// It is then tapped twice, and its reply is lost, so that it is sent again.
	union.until(control, "Do it")
	eval[bool](union, `wifi.loseReply = true`)
	eval[bool](union, `((button) => { button.click(); button.click(); return true; })(`+control+`)`, "Do it")
	union.until(`wifi.orders === 3`)
	union.seeNo("Do it")
	rebel.seeEntry(5)

	umpire.give("Next phase")
	rebel.seeEntry(6)
	umpire.click("Undo the last command")
	umpire.click("Undo it")
	rebel.seeEntry(5)

	typed := func(args ...string) { cli(append([]string{"run", "typed.game"}, args...)...) }
	typed("next_phase", "--as", "umpire")
	typed("fire", "firer=9th Georgia", "target=11th Vermont", "--as", "Confederate", "--defaults", "--dice", "27")
	typed("next_phase", "--as", "umpire")
	typed("hit", "unit=9th Georgia", "hits=2", "--as", "Union")
	cli.sameGames(t, game, "typed.game")

	eval[int](umpire, `fetch("/api/share/withdraw", {method: "POST", body: '{"seat": "Union"}', headers: {
		"Content-Type": "application/json",
		Authorization: "Bearer " + new URLSearchParams(location.search).get("token"),
	}}).then((response) => response.status)`)
	union.see("Ask the umpire for a new one")
	union.seeNo("9th Georgia")
	union.auditPhone("night-withdrawn")
}
