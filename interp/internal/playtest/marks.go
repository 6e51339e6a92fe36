package playtest

import (
	"math/bits"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/prove"
)

// marks copies rules, with a stop wherever something worth counting happens. Each such thing is a numbered cell.
// Only some cells are reported. The rest, such as the arms of an `if` and the values of a state, are for steering.
type marks struct {
	reach  *prove.Reach
	copies map[*ir.Func]*ir.Func
	all    []mark // a stop's Value is its place here
	cells  int

	// Where the cells start, for what is reported.
	rules   map[*ir.Func]int
	axes    map[*ir.Axis]mark
	terms   map[*ir.Modifier]nodeMark
	choices map[*ir.Func][]nodeMark
	// numbers has, for each copied throw, the whole numbers that its rule mentions.
	numbers map[*ir.Node][]int64
}

// A mark is a run of cells, of which the value at a stop picks one.
type mark struct {
	first   int
	pick    func(value.Value) int // nil if there is only one
	options []value.Value         // of a choice, if they can be listed
}

// A nodeMark is a mark with the node of the rules that it counts.
type nodeMark struct {
	mark
	node *ir.Node
}

func newMarks(reach *prove.Reach) *marks {
	return &marks{
		cells: positions,
		reach: reach, copies: map[*ir.Func]*ir.Func{}, rules: map[*ir.Func]int{}, axes: map[*ir.Axis]mark{},
		terms: map[*ir.Modifier]nodeMark{}, choices: map[*ir.Func][]nodeMark{}, numbers: map[*ir.Node][]int64{},
	}
}

func (k *marks) add(cells int, pick func(value.Value) int) mark {
	k.cells += cells
	return mark{first: k.cells - cells, pick: pick}
}

func (k *marks) stop(m mark, args ...*ir.Node) *ir.Node {
	n := ir.At{}.Node(ir.Script, value.Nothing, args...)
	n.Value = value.Int(int64(len(k.all)))
	k.all = append(k.all, m)
	return n
}

// before returns n with a stop in front of it.
func (k *marks) before(m mark, n *ir.Node) *ir.Node {
	return ir.At(n.Span).Node(ir.Block, n.Type, k.stop(m), n)
}

// after returns n with a stop that is shown its value.
func (k *marks) after(m mark, n *ir.Node) *ir.Node {
	steps := ir.At(n.Span).Steps()
	held := steps.Hold(n)
	steps.Add(k.stop(m, held))
	return steps.Give(held)
}

func (k *marks) copy(rule *ir.Func) *ir.Func {
	if k.copies[rule] == nil {
		f := *rule
		k.copies[rule] = &f
		entry := k.add(1, nil)
		k.rules[rule] = entry.first
		c := &copier{marks: k, rule: rule, mentioned: mentionedIn(rule)}
		f.Body = k.before(entry, c.node(rule.Body))
	}
	return k.copies[rule]
}

// A copier copies one rule's body.
type copier struct {
	*marks
	rule      *ir.Func
	mentioned []int64
	// sifting says that this is the test of a filter or a count, which marked arms would make slow.
	sifting bool
}

func (c *copier) node(n *ir.Node) *ir.Node {
	switch n.Op {
	case ir.Tell:
		return c.tell(n)
	case ir.Secret:
		return ir.At(n.Span).Do(append(c.risks(n.Args[:1]), c.node(n.Args[1]))...)
	case ir.Filter, ir.Sum:
		inner := *c
		inner.sifting = true
		return n.With(c.node(n.Args[0]), inner.node(n.Args[1]))
	}
	copied := n.Rewritten(c.node)
	switch last := len(n.Args) - 1; {
	case n.Op == ir.Call:
		copied.Func = c.copy(n.Func)
	case n.Op == ir.Throw:
		c.numbers[copied] = c.mentioned
	case n.Op == ir.Choose:
		return c.after(c.choice(n), copied)
	case n.Is(ir.Apply, ir.Lookup):
		if _, known := c.axes[n.Axis]; !known {
			c.axes[n.Axis] = c.add(len(n.Axis.Keys), func(v value.Value) int { return int(v.N) })
		}
		return c.after(c.axes[n.Axis], copied)
	case (n.Op == ir.If || n.Op == ir.Switch) && !c.sifting:
		for i := 1; i <= last; i++ {
			copied.Args[i] = c.before(c.add(1, nil), copied.Args[i])
		}
	case (n.Op == ir.SetGlobal || n.Op == ir.SetField) && isScalar(n.Args[last].Type):
		copied.Args[last] = c.after(c.add(buckets, bucket), copied.Args[last])
	case n.Op == ir.SetGlobal && n.Args[0].Type.Kind == value.ListKind && n.Args[0].Style != ir.Edit:
		copied.Args[0] = c.after(c.add(buckets, length), copied.Args[0])
	}
	return copied
}

func isScalar(t *value.Type) bool {
	return t.IsAmount() || t.Kind == value.WordKind || t.Kind == value.BoolKind
}

// Stored numbers are told apart one by one from -8 to 31, and above that by their length.
const buckets = 64

func bucket(v value.Value) int {
	switch n := value.Floor(v).N; {
	case n < 32:
		return int(max(n, -8)) + 8
	default:
		return min(34+bits.Len64(uint64(n)), buckets-1)
	}
}

func length(list value.Value) int { return bucket(value.Int(int64(len(list.Items())))) }

// The first cells stand for whole positions, since a fault may need two things to be so at once.
const (
	positions = 1024
	// smallHeap is the most values in records that count towards a position. With more, every one would be new.
	smallHeap = 40
)

func (k *marks) position(w machine.World) int {
	hash := uint32(0)
	mix := func(values []value.Value) {
		for _, v := range values {
			switch hash *= 0x01000193; {
			case v.Plain():
				hash ^= uint32(bucket(v))
			case v.IsList():
				hash ^= uint32(length(v))
			}
		}
	}
	mix(w.Globals)
	if len(w.Heap) <= smallHeap {
		mix(w.Heap)
	}
	return int(hash * 0x9e3779b1 >> 16 % positions)
}

// tell keeps what may fail in a line of working or output, which a silent machine would pass over.
func (c *copier) tell(n *ir.Node) *ir.Node {
	steps := c.risks(n.Args)
	if c.rule.Modifiers != nil && n.Style == ir.Term {
		for _, line := range c.rule.Modifiers.Lines {
			if line.Amount.Span == n.Span {
				c.terms[line] = nodeMark{c.add(1, nil), n}
				steps = append(steps, c.stop(c.terms[line].mark))
			}
		}
	}
	return ir.At(n.Span).Do(steps...)
}

func (c *copier) risks(nodes []*ir.Node) (steps []*ir.Node) {
	for _, n := range nodes {
		switch {
		case n.Op == ir.Const, n.Op == ir.GetLocal, n.Op == ir.GetGlobal:
		case n.Op == ir.GetField, n.Op == ir.Apply && n.Native.Safe:
			steps = append(steps, c.risks(n.Args)...)
		default:
			steps = append(steps, c.node(n))
		}
	}
	return steps
}

// mostOptions is the most that are counted one by one.
const mostOptions = 24

// choice returns a mark with a cell for each option that can be listed, and then one for any other.
func (c *copier) choice(n *ir.Node) mark {
	if i := slices.IndexFunc(c.choices[c.rule], func(m nodeMark) bool { return m.node.Choice == n.Choice }); i >= 0 {
		return c.choices[c.rule][i].mark
	}
	var options []value.Value
	list, fixed := c.reach.Fixed(n.Args[0])
	if fixed && (isScalar(n.Type) || n.Type.Kind == value.TextKind) && len(list.Items()) <= mostOptions {
		options = list.Items()
	} else if n.Type.Kind == value.WordKind {
		options = n.Type.Words.All().Items()
	}
	m := c.add(len(options)+1, func(v value.Value) int {
		if i := slices.IndexFunc(options, func(option value.Value) bool { return value.Equal(option, v) }); i >= 0 {
			return i
		}
		return len(options)
	})
	m.options = options
	c.choices[c.rule] = append(c.choices[c.rule], nodeMark{m, n})
	return m
}

// constantsIn visits the fixed values in a node: its own, the items of its list, or the bounds of its table.
func constantsIn(n *ir.Node, visit func(*value.Type, value.Value)) {
	switch {
	case n.Op == ir.Const && n.Type.Item != nil:
		for _, item := range n.Value.Items() {
			visit(n.Type.Item, item)
		}
	case n.Op == ir.Const:
		visit(n.Type, n.Value)
	case n.Is(ir.Apply, ir.Lookup):
		for _, key := range n.Axis.Keys {
			for _, band := range key.Bands {
				for _, bound := range []*ir.Bound{band.Low, band.High} {
					if bound != nil && bound.Moving == 0 {
						visit(n.Axis.Type, bound.Value)
					}
				}
			}
		}
	}
}

// mentionedIn returns the whole numbers in a rule, which are where its edges are likely to be.
func mentionedIn(rule *ir.Func) (numbers []int64) {
	rule.Body.Walk(func(n *ir.Node) bool {
		constantsIn(n, func(t *value.Type, v value.Value) {
			if t.IsAmount() && v.Plain() {
				numbers = append(numbers, v.N)
			}
		})
		return true
	})
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
