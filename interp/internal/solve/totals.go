package solve

import (
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// An earner takes running totals out of the state. A total that is only added to, and then added into the answer,
// bears on no choice. So each addition can be earned as it is made, and a count of turns with no limit
// makes no positions. An earning is an ir.Script, whose Value is what its argument is multiplied by.
type earner struct {
	copies  map[*ir.Func]*ir.Func
	scales  map[*ir.Func]*big.Rat
	open    map[*ir.Func]bool
	weights map[*ir.Local]*big.Rat // of each total, in the answer
	needed  bool                   // some total may have no limit
}

// earnAlongTheWay returns a question that earns what root gives, if that may spare endless positions.
// Otherwise it returns root.
func earnAlongTheWay(root *ir.Func) (_ *ir.Func, changed bool) {
	e := &earner{
		copies: map[*ir.Func]*ir.Func{}, scales: map[*ir.Func]*big.Rat{},
		open: map[*ir.Func]bool{}, weights: map[*ir.Local]*big.Rat{},
	}
	if earning := e.rule(root, big.NewRat(1, 1)); e.needed {
		return earning, true
	}
	return root, false
}

// rule returns a copy of f that gives 0, having earned its value times scale.
func (e *earner) rule(f *ir.Func, scale *big.Rat) *ir.Func {
	if e.copies[f] != nil {
		e.needed = e.needed || e.open[f]
		return e.copies[f]
	}
	copied, steps := new(*f), ir.At(f.Span).Steps()
	e.copies[f], e.scales[f], e.open[f] = copied, scale, true
	defer delete(e.open, f)
	for _, param := range f.Params {
		if e.isTotal(param, f.Body, scale) {
			steps.Add(earning(steps.Get(param), e.weights[param]))
		}
	}
	for i, step := range f.Body.Args {
		first := f.Body.Op == ir.Block && step.Op == ir.SetLocal && !slices.Contains(f.Params, step.Local) &&
			!mentions(f.Body.With(f.Body.Args[:i]...), step.Local)
		if first {
			e.isTotal(step.Local, f.Body.With(f.Body.Args[i+1:]...), scale)
		}
	}
	copied.Body = steps.Give(e.earn(f.Body, scale, scale))
	return copied
}

func mentions(n *ir.Node, local *ir.Local) bool {
	return n.Contains(func(n *ir.Node) bool { return n.Local == local })
}

// isTotal reports whether the rest of a rule only adds to a local, and always gives the same multiple of it.
// If so, it notes the local's weight.
func (e *earner) isTotal(local *ir.Local, rest *ir.Node, scale *big.Rat) bool {
	if !local.Type.IsAmount() || rest.Type.Kind != value.NothingKind {
		return false
	}
	var given *big.Rat
	sound, endless := true, false
	isLocal := func(n *ir.Node) bool { return n.Local == local }
	rest.Walk(func(n *ir.Node) bool {
		switch {
		case n.Op == ir.Return:
			weight := weightIn(n.Args[0], isLocal)
			sound = sound && weight != nil && (given == nil || given.Cmp(weight) == 0)
			given = weight
		case n.Is(ir.SetLocal, ir.Plain) && n.Local == local:
			weight := weightIn(n.Args[0], isLocal)
			sound = sound && weight != nil && weight.Cmp(big.NewRat(1, 1)) == 0
		default:
			sound = sound && n.Local != local
			endless = endless || n.Op == ir.Loop && mentions(n, local)
			return true
		}
		return false
	})
	if !sound || given == nil {
		return false
	}
	e.weights[local] = product(given, scale)
	e.needed = e.needed || endless
	return true
}

// A term is a part of a sum, and what it is multiplied by.
type term struct {
	n      *ir.Node
	factor *big.Rat
}

// terms returns the parts of a sum, a difference or a fixed multiple in the order that they are worked out, or nil.
func terms(n *ir.Node) []term {
	one := big.NewRat(1, 1)
	switch {
	case n.Op == ir.Add:
		return []term{{n.Args[0], one}, {n.Args[1], one}}
	case n.Op == ir.Sub:
		return []term{{n.Args[0], one}, {n.Args[1], big.NewRat(-1, 1)}}
	case n.Op == ir.Mul && n.Args[0].Op == ir.Const:
		return []term{{n.Args[1], n.Args[0].Value.Rat()}}
	case n.Op == ir.Mul && n.Args[1].Op == ir.Const:
		return []term{{n.Args[0], n.Args[1].Value.Rat()}}
	case n.Op == ir.Div && n.Args[1].Op == ir.Const && n.Args[1].Value.Sign() != 0:
		return []term{{n.Args[0], new(big.Rat).Inv(n.Args[1].Value.Rat())}}
	}
	return nil
}

// weightIn returns how many times n adds in a local or a global, or nil if it does anything else with it.
func weightIn(n *ir.Node, isTotal func(*ir.Node) bool) *big.Rat {
	if (n.Op == ir.GetLocal || n.Op == ir.GetGlobal) && isTotal(n) {
		return big.NewRat(1, 1)
	}
	parts, total := terms(n), new(big.Rat)
	if parts == nil && n.Contains(isTotal) {
		return nil
	}
	for _, part := range parts {
		weight := weightIn(part.n, isTotal)
		if weight == nil {
			return nil
		}
		total.Add(total, product(weight, part.factor))
	}
	return total
}

func product(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }

// earn returns what earns n times weight and gives 0, in a rule whose own value has some scale.
func (e *earner) earn(n *ir.Node, weight, scale *big.Rat) *ir.Node {
	steps, last := ir.At(n.Span).Steps(), len(n.Args)-1
	switch parts := terms(n); {
	case n.Type.Kind == value.NothingKind:
		return e.step(n, scale)
	case n.Op == ir.GetLocal && e.weights[n.Local] != nil, n.Op == ir.Const && n.Value.Sign() == 0:
		return steps.Int(0)
	case parts != nil:
		for _, part := range parts {
			steps.Add(e.earn(part.n, product(weight, part.factor), scale))
		}
		return steps.Block(value.Number)
	case n.Op == ir.Block:
		block := e.step(n.With(n.Args[:last]...), scale)
		return n.With(append(block.Args, e.earn(n.Args[last], weight, scale))...)
	case n.Op == ir.If:
		return n.With(n.Args[0], e.earn(n.Args[1], weight, scale), e.earn(n.Args[2], weight, scale))
	case n.Op == ir.Call && n.Func.Effects&ir.Chooses != 0 &&
		(e.scales[n.Func] == nil || e.scales[n.Func].Cmp(weight) == 0):
		return steps.Call(e.rule(n.Func, weight), n.Args...)
	}
	return earning(n, weight)
}

func (e *earner) step(n *ir.Node, scale *big.Rat) *ir.Node {
	switch {
	case n.Op == ir.Return:
		return n.With(e.earn(n.Args[0], scale, scale))
	case n.Op == ir.SetLocal && e.weights[n.Local] != nil:
		return ir.At(n.Span).Do(e.earn(n.Args[0], e.weights[n.Local], scale))
	}
	return n.Rewritten(func(arg *ir.Node) *ir.Node { return e.step(arg, scale) })
}

func earning(n *ir.Node, weight *big.Rat) *ir.Node {
	script := ir.At(n.Span).Node(ir.Script, value.Number, n)
	script.Value, _ = value.FromRat(new(big.Rat).Set(weight)) // a product of a few written numbers is not too fine
	return script
}
