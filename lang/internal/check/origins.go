package check

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// An origin is a node that a value may have come from unchanged, with the table that it is a cell of, if any.
type origin struct {
	*ir.Node
	table *ir.Func
}

// origins follows values back through names, branches, rows and the rules that have no statements.
type origins struct {
	results map[*ir.Func][]origin
	stored  map[*ir.Func]map[*ir.Local][]*ir.Node
}

func newOrigins() origins {
	return origins{results: map[*ir.Func][]origin{}, stored: map[*ir.Func]map[*ir.Local][]*ir.Node{}}
}

// mostOrigins keeps the work in step with the size of the rules.
const mostOrigins = 5000

// of returns all that n, which is in f, may be. Where the trail ends, it gives the node that it reached.
func (o origins) of(n *ir.Node, f *ir.Func) []origin {
	var found []origin
	seen := map[*ir.Local]bool{}
	for todo := []*ir.Node{n}; len(todo) > 0 && len(found) <= mostOrigins; todo = todo[1:] {
		switch n := todo[0]; {
		case n.Op == ir.Block && len(n.Args) > 0:
			todo = append(todo, n.Args[len(n.Args)-1])
		case n.Op == ir.If || n.Op == ir.Switch:
			todo = append(todo, n.Args[1:]...)
		case n.Op == ir.GetLocal && o.valuesOf(n.Local, f) != nil:
			if !seen[n.Local] {
				seen[n.Local] = true
				todo = append(todo, o.valuesOf(n.Local, f)...)
			}
		case n.Op == ir.Call && n.Func.Kind != ir.ProcedureKind:
			found = append(found, o.resultsOf(n)...)
		case n.Is(ir.Apply, ir.Cell):
			found = append(found, o.column(n, f)...)
		case f.Chart != nil:
			found = append(found, origin{n, f})
		default:
			found = append(found, origin{Node: n})
		}
	}
	if len(found) > mostOrigins {
		return []origin{{Node: n}}
	}
	return found
}

func (o origins) resultsOf(call *ir.Node) []origin {
	if _, begun := o.results[call.Func]; !begun {
		o.results[call.Func] = []origin{{Node: call}} // what a rule that calls itself finds
		o.results[call.Func] = o.of(call.Func.Body, call.Func)
	}
	return o.results[call.Func]
}

// column returns one cell of each row that a look-up may give.
func (o origins) column(cell *ir.Node, f *ir.Func) (found []origin) {
	for _, row := range o.of(cell.Args[0], f) {
		cells := listed(row.Node)
		if cells == nil {
			return []origin{{Node: cell}}
		}
		found = append(found, origin{cells[cell.Field.Index], row.table})
	}
	return found
}

// listed returns the items of a list or a row that is written out, or nil for any other.
func listed(n *ir.Node) (items []*ir.Node) {
	if n.Is(ir.Apply, ir.Listing) {
		return slices.Clone(n.Args)
	}
	if n.Op != ir.Const || !n.Value.IsList() {
		return nil
	}
	for i, item := range n.Value.Items() {
		t := n.Type.Item
		if n.Type.Kind == value.RowKind {
			t = n.Type.Record.Fields[i].Type
		}
		items = append(items, ir.At(n.Span).Const(t, item))
	}
	return items
}

// valuesOf returns all that f stores in a local, or nil if it also gets values in some other way.
func (o origins) valuesOf(local *ir.Local, f *ir.Func) []*ir.Node {
	if o.stored[f] != nil {
		return o.stored[f][local]
	}
	stored := map[*ir.Local][]*ir.Node{}
	given := append([]*ir.Local(nil), f.Params...)
	f.Body.Walk(func(n *ir.Node) bool {
		if n.Op == ir.SetLocal {
			stored[n.Local] = append(stored[n.Local], n.Args[0])
		} else if n.Op != ir.GetLocal && n.Local != nil {
			given = append(given, n.Local)
		}
		return true
	})
	for _, other := range given {
		delete(stored, other)
	}
	o.stored[f] = stored
	return stored[local]
}
