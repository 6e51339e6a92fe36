package scenario

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A roster is a list of records in a CSV or TSV file, as a spreadsheet in any country saves it.
type roster struct {
	*reader
	file      *source.File
	kind      *value.Record
	separator rune
	header    []*node
	columns   []*value.Field // nil for one that is not a field
}

var otherSheetPattern = regexp.MustCompile(`(?i)\.(xlsx?|ods|numbers|txt)$`)

// namesRoster reports whether the value of a list is the name of a file.
func namesRoster(n *node, item *value.Type) bool {
	return n.shape == scalar && item.Kind == value.RecordKind && (source.Roster.Fits(n.text) || otherSheetPattern.MatchString(n.text))
}

// roster returns a mapping for each row of the file that n names.
func (r *reader) roster(n *node, kind *value.Record) (rows []*node, ok bool) {
	file, err := r.files.Open(n.span.File, n.text, source.Roster)
	if err != nil {
		problem := r.diags.Add(unreadable(n.text, n.span, err, source.Roster))
		if !source.Roster.Fits(n.text) {
			problem.Hintf("In the spreadsheet, choose Save As and then CSV. A text file needs only to be renamed.")
		}
		return nil, false
	}
	before, s := len(*r.diags), &roster{reader: r, file: file, kind: kind}
	headerLine := s.findHeader()
	if headerLine < 0 {
		r.diags.Add(diag.MissingHeader.Errorf(file.Line(1), "no row near the top of this file names the fields of %s",
			kind.Name)).
			Hintf("Add a row of headings: %s", strings.Join(kind.FieldNames(), ","))
		return nil, false
	}
	if problem := tooManyValues(file, string(s.separator), "\n"); problem != nil {
		r.diags.Add(problem)
	}
	var cells [][]*node
	s.matchColumns()
	if !(*r.diags)[before:].Failed() {
		cells = s.cells(s.separator, headerLine, -1, r.diags)
	}
	if !(*r.diags)[before:].Failed() {
		rows = s.rows(cells[1:])
	}
	return rows, !(*r.diags)[before:].Failed()
}

// cells reads the rows from a line on, or at most so many of them.
func (s *roster) cells(separator rune, line, most int, diags *diag.List) (rows [][]*node) {
	text := s.file.Text[s.file.Line(line).Start:]
	if most == 1 {
		text = s.file.Line(line).Text() + "\n" + s.file.Line(line+1).Text() // a heading may be wrapped
	}
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes, in.TrimLeadingSpace = separator, -1, true, separator != '\t' // 18" needs lazy quotes
	for len(rows) != most && !diags.Full() {
		texts, err := in.Read()
		if err != nil {
			break
		}
		row := make([]*node, len(texts))
		for i, text := range texts {
			down, across := in.FieldPos(i)
			row[i] = s.cell(s.file.Line(line+down-1), across-1, text, diags)
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *roster) cell(line source.Span, offset int, text string, diags *diag.List) *node {
	at := line.From(min(offset, line.End-line.Start))
	if raw := s.file.Text[at.Start:]; strings.HasPrefix(raw, `"`) {
		if at = at.From(1); !strings.HasPrefix(raw[1:], strings.ReplaceAll(text, `"`, `""`)+`"`) {
			diags.Add(diag.BadCSV.Errorf(s.file.Span(at.Start-1, at.Start), "this quote is not closed at the end of its cell")).
				Hintf(`Close it, or take it out. A quote inside a quoted cell is written twice: "The ""Old"" Guard".`)
			text = ""
		}
	}
	n := &node{shape: scalar, text: strings.TrimFunc(text, source.IsSpace), span: at.Slice(0, min(len(text), at.End-at.Start)).Trim()}
	if n.text == "" {
		n.shape = blank
	}
	return n
}

// findHeader tries each separator on each of the first lines, and takes whichever names the most fields.
func (s *roster) findHeader() (line int) {
	const titleLines = 50
	line = -1
	best := 0
	for n := 1; n <= min(titleLines, strings.Count(s.file.Text, "\n")+1); n++ {
		for _, separator := range "\t;|," {
			if text := s.file.Line(n).Trim().Text(); text == "" || len(text) > 1<<16 {
				break
			}
			for _, row := range s.cells(separator, n, 1, new(diag.List)) {
				named := map[*value.Field]bool{nil: true}
				for _, cell := range row {
					named[s.fieldFor(cell.text)] = true
				}
				// Of two rows that name as many, the wider is the header, and the other a title.
				if score := 1000*(len(named)-1) + min(filled(row), 999); len(named) > 1 && score > best {
					best, line, s.separator, s.header = score, n, separator, row
				}
			}
		}
	}
	return line
}

func filled(row []*node) (n int) {
	for _, cell := range row {
		if cell.shape != blank {
			n++
		}
	}
	return n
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
	s.columns = make([]*value.Field, len(s.header))
	for i, heading := range s.header {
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
	for i, heading := range s.header {
		if s.columns[i] == nil && heading.shape != blank && !s.diags.Full() {
			remedy = "Change a heading to match, add a column"
			d := s.diags.Add(diag.UnusedColumn.Warnf(heading.span, "%s has no field called %s, so this column is left out", s.kind.Name, names.Quote(heading.text)))
			d.Advise(names.Suggest(heading.text, absent), "Its fields are "+names.Some(s.kind.FieldNames(), "and")+".")
			heading.offerNearest(d, absent)
		}
	}
	if needed := slices.DeleteFunc(absent, func(name string) bool { return s.program.Defaults[s.kind.Field(name)] != nil }); len(needed) > 0 {
		s.diags.Add(diag.MissingField.Errorf(s.file.Line(s.header[0].span.Line()), "there is no column for %s",
			names.Some(needed, "or"))).
			Hintf("%s, or give the field a default in the rules.", remedy)
	}
}

var rulerPattern = regexp.MustCompile(`^:?-{2,}:?$`)

// isFiller reports whether a row is blank, a rule, a comment, or the header over again.
func (s *roster) isFiller(row []*node) bool {
	return !slices.ContainsFunc(row, func(cell *node) bool { return cell.shape != blank && !rulerPattern.MatchString(cell.text) }) ||
		filled(row) == 1 && strings.HasPrefix(row[0].text, "# ") ||
		slices.EqualFunc(row, s.header, func(a, b *node) bool { return a.text == b.text })
}

func (s *roster) rows(all [][]*node) (rows []*node) {
	all = slices.DeleteFunc(all, s.isFiller)
	notation := s.notation(all)
	for _, cells := range all {
		if s.diags.Full() || !s.fits(cells) {
			continue
		}
		row := &node{shape: mapping, span: s.file.Line(cells[0].span.Line()).Trim()}
		for i, field := range s.columns {
			if field == nil {
				continue
			}
			cell := &node{span: row.span.After()}
			if i < len(cells) {
				cell = cells[i]
			}
			cell.notation = notation
			s.fillBlank(cell, field)
			row.keys, row.items = append(row.keys, &node{text: field.Name, span: s.header[i].span}), append(row.items, cell)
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

var groupPattern = regexp.MustCompile(`^\d{3}$`)

// fits reports a row with cells that no heading stands over, which a separator in a value will cause.
func (s *roster) fits(cells []*node) bool {
	for i, cell := range cells {
		unheaded := i >= len(s.header) || s.header[i].shape == blank && filled(s.header[i:]) == 0
		torn := s.separator == ',' && len(cells) > len(s.header) && i > 0 && groupPattern.MatchString(cell.text) && cell.text[0] == '0'
		if torn || unheaded && cell.shape != blank {
			s.diags.Add(diag.BadCSV.Errorf(cell.span, "this row has more cells than there are headings")).
				Hintf(`A value with %q in it needs quotes, as in "3%[2]c060". Otherwise give the column a heading.`, string(s.separator), s.separator)
			return false
		}
	}
	return true
}

// notation works out how the file writes its numbers: by those that can be read only one way, or else by its separator.
func (s *roster) notation(rows [][]*node) numeral.Notation {
	seen := numeral.Notations{}
	for _, row := range rows {
		for i, cell := range row[:min(len(row), len(s.columns))] {
			if s.columns[i] != nil && s.columns[i].Type.IsAmount() {
				seen.Add(cell.text)
			}
		}
	}
	if s.separator == ',' {
		return seen.Or(numeral.DecimalPoint)
	}
	return seen.Or(numeral.EitherNotation)
}
