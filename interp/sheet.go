package interp

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A Sheet is what a player needs on paper. It is made from the merged rules, so it cannot disagree
// with them, and shows no input or state, so it gives no secret away.
type Sheet struct {
	Title string
	// About is the first paragraph of the ruleset's help.
	About string
	// Charts are in the order of declaration. Those with no rows are formulas and procedures that come with a note.
	Charts []Chart
	// Settings has a row for each titled setting that the charts do not fill in: its title, then its value.
	Settings []Row
}

// Sheet lays the rules out for a player.
func (g *Game) Sheet() Sheet {
	w := g.wording()
	about, _, _ := strings.Cut(g.program.Help, "\n")
	sheet := Sheet{Title: cmp.Or(g.program.Title, names.Label(g.program.Name), "Quick reference"), About: about, Settings: w.settings()}
	var others []string
	for _, rule := range g.program.Rules {
		c, shown := w.chart(rule)
		switch {
		case !shown && rule.Title == "" && rule.Help != "" && w.inVariant(rule.Span):
			others = append(others, rule.Help) // its name would mean nothing to a player
		case !shown:
			shown = w.note(&c, rule)
		case rule.Modifiers != nil:
			w.dropIdle(&c, rule.Modifiers)
		case rule.Chart != nil && w.goesWithoutSaying(rule):
			c.On, c.Thrown = "", false
		}
		if shown {
			sheet.Charts = append(sheet.Charts, c)
		}
	}
	if len(others) > 0 {
		sheet.Charts = append(sheet.Charts, Chart{Title: "Other rules of the variant", Help: strings.Join(others, "\n"), Changed: true})
	}
	return sheet
}

// goesWithoutSaying reports whether a table's heading or help tells a player more than the words for what it looks up.
func (w *wording) goesWithoutSaying(table *ir.Func) bool {
	on := table.Chart.Down.On
	_, plain := w.plain(on)
	return on.Op == ir.GetLocal && len(table.Chart.Headings) > 0 || !plain && table.Help != ""
}

// note words a formula or a procedure, and reports whether it belongs on a sheet: a formula with
// a title and help does, and so does whatever a variant replaces or explains.
func (w *wording) note(c *Chart, rule *ir.Func) bool {
	const longest = 120
	declared := w.written(rule).Spans[0]
	c.Changed = w.inVariant(declared)
	replaces := strings.HasPrefix(names.Fold(declared.Text()), "replace")
	formula, explained := rule.Kind == ir.FormulaKind, rule.Help != ""
	if !(formula && explained && rule.Title != "" || c.Changed && (explained || replaces)) {
		return false
	}
	if formula {
		if text, plain := w.plain(rule.Body); plain && len(text) <= longest {
			c.Note, c.Changed = heading(text), c.Changed || w.varied(rule.Body)
		}
	}
	if !explained && c.Note == "" {
		c.Note = "The variant has its own rule for this."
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
	if c.Rows = rows; len(rows) == 0 {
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
	return test.Op == ir.If && w.never(test.Args[2], depth) && (w.never(test.Args[0], depth) || w.never(test.Args[1], depth))
}

func (w *wording) settings() (rows []Row) {
	filledIn := w.filledIn()
	for _, global := range w.program.Globals {
		if global.Kind != ir.Setting || global.Title == "" || filledIn[global] || !w.start.Known[global.Index] {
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
	for _, rule := range slices.Concat(w.program.Rules, w.program.Beneath) {
		if rule.Kind == ir.FormulaKind || rule.Kind == ir.ProcedureKind {
			noteGlobals(elsewhere, rule.Body)
			continue
		}
		noteGlobals(shown, rule.Body)
		if a := rule.Arrival; a != nil {
			noteGlobals(shown, a.On, a.Needs, a.Eases, a.Best, a.From, a.Certain)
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
