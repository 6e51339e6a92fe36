package syntax

// These steps of tidying move cells about: they are for tables whose lines are not their rows.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// widest bounds the search for how many columns a block has.
const widest = 40

// unstack gathers rows whose cells each have a line of their own, as a web page or a Word table may paste.
func (r *rowReader) unstack(rows []*Row) []*Row {
	if r.decl.Keyword == "ladder" || !every(rows, (*Row).loose) {
		return rows
	}
	uncut := func(row *Row) bool { return len(r.splits(row.Span)) == 0 }
	if !slices.ContainsFunc(rows[1:], uncut) {
		return rows
	}
	cells := make([]source.Span, len(rows))
	for i, row := range rows {
		cells[i] = row.Span
	}
	// The headings, if there are any, are as many as the cells of a row, and any lines above them are titles.
	for start := range min(len(cells), widest) {
		for width := max(start, 2); width >= 2; width-- {
			if !r.stacked(cells, start, width) {
				continue
			}
			if start >= width {
				start -= width
			}
			rows = rows[:start:start]
			for row := range slices.Chunk(cells[start:], width) {
				rows = append(rows, rowOf(row))
			}
			return rows
		}
		if isNumberKey(cells[start]) && r.decl.Across == nil {
			break
		}
	}
	return joinStrays(rows)
}

// stacked reports whether cells, from some start, make whole rows of some width.
func (r *rowReader) stacked(cells []source.Span, start, width int) bool {
	if (len(cells)-start)%width != 0 || len(cells)-start < 2*width {
		return false
	}
	if r.decl.Across != nil && (start < width || !every(cells[start-width+1:start], isNumberKey)) {
		return false
	}
	words, _ := r.keyWords()
	for i := start; i < len(cells); i += width {
		// Results that could be keys show nothing, so then the keys must run on.
		if !isKey(cells[i], words) || i > start && slices.ContainsFunc(cells[i-width+1:i], isNumberKey) &&
			!follows(cells[i-width], cells[i]) {
			return false
		}
	}
	return r.decl.Across != nil || !every(cells[start:], isNumberKey) || !follows(cells[start], cells[start+1]) ||
		!follows(cells[start+1], cells[start+2])
}

// joinStrays joins each line that is only a key to the next, if that has none.
func joinStrays(rows []*Row) (joined []*Row) {
	for i := 0; i < len(rows); i++ {
		row := rows[i]
		if i+1 < len(rows) && isKey(row.Span, nil) && !startsRow(rows[i+1]) {
			i++
			row = rowOf([]source.Span{row.Span, rows[i].Span})
		}
		joined = append(joined, row)
	}
	return joined
}

var (
	fieldPattern     = pattern.New(`(\{[^}]*\}|\d[ \pZ](?:cm|mm|yds?|yards|inches|miles?)\b| / |[^\s\pZ])+`)
	wideFieldPattern = pattern.New(`(\{[^}]*\}|[^\s\pZ]|[\s\pZ][^\s\pZ])+`)
	labelledPattern  = pattern.New(`^[*_]*(\pL[^:=*{]*?)[*_ ]*(?:[:=][*_]*| [-–—])[\s\pZ]+`) // as in "Woods: 3"
	signedPattern    = pattern.New(`^[-+–−]\d`)
)

func fields(line source.Span, field pattern.Pattern) (found []source.Span) {
	for _, at := range field.FindAllStringIndex(line.Text(), -1) {
		found = append(found, line.Slice(at[0], at[1]).Trim())
	}
	return found
}

// trailingKeys returns the keys with which a line of headings ends. One such as "7 or more" is several words.
func trailingKeys(line source.Span) (keys []source.Span) {
	const longest = 5
	words := fields(line, fieldPattern)
	for i := 0; i < len(words) && len(words) <= longest*widest; i++ {
		last := -1
		for j := i; j < min(i+longest, len(words)); j++ {
			if j > i && signedPattern.MatchString(words[j].Text()) && !startsWithLetter(words[j-1].Text()) {
				break // "-2 -1" is two keys
			}
			if isKey(words[i].To(words[j]), nil) {
				last = j
			}
		}
		if last < 0 {
			keys = nil
			continue
		}
		keys, i = append(keys, words[i].To(words[last])), last
	}
	return keys
}

// unspace cuts a table that has only spaces between its columns, as one from a PDF does.
// A table of one result with numbers for keys is left for unbar, since its results have spaces of their own.
func (r *rowReader) unspace(rows []*Row) []*Row {
	if len(rows) < 2 || !every(rows, (*Row).loose) {
		return rows
	}
	head, body := rows[0], rows[1:]
	grid, numbered := r.decl.Across != nil, slices.ContainsFunc(body, startsRow)
	if !grid && startsRow(head) && numbered {
		return rows
	}
	if !grid && !numbered && every(rows, func(row *Row) bool { return labelledPattern.MatchString(row.Span.Text()) }) {
		for _, row := range rows {
			at := labelledPattern.FindStringSubmatchIndex(row.Span.Text())
			row.Cells = []source.Span{row.Span.Slice(at[2], at[3]), row.Span.From(at[1])}
		}
		return rows
	}
	if width := len(fields(body[0].Span, wideFieldPattern)); width > 2 || width == 2 && (grid || !numbered) {
		if every(rows, func(row *Row) bool { return len(fields(row.Span, wideFieldPattern)) == width }) {
			for _, row := range rows {
				row.Cells = fields(row.Span, wideFieldPattern)
			}
			return rows
		}
	}
	headings := r.spacedHeadings(head, body)
	if len(headings) == 0 {
		return rows
	}
	head.Cells = slices.Insert(headings, 0, head.Span.Slice(0, headings[0].Start-head.Span.Start).Trim())
	for _, row := range body {
		row.Cells = cutFromRight(row.Span, len(headings), numbered)
	}
	return append(rows[:1], r.cutPhrases(head, body)...)
}

// spacedHeadings returns the headings of the results in a table with single spaces, or nil if it is not one.
func (r *rowReader) spacedHeadings(head *Row, body []*Row) []source.Span {
	grid, numbered := r.decl.Across != nil, slices.ContainsFunc(body, startsRow)
	words := fields(head.Span, fieldPattern)
	if n := len(words); grid && n > 3 && sameText(words[0], words[n-1]) { // the keys are on the right as well
		if keys := trailingKeys(words[0].To(words[n-2])); len(keys) > 1 {
			return append(keys, words[n-1])
		}
	}
	if keys := trailingKeys(head.Span); len(keys) > 1 && (grid || !numbered) {
		if keys[0].Start == head.Span.Start && len(fields(body[0].Span, fieldPattern)) == len(keys) {
			return keys[1:] // the first stands over the first column
		}
		return keys
	}
	results := len(words) - 1
	if grid {
		results++ // the corner may be empty
	}
	for _, row := range body {
		cells := fields(row.Span, fieldPattern)
		results = min(results, len(cells)-1)
		if !grid { // only words that are each a value are sure to be columns
			prose := slices.IndexFunc(reversed(cells), func(cell source.Span) bool {
				return ShapeOf(cell) == Prose && !isPrintedNumber(cell)
			})
			if prose >= 0 && (numbered || len(words) > 2) {
				results = min(results, prose)
			}
		}
	}
	keyed := func(row *Row) bool { return isKey(cutFromRight(row.Span, results, false)[0], nil) }
	if results < 1 || !grid && numbered && (results < 2 || results < len(words)-1 || !every(body, keyed)) {
		return nil
	}
	return words[len(words)-results:]
}

func isPrintedNumber(cell source.Span) bool {
	_, ok := ParsePrinted(cell, numeral.Reader{}.Notation, new(diag.List))
	return ok
}

func reversed(cells []source.Span) []source.Span {
	cells = slices.Clone(cells)
	slices.Reverse(cells)
	return cells
}

// cutFromRight cuts a line into some results of one word each, and a key that has the rest.
// If that leaves no key where a number should be, each word is a cell, so that the row is seen not to fit.
func cutFromRight(line source.Span, results int, numbered bool) []source.Span {
	words := fields(line, fieldPattern)
	spare := len(words) - results
	if spare < 1 || numbered && !isKey(words[0].To(words[spare-1]), nil) {
		return words
	}
	return slices.Insert(words[spare:], 0, words[0].To(words[spare-1]))
}

// upright turns a table whose keys run along the top.
func (r *rowReader) upright(rows []*Row) []*Row {
	words, known := r.keyWords()
	if r.decl.Across != nil || len(rows) < 2 || !known && !diceHeadingPattern.MatchString(rows[0].Cells[0].Text()) {
		return rows
	}
	keyed := func(cell source.Span) bool { return isKey(cell, words) }
	top, width := rows[0].Cells, len(rows[1].Cells)
	if len(top) == width-1 && keyed(top[0]) {
		top = slices.Insert(top, 0, top[0].Slice(0, 0)) // an empty corner
	}
	if len(top) != width || width < 3 && (width < 2 || words != nil || !keyed(top[0])) || !every(top[1:], keyed) ||
		!every(rows[1:], func(row *Row) bool { return len(row.Cells) == width }) {
		return rows
	}
	// With no headings at all, results that are numbers look like keys too, and only the keys run on.
	unheaded := words == nil && r.decl.Mode != Amend && len(rows) == 2 && width > 2 && keyed(top[0]) &&
		follows(top[0], top[1]) && follows(top[1], top[2])
	if width == 2 && (len(rows) > 2 || !follows(top[0], top[1])) {
		return rows
	}
	if !unheaded && slices.ContainsFunc(rows[1:], func(row *Row) bool { return keyed(row.Cells[0]) }) {
		return rows
	}
	turned := make([]*Row, width)
	for j := range turned {
		cells := []source.Span{top[j]}
		for _, row := range rows[1:] {
			cells = append(cells, row.Cells[j])
		}
		turned[j] = rowOf(cells)
	}
	return turned
}

// keyWords returns the words in which the table's keys are written, or nil if they are numbers.
// Types are not checked yet, so it knows only what the table's first line and the words above it show.
func (r *rowReader) keyWords() (words *value.WordSet, known bool) {
	switch on := r.decl.Value.(type) {
	case *Dice:
		return nil, true
	case *Call:
		return nil, slices.ContainsFunc(r.file.Decls, func(d *Decl) bool { return throwsNumbers(on, d) })
	case *Binary:
		return nil, slices.Contains([]string{"+", "-", "*", "/"}, on.Op)
	case *Ident:
		i := slices.IndexFunc(r.decl.Params, func(p *Field) bool { return p.Name.Key() == on.Name.Key() })
		if i < 0 {
			break
		}
		t := r.decl.Params[i].Type
		if t == nil {
			return nil, r.decl.Params[i].Default == nil
		}
		for _, d := range r.file.Decls {
			if d.Keyword == "words" && d.Name.Key() == t.Name.Key() {
				words = &value.WordSet{Name: d.Name.Text}
				for _, word := range d.Words {
					words.Add(word.Name.Text, word.Name.Span)
				}
			}
		}
		return words, words != nil || t.Range != nil || slices.Contains([]string{"number", "ratio", "percent"}, t.Name.Key())
	}
	return nil, r.decl.Keyword == "ladder"
}

var numberFacesPattern = pattern.New(`=[^\pL"=]*\d[^\pL"=]*(#.*)?$`)

// throwsNumbers reports whether a call is of some declaration, and that is a die whose faces are numbers.
func throwsNumbers(call *Call, d *Decl) bool {
	called, _, _ := strings.Cut(call.Span().Text(), "(")
	return d.Keyword == "die" && d.Name.Key() == names.Fold(called) && numberFacesPattern.MatchString(d.Span.Text())
}

// unrepeat takes out what is printed twice to guide the eye: the headings at the foot or on a second page,
// and the keys on the right. A long table that is printed as halves side by side is made one.
func (r *rowReader) unrepeat(rows []*Row) []*Row {
	head := rows[0]
	if len(rows) < 2 || r.headless(head) || len(head.Cells) < 2 {
		return rows
	}
	rows = slices.DeleteFunc(rows, func(row *Row) bool {
		return row != head && !isKey(row.Cells[0], nil) && slices.EqualFunc(row.Cells, head.Cells, sameText)
	})
	if len(rows) > 1 && len(head.Cells) == len(rows[1].Cells) {
		for j := len(head.Cells) - 1; j > 0 && len(head.Cells) > 2; j-- {
			if r.repeatsKeys(rows, j) {
				for _, row := range rows {
					row.Cells = slices.Delete(row.Cells, j, j+1)
				}
			}
		}
	}
	if r.decl.Across != nil {
		return rows
	}
	return unfold(rows)
}

// repeatsKeys reports whether some column only says again what the first does.
func (r *rowReader) repeatsKeys(rows []*Row, j int) bool {
	headings := rows[0].Cells
	named := sameText(headings[0], headings[j]) ||
		r.decl.Across != nil && (isBlank(headings[j]) || diceHeadingPattern.MatchString(headings[j].Text()))
	return named && (r.decl.Across == nil || !isNumberKey(headings[j])) &&
		every(rows[1:], func(row *Row) bool { return j < len(row.Cells) && sameText(row.Cells[0], row.Cells[j]) })
}

// unfold puts one under another the parts of a table whose headings come round again.
func unfold(rows []*Row) []*Row {
	headings := rows[0].Cells
	width := 1 + slices.IndexFunc(headings[1:], func(cell source.Span) bool { return sameText(cell, headings[0]) })
	if width < 2 || len(headings)%width != 0 ||
		!slices.EqualFunc(headings[width:], headings[:len(headings)-width], sameText) ||
		!every(rows, func(row *Row) bool { return len(row.Cells)%width == 0 && len(row.Cells) <= len(headings) }) {
		return rows
	}
	long := []*Row{rowOf(headings[:width])}
	for from := 0; from < len(headings); from += width {
		for _, row := range rows[1:] {
			if from < len(row.Cells) && !every(row.Cells[from:from+width], isBlank) {
				long = append(long, rowOf(slices.Clone(row.Cells[from:from+width])))
			}
		}
	}
	return long
}
