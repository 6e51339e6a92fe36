package main

import (
	"context"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
)

func (a *app) newCommand() *cobra.Command {
	var from, army string
	command := &cobra.Command{
		Use:   "new NAME --from RULES",
		Short: "Start your own variant of a ruleset",
		Long: `New writes NAME.rules, a variant with its base's settings, one amendment and one example,
and NAME.yaml, a copy of the base's sample scenario. With --army, the scenario reads your
spreadsheet instead, with its columns guessed from the cells. It never writes over a file.`,
		Example: `  rulesrun new crimea --from marchon
  rulesrun new campaign --from club.rules
  rulesrun new tuesday --from simon --army oob.xlsx`,
		Args: needs(1, 1, "a name for your variant"),
		RunE: func(command *cobra.Command, args []string) error {
			return a.startVariant(command.Context(), service.VariantRequest{Name: args[0], From: from, Army: army})
		},
	}
	command.Flags().StringVar(&from, "from", "", "the `RULES` to start from")
	command.Flags().StringVar(&army, "army", "", "a spreadsheet `FILE` with a row for each unit")
	return command
}

func (a *app) startVariant(ctx context.Context, r service.VariantRequest) error {
	if r.From == "" {
		return diag.BadRequest.Usagef("new needs a ruleset to start from").
			Hintf("Add --from, and then a rule file or a name that `rulesrun list` shows.")
	}
	variant, err := a.service.StartVariant(ctx, r)
	if err != nil {
		return err
	}
	a.warn(variant.Warnings)
	a.drawNextSteps(variant, r)
	return nil
}

func (a *app) drawNextSteps(variant *service.NewVariant, r service.VariantRequest) {
	base := names.Shell(r.From)
	rules := names.Shell(variant.Files[0])
	a.results.Say("Wrote %s.", names.Join(variant.Files, "and"))
	if r.Army != "" {
		a.results.Say("Check in %s what each column of %s is taken to be.", variant.Files[1], r.Army)
	}
	a.results.Say("To show how it is done, the variant %s. Edit it, then try:", variant.Change)
	a.results.Say("  rulesrun test %s", rules)
	a.results.Say("  rulesrun run %s", rules)
	a.results.Say("  rulesrun compare %s %s", base, rules)
}
