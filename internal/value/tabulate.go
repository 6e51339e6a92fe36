package value

import (
	"slices"
	"strings"

	"rulesrun/internal/names"
)

// FieldCells are one field of a list of records, as they print.
type FieldCells struct {
	Heading string
	Cells   []string
	Numeric bool
}

// Tabulate returns the columns of a list of records, less those that are 0, no or empty all the way down.
// Any other value has none.
func Tabulate(list Datum) (columns []FieldCells) {
	if list.t == nil || list.t.Item == nil || list.t.Item.Record == nil {
		return nil
	}
	for i, field := range list.t.Item.Record.Fields {
		column := FieldCells{Heading: names.Label(field.Name), Numeric: field.Type.Kind == NumberKind}
		says := false
		for _, record := range list.parts {
			cell := record.text
			if i < len(record.parts) {
				cell = record.parts[i].cell()
			}
			column.Cells = append(column.Cells, cell)
			says = says || !slices.Contains([]string{"", "0", "no"}, cell)
		}
		if says {
			columns = append(columns, column)
		}
	}
	return columns
}

func (d Datum) cell() string {
	switch {
	case d.text != "" || d.t == nil:
		return d.text
	case d.t.Item != nil || d.t.Record != nil:
		return strings.Join(names.Of(d.parts, Datum.cell), ", ")
	}
	return Heap(nil).Print(d.t, d.v)
}
