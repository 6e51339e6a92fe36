package scenario

import (
	"regexp"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

var otherSheetPattern = regexp.MustCompile(`(?i)\.(xlsx?|ods|numbers|txt)$`)

// namesRoster reports whether the value of a list is the name of a file.
func namesRoster(n *node, item *value.Type) bool {
	return n.shape == scalar && item.Kind == value.RecordKind &&
		(source.Roster.Fits(n.text) || otherSheetPattern.MatchString(n.text))
}

// openGrid finds the headings in the file that a node names, or reports why not and returns nil.
// Sheet is the value of `sheet:`, and may be nil. Known is as in [grid.Options].
func (r *reader) openGrid(name, sheet *node, known func(headings []string) int) *grid.Grid {
	file, err := r.files.Open(name.span.File, name.text, source.Roster)
	if err != nil {
		problem := r.diags.Add(unreadable(name.text, name.span, err, source.Roster))
		if !source.Roster.Fits(name.text) {
			problem.Hintf("In the spreadsheet, choose Save As and then CSV. A text file needs only to be renamed.")
		}
		return nil
	}
	options := grid.Options{SheetAt: name.span, Known: known}
	if sheet != nil {
		options.Sheet, options.SheetAt = sheet.text, sheet.span
	}
	return r.gridIn(file, options)
}

// gridIn is openGrid for a file that is already open.
func (r *reader) gridIn(file *source.File, options grid.Options) *grid.Grid {
	g := grid.Open(file, options, r.diags)
	if g == nil {
		return nil
	}
	if problem := tooManyValues(file, string(g.Separator), "\n"); problem != nil {
		r.diags.Add(problem)
		return nil
	}
	return g
}

// cellNode returns a cell as a value for a field of some type. Every cell that is used goes through here, and
// no other, since only then does it matter what the spreadsheet has made of it. A node is four times the size
// of a cell, so make each row's nodes as it is read.
func (r *reader) cellNode(g *grid.Grid, cell grid.Cell, t *value.Type, notation numeral.Notation) *node {
	n := &node{shape: scalar, text: cell.Text, span: g.Span(cell), notation: notation}
	if n.text == "" {
		n.shape = blank
	}
	return n
}

// headingNode returns a heading as a node.
func headingNode(g *grid.Grid, heading grid.Cell) *node {
	return &node{shape: scalar, text: heading.Text, span: g.Span(heading)}
}

var groupPattern = regexp.MustCompile(`^\d{3}$`)

// rowFits reports a row with cells that no heading stands over, which a separator in a value will cause.
func (r *reader) rowFits(g *grid.Grid, row grid.Row) bool {
	for i, cell := range row {
		unheaded := i >= len(g.Header) || g.Header[i:].Filled() == 0
		torn := g.Separator == ',' && len(row) > len(g.Header) && i > 0 &&
			groupPattern.MatchString(cell.Text) && cell.Text[0] == '0'
		if torn || unheaded && cell.Text != "" {
			r.diags.Add(diag.BadCSV.Errorf(g.Span(cell), "this row has more cells than there are headings")).
				Hintf(`A value with %q in it needs quotes, as in "3%[2]c060". Otherwise give the column a heading.`,
					string(g.Separator), g.Separator)
			return false
		}
	}
	return true
}

// notationOf works out how a file writes its numbers: by those that can be read only one way, or else by its
// separator. IsAmount says which columns hold numbers.
func notationOf(g *grid.Grid, rows []grid.Row, isAmount func(column int) bool) numeral.Notation {
	seen := numeral.Notations{}
	for _, row := range rows {
		for i, cell := range row[:min(len(row), len(g.Header))] {
			if isAmount(i) {
				seen.Add(cell.Text)
			}
		}
	}
	if g.Separator == ',' {
		return seen.Or(numeral.DecimalPoint)
	}
	return seen.Or(numeral.EitherNotation)
}
