package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// A call is one request from the page. Its context is cancelled when the page stops it, or goes.
//
// The reply is lines of JSON: any number of {"progress": …}, then {"result": …} or {"problems": […]}.
type call struct {
	context.Context
	*Server
	// service works on the folder's files, and words its advice for the page.
	service *service.Service

	out     http.ResponseWriter
	writing sync.Mutex
	begun   bool
}

// quick makes the handler of a call that a user does not wait for.
func quick[Request, Result any](s *Server, do func(*call, Request) (Result, error)) http.Handler {
	return inTurn(s.quick, handler(s, do))
}

// long makes the handler of a job such as odds. Those take turns apart, so that they never hold up a save.
func long[Request, Result any](s *Server, do func(*call, Request) (Result, error)) http.Handler {
	return inTurn(s.long, handler(s, do))
}

func inTurn(turns chan struct{}, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}

func (s *Server) newService() *service.Service {
	return &service.Service{Files: s.folder, Advise: advise, Sheets: &s.sheets}
}

// errHungUp ends a call with no last line.
var errHungUp = errors.New("hung up")

func handler[Request, Result any](s *Server, do func(*call, Request) (Result, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := &call{Context: r.Context(), Server: s, service: s.newService(), out: w}
		var request Request
		if status, err := decode(r, &request); err != nil {
			c.fail(status, err)
			return
		}
		switch result, err := do(c, request); {
		case err == nil:
			send(c, http.StatusOK, "result", result)
		case !errors.Is(err, errHungUp):
			c.fail(http.StatusUnprocessableEntity, err)
		}
	})
}

func decode[Request any](r *http.Request, request *Request) (status int, err error) {
	in := json.NewDecoder(r.Body)
	in.DisallowUnknownFields()
	err = in.Decode(request)
	if over, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return http.StatusRequestEntityTooLarge,
			diag.OverLimit.Usagef("this is over the limit of %d MB that the page may send", over.Limit>>20)
	} else if err != nil {
		return http.StatusBadRequest, diag.BadRequest.Usagef("the request cannot be read: %s", err)
	}
	in.More() // reaching the body's end lets the server notice when the page goes
	return http.StatusOK, nil
}

// report tells the page how a job is getting on. Any goroutine may call it until the job returns.
func report[Progress any](c *call, progress Progress) { send(c, http.StatusOK, "progress", progress) }

func (c *call) fail(status int, err error) {
	send(c, status, "problems", render.DiagnosticsJSON(advise(diag.From(err))))
}

func send[T any](c *call, status int, key string, body T) {
	line, err := json.Marshal(map[string]T{key: body})
	if err != nil {
		c.fail(http.StatusInternalServerError, err)
		return
	}
	c.write(status, line)
}

// patience is how long a page may take to send a request, or to accept one line of the reply.
const patience = 30 * time.Second

func (c *call) write(status int, line []byte) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if !c.begun {
		c.begun = true
		c.out.Header().Set("Content-Type", "application/x-ndjson")
		c.out.WriteHeader(status)
	}
	// If any of these fails the page has gone, and the call's context says so.
	connection := http.NewResponseController(c.out)
	_ = connection.SetWriteDeadline(time.Now().Add(patience))
	_, _ = c.out.Write(append(line, '\n'))
	_ = connection.Flush()
}

// rulesRequest names the rules that a call is about.
type rulesRequest struct {
	// Rules is a built-in ruleset, or a rule file in the folder.
	Rules string `json:"rules"`
	// Scenario is a file to use in place of the rules' sample.
	Scenario string `json:"scenario"`
}

func (r rulesRequest) source() service.Source {
	return service.Source{Name: r.Rules, Scenario: r.Scenario, Seed: service.NewSeed()}
}

// open sets up a fresh game of some rules, as their author sees it. Of a saved game, it gives the umpire a copy.
func (c *call) open(r rulesRequest) (*service.Session, error) {
	if source.Game.Fits(r.Rules) {
		return c.aside(r.Rules, service.Umpire)
	}
	return c.service.Open(c, service.OpenRequest{Source: r.source()})
}
