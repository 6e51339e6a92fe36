package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type testOptions struct {
	loading
	output
	quiet bool
}

func (a *app) testCommand() *cobra.Command {
	var o testOptions
	command := &cobra.Command{
		Use:   "test RULES...",
		Short: "Run the examples in the rules",
		Example: `  rulesrun test club.rules
  rulesrun test marchon --quiet`,
		Args: needs(1, 0, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.test(command.Context(), &o, args) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.output.addFlags(command, jsonFormat)
	command.Flags().BoolVarP(&o.quiet, "quiet", "q", false, "show only the examples that fail")
	return command
}

func (a *app) test(ctx context.Context, o *testOptions, files []string) error {
	status := exit(exitDone)
	tested := service.Tested{Examples: []service.Verdict{}}
	err := a.write(&o.output, func(s terminal.Screen) error {
		for _, name := range files {
			verdicts, err := a.verdicts(ctx, o, name)
			if err != nil {
				a.complain(err)
				status = max(status, statusOf(diag.From(err)))
				continue
			}
			tested.Examples = append(tested.Examples, verdicts...)
			if o.format == textFormat {
				drawVerdicts(s, name, verdicts, o.quiet)
			}
		}
		if o.format == jsonFormat {
			return document.JSON(s.Out, tested)
		}
		return nil
	})
	if slices.ContainsFunc(tested.Examples, func(v service.Verdict) bool { return !v.Passed }) {
		status = max(status, exitFault)
	}
	return cmp.Or(err, error(status))
}

func (a *app) verdicts(ctx context.Context, o *testOptions, name string) ([]service.Verdict, error) {
	session, err := a.open(ctx, &o.loading, name)
	if err != nil {
		return nil, err
	}
	return session.Test(ctx)
}

func drawVerdicts(s terminal.Screen, name string, verdicts []service.Verdict, quiet bool) {
	const mostWorking = 60
	failed := 0
	for i, v := range verdicts {
		title := render.Clean(cmp.Or(v.Title, fmt.Sprint("Example ", i+1)))
		if !v.Passed {
			failed++
			s.Line(s.Paint(terminal.Bad, "FAIL"), "  ", title)
		} else if !quiet || len(v.Mistakes) > 0 {
			s.Line(s.Paint(terminal.Good, "ok"), "    ", title)
		}
		if len(v.Mistakes) == 0 {
			continue
		}
		s.Diagnostics(v.Mistakes)
		if len(v.Events) > 0 {
			s.Say("   The working:")
			(&terminal.Working{Screen: s, Indent: "     "}).Write(v.Events[max(len(v.Events)-mostWorking, 0):])
		}
		s.Line()
	}
	s.Say("%s: %d passed, %d failed", name, len(verdicts)-failed, failed)
}
