package syntax

// A table with single spaces may have cells of several words, such as "A Elim". Results are drawn from a
// small stock, so a word is taken either to open a cell wherever it stands, or never to. As every row has
// the same number of cells, that mostly leaves one way to cut them.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A phrasing is what is known of where the cells of such a table start.
type phrasing struct {
	cells int             // the results in each row
	lines [][]source.Span // the words of each row, after its key
	opens map[string]bool // whether a word opens a cell, once that is settled
}

// cutPhrases cuts rows anew if they have too many words for one to a result. It reports and drops those that
// have two readings. If no reading is safe, it leaves them all, to be seen not to fit.
func (r *rowReader) cutPhrases(head *Row, rows []*Row) []*Row {
	words, known := r.keyWords()
	if !known && !diceHeadingPattern.MatchString(head.Span.Text()) {
		return rows // the keys may be text, as in "6 pdr", and so have no sure end
	}
	results := len(head.Cells) - 1
	if every(rows, func(row *Row) bool { return len(row.Cells) == results+1 && isKey(row.Cells[0], words) }) {
		return rows
	}
	p := phrasing{cells: results, opens: map[string]bool{}}
	keys := make([]source.Span, len(rows))
	for i, row := range rows {
		line := fields(row.Span, fieldPattern)
		n := keyLength(line[:max(len(line)-results, 0)], words)
		if n == 0 {
			return rows
		}
		keys[i], p.lines = line[0].To(line[n-1]), append(p.lines, line[n:])
	}
	if !p.settle() || !p.safe() {
		return rows
	}
	var kept []*Row
	for i, row := range rows {
		early, late := p.cut(p.lines[i], false), p.cut(p.lines[i], true)
		if slices.Equal(early, late) {
			row.Cells = slices.Insert(early, 0, keys[i])
			kept = append(kept, row)
			continue
		}
		shown := func(cells []source.Span) string { return strings.Join(names.Of(cells, source.Span.Text), " | ") }
		r.fail(diag.AmbiguousKey.Errorf(row.Span, "this row has two readings: `%[1]s | %[2]s` or `%[1]s | %[3]s`",
			keys[i].Text(), shown(early), shown(late)).
			Hintf("Put bars between the cells of every row, and of the headings."))
	}
	return kept
}

// keyLength returns how many of some words make a key, at most. A dash by itself is an empty cell.
func keyLength(line []source.Span, words *value.WordSet) (n int) {
	const longest = 8
	for i, word := range line[:min(len(line), longest)] {
		if ShapeOf(word) == Empty {
			break
		}
		if isKey(line[0].To(word), words) {
			n = i + 1
		}
	}
	return n
}

func inLowerCase(word source.Span) bool {
	first, _ := utf8.DecodeRuneInString(word.Text())
	return unicode.IsLower(first) && ShapeOf(word) == Prose
}

// settle works out which words open cells, and reports whether the rows agree.
func (p phrasing) settle() bool {
	capitalised := true
	for _, line := range p.lines {
		p.opens[line[0].Text()] = true
		capitalised = capitalised && !inLowerCase(line[0])
	}
	for _, word := range slices.Concat(p.lines...) {
		if capitalised && inLowerCase(word) {
			p.opens[word.Text()] = false
		}
	}
	for pass, known := 0, 0; known < len(p.opens) && pass < widest; pass++ {
		known = len(p.opens)
		if !every(p.lines, p.learn) {
			return false
		}
	}
	return every(p.lines, p.learn)
}

// count returns how many more cells a line needs, and where the words are that could open them.
func (p phrasing) count(line []source.Span) (needed int, unsettled []int) {
	needed = p.cells
	for i, word := range line {
		if opens, settled := p.opens[word.Text()]; !settled {
			unsettled = append(unsettled, i)
		} else if opens {
			needed--
		}
	}
	return needed, unsettled
}

// learn settles the words that one line leaves no doubt of, and reports whether the line can be cut at all.
func (p phrasing) learn(line []source.Span) bool {
	needed, unsettled := p.count(line)
	times := map[string]int{}
	for _, i := range unsettled {
		times[line[i].Text()]++
	}
	for word, n := range times {
		if n > needed || needed == len(unsettled) {
			p.opens[word] = n <= needed
		}
	}
	return needed >= 0 && needed <= len(unsettled)
}

// safe reports whether the spare words are part of cells, and not a cell too many or a column with no heading.
// A word shows that by its lower case, or by coming again in rows that are not all just one word too long.
func (p phrasing) safe() bool {
	all, times := slices.Concat(p.lines...), map[string]int{}
	for _, word := range all {
		times[word.Text()]++
	}
	oneOver := every(p.lines, func(line []source.Span) bool { return len(line) == p.cells+1 })
	return every(all, func(word source.Span) bool {
		opens, settled := p.opens[word.Text()]
		return opens || !settled || inLowerCase(word) || times[word.Text()] > 1 && !oneOver
	})
}

// cut returns the cells of a line, opening those that are in doubt as early or as late as can be.
func (p phrasing) cut(line []source.Span, late bool) (cells []source.Span) {
	needed, unsettled := p.count(line)
	if late {
		slices.Reverse(unsettled)
	}
	chosen := unsettled[:min(max(needed, 0), len(unsettled))]
	for i, word := range line {
		if p.opens[word.Text()] || slices.Contains(chosen, i) {
			cells = append(cells, word)
		} else {
			cells[len(cells)-1] = cells[len(cells)-1].To(word)
		}
	}
	return cells
}
