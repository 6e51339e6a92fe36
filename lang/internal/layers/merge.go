package layers

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// Rules is a list of layers, merged.
type Rules struct {
	Layers   []*Layer
	Main     *Layer
	Defs     []*Def // the top version of each name, in the order of first declaration
	Examples []*syntax.Decl
	Sample   *syntax.Path
	Start    syntax.Expr

	top   map[slot]*Def
	diags *diag.List
}

// A Def is one version of a declaration, with any amendments worked in.
type Def struct {
	*syntax.Decl
	Layer   *Layer
	Beneath *Def
	Written []source.Span // the declaration and its amendments
	order   int
}

// Space is a set of things that are named apart from the rest.
type Space uint8

// The spaces.
const (
	Called Space = iota
	Types
	Values
	Questions
)

type slot struct {
	space Space
	name  string
}

// Space returns the space that d's name is in.
func (d *Def) Space() Space {
	switch d.Keyword {
	case "words", "record":
		return Types
	case "setting", "input", "state":
		return Values
	case "question":
		return Questions
	}
	return Called
}

// First returns the version that first declared the name.
func (d *Def) First() *Def {
	for d.Beneath != nil {
		d = d.Beneath
	}
	return d
}

// Below returns the version that lies beneath a layer, or nil.
func (d *Def) Below(layer *Layer) *Def {
	for d != nil && d.Layer.Index >= layer.Index {
		d = d.Beneath
	}
	return d
}

// Find returns the top version of a name, or nil.
func (r *Rules) Find(space Space, name string) *Def { return r.top[slot{space, names.Fold(name)}] }

// Names lists the names in a space.
func (r *Rules) Names(space Space) []string {
	var list []string
	for _, d := range r.Defs {
		if d != nil && d.Space() == space {
			list = append(list, d.Name.Text)
		}
	}
	return list
}

// LayerOf returns the layer that a place is in, or nil if it was typed as a command.
func (r *Rules) LayerOf(at source.Span) *Layer {
	for _, layer := range r.Layers {
		if layer.Source == at.File {
			return layer
		}
	}
	return nil
}

func merge(layers []*Layer, main *Layer, diags *diag.List) *Rules {
	r := &Rules{Layers: layers, Main: main, top: map[slot]*Def{}, diags: diags}
	for _, layer := range layers {
		r.Sample, r.Start = cmp.Or(layer.Sample, r.Sample), cmp.Or(layer.Start, r.Start)
		for _, d := range layer.Decls {
			switch {
			case d.Keyword == "example" && d.Mode != syntax.Declare:
				diags.Add(diag.NothingToChange.Errorf(d.Name.Span,
					"a base's examples stay with the base, so there is none to %s", d.Mode)).
					Hintf("Take `%s` out.", d.Mode)
			case d.Keyword == "example" && !layer.extended:
				r.Examples = append(r.Examples, d)
			case d.Keyword != "example" && d.Name.Text != "" && !diags.Full():
				r.lay(&Def{Decl: d, Layer: layer, Written: []source.Span{d.Span}})
			}
		}
	}
	r.Defs = slices.DeleteFunc(r.Defs, func(d *Def) bool { return d == nil })
	return r
}

func (r *Rules) lay(d *Def) {
	at := slot{d.Space(), d.Name.Key()}
	old := r.top[at]
	switch {
	case old == nil:
		if d.Mode != syntax.Declare && !r.absent(d) {
			return
		}
		d.order, r.top[at], r.Defs = len(r.Defs), d, append(r.Defs, d)
		return
	case d.Mode == syntax.Drop:
		r.Defs[old.order] = nil
		delete(r.top, at)
		return
	case !r.mayChange(d, old):
		return
	}
	d.Beneath, d.order = old, old.order
	if d.Mode == syntax.Amend || d.Mode == syntax.Reset {
		d.Decl, d.Written = r.amend(old.Decl, d.Decl), slices.Concat(old.Written, d.Written)
	} else {
		d.Decl = inherit(old.Decl, d.Decl)
	}
	r.top[at], r.Defs[d.order] = d, d
}

// absent reports a change to a name that is not there, and says whether to take it as a new declaration.
func (r *Rules) absent(d *Def) bool {
	if d.Broken {
		return false
	}
	problem := r.diags.Add(diag.NothingToChange.Errorf(d.Name.Span, "there is no %s called %s to %s",
		d.Keyword, d.Name.Text, d.Mode))
	near := names.Nearest(d.Name.Text, r.Names(d.Space()))
	switch {
	case len(d.Layer.bases) == 0 && d.Mode == syntax.Reset:
		problem.Hintf("Outside a procedure, `set` changes a base's setting. To declare one, write: setting %s = VALUE",
			d.Name.Text)
	case len(d.Layer.bases) == 0:
		problem.Hintf("This file extends nothing. Start it with: ruleset NAME extends BASE")
	case d.Mode == syntax.Reset || d.Mode == syntax.Drop:
		problem.Advise(names.SuggestOrList(d.Name.Text, r.namesOf(d.Keyword), "The base has"),
			"The base has no "+d.Keyword+"s. Take this line out.")
		syntax.Suggest(problem, d.Name.Span, d.Name.Text, r.namesOf(d.Keyword))
	default:
		problem.Hintf("To add a new one, take `%s` out.", d.Mode)
		syntax.Suggest(problem, d.Name.Span, d.Name.Text, r.Names(d.Space()))
	}
	return d.Mode == syntax.Replace && near == "" && len(d.Layer.bases) > 0
}

func (r *Rules) namesOf(keyword string) []string {
	var list []string
	for _, d := range r.Defs {
		if d != nil && d.Keyword == keyword {
			list = append(list, d.Name.Text)
		}
	}
	return list
}

// mayChange reports whether d can be laid over old, and says why if it cannot.
func (r *Rules) mayChange(d, old *Def) bool {
	var problem *diag.Diagnostic
	name := d.Name
	switch {
	case d.Broken:
		return false
	case d.Layer == old.Layer && (d.Mode == syntax.Declare || d.Mode == syntax.Replace || old.Mode == syntax.Declare):
		problem = r.diags.Add(diag.AlreadyDeclared.Errorf(name.Span, "%s is already declared in this file", name.Text)).
			Hintf("Rename one of them, or make the change there.")
	case d.Mode == syntax.Declare && d.Keyword == "question":
		return true
	case d.Mode == syntax.Declare:
		problem = r.diags.Add(diag.AlreadyDeclared.Errorf(name.Span, "%s is already declared in %s",
			name.Text, old.Layer.Source.Name)).
			Advise(howToChange(old))
	case d.Mode == syntax.Replace && (d.Space() == Called || d.Keyword == old.Keyword):
		if !d.Layer.Sees(old.Layer) && old.Beneath != nil {
			r.diags.Add(diag.VariantsConflict.Warnf(name.Span, "%s changes %s too, and this later version wins",
				old.Layer.Source.Name, name.Text)).
				See(old.Name.Span, "changed here").Hintf("If that is meant, make this file extend that one.")
		}
		return true
	case d.Keyword != old.Keyword:
		problem = r.diags.Add(diag.WrongChange.Errorf(name.Span, "%s is declared with `%s`, not `%s`",
			name.Text, old.Keyword, d.Keyword)).
			Advise(howToChange(old))
	case d.Mode == syntax.Amend && !slices.Contains(amendable, d.Keyword):
		problem = r.diags.Add(diag.WrongChange.Errorf(name.Span, "`amend` cannot change part of the %s %s",
			d.Keyword, name.Text)).
			Advise(howToChange(old))
	default:
		return true
	}
	problem.See(old.Name.Span, "declared here")
	return false
}

var amendable = []string{"words", "record", "modifiers", "arrival", "table", "ladder"}

func howToChange(d *Def) string {
	head := d.Keyword + " " + d.Name.Text
	switch {
	case d.Keyword == "setting":
		return "To change it, write: set " + d.Name.Text + " = VALUE"
	case slices.Contains(amendable, d.Keyword):
		return "Write `amend " + head + "` to change part of it, or `replace " + head + "` to swap it whole."
	}
	return "Write `replace " + head + "` to swap it."
}

// inherit gives a replacement whatever it does not say for itself.
func inherit(old, next *syntax.Decl) *syntax.Decl {
	d := *next
	d.Title = cmp.Or(d.Title, old.Title)
	if !d.HasParams {
		d.Params = old.Params
	}
	if d.By == nil && d.Keyword == "procedure" {
		d.By = syntax.Renamed(old.By, renamings(old.Params, d.Params))
	}
	return &d
}

// renamings finds the parameters that a replacement keeps in their places under new names.
func renamings(old, next []*syntax.Field) map[string]syntax.Name {
	has := func(params []*syntax.Field, p *syntax.Field) bool {
		return slices.ContainsFunc(params, func(other *syntax.Field) bool { return sameName(p, other) })
	}
	renamed := map[string]syntax.Name{}
	for i := range min(len(old), len(next)) {
		if !has(next, old[i]) && !has(old, next[i]) {
			renamed[old[i].Name.Key()] = next[i].Name
		}
	}
	return renamed
}
