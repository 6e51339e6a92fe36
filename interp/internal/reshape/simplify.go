package reshape

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A simplifier does once what would come out the same on every run: it puts the settings' values
// in, works out whatever they alone decide, and drops the branches that they rule out. It
// also puts small rules in place of their calls, except that the exact search keeps those that
// throw dice, since it reuses their spreads. A rule that gives a pool, or changes state, goes where that is looked at.
type simplifier struct {
	world    machine.World
	compiler *machine.Compiler
	sizes    map[*ir.Func]int
	room     int // how many more nodes may be copied in

	// A search also has put in whatever the question never changes, and the fixed values that are given to a rule
	// with one caller. For a simulation, searched is nil.
	searched *Rules
	callers  map[*ir.Func]int
	given    map[*ir.Func][]*ir.Node // by the rule, since several may share a parameter

	writes  map[*ir.Local]int
	meaning map[*ir.Local]*ir.Node // a constant or another local that stands for one
	depth   int
}

// The sizes, in nodes, of the largest rule that is copied in, and of all the copies.
const (
	largestInlined = 400
	mostInlined    = 20_000
)

// simplify rewrites some sliced rules, of which the first is given some arguments.
func simplify(funcs []*ir.Func, args []value.Value, world machine.World, searched *Rules) {
	s := &simplifier{
		world: world, compiler: machine.NewCompiler(machine.Unattended),
		sizes: map[*ir.Func]int{}, room: mostInlined,
		searched: searched, callers: map[*ir.Func]int{funcs[0]: 1}, given: map[*ir.Func][]*ir.Node{},
	}
	funcs[0].Reach(func(n *ir.Node) { s.callers[n.Func]++ })
	for i := 0; i < len(args) && s.callers[funcs[0]] == 1; i++ {
		p := funcs[0].Params[i]
		s.given[funcs[0]] = append(s.given[funcs[0]], ir.At(p.Span).Const(p.Type, args[i]))
	}
	bodies := make([]*ir.Node, len(funcs))
	for i, rule := range funcs {
		s.writes = countWrites(rule.Params, rule.Body, map[*ir.Local]int{})
		s.meaning = map[*ir.Local]*ir.Node{}
		for i, arg := range s.given[rule] {
			if p := rule.Params[i]; isConst(arg) && s.writes[p] == 1 && !s.mayChange(p.Type) {
				s.meaning[p] = arg
			}
		}
		bodies[i] = s.node(rule.Body)
	}
	for i, rule := range funcs {
		rule.Body = bodies[i]
	}
}

// countWrites adds to writes how many places write each local.
func countWrites(params []*ir.Local, body *ir.Node, writes map[*ir.Local]int) map[*ir.Local]int {
	for _, p := range params {
		writes[p]++
	}
	body.Walk(func(n *ir.Node) bool {
		if n.Local != nil && n.Op != ir.GetLocal {
			writes[n.Local]++
		}
		return true
	})
	return writes
}

func isConst(n *ir.Node) bool { return n.Op == ir.Const }

func (s *simplifier) node(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	switch {
	case n.Op == ir.GetGlobal && (n.Global.Kind == ir.Setting || s.isSteady(n) && n.Type.Kind != value.ListKind):
		return at.Const(n.Type, s.world.Globals[n.Global.Index])
	case n.Op == ir.GetLocal && s.meaning[n.Local] != nil:
		return s.meaning[n.Local].As(n.Type)
	case n.Op == ir.If:
		test := s.node(n.Args[0])
		if isConst(test) {
			return s.node(n.Args[2-test.Value.N])
		}
		return n.With(test, s.node(n.Args[1]), s.node(n.Args[2]))
	case len(n.Args) == 0 && n.Op != ir.Call:
		return n
	}
	return s.reduce(n.Rewritten(s.node))
}

func (s *simplifier) isSteady(n *ir.Node) bool {
	return s.searched != nil && s.searched.Steady(n) && !s.mayChange(n.Type)
}

// mayChange reports whether t is a record that the question may change. Later rewrites know those by their names.
func (s *simplifier) mayChange(t *value.Type) bool {
	return s.searched != nil && t.Record != nil &&
		slices.ContainsFunc(t.Record.Fields, func(f *value.Field) bool { return s.searched.Written[f] })
}

// reduce takes a node whose arguments have been simplified.
func (s *simplifier) reduce(n *ir.Node) *ir.Node {
	switch {
	case n.Op == ir.SetLocal:
		if v := n.Args[0]; s.writes[n.Local] == 1 && (isConst(v) || v.Op == ir.GetLocal && s.writes[v.Local] == 1) {
			s.meaning[n.Local] = v
			return nothing(n)
		}
	case n.Op == ir.Block:
		last := len(n.Args) - 1
		if n.Args = append(slices.DeleteFunc(slices.Clone(n.Args[:last]), isNothing), n.Args[last]); len(n.Args) == 1 && n.Type.Kind != value.NothingKind {
			return n.Args[0]
		}
	case n.Op == ir.GetField && isConst(n.Args[0]) && n.Args[0].Value.IsRecord() && s.isSteady(n):
		return ir.At(n.Span).Const(n.Type, s.world.Heap.Get(n.Args[0].Value, n.Field))
	case n.Op == ir.Call:
		// Within a copy of a rule, the call may be only one of several.
		if s.searched != nil && s.callers[n.Func] == 1 && s.depth == 0 {
			s.given[n.Func] = n.Args
		}
		if s.searched == nil || n.Func.Effects&ir.Throws == 0 || givesPool(n.Func) || changesState(n.Func) {
			return s.call(n)
		}
	case isCalculation(n) && !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isConst(arg) || !arg.Value.Plain() }):
		if v, err := s.compiler.Eval(ir.Wrap(n), &s.world, 1000); err == nil {
			return ir.At(n.Span).Const(n.Type, v)
		}
	case n.Op == ir.Apply && n.Native.Extreme != 0 && 2 < len(n.Args) && len(n.Args) < 10: // which is quicker two at a time
		last := len(n.Args) - 1
		return n.With(s.reduce(n.With(n.Args[:last]...)), n.Args[last])
	}
	return n
}

func isCalculation(n *ir.Node) bool {
	return ir.Add <= n.Op && n.Op <= ir.Not || n.Op == ir.Apply && n.Style != ir.Range
}

// call puts a rule's body in place of a call, if it is small and returns only at its end.
func (s *simplifier) call(n *ir.Node) *ir.Node {
	const deepest = 8
	body := withoutLastReturn(n.Func.Body)
	if s.searched != nil && slices.ContainsFunc(n.Func.Params, isPlainList) { // it may be a pool, which then need not be listed
		body = cmp.Or(withoutReturns([]*ir.Node{n.Func.Body}, n.Func.Result), body)
	}
	if _, known := s.sizes[n.Func]; !known {
		body.Walk(func(inner *ir.Node) bool {
			if s.sizes[n.Func]++; inner.Op == ir.Return || inner.Func == n.Func {
				s.sizes[n.Func] += largestInlined
			}
			return true
		})
	}
	size := s.sizes[n.Func]
	if size > min(largestInlined, s.room) || s.depth == deepest {
		return n
	}
	s.room -= size
	renamed := map[*ir.Local]*ir.Local{}
	body = rename(body, renamed)
	countWrites(nil, body, s.writes)
	steps := ir.At(n.Span).Steps()
	for i, p := range n.Func.Params {
		local := cmp.Or(renamed[p], &ir.Local{Type: p.Type})
		s.writes[local]++
		steps.Add(s.reduce(steps.Set(local, n.Args[i])))
	}
	s.depth++
	defer func() { s.depth-- }()
	steps.Add(s.node(body))
	return s.reduce(steps.Block(n.Type))
}

func withoutLastReturn(body *ir.Node) *ir.Node {
	switch last := len(body.Args) - 1; {
	case body.Op == ir.Return:
		return body.Args[0]
	case body.Op == ir.Block && last >= 0:
		given := withoutLastReturn(body.Args[last])
		return body.With(append(slices.Clone(body.Args[:last]), given)...).As(given.Type)
	}
	return body
}

func isPlainList(l *ir.Local) bool { return l.Type.Kind == value.ListKind && isPlain(l.Type.Item) }

func returns(n *ir.Node) bool { return n.Contains(func(n *ir.Node) bool { return n.Op == ir.Return }) }

// withoutReturns writes some steps that end in returns as an expression, or returns nil if it cannot.
// What follows a branch goes into its arms, of which the first must be sure to return.
func withoutReturns(steps []*ir.Node, t *value.Type) *ir.Node {
	i := slices.IndexFunc(steps, returns)
	if i < 0 || t.Kind == value.NothingKind {
		return nil
	}
	var given *ir.Node
	switch n, rest := steps[i], steps[i+1:]; {
	case n.Op == ir.Return:
		given = n.Args[0]
	case n.Op == ir.Block:
		given = withoutReturns(slices.Concat(n.Args, rest), t)
	case n.Op == ir.If && !returns(n.Args[0]):
		yes := withoutReturns(n.Args[1:2], t)
		if no := withoutReturns(slices.Concat(n.Args[2:], rest), t); yes != nil && no != nil {
			given = n.With(n.Args[0], yes, no).As(t)
		}
	}
	if given == nil {
		return nil
	}
	return ir.At(given.Span).Node(ir.Block, t, append(slices.Clone(steps[:i]), given)...)
}

// rename copies a tree with locals of its own.
func rename(n *ir.Node, renamed map[*ir.Local]*ir.Local) *ir.Node {
	copied := n.Rewritten(func(arg *ir.Node) *ir.Node { return rename(arg, renamed) })
	if n.Local != nil {
		if renamed[n.Local] == nil {
			renamed[n.Local] = new(*n.Local)
		}
		copied.Local = renamed[n.Local]
	}
	return copied
}
