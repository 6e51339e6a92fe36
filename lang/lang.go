// Package lang loads rule files: it parses them, lays variants over their bases, and checks
// every name and type. Package interp runs what it loads.
package lang

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/check"
	"rulesrun/lang/internal/layers"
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
	// Files finds files, in place of the disk and the built-in rulesets.
	Files source.Opener
}

// Load loads a built-in ruleset by its name, or a file by its path, and returns all that is
// wrong with it. Rules with errors can be given to interp.Check, but not played. They are nil
// only if a file could not be read at all.
func Load(name string, options Options) (*Rules, Diagnostics) {
	files, archived := options.Files.(*source.Archive)
	if !archived {
		files = &source.Archive{Fallback: cmp.Or[source.Opener](options.Files, source.Library{Builtin: rulesets.Files})}
	}
	var diags diag.List
	merged := layers.Load(files, Builtin(), name, options.With, &diags)
	if merged == nil {
		return nil, diags.Sorted()
	}
	tactics := map[string]source.Span{}
	for choice, text := range options.Choose {
		tactics[names.Loose(choice)] = source.Argument("--choose "+choice, text).Whole()
	}
	checker := check.Check(merged, tactics, &diags)
	diags = diags.Sorted()
	return loaded.New(loaded.Parts{
		Program: checker.Program, Diagnostics: diags, Files: files, Name: name, With: options.With, Tactics: len(tactics) > 0,
		Command: checker.Command,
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
