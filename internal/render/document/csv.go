package document

import (
	"encoding/csv"
	"io"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/render"
)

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
	return inert(c.Text)
}

// inert keeps text from being taken for a formula when a spreadsheet opens it.
func inert(text string) string {
	if text = render.Clean(text); strings.IndexAny(strings.TrimLeft(text, " "), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
