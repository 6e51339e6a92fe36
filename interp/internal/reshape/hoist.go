package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
)

// A hoister finds pools that are given a name and then only counted or summed:
//
//	let pool = roll(60, d6)
//	return count(pool, it >= 4) + count(pool, it is 6)
//
// It does the counting where the pool is thrown, so that the pool need not be listed.
// A list that is made from another, and then counted or summed just once, is treated likewise.
type hoister struct {
	steady  func(*ir.Node) bool // the question never changes what this node reads
	writes  map[*ir.Local]int
	known   map[*ir.Local]bool // those that have their values at the point reached
	reads   map[*ir.Local]int
	uses    map[*ir.Local][]*ir.Node
	atOnce  map[*ir.Node]bool // the uses that are the very next thing done after their lists are named
	instead map[*ir.Node]*ir.Node
}

// hoist reports whether it moved anything.
func hoist(f *ir.Func, steady func(*ir.Node) bool) bool {
	h := &hoister{
		steady: steady, writes: countWrites(f.Params, f.Body, map[*ir.Local]int{}), known: map[*ir.Local]bool{},
		reads: map[*ir.Local]int{}, uses: map[*ir.Local][]*ir.Node{}, atOnce: map[*ir.Node]bool{}, instead: map[*ir.Node]*ir.Node{},
	}
	for _, p := range f.Params {
		h.known[p] = true
	}
	f.Body.Walk(func(n *ir.Node) bool {
		if n.Op == ir.GetLocal {
			h.reads[n.Local]++
		}
		if (n.Op == ir.Sum || isKeeping(n) || isLength(n)) && n.Args[0].Op == ir.GetLocal {
			h.uses[n.Args[0].Local] = append(h.uses[n.Args[0].Local], n)
		}
		for i := 1; n.Op == ir.Block && i < len(n.Args); i++ {
			if set, next := n.Args[i-1], n.Args[i]; set.Op == ir.SetLocal && (next.Op == ir.SetLocal || next.Op == ir.Return) {
				use := next.Args[0]
				h.atOnce[use] = use.Op == ir.Sum && use.Args[0].Op == ir.GetLocal && use.Args[0].Local == set.Local
			}
		}
		return true
	})
	if len(h.uses) > 0 {
		f.Body = h.node(f.Body)
	}
	return len(h.instead) > 0
}

func (h *hoister) node(n *ir.Node) *ir.Node {
	if h.instead[n] != nil {
		return h.instead[n]
	}
	if n.Local != nil && n.Op != ir.GetLocal && n.Op != ir.SetLocal {
		h.known[n.Local] = true
	}
	if n = n.Rewritten(h.node); n.Op != ir.SetLocal {
		return n
	}
	defer func() { h.known[n.Local] = true }()
	list, uses := n.Args[0], h.uses[n.Local]
	worthIt := itemOf(list) != nil || isDerived(list) && len(uses) == 1
	if !worthIt || h.writes[n.Local] != 1 || len(uses) == 0 || len(uses) != h.reads[n.Local] || slices.ContainsFunc(uses, h.mustWait) {
		return n
	}
	if len(uses) == 1 {
		result, moved := &ir.Local{Type: uses[0].Type}, uses[0].Rewritten(h.node)
		moved.Args[0] = list
		h.instead[uses[0]] = ir.At(n.Span).Get(result)
		return ir.At(n.Span).Set(result, moved)
	}
	return h.counts(n, uses)
}

// mustWait reports whether a use of a pool might come out otherwise if it were done when the pool is thrown.
func (h *hoister) mustWait(use *ir.Node) bool {
	if isLength(use) || h.atOnce[use] && h.reads[use.Args[0].Local] == 1 {
		return false
	}
	term := use.Args[1]
	return slices.ContainsFunc(term.Borrowed(), func(l *ir.Local) bool { return l != use.Local && (!h.known[l] || h.writes[l] != 1) }) ||
		term.Contains(func(n *ir.Node) bool {
			return mayFail(n) || n.Op == ir.Call || n.Own()&^ir.ReadsState != 0 || !h.steady(n)
		})
}

// counts takes several counts of one pool as a single sum, in which each has digits of its own.
func (h *hoister) counts(set *ir.Node, uses []*ir.Node) *ir.Node {
	const base, most = limit.Dice + 1, 4
	if len(uses) > most || slices.ContainsFunc(uses, func(use *ir.Node) bool { return use.Op != ir.Sum || use.Args[1].Type.Kind != value.BoolKind }) {
		return set
	}
	at, pool := ir.At(set.Span), set.Args[0]
	packed, it, steps := &ir.Local{Type: value.Number}, &ir.Local{Type: pool.Type.Item}, at.Steps()
	term, place := at.Int(0), int64(1)
	for _, use := range uses {
		steps.Add(at.Set(use.Local, at.Get(it)))
		term = at.Node(ir.Add, value.Number, term, at.Node(ir.Mul, value.Number, h.node(use.Args[1]), at.Int(place)))
		h.instead[use] = at.Apply(digits, value.Number, at.Get(packed), at.Int(place), at.Int(base))
		place *= base
	}
	return at.Set(packed, at.Bind(ir.Sum, value.Number, it, pool, steps.Give(term)))
}

var digits = &ir.Native{Safe: true, Run: func(_ *ir.Context, args []value.Value) (value.Value, error) {
	return value.Int(args[0].N / args[1].N % args[2].N), nil
}}
