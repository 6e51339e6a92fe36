package layers

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

// A Part is a ruleset with names of its own: the game itself, or one that `use` has brought in.
type Part struct {
	Name   string // in full, and empty for the game itself
	Use    syntax.Use
	Main   *Layer
	Layers []*Layer // its own, bases first
	Sample *syntax.Path
	Start  syntax.Expr

	byID     map[string]*Layer
	hasParts bool
}

func newPart(name string, use syntax.Use) *Part {
	return &Part{Name: name, Use: use, byID: map[string]*Layer{}}
}

// use loads a part of another, and returns its main layer. Chain ends with the layer that asks for it.
func (l *loader) use(outer *Part, use syntax.Use, chain []*Layer) *Layer {
	part := newPart(names.Full(outer.Name, use.Name.Text), use)
	if known := l.byName[names.Fold(part.Name)]; known != nil {
		return l.useAgain(known, use)
	}
	outer.hasParts = true
	l.byName[names.Fold(part.Name)] = part
	l.parts = append(l.parts, part)
	if len(l.parts) == limit.Parts+1 {
		l.fail(diag.OverLimit.Errorf(use.Rules.Span, "`use` goes past the limit of %d parts in a game", limit.Parts).
			Hintf("Use fewer. A part inside another counts once for each time that the other is used."))
	}
	if len(l.parts) <= limit.Parts {
		part.Main = l.open(part, use.Rules, chain)
	}
	return part.Main
}

// useAgain lets two files of one ruleset ask for the same part, which they then share.
func (l *loader) useAgain(part *Part, use syntax.Use) *Layer {
	if part.Main == nil {
		return nil
	}
	file, ok := l.read(use.Rules)
	if !ok {
		return nil
	}
	if file.ID == part.Main.Source.ID && use.Rules.Span.File.ID != part.Use.Rules.Span.File.ID {
		return part.Main
	}
	return l.fail(diag.PartName.Errorf(use.Name.Span, "there is already a part called %s", use.Name.Text).
		See(part.Use.Name.Span, "used here").
		Hintf("Give this one a name of its own, as in: use %s as second_%s", use.Rules.Span.Text(), use.Name.Text))
}

// circle explains that a file leads back to the first of a chain.
func circle(path syntax.Path, part *Part, chain []*Layer) *diag.Diagnostic {
	files := names.Of(append(slices.Clip(chain), chain[0]), func(l *Layer) string { return l.Source.Name })
	if chain[0].Part == part {
		return diag.CircularExtends.Errorf(path.Span, "these files extend one another in a circle: %s", commas(files)).
			Hintf("Take one `extends` out.")
	}
	return diag.CircularExtends.Errorf(path.Span, "these files use one another in a circle: %s", commas(files)).
		Hintf("Take one `use` out. What they share can go in a file of its own.")
}

// partsIn returns a test of whether a name, as one part writes it, is that of another inside it.
func partsIn(byName map[string]*Part, outer string) func(string) bool {
	outer = names.Fold(outer)
	return func(name string) bool { return byName[names.Full(outer, name)] != nil }
}

// outsider reports a declaration whose name starts with a part that is not there, or that it would add to.
func (r *Rules) outsider(d *Def, written syntax.Name) bool {
	part, name := names.Split(written.Text)
	switch {
	case part == "":
		return false
	case d.Broken:
	case !partsIn(r.byName, d.Layer.Part.Name)(names.Fold(part)):
		at, known := written.Span.Slice(0, len(part)), r.PartNames(d.Layer.Part.Name)
		problem := diag.PartName.Errorf(at, "there is no part called %s", part).
			Advise(names.SuggestOrList(part, known, "The parts are"),
				"To change a base, write "+name+" alone. To bring a ruleset in as a part, write: use "+part)
		syntax.Suggest(r.diags.Add(problem), at, part, known)
	case d.Mode == syntax.Declare:
		r.diags.Add(diag.PartName.Errorf(written.Span, "%s has nothing called %s, and only its own files can add to it",
			part, name).
			Hintf("Call this one %s.", name).Replace(written.Span, name))
	default:
		return false
	}
	return true
}

// PartNames lists the parts inside one, as that one writes them.
func (r *Rules) PartNames(outer string) (list []string) {
	for _, part := range r.Parts {
		if part.Name != outer && names.Inside(part.Name, outer) {
			list = append(list, names.Within(outer, part.Name))
		}
	}
	return list
}
