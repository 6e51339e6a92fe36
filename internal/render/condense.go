package render

import (
	"cmp"

	"rulesrun/internal/ir"
	"rulesrun/interp"
)

// Condense returns the short working of a finished command.
func Condense(events []interp.Event) []Step { return new(Condenser).Add(events, Finished) }

// A Pause is why a batch of events ends.
type Pause int

// The pauses.
const (
	Finished Pause = iota
	ForDice
	ForChoice
)

// A Condenser makes the short working of one command, whose events it can be given a few at a time.
//
// Inside a procedure, it gathers each rule's dice, modifiers and result into one step. It keeps every die,
// every choice and all output. It passes over what only looks something up, unless that gives the meaning of
// a bare throw. No step shows anything that is for another audience than its own.
type Condenser struct {
	open *node // the innermost heading that the last batch may have left open

	steps   []Step
	passed  []interp.Event // those that no step stands for yet
	depth   int
	thrower *node // the rule whose throw is the last step, while more may be added to it
	unread  bool  // the last throw has no result, and nothing has been said since
	waiting map[*node]bool
}

// Add returns the steps for some more events. While more dice are awaited for a table, it keeps its throw back.
func (c *Condenser) Add(events []interp.Event, pause Pause) []Step {
	root, last := outline(cmp.Or(c.open, &node{}), events)
	c.open = last
	c.waiting = map[*node]bool{}
	for n := last; pause != Finished && n != nil; n = n.parent {
		c.waiting[n] = true
	}
	for _, n := range root.children {
		if n.Gist.InProcedure || n.IsOutput() {
			c.visit(n)
		} else {
			c.whole(n)
		}
	}
	if len(c.steps) > 0 {
		c.absorb()
	}
	steps := c.steps
	if pause == ForDice && c.thrower == last && last.isChart() && c.last().Result == "" {
		c.steps = []Step{*c.last()}
		return steps[:len(steps)-1]
	}
	c.steps = nil
	c.thrower = nil
	return steps
}

// whole gives in full something that no procedure called.
func (c *Condenser) whole(n *node) {
	if last := c.last(); last == nil || last.Kind != TreeStep {
		c.begin(n, Step{Kind: TreeStep})
	}
	c.passed = n.events(c.passed)
	c.absorb()
}

func (c *Condenser) last() *Step {
	if len(c.steps) == 0 {
		return nil
	}
	return &c.steps[len(c.steps)-1]
}

// begin starts a step for the audience of a node.
func (c *Condenser) begin(n *node, s Step) *Step {
	s.Depth = c.depth
	s.Secret = n.Secret
	s.Side = n.Side
	c.steps = append(c.steps, s)
	c.thrower = nil
	c.absorb()
	return c.last()
}

// absorb has the last step stand for the events that have been passed.
func (c *Condenser) absorb() {
	c.last().Working = append(c.last().Working, c.passed...)
	c.passed = nil
}

func (c *Condenser) visit(n *node) {
	if !n.resumed {
		c.passed = append(c.passed, *n.Event)
	}
	switch n.Kind {
	case interp.HeadingEvent:
		c.rule(n)
	case interp.DiceEvent:
		c.dice(n)
	case interp.ModifierEvent:
		c.term(n, Term{Kind: ModifierTerm, Label: n.Text, Amount: n.Amount})
	case interp.LookupEvent:
		c.lookup(n)
	case interp.NoteEvent:
		c.note(n)
	case interp.ResultEvent:
		c.result(n)
	case interp.ChoiceEvent:
		c.begin(n, Step{Kind: ChoiceStep, Title: n.Text})
	default:
		c.begin(n, Step{Kind: OutputStep, Output: n.Event})
		c.unread = false
	}
}

func (c *Condenser) rule(n *node) {
	if !n.shown && c.needsHeading(n) {
		n.shown = true
		c.begin(n, Step{Kind: HeadingStep, Title: n.Text})
		c.unread = false
	}
	if !n.shown && n.isIdle() {
		for _, child := range n.children {
			c.passed = child.events(c.passed)
		}
		c.reading(n)
		return
	}
	outer := c.depth
	if n.shown {
		c.depth++
	}
	for _, child := range n.children {
		c.visit(child)
	}
	c.depth = outer
}

// needsHeading reports whether a rule has a line to itself. A command has, unless it is one throw and no more.
// A procedure that it calls has if it asks, if it both throws and says something, or if it has much to say.
func (c *Condenser) needsHeading(n *node) bool {
	switch {
	case !n.is(ir.ProcedureKind):
		return false
	case n.Gist.OpensPart:
		return true
	case n.parent.isRoot():
		return n.speaks() || n.headings || !n.dice
	}
	const few = 3
	return n.choices || n.output && (n.dice || c.waiting[n] || len(n.children) > few)
}
