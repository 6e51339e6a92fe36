package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

// A rowReader gathers the lines of a table or ladder, which are not made of tokens.
type rowReader struct {
	*parser
	decl   *Decl
	lines  []source.Span
	titles []*Row                  // the lines that tidying set aside
	ways   map[source.Span][]split // of cutting each line, which several steps ask for
}

var (
	rulerPattern   = pattern.New(`^[|:+\s]*([-=—–]{3,}|\|\s*:?--+:?\s*\|)[-=—–|:+\s]*$`)
	lastRowPattern = pattern.New(`(?i)^end(\s+(table|ladder))?\s*(#[^|]*)?$`)
)

// take reads the next physical line, unless the table stops before it.
func (r *rowReader) take() bool {
	physical := r.peek(r.pos)
	text := physical.Trim().Text()
	if lastRowPattern.MatchString(text) || !strings.ContainsAny(text, "|\t") && !r.inList(physical) &&
		(&line{tokens: lex(physical)}).isDeclaration() {
		return false
	}
	r.nextPhysical()
	headedByHash := len(r.lines) == 0 && (strings.HasPrefix(text, "#\t") ||
		strings.HasPrefix(text, "# |") && !strings.HasSuffix(text, "|"))
	if strings.Trim(text, "| \t") != "" && (text[0] != '#' || headedByHash) && !rulerPattern.MatchString(text) {
		r.lines = append(r.lines, physical)
	} else {
		r.outline.passedOver(physical)
	}
	return true
}

func (r *rowReader) fail(d *diag.Diagnostic) {
	r.diags.Add(d)
	r.decl.Flawed = true
}

func (r *rowReader) finish() {
	grid := &Grid{}
	r.decl.Grids = []*Grid{grid}
	if r.keyless(grid) {
		return
	}
	for _, physical := range r.lines {
		grid.Rows = append(grid.Rows, &Row{physical.Trim(), splitRow(physical.Trim())})
	}
	grid.Rows = r.tidy(grid.Rows)
	lone := len(grid.Rows) == 1 && r.decl.Mode == Amend && len(grid.Rows[0].Cells) > 1
	if len(grid.Rows) > 0 && !lone && !r.headless(grid.Rows[0]) {
		grid.Header, grid.Rows = grid.Rows[0], grid.Rows[1:]
	}
	if len(grid.Rows) == 0 && !r.decl.Broken && !r.decl.Flawed {
		r.fail(diag.MissingRows.Errorf(r.decl.Name.Span, "the %s %s has no rows", r.decl.Keyword, r.decl.Name.Text).
			Hintf("Under a header such as | roll | result |, add rows such as | 1-3 | Miss |."))
	}
	r.square(grid)
}

// headless reports whether a table's first line is a row of it, having a number for its key.
func (r *rowReader) headless(first *Row) bool {
	return r.decl.Across == nil && isNumberKey(first.Cells[0])
}

// square drops the rows that do not fit under the header, and fills out those that tabs left short.
func (r *rowReader) square(grid *Grid) {
	if len(grid.Rows) == 0 {
		return
	}
	model := grid.Header
	if model == nil {
		model = grid.Rows[0]
	}
	if text := model.Span.Text(); !hasBars(text) && strings.Contains(text, "\t") {
		model.Cells = slices.DeleteFunc(model.Cells, func(cell source.Span) bool { return cell.Text() == "" })
	}
	if r.decl.Across != nil && model.Span.Text()[0] != '|' && len(model.Cells) == len(grid.Rows[0].Cells)-1 &&
		startsWithTab(model.Span) {
		model.Cells = slices.Insert(model.Cells, 0, model.Span.Slice(0, 0)) // a spreadsheet's empty corner
	}
	width := len(model.Cells)
	if grid.Header == nil && width > 2 && r.decl.Mode != Amend {
		r.fail(diag.MissingRows.Errorf(model.Span, "a table with more than one result needs a header").
			Hintf("Add a first row that names each column."))
		grid.Rows = nil
	}
	grid.Rows = slices.DeleteFunc(grid.Rows, func(row *Row) bool {
		row.fit(width)
		if len(row.Cells) > width && strings.HasPrefix(row.Cells[width].Text(), "#") {
			r.fail(diag.UnexpectedToken.Errorf(row.Cells[width], "a comment cannot stand in a row").
				Hintf("Put it on a line of its own."))
		} else if len(row.Cells) != width && isNote(row) {
			r.fail(strayNote(row))
		} else if len(row.Cells) != width {
			r.fail(diag.WrongColumns.Errorf(row.Span, "this row has %s, but the first has %d",
				names.Count(len(row.Cells), "cell"), width).
				See(model.Span, "").
				Hintf("Put a bar between cells, and - in an empty one. A row must stay on one line."))
		}
		return len(row.Cells) != width
	})
}

var notePattern = pattern.New(`(?i)^([*†‡]+[^*]+$|(notes?|n\.?b\.?|key|drms?|modifiers?):)`)

// isNote reports whether a line is of the kind that is printed under a table.
func isNote(row *Row) bool { return row.loose() && notePattern.MatchString(row.Span.Text()) }

func strayNote(row *Row) *diag.Diagnostic {
	return diag.MalformedRow.Errorf(row.Span, "this line looks like a note, and not a row").
		Hintf("Put # in front to keep it as a comment. " +
			"If it changes the throw, add that after `on`, as in: on d6 + bonus")
}

// fit drops a row's spare empty cells, and gives it those that are lost when a line's end is trimmed.
func (row *Row) fit(width int) {
	text := row.Span.Text()
	for len(row.Cells) > width && row.Cells[len(row.Cells)-1].Text() == "" {
		row.Cells = row.Cells[:len(row.Cells)-1]
	}
	tabbed := !hasBars(text) && (strings.Contains(text, "\t") || endsInTab(row.Span))
	if len(row.Cells) > width && tabbed { // several tabs were only lining things up
		row.Cells = slices.DeleteFunc(row.Cells, func(cell source.Span) bool { return cell.Text() == "" })
		return
	}
	for len(row.Cells) < width && (tabbed || len(row.Cells) == width-1 && text[0] != '|' &&
		strings.HasSuffix(text, "|")) {
		row.Cells = append(row.Cells, row.Span.After())
	}
}

func endsInTab(row source.Span) bool { return strings.HasPrefix(row.File.Text[row.End:], "\t") }

func startsWithTab(row source.Span) bool { return strings.HasSuffix(row.File.Text[:row.Start], "\t") }

func hasBars(row string) bool { return strings.Contains(strings.ReplaceAll(row, `\|`, ""), "|") }

// splitRow cuts a row at its bars or, if it has none, at its tabs. A bar in braces or after a backslash is text.
func splitRow(row source.Span) []source.Span {
	text := row.Text()
	separator := byte('\t')
	if hasBars(text) {
		separator = '|'
	}
	var cells []source.Span
	start, braces := 0, true
	for i := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], `\|`), isEscape(text[i:]):
			i++
		case text[i] == '{' && braces:
			n, problem := braceLength(row.From(i), 1)
			i, braces = i+max(n-1, 0), problem == nil
		case text[i] == separator:
			if i > 0 {
				cells = append(cells, row.Slice(start, i).Trim())
			}
			start = i + 1
		}
	}
	if start < len(text) || len(cells) == 0 {
		cells = append(cells, row.From(start).Trim())
	}
	return cells
}
