package web

import (
	"context"
	"errors"
	"hash/crc32"
	"net"
	"net/netip"
	"slices"
	"sync"

	"rulesrun/internal/diag"
)

// sharing is whether, and where, phones may join a game.
type sharing struct {
	sync.Mutex
	venue Venue
	// game is nil while sharing is off.
	game *sharedGame
	// hangUp closes the game's listener, and returns when its requests have ended.
	hangUp func()
	moved  bool
}

// Sharing is what the umpire is told of it.
type Sharing struct {
	// Game is "" while sharing is off.
	Game string `json:"game"`
	// Address is the one that the links name, of those that there are to choose from.
	Address  netip.Addr `json:"address"`
	Networks []Network  `json:"addresses"`
	// Moved says that the links had another address or port when the game was last shared, so must be given out again.
	Moved bool   `json:"moved"`
	Links []Link `json:"links"`
}

// ShareAt says where a game will listen if it is shared. Until it is called, that is on this computer alone.
func (s *Server) ShareAt(venue Venue) {
	s.sharing.Lock()
	defer s.sharing.Unlock()
	s.sharing.venue = venue
}

// Share lets phones join a game, in place of any other, until Serve returns.
// Without an address it takes the one that the game last had, or else the likeliest.
func (s *Server) Share(ctx context.Context, game string, address netip.Addr) (Sharing, error) {
	s.sharing.Lock()
	defer s.sharing.Unlock()
	g, err := s.openShared(ctx, game)
	if err != nil {
		return Sharing{}, err
	}
	last := g.address()
	address, err = chooseAddress(s.sharing.venue.networks(machineAdapters), address, last.Addr())
	if err != nil {
		return Sharing{}, err
	}
	s.sharing.stop()
	listener, err := s.sharing.venue.listen(address, last.Port(), usualSharedPort(s.folder.Path()))
	if err != nil {
		return Sharing{}, err
	}
	now := netip.AddrPortFrom(address, addressOf(listener.Addr()).Port())
	s.sharing.game = g
	s.sharing.moved = last.IsValid() && last != now
	s.sharing.hangUp = func() { listener.Close() }
	shown, err := s.sharing.update(ctx, func(kept *keptLinks) { kept.Address = now })
	if err != nil || s.sharing.game == nil {
		s.sharing.stop()
		return shown, err
	}
	s.sharing.hangUp = s.servePhones(g, listener)
	return shown, nil
}

func (s *Server) servePhones(g *sharedGame, listener net.Listener) (hangUp func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		_ = serve(ctx, s.phoneServer(ctx, g), listener) // a listener that fails is mended by sharing again
	})
	return func() {
		cancel()
		serving.Wait()
	}
}

func chooseAddress(networks []Network, wanted, last netip.Addr) (netip.Addr, error) {
	has := func(a netip.Addr) bool {
		return slices.ContainsFunc(networks, func(n Network) bool { return n.Address == a })
	}
	switch {
	case has(wanted):
		return wanted, nil
	case wanted.IsValid():
		return wanted, diag.CannotShare.Problem("%s is not one of this computer's addresses", wanted).
			Hintf("It may have left that network. Choose another.")
	case has(last):
		return last, nil
	case len(networks) == 0:
		return wanted, diag.CannotShare.Problem("this computer is on no local network, so phones cannot reach it").
			Hintf("Join the hall's Wi-Fi, or turn on this computer's hotspot, and try again.")
	}
	return networks[0].Address, nil
}

// usualSharedPort is below those that systems hand out, so it is likely to be free again after a restart.
func usualSharedPort(folder string) uint16 {
	const first, count = 30000, 2000
	return uint16(first + crc32.ChecksumIEEE([]byte(folder))%count)
}

// listen takes the venue's port if it has one, and otherwise the first that is free of those preferred, or any.
func (v Venue) listen(address netip.Addr, preferred ...uint16) (listener net.Listener, err error) {
	if v.host.IsUnspecified() {
		address = v.host
	}
	ports := append(slices.DeleteFunc(preferred, func(port uint16) bool { return port == 0 }), 0)
	if v.port != 0 {
		ports = []uint16{v.port}
	}
	for _, port := range ports {
		if listener, err = net.Listen("tcp", netip.AddrPortFrom(address, port).String()); err == nil {
			return listener, nil
		}
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed.Err
	}
	return nil, diag.CannotShare.Problem("cannot listen for phones at %s: %s", address, err).
		Hintf("See that the address is this computer's, and that no other program has the port.")
}

// stop and update need the lock to be held.
func (s *sharing) stop() {
	if s.game != nil {
		s.hangUp()
	}
	s.game = nil
}

// update alters the links, gives one to any side that has come into the game, and says how things then stand.
func (s *sharing) update(ctx context.Context, alter func(*keptLinks)) (Sharing, error) {
	shown := Sharing{Networks: s.venue.networks(machineAdapters), Links: []Link{}}
	g := s.game
	if g == nil {
		return shown, nil
	}
	seats, err := g.table.Guests(ctx)
	if err != nil {
		return shown, err
	}
	if g.isReplaced() {
		s.stop()
		return shown, nil
	}
	if err := g.change(seats, alter); err != nil {
		return shown, err
	}
	shown.Game = g.name
	shown.Address = g.address().Addr()
	shown.Moved = s.moved
	for _, seat := range seats {
		link, err := g.describe(seat)
		if err != nil {
			return shown, err
		}
		shown.Links = append(shown.Links, link)
	}
	return shown, nil
}

func (s *Server) stopSharing() {
	s.sharing.Lock()
	defer s.sharing.Unlock()
	s.sharing.stop()
}

type shareRequest struct {
	Game    string     `json:"game"`
	Address netip.Addr `json:"address"`
}

func startShare(c *call, r shareRequest) (Sharing, error) { return c.Share(c, r.Game, r.Address) }

func showShare(c *call, _ struct{}) (Sharing, error) {
	c.sharing.Lock()
	defer c.sharing.Unlock()
	return c.sharing.update(c, func(*keptLinks) {})
}

func stopShare(c *call, r struct{}) (Sharing, error) {
	c.stopSharing()
	return showShare(c, r)
}

type linkRequest struct {
	Seat string `json:"seat"`
}

func withdrawLink(c *call, r linkRequest) (Sharing, error) { return setToken(c, r.Seat, "") }

func renewLink(c *call, r linkRequest) (Sharing, error) { return setToken(c, r.Seat, newToken()) }

func setToken(c *call, seat, token string) (Sharing, error) {
	c.sharing.Lock()
	defer c.sharing.Unlock()
	known := false
	shown, err := c.sharing.update(c, func(kept *keptLinks) {
		if _, known = kept.Tokens[seat]; known {
			kept.Tokens[seat] = token
		}
	})
	if err == nil && !known {
		err = diag.BadRequest.Usagef("no game is being shared that has a link for %q", seat)
	}
	return shown, err
}
