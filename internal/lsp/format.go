package lsp

import (
	"context"
	"slices"
	"strings"

	"rulesrun/internal/ide"
)

// format leaves alone a text that does not parse. Its marks say why, and an error would nag at every save.
func (s *server) format(ctx context.Context, p documentParams) ([]textEdit, error) {
	d, err := s.asked(ctx, p)
	if err != nil {
		return nil, err
	}
	old := d.text.lines
	laid, err := ide.Format(d.name, old)
	if err != nil || laid == old || d.builtin || d.isData() {
		return []textEdit{}, nil
	}
	// The lines that stay at each end are left out of the edit, so that the cursor keeps its place in them.
	start, end := 0, 0
	for line := range strings.Lines(old) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(laid[start:], line) {
			break
		}
		start += len(line)
	}
	for _, line := range slices.Backward(slices.Collect(strings.Lines(old[start:]))) {
		if !strings.HasSuffix(laid[start:len(laid)-end], line) {
			break
		}
		end += len(line)
	}
	changed := ide.Range{Start: start, End: len(old) - end}
	return []textEdit{newRuler(d.text, old).edit(changed, laid[start:len(laid)-end])}, nil
}
