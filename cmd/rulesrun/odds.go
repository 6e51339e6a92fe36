package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

// A weighing is the flags that odds and compare share.
type weighing struct {
	loading
	output
	query interp.Query
	quiet bool
}

func (w *weighing) addFlags(command *cobra.Command) {
	w.loading.addFlags(command)
	w.addRunFlags(command)
	w.addSeedFlag(command)
	w.output.addFlags(command, jsonFormat, csvFormat, markdownFormat, htmlFormat)
	flags := command.Flags()
	flags.StringVar(&w.query.After, "after", "", "make this `CALL` first")
	flags.BoolVarP(&w.quiet, "quiet", "q", false, "show no progress bar")
	flags.BoolVar(&w.query.Exact, "exact", false, "give exact odds or fail")
	flags.Int64Var(&w.query.Runs, "runs", 0, "simulate `N` runs")
	flags.Int64Var(&w.query.MaxStates, "max-states", limit.States, "give up on exact odds after `N` states")
}

// prepare completes the query from the words after the rules.
func (a *app) prepare(command *cobra.Command, w *weighing, words []string) error {
	w.query.What, w.query.Args = splitWhat(words)
	if w.query.Seed = w.setup.Seed; !w.quiet {
		w.query.Progress = a.progress
	}
	switch {
	case w.query.Exact && command.Flags().Changed("runs"):
		return diag.Usagef("--exact and --runs ask for different things").Hintf("Use one or the other.")
	case w.query.Runs < 1 && command.Flags().Changed("runs"):
		return diag.Usagef("--runs must be 1 or more").Hintf("100000 gives figures to about a third of a point.")
	case w.query.MaxStates < 1:
		return diag.Usagef("--max-states must be 1 or more")
	}
	return nil
}

func (a *app) oddsCommand() *cobra.Command {
	var w weighing
	command := &cobra.Command{
		Use:   "odds RULES [WHAT] [name=value...]",
		Short: "Give the chance of each outcome",
		Long: `Give the chance of each outcome: exactly where that fits the budget, and otherwise by simulation.

WHAT is a rule's name, a question's or any expression. Without it, the rules' questions are asked.
A range such as figures=1..8, for a parameter or a setting, gives a row for each value.`,
		Example: `  rulesrun odds marchon
  rulesrun odds marchon entry_turn role=reserve
  rulesrun odds simon boxes_lost figures=1..8
  rulesrun odds marchon "count(units, on_table(it))" --after deploy_all --runs 20000 -o odds.html`,
		Args: needs(1, 0, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.odds(command, &w, args) },
	}
	w.addFlags(command)
	return command
}

func (a *app) odds(command *cobra.Command, w *weighing, args []string) error {
	if err := a.prepare(command, w, args[1:]); err != nil {
		return err
	}
	game, err := a.game(&w.loading, args[0])
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	answers, failure := game.Odds(ctx, w.query)
	if len(answers) == 0 {
		return stopped(failure)
	}
	title, _ := game.Title()
	report := render.OddsReport{Title: title, Rules: args[0], Questions: answers, Seed: w.setup.Seed}
	if err := a.write(&w.output, func(s terminal.Screen) error { return drawAnswers(s, w.format, report) }); err != nil {
		return err
	}
	return a.afterWeighing(command, w, answers, failure)
}

func stopped(err error) error {
	if errors.Is(err, context.Canceled) {
		return diag.Problem("stopped before there were any figures")
	}
	return err
}

// afterWeighing says what the figures alone do not.
func (a *app) afterWeighing(command *cobra.Command, w *weighing, answers []interp.Odds, failure error) error {
	if slices.ContainsFunc(answers, func(o interp.Odds) bool { return o.TooLarge }) {
		a.note("Some of this was too large for exact odds, so it was simulated. --runs or --max-states will try harder.")
	}
	if errors.Is(failure, context.Canceled) {
		a.note("Stopped early: these are the figures so far.")
		return nil
	}
	if slices.ContainsFunc(answers, func(o interp.Odds) bool { return o.Runs > 0 }) && !command.Flags().Changed("seed") {
		a.note("For the same figures again, add --seed " + strconv.FormatUint(w.setup.Seed, 10))
	}
	return failure
}

func (a *app) note(text string) { a.messages.Line(a.messages.Paint(terminal.Faint, text)) }

// progress draws a bar on a terminal, and clears it when it is given 0.
func (a *app) progress(runs int64) func(int64) {
	if a.messages.Width == 0 {
		return func(int64) {}
	}
	bar := progressbar.NewOptions64(runs,
		progressbar.OptionSetWriter(a.err), progressbar.OptionSetDescription(names.Thousands(runs)+" runs; Ctrl-C stops"),
		progressbar.OptionSetRenderBlankState(true), // or a long simulation shows nothing until 1%
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop, so its errors are let go.
	return func(done int64) {
		if done == 0 {
			_ = bar.Finish()
			fmt.Fprint(a.err, "\r", strings.Repeat(" ", a.messages.Width-1), "\r") // the terminal may have echoed ^C past the bar
		} else {
			_ = bar.Add64(done)
		}
	}
}
