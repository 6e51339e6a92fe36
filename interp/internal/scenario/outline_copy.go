package scenario

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/yamledit"
)

// Copy works out a scenario of the club's own that gives just what this one does, with copies of any built-in
// sheets. The scenario comes first. Free returns a name, like the one that it is given, that no file has.
func (o *Outline) Copy(name string, free func(name string) string) ([]Rewrite, error) {
	files := []Rewrite{{Name: free(name)}}
	var text strings.Builder
	for _, doc := range o.b.documents {
		copied, err := yamledit.Change(doc.file.Text, false, func(d *yamledit.Doc) {
			o.dropBeaten(d, doc)
			for _, t := range o.Tables {
				if t.grid == nil || t.node.span.File == nil || t.node.span.File.ID != doc.file.ID {
					continue
				}
				from := t.From
				if from == "" {
					from = free(path.Join(path.Dir(name), path.Base(t.grid.File.Name)))
					files = append(files, Rewrite{Name: from, Now: []byte(t.grid.File.Text)})
				}
				if v := yamledit.Text(relative(name, from)); t.node.shape == mapping {
					d.Set(t.path, yamledit.Pair{Key: "from", Value: v})
				} else {
					t.set(d, v)
				}
			}
		})
		if err != nil {
			return nil, diag.SampleNotCopied.Problem("cannot copy %s: %s", doc.file.Name, err)
		}
		if doc.part != "" {
			copied = doc.part + ":\n" + filledLine.ReplaceAllString(strings.TrimRight(copied, "\n"), "  $0") + "\n\n"
		}
		text.WriteString(copied)
	}
	for _, t := range o.Tables {
		if t.node != nil && t.node == o.b.wholeScenario {
			for _, g := range t.globals {
				line := g.Bare() + ": " + yamlText(relative(name, t.From)) + "\n"
				if !strings.Contains(text.String(), line) {
					text.WriteString(line)
				}
			}
		}
	}
	if text.Len() == 0 {
		text.WriteString("# The armies and settings for a game.\n")
	}
	files[0].Now = []byte(text.String())
	return files, nil
}

var filledLine = pattern.New(`(?m)^.+`)

// dropBeaten leaves out the settings that a variant's `set` beats, since in the variant's own sample they would win.
func (o *Outline) dropBeaten(d *yamledit.Doc, doc document) {
	if doc.top == nil {
		return
	}
	var beaten []yamledit.Pair
	for i, key := range doc.top.keys {
		meant := o.b.meant(key.text, doc.part)
		taken := false
		for _, g := range meant {
			taken = taken || o.b.given[g] == doc.top.items[i]
		}
		if len(meant) > 0 && !taken {
			beaten = append(beaten, yamledit.Pair{Key: key.text})
		}
	}
	d.Set(nil, beaten...)
}

// relative returns the name that one file would give to another.
func relative(from, to string) string {
	name, err := filepath.Rel(filepath.Dir(from), to)
	if err != nil {
		return to
	}
	return filepath.ToSlash(name)
}

var headerPattern = pattern.New(`(?mi)^ruleset\s.*\n`)

// Sampling works out the change to the rule file that makes a scenario its sample. There is none if the rules are
// built in, or if they name a sample of their own and another was chosen in its place.
func (o *Outline) Sampling(scenario string) (change Rewrite, ok bool) {
	main, sample := o.b.program.Main, o.b.program.Sample
	own := sample != nil && sample.Span.File.ID == main.ID
	if main.Origin == source.Builtin || own && o.b.sources.Scenario != nil {
		return change, false
	}
	text, name := main.Text, strconv.Quote(relative(main.Name, scenario))
	switch header := headerPattern.FindStringIndex(text); {
	case own:
		text = text[:sample.Span.Start] + name + text[sample.Span.End:]
	case header != nil:
		text = text[:header[1]] + "sample " + name + "\n" + text[header[1]:]
	default:
		text = strings.TrimRight(text, "\n") + "\n\nsample " + name + "\n"
	}
	return Rewrite{slashed(main.Name), []byte(main.Text), []byte(text)}, true
}

// Fits reports whether the scenario was written for these rules. With sound, it must have no mistakes either.
func (o *Outline) Fits(sound bool) bool {
	stray := func(d *diag.Diagnostic) bool { return d.Code == diag.UnknownSetting }
	return !slices.ContainsFunc(o.Problems, stray) && (!sound || o.sound && len(o.b.setup.Missing) == 0)
}

// Title returns the scenario's title, or else makes one of its file's name.
func (o *Outline) Title(name string) string {
	if o.b.setup.Title != "" {
		return o.b.setup.Title
	}
	return names.Label(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}
