package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A shortener finds pools of plain dice, and shuffled decks, of which only the first few are ever looked at:
//
//	let attack = roll(12, d6)
//	return count(1..3, attack[it] > defence[it])
//
// A pool lies highest first, so it keeps those few, and throws that differ only further down
// become one. A deck is drawn from the top, so it stops drawing.
type shortener struct {
	keepDice bool // decks are shuffled to the end, so the same dice serve the whole rules

	params []*ir.Local
	writes map[*ir.Local]int
	givers map[*ir.Local]*ir.Node // what gives each local its value
	reads  map[*ir.Local]int
	places map[*ir.Local][]*ir.Node // the positions at which each is looked at
}

// placeOf returns the position at which n looks into a list, or nil if it does not.
func placeOf(n *ir.Node) *ir.Node {
	switch {
	case n.Is(ir.Apply, ir.Item):
		return n.Args[1]
	case n.Is(ir.Apply, ir.First):
		return ir.At(n.Span).Int(1)
	}
	return nil
}

func shorten(f *ir.Func, keepDice bool) {
	if !f.Body.Contains(func(n *ir.Node) bool { return placeOf(n) != nil }) {
		return
	}
	s := &shortener{
		keepDice: keepDice, params: f.Params, writes: countWrites(f.Params, f.Body, map[*ir.Local]int{}),
		givers: map[*ir.Local]*ir.Node{}, reads: map[*ir.Local]int{}, places: map[*ir.Local][]*ir.Node{},
	}
	f.Body.Walk(func(n *ir.Node) bool {
		switch {
		case n.Op == ir.GetLocal:
			s.reads[n.Local]++
		case n.Local != nil && s.writes[n.Local] == 1:
			s.givers[n.Local] = n
		case placeOf(n) != nil && n.Args[0].Op == ir.GetLocal:
			s.places[n.Args[0].Local] = append(s.places[n.Args[0].Local], placeOf(n))
		}
		return true
	})
	f.Body = s.node(f.Body)
}

func (s *shortener) node(n *ir.Node) *ir.Node {
	if len(n.Args) == 0 {
		return n
	}
	copied := n.Rewritten(s.node)
	switch {
	case placeOf(n) != nil:
		copied.Args[0] = s.cut(copied.Args[0], placeOf(n))
	case n.Op == ir.SetLocal && s.writes[n.Local] == 1 && s.reads[n.Local] == len(s.places[n.Local]):
		copied.Args[0] = s.cut(copied.Args[0], s.places[n.Local]...)
	}
	return copied
}

// cut keeps as much of a list as some positions can reach, if that can be told beforehand.
func (s *shortener) cut(list *ir.Node, positions ...*ir.Node) *ir.Node {
	drawing := slices.IndexFunc(list.Args, func(step *ir.Node) bool { return step.Is(ir.Each, ir.Shuffle) })
	if !list.Is(ir.Throw, ir.Faces) && (drawing < 0 || s.keepDice) {
		return list
	}
	reaches := make([]*ir.Node, len(positions))
	for i, position := range positions {
		if reaches[i] = s.reach(position); reaches[i] == nil {
			return list
		}
	}
	at := ir.At(list.Span)
	few := at.Apply(furthest, value.Number, reaches...)
	if drawing < 0 {
		return ops.Keep(at, ir.Highest, list, few)
	}
	steps := slices.Clone(list.Args)
	deck, loop, rounds := steps[0], steps[drawing], steps[drawing].Args[0]
	// With like cards side by side, drawing any of them leaves the same deck.
	steps[0] = deck.With(ops.Keep(at, ir.Lowest, deck.Args[0], at.Int(limit.Items)))
	steps[drawing] = loop.With(rounds.With(rounds.Args[0], ops.Min(at, rounds.Args[1], few)), loop.Args[1])
	return list.With(steps...)
}

func isPosition(n *ir.Node) bool { return isConst(n) && n.Value.Plain() && n.Value.N >= 1 }

// reach returns the most that a position can be, or nil unless it is sure to be a whole number from 1 up.
func (s *shortener) reach(position *ir.Node) *ir.Node {
	if isPosition(position) {
		return position
	}
	loop := s.givers[position.Local]
	if position.Op != ir.GetLocal || loop == nil || !slices.Contains([]ir.Op{ir.Each, ir.Sum, ir.Map, ir.Filter}, loop.Op) {
		return nil
	}
	if counted := loop.Args[0]; counted.Is(ir.Apply, ir.Range) && isPosition(counted.Args[0]) {
		const deepest = 6
		return s.anywhere(counted.Args[1], deepest)
	}
	return nil
}

// anywhere rewrites n in terms of constants and unchanged parameters, so that it can be worked out
// at any point in the rule and cannot fail. It returns nil if there is no way to.
func (s *shortener) anywhere(n *ir.Node, depth int) *ir.Node {
	switch giver := s.givers[n.Local]; {
	case isConst(n), n.Op == ir.GetLocal && s.writes[n.Local] == 1 && slices.Contains(s.params, n.Local):
		return n
	case depth == 0:
		return nil
	case n.Op == ir.GetLocal && giver != nil && giver.Op == ir.SetLocal:
		return s.anywhere(giver.Args[0], depth-1)
	case n.Op == ir.Apply && n.Native.OnlyWhole:
		return s.anywhere(n.Args[0], depth-1)
	case n.Op == ir.Apply && n.Native.Extreme != 0 && len(n.Args) == 2:
		if a, b := s.anywhere(n.Args[0], depth-1), s.anywhere(n.Args[1], depth-1); a != nil && b != nil {
			return n.With(a, b)
		}
	}
	return nil
}

// furthest gives how many items to keep for some reaches. One that is not whole keeps them all.
var furthest = &ir.Native{Safe: true, Run: func(_ *ir.Context, reaches []value.Value) (value.Value, error) {
	kept := int64(1)
	for _, reach := range reaches {
		if kept = max(kept, reach.N); !reach.Plain() {
			kept = limit.Items
		}
	}
	return value.Int(min(kept, limit.Items)), nil
}}
