package scenario

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A SheetGuess is how a whole sheet would give a game its armies.
type SheetGuess struct {
	Guess
	// List is the input that the rows would fill, as a scenario names it.
	List string
	// Sheet is the sheet of a workbook that was read.
	Sheet string
	// First has, for each kind of record that the sheet would make, the name of the first.
	First map[string]string
}

// GuessSheet works out from a file alone which list it holds, and which column fills which field.
func GuessSheet(p *ir.Program, file *source.File) (*SheetGuess, error) {
	var diags diag.List
	r := newReader(p, nil, nil, &diags)
	known := r.knownToAnyList()
	if known == nil {
		return nil, noList(&ir.Reference{Name: file.Name})
	}
	g := r.gridIn(file, grid.Options{Known: known})
	if g == nil {
		return nil, diags
	}
	rows := g.Rows(&diags)
	if diags.Failed() {
		return nil, diags
	}
	inputs := sheetInputs(p, g.Header.Texts())
	found := &SheetGuess{List: inputs[0].Bare(), Sheet: g.Sheet, First: map[string]string{}}
	var layouts []*layout
	for _, input := range inputs {
		if input.Bare() == found.List {
			layouts = append(layouts, newLayout(p, listOf(input), true))
			layouts[len(layouts)-1].match(g.Header.Texts(), &block{})
		}
	}
	found.Guess = *guess(layouts, &block{}, g.Header, rows)
	for _, l := range layouts {
		for _, at := range l.levels {
			if at.reached() {
				found.First[at.kind.Name] = firstName(rows, at.kind, at.column(at.kind.NameField()))
			}
		}
	}
	return found, nil
}

func firstName(rows []grid.Row, kind *value.Record, column int) string {
	i := slices.IndexFunc(rows, func(row grid.Row) bool {
		return column != noColumn && column < len(row) && row[column].Text != ""
	})
	if i < 0 {
		return kind.Bare()
	}
	return rows[i][column].Text
}

// knownToAnyList counts the headings that some input could take. It is nil if none is a list of records.
func (r *reader) knownToAnyList() func(headings []string) int {
	peek := &roster{reader: r, block: &block{}}
	for _, g := range r.program.Globals {
		if kind := listOf(g); kind != nil {
			peek.layouts = append(peek.layouts, newLayout(r.program, kind, true))
		}
	}
	if len(peek.layouts) == 0 {
		return nil
	}
	return peek.known
}
