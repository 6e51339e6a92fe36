package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rulesrun/internal/diag"
	"rulesrun/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Give a text editor colours, marks and help for rule files",
		Long: `Lsp is for a text editor to run. It speaks the Language Server Protocol on standard input and output.

To write rules with the same help and nothing to set up, use ` + "`rulesrun open`.",
		Example: `  rulesrun lsp`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if file, ok := a.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
				a.note("This command is for a text editor to run. Ctrl-C stops it; `rulesrun open` may be what you want.")
			}
			options := lsp.Options{Version: programVersion(), Cache: builtinCache(), Advise: a.voice.advise, Log: a.err}
			err := lsp.Serve(command.Context(), a.in, a.out, options)
			switch {
			case errors.Is(err, lsp.ErrNoShutdown):
				return exit(exitFault)
			case err != nil:
				return diag.Unreadable.Problem("cannot read what the editor sent: %s", err)
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", false, "change nothing; some editors add this")
	return command
}

// builtinCache returns the folder for copies of built-in files.
func builtinCache() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, "rulesrun", "built-in")
}
