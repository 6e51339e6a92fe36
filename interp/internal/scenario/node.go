// Package scenario sets a game up: it works out every setting, input and state, from the
// rules, a scenario and the command line.
//
// YAML, JSON, CSV and typed values are all first read into one plain tree of text, and then
// converted by the type that the rules declare. So `no`, `010` and `3:2` mean what the rules
// say they are, and a value is read in the same way wherever it is written.
package scenario

import (
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
)

type shape uint8

const (
	blank shape = iota
	scalar
	sequence
	mapping
)

// A node is a value that has not yet met its type.
type node struct {
	shape shape
	span  source.Span
	text  string
	items []*node // a mapping's values, in the order of its keys
	keys  []*node

	notation numeral.Notation
	faulty   bool // it is a cell that has been reported as holding no value
}

// add appends an item, or to a mapping a key and its value by turns.
func (n *node) add(child *node) {
	if n.shape == mapping && len(n.keys) == len(n.items) {
		n.keys = append(n.keys, child)
	} else {
		n.items = append(n.items, child)
	}
}

// typed reads a value from the command line, where a list or a record may be written as in YAML.
func typed(at source.Span) *node {
	at = at.Trim()
	if text := at.Text(); strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		if n, err := parseYAML(at.File); err == nil {
			return n
		}
	}
	return &node{shape: scalar, span: at, text: at.Text()}
}

func parse(file *source.File) (*node, error) {
	if problem := tooManyValues(file, ",", ":", "[", "? ", "- ", "-\n"); problem != nil {
		return nil, problem
	}
	if strings.Contains(file.Text, "\u00a0") { // text pasted from a web page is often spaced with these
		file = &source.File{Name: file.Name, Origin: file.Origin, ID: file.ID, Text: strings.ReplaceAll(file.Text, "\u00a0", " ")}
	}
	if strings.EqualFold(filepath.Ext(file.Name), ".json") && strings.TrimSpace(file.Text) != "" {
		return parseJSON(file)
	}
	return parseYAML(file)
}

// tooManyValues counts the marks that can bring a value in. It is asked before parsing,
// since a parsed value takes a hundred times the memory of a short one's text.
func tooManyValues(file *source.File, marks ...string) *diag.Diagnostic {
	n := 0
	for _, mark := range marks {
		n += strings.Count(file.Text, mark)
	}
	if n <= limit.Values {
		return nil
	}
	return diag.OverLimit.Errorf(file.Span(0, 0), "this file is over the limit of %s values",
		names.Thousands(limit.Values)).
		Hintf("Use shorter lists.")
}

func tooNested(at source.Span) error {
	return diag.OverLimit.Errorf(at, "this is past the limits of %d levels of nesting, and %s values repeated by aliases", limit.Nesting, names.Thousands(limit.Items)).
		Hintf("Write the values out plainly. An alias cannot stand inside what it names.")
}
