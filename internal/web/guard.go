package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"strings"

	"rulesrun/internal/limit"
)

// guard turns away every request but those of the page itself.
//
// The token keeps out other programs and other sites. It is in no cookie, since a cookie would also
// go to every other port of this computer. The test of Host stops a site whose name has been pointed here.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setPolicies(w)
		switch {
		case !s.isOwnHost(r.Host), isForeign(r):
			http.Error(w, "The workbench answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(tokenOf(r)), []byte(s.token)) != 1:
			http.Error(w, "Use the whole address that rulesrun printed when it started.", http.StatusUnauthorized)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, limit.Request)
			next.ServeHTTP(w, r)
		}
	})
}

func setPolicies(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

// isForeign reports whether another site's page sent a request.
func isForeign(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin != "" && origin != "http://"+r.Host
}

func (s *Server) isOwnHost(host string) bool {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	return host == "127.0.0.1:"+port || host == "localhost:"+port
}

// tokenOf takes a call's token from its header, and that of a page or a script from its address.
func tokenOf(r *http.Request) string {
	if token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return token
	}
	return r.URL.Query().Get("token")
}
