// Package web serves the workbench: a page, and the calls that the page makes.
//
// Each call is a thin layer over internal/service or internal/ide, and is listed in routes.go.
// Every request first passes guard.go, or if it is a phone's, phones.go.
// The page's source is in web/, and its bundle is embedded here.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"hash/crc32"
	"net"
	"net/http"
	"strconv"
	"time"

	"rulesrun/internal/folder"
	"rulesrun/internal/limit"
	"rulesrun/internal/service"
)

// A Server is the workbench for one folder.
type Server struct {
	folder   *folder.Folder
	listener net.Listener
	token    string
	// quick and long each hold a token for every call of that kind that is under way.
	quick, long chan struct{}
	// sheets saves work between edits on a sheet.
	sheets  service.SheetMemory
	tables  tables
	sharing sharing
}

// Listen starts listening on a port of this computer alone. With 0 it takes any that is free.
func Listen(files *folder.Folder, port int) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{
		folder:   files,
		listener: listener,
		token:    rand.Text(),
		quick:    make(chan struct{}, 2*limit.Jobs),
		long:     make(chan struct{}, limit.Jobs),
		sharing:  sharing{venue: Venue{host: loopback}},
	}, nil
}

// ListenAsUsual listens on the port that goes with the folder if that is free, and otherwise on any.
// A page that an earlier run left open can go on saving only if the program comes back on the same port.
func ListenAsUsual(files *folder.Folder) (*Server, error) {
	const first, count = 20000, 10000 // below those that systems hand out
	if s, err := Listen(files, first+int(crc32.ChecksumIEEE([]byte(files.Path()))%count)); err == nil {
		return s, nil
	}
	return Listen(files, 0)
}

// Address is that of the page, with the token that lets its holder in.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/?token=" + s.token
}

// Serve answers requests until ctx is cancelled, which also stops every job.
func (s *Server) Serve(ctx context.Context) error {
	defer s.stopSharing()
	return serve(ctx, httpServer(ctx, s.guard(s.routes())), s.listener)
}

func httpServer(ctx context.Context, handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
}

func serve(ctx context.Context, server *http.Server, listener net.Listener) error {
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		<-ctx.Done()
		// A save that has begun is given time to end.
		grace, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		if server.Shutdown(grace) != nil {
			server.Close()
		}
	}()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	<-stopped
	return nil
}
