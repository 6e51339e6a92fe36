package layers

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

// A built-in ruleset may gain a name that a club's variant has long had for itself. The gained one then
// gives way: it is set aside as base.NAME, which is what the built-in files go on meaning by it.

// A yield is a gained name that has given way.
type yield struct {
	name      string   // the full name that it has instead
	contested bool     // where it could be meant, so could the variant's
	changers  []*Layer // the users' files that changed it before the variant took its name
}

// holdsIn reports whether the name means the gained thing in a layer. Nil stands for typed text.
func (y *yield) holdsIn(layer *Layer) bool {
	return !y.contested || layer != nil && (layer.builtin || slices.Contains(y.changers, layer))
}

func setAside(name string) string { return "base." + name }

// A claim is a name that a user's file declares.
type claim struct {
	syntax.Name
	layer  *Layer
	spaces []Space // those in which it is looked for
}

// claims returns the names that a part's own layers declare, other than in built-in files, by their keys.
func (p *Part) claims() map[string][]claim {
	found := map[string][]claim{}
	for _, layer := range p.Layers {
		if layer.builtin {
			continue
		}
		add := func(name syntax.Name, spaces ...Space) {
			found[name.Key()] = append(found[name.Key()], claim{name, layer, spaces})
		}
		for _, d := range layer.Decls {
			for _, word := range d.Words {
				add(word.Name, Values)
			}
			switch {
			case d.Mode != syntax.Declare:
			case d.Keyword == "record":
				add(d.Name, Types, Called)
			case d.Keyword == "words":
				add(d.Name, Types, Values)
			default:
				add(d.Name, spaceOf(d))
			}
		}
	}
	return found
}

// giveWay sets aside each name that a part's built-in files have gained, and that its other files declare.
func (r *Rules) giveWay(part *Part) {
	claims := part.claims()
	for _, layer := range part.Layers {
		for _, d := range layer.Decls {
			if rivals := claims[d.Name.Key()]; len(rivals) > 0 && layer.hasGained(d) {
				r.yield(layer, d, rivals)
			}
		}
	}
}

func (l *Layer) hasGained(d *syntax.Decl) bool {
	return l.released != nil && d.Mode == syntax.Declare && d.Keyword != "question" && d.Keyword != "example" &&
		!slices.Contains(l.released, d.Name.Key())
}

func (r *Rules) yield(base *Layer, d *syntax.Decl, rivals []claim) {
	part, space := base.Part, spaceOf(d)
	y := &yield{name: names.Full(part.Name, setAside(d.Name.Text))}
	r.yielded[slot{space, names.Fold(names.Full(part.Name, d.Name.Text))}] = y
	i := slices.IndexFunc(rivals, func(c claim) bool { return slices.Contains(c.spaces, space) })
	if y.contested = i >= 0; !y.contested {
		return
	}
	rival := rivals[i]
	changes := func(other *syntax.Decl) bool { return other.Name.Key() == rival.Key() && spaceOf(other) == space }
	for _, layer := range part.Layers {
		if layer.Index < rival.layer.Index && slices.ContainsFunc(layer.Decls, changes) {
			y.changers = append(y.changers, layer)
		}
	}
	r.diags.Add(diag.AlreadyDeclared.Warnf(rival.Span, "%s has its own %s called %s, and goes on using that one",
		base.Source.Name, d.Keyword, d.Name.Text)).
		See(d.Name.Span, "declared here").
		Hintf("%s If yours is another thing, rename it.", sentence(howToChange(d.Keyword, d.Name.Text)))
}

func sentence(hint string) string {
	if hint[len(hint)-1] == '.' {
		return hint
	}
	return hint + "."
}
