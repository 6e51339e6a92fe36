package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A roster is a list of records in a CSV or TSV file, as a spreadsheet in any country saves it.
type roster struct {
	*reader
	grid    *grid.Grid
	kind    *value.Record
	columns []*value.Field // nil for one that is not a field
}

// roster returns a mapping for each row of the file that n names.
func (r *reader) roster(n *node, kind *value.Record) (rows []*node, ok bool) {
	before, s := len(*r.diags), &roster{reader: r, kind: kind}
	if s.grid = r.openGrid(n, nil, s.known); s.grid == nil {
		return nil, false
	}
	if !s.grid.Recognised {
		r.diags.Add(diag.MissingHeader.Errorf(s.grid.File.Line(1), "no row near the top of this file names the fields of %s",
			kind.Name)).
			Hintf("Add a row of headings: %s", strings.Join(kind.FieldNames(), ","))
		return nil, false
	}
	var cells []grid.Row
	s.matchColumns()
	if !(*r.diags)[before:].Failed() {
		cells = s.grid.Rows(r.diags)
	}
	if !(*r.diags)[before:].Failed() {
		rows = s.rows(cells)
	}
	return rows, !(*r.diags)[before:].Failed()
}

// known counts the fields that a row names.
func (s *roster) known(headings []string) int {
	named := map[*value.Field]bool{nil: true}
	for _, heading := range headings {
		named[s.fieldFor(heading)] = true
	}
	return len(named) - 1
}

// fieldFor returns the field that a heading names, with or without a unit in brackets, or nil.
func (s *roster) fieldFor(heading string) *value.Field {
	if len(heading) > 200 || strings.ContainsAny(heading, ",;|\t") {
		return nil
	}
	bare, _, _ := strings.Cut(heading, "(")
	return cmp.Or(s.kind.Field(names.FromHeading(heading)), s.kind.Field(names.FromHeading(bare)))
}

func (s *roster) matchColumns() {
	first := map[*value.Field]*node{}
	s.columns = make([]*value.Field, len(s.grid.Header))
	for i, cell := range s.grid.Header {
		heading := headingNode(s.grid, cell)
		field := s.fieldFor(heading.text)
		if first[field] != nil && field != nil {
			s.diags.Add(diag.RepeatedKey.Errorf(heading.span, "two columns are headed %s", field.Name)).
				Hintf("Rename one, or take it out.")
		}
		s.columns[i], first[field] = field, heading
	}
	absent := slices.DeleteFunc(s.kind.FieldNames(), func(name string) bool { return first[s.kind.Field(name)] != nil })
	if s.kind.Incomplete { // the mistake in the record may hide a field, or a default
		return
	}
	remedy := "Add one"
	for i, cell := range s.grid.Header {
		if heading := headingNode(s.grid, cell); s.columns[i] == nil && heading.text != "" && !s.diags.Full() {
			remedy = "Change a heading to match, add a column"
			d := s.diags.Add(diag.UnusedColumn.Warnf(heading.span, "%s has no field called %s, so this column is left out", s.kind.Name, names.Quote(heading.text)))
			d.Advise(names.Suggest(heading.text, absent), "Its fields are "+names.Some(s.kind.FieldNames(), "and")+".")
			heading.offerNearest(d, absent)
		}
	}
	if needed := slices.DeleteFunc(absent, func(name string) bool { return s.program.Defaults[s.kind.Field(name)] != nil }); len(needed) > 0 {
		s.diags.Add(diag.MissingField.Errorf(s.grid.RowSpan(s.grid.Header), "there is no column for %s",
			names.Some(needed, "or"))).
			Hintf("%s, or give the field a default in the rules.", remedy)
	}
}

var rulerPattern = regexp.MustCompile(`^:?-{2,}:?$`)

// isFiller reports whether a row is blank, a rule, a comment, or the header over again.
func (s *roster) isFiller(row grid.Row) bool {
	return !slices.ContainsFunc(row, func(c grid.Cell) bool { return c.Text != "" && !rulerPattern.MatchString(c.Text) }) ||
		row.Filled() == 1 && strings.HasPrefix(row[0].Text, "# ") ||
		slices.EqualFunc(row, s.grid.Header, func(a, b grid.Cell) bool { return a.Text == b.Text })
}

func (s *roster) rows(all []grid.Row) (rows []*node) {
	all = slices.DeleteFunc(all, s.isFiller)
	notation := notationOf(s.grid, all, func(i int) bool { return s.columns[i] != nil && s.columns[i].Type.IsAmount() })
	for _, cells := range all {
		if s.diags.Full() || !s.rowFits(s.grid, cells) {
			continue
		}
		row := &node{shape: mapping, span: s.grid.RowSpan(cells)}
		for i, field := range s.columns {
			if field == nil {
				continue
			}
			cell := &node{span: row.span.After()}
			if i < len(cells) {
				cell = s.cellNode(s.grid, cells[i], field.Type, notation)
			}
			s.fillBlank(cell, field)
			row.keys = append(row.keys, &node{text: field.Name, span: s.grid.Span(s.grid.Header[i])})
			row.items = append(row.items, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

// fillBlank deals with an empty cell whose field has no default. Where others are ticked, it is no.
func (s *roster) fillBlank(cell *node, field *value.Field) {
	switch {
	case cell.shape != blank || s.program.Defaults[field] != nil:
	case field.Type.Kind == value.BoolKind:
		cell.shape, cell.text = scalar, "no"
	case field.Type.Kind != value.ListKind:
		s.diags.Add(diag.MissingField.Errorf(cell.span, "this row has no %s", field.Name)).
			Hintf("Fill it in, or give the field a default in the rules. If the row is a note or a total, take it out.")
	}
}
