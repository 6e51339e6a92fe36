package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

type logOptions struct {
	loading
	output
	detail
	last int
}

func (a *app) logCommand() *cobra.Command {
	var o logOptions
	command := &cobra.Command{
		Use:   "log GAME",
		Short: "Show a saved game's record",
		Example: `  rulesrun log friday.game
  rulesrun log friday.game --as French --last 3 --quiet`,
		Args: needs(1, 1, "a saved game"),
		RunE: func(command *cobra.Command, args []string) error { return a.log(command.Context(), &o, args[0]) },
	}
	o.addViewFlag(command)
	o.output.addFlags(command, jsonFormat)
	o.detail.addFlags(command)
	command.Flags().IntVar(&o.last, "last", 0, "show only the last `N` commands")
	return command
}

func (a *app) log(ctx context.Context, o *logOptions, name string) error {
	if err := o.detail.check(); err != nil {
		return err
	}
	session, err := a.openSaved(ctx, &o.loading, name)
	if err != nil {
		return err
	}
	log, err := session.Log(ctx, max(o.last, 0))
	if err != nil {
		return err
	}
	for i := 0; o.quiet && i < len(log.Commands); i++ {
		log.Commands[i].Events = render.Output(log.Commands[i].Events)
	}
	defer a.publicNote(session)
	return a.write(&o.output, func(s terminal.Screen) error {
		if o.format == jsonFormat {
			return document.JSON(s.Out, log)
		}
		drawLog(s, o.detail, log.Commands)
		return nil
	})
}

func drawLog(s terminal.Screen, d detail, entries []service.LogEntry) {
	if len(entries) == 0 {
		s.Say("Nothing has happened yet.")
	}
	for i, e := range entries {
		if i > 0 {
			s.Line()
		}
		s.Line(s.Paint(terminal.Accent, entryName(e)))
		working := d.working(s)
		working.Indent = "  "
		working.Write(e.Events)
	}
}

func entryName(e service.LogEntry) string {
	if e.As != "" {
		return fmt.Sprintf("%d. %s (%s)", e.Number, e.Command, e.As)
	}
	return fmt.Sprintf("%d. %s", e.Number, e.Command)
}
