package service

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/rulesets"
)

// The parts of a scenario's outline that come from the engine as they are.
type (
	Outline     = interp.Outline
	TableEdit   = interp.TableEdit
	SheetChoice = interp.SheetChoice
	SheetMatch  = interp.SheetMatch
	Rewrite     = interp.Rewrite
)

// Outline lays a scenario out to be changed. It reads only rules and their files, never a game, so it has no secrets.
func (s *Service) Outline(ctx context.Context, src Source) (*Outline, error) {
	rules, err := load(ctx, s.archive(), src)
	if err != nil {
		return nil, err
	}
	outline, err := interp.OutlineOf(ctx, rules, src.Scenario)
	if err != nil {
		return nil, err
	}
	outline.Problems = s.advised(outline.Problems)
	return outline, nil
}

// OwnScenario works out the files that give the club its own copy of a scenario, in the order to write them in.
// Chosen is the scenario to ask for from then on, which is "" if the rules will name it as their sample.
func (s *Service) OwnScenario(ctx context.Context, src Source, taken []string) (_ []Rewrite, chosen string, _ error) {
	outline, err := s.Outline(ctx, src)
	if err != nil {
		return nil, "", err
	}
	stem := strings.TrimSuffix(src.Name, path.Ext(src.Name))
	files, err := outline.Copy(stem+"_armies.yaml", func(name string) string {
		name = FreeName(name, taken)
		taken = append(slices.Clip(taken), name)
		return name
	})
	if err != nil {
		return nil, "", err
	}
	chosen = files[0].Name
	slices.Reverse(files) // so that no file is named before it is there
	if change, ok := outline.Sampling(chosen); ok {
		return append(files, change), "", nil
	}
	return files, chosen, nil
}

// FreeName numbers a file's name, if it must, to tell it from some others, even where capitals make no difference.
func FreeName(name string, taken []string) string {
	free, ending := name, path.Ext(name)
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, free) }); n++ {
		free = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(name, ending), n, ending)
	}
	return free
}

// A Scenario is one that some rules could be played with.
type Scenario struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Builtin bool   `json:"builtin"`
}

// Scenarios lists the scenarios among some files that were written for the rules, and the built-in ones that fit.
func (s *Service) Scenarios(ctx context.Context, src Source, files []string) ([]Scenario, error) {
	rules, err := load(ctx, s.archive(), src)
	if err != nil {
		return nil, err
	}
	var candidates []Scenario
	for _, name := range files {
		if source.Scenario.Fits(name) {
			candidates = append(candidates, Scenario{Name: name})
		}
	}
	shipped, _ := fs.Glob(rulesets.Files, "scenarios/*.yaml") // the pattern is sound
	for _, name := range shipped {
		candidates = append(candidates, Scenario{Name: strings.TrimSuffix(path.Base(name), ".yaml"), Builtin: true})
	}
	fitting := []Scenario{}
	for _, one := range candidates {
		outline, err := interp.OutlineOf(ctx, rules, one.Name)
		if err != nil {
			return nil, err
		}
		if outline.Fits(one.Builtin) {
			one.Title = outline.Title(one.Name)
			fitting = append(fitting, one)
		}
	}
	return fitting, nil
}
