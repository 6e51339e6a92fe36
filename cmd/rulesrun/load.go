package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/pattern"
	"rulesrun/internal/service"
)

// A loading is the flags that say which rules, which scenario and whose view.
type loading struct {
	service.OpenRequest
	choose []string
}

func (l *loading) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&l.Scenario, "scenario", "s", "", "use the scenario in `FILE`, or follow on from a saved game")
	flags.StringArrayVar(&l.Set, "set", nil, "give a setting or an input, as `name=value`")
	flags.StringArrayVar(&l.With, "with", nil, "lay a further variant's `RULES` on top; the later wins")
	l.addViewFlag(command)
}

func (l *loading) addViewFlag(command *cobra.Command) {
	command.Flags().StringVar(&l.As, "as", "", "see the game as one `SIDE` does, or as umpire")
}

// addRunFlags adds the flags of commands that run the rules.
func (l *loading) addRunFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&l.choose, "choose", nil, "use another default for a choice, as `name=EXPRESSION`")
	flags.Int64Var(&l.MaxSteps, "max-steps", limit.Steps, "stop a run after `N` steps")
}

// addSeedFlag adds --seed, and sees that there is a fresh seed without it.
func (l *loading) addSeedFlag(command *cobra.Command) {
	command.Flags().Uint64Var(&l.Seed, "seed", 0, "throw the dice of seed `N`, which are the same every time")
	l.Seed = service.NewSeed()
}

// request returns what the flags ask for, of the rules or saved game of some name.
func (l *loading) request(name string) (service.OpenRequest, error) {
	r := l.OpenRequest
	r.Name = name
	if r.MaxSteps < 0 {
		return r, diag.BadRequest.Usagef("--max-steps cannot be less than 0")
	}
	r.Choose = map[string]string{}
	for _, given := range l.choose {
		choice, tactic, ok := strings.Cut(given, "=")
		if !ok {
			return r, diag.BadRequest.Usagef("--choose %s has no value", given).Hintf("Write it as in --choose %s=yes", given)
		}
		r.Choose[choice] = tactic
	}
	return r, nil
}

// open opens a ruleset or a saved game.
func (a *app) open(ctx context.Context, l *loading, name string) (*service.Session, error) {
	r, err := l.request(name)
	if err != nil {
		return nil, err
	}
	return a.service.Open(ctx, r)
}

// openSaved opens what must be a saved game.
func (a *app) openSaved(ctx context.Context, l *loading, name string) (*service.Session, error) {
	return a.service.OpenSaved(ctx, service.OpenRequest{Source: service.Source{Name: name}, As: l.As})
}

var argumentPattern = pattern.New(`^[\pL\pN_-]+(\.[\pL\pN_-]+)*=([^=]|$)`)

// splitWhat separates WHAT, which may be left out, from the name=value words after it.
func splitWhat(words []string) (what string, args []string) {
	if len(words) == 0 || strings.Contains(words[0], "=") && argumentPattern.MatchString(words[0]) {
		return "", words
	}
	if strings.EqualFold(words[0], "set") { // the umpire's statement needs no quotes
		return strings.Join(words, " "), nil
	}
	return words[0], words[1:]
}
