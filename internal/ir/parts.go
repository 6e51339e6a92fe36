package ir

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// A Part is a ruleset that `use` has brought into a game. What it declares is in the program's own
// lists, under its full name: hit, in the part simon, is simon.hit. Each such thing has the name of
// its part in a field called Part, which is empty for what the game declares itself.
type Part struct {
	Name        string // in full: a part of the part evening may be evening.march
	Title, Help string
	Span        source.Span    // of its name, in the `use` line
	Layers      []*source.File // its own, bases first; they are among the program's too
	Sample      *Reference
	Start       *Func
}

// Part returns the part of that full name, or nil.
func (p *Program) Part(name string) *Part {
	return find(p.Parts, name, func(part *Part) string { return part.Name })
}

// Owns reports whether a file is one of the part's own.
func (p *Part) Owns(file *source.File) bool { return slices.Contains(p.Layers, file) }

// Bare returns the name as the global's own part writes it.
func (g *Global) Bare() string { return names.Within(g.Part, g.Name) }

// Bare returns the name as the rule's own part writes it.
func (f *Func) Bare() string { return names.Within(f.Part, f.Name) }

// Bare returns the name as the question's own part writes it.
func (q *Question) Bare() string { return names.Within(q.Part, q.Name) }

// Bare returns the name as the choice's own part writes it.
func (c *Choice) Bare() string { return names.Within(c.Part, c.Name) }

// FullName returns the one of some full names that a typed name is short for. It returns the name
// itself if that is among them or is short for none, and a problem if it is short for several.
func (p *Program) FullName(name string, among []string) (string, *diag.Diagnostic) {
	if len(p.Parts) == 0 {
		return name, nil
	}
	if slices.ContainsFunc(among, func(full string) bool { return names.Loose(full) == names.Loose(name) }) {
		return name, nil
	}
	meant := slices.DeleteFunc(names.Completions(name, among), func(full string) bool {
		part, _ := names.Split(full)
		return p.Part(part) == nil
	})
	switch len(meant) {
	case 0:
		return name, nil
	case 1:
		return meant[0], nil
	}
	problem := NeedsPart(source.Span{}, name, meant)
	problem.Usage = true
	return name, problem
}

// NeedsPart makes the error for a name that must be given in full, as one of those that may be meant.
func NeedsPart(at source.Span, name string, meant []string) *diag.Diagnostic {
	if len(meant) == 1 {
		return diag.NeedsPart.Errorf(at, "%s belongs to a part, so it needs its full name", name).
			Hintf("Write %s.", meant[0])
	}
	return diag.NeedsPart.Errorf(at, "more than one part has something called %s", name).
		Hintf("Say which: %s.", names.Some(meant, "or"))
}

// GlobalNames lists the globals of some kinds.
func (p *Program) GlobalNames(kinds ...GlobalKind) (list []string) {
	for _, g := range p.Globals {
		if slices.Contains(kinds, g.Kind) {
			list = append(list, g.Name)
		}
	}
	return list
}

// SampledParts returns the parts whose samples are read if the game has none. One speaks for the parts inside it.
func (p *Program) SampledParts() (sampled []*Part) {
	for _, part := range p.Parts {
		covers := func(outer *Part) bool { return names.Inside(part.Name, outer.Name) }
		if part.Sample != nil && !slices.ContainsFunc(sampled, covers) {
			sampled = append(sampled, part)
		}
	}
	return sampled
}
