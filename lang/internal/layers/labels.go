package layers

import (
	"cmp"
	"regexp"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

var bracedNamePattern = regexp.MustCompile(`\{[^{}]+\}`)

// sameLabel reports whether a variant's line repeats the label of a base's, either as that is
// written or as it prints with the settings that the base declares.
func (r *Rules) sameLabel(base, change *syntax.Modifier) bool {
	fullName := func(d *Def) string { return "{" + d.Name.Text + "}" }
	repeated := label(change)
	return label(base) == repeated || r.labelWith(base, declaredValue) == repeated ||
		r.labelWith(base, fullName) == r.labelWith(change, fullName) // from outside, a part's names are longer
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

func label(m *syntax.Modifier) string { return names.Fold(m.Label.Span().Text()) }
