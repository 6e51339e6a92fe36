package check

// Some rules are sound, and yet can hardly mean what they say. These warnings are found in the
// lowered program, once every table's cells and every rule's effects are known.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// checkTraps warns of the traps in each rule and question. Examples may well test for what cannot happen.
func (c *Checker) checkTraps() {
	if c.diags.Failed() {
		return
	}
	funcs := slices.Clone(c.Program.Rules)
	for _, question := range c.Program.Questions {
		funcs = append(funcs, question.Ask)
	}
	origins := newOrigins()
	for _, f := range funcs {
		chained := map[*ir.Node]bool{}
		f.Body.Walk(func(n *ir.Node) bool {
			if subject, texts := comparedWithText(n); subject != nil {
				c.neverGiven(origins.of(subject, f), texts)
			}
			if n.Op == ir.If && !chained[n] {
				c.thrownAgain(n, chained)
			}
			return true
		})
	}
}

// comparedWithText takes apart `x is "a"`, `x is not "a"` and `x in ["a", "b"]`.
func comparedWithText(n *ir.Node) (subject *ir.Node, texts []*ir.Node) {
	equality := n.Op == ir.Equal || n.Op == ir.NotEqual
	switch {
	case equality && isFixedText(n.Args[1]):
		return n.Args[0], n.Args[1:]
	case equality && isFixedText(n.Args[0]):
		return n.Args[1], n.Args[:1]
	case ops.IsIn(n):
		return n.Args[0], slices.DeleteFunc(listed(n.Args[1]), func(item *ir.Node) bool { return !isFixedText(item) })
	}
	return nil, nil
}

func isFixedText(n *ir.Node) bool { return n.Op == ir.Const && n.Type.Kind == value.TextKind }

// neverGiven warns of each text that is none of some cells, if those are all that a value can be.
func (c *Checker) neverGiven(cells []origin, texts []*ir.Node) {
	var given []string
	var table *ir.Func
	for _, cell := range cells {
		if !isFixedText(cell.Node) {
			return
		}
		if cell.table != nil {
			table = cell.table
		}
		if text := cell.Value.Text(); !slices.Contains(given, text) {
			given = append(given, text)
		}
	}
	for _, text := range texts {
		matches := func(cell origin) bool { return value.Equal(cell.Value, text.Value) }
		if table == nil || slices.ContainsFunc(cells, matches) {
			continue
		}
		at, found := textIn(text)
		d := diag.NeverGiven.Warnf(at, "the %s %s never gives %s", table.Kind, table.Name, names.Quote(text.Value.Text()))
		d.See(table.Span, "its rows")
		d.Hintf("It gives %s.", names.Some(names.Of(given, names.Quote), "or"))
		if near := names.Nearest(text.Value.Text(), given); near != "" {
			d.Hintf("Did you mean %s?", names.Quote(near))
			if found && c.Program.Layer(at.File) >= c.Program.Layer(table.Span.File) { // a base is not a variant's to edit
				d.Replace(at, value.QuoteText(near))
			}
		}
		c.diags.Add(d)
	}
}

// textIn finds a text within the span of its node, which may be that of a whole list.
func textIn(text *ir.Node) (at source.Span, found bool) {
	quoted := value.QuoteText(text.Value.Text())
	if i := strings.Index(text.Span.Text(), quoted); i >= 0 {
		return text.Span.Slice(i, i+len(quoted)), true
	}
	return text.Span, false
}

// thrownAgain warns of a table that is thrown in two tests of one chain of `if`, or on both sides of
// an `or`, with the same values. It marks the links of the chain, so that each is looked at once.
func (c *Checker) thrownAgain(chain *ir.Node, chained map[*ir.Node]bool) {
	var earlier []*ir.Node
	for _, test := range alternatives(chain, chained) {
		throws := comparedThrows(test)
		for _, throw := range throws {
			i := slices.IndexFunc(earlier, func(first *ir.Node) bool { return sameCall(first, throw) })
			if i < 0 {
				continue
			}
			call := names.Short(throw.Span.Text())
			c.diags.Add(diag.ThrownAgain.Warnf(throw.Span, "%s is thrown again here, and may come out differently", call)).
				See(earlier[i].Span, "first thrown here").
				Hintf("To throw it once, start with `let result = %s` in a procedure, and test `result` each time.", call)
			return
		}
		earlier = append(earlier, throws...)
	}
}

// alternatives returns the tests that are each tried only when those before have failed.
func alternatives(n *ir.Node, chained map[*ir.Node]bool) []*ir.Node {
	if n.Op != ir.If {
		return nil
	}
	chained[n] = true
	tests := eitherOf(n.Args[0], chained)
	if isOr(n) {
		return append(tests, eitherOf(n.Args[2], chained)...)
	}
	return append(tests, alternatives(n.Args[2], chained)...)
}

// eitherOf splits a test at its `or`s.
func eitherOf(test *ir.Node, chained map[*ir.Node]bool) []*ir.Node {
	if isOr(test) {
		return alternatives(test, chained)
	}
	return []*ir.Node{test}
}

func isOr(n *ir.Node) bool {
	return n.Op == ir.If && n.Type.Kind == value.BoolKind && n.Args[1].Op == ir.Const && n.Args[1].Value == value.Yes
}

// comparedThrows returns the calls of tables that throw dice, whose results a test compares.
// A table of yes and no that stands as a test is left out: it is usual to try that twice.
func comparedThrows(test *ir.Node) (throws []*ir.Node) {
	test.Walk(func(n *ir.Node) bool {
		if !n.Compares() && !ops.IsIn(n) {
			return true
		}
		for _, side := range n.Args {
			if side.Is(ir.Apply, ir.Cell) {
				side = side.Args[0]
			}
			if side.Op == ir.Call && side.Func.Chart != nil && side.Func.Effects&ir.Throws != 0 {
				throws = append(throws, side)
			}
		}
		return true
	})
	return throws
}

func sameCall(a, b *ir.Node) bool {
	return a.Func == b.Func && names.Loose(a.Span.Text()) == names.Loose(b.Span.Text())
}
