package main

import (
	"bytes"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/safefile"
	"rulesrun/internal/source"
	"rulesrun/lang"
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

// fmtFile lays out one file, or with check only looks at it, and says how that went.
func (a *app) fmtFile(name string, check bool) exit {
	say := func(outcome string) { a.results.Line(render.Clean(name), ": ", outcome) }
	data, problem := readToFormat(name)
	if problem != nil {
		a.warn(diag.List{problem})
		return exitUsage
	}
	laid, diags := lang.Format(name, data)
	switch {
	case diags.Failed():
		a.warn(diags)
		say("left as it is")
		return exitFault
	case bytes.Equal(laid, data):
		say("already laid out")
		return exitDone
	case check:
		say("needs laying out")
		return exitFault
	}
	if err := safefile.Write(name, laid); err != nil {
		a.warn(diag.List{diag.Problem("cannot write %s: %s", name, source.Plain(err))})
		return exitFault
	}
	say("laid out")
	return exitDone
}

func readToFormat(name string) ([]byte, *diag.Diagnostic) {
	if slices.Contains(lang.Builtin(), name) {
		return nil, diag.Usagef("%s is built in, and fmt lays out only files", name).Hintf("For a file of your own, write its whole name: %s.rules", name)
	}
	if !source.Rules.Fits(name) {
		return nil, diag.Usagef("%s is not a rule file", name).Hintf("Give the whole name of a file that ends in .rules.")
	}
	data, err := source.ReadRegular(name, source.Rules)
	if errors.Is(err, source.ErrMissing) {
		_, err = source.Library{}.Open(nil, name, source.Rules) // it may know what the file was saved as
	}
	if err != nil {
		return nil, diag.Usagef("cannot read %s: %s", name, err)
	}
	return data, nil
}
