package sheet

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A declaration is cut into the parts that are compared one by one.
type declaration struct {
	key, kind, name string
	summary         string
	parts           []part
	code            string // equal only if the declarations are
}

type part struct {
	label, text string
	code        string // what else tells two alike ones apart
	written     string // its source, if it is a row or a modifier
}

// declarations returns all that is compared: the globals, the rules, the questions, the words and the records.
func (r Rules) declarations() []declaration {
	w := r.wording()
	declare := r.declarer()
	var all []declaration
	for _, global := range r.Program.Globals {
		d := declare(string(global.Kind), global.Name)
		if global.Kind == ir.Setting { // it is its value that counts, wherever that was given
			d.code = w.startingValue(global)
			d.summary = cmp.Or(d.code, "none")
		}
		all = append(all, d)
	}
	for _, rule := range r.Program.Rules {
		d := declare(string(rule.Kind), rule.Name)
		d.key = names.Fold(rule.Name) // a variant may replace it with a rule of another kind
		d.summary = cmp.Or(oneLine(rule), d.summary)
		d.parts = w.ruleParts(rule)
		all = append(all, d)
	}
	for _, question := range r.Program.Questions {
		all = append(all, declare("question", question.Name))
	}
	for _, t := range r.Program.Words {
		d := declare("words", t.String())
		d.code = strings.Join(t.Words.Words, ", ")
		d.summary = d.code
		for _, word := range t.Words.Words {
			d.parts = append(d.parts, part{label: word, text: word})
		}
		all = append(all, d)
	}
	for _, t := range r.Program.Records {
		d := declare("record", t.String())
		for _, field := range t.Record.Fields {
			d.parts = append(d.parts, w.fieldPart(field))
		}
		all = append(all, d)
	}
	return all
}

// declarer returns a function that makes a declaration with no parts, which is compared by its source.
func (r Rules) declarer() func(kind, name string) declaration {
	written := map[[2]string][]source.Span{}
	for _, d := range r.Program.Written {
		written[[2]string{d.Keyword, d.Name}] = d.Spans
	}
	return func(kind, name string) declaration {
		text := strings.Join(names.Of(written[[2]string{kind, name}], source.Span.Text), "\n")
		return declaration{key: kind + " " + names.Fold(name), kind: kind, name: name, summary: kind, code: code(text)}
	}
}

// code returns a declaration less its layout and its comment lines.
func code(text string) string {
	var fields []string
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			fields = append(fields, strings.Fields(names.Fold(line))...)
		}
	}
	return strings.TrimPrefix(strings.Join(fields, " "), "replace ")
}

// oneLine returns a formula as it is written, or the faces of a die.
func oneLine(f *ir.Func) string {
	if f.Kind == ir.DieKind {
		return strings.Join(ops.FacesOf(f.Body), ", ")
	}
	if f.Kind != ir.FormulaKind {
		return ""
	}
	return strings.Join(strings.Fields(f.Body.Span.Text()), " ")
}

func (w *wording) startingValue(global *ir.Global) string {
	if !w.Start.Known[global.Index] {
		return ""
	}
	return scenario.Typeable(w.world.Heap, global.Type, w.world.Globals[global.Index])
}

// fieldPart gives a field's type, and its default if it has one.
func (w *wording) fieldPart(field *value.Field) part {
	p := part{label: field.Name, text: field.Type.String()}
	fallback := w.Program.Defaults[field]
	if fallback == nil {
		return p
	}
	v, err := w.compiler.Eval(fallback, &w.world, w.MaxSteps)
	if err != nil {
		return p
	}
	if text := scenario.Typeable(w.world.Heap, field.Type, v); text != "" {
		p.text += " = " + text
	}
	return p
}

// ruleParts cuts a rule into what stands over its chart, and the chart's rows. A rule with no chart has none.
func (w *wording) ruleParts(rule *ir.Func) []part {
	c, charted := w.chart(rule)
	if !charted {
		return nil
	}
	rows := make([]part, len(c.Rows))
	for i, row := range c.Rows {
		rows[i] = part{label: row.Cells[0], text: cmp.Or(strings.Join(row.Cells[1:], ", "), "a rung")}
	}
	switch {
	case rule.Chart != nil:
		w.addRowSources(rows, rule.Chart)
	case rule.Modifiers != nil:
		addModifierSources(rows, rule.Modifiers)
	default: // an arrival's "3" means little without its heading
		for i := range rows {
			rows[i].label = strings.TrimSpace(c.Headings[0] + " " + rows[i].label)
		}
	}
	return append(headParts(c, rule.Chart), rows...)
}

// headParts returns what stands over a chart's rows. Table is nil unless it is a table or a ladder.
func headParts(c Chart, table *ir.Chart) []part {
	on := part{label: "(on)", text: c.On}
	across := part{label: "(across)", text: c.Across}
	if table != nil && table.Down.Picking == ir.ByKey {
		on.written = "on " + table.Down.On.Span.Text()
	}
	if table != nil && table.Across != nil {
		across.written = "across " + table.Across.On.Span.Text()
	}
	parts := []part{on, across, {label: "(note)", text: c.Note}}
	if c.Across != "" {
		parts = append(parts, part{label: "(columns)", text: strings.Join(c.Headings[1:], ", ")})
	}
	return parts
}

func (w *wording) addRowSources(rows []part, table *ir.Chart) {
	for row, i := range w.shownKeys(table.Down, w.keys(table.Down)) {
		cells := names.Of(table.Cells[i], func(n *ir.Node) string { return n.Span.Text() })
		for _, column := range table.Effects {
			cells = append(cells, w.effect(column.Steps[i]))
		}
		key := table.Down.Keys[i]
		rows[row].written = key.Span.Text() + "|" + strings.Join(cells, "|")
		if table.Down.Picking.SharesDie() { // its faces move with every row above, so it goes by its first result
			results := slices.Concat(names.Of(table.Cells[i], w.cell), cells[len(table.Cells[i]):])
			rows[row].label = results[0]
			results[0] = "weight " + w.phrase(key.Weight)
			rows[row].text = strings.Join(results, ", ")
		}
	}
}

func addModifierSources(rows []part, m *ir.Modifiers) {
	for i, line := range m.Lines {
		p := &rows[i]
		if line.Per != nil {
			p.code = "per " + line.Per.Span.Text() + " "
		}
		if line.When != nil {
			p.code += "when " + line.When.Span.Text()
		}
		p.written = line.Label.Span.Text() + "|" + line.Amount.Span.Text() + "|" + p.code
	}
}
