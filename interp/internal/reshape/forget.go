package reshape

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A forgetter spares the search from telling apart bags, hands and listed pools that no later code can. Items that
// would answer every question alike become copies of one, so a pack that is asked only for aces has two kinds of card,
// and not 52. A list whose order is never asked is kept sorted, so it does not matter in which order its items came or
// went.
type forgetter struct {
	*Rules
	asked map[*ir.Node]interest
}

// longestHand is the most items that are sorted each time that one is added.
const longestHand = 64

// forget rewrites the rules of a question that draws items one by one, or lists a pool.
func (r *Rules) forget() {
	funcs := r.reached(func(n *ir.Node) bool { return isDraw(n) || isSource(n) || n.Does(ir.Joins) })
	if funcs == nil {
		return
	}
	f := &forgetter{r, r.interests(funcs).lists}
	for _, rule := range funcs {
		if rule.Effects&ir.Throws != 0 {
			rule.Body = f.node(rule.Body)
		}
	}
}

func (f *forgetter) node(n *ir.Node) *ir.Node {
	want, isList := f.asked[n]
	at := ir.At(n.Span)
	if deck := shuffled(n); deck != nil && isList {
		steps := at.Steps()
		rest := steps.Var(f.tidied(f.node(deck), want))
		places := ops.Range(at, at.Int(1), ops.Length(at, at.Get(rest)))
		return steps.Give(at.Bind(ir.Map, n.Type, &ir.Local{Type: value.Number}, places, takeFrom(at, rest)))
	}
	if isLifted(n) {
		return n
	}
	n = n.Rewritten(f.node)
	one := func(n *ir.Node) bool { return reaches(n, isDraw) || n.Effects()&ir.Throws != 0 && isPlain(n.Type) }
	switch {
	case !isList || want.order:
	case n.Is(ir.Apply, ir.Stock):
		return f.tidied(n, want)
	case n.Does(ir.Joins):
		return at.Apply(sortHand, n.Type, n)
	case itemOf(n) != nil && isPlain(n.Type.Item) && !want.whole:
		return ops.Pool(at, n.Args[0], f.likened(itemOf(n), want))
	case n.Op == ir.Map && one(n.Args[1]):
		steps, hand := at.Steps(), &ir.Local{Type: n.Type}
		steps.Add(at.Set(hand, ops.Listing(at, n.Type)))
		steps.Add(at.Bind(ir.Each, value.Nothing, n.Local, n.Args[0], addTo(hand, f.likened(n.Args[1], want))))
		return steps.Give(at.Get(hand))
	case n.Is(ir.Apply, ir.Listing) && len(n.Args) > 2 && slices.ContainsFunc(n.Args, one):
		steps, hand := at.Steps(), &ir.Local{Type: n.Type}
		steps.Add(at.Set(hand, ops.Listing(at, n.Type)))
		for _, item := range n.Args {
			steps.Add(addTo(hand, f.likened(item, want)))
		}
		return steps.Give(at.Get(hand))
	case n.Is(ir.Apply, ir.Listing) && n.Type.Kind == value.ListKind:
		return n.Rewritten(func(item *ir.Node) *ir.Node { return f.likened(item, want) })
	}
	return n
}

// likened returns what gives, in place of a plain item, the first of its kind that was met.
func (f *forgetter) likened(item *ir.Node, want interest) *ir.Node {
	if want.whole || !isPlain(item.Type) {
		return item
	}
	kinds, firsts := f.newKinds(want, item.Type), map[int]value.Value{}
	liken := ops.Safe(func(c *ir.Context, args []value.Value) value.Value {
		id := kinds.of(c.Heap, args[0])
		if _, met := firsts[id]; !met || id == 0 {
			firsts[id] = args[0]
		}
		return firsts[id]
	})
	return ir.At(item.Span).Apply(liken, item.Type, item)
}

func isDraw(n *ir.Node) bool { return n.Is(ir.Throw, ir.Drawn) }

func addTo(hand *ir.Local, item *ir.Node) *ir.Node {
	at := ir.At(item.Span)
	return at.Set(hand, at.Apply(sortHand, hand.Type, ops.Join(at, at.Get(hand), ops.Listing(at, hand.Type, item))))
}

var sortHand = ops.Safe(func(_ *ir.Context, args []value.Value) value.Value {
	if items := args[0].Items(); len(items) <= longestHand && !slices.IsSortedFunc(items, value.Compare) {
		return value.ListOf(slices.SortedStableFunc(slices.Values(items), value.Compare))
	}
	return args[0]
})

// tidied returns a bag in order, with the first of each kind of item in place of the others.
func (r *Rules) tidied(bag *ir.Node, want interest) *ir.Node {
	kinds := r.newKinds(want, bag.Type.Item)
	tidy := ops.Safe(func(c *ir.Context, args []value.Value) value.Value {
		items := args[0].Items()
		c.Steps -= ops.CopyCost(len(items))
		if !want.whole {
			items = kinds.firstOfEach(c.Heap, items)
		}
		if !slices.IsSortedFunc(items, value.Compare) {
			items = slices.SortedStableFunc(slices.Values(items), value.Compare)
		}
		return value.ListOf(items)
	})
	return ir.At(bag.Span).Apply(tidy, bag.Type, bag)
}

// Kinds sorts items by their answers to some questions.
type kinds struct {
	answers *machine.Proc
	runner  machine.Machine
	keyer   machine.Keyer
	base    int64               // the records up to here are the same on every branch of the search
	ids     map[string]int      // by the answers
	known   map[value.Value]int // by the item
}

func (r *Rules) newKinds(want interest, t *value.Type) *kinds {
	var at ir.At
	item := &ir.Local{Type: t}
	answers := make([]*ir.Node, len(want.questions))
	for i, q := range want.questions {
		for answers[i] = at.Get(item); q != nil; q = q.then {
			args := slices.Clone(q.step.Args)
			args[slices.IndexFunc(args, func(arg *ir.Node) bool { return !isConst(arg) })] = answers[i]
			answers[i] = q.step.With(args...)
		}
	}
	rule := ir.Wrap(ops.Listing(at, value.List(value.Number), answers...))
	rule.Params = []*ir.Local{item}
	return &kinds{
		answers: machine.NewCompiler(machine.Unattended).Compile(rule), base: int64(r.base),
		ids: map[string]int{}, known: map[value.Value]int{},
	}
}

// of returns a number for an item's kind, or 0 if some question fails on it.
func (k *kinds) of(heap value.Heap, item value.Value) int {
	id, known := k.known[item]
	if known {
		return id
	}
	const steps = 10_000
	if k.runner.Start(k.answers, machine.World{Heap: heap}, steps, item); k.runner.Run() == machine.Done {
		key := k.keyer.Value(k.runner.Result())
		if id = k.ids[string(key)]; id == 0 {
			id = len(k.ids) + 1
			k.ids[string(key)] = id
		}
	}
	if item.Plain() || item.IsRecord() && item.N <= k.base {
		k.known[item] = id
	}
	return id
}

// firstOfEach returns some items, with the first of each kind in place of the rest.
func (k *kinds) firstOfEach(heap value.Heap, items []value.Value) []value.Value {
	like, firsts := slices.Clone(items), make([]int, len(k.ids)+len(items)+1) // places, counted from 1
	for i, item := range items {
		if i > 0 && item == items[i-1] {
			like[i] = like[i-1]
		} else if id := k.of(heap, item); id != 0 {
			firsts[id] = cmp.Or(firsts[id], i+1)
			like[i] = items[firsts[id]-1]
		}
	}
	return like
}
