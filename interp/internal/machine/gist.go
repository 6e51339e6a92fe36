package machine

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A Gist is an event's text in its parts, from which a shorter working can be put together.
type Gist struct {
	// InProcedure says that a procedure was running. Otherwise a table or formula was asked for by itself.
	InProcedure bool
	// Rule is the kind of rule that a heading begins.
	Rule ir.FuncKind
	// OpensPart says that a heading names its part, without which the lines under it could be another part's.
	OpensPart bool
	// Name is a heading's title, the dice of a throw, or the key that was looked up and the row that held it.
	Name string
	// Value is what dice came to, or what a table or a note made of them.
	Value string
	// Detail is the faces that made up a throw, or what it needed.
	Detail string
	// Purpose is the name that the rules gave to a throw.
	Purpose string
	// Given is the numbers with which a heading's rule was called, or the score that a note is about.
	Given []string
}

// watcher returns the Watcher, if there is one, having told it whether a procedure is running.
func (m *Machine) watcher() *Watcher {
	// Only a procedure can call one, so the first is near the bottom of the stack.
	const nearBottom = 4
	if m.Watcher != nil {
		m.Watcher.inProcedure = slices.ContainsFunc(m.frames[:min(len(m.frames), nearBottom)], func(f frame) bool {
			return f.proc.Func.Kind == ir.ProcedureKind
		})
	}
	return m.Watcher
}

func headingGist(heap value.Heap, rule *ir.Func, args []value.Value) Gist {
	gist := Gist{Rule: rule.Kind, Name: rule.Title}
	for i, p := range rule.Params {
		if p.Type.IsAmount() {
			gist.Given = append(gist.Given, heap.Print(p.Type, args[i]))
		}
	}
	return gist
}

// remarkGist takes what may follow a remark's text: the outcome that it tells of, and then the score that led to it.
func (w *Watcher) remarkGist(heap value.Heap, n *ir.Node, args []value.Value) (gist Gist) {
	if len(args) > 1 {
		gist.Value = w.print(heap, n.Args[1].Type, args[1])
	}
	if len(args) > 2 {
		gist.Given = []string{heap.Print(n.Args[2].Type, args[2])}
	}
	return gist
}
