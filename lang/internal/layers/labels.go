package layers

import (
	"regexp"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

var bracedNamePattern = regexp.MustCompile(`\{[^{}]+\}`)

// sameLabel reports whether a variant's line repeats the label of a base's, either as that is
// written or as it prints with the settings that the base declares.
func (r *Rules) sameLabel(base, change *syntax.Modifier) bool {
	written, repeated := base.Label.Span().Text(), names.Fold(change.Label.Span().Text())
	return names.Fold(written) == repeated ||
		names.Fold(bracedNamePattern.ReplaceAllStringFunc(written, r.declaredValue)) == repeated
}

// declaredValue returns the first value of a setting that is named in braces, and anything else as it is.
func (r *Rules) declaredValue(braced string) string {
	d := r.Find(Values, strings.Trim(braced, "{ }"))
	if d == nil || d.Keyword != "setting" || d.First().Value == nil {
		return braced
	}
	return strings.Trim(d.First().Value.Span().Text(), `"“”`)
}
