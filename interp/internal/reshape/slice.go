package reshape

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A slicer cuts a question's rules down to what can affect its answer: the values that flow
// into it, and whatever may refuse, fail or never end. Output goes, and with it any counter
// that is only ever shown.
//
// It starts by wanting nothing, and goes over the rules until it finds nothing more to want.
type slicer struct {
	keepDice bool // throws stay even if their results are unused, so the same dice serve the whole rules

	locals  map[*ir.Local]bool
	globals map[*ir.Global]bool
	fields  map[*value.Field]bool
	printed map[*value.Field]bool // those that are read by more than a GetField
	results map[*ir.Func]bool
	grew    bool

	// These are worked out afresh on each pass.
	copies  map[*ir.Func]*ir.Func
	funcs   []*ir.Func
	matter  map[*ir.Func]bool
	current *ir.Func
}

// A sliced is a cut-down copy of a rule, and of all that it calls.
type sliced struct {
	root    *ir.Func
	funcs   []*ir.Func
	printed map[*value.Field]bool
	// The rules whose values are not wanted, and which therefore give 0.
	unvalued map[*ir.Func]bool
}

func slice(f *ir.Func, keepDice bool) sliced {
	s := &slicer{
		keepDice: keepDice, grew: true, locals: map[*ir.Local]bool{}, globals: map[*ir.Global]bool{},
		fields: map[*value.Field]bool{}, printed: map[*value.Field]bool{}, results: map[*ir.Func]bool{f: true},
	}
	s.wantPrinted(f.Result, false)
	for s.grew {
		s.grew, s.copies, s.funcs, s.matter = false, map[*ir.Func]*ir.Func{}, nil, map[*ir.Func]bool{}
		s.rule(f)
	}
	ir.Spread(s.funcs)
	unvalued := map[*ir.Func]bool{}
	for whole, copied := range s.copies {
		unvalued[copied] = !s.results[whole]
	}
	return sliced{s.copies[f], s.funcs, s.printed, unvalued}
}

func want[K comparable](s *slicer, set map[K]bool, key K) {
	if !set[key] {
		set[key], s.grew = true, true
	}
}

// wantPrinted wants the fields by which values of t print or, if whole, all of a record's own.
func (s *slicer) wantPrinted(t *value.Type, whole bool) {
	seen := map[*value.Record]bool{}
	var visit func(t *value.Type, whole bool)
	visit = func(t *value.Type, whole bool) {
		if t.Item != nil {
			visit(t.Item, whole)
		}
		if t.Record == nil || seen[t.Record] {
			return
		}
		seen[t.Record] = true
		for _, field := range t.Record.Fields {
			if name := t.Record.NameField(); whole || name == nil || name == field || t.Kind == value.RowKind {
				want(s, s.fields, field)
				s.printed[field] = true
				visit(field.Type, false)
			}
		}
	}
	visit(t, whole)
	if whole && t.Item != nil && t.Item.Record != nil { // a name may be told from another by any parent's
		for _, line := range t.Item.Record.Lineage() {
			want(s, s.fields, line.Last())
			s.printed[line.Last()] = true
			s.wantPrinted(line.Last().Type, false)
		}
	}
}

func (s *slicer) rule(f *ir.Func) *ir.Func {
	if s.copies[f] == nil {
		copied, outer := *f, s.current
		s.copies[f], s.funcs, s.current = &copied, append(s.funcs, &copied), f
		copied.Effects, copied.Body = 0, s.valueIf(s.results[f], f.Body)
		s.current = outer
	}
	return s.copies[f]
}

// mayFail reports whether n itself can be an error, other than by passing a limit.
func mayFail(n *ir.Node) bool {
	switch n.Op {
	case ir.Div:
		return n.Args[1].Op != ir.Const || n.Args[1].Value.Sign() == 0
	case ir.Apply:
		return !n.Native.Safe && (n.Style != ir.Lookup || !alwaysFinds(n.Axis))
	case ir.Choose:
		return n.Args[0].Op != ir.Const || n.Type.Kind != value.BoolKind || len(n.Args[0].Value.Items()) != 2
	}
	return n.Op == ir.Refuse || n.Op == ir.Broken
}

func alwaysFinds(a *ir.Axis) bool {
	if len(a.Moving) > 0 {
		return false
	}
	if a.Type.Words != nil {
		return !slices.ContainsFunc(a.Type.Words.All().Items(), func(word value.Value) bool {
			found, _ := a.Match(word, nil)
			return found < 0
		})
	}
	return a.Rounding != "" || slices.ContainsFunc(a.Keys, func(k *ir.Key) bool { return k.Otherwise })
}

// matters reports whether running n can affect the answer other than by its value or by
// leaving a loop. Within says that n is part of a rule, whose locals and returns then count.
func (s *slicer) matters(n *ir.Node, within bool) bool {
	switch {
	case n.Op == ir.Tell:
		return false
	case mayFail(n), n.Op == ir.Loop, n.Is(ir.Again, ir.Plain), n.Op == ir.Throw && s.keepDice,
		n.Op == ir.SetGlobal && s.globals[n.Global], n.Op == ir.SetField && s.fields[n.Field],
		within && (n.Op == ir.Return || n.Op == ir.SetLocal && s.locals[n.Local]),
		n.Op == ir.Call && s.ruleMatters(n.Func):
		return true
	}
	return slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return s.matters(arg, within) })
}

func (s *slicer) ruleMatters(f *ir.Func) bool {
	if _, known := s.matter[f]; !known {
		s.matter[f] = true // a rule that calls itself may never end
		s.matter[f] = s.matters(f.Body, false)
	}
	return s.matter[f]
}

func nothing(n *ir.Node) *ir.Node { return ir.At(n.Span).Do() }

func isNothing(n *ir.Node) bool { return n.Op == ir.Block && len(n.Args) == 0 }

// valueIf keeps the value of n if it is wanted, and otherwise puts 0 in its place.
func (s *slicer) valueIf(wanted bool, n *ir.Node) *ir.Node {
	if wanted {
		return s.value(n)
	}
	steps := ir.At(n.Span).Steps()
	steps.Add(s.effects([]*ir.Node{n})...)
	return steps.Give(steps.Int(0))
}

// value cuts down a node whose value is wanted.
func (s *slicer) value(n *ir.Node) *ir.Node {
	switch {
	case n.Type.Kind == value.NothingKind:
		return s.effect(n)
	case n.Op == ir.GetLocal:
		want(s, s.locals, n.Local)
	case n.Op == ir.GetGlobal:
		want(s, s.globals, n.Global)
	case n.Op == ir.GetField:
		want(s, s.fields, n.Field)
	case n.Op == ir.Block:
		last := s.value(n.Args[len(n.Args)-1])
		if steps := s.effects(n.Args[:len(n.Args)-1]); len(steps) > 0 {
			return n.With(append(steps, last)...)
		}
		return last
	case n.Op == ir.Call:
		want(s, s.results, n.Func)
		return s.call(n)
	case n.Op == ir.New:
		return s.each(n, func(i int) bool { return s.fields[n.Type.Record.Fields[i]] })
	case n.Op == ir.Choose && !mayFail(n):
		return s.value(n.Args[3])
	case n.Op == ir.Choose:
		return n.With(s.value(n.Args[0]), nothing(n), nothing(n), s.value(n.Args[3]))
	case n.Op == ir.Pool:
		s.wantPrinted(n.Type, false)
	case n.Op == ir.Apply && n.Native.Searches:
		name := n.Args[1]
		s.wantPrinted(n.Args[0].Type, name.Op != ir.Const || strings.Contains(name.Value.Text(), "/"))
	case n.Op == ir.Apply && n.Native.Prints:
		for _, arg := range n.Args {
			s.wantPrinted(arg.Type, false)
		}
	}
	return s.each(n, func(int) bool { return true })
}

// each cuts down the arguments of n, of which some are wanted.
func (s *slicer) each(n *ir.Node, wanted func(i int) bool) *ir.Node {
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range slices.Backward(n.Args) {
		args[i] = s.valueIf(wanted(i), arg)
	}
	return n.With(args...)
}

func (s *slicer) call(n *ir.Node) *ir.Node {
	f := s.rule(n.Func)
	call := s.each(n, func(i int) bool { return s.locals[f.Params[i]] })
	call.Func = f
	return call
}

// effects cuts down some steps, last first, since what a later one wants an earlier one must give.
func (s *slicer) effects(nodes []*ir.Node) []*ir.Node {
	steps := make([]*ir.Node, len(nodes))
	for i, n := range slices.Backward(nodes) {
		steps[i] = s.effect(n)
	}
	return slices.DeleteFunc(steps, isNothing)
}

// effect cuts down a node whose value is not wanted.
func (s *slicer) effect(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	if n.Is(ir.Block, ir.Shuffle) && !s.keepDice {
		return s.effect(n.Args[0].Args[0]) // the deck
	}
	switch n.Op {
	case ir.Tell:
		return nothing(n)
	case ir.Stop, ir.Broken:
		return n
	case ir.Refuse:
		return n.With(at.Text(""))
	case ir.Return:
		return n.With(s.valueIf(s.results[s.current], n.Args[0]))
	case ir.Secret:
		return s.effect(n.Args[1])
	case ir.Loop:
		return n.With(s.effect(n.Args[0]))
	case ir.If, ir.Switch, ir.Each:
		if kept := s.control(n); kept != nil {
			return kept
		}
		return s.effect(n.Args[0])
	case ir.SetLocal, ir.SetGlobal, ir.SetField:
		if s.locals[n.Local] || s.globals[n.Global] || s.fields[n.Field] {
			return s.each(n, func(int) bool { return true })
		}
	case ir.Call:
		if s.ruleMatters(n.Func) {
			return at.Do(s.call(n))
		}
	case ir.Sum, ir.Map, ir.Filter, ir.Pool, ir.Again, ir.Choose, ir.Throw:
		if s.matters(n, false) {
			return at.Do(s.value(n))
		}
		return nothing(n)
	default:
		if mayFail(n) {
			return at.Do(s.value(n))
		}
	}
	return at.Do(s.effects(n.Args)...)
}

// control cuts down a branch or a loop over a list. It returns nil if nothing in it is left.
func (s *slicer) control(n *ir.Node) *ir.Node {
	if n.Op == ir.Each && !s.matters(n.Args[1], true) {
		return nil
	}
	args, left := make([]*ir.Node, len(n.Args)), false
	for i, arm := range n.Args[1:] {
		args[i+1] = s.effect(arm)
		left = left || !isNothing(args[i+1])
	}
	if !left {
		return nil
	}
	args[0] = s.value(n.Args[0])
	return n.With(args...).As(value.Nothing)
}
