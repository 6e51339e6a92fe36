// Package names compares, suggests and lists the names that people type.
package names

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rulesrun/internal/source"
)

var plainForms = strings.NewReplacer(
	"’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "−", "-", "\u00a0", " ", "\u202f", " ",
)

// Fold returns the form in which two names or texts are compared: case, the way that
// accents are stored, and the shapes of quotes, dashes and spaces do not count.
func Fold(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return norm.NFC.String(cases.Fold().String(plainForms.Replace(s)))
		}
	}
	return strings.ToLower(s)
}

// Loose is Fold for keys, headings and words in data, where spaces and hyphens stand for "_".
func Loose(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		return s
	}
	gap := func(r rune) bool { return r == '_' || r == '-' || source.IsSpace(r) }
	return strings.Join(strings.FieldsFunc(Fold(s), gap), "_")
}

// IsLetter reports whether r may stand in a name.
func IsLetter(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// FromHeading makes a field's name of a column's heading: "Move (inches)" gives move_inches.
func FromHeading(heading string) string {
	return strings.Join(strings.FieldsFunc(Fold(heading), func(r rune) bool { return !IsLetter(r) }), "_")
}

// Spaced returns a name as it prints: light_horse gives "light horse".
func Spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Label returns a name as a heading: in_cover gives "In cover".
func Label(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return ""
	}
	return Spaced(string(unicode.ToUpper(first)) + name[size:])
}

// Nearest returns the candidate that name is most likely a misspelling of, or "".
func Nearest(name string, candidates []string) string {
	name = Loose(name)
	if len(name) > 100 {
		return ""
	}
	length := utf8.RuneCountInString(name)
	best, least := "", (length+2)/3+1
	for _, candidate := range candidates[:min(len(candidates), 2000)] {
		other := Loose(candidate)
		if apart := utf8.RuneCountInString(other) - length; max(apart, -apart) >= least {
			continue
		}
		if d := distance(name, other); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts two letters that changed places as one mistake.
func distance(a, b string) int {
	if len(b) > 2*len(a)+2 {
		return len(b)
	}
	d := levenshtein.ComputeDistance(a, b)
	for i := 0; d == 2 && len(a) == len(b) && i+1 < len(a); i++ {
		if a[:i]+a[i+1:i+2]+a[i:i+1]+a[i+2:] == b {
			return 1
		}
	}
	if d >= utf8.RuneCountInString(a) {
		return len(a) + len(b)
	}
	return d
}

// Suggest returns "Did you mean X?", or "" when nothing is near.
func Suggest(name string, candidates []string) string {
	if near := Nearest(name, candidates); near != "" {
		return "Did you mean " + near + "?"
	}
	return ""
}

// SuggestOrList is Suggest, falling back on the candidates themselves after a lead such as "Its fields are".
func SuggestOrList(name string, candidates []string, lead string) string {
	if hint := Suggest(name, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	return lead + " " + Some(candidates, "and") + "."
}

// Join returns "a, b and c", with the given last word.
func Join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// Some is Join for a message, which cuts a long list short.
func Some(items []string, last string) string {
	const most = 14
	if len(items) > most {
		return strings.Join(items[:most-2], ", ") + " " + last + " " + Count(len(items)-most+2, "other")
	}
	return Join(items, last)
}

// Count returns "1 row" or "2 rows".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "die":
		noun = "dice"
	default:
		noun += "s"
	}
	return Thousands(int64(n)) + " " + noun
}

// Thousands returns 10000 as "10,000".
func Thousands(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Quote puts the user's own text in quotes for a message, cutting it short if it is long.
func Quote(text string) string { return `"` + Short(text) + `"` }

// Short cuts text to a length that suits a message, on one line.
func Short(text string) string {
	const most = 60
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*most)]), " "))
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}

// Of returns the name of each item.
func Of[T any](items []T, name func(T) string) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = name(item)
	}
	return list
}
