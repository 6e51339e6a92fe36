package main

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/interp"
	"rulesrun/lang"
)

// A loading is the flags that say which rules and which scenario.
type loading struct {
	with   []string
	choose []string
	setup  interp.Setup
	as     string
}

func (l *loading) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&l.setup.Scenario, "scenario", "s", "", "use the scenario in `FILE` in place of the sample")
	flags.StringArrayVar(&l.setup.Set, "set", nil, "give a setting or an input, as `name=value`")
	flags.StringArrayVar(&l.with, "with", nil, "lay a further variant's `RULES` on top; the later wins")
	l.addViewFlag(command)
}

func (l *loading) addViewFlag(command *cobra.Command) {
	command.Flags().StringVar(&l.as, "as", "", "see the game as one `SIDE` does, or as umpire")
}

// addRunFlags adds the flags of commands that run the rules.
func (l *loading) addRunFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&l.choose, "choose", nil, "use another default for a choice, as `name=EXPRESSION`")
	flags.Int64Var(&l.setup.MaxSteps, "max-steps", limit.Steps, "stop a run after `N` steps")
}

// addSeedFlag adds --seed, and sees that there is a fresh seed without it.
func (l *loading) addSeedFlag(command *cobra.Command) {
	command.Flags().Uint64Var(&l.setup.Seed, "seed", 0, "throw the dice of seed `N`, which are the same every time")
	l.setup.Seed = interp.NewSeed()
}

// rules loads a ruleset. It is nil only if there are errors.
func (l *loading) rules(name string) (*lang.Rules, lang.Diagnostics) {
	tactics, err := l.tactics()
	if err != nil {
		return nil, diag.From(err)
	}
	return lang.Load(name, lang.Options{With: l.with, Choose: tactics})
}

func (l *loading) tactics() (map[string]string, error) {
	tactics := map[string]string{}
	for _, choice := range l.choose {
		name, tactic, ok := strings.Cut(choice, "=")
		if !ok {
			return nil, diag.Usagef("--choose %s has no value", choice).Hintf("Write it as in --choose %s=yes", choice)
		}
		tactics[name] = tactic
	}
	return tactics, nil
}

// game opens a ruleset or a saved game for a command that only the umpire may give.
func (a *app) game(l *loading, name string) (*interp.Game, error) {
	game, view, err := a.viewed(l, name)
	if err == nil && !view.IsUmpire() {
		return nil, refuse("only the umpire may do this, since it could give secrets away. To be the umpire, add --as umpire.")
	}
	return game, err
}

func refuse(message string) error { return &diag.Diagnostic{Severity: diag.Refusal, Message: message} }

// viewed opens a ruleset or a saved game, and says whose view of it is wanted.
func (a *app) viewed(l *loading, name string) (game *interp.Game, view interp.View, err error) {
	saved := isSavedGame(name)
	if game, err = a.load(l, name, saved); err == nil {
		view, err = l.view(game, saved)
	}
	return game, view, err
}

// load opens a saved game, or sets up a new one.
func (a *app) load(l *loading, name string, saved bool) (*interp.Game, error) {
	switch {
	case l.setup.MaxSteps < 0:
		return nil, diag.Usagef("--max-steps cannot be less than 0")
	case saved:
		return l.restore(name)
	}
	return a.newGame(l, name)
}

// view returns the view that --as asks for. Without it, a saved game keeps its secrets.
func (l *loading) view(game *interp.Game, saved bool) (interp.View, error) {
	switch {
	case l.as != "":
		return game.View(l.as)
	case saved && game.HasSecrets():
		return interp.Public(), nil
	}
	return interp.View{}, nil
}

// newGame sets up a game of a ruleset, and shows any warnings.
func (a *app) newGame(l *loading, name string) (*interp.Game, error) {
	rules, diags := l.rules(name)
	if rules == nil {
		return nil, diags
	}
	game, err := interp.NewGame(rules, l.setup)
	if err == nil {
		a.warn(game.Warnings())
	}
	return game, err
}

func (a *app) warn(warnings lang.Diagnostics) {
	if len(warnings) > 0 {
		a.messages.Diagnostics(warnings)
		a.messages.Line()
	}
}

var argumentPattern = regexp.MustCompile(`^[\pL\pN_-]+=([^=]|$)`)

// splitWhat separates WHAT, which may be left out, from the name=value words after it.
func splitWhat(words []string) (what string, args []string) {
	if len(words) == 0 || argumentPattern.MatchString(words[0]) {
		return "", words
	}
	if strings.EqualFold(words[0], "set") { // the umpire's statement needs no quotes
		return strings.Join(words, " "), nil
	}
	return words[0], words[1:]
}
