package ide

import (
	"cmp"
	"context"
	"slices"

	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
)

// useAt returns the name that a cursor is in or just after, or nil.
func (a *Analysis) useAt(offset int) (found *loaded.Use) {
	for i, use := range a.study.Uses {
		touched := a.isHere(use.Span) && rangeOf(use.Span).holds(offset)
		if touched && (found == nil || use.Span.Start > found.Span.Start) {
			found = &a.study.Uses[i]
		}
	}
	return found
}

// Definition returns where the name at an offset is declared, or nil. From a change to a base's
// declaration it goes to the version beneath, and from the name of a base or a part to that file.
func (a *Analysis) Definition(offset int) *Place {
	for _, link := range a.study.Links {
		if rangeOf(link.Span).holds(offset) && link.Kind.Name == source.Rules.Name {
			if file, err := a.study.Open(a.file, link.Name, link.Kind); err == nil {
				return new(placeOf(file.Span(0, 0)))
			}
		}
	}
	use := a.useAt(offset)
	switch {
	case use == nil || use.Symbol.Span.File == nil:
		return nil
	case use.Declares && use.Symbol.Beneath != nil:
		return new(placeOf(use.Symbol.Beneath.Span))
	case use.Declares:
		return new(placeOf(use.Symbol.First))
	}
	return new(placeOf(use.Symbol.Span))
}

// Uses returns every place that names the same thing as the name at an offset, its declaration among them.
// Those in the analysed file come first.
func (a *Analysis) Uses(ctx context.Context, offset int) []Place {
	use := a.useAt(offset)
	if use == nil {
		return nil
	}
	var places []Place
	for _, at := range usesIn(a.family(ctx, use.Symbol), use.Symbol) {
		places = append(places, placeOf(at))
	}
	return places
}

// A site is a place that is the same in every analysis, and in every part that its file is used as.
type site struct {
	file   string // its ID
	offset int
}

func siteOf(at source.Span) site {
	if at.File == nil {
		return site{}
	}
	return site{at.File.ID, at.Start}
}

// family returns this analysis, and one of each other file of the user's that can see a symbol. A base needs
// its own, since its examples, and the rules that a variant replaces, are not checked with the variant.
func (a *Analysis) family(ctx context.Context, symbol *loaded.Symbol) []*Analysis {
	family := []*Analysis{a}
	if symbol.First.File == nil {
		return family
	}
	candidates := slices.Clone(a.request.Others)
	for _, layer := range a.layers() {
		if isEditable(layer) {
			candidates = append(candidates, layer.Name)
		}
	}
	library, tried := a.request.library(), map[string]bool{a.file.ID: true}
	for _, name := range candidates {
		file, err := library.Open(nil, name, source.Rules)
		if err != nil || tried[file.ID] {
			continue
		}
		tried[file.ID] = true
		other := load(ctx, a.request.about(name, file.Text), loaded.NoCursor)
		if slices.ContainsFunc(other.layers(), func(f *source.File) bool { return f.ID == symbol.First.File.ID }) {
			family = append(family, other)
		}
	}
	return family
}

func (a *Analysis) layers() []*source.File {
	if a.rules == nil {
		return nil
	}
	return loaded.Open(a.rules).Program.Layers
}

// usesIn finds the uses of a symbol of the first analysis. Another analysis has symbols of its own,
// which are the same thing if they are named at any of the same sites.
func usesIn(family []*Analysis, symbol *loaded.Symbol) (found []source.Span) {
	known := map[site]bool{}
	for i, a := range family {
		same := map[site]bool{siteOf(symbol.First): true}
		for _, use := range a.study.Uses {
			if known[siteOf(use.Span)] {
				same[siteOf(use.Symbol.First)] = true
			}
		}
		for _, use := range a.study.Uses {
			undeclared := use.Symbol.First.File == nil // as a built-in is
			if undeclared && (i > 0 || use.Symbol.Name != symbol.Name || use.Symbol.Kind != symbol.Kind) {
				continue
			}
			if same[siteOf(use.Symbol.First)] && !known[siteOf(use.Span)] {
				known[siteOf(use.Span)] = true
				found = append(found, use.Span)
			}
		}
	}
	order := func(at source.Span) string {
		if at.File.ID == family[0].file.ID {
			return ""
		}
		return at.File.ID
	}
	slices.SortFunc(found, func(x, y source.Span) int {
		return cmp.Or(cmp.Compare(order(x), order(y)), x.Start-y.Start)
	})
	return found
}
