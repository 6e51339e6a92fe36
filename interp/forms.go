package interp

import (
	"math"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// This file has what a front end needs in order to ask for a rule's values with a form.

// An Input says how a value is best asked for.
type Input string

// The kinds of Input.
const (
	YesNoInput  Input = "tick"
	WordInput   Input = "word"
	RecordInput Input = "record" // a record that goes by a name
	NumberInput Input = "number"
	AmountInput Input = "amount" // such as a percentage or a ratio
	TextInput   Input = "text"
)

// Input says how to ask for the value or, if it is a list, for each item.
func (p Param) Input() Input {
	switch t := p.item; {
	case t == nil:
	case t.Kind == value.BoolKind:
		return YesNoInput
	case t.Kind == value.WordKind:
		return WordInput
	case goesByName(t):
		return RecordInput
	case t.Kind == value.NumberKind:
		return NumberInput
	case t.Kind == value.PercentKind, t.Kind == value.RatioKind:
		return AmountInput
	}
	return TextInput
}

// Bounds returns the least and the most that a number may be. With no bound, it is that of an int64.
func (p Param) Bounds() (least, most int64) {
	if p.item == nil || p.item.Range == nil {
		return math.MinInt64, math.MaxInt64
	}
	return p.item.Range.Low, p.item.Range.High
}

// Kind names the type of the value or, if it is a list, of each item.
func (p Param) Kind() string {
	if p.item == nil {
		return p.Type
	}
	return p.item.String()
}

// A Member is a record that can be named as a value.
type Member struct {
	// Name is enough to tell it from every other of its kind.
	Name string `json:"name"`
	// Group is what it belongs to, outermost first, as in "French · III Corps".
	Group string `json:"group,omitempty"`
}

// Members lists all the records that a parameter may be given, as far as a view knows of them.
func (g *Game) Members(view View, p Param) []Member {
	if p.Input() != RecordInput {
		return nil
	}
	// Groups are as they were at the start, since what a record has been linked to since may be a secret.
	records := g.knownRecords(view, p.item)
	called := g.world.Heap.DistinctNames(p.item, records)
	return grouped(g.chapter.Start.World.Heap, p.item, records, called, g.lineage(p.item.Record))
}

const groupJoint = " · "

// grouped gives each of some records, with what it is called, the parents that some lines lead to.
func grouped(heap value.Heap, t *value.Type, records []value.Value, called []string, lineage []value.Line) []Member {
	// A text that few records share is a note, and no brigade.
	lineage = slices.DeleteFunc(lineage, func(line value.Line) bool {
		texts := names.Of(records, func(v value.Value) string { return heap.Parent(v, line) })
		slices.Sort(texts)
		return !line.Sure() && 2*len(slices.Compact(texts)) > len(records)
	})
	r := &roll{heap: heap, t: t}
	members := make([]Member, len(records))
	for i, name := range called {
		members[i] = Member{name, strings.Join(r.parents(records[i], lineage), groupJoint)}
	}
	return members
}

// Opening returns the call that the rules' `start` makes, as it is written, or "" if they have none of their own.
func (g *Game) Opening() string {
	if g.program.Start == nil || g.program.Start.Span.File.Part != "" {
		return ""
	}
	return g.program.Start.Span.Text()
}
