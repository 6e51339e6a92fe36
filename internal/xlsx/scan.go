package xlsx

import "strconv"

// A storedRow is a row as a sheet's XML has it, with the places that changing it needs.
type storedRow struct {
	number int
	cells  []storedCell // in order
	open   extent       // its first tag
	extent
}

type storedCell struct {
	column, style int
	kind, value   string
	saved         bool // it has a value, if only an empty one

	formula extent // or zero
	source  string // of the formula
	group   string // of the cells that share the formula, of which only one has the source
	extent
}

// A layout is what a sheet's XML has besides its rows.
type layout struct {
	prefix    string // of its tags, with the colon
	dimension extent // the element that says how far its cells go
	rowsEnd   int
	merges    extent
	merged    []Range
}

type scanner struct {
	layout
	inRows bool
	row    storedRow
	cell   storedCell
	text   richText
	visit  func(*storedRow) error
}

// scanSheet visits each row, which is good only until the next.
func scanSheet(data []byte, visit func(*storedRow) error) (layout, error) {
	s := &scanner{visit: visit}
	err := walk(data, s.see)
	return s.layout, err
}

func (s *scanner) see(t *tag) error {
	switch {
	case t.name == "sheetData":
		s.inRows, s.rowsEnd = !t.closes, t.start
		if t.prefix != "" {
			s.prefix = t.prefix + ":"
		}
	case s.inRows && t.name == "row":
		return s.seeRow(t)
	case s.inRows:
		return s.seeCell(t)
	case t.name == "dimension":
		s.dimension.reach(t)
	case t.name == "mergeCells":
		s.merges.reach(t)
	case t.opens("mergeCell"):
		if block, ok := parseRange(t.attr("ref")); ok {
			s.merged = append(s.merged, block)
		}
	}
	return nil
}

// reach makes an extent that of an element, given each of its two tags.
func (e *extent) reach(t *tag) {
	if !t.closes {
		e.start = t.start
	}
	e.end = t.end
}

func (s *scanner) seeRow(t *tag) error {
	s.row.reach(t)
	if t.closes {
		return s.visit(&s.row)
	}
	number := s.row.number + 1 // where none is given
	if given := t.attr("r"); given != "" {
		number, _ = strconv.Atoi(given)
	}
	if number <= s.row.number || number > mostRows {
		return errDamaged
	}
	s.row.number, s.row.open, s.row.cells = number, t.extent, s.row.cells[:0]
	return nil
}

func (s *scanner) seeCell(t *tag) error {
	s.text.see(t)
	switch {
	case t.opens("c"):
		s.cell = storedCell{column: s.nextColumn(), kind: t.attr("t"), extent: t.extent}
		s.cell.style, _ = strconv.Atoi(t.attr("s"))
		if given := t.attr("r"); given != "" {
			ref, _ := parseRef(given)
			s.cell.column = ref.Column
		}
	case t.ends("c"):
		if s.cell.column < s.nextColumn() || !(Ref{s.row.number, s.cell.column}).valid() {
			return errDamaged
		}
		s.cell.reach(t)
		s.row.cells = append(s.row.cells, s.cell)
	case t.opens("f"):
		s.cell.formula.reach(t)
		s.cell.group = t.attr("si")
	case t.ends("f"):
		s.cell.formula.reach(t)
		s.cell.source = string(t.text)
	case t.ends("v"):
		s.cell.value, s.cell.saved = plainText(string(t.text)), true
	case t.ends("is"):
		s.cell.value, s.cell.saved = s.text.take(), true
	}
	return nil
}

func (s *scanner) nextColumn() int {
	if len(s.row.cells) == 0 {
		return 0
	}
	return s.row.cells[len(s.row.cells)-1].column + 1
}
