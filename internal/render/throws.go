package render

import (
	"cmp"
	"strings"

	"rulesrun/internal/ir"
)

// This is the part of a Condenser that builds throw steps.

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

// term adds to the throw of a node's rule, or starts another.
func (c *Condenser) term(n *node, t Term) *Step {
	if c.thrower != nil && startsAfresh(c.last(), n.parent, t) {
		c.thrower = nil
	}
	s := c.throwOf(n)
	if s.Result == "" {
		s.Terms = append(s.Terms, t)
	} else {
		s.Then = append(s.Then, t)
	}
	return s
}

// startsAfresh reports whether a rule's next term is no part of its last throw.
func startsAfresh(last *Step, rule *node, t Term) bool {
	if last.Result != "" { // only the dice in a table's cells come after a result
		return !rule.isChart() && t.Purpose == ""
	}
	if t.Kind != DiceTerm || rule != rule.section() || len(last.Terms) == 0 {
		return false
	}
	// A procedure's own dice have no title to part them, so only like ones and single ones share a line.
	const most = 12
	if len(last.Terms) >= most {
		return true
	}
	before := last.Terms[len(last.Terms)-1]
	single := func(t Term) bool { return !t.Named && t.Detail == "" }
	return before.Kind == DiceTerm && before.Label != t.Label && !(single(before) && single(t))
}

func (c *Condenser) dice(n *node) {
	g := n.Gist
	s := c.term(n, Term{
		Kind: DiceTerm, Label: g.Name, Amount: g.Value, Detail: g.Detail, Purpose: g.Purpose,
		Faces: n.Dice, Named: n.Face != "",
	})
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
	case c.continues(n) && c.last().Result == "":
		c.scored(c.throwOf(n), strings.Join(g.Given, ""), g.Value)
	case n.parent.is(ir.ArrivalKind), c.unread && !c.joins(n):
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

// reading shows what an idle rule made of a bare throw.
func (c *Condenser) reading(n *node) {
	score, outcome := n.outcome()
	// A table gives its own result, and has the tables that it consults among its modifiers.
	inChart := n.parent.isChart()
	if !c.unread || outcome == "" || isYesNo(outcome) || inChart && n.isChart() || !inChart && c.joins(n) {
		return
	}
	// It may have nothing to do with the throw, so it keeps its title.
	titled := leadIn(n.Gist.Name) + outcome
	switch adjoins := c.thrower != nil && c.last().isFor(n.Event); {
	case adjoins && c.thrower == n.parent && n.parent != n.parent.section():
		aside := Term{Kind: AsideTerm, Label: titled}
		if n.isChart() && !startsWithNumber(outcome) {
			aside.Label = outcome // which the table's headings have labelled
		}
		c.absorb()
		c.last().Terms = append(c.last().Terms, aside)
	case inChart:
	case adjoins && !n.isChart():
		c.absorb()
		c.settle(c.last(), titled)
	default:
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
	case startsWithNumber(result):
		s.Gives = result
		if !own && s.Within == "" {
			s.Within = n.parent.Text
		}
	}
}

func endsWith(text, words string) bool { return strings.HasSuffix(" "+text, " "+words) }

func isYesNo(text string) bool { return text == "yes" || text == "no" }

func startsWithNumber(text string) bool { return strings.IndexAny(text, "+-0123456789") == 0 }
