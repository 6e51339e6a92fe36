package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
)

// An editor talks to a server through a pipe.
type editor struct {
	t         *testing.T
	conn      *jsonrpc2.Conn
	folder    string
	published chan diagnosticsParams
	versions  map[uri]int
}

type failingLog struct{ t *testing.T }

func (l failingLog) Write(p []byte) (int, error) {
	l.t.Errorf("the server logged: %s", p)
	return len(p), nil
}

func newEditor(t *testing.T) *editor {
	e := &editor{t: t, folder: t.TempDir(), published: make(chan diagnosticsParams, 1000), versions: map[uri]int{}}
	near, far := net.Pipe()
	options := Options{Cache: t.TempDir(), Log: failingLog{t}}
	done := make(chan error)
	go func() { done <- Serve(context.Background(), far, far, options) }()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(near, jsonrpc2.VSCodeObjectCodec{}), e)
	t.Cleanup(func() {
		ask[json.RawMessage](e, "shutdown", struct{}{})
		tell(e, "exit", struct{}{})
		if err := <-done; err != nil {
			t.Error(err)
		}
		e.conn.Close()
	})
	params := initializeParams{RootURI: uriOf(e.folder, onWindows)}
	params.Capabilities.TextDocument.Hover.ContentFormat = []string{"markdown"}
	ask[initializeResult](e, "initialize", params)
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) {
	params, err := decode[diagnosticsParams](r)
	if err != nil || params.Diagnostics == nil {
		e.t.Errorf("the server sent %s %s", r.Method, *r.Params)
	}
	e.published <- params
}

func ask[R, P any](e *editor, method string, params P) (result R) {
	e.t.Helper()
	if err := e.conn.Call(context.Background(), method, params, &result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func refused[P any](e *editor, method string, params P) *jsonrpc2.Error {
	e.t.Helper()
	problem, ok := errors.AsType[*jsonrpc2.Error](e.conn.Call(context.Background(), method, params, nil))
	if !ok {
		e.t.Fatalf("%s was not refused", method)
	}
	return problem
}

func tell[P any](e *editor, method string, params P) {
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uri(name string) uri { return uriOf(filepath.Join(e.folder, name), onWindows) }

func (e *editor) save(name, text string) uri {
	if err := os.WriteFile(filepath.Join(e.folder, name), []byte(text), 0o644); err != nil {
		e.t.Fatal(err)
	}
	return e.uri(name)
}

func about(address uri) documentParams { return documentParams{textDocument{URI: address}} }

func (e *editor) open(address uri, text string) uri {
	tell(e, "textDocument/didOpen", documentParams{textDocument{URI: address, Text: text}})
	return address
}

func (e *editor) change(address uri, changes ...change) {
	e.versions[address]++
	changed := documentParams{textDocument{URI: address, Version: e.versions[address]}}
	tell(e, "textDocument/didChange", changeParams{changed, changes})
}

// marks waits until a document's latest version is said to have so many diagnostics.
func (e *editor) marks(address uri, count int) []diagnostic {
	e.t.Helper()
	var last []diagnostic
	for {
		select {
		case p := <-e.published:
			if p.URI == address && (p.Version == nil || *p.Version == e.versions[address]) {
				if last = p.Diagnostics; len(last) == count {
					return last
				}
			}
		case <-time.After(30 * time.Second): // only to catch a hang
			e.t.Fatalf("%s should have %d diagnostics, but has %+v", address, count, last)
		}
	}
}

// spanOf finds the last of some words in a text. Like applied, it shares no code with the server.
func spanOf(text, words string) span {
	at := func(offset int) position {
		before := text[:offset]
		line := before[strings.LastIndex(before, "\n")+1:]
		return position{uint32(strings.Count(before, "\n")), uint32(len(utf16.Encode([]rune(line))))}
	}
	start := strings.LastIndex(text, words)
	return span{at(start), at(start + len(words))}
}

func cursor(address uri, text, words string) positionParams {
	return positionParams{about(address), new(spanOf(text, words).Start)}
}

func applied(text string, edits []textEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(at position) int {
		start := utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])
		return len(strings.Join(lines[:at.Line], "")) + len(string(start))
	}
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
