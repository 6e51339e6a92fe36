// Package render lays out what the commands report, free of any format: figures, records, sheets and hand-outs.
// Its packages terminal and document draw them.
package render

// A Printable is some answers that can be written in any format.
type Printable interface {
	Heading() string
	Figures() []Figure
	Records() [][]Cell
}

// A Report is some odds, which can be drawn as charts too.
type Report interface {
	Printable
	Charts() []Chart
}
