// Package stdlib holds the language's built-ins, each with its signature, help and code in one entry.
//
// A built-in checks its own arguments and lowers the call to the machine's few operations,
// so one that throws dice needs no support of its own from playing, simulating or exact odds.
package stdlib

import (
	"fmt"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A Builtin is something that every rule file can call.
type Builtin struct {
	Name  string
	Usage string // a call of it
	Help  string
	// Changes says that it changes one of its arguments, so that a call is of use even if its value is not.
	Changes bool

	params   []string
	optional int  // how many of the last may be left out
	variadic bool // the last may be repeated
	lower    func(c call) *ir.Node
}

// All returns the built-ins, in the order of the manual.
func All() []*Builtin { return slices.Concat(groups...) }

var groups = [][]*Builtin{diceBuiltins, numberBuiltins, listBuiltins, rankingBuiltins, recordBuiltins, textBuiltins}

// Find returns the built-in of that name, or nil.
func Find(name string) *Builtin {
	name = names.Fold(name)
	for _, group := range groups {
		if i := slices.IndexFunc(group, func(b *Builtin) bool { return b.Name == name }); i >= 0 {
			return group[i]
		}
	}
	return nil
}

// Args is the checker's view of a call. Each argument is checked once, in the way that the built-in asks.
type Args interface {
	// Match matches the arguments to parameters and returns how many there are, or reports why it cannot.
	Match(params []string, least int, variadic bool) (n int, ok bool)
	// Check checks an argument. The hint, which may be nil, only settles which set a word is from.
	Check(i int, hint *value.Type) *ir.Node
	// Need checks an argument that must have a type.
	Need(i int, want *value.Type) *ir.Node
	// Alike checks all the arguments, which must have one type.
	Alike(hint *value.Type) ([]*ir.Node, *value.Type)
	// WithIt runs check with `it` in view, or the name that was given in its place.
	WithIt(it *ir.Local, check func())
	// Repeated says that an argument is done more than once, so must throw dice and change nothing.
	Repeated(n *ir.Node)
	Report(d *diag.Diagnostic)
}

// fullArgs is all that the checker's view of a call offers. Args is released, and so cannot grow.
type fullArgs interface {
	Args
	// Items is Check for a first argument that is a list to go through, and may name its items: `face in 1..6`.
	Items(hint *value.Type) *ir.Node
	// Thrown is Check for a first argument that is thrown and then looked at, and may be named: `score in d6`.
	Thrown(hint *value.Type) *ir.Node
	// Place checks an argument that is to be changed, as by `set`. It returns its value, and a way to store
	// another. What must be worked out before either is added to steps.
	Place(i int, steps *ir.Steps) (get *ir.Node, put func(v *ir.Node) *ir.Node)
	// Fields reads each field of a record.
	Fields(record *ir.Node) []*ir.Node
}

// Lower checks a call, whose context would like a value of type hint, and returns its meaning.
func Lower(b *Builtin, at ir.At, args Args, hint *value.Type) *ir.Node {
	n, ok := args.Match(b.params, len(b.params)-b.optional, b.variadic)
	if !ok {
		return at.Broken()
	}
	lowered := b.lower(call{At: at, fullArgs: args.(fullArgs), builtin: b, n: n, hint: hint})
	if lowered.Type.IsUnknown() || slices.ContainsFunc(lowered.Args, func(n *ir.Node) bool { return n.Type.IsUnknown() }) {
		return at.Broken()
	}
	return lowered
}

type call struct {
	ir.At
	fullArgs
	builtin *Builtin
	n       int
	hint    *value.Type
}

// wrong reports an argument that is not what the built-in needs.
func (c call) wrong(arg *ir.Node, needs string) *ir.Node {
	hint := "It is used like this: " + c.builtin.Usage
	if arg.Type == value.Dice || arg.Type.Item == value.Dice {
		hint = "Dice give a number when they are thrown, with throw(…). " + hint
	}
	if !arg.Type.IsUnknown() {
		c.Report(ops.Mismatch(arg, c.builtin.Name+" needs "+needs, hint))
	}
	return c.Broken()
}

// orders reports whether values of a type can be put in order.
// To order cells such as 6" and 12" is to use them as numbers.
func orders(t *value.Type) bool {
	t.UseAsNumber()
	return t.IsOrdered()
}

// list checks the first argument as a list, and returns the type of its items.
func (c call) list(itemHint *value.Type) (*ir.Node, *value.Type) { return c.listAt(0, itemHint) }

func (c call) listAt(i int, itemHint *value.Type) (*ir.Node, *value.Type) {
	return c.asList(c.Check(i, listHint(itemHint)))
}

// items is list for a call whose later arguments are worked out for each item.
func (c call) items(itemHint *value.Type) (*ir.Node, *value.Type) {
	if c.n == 1 {
		return c.list(itemHint)
	}
	return c.asList(c.Items(listHint(itemHint)))
}

func listHint(itemHint *value.Type) *value.Type {
	if itemHint == nil {
		return nil
	}
	return value.List(itemHint)
}

func (c call) asList(list *ir.Node) (*ir.Node, *value.Type) {
	switch {
	case list.Is(ir.Throw, ir.Plain) && list.Args[0].Op == ir.Const && list.Args[1].Op == ir.Const:
		each := fmt.Sprintf("roll(%d, d%d)", list.Args[0].Value.N, list.Args[1].Value.N)
		c.Report(diag.WrongType.Errorf(list.Span, "%s needs a list, but %s is the total of the dice",
			c.builtin.Name, list.Span.Text()).
			Hintf("For each die on its own, write %s.", each).Replace(list.Span, each))
		return c.Broken(), value.Unknown
	case c.builtin.Name == "sum" && c.n > 1 && list.Type.IsAmount():
		c.Report(ops.Mismatch(list, "sum needs a list", "To add a few values, put + between them."))
		return c.Broken(), value.Unknown
	case list.Type.Kind != value.ListKind:
		return c.wrong(list, "a list"), value.Unknown
	case list.Type.Item == nil:
		return list.As(value.List(value.Number)), value.Number
	}
	return list, list.Type.Item
}

// itemHint is the type of item that the context would like in a list.
func (c call) itemHint() *value.Type {
	if c.hint == nil {
		return nil
	}
	return c.hint.Item
}

// test checks the second argument as a condition on `it`.
func (c call) test(item *value.Type) (it *ir.Local, test *ir.Node) {
	it = &ir.Local{Name: "it", Type: item}
	c.WithIt(it, func() { test = c.Need(1, value.YesNo) })
	return it, test
}

// each checks the second argument as a value made from `it`. Without one, that is `it` itself.
func (c call) each(list *ir.Node, item, hint *value.Type) (it *ir.Local, made *ir.Node) {
	it = &ir.Local{Name: "it", Type: item}
	if c.n < 2 {
		return it, ir.At(list.Span).Get(it)
	}
	c.WithIt(it, func() { made = c.Check(1, hint) })
	return it, made
}

// mapped makes the list of the second argument's value for each item.
func (c call) mapped(list *ir.Node, item, hint *value.Type) *ir.Node {
	it, made := c.each(list, item, hint)
	if made.Type.Kind == value.NothingKind {
		return c.wrong(made, "a value for each item")
	}
	return c.Bind(ir.Map, value.List(made.Type), it, list, made)
}

type values = []value.Value
