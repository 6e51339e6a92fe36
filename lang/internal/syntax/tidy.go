package syntax

// Tidying turns a block of lines, as it was pasted, into a header and rows. Each step undoes one thing that
// printing does to a table, and leaves a block without it alone. So a tidy block comes through unchanged,
// which is what lets Format write it out. The steps only cut and move spans, so every cell keeps its place.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// tidy returns the rows that some lines stand for, with the header first if there is one.
func (r *rowReader) tidy(rows []*Row) []*Row {
	steps := []func([]*Row) []*Row{
		plain, r.unbullet, r.unstack, r.untitle, r.unspace, r.unbar, plain, r.upright, r.unrepeat, undoDittos,
	}
	if !r.printed() {
		steps = []func([]*Row) []*Row{r.unbar}
	}
	for _, step := range steps {
		if len(rows) > 0 {
			rows = step(rows)
		}
	}
	return rows
}

func (r *rowReader) printed() bool { return r.file.Source.ReadAs(source.PrintedReading) }

// loose reports whether a row is a line that nothing has yet cut into cells.
func (row *Row) loose() bool { return len(row.Cells) == 1 && !hasBars(row.Span.Text()) }

func (row *Row) filled() []source.Span { return slices.DeleteFunc(slices.Clone(row.Cells), isBlank) }

// rowOf makes a row of cells that were not on a line of their own.
func rowOf(cells []source.Span) *Row {
	return &Row{Span: cells[max(slices.IndexFunc(cells, not(isBlank)), 0)], Cells: cells}
}

func isBlank(cell source.Span) bool { return cell.Text() == "" }

func sameText(a, b source.Span) bool { return names.Fold(a.Text()) == names.Fold(b.Text()) }

func not[T any](test func(T) bool) func(T) bool { return func(x T) bool { return !test(x) } }

func every[T any](xs []T, test func(T) bool) bool { return !slices.ContainsFunc(xs, not(test)) }

func hasNumberKey(row *Row) bool { return isNumberKey(row.Cells[0]) }

// startsRow reports whether a line starts with a key that is a number, or with `otherwise`.
func startsRow(row *Row) bool {
	return isKey(row.Cells[0], nil) || row.loose() && len(splits(row.Span)) > 0
}

func isKey(cell source.Span, words *value.WordSet) bool {
	_, ok := ParseKey(cell, words, new(diag.List))
	return ok || words == nil && isNumberKey(cell)
}

var (
	listedKeyPattern = pattern.New(`^\((\d[^()]*)\)$|^([^()]*[\d+])[.):]$`)
	dittoPattern     = pattern.New(
		`(?i)^([-–—] ?)?(["“”„″〃]( +["“”„″〃])*|''|’’|,,|ditto\.?|do\.|-do-|(same )?as above\.?)( ?[-–—])?$`)
)

// plain takes Markdown's emphasis off cells, and a list's punctuation off keys.
func plain(rows []*Row) []*Row {
	for _, row := range rows {
		wasLoose := row.loose()
		for i, cell := range row.Cells {
			if !strings.ContainsAny(cell.Text(), "*_`") {
				continue
			}
			// Stars round a result may be a footnote's or the author's own, unless they are doubled.
			if inner := unmarked(cell, "**", "__", "*", "_", "`"); i == 0 || ShapeOf(inner) != Prose || isNumberKey(inner) {
				row.Cells[i] = inner
			} else {
				row.Cells[i] = unmarked(cell, "***", "**", "__")
			}
		}
		if at := listedKeyPattern.FindStringSubmatchIndex(row.Cells[0].Text()); at != nil {
			if key := row.Cells[0].Slice(max(at[2], at[4]), max(at[3], at[5])); isNumberKey(key) {
				row.Cells[0] = key
			}
		}
		if wasLoose {
			row.Span = row.Cells[0]
		}
	}
	return rows
}

// unmarked returns a cell less any of some marks that stand at both its ends and nowhere between.
func unmarked(cell source.Span, marks ...string) source.Span {
	for _, mark := range slices.Concat(marks, marks) { // twice, as they nest in either order
		inner, opened := strings.CutPrefix(cell.Text(), mark)
		inner, closed := strings.CutSuffix(inner, mark)
		if opened && closed && strings.Trim(inner, "*_` ") != "" && !strings.Contains(inner, mark) {
			cell = cell.Slice(len(mark), len(mark)+len(inner)).Trim()
		}
	}
	return cell
}

// Word's own bullets paste as characters for private use, or as the letter o and a tab.
var bulletPattern = pattern.New(`^([•◦▪▫■□●○◆‣⁃·►▸➢➤\x{f0a7}\x{f0b7}\x{f0d8}]|[-–—*+][\s\pZ]|o\t)[\s\pZ]*`)

// unbullet takes the bullets off a list. A dash is one only if every row has it.
func (r *rowReader) unbullet(rows []*Row) []*Row {
	items := slices.Clone(rows)
	var listed []*Row
	for i, row := range rows {
		rest := row.Span.From(len(bulletPattern.FindString(row.Span.Text())))
		switch {
		case rest != row.Span && !isBlank(rest) && rest.Text()[0] != '|':
			items[i] = &Row{Span: rest, Cells: splitRow(rest)}
			listed = append(listed, items[i])
		case len(listed) > 0 && row.Span.Text()[0] != '|' && !row.loose(), startsRow(row):
			return rows
		}
	}
	if len(listed) == 0 || r.signed(rows, listed) {
		return rows
	}
	return plain(items)
}

// signed reports whether what look like bullets are the minus signs of keys, as in "- 2" and then "- 1".
func (r *rowReader) signed(rows, listed []*Row) bool {
	_, plainDice := r.decl.Value.(*Dice)
	if plainDice || !startsRow(rows[len(rows)-1]) {
		return false
	}
	number := func(row *Row) float64 {
		_, v, _ := value.ParseAmount(numberPattern.FindString(row.Span.Text()))
		return v.Float()
	}
	return number(listed[0]) >= number(listed[len(listed)-1])
}

// untitle sets aside the lines above the headings: a title, or a heading that spans the columns.
func (r *rowReader) untitle(rows []*Row) []*Row {
	const most = 4
	for len(rows) > 1 && len(r.titles) < most && r.isTitle(rows[0], rows[1:]) {
		r.titles, rows = append(r.titles, rows[0]), rows[1:]
	}
	return rows
}

var mistypedKeyPattern = pattern.New(`^[^\s\pZ\ddD]?[^\s\pZ\pL]*\d[^\s\pZdD]*([\s\pZ]|$)`)

func (r *rowReader) isTitle(row *Row, rest []*Row) bool {
	next := rest[0]
	cut := slices.IndexFunc(rest, not((*Row).loose))
	keyed := slices.IndexFunc(rest, startsRow)
	switch {
	case row.loose() && cut >= 0 && (keyed < 0 || cut < keyed) && len(rest[cut].Cells) > 1:
		return true // headings follow, so it is no row even if it starts with a number, as "12.3 Rally" does
	case startsRow(row) && !(row.loose() && diceHeadingPattern.MatchString(next.Span.Text()) && keyed > 0):
		return false
	case !row.loose():
		spans := len(row.filled()) < len(next.filled())-1 || len(row.filled()) == 1 && len(next.filled()) > 1
		return spans && (keyed > 0 || len(rest) > 1 && (len(row.Cells) == 1 || r.decl.Across != nil && keyed < 0))
	case r.decl.Across != nil:
		return keyed > 0 && len(trailingKeys(row.Span)) < len(trailingKeys(next.Span)) || keyed > 1
	case keyed > 0:
		return !mistypedKeyPattern.MatchString(next.Span.Text())
	}
	if keyed < 0 || len(next.Cells) > 2 || r.isRung(next) {
		return false
	}
	// The last line above rows with no bars is their headings if it can be, and it may be a row with a slip in its key.
	text := row.Span.Text()
	headings := slices.ContainsFunc(rest, (*Row).loose) && headingPattern.MatchString(text)
	return !headings && (startsWithLetter(text) && !mistypedKeyPattern.MatchString(text) ||
		diceHeadingPattern.MatchString(text))
}

var diceHeadingPattern = pattern.New(`(?i)^(\d*d[\d%]+|die|dice|roll|score|throw)\b`)

func startsWithLetter(text string) bool { return letters(text) > 0 && !isDigit(text, 0) }

// undoDittos puts in place of each ditto mark the cell above it.
func undoDittos(rows []*Row) []*Row {
	for i := 1; i < len(rows); i++ {
		above := rows[i-1]
		if i == 1 && !hasNumberKey(above) {
			continue // those are headings
		}
		for j := 1; j < min(len(rows[i].Cells), len(above.Cells)); j++ {
			if dittoPattern.MatchString(rows[i].Cells[j].Text()) {
				rows[i].Cells[j] = above.Cells[j]
			}
		}
	}
	return rows
}
