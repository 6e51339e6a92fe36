package web

import (
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"rulesrun/internal/limit"
	"rulesrun/internal/service"
)

// everyRoute gives each path's method, and whether phones have it.
func everyRoute(s *Server) (methods map[string]string, phones map[string]bool) {
	methods = map[string]string{"/": "GET", "/print": "GET", "/picture": "GET", "/bundle/": "GET", "/friday.game": "GET"}
	phones = map[string]bool{"/": true}
	files, _ := fs.Glob(bundle, "bundle/*")
	for _, name := range files {
		methods["/"+name] = "GET"
		phones["/"+name] = strings.HasPrefix(name, "bundle/phone.")
	}
	for name := range s.calls() {
		methods["/api/"+name] = "POST"
	}
	for _, name := range strings.Fields("watch order reply give-up undo log sheet") {
		phones["/api/game/"+name] = true
	}
	return methods, phones
}

func TestEveryRouteWithEveryKindOfToken(t *testing.T) {
	c := newClub(t)
	tokens := map[string]string{"none": "", "umpire's": c.token, "another game's": c.share("monday.game")["Red"].token}
	tokens["withdrawn"] = c.share("friday.game")["Red"].token
	links := c.tell("share/renew", linkRequest{"Red"})
	for _, seat := range []string{"Red", "Blue", ""} {
		tokens["link "+seat] = links[seat].token
	}
	methods, phones := everyRoute(c.Server)
	for path, method := range methods {
		for kind, token := range tokens {
			// No call can read this body, so those that are reached do nothing.
			own := (&visitor{T: t, host: c.listener.Addr().String(), token: token}).request(method, path, "?")
			if got := status(t, own); (got == 401) == (kind == "umpire's") {
				t.Errorf("the umpire's %s with the token %q got %d", path, kind, got)
			}
			want := map[string]int{"GET": 200, "POST": 400}[method]
			if !strings.HasPrefix(kind, "link") {
				want = 401
			} else if !phones[path] {
				want = 404
			}
			phone := &visitor{T: t, host: links[""].host, token: token}
			plain := phone.request(method, path, "?")
			forwarded := phone.request(method, path+"?token="+token, "?")
			forwarded.Header.Set("X-Forwarded-For", "127.0.0.1")
			forwarded.Header.Set("X-Forwarded-Host", own.Host)
			forwarded.Header.Del("Authorization")
			if a, b := status(t, plain), status(t, forwarded); a != want || b != want {
				t.Errorf("the shared %s with the token %q got %d and %d, not %d", path, kind, a, b, want)
			}
		}
	}
}

func TestTheSharedListenerRefusesOtherHostsAndSites(t *testing.T) {
	c := newClub(t)
	red := c.share("friday.game")["Red"]
	methods, _ := everyRoute(c.Server)
	for path, method := range methods {
		for what, change := range map[string]func(*http.Request){
			"a foreign host": func(r *http.Request) { r.Host = "club.example" },
			"a foreign site": func(r *http.Request) { r.Header.Set("Origin", "http://club.example") },
			"a framed page":  func(r *http.Request) { r.Header.Set("Origin", "null") },
			"the umpire's host and token": func(r *http.Request) {
				r.Host = c.listener.Addr().String()
				r.Header.Set("Authorization", "Bearer "+c.token)
			},
		} {
			r := red.request(method, path, "{}")
			change(r)
			if got := status(t, r); got != 403 {
				t.Errorf("%s with %s got %d", path, what, got)
			}
		}
	}
}

func TestNoSecretIsSentToAnotherSide(t *testing.T) {
	c := newClub(t)
	links := c.share("friday.game")
	red, blue := links["Red"], links["Blue"]
	// Whatever a phone asks for, it gets its own seat at its own game.
	greedy := fields{"game": "monday.game", "seat": service.Umpire}
	var streams []stream
	for seat, v := range links {
		lines, screen := v.watch(greedy)
		streams = append(streams, lines)
		if screen.Umpire || screen.Seat != seat {
			t.Errorf("%q was given the seat %q", seat, screen.Seat)
		}
	}
	red.order("order", "u=hushred horse", "plan=hushred feint")
	blue.order("order", "u=hushblue horse", "plan=hushblue feint")
	for _, sides := range [][2]string{{"Red", "Blue"}, {"Blue", "Red"}} {
		giver, target := links[sides[0]], links[sides[1]]
		giver.order("stumble", "a="+sides[1])
		giver.order("units")
		giver.order("muster", "us=next.csv")
		giver.order("order", "u=horse", "plan=rout")
		giver.order("charge", "a="+sides[1])
		waiting := target.screen().Waiting
		if waiting == nil || waiting.Prompt == nil {
			t.Fatalf("%s is not asked: %+v", sides[1], waiting)
		}
		for _, other := range []*visitor{giver, links[""]} {
			if other.call("game/reply", fields{"prompt": waiting.ID, "text": "9", "seat": sides[1]}).code() == "" {
				t.Errorf("another seat answered for %s", sides[1])
			}
		}
		answer := fields{"prompt": waiting.ID, "text": "hush" + strings.ToLower(sides[1]) + " left"}
		if got := target.call("game/reply", answer); !strings.Contains(string(got.Result), `"problems":[]`) {
			t.Fatalf("the reply got %s %v", got.Result, got.Problems)
		}
	}
	if links[""].order("march").code() == "" {
		t.Error("an onlooker gave an order")
	}
	last := red.screen()
	if last.Commands != 4 {
		t.Fatalf("the game is not as it was played: %+v", last.Log)
	}
	for _, lines := range streams {
		lines.until(t, func(l line) bool { return l.Progress.Commands == last.Commands })
	}
	methods, _ := everyRoute(c.Server)
	for seat, v := range links {
		v.call("game/undo", fields{"position": v.screen().Position, "seat": service.Umpire})
		for path, method := range methods {
			if path != "/api/game/watch" {
				response, err := http.DefaultClient.Do(v.request(method, path, `{"game": "friday.game", "seat": "umpire"}`))
				must(t, err)
				must(t, response.Write(v))
			}
		}
		heard := strings.ToLower(v.allHeard())
		for _, owner := range []string{"Red", "Blue", "ump"} {
			if got := strings.Contains(heard, "hush"+strings.ToLower(owner)); got != (owner == seat) {
				t.Errorf("has %q heard a secret of %s? %t", seat, owner, got)
			}
		}
		secrets := []string{fmt.Sprint(raidSeed), c.token, c.dir}
		for other, link := range links {
			if other != seat {
				secrets = append(secrets, link.token)
			}
		}
		for _, secret := range secrets {
			if strings.Contains(v.allHeard(), secret) {
				t.Errorf("%q has heard %s", seat, secret)
			}
		}
	}
}

func TestLinksOutlastARestartButNotTheirGame(t *testing.T) {
	c := newClub(t)
	before := c.share("friday.game")
	lines, _ := before["Red"].watch(fields{})
	before["Red"].order("march")
	c.tell("share/withdraw", linkRequest{"Blue"})
	c.stop()
	if last := lines.end(t); last.Progress == nil {
		t.Errorf("a phone would not connect again after %+v", last)
	}
	c.run()
	if on := c.tell("share/show", struct{}{}); len(on) > 0 {
		t.Error("the game was shared unasked")
	}
	if after := c.share("friday.game"); after["Blue"] != nil || before["Red"].screen().Commands != 1 {
		t.Error("the links are not as they were left")
	}

	kept := filepath.Join(c.dir, ".friday.game.links")
	info, err := os.Stat(kept)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the links' file is %s", info.Mode())
	}
	if _, problems := ask[textFile](t, c.Server, "files/read", fileRequest{info.Name()}); len(problems) == 0 {
		t.Error("the links' file is served")
	}
	if game, _, _ := c.folder.Read("friday.game"); strings.Contains(string(game), before["Red"].token) {
		t.Error("a link is in the saved game")
	}

	lines, _ = before["Red"].watch(fields{})
	must(t, c.folder.Remove("friday.game"))
	c.startGame("friday.game", 2)
	if last := lines.end(t); last.code() != "link-withdrawn" {
		t.Errorf("a stream followed another game, to %+v", last)
	}
	if got := before["Red"].call("game/log", fields{}); got.code() != "link-withdrawn" {
		t.Errorf("a link opened another game: %+v", got)
	}
	if after := c.share("friday.game"); after["Red"].token == before["Red"].token || after["Blue"] == nil {
		t.Error("another game inherited the links")
	}
}

func TestWithdrawingALinkEndsOnlyItsOwnStreams(t *testing.T) {
	c := newClub(t)
	links := c.share("friday.game")
	blue, _ := links["Blue"].watch(fields{})
	for _, name := range []string{"share/renew", "share/withdraw"} {
		red, _ := links["Red"].watch(fields{})
		links = c.tell(name, linkRequest{"Red"})
		if last := red.end(t); last.code() != "link-withdrawn" {
			t.Errorf("after %s the stream ended with %+v", name, last)
		}
	}
	links["Blue"].order("march")
	if last := blue.until(t, func(l line) bool { return l.Progress.Commands == 1 }); last.Progress.Commands != 1 {
		t.Error("another link's stream was ended")
	}
	if _, problems := ask[Sharing](t, c.Server, "share/renew", linkRequest{service.Umpire}); len(problems) == 0 {
		t.Error("a link was made for the umpire")
	}
	c.tell("share/stop", struct{}{})
	blue.end(t)
	if _, err := http.DefaultClient.Do(links["Blue"].request("GET", "/", "")); err == nil {
		t.Error("the game is still served")
	}
}

func TestPhonesAreBoundedAndHoldNobodyUp(t *testing.T) {
	c := newClub(t)
	links := c.share("friday.game")
	red := links["Red"]
	oldest, _ := red.watch(fields{})
	for range limit.Screens {
		red.screen()
	}
	oldest.end(t)
	// More phones than there are turns begin a request, and never finish it.
	for range cap(c.quick) + 1 {
		stuck, err := net.Dial("tcp", red.host)
		must(t, err)
		defer stuck.Close()
		const head = "POST /api/game/order?token=%s HTTP/1.1\r\nHost: %s\r\nContent-Length: 9\r\n\r\n{"
		fmt.Fprintf(stuck, head, red.token, red.host)
	}
	if got := links["Blue"].order("march"); got.code() != "" || len(c.quick)+len(c.long) > 0 {
		t.Errorf("got %+v, with %d turns taken", got, len(c.quick)+len(c.long))
	}
	if got := red.call("game/reply", fields{"text": strings.Repeat("a", limit.PhoneRequest)}); got.code() != "over-limit" {
		t.Errorf("a long body got %+v", got)
	}
	var last net.Conn
	for range limit.DeviceConnections {
		var err error
		last, err = net.Dial("tcp", red.host)
		must(t, err)
		defer last.Close()
	}
	must(t, last.SetReadDeadline(time.Now().Add(5*time.Second)))
	if _, err := last.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("one device may have any number of connections")
	}
}

func TestAPhoneThatStopsReadingHoldsNobodyUp(t *testing.T) {
	c := newClub(t)
	links := c.share("friday.game")
	red := links["Red"]
	response, err := http.DefaultClient.Do(red.request("POST", "/api/game/watch", "{}"))
	must(t, err)
	defer response.Body.Close()
	// Each screen repeats these orders, so together they are far more than a connection holds.
	const orders = 8
	for i := range orders {
		plan := fmt.Sprint("plan=", strings.Repeat("a", 200_000), i)
		position := links["Blue"].screen().Position
		red.call("game/order", fields{"position": position, "what": "order", "args": []string{"u=hushred horse", plan}})
	}
	if got := links["Blue"].screen().Commands; got != orders {
		t.Errorf("%d orders were played", got)
	}
	c.tell("share/withdraw", linkRequest{"Red"})
	c.tell("share/stop", struct{}{})
}

func TestAQRCodeHasItsFinderInTheCorner(t *testing.T) {
	rows, err := qrCode("http://192.168.1.20:30000/?token=" + newToken())
	must(t, err)
	for y, want := range []string{"11111110", "10000010", "10111010"} {
		if len(rows[y]) != len(rows) || !strings.HasPrefix(rows[y], want) {
			t.Errorf("row %d is %s", y, rows[y])
		}
	}
}
