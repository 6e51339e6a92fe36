package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
)

func parseJSON(file *source.File) (*node, error) {
	if err := json.Unmarshal([]byte(file.Text), new(json.RawMessage)); err != nil {
		at := len(file.Text)
		if mistake, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = min(max(int(mistake.Offset)-1, 0), at)
		}
		if strings.Contains(err.Error(), "max depth") {
			return nil, tooNested(file.Span(at, at))
		}
		return nil, diag.BadJSON.Errorf(file.Span(at, at), "this is not valid JSON").
			Hintf("Look just before here for a missing or spare comma, bracket or quote. Keys and text need straight double quotes.")
	}
	decoder := json.NewDecoder(strings.NewReader(file.Text))
	decoder.UseNumber()
	return readJSON(file, decoder, 0)
}

// readJSON reads one value of a text that is known to be valid.
func readJSON(file *source.File, decoder *json.Decoder, depth int) (*node, error) {
	start := len(file.Text) - len(strings.TrimLeft(file.Text[decoder.InputOffset():], ",: \t\n"))
	token, err := decoder.Token()
	n := &node{span: file.Span(start, int(decoder.InputOffset()))}
	if err != nil || depth > limit.Nesting {
		return nil, tooNested(n.span)
	}
	bracket, nested := token.(json.Delim)
	if !nested {
		if token != nil {
			n.shape, n.text = scalar, fmt.Sprint(token)
		}
		return n, nil
	}
	if n.shape = sequence; bracket == '{' {
		n.shape = mapping
	}
	for decoder.More() {
		item, err := readJSON(file, decoder, depth+1)
		if err != nil {
			return nil, err
		}
		n.add(item)
	}
	_, err = decoder.Token()
	return n, err
}
