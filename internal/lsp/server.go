// Package lsp offers internal/ide to editors, over the Language Server Protocol.
//
// One goroutine reads messages and queues them. Another owns the documents: it answers the queue in order,
// and checks the documents when nothing waits, so a burst of typing costs one check. All that the reader does
// for itself is to cancel work that is no longer wanted.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"rulesrun/internal/diag"
)

// Options are what a server needs beside its streams.
type Options struct {
	Version string
	// Cache is a folder for copies of built-in files, since an editor can show only files.
	Cache string
	// Advise puts the advice in diagnostics into words.
	Advise func(diag.List) diag.List
	// Log is told of faults that no reply can carry.
	Log io.Writer
}

// ErrNoShutdown says that the editor left without asking for a shutdown, which the protocol counts as a failure.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

type phase int

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	Options
	conn  *jsonrpc2.Conn
	log   *log.Logger
	queue chan job

	// These two are all that the reader shares.
	cancels     sync.Map // a context.CancelFunc for the jsonrpc2.ID of each request that is not yet answered
	interrupter interrupter

	phase     phase
	client    clientCapabilities
	root      string      // the folder that the editor has open
	documents []*document // the last to change comes first
	untitled  int         // how many documents have had to be given names
}

// A job is a message that waits its turn.
type job struct {
	ctx context.Context
	*jsonrpc2.Request
}

// Serve answers one editor until it says to exit, or its messages end.
func Serve(ctx context.Context, in io.Reader, out io.Writer, o Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{Options: o, log: log.New(o.Log, "rulesrun lsp: ", 0), queue: make(chan job, 256)}
	var broken error
	messages := newStream(in, out, func(err error) {
		broken = err
		close(s.queue)
		<-ctx.Done() // the connection would close, and lose the replies to what is still queued
	})
	s.conn = jsonrpc2.NewConn(ctx, messages, s, jsonrpc2.SetLogger(s.log))
	for {
		for len(s.queue) == 0 && ctx.Err() == nil && s.checkNext(s.interrupter.begin(ctx)) {
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case next, more := <-s.queue:
			switch {
			case more && next.Method != "exit":
				s.answer(next)
			case !more && !errors.Is(broken, io.EOF):
				return broken
			case s.phase != shutDown:
				return ErrNoShutdown
			default:
				return nil
			}
		}
	}
}

// Handle implements jsonrpc2.Handler. It runs on the reader's goroutine.
func (s *server) Handle(ctx context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) {
	next := job{ctx, r}
	switch {
	case !r.Notif:
		var cancel context.CancelFunc
		next.ctx, cancel = context.WithCancel(ctx)
		s.cancels.Store(r.ID, cancel)
	case r.Method == "$/cancelRequest":
		if p, err := decode[cancelParams](r); err == nil {
			s.cancel(p.ID)
		}
		return
	}
	select {
	case s.queue <- next:
	case <-ctx.Done():
	}
	if r.Method == "textDocument/didChange" || r.Method == "exit" {
		s.interrupter.interrupt()
	}
}

func (s *server) cancel(id jsonrpc2.ID) {
	if cancel, found := s.cancels.LoadAndDelete(id); found {
		cancel.(context.CancelFunc)()
	}
}

// An interrupter stops the check of a text that has changed since it began.
type interrupter struct {
	mutex  sync.Mutex
	cancel context.CancelFunc
}

func (i *interrupter) begin(ctx context.Context) context.Context {
	i.interrupt()
	i.mutex.Lock()
	defer i.mutex.Unlock()
	ctx, i.cancel = context.WithCancel(ctx)
	return ctx
}

func (i *interrupter) interrupt() {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.cancel != nil {
		i.cancel()
	}
}

// answer deals with one message. A reply can fail only if the editor has gone, which the reader will find.
func (s *server) answer(j job) {
	if j.Notif {
		if err := s.guard(func() error { return s.notified(j) }); err != nil {
			s.log.Printf("%s: %s", j.Method, replyError(err).Message)
		}
		return
	}
	defer s.cancel(j.ID)
	response := &jsonrpc2.Response{ID: j.ID}
	if err := s.guard(func() error { return s.requested(j, response) }); err != nil {
		response = &jsonrpc2.Response{ID: j.ID, Error: replyError(err)}
	}
	_ = s.conn.SendResponse(j.ctx, response)
}

// guard turns a panic into an error, so that one odd text does not end the help with all the others.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Printf("%v\n%s", cause, debug.Stack())
			err = failure(jsonrpc2.CodeInternalError, fmt.Sprint("a fault in rulesrun itself: ", cause))
		}
	}()
	return work()
}

// The codes that the protocol adds to those of JSON-RPC.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803
)

func failure(code int64, message string) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: message}
}

func replyError(err error) *jsonrpc2.Error {
	if known, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) {
		return failure(codeCancelled, "cancelled")
	}
	first := diag.From(err)[0]
	return failure(codeFailed, withHint(first.Message, first.Hint))
}
