package probe

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// deepest is through how many calls a text is followed.
const deepest = 4

// Texts returns all that a text parameter may be, if the rule always requires it to be among some, or looks it up
// in a table. Otherwise it returns nil.
func (p *Prober) Texts(world machine.World, rule *ir.Func, param int) []string {
	list := fixedBy(rule, param, deepest)
	if list == nil {
		return nil
	}
	v, known := p.Probe(&ir.Func{Body: list, Result: list.Type, Effects: list.Effects()}).Value(world)
	if !known {
		return nil
	}
	return names.Of(v.Items(), value.Value.Text)
}

// fixedBy returns an expression for the texts that a parameter must be among, or nil.
func fixedBy(rule *ir.Func, param, depth int) (list *ir.Node) {
	local, left := rule.Params[param], false
	if rule.Body.Contains(func(n *ir.Node) bool { return n.Op == ir.SetLocal && n.Local == local }) {
		return nil
	}
	isIt := standsFor(rule, local)
	var always func(n *ir.Node)
	always = func(n *ir.Node) {
		sure := n.Args
		if n.Op == ir.If || n.Op == ir.Switch || n.Op == ir.Pool || n.Op == ir.Choose || n.Local != nil {
			sure = sure[:min(1, len(sure))]
		}
		for _, arg := range sure {
			always(arg)
		}
		switch i := slices.IndexFunc(n.Args, isIt); {
		case list != nil || left:
		case n.Op == ir.If && n.Args[2].Op == ir.Refuse:
			list = among(n.Args[0], isIt)
		case n.Is(ir.Apply, ir.Lookup) && i == 0:
			list = keysOf(n.Axis)
		case n.Op == ir.Call && i >= 0 && depth > 0:
			list = fixedBy(n.Func, i, depth-1)
		}
		left = left || n.Contains(func(n *ir.Node) bool { return n.Op == ir.Return || n.Op == ir.Stop })
	}
	always(rule.Body)
	return list
}

// standsFor returns a test for a parameter as it is, as it prints, or as the lowering holds it.
func standsFor(rule *ir.Func, param *ir.Local) func(*ir.Node) bool {
	held := map[*ir.Local]bool{param: true}
	isIt := func(n *ir.Node) bool {
		if n.Op == ir.Apply && n.Native.Prints && len(n.Args) == 1 {
			n = n.Args[0]
		}
		return n.Op == ir.GetLocal && held[n.Local]
	}
	rule.Body.Walk(func(n *ir.Node) bool {
		if n.Op == ir.SetLocal && n.Local.Name == "" && isIt(n.Args[0]) {
			held[n.Local] = true
		}
		return true
	})
	return isIt
}

// among returns the list that a test such as `way in ways`, or `way is "left" or way is "right"`, allows.
func among(test *ir.Node, isIt func(*ir.Node) bool) *ir.Node {
	at := ir.At(test.Span)
	switch {
	case ops.IsIn(test) && isIt(test.Args[0]):
		list := test.Args[1]
		if item := list.Type.Item; item != nil && item.Kind == value.TextKind && len(list.Borrowed()) == 0 {
			return list
		}
	case test.Op == ir.Equal && isIt(test.Args[0]) && test.Args[1].Op == ir.Const && test.Args[1].Value.IsText():
		return ops.Listing(at, value.List(value.Text), test.Args[1])
	case test.Op == ir.If && test.Args[1].Op == ir.Const && test.Args[1].Value == value.Yes:
		if a, b := among(test.Args[0], isIt), among(test.Args[2], isIt); a != nil && b != nil {
			return ops.Join(at, a, b)
		}
	}
	return nil
}

func keysOf(axis *ir.Axis) *ir.Node {
	var keys []value.Value
	for _, key := range axis.Keys {
		if key.Otherwise || len(axis.Moving) > 0 || axis.Type.Kind != value.TextKind {
			return nil
		}
		for _, band := range key.Bands {
			if !slices.ContainsFunc(keys, func(v value.Value) bool { return value.Equal(v, band.Low.Value) }) {
				keys = append(keys, band.Low.Value)
			}
		}
	}
	return ir.At{}.Const(value.List(value.Text), value.ListOf(keys))
}

// NamesSide reports whether a rule takes a text parameter for a side: after `by` or `secret`, or by comparing
// it with a field called side.
func NamesSide(rule *ir.Func, param int) bool { return namesSide(rule, param, deepest) }

func namesSide(rule *ir.Func, param, depth int) bool {
	if rule.By != nil && rule.By.Owners != nil && rule.By.Owners.Body.Local == rule.By.Owners.Params[param] {
		return true
	}
	isIt := standsFor(rule, rule.Params[param])
	return rule.Body.Contains(func(n *ir.Node) bool {
		switch i := slices.IndexFunc(n.Args, isIt); {
		case i < 0:
		case n.Op == ir.Secret:
			return true
		case n.Op == ir.Choose:
			return isIt(n.Args[2])
		case n.Op == ir.Equal || n.Op == ir.NotEqual:
			return givesSide(n.Args[1-i])
		case n.Op == ir.Call && depth > 0:
			return namesSide(n.Func, i, depth-1)
		}
		return false
	})
}

func givesSide(n *ir.Node) bool {
	if n.Op == ir.Call {
		n = n.Func.Body
	}
	return n.Op == ir.GetField && names.Loose(n.Field.Name) == "side"
}
