package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
)

type exportOptions struct {
	file  string
	force bool
}

func (a *app) exportCommand() *cobra.Command {
	var l loading
	var o exportOptions
	command := &cobra.Command{
		Use:   "export GAME",
		Short: "Write a saved game's armies out for the next game",
		Long: `Write a saved game's armies out for the next game, with what the rules carry as it stands.

A .yaml file is a whole scenario. A .csv or .xlsx file is the club's own sheet, brought up to date.
It is the umpire's.`,
		Example: `  rulesrun export friday.game -o survivors.xlsx --as umpire
  rulesrun export friday.game -o next_week.yaml --as umpire`,
		Args: needs(1, 1, "a saved game"),
		RunE: func(command *cobra.Command, args []string) error {
			session, err := a.openSaved(command.Context(), &l, args[0])
			if err != nil {
				return err
			}
			var keys *keyboard
			if a.atTerminal() {
				keys = a.keyboard()
				defer keys.close()
			}
			return a.export(command.Context(), session, o, keys)
		},
	}
	command.Flags().StringVarP(&o.file, "output", "o", "", "write to `FILE`, which ends in .yaml, .csv or .xlsx")
	command.Flags().BoolVar(&o.force, "force", false, "replace the file if it is there already")
	l.addViewFlag(command)
	return command
}

// export writes the armies to a file. With a keyboard, it asks before it gives up on one that is there already.
func (a *app) export(ctx context.Context, session *service.Session, o exportOptions, keys *keyboard) error {
	if o.file == "" {
		return diag.BadRequest.Usagef("export needs the name of a file to write").Offer(diag.NameExport, "")
	}
	exported, err := session.Export(ctx, o.file)
	if err != nil {
		return err
	}
	err = a.service.WriteExport(o.file, exported.Data, o.force)
	if err != nil && keys != nil && diag.From(err)[0].Code == diag.FileExists {
		reply, failure := keys.read(o.file+" is there already. Replace it? (yes or no; Enter for no): ", nil, nil)
		if failure != nil || !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(reply))) {
			return diag.GivenUp.Refusef("%s is as it was.", o.file)
		}
		err = a.service.WriteExport(o.file, exported.Data, true)
	}
	if err != nil {
		return err
	}
	a.warn(exported.Warnings)
	if len(exported.Carried) == 0 {
		a.messages.Say("Wrote %s.", o.file)
	} else {
		a.messages.Say("Wrote %s, carrying %s.", o.file, names.Some(exported.Carried, "and"))
	}
	return nil
}

// export takes a file's name, which needs no quotes, with or without the flags of the command line.
func (s *repl) export(ctx context.Context, rest string) error {
	words := typedWords.FindAllString(rest, -1)
	o := exportOptions{force: slices.Contains(words, "--force")}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "--force" || word == "-o" })
	o.file = unquote(strings.Join(words, " "))
	if !s.onScreen() {
		return s.app.export(ctx, s.session, o, nil)
	}
	return s.app.export(ctx, s.session, o, s.keys)
}
