package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Key is a parsed key cell.
type Key struct {
	Bands     []Band
	Otherwise bool
	Mark      string // the unit after its numbers
}

// A Band is one value, with Low and High the same, or a run of them. A nil end is open.
// An end is a Literal, an Ident for a word, or a Paren for an expression in braces.
type Band struct {
	Low, High    Expr
	Above, Below bool // Low, or High, is itself left out
}

// A keyReader reads a key cell from left to right.
type keyReader struct {
	parser
	rest    source.Span
	words   *value.WordSet // nil for keys that are numbers
	odds    bool           // 2-1 is a ratio
	key     Key
	problem *diag.Diagnostic
}

var (
	thousandsPattern = pattern.New(`^\d{1,3},\d{3}\b`)
	keyMarks         = []string{`"`, "”", "″", "''", "'", "’", "′", "%", "inches", "inch", "in", "cm", "mm", "yards",
		"yds", "yd", "miles", "mile"}
	sameMarks = map[string]string{"”": `"`, "″": `"`, "''": `"`, "’": "'", "′": "'", "mile": "miles",
		"inch": "inches"}
	dashes = []string{"-", "–", "—", "−", "‐", "‑"}
	// The soft hyphen is among these because some PDFs give it for every hyphen.
	otherDashes = []string{"‒", "―", "⁃", "﹘", "﹣", "－", "\u00ad"}
)

// ParseKey parses a key cell whose values are numbers or, given a set, its words.
func ParseKey(cell source.Span, words *value.WordSet, diags *diag.List) (Key, bool) {
	return (&keyReader{parser: parser{diags: diags}, words: words}).read(cell)
}

// ParseOddsKey parses a key cell of a table that prints its odds as 2-1 or 2 to 1.
func ParseOddsKey(cell source.Span, diags *diag.List) (Key, bool) {
	return (&keyReader{parser: parser{diags: diags}, odds: true}).read(cell)
}

var oddsPattern = pattern.New(`(\d+(?:\.\d+)?)[\s\pZ]*(?:[-–—−‐‑‒]|to)[\s\pZ]*(\d+(?:\.\d+)?)`)

// HasHyphenedOdds reports whether a key cell holds what can be odds but no range, such as 2-1 or 1-1.
func HasHyphenedOdds(cell source.Span) bool {
	found := oddsPattern.FindStringSubmatch(cell.Text())
	if found == nil || strings.ContainsAny(cell.Text(), ":{") || !cell.File.ReadAs(source.PrintedReading) {
		return false
	}
	attack, _ := strconv.ParseFloat(found[1], 64)
	defence, _ := strconv.ParseFloat(found[2], 64)
	return attack >= defence && defence > 0
}

func (r *keyReader) read(cell source.Span) (Key, bool) {
	r.rest = cell
	if r.skip("otherwise") && r.rest.Text() == "" {
		return Key{Otherwise: true}, true
	}
	r.rest = cell
	for r.band(); r.problem == nil && r.another(); {
		r.band()
	}
	if r.rest.Text() != "" {
		r.fail(nil)
	}
	if r.problem != nil {
		if r.problem.Span.File == nil {
			r.problem.Span, r.problem.Message = cell, names.Quote(cell.Text())+r.problem.Message
		}
		r.diags.Add(r.problem)
	}
	return r.key, r.problem == nil
}

func isNumberKey(cell source.Span) bool {
	key, ok := ParseKey(cell, nil, new(diag.List))
	if !ok && oddsPattern.MatchString(cell.Text()) {
		key, ok = ParseOddsKey(cell, new(diag.List))
	}
	return ok && !key.Otherwise
}

func (r *keyReader) printed() bool { return r.rest.File.ReadAs(source.PrintedReading) }

// another moves past what parts one value of a key from the next, and reports whether there was any.
func (r *keyReader) another() bool {
	return r.printed() && (r.skip(", and", ", &", "and/or", "and", "&") || r.words != nil && r.skip("/")) ||
		r.skip(", or", ",", "or", ";")
}

func (r *keyReader) dash() bool {
	return r.printed() && r.skip(otherDashes...) || r.skip(dashes...)
}

func (r *keyReader) fail(d *diag.Diagnostic) {
	switch {
	case r.problem != nil:
	case d != nil:
		r.problem = d
	case r.words == nil && strings.HasPrefix(r.rest.Text(), "/"):
		r.problem = diag.AmbiguousKey.Problem(" could be two scores, a fraction or odds").
			Hintf("Write two scores as 1, 2, a fraction as 0.5, and odds as 1:2.")
	case r.words == nil:
		r.problem = diag.MalformedKey.Problem(" is not a key").
			Hintf("Write a number, a range such as 2-4, several such as 1, 3, 5, " +
				"or an open end such as 7+ or 0 or less.")
	default:
		stranger, _, _ := strings.Cut(r.rest.Text(), ",")
		r.problem = diag.UnknownWord.Problem(" is not a word of %s", r.words.Name).
			Advise(names.SuggestOrList(stranger, r.words.Words, "Its words are"))
		if stranger != "" {
			Suggest(r.problem, r.rest.Slice(0, len(stranger)).Trim(), stranger, r.words.Words)
			r.problem.Span, r.problem.Message = r.rest.Slice(0, len(stranger)), names.Quote(stranger)+r.problem.Message
		}
	}
}

// take moves past the first of these that comes next, and returns it.
func (r *keyReader) take(options ...string) string {
	text := r.rest.Text()
	for _, option := range options {
		n := matchWords(text, option)
		last, _ := utf8.DecodeLastRuneInString(option)
		if n > 0 && (!names.IsLetter(last) || letters(text[n:]) == 0 || isDigit(text, n)) {
			r.rest = r.rest.From(n).Trim()
			return option
		}
	}
	return ""
}

func (r *keyReader) skip(options ...string) bool { return r.take(options...) != "" }

// matchWords returns how much of text matches a phrase, in any case and with any spacing, or 0.
func matchWords(text, phrase string) int {
	// Nearly every try fails at the first character, and a long table makes millions of them.
	const lowerCase = 'a' - 'A'
	if text == "" || text[0] > ' ' && text[0] < utf8.RuneSelf && text[0]|lowerCase != phrase[0]|lowerCase {
		return 0
	}
	rest := text
	for word := range strings.FieldsSeq(phrase) {
		rest = strings.TrimLeftFunc(rest, source.IsSpace)
		if len(rest) < len(word) || !strings.EqualFold(rest[:len(word)], word) {
			return 0
		}
		rest = rest[len(word):]
	}
	return len(text) - len(rest)
}

func (r *keyReader) band() {
	var b Band
	switch {
	case r.skip(">=", "≥", "at least"):
		b.Low = r.end()
	case r.skip(">", "over", "more than", "above"):
		b.Low, b.Above = r.end(), true
		if r.printed() && r.key.Mark != "" && r.skip("up to", "to") { // as in: over 6" up to 12"
			b.High = r.end()
		}
	case r.skip("<=", "≤", "up to", "at most"):
		b.High = r.end()
	case r.skip("<", "under", "less than", "below"):
		b.High, b.Below = r.end(), true
	default:
		b = r.bandFrom(r.end())
	}
	r.key.Bands = append(r.key.Bands, b)
}

func (r *keyReader) bandFrom(first Expr) Band {
	switch {
	case r.skip("+", "or more", "or higher", "or better", "or over", "or above", "and over", "and above", "and up"):
		r.mark()
		return Band{Low: first}
	case r.skip("or less", "or lower", "or fewer", "or worse", "or under", "or below", "and under", "and below"):
		return Band{High: first}
	case r.printed() && r.skip("or greater", "and higher", "and more", "& over", "& above", "& up"):
		return Band{Low: first}
	case r.printed() && r.skip("and lower", "and less", "& under", "& below", "& less"):
		return Band{High: first}
	case r.skip("..", "to"):
		return Band{Low: first, High: r.end()}
	case r.dash():
		if rest := r.rest.Text(); r.printed() && (rest == "" || rest[0] == ',') {
			return Band{High: first} // 4- is to "or less" as 4+ is to "or more"
		}
		return Band{Low: first, High: r.end()}
	}
	return Band{Low: first, High: first}
}

// end reads one value.
func (r *keyReader) end() Expr {
	var x Expr = &Bad{node: node{r.rest}}
	switch {
	case strings.HasPrefix(r.rest.Text(), "{"):
		n, problem := braceLength(r.rest, 1)
		if problem != nil {
			r.fail(problem)
			return x
		}
		x = &Paren{node{r.rest.Slice(0, n)}, r.wholeExpr(r.rest.Slice(1, n-1))}
		r.rest = r.rest.From(n).Trim()
	case r.words != nil:
		return r.word()
	case r.odds:
		x = r.ratio()
	default:
		x = r.amount()
	}
	r.mark()
	return x
}

func (r *keyReader) mark() {
	if mark := r.take(keyMarks...); mark != "" {
		if same, ok := sameMarks[mark]; ok {
			mark = same
		}
		if r.key.Mark != "" && r.key.Mark != mark {
			r.fail(diag.MixedUnits.Problem(" has two different units").
				Hintf("Units convert nothing, so use one throughout."))
		}
		r.key.Mark = mark
	}
}

// ratio reads odds that may have a dash for their colon.
func (r *keyReader) ratio() Expr {
	odds := oddsPattern.FindStringSubmatch(r.rest.Text())
	if odds == nil || !strings.HasPrefix(r.rest.Text(), odds[0]) {
		return r.amount()
	}
	at := r.rest.Slice(0, len(odds[0]))
	r.rest = r.rest.From(len(odds[0])).Trim()
	t, v, err := value.ParseAmount(odds[1] + ":" + odds[2])
	if err != nil {
		r.fail(diag.At(at, err))
	}
	return &Literal{node{at}, t, v}
}

func (r *keyReader) amount() Expr {
	start, sign := r.rest, ""
	if r.dash() {
		sign = "-"
	} else {
		r.skip("+")
	}
	text := r.rest.Text()
	digits := strings.TrimSuffix(numberPattern.FindString(text), "%")
	at := start.File.Span(start.Start, r.rest.Start+len(digits))
	if thousands := thousandsPattern.FindString(text); thousands != "" {
		r.fail(diag.AmbiguousKey.Errorf(r.rest.Slice(0, len(thousands)), "%s could be one number or two", thousands).
			Hintf("Write %s, or %s with a space.",
				strings.Replace(thousands, ",", "", 1), strings.Replace(thousands, ",", ", ", 1)))
	}
	r.rest = r.rest.From(len(digits)).Trim()
	if digits == "00" {
		digits = "100"
	}
	t, v, err := value.ParseAmount(sign + digits)
	if digits == "" {
		r.fail(nil)
	} else if err != nil {
		r.fail(diag.At(at, err))
	}
	return &Literal{node{at}, t, v}
}

// word reads the longest run of letters, spaces and hyphens that is one of the words.
func (r *keyReader) word() Expr {
	text, longest := r.rest.Text(), 0
	for n := letters(text); n > 0 && n < 200; {
		if _, ok := r.words.Find(text[:n]); ok {
			longest = n
		}
		next := strings.TrimLeftFunc(text[n:], func(r rune) bool { return r == '-' || source.IsSpace(r) })
		if letters(next) == 0 {
			break
		}
		n = len(text) - len(next) + letters(next)
	}
	at := r.rest.Slice(0, longest)
	if longest == 0 {
		r.fail(nil)
	}
	r.rest = r.rest.From(longest).Trim()
	return &Ident{node{at}, Name{at.Text(), at}}
}
