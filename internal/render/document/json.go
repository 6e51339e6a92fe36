package document

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"rulesrun/internal/render"
)

// JSON writes a value as indented JSON. What could drive a terminal is written as an escape, so nothing is lost.
func JSON[T any](out io.Writer, v T) error {
	var raw, safe strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if r != '\n' && render.IsControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := io.WriteString(out, safe.String())
	return err
}
