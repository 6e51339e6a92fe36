// Package grid reads a spreadsheet's file into rows of cells that know their places, and writes it back.
// It knows nothing of what the cells mean.
package grid

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// A Grid is one sheet of a workbook, or a CSV or TSV file, from its row of headings down.
type Grid struct {
	File *source.File
	// Sheet is the name of a workbook's sheet, and is empty for a text file.
	Sheet string
	// Separator stands between the cells of a text file.
	Separator rune
	// Header is empty only if the sheet is.
	Header Row
	// Recognised says that some heading was known. If none was, the header is the likeliest row by its shape.
	Recognised bool

	headerLine int
}

// A Row holds its cells from the first column on. It may be shorter or longer than the header.
type Row []Cell

// A Cell is kept small, since a file may have a million of them.
type Cell struct {
	// Text has no space at its ends.
	Text       string
	start, end int32
}

// Filled counts the cells that are not empty.
func (r Row) Filled() (n int) {
	for _, cell := range r {
		if cell.Text != "" {
			n++
		}
	}
	return n
}

// Texts returns the text of each cell.
func (r Row) Texts() []string {
	texts := make([]string, len(r))
	for i, cell := range r {
		texts[i] = cell.Text
	}
	return texts
}

// Span returns a cell's place.
func (g *Grid) Span(c Cell) source.Span { return g.File.Span(int(c.start), int(c.end)) }

// RowSpan returns a row's place.
func (g *Grid) RowSpan(r Row) source.Span { return g.File.Line(g.Span(r[0]).Line()).Trim() }

// Options say how to find the table in a file.
type Options struct {
	// Sheet names a sheet of a workbook. With none, Open takes the obvious one.
	Sheet string
	// SheetAt is where the sheet is named or, if it is not, where the file is.
	SheetAt source.Span
	// Known counts the different headings in a row that the caller has a use for. It may be nil.
	Known func(headings []string) int
}

// Open finds the row of headings. It returns nil if it has reported why it cannot.
func Open(file *source.File, options Options, diags *diag.List) *Grid {
	g := &Grid{File: file}
	g.findHeader(options.Known)
	return g
}

// Rows reads the rows under the header, less empty lines. None is without a cell.
func (g *Grid) Rows(diags *diag.List) []Row {
	rows := g.cells(g.Separator, g.headerLine, -1, diags)
	return rows[min(1, len(rows)):]
}
