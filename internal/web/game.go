package web

import (
	"context"
	"net/http"
	"os"
	"sync"
	"time"

	"rulesrun/internal/render"
	"rulesrun/internal/service"
)

// gameCalls are those that one seat makes of one game. They are all that a phone may ask.
// None takes a turn among the jobs, since the game's table keeps its own order.
func (s *Server) gameCalls(find seating) map[string]http.Handler {
	return map[string]http.Handler{
		"game/watch":   seated(s, find, watchGame),
		"game/order":   seated(s, find, giveOrder),
		"game/reply":   seated(s, find, giveReply),
		"game/give-up": seated(s, find, giveUpOrder),
		"game/undo":    seated(s, find, undoOrder),
		"game/log":     seated(s, find, readLog),
		"game/sheet":   seated(s, find, readGameSheet),
	}
}

// seatRequest names a saved game, and whose view of it is meant.
type seatRequest struct {
	Game string `json:"game"`
	// Seat is "umpire", a side, or "" for onlookers.
	Seat string `json:"seat"`
}

func (r seatRequest) wanted() seatRequest { return r }

// A place is a seat at a table.
type place struct {
	*service.Table
	seat string
	// held returns an error if the caller has lost the place since it was found.
	held func() error
}

// A seating finds the caller's place.
type seating func(*call, seatRequest) (place, error)

// anySeat seats the umpire, who is trusted with the files, wherever the request says.
func anySeat(c *call, r seatRequest) (place, error) {
	table, err := c.table(r.Game)
	return place{table, r.Seat, func() error { return nil }}, err
}

func seated[Request interface{ wanted() seatRequest }, Result any](
	s *Server, find seating, do func(*call, place, Request) (Result, error),
) http.Handler {
	return handler(s, func(c *call, r Request) (result Result, err error) {
		p, err := find(c, r.wanted())
		if err != nil {
			return result, err
		}
		result, err = do(c, p, r)
		if lost := p.held(); lost != nil {
			return result, lost
		}
		return result, err
	})
}

// tables are the games that have been opened for play.
type tables struct {
	sync.Mutex
	byName map[string]*service.Table
}

// table returns a game's one table.
func (s *Server) table(name string) (*service.Table, error) {
	s.tables.Lock()
	defer s.tables.Unlock()
	if table := s.tables.byName[name]; table != nil {
		return table, nil
	}
	for other, table := range s.tables.byName {
		if s.isSameFile(name, other) {
			return table, nil
		}
	}
	// The table outlives the request that first asks for it.
	table, err := s.newService().OpenTable(context.Background(), name)
	if err != nil {
		return nil, err
	}
	if s.tables.byName == nil {
		s.tables.byName = map[string]*service.Table{}
	}
	s.tables.byName[name] = table
	return table, nil
}

// isSameFile reports whether two names are one file's, as on Windows they are whatever their capitals.
func (s *Server) isSameFile(a, b string) bool {
	first, firstErr := s.folder.Stat(a)
	second, secondErr := s.folder.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// heartbeat is how often a quiet stream sends a blank line, so that a page can tell quiet from a lost connection.
const heartbeat = 10 * time.Second

func watchGame(c *call, p place, _ seatRequest) (struct{}, error) {
	var beating sync.WaitGroup
	defer beating.Wait()
	ctx, stop := context.WithCancel(c)
	defer stop()
	beating.Go(func() {
		for beats := time.Tick(heartbeat); ; {
			select {
			case <-beats:
				c.write(http.StatusOK, nil)
			case <-ctx.Done():
				return
			}
		}
	})
	err := p.Watch(ctx, p.seat, func(screen *service.Screen) error {
		if err := p.held(); err != nil {
			return err
		}
		report(c, screen)
		return ctx.Err()
	})
	if ctx.Err() != nil && p.held() == nil {
		// The program is stopping, or the page has gone. A page takes a bare end as a reason to connect again.
		return struct{}{}, errHungUp
	}
	return struct{}{}, err
}

type orderRequest struct {
	seatRequest
	service.Order
}

func giveOrder(c *call, p place, r orderRequest) (*service.Outcome, error) {
	return p.Order(c, p.seat, r.Order)
}

type replyRequest struct {
	seatRequest
	service.Reply
}

func giveReply(c *call, p place, r replyRequest) (*service.Outcome, error) {
	return p.Reply(c, p.seat, r.Reply)
}

type giveUpRequest struct {
	seatRequest
	Prompt string `json:"prompt"`
}

func giveUpOrder(_ *call, p place, r giveUpRequest) (struct{}, error) {
	return struct{}{}, p.GiveUp(p.seat, r.Prompt)
}

type undoRequest struct {
	seatRequest
	Position string `json:"position"`
}

func undoOrder(c *call, p place, r undoRequest) (struct{}, error) {
	return struct{}{}, p.Undo(c, p.seat, r.Position)
}

type logRequest struct {
	seatRequest
	Before int `json:"before"`
	Count  int `json:"count"`
}

func readLog(c *call, p place, r logRequest) ([]service.Logged, error) {
	return p.Log(c, p.seat, r.Before, r.Count)
}

func readGameSheet(c *call, p place, _ seatRequest) (page render.SheetPage, err error) {
	err = p.With(c, p.seat, func(session *service.Session) error {
		page = render.LayOutSheet(session.Sheet())
		return nil
	})
	return page, err
}
