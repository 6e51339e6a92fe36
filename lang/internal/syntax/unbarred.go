package syntax

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A split is one way to read a row that has no bars, such as "1-2 = Fog", as a key and a result.
type split struct {
	key, result source.Span
	parsed      Key
	marked      bool // a sign such as = or : stands between them
}

var (
	separatorPattern = pattern.New(`^[\s\pZ]*(=>|->|→|[=:]|[.)][\s\pZ]|[-–—−][\s\pZ]|[-–—−]\pL)`)
	// Printed tables also have rarer dashes, and dots that lead the eye.
	printedSeparatorPattern = pattern.New(`^[\s\pZ]*([‒―‐‑…][\s\pZ]|\.{4,}|…{2,}\.*|(\. ){3,})`)

	boldKeyPattern = pattern.New(`^(?:\*{1,3}|_{1,3})([^*_]+?)[:.)]?(?:\*{1,3}|_{1,3})`)
	openingPattern = pattern.New(`^[\s\pZ]*[-+–—−‒―][\s\pZ]*\d`)
	unitPattern    = pattern.New(`[\s\pZ](\pL+)$`)
	headingPattern = pattern.New(`^(\d*[dD][\d%]+|[^\d\s\pZ]+)[\s\pZ]+(\D+)$`)
)

// longestKey bounds the search for where a row's key ends, in bytes.
const longestKey = 80

// splits returns every place at which a row might be cut, from the shortest key to the longest.
func splits(row source.Span) (found []split) {
	text := row.Text()
	if at := boldKeyPattern.FindStringSubmatchIndex(text); at != nil {
		return emphasised(row.Slice(at[2], at[3]).Trim(), row.From(at[1]))
	}
	for end := range text[:min(len(text), longestKey)] {
		before, _ := utf8.DecodeLastRuneInString(text[:end])
		next, _ := utf8.DecodeRuneInString(text[end:])
		separator := separatorAt(row.From(end))
		if end == 0 || source.IsSpace(before) ||
			!source.IsSpace(next) && separator == "" && before != '+' && next != '+' {
			continue
		}
		if last, size := utf8.DecodeLastRuneInString(separator); unicode.IsLetter(last) {
			separator = separator[:len(separator)-size]
		}
		s := split{key: row.Slice(0, end), result: row.From(end + len(separator)).Trim(), marked: separator != ""}
		var ok bool
		if s.parsed, ok = ParseKey(s.key, nil, new(diag.List)); ok && s.result.Text() != "" && s.likely() {
			found = append(found, s)
		}
	}
	return found
}

func (r *rowReader) splits(row source.Span) []split {
	if r.ways == nil {
		r.ways = map[source.Span][]split{}
	}
	if _, known := r.ways[row]; !known {
		r.ways[row] = splits(row)
	}
	return r.ways[row]
}

// separatorAt returns the sign, if any, that parts a key from the rest of its row.
func separatorAt(rest source.Span) string {
	// Most places in a row are within a word, and this spares them the patterns.
	if next, _ := utf8.DecodeRuneInString(rest.Text()); unicode.IsLetter(next) || unicode.IsDigit(next) {
		return ""
	}
	if sign := separatorPattern.FindString(rest.Text()); sign != "" || !rest.File.ReadAs(source.PrintedReading) {
		return sign
	}
	return printedSeparatorPattern.FindString(rest.Text())
}

// emphasised returns the one way to read a row whose key is in bold or italics.
func emphasised(key, rest source.Span) []split {
	s := split{key: key, result: rest.Trim(), marked: true}
	if separator := separatorAt(rest); !endsInLetter(separator) {
		s.result = rest.From(len(separator)).Trim()
	}
	var ok bool
	if s.parsed, ok = ParseKey(key, nil, new(diag.List)); !ok || isBlank(s.result) {
		return nil
	}
	return []split{s}
}

// likely reports whether a split is worth weighing. In "4 - 2 men" the dash makes no range, though in "9-0" it does.
// Whether the one in "4- Breaks" belongs to the key is left to orLess, which sees the other rows.
func (s split) likely() bool {
	key := s.key.Text()
	spaced := strings.ContainsFunc(key, source.IsSpace)
	if last, _ := utf8.DecodeLastRuneInString(key); slices.Contains(dashes, string(last)) ||
		slices.Contains(otherDashes, string(last)) {
		return !spaced && strings.ContainsAny(s.key.File.Text[s.key.End:s.result.Start], ":=→")
	}
	return !s.parsed.falls() || !spaced && s.key.File.ReadAs(source.PrintedReading)
}

func (k Key) falls() bool {
	return slices.ContainsFunc(k.Bands, func(b Band) bool {
		low, hasLow := b.Low.(*Literal)
		high, hasHigh := b.High.(*Literal)
		return hasLow && hasHigh && value.Compare(low.Value, high.Value) > 0
	})
}

// unit returns the word, such as "in" or "miles", that ends the key and might as well start the result.
func (s split) unit() string {
	if word := unitPattern.FindStringSubmatch(s.key.Text()); word != nil && !s.marked &&
		slices.Contains(keyMarks, strings.ToLower(word[1])) {
		return word[1]
	}
	return ""
}

// readings returns the likely ways to read a row: one if it is clear, and two if it is not.
// The longest key wins, unless what it took might as well have started the result.
func readings(row source.Span, all []split, sharedUnit bool) []split {
	if len(all) < 2 {
		return all
	}
	short, long := all[len(all)-2], all[len(all)-1]
	taken := row.From(len(short.key.Text())).Text()
	switch unit := long.unit(); {
	case unit != "" && unit != strings.ToLower(unit):
		return readings(row, all[:len(all)-1], false)
	case unit != "" && !sharedUnit:
		return []split{short, long}
	case long.marked || !openingPattern.MatchString(taken):
		return []split{long}
	case taken[0] == '+' && long.result.Start > long.key.End: // as in "7+ 1"
		return []split{long}
	}
	return []split{short, long}
}

// unbar cuts the rows that have no bars into a key and a result. It drops those that it cannot, saying why.
func (r *rowReader) unbar(rows []*Row) []*Row {
	first := rows[0]
	if r.decl.Across != nil || len(first.Cells) > 2 || len(first.Cells) == 2 && !isNumberKey(first.Cells[0]) ||
		len(first.Cells) == 1 && hasBars(first.Span.Text()) {
		return rows
	}
	ways, units := make([][]split, len(rows)), map[string]bool{}
	for i, row := range rows {
		if len(row.Cells) == 1 && !r.isRung(row) {
			if ways[i] = r.splits(row.Span); len(ways[i]) > 0 {
				units[ways[i][len(ways[i])-1].unit()] = true
			}
		}
	}
	if len(units) == 0 {
		return rows
	}
	var kept []*Row
	for i, row := range rows {
		if len(row.Cells) > 1 || r.cut(row, readings(row.Span, ways[i], len(units) == 1 && len(rows) > 1), i == 0) {
			kept = append(kept, row)
		}
	}
	if r.printed() {
		r.orLess(kept)
	}
	return r.withoutWrapped(kept)
}

// isRung reports whether a line is a ladder's rung and nothing more.
func (r *rowReader) isRung(row *Row) bool {
	if r.decl.Keyword != "ladder" || len(row.Cells) > 1 {
		return false
	}
	key, ok := ParseKey(row.Cells[0], nil, new(diag.List))
	return ok && len(key.Bands) == 1 && key.Bands[0].Low == key.Bands[0].High
}

var trailingMinusPattern = pattern.New(`^([-–—−‒‐‑])[\s\pZ]+$`)

// orLess gives the dash in a row such as "4- Breaks" to its key, if that is the lowest
// and the other rows do not part key from result in the same way.
func (r *rowReader) orLess(rows []*Row) {
	var lowest *Row
	var least value.Value
	var minus string
	keyed, dashed, attached, open := 0, 0, 0, false
	for _, row := range rows {
		key, ok := ParseKey(row.Cells[0], nil, new(diag.List))
		if !ok || key.Otherwise || len(row.Cells) != 2 {
			continue
		}
		low, fixed := key.Bands[0].Low.(*Literal)
		if !fixed {
			return
		}
		gap := row.Span.File.Text[row.Cells[0].End:max(row.Cells[0].End, row.Cells[1].Start)]
		if keyed++; keyed == 1 || value.Compare(low.Value, least) < 0 {
			lowest, least, minus = row, low.Value, ""
			if dash := trailingMinusPattern.FindStringSubmatch(gap); dash != nil && key.Bands[0].Low == key.Bands[0].High {
				minus = dash[1]
			}
		}
		if strings.ContainsAny(gap, "-–—−‒―‐‑") {
			dashed++
		}
		if trailingMinusPattern.MatchString(gap) {
			attached++
		}
		open = open || key.Bands[0].High == nil
	}
	if minus == "" || attached > 1 || dashed > 1 && !open || r.decl.Keyword == "ladder" {
		return
	}
	key, result := lowest.Cells[0], names.Short(lowest.Cells[1].Text())
	switch {
	case keyed > 1 && (open || r.decl.Mode != Amend):
		lowest.Cells[0].End += len(minus)
	case least.Float() > 1:
		r.diags.Add(diag.AmbiguousKey.Warnf(lowest.Span,
			"this row has two readings: `%[1]s | %[2]s` or `%[1]s or less | %[2]s`", key.Text(), result).
			Hintf("The first is taken. Write the one that you mean, with its bar."))
	}
}

// cut gives a row its cells, and reports whether it could.
func (r *rowReader) cut(row *Row, ways []split, first bool) bool {
	heading := headingPattern.FindStringSubmatchIndex(row.Span.Text())
	switch {
	case len(ways) == 1:
		row.Cells = []source.Span{ways[0].key, ways[0].result}
		return true
	case len(ways) == 2:
		shown := names.Of(ways, func(s split) string { return s.key.Text() + " | " + names.Short(s.result.Text()) })
		r.fail(diag.AmbiguousKey.Errorf(row.Span, "this row has two readings: `%s` or `%s`", shown[0], shown[1]).
			Hintf("Put a bar between the key and the result, as in the one that you mean."))
	case first && heading != nil:
		row.Cells = []source.Span{row.Span.Slice(heading[2], heading[3]), row.Span.Slice(heading[4], heading[5])}
		return true
	case isNumberKey(row.Span):
		r.fail(diag.MalformedRow.Errorf(row.Span, "this row has a key but no result").
			Hintf("Put its result on the same line."))
	case isNote(row):
		r.fail(strayNote(row))
	case first:
		r.fail(diag.MalformedRow.Errorf(row.Span, "this line does not start with a key").
			Hintf("Start each row with its numbers, as in: 1-2 Fog. If it is a title, put # in front."))
	default:
		r.fail(wrapped(row, "this line does not start with a key, so it may be the rest of the row above"))
	}
	return false
}

func wrapped(row *Row, message string) *diag.Diagnostic {
	return diag.MalformedRow.Errorf(row.Span, "%s", message).
		Hintf("A row must stay on one line, so join them up. If it is a row of its own, put a bar after its key.")
}

// withoutWrapped reports a line such as "2 stands" that only seems to be a row: its key is out
// of turn, and its result starts in lower case, where those on either side do not.
func (r *rowReader) withoutWrapped(rows []*Row) (kept []*Row) {
	starts := func(row *Row, test func(rune) bool) bool {
		first, _ := utf8.DecodeRuneInString(row.Cells[len(row.Cells)-1].Text())
		return test(first)
	}
	for i, row := range rows {
		bare := i > 0 && !strings.ContainsAny(row.Span.Text(), "|\t=:")
		if bare && starts(row, unicode.IsLower) && starts(rows[i-1], unicode.IsUpper) &&
			(i+1 == len(rows) || !starts(rows[i+1], unicode.IsLower)) &&
			!follows(rows[i-1].Cells[0], row.Cells[0]) {
			r.fail(wrapped(row, "this line is out of turn, so it may be the rest of the row above"))
			continue
		}
		kept = append(kept, row)
	}
	return kept
}

// follows reports whether one key may come straight after another, rising or falling.
func follows(above, below source.Span) bool {
	a, okA := ParseKey(above, nil, new(diag.List))
	b, okB := ParseKey(below, nil, new(diag.List))
	if !okA || !okB || len(a.Bands) != 1 || len(b.Bands) != 1 {
		return true
	}
	adjacent := func(low, high Expr) bool {
		x, isX := low.(*Literal)
		y, isY := high.(*Literal)
		return low != nil && high != nil && (!isX || !isY || math.Abs(y.Value.Float()-x.Value.Float()-0.5) <= 0.5)
	}
	return adjacent(a.Bands[0].High, b.Bands[0].Low) || adjacent(b.Bands[0].High, a.Bands[0].Low)
}
