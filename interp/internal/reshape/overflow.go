package reshape

import (
	"math"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A gauge finds sums that may overflow. The slicer drops a sum whose value is not used, and that is what keeps
// an idle counter out of the states. But a run that works it out and overflows must fail.
//
// It bounds the size of every local, global, field and result, wherever in the rules that is set.
// It need not be sharp: to suspect a sum wrongly only costs time.
type gauge struct {
	world   machine.World
	sizes   map[holder]*bound
	inHeap  float64 // the size of the largest number that a record starts with
	current *ir.Func
	risen   []*bound
	risky   map[ir.At]bool
}

// A holder is one of the things that can hold a number.
type holder struct {
	local  *ir.Local
	global *ir.Global
	field  *value.Field
	result *ir.Func
}

// A bound is the most that a holder's number, or any in its list, can be, sign aside.
type bound struct {
	size, next float64 // in this pass, and from the next on
	rises      []float64
}

// WithOverflows returns a copy of f in which the unused sums that may overflow cannot be dropped, or f if it has none.
func WithOverflows(f *ir.Func, args []value.Value, world machine.World) *ir.Func {
	risky := findRisks(f, args, world)
	if len(risky) == 0 {
		return f
	}
	slice(f, false).root.Reach(func(n *ir.Node) {
		if mayOverflow(n) {
			delete(risky, ir.At(n.Span))
		}
	})
	if len(risky) == 0 {
		return f
	}
	copies := map[*ir.Func]*ir.Func{}
	var node func(n *ir.Node) *ir.Node
	rule := func(f *ir.Func) *ir.Func {
		if copies[f] == nil {
			copies[f] = new(*f)
			copies[f].Body = node(f.Body)
		}
		return copies[f]
	}
	node = func(n *ir.Node) *ir.Node {
		if n = n.Rewritten(node); n.Op == ir.Call {
			n.Func = rule(n.Func)
		}
		if mayOverflow(n) && risky[ir.At(n.Span)] {
			return ir.At(n.Span).Apply(insisted, n.Type, n)
		}
		return n
	}
	return rule(f)
}

// insisted passes a value on. It is not Safe, so the slicer keeps it.
var insisted = &ir.Native{Run: func(_ *ir.Context, args []value.Value) (value.Value, error) { return args[0], nil }}

func mayOverflow(n *ir.Node) bool {
	return ir.Add <= n.Op && n.Op <= ir.Div || n.Op == ir.Sum || n.Is(ir.Again, ir.Adding) || n.Is(ir.Apply, ir.Range)
}

func findRisks(f *ir.Func, args []value.Value, world machine.World) map[ir.At]bool {
	g := &gauge{world: world, sizes: map[holder]*bound{}, inHeap: largestWhole(world.Heap), risky: map[ir.At]bool{}}
	for i, arg := range args {
		g.raise(holder{local: f.Params[i]}, sizeOf(arg))
	}
	funcs, met := []*ir.Func{f}, map[*ir.Func]bool{f: true}
	f.Reach(func(n *ir.Node) {
		if n.Op == ir.Call && !met[n.Func] {
			funcs, met[n.Func] = append(funcs, n.Func), true
		}
	})
	for first := true; first || len(g.risen) > 0; first = false {
		for _, b := range g.risen {
			b.rise()
		}
		g.risen = g.risen[:0]
		for _, g.current = range funcs {
			g.raise(holder{result: g.current}, g.size(g.current.Body))
		}
	}
	return g.risky
}

func sizeOf(v value.Value) float64 {
	switch {
	case v.IsList():
		size := 0.0
		for _, item := range v.Items() {
			size = max(size, sizeOf(item))
		}
		return size
	case v.IsText(), v.IsRecord():
		return 0
	}
	return math.Abs(v.Float())
}

// largestWhole looks only at whole numbers, since the heap also holds things that are not values.
func largestWhole(values []value.Value) (size float64) {
	for _, v := range values {
		if v.Plain() {
			size = max(size, sizeOf(v))
		} else if v.IsList() {
			size = max(size, largestWhole(v.Items()))
		}
	}
	return size
}

// patience is how many passes may raise a bound before it is taken to go on rising.
const patience = 5

// rise takes a bound to its next size. One that has kept rising by like amounts is a counter, which can do so at
// every step of a run. One that has risen faster and faster, or that outgrows a counter, has no bound.
func (b *bound) rise() {
	b.rises = append(b.rises, b.next-b.size)
	switch n := len(b.rises); {
	case n > patience, n == patience && b.rises[2] > 1.001*b.rises[1] && b.rises[3] > 1.001*b.rises[2]:
		b.next = math.Inf(1)
	case n == patience:
		b.next = max(2*b.next, b.size+b.rises[3]*limit.Steps)
	}
	b.size = b.next
}

func (g *gauge) of(h holder) *bound {
	if g.sizes[h] == nil {
		start := 0.0
		if h.global != nil {
			start = sizeOf(g.world.Globals[h.global.Index])
		} else if h.field != nil {
			start = g.inHeap
		}
		g.sizes[h] = &bound{size: start, next: start}
	}
	return g.sizes[h]
}

func (g *gauge) raise(h holder, size float64) {
	b := g.of(h)
	if size <= b.next || len(b.rises) == patience && size <= 2*b.size { // a counter's steps are allowed for
		return
	}
	if b.next == b.size {
		g.risen = append(g.risen, b)
	}
	b.next = size
}

// size returns a bound for the value of n, and notes what it sets.
func (g *gauge) size(n *ir.Node) float64 {
	if n.Op == ir.Tell {
		return 0
	}
	var first, last, most float64
	for i, arg := range n.Args {
		last = g.size(arg)
		if most = max(most, last); i == 0 {
			first = last
		}
		switch {
		case i == 0 && n.Local != nil:
			g.raise(holder{local: n.Local}, last)
		case n.Op == ir.Call:
			g.raise(holder{local: n.Func.Params[i]}, last)
		case n.Op == ir.New:
			g.raise(holder{field: n.Type.Record.Fields[i]}, last)
		}
	}
	size := g.combine(n, first, last, most)
	if mayOverflow(n) && size >= 1<<62 || n.Is(ir.Apply, ir.Range) && first+last >= limit.Items {
		g.risky[ir.At(n.Span)] = true
	}
	if n.Type.Kind == value.BoolKind {
		return 1
	}
	return size
}

// combine bounds the value of n from the bounds of its first, its last and its largest argument.
func (g *gauge) combine(n *ir.Node, first, last, most float64) float64 {
	switch n.Op {
	case ir.Const:
		return sizeOf(n.Value)
	case ir.GetLocal, ir.GetGlobal, ir.GetField:
		return g.of(holder{local: n.Local, global: n.Global, field: n.Field}).size
	case ir.SetGlobal, ir.SetField:
		g.raise(holder{global: n.Global, field: n.Field}, last)
	case ir.Return:
		g.raise(holder{result: g.current}, last)
	case ir.Call:
		return g.of(holder{result: n.Func}).size
	case ir.Add, ir.Sub:
		return first + last
	case ir.Mul, ir.Throw:
		return max(times(first, last), most)
	case ir.Div:
		if isConst(n.Args[1]) && last > 0 {
			return first / last
		}
		return times(first, limit.Dice)
	case ir.Sum:
		return times(last, limit.Dice)
	case ir.Again:
		return times(first, limit.Dice)
	case ir.Block, ir.Map, ir.Pool:
		return last
	case ir.Apply:
		if n.Native.Counts {
			return limit.Dice
		}
	}
	if n.Type.Kind == value.NothingKind {
		return 0
	}
	return most
}

// times is a × b, where 0 times no bound is 0.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}
