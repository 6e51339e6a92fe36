package yamledit

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/pattern"

	"go.yaml.in/yaml/v3"
)

// A Value is something to write.
type Value = *yaml.Node

// A Pair is a key and its value. With no value, the key is to be left out.
type Pair struct {
	Key   string
	Value Value
}

// Text makes a value that reads back as some text.
func Text(text string) Value { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// List makes a list. One of records is written with a line for each.
func List(items ...Value) Value { return &yaml.Node{Kind: yaml.SequenceNode, Content: items} }

// Record makes a mapping that is written on one line.
func Record(pairs ...Pair) Value {
	n := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for _, pair := range pairs {
		if pair.Value != nil {
			n.Content = append(n.Content, Text(pair.Key), pair.Value)
		}
	}
	return n
}

// Read makes a value of some YAML, or returns nil if it is not that.
func Read(text string) Value {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	return document.Content[0]
}

var plainPattern = pattern.New(`^(-?[\pL\pN]|[+.(])([\pL\pN_ ./\\()'%+&-]*[\pL\pN_.)'%+-])?$`)

// Quoted quotes text, unless it reads the same without wherever it stands.
func Quoted(text string) string {
	if plainPattern.MatchString(text) && !strings.EqualFold(text, "null") && !strings.HasPrefix(text, "...") {
		return text
	}
	return strconv.Quote(text)
}

func (d *Doc) quoted(text string) string {
	if !d.json {
		return Quoted(text)
	}
	quoted, _ := json.Marshal(text) // which any string can be
	return string(quoted)
}

// inline writes a value on one line.
func (d *Doc) inline(v Value) string {
	var parts []string
	switch v.Kind {
	case yaml.SequenceNode:
		for _, item := range v.Content {
			parts = append(parts, d.inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yaml.MappingNode:
		for entry := range slices.Chunk(v.Content, 2) {
			parts = append(parts, d.quoted(entry[0].Value)+": "+d.inline(entry[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if _, err := strconv.ParseFloat(v.Value, 64); err == nil && json.Valid([]byte(v.Value)) {
		return v.Value
	}
	return d.quoted(v.Value)
}

// afterKey writes what follows a key's colon: on the key's own line, or else on lines below it.
func (d *Doc) afterKey(v Value, indent string, flow bool) (beside, below string) {
	var lines strings.Builder
	indent += "  "
	switch {
	case flow || isFlow(v) || len(v.Content) == 0:
		return " " + d.inline(v), ""
	case v.Kind == yaml.MappingNode:
		for entry := range slices.Chunk(v.Content, 2) {
			lines.WriteString("\n" + indent + d.entry(Pair{entry[0].Value, entry[1]}, indent, false))
		}
	case v.Content[0].Kind == yaml.MappingNode:
		for _, item := range v.Content {
			lines.WriteString("\n" + indent + "- " + d.inline(item))
		}
	default:
		return " " + d.inline(v), ""
	}
	return "", lines.String()
}

func (d *Doc) entry(pair Pair, indent string, flow bool) string {
	beside, below := d.afterKey(pair.Value, indent, flow)
	return d.quoted(pair.Key) + ":" + beside + below
}
