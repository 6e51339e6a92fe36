package prove

import (
	"maps"
	"math"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A reach says how far a setting is taken to move.
type reach uint8

const (
	asSet    reach = iota // not at all
	inRange               // over its range, if it declares both ends
	anywhere              // over all that its type holds
)

const (
	mostCalls  = 12      // how deep one analysis follows calls
	workBudget = 300_000 // how many values it tries
)

// An analysis works out what expressions might come to. It may think too much possible, but never too little.
type analysis struct {
	*prover
	reach  reach
	locals map[*ir.Local]possible
	budget int
	calls  int
	blind  bool // it met a mistake, so knows nothing
}

func (p *prover) analysis(r reach) *analysis {
	return &analysis{prover: p, reach: r, locals: map[*ir.Local]possible{}, budget: min(workBudget, p.budget)}
}

// possible is of, charging the work to the budget of the whole proof.
func (a *analysis) possible(n *ir.Node) possible {
	before := a.budget
	p := a.of(n)
	a.prover.budget -= before - a.budget
	return p
}

func (a *analysis) of(n *ir.Node) possible {
	a.blind = a.blind || n.Op == ir.Broken
	if a.budget--; !isScalar(n.Type) || a.budget < -workBudget {
		return ofType(n.Type)
	}
	switch n.Op {
	case ir.Const:
		return exactly(n.Value)
	case ir.GetLocal:
		if p, known := a.locals[n.Local]; known {
			return p
		}
		return ofType(n.Local.Type)
	case ir.GetGlobal:
		return a.global(n.Global)
	case ir.GetField:
		return ofType(n.Field.Type)
	case ir.Add:
		return a.add(a.of(n.Args[0]), a.of(n.Args[1]))
	case ir.Sub:
		return a.add(a.of(n.Args[0]), a.multiply(a.of(n.Args[1]), exactly(value.Int(-1))))
	case ir.Mul:
		return a.multiply(a.of(n.Args[0]), a.of(n.Args[1]))
	case ir.Div:
		return a.divide(a.of(n.Args[0]), a.of(n.Args[1]))
	case ir.If:
		return union(a.of(n.Args[1]), a.of(n.Args[2]))
	case ir.Block:
		if dice := ops.KeptDice(n); dice != nil {
			return a.kept(dice)
		}
		return a.block(n, a.of)
	case ir.Throw:
		return a.throw(n)
	case ir.Sum:
		count, item := a.list(n.Args[0])
		return a.sum(n, count, item)
	case ir.Again:
		return a.again(n)
	case ir.Call:
		return a.call(n, -1)
	case ir.Apply:
		return a.apply(n)
	}
	return ofType(n.Type)
}

func isScalar(t *value.Type) bool {
	return t.IsAmount() || t.Kind == value.WordKind || t.Kind == value.BoolKind
}

func (a *analysis) global(g *ir.Global) possible {
	declared := ofType(g.Type)
	bounded := !math.IsInf(declared.high-declared.low, 0)
	if g.Kind != ir.Setting || a.reach == anywhere || a.reach == inRange && bounded || g.Type.Kind == value.WordKind {
		return declared
	}
	if !a.known[g.Index] {
		a.blind = true
		return declared
	}
	return exactly(a.world.Globals[g.Index])
}

// block follows the values that a block holds on the way to its last step.
func (a *analysis) block(n *ir.Node, last func(*ir.Node) possible) possible {
	for _, step := range n.Args[:len(n.Args)-1] {
		if step.Op == ir.SetLocal {
			a.locals[step.Local] = a.of(step.Args[0]).withoutChances()
		} else if step.Op != ir.Tell {
			return ofType(n.Type)
		}
	}
	return last(n.Args[len(n.Args)-1])
}

func (a *analysis) throw(n *ir.Node) possible {
	die := a.die(n.Args[1])
	switch n.Style {
	case ir.Digits:
		return a.add(a.multiply(die, exactly(value.Int(10))), die)
	case ir.Plain:
		return a.repeat(a.of(n.Args[0]), die)
	}
	return ofType(n.Type)
}

func (a *analysis) die(sides *ir.Node) possible {
	p := a.of(sides)
	faces := run(1, math.Floor(max(p.high, 1)))
	faces.hasChances = faces.hasChances && len(p.listed) == 1
	return faces
}

func ownDie(faces []value.Value) possible {
	chances := make([]chance, len(faces))
	for i, face := range faces {
		chances[i] = chance{face, 1 / float64(len(faces))}
	}
	return listing(chances, true)
}

// kept returns what a value of the type dice might come to, which only a setting's or a fixed one tells.
func (a *analysis) kept(dice *ir.Node) possible {
	at := ir.At(dice.Span)
	switch {
	case dice.Op == ir.Const:
		return a.of(ops.ThrowKnown(at, dice.Value))
	case dice.Op != ir.GetGlobal || dice.Global.Kind != ir.Setting || a.reach == anywhere:
		return ofType(value.Number)
	case !a.known[dice.Global.Index]:
		a.blind = true
		return ofType(value.Number)
	}
	return a.of(ops.ThrowKnown(at, a.world.Globals[dice.Global.Index]))
}

// list returns how many items a list might have, and what each might be.
func (a *analysis) list(n *ir.Node) (count, item possible) {
	a.blind = a.blind || n.Op == ir.Broken
	switch {
	case n.Op == ir.Const && n.Type.Item != nil && isScalar(n.Type.Item):
		var chances []chance
		for _, v := range n.Value.Items() {
			chances = append(chances, chance{v, 1})
		}
		return exactly(value.Int(int64(len(chances)))), listing(chances, false)
	case n.Is(ir.Throw, ir.Faces):
		return a.of(n.Args[0]), a.die(n.Args[1])
	case n.Op == ir.Pool:
		return a.of(n.Args[0]), a.of(n.Args[1])
	case n.Is(ir.Apply, ir.Highest), n.Is(ir.Apply, ir.Lowest):
		count, item = a.list(n.Args[0])
		kept := a.of(n.Args[1])
		return run(max(min(count.low, kept.low), 0), min(count.high, kept.high)).withoutChances(), item.withoutChances()
	case n.Op == ir.GetField:
		return run(0, math.Inf(1)), ofType(n.Field.Type.Item)
	case n.Type.Item != nil:
		return run(0, math.Inf(1)), ofType(n.Type.Item)
	}
	return run(0, math.Inf(1)), anything
}

func (a *analysis) sum(n *ir.Node, count, item possible) possible {
	term := n.Args[1]
	if term.Op != ir.GetLocal || term.Local != n.Local {
		a.locals[n.Local] = item.withoutChances()
		item = a.of(term).withoutChances()
	}
	return a.repeat(count, item)
}

func (a *analysis) again(n *ir.Node) possible {
	once := a.of(n.Args[0]).withoutChances()
	switch {
	case n.Style == ir.Once:
		return once
	case n.Style == ir.Adding && once.low >= 0:
		return possible{low: once.low, high: math.Inf(1), whole: once.whole}
	case n.Style == ir.Adding:
		return possible{low: math.Inf(-1), high: math.Inf(1), whole: once.whole}
	case once.listed == nil || len(once.listed) > 200:
		return once
	}
	return listing(slices.DeleteFunc(slices.Clone(once.listed), func(c chance) bool {
		again, known := a.evaluate(n.Args[1], n.Local, c.value)
		return known && again == value.Yes
	}), false)
}

func (a *analysis) apply(n *ir.Node) possible {
	switch {
	case n.Style == ir.Fit:
		return a.of(n.Args[0]).within(n.Type)
	case n.Style == ir.Cell && n.Args[0].Op == ir.Call:
		return a.call(n.Args[0], n.Field.Index)
	case n.Style == ir.Cell:
		return ofType(n.Field.Type)
	case n.Style == ir.Item && n.Args[0].Op == ir.Const && n.Args[1].Die != "":
		return ownDie(n.Args[0].Value.Items())
	case n.Native.Picks:
		_, item := a.list(n.Args[0])
		return item.withoutChances()
	case n.Native.Counts:
		count, _ := a.list(n.Args[0])
		return count
	case slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isScalar(arg.Type) }):
		return ofType(n.Type)
	}
	args := make([]possible, len(n.Args))
	for i, arg := range n.Args {
		args[i] = a.of(arg)
	}
	apply := func(values []value.Value) (value.Value, error) { return n.Native.Run(&ir.Context{Node: n}, values) }
	if p, ok := a.cross(args, apply); ok {
		return p
	}
	if n.Native.Rising {
		return rising(n, args, apply)
	}
	return ofType(n.Type)
}

// far stands in for an open end while a Native is applied to it.
const far = 1 << 50

// rising applies a Native that never falls to the low ends of its arguments, and to the high.
func rising(n *ir.Node, args []possible, apply func([]value.Value) (value.Value, error)) possible {
	lows, highs, whole := make([]value.Value, len(args)), make([]value.Value, len(args)), true
	for i, arg := range args {
		lows[i], highs[i] = value.Int(int64(math.Floor(min(max(arg.low, -far), far)))), value.Int(int64(math.Ceil(max(min(arg.high, far), -far))))
		whole = whole && arg.whole
	}
	p := ofType(n.Type)
	if low, err := apply(lows); err == nil && low.N > -far {
		p.low = low.Float()
	}
	if high, err := apply(highs); err == nil && high.N < far {
		p.high = high.Float()
	}
	return possible{low: p.low, high: p.high, whole: whole || n.Native.Whole}
}

// call returns what a rule might give or, unless column is -1, what that result of its row might be.
func (a *analysis) call(n *ir.Node, column int) possible {
	f := n.Func
	t := f.Result
	if column >= 0 {
		t = t.Record.Fields[column].Type
	}
	if a.calls == mostCalls || f.Kind == ir.ProcedureKind {
		return ofType(t)
	}
	outer, locals := a.locals, map[*ir.Local]possible{}
	for i, p := range f.Params {
		locals[p] = a.of(n.Args[i])
		if len(locals[p].listed) != 1 {
			locals[p] = locals[p].withoutChances() // it may be read twice
		}
	}
	a.locals, a.calls = locals, a.calls+1
	defer func() { a.locals, a.calls = outer, a.calls-1 }()
	switch {
	case f.Body.Op == ir.Broken:
		a.blind = true
		return anything
	case f.Chart != nil && (column >= 0 || t.Kind != value.RowKind):
		return a.chart(f.Chart, column)
	case f.Modifiers != nil:
		return a.modifiers(f.Modifiers)
	case f.Kind == ir.ArrivalKind && t != value.YesNo:
		return run(1, math.Inf(1))
	case column >= 0 || f.Kind == ir.ArrivalKind:
		return ofType(t)
	}
	return a.of(f.Body)
}

func (a *analysis) chart(c *ir.Chart, column int) possible {
	var all []possible
	for i, cells := range c.Cells {
		if column >= 0 {
			cells = cells[column : column+1]
		}
		for _, cell := range cells {
			all = append(all, a.of(cell))
		}
		if len(cells) > 0 {
			continue
		}
		if rung := c.Down.Keys[i].Bands[0].Low; rung.Moving > 0 {
			all = append(all, a.of(c.Down.Moving[rung.Moving-1]))
		} else {
			all = append(all, exactly(rung.Value))
		}
	}
	return union(all...)
}

// modifiers adds up what the lines might give. Of lines that each ask whether one thing is
// some other word, only one can apply.
func (a *analysis) modifiers(m *ir.Modifiers) possible {
	zero := exactly(value.Int(0))
	total := zero
	var subjects []string
	rivals := map[string]map[value.Value]possible{}
	for _, line := range m.Lines {
		amount := a.of(line.Amount)
		if line.Per != nil {
			amount = a.multiply(amount, a.of(line.Per))
		}
		switch when := line.When; {
		case when == nil:
			total = a.add(total, amount)
		case when.Op == ir.Equal && when.Args[1].Op == ir.Const && when.Args[1].Value.Plain() && when.Effects()&ir.Throws == 0:
			subject, word := when.Args[0].Span.Text(), when.Args[1].Value
			if rivals[subject] == nil {
				subjects, rivals[subject] = append(subjects, subject), map[value.Value]possible{}
			}
			if earlier, twice := rivals[subject][word]; twice {
				amount = a.add(earlier, amount)
			}
			rivals[subject][word] = amount
		default:
			total = a.add(total, union(zero, amount))
		}
	}
	for _, subject := range subjects {
		total = a.add(total, union(append(slices.Collect(maps.Values(rivals[subject])), zero)...))
	}
	if m.Low == nil {
		return total
	}
	return a.apply(ops.Clamp(ir.At{}, value.Number, a.standIn(total), m.Low, m.High))
}

// standIn returns a node that might come to p.
func (a *analysis) standIn(p possible) *ir.Node {
	local := &ir.Local{Type: value.Number}
	a.locals[local] = p
	return ir.At{}.Get(local)
}
