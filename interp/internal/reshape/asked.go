package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// An interest is all that later code can ask of a value or, if it is a list, of its items.
type interest struct {
	order     bool // how the list's items lie
	whole     bool // just what it is
	questions []*question
}

var everything = interest{order: true, whole: true}

// A question is a calculation on a value and some constants, such as `it.rank` or `it <= 10`, and then perhaps another
// on its answer.
type question struct {
	step  *ir.Node
	then  *question
	depth int
}

// Past these sizes, a value is taken to be wanted whole.
const (
	deepestQuestion = 4
	mostQuestions   = 32
)

func (a interest) and(b interest) interest {
	a.order, a.questions = a.order || b.order, slices.Clip(a.questions)
	for _, q := range b.questions {
		if !slices.Contains(a.questions, q) {
			a.questions = append(a.questions, q)
		}
	}
	if a.whole = a.whole || b.whole || len(a.questions) > mostQuestions; a.whole {
		a.questions = nil
	}
	return a
}

// inOrder returns the same interest in the items, with or without one in how they lie.
func (a interest) inOrder(order bool) interest {
	a.order = order
	return a
}

// A keeper is where a value waits to be asked about: a local, a global, a field, or a rule's result.
type keeper struct {
	local  *ir.Local
	global *ir.Global
	field  *value.Field
	result *ir.Func
}

// An asker finds the interest in each list. Like the slicer, it starts from none, and goes over the rules until it
// finds no more.
type asker struct {
	*Rules
	held      map[keeper]interest
	lists     map[*ir.Node]interest // for each node that gives one
	questions map[question]*question
	searches  map[*ir.Node]*ir.Node // the test for each item that is sought
	anyPlace  map[*ir.Local]bool    // those that hold a place in a list, of which each is as likely
	current   *ir.Func
	grew      bool
}

func (r *Rules) interests(funcs []*ir.Func) *asker {
	a := &asker{
		Rules: r, held: map[keeper]interest{{result: r.Root}: everything}, lists: map[*ir.Node]interest{},
		questions: map[question]*question{}, searches: map[*ir.Node]*ir.Node{},
		anyPlace: map[*ir.Local]bool{}, grew: true,
	}
	for field := range r.printed {
		a.held[keeper{field: field}] = everything
	}
	r.Root.Reach(func(n *ir.Node) {
		if n.Op == ir.SetLocal && n.Args[0].Is(ir.Throw, ir.Drawn) {
			a.anyPlace[n.Local] = true
		}
	})
	for a.grew {
		a.grew = false
		for _, a.current = range funcs {
			a.ask(a.current.Body, a.held[keeper{result: a.current}])
		}
	}
	return a
}

func (a *asker) hold(h keeper, more interest) {
	had := a.held[h]
	now := had.and(more)
	a.held[h] = now
	a.grew = a.grew || now.order != had.order || now.whole != had.whole || len(now.questions) != len(had.questions)
}

func (a *asker) local(l *ir.Local) interest { return a.held[keeper{local: l}] }

func (a *asker) askAll(nodes []*ir.Node, want interest) {
	for _, n := range slices.Backward(nodes) {
		a.ask(n, want)
	}
}

// ask passes an interest in the value of n on to whatever that is made from.
func (a *asker) ask(n *ir.Node, want interest) {
	if t := n.Type; t.Kind == value.RowKind || t.Kind == value.ListKind && isNested(t.Item) {
		want = everything
	}
	if n.Type.Kind == value.ListKind {
		a.lists[n] = a.lists[n].and(want)
	}
	if n.Op == ir.GetField {
		a.hold(keeper{field: n.Field}, want)
	}
	if deck := shuffled(n); deck != nil {
		a.hold(keeper{local: n.Args[0].Local}, want.inOrder(false))
		a.ask(deck, want.inOrder(false))
		return
	}
	if subject := a.subjectOf(n); subject != nil {
		a.ask(subject, a.through(n, want))
		return
	}
	switch n.Op {
	case ir.GetLocal, ir.GetGlobal:
		a.hold(keeper{local: n.Local, global: n.Global}, want)
	case ir.SetLocal, ir.SetGlobal:
		a.ask(n.Args[0], a.held[keeper{local: n.Local, global: n.Global}])
	case ir.SetField:
		a.ask(n.Args[0], everything)
		a.ask(n.Args[1], a.held[keeper{field: n.Field}])
	case ir.New:
		for i, field := range n.Type.Record.Fields {
			if arg := n.Args[i]; arg.Type.Kind == value.ListKind {
				a.ask(arg, a.held[keeper{field: field}])
			} else {
				a.ask(arg, everything)
			}
		}
	case ir.Return:
		a.ask(n.Args[0], a.held[keeper{result: a.current}])
	case ir.Call:
		a.hold(keeper{result: n.Func}, want)
		for i, arg := range n.Args {
			a.ask(arg, a.local(n.Func.Params[i]))
		}
	case ir.Block:
		if last := len(n.Args) - 1; last >= 0 {
			a.ask(n.Args[last], want)
			a.askAll(n.Args[:last], interest{})
		}
	case ir.If, ir.Switch:
		a.askAll(n.Args[1:], want)
		a.ask(n.Args[0], everything)
	case ir.Sum, ir.Map, ir.Filter, ir.Each:
		a.askEach(n, want)
	case ir.Apply:
		a.askNative(n, want)
	case ir.Throw:
		if n.Style != ir.Drawn {
			a.askAll(n.Args, everything)
		}
	default:
		if n.Func != nil { // the search itself makes use of its value, and of those of the rules that it stands for
			a.hold(keeper{result: n.Func}, everything)
			n.Func.Body.Walk(func(n *ir.Node) bool {
				if n.Func != nil {
					a.hold(keeper{result: n.Func}, everything)
				}
				return true
			})
		}
		a.askAll(n.Args, everything)
	}
}

func isNested(item *value.Type) bool {
	return item.Kind == value.ListKind || item.Kind == value.RowKind
}

// subjectOf returns what n asks about, if n is a question.
func (a *asker) subjectOf(n *ir.Node) (subject *ir.Node) {
	if n.Op != ir.GetField && !isCalculation(n) || isNested(n.Type) || !a.Steady(n) ||
		n.Native != nil && (n.Native.Prints || n.Native.Searches) {
		return nil
	}
	for _, arg := range n.Args {
		if isConst(arg) {
			continue
		}
		if subject != nil || isNested(arg.Type) {
			return nil
		}
		subject = arg
	}
	return subject
}

// through returns the interest in a question's subject, given that in its answer.
func (a *asker) through(step *ir.Node, want interest) (asked interest) {
	thens := want.questions
	if len(thens) == 0 || slices.ContainsFunc(thens, func(q *question) bool { return q.depth == deepestQuestion }) {
		thens = []*question{nil}
	}
	for _, then := range thens {
		q := question{step: step, then: then, depth: 1}
		if then != nil {
			q.depth += then.depth
		}
		if a.questions[q] == nil {
			a.questions[q] = &q
		}
		asked.questions = append(asked.questions, a.questions[q])
	}
	return asked
}

// askEach is ask for what goes through a list.
func (a *asker) askEach(n *ir.Node, want interest) {
	body, items := everything, interest{}
	switch n.Op {
	case ir.Map:
		body, items.order = want, want.order
	case ir.Filter:
		items = want
	}
	a.ask(n.Args[1], body)
	items.order = items.order || !isDie(n.Args[1]) || n.Op == ir.Each && !inAnyOrder(n.Args[1])
	a.ask(n.Args[0], items.and(a.local(n.Local).inOrder(false)))
}

// inAnyOrder reports whether a loop's body only adds to totals, or keeps the best so far, and looks at none of them.
func inAnyOrder(body *ir.Node) bool {
	mentions, ways := mentionsIn(body), map[*ir.Local]*ir.Native{}
	other := body.Contains(func(n *ir.Node) bool {
		if n.Op != ir.SetLocal {
			return false
		}
		v := n.Args[0]
		folds := len(v.Args) == 2 && isLocal(v.Args[0], n.Local) &&
			(v.Op == ir.Add || v.Op == ir.Sub || v.Op == ir.Apply && v.Native.Extreme != 0)
		way, met := ways[n.Local]
		ways[n.Local], mentions[n.Local] = v.Native, mentions[n.Local]-2
		return !folds || met && way != v.Native
	})
	return !other && !returns(body) && !stopsOutside(body) &&
		!slices.ContainsFunc(writtenIn(body), func(total *ir.Local) bool { return mentions[total] > 0 })
}

func (a *asker) askNative(n *ir.Node, want interest) {
	list, others := everything, everything
	// Of texts that differ only in case, it matters which comes first.
	compared := everything.inOrder(want.order || n.Type.Item != nil && n.Type.Item.Kind == value.TextKind)
	switch {
	case isLength(n), n.Does(ir.Sizes):
		list = interest{}
	case n.Is(ir.Apply, ir.Listing), n.Does(ir.Joins):
		list, others = want, want
	case n.Is(ir.Apply, ir.Item):
		list = want.inOrder(!a.isAnyPlace(n.Args[1]) && !isPick(n))
	case n.Does(ir.Drops):
		list = want.inOrder(want.order || !a.isAnyPlace(n.Args[1]))
	case n.Is(ir.Apply, ir.First), n.Does(ir.Ends), n.Does(ir.Slices):
		list = want.inOrder(true)
	case n.Is(ir.Apply, ir.Stock):
		list = want
	case n.Does(ir.Removes), n.Does(ir.Strikes), n.Does(ir.Thins), n.Is(ir.Apply, ir.Fit):
		list, others = compared, everything.inOrder(false)
	case n.Does(ir.Groups), isKeeping(n):
		list.order = false
	case n.Does(ir.Finds):
		others = a.sought(n.Args[0])
	case n.Does(ir.Turns):
		list = want
	}
	if len(n.Args) > 0 {
		a.askAll(n.Args[1:], others)
		a.ask(n.Args[0], list)
	}
}

// sought returns the interest in a list that is searched for an item.
func (a *asker) sought(item *ir.Node) interest {
	if !isConst(item) {
		return everything.inOrder(false)
	}
	if at := ir.At(item.Span); a.searches[item] == nil {
		a.searches[item] = at.Test(ir.Equal, at.Get(&ir.Local{Type: item.Type}), item)
	}
	return a.through(a.searches[item], interest{})
}

func (a *asker) isAnyPlace(n *ir.Node) bool {
	return n.Op == ir.GetLocal && a.anyPlace[n.Local]
}
