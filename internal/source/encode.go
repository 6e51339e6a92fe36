package source

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
)

var errLossy = errors.New("its letters would not all survive being saved again: save it as UTF-8")

// EncodeLike undoes Decode. It saves text as the model was saved: in its encoding, with its byte
// order mark if it has one, and with the line end that it uses most.
func EncodeLike(model []byte, text string) ([]byte, error) {
	codec := encodingOf(model)
	old, err := codec.NewDecoder().String(string(model))
	if again, _ := codec.NewEncoder().String(old); err != nil || again != string(model) {
		return nil, errLossy
	}
	saved := strings.ReplaceAll(text, "\n", commonestLineEnd(old))
	if strings.HasPrefix(old, "\ufeff") {
		saved = "\ufeff" + saved
	}
	data, err := codec.NewEncoder().Bytes([]byte(saved))
	if again, _ := Decode(data); err != nil || again != text {
		return nil, errLossy
	}
	return data, nil
}

// encodingOf returns the encoding that Decode reads data in, but with a byte-order mark as one more letter.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	}
	return unmarkedEncoding(data)
}

func commonestLineEnd(text string) string {
	both := strings.Count(text, "\r\n")
	feeds, returns := strings.Count(text, "\n")-both, strings.Count(text, "\r")-both
	switch {
	case both > 0 && both >= max(feeds, returns):
		return "\r\n"
	case returns > feeds:
		return "\r"
	}
	return "\n"
}
