package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

func framed(bodies ...string) (input string) {
	for _, body := range bodies {
		input += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return input
}

func call(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params)
}

func notice(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params)
}

// served gives a server all its input at once, and returns a word for each message that it sends.
func served(t *testing.T, input string) (string, error) {
	var out strings.Builder
	err := Serve(t.Context(), strings.NewReader(input), &out, Options{Cache: t.TempDir(), Log: io.Discard})
	var words []string
	for _, message := range strings.Split(out.String(), "Content-Length: ")[1:] {
		var sent struct {
			ID     json.RawMessage
			Method string
			Error  *jsonrpc2.Error
		}
		_, body, _ := strings.Cut(message, "\r\n\r\n")
		switch err := json.Unmarshal([]byte(body), &sent); {
		case err != nil:
			t.Fatal(err)
		case sent.Method != "":
			words = append(words, sent.Method)
		case sent.Error != nil:
			words = append(words, fmt.Sprintf("%s:%d", sent.ID, sent.Error.Code))
		default:
			words = append(words, string(sent.ID))
		}
	}
	return strings.Join(words, " "), err
}

func TestLifecycle(t *testing.T) {
	const (
		document = `{"textDocument":{"uri":"untitled:1","text":"x"}`
		place    = document + `,"position":{"line":900,"character":900}}`
		hover    = "textDocument/hover"
		watching = `{"capabilities":{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}}`
	)
	start, stop, exit := call(1, "initialize", `{"rootUri":null}`), call(9, "shutdown", "null"), notice("exit", "null")
	open := notice("textDocument/didOpen", document+"}")
	for name, c := range map[string]struct {
		input, want string
		err         error
	}{
		"in order":     {framed(start, notice("initialized", "{}"), stop, exit), "1 9", nil},
		"no shutdown":  {framed(start, exit), "1", ErrNoShutdown},
		"only exit":    {framed(exit), "", ErrNoShutdown},
		"hung up":      {framed(start), "1", ErrNoShutdown},
		"no exit":      {framed(start, stop), "1 9", nil},
		"too early":    {framed(call(2, hover, place), open, start, stop), "2:-32002 1 9", nil},
		"too late":     {framed(start, stop, open, call(2, hover, place), exit), "1 9 2:-32600", nil},
		"twice":        {framed(start, call(2, "initialize", "{}"), stop), "1 2:-32600 9", nil},
		"unknown":      {framed(start, notice("$/x", "{}"), call(2, "$/x", "{}"), stop), "1 2:-32601 9", nil},
		"wrong type":   {framed(start, call(2, hover, `{"position":{"line":-1}}`), stop), "1 2:-32602 9", nil},
		"no params":    {framed(start, `{"id":"a","method":"`+hover+`"}`, stop), `1 "a":-32602 9`, nil},
		"not open":     {framed(start, call(2, hover, place), stop), "1 2:-32602 9", nil},
		"bad notice":   {framed(start, notice("textDocument/didOpen", "[]"), stop), "1 9", nil},
		"not JSON":     {framed(`{"id":`, "", start, stop), "null:-32700 null:-32700 1 9", nil},
		"not a call":   {framed(`[]`, `{"method":3}`, start, stop), "null:-32600 null:-32600 1 9", nil},
		"owed marks":   {framed(start, open, stop, exit), "1 textDocument/publishDiagnostics 9", nil},
		"late cancel":  {framed(start, notice("$/cancelRequest", `{"id":7}`), stop), "1 9", nil},
		"cut short":    {framed(start) + "Content-Length: 9\r\n\r\n{", "1", io.ErrUnexpectedEOF},
		"more headers": {"content-type: text/json\r\n" + framed(start, stop), "1 9", nil},
		"watching": {
			framed(call(1, "initialize", watching), notice("initialized", "{}"), stop),
			"1 client/registerCapability 9", nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := served(t, c.input)
			same(t, got, c.want)
			if !errors.Is(err, c.err) {
				t.Errorf("it ended with %v, not %v", err, c.err)
			}
		})
	}
}

func TestBrokenFraming(t *testing.T) {
	for input, want := range map[string]string{
		"hello\n\n":                           "Content-Length",
		"Content-Length: -1\r\n\r\n":          "Content-Length",
		"Content-Length: 2000000000\r\n\r\n{": "over the limit",
	} {
		_, err := served(t, input)
		holds(t, fmt.Sprint(err), want)
	}
}

// A held is a stream whose writes wait until its input has all been read.
type held struct {
	io.Reader
	read chan struct{}
	once sync.Once
	out  strings.Builder
}

func (h *held) Read(p []byte) (int, error) {
	n, err := h.Reader.Read(p)
	if err != nil {
		h.once.Do(func() { close(h.read) })
	}
	return n, err
}

func (h *held) Write(p []byte) (int, error) {
	<-h.read
	return h.out.Write(p)
}

func TestCancel(t *testing.T) {
	const document = `{"textDocument":{"uri":"untitled:1"}}`
	input := framed(call(1, "initialize", "{}"), notice("textDocument/didOpen", document),
		call(2, "textDocument/formatting", document), notice("$/cancelRequest", `{"id":2}`), call(3, "shutdown", "null"))
	h := &held{Reader: strings.NewReader(input), read: make(chan struct{})}
	same(t, Serve(t.Context(), h, h, Options{Log: failingLog{t}}), nil)
	holds(t, h.out.String(), `"id":2,"error":{"code":-32800`)
}

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		address uri
		windows bool
		path    string
		back    uri
	}{
		{"file:///c%3A/My%20Club/caf%C3%A9.rules", true, `C:\My Club\café.rules`, "file:///C:/My%20Club/caf%C3%A9.rules"},
		{"file:///C:/a.rules", true, `C:\a.rules`, "file:///C:/a.rules"},
		{"file://nas/club/a.rules", true, `\\nas\club\a.rules`, "file://nas/club/a.rules"},
		{"file:///club/no%231%25.rules", false, "/club/no#1%.rules", "file:///club/no%231%25.rules"},
		{"file://localhost/a.rules", false, "/a.rules", "file:///a.rules"},
		{"untitled:Untitled-1", false, "", ""},
	} {
		path, isFile := pathOf(c.address, c.windows)
		same(t, path, c.path)
		if isFile {
			same(t, uriOf(path, c.windows), c.back)
		}
	}
}
