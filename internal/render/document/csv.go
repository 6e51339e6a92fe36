package document

import (
	"encoding/csv"
	"io"
	"slices"
	"unicode/utf8"

	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
)

// ForSpreadsheet returns CSV as a file should hold it. Excel reads UTF-8 as such only after a byte-order mark,
// which plain ASCII can do without.
func ForSpreadsheet(data []byte) []byte {
	if !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return data
	}
	return append([]byte("\ufeff"), data...)
}

func writeCSV(out io.Writer, records [][]render.Cell) error {
	rows := make([][]string, len(records))
	for i, record := range records {
		rows[i] = names.Of(record, field)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func field(c render.Cell) string {
	if c.Figure {
		return c.Text
	}
	return grid.Inert(render.Clean(c.Text))
}
