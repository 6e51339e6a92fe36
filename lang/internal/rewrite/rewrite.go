// Package rewrite turns an edit on the sheet into a change to the text of a rule file.
//
// An edit to a chart is first made to its rows, which gives the chart that is meant. The ways to write that are then
// offered from the smallest up: an amendment of the rows that must be named, one of all that differ from the base,
// and a replacement. The caller loads each until one gives that chart, so what an amendment means is not written
// here a second time. Putting something back is just an edit after which less differs.
package rewrite

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A Writer changes the main file of a ruleset. It implements worksheet.Writer.
type Writer struct{ Rules *layers.Rules }

func (w Writer) file() *source.File { return w.Rules.Main.Source }

// own returns the main file's declarations of a name.
func (w Writer) own(def *layers.Def) (decls []*syntax.Decl) {
	for _, d := range w.Rules.Main.Decls {
		if slices.Contains(def.Written, d.Span) {
			decls = append(decls, d)
		}
	}
	return decls
}

// Attempts implements worksheet.Writer.
func (w Writer) Attempts(sheet *worksheet.Sheet, edit worksheet.Edit) ([]worksheet.Attempt, error) {
	edit.Typed = oneLine(edit.Typed)
	edit.Cells = names.Of(edit.Cells, oneLine)
	if setting := sheet.Setting(edit.Setting); setting != nil {
		return w.settingAttempts(setting, edit)
	}
	chart := sheet.Chart(edit.Chart)
	if chart == nil {
		return nil, gone()
	}
	d := newDraft(chart)
	if err := d.apply(edit); err != nil {
		return nil, err
	}
	var attempts []worksheet.Attempt
	for _, text := range slices.Compact(w.chartTexts(d)) {
		attempts = append(attempts, worksheet.Attempt{File: w.file(), Text: text, Holds: d.isIn})
	}
	return attempts, nil
}

func gone() error {
	return diag.NothingToChange.Problem("that is no longer on the sheet").Hintf("Look at the sheet, and try again.")
}

func oneLine(typed string) string {
	return strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return r < ' ' || source.IsSpace(r) }), " ")
}

// Baselines implements worksheet.Writer.
func (w Writer) Baselines(text string) []string {
	file := syntax.Parse((&source.File{Text: text}).InPart("", w.file().HasPart), new(diag.List))
	var cuts splices
	for _, d := range file.Decls {
		if d.Mode != syntax.Declare || d.Keyword == "example" {
			cuts.replace(d.Span, "")
		}
	}
	texts := []string{strings.TrimSpace(cuts.apply(text)) + "\n"}
	if len(file.Extends)+len(file.Uses) == 0 {
		return texts
	}
	head := "ruleset baseline"
	if len(file.Extends) > 0 {
		bases := names.Of(file.Extends, func(p syntax.Path) string { return p.Span.Text() })
		head += " extends " + strings.Join(bases, ", ")
	}
	for _, use := range file.Uses {
		head += "\nuse " + use.Rules.Span.Text() + " as " + use.Name.Text
	}
	if file.Sample != nil {
		texts = append(texts, head+"\nsample "+file.Sample.Span.Text()+"\n")
	}
	return append(texts, head+"\n")
}
