package render

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/interp"
)

// A node is an event and, if it is a heading, those under it.
type node struct {
	*interp.Event
	parent   *node
	children []*node
	contents // of the node and all that is under it

	resumed bool // its own event came with an earlier batch
	shown   bool // it has a heading step
}

// Contents says which kinds of event a node holds.
type contents struct{ dice, modifiers, choices, output, headings bool }

// outline nests events under their headings, starting from those that an earlier batch left open.
// It returns the root, which has no event, and the innermost heading that may still be open.
func outline(open *node, events []interp.Event) (root, last *node) {
	for root = open; root.parent != nil; root = root.parent {
		root.resumed = true
		root.parent.children = []*node{root}
	}
	open.children = nil
	for i := range events {
		e := &events[i]
		for open != root && open.Depth >= e.Depth {
			open = open.parent
		}
		n := &node{Event: e, parent: open}
		open.children = append(open.children, n)
		n.spread()
		if e.Kind == interp.HeadingEvent {
			open = n
		}
	}
	return root, open
}

// spread notes a node's kind in it and in the headings above it.
func (n *node) spread() {
	for above := n; above != nil; above = above.parent {
		before := above.contents
		switch {
		case n.Kind == interp.DiceEvent:
			above.dice = true
		case n.Kind == interp.ModifierEvent:
			above.modifiers = true
		case n.Kind == interp.ChoiceEvent:
			above.choices = true
		case n.IsOutput():
			above.output = true
		case n.Kind == interp.HeadingEvent && above != n:
			above.headings = true
		}
		if above != n && above.contents == before {
			return // those further up know already
		}
	}
}

func (n *node) isRoot() bool { return n.parent == nil }

func (n *node) is(kind ir.FuncKind) bool { return !n.isRoot() && n.Gist.Rule == kind }

func (n *node) isChart() bool { return n.is(ir.TableKind) || n.is(ir.LadderKind) }

// speaks reports whether a rule deals with the players, and does not just work something out.
func (n *node) speaks() bool { return n.output || n.choices }

// isIdle reports whether a rule only looked things up.
func (n *node) isIdle() bool { return !n.dice && !n.modifiers && !n.speaks() }

// subject returns the records that a heading names. It reads the text, from which a view may have had them taken.
func (n *node) subject() string {
	if n.isRoot() {
		return ""
	}
	if subject, named := strings.CutPrefix(n.Text, n.Gist.Name+": "); named {
		return subject
	}
	return ""
}

// section returns the nearest node, from this one up, that has a heading step, or else the root.
func (n *node) section() *node {
	for !n.isRoot() && !n.shown {
		n = n.parent
	}
	return n
}

// events returns a node's events, less any that came with an earlier batch.
func (n *node) events(into []interp.Event) []interp.Event {
	if !n.resumed {
		into = append(into, *n.Event)
	}
	for _, child := range n.children {
		into = child.events(into)
	}
	return into
}

// outcome returns what an idle rule gave, and the key that it looked up if it is a table.
func (n *node) outcome() (key, outcome string) {
	switch {
	case n.Kind == interp.LookupEvent || n.Kind == interp.NoteEvent:
		return n.Gist.Name, n.Gist.Value
	case n.Kind == interp.ResultEvent && n.Amount == "":
		return "", n.Text
	}
	for _, child := range slices.Backward(n.children) {
		if child.Kind == interp.HeadingEvent || child.Audience != n.Audience {
			break
		}
		// The line before a result may give it in fuller words.
		childKey, words := child.outcome()
		if outcome == "" || strings.HasPrefix(words, outcome+" (") {
			key = childKey
			outcome = words
		}
	}
	return key, outcome
}

// reads reports whether a rule was given a score, or looked it up.
func (n *node) reads(score string) bool {
	return slices.Contains(n.Gist.Given, score) ||
		n.Kind == interp.LookupEvent && restates(n.Gist.Name, score) ||
		len(n.children) > 0 && n.children[0].reads(score)
}

// restates reports whether a lookup's key is only a score and its row, as in "47 (1-65)".
func restates(key, score string) bool {
	row, ok := strings.CutPrefix(key, score+" (")
	return key == score || ok && strings.Index(row, ")") == len(row)-1
}
