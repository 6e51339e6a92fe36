package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rulesrun/internal/folder"
	"rulesrun/internal/limit"
	"rulesrun/internal/render"
)

// serving starts a workbench on some files, given as a name and then its text.
func serving(t testing.TB, files ...string) *Server {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		must(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o666))
	}
	root, err := folder.Open(dir)
	must(t, err)
	s, err := Listen(root, 0)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx) }()
	t.Cleanup(func() {
		cancel()
		must(t, <-done)
		root.Close()
	})
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func request(t testing.TB, s *Server, method, path string, body io.Reader) *http.Request {
	r, err := http.NewRequest(method, "http://"+s.listener.Addr().String()+path, body)
	must(t, err)
	r.Header.Set("Authorization", "Bearer "+s.token)
	return r
}

func status(t testing.TB, r *http.Request) int {
	response, err := http.DefaultClient.Do(r)
	must(t, err)
	response.Body.Close()
	return response.StatusCode
}

// ask makes a call as the page does, and returns its last line.
func ask[Result any](t testing.TB, s *Server, name string, question any) (Result, []render.DiagnosticJSON) {
	t.Helper()
	body, err := json.Marshal(question)
	must(t, err)
	response, err := http.DefaultClient.Do(request(t, s, "POST", "/api/"+name, bytes.NewReader(body)))
	must(t, err)
	defer response.Body.Close()
	var reply struct {
		Result   Result
		Problems []render.DiagnosticJSON
	}
	for lines := json.NewDecoder(response.Body); lines.More(); {
		must(t, lines.Decode(&reply))
	}
	return reply.Result, reply.Problems
}

func TestNoOneElseGetsIn(t *testing.T) {
	s := serving(t)
	routes := map[string]string{"/": "GET", "/bundle/workbench.js": "GET", "/nothing": "GET"}
	for name := range s.calls() {
		routes["/api/"+name] = "POST"
	}
	for path, method := range routes {
		for what, stranger := range map[string]struct {
			change func(*http.Request)
			want   int
		}{
			"no token":       {func(r *http.Request) { r.Header.Del("Authorization") }, 401},
			"an empty token": {func(r *http.Request) { r.Header.Set("Authorization", "Bearer ") }, 401},
			"a wrong token":  {func(r *http.Request) { r.Header.Set("Authorization", "Bearer "+s.token[1:]) }, 401},
			"a foreign host": {func(r *http.Request) { r.Host = "club.example" }, 403},
			"a foreign site": {func(r *http.Request) { r.Header.Set("Origin", "http://club.example") }, 403},
			"another port":   {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") }, 403},
			"a framed page":  {func(r *http.Request) { r.Header.Set("Origin", "null") }, 403},
		} {
			r := request(t, s, method, path, strings.NewReader("{}"))
			stranger.change(r)
			if got := status(t, r); got != stranger.want {
				t.Errorf("%s with %s got %d", path, what, got)
			}
		}
	}
}

func TestTheAddressOpensThePageUnderAStrictPolicy(t *testing.T) {
	response, err := http.Get(serving(t).Address())
	must(t, err)
	defer response.Body.Close()
	policy := response.Header.Get("Content-Security-Policy")
	if response.StatusCode != 200 || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("got %d, under %s", response.StatusCode, policy)
	}
}

func TestALongBodyIsRefused(t *testing.T) {
	s := serving(t)
	body := strings.NewReader(`{"name": "a.rules", "text": "` + strings.Repeat("a", limit.Request) + `"}`)
	reply := httptest.NewRecorder()
	s.guard(s.routes()).ServeHTTP(reply, request(t, s, "POST", "/api/files/save", body))
	if reply.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d", reply.Code)
	}
}

func TestJobsTakeTurnsAndStopWhenTheirPageGoes(t *testing.T) {
	s := serving(t)
	ended := make(chan struct{}, limit.Jobs+1)
	jobs := httptest.NewServer(long(s, func(c *call, _ struct{}) (bool, error) {
		report(c, len(s.long))
		<-c.Done()
		ended <- struct{}{}
		return false, c.Err()
	}))
	defer jobs.Close()
	pages := make(chan io.Closer)
	for range limit.Jobs + 1 {
		go func() {
			response, err := http.Post(jobs.URL, "application/json", strings.NewReader("{}"))
			if err != nil {
				t.Error(err)
				return
			}
			_, _ = bufio.NewReader(response.Body).ReadString('\n')
			pages <- response.Body
		}()
	}
	var running []io.Closer
	for range limit.Jobs {
		running = append(running, <-pages)
	}
	if _, problems := ask[textFile](t, s, "files/read", fileRequest{"a.rules"}); len(problems) > 0 {
		t.Errorf("a quick call beside the jobs got %v", problems)
	}
	select {
	case <-pages:
		t.Fatal("one job too many was started")
	default:
	}
	for _, page := range running {
		page.Close()
		<-ended
	}
	(<-pages).Close()
	<-ended
}

func TestAClashSavesNothingAndShowsTheOtherText(t *testing.T) {
	s := serving(t, "a.rules", "first")
	first, _ := ask[textFile](t, s, "files/read", fileRequest{"a.rules"})
	ask[saved](t, s, "files/save", saveRequest{"a.rules", "theirs", first.Version})
	late, _ := ask[saved](t, s, "files/save", saveRequest{"a.rules", "mine", first.Version})
	now, _ := ask[textFile](t, s, "files/read", fileRequest{"a.rules"})
	if late.Clash == nil || *late.Clash != now || now.Text != "theirs" {
		t.Errorf("the save gave %+v, and the file is %+v", late, now)
	}
}
