package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

type logOptions struct {
	loading
	output
	quiet bool
	last  int
}

type logJSON struct {
	Seed     *uint64           `json:"seed,omitempty"`
	View     string            `json:"view"`
	Commands []interp.LogEntry `json:"commands"`
}

func (a *app) logCommand() *cobra.Command {
	var o logOptions
	command := &cobra.Command{
		Use:   "log GAME",
		Short: "Show a saved game's record",
		Example: `  rulesrun log friday.game
  rulesrun log friday.game --as French --last 3 --quiet`,
		Args: needs(1, 1, "a saved game"),
		RunE: func(_ *cobra.Command, args []string) error { return a.log(&o, args[0]) },
	}
	o.addViewFlag(command)
	o.output.addFlags(command, jsonFormat)
	command.Flags().BoolVarP(&o.quiet, "quiet", "q", false, "show the results without the working")
	command.Flags().IntVar(&o.last, "last", 0, "show only the last `N` commands")
	return command
}

// savedGame opens what must be a saved game.
func (a *app) savedGame(l *loading, name string) (*interp.Game, interp.View, error) {
	if !isSavedGame(name) {
		return nil, interp.View{}, diag.Usagef("%s is not a saved game", name).Hintf("One is started by --game, as in: rulesrun run marchon --game friday.game")
	}
	return a.viewed(l, name)
}

func (a *app) log(o *logOptions, name string) error {
	game, view, err := a.savedGame(&o.loading, name)
	if err != nil {
		return err
	}
	entries, err := game.Log(view, max(o.last, 0))
	if err != nil {
		return err
	}
	for i := 0; o.quiet && i < len(entries); i++ {
		entries[i].Events = render.Output(entries[i].Events)
	}
	defer a.publicNote(view)
	return a.write(&o.output, func(s terminal.Screen) error {
		if o.format == textFormat {
			drawLog(s, entries)
			return nil
		}
		data := logJSON{View: view.String(), Commands: entries}
		if view.IsUmpire() {
			data.Seed = new(game.Seed())
		}
		return document.JSON(s.Out, data)
	})
}

func drawLog(s terminal.Screen, entries []interp.LogEntry) {
	if len(entries) == 0 {
		s.Say("Nothing has happened yet.")
	}
	for i, e := range entries {
		if i > 0 {
			s.Line()
		}
		s.Line(s.Paint(terminal.Accent, entryName(e)))
		(&terminal.Working{Screen: s, Indent: "  ", MarkSecrets: true}).Write(e.Events)
	}
}

func entryName(e interp.LogEntry) string {
	if e.As != "" {
		return fmt.Sprintf("%d. %s (%s)", e.Number, e.Command, e.As)
	}
	return fmt.Sprintf("%d. %s", e.Number, e.Command)
}
