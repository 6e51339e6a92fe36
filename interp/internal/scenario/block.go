package scenario

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A block is what a scenario says about a sheet. A file's name alone is a block with nothing else in it.
type block struct {
	from, sheet    *node
	columns, words []term
	byHeading      map[string]*term
	byCell         map[string]*term
	bare           bool // only the file was named
}

// A term is a heading with the fields that it fills, or a cell with what it means.
type term struct {
	key    *node
	values []*node
}

// ignore stands in `columns:` in place of a field.
const ignore = "ignore"

var blockKeys = []string{"from", "sheet", "columns", "words"}

// namesSheet reports whether the value of a list is a file's name or a block, and not the items themselves.
func namesSheet(n *node, item *value.Type) bool {
	if n.shape != mapping || item.Kind != value.RecordKind {
		return namesRoster(n, item)
	}
	return slices.ContainsFunc(n.keys, func(key *node) bool {
		word := names.Loose(key.text)
		return (word == "from" || word == "columns") && item.Record.Field(word) == nil
	})
}

// block reads what namesSheet has found, or reports why not and returns nil.
func (r *reader) block(n *node) *block {
	if n.shape != mapping {
		return &block{from: n, bare: true}
	}
	before := len(*r.diags)
	b := &block{}
	seen := map[string]*node{}
	for i, key := range n.keys {
		if r.repeats(key, seen) {
			continue
		}
		switch item := n.items[i]; names.Loose(key.text) {
		case "from":
			b.from = item
		case "sheet":
			if item.shape != blank {
				b.sheet = item
			}
		case "columns":
			b.columns, b.byHeading = r.terms(key, item, headingKey, "Regiment: name")
		case "words":
			b.words, b.byCell = r.terms(key, item, names.Loose, "Green: raw")
		default:
			d := diag.UnknownField.Errorf(key.span, "%s cannot be said of a spreadsheet", names.Quote(key.text))
			d.Advise(names.Suggest(key.text, blockKeys),
				"Only from, sheet, columns and words can stand here. A heading is indented under `columns:`.")
			r.diags.Add(key.offerNearest(d, blockKeys))
		}
	}
	if !r.failedSince(before) && (b.from == nil || b.from.shape != scalar) {
		r.diags.Add(diag.MissingField.Errorf(n.span, "this does not name one spreadsheet to read")).
			Hintf("Name it as in `from: army.xlsx`.")
	}
	if r.failedSince(before) {
		return nil
	}
	return b
}

func (r *reader) failedSince(before int) bool { return (*r.diags)[before:].Failed() }

// terms reads `columns:` or `words:`, and indexes them by the form in which their keys are compared.
func (r *reader) terms(title, n *node, form func(string) string, example string) ([]term, map[string]*term) {
	if n.shape != mapping && n.shape != blank {
		r.diags.Add(diag.WrongType.Errorf(n.span, "%s must be made of pairs", title.text)).
			Hintf("Indent each on a line of its own, with no dash, as in `%s`.", example)
		return nil, nil
	}
	terms := make([]term, len(n.keys))
	index := map[string]*term{}
	for i, key := range n.keys {
		terms[i] = term{key: key, values: n.items[i].items}
		if n.items[i].shape == scalar {
			terms[i].values = r.split(n.items[i], value.Text)
		}
		notPlain := func(v *node) bool { return v.shape != scalar }
		if len(terms[i].values) == 0 || n.items[i].shape == mapping || slices.ContainsFunc(terms[i].values, notPlain) {
			r.diags.Add(diag.BlankValue.Errorf(key.span, "this does not say what %s stands for", names.Quote(key.text))).
				Hintf("Write it as in `%s`. Between { and }, several go in brackets: [one, two].", example)
		}
		if first := index[form(key.text)]; first != nil {
			r.diags.Add(diag.RepeatedKey.Errorf(key.span, "%s is given twice", names.Short(key.text))).
				See(first.key.span, "first here").
				Hintf("Keep one line, with commas between all that it stands for.")
		}
		index[form(key.text)] = &terms[i]
	}
	return terms, index
}

// headingKey is the form in which headings are compared. One such as "#" has no letters to go by.
func headingKey(heading string) string {
	if key := names.FromHeading(heading); key != "" {
		return key
	}
	return heading
}

func (t *term) texts() []string { return names.Of(t.values, func(n *node) string { return n.text }) }

func (t *term) ignored() bool {
	return len(t.values) == 1 && names.Loose(t.values[0].text) == ignore
}

// meaning returns what `words:` makes of some text for a field, unless the field can hold it as it is.
func (b *block) meaning(text string, t *value.Type) (string, bool) {
	if len(b.words) == 0 {
		return "", false
	}
	word := b.byCell[names.Loose(text)]
	if word == nil || holds(t, text) {
		return "", false
	}
	i := slices.IndexFunc(word.values, func(meant *node) bool { return holds(t, meant.text) })
	if i < 0 {
		return "", false
	}
	return word.values[i].text, true
}

// holds reports whether some text can be read as a value of a type.
func holds(t *value.Type, text string) bool {
	if t.Kind == value.WordKind {
		_, ok := t.Words.Find(text)
		return ok
	}
	_, err := Scalar(text, t, "")
	return err == nil
}

// itemOf returns the type of a list's items, or else the type itself.
func itemOf(t *value.Type) *value.Type {
	if t.Item != nil {
		return t.Item
	}
	return t
}
