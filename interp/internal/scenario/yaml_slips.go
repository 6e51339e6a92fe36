package scenario

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// Here is good YAML that does not mean what its writer is likely to think.

// restOfLine returns what follows a node that is written plainly in a YAML file.
func (n *node) restOfLine() (rest source.Span, ok bool) {
	file := n.span.File
	if file == nil || file.Origin == source.Typed || n.span.Text() != n.text || !source.Scenario.Fits(file.Name) {
		return rest, false
	}
	return n.span.After().To(file.Line(n.span.Line())), true
}

// warnOfHash warns of a name that a # has cut short, as in Battery #2. A comment has a space after its #,
// and is more than a number.
func (r *reader) warnOfHash(n *node, t *value.Type) {
	for t.Kind == value.ListKind {
		t = t.Item
	}
	if t.Kind != value.TextKind && t.Kind != value.RecordKind || n.shape != scalar && n.shape != blank {
		return
	}
	rest, plain := n.restOfLine()
	after, cut := strings.CutPrefix(strings.TrimLeft(rest.Text(), " \t"), "#")
	if !plain || !cut {
		return
	}
	after, _, _ = strings.Cut(after, " # ")
	first, _ := utf8.DecodeRuneInString(after)
	_, notNumber := strconv.Atoi(strings.TrimSpace(after))
	if !unicode.IsDigit(first) && !unicode.IsUpper(first) && notNumber != nil {
		return
	}
	whole := n.span.To(rest.Slice(0, strings.IndexByte(rest.Text(), '#')+1+len(after))).Trim()
	quoted := strconv.Quote(whole.Text())
	r.diags.Add(diag.SplitValue.Warnf(whole, "a # starts a comment, so this is read as %s", names.Quote(n.text))).
		Hintf("To keep it all, write %s. If it is a comment, put a space and a word after the #.", names.Short(quoted)).
		Replace(whole, quoted)
}

// warnOfBlank warns of a field of a mapping that is empty by mistake, and so would quietly take its default.
func (r *reader) warnOfBlank(n *node, i int, field *value.Field) {
	key, item := n.keys[i], n.items[i]
	if item.shape != blank || item.text != "" || r.program.Defaults[field] == nil {
		return
	}
	r.warnOfHash(item, field.Type)
	rest, plain := key.restOfLine()
	if !plain || strings.HasPrefix(strings.TrimLeft(rest.Text(), ` "'`), ":") {
		return
	}
	d := r.diags.Add(diag.SplitValue.Warnf(key.span, "%s has no value here, so it takes its default", key.text))
	if d.Hintf("Write `%s: …`.", key.text); field.Type.Kind == value.BoolKind {
		d.Hintf("Write `%s: yes`.", key.text).Replace(key.span, key.text+": yes")
	}
	if i > 0 && n.items[i-1].shape == scalar {
		d.Hint += " If it is part of the text before it, put that in quotes: " +
			names.Quote(n.items[i-1].text+", "+key.text) + "."
	}
}
