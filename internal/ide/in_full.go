package ide

import (
	"context"
	"strings"

	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang"
)

// InFull returns the text of a part's declaration with each name written as the outer file must write it.
// It reports false if the rules have no such declaration, or if a copy could not mean the same.
func InFull(ctx context.Context, rules *lang.Rules, name, text string) (string, bool) {
	parts := loaded.Open(rules)
	a := &Analysis{study: &loaded.Study{Opener: parts.Files, Cursor: loaded.NoCursor}}
	lang.LoadContext(ctx, parts.Name, lang.Options{Files: a.study}) // only the study is wanted
	for _, top := range a.study.Declared {
		versions := names.Of(top.Written, source.Span.Text)
		if top.Name != name || strings.Join(versions, "\n\n") != text {
			continue
		}
		for i, written := range top.Written {
			if written.File.Part == "" {
				continue
			}
			var err error
			if versions[i], err = a.transplant(top, written); err != nil {
				return "", false
			}
		}
		return strings.Join(versions, "\n\n"), true
	}
	return "", false
}
