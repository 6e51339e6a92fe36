// Package layers lays variants over their bases.
//
// The bases of a file, the file itself and each further variant make one list of layers,
// each file once. Their declarations are merged in that order into one version of each
// name, which remembers the version beneath it. Nothing here knows about types.
package layers

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// A Layer is one file of a ruleset.
type Layer struct {
	*syntax.File
	Index    int
	bases    map[*Layer]bool // those it is built on, however indirectly
	extended bool            // some other layer is built on it
	loading  bool
}

// Sees reports whether other is l itself or one of its bases.
func (l *Layer) Sees(other *Layer) bool { return l == other || l.bases[other] }

func (l *Layer) buildOn(base *Layer) {
	l.bases[base], base.extended = true, true
	maps.Copy(l.bases, base.bases)
}

type loader struct {
	ctx      context.Context
	files    source.Opener
	builtin  []string
	diags    *diag.List
	layers   []*Layer
	byID     map[string]*Layer
	complete bool
}

// Load reads a ruleset and the variants to lay on top. It returns nil if some file could not be read,
// or if ctx was cancelled. The names of the built-in rulesets serve for suggestions.
func Load(
	ctx context.Context, files source.Opener, builtin []string, name string, with []string, diags *diag.List,
) *Rules {
	l := &loader{ctx: ctx, files: files, builtin: builtin, diags: diags, byID: map[string]*Layer{}, complete: true}
	main := l.open(syntax.Path{Text: name}, nil)
	for _, name := range with {
		if variant := l.open(syntax.Path{Text: name}, nil); variant != nil && main != nil &&
			len(variant.Extends) == 0 && !main.Sees(variant) {
			variant.buildOn(main)
		}
	}
	if !l.complete || ctx.Err() != nil {
		return nil
	}
	return merge(l.layers, main, diags)
}

// open loads a file after its bases. Chain is the files that are waiting for it.
func (l *loader) open(path syntax.Path, chain []*Layer) *Layer {
	if l.ctx.Err() != nil {
		return nil
	}
	file, err := l.files.Open(path.Span.File, path.Text, source.Rules)
	if err != nil {
		return l.fail(l.unreadable(path, err))
	}
	if known := l.byID[file.ID]; known != nil && known.loading {
		circle := names.Of(append(chain[slices.Index(chain, known):], known),
			func(l *Layer) string { return l.Source.Name })
		return l.fail(diag.CircularExtends.Errorf(path.Span, "these files extend one another in a circle: %s",
			strings.Join(circle, ", ")).
			Hintf("Take one `extends` out."))
	} else if known != nil {
		return known
	}
	if len(chain) > limit.Extends {
		return l.fail(diag.OverLimit.Errorf(path.Span, "`extends` goes past the limit of %d files deep", limit.Extends).
			Hintf("Merge some of the variants."))
	}
	layer := &Layer{File: syntax.Parse(file, l.diags), bases: map[*Layer]bool{}, loading: true}
	l.byID[file.ID] = layer
	l.complete = l.complete && !layer.Flawed
	for _, named := range layer.Extends {
		if base := l.open(named, append(chain, layer)); base != nil {
			layer.buildOn(base)
		}
	}
	layer.loading, layer.Index = false, len(l.layers)
	l.layers = append(l.layers, layer)
	return layer
}

func (l *loader) fail(d *diag.Diagnostic) *Layer {
	l.diags.Add(d)
	l.complete = false
	return nil
}

func (l *loader) unreadable(path syntax.Path, err error) *diag.Diagnostic {
	d := diag.Unreadable.Errorf(path.Span, "cannot read %s: %s", path.Text, err)
	missing := errors.Is(err, source.ErrMissing)
	d.Usage = path.Span.File == nil && (missing || !source.Rules.Fits(path.Text))
	switch {
	case missing && !strings.ContainsAny(path.Text, `./\`):
		d.Code = diag.UnknownRuleset
		d.Message = "there is no ruleset called " + path.Text
		if syntax.Suggest(d, path.Span, path.Text, l.builtin).Hint == "" {
			d.Hintf("For one of your own, give the file's name, as in club.rules.").Offer(diag.ListRulesets, "")
		}
	case missing && path.Span.File != nil:
		d.Hintf("The name is taken from the folder that this file is in.")
	}
	return d
}
