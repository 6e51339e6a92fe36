package sheet

import (
	"fmt"
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
)

// A procedure cannot be put into words, so a sheet has only its comment to go on. This file gives
// those comments, and tells the author where one is missing.

const addComment = "Say what it does, in the players' words, on a line that starts with # just above it."

func firstParagraph(help string) string {
	first, _, _ := strings.Cut(help, "\n")
	return first
}

// replaces reports whether a variant wrote a rule in place of another.
func (w *wording) replaces(rule *ir.Func) bool {
	return w.inVariant(rule.Span) && len(w.written(rule).FormerNames) > 0
}

// command adds a command to a sheet, if there is anything to say of it.
func (w *wording) command(sheet *Sheet, rule *ir.Func) {
	row := Row{Cells: []string{rule.Title, firstParagraph(rule.Help)}, Changed: w.inVariant(rule.Span)}
	switch {
	case rule.Help != "" && row.Changed:
		row.Cells[1] = strings.ReplaceAll(rule.Help, "\n", " ") // any part of it may tell the change
	case w.replaces(rule):
		row.Cells[1] = w.unexplained(sheet, rule)
	case rule.Help == "":
		return
	}
	if rule.Help != "" {
		row.Cells[1] = names.Spaced(row.Cells[1]) // it may name the command's values
	}
	sheet.Commands = append(sheet.Commands, row)
}

// warnOfBareCommands gives one warning for all the commands that were left off.
func (w *wording) warnOfBareCommands(sheet *Sheet) {
	var bare []*ir.Func
	for _, rule := range w.Program.Rules {
		if rule.Part == w.part && rule.IsCommand() && rule.Help == "" && !w.replaces(rule) {
			bare = append(bare, rule)
		}
	}
	if len(bare) == 0 {
		return
	}
	warning := diag.NoComment.Warnf(bare[0].Span, "the command %s has no comment, so it is left off the sheet",
		bare[0].Name).Advise(addComment)
	if others := names.Of(bare[1:], func(f *ir.Func) string { return f.Name }); len(others) > 0 {
		warning.Hintf("%s Do the same for %s.", addComment, names.Join(others, "and"))
	}
	sheet.Warnings.Add(warning)
}

// unexplained warns of a replacement that has no comment. It returns what can be said without one:
// the rule that no longer holds, and where to read the one that does.
func (w *wording) unexplained(sheet *Sheet, rule *ir.Func) string {
	sheet.Warnings.Add(diag.NoComment.Warnf(rule.Span,
		"this replacement has no comment, so the sheet cannot say how %s has changed", rule.Name).Advise(addComment))
	text := fmt.Sprintf("Play this as %s has it, at line %d.", filepath.Base(rule.Span.File.Name), rule.Span.Line())
	if former := firstParagraph(w.written(rule).FormerHelp); former != "" {
		text += " It replaces: “" + former + "”"
	}
	return text
}
