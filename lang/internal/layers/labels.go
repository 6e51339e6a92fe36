package layers

import (
	"cmp"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/lang/internal/syntax"
)

var bracedNamePattern = pattern.New(`\{[^{}]+\}`)

// spellings are the ways to repeat the label of a modifier, each folded.
type spellings struct {
	written string
	printed string // with the values that the base declares for its settings
	full    string // with full names, since from outside a part its names are longer
}

// labels remembers the spellings of every line that has been in an amended list.
type labels struct {
	of   map[*syntax.Modifier]spellings
	used map[string]bool
}

func (r *Rules) noteLabel(m *syntax.Modifier) {
	s := r.spell(m)
	r.labels.of[m] = s
	for _, spelling := range []string{s.written, s.printed, s.full} {
		r.labels.used[spelling] = true
	}
}

func (r *Rules) spell(m *syntax.Modifier) spellings {
	fullName := func(d *Def) string { return "{" + d.Name.Text + "}" }
	return spellings{names.Fold(m.Label.Span().Text()), r.labelWith(m, declaredValue), r.labelWith(m, fullName)}
}

// repeats reports whether a variant's label repeats that of a base's line.
func (s spellings) repeats(base spellings) bool {
	return s.written == base.written || s.written == base.printed || s.full == base.full
}

// labelWith returns a label, folded, with some text in place of each global that it names in braces.
// Where the text is empty, the name stays.
func (r *Rules) labelWith(m *syntax.Modifier, text func(*Def) string) string {
	at := m.Label.Span()
	return names.Fold(bracedNamePattern.ReplaceAllStringFunc(at.Text(), func(braced string) string {
		if d := r.Find(Values, syntax.Name{Text: strings.Trim(braced, "{ }"), Span: at}); d != nil {
			return cmp.Or(text(d), braced)
		}
		return braced
	}))
}

// declaredValue returns the first value of a setting, and nothing for any other global.
func declaredValue(d *Def) string {
	if d.Keyword != "setting" || d.First().Value == nil {
		return ""
	}
	return strings.Trim(d.First().Value.Span().Text(), `"“”`)
}
