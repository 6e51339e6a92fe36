// Package yamledit changes values in the text of a YAML or JSON file, and leaves every other letter as it was.
//
// The library's encoder would lay the whole file out afresh, and lose its blank lines. So the changes are
// gathered as splices of the text that was parsed, and are all made at the end. No two may touch the same value.
package yamledit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"rulesrun/internal/names"
)

// ErrTangled says that a change cannot be made in place. It finishes the sentence "cannot change NAME: ".
var ErrTangled = errors.New("the way that it is written does not allow this change")

// A Doc is a file that is being changed.
type Doc struct {
	text    []rune // since the library counts columns in letters
	lines   []int
	root    *yaml.Node // nil if there are only comments
	json    bool
	splices []splice
	failed  bool
}

type splice struct {
	from, to int
	text     string
}

// A Path is the keys that lead from the top of a file to a value.
type Path []string

func parse(text string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\u00a0", " ")), &document); err != nil {
		return nil, ErrTangled
	}
	if len(document.Content) == 0 || isAbsent(document.Content[0]) {
		return nil, nil
	}
	return document.Content[0], nil
}

// Change returns some text with the changes that a function makes to it.
func Change(text string, isJSON bool, change func(*Doc)) (string, error) {
	if isJSON && strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	root, err := parse(text)
	if err != nil {
		return "", err
	}
	d := &Doc{text: []rune(text), lines: []int{0}, root: root, json: isJSON}
	for i, c := range d.text {
		if c == '\n' || c == '\u0085' || c == '\u2028' || c == '\u2029' { // as the library counts lines
			d.lines = append(d.lines, i+1)
		}
	}
	change(d)
	return d.spliced()
}

func (d *Doc) spliced() (string, error) {
	slices.SortStableFunc(d.splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	done := 0
	for _, s := range d.splices {
		if s.from < done || s.to < s.from {
			return "", ErrTangled
		}
		out.WriteString(string(d.text[done:s.from]) + s.text)
		done = s.to
	}
	out.WriteString(string(d.text[done:]))
	if _, err := parse(out.String()); err != nil || d.failed { // an alias may have lost its anchor
		return "", ErrTangled
	}
	return out.String(), nil
}

func (d *Doc) put(from, to int, text string) { d.splices = append(d.splices, splice{from, to, text}) }

func resolved(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// keyed returns the place of a key in a mapping's content, or -1.
func keyed(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if names.Loose(mapping.Content[i].Value) == names.Loose(key) {
			return i
		}
	}
	return -1
}

// find returns what a path leads to. If that is not of some kind, the whole change fails.
func (d *Doc) find(path Path, kind yaml.Kind) *yaml.Node {
	n := d.root
	for _, key := range path {
		if n == nil || n.Kind != yaml.MappingNode || keyed(n, key) < 0 {
			n = nil
			break
		}
		n = resolved(n.Content[keyed(n, key)+1])
	}
	if n == nil || n.Kind != kind {
		d.failed = true
		return nil
	}
	return n
}

// Set changes, adds or takes out some keys of the mapping at a path.
func (d *Doc) Set(path Path, pairs ...Pair) {
	if d.root != nil || len(path) > 0 {
		if mapping := d.find(path, yaml.MappingNode); mapping != nil {
			d.set(mapping, pairs)
		}
		return
	}
	end := len(d.text)
	if d.at(end-1) != '\n' {
		d.put(end, end, "\n")
	}
	for _, pair := range pairs {
		if pair.Value != nil {
			d.put(end, end, d.entry(pair, "", false)+"\n")
		}
	}
}

// SetItem is Set for an item of the list at a path.
func (d *Doc) SetItem(path Path, i int, pairs ...Pair) {
	list := d.find(path, yaml.SequenceNode)
	if list == nil {
		return
	}
	switch item := resolved(list.Content[i]); {
	case item.Kind == yaml.MappingNode:
		d.set(item, pairs)
	case isAbsent(item):
		d.put(d.start(item), d.start(item), " "+d.inline(Record(pairs...)))
	default:
		d.put(d.body(item), d.end(item), d.inline(Record(pairs...)))
	}
}

// An extent is where an entry or an item stands, and whether it is to go.
type extent struct {
	from, to int
	gone     bool
}

func (d *Doc) set(mapping *yaml.Node, pairs []Pair) {
	var entries []extent
	for entry := range slices.Chunk(mapping.Content, 2) {
		// A key after a question mark, or one that is empty, has none of the usual places.
		before := string(d.text[d.lineStart(d.start(entry[0])):d.start(entry[0])])
		if isAbsent(entry[0]) || !isFlow(mapping) && strings.Trim(before, " -\u00a0") != "" {
			d.failed = true
			return
		}
		entries = append(entries, extent{from: d.start(entry[0]), to: d.entryEnd(entry[0], entry[1])})
	}
	indent := ""
	if !isFlow(mapping) {
		indent = d.indentOf(entries[0].from)
	}
	var added []string
	for _, pair := range pairs {
		switch i := keyed(mapping, pair.Key); {
		case i >= 0 && pair.Value == nil:
			entries[i/2].gone = true
		case i >= 0:
			d.replace(mapping.Content[i], mapping.Content[i+1], pair.Value, isFlow(mapping))
		case pair.Value != nil:
			added = append(added, d.entry(pair, indent, isFlow(mapping)))
		}
	}
	if isFlow(mapping) {
		d.changeFlow(mapping, entries, len(entries), added)
		return
	}
	emptied := len(added) == 0 && !slices.ContainsFunc(entries, func(e extent) bool { return !e.gone })
	for i, e := range entries {
		if emptied && i == 0 && mapping != d.root {
			d.put(e.from, e.to, "{}")
		} else if e.gone {
			d.dropEntry(e)
		}
	}
	end := d.lineEnd(entries[len(entries)-1].to)
	for _, entry := range added {
		if mapping == d.root && strings.Contains(entry, "\n") {
			d.put(end, end, "\n")
		}
		d.put(end, end, "\n"+indent+entry)
	}
}

// dropEntry takes an entry's lines with it, unless it shares them with a dash or a comment.
func (d *Doc) dropEntry(e extent) {
	from, to := d.lineStart(e.from), d.lineEnd(e.to)
	if strings.TrimSpace(string(d.text[from:e.from])+string(d.text[e.to:to])) == "" {
		d.put(max(0, from-1), to, "")
	} else {
		d.put(e.from, e.to, "")
	}
}

// replace gives a key another value, and keeps any comment on its line.
func (d *Doc) replace(key, old *yaml.Node, v Value, flow bool) {
	beside, below := d.afterKey(v, d.indentOf(d.start(key)), flow)
	colon, end := d.colonEnd(key), d.entryEnd(key, old)
	switch wasBelow := !flow && !isAbsent(old) && d.body(old) > d.lineEnd(colon); {
	case wasBelow:
		d.put(colon, colon, beside)
		d.put(d.lineEnd(colon), d.lineEnd(end), below)
	case below != "":
		d.put(colon, end, "")
		d.put(d.lineEnd(end), d.lineEnd(end), below)
	case isAbsent(old):
		d.put(d.end(key), colon, ":"+beside)
	default:
		d.put(d.body(old), end, beside[1:])
	}
}

// changeFlow drops what is to go from between brackets, and adds some more before one of those that were there.
func (d *Doc) changeFlow(n *yaml.Node, parts []extent, before int, added []string) {
	anyKept := false
	for i, part := range parts {
		switch {
		case !part.gone:
			anyKept = true
		case anyKept: // with the comma before it
			d.put(parts[i-1].to, part.to, "")
		case i+1 < len(parts): // with the comma after it
			d.put(part.from, parts[i+1].from, "")
		default:
			d.put(part.from, part.to, "")
		}
	}
	if len(added) == 0 {
		return
	}
	if len(parts) == 0 {
		d.put(d.body(n)+1, d.body(n)+1, strings.Join(added, ", "))
		return
	}
	comma, last := ", ", parts[len(parts)-1]
	if d.skip(d.lineStart(last.from), "") == last.from { // each has a line to itself
		comma = ",\n" + d.indentOf(last.from)
	}
	switch text := strings.Join(added, comma); {
	case before < len(parts):
		d.put(parts[before].from, parts[before].from, text+comma)
	case anyKept:
		d.put(last.to, last.to, comma+text)
	default:
		d.put(last.to, last.to, text)
	}
}

// Splice takes so many items out of the list at a path, from one on, or else adds some before that one.
func (d *Doc) Splice(path Path, at, remove int, items ...Value) {
	list := d.find(path, yaml.SequenceNode)
	if list == nil {
		return
	}
	added := names.Of(items, d.inline)
	if isFlow(list) {
		parts := make([]extent, len(list.Content))
		for i, item := range list.Content {
			parts[i] = extent{d.start(item), d.end(item), i >= at && i < at+remove}
		}
		d.changeFlow(list, parts, at, added)
		return
	}
	for _, item := range list.Content[at : at+remove] {
		d.put(max(0, d.lineStart(d.dash(item))-1), d.lineEnd(d.end(item)), "")
	}
	last := list.Content[len(list.Content)-1]
	place, indent := d.lineEnd(d.end(last)), d.indentOf(d.dash(last))
	if at < len(list.Content) {
		place = max(0, d.lineStart(d.dash(list.Content[at]))-1)
	}
	for _, item := range added {
		d.put(place, place, "\n"+indent+"- "+item)
	}
}
