package service

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// A Part is a ruleset that a game has brought in with `use`.
type Part = interp.Part

// Parts lists the game's parts.
func (s *Session) Parts() []Part { return s.game.Parts() }

// A Group is some entries that belong to one part or, if that has no name, to the game itself.
type Group struct {
	Part
	Entries []Entry
}

// ByPart sorts entries into groups, the game's own first. A part with none of them is left out.
func (s *Session) ByPart(entries []Entry) (groups []Group) {
	for _, part := range append([]Part{{}}, s.Parts()...) {
		its := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Part != part.Name })
		if len(its) > 0 {
			groups = append(groups, Group{part, its})
		}
	}
	return groups
}

// DescribePart is Describe for one part, with those inside it. It returns nil if no part has that name.
func (s *Session) DescribePart(name string) *Description {
	i := slices.IndexFunc(s.Parts(), func(p Part) bool { return names.Loose(p.Name) == names.Loose(name) })
	if i < 0 {
		return nil
	}
	d := s.Describe()
	outer := d.Parts[i].Name
	d.Parts = slices.DeleteFunc(d.Parts, func(p Part) bool { return !names.Inside(p.Name, outer) })
	d.Entries = slices.DeleteFunc(d.Entries, func(e Entry) bool { return !names.Inside(e.Part, outer) })
	return d
}

// Called returns the entries of one name. It fails if the part was left off, and several have the name.
func Called(entries []Entry, name string) ([]Entry, error) {
	named := func(name string) []Entry {
		other := func(e Entry) bool { return names.Loose(e.Name) != names.Loose(name) }
		return slices.DeleteFunc(slices.Clone(entries), other)
	}
	if found := named(name); len(found) > 0 {
		return found, nil
	}
	switch meant := names.Completions(name, names.Of(entries, func(e Entry) string { return e.Name })); len(meant) {
	case 0:
		return nil, nil
	case 1:
		return named(meant[0]), nil
	default:
		problem := ir.NeedsPart(source.Span{}, name, meant)
		problem.Usage = true
		return nil, problem
	}
}
