// Package layers lays variants over their bases.
//
// The bases of a file, the file itself and each further variant make one list of layers,
// each file once. Their declarations are merged in that order into one version of each
// name, which remembers the version beneath it. The files of a part that `use` brings in
// are layers too, whose names start with the part's. Nothing here knows about types.
package layers

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// A Layer is one file of a ruleset.
type Layer struct {
	*syntax.File
	Index    int
	Part     *Part
	bases    map[*Layer]bool // those it is built on or uses, however indirectly
	extended bool            // some other layer is built on it
	builtin  bool
	released []string // of a built-in file, the names that it had in the first release
}

// Sees reports whether other is l itself or one of its bases.
func (l *Layer) Sees(other *Layer) bool { return l == other || l.bases[other] }

// buildOn lays l over a base, unless that could not be read.
func (l *Layer) buildOn(base *Layer) {
	if base != nil {
		l.bases[base], base.extended = true, true
		maps.Copy(l.bases, base.bases)
	}
}

// Builtin describes the built-in rulesets and variants.
type Builtin struct {
	Names []string
	// Released has the names, folded, that each declared in the first release, if it was in that.
	Released func() map[string][]string
}

type loader struct {
	ctx      context.Context
	files    source.Opener
	builtin  Builtin
	diags    *diag.List
	layers   []*Layer
	parts    []*Part
	byName   map[string]*Part // by their full names, folded
	complete bool
	outline  *syntax.Outline // of the main file, for an editor
}

// Load reads a ruleset and the variants to lay on top. It returns nil if some file could not be read,
// or if ctx was cancelled.
func Load(
	ctx context.Context, files source.Opener, builtin Builtin, name string, with []string, diags *diag.List,
) *Rules {
	return newLoader(ctx, files, builtin, diags).load(name, with)
}

// LoadOutlined is Load for an editor. It outlines the main file, and does without any other that cannot be read.
func LoadOutlined(
	ctx context.Context, files source.Opener, builtin Builtin, name string, outline *syntax.Outline, diags *diag.List,
) *Rules {
	l := newLoader(ctx, files, builtin, diags)
	l.outline = outline
	return l.load(name, nil)
}

func newLoader(ctx context.Context, files source.Opener, builtin Builtin, diags *diag.List) *loader {
	return &loader{ctx: ctx, files: files, builtin: builtin, diags: diags, byName: map[string]*Part{}, complete: true}
}

func (l *loader) load(name string, with []string) *Rules {
	game := newPart("", syntax.Use{})
	game.Main = l.open(game, syntax.Path{Text: name}, nil)
	for _, name := range with {
		if variant := l.open(game, syntax.Path{Text: name}, nil); variant != nil && game.Main != nil &&
			len(variant.Extends) == 0 && !game.Main.Sees(variant) {
			variant.buildOn(game.Main)
		}
	}
	if game.Main == nil || !l.complete && l.outline == nil || l.ctx.Err() != nil {
		return nil
	}
	parts := slices.DeleteFunc(l.parts, func(part *Part) bool { return part.Main == nil })
	return merge(&Rules{
		Part: game, Layers: l.layers, Parts: parts, Incomplete: !l.complete, byName: l.byName, diags: l.diags,
	})
}

// open loads one of a part's files, after its bases and parts. Chain is the files that are waiting for it.
func (l *loader) open(part *Part, path syntax.Path, chain []*Layer) *Layer {
	file, ok := l.read(path)
	if !ok {
		return nil
	}
	if i := slices.IndexFunc(chain, func(waiting *Layer) bool { return waiting.Source.ID == file.ID }); i >= 0 {
		return l.fail(circle(path, part, chain[i:]))
	}
	if known := part.byID[file.ID]; known != nil {
		return known
	}
	if len(chain) > limit.Extends {
		keyword := "extends"
		if path == part.Use.Rules {
			keyword = "use"
		}
		return l.fail(diag.OverLimit.Errorf(path.Span, "`%s` goes past the limit of %d files deep",
			keyword, limit.Extends).
			Hintf("Merge some of the variants."))
	}
	layer := &Layer{Part: part, bases: map[*Layer]bool{}}
	// A saved game does not say where its files came from, so this goes by how the file was named.
	if name := strings.ToLower(path.Text); slices.Contains(l.builtin.Names, name) {
		layer.builtin, layer.released = true, l.builtin.Released()[name]
	}
	l.parse(layer, file, append(chain, layer))
	layer.Index = len(l.layers)
	l.layers = append(l.layers, layer)
	part.Layers = append(part.Layers, layer)
	part.byID[file.ID] = layer
	return layer
}

func (l *loader) read(path syntax.Path) (*source.File, bool) {
	if l.ctx.Err() != nil {
		return nil, false
	}
	file, err := l.files.Open(path.Span.File, path.Text, source.Rules)
	if err != nil {
		l.fail(l.unreadable(path, err))
	}
	return file, err == nil
}

// parse reads a layer's file, and loads what it names. Only then is it known which of its names
// start with a part's, so a file that has parts is read a second time.
func (l *loader) parse(layer *Layer, file *source.File, chain []*Layer) {
	part, place := layer.Part, len(*l.diags)
	if part.Name != "" {
		file = file.InPart(part.Name, nil)
	}
	var found diag.List
	parse := syntax.Parse
	if l.outline != nil && len(chain) == 1 {
		parse = func(file *source.File, diags *diag.List) *syntax.File {
			return syntax.ParseOutlined(file, l.outline, diags)
		}
	}
	layer.File = parse(file, &found)
	for _, named := range layer.Extends {
		layer.buildOn(l.open(part, named, chain))
	}
	for _, use := range layer.Uses {
		layer.buildOn(l.use(part, use, chain))
	}
	if part.hasParts {
		found = nil
		layer.File = parse(file.InPart(part.Name, partsIn(l.byName, part.Name)), &found)
	}
	l.complete = l.complete && !layer.Flawed
	if !l.diags.Full() {
		*l.diags = slices.Insert(*l.diags, place, found...)
	} else if found.Failed() {
		l.complete = false
	}
}

func commas(items []string) string { return strings.Join(items, ", ") }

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
		if syntax.Suggest(d, path.Span, path.Text, l.builtin.Names).Hint == "" {
			d.Hintf("For one of your own, give the file's name, as in club.rules.").Offer(diag.ListRulesets, "")
		}
	case missing && path.Span.File != nil:
		d.Hintf("The name is taken from the folder that this file is in.")
	}
	return d
}
