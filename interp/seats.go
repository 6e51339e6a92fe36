package interp

import (
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// fewSides is the most sides that are named to a player. More are likely to be troops, whose names may be secret.
const fewSides = 4

// Seats returns the game's sides, whether or not any has been told a secret yet. View accepts each of them.
func (g *Game) Seats(view View) []string {
	s := g.findSides()
	sides := s.named(view)
	// Some come to light only in play. That one has been told a secret is not for the others to know.
	if !view.limited && g.program.Secrets && (s.composed || s.anyText) {
		sides = append(sides, g.Sides(view)...)
	}
	return distinctSides(append(sides, view.side))
}

// named returns the sides that the rules and the scenario name, if a view may know them.
func (s *sideFinder) named(view View) []string {
	sides := slices.Clone(s.known)
	if len(sides) == 0 {
		sides = distinctSides(s.sidesOfOrders())
	}
	if view.limited && s.HasSecrets() && len(sides) > fewSides {
		return nil
	}
	return slices.DeleteFunc(sides, func(side string) bool { return names.Loose(side) == umpire })
}

// sidesOfOrders finds the sides of rules that name none, from the records that their orders are given by.
func (g *Game) sidesOfOrders() (sides []string) {
	tried := map[*value.Record]bool{}
	for _, rule := range g.program.Rules {
		if rule.By == nil || rule.By.Owners == nil || !rule.IsCommand() {
			continue
		}
		t := itemOf(rule.By.Owners.Body.Type)
		if t.Kind != value.RecordKind || tried[t.Record] {
			continue
		}
		tried[t.Record] = true
		sides = append(sides, g.sidesOfKind(t)...)
	}
	slices.Sort(sides)
	return sides
}

// sidesOfKind returns what a field called side holds, in a kind or its parents, or else the topmost parents' names.
func (g *Game) sidesOfKind(t *value.Type) []string {
	heap, nobody := g.world.Heap, g.holdings("")
	way := nobody.trail(t.Record)
	if !way.found {
		way.fields = wayUp(t.Record)
	}
	var sides []string
	for _, v := range scenario.All(g.program, heap, t.Record) {
		owner := t
		for _, field := range way.fields {
			v = heap.Get(v, field)
			owner = field.Type
		}
		if owner.Kind != value.RecordKind || owner.Record.NameField() != nil {
			sides = append(sides, heap.Print(owner, v))
		}
	}
	return sides
}

// wayUp returns the links from a kind to its topmost parent.
func wayUp(kind *value.Record) (fields []*value.Field) {
	passed := map[*value.Record]bool{kind: true}
	leadsOn := func(f *value.Field) bool { return f.Type.Kind == value.RecordKind && !passed[f.Type.Record] }
	for {
		own := likeliestFirst(kind)
		i := slices.IndexFunc(own, leadsOn)
		if i < 0 {
			return fields
		}
		fields = append(fields, own[i])
		kind = own[i].Type.Record
		passed[kind] = true
	}
}

// itemOf returns t or, if it is a list, the type of its innermost items.
func itemOf(t *value.Type) *value.Type {
	for t.Item != nil {
		t = t.Item
	}
	return t
}
