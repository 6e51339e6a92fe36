package main

import (
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/lang"
)

type listed struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Variant bool   `json:"variant"`
}

func (a *app) listCommand() *cobra.Command {
	var o output
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in rulesets and variants",
		Example: "  rulesrun list",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var all []listed
			for _, name := range lang.Builtin() {
				rules, diags := lang.Load(name, lang.Options{})
				if diags.Failed() {
					return diags
				}
				all = append(all, listed{name, rules.Title(), strings.Contains(name, "_")})
			}
			return a.write(&o, func(s terminal.Screen) error {
				if o.format == jsonFormat {
					return document.JSON(s.Out, map[string][]listed{"rulesets": all})
				}
				drawList(s, all)
				return nil
			})
		},
	}
	o.addFlags(command, jsonFormat)
	return command
}

func drawList(s terminal.Screen, all []listed) {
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
