package interp

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
)

// A Difference is one way in which two rulesets differ. A side that lacks it is empty,
// and the two are alike if it is rewritten in a way that is too long to give.
type Difference struct {
	// Kind and Name are those of the declaration.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Part is a row's key, a modifier's label or a field's name, and is empty for the whole.
	Part   string `json:"part,omitempty"`
	First  string `json:"first"`
	Second string `json:"second"`
}

// Differences lists the settings, words, fields, rows, modifier lines and other rules in which two games' rules differ.
// What is written alike in both is left out, even if it shows a setting that differs.
func Differences(first, second *Game) []Difference {
	differences := []Difference{}
	for _, pair := range pairs.Match(first.declarations(), second.declarations(), func(c declaration) string { return c.key }) {
		a, b := pair[0], pair[1]
		if a.kind == b.kind && a.code == b.code {
			continue
		}
		d := Difference{Kind: cmp.Or(b.kind, a.kind), Name: cmp.Or(b.name, a.name), First: a.summary, Second: b.summary}
		if parts := d.inParts(a.parts, b.parts); a.kind == b.kind && len(parts) > 0 {
			differences = append(differences, parts...)
		} else {
			differences = append(differences, d)
		}
	}
	return differences
}

func (d Difference) inParts(first, second []part) (differences []Difference) {
	for _, pair := range pairs.Match(notIn(first, second), notIn(second, first), func(p part) string { return names.Fold(p.label) }) {
		if a, b := pair[0], pair[1]; a.text != b.text || a.code != b.code {
			differences = append(differences, d.between(a, b))
		}
	}
	return differences
}

// notIn returns the parts that are not written just so among the others.
func notIn(parts, others []part) []part {
	written := map[string]bool{}
	for _, p := range others {
		written[p.written] = p.written != ""
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return written[p.written] })
}

func (d Difference) between(a, b part) Difference {
	d.Part, d.First, d.Second = cmp.Or(b.label, a.label), a.text, b.text
	if a.text != "" && b.text != "" && a.code != b.code {
		d.First, d.Second = strings.TrimSpace(a.text+" "+a.code), strings.TrimSpace(b.text+" "+b.code)
	}
	return d
}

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

func (g *Game) declarations() []declaration {
	charts := map[string]Chart{}
	for _, c := range g.Charts() {
		charts[c.Name] = c
	}
	var all []declaration
	for _, e := range g.Catalog(View{}) {
		c := declaration{key: e.Kind + " " + names.Fold(e.Name), kind: e.Kind, name: e.Name, summary: e.Kind, code: code(e.Text)}
		switch chart, charted := charts[e.Name]; {
		case e.Kind == "setting":
			c.summary, c.code = cmp.Or(e.Value, "none"), e.Value
		case e.Kind == "words":
			c.summary, c.code = e.Value, e.Value
			for word := range strings.SplitSeq(e.Value, ", ") {
				c.parts = append(c.parts, part{label: word, text: word})
			}
		case e.Kind == "record":
			for _, field := range e.Params {
				c.parts = append(c.parts, part{label: field.Name, text: strings.TrimSuffix(field.Type+" = "+field.Default, " = ")})
			}
		case e.Kind == "state" || e.Kind == "input" || e.Kind == "question":
		case !e.IsRule():
			continue
		case charted:
			c.key, c.parts = names.Fold(e.Name), g.chartParts(chart)
		default:
			c.key, c.summary = names.Fold(e.Name), cmp.Or(oneLine(g.rule(e.Name)), c.summary)
		}
		all = append(all, c)
	}
	return all
}

// oneLine returns a formula as it is written.
func oneLine(f *ir.Func) string {
	if f.Kind != ir.FormulaKind {
		return ""
	}
	return strings.Join(strings.Fields(f.Body.Span.Text()), " ")
}

// code returns a declaration less its layout and its comment lines.
func code(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") })
	return strings.TrimPrefix(strings.Join(strings.Fields(names.Fold(strings.Join(lines, " "))), " "), "replace ")
}

func (g *Game) chartParts(c Chart) []part {
	rule := g.rule(c.Name)
	parts := []part{{label: "(on)", text: c.On}, {label: "(across)", text: c.Across}, {label: "(note)", text: c.Note}}
	if c.Across != "" {
		parts = append(parts, part{label: "(columns)", text: strings.Join(c.Headings[1:], ", ")})
	}
	written := g.writtenRows(rule.Chart)
	if chart := rule.Chart; chart != nil {
		parts[0].written = "on " + chart.Down.On.Span.Text()
		if chart.Across != nil {
			parts[1].written = "across " + chart.Across.On.Span.Text()
		}
	}
	for i, row := range c.Rows {
		p := part{label: row.Cells[0], text: cmp.Or(strings.Join(row.Cells[1:], ", "), "a rung")}
		if rule.Chart != nil {
			p.written = written[i]
		} else if rule.Modifiers != nil {
			line := rule.Modifiers.Lines[i]
			if line.Per != nil {
				p.code = "per " + line.Per.Span.Text() + " "
			}
			if line.When != nil {
				p.code += "when " + line.When.Span.Text()
			}
			p.written = line.Label.Span.Text() + "|" + line.Amount.Span.Text() + "|" + p.code
		} else if rule.Arrival != nil {
			p.label = strings.TrimSpace(c.Headings[0] + " " + p.label)
		}
		parts = append(parts, p)
	}
	return parts
}

// writtenRows returns the source of each row that a Chart of it shows.
func (g *Game) writtenRows(chart *ir.Chart) (rows []string) {
	if chart == nil {
		return nil
	}
	w := g.wording()
	labels := w.keys(chart.Down)
	for _, i := range w.keyOrder(chart.Down) {
		if labels[i] != "" {
			cells := names.Of(chart.Cells[i], func(n *ir.Node) string { return n.Span.Text() })
			rows = append(rows, chart.Down.Keys[i].Span.Text()+"|"+strings.Join(cells, "|"))
		}
	}
	return rows
}
