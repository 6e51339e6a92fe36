package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A parter keeps figures apart, so that their fates need not multiply one another:
//
//	for f in crew where f.alive
//	  set f.alive = no when d6 <= danger
//	end
//
// Every use of a field that the question changes is put in an ir.Apart, which is as much code as
// concerns one record and changes nothing else. So the search may leave a record's fields unsettled,
// as a spread, and no other code can tell. The rules that an Apart calls stay as they were.
type parter struct {
	written map[*value.Field]bool
	touches map[*ir.Func]bool // whether each rule may use such a field
	copies  map[partedRule]*ir.Func
	made    []*ir.Func
	current partedRule
	worthIt bool // some Apart leaves a record's fields to the dice
}

// A partedRule is a rule, and whether any such field may be used after it returns.
type partedRule struct {
	*ir.Func
	later bool
}

// keepApart returns the question with its figures kept apart, and the rules that it has made.
// It returns nil if they cannot be, or if nothing would be gained.
func keepApart(root *ir.Func, written, printed map[*value.Field]bool) (*ir.Func, []*ir.Func) {
	for field := range written {
		if printed[field] || holdsRecords(field.Type) {
			return nil, nil
		}
	}
	p := &parter{written: written, touches: map[*ir.Func]bool{}, copies: map[partedRule]*ir.Func{}}
	if root = p.rule(root, false); !p.worthIt {
		return nil, nil
	}
	return root, p.made
}

func holdsRecords(t *value.Type) bool {
	return t.Record != nil || t.Item != nil && holdsRecords(t.Item)
}

func (p *parter) rule(f *ir.Func, later bool) *ir.Func {
	key := partedRule{f, later}
	if p.copies[key] == nil {
		copied, outer := *f, p.current
		p.copies[key], p.made, p.current = &copied, append(p.made, &copied), key
		copied.Body = p.node(f.Body, later)
		p.current = outer
	}
	return p.copies[key]
}

func (p *parter) isUse(n *ir.Node) bool {
	return (n.Op == ir.GetField || n.Op == ir.SetField) && p.written[n.Field]
}

// itselfUses reports whether n, leaving its arguments aside, may use a field that the question changes.
func (p *parter) itselfUses(n *ir.Node) bool {
	if n.Op != ir.Call {
		return p.isUse(n)
	}
	touches, known := p.touches[n.Func]
	if !known {
		n.Func.Reach(func(n *ir.Node) { touches = touches || p.isUse(n) })
		p.touches[n.Func] = touches
	}
	return touches
}

func (p *parter) uses(n *ir.Node) bool { return n.Contains(p.itselfUses) }

// node rewrites n, after which such fields may or may not be used.
func (p *parter) node(n *ir.Node, later bool) *ir.Node {
	if !p.uses(n) {
		return n
	}
	if self := p.soleRecord(n); self != nil {
		return p.apart(n, self, later)
	}
	switch n.Op {
	case ir.GetField, ir.SetField:
		if p.isUse(n) {
			steps := ir.At(n.Span).Steps()
			held := n.Rewritten(func(arg *ir.Node) *ir.Node { return steps.Get(steps.Var(p.node(arg, true))) })
			return steps.Give(p.apart(held, held.Args[0].Local, later))
		}
	case ir.Return:
		later = p.current.later
	case ir.Sum, ir.Map, ir.Filter, ir.Each:
		if !later && n.Local != nil && p.uses(n.Args[1]) && p.soleRecord(n.Args[1]) == n.Local {
			return p.lastLook(n)
		}
		later = true
	case ir.Loop, ir.Again, ir.Pool:
		later = true
	}
	copied := n.With(slices.Clone(n.Args)...)
	if n.Op == ir.Call && p.itselfUses(n) {
		copied.Func, later = p.rule(n.Func, later), true
	}
	afterAll := later
	for i, arg := range slices.Backward(n.Args) {
		if isArm := i > 0 && (n.Op == ir.If || n.Op == ir.Switch); isArm {
			copied.Args[i] = p.node(arg, afterAll)
		} else {
			copied.Args[i] = p.node(arg, later)
		}
		later = later || p.uses(arg)
	}
	return copied
}

// lastLook rewrites a pass over some records after which none is used again. Unless one comes twice, what
// is learnt of each can be forgotten at once.
func (p *parter) lastLook(n *ir.Node) *ir.Node {
	steps := ir.At(n.Span).Steps()
	list := steps.Hold(p.node(n.Args[0], true))
	pass := func(later bool) *ir.Node { return n.With(list, p.apart(n.Args[1], n.Local, later)) }
	return steps.Give(steps.Node(ir.If, n.Type, steps.Apply(allDiffer, value.YesNo, list), pass(false), pass(true)))
}

var allDiffer = ops.Safe(func(_ *ir.Context, args []value.Value) value.Value {
	met := map[int64]bool{}
	for _, record := range args[0].Items() {
		met[record.N] = true
	}
	return value.Bool(len(met) == len(args[0].Items()))
})

// soleRecord returns the local that holds the one record which n concerns, or nil if n cannot stand apart.
func (p *parter) soleRecord(n *ir.Node) *ir.Local {
	if n.Contains(func(n *ir.Node) bool { return n.Op == ir.Return }) || stopsOutside(n) {
		return nil
	}
	for _, self := range n.Borrowed() {
		if self.Type.Kind == value.RecordKind && p.concerns(n, []*ir.Local{self}, map[*ir.Func][]*ir.Local{}) {
			if p.setsOuterLocal(n) {
				return nil
			}
			return self
		}
	}
	return nil
}

func stopsOutside(n *ir.Node) bool {
	return n.Op == ir.Stop || !isLoop(n) && slices.ContainsFunc(n.Args, stopsOutside)
}

// setsOuterLocal reports whether n gives a value to a local that the rest of its rule knows.
func (p *parter) setsOuterLocal(n *ir.Node) bool {
	set, inside := map[*ir.Local]bool{}, map[*ir.Local]int{}
	n.Walk(func(n *ir.Node) bool {
		inside[n.Local]++
		set[n.Local] = set[n.Local] || n.Local != nil && n.Op != ir.GetLocal
		return true
	})
	isSet := func(l *ir.Local) bool { return set[l] }
	return slices.ContainsFunc(p.current.Params, isSet) || p.current.Body.Contains(func(n *ir.Node) bool {
		inside[n.Local]--
		return set[n.Local] && inside[n.Local] < 0
	})
}

// concerns reports whether n changes only the record that some locals hold, and reads no other's changing fields.
// Called has, for each rule that has been met, the parameters that hold it.
func (p *parter) concerns(n *ir.Node, selves []*ir.Local, called map[*ir.Func][]*ir.Local) bool {
	isSelf := func(n *ir.Node) bool { return n.Op == ir.GetLocal && slices.Contains(selves, n.Local) }
	return !n.Contains(func(n *ir.Node) bool {
		if n.Op != ir.Call {
			return n.Op == ir.SetGlobal || n.Op == ir.New || p.isUse(n) && !isSelf(n.Args[0]) ||
				n.Op != ir.GetLocal && slices.Contains(selves, n.Local)
		}
		var passed []*ir.Local
		for i, arg := range n.Args {
			if isSelf(arg) {
				passed = append(passed, n.Func.Params[i])
			}
		}
		if before, met := called[n.Func]; met {
			return p.itselfUses(n) && !slices.Equal(before, passed)
		}
		called[n.Func] = passed
		return !p.concerns(n.Func.Body, passed, called)
	})
}

// apart makes a rule of n, which gives its value and then, if they may be used later, the record's fields.
func (p *parter) apart(n *ir.Node, self *ir.Local, later bool) *ir.Node {
	at := ir.At(n.Span)
	inner, outer, list := at.Steps(), at.Steps(), value.List(value.Number)
	given := []*ir.Node{at.Int(0)}
	if n.Type.Kind == value.NothingKind {
		inner.Add(n)
	} else {
		given[0] = at.Get(inner.Var(n))
	}
	var fields []*ir.Node
	for _, field := range self.Type.Record.Fields {
		if later && p.written[field] {
			get := at.Node(ir.GetField, field.Type, at.Get(self))
			get.Field, fields = field, append(fields, get)
		}
	}
	f := ir.Wrap(inner.Give(at.Apply(bundle, list, append(given, fields...)...)))
	f.Params = slices.Insert(slices.DeleteFunc(f.Params, func(l *ir.Local) bool { return l == self }), 0, self)
	p.made = append(p.made, f)
	p.worthIt = p.worthIt || later && f.Effects&(ir.Throws|ir.Changes) == ir.Throws|ir.Changes

	weighed := at.Styled(ir.Script, ir.Apart, list, at.GetAll(f.Params)...)
	weighed.Func = f
	results := outer.Hold(weighed)
	for i, get := range fields {
		set := at.Node(ir.SetField, value.Nothing, at.Get(self), at.Apply(unbundle, get.Type, results, at.Int(int64(i+1))))
		set.Field = get.Field
		outer.Add(set)
	}
	if n.Type.Kind == value.NothingKind {
		return outer.Block(n.Type)
	}
	return outer.Give(at.Apply(unbundle, n.Type, results, at.Int(0)))
}

var (
	bundle   = ops.Safe(func(_ *ir.Context, args []value.Value) value.Value { return value.ListOf(slices.Clone(args)) })
	unbundle = ops.Safe(func(_ *ir.Context, args []value.Value) value.Value { return args[0].Items()[args[1].N] })
)
