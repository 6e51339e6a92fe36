package main

import (
	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
)

func (a *app) fmtCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:   "fmt FILE...",
		Short: "Lay rule files out evenly, and line up their tables",
		Long: `Fmt indents blocks, evens out spacing, and lines up tables and modifiers.

It keeps every comment, and never changes what the rules mean. A file with a line
that cannot be read is left alone.`,
		Example: `  rulesrun fmt club.rules
  rulesrun fmt --check club.rules acw.rules`,
		Args: needs(1, 0, "a rule file"),
		RunE: func(_ *cobra.Command, files []string) error {
			status := exit(exitDone)
			for _, name := range files {
				status = max(status, a.fmtFile(name, check))
			}
			return status
		},
	}
	command.Flags().BoolVar(&check, "check", false, "change nothing, and fail if a file needs laying out")
	return command
}

var formatOutcomes = map[service.Formatted]string{
	service.AlreadyLaidOut: "already laid out",
	service.LaidOut:        "laid out",
	service.NeedsLayingOut: "needs laying out",
	service.Unparsed:       "left as it is",
}

// fmtFile lays out one file, or with check only looks at it, and says how that went.
func (a *app) fmtFile(name string, check bool) exit {
	outcome, err := a.service.Format(service.FormatRequest{Name: name, OnlyCheck: check})
	a.warn(diag.From(err))
	if words, reached := formatOutcomes[outcome]; reached {
		a.results.Line(render.Clean(name), ": ", words)
	}
	if outcome == service.NeedsLayingOut {
		return exitFault
	}
	return statusOf(diag.From(err))
}
