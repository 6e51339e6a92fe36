// Package probe finds out, without playing it, whether a command is certain to be refused.
//
// A rule is copied with a dead end in place of each use of something that is not to be known: a value that has not
// been given, or a secret. The copy runs on the one machine, as far as a dead end, a die or a choice. If it is
// refused before then, so is the rule, whatever the rest may be.
package probe

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// Sight is what a probe may know. The zero Sight is the umpire's.
type Sight struct {
	// Hides reports whether a node, apart from its arguments, may read a secret.
	Hides func(*ir.Node) bool
	// Side is the one whose `secret` blocks may be entered, where there is a Hides.
	Side string
}

// A Prober probes the rules of one program with one Sight. It is for one goroutine.
type Prober struct {
	sight    Sight
	compiler *machine.Compiler
	copies   map[version]*ir.Func
	hiding   map[*ir.Func]bool
	machine  machine.Machine
}

// A version is one copy of a rule.
type version struct {
	rule    *ir.Func
	unknown paramSet
	// still ends the run at the first change, which would cost a copy of the whole game.
	still bool
}

// New returns a Prober.
func New(sight Sight) *Prober {
	return &Prober{
		sight: sight, compiler: machine.NewCompiler(machine.Silent),
		copies: map[version]*ir.Func{}, hiding: map[*ir.Func]bool{},
	}
}

// The steps that a run may take: one that is made once, and one that is made for each unit.
const (
	stepsOnce = 50_000
	stepsEach = 500
)

// A Probe is a rule, ready to be tried with values for some of its parameters.
type Probe struct {
	machine *machine.Machine
	proc    *machine.Proc
	given   []int
	args    []value.Value
	steps   int64
}

// Probe makes a rule ready to be tried with values for the parameters at those places.
func (p *Prober) Probe(rule *ir.Func, given ...int) *Probe {
	v := version{rule: rule, still: len(given) > 0}
	for i := range rule.Params {
		if !slices.Contains(given, i) {
			v.unknown = v.unknown.with(i)
		}
	}
	probe := &Probe{&p.machine, p.compiler.Compile(p.copy(v)), given, make([]value.Value, len(rule.Params)), stepsOnce}
	if v.still {
		probe.steps = stepsEach
	}
	return probe
}

func (p *Probe) run(world machine.World, values []value.Value) machine.Stop {
	for i, v := range values {
		p.args[p.given[i]] = v
	}
	p.machine.Start(p.proc, world, p.steps, p.args...)
	return p.machine.Run()
}

// Refused reports whether the rule is certain to be refused with these values.
func (p *Probe) Refused(world machine.World, values ...value.Value) bool {
	return p.run(world, values) == machine.Failed && p.machine.Refused()
}

// Reason returns why the rule is certain to be refused with these values, or "" if it is not.
func (p *Probe) Reason(world machine.World, values ...value.Value) string {
	if !p.Refused(world, values...) {
		return ""
	}
	return diag.At(source.Span{}, p.machine.Fault()).Message
}

// Value returns what the rule gives with these values, if that can be known.
func (p *Probe) Value(world machine.World, values ...value.Value) (v value.Value, known bool) {
	known = p.run(world, values) == machine.Done
	return p.machine.Result(), known
}

func (p *Prober) copy(v version) *ir.Func {
	if p.copies[v] == nil {
		f := *v.rule
		p.copies[v] = &f
		c := &copier{Prober: p, still: v.still, unknown: map[*ir.Local]bool{}, sets: map[*ir.Local]int{}}
		for i, param := range f.Params {
			c.unknown[param] = v.unknown.has(i)
			c.sets[param]++
		}
		f.Body.Walk(func(n *ir.Node) bool {
			if n.Local != nil && n.Op != ir.GetLocal {
				c.sets[n.Local]++
			}
			return true
		})
		f.Body = c.node(f.Body)
	}
	return p.copies[v]
}

// A copier copies one rule's body.
type copier struct {
	*Prober
	still   bool
	unknown map[*ir.Local]bool
	sets    map[*ir.Local]int // at how many places each local is given a value
}

func (c *copier) node(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	switch {
	case n.Op == ir.Tell:
		return at.Do()
	case c.blind(n), c.still && n.Own()&(ir.Changes|ir.Creates) != 0:
		return at.Node(ir.Broken, n.Type)
	case n.Op == ir.Call:
		return c.call(n)
	case n.Op == ir.Secret && c.sight.Hides != nil:
		ours := at.Apply(isSide, value.YesNo, c.node(n.Args[0]), at.Text(names.Loose(c.sight.Side)))
		return at.Node(ir.If, value.Nothing, ours, c.node(n.Args[1]), at.Node(ir.Broken, value.Nothing))
	case n.Op == ir.Refuse && c.doubtful(n.Args[0]):
		return n.With(at.Text("The rules do not allow it as things stand."))
	case c.passable(n):
		c.passOver(n)
		return at.Do()
	}
	return n.Rewritten(c.node)
}

// passOver notes that the locals which n would have set are unknown.
func (c *copier) passOver(n *ir.Node) {
	n.Walk(func(n *ir.Node) bool {
		if n.Op == ir.SetLocal {
			c.unknown[n.Local] = true
		}
		return true
	})
}

var isSide = &ir.Native{Safe: true, Run: func(_ *ir.Context, args []value.Value) (value.Value, error) {
	return value.Bool(args[1].Text() != "" && names.Loose(args[0].Text()) == args[1].Text()), nil
}}

// passable reports whether a step that turns on something unknown can be passed over. It either fails or leaves
// all as it was, so a later refusal is certain in both cases.
func (c *copier) passable(n *ir.Node) bool {
	step := n.Op == ir.SetLocal || n.Type.Kind == value.NothingKind && (n.Op == ir.If || n.Op == ir.Each)
	return step && c.doubtful(n.Args[0]) && c.harmless(n)
}

// harmless reports whether n changes nothing but locals that are set nowhere else, and goes on to the next step.
func (c *copier) harmless(n *ir.Node) bool {
	return n.Effects()&(ir.Changes|ir.Rebinds) == 0 && !n.Contains(func(n *ir.Node) bool {
		return n.Op == ir.Return || n.Op == ir.Stop || n.Op == ir.SetLocal && c.sets[n.Local] > 1
	})
}

// call leaves an unknown argument to the rule that is called, which may be refused before it uses it.
func (c *copier) call(n *ir.Node) *ir.Node {
	v := version{rule: n.Func, still: c.still}
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range n.Args {
		if c.doubtful(arg) && c.harmless(arg) {
			v.unknown = v.unknown.with(i)
			c.passOver(arg)
			args[i] = ir.At(arg.Span).Int(0)
		} else {
			args[i] = c.node(arg)
		}
	}
	copied := n.With(args...)
	copied.Func = c.copy(v)
	return copied
}

// blind reports whether n itself reads something unknown.
func (c *copier) blind(n *ir.Node) bool {
	return n.Op == ir.GetLocal && c.unknown[n.Local] || c.sight.Hides != nil && c.sight.Hides(n)
}

// doubtful reports whether n, or anything that it calls, may read something unknown.
func (c *copier) doubtful(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool { return c.blind(n) || n.Op == ir.Call && c.hides(n.Func) })
}

func (p *Prober) hides(rule *ir.Func) bool {
	hides, known := p.hiding[rule]
	if !known && p.sight.Hides != nil {
		rule.Reach(func(n *ir.Node) { hides = hides || p.sight.Hides(n) })
		p.hiding[rule] = hides
	}
	return hides
}
