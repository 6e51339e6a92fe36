package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	"github.com/sourcegraph/jsonrpc2"

	"rulesrun/internal/limit"
)

// largestMessage has room for the largest scenario, with every character escaped.
const largestMessage = 8 * limit.DataFile

// A stream is jsonrpc2's own, but for how it reads. That one hangs up at a message that it cannot understand,
// where the protocol asks for an error in reply.
type stream struct {
	jsonrpc2.ObjectStream
	in    *bufio.Reader
	ended func(error)
}

// newStream returns a stream that calls ended when no more can be read.
func newStream(in io.Reader, out io.Writer, ended func(error)) stream {
	writer := jsonrpc2.NewBufferedStream(unclosed{in, out}, jsonrpc2.VSCodeObjectCodec{})
	return stream{writer, bufio.NewReader(in), ended}
}

type unclosed struct {
	io.Reader
	io.Writer
}

func (unclosed) Close() error { return nil }

// A refusal answers a message whose ID could not be read.
type refusal struct {
	Version string          `json:"jsonrpc"`
	ID      *jsonrpc2.ID    `json:"id"`
	Error   *jsonrpc2.Error `json:"error"`
}

// ReadObject implements jsonrpc2.ObjectStream.
func (s stream) ReadObject(message any) error {
	for {
		body, err := s.body()
		if err != nil {
			s.ended(err)
			return io.EOF
		}
		var problem *jsonrpc2.Error
		switch {
		case !json.Valid(body):
			problem = failure(jsonrpc2.CodeParseError, "the message is not JSON")
		// A trial comes first, since a failure would leave the message half filled.
		case json.Unmarshal(body, new(jsonrpc2.Request)) != nil && !isResponse(body),
			json.Unmarshal(body, message) != nil:
			problem = failure(jsonrpc2.CodeInvalidRequest, "the message is not a request")
		default:
			return nil
		}
		_ = s.WriteObject(refusal{Version: "2.0", Error: problem}) // if the editor has gone, the next read says so
	}
}

func isResponse(body []byte) bool {
	var response struct{ Method, Result, Error json.RawMessage }
	err := json.Unmarshal(body, &response)
	return err == nil && response.Method == nil && (response.Result != nil || response.Error != nil)
}

func (s stream) body() ([]byte, error) {
	header, err := textproto.NewReader(s.in).ReadMIMEHeader()
	if errors.Is(err, io.EOF) {
		return nil, err
	}
	size, unread := strconv.Atoi(header.Get("Content-Length"))
	switch {
	case err != nil || unread != nil || size < 0:
		return nil, errors.New("a message does not start with its Content-Length")
	case size > largestMessage:
		return nil, fmt.Errorf("a message is over the limit of %d MB", largestMessage>>20)
	}
	body := make([]byte, size)
	_, err = io.ReadFull(s.in, body)
	return body, err
}
