package grid

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
)

// warnOfSlips looks for rows of a text file that are good CSV, but unlikely to be what their writer meant.
func (g *Grid) warnOfSlips(rows []Row, diags *diag.List) {
	padded := g.paddedColumns(rows)
	long := 0
	for _, row := range rows {
		if len(row) > len(g.Header) {
			long++
		}
	}
	for _, row := range rows {
		for i := range row {
			if diags.Full() {
				return
			}
			if d := g.strayQuote(row, i); d != nil {
				diags.Add(d)
			}
			// Where few rows run past the headings, even by empty cells, any three digits may be the cause.
			if g.Separator == ',' && i > 0 && !padded[i] && g.torn(row, i, 2*long <= len(rows)) {
				at := g.Span(row[i-1]).To(g.Span(row[i]))
				diags.Add(diag.SplitValue.Warnf(at, "%s is read as two cells, %s and %s",
					at.Text(), row[i-1].Text, row[i].Text)).
					Hintf("If it is one number, write %s%s. If it is two, put a space after the comma.",
						row[i-1].Text, row[i].Text)
			}
		}
	}
}

func isDigits(text string, fewest, most int) bool {
	return fewest <= len(text) && len(text) <= most && strings.Trim(text, "0123456789") == ""
}

// paddedColumns finds the columns of codes, such as 001, 002 and 003.
func (g *Grid) paddedColumns(rows []Row) map[int]bool {
	const fewest = 3
	counts, padded := map[int]int{}, map[int]bool{}
	for _, row := range rows {
		for i, cell := range row {
			if isDigits(cell.Text, 3, 3) && cell.Text[0] == '0' {
				counts[i]++
				padded[i] = counts[i] >= fewest && 2*counts[i] > len(rows)
			}
		}
	}
	return padded
}

// torn reports whether a cell looks like the end of a number that was written with a comma.
func (g *Grid) torn(row Row, i int, fewAreLong bool) bool {
	head, tail := row[i-1], row[i]
	if !isDigits(tail.Text, 3, 3) || !isDigits(head.Text, 1, 3) || head.Text[0] == '0' ||
		g.Span(head).End+1 != g.Span(tail).Start {
		return false
	}
	if len(row) <= len(g.Header) {
		return tail.Text[0] == '0'
	}
	// With a 0 there, or anything past the headings, the row is refused.
	return fewAreLong && tail.Text[0] != '0' && row[len(g.Header):].Filled() == 0
}

// strayQuote warns of a quoted cell that seems to have taken in other cells, on its way to the next quote.
func (g *Grid) strayQuote(row Row, i int) *diag.Diagnostic {
	cell, separator, width := row[i], string(g.Separator), len(g.Header)
	if !cell.quoted {
		return nil
	}
	text := g.File.Text
	open := strings.LastIndexByte(text[:cell.start], '"')
	inside := text[open+1 : closingQuote(text, open)]
	last, _ := utf8.DecodeLastRuneInString(inside)
	inches := unicode.IsNumber(last)
	taken := strings.Count(inside, separator)
	at := g.File.Span(open, open+1)
	const cure = `If it is a slip, take it out. If it belongs, quote the whole cell and write it twice: """Old Guard".`
	if !strings.Contains(inside, "\n") {
		if !inches || taken == 0 || len(row)+taken != width || isDigits(strings.ReplaceAll(inside, separator, ""), 1, 20) {
			return nil
		}
		return diag.StrayQuote.Warnf(at, "this quote makes one cell of all that follows, up to the next inch mark").
			Advise(cure)
	}
	end := g.File.Span(open+1+len(inside), open+2+len(inside))
	// A note of several lines is no slip, but seldom does each of its ends lie on a line with a row's worth of cells.
	whole := width > 1 && i+strings.Count(inside[:strings.IndexByte(inside, '\n')], separator) >= width-1 &&
		len(row)-i+strings.Count(inside[strings.LastIndexByte(inside, '\n'):], separator) >= width
	if !whole && !(inches && (taken > 0 || width == 1)) {
		return nil
	}
	return diag.StrayQuote.Warnf(at, "this quote runs on to line %d, so the rows down to there are read as one",
		end.Line()).
		See(end, "").Advise(cure)
}

// closingQuote returns the place of the quote that ends a cell, or the end of the text.
func closingQuote(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return i
		}
	}
	return len(text)
}
