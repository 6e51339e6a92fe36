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

// makeScenario copies the base's sample, or makes one up. A variant's sample beats its `set`
// lines, so the copy gives no setting that a `set` line could.
func (b *builder) makeScenario() error {
	b.data = []File{{Path: b.stem + ".yaml"}}
	entries, comment, err := b.sampleEntries()
	if err != nil {
		return err
	}
	text, err := layOut(entries)
	b.data[0].Text = b.scenarioHeader() + strings.TrimPrefix(comment+"\n", "\n") + text
	return err
}

// sampleEntries returns the keys and values of the variant's scenario, and the comment to go above them.
func (b *builder) sampleEntries() (entries []*yaml.Node, comment string, err error) {
	if b.base.Sample != nil {
		return b.copySample(b.base.Sample, "")
	}
	sampled := b.base.SampledParts()
	for _, part := range sampled {
		copies, _, err := b.copySample(part.Sample, part.Name)
		if err != nil {
			return nil, "", err
		}
		if len(copies) > 0 {
			key := &yaml.Node{Kind: yaml.ScalarNode, Value: part.Name}
			entries = append(entries, key, &yaml.Node{Kind: yaml.MappingNode, Content: copies})
		}
	}
	if len(sampled) == 0 {
		entries = b.madeUp()
	}
	return entries, "", nil
}

// copySample reads the sample of a part, or with "" that of the whole game.
func (b *builder) copySample(named *ir.Reference, part string) (entries []*yaml.Node, comment string, err error) {
	sample, err := b.library.Open(named.Span.File, named.Name, source.Scenario)
	var document yaml.Node
	if err == nil {
		err = yaml.Unmarshal([]byte(asYAML(sample)), &document)
	}
	if err != nil {
		return nil, "", diag.SampleNotCopied.Errorf(named.Span, "cannot copy %s: %s", named.Name, err)
	}
	if len(document.Content) > 0 {
		entries = b.copied(document.Content[0].Content, sample, named, part)
	}
	return entries, document.HeadComment, nil
}

func (b *builder) scenarioHeader() string {
	return "# The scenario of " + b.name() + ".rules. A setting given here would beat its `set` line there.\n"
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
func (b *builder) copied(entries []*yaml.Node, sample *source.File, named *ir.Reference, part string) []*yaml.Node {
	var copies []*yaml.Node
	for entry := range slices.Chunk(entries, 2) {
		g := b.base.Global(names.Full(part, entry[0].Value))
		if g != nil && g.Kind == ir.Setting && b.leavesScenario(g, entry[1], named) {
			continue
		}
		for _, n := range entry {
			walk(n, func(n *yaml.Node) {
				if isJSON(sample) {
					n.Style = 0
				}
				b.copyRoster(n, sample)
			})
		}
		copies = append(copies, entry...)
	}
	return copies
}

// leavesScenario decides where a setting that the sample gives is to be given.
func (b *builder) leavesScenario(g *ir.Global, given *yaml.Node, sample *ir.Reference) bool {
	_, plain := value.Literal(b.settings[g.Name])
	shared := false
	walk(given, func(n *yaml.Node) { shared = shared || n.Anchor != "" })
	switch {
	case b.base.Layer(g.Span.File) > b.base.Layer(sample.Span.File): // a later `set` already beats it
		b.kept[g] = shared
	case plain && !shared:
		b.moved[g] = true
	default:
		b.kept[g] = true
	}
	return !b.kept[g]
}

// copyRoster gives the variant its own copy of a spreadsheet, if n names one.
func (b *builder) copyRoster(n *yaml.Node, sample *source.File) {
	if n.Kind != yaml.ScalarNode || !source.Roster.Fits(n.Value) {
		return
	}
	roster, err := b.library.Open(sample, n.Value, source.Roster)
	if err != nil {
		return // the base passed its check, so this is only text
	}
	file := File{b.stem + "_" + path.Base(filepath.ToSlash(roster.Name)), roster.Text}
	if source.IsWorkbook(roster.Name) {
		file.Text = string(roster.Form.Workbook)
	}
	if slices.ContainsFunc(b.data, func(f File) bool { return strings.EqualFold(f.Path, file.Path) }) {
		file.Path = fmt.Sprintf("%s_%d%s", b.stem, len(b.data), filepath.Ext(file.Path))
	}
	b.data = append(b.data, file)
	n.Value = filepath.Base(file.Path)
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
			return "", diag.SampleNotCopied.Problem("cannot copy %s from the sample: %s", entry[0].Value, err)
		}
		if strings.Count(part.String(), "\n") > 1 {
			text.WriteString("\n")
		}
		text.WriteString(part.String())
	}
	return text.String(), nil
}

func mustBeGiven(g *ir.Global) bool { return g.Kind == ir.Input && g.Init == nil }

func (b *builder) needsInputs() bool { return slices.ContainsFunc(b.base.Globals, mustBeGiven) }

// madeUp returns the least scenario that the base will take.
func (b *builder) madeUp() []*yaml.Node {
	var entries []*yaml.Node
	if b.base.Global("title") == nil {
		entries = append(entries, scalar("title"), scalar(names.Label(b.name())))
	}
	for _, g := range b.base.Globals {
		if mustBeGiven(g) {
			entries = append(entries, scalar(g.Name), b.invent(g.Type, g.Name, nil))
		}
	}
	return entries
}

// invent makes up a value of some type. Within lists the records that it is part of.
func (b *builder) invent(t *value.Type, name string, within []*value.Record) *yaml.Node {
	switch {
	case t.Kind == value.ListKind && within != nil:
		return &yaml.Node{Kind: yaml.SequenceNode}
	case t.Kind == value.ListKind:
		return &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{b.invent(t.Item, name, nil)}}
	case t.Kind == value.TextKind:
		return scalar(names.Label(name) + " 1")
	case t.Kind != value.RecordKind:
		return scalar(placeholder(t))
	case slices.Contains(within, t.Record) || within != nil && b.isListed(t.Record):
		return scalar(names.Label(t.Record.Bare()) + " 1")
	}
	record := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, field := range t.Record.Fields {
		about := field.Name
		if field == t.Record.NameField() {
			about = t.Record.Name
		} else if b.base.Defaults[field] != nil {
			continue
		}
		invented := b.invent(field.Type, about, append(within, t.Record))
		record.Content = append(record.Content, scalar(field.Name), invented)
	}
	return record
}

// isListed reports whether a made-up scenario has a list with one such record, to be known by its name.
func (b *builder) isListed(kind *value.Record) bool {
	return kind.NameField() != nil && slices.ContainsFunc(b.base.Globals, func(g *ir.Global) bool {
		return mustBeGiven(g) && g.Type.Item != nil && g.Type.Item.Record == kind
	})
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }
