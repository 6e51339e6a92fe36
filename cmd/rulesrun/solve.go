package main

import (
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type solveOptions struct {
	loading
	output
	goal    service.Goal
	against string
	quiet   bool
}

func (a *app) solveCommand() *cobra.Command {
	var o solveOptions
	command := &cobra.Command{
		Use:   "solve RULES WHAT [name=value...]",
		Short: "Find the best way to make the choices",
		Long: `Make the choices so that the mean of WHAT is as high as it can be, where yes counts 1.

WHAT is a rule's name, a question's or any expression. If two sides choose, --for says whose best play is wanted.
An option that may be refused is never taken, and a game that never ends counts as the worst result.`,
		Example: `  rulesrun solve scouting "die_difference(3, 2) > 0" --for Blue
  rulesrun solve scouting "die_difference(3, 2) > 0" --for Red --min --against defaults`,
		Args: needs(2, 0, "a ruleset or a rule file, and what to aim for"),
		RunE: func(command *cobra.Command, args []string) error { return a.solve(command, &o, args) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.output.addFlags(command, jsonFormat, csvFormat, markdownFormat, htmlFormat)
	flags := command.Flags()
	addAfterFlag(command, &o.goal.Then)
	flags.BoolVar(&o.goal.Min, "min", false, "make the mean as low as it can be")
	flags.StringVar(&o.goal.Player, "for", "", "find the best play of one `SIDE`")
	flags.StringVar(&o.against, "against", "best", "have the other side play its `best` or its defaults")
	flags.BoolVar(&o.goal.Open, "open", false, "assume that every side sees everything")
	flags.Int64Var(&o.goal.MaxStates, "max-states", limit.States, "give up after `N` positions")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show no progress bar")
	flags.Lookup("choose").Usage = "pin a choice, as `name=EXPRESSION`"
	return command
}

// settleGoal completes the goal from the flags and the words after the rules.
func (o *solveOptions) settleGoal(words []string) error {
	o.goal.What, o.goal.Args = splitWhat(words)
	if o.goal.MaxStates < 1 {
		return diag.BadRequest.Usagef("--max-states must be 1 or more")
	}
	return setAgainst(&o.goal, o.against)
}

func setAgainst(goal *service.Goal, against string) error {
	switch strings.ToLower(against) {
	case "best":
	case "defaults", "default":
		goal.AgainstDefaults = true
	default:
		return diag.BadRequest.Usagef("--against takes best or defaults, not %s", against).
			Hintf("The side to solve for goes after --for.")
	}
	return nil
}

func (a *app) solve(command *cobra.Command, o *solveOptions, args []string) error {
	if err := o.settleGoal(args[1:]); err != nil {
		return err
	}
	session, err := a.open(command.Context(), &o.loading, args[0])
	if err != nil {
		return err
	}
	if err := a.checkOutput(&o.output); err != nil { // before the long wait, and not after
		return err
	}
	if !o.quiet {
		o.goal.Searching = a.searching()
	}
	ctx, stop := interruptible(command.Context())
	defer stop()
	solution, err := session.Solve(ctx, o.goal)
	if err != nil {
		return stopped(err)
	}
	a.warn(solution.Warnings)
	return a.write(&o.output, func(s terminal.Screen) error { return drawAnswers(s, o.format, solution) })
}
