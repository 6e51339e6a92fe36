package main

import (
	"github.com/spf13/cobra"

	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

func (a *app) listCommand() *cobra.Command {
	var o output
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in rulesets and variants",
		Example: "  rulesrun list",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			listing, err := a.service.List(command.Context())
			if err != nil {
				return err
			}
			return a.write(&o, func(s terminal.Screen) error {
				if o.format == jsonFormat {
					return document.JSON(s.Out, listing)
				}
				drawList(s, listing.Rulesets)
				return nil
			})
		},
	}
	o.addFlags(command, jsonFormat)
	return command
}

func drawList(s terminal.Screen, all []service.Listed) {
	rows := [][]string{{s.Paint(terminal.Strong, "Rulesets")}}
	for i, r := range all {
		if r.Variant && !all[i-1].Variant {
			rows = append(rows, nil, []string{s.Paint(terminal.Strong, "Variants")})
		}
		rows = append(rows, []string{"  " + s.Paint(terminal.Accent, r.Name), r.Title})
	}
	s.Columns("", rows)
	s.Line()
	s.Say("Try: rulesrun run %[1]s, or rulesrun describe %[1]s", all[0].Name)
}
