package layers

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// This file is where every name is looked up. What a name means depends on the file that it is
// written in, which its span tells: each part has its own copies of its files.

// Find returns the top version of what a name means where it is written, or nil.
// In typed text, a part's name may be left off if that leaves no doubt.
func (r *Rules) Find(space Space, name syntax.Name) *Def {
	if def := r.Top(space, r.fullName(space, name)); def != nil || !IsTyped(name.Span) {
		return def
	}
	if def := r.Top(space, name.Text); def != nil {
		return def
	}
	if meant := r.InParts(space, name); len(meant) == 1 {
		return r.Top(space, meant[0])
	}
	return nil
}

// Top returns the top version of a full name, or nil.
func (r *Rules) Top(space Space, full string) *Def { return r.top[slot{space, names.Fold(full)}] }

// IsTop reports whether no other version lies over d.
func (r *Rules) IsTop(d *Def) bool { return r.Top(d.Space(), d.Name.Text) == d }

// fullName returns the name in the whole game that a name stands for where it is written.
func (r *Rules) fullName(space Space, name syntax.Name) string {
	full := names.Full(PartAt(name.Span), name.Text)
	if len(r.yielded) == 0 {
		return full
	}
	if y := r.yielded[slot{space, names.Fold(full)}]; y != nil && y.holdsIn(r.LayerOf(name.Span)) {
		return y.name
	}
	return full
}

// Beneath returns what base.NAME means where it is written, or nil. In a change to
// something of a part's, the name is first taken to be that part's.
func (r *Rules) Beneath(space Space, name syntax.Name) *Def {
	layer := r.LayerOf(name.Span)
	if layer == nil {
		layer = r.Layers[len(r.Layers)-1]
	} else if part := layer.changedAt(name.Span); part != "" {
		inPart := syntax.Name{Text: names.Full(part, name.Text), Span: name.Span}
		if def := r.Find(space, inPart).Below(layer); def != nil {
			return def
		}
	}
	if def := r.Find(space, name).Below(layer); def != nil {
		return def
	}
	return r.Top(space, names.Full(layer.Part.Name, setAside(name.Text))).Below(layer)
}

// changedAt returns the part that starts the name of the declaration at a place, as it is written there.
func (l *Layer) changedAt(at source.Span) string {
	holds := func(d *syntax.Decl) bool { return d.Span.Start <= at.Start && at.End <= d.Span.End }
	i := slices.IndexFunc(l.Decls, holds)
	if i < 0 {
		return ""
	}
	part, _ := names.Split(l.Decls[i].Name.Text)
	return part
}

// Names lists the names in a space that can be written at a place, as they are written there.
func (r *Rules) Names(space Space, at source.Span) []string {
	return r.namesAt(at, func(d *Def) bool { return d.Space() == space })
}

// InParts lists the full names that a name could be short for.
func (r *Rules) InParts(space Space, name syntax.Name) []string {
	if len(r.Parts) == 0 {
		return nil
	}
	at := name.Span
	if IsTyped(at) {
		at = source.Span{} // typed text can speak of the whole game
	}
	inPart := func(d *Def) bool { return d.Space() == space && d.Part != PartAt(at) }
	return names.Completions(name.Text, r.namesAt(at, inPart))
}

func (r *Rules) namesAt(at source.Span, wanted func(*Def) bool) (list []string) {
	part := PartAt(at)
	for _, d := range r.Defs {
		if d != nil && names.Inside(d.Part, part) && wanted(d) {
			list = append(list, names.Within(part, d.Name.Text))
		}
	}
	return list
}

// LayerOf returns the layer that a place is in, or nil if it was typed as a command.
func (r *Rules) LayerOf(at source.Span) *Layer { return r.layerOf[at.File] }

// Typed returns some typed text as a part would read it. It may speak of every part.
func (r *Rules) Typed(text source.Span, part string) source.Span {
	if len(r.Parts) > 0 {
		inner, whole := partsIn(r.byName, part), partsIn(r.byName, "")
		text.File = text.File.InPart(part, func(name string) bool { return inner(name) || whole(name) })
	}
	return text
}

// PartAt returns the part whose names are used at a place.
func PartAt(at source.Span) string {
	if at.File == nil {
		return ""
	}
	return at.File.Part
}

// IsTyped reports whether a place is in a command, and not in a file.
func IsTyped(at source.Span) bool { return at.File != nil && at.File.Origin == source.Typed }

// NeedsPart makes the error for a name that must be written in full, as one of those that may be meant.
// It returns nil if there are none.
func NeedsPart(name syntax.Name, meant []string) *diag.Diagnostic {
	if len(meant) == 0 {
		return nil
	}
	d := ir.NeedsPart(name.Span, name.Text, meant)
	if len(meant) == 1 {
		d.Replace(name.Span, meant[0])
	}
	return d
}
