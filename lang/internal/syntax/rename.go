package syntax

import "maps"

// Renamed returns a copy of x in which some values, given by their keys, have other names.
// Every part keeps its place. A nil x gives nil.
func Renamed(x Expr, to map[string]Name) Expr {
	one := func(x Expr) Expr { return Renamed(x, to) }
	switch x := x.(type) {
	case *Ident:
		if name, ok := to[x.Name.Key()]; ok {
			return &Ident{x.node, Name{name.Text, x.Name.Span}}
		}
	case *Text:
		return &Text{x.node, allRenamed(x.Parts, to)}
	case *List:
		return &List{x.node, allRenamed(x.Items, to)}
	case *Paren:
		return &Paren{x.node, one(x.X)}
	case *Unary:
		return &Unary{x.node, x.Op, one(x.X)}
	case *Binary:
		return &Binary{x.node, x.Op, one(x.X), one(x.Y)}
	case *Cond:
		return &Cond{x.node, one(x.If), one(x.Then), one(x.Else)}
	case *Member:
		return &Member{x.node, one(x.X), x.Name}
	case *Index:
		return &Index{x.node, one(x.X), one(x.I)}
	case *Where:
		inner := maps.Clone(to)
		delete(inner, x.Name.Key()) // in the test, that name is the item's
		return &Where{x.node, x.Name, one(x.List), Renamed(x.Test, inner)}
	case *Call:
		call := &Call{node: x.node, Fun: x.Fun} // rules are named apart from values
		for _, arg := range x.Args {
			call.Args = append(call.Args, Arg{arg.Name, one(arg.Value)})
		}
		return call
	}
	return x
}

func allRenamed(xs []Expr, to map[string]Name) []Expr {
	renamed := make([]Expr, len(xs))
	for i, x := range xs {
		renamed[i] = Renamed(x, to)
	}
	return renamed
}
