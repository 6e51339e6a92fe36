package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

func (a *app) reloadCommand() *cobra.Command {
	var l loading
	var o output
	command := &cobra.Command{
		Use:   "reload GAME",
		Short: "Read a saved game's rule files again, and use them from here on",
		Long: `Read a saved game's rule files again, show what differs, and use them from here on.

What has happened stands. It is the umpire's, goes in the log, and can be undone.`,
		Example: `  rulesrun reload friday.game --as umpire
  rulesrun reload friday.game --set reaction_chance=70
  rulesrun reload friday.game --with fog.rules`,
		Args: needs(1, 1, "a saved game"),
		RunE: func(command *cobra.Command, args []string) error {
			a.reloading = true
			session, err := a.openSaved(command.Context(), &l, args[0])
			if err != nil {
				return err
			}
			return a.reload(command.Context(), session, service.ReloadRequest{Set: l.Set, With: l.With}, &o)
		},
	}
	command.Flags().StringArrayVar(&l.Set, "set", nil, "change a setting from here on, as `name=value`")
	command.Flags().StringArrayVar(&l.With, "with", nil, "lay a further variant's `RULES` on top from here on")
	l.addViewFlag(command)
	o.addFlags(command, jsonFormat)
	return command
}

func (a *app) reload(ctx context.Context, session *service.Session, r service.ReloadRequest, o *output) error {
	reloaded, err := session.Reload(ctx, r)
	if err != nil {
		return err
	}
	if reloaded.Number > 0 {
		a.noteSaved(session)
	}
	a.warn(reloaded.Warnings)
	return a.write(o, func(s terminal.Screen) error {
		if o.format == jsonFormat {
			return document.JSON(s.Out, reloaded)
		}
		drawReload(s, reloaded)
		return nil
	})
}

func drawReload(s terminal.Screen, r *service.Reloaded) {
	notFound := func(d *diag.Diagnostic) bool { return d.Code == diag.CopyKept }
	if r.Number == 0 && slices.ContainsFunc(r.Warnings, notFound) {
		s.Say("Not every file was found. The rest are as the game has them, so it goes on as it was.")
		return
	}
	if r.Number == 0 {
		s.Say("The rule files are as the game has them, so nothing has changed. If you have edited one, save it first.")
		return
	}
	if len(r.Files) > 0 {
		s.Say("Read again: %s", names.Some(r.Files, "and"))
		s.Line()
	}
	s.Report(render.Comparison{Rules: [2]string{"before", "now"}, Differences: r.Differences})
	s.Line()
	if len(r.Added) > 0 {
		s.Wrap("", "New, with their starting values: "+names.Join(r.Added, "and")+".")
	}
	if len(r.Dropped) > 0 {
		s.Wrap("", "Dropped, with their values: "+names.Join(r.Dropped, "and")+".")
	}
	s.Say("These rules hold from here on, and what has happened stands. It is command %d, and can be undone.", r.Number)
}
