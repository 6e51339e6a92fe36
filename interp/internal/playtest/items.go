package playtest

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Status says whether something came up.
type Status string

// The statuses.
const (
	Seen       Status = "seen"
	NotSeen    Status = "not_seen"      // more games, or another scenario, may yet bring it up
	Impossible Status = "cannot_happen" // with these settings, which is proved
	NotPlayed  Status = "not_played"    // a rule that neither the start nor any command uses
)

// An Item is a rule, or a row, column, rung, modifier, choice or option of one. A rule's items follow it.
type Item struct {
	Kind   string
	Rule   string
	Text   string
	Span   source.Span
	Status Status
	Times  int64
}

// RuleItem is the Kind of a whole rule.
const RuleItem = "rule"

// A census lists the items.
type census struct {
	*tester
	liveRules map[*ir.Func]bool
	liveNodes map[*ir.Node]bool
	items     []Item
}

func (t *tester) items() []Item {
	var roots []*ir.Func
	for _, c := range append(slices.Clone(t.commands), t.start) {
		if c != nil {
			roots = append(roots, c.call)
		}
	}
	c := &census{tester: t}
	c.liveRules, c.liveNodes = t.reach.Live(roots)
	for _, rule := range slices.Concat(t.Program.Rules, t.Program.Beneath) {
		c.rule(rule)
	}
	return c.items
}

func (c *census) add(rule *ir.Func, kind, text string, at source.Span, times int64, possible bool) {
	item := Item{Kind: kind, Rule: rule.Name, Text: strings.Join(strings.Fields(text), " "), Span: at, Times: times}
	switch {
	case times > 0:
		item.Status = Seen
	case possible:
		item.Status = NotSeen
	default:
		item.Status = Impossible
	}
	c.items = append(c.items, item)
}

func (c *census) rule(rule *ir.Func) {
	forms := []*ir.Func{rule}
	if rule.Arrival != nil {
		forms = append(forms, rule.Arrival.OnTurn)
	}
	var times int64
	var used, live bool
	for _, f := range forms {
		if cell, copied := c.marks.rules[f]; copied {
			times += c.times[cell]
			used = true
			live = live || c.liveRules[f]
		}
	}
	c.add(rule, RuleItem, rule.Title, rule.Span, times, live)
	if !used {
		c.items[len(c.items)-1].Status = NotPlayed
	}
	if times == 0 {
		return
	}
	if rule.Chart != nil {
		c.axis(rule.Chart.Down)
		c.axis(rule.Chart.Across)
	}
	if rule.Modifiers != nil {
		for _, line := range rule.Modifiers.Lines {
			if term, marked := c.marks.terms[line]; marked {
				at := line.Amount.Span
				c.add(rule, "modifier", lineAt(at), at, c.times[term.first], c.liveNodes[term.node])
			}
		}
	}
	for _, choice := range c.marks.choices[rule] {
		c.choice(rule, choice)
	}
}

func lineAt(at source.Span) string { return strings.Trim(at.File.Line(at.Line()).Text(), "| \t\r\n") }

func (c *census) axis(a *ir.Axis) {
	mark, marked := c.marks.axes[a]
	if !marked {
		return
	}
	possible := c.reach.Keys(a)
	moving, fixed := c.reach.Moving(a)
	for i, key := range a.Keys {
		times := c.times[mark.first+i]
		if fixed && a.Picking == ir.ByKey && times == 0 && a.Label(i, moving) == "" {
			continue // a variant has put other rows in its place
		}
		text := key.Span.Text()
		if a.Noun() == "row" {
			text = lineAt(key.Span)
		}
		c.add(a.Owner, a.Noun(), text, key.Span, times, possible[i])
	}
}

func (c *census) choice(rule *ir.Func, m nodeMark) {
	choice, live := m.node.Choice, c.liveNodes[m.node]
	name := names.Spaced(choice.Bare())
	if m.options == nil {
		c.add(rule, "choice", name, choice.Span, c.times[m.first], live)
	}
	for i, option := range m.options {
		if m.pick(option) == i { // one that is listed twice is counted once
			text := name + ": " + value.Heap(nil).Print(choice.Type, option)
			c.add(rule, "option", text, choice.Span, c.times[m.first+i], live)
		}
	}
}
