package main

import (
	"context"

	"rulesrun/internal/service"

	"github.com/spf13/cobra"
)

func (a *app) undoCommand() *cobra.Command {
	var l loading
	command := &cobra.Command{
		Use:     "undo GAME",
		Short:   "Take back a saved game's last command",
		Long:    "Take back a saved game's last command. Giving it again throws the same dice.",
		Example: "  rulesrun undo friday.game",
		Args:    needs(1, 1, "a saved game"),
		RunE: func(command *cobra.Command, args []string) error {
			session, err := a.openSaved(command.Context(), &l, args[0])
			if err != nil {
				return err
			}
			return a.undo(command.Context(), session)
		},
	}
	l.addViewFlag(command)
	return command
}

func (a *app) undo(ctx context.Context, session *service.Session) error {
	entry, err := session.Undo(ctx)
	if err != nil {
		return err
	}
	a.noteSaved(session)
	a.results.Say("Took back %s", entryName(entry))
	return nil
}
