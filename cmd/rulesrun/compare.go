package main

import (
	"errors"

	"rulesrun/internal/service"

	"github.com/spf13/cobra"
)

func (a *app) compareCommand() *cobra.Command {
	var o oddsOptions
	command := &cobra.Command{
		Use:   "compare RULES RULES [WHAT] [name=value...]",
		Short: "Show what a variant changes: the rules that differ, and the odds side by side",
		Long: `Show what a variant changes: the rules that differ, and the odds side by side.

Both are given the same scenario: the one named, or else the first one's sample.`,
		Example: `  rulesrun compare simon simon_blunder
  rulesrun compare marchon club.rules entry_turn role=centre`,
		Args: needs(2, 0, "two rulesets"),
		RunE: func(command *cobra.Command, args []string) error { return a.compare(command, &o, args) },
	}
	o.addFlags(command)
	return command
}

func (a *app) compare(command *cobra.Command, o *oddsOptions, args []string) error {
	if err := o.prepare(command, args[2:]); err != nil {
		return err
	}
	first, err := o.request(args[0])
	if err != nil {
		return err
	}
	ctx, stop := interruptible(command.Context())
	defer stop()
	w := a.await(&o.query, !o.quiet, o.inText())
	request := service.CompareRequest{OpenRequest: first, Second: args[1], Query: o.query, Watch: w.reach}
	report, failure := a.service.Compare(ctx, request)
	w.stop()
	if unanswered, ok := errors.AsType[*service.CompareError](failure); ok {
		a.note("With " + unanswered.Rules + ":")
		return unanswered.Err
	}
	if report == nil {
		return stopped(failure)
	}
	return w.showOdds(command, o, *report, failure)
}
