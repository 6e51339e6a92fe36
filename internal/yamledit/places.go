package yamledit

// The YAML library says only where a node starts. This file finds where each one ends.

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// at returns a letter of the text, which is taken to have a line end beyond each of its own ends.
func (d *Doc) at(i int) rune {
	if i < 0 || i >= len(d.text) {
		return '\n'
	}
	return d.text[i]
}

func (d *Doc) lineStart(i int) int {
	for d.at(i-1) != '\n' {
		i--
	}
	return i
}

func (d *Doc) lineEnd(i int) int {
	for d.at(i) != '\n' {
		i++
	}
	return i
}

// skip passes over spaces, comments and any of some marks.
func (d *Doc) skip(i int, marks string) int {
	for ; i < len(d.text); i++ {
		if c := d.text[i]; c == '#' {
			i = d.lineEnd(i)
		} else if !unicode.IsSpace(c) && !strings.ContainsRune(marks, c) {
			return i
		}
	}
	return len(d.text)
}

func (d *Doc) start(n *yaml.Node) int {
	return min(d.lines[min(n.Line, len(d.lines))-1]+n.Column-1, len(d.text))
}

// body returns where a node starts, after any anchor and tag.
func (d *Doc) body(n *yaml.Node) int {
	i := d.start(n)
	for (n.Anchor != "" || n.Style&yaml.TaggedStyle != 0) && (d.at(i) == '&' || d.at(i) == '!') {
		for !unicode.IsSpace(d.at(i)) {
			i++
		}
		i = d.skip(i, "")
	}
	return i
}

func isAbsent(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0 }

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

func (d *Doc) end(n *yaml.Node) int {
	i := d.body(n)
	switch last := len(n.Content) - 1; {
	case isAbsent(n):
		return d.start(n)
	case n.Kind == yaml.AliasNode:
		return i + 1 + len([]rune(n.Value))
	case n.Kind == yaml.ScalarNode:
		return d.scalarEnd(n, i)
	case last < 0:
		i++
	case n.Kind == yaml.MappingNode:
		i = d.entryEnd(n.Content[last-1], n.Content[last])
	default:
		i = d.end(n.Content[last])
	}
	if isFlow(n) {
		return min(d.skip(i, ",")+1, len(d.text))
	}
	return i
}

func (d *Doc) scalarEnd(n *yaml.Node, i int) int {
	if n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
		quote := d.at(i)
		for i++; i < len(d.text); i++ {
			if c := d.text[i]; quote == '"' && c == '\\' || quote == '\'' && c == quote && d.at(i+1) == quote {
				i++
			} else if c == quote {
				return i + 1
			}
		}
		return len(d.text)
	}
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		i = d.lineEnd(i)
	}
	// Without quotes, only the spaces can differ between the value and its text.
	for _, c := range n.Value {
		if !unicode.IsSpace(c) {
			i += slices.Index(d.text[i:], c) + 1
		}
	}
	return i
}

// colonEnd returns the place after a key's colon, or after the key if it has none.
func (d *Doc) colonEnd(key *yaml.Node) int {
	if i := d.skip(d.end(key), ""); d.at(i) == ':' {
		return i + 1
	}
	return d.end(key)
}

func (d *Doc) entryEnd(key, value *yaml.Node) int {
	if isAbsent(value) {
		return d.colonEnd(key)
	}
	return d.end(value)
}

// dash returns the place of the dash before an item of a list.
func (d *Doc) dash(item *yaml.Node) int {
	for i := d.start(item); i > 0; i = d.lineStart(i) - 1 {
		if first := d.skip(d.lineStart(i), ""); first < i && d.at(first) == '-' {
			return first
		}
	}
	return 0
}

// indentOf returns as many spaces as there are letters before a place on its line.
func (d *Doc) indentOf(i int) string { return strings.Repeat(" ", i-d.lineStart(i)) }
