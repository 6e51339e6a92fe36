// Package grid reads a spreadsheet's file into rows of cells that know their places, and writes it back.
// It knows nothing of what the cells mean.
package grid

import (
	"math"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/internal/xlsx"
)

// A Grid is one sheet of a workbook, or a CSV or TSV file, from its row of headings down.
type Grid struct {
	// File is what places point into. For a workbook it is a drawing of the one sheet.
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
	rows       []Row // all those of a workbook's sheet
	merged     []xlsx.Range
}

// A Row holds its cells from the first column on. It may be shorter or longer than the header.
type Row []Cell

// A Cell is kept small, since a file may have a million of them.
type Cell struct {
	// Text has no space at its ends.
	Text  string
	start int32
	size  uint16
	// Kind is what a workbook takes the cell for. It is 0 in a text file.
	Kind   xlsx.Kind
	quoted bool
}

func newCell(text string, start, size int) Cell {
	return Cell{Text: text, start: int32(start), size: uint16(min(size, math.MaxUint16))}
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
func (g *Grid) Span(c Cell) source.Span { return g.File.Span(int(c.start), int(c.start)+int(c.size)) }

// RowSpan returns a row's place.
func (g *Grid) RowSpan(r Row) source.Span { return g.File.Line(g.Line(r)).Trim() }

// Line returns the line on which a row starts, which in a workbook is its number.
func (g *Grid) Line(r Row) int { return g.Span(r[0]).Line() }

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
	if source.IsWorkbook(file.Name) {
		return openWorkbook(file, options, diags)
	}
	if options.Sheet != "" {
		diags.Add(diag.WhichSheet.Warnf(options.SheetAt, "%s is not a workbook, so it has no sheets", file.Name)).
			Hintf("Take this line out.")
	}
	g := &Grid{File: file}
	g.findHeader(options.Known)
	return g
}

// titleLines is how far down a header may be.
const titleLines = 50

// headerScore says how like a header a row is, and how many of its headings are known.
func headerScore(row Row, known func([]string) int) (score, named int) {
	if known != nil {
		named = known(row.Texts())
	}
	// Of two rows that name as many, the wider is the header, and the other a title.
	return 1000*named + min(row.Filled(), 999), named
}

// Rows reads the rows under the header, less empty lines. None is without a cell.
func (g *Grid) Rows(diags *diag.List) []Row {
	if g.Sheet != "" {
		return slices.DeleteFunc(slices.Clone(g.rows), func(r Row) bool { return g.Line(r) <= g.headerLine })
	}
	before := len(*diags)
	rows := g.cells(g.File.Line(g.headerLine).To(g.File.Whole()), g.Separator, -1, diags)
	rows = rows[min(1, len(rows)):]
	if len(*diags) == before {
		g.warnOfSlips(rows, diags)
	}
	return rows
}
