package main

import (
	"github.com/spf13/cobra"

	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
)

func (a *app) sheetCommand() *cobra.Command {
	var l loading
	var o output
	command := &cobra.Command{
		Use:   "sheet RULES",
		Short: "Make a quick-reference sheet to print",
		Long: `Make a quick-reference sheet: the tables, modifiers, commands and settings, for play without a computer.

To print it, write it to an .html file and open that in a browser. A variant's changes are marked †.`,
		Example: `  rulesrun sheet marchon
  rulesrun sheet marchon_acw -o sheet.html
  rulesrun sheet nbscale --set scale=half -o sheet.md`,
		Args: needs(1, 1, "a ruleset, a rule file or a saved game"),
		RunE: func(command *cobra.Command, args []string) error {
			session, err := a.open(command.Context(), &l, args[0])
			if err != nil {
				return err
			}
			sheet := session.Sheet()
			defer a.warn(sheet.Warnings)
			return a.write(&o, func(s terminal.Screen) error {
				if o.format != textFormat {
					return document.Sheet(s.Out, o.format, sheet)
				}
				s.Sheet(sheet)
				return nil
			})
		},
	}
	l.addFlags(command)
	o.addFlags(command, markdownFormat, htmlFormat)
	return command
}
