// Package render lays out what the commands report, free of any format: figures, records, sheets and hand-outs.
// Its packages terminal and document draw them.
package render

// A Report is some answers that can be drawn in any format.
type Report interface {
	Heading() string
	Figures() []Figure
	Charts() []Chart
	Records() [][]Cell
}
