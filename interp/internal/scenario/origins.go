package scenario

import (
	"strings"

	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A Sheet is a spreadsheet that a game's records were made from, and what became of its rows and columns.
type Sheet struct {
	Grid *grid.Grid
	// Rows are all those under the header, as they were written, with any totals and notes.
	Rows []grid.Row
	// Repeats says, for each column, whether an empty cell stands for the one above.
	Repeats []bool
	Words   []Word
	// Fills has one for each list that was read from the sheet, so one for each part that took it.
	Fills []*Fill
}

// A Word is a line of `words:`. A field takes the first meaning that it can hold.
type Word struct {
	Cell     string
	Meanings []string
}

// A Fill is one list of records that was read from a sheet.
type Fill struct {
	Kind *value.Record
	// Records has the record made from each of the sheet's Rows. For a row that made none, its N is 0.
	Records []value.Value
	// Columns has the fields that each column filled.
	Columns [][]Path
}

// A Path leads from a row's record, through its parents, to a field. A column that names a parent has
// the path to that parent's name, as in group.name.
type Path []*value.Field

// Field returns the field at the end.
func (p Path) Field() *value.Field { return p[len(p)-1] }

// Owner returns the record that holds the field, given the row's.
func (p Path) Owner(heap value.Heap, record value.Value) value.Value {
	for _, field := range p[:len(p)-1] {
		record = heap.Get(record, field)
	}
	return record
}

func (p Path) String() string {
	return strings.Join(names.Of(p, func(f *value.Field) string { return f.Name }), ".")
}
