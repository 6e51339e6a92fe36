package main

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// An oddsOptions is the flags that odds and compare share.
type oddsOptions struct {
	loading
	output
	query service.Query
	quiet bool
}

func (o *oddsOptions) addFlags(command *cobra.Command) {
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.addSeedFlag(command)
	o.output.addFlags(command, jsonFormat, csvFormat, markdownFormat, htmlFormat)
	flags := command.Flags()
	addAfterFlag(command, &o.query.Then)
	flags.Func("given", "count only the games in which `CONDITION` holds at the end", func(condition string) error {
		o.query.Given = bothHold(o.query.Given, condition)
		return nil
	})
	flags.StringVar(&o.query.Outcome, "outcome", "", "show the chance of this `VALUE`, in place of yes or the mean")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show no progress bar")
	flags.BoolVar(&o.query.Exact, "exact", false, "give exact odds or fail")
	flags.Int64Var(&o.query.Runs, "runs", 0, "simulate `N` runs")
	flags.Int64Var(&o.query.MaxStates, "max-states", limit.States, "give up on exact odds after `N` states")
}

// inText reports whether the figures go to the screen as text, and so can be printed one by one.
func (o *oddsOptions) inText() bool { return o.format == textFormat && o.file == "" }

// prepare completes the query from the words after the rules.
func (o *oddsOptions) prepare(command *cobra.Command, words []string) error {
	o.query.What, o.query.Args = splitWhat(words)
	o.query.Seed = o.Seed
	switch {
	case o.query.Exact && command.Flags().Changed("runs"):
		return clash("--exact", "--runs")
	case o.query.Runs < 1 && command.Flags().Changed("runs"):
		return diag.BadRequest.Usagef("--runs must be 1 or more").Hintf("100000 gives figures to about a third of a point.")
	case o.query.MaxStates < 1:
		return diag.BadRequest.Usagef("--max-states must be 1 or more")
	}
	return nil
}

func (a *app) oddsCommand() *cobra.Command {
	var o oddsOptions
	command := &cobra.Command{
		Use:   "odds RULES [WHAT] [name=value...]",
		Short: "Give the chance of each outcome",
		Long: `Give the chance of each outcome: exactly where that fits the budget, and otherwise by simulation.

WHAT is a rule's name, a question's or any expression. Without it, the rules' questions are asked.
Several values, as in figures=1..8, figures=4,8,12 or a=all, give a row for each, and two such sweeps make a grid.
In a condition, result is the outcome.`,
		Example: `  rulesrun odds marchon
  rulesrun odds marchon entry_turn role=reserve
  rulesrun odds simon boxes_lost figures=1..8
  rulesrun odds simon boxes_lost figures=6 --given "result >= 1"
  rulesrun odds marchon "count(units, on_table(it))" --after deploy_all --runs 20000 -o odds.html`,
		Args: needs(1, 0, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.odds(command, &o, args) },
	}
	o.addFlags(command)
	command.Flags().BoolVar(&o.query.Sensitivity, "sensitivity", false, "show which modifiers and settings matter most")
	return command
}

func (a *app) odds(command *cobra.Command, o *oddsOptions, args []string) error {
	if err := o.prepare(command, args[1:]); err != nil {
		return err
	}
	session, err := a.open(command.Context(), &o.loading, args[0])
	if err != nil {
		return err
	}
	if err := a.checkOutput(&o.output); err != nil { // before the long wait, and not after
		return err
	}
	ctx, stop := interruptible(command.Context())
	defer stop()
	w := a.await(&o.query, !o.quiet, o.inText())
	report, failure := session.WatchOdds(ctx, o.query, w.reach)
	w.stop()
	if report == nil {
		return stopped(failure)
	}
	return w.showOdds(command, o, *report, failure)
}

func stopped(err error) error {
	if errors.Is(err, context.Canceled) {
		return diag.GivenUp.Problem("stopped before there were any figures")
	}
	return err
}

// showOdds writes the figures, and then says what they alone do not.
func (w *wait) showOdds(command *cobra.Command, o *oddsOptions, report render.Report, failure error) error {
	draw := func(s terminal.Screen) error { return drawAnswers(s, o.format, report) }
	if w.trickle {
		w.finish(report)
	} else if err := w.write(&o.output, draw); err != nil {
		return err
	}
	w.remark(report, o.query)
	simulated, tooLarge := render.Methods(report)
	if tooLarge {
		w.note("Some of this was too large for exact odds, so it was simulated. " +
			"--runs or --max-states will try harder.")
	}
	if errors.Is(failure, context.Canceled) {
		w.note(stoppedEarly)
		return nil
	}
	if simulated && !command.Flags().Changed("seed") {
		w.note("For the same figures again, add --seed " + strconv.FormatUint(o.Seed, 10))
	}
	return failure
}

// remark says how a report's questions may not be those that were meant.
func (a *app) remark(report render.Report, q service.Query) {
	a.warn(render.Warnings(report))
	if other := render.OtherOutcome(report); other != "" && q.Outcome == "" {
		a.note("To follow another outcome, name it, as in --outcome " + names.Shell(other))
	}
}

const stoppedEarly = "Stopped early: these are the figures so far."

// passOver returns what says, once for each, that a part's question has been left out.
func (w *wait) passOver() func(name string) {
	said := map[string]bool{}
	return func(name string) {
		if !said[name] {
			w.interject(name + " does not work in this game, so it is left out. To see why, ask for it by name.")
		}
		said[name] = true
	}
}
