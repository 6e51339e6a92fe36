// Package lang loads rule files: it parses them, lays variants over their bases, and checks
// every name and type. Package interp runs what it loads.
package lang

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"
	"sync"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/check"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/rewrite"
	"rulesrun/rulesets"
)

// A Diagnostic is a mistake or a warning, with its place and what to do about it.
type Diagnostic = diag.Diagnostic

// Diagnostics is a list of them. The errors of this package and of interp are of this type.
type Diagnostics = diag.List

// Rules is a loaded ruleset. It is not safe for use by two goroutines at once.
type Rules = loaded.Rules

// Options changes what Load loads.
type Options struct {
	// With names further variants to lay on top, the later winning.
	With []string
	// Choose maps the name of a choice to an expression that stands in for its default.
	Choose map[string]string
	// FS holds the user's files, in place of the disk: rule files, and the scenarios and rosters that
	// interp later opens for these rules. Names are taken from its root. The built-in ones are still found.
	FS fs.FS
	// Files finds files, in place of the disk, FS and the built-in rulesets.
	Files source.Opener
}

// Load loads a built-in ruleset by its name, or a file by its path, and returns all that is
// wrong with it. Rules with errors can be given to interp.Check, but not played. They are nil
// only if a file could not be read at all.
func Load(name string, options Options) (*Rules, Diagnostics) {
	return LoadContext(context.Background(), name, options)
}

// LoadContext is Load, but stops when ctx is cancelled. It then returns no rules, and one error that says so.
func LoadContext(ctx context.Context, name string, options Options) (*Rules, Diagnostics) {
	rules, diags := load(ctx, name, options)
	if ctx.Err() != nil {
		return nil, Diagnostics{diag.LoadStopped.Problem("stopped before %s was loaded", name)}
	}
	return rules, diags
}

func (o Options) archive() *source.Archive {
	if archive, ok := o.Files.(*source.Archive); ok {
		return archive
	}
	library := source.Library{Builtin: rulesets.Files, FS: o.FS}
	return &source.Archive{Fallback: cmp.Or[source.Opener](o.Files, library)}
}

func load(ctx context.Context, name string, options Options) (*Rules, Diagnostics) {
	files := options.archive()
	if study, ok := options.Files.(*loaded.Study); ok {
		return loadStudied(ctx, name, files, study)
	}
	var diags diag.List
	merged := layers.Load(ctx, files, builtin(), name, options.With, &diags)
	if merged == nil || ctx.Err() != nil {
		return nil, diags.Sorted()
	}
	tactics := map[string]source.Span{}
	for choice, text := range options.Choose {
		tactics[names.Loose(choice)] = source.ArgumentAs(source.TacticRole, choice, text).Whole()
	}
	checker := check.Check(merged, tactics, &diags)
	diags = diags.Sorted()
	return loaded.New(loaded.Parts{
		Program:     checker.Program,
		Diagnostics: diags,
		Files:       files,
		Name:        name,
		With:        options.With,
		Tactics:     len(tactics) > 0,
		Command:     checker.Command,
		Writer:      rewrite.Writer{Rules: merged},
	}), diags
}

// Builtin lists the names of the built-in rulesets, and then of their variants.
func Builtin() []string {
	var list []string
	for _, pattern := range []string{"*.rules", "variants/*.rules"} {
		files, _ := fs.Glob(rulesets.Files, pattern) // the patterns are well formed
		for _, file := range files {
			list = append(list, strings.TrimSuffix(path.Base(file), ".rules"))
		}
	}
	return list
}

var builtin = sync.OnceValue(func() layers.Builtin { return layers.Builtin{Names: Builtin(), Released: releasedNames} })

// releasedNames gives the names that each built-in file declared in the first release.
var releasedNames = sync.OnceValue(func() map[string][]string {
	text, _ := fs.ReadFile(rulesets.Files, "released_names.txt") // it is embedded
	released, ruleset := map[string][]string{}, ""
	for line := range strings.Lines(string(text)) {
		if heading, found := strings.CutSuffix(strings.TrimSpace(line), ":"); found {
			ruleset = heading
			released[ruleset] = []string{}
		} else if ruleset != "" {
			released[ruleset] = append(released[ruleset], strings.Fields(line)...)
		}
	}
	return released
})
