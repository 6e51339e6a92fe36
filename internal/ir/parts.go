package ir

import (
	"slices"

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
