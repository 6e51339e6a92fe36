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
	*Part             // the game itself
	Layers   []*Layer // of every part
	Parts    []*Part  // those that `use` brought in, each before those inside it
	Defs     []*Def   // the top version of each name, in the order of first declaration
	Examples []*syntax.Decl
	// Incomplete says that some file could not be read, so that any name may be one of its.
	Incomplete bool

	top     map[slot]*Def
	yielded map[slot]*yield
	layerOf map[*source.File]*Layer
	byName  map[string]*Part
	labels  labels
	diags   *diag.List
}

// A Def is one version of a declaration, with any amendments worked in. Its name is the full one.
type Def struct {
	*syntax.Decl
	Layer        *Layer
	Part         string // the one that first declared it, which need not be its layer's
	Beneath      *Def
	Written      []source.Span // the declaration and its amendments
	order        int
	first, whole *Def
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
func (d *Def) Space() Space { return spaceOf(d.Decl) }

func spaceOf(d *syntax.Decl) Space {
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
func (d *Def) First() *Def { return cmp.Or(d.first, d) }

// Whole returns the latest version, up to d, that was written out whole and not as a change to another.
func (d *Def) Whole() *Def { return cmp.Or(d.whole, d) }

// Below returns the version that lies beneath a layer, or nil.
func (d *Def) Below(layer *Layer) *Def {
	for d != nil && d.Layer.Index >= layer.Index {
		d = d.Beneath
	}
	return d
}

func merge(r *Rules) *Rules {
	r.top, r.yielded, r.layerOf = map[slot]*Def{}, map[slot]*yield{}, map[*source.File]*Layer{}
	r.labels = labels{map[*syntax.Modifier]spellings{}, map[string]bool{}}
	for _, part := range append([]*Part{r.Part}, r.Parts...) {
		r.giveWay(part)
	}
	for _, layer := range r.Layers {
		r.layerOf[layer.Source] = layer
		part := layer.Part
		part.Sample, part.Start = cmp.Or(layer.Sample, part.Sample), cmp.Or(layer.Start, part.Start)
		for _, d := range layer.Decls {
			switch {
			case d.Keyword == "example" && d.Mode != syntax.Declare:
				r.diags.Add(diag.NothingToChange.Errorf(d.Name.Span,
					"a base's examples stay with the base, so there is none to %s", d.Mode)).
					Hintf("Take `%s` out.", d.Mode)
			case d.Keyword == "example" && !layer.extended:
				r.Examples = append(r.Examples, d)
			case d.Keyword != "example" && d.Name.Text != "" && !r.diags.Full():
				own := *d // the layer keeps the name as it is written
				r.lay(&Def{Decl: &own, Layer: layer, Part: part.Name, Written: []source.Span{d.Span}})
			}
		}
	}
	r.Defs = slices.DeleteFunc(r.Defs, func(d *Def) bool { return d == nil })
	return r
}

// lay gives d its full name, and puts it over any other version of that.
func (r *Rules) lay(d *Def) {
	written := d.Name
	d.Name.Text = r.fullName(d.Space(), written)
	at := slot{d.Space(), d.Name.Key()}
	old := r.top[at]
	if old != nil && old.Part != d.Part {
		d.Part, d.Name.Text = old.Part, old.Name.Text
	}
	switch {
	case old == nil && r.Incomplete && (d.Mode == syntax.Amend || d.Mode == syntax.Drop):
		return
	case old == nil:
		if r.Incomplete {
			d.Mode = syntax.Declare
		} else if r.outsider(d, written) || d.Mode != syntax.Declare && !r.absent(d, written) {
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
	d.Beneath, d.order, d.first = old, old.order, old.First()
	if d.Mode == syntax.Amend || d.Mode == syntax.Reset {
		d.whole = old.Whole()
		d.Decl, d.Written = r.amend(old.Decl, d.Decl), append(old.Written, d.Written...)
	} else {
		d.Decl = inherit(old.Decl, d.Decl)
	}
	r.top[at], r.Defs[d.order] = d, d
}

// absent reports a change to a name that is not there, and says whether to take it as a new declaration.
func (r *Rules) absent(d *Def, name syntax.Name) bool {
	if d.Broken {
		return false
	}
	if meant := r.InParts(d.Space(), name); len(meant) > 0 {
		r.diags.Add(NeedsPart(name, meant))
		return false
	}
	part, _ := names.Split(d.Name.Text)
	known := r.Names(d.Space(), name.Span)
	alike := r.namesAt(name.Span, func(other *Def) bool {
		return other.Keyword == d.Keyword && names.Fold(other.Part) == names.Fold(part)
	})
	problem := r.diags.Add(diag.NothingToChange.Errorf(name.Span, "there is no %s called %s to %s",
		d.Keyword, name.Text, d.Mode))
	near := names.Nearest(name.Text, known)
	switch {
	case part != d.Part:
		problem.Advise(names.SuggestOrList(name.Text, alike, "The part has"), "The part has no "+d.Keyword+"s.")
		syntax.Suggest(problem, name.Span, name.Text, alike)
		return false
	case len(d.Layer.Uses) > 0 && len(d.Layer.Extends) == 0:
		problem.Hintf("To change something in a part, put the part's name first, as in %s.%s.",
			d.Layer.Uses[0].Name.Text, name.Text)
	case len(d.Layer.bases) == 0 && d.Mode == syntax.Reset:
		problem.Hintf("Outside a procedure, `set` changes a base's setting. To declare one, write: setting %s = VALUE",
			name.Text)
	case len(d.Layer.bases) == 0:
		problem.Hintf("This file extends nothing. Start it with: ruleset NAME extends BASE")
	case d.Mode == syntax.Reset || d.Mode == syntax.Drop:
		problem.Advise(names.SuggestOrList(name.Text, alike, "The base has"),
			"The base has no "+d.Keyword+"s. Take this line out.")
		syntax.Suggest(problem, name.Span, name.Text, alike)
	default:
		problem.Hintf("To add a new one, take `%s` out.", d.Mode)
		syntax.Suggest(problem, name.Span, name.Text, known)
	}
	return d.Mode == syntax.Replace && near == "" && len(d.Layer.bases) > 0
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
			Advise(howToChange(old.Keyword, name.Span.Text()))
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
			Advise(howToChange(old.Keyword, name.Span.Text()))
	case d.Mode == syntax.Amend && !slices.Contains(syntax.Amendable, d.Keyword):
		problem = r.diags.Add(diag.WrongChange.Errorf(name.Span, "`amend` cannot change part of the %s %s",
			d.Keyword, name.Text)).
			Advise(howToChange(old.Keyword, name.Span.Text()))
	default:
		return true
	}
	problem.See(old.Name.Span, "declared here")
	return false
}

func howToChange(keyword, name string) string {
	head := keyword + " " + name
	switch {
	case keyword == "setting":
		return "To change it, write: set " + name + " = VALUE"
	case slices.Contains(syntax.Amendable, keyword):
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
