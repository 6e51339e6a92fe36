package starter

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// draftScenario copies the base's sample, or makes one up. A variant's sample beats its `set`
// lines, so the copy gives no setting that a `set` line could.
func (d *drafter) draftScenario() error {
	d.data = []File{{Path: d.stem + ".yaml"}}
	entries, comment := d.madeUp(), ""
	if named := d.base.Sample; named != nil {
		sample, err := d.library.Open(named.Span.File, named.Name, source.Scenario)
		var document yaml.Node
		if err == nil {
			err = yaml.Unmarshal([]byte(asYAML(sample)), &document)
		}
		if err != nil {
			return diag.Errorf(named.Span, "cannot copy %s: %s", named.Name, err)
		}
		if entries, comment = nil, document.HeadComment; len(document.Content) > 0 {
			entries = d.copied(document.Content[0].Content, sample)
		}
	}
	text, err := layOut(entries)
	header := fmt.Sprintf("# The scenario of %[1]s.rules. A setting given here would beat its `set` line there.\n", d.name())
	d.data[0].Text = header + strings.TrimPrefix(comment+"\n", "\n") + text
	return err
}

// asYAML returns a scenario's text without the one escape that JSON has and YAML lacks.
func asYAML(sample *source.File) string {
	if !isJSON(sample) {
		return sample.Text
	}
	return strings.NewReplacer(`\\`, `\\`, `\/`, "/").Replace(sample.Text)
}

func isJSON(sample *source.File) bool { return strings.EqualFold(filepath.Ext(sample.Name), ".json") }

// copied returns the keys and values of a sample that belong in the variant's own.
func (d *drafter) copied(entries []*yaml.Node, sample *source.File) []*yaml.Node {
	var copies []*yaml.Node
	for entry := range slices.Chunk(entries, 2) {
		if g := d.base.Global(entry[0].Value); g != nil && g.Kind == ir.Setting && d.leavesScenario(g, entry[1]) {
			continue
		}
		for _, n := range entry {
			walk(n, func(n *yaml.Node) {
				if isJSON(sample) {
					n.Style = 0
				}
				d.copyRoster(n, sample)
			})
		}
		copies = append(copies, entry...)
	}
	return copies
}

// leavesScenario decides where a setting that the sample gives is to be given.
func (d *drafter) leavesScenario(g *ir.Global, given *yaml.Node) bool {
	_, plain := value.Literal(d.settings[g.Name])
	shared := false
	walk(given, func(n *yaml.Node) { shared = shared || n.Anchor != "" })
	switch {
	case d.base.Layer(g.Span.File) > d.base.Layer(d.base.Sample.Span.File): // a later `set` already beats it
		d.kept[g] = shared
	case plain && !shared:
		d.moved[g] = true
	default:
		d.kept[g] = true
	}
	return !d.kept[g]
}

// copyRoster gives the variant its own copy of a spreadsheet, if n names one.
func (d *drafter) copyRoster(n *yaml.Node, sample *source.File) {
	if n.Kind != yaml.ScalarNode || !source.Roster.Fits(n.Value) {
		return
	}
	roster, err := d.library.Open(sample, n.Value, source.Roster)
	if err != nil {
		return // the base passed its check, so this is only text
	}
	file := File{d.stem + "_" + path.Base(filepath.ToSlash(roster.Name)), roster.Text}
	if slices.ContainsFunc(d.data, func(f File) bool { return strings.EqualFold(f.Path, file.Path) }) {
		file.Path = fmt.Sprintf("%s_%d%s", d.stem, len(d.data), filepath.Ext(file.Path))
	}
	d.data, n.Value = append(d.data, file), filepath.Base(file.Path)
}

func walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, child := range n.Content {
		walk(child, visit)
	}
}

// layOut writes keys and their values, with a blank line above each entry that takes several lines.
func layOut(entries []*yaml.Node) (string, error) {
	var text strings.Builder
	for entry := range slices.Chunk(entries, 2) {
		var part strings.Builder
		encoder := yaml.NewEncoder(&part)
		encoder.SetIndent(2)
		if err := encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: entry}); err != nil {
			return "", diag.Problem("cannot copy %s from the sample: %s", entry[0].Value, err)
		}
		if strings.Count(part.String(), "\n") > 1 {
			text.WriteString("\n")
		}
		text.WriteString(part.String())
	}
	return text.String(), nil
}

func mustBeGiven(g *ir.Global) bool { return g.Kind == ir.Input && g.Init == nil }

func (d *drafter) needsInputs() bool { return slices.ContainsFunc(d.base.Globals, mustBeGiven) }

// madeUp returns the least scenario that the base will take.
func (d *drafter) madeUp() []*yaml.Node {
	var entries []*yaml.Node
	if d.base.Global("title") == nil {
		entries = append(entries, scalar("title"), scalar(names.Label(d.name())))
	}
	for _, g := range d.base.Globals {
		if mustBeGiven(g) {
			entries = append(entries, scalar(g.Name), d.invent(g.Type, g.Name, nil))
		}
	}
	return entries
}

// invent makes up a value of some type. Within lists the records that it is part of.
func (d *drafter) invent(t *value.Type, name string, within []*value.Record) *yaml.Node {
	switch {
	case t.Kind == value.ListKind && within != nil:
		return &yaml.Node{Kind: yaml.SequenceNode}
	case t.Kind == value.ListKind:
		return &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{d.invent(t.Item, name, nil)}}
	case t.Kind == value.TextKind:
		return scalar(names.Label(name) + " 1")
	case t.Kind != value.RecordKind:
		return scalar(placeholder(t))
	case slices.Contains(within, t.Record) || within != nil && d.isListed(t.Record):
		return scalar(names.Label(t.Record.Name) + " 1")
	}
	record := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, field := range t.Record.Fields {
		if field == t.Record.NameField() {
			record.Content = append(record.Content, scalar(field.Name), d.invent(field.Type, t.Record.Name, append(within, t.Record)))
		} else if d.base.Defaults[field] == nil {
			record.Content = append(record.Content, scalar(field.Name), d.invent(field.Type, field.Name, append(within, t.Record)))
		}
	}
	return record
}

// isListed reports whether a made-up scenario has a list with one such record, to be known by its name.
func (d *drafter) isListed(kind *value.Record) bool {
	return kind.NameField() != nil && slices.ContainsFunc(d.base.Globals, func(g *ir.Global) bool {
		return mustBeGiven(g) && g.Type.Item != nil && g.Type.Item.Record == kind
	})
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }
