package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

type testOptions struct {
	loading
	output
	quiet bool
}

type testedJSON struct {
	Rules       string                  `json:"rules"`
	Title       string                  `json:"title"`
	Passed      bool                    `json:"passed"`
	Diagnostics []render.DiagnosticJSON `json:"diagnostics"`
}

func (a *app) testCommand() *cobra.Command {
	var o testOptions
	command := &cobra.Command{
		Use:   "test RULES...",
		Short: "Run the examples in the rules",
		Example: `  rulesrun test club.rules
  rulesrun test marchon --quiet`,
		Args: needs(1, 0, "a ruleset or a rule file"),
		RunE: func(_ *cobra.Command, args []string) error { return a.test(&o, args) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.output.addFlags(command, jsonFormat)
	command.Flags().BoolVarP(&o.quiet, "quiet", "q", false, "show only the examples that fail")
	return command
}

func (a *app) test(o *testOptions, files []string) error {
	status, tested := exit(exitDone), []testedJSON{}
	err := a.write(&o.output, func(s terminal.Screen) error {
		for _, name := range files {
			verdicts, err := a.verdicts(o, name)
			if err != nil {
				a.messages.Diagnostics(diag.From(err))
				status = max(status, statusOf(diag.From(err)))
				continue
			}
			for _, v := range verdicts {
				tested = append(tested, testedJSON{name, v.Title, !v.Diagnostics.Failed(), render.DiagnosticsJSON(v.Diagnostics)})
				status = max(status, min(statusOf(v.Diagnostics), exitFault))
			}
			if o.format == textFormat {
				drawVerdicts(s, name, verdicts, o.quiet)
			}
		}
		if o.format == jsonFormat {
			return document.JSON(s.Out, map[string][]testedJSON{"examples": tested})
		}
		return nil
	})
	return cmp.Or(err, error(status))
}

func (a *app) verdicts(o *testOptions, name string) ([]interp.Verdict, error) {
	game, err := a.game(&o.loading, name)
	if err != nil {
		return nil, err
	}
	verdicts := game.Test()
	if len(verdicts) == 0 {
		return nil, diag.Problem("%s has no examples to test", name).
			Hintf("Add one: a line `example \"Title\"`, then lines such as `dice 3` and `expect weather() is rain`, then `end`.")
	}
	return verdicts, nil
}

func drawVerdicts(s terminal.Screen, name string, verdicts []interp.Verdict, quiet bool) {
	const mostWorking = 60
	failed := 0
	for i, v := range verdicts {
		title := render.Clean(cmp.Or(v.Title, fmt.Sprint("Example ", i+1)))
		if v.Diagnostics.Failed() {
			failed++
			s.Line(s.Paint(terminal.Bad, "FAIL"), "  ", title)
		} else if !quiet || len(v.Diagnostics) > 0 {
			s.Line(s.Paint(terminal.Good, "ok"), "    ", title)
		}
		if len(v.Diagnostics) == 0 {
			continue
		}
		s.Diagnostics(v.Diagnostics)
		if len(v.Events) > 0 {
			s.Say("   The working:")
			(&terminal.Working{Screen: s, Indent: "     "}).Write(v.Events[max(len(v.Events)-mostWorking, 0):])
		}
		s.Line()
	}
	s.Say("%s: %d passed, %d failed", name, len(verdicts)-failed, failed)
}
