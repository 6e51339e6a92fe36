// Package sheet puts rules into words for a player: as charts, as a quick reference, and as the
// differences between two rulesets.
//
// It works from the checked program and not from its source, so a variant's changes are already
// merged. Whatever the settings alone decide is worked out by the machine and shown as a value.
package sheet

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// Rules are a program with the values that its game starts with.
type Rules struct {
	Program  *ir.Program
	Start    *scenario.Setup
	MaxSteps int64
}

// A Sheet is what a player needs on paper. It is made from the merged rules, so it cannot disagree
// with them, and shows no input or state, so it gives no secret away.
type Sheet struct {
	// Part is the full name of the part that it is for, or is empty for the game itself.
	Part  string
	Title string
	// About is the first paragraph of the ruleset's help.
	About string
	// Charts are in the order of declaration.
	// Those with no rows are dice, and formulas and procedures with a note.
	Charts []Chart
	// Settings has a row for each titled setting that the charts do not fill in: its title, then its value.
	Settings []Row
	// Commands has a row for each command that has a comment: its title, then the comment's first paragraph.
	Commands []Row
	// Parts has a sheet for each part of the game that has anything to show. The rest is the game's own.
	Parts []Sheet
	// Warnings tell the author what the sheet could not explain, for want of a comment.
	Warnings diag.List
}

// Sheet lays the rules out for a player.
func (r Rules) Sheet() Sheet {
	sheet := r.sheetOf("", cmp.Or(r.Program.Title, names.Label(r.Program.Name), "Quick reference"), r.Program.Help)
	for _, part := range r.Program.Parts {
		its := r.sheetOf(part.Name, names.PartHeading(part.Name, part.Title), part.Help)
		sheet.Warnings = append(sheet.Warnings, its.Warnings...)
		its.Warnings = nil
		if len(its.Charts)+len(its.Settings)+len(its.Commands) > 0 {
			sheet.Parts = append(sheet.Parts, its)
		}
	}
	return sheet
}

// sheetOf lays out one part, or with "" what the game declares itself.
func (r Rules) sheetOf(part, title, help string) Sheet {
	w := r.wording()
	w.part = part
	sheet := Sheet{Part: part, Title: title, About: firstParagraph(help), Settings: w.settings()}
	var others []string
	for _, rule := range r.Program.Rules {
		if rule.Part != part {
			continue
		}
		c, shown := w.chart(rule)
		switch {
		case rule.Kind == ir.DieKind:
			c.Note = "Faces: " + oneLine(rule) + "."
			c.Changed = w.inVariant(rule.Span)
			shown = true
		case !shown && rule.IsCommand():
			w.command(&sheet, rule)
		case !shown && rule.Title == "" && rule.Help != "" && w.inVariant(rule.Span):
			others = append(others, rule.Help) // its name would mean nothing to a player
		case !shown:
			shown = w.note(&c, rule)
			if shown && c.Help == "" && c.Note == "" {
				c.Note = w.unexplained(&sheet, rule)
			}
		case rule.Modifiers != nil:
			w.dropIdle(&c, rule.Modifiers)
		case rule.Chart != nil && rule.Chart.Down.Picking == ir.ByKey && w.goesWithoutSaying(rule):
			c.On = ""
			c.Thrown = false
		}
		if shown {
			sheet.Charts = append(sheet.Charts, c)
		}
	}
	w.warnOfBareCommands(&sheet)
	if len(others) > 0 {
		rest := Chart{Title: "Other rules of the variant", Help: strings.Join(others, "\n"), Changed: true}
		sheet.Charts = append(sheet.Charts, rest)
	}
	return sheet
}

// goesWithoutSaying reports whether a table's heading or help says more than the words for what it looks up.
func (w *wording) goesWithoutSaying(table *ir.Func) bool {
	on := table.Chart.Down.On
	_, plain := w.plain(on)
	return on.Op == ir.GetLocal && len(table.Chart.Headings) > 0 || !plain && table.Help != ""
}

// note words a formula or a procedure, and reports whether it belongs on a sheet: a formula with
// a title and help does, and so does whatever a variant replaces or explains.
func (w *wording) note(c *Chart, rule *ir.Func) bool {
	const longest = 120
	c.Changed = w.inVariant(w.written(rule).Spans[0])
	replaces := w.replaces(rule)
	formula := rule.Kind == ir.FormulaKind
	explained := rule.Help != ""
	if !(formula && explained && rule.Title != "" || c.Changed && (explained || replaces)) {
		return false
	}
	if formula {
		if text, plain := w.plain(rule.Body); plain && len(text) <= longest {
			c.Note = heading(text)
			c.Changed = c.Changed || w.varied(rule.Body)
		}
	}
	return true
}

// dropIdle takes out the modifiers that the settings have switched off.
func (w *wording) dropIdle(c *Chart, m *ir.Modifiers) {
	var rows []Row
	for i, line := range m.Lines {
		if line.When == nil || !w.never(line.When, 0) {
			rows = append(rows, c.Rows[i])
		}
	}
	c.Rows = rows
	if len(rows) == 0 {
		c.Note = "None is in use."
	}
}

// never reports whether the settings alone make a condition fail, looking into `and`, `or` and small formulas.
func (w *wording) never(test *ir.Node, depth int) bool {
	if v, fixed := w.fixed(test); fixed {
		return v == value.Bool(false)
	}
	if body := spelt(test); body != nil && depth < deepestFormula {
		return w.never(body, depth+1)
	}
	if test.Op != ir.If {
		return false
	}
	// Both `and` and `or` are lowered to an If, which fails only if each of its ways does or is never taken.
	condition, then, otherwise := test.Args[0], test.Args[1], test.Args[2]
	return w.never(otherwise, depth) && (w.never(condition, depth) || w.never(then, depth))
}

func (w *wording) settings() (rows []Row) {
	filledIn, unused := w.filledIn(), w.unused()
	for _, global := range w.Program.Globals {
		if global.Part != w.part || global.Kind != ir.Setting || global.Title == "" || !w.Start.Known[global.Index] {
			continue
		}
		if filledIn[global] || unused[global] {
			continue
		}
		read := ir.At(global.Span).Node(ir.GetGlobal, global.Type)
		read.Global = global
		rows = append(rows, Row{Cells: []string{global.Title, w.phrase(read)}, Changed: w.restsOnVariant(read)})
	}
	return rows
}

// filledIn returns the settings whose values stand in a chart, and which no formula or procedure reads.
func (w *wording) filledIn() map[*ir.Global]bool {
	shown, elsewhere := map[*ir.Global]bool{}, map[*ir.Global]bool{}
	for _, rule := range slices.Concat(w.Program.Rules, w.Program.Beneath) {
		if rule.Kind == ir.FormulaKind || rule.Kind == ir.ProcedureKind {
			noteGlobals(elsewhere, rule.Body)
			continue
		}
		noteGlobals(shown, rule.Body)
		if a := rule.Arrival; a != nil {
			noteGlobals(shown, a.On, a.Needs, a.Eases, a.Best, a.From, a.Certain)
		}
		if rule.Chart != nil {
			noteSwitches(elsewhere, rule.Chart.Down)
		}
		if rule.Modifiers != nil {
			for _, line := range rule.Modifiers.Lines {
				noteGlobals(elsewhere, line.When, line.Per)
			}
		}
	}
	for global := range elsewhere {
		delete(shown, global)
	}
	return shown
}

// noteSwitches notes the settings that decide which rows of a `when` table are shown. Unlike
// a number in a condition, they leave no value to be seen.
func noteSwitches(into map[*ir.Global]bool, a *ir.Axis) {
	read := map[*ir.Global]bool{}
	for _, key := range a.Keys {
		noteGlobals(read, key.When)
	}
	for global := range read {
		if !global.Type.IsAmount() {
			into[global] = true
		}
	}
}

func noteGlobals(into map[*ir.Global]bool, nodes ...*ir.Node) {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		n.Walk(func(n *ir.Node) bool {
			if n.Op == ir.GetGlobal {
				into[n.Global] = true
			}
			return true
		})
	}
}
