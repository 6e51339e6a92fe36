package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type checkOptions struct {
	loading
	output
	strict bool
}

func (a *app) checkCommand() *cobra.Command {
	var o checkOptions
	command := &cobra.Command{
		Use:   "check RULES...",
		Short: "Find every mistake in the rules and their scenario",
		Example: `  rulesrun check club.rules
  rulesrun check club.rules --scenario friday.yaml --strict`,
		Args: needs(1, 0, "a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.check(command.Context(), &o, args) },
	}
	o.loading.addFlags(command)
	o.output.addFlags(command, jsonFormat)
	command.Flags().BoolVar(&o.strict, "strict", false, "fail on warnings too")
	return command
}

func (a *app) check(ctx context.Context, o *checkOptions, files []string) error {
	var all diag.List
	err := a.write(&o.output, func(s terminal.Screen) error {
		for _, name := range files {
			found, err := a.service.Check(ctx, o.source(name), o.As)
			if err != nil {
				return err
			}
			all = append(all, found...)
			if o.format == textFormat {
				a.drawCheck(s, o, name, found)
			}
		}
		if o.format == jsonFormat {
			return document.JSON(s.Out, service.Checked{Diagnostics: render.DiagnosticsJSON(all)})
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case o.strict && len(all) > 0:
		return max(statusOf(all), exitFault)
	}
	return statusOf(all)
}

func (o *checkOptions) source(name string) service.Source {
	source := o.Source
	source.Name = name
	return source
}

func (a *app) drawCheck(s terminal.Screen, o *checkOptions, name string, diags diag.List) {
	if o.file == "" {
		a.warn(diags)
	} else {
		s.Diagnostics(diags)
	}
	counts := map[diag.Severity]int{}
	for _, d := range diags {
		counts[d.Severity]++
	}
	var found []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if counts[severity] > 0 {
			found = append(found, names.Count(counts[severity], string(severity)))
		}
	}
	if len(diags) == 0 {
		found = []string{s.Paint(terminal.Good, "no mistakes")}
	}
	s.Line(render.Clean(name), ": ", strings.Join(found, " and "))
}
