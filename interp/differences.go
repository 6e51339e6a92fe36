package interp

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
)

// A Difference is one way in which two rulesets differ. A side that lacks it is empty.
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
func Differences(first, second *Game) []Difference {
	ours, theirs := first.declarations(), second.declarations()
	differences := []Difference{}
	for _, pair := range pairs.Match(ours, theirs, func(c declaration) string { return c.key }) {
		a, b := pair[0], pair[1]
		d := Difference{Kind: cmp.Or(b.kind, a.kind), Name: cmp.Or(b.name, a.name)}
		before := len(differences)
		for _, part := range pairs.Match(a.parts, b.parts, func(p part) string { return names.Fold(p.label) }) {
			if a.kind != "" && b.kind != "" && (part[0].text != part[1].text || part[0].code != part[1].code) {
				differences = append(differences, d.between(part[0], part[1]))
			}
		}
		if a.kind != b.kind || len(differences) == before && a.code != b.code {
			differences = append(differences[:before], d.whole(a, b))
		}
	}
	return differences
}

func (d Difference) between(a, b part) Difference {
	d.Part, d.First, d.Second = cmp.Or(b.label, a.label), a.text, b.text
	if a.text == b.text {
		d.First, d.Second = a.text+" "+a.code, b.text+" "+b.code
	}
	return d
}

func (d Difference) whole(a, b declaration) Difference {
	d.First, d.Second = a.summary, b.summary
	if a.summary == b.summary {
		d.First, d.Second = "one version", "another"
	}
	return d
}

// A declaration is cut into the parts that are compared one by one.
type declaration struct {
	key, kind, name string
	summary         string
	parts           []part
	code            string // of a rule that has no parts
}

type part struct {
	label, text string
	code        string // what else tells two alike ones apart
}

func (g *Game) declarations() []declaration {
	charts := map[string]Chart{}
	for _, c := range g.Charts() {
		charts[c.Name] = c
	}
	var all []declaration
	for _, e := range g.Catalog() {
		c := declaration{key: e.Kind + " " + names.Fold(e.Name), kind: e.Kind, name: e.Name, summary: "a " + e.Kind}
		switch chart, charted := charts[e.Name]; {
		case e.Kind == "setting" || e.Kind == "words":
			c.summary = cmp.Or(e.Value, "none")
			c.parts = []part{{text: c.summary}}
		case e.Kind == "record":
			for _, field := range e.Params {
				c.parts = append(c.parts, part{label: field.Name, text: strings.TrimSuffix(field.Type+" = "+field.Default, " = ")})
			}
		case !e.IsRule():
			continue
		case charted:
			c.key, c.summary, c.parts = names.Fold(e.Name), "there", g.chartParts(chart)
		default:
			c.key, c.summary, c.code = names.Fold(e.Name), cmp.Or(oneLine(g.program.Rule(e.Name)), c.summary), code(e.Text)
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
	return names.Short(f.Body.Span.Text())
}

// code returns a declaration less its layout and its comment lines.
func code(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") })
	return strings.TrimPrefix(strings.Join(strings.Fields(names.Fold(strings.Join(lines, " "))), " "), "replace ")
}

func (g *Game) chartParts(c Chart) []part {
	rule := g.program.Rule(c.Name)
	parts := []part{{label: "(on)", text: c.On}, {label: "(across)", text: c.Across}, {label: "(note)", text: c.Note}}
	if c.Across != "" {
		parts = append(parts, part{label: "(columns)", text: strings.Join(c.Headings[1:], ", ")})
	}
	for i, row := range c.Rows {
		p := part{label: row.Cells[0], text: cmp.Or(strings.Join(row.Cells[1:], ", "), "a rung")}
		if rule.Modifiers != nil {
			line := rule.Modifiers.Lines[i]
			if line.Per != nil {
				p.code = "per " + line.Per.Span.Text() + " "
			}
			if line.When != nil {
				p.code += "when " + line.When.Span.Text()
			}
		} else if rule.Arrival != nil {
			p.label = strings.TrimSpace(c.Headings[0] + " " + p.label)
		}
		parts = append(parts, p)
	}
	return parts
}
