package syntax

import (
	"fmt"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// BenchmarkLongTableWithoutBars shows what tidying adds to the first reading, which has none.
func BenchmarkLongTableWithoutBars(b *testing.B) {
	var rows []string
	for i := range 10_000 {
		rows = append(rows, fmt.Sprintf("%d Result number %[1]d of the table", i+1))
	}
	text := pasted("on d10000", strings.Join(rows, ";"))
	for _, reading := range []source.Reading{source.FirstReading, source.PrintedReading} {
		b.Run(fmt.Sprint("reading ", reading), func(b *testing.B) {
			for range b.N {
				Parse(&source.File{Text: text, Reading: reading}, new(diag.List))
			}
		})
	}
}
