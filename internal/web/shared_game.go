package web

import (
	"context"
	"crypto/subtle"
	"maps"
	"net/netip"
	"sync"

	"rulesrun/internal/folder"
	"rulesrun/internal/service"
)

// A sharedGame is the game that phones may join, and its links.
type sharedGame struct {
	files    *folder.Folder
	name     string
	table    *service.Table
	identity string

	// mutex guards what follows, which phones' requests read.
	mutex sync.Mutex
	kept  keptLinks
	links map[string]*link // by seat
}

func (s *Server) openShared(ctx context.Context, name string) (*sharedGame, error) {
	table, err := s.table(name)
	if err != nil {
		return nil, err
	}
	if _, err := table.Guests(ctx); err != nil { // which also brings the table up to date with its file
		return nil, err
	}
	g := &sharedGame{files: s.folder, name: name, table: table, identity: table.Identity(), links: map[string]*link{}}
	g.kept = readLinks(s.folder, name, g.identity)
	return g, nil
}

// isReplaced reports whether another game has taken this one's file.
func (g *sharedGame) isReplaced() bool { return g.table.Identity() != g.identity }

// find returns the link that has a token, or nil.
func (g *sharedGame) find(token string) *link {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, l := range g.links {
		if subtle.ConstantTimeCompare([]byte(token), []byte(l.token)) == 1 {
			return l
		}
	}
	return nil
}

// change alters what is kept, and then gives just these seats the links that it says.
// Nothing changes unless it is on the disk, or a restart would bring a withdrawn link back.
func (g *sharedGame) change(seats []string, alter func(*keptLinks)) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	next := g.kept
	next.Tokens = maps.Clone(next.Tokens)
	for _, seat := range seats {
		if _, known := next.Tokens[seat]; !known {
			next.Tokens[seat] = newToken()
		}
	}
	alter(&next)
	if next.Address != g.kept.Address || !maps.Equal(next.Tokens, g.kept.Tokens) {
		if err := next.write(g.files, g.name); err != nil {
			return err
		}
	}
	g.kept = next
	old := g.links
	g.links = map[string]*link{}
	for _, seat := range seats {
		switch l, token := old[seat], next.Tokens[seat]; {
		case l != nil && l.token == token:
			g.links[seat] = l
			delete(old, seat)
		case token != "":
			g.links[seat] = newLink(seat, token)
		}
	}
	for _, l := range old {
		l.withdraw()
	}
	return nil
}

// address is the one that the links name.
func (g *sharedGame) address() netip.AddrPort {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.kept.Address
}

// A Link is one seat's way in.
type Link struct {
	// Seat is a side, or "" for onlookers.
	Seat string `json:"seat"`
	// URL is "" if the link has been withdrawn.
	URL string   `json:"url"`
	QR  []string `json:"qr"`
	// Screens is how many are following the game by it.
	Screens int `json:"screens"`
}

func (g *sharedGame) describe(seat string) (shown Link, err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	shown = Link{Seat: seat, QR: []string{}}
	if l := g.links[seat]; l != nil {
		shown.URL = "http://" + g.kept.Address.String() + "/?token=" + l.token
		shown.Screens = l.screens()
		shown.QR, err = qrCode(shown.URL)
	}
	return shown, err
}
