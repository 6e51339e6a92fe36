package ide

import (
	"context"
	"maps"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/stdlib"
)

// Renamable returns the name at an offset, or a diagnostic that says why it cannot be renamed.
func (a *Analysis) Renamable(offset int) (Range, error) {
	use := a.useAt(offset)
	if use == nil {
		return Range{}, diag.CannotRename.Problem("there is nothing to rename here").
			Hintf("Put the cursor in the name of a rule, a setting, a word or a field.")
	}
	symbol := use.Symbol
	isLink := func(link loaded.Link) bool { return siteOf(link.Span) == siteOf(symbol.First) }
	switch {
	case symbol.First.File == nil:
		return Range{}, diag.CannotRename.Problem("%s is part of the language, so it cannot be renamed", symbol.Name)
	case !isEditable(symbol.First.File):
		return Range{}, builtinName(symbol, symbol.First)
	case slices.ContainsFunc(a.study.Links, isLink):
		return Range{}, diag.CannotRename.Problem("the part %s is called after its ruleset", symbol.Name).
			Hintf("First end its `use` line with `as %s`, and then rename that.", symbol.Name)
	}
	return rangeOf(use.Span), nil
}

func builtinName(symbol *loaded.Symbol, at source.Span) error {
	return diag.CannotRename.Problem("%s belongs to the built-in ruleset %s, so it cannot be renamed",
		symbol.Name, placeOf(at).File)
}

// Rename returns the edits, in any of the user's files, that give the thing at an offset another name.
// Its error is the context's, or a diagnostic that says why not.
//
// It knows no rule of scope. It makes the edits in copies, and checks that those mean what the files meant.
func (a *Analysis) Rename(ctx context.Context, offset int, name string) ([]Edit, error) {
	if _, err := a.Renamable(offset); err != nil {
		return nil, err
	}
	r := &renaming{symbol: a.useAt(offset).Symbol, name: strings.TrimSpace(name), places: map[string][]source.Span{}}
	if err := r.checkName(a.study.Declared); err != nil {
		return nil, err
	}
	family := a.family(ctx, r.symbol)
	for _, at := range usesIn(family, r.symbol) {
		if !isEditable(at.File) {
			return nil, builtinName(r.symbol, at)
		}
		r.add(at)
	}
	for _, before := range family {
		if err := r.try(ctx, before); err != nil {
			return nil, err
		}
	}
	var edits []Edit
	for _, file := range slices.Sorted(maps.Keys(r.places)) {
		edits = append(edits, r.edits(file)...)
	}
	return edits, nil
}

// A renaming is the places at which a new name is to be written.
type renaming struct {
	symbol *loaded.Symbol
	name   string
	places map[string][]source.Span // in order, by the IDs of their files
}

func (r *renaming) oldName() string {
	_, bare := names.Split(r.symbol.Name)
	return bare
}

func (r *renaming) checkName(declared []*loaded.Symbol) error {
	if r.name == "" || strings.TrimFunc(r.name, names.IsLetter) != "" || isNumber("", r.name) {
		return diag.CannotRename.Problem("%s cannot be a name", names.Quote(r.name)).
			Hintf("A name starts with a letter, and has _ in place of spaces, as in long_range.")
	}
	if r.symbol.Kind == Rule && stdlib.Find(r.name) != nil {
		return r.taken("it is the name of a built-in")
	}
	for _, other := range declared {
		alike := other.Kind == r.symbol.Kind && other.First != r.symbol.First &&
			(other.Keyword == "question") == (r.symbol.Keyword == "question") // questions are named apart from rules
		if alike && names.Fold(other.Name) == names.Fold(names.Full(r.symbol.Part, r.name)) {
			return r.taken("there is already a " + other.Keyword + " of that name")
		}
	}
	return nil
}

func (r *renaming) taken(why string) error {
	return diag.NameTaken.Problem("%s cannot be called %s: %s", r.oldName(), r.name, why).Hintf("Choose another name.")
}

// add reports whether a place is one more.
func (r *renaming) add(at source.Span) bool {
	places := r.places[at.File.ID]
	i, known := slices.BinarySearchFunc(places, at, func(x, y source.Span) int { return x.Start - y.Start })
	if !known {
		r.places[at.File.ID] = slices.Insert(places, i, at)
	}
	return !known
}

func (r *renaming) edits(file string) (edits []Edit) {
	for _, at := range r.places[file] {
		edits = append(edits, Edit{placeOf(at), r.name})
	}
	return edits
}

// moved returns where a site is once the edits are made.
func (r *renaming) moved(s site) site {
	moved := s
	for _, at := range r.places[s.file] {
		if at.End <= s.offset {
			moved.offset += len(r.name) - len(at.Text())
		}
	}
	return moved
}

// unmoved returns the place in the file as it stands for one in its edited copy.
func (r *renaming) unmoved(edited source.Span) source.Span {
	for _, at := range r.places[edited.File.ID] {
		if edited.File = at.File; at.Start < edited.Start {
			edited.Start -= len(r.name) - len(at.Text())
			edited.End -= len(r.name) - len(at.Text())
		}
	}
	return edited
}

// edited returns a request with the edits made.
func (r *renaming) edited(before *Analysis) Request {
	request := before.request.about(before.request.Name, before.request.Text)
	request.Scenario = before.request.Scenario
	library := request.library()
	for file, places := range r.places {
		text := Apply(places[0].File.Text, r.edits(file))
		maps.DeleteFunc(request.Unsaved, func(name, _ string) bool { return library.ID(name) == file })
		request.Unsaved[places[0].File.Name] = text
		if file == before.file.ID {
			request.Text = text
		}
	}
	return request
}

// try checks one file with the edits made. Wherever its scenarios then trip over the old name, they are edited too.
func (r *renaming) try(ctx context.Context, a *Analysis) error {
	before, err := Analyse(ctx, a.request)
	if err != nil {
		return err
	}
	for {
		after, err := Analyse(ctx, r.edited(before))
		if err != nil {
			return err
		}
		fresh := newProblems(before.found, after.found)
		switch {
		case r.mendScenarios(fresh):
			continue
		case len(fresh) > 0 && fresh[0].Span.File != nil && !source.Rules.Fits(fresh[0].Span.File.Name):
			return diag.CannotRename.Problem("%s still needs the name %s: %s", fresh[0].Span.File.Name, r.oldName(),
				fresh[0].Message).Hintf("Change it there first.")
		case len(fresh) > 0:
			return r.taken("that would make a mistake: " + fresh[0].Message)
		}
		return r.sameMeaning(before, after)
	}
}

// newProblems returns those of which there are more than there were, going by their codes.
func newProblems(before, after diag.List) (fresh diag.List) {
	gained := map[diag.Code]int{}
	for _, d := range before {
		gained[d.Code]--
	}
	for _, d := range after {
		gained[d.Code]++
	}
	for _, d := range after {
		if gained[d.Code] > 0 {
			fresh = append(fresh, d)
		}
	}
	return fresh
}

// mendScenarios adds the places in scenarios and rosters that have the old name, and reports whether there were any.
func (r *renaming) mendScenarios(problems diag.List) (found bool) {
	var places []source.Span
	for _, d := range problems {
		if isEditable(d.Span.File) && !source.Rules.Fits(d.Span.File.Name) {
			at := d.Span
			if text := at.Text(); len(text) > 2 && strings.Trim(text, `"'`) == text[1:len(text)-1] {
				at = at.Slice(1, len(text)-1)
			}
			if old := names.Loose(r.oldName()); names.Loose(at.Text()) == old && old != names.Loose(r.name) {
				places = append(places, r.unmoved(at))
			}
		}
	}
	for _, at := range places {
		found = r.add(at) || found
	}
	return found
}

// sameMeaning checks that every name still stands for what it did.
func (r *renaming) sameMeaning(before, after *Analysis) error {
	type meaning struct{ use, declaration site }
	meanings := map[meaning]bool{}
	for _, use := range after.study.Uses {
		meanings[meaning{siteOf(use.Span), siteOf(use.Symbol.First)}] = true
	}
	for _, use := range before.study.Uses {
		if !meanings[meaning{r.moved(siteOf(use.Span)), r.moved(siteOf(use.Symbol.First))}] {
			return r.taken("the name at " + diag.Place(use.Span) + " would then mean something else")
		}
	}
	return nil
}
