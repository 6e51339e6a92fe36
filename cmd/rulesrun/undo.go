package main

import (
	"context"

	"github.com/spf13/cobra"

	"rulesrun/interp"
)

func (a *app) undoCommand() *cobra.Command {
	var l loading
	command := &cobra.Command{
		Use:     "undo GAME",
		Short:   "Take back a saved game's last command",
		Long:    "Take back a saved game's last command. Giving it again throws the same dice.",
		Example: "  rulesrun undo friday.game",
		Args:    needs(1, 1, "a saved game"),
		RunE:    func(command *cobra.Command, args []string) error { return a.undo(command.Context(), &l, args[0]) },
	}
	l.addViewFlag(command)
	return command
}

func (a *app) undo(ctx context.Context, l *loading, name string) error {
	release, err := a.hold(ctx, name)
	if err != nil {
		return err
	}
	defer release()
	game, view, err := a.savedGame(l, name)
	if err != nil {
		return err
	}
	return a.takeBack(game, view, name)
}

// takeBack undoes a game's last command, and saves it in its file, if it has one. The caller holds that.
func (a *app) takeBack(game *interp.Game, view interp.View, file string) error {
	entry, err := game.Undo(view)
	if err == nil && file != "" {
		err = save(file, game)
	}
	if err == nil {
		a.results.Say("Took back %s", entryName(entry))
	}
	return err
}
