package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// A wording puts expressions into words for a player: values for settings, titles for rules, labels for names.
type wording struct {
	Rules
	part     string // the part of the game whose rules are being worded
	compiler *machine.Compiler
	world    machine.World
	held     map[*ir.Local]words // values that the lowering keeps, which have no names of their own
	owners   []*ir.Local         // the records that are named with their fields, to tell them apart
	depth    int                 // how many formulas are being spelt out
	testing  bool                // a row's condition is being worded, whose calls keep their values
	vague    bool                // some helper has been given by its name alone
}

func (r Rules) wording() *wording {
	w := &wording{Rules: r, world: r.Start.World, held: map[*ir.Local]words{}}
	w.compiler = machine.NewCompiler(machine.Unattended)
	w.world.Heap = slices.Clip(w.world.Heap) // so that records made here are not written into the game's memory
	return w
}

// Some words for an expression, and how firmly they hold together inside others.
type words struct {
	text string
	grip grip
}

type grip int

const (
	term grip = iota
	product
	total
	comparison
	clause
)

// within returns the words in brackets, if they would come apart where the loosest that may stand bare is most.
func (x words) within(most grip) string {
	if x.grip > most {
		return "(" + x.text + ")"
	}
	return x.text
}

// fixed works out an expression if nothing but settings can move it.
func (w *wording) fixed(n *ir.Node) (value.Value, bool) {
	return w.compiler.Fixed(n, &w.world, w.Start.Known)
}

// cell words a table's result, keeping a number as it was typed, with its sign.
func (w *wording) cell(n *ir.Node) string {
	if text := n.Span.Text(); n.Op == ir.Const && n.Type.IsAmount() && !strings.ContainsAny(text, "(*{") {
		return text
	}
	if n.Type.Printing != nil {
		return w.printedCell(n)
	}
	return w.phrase(n)
}

// printedCell words a cell such as 2D6" as it was typed, and one such as {range}" with its value filled in.
func (w *wording) printedCell(n *ir.Node) string {
	text := n.Span.Text()
	if !strings.HasPrefix(text, "{") {
		return text
	}
	return w.phrase(n.As(n.Type.Bare())) + text[strings.LastIndexByte(text, '}')+1:]
}

func (w *wording) phrase(n *ir.Node) string { return w.words(n).text }

// plain words an expression, and reports whether a player could work it out from the sheet alone.
func (w *wording) plain(n *ir.Node) (string, bool) {
	w.vague = false
	text := w.phrase(n)
	return text, !w.vague
}

func (w *wording) words(n *ir.Node) words {
	const longest = 2000 // a held value is worded at each use, so nesting could double the length at every level
	if v, fixed := w.fixed(n); fixed {
		if n.Type.Kind == value.NumberKind {
			return words{text: scenario.Typeable(w.world.Heap, n.Type, v)}
		}
		return words{text: w.world.Heap.Print(n.Type, v)}
	}
	x := w.unfixed(n)
	if len(x.text) > longest {
		x.text = strings.ToValidUTF8(x.text[:longest], "") + "…"
	}
	return x
}

func (w *wording) unfixed(n *ir.Node) words {
	switch {
	case n.Op == ir.GetLocal:
		return w.local(n.Local)
	case n.Op == ir.GetGlobal:
		return words{text: names.Spaced(n.Global.Bare())}
	case n.Field != nil && len(n.Args) == 1 && n.Args[0].Op == ir.Call && n.Args[0].Func.Chart != nil:
		return words{text: names.Spaced(n.Field.Name) + " from " + w.call(n.Args[0]).text}
	case n.Op == ir.GetField && slices.Contains(w.owners, n.Args[0].Local):
		return words{text: fieldOf(names.Spaced(n.Args[0].Local.Name), n.Field)}
	case n.Field != nil:
		return words{text: names.Spaced(n.Field.Name)}
	case n.Op == ir.Call:
		return w.call(n)
	case ops.KeptDice(n) != nil:
		return words{w.phrase(ops.KeptDice(n)), term}
	case n.Op == ir.Throw:
		return w.dice(n)
	case signs[n.Op].text != "":
		return w.calculation(n)
	case n.Op == ir.If:
		return w.condition(n)
	case n.Op == ir.Not:
		return w.opposite(n.Args[0])
	case n.Op == ir.Apply:
		return w.builtin(n)
	case n.Op == ir.Again:
		return w.again(n)
	case n.Op == ir.Pool:
		times := w.words(n.Args[0]).within(term)
		return words{w.words(n.Args[1]).within(term) + " thrown " + times + " times", comparison}
	case n.Op == ir.Sum, n.Op == ir.Map, n.Op == ir.Filter:
		return w.overList(n)
	case n.Op == ir.Block && len(n.Args) > 0:
		return w.block(n)
	case n.Op == ir.Return && len(n.Args) == 1:
		return w.words(n.Args[0])
	case n.Op == ir.New:
		return words{text: "a new " + names.Spaced(n.Type.String())}
	}
	return words{names.Spaced(n.Span.Text()), clause}
}

func fieldOf(owner string, field *value.Field) string {
	if strings.HasSuffix(owner, "s") {
		return owner + "' " + names.Spaced(field.Name)
	}
	return owner + "'s " + names.Spaced(field.Name)
}

// local names a parameter. A record that goes by a letter is called by its kind.
func (w *wording) local(l *ir.Local) words {
	if x, ok := w.held[l]; ok {
		return x
	}
	if l.Type.Kind == value.RecordKind && utf8.RuneCountInString(l.Name) == 1 {
		return words{text: "the " + names.Spaced(l.Type.String())}
	}
	return words{text: cmp.Or(names.Spaced(l.Name), "it")}
}

// deepestFormula is how many formulas inside one another are looked into.
const deepestFormula = 3

// call gives a rule's title. A formula with none is spelt out if that is brief, and is otherwise named.
func (w *wording) call(n *ir.Node) words {
	const longest = 48
	if n.Func.Title != "" {
		return w.given("“"+n.Func.Title+"”", n)
	}
	if body := spelt(n); body != nil && w.depth < deepestFormula {
		w.depth++
		x := w.words(body)
		w.depth--
		if len(x.text) <= longest && x.grip < clause {
			return x
		}
	}
	if n.Func.Kind == ir.DieKind || n.Func.Chart != nil || n.Func.Modifiers != nil || n.Func.Arrival != nil {
		return w.given("“"+names.Label(n.Func.Bare())+"”", n)
	}
	w.vague = true
	return w.given(strings.TrimSuffix(names.Spaced(n.Func.Bare()), " of"), n)
}

// given puts a call's values after its name, in a row's condition. A table's only record goes without saying.
func (w *wording) given(name string, call *ir.Node) words {
	args := slices.DeleteFunc(slices.Clone(call.Args), func(arg *ir.Node) bool {
		return arg.Op == ir.GetLocal && arg.Type.Kind == value.RecordKind && w.owners == nil
	})
	if !w.testing || len(args) == 0 {
		return words{text: name}
	}
	return words{text: name + " (" + strings.Join(names.Of(args, w.phrase), ", ") + ")"}
}

// spelt returns what a call of a small formula with no title works out, and nil for anything else.
func spelt(call *ir.Node) *ir.Node {
	if call.Op != ir.Call || call.Func.Title != "" {
		return nil
	}
	formula := call.Func.Kind == ir.FormulaKind || call.Func.Kind == ir.Fragment
	if !formula || !small(call) || !small(call.Func.Body) {
		return nil
	}
	var fill func(n *ir.Node) *ir.Node
	fill = func(n *ir.Node) *ir.Node {
		if i := slices.Index(call.Func.Params, n.Local); n.Op == ir.GetLocal && i >= 0 {
			return call.Args[i]
		}
		return n.Rewritten(fill)
	}
	return fill(call.Func.Body)
}

func small(n *ir.Node) bool {
	left := 30
	n.Walk(func(*ir.Node) bool {
		left--
		return left > 0
	})
	return left > 0
}

func (w *wording) dice(n *ir.Node) words {
	count := w.words(n.Args[0]).within(total)
	sides := w.words(n.Args[1]).within(total)
	_, fixedCount := w.fixed(n.Args[0])
	_, fixedSides := w.fixed(n.Args[1])
	switch {
	case n.Style == ir.Percent:
		return words{text: w.words(n.Args[2]).within(term) + " chance"}
	case n.Style == ir.Digits:
		return words{text: "d66"}
	case !fixedSides:
		return words{"a die numbered up to " + sides, comparison}
	case count == "1":
		return words{text: "d" + sides}
	case fixedCount:
		return words{text: count + "d" + sides}
	}
	return words{"as many d" + sides + " as " + count, comparison}
}

var signs = map[ir.Op]words{
	ir.Add: {" + ", total}, ir.Sub: {" - ", total}, ir.Mul: {" × ", product}, ir.Div: {" ÷ ", product},
	ir.Equal: {" is ", comparison}, ir.NotEqual: {" is not ", comparison},
	ir.Less: {" is under ", comparison}, ir.LessEqual: {" is at most ", comparison},
	ir.Greater: {" is over ", comparison}, ir.GreaterEqual: {" is at least ", comparison},
}

func (w *wording) calculation(n *ir.Node) words {
	sign := signs[n.Op]
	left := n.Args[0]
	if n.Op == ir.Mul && left.Op == ir.Div && left.Span == n.Span { // how `of` is lowered
		sign.text = " of "
		left = left.Args[0]
	}
	a, b := w.words(left), w.words(n.Args[1])
	if n.Compares() {
		a.text, b.text = cmp.Or(a.text, "blank"), cmp.Or(b.text, "blank")
	}
	// The second part needs brackets even at the same grip, where a - (b - c) is not a - b - c.
	second := sign.grip
	if n.Op != ir.Add && n.Op != ir.Mul {
		second--
	}
	switch {
	case b.text == "0" && sign.grip == total:
		return a
	case a.text == "0" && n.Op == ir.Sub:
		return words{text: "-" + b.within(term)}
	case n.Op == ir.Add && strings.HasPrefix(b.text, "-") && b.grip <= total:
		return words{a.within(total) + " - " + b.text[1:], total}
	}
	return words{a.within(min(sign.grip, total)) + sign.text + b.within(second), sign.grip}
}

var opposites = map[ir.Op]ir.Op{
	ir.Equal: ir.NotEqual, ir.NotEqual: ir.Equal,
	ir.Less: ir.GreaterEqual, ir.GreaterEqual: ir.Less,
	ir.Greater: ir.LessEqual, ir.LessEqual: ir.Greater,
}

func (w *wording) opposite(n *ir.Node) words {
	switch {
	case n.Op == ir.Not:
		return w.words(n.Args[0])
	case n.Compares():
		return w.words(ir.At(n.Span).Test(opposites[n.Op], n.Args[0], n.Args[1]))
	}
	return words{"not " + w.words(n).within(term), comparison}
}

// condition words an `if`, and the `and` and `or` that are lowered to one.
// It keeps only the branch that the settings pick.
func (w *wording) condition(n *ir.Node) words {
	test, then, otherwise := n.Args[0], n.Args[1], n.Args[2]
	if v, fixed := w.fixed(test); fixed {
		if v == value.Yes {
			return w.words(then)
		}
		return w.words(otherwise)
	}
	join := func(word string, second *ir.Node) words {
		return words{w.words(test).within(comparison) + word + w.words(second).within(comparison), clause}
	}
	// A constant that the lowering made has the place of the whole, which one that was written cannot.
	switch {
	case n.Type.Kind != value.BoolKind:
	case otherwise.Op == ir.Const && otherwise.Span == n.Span && w.always(then),
		then.Op == ir.Const && then.Span == n.Span && w.never(otherwise, 0):
		return w.words(test) // the settings leave the second part nothing to decide
	case otherwise.Op == ir.Const && otherwise.Span == n.Span:
		return join(" and ", then)
	case then.Op == ir.Const && then.Span == n.Span:
		return join(" or ", otherwise)
	}
	text := w.words(then).within(comparison) + " if " + w.phrase(test) + ", otherwise " + w.phrase(otherwise)
	return words{text, clause}
}

func (w *wording) builtin(n *ir.Node) words {
	switch {
	case n.Native.Prints:
		return words{text: strings.Join(names.Of(n.Args, w.phrase), "")}
	case n.Style == ir.Item && n.Args[1].Op == ir.Throw && n.Args[1].Span == n.Span: // how pick is lowered
		return words{"one of " + w.words(n.Args[0]).within(comparison) + " at random", clause}
	case n.Style == ir.Ranking:
		return w.ranking(n)
	case n.Native.Phrase != nil:
		args := names.Of(n.Args, func(arg *ir.Node) string { return w.words(arg).within(comparison) })
		return words{n.Native.Phrase(n, args), phraseGrip(n)}
	}
	return w.words(n.Args[0]) // it only checks its argument, or passes it on
}

// phraseGrip tells a list of values, such as "the highest 3 of 4d6", from a calculation,
// which needs brackets inside another.
func phraseGrip(n *ir.Node) grip {
	if n.Type.Kind == value.ListKind || n.Type == value.YesNo {
		return comparison
	}
	return clause
}

func (w *wording) again(n *ir.Node) words {
	throw := w.words(n.Args[0]).within(comparison)
	w.held[n.Local] = words{text: "it"}
	switch n.Style {
	case ir.Once:
		return words{throw + ", thrown again once if " + w.phrase(n.Args[1]), clause}
	case ir.Adding:
		return words{throw + ", adding another throw whenever " + w.phrase(n.Args[1]), clause}
	}
	return words{throw + ", thrown until " + w.opposite(n.Args[1]).text, clause}
}

// overList words what is counted, added, made or kept of each item of a list.
func (w *wording) overList(n *ir.Node) words {
	list := w.words(n.Args[0]).within(comparison)
	each := n.Args[1]
	if name := w.nameItem(n); name != "it" {
		list += " (called " + name + ")"
	}
	made := w.words(each)
	which := "where " + made.text
	if rest, ok := strings.CutPrefix(made.text, "it "); ok && made.grip < clause {
		which = "that " + rest
	}
	switch itself := each.Op == ir.GetLocal && each.Local == n.Local; {
	case n.Op == ir.Filter:
		return words{"each of " + list + " " + which, clause}
	case n.Op == ir.Map && itself:
		return words{list, comparison}
	case n.Op == ir.Map:
		return words{made.within(comparison) + " for each of " + list, clause}
	case each.Type.Kind == value.BoolKind && itself:
		return words{list + ", counting each yes", clause}
	case each.Type.Kind == value.BoolKind:
		return words{list + ", counting each " + which, clause}
	case itself:
		return words{"the total of " + list, clause}
	}
	return words{"the total " + made.within(term) + " of " + list, clause}
}

// block words the value of some steps that the lowering made.
func (w *wording) block(n *ir.Node) words {
	last := len(n.Args) - 1
	for _, step := range n.Args[:last] {
		switch {
		case step.Op == ir.SetLocal && step.Args[0].Is(ir.Apply, ir.Stock):
			return w.drawing(step.Args[0])
		case step.Op == ir.SetLocal:
			w.held[step.Local] = w.words(step.Args[0])
		case step.Is(ir.Each, ir.Shuffle):
			return words{w.held[n.Args[0].Local].within(comparison) + ", shuffled", clause}
		}
	}
	return w.words(n.Args[last])
}

// fillIn returns what is written somewhere, with some expressions in it put into words.
func (w *wording) fillIn(at source.Span, nodes []*ir.Node) string {
	text := at.Text()
	for _, n := range nodes {
		text = strings.Replace(text, n.Span.Text(), w.words(n).within(term), 1)
	}
	return names.Spaced(strings.NewReplacer("{", "", "}", "").Replace(text))
}
