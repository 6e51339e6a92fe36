package campaign

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A record is written out once, in the first list that holds it, and is named everywhere else. Twins are
// written as one mapping, since that is what makes them twins again, and where they are in lists of different
// names the later lists have aliases of it.

// YAML writes the armies as a scenario that needs no other file.
func (a *Armies) YAML() ([]byte, error) {
	w := &yamlWriter{
		directory: a.directory(),
		homes:     map[int64]*ir.Global{},
		written:   map[int64]bool{},
		mappings:  map[int64]*yaml.Node{},
	}
	w.findHomes()
	top := w.scenario()
	w.alias(top, map[*yaml.Node]bool{})
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(top); err != nil {
		return nil, err
	}
	return bytes.ReplaceAll(out.Bytes(), []byte(hardSpace), []byte(`\_`)), nil
}

// hardSpace is read as a plain one, unless it is escaped.
const hardSpace = "\u00a0"

type yamlWriter struct {
	*directory
	homes    map[int64]*ir.Global // where each record is written out; one with none is written where it is first met
	written  map[int64]bool
	mappings map[int64]*yaml.Node // by the first of each family
	anchors  int
}

// findHomes prefers a list to a single value, and either to a global that the scenario does not give.
func (w *yamlWriter) findHomes() {
	for _, suits := range []func(*ir.Global) bool{
		func(g *ir.Global) bool { return w.states(g) && g.Kind == ir.Input && g.Type.Item != nil },
		func(g *ir.Global) bool { return w.states(g) },
		func(g *ir.Global) bool { return writable(g.Type) },
	} {
		for _, g := range w.program.Globals {
			if !suits(g) {
				continue
			}
			held(w.world.Globals[g.Index], func(record value.Value) {
				if w.homes[record.N] == nil {
					w.homes[record.N] = g
				}
			})
		}
	}
}

// An offer is what one part would write under a key that other parts may share.
type offer struct {
	part, key string
	node      *yaml.Node // nil if it cannot be written
	needed    bool
}

func (w *yamlWriter) scenario() *yaml.Node {
	var offers []offer
	for _, g := range w.program.Globals {
		if g.Kind == ir.State {
			continue
		}
		o := offer{part: g.Part, key: g.Bare(), needed: w.states(g)}
		if o.needed {
			o.node = w.node(g.Type, w.world.Globals[g.Index], g)
			if len(o.node.Content) > 0 && o.node.Content[0].Kind == yaml.MappingNode {
				o.node.Style = 0 // a line to each record
			}
		}
		offers = append(offers, o)
	}
	top := &yaml.Node{Kind: yaml.MappingNode}
	if w.title != "" && !slices.ContainsFunc(offers, func(o offer) bool { return names.Loose(o.key) == "title" }) {
		top.Content = append(top.Content, plain("title"), text(w.title))
	}
	top.Content = append(top.Content, entries(offers)...)
	return top
}

// entries returns keys and values by turns. A key stands alone if every part that has it agrees on its
// value, and is otherwise given for each part that needs it.
func entries(offers []offer) (content []*yaml.Node) {
	byKey := map[string][]offer{}
	for _, o := range offers {
		byKey[names.Loose(o.key)] = append(byKey[names.Loose(o.key)], o)
	}
	for _, first := range offers {
		rivals := byKey[names.Loose(first.key)]
		delete(byKey, names.Loose(first.key))
		agreed := !slices.ContainsFunc(rivals, func(o offer) bool { return !alike(o.node, first.node) })
		for _, o := range rivals {
			if o.needed && agreed {
				content = append(content, plain(o.key), o.node)
				break
			}
			if o.needed {
				content = append(content, plain(names.Full(o.part, o.key)), o.node)
			}
		}
	}
	return content
}

// alike reports whether two nodes say the same. Each mapping is a record of its own.
func alike(a, b *yaml.Node) bool {
	if a == b || a == nil || b == nil || a.Kind == yaml.MappingNode {
		return a == b
	}
	return a.Kind == b.Kind && a.Value == b.Value && slices.EqualFunc(a.Content, b.Content, alike)
}

// node writes a value of a global or, with nil, of a field.
func (w *yamlWriter) node(t *value.Type, v value.Value, in *ir.Global) *yaml.Node {
	switch t.Kind {
	case value.ListKind:
		list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range v.Items() {
			list.Content = append(list.Content, w.node(t.Item, item, in))
		}
		return list
	case value.RecordKind:
		if w.written[v.N] || w.homes[v.N] != in {
			return text(w.nameOf(v))
		}
		w.written[v.N] = true
		return w.mapping(w.family(v))
	case value.TextKind, value.WordKind:
		return text(spell(t, v))
	}
	return plain(spell(t, v))
}

func (w *yamlWriter) mapping(family []value.Value) *yaml.Node {
	if n := w.mappings[family[0].N]; n != nil {
		return n
	}
	n := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	w.mappings[family[0].N] = n
	var offers []offer
	for _, record := range family {
		kind := w.kindOf(record)
		for _, f := range kind.Fields {
			o := offer{part: kind.Part, key: f.Name, needed: w.needs(record, f)}
			if o.needed || writable(f.Type) && f.Type.Record == nil && f.Type.Item == nil {
				o.node = w.node(f.Type, w.world.Heap.Get(record, f), nil)
			}
			offers = append(offers, o)
		}
	}
	n.Content = entries(offers)
	return n
}

// alias puts an alias in place of each mapping that has been met before.
func (w *yamlWriter) alias(n *yaml.Node, met map[*yaml.Node]bool) {
	for i, child := range n.Content {
		if !met[child] {
			met[child] = child.Kind == yaml.MappingNode
			w.alias(child, met)
			continue
		}
		if child.Anchor == "" {
			w.anchors++
			child.Anchor = "same" + strconv.Itoa(w.anchors)
		}
		n.Content[i] = &yaml.Node{Kind: yaml.AliasNode, Value: child.Anchor, Alias: child}
	}
}

func plain(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: s} }

// text makes a node that is quoted wherever YAML would take it for something else.
func text(s string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	if strings.ContainsAny(s, hardSpace+"\r\n#") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}
