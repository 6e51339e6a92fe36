// Package xlsx reads the cells of an Excel workbook, and changes them. It streams the few parts that hold cells,
// and leaves every other as it is. Its errors finish the sentence "cannot read NAME: ".
package xlsx

import (
	"fmt"
	"strconv"
	"strings"

	"rulesrun/internal/limit"
)

// A Sheet holds the cells of one tab.
type Sheet struct {
	Name   string
	Hidden bool
	Rows   []Row // in order, less those that are empty
	Merged []Range
}

// A Row holds its cells from the first column on.
type Row struct {
	Number int
	Cells  []Cell
}

// A Cell is a value as the spreadsheet last saved it. The zero Cell is empty.
type Cell struct {
	Kind Kind
	Text string
}

// A Kind is what a spreadsheet takes a cell for. Each is the mark that a transcript has before such a cell.
type Kind byte

// The kinds, with the text that each might have.
const (
	Text    Kind = '\'' // Guards
	Number  Kind = '='  // 2.5, or 1/3 where it is shown so
	Percent Kind = '%'  // 50%
	Truth   Kind = '^'  // TRUE
	Date    Kind = '@'  // 2026-01-02, or 3:02
	Failed  Kind = '!'  // #REF!
	Unsaved Kind = '?'  // the formula, which has no value with it
)

// A Ref is a cell's place, by its row from 1 and its column from 0.
type Ref struct{ Row, Column int }

// The size of a sheet in Excel.
const (
	mostRows    = 1 << 20
	mostColumns = 1 << 14
)

// String gives the place as a spreadsheet does, as in B7.
func (r Ref) String() string {
	letters := ""
	for n := r.Column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(r.Row)
}

func (r Ref) valid() bool {
	return 0 < r.Row && r.Row <= mostRows && 0 <= r.Column && r.Column < mostColumns
}

func parseRef(text string) (ref Ref, ok bool) {
	digits := strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := text[:len(text)-len(digits)]
	for _, letter := range letters {
		ref.Column = 26*ref.Column + int(letter-'A') + 1
	}
	ref.Column--
	ref.Row, _ = strconv.Atoi(digits)
	return ref, len(letters) <= 3 && ref.valid()
}

// A Range is a block of cells.
type Range struct{ First, Last Ref }

func (r Range) String() string { return r.First.String() + ":" + r.Last.String() }

// Has reports whether a cell is in the block.
func (r Range) Has(at Ref) bool {
	return r.First.Row <= at.Row && at.Row <= r.Last.Row && r.First.Column <= at.Column && at.Column <= r.Last.Column
}

func parseRange(text string) (Range, bool) {
	from, to, _ := strings.Cut(text, ":")
	first, _ := parseRef(from)
	last, _ := parseRef(to)
	block := Range{first, last}
	return block, first.valid() && last.valid() && block.Has(first)
}

// room is what is left of the limits while a workbook is read. A small file can stand for a great deal, by a cell
// in a far corner or one long text used many times.
type room struct{ cells, bytes int }

func fullRoom() room { return room{limit.Values, limit.DataFile} }

func (r *room) take(cells, bytes int) error {
	r.cells -= cells
	r.bytes -= bytes
	if r.cells < 0 || r.bytes < 0 {
		return fmt.Errorf("it is over the limit of %d million cells or %d MB of text in a workbook: %s",
			limit.Values/1_000_000, limit.DataFile>>20, copyOut)
	}
	return nil
}

const copyOut = "copy the cells that you need into a new one"
