package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

var (
	listMarkPattern  = pattern.New(`^([•◦▪‣·*]|[-–—][\s\pZ])[\s\pZ]*`)
	rowNumberPattern = pattern.New(`^[|\s]*0*(\d+)(\s*([|\t=]|[.:)–-]\s)|\s+\p{Lu})`)
	conditionPattern = pattern.New(`\pL.*([<>=]|\sis\s)`)
	listDigitPattern = pattern.New(`^[^\pL]*\d`)
)

// keyless reads the lines of a table that has no `on`, which are not cut into key and result.
// It reports whether the table is one.
func (r *rowReader) keyless(grid *Grid) bool {
	d := r.decl
	if d.Keyword != "table" || d.Value != nil || d.Broken || len(r.lines) == 0 {
		return false
	}
	rows := make([]*Row, len(r.lines))
	for i, physical := range r.lines {
		rows[i] = &Row{Span: physical.Trim(), Cells: splitRow(physical.Trim())}
	}
	barred := slices.ContainsFunc(rows, func(row *Row) bool { return hasBars(row.Span.Text()) })
	if !barred {
		for _, row := range rows {
			if text := row.Span.From(len(listMarkPattern.FindString(row.Span.Text()))); text.Text() != "" {
				row.Cells = splitRow(text)
			}
		}
	}
	if barred {
		rows = undoDittos(plain(rows))
	}
	list := !slices.ContainsFunc(rows, func(row *Row) bool { return len(row.Cells) > 1 })
	switch {
	case d.Mode == Amend && !list && len(rows) > 1 && names.Fold(rows[0].Cells[0].Text()) == "when":
		grid.Header, grid.Rows = rows[0], rows[1:]
	case d.Mode == Amend && !list && conditionPattern.MatchString(rows[0].Cells[0].Text()) &&
		!slices.ContainsFunc(rows, lacksCondition):
		grid.Rows = rows
	case d.Mode == Amend:
		// Its base is not known here, so only what could be no table with keys is taken for a list.
		if !list || !barred && slices.ContainsFunc(rows, mayHaveKey) {
			return false
		}
		grid.Rows = rows
	case list && !barred:
		grid.Rows = rows
	case len(rows) == 1:
		return false
	default:
		grid.Header, grid.Rows = rows[0], rows[1:]
	}
	r.square(grid)
	return true
}

// inList reports whether a line is a row of a table with no `on`, even if it starts as a declaration
// does, like "State visit". It is, if it is set in from the table's first line or starts with a capital.
func (r *rowReader) inList(physical source.Span) bool {
	line := physical.Trim()
	first, _ := utf8.DecodeRuneInString(line.Text())
	keyless := r.decl.Keyword == "table" && r.decl.Value == nil && !r.decl.Broken
	return keyless && (line.Column() > r.top().indent || unicode.IsUpper(first))
}

func lacksCondition(row *Row) bool {
	first := row.Cells[0].Text()
	return !conditionPattern.MatchString(first) && (names.Fold(first) != "otherwise" || len(row.Cells) < 2)
}

// isList reports whether a table is one whose lines are its rows, which bars would give a heading.
func isList(table *Decl) bool {
	grid := table.Grids[0]
	return table.Keyword == "table" && table.Value == nil && grid.Header == nil && len(grid.Rows) > 0 &&
		len(grid.Rows[0].Cells) == 1 && !hasBars(grid.Rows[0].Span.Text())
}

func mayHaveKey(row *Row) bool {
	return listDigitPattern.MatchString(row.Span.Text()) || leadingKey(row.Span).Text() != ""
}

// leadingKey returns the longest key that a line starts with, or an empty span.
func leadingKey(line source.Span) source.Span {
	const longest = 40
	text := line.Text()
	for end := min(len(text), longest); end > 0; end-- {
		if end < len(text) && !strings.ContainsRune(" \t.:=)", rune(text[end])) {
			continue
		}
		if _, ok := ParseKey(line.Slice(0, end).Trim(), nil, new(diag.List)); ok {
			return line.Slice(0, end).Trim()
		}
	}
	return line.Slice(0, 0)
}

// Ranged reports whether rows start as those of a thrown table do, with keys that run on from
// one to the next, of which some is a range.
func Ranged(rows []*Row) bool {
	ranged := false
	var above source.Span
	for i, row := range rows {
		key := leadingKey(row.Cells[0])
		parsed, ok := ParseKey(key, nil, new(diag.List))
		if key.Text() == "" || !ok || i > 0 && !follows(above, key) {
			return false
		}
		ranged = ranged || slices.ContainsFunc(parsed.Bands, func(b Band) bool {
			return b.Low != nil && b.High != nil && b.Low != b.High
		})
		above = key
	}
	return ranged
}

// Numbered reports whether rows are numbered from 1. A line such as "1 gun arrives" has no number, but a count.
func Numbered(rows []*Row) bool {
	for i, row := range rows {
		number := rowNumberPattern.FindStringSubmatch(row.Span.Text())
		if number == nil || number[1] != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(rows) > 1
}

// ParseEffect parses a cell in braces as a `set` or a call, either of which may end in `when`.
// It returns nil if the cell is not in braces.
func ParseEffect(cell source.Span, diags *diag.List) Stmt {
	if ShapeOf(cell) != Braced {
		return nil
	}
	inside := cell.Slice(1, len(cell.Text())-1)
	if set := ParseSet(inside, diags); set != nil {
		return set
	}
	l := &line{parser: &parser{diags: diags}, tokens: lex(inside), form: "call"}
	if len(l.tokens) == 0 {
		return nil
	}
	return l.conditional(l.call)
}

// IsSet reports whether a cell holds a `set` in braces, however well it is written.
func IsSet(cell source.Span) bool {
	if ShapeOf(cell) != Braced {
		return false
	}
	l := &line{tokens: lex(cell.Slice(1, len(cell.Text())-1))}
	return l.at(0).is("set") && l.at(1).kind == nameToken
}

// Wording returns an expression in a form that is the same however it is spaced or capitalised.
func Wording(in source.Span) string {
	var words []string
	for _, t := range lex(in) {
		switch {
		case t.is("=="):
			words = append(words, "is")
		case t.is("!="):
			words = append(words, "is", "not")
		case t.kind == nameToken || t.kind == reservedToken || t.kind == markToken:
			words = append(words, t.text)
		default:
			words = append(words, t.span.Text())
		}
	}
	return strings.Join(words, " ")
}
