package probe

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A Place is a field of a kind of record, or with no Kind a global. With no Name, it is the making of such records.
// It goes by names, so that it is the same place after a reload.
type Place struct{ Kind, Name string }

// PlaceOf returns what a node reads, sets or makes.
func PlaceOf(n *ir.Node) Place {
	switch n.Op {
	case ir.GetGlobal, ir.SetGlobal:
		return Place{Name: n.Global.Name}
	case ir.New:
		return Place{Kind: n.Type.Record.Name}
	}
	return Place{n.Args[0].Type.Record.Name, n.Field.Name}
}

// Trace adds to secret each place that some rules may put a secret in: by setting it in a `secret` block, or to
// what follows from a secret, or only when a secret says so. It reads the rules alone, since it would tell a
// secret to know that a place had been left as it was.
func Trace(p *ir.Program, secret map[Place]bool) {
	t := &tracer{secret: secret, calls: map[call]*visit{}}
	for t.grew = true; t.grew; {
		t.grew = false
		t.round++
		for _, rule := range p.Rules {
			t.call(call{rule: rule, params: secretParams(rule), aside: !rule.IsCommand()})
		}
		if p.Start != nil {
			t.call(call{rule: p.Start})
		}
	}
}

// secretParams returns the values that are kept from the log: those of a command that has secrets. A record
// only says whom the order is for.
func secretParams(rule *ir.Func) (params paramSet) {
	hides := false
	rule.Reach(func(n *ir.Node) { hides = hides || n.Op == ir.Secret })
	for i, p := range rule.Params {
		if hides && rule.IsCommand() && p.Type.Kind != value.RecordKind {
			params = params.with(i)
		}
	}
	return params
}

// A paramSet is some of a rule's parameters. All those from the 64th on count as one.
type paramSet uint64

func (s paramSet) with(i int) paramSet { return s | 1<<min(i, 63) }
func (s paramSet) has(i int) bool      { return s.with(i) == s }

// A cover says how far it is a secret that a step is run at all.
type cover uint8

const (
	open   cover = iota
	swayed       // a secret decides whether it is run
	hidden       // it is in a secret block
)

// A call is one way of calling a rule. Each is traced apart, so that a secret use of a helper spoils no other.
type call struct {
	rule   *ir.Func
	cover  cover
	params paramSet // those that are secrets
	// aside says that no command leads to it, as with the helper of a question. Only its secret blocks count.
	aside bool
}

type tracer struct {
	secret map[Place]bool
	calls  map[call]*visit
	round  int
	grew   bool
}

// A visit is what is known so far of one call.
type visit struct {
	*tracer
	aside  bool
	locals map[*ir.Local]bool // those that may hold a secret
	result bool
	floor  cover // swayed, once a secret may have cut the rule or a loop short
	traced int   // the last round in which it was
}

// call reports whether a call's result may be a secret.
func (t *tracer) call(c call) bool {
	v := t.calls[c]
	if v == nil {
		v = &visit{tracer: t, aside: c.aside, locals: map[*ir.Local]bool{}}
		for i, p := range c.rule.Params {
			v.locals[p] = c.params.has(i)
		}
		t.calls[c] = v
	}
	if v.traced < t.round {
		v.traced = t.round
		v.floor = open
		v.give(v.walk(c.rule.Body, c.cover))
	}
	return v.result
}

func (v *visit) give(secret bool) {
	v.grew = v.grew || secret && !v.result
	v.result = v.result || secret
}

func mark[K comparable](t *tracer, marked map[K]bool, key K, secret bool) {
	if secret && !marked[key] {
		marked[key] = true
		t.grew = true
	}
}

// walk traces a node, and reports whether its value may be a secret.
func (v *visit) walk(n *ir.Node, under cover) (secret bool) {
	under = max(under, v.floor)
	covered := under != open
	switch n.Op {
	case ir.GetLocal:
		return v.locals[n.Local]
	case ir.GetGlobal, ir.GetField:
		return v.walkAll(n.Args, under) || v.secret[PlaceOf(n)]
	case ir.SetLocal:
		mark(v.tracer, v.locals, n.Local, v.walkAll(n.Args, under) || covered)
	case ir.SetGlobal, ir.SetField, ir.New:
		secret = v.walkAll(n.Args, under) || covered
		mark(v.tracer, v.secret, PlaceOf(n), secret && (!v.aside || under == hidden))
	case ir.Block:
		for _, step := range n.Args {
			secret = v.walk(step, under)
		}
	case ir.Secret:
		v.walk(n.Args[1], hidden)
	case ir.Return, ir.Stop:
		v.give((v.walkAll(n.Args, under) || covered) && n.Op == ir.Return)
		v.floor = max(v.floor, min(under, swayed))
	case ir.Call:
		return v.walkCall(n, under)
	case ir.If, ir.Switch, ir.Choose:
		return v.walkGoverned(n, under)
	case ir.Loop, ir.Each, ir.Sum, ir.Map, ir.Filter, ir.Pool, ir.Again:
		floor := v.floor
		secret = v.walkGoverned(n, under)
		if v.floor > floor || secret && n.Op == ir.Again { // a secret decides whether there is another round
			v.walkAll(n.Args, max(under, swayed))
		}
	default:
		return v.walkAll(n.Args, under)
	}
	return secret
}

func (v *visit) walkAll(nodes []*ir.Node, under cover) (secret bool) {
	for _, n := range nodes {
		secret = v.walk(n, under) || secret
	}
	return secret
}

// walkGoverned traces a node whose first argument decides which of the others are run, or how often.
func (v *visit) walkGoverned(n *ir.Node, under cover) bool {
	secret := v.walk(n.Args[0], under)
	if secret {
		under = max(under, swayed)
	}
	if n.Local != nil {
		mark(v.tracer, v.locals, n.Local, secret)
	}
	return v.walkAll(n.Args[1:], under) || secret
}

func (v *visit) walkCall(n *ir.Node, under cover) bool {
	c := call{rule: n.Func, cover: under, aside: v.aside}
	for i, arg := range n.Args {
		if v.walk(arg, under) && under != hidden {
			c.params = c.params.with(i)
		}
	}
	if under == swayed && n.Func.IsCommand() {
		c.cover = open // everyone is shown its title, and so knows that it has run
	}
	return v.call(c) || under == hidden
}

// Kept returns the places that play sets, in a command or at the start.
func Kept(p *ir.Program) map[Place]bool {
	kept := map[Place]bool{}
	for _, rule := range append(slices.Clip(p.Rules), p.Start) {
		if rule == nil || rule != p.Start && !rule.IsCommand() {
			continue
		}
		rule.Reach(func(n *ir.Node) {
			if n.Op == ir.SetGlobal || n.Op == ir.SetField {
				kept[PlaceOf(n)] = true
			}
		})
	}
	return kept
}
