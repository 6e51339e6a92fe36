package check

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// show lowers a table or a grid to a row of values for each item.
func (s *scope) show(x *syntax.Show) *ir.Node {
	at := ir.At(x.Span())
	name, shown := s.nameItems(x.List)
	list, item := s.items(shown, nil, "`show`")
	title, it := s.remark(at, x.Title, "`show`"), &ir.Local{Name: "it", Type: item}
	var headings, cells []*ir.Node
	s.withItem(name, it, func() {
		if x.Across != nil {
			cells = s.gridCells(x, it)
		} else {
			headings, cells = s.columns(x, it)
		}
	})
	if unknown(list) || unknown(cells...) {
		return at.Do()
	}
	row := &value.Type{Kind: value.RowKind, Record: &value.Record{}}
	for i, cell := range cells {
		row.Record.Fields = append(row.Record.Fields, &value.Field{Type: cell.Type, Index: i})
	}
	rows := at.Bind(ir.Map, value.List(row), it, list, ops.Listing(at, row, cells...))
	if x.Across == nil {
		return at.Tell(ir.Table, title, ops.Listing(at, value.List(value.Text), headings...), rows)
	}
	return at.Tell(ir.Grid, title, rows, s.gridAxis(at, x.AcrossOver, cells[0].Type), s.gridAxis(at, x.DownOver, cells[1].Type))
}

func (s *scope) columns(x *syntax.Show, it *ir.Local) (headings, cells []*ir.Node) {
	at := ir.At(x.Span())
	for _, column := range x.Columns {
		heading := at.Text(headingOf(column.Value))
		if column.Heading != nil {
			s.within(func() { heading = s.printed(column.Heading) }, &ir.Local{Name: it.Name, Type: value.Nothing})
		}
		headings, cells = append(headings, heading), append(cells, s.ofItem(column.Value, it))
	}
	switch {
	case len(x.Columns) > 0:
	case it.Type.Record == nil || len(it.Type.Record.Fields) == 0:
		return []*ir.Node{at.Text("")}, []*ir.Node{at.Get(it)}
	default:
		for _, field := range it.Type.Record.Fields {
			headings, cells = append(headings, at.Text(names.Label(field.Name))), append(cells, s.fieldOf(at, at.Get(it), field))
		}
	}
	return headings, cells
}

func headingOf(x syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Member:
		return names.Label(x.Name.Text)
	case *syntax.Call:
		return headingOf(x.Fun)
	case *syntax.Ident:
		if x.Name.Key() == "it" {
			return ""
		}
	}
	return names.Label(x.Span().Text())
}

// ofItem checks a value for each item, where a field's name alone means that item's.
func (s *scope) ofItem(x syntax.Expr, it *ir.Local) *ir.Node {
	at := ir.At(x.Span())
	ident, bare := x.(*syntax.Ident)
	if bare && it.Type.IsUnknown() {
		return at.Broken()
	}
	if record := it.Type.Record; bare && record != nil && (record.Field(ident.Name.Text) != nil || !s.isValue(ident.Name)) {
		if field := s.field(at.Get(it), ident.Name); field != nil {
			return s.fieldOf(at, at.Get(it), field)
		}
		return at.Broken()
	}
	return s.value(x, nil)
}

func (s *scope) gridCells(x *syntax.Show, it *ir.Local) []*ir.Node {
	label := ir.At(x.Span()).Get(it)
	if len(x.Columns) > 1 || len(x.Columns) == 1 && x.Columns[0].Heading != nil {
		label = s.fail(diag.WrongColumns.Errorf(x.Columns[0].Value.Span(), "a grid shows one thing for each item").
			Hintf("Join them in text, as in: with \"{it.name} ({it.stands})\""))
	} else if len(x.Columns) == 1 {
		label = s.ofItem(x.Columns[0].Value, it)
	}
	return []*ir.Node{s.ofItem(x.Across, it), s.ofItem(x.Down, it), label}
}

// gridAxis returns the list of an axis's values, or nothing if they are to be those found.
func (s *scope) gridAxis(at ir.At, over syntax.Expr, t *value.Type) *ir.Node {
	switch {
	case over != nil:
		return s.need(over, value.List(t), "the list after `over`")
	case t.Words != nil:
		return at.Const(value.List(t), t.Words.All())
	}
	return at.Do()
}
