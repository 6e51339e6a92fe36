package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"rulesrun/internal/folder"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
)

// In these rules a secret is marked with "hush" and its owner. The text has a marker only in pieces.
const raidRules = `ruleset raid "Raid"
sample "raid.yaml"
record army
  name: text
  tag: text
end
record unit
  name: text
  army: army
  plan: text
end
input armies: list of army
input units: list of unit
state turn = 0
procedure march "March"
  set turn += 1
  say "Turn {turn}"
end
procedure order(u: unit, plan: text) "Order"
  secret u.army
    set u.plan = plan
    say "{u} will {plan}"
  end
end
procedure charge(a: army) "Charge"
  say "The trumpets sound"
  secret a
    choose way from ["hush{a.tag} left", "hush{a.tag} right"] "Way for hush{a.tag}" default "hush{a.tag} left"
    let paces = d6
    say "{way} for {paces}"
  end
  secret
    say "hush{"ump"} omen"
  end
  set turn += 1
end
procedure muster(us: list of unit) "Muster"
  say "{map(us, it.plan)}"
end
procedure stumble(a: army) "Stumble"
  secret a
    say units["hush{a.tag} nobody"].plan
  end
end
`

const raidArmies = `armies:
  - {name: Red, tag: red}
  - {name: Blue, tag: blue}
units:
  - {name: hushred horse, army: Red, plan: hushred plan}
  - {name: hushblue horse, army: Blue, plan: hushblue plan}
`

const raidSeed = 918273

// A club is a folder with two saved games, and the program running on it.
type club struct {
	*testing.T
	*Server
	dir  string
	stop func()
}

func newClub(t *testing.T) *club {
	c := &club{T: t, dir: t.TempDir()}
	must(t, os.WriteFile(filepath.Join(c.dir, "raid.rules"), []byte(raidRules), 0o666))
	must(t, os.WriteFile(filepath.Join(c.dir, "raid.yaml"), []byte(raidArmies), 0o666))
	must(t, os.WriteFile(filepath.Join(c.dir, "next.csv"), []byte("name,army,plan\nx,Red,hushump plan\n"), 0o666))
	c.run()
	c.startGame("friday.game", raidSeed)
	c.startGame("monday.game", 1)
	return c
}

func (c *club) run() {
	files, err := folder.Open(c.dir)
	must(c, err)
	server, err := Listen(files, 0)
	must(c, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	c.Server = server
	c.stop = sync.OnceFunc(func() {
		cancel()
		must(c, <-done)
		files.Close()
	})
	c.Cleanup(c.stop)
}

func (c *club) startGame(name string, seed uint64) {
	request := service.OpenRequest{Source: service.Source{Name: "raid.rules", Seed: seed}, SaveAs: name}
	session, err := c.newService().Open(c.Context(), request)
	must(c, err)
	must(c, session.Save(c.Context()))
}

// tell makes one of the calls on sharing, and returns a visitor for each seat that then has a link.
func (c *club) tell(name string, request any) map[string]*visitor {
	c.Helper()
	shown, problems := ask[Sharing](c, c.Server, name, request)
	if len(problems) > 0 {
		c.Fatal(problems)
	}
	visitors := map[string]*visitor{}
	for _, link := range shown.Links {
		if link.URL != "" {
			visitors[link.Seat] = visit(c.T, link.URL)
		}
	}
	return visitors
}

func (c *club) share(game string) map[string]*visitor {
	c.Helper()
	return c.tell("share/start", shareRequest{Game: game})
}

// A visitor has a token and an address, and notes every byte that it is sent.
type visitor struct {
	*testing.T
	host, token string

	mutex sync.Mutex
	heard bytes.Buffer
}

func visit(t *testing.T, link string) *visitor {
	address, err := url.Parse(link)
	must(t, err)
	return &visitor{T: t, host: address.Host, token: address.Query().Get("token")}
}

func (v *visitor) Write(data []byte) (int, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.heard.Write(data)
}

func (v *visitor) allHeard() string {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.heard.String()
}

func (v *visitor) request(method, path, body string) *http.Request {
	r, err := http.NewRequestWithContext(v.Context(), method, "http://"+v.host+path, strings.NewReader(body))
	must(v, err)
	r.Close = true // a kept connection would outlast a restart
	if v.token != "" {
		r.Header.Set("Authorization", "Bearer "+v.token)
	}
	return r
}

type fields map[string]any

// A line is one of a reply.
type line struct {
	Progress *service.Screen
	Result   json.RawMessage
	Problems []render.DiagnosticJSON
}

func (l line) code() string {
	if len(l.Problems) == 0 {
		return ""
	}
	return string(l.Problems[0].Code)
}

// A stream has the lines of a reply, and is closed at its end.
type stream chan line

func (v *visitor) open(name string, question fields) stream {
	body, err := json.Marshal(question)
	must(v, err)
	response, err := http.DefaultClient.Do(v.request("POST", "/api/"+name, string(body)))
	must(v, err)
	must(v, response.Header.Write(v))
	lines := make(stream, 1000)
	go func() {
		defer close(lines)
		defer response.Body.Close()
		for in := json.NewDecoder(bufio.NewReader(io.TeeReader(response.Body, v))); ; {
			var next line
			if in.Decode(&next) != nil {
				return
			}
			lines <- next
		}
	}()
	return lines
}

// until returns the first line that is wanted, or the last if none is.
func (s stream) until(t *testing.T, wanted func(line) bool) (last line) {
	t.Helper()
	for {
		select {
		case next, more := <-s:
			if !more {
				return last
			}
			if last = next; wanted(last) {
				return last
			}
		case <-time.After(time.Minute):
			t.Fatalf("a stream is stuck after %+v", last)
		}
	}
}

func (s stream) end(t *testing.T) line {
	t.Helper()
	return s.until(t, func(line) bool { return false })
}

func (v *visitor) call(name string, question fields) line { return v.open(name, question).end(v.T) }

// watch opens a stream, and takes its first screen.
func (v *visitor) watch(question fields) (stream, *service.Screen) {
	v.Helper()
	lines := v.open("game/watch", question)
	first := lines.until(v.T, func(line) bool { return true })
	if first.Progress == nil {
		v.Fatalf("the stream began with %+v", first)
	}
	return lines, first.Progress
}

func (v *visitor) screen() *service.Screen {
	v.Helper()
	_, screen := v.watch(fields{})
	return screen
}

func (v *visitor) order(what string, args ...string) line {
	return v.call("game/order", fields{"id": newToken(), "position": v.screen().Position, "what": what, "args": args})
}
