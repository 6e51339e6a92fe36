package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"

	"rulesrun/internal/limit"
)

// This file is all that a shared game's listener serves. It knows nothing of the umpire's token or routes.

// phoneServer serves one shared game to those who hold its links.
func (s *Server) phoneServer(ctx context.Context, g *sharedGame) *http.Server {
	server := httpServer(ctx, s.phoneGuard(g, s.phoneRoutes(g)))
	server.ReadTimeout = patience
	server.WriteTimeout = patience // each line of a stream starts this afresh
	server.MaxHeaderBytes = 8 << 10
	server.ConnState = (&crowd{from: map[netip.Addr]int{}}).count
	return server
}

func (s *Server) phoneRoutes(g *sharedGame) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		writePage(w, "phone", linkOf(r.Context()).token)
	})
	mux.Handle("GET /bundle/phone.js", http.FileServerFS(bundle))
	mux.Handle("GET /bundle/phone.css", http.FileServerFS(bundle))
	for name, handler := range s.gameCalls(g.linkSeat) {
		if name == "game/watch" {
			handler = counted(handler)
		}
		mux.Handle("POST /api/"+name, handler)
	}
	return mux
}

type linkKey struct{}

// linkOf returns the link with which a request passed phoneGuard.
func linkOf(ctx context.Context) *link { return ctx.Value(linkKey{}).(*link) }

// phoneGuard turns away every request but those of a page that was opened by one of the game's links.
func (s *Server) phoneGuard(g *sharedGame, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setPolicies(w)
		switch l := g.find(tokenOf(r)); {
		case !namesItsAddress(r), isForeign(r):
			http.Error(w, "Use the link just as the umpire's screen shows it.", http.StatusForbidden)
		case l == nil && r.Method == http.MethodPost:
			(&call{out: w}).fail(http.StatusUnauthorized, linkWithdrawn())
		case l == nil:
			http.Error(w, "This link does not work any more. Ask the umpire for a new one.", http.StatusUnauthorized)
		default:
			ctx, cancel := context.WithCancel(context.WithValue(r.Context(), linkKey{}, l))
			defer cancel()
			defer context.AfterFunc(l, cancel)()
			r.Body = http.MaxBytesReader(w, r.Body, limit.PhoneRequest)
			next.ServeHTTP(w, r.WithContext(ctx))
		}
	})
}

// namesItsAddress reports whether a request's Host is the address at which it came in. No name will do,
// since any site could point its own here.
func namesItsAddress(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return ok && (r.Host == local.String() || r.Host == strings.TrimSuffix(local.String(), ":80"))
}

// linkSeat seats a phone by its link alone, whatever it asks for.
func (g *sharedGame) linkSeat(c *call, _ seatRequest) (place, error) {
	l := linkOf(c)
	held := func() error {
		if l.Err() != nil || g.isReplaced() {
			return linkWithdrawn()
		}
		return nil
	}
	return place{g.table, l.seat, held}, held()
}

// counted keeps a link's streams within their limit.
func counted(stream http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, end := context.WithCancel(r.Context())
		defer end()
		defer linkOf(ctx).follow(end)()
		stream.ServeHTTP(w, r.WithContext(ctx))
	})
}

// A crowd keeps connections within their limits, so that one device cannot use up everyone's.
type crowd struct {
	mutex sync.Mutex
	from  map[netip.Addr]int
	all   int
}

func (c *crowd) count(connection net.Conn, state http.ConnState) {
	device := addressOf(connection.RemoteAddr()).Addr()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch state {
	case http.StateNew:
		c.all++
		c.from[device]++
		if c.all > limit.Connections || c.from[device] > limit.DeviceConnections {
			connection.Close()
		}
	case http.StateClosed:
		c.all--
		c.from[device]--
		if c.from[device] == 0 {
			delete(c.from, device)
		}
	}
}

func addressOf(a net.Addr) netip.AddrPort {
	address, _ := netip.ParseAddrPort(a.String()) // all of ours are TCP's
	return address
}
