package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

func (a *app) compareCommand() *cobra.Command {
	var w weighing
	command := &cobra.Command{
		Use:   "compare RULES RULES [WHAT] [name=value...]",
		Short: "Show what a variant changes: the rules that differ, and the odds side by side",
		Long: `Show what a variant changes: the rules that differ, and the odds side by side.

Both are given the same scenario: the one named, or else the first one's sample.`,
		Example: `  rulesrun compare simon simon_blunder
  rulesrun compare marchon club.rules entry_turn role=centre`,
		Args: needs(2, 0, "two rulesets"),
		RunE: func(command *cobra.Command, args []string) error { return a.compare(command, &w, args) },
	}
	w.addFlags(command)
	return command
}

func (a *app) compare(command *cobra.Command, w *weighing, args []string) error {
	if err := a.prepare(command, w, args[2:]); err != nil {
		return err
	}
	games, err := a.twoGames(&w.loading, args[0], args[1])
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	var answers [2][]interp.Odds
	var failure error
	for i := 0; i < 2 && failure == nil; i++ {
		if w.query.What != "" || games[i].HasQuestions() {
			answers[i], failure = games[i].Odds(ctx, w.query)
		}
		if failure != nil && ctx.Err() == nil {
			a.note("With " + args[i] + ":")
		}
	}
	if failure != nil && (ctx.Err() == nil || len(answers[0]) == 0) {
		return stopped(failure)
	}
	report := render.Compare([2]string{args[0], args[1]}, interp.Differences(games[0], games[1]), answers, w.setup.Seed)
	report.Stopped = failure != nil
	if err := a.write(&w.output, func(s terminal.Screen) error { return drawAnswers(s, w.format, report) }); err != nil {
		return err
	}
	return a.afterWeighing(command, w, append(answers[0], answers[1]...), failure)
}

func (a *app) twoGames(l *loading, first, second string) (games [2]*interp.Game, err error) {
	if isSavedGame(first) || isSavedGame(second) {
		return games, diag.Usagef("compare takes two rulesets, not a saved game").Hintf("For odds from a game's position, use `rulesrun odds`.")
	}
	if games[0], err = a.game(l, first); err != nil {
		return games, err
	}
	other := *l
	other.setup.Like = games[0].Rules()
	games[1], err = a.game(&other, second)
	return games, err
}
