package solve

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/reshape"
)

// rules are a question as it is searched.
type rules struct {
	root *ir.Func
	// totals says that some of the answer is earned along the way.
	totals bool
	// apart are the expressions with no choice in them whose odds are worked out on their own.
	apart map[*ir.Func]bool
	// shuffles has the shuffle that each of some throws is part of.
	shuffles      map[*ir.Node]*ir.Node
	read, written map[*value.Field]bool
	changed       map[*ir.Global]bool
}

// prepare rewrites a copy of a question. No die is moved, so each choice is made knowing just what it would in play.
func prepare(f *ir.Func, takeTotals bool) *rules {
	root, funcs := reshape.Slice(shield(f, map[*ir.Func]*ir.Func{}))
	for _, f := range funcs {
		f.Body = unshield(f.Body)
	}
	ir.Spread(funcs)
	r := &rules{
		root: root, apart: map[*ir.Func]bool{}, shuffles: map[*ir.Node]*ir.Node{},
		read: map[*value.Field]bool{}, written: map[*value.Field]bool{}, changed: map[*ir.Global]bool{},
	}
	takeTotals = takeTotals && root.Result.IsAmount()
	inState := takeTotals && earnStateTotals(root, funcs)
	for _, f := range funcs {
		f.Body = r.setApart(f.Body)
	}
	if takeTotals {
		r.root, r.totals = earnAlongTheWay(root)
		r.totals = r.totals || inState
	}
	r.root.Reach(r.note)
	return r
}

func (r *rules) note(n *ir.Node) {
	switch {
	case n.Op == ir.GetField:
		r.read[n.Field] = true
	case n.Op == ir.SetField:
		r.written[n.Field] = true
	case n.Op == ir.SetGlobal:
		r.changed[n.Global] = true
	case n.Is(ir.Each, ir.Shuffle):
		n.Args[1].Walk(func(inner *ir.Node) bool {
			r.shuffles[inner] = n
			return true
		})
	}
}

// The slice is made for the defaults, and would drop choices, their sides and secrets. So each goes through
// it as one of these, which it must keep with all their arguments since they might fail.
var (
	choiceMark = &ir.Native{Prints: true} // options, side, default
	secretMark = &ir.Native{}             // side; it is the condition of an If whose first arm is the secret
)

func shield(f *ir.Func, copies map[*ir.Func]*ir.Func) *ir.Func {
	if copies[f] != nil {
		return copies[f]
	}
	var rewrite func(n *ir.Node) *ir.Node
	rewrite = func(n *ir.Node) *ir.Node {
		n = n.Rewritten(rewrite)
		switch at := ir.At(n.Span); n.Op {
		case ir.Call:
			n.Func = shield(n.Func, copies)
		case ir.Choose:
			n.Op, n.Native, n.Args = ir.Apply, choiceMark, slices.Delete(n.Args, 1, 2)
		case ir.Secret:
			return at.When(at.Apply(secretMark, value.YesNo, n.Args[0]), n.Args[1])
		}
		return n
	}
	copies[f] = new(*f)
	copies[f].Body = rewrite(f.Body)
	return copies[f]
}

func unshield(n *ir.Node) *ir.Node {
	at := ir.At(n.Span)
	switch {
	case n.Op == ir.If && n.Args[0].Native == secretMark:
		return at.Node(ir.Secret, value.Nothing, unshield(n.Args[0].Args[0]), unshield(n.Args[1]))
	case n.Native == secretMark: // nothing in the secret matters
		return at.Bool(true)
	}
	n = n.Rewritten(unshield)
	if n.Native == choiceMark {
		n.Op, n.Native, n.Args = ir.Choose, nil, slices.Insert(n.Args, 1, at.Text(""))
		n.Args[2] = printedOnce(n.Args[2])
	}
	return n
}

// printedOnce turns the printing of a word, such as a side, into a pick among texts that are made here.
func printedOnce(n *ir.Node) *ir.Node {
	if n.Op != ir.Apply || len(n.Args) != 1 || n.Args[0].Type.Kind != value.WordKind {
		return n
	}
	at, cases := ir.At(n.Span), []*ir.Node{n.Args[0]}
	for _, word := range n.Args[0].Type.Words.All().Items() {
		text, err := n.Native.Run(&ir.Context{Node: n, Steps: limit.Steps}, []value.Value{word})
		if err != nil {
			return n
		}
		cases = append(cases, at.Const(n.Type, text))
	}
	return at.Node(ir.Switch, n.Type, cases...)
}

// setApart makes a rule of each expression that boils a pool of dice down to a number or a yes/no.
// Nothing is chosen part way through it, so its odds are the same under any tactic.
func (r *rules) setApart(n *ir.Node) *ir.Node {
	if !standsAlone(n) {
		return n.Rewritten(r.setApart)
	}
	at, body := ir.At(n.Span), n.As(value.Number)
	if n.Type.Kind == value.BoolKind {
		body = at.Node(ir.If, value.Number, n, at.Int(1), at.Int(0))
	}
	f := ir.Wrap(body)
	r.apart[f] = true
	return at.Call(f, at.GetAll(f.Params)...).As(n.Type)
}

func standsAlone(n *ir.Node) bool {
	const effects = ir.Throws | ir.Changes | ir.Chooses | ir.Creates | ir.Rebinds
	if n.Type == nil || !n.Type.IsAmount() && n.Type.Kind != value.BoolKind || n.Effects()&effects != ir.Throws {
		return false
	}
	if n.Contains(func(n *ir.Node) bool { return n.Op == ir.Return || n.Op == ir.Stop || n.Op == ir.Script }) {
		return false
	}
	pool, secret := false, false
	(&ir.Func{Body: n}).Reach(func(n *ir.Node) {
		pool = pool || n.Is(ir.Throw, ir.Faces) || n.Op == ir.Pool || n.Op == ir.Again
		secret = secret || n.Op == ir.Secret
	})
	return pool && !secret
}
