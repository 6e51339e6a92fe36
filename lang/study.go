package lang

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/check"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// loadStudied loads a file for an editor, and fills in the study of it.
func loadStudied(ctx context.Context, name string, files *source.Archive, study *loaded.Study) (*Rules, Diagnostics) {
	var diags diag.List
	outline := &syntax.Outline{Cursor: study.Cursor}
	merged := layers.LoadOutlined(ctx, files, builtin(), name, outline, &diags)
	if merged == nil {
		return nil, diags.Sorted()
	}
	study.Main = merged.Main.Source
	study.Incomplete = merged.Incomplete
	study.Lexemes = outline.Lexemes
	study.Links = links(merged.Main.File)
	checker := check.CheckFor(&check.Editor{Study: study, Spot: outline.Spot, Rulesets: builtin().Names}, merged, &diags)
	diags = diags.Sorted()
	return loaded.New(loaded.Parts{
		Program: checker.Program, Diagnostics: diags, Files: files, Name: name, Command: checker.Command,
	}), diags
}

func links(file *syntax.File) (list []loaded.Link) {
	add := func(path syntax.Path, kind source.Kind) {
		list = append(list, loaded.Link{Span: path.Span, Name: path.Text, Kind: kind})
	}
	for _, base := range file.Extends {
		add(base, source.Rules)
	}
	for _, use := range file.Uses {
		add(use.Rules, source.Rules)
	}
	if file.Sample != nil {
		add(*file.Sample, source.Scenario)
	}
	return list
}
