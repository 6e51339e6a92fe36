package scenario

import (
	"cmp"
	"errors"
	"io"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
)

func parseYAML(file *source.File) (*node, error) {
	var first yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(file.Text))
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return &node{span: file.Span(0, 0)}, nil
	} else if err != nil {
		return nil, yamlMistake(file, err)
	}
	r := &yamlReader{file: file, room: len(file.Text) + limit.Items, read: map[*yaml.Node]*node{}, sizes: map[*yaml.Node]int{}}
	var second yaml.Node
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return nil, diag.BadYAML.Errorf(r.place(second.Content[0]), "a second document starts here, after a line of ---").
			Hintf("Take that line out, or keep one scenario to a file.")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, yamlMistake(file, err)
	}
	return r.convert(first.Content[0], 0)
}

type yamlReader struct {
	file  *source.File
	room  int // how many more values its aliases may stand for
	read  map[*yaml.Node]*node
	sizes map[*yaml.Node]int

	line, column, offset int // the last place found, since places come mostly in order
}

func (r *yamlReader) place(n *yaml.Node) source.Span {
	line := r.file.Line(n.Line)
	if n.Line != r.line || n.Column < r.column {
		r.line, r.column, r.offset = n.Line, 1, line.Start
	}
	for r.column < n.Column && r.offset < line.End {
		for r.offset++; r.offset < line.End && r.file.Text[r.offset]&0xc0 == 0x80; {
			r.offset++
		}
		r.column++
	}
	at := r.file.Span(r.offset, line.End)
	if i := strings.Index(at.Text()[:min(len(at.Text()), len(n.Value)+1)], n.Value); n.Kind == yaml.ScalarNode && i >= 0 {
		return at.Slice(i, i+len(n.Value))
	}
	return at.Trim()
}

func (r *yamlReader) convert(y *yaml.Node, depth int) (*node, error) {
	n := &node{span: r.place(y), text: y.Value}
	if r.room--; r.room < 0 || depth > limit.Nesting {
		return nil, tooNested(n.span)
	}
	before := r.room
	switch y.Kind {
	case yaml.AliasNode:
		if r.room -= r.sizes[y.Alias]; r.read[y.Alias] == nil || r.room < 0 {
			return nil, tooNested(n.span)
		}
		return r.read[y.Alias], nil
	case yaml.ScalarNode:
		r.room -= len(y.Value) / 16 // a long text that is repeated counts as many values
		if y.Value != "" || y.Style != 0 {
			n.shape = scalar
		}
		if y.Tag == "!!null" && y.Value != "Null" {
			n.shape = blank
		}
	default:
		if err := r.children(n, y, depth); err != nil {
			return nil, err
		}
	}
	if y.Anchor != "" {
		r.read[y], r.sizes[y] = n, before-r.room
	}
	return n, nil
}

func (r *yamlReader) children(n *node, y *yaml.Node, depth int) error {
	if n.shape = sequence; y.Kind == yaml.MappingNode {
		n.shape = mapping
	}
	for _, child := range y.Content {
		item, err := r.convert(child, depth+1)
		if err != nil {
			return err
		}
		n.add(item)
	}
	n.merge()
	return nil
}

// merge works in the mappings that YAML's "<<" key names, whose values give way to those here.
func (n *node) merge() {
	var own, items, from []*node
	for i, key := range n.keys {
		switch item := n.items[i]; {
		case key.text == "<<" && item.shape == mapping:
			from = append(from, item)
		case key.text == "<<" && item.shape == sequence:
			from = append(from, item.items...)
		default:
			own, items = append(own, key), append(items, item)
		}
	}
	if len(from) == 0 {
		return
	}
	n.keys, n.items = own, items
	have := map[string]bool{}
	for _, other := range append([]*node{n}, from...) {
		for i, key := range other.keys {
			if !have[names.Loose(key.text)] && other != n {
				n.keys, n.items = append(n.keys, key), append(n.items, other.items[i])
			}
			have[names.Loose(key.text)] = true
		}
	}
}

var (
	yamlLinePattern = pattern.New(`line (\d+): `)
	tabPattern      = pattern.New(`(?m)^[ -]*\t`)
)

// yamlAdvice rewords the YAML library's messages, each known by a part of its text.
var yamlAdvice = [][3]string{
	{"mapping values are not allowed", "there is a colon here that cannot start a value", "Line it up with the keys above it. If the colon is part of some text, put that text in quotes."},
	{"expected ',' or '}'", "a { here is not closed, or a comma is missing", "Write it as in {name: Guards, stands: 6}."},
	{"expected ',' or ']'", "a [ here is not closed, or a comma is missing", "Write it as in [1, 2, 3]."},
	{"could not find expected ':'", "this line has no colon after its key", "Write it as in `stands: 6`, with a space after the colon."},
	{"end of stream", "a quote here is not closed", "Close it."},
	{"unknown anchor", "a * here names no anchor", "If the * is part of some text, put that text in quotes."},
	{"escape", "a backslash in double quotes has a special meaning", "Use single quotes, or / in a file's name."},
	{"max depth", "this is nested past the limit of 100 levels", "Write the values out plainly."},
	{"control characters", "this file has an invisible control character in it", "Save it again as plain text."},
	{"cannot start any token", "a value cannot start with this character", "Put the text in quotes."},
	{"", "this line is not lined up with those above, or has something after a closing quote or bracket", "Start the keys of one record in the same column, and the dashes of one list too."},
}

func yamlMistake(file *source.File, err error) error {
	line := 1
	if found := yamlLinePattern.FindStringSubmatch(err.Error()); found != nil {
		line, _ = strconv.Atoi(found[1])
	}
	at := file.Line(line)
	if tab := tabPattern.FindStringIndex(file.Text[at.Start:]); tab != nil && (strings.Contains(err.Error(), "tab") || strings.Contains(err.Error(), "any token")) {
		return diag.BadYAML.Errorf(at.File.Span(at.Start+tab[1]-1, at.Start+tab[1]), "this line is indented with a tab, which YAML does not allow").
			Hintf("Use spaces.")
	}
	i := 0
	for !strings.Contains(err.Error(), yamlAdvice[i][0]) {
		i++
	}
	switch {
	case yamlAdvice[i][0] == "" && len(file.Text) <= mostReread:
		at = file.Line(firstBadLine(file, err))
	case strings.Contains(err.Error(), "did not find expected") && (line > 1 || !strings.ContainsAny(at.Text(), "{[")):
		at = file.Line(line + 1) // the library counts these lines from 0
	}
	// A line with no key reads as plain text, so the library stops only at the next.
	if habit := cmp.Or(habitOn(file.Line(max(line-1, 1))), habitOn(at)); habit != nil {
		return habit
	}
	return diag.BadYAML.Errorf(at.Trim(), "%s", yamlAdvice[i][1]).Advise(yamlAdvice[i][2])
}

// mostReread is the size of the largest file that firstBadLine is worth its time on.
const mostReread = 1 << 19

// firstBadLine finds the line that is out of place, since the library gives only the start of its block.
// It is the last of the fewest lines that fail as the whole file did.
func firstBadLine(file *source.File, whole error) int {
	return 1 + sort.Search(strings.Count(file.Text, "\n"), func(i int) bool {
		err := yaml.Unmarshal([]byte(file.Text[:file.Line(i+1).End]), new(yaml.Node))
		return err != nil && err.Error() == whole.Error()
	})
}
