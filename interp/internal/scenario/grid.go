package scenario

import (
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/xlsx"
)

// namesRoster reports whether the value of a list is the name of a file.
func namesRoster(n *node, item *value.Type) bool {
	return n.shape == scalar && item.Kind == value.RecordKind &&
		(source.Roster.Fits(n.text) || source.IsOtherSpreadsheet(n.text) || isPlainText(n.text))
}

func isPlainText(name string) bool { return strings.EqualFold(filepath.Ext(name), ".txt") }

// openGrid finds the headings in the file that a node names, or reports why not and returns nil.
// Sheet is the value of `sheet:`, and may be nil. Known is as in [grid.Options].
func (r *reader) openGrid(name, sheet *node, known func(headings []string) int) *grid.Grid {
	file, err := r.files.Open(name.span.File, name.text, source.Roster)
	if err != nil {
		problem := r.diags.Add(unreadable(name.text, name.span, err, source.Roster))
		if isPlainText(name.text) {
			problem.Hintf("A text file needs only to be renamed.")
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
	if g == nil || g.Sheet != "" { // a workbook's cells have been counted
		return g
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
	if cell.Kind == xlsx.Number || cell.Kind == xlsx.Percent {
		n.notation = numeral.DecimalPoint
	}
	if problem := misreadCell(cell, n.span, t); problem != nil {
		r.diags.Add(problem)
		n.faulty = problem.Severity == diag.Error
	}
	return n
}

// misreadCell explains a cell of a workbook that does not hold what was typed into it, or holds no value at all.
func misreadCell(cell grid.Cell, at source.Span, t *value.Type) *diag.Diagnostic {
	const retype = "Format the column as %s, and type the value again."
	for t.Kind == value.ListKind {
		t = t.Item
	}
	isText := t.Kind == value.TextKind || t.Kind == value.RecordKind
	switch {
	case cell.Kind == xlsx.Unsaved:
		return diag.BadCell.Errorf(at, "this formula was saved without its value").
			Hintf("Open the workbook in Excel or LibreOffice, and save it again.")
	case cell.Kind == xlsx.Failed:
		return diag.BadCell.Errorf(at, "this cell holds the error %s", names.Short(cell.Text)).
			Hintf("Mend its formula, or type the value in.")
	case cell.Kind == xlsx.Date && isText:
		return diag.BadCell.Warnf(at, "the spreadsheet holds this as a date or time, so it is read as %s", cell.Text).
			Hintf("It does that to 1-2, 1/2 and 3:2. "+retype, "Text")
	case cell.Kind == xlsx.Date:
		return diag.BadCell.Errorf(at, "the spreadsheet has turned this into the date or time %s", cell.Text).
			Hintf("It does that to 1-2, 1/2 and 3:2. "+retype, "Text")
	case cell.Kind == xlsx.Percent && !isText && t.Kind != value.PercentKind && t.Kind != value.WordKind:
		return diag.BadCell.Errorf(at, "the spreadsheet has turned this into the percent %s", cell.Text).
			Hintf(retype, "General")
	}
	return nil
}

// headingNode returns a heading as a node.
func headingNode(g *grid.Grid, heading grid.Cell) *node {
	return &node{shape: scalar, text: heading.Text, span: g.Span(heading)}
}

var groupPattern = pattern.New(`^\d{3}$`)

// rowFits reports a row with cells that no heading stands over, which a separator in a value will cause.
func (r *reader) rowFits(g *grid.Grid, row grid.Row) bool {
	for i, cell := range row {
		unheaded := i >= len(g.Header) || g.Header[i:].Filled() == 0
		torn := g.Separator == ',' && len(row) > len(g.Header) && i > 0 &&
			groupPattern.MatchString(cell.Text) && cell.Text[0] == '0'
		if unheaded && cell.Text != "" && g.Sheet != "" {
			// No separator can have pushed it there, so it is a note in the margin.
			r.diags.Add(diag.UnusedColumn.Warnf(g.Span(cell), "no heading stands over this cell, so it is left out")).
				Hintf("Give the column a heading, or clear the cell.")
			return true
		}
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
			if isAmount(i) && (g.Sheet == "" || cell.Kind == xlsx.Text) {
				seen.Add(cell.Text)
			}
		}
	}
	if g.Separator == ',' {
		return seen.Or(numeral.DecimalPoint)
	}
	return seen.Or(numeral.EitherNotation)
}
