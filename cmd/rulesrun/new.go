package main

import (
	"context"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
)

func (a *app) newCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "new NAME --from RULES",
		Short: "Start your own variant of a ruleset",
		Long: `New writes NAME.rules, a variant with its base's settings, one amendment and one example,
and NAME.yaml, a copy of the base's sample scenario. It never writes over a file.`,
		Example: `  rulesrun new crimea --from marchon
  rulesrun new campaign --from club.rules`,
		Args: needs(1, 1, "a name for your variant"),
		RunE: func(command *cobra.Command, args []string) error {
			return a.startVariant(command.Context(), service.VariantRequest{Name: args[0], From: from})
		},
	}
	command.Flags().StringVar(&from, "from", "", "the `RULES` to start from")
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
	a.drawNextSteps(variant, names.Shell(r.From))
	return nil
}

func (a *app) drawNextSteps(variant *service.NewVariant, base string) {
	rules := names.Shell(variant.Files[0])
	a.results.Say("Wrote %s.", names.Join(variant.Files, "and"))
	a.results.Say("To show how it is done, the variant %s. Edit it, then try:", variant.Change)
	a.results.Say("  rulesrun test %s", rules)
	a.results.Say("  rulesrun run %s", rules)
	a.results.Say("  rulesrun compare %s %s", base, rules)
}
