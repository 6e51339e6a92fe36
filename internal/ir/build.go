package ir

import (
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// At builds nodes that blame one place.
type At source.Span

// Node returns a node of any kind.
func (at At) Node(op Op, t *value.Type, args ...*Node) *Node {
	return &Node{Op: op, Type: t, Span: source.Span(at), Args: args}
}

// Styled returns a node of an Op that has varieties.
func (at At) Styled(op Op, style Style, t *value.Type, args ...*Node) *Node {
	n := at.Node(op, t, args...)
	n.Style = style
	return n
}

// Broken stands for a mistake that has been reported.
func (at At) Broken() *Node { return at.Node(Broken, value.Unknown) }

// Const returns a fixed value.
func (at At) Const(t *value.Type, v value.Value) *Node {
	n := at.Node(Const, t)
	n.Value = v
	return n
}

// Int returns a whole number.
func (at At) Int(i int64) *Node { return at.Const(value.Number, value.Int(i)) }

// Bool returns yes or no.
func (at At) Bool(b bool) *Node { return at.Const(value.YesNo, value.Bool(b)) }

// Text returns a fixed text.
func (at At) Text(s string) *Node { return at.Const(value.Text, value.TextOf(s)) }

// Bind returns a node that sets or reads a local.
func (at At) Bind(op Op, t *value.Type, local *Local, args ...*Node) *Node {
	n := at.Node(op, t, args...)
	n.Local = local
	return n
}

// Get reads a local.
func (at At) Get(local *Local) *Node { return at.Bind(GetLocal, local.Type, local) }

// GetAll reads each of some locals.
func (at At) GetAll(locals []*Local) []*Node {
	nodes := make([]*Node, len(locals))
	for i, local := range locals {
		nodes[i] = at.Get(local)
	}
	return nodes
}

// Set writes a local.
func (at At) Set(local *Local, v *Node) *Node { return at.Bind(SetLocal, value.Nothing, local, v) }

// Do returns steps that give no value.
func (at At) Do(steps ...*Node) *Node { return at.Node(Block, value.Nothing, steps...) }

// When does some steps if a condition holds.
func (at At) When(condition *Node, steps ...*Node) *Node {
	return at.Node(If, value.Nothing, condition, at.Do(steps...), at.Do())
}

// Test returns a comparison.
func (at At) Test(op Op, a, b *Node) *Node { return at.Node(op, value.YesNo, a, b) }

// Not returns the opposite of a condition.
func (at At) Not(condition *Node) *Node { return at.Node(Not, value.YesNo, condition) }

// Apply hands values to a piece of Go.
func (at At) Apply(native *Native, t *value.Type, args ...*Node) *Node {
	n := at.Node(Apply, t, args...)
	n.Native = native
	return n
}

// Call calls a rule with all its arguments.
func (at At) Call(f *Func, args ...*Node) *Node {
	n := at.Node(Call, f.Result, args...)
	n.Func = f
	return n
}

// Value works out a fragment that takes no arguments, such as a default.
func (at At) Value(f *Func) *Node {
	if f.Body != nil && f.Body.Op == Const {
		return at.Const(f.Result, f.Body.Value)
	}
	return at.Call(f)
}

// Tell adds to the working or the output.
func (at At) Tell(style Style, args ...*Node) *Node {
	return at.Styled(Tell, style, value.Nothing, args...)
}

// Steps gathers the steps of a block.
type Steps struct {
	At
	nodes []*Node
}

// Steps starts a block.
func (at At) Steps() *Steps { return &Steps{At: at} }

// Add appends steps.
func (s *Steps) Add(steps ...*Node) { s.nodes = append(s.nodes, steps...) }

// Var works out v now, into a local of its own.
func (s *Steps) Var(v *Node) *Local {
	local := &Local{Type: v.Type}
	s.Add(s.Set(local, v))
	return local
}

// Hold works out v now, and returns a node that gives that value as often as it is used.
func (s *Steps) Hold(v *Node) *Node {
	if v.Op == Const {
		return v
	}
	return At(v.Span).Get(s.Var(v))
}

// Give ends the block with its value.
func (s *Steps) Give(last *Node) *Node {
	if len(s.nodes) == 0 {
		return last
	}
	return s.Node(Block, last.Type, append(s.nodes, last)...)
}

// Block ends a block whose last step has been added, and gives a t.
func (s *Steps) Block(t *value.Type) *Node { return s.Node(Block, t, s.nodes...) }
