package interp

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// View returns the view of a side, or of "umpire".
func (g *Game) View(side string) (View, error) {
	if names.Loose(side) == umpire {
		return View{}, nil
	}
	s := g.findSides()
	isIt := func(name string) bool { return name != "" && names.Loose(name) == names.Loose(side) }
	sides := s.known
	if s.anyText || !g.program.Secrets {
		sides = slices.Concat(sides, g.everyName())
	}
	if !slices.ContainsFunc(sides, isIt) {
		sides = g.sidesTold(View{}, 0) // one may have been named only in a command
	}
	switch i := slices.IndexFunc(sides, isIt); {
	case i >= 0:
		return View{limited: true, side: sides[i]}, nil
	case s.composed && side != "":
		return View{limited: true, side: side}, nil
	}
	problem := diag.UnknownSide.Usagef("this game has no side called %s", names.Quote(side)).
		Hintf("Give a side as the rules print it, or umpire.")
	if len(s.known) > 0 && len(s.known) <= fewSides && !s.anyText {
		problem.Hintf("Give %s.", names.Join(append(s.known, umpire), "or"))
	}
	return View{}, failure(problem)
}

// A sideFinder gathers what the rules' `secret` blocks, choices and orders can name.
type sideFinder struct {
	*Game
	known    []string
	anyText  bool // some side is a text that could have come from anywhere
	composed bool // some side is put together as the rules run, as in "Player {n}"

	// What the rules take their sides from.
	kinds  map[*value.Record]bool
	sets   map[*value.WordSet]bool
	fields map[*value.Field]bool
}

func (g *Game) newSideFinder() *sideFinder {
	return &sideFinder{
		Game:   g,
		kinds:  map[*value.Record]bool{},
		sets:   map[*value.WordSet]bool{},
		fields: map[*value.Field]bool{},
	}
}

func (g *Game) findSides() *sideFinder {
	s := g.newSideFinder()
	named := map[string]bool{} // the parts whose rules name a side
	for _, rule := range slices.Concat(g.program.Rules, g.program.Beneath) {
		before := len(s.known)
		s.addFrom(rule)
		named[rule.Part] = named[rule.Part] || len(s.known) > before
	}
	if len(g.program.Parts) > 0 {
		s.addUnnamed(named)
	}
	slices.Sort(s.known)
	s.known = distinctSides(s.known)
	return s
}

// distinctSides keeps one of each side, since those that print alike are one.
func distinctSides(sides []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(sides, func(side string) bool {
		key := names.Loose(side)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (s *sideFinder) addFrom(rule *ir.Func) {
	// A record after `by` need not be a side, but a text or a word is.
	if rule.By != nil && rule.By.Owners != nil && !slices.Contains(s.program.Beneath, rule) {
		if owner := rule.By.Owners.Body; owner.Type.Kind == value.TextKind || owner.Type.Words != nil {
			s.add(owner)
		}
	}
	rule.Body.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Secret {
			s.add(n.Args[0])
		} else if n.Op == ir.Choose {
			s.add(n.Args[2])
		}
		return true
	})
}

// addUnnamed gives each part that has orders, but names no side, the sides that it would have by itself:
// what its fields called side hold or, with no such field, any name.
func (s *sideFinder) addUnnamed(named map[string]bool) {
	for _, rule := range s.program.Rules {
		if named[rule.Part] || rule.By == nil || rule.By.Owners == nil {
			continue
		}
		named[rule.Part] = true
		found := false
		for _, t := range s.program.Records {
			if field := t.Record.Field("side"); field != nil && t.Record.Part == rule.Part {
				s.addField(t.Record, field)
				found = true
			}
		}
		s.anyText = s.anyText || !found
	}
}

func (s *sideFinder) addField(kind *value.Record, field *value.Field) {
	heap := s.world.Heap
	s.fields[field] = true
	for _, record := range scenario.All(s.program, heap, kind) {
		s.known = append(s.known, heap.Print(field.Type, heap.Get(record, field)))
	}
}

func (s *sideFinder) add(side *ir.Node) {
	heap, t := s.world.Heap, side.Type
	if side.Op == ir.GetField && t.Kind != value.RecordKind {
		s.fields[side.Field] = true
	}
	switch printed := side.Op == ir.Apply && side.Native.Prints; {
	case printed && len(side.Args) == 1:
		s.add(side.Args[0])
	case side.Op == ir.Const:
		s.known = append(s.known, heap.Print(t, side.Value))
	case t.Words != nil:
		s.sets[t.Words] = true
		s.known = append(s.known, heap.PrintAll(t, t.Words.All().Items())...)
	case t.Kind == value.RecordKind:
		s.kinds[t.Record] = true
		s.known = append(s.known, heap.PrintAll(t, scenario.All(s.program, heap, t.Record))...)
	case side.Op == ir.GetField:
		s.addField(side.Args[0].Type.Record, side.Field)
	case side.Op == ir.Call && side.Func.Body.Op == ir.GetField && len(s.program.Parts) > 0:
		s.add(side.Func.Body) // or this part would let any name be a side in those that have secrets
	case printed || t.Kind != value.TextKind:
		s.composed = true
	default:
		s.anyText = true
	}
}

func (g *Game) eachNode(visit func(*ir.Node)) {
	for _, rule := range slices.Concat(g.program.Rules, g.program.Beneath) {
		rule.Body.Walk(func(n *ir.Node) bool {
			visit(n)
			return true
		})
	}
}

// everyName returns each word and text in the rules and the game.
func (g *Game) everyName() (all []string) {
	var add func(v value.Value)
	add = func(v value.Value) {
		switch {
		case v.IsText():
			all = append(all, v.Text())
		case v.IsList():
			for _, item := range v.Items() {
				add(item)
			}
		}
	}
	for _, v := range slices.Concat(g.world.Globals, g.world.Heap) {
		add(v)
	}
	for _, t := range g.program.Words {
		all = append(all, names.Of(t.Words.Words, names.Spaced)...)
	}
	g.eachNode(func(n *ir.Node) { add(n.Value) })
	return all
}

// Sides returns the sides that have lately been told a secret, as far as a view has seen.
func (g *Game) Sides(view View) []string {
	const lately = 50
	return g.sidesTold(view, lately)
}

// sidesTold returns the sides told a secret in the last so many commands, or with 0 in any.
func (g *Game) sidesTold(view View, last int) (sides []string) {
	log, _ := g.Log(view, last) // with no log, there are none
	for _, entry := range log {
		for _, e := range entry.Events {
			if e.Side != "" && !slices.Contains(sides, e.Side) {
				sides = append(sides, e.Side)
			}
		}
	}
	return distinctSides(sides)
}
