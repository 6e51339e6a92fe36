package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type playtestOptions struct {
	loading
	output
	games int
	quiet bool
}

func (a *app) playtestCommand() *cobra.Command {
	var o playtestOptions
	command := &cobra.Command{
		Use:   "playtest RULES",
		Short: "Play many games, to find the dice that break a rule",
		Long: `Play many whole games with no help: the start, and then commands in any order, with any legal
values and options, and with dice that favour the edges.

Each error, endless loop or position with no legal command is printed as a short example to paste
into the rules. Rows, modifiers, options and rules that never came up are listed.`,
		Example: `  rulesrun playtest club.rules
  rulesrun playtest marchon --games 5000 --seed 1 --quiet`,
		Args: needs(1, 1, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.playtest(command, &o, args[0]) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.addSeedFlag(command)
	o.output.addFlags(command, jsonFormat)
	command.Flags().IntVar(&o.games, "games", 0, "play `N` games, and not as many as take a few seconds")
	command.Flags().BoolVarP(&o.quiet, "quiet", "q", false, "leave out how often things came up, and the progress bar")
	return command
}

func (a *app) playtest(command *cobra.Command, o *playtestOptions, name string) error {
	if o.games < 1 && command.Flags().Changed("games") {
		return diag.BadRequest.Usagef("--games must be 1 or more").Hintf("Without it, the games take a few seconds.")
	}
	session, err := a.open(command.Context(), &o.loading, name)
	if err != nil {
		return err
	}
	if err := a.checkOutput(&o.output); err != nil { // before the long wait, and not after
		return err
	}
	ctx, stop := interruptible(command.Context())
	defer stop()
	request, clearBar := service.PlaytestRequest{Games: o.games, Seed: o.Seed}, func() {}
	if !o.quiet && a.messages.Width > 0 {
		const length = 1000
		bar := a.bar(length, "Playing games")
		request.Progress = func(_ int, share float64) { _ = bar.Set64(int64(share * (length - 1))) }
		clearBar = func() { a.clearBar(bar) }
	}
	report, err := session.Playtest(ctx, request)
	clearBar()
	if report == nil {
		return err
	}
	err = a.write(&o.output, func(s terminal.Screen) error {
		if o.format == jsonFormat {
			return document.JSON(s.Out, report)
		}
		s.Playtest(report, o.quiet)
		return nil
	})
	if report.Stopped {
		a.note("Stopped early: this is what was found so far.")
	} else if !command.Flags().Changed("seed") {
		a.note("For the same games again, add --seed " + strconv.FormatUint(o.Seed, 10))
	}
	if err == nil && !report.Passed {
		return exit(exitFault)
	}
	return err
}
