package syntax

import (
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

var (
	mentionPattern = pattern.New(`[\pL_][\pL\pM\pN_]*`)
	quotedPattern  = pattern.New(`["“][^"”{]*["”]`)
)

// Mentions returns the names, folded, that a declaration might use. It goes by the text alone, since
// one that has been replaced is never checked, and so gives the plain words of a table's cells too.
func Mentions(declaration source.Span) (found []string) {
	for line := range strings.Lines(declaration.Text()) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		if !strings.Contains(line, "{") { // with braces, even a text may use a name
			line = quotedPattern.ReplaceAllString(line, "")
		}
		found = append(found, names.Of(mentionPattern.FindAllString(line, -1), names.Fold)...)
	}
	return found
}
