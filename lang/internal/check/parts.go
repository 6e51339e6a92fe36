package check

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

// declareParts lists the game's parts, and checks their starts.
func (c *Checker) declareParts() {
	for _, part := range c.merged.Parts {
		made := &ir.Part{
			Name: part.Name, Title: part.Main.Title, Help: part.Main.Help, Span: part.Use.Name.Span,
			Sample: reference(part.Sample), Start: c.start(part.Start),
		}
		for _, layer := range part.Layers {
			made.Layers = append(made.Layers, layer.Source)
		}
		c.Program.Parts = append(c.Program.Parts, made)
	}
	if c.Program.Start == nil {
		c.Program.Start = c.startOfParts()
	}
}

// startOfParts returns the start of each part in turn, or nil if none has one.
// A part that has one speaks for the parts inside it.
func (c *Checker) startOfParts() *ir.Func {
	var starting []*ir.Part
	for _, part := range c.Program.Parts {
		if n := len(starting); part.Start != nil && (n == 0 || !names.Inside(part.Name, starting[n-1].Name)) {
			starting = append(starting, part)
		}
	}
	if len(starting) == 0 {
		return nil
	}
	last := starting[len(starting)-1].Start
	steps := ir.At(last.Span).Steps()
	for _, part := range starting[:len(starting)-1] {
		steps.Add(part.Start.Body)
	}
	f := c.fragment(steps.Give(last.Body))
	f.Name = last.Name
	return f
}

func reference(path *syntax.Path) *ir.Reference {
	if path == nil {
		return nil
	}
	return &ir.Reference{Name: path.Text, Span: path.Span}
}
