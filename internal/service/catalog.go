package service

import (
	"context"
	"io/fs"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// A Listing is the built-in rulesets, and then their variants.
type Listing struct {
	Rulesets []Listed `json:"rulesets"`
}

// Listed is one of a Listing.
type Listed struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Variant bool   `json:"variant"`
}

// List lists the built-in rulesets.
func (s *Service) List(ctx context.Context) (*Listing, error) {
	listing := &Listing{}
	for _, name := range Builtin() {
		rules, err := load(ctx, s.archive(), Source{Name: name})
		if err != nil {
			return nil, err
		}
		_, absent := fs.Stat(rulesets.Files, "variants/"+name+".rules")
		listing.Rulesets = append(listing.Rulesets, Listed{name, rules.Title(), absent == nil})
	}
	return listing, nil
}

// A Description is what some rules declare. A side is told only of its own records.
type Description struct {
	Title   string  `json:"title"`
	Help    string  `json:"help"`
	Parts   []Part  `json:"parts,omitempty"`
	Entries []Entry `json:"entries"`
}

// Rules returns the game's rules, which hold no secrets.
func (s *Session) Rules() *lang.Rules { return s.game.Rules() }

// Describe lists what the rules declare.
func (s *Session) Describe() *Description {
	title, _ := s.game.Title()
	return &Description{Title: title, Help: s.game.Help(), Parts: s.game.Parts(), Entries: s.game.Catalog(s.view)}
}

// DescribeName is Describe for the declarations of one name, whose part may be left off if only one has it.
func (s *Session) DescribeName(name string) (*Description, error) {
	d := s.Describe()
	declared := slices.DeleteFunc(d.Entries, func(e Entry) bool { return e.Text == "" })
	known := names.Of(declared, func(e Entry) string { return e.Name })
	meant := slices.DeleteFunc(slices.Clone(known), func(n string) bool { return names.Loose(n) != names.Loose(name) })
	if len(meant) == 0 {
		meant = names.Completions(name, known) // in every part that has it
	}
	d.Entries = slices.DeleteFunc(declared, func(e Entry) bool { return !slices.Contains(meant, e.Name) })
	if len(d.Entries) == 0 {
		problem := diag.UnknownName.Usagef("the rules have nothing called %s", name)
		if near := names.NearestFull(name, known); near != "" {
			return nil, problem.Hintf("Did you mean %s?", near)
		}
		return nil, problem.Advise(names.SuggestOrList(name, known, "They have"))
	}
	return d, nil
}

// Runnable returns every rule that the view may run.
func (s *Session) Runnable() []Entry { return s.entries(s.mayRun) }

// Commands returns the rules that are meant for the table or, if there are none, all that the view may run.
func (s *Session) Commands() []Entry {
	if commands := s.entries(Entry.IsCommand); len(commands) > 0 {
		return commands
	}
	return s.Runnable()
}

// Questions returns the rules' questions, if the view may ask them.
func (s *Session) Questions() []Entry {
	if s.MayWeigh() != nil {
		return nil
	}
	return s.entries(func(e Entry) bool { return e.Kind == "question" })
}

func (s *Session) entries(wanted func(Entry) bool) []Entry {
	return slices.DeleteFunc(s.game.Catalog(s.view), func(e Entry) bool { return !wanted(e) })
}

// Sheet lays the rules out for a player. It shows no input or state, so every view gets the same.
func (s *Session) Sheet() interp.Sheet { return s.game.Sheet() }
