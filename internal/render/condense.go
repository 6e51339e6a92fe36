package render

import (
	"cmp"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/interp"
)

// Condense returns the short working of a finished command.
func Condense(events []interp.Event) []Step { return new(Condenser).Add(events, false) }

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

// Add returns the steps for some more events. Waiting says that the command has stopped at a prompt.
func (c *Condenser) Add(events []interp.Event, waiting bool) []Step {
	root, last := outline(cmp.Or(c.open, &node{}), events)
	c.open = last
	c.steps = nil
	c.thrower = nil
	c.waiting = map[*node]bool{}
	for n := last; waiting && n != nil; n = n.parent {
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
	return c.steps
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
	case n.parent.isRoot():
		return n.speaks() || n.headings || !n.dice
	}
	const few = 3
	return n.choices || n.output && (n.dice || c.waiting[n] || len(n.children) > few)
}

// throwOf returns the step to which a node adds: its rule's throw, if that is the last step, or else a new one.
func (c *Condenser) throwOf(n *node) *Step {
	if c.continues(n) {
		c.absorb()
		return c.last()
	}
	s := c.begin(n, captioned(n.parent))
	c.thrower = n.parent
	return s
}

// continues reports whether a node belongs to the throw that is the last step.
func (c *Condenser) continues(n *node) bool {
	if c.thrower == nil || !c.last().isFor(n.Event) {
		return false
	}
	// A list of modifiers goes with the dice that its caller has just thrown.
	modifies := n.parent.is(ir.ModifiersKind) && n.parent.parent == c.thrower && c.unread
	return c.thrower == n.parent || modifies
}

// captioned returns an empty throw with the name of a rule, less what the heading above it has said.
func captioned(rule *node) Step {
	s := Step{Kind: ThrowStep}
	section := rule.section()
	if rule == section {
		return s
	}
	s.Title = rule.Gist.Name
	if rule.subject() != section.subject() {
		s.Subject = rule.subject()
	}
	for outer := rule.parent; outer != section; outer = outer.parent {
		if subject := outer.subject(); subject != "" && subject != section.subject() {
			if subject == s.Subject {
				s.Subject = ""
			}
			if s.Subject == "" {
				s.Within = outer.Text
			}
			break
		}
	}
	return s
}

func (c *Condenser) term(n *node, t Term) *Step {
	// After a result come the dice in a table's cell, or else another throw.
	if c.thrower != nil && c.last().Result != "" && !n.parent.isChart() {
		c.thrower = nil
	}
	s := c.throwOf(n)
	s.Terms = append(s.Terms, t)
	return s
}

func (c *Condenser) dice(n *node) {
	g := n.Gist
	t := Term{Kind: DiceTerm, Label: g.Name, Amount: g.Value, Detail: g.Detail, Purpose: g.Purpose, Faces: n.Dice}
	// A procedure's own dice go by the names that it gives them.
	named := t.Purpose != "" && n.parent == n.parent.section()
	if named {
		t.Purpose = ""
		if c.thrower != nil && c.last().Title != names.Label(g.Purpose) {
			c.thrower = nil
		}
	}
	s := c.term(n, t)
	if named {
		s.Title = names.Label(g.Purpose)
	}
	c.unread = s.Result == ""
}

func (c *Condenser) note(n *node) {
	g := n.Gist
	switch {
	case !g.InProcedure: // such as that the working is cut short
		c.begin(n, Step{Kind: NoteStep, Title: n.Text})
	case g.Value == "" && c.continues(n):
		c.term(n, Term{Kind: RemarkTerm, Label: n.Text})
		c.unread = false
	case g.Value == "":
	case c.continues(n) && c.unread || n.parent.is(ir.ArrivalKind) && len(g.Given) > 0:
		c.scored(c.throwOf(n), strings.Join(g.Given, ""), g.Value)
	case c.unread && !c.joins(n):
		c.scored(c.begin(n, captioned(n.parent)), strings.Join(g.Given, ""), g.Value)
	}
}

func (c *Condenser) lookup(n *node) {
	if !n.parent.isChart() && !(c.continues(n) && c.unread) {
		return // an untitled table, whose dice if any are in its cells
	}
	c.scored(c.throwOf(n), n.Gist.Name, n.Gist.Value)
}

// scored gives a throw its result, and the score that led to it unless the dice have said that.
func (c *Condenser) scored(s *Step, score, result string) {
	if thrown, plain := s.plainScore(); !plain || !restates(score, thrown) {
		s.Score = score
	}
	c.settle(s, result)
}

func (c *Condenser) settle(s *Step, result string) {
	s.Result = result
	c.unread = false
}

// reading shows what an idle rule made of a bare throw, on a line of its own if it cannot join the throw's.
func (c *Condenser) reading(n *node) {
	score, outcome := n.outcome()
	if c.unread && outcome != "" && !isYesNo(outcome) && !c.joins(n) {
		c.scored(c.begin(n, captioned(n)), score, outcome)
	}
}

// joins makes a node's outcome the result of the last step, if that is a throw whose very score the node was given.
func (c *Condenser) joins(n *node) bool {
	if c.thrower == nil || !c.last().isFor(n.Event) {
		return false
	}
	if score, plain := c.last().plainScore(); !plain || !n.reads(score) {
		return false
	}
	_, outcome := n.outcome()
	c.absorb()
	c.settle(c.last(), outcome)
	c.thrower = nil
	return true
}

func (c *Condenser) result(n *node) {
	rule, last := n.parent, c.last()
	text := n.Text
	if n.Amount != "" {
		text = "total " + n.Amount
	}
	switch {
	case rule.isRoot():
	case rule.parent.isRoot() && rule.shown:
		if rule == c.open && !(rule.output && isYesNo(text)) {
			c.begin(n, Step{Kind: ResultStep, Result: text})
		}
	case rule.speaks():
	case c.thrower == nil || !last.isFor(n.Event):
		if c.unread && !isYesNo(text) || n.Amount != "" {
			c.settle(c.throwOf(n), text)
		}
	case c.thrower == rule.parent:
		c.absorb() // modifiers that went with their caller's dice, whose score is still to come
	default:
		c.conclude(last, n, text)
	}
}

// conclude adds a rule's result to the last throw, which was made by it or by a rule that it called.
func (c *Condenser) conclude(s *Step, n *node, result string) {
	c.absorb()
	own := c.thrower == n.parent
	var final Term
	if len(s.Terms) > 0 {
		final = s.Terms[len(s.Terms)-1]
	}
	score, plain := s.plainScore()
	switch {
	case s.Result == "" && plain && score == result:
	case n.Amount != "" && len(s.Terms) == 1: // the total of one modifier
	case endsWith(cmp.Or(s.Gives, s.Result), result), final.Kind == RemarkTerm && endsWith(final.Label, result):
	case isYesNo(result) && (!own || endsWith(final.Detail, result)):
	case s.Result == "":
		c.settle(s, result)
	case startsWithNumber(result) && !n.parent.is(ir.ArrivalKind):
		s.Gives = result
		if !own && s.Within == "" {
			s.Within = n.parent.Text
		}
	}
}

func endsWith(text, words string) bool { return strings.HasSuffix(" "+text, " "+words) }

func isYesNo(text string) bool { return text == "yes" || text == "no" }

func startsWithNumber(text string) bool { return strings.IndexAny(text, "+-0123456789") == 0 }
